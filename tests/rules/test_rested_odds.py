"""Rest odds and reroll advice, against a search that tries every die and sets none aside."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest
from gm import Table

from hitdice.engine import advised, best_play, odds
from hitdice.engine.solve_options import SolveOptions
from hitdice.errors import Refused
from hitdice.rulebooks.rested.advice import best_reroll, foresight
from hitdice.rulebooks.rested.pool import Pool
from hitdice.rulebooks.rested.rerolls import Night, long_roll
from hitdice.rules.core import Rest, RolledBy, by_the_book, vary
from hitdice.solvers.questions import questions


@cache
def search(faces, rerolls, hp, again, locked=0):
    """The mean HP, the die to reroll and the odds of each HP."""
    total = max(hp, locked + sum(face for face, _ in faces))
    best = Fraction(total), None, {total: Fraction(1)}
    for at, (_, sides) in enumerate(faces if rerolls else ()):
        others, ends = faces[:at] + faces[at + 1 :], Counter()
        for new in range(1, sides + 1):
            after = tuple(sorted((*others, (new, sides)))) if again else others
            for end, p in search(after, rerolls - 1, hp, again, locked + new * (not again))[
                2
            ].items():
                ends[end] += p / sides
        if (mean := sum(end * p for end, p in ends.items())) > best[0]:
            best = mean, faces[at], ends
    return best


def throws(sizes):
    return [
        tuple(sorted(zip(faces, sizes, strict=True)))
        for faces in product(*(range(1, sides + 1) for sides in sizes))
    ]


def searched(sizes, rerolls, hp, again=True):
    ends, every = Counter(), throws(sizes)
    for faces in every:
        for end, p in search(faces, rerolls, hp, again)[2].items():
            ends[end] += p / len(every)
    return dict(ends)


def ask(name, rules=None, **options):
    args = {key.replace("_", "-"): str(value) for key, value in options.items()}
    return questions()[name].ask(SolveOptions(fractions=True), args, rules)


def outcomes(answer):
    return {int(label): figure.value for label, figure in answer.outcomes.items()}


@pytest.mark.parametrize("again", [True, False])
@pytest.mark.parametrize("sizes", [(6,), (6, 6, 6), (4, 4, 4, 4), (4, 6, 8), (3, 3, 10)])
def test_the_advice_is_the_best_die_with_ties_as_ruled(sizes, again):
    for faces, rerolls, hp in product(set(throws(sizes)), (1, 2, 3), (0, 5, 11, 14)):
        assert best_reroll(faces, rerolls, hp, again) == search(faces, rerolls, hp, again)[1]


def test_a_tie_stops():
    # A d5's 3 is just what a reroll is worth.
    assert best_reroll(((3, 5),), 1, 0, True) is None
    assert best_reroll(((2, 5),), 1, 0, True) == (2, 5)


def test_hp_already_held_makes_a_gamble_free():
    assert best_reroll(((5, 6),), 1, 0, True) is None
    assert best_reroll(((5, 6),), 1, 5, True) == (5, 6)


def test_a_larger_die_may_be_better_than_the_lowest():
    assert best_reroll(((2, 6), (3, 12)), 1, 0, True) == (3, 12)


def test_the_advice_sees_to_the_end_for_any_likely_pool():
    assert foresight(((1, 6),), 20) == 20
    assert foresight(tuple((1, sides) for sides in (4, 6, 8, 10, 12)), 5) == 5
    assert foresight(((1, 100),), 20) < 20


@pytest.mark.parametrize(
    ("count", "luxuries", "hp"),
    [(1, 0, 0), (1, 3, 0), (3, 0, 9), (4, 2, 10), (3, 3, 14), (2, 2, 20)],
)
def test_long_rest_odds(count, luxuries, hp):
    answer = ask("long-rest", hit_dice=count, luxuries=luxuries, hp=hp)
    expected = searched((6,) * count, luxuries, hp)
    assert answer.method == "exact"
    assert outcomes(answer) == expected
    assert answer.means["hp"].value == sum(end * p for end, p in expected.items())


def test_one_die_has_the_well_known_means():
    means = [ask("long-rest", hit_dice=1, luxuries=n).means["hp"].value for n in range(3)]
    assert means == [Fraction(7, 2), Fraction(17, 4), Fraction(14, 3)]


def test_settings_reach_the_odds():
    variant = vary(by_the_book("rested").variant, {"die": 8, "reroll_again": False})
    answer = ask("long-rest", variant.rules, hit_dice=2, luxuries=3, hp=7)
    assert outcomes(answer) == searched((8, 8), 3, 7, again=False)


def test_no_dice_leave_hp_alone():
    assert outcomes(ask("long-rest", luxuries=2, hp=3)) == {3: 1}


def test_more_rerolls_than_can_be_solved_are_refused():
    variant = vary(by_the_book("rested").variant, {"die": 100})
    with pytest.raises(Refused, match="rerolls at most"):
        ask("long-rest", variant.rules, hit_dice=2, luxuries=20)


def test_a_large_pool_is_simulated_or_refused_at_once():
    # Of 40 dice one almost surely shows a 1, and rerolling it gains 2.5.
    answer = questions()["long-rest"].ask(SolveOptions(), {"hit-dice": "40", "luxuries": "1"})
    assert answer.method == "simulated"
    assert answer.means["hp"].value == pytest.approx(142.5, abs=0.5)
    with pytest.raises(Refused, match="10 rerolls at most"):
        ask("long-rest", hit_dice=100, luxuries=20)
    with pytest.raises(Refused, match="fractions"):
        ask("long-rest", hit_dice=40, luxuries=1)


def test_the_table_plays_the_odds_that_the_lab_gives():
    table = Table("rested", "add Ada --class thief --level 2 --hp 9", "gain-die Ada --die 8")
    table.do("luxury Ada tea --slots 1", "luxury Ada rum --slots 1")
    ada = table["Ada"]
    found = odds(ada.system.end_rest, ada, Rest(), policy=advised)
    assert dict(found.map(lambda each: each.health.hp)) == searched((6, 6, 8), 2, 9)


def test_the_engine_finds_no_better_play():
    night = Night(RolledBy("Ada"), Pool((6, 4)), 6, again=True)
    best = best_play(
        lambda dice, _: max(6, long_roll(dice, night, 2)), 0, bool, int, fractions=True
    )
    assert best.value == sum(end * p for end, p in searched((6, 4), 2, 6).items())


def test_a_bad_day_is_never_likelier_than_a_quarter():
    for count in (1, 2, 3, 4):
        totals = sorted(map(sum, product(range(1, 7), repeat=count)))
        poor = totals.index(totals[len(totals) // 4])
        chance = ask("long-rest", hit_dice=count).chances["bad day"].value
        assert chance == Fraction(poor, len(totals)) <= Fraction(1, 4)


@pytest.mark.parametrize(("count", "luxuries", "rolled"), [(4, 2, 2), (2, 5, 2), (3, 0, 0)])
def test_short_rest_odds(count, luxuries, rolled):
    totals = Counter(max(5, sum(faces)) for faces in product(range(1, 7), repeat=rolled))
    expected = {end: Fraction(ways, 6**rolled) for end, ways in totals.items()}
    assert outcomes(ask("short-rest", hit_dice=count, luxuries=luxuries, hp=5)) == expected
