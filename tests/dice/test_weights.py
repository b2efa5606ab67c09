"""Odds, throws and averages of notation, against brute force and icepool."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icepool import d

from hitdice.dice.notation import parse
from hitdice.errors import Refused


def chances(text):
    weights, whole = parse(text).weights()
    assert list(weights) == sorted(weights)
    return {total: Fraction(weight, whole) for total, weight in weights.items()}


def of_icepool(die):
    return {total: Fraction(n, die.denominator()) for total, n in die.items() if n}


@st.composite
def small_pools(draw):
    count, sides = draw(st.integers(1, 3)), draw(st.integers(2, 4))
    reroll = draw(st.sampled_from(["", "ro1", "ro>=2"])) if count < 3 else ""
    keep = draw(st.sampled_from(["", "kh{}", "kl{}"])).format(draw(st.integers(1, count)))
    score = draw(st.sampled_from(["", "", "min2", "min5", *([] if keep else ["cs>=2", "cs=1"])]))
    die = sides if reroll else draw(st.sampled_from([sides, sides, "F", "{1,1,5}"]))
    return f"{count}d{die}{reroll}{keep}{'' if die == 'F' and 'cs' in score else score}"


SHAPES = ["{}", "{}+{}", "{}-{}*3", "({}-3)*({}-4)", "7-({}+{})*-2", "{}*1000+{}"]
SHAPES += ["max({},{})", "min({},{}-1,3)", "({}-4)/2+{}", "{}/max(1,{})"]
small_rolls = st.builds(str.format, st.sampled_from(SHAPES), small_pools(), small_pools())


def every_throw(roll):
    """The odds found by throwing every sequence of faces."""
    odds, waiting = Counter(), [((), 1)]
    while waiting:
        faces, ways = waiting.pop()
        asked = []

        def die(sides, faces=faces, asked=asked):
            asked.append(sides)
            return faces[len(asked) - 1]

        try:
            odds[roll.throw(die)[0]] += Fraction(1, ways)
        except IndexError:
            waiting += [((*faces, face + 1), ways * asked[-1]) for face in range(asked[-1])]
    return odds


@given(small_rolls | st.sampled_from(["2d66kl1", "d666", "2-in-6", "0-in-6", "0d6", "-4"]))
def test_weights_bounds_and_possible_totals_match_every_throw(text):
    roll = parse(text)
    odds = every_throw(roll)
    assert chances(text) == odds
    assert (roll.low, roll.high, roll.cut_off) == (min(odds), max(odds), 0)
    near = {total + step for total in odds for step in (-1, 0, 1)}
    assert set(filter(roll.possible, near)) == set(odds)


PEER = {
    "10d10cs>=7": lambda: 10 @ (d(10) >= 7),
    "12dF": lambda: 12 @ icepool.Die([-1, 0, 1]),
    "9d{1,1,2,7}kh4": lambda: icepool.Die([1, 1, 2, 7]).highest(9, 4),
    "max(3d8,4d6)": lambda: icepool.highest(3 @ d(8), 4 @ d(6)),
    "min(1d8,1d6)": lambda: icepool.lowest(d(8), d(6)),
    "(3d6-10)/2": lambda: (3 @ d(6) - 10) // 2,
    "4d6min3": lambda: 4 @ d(6).clip(3, None),
    "20d6kh10": lambda: d(6).highest(20, 10),
    "30d20kl12": lambda: d(20).lowest(30, 12),
    "40d20-3d100": lambda: 40 @ d(20) - 3 @ d(100),
    "5d20*7+4d20*14": lambda: (5 @ d(20)) * 7 + (4 @ d(20)) * 14,
    "6d8rr<=2dl2": lambda: d(8).reroll([1, 2], depth="inf").highest(6, 4),
    "9d5rr3kl4": lambda: d(5).reroll([3], depth="inf").lowest(9, 4),
    "8d6ro<=2kh5": lambda: d(6).reroll([1, 2], depth=1).highest(8, 5),
    "d66": lambda: icepool.Die([10 * a + b for a in range(1, 7) for b in range(1, 7)]),
}


@pytest.mark.parametrize("text", PEER)
def test_large_rolls_match_icepool(text):
    assert chances(text) == of_icepool(PEER[text]())


AGAIN = icepool.Again
EXPLODING = {
    "3d6!>=5": lambda: 3 @ d(6).explode([5, 6], depth=50),
    "2d6rr5!>=4kh1": lambda: icepool.Die([1, 2, 3, 4, 6]).explode([4, 6], depth=60).highest(2),
    "1d6!min3": lambda: icepool.Die([3, 3, 3, 4, 5, 6 + AGAIN], again_depth=30),
    "4d10!cs>=8": lambda: 4 @ icepool.Die([0] * 7 + [1, 1, 1 + AGAIN], again_depth=70),
    "1d6!/4": lambda: d(6).explode(depth=50) // 4,
    "1d6!": lambda: d(6).explode(depth=30),
    "1d2!": lambda: d(2).explode(depth=70),
    "4d6!": lambda: 4 @ d(6).explode(depth=30),
    "3d6!kh2": lambda: d(6).explode(depth=30).highest(3, 2),
    "3d6!kl1": lambda: d(6).explode(depth=30).lowest(3, 1),
    "2d4ro1!": lambda: 2 @ d(4).reroll([1], depth=1).explode(depth=40),
    "1d4!*2-1d6!": lambda: d(4).explode(depth=40) * 2 - d(6).explode(depth=30),
}


@pytest.mark.parametrize("text", EXPLODING)
def test_exploding_dice_lack_no_more_than_their_cut_off(text):
    ours, deeper = chances(text), of_icepool(EXPLODING[text]())
    cut_off = parse(text).cut_off
    assert 0 < cut_off < 1e-12
    assert sum(ours.values()) == 1 - cut_off
    error = sum(abs(deeper.get(total, 0) - ours.get(total, 0)) for total in ours | deeper)
    assert error <= cut_off + Fraction(1, 10**18)
    assert [t for t in range(-30, 60) if parse(text).possible(t) != (t in deeper)] == []


def test_a_typed_total_may_lie_past_the_cut_off():
    assert parse("1d6!").possible(601)
    assert not parse("1d6!").possible(600)
    assert parse("1d6!*1000+5").possible(601_005)
    assert parse("1000d10000").possible(5_000_000)


@pytest.mark.parametrize(
    "text", ["1000d100", "1d10000*1d10000", "1000d100kh500", "1000d10000!", "500d40+500d41"]
)
def test_odds_past_the_limits_are_refused_but_the_roll_is_thrown(text):
    with pytest.raises(Refused, match="too many outcomes"):
        parse(text).weights()
    assert parse(text).throw(lambda sides: 1)[0] == parse(text).low


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2d6!+1", (6, 6, 2, 3), 18),
        ("2d6ro1", (1, 1, 4), 5),
        ("1d8rr<=2", (2, 1, 2, 7), 7),
        ("4d6kh3-1d4", (1, 5, 3, 6, 2), 12),
        ("d66", (3, 4), 34),
        ("3-in-6", (3,), 1),
        ("3-in-6", (4,), 0),
    ],
)
def test_a_throw_takes_faces_in_order(text, faces, total):
    feed = iter(faces)
    assert parse(text).throw(lambda sides: next(feed)) == (total, faces)


@pytest.mark.parametrize(
    ("text", "good", "throw"),
    [
        ("3d6", "low", (9, (3, 3, 3))),
        ("1d20", "high", (11, (11,))),
        ("1d6-1d4", "high", (2, (4, 2))),
        ("1d6-1d4", None, (1, (3, 2))),
        ("1d3", "high", (2, (2,))),
        ("3-in-6", "high", (1, (3,))),
        ("3-in-6", "low", (0, (4,))),
        ("1-in-6", "high", (0, (4,))),
        ("d66", "high", (44, (4, 4))),
        ("1d2!", "high", (1, (1,))),
        ("1d6ro<=3", "low", (3, (3, 3))),
        ("1d6rr<=4", "low", (5, (5,))),
    ],
)
def test_every_die_shows_its_average(text, good, throw):
    assert parse(text).average(good) == throw


@settings(max_examples=30)
@given(st.lists(st.integers(-6, 2), min_size=3, max_size=3))
def test_the_average_is_the_best_of_all_roundings(bonuses):
    roll = parse("*".join(f"(1d6{bonus:+})" for bonus in bonuses))
    totals = [prod(row) for row in product(*[(3 + bonus, 4 + bonus) for bonus in bonuses])]
    assert (roll.average("low")[0], roll.average("high")[0]) == (min(totals), max(totals))
