"""Parley, against the steps of the rule worked by plain arithmetic."""

from collections import Counter
from itertools import product

import pytest
from gm import Table

from hitdice import odds_until
from hitdice.errors import Refused
from hitdice.rulebooks.parley.actions import Talks
from hitdice.rulebooks.parley.exchange import Course, Voice
from hitdice.rules.core import by_the_book

THREE_D6 = Counter(map(sum, product(range(1, 7), repeat=3)))


def opened(resistance=5, options="", *before):
    return Table(
        "wounds",
        "add Ada --scores 10,8,10,10,10,13",
        "add Guard --side others --scores 10,11,4,10,10,10",
        *before,
        f"parley Ada Guard --resistance {resistance} {options}",
    )


def persuaded_within(rounds, resistance, speaker, listener):
    def count(score, roll):
        return score // roll if roll <= score else -1 if roll > 2 * score else 0

    spread, won = {resistance: 1.0}, 0.0
    for _ in range(rounds):
        after = Counter()
        for (now, p), (a, m), (b, n) in product(spread.items(), THREE_D6.items(), THREE_D6.items()):
            lead = count(speaker, a) - count(listener, b)
            after[now - lead + (lead == 0) + (now > 6) - (now < 4)] += p * m * n / 216**2
        won += sum(p for now, p in after.items() if now <= 0)
        spread = {now: p for now, p in after.items() if 0 < now < 10}
    return won


def test_the_published_figure():
    course = Course(by_the_book("classic"), Voice("a", 13), Voice("b", 11))
    outcomes = odds_until(course.step, (5, None), course.done).outcomes.map(course.verdict)
    assert outcomes["persuaded"] == pytest.approx(0.311797420362, abs=1e-12)


def test_the_table_plays_the_same_odds_with_a_round_limit():
    verdicts = opened(4, "--rounds 6 --approach seduction").preview("argue --to-the-end").verdicts
    assert verdicts["persuaded"] == pytest.approx(persuaded_within(6, 4, 13, 4))
    assert verdicts["undecided"] > 0


@pytest.mark.parametrize(
    ("resistance", "options", "rolls", "verdict"),
    [
        (5, "", "13,12", "resistance 4"),
        (5, "", "6,12", "resistance 3"),
        (5, "", "10,10", "resistance 6"),
        (5, "--approach seduction", "13,9", "resistance 3"),
        (5, "--approach seduction", "13,8", "resistance 4"),
        (3, "", "10,10", "resistance 3"),
        (7, "", "10,12", "resistance 7"),
        (1, "", "14,11", "resistance 1"),
        (2, "", "3,12", "persuaded"),
        (8, "", "10,10", "refused"),
        (5, "--rounds 1", "10,10", "undecided"),
        (5, "--approach int/wis", "9,4", "resistance 6"),
    ],
)
def test_a_round(resistance, options, rolls, verdict):
    table = opened(resistance, options)
    table.do(f"argue --rolls {rolls}")
    assert table.verdict == verdict


def test_the_band_as_printed():
    table = opened(5, "", "setting as_printed true")
    table.do("argue --rolls 13,12")
    assert table.verdict == "resistance 5"


def test_wounds_lower_the_score():
    assert "(score 9)" in opened(5, "", "damage Ada 2").do("argue --rolls 10,10")


@pytest.mark.parametrize(
    ("stance", "roll", "score"),
    [("", 13, 15), ("", 14, 11), ("--open-to bribe", 13, 17), ("--proof-against bribe", 3, 11)],
)
def test_a_tactic_serves_for_one_round_and_once(stance, roll, score):
    table = opened(5, stance)
    assert f"(score {score})" in table.do(f"argue --tactic bribe --rolls {roll},10,10")
    with pytest.raises(Refused, match="used once"):
        table.do("argue --tactic bribe")
    assert "(score 13)" in table.do("argue --rolls 10,12")


def test_changing_approach_and_withdrawing():
    table = opened()
    assert "(score 8)" in table.do("argue --approach debate --rolls 10,12")
    with pytest.raises(Refused, match="still in a parley"):
        table.do("parley Ada Guard --resistance 1")
    table.do("withdraw")
    assert table.world.first(Talks) is None
