"""`dice.fold` and the sums of distributions, against brute force and icepool."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import sqrt

import icepool
import pytest

from hitdice import Refused, TooBig, best_play, odds, play, simulate


def pairs(dice, pool):
    return dice.fold(lambda found, face, count: found + (count >= 2), 0, pool)


def everything(state, face, *counts):
    return (*state, (face, *counts))


def as_fractions(die):
    return {each: Fraction(n, die.denominator()) for each, n in die.items() if n}


@pytest.mark.parametrize(
    ("pools", "dice"),
    [
        (["3d4"], [[range(1, 5)] * 3]),
        (["2d4", "3d3"], [[range(1, 5)] * 2, [range(1, 4)] * 3]),
        (["0d6", "2dF"], [[], [(-1, 0, 1)] * 2]),
        ([(2, "2d2+1"), "2d{1,1,4}", (1, 3)], [[(3, 4, 4, 5)] * 2, [(1, 1, 4)] * 2, [(3,)]]),
    ],
)
def test_the_step_sees_what_every_throw_would_show(pools, dice):
    faces = {face for pool in dice for die in pool for face in die}
    faces |= set(range(1, 7)) if "0d6" in pools else set()
    throws = list(product(*(product(*pool) for pool in dice)))
    expected = Counter(
        tuple((face, *(pool.count(face) for pool in throw)) for face in sorted(faces)[::-1])
        for throw in throws
    )

    def rule(dice):
        return dice.fold(everything, (), *pools)

    assert odds(rule) == {each: Fraction(n, len(throws)) for each, n in expected.items()}
    assert set(simulate(rule, trials=200, seed=1)) <= set(expected)


def test_large_pools_match_icepool():
    assert odds(pairs, "15d10") == as_fractions(
        icepool.d10.pool(15).keep_counts(">=", 2).unique().size()
    )

    def best_three(state, face, count):
        left, total = state
        return left - min(left, count), total + face * min(left, count)

    array = odds(lambda dice: dice.fold(best_three, (3, 0), (6, "4d6kh3"))[1])
    assert array == as_fractions(icepool.d6.highest(4, 3).highest(6, 3))


def test_at_the_table_it_throws_and_takes_real_dice():
    played = play(pairs, "5d6", rolls=["2+6+2+6+1"])
    assert (played.result, str(played.story[0])) == (2, "Rolled 5d6: 17 (2, 6, 2, 6, 1)")
    assert odds(pairs, "5d6", given=played.story) == {2: 1}
    assert play(pairs, "2d6!", rolls=[601, 601]).result == 1


def test_it_mixes_with_other_rolls_and_choices():
    def rule(dice, _):
        pool = dice.choose("Which?", ["2d2", "2d6"])
        return str(dice.roll("1d2") * pairs(dice, pool) + pairs(dice, "2d4"))

    best = best_play(rule, 0, lambda state: state != 0, payoff=int, fractions=True)
    assert best.value == Fraction(3, 2) / 2 + Fraction(1, 4)


@pytest.mark.parametrize("pools", [(), ("4d6kh3",), ("2d6+1",), ((-1, "1d6"),), (6,)])
def test_what_is_no_pool_is_refused(pools):
    with pytest.raises(Refused, match="pool"):
        odds(lambda dice: dice.fold(everything, (), *pools))


def test_a_fold_that_keeps_too_much_is_refused():
    with pytest.raises(TooBig):
        odds(lambda dice: dice.fold(everything, (), "30d20"), paths=10_000)


def test_spread_and_quantiles():
    three = odds("3d6")
    assert (three.variance(), three.sd()) == (Fraction(35, 4), sqrt(8.75))
    assert (three.median(), three.quantile(0), three.quantile(1)) == (10, 3, 18)
    assert [odds("1d10").quantile(n / 10) for n in range(1, 11)] == list(range(1, 11))
    with pytest.raises(Refused, match="from 0 to 1"):
        three.quantile(90)


def test_sums():
    assert odds("1d6").sum_of(5) == as_fractions(5 @ icepool.d6)
    assert 2 + odds("1d8") - odds("2d4") == as_fractions(2 + icepool.d8 - 2 @ icepool.d4)
    assert sum([odds("1d4"), odds("1d6")]) == as_fractions(icepool.d4 + icepool.d6)
    both = odds("1d6!") + odds("1d6!")
    assert sum(both.values()) + both.cut_off == 1


def test_real_dice_show_their_own_faces():
    assert play(lambda dice: dice.roll("2d{1,1,5}"), rolls=["5+1"]).result == 6
    assert play(lambda dice: dice.roll("4dF"), rolls="[-1, 0, 1, -1]").result == -1
    with pytest.raises(Refused, match="its faces are 1, 1, 5"):
        play(lambda dice: dice.roll("2d{1,1,5}"), rolls=["2+1"])


def test_a_step_may_roll():
    def rule(dice):
        return dice.fold(lambda total, face, count: total + count * dice.roll("1d2"), 0, "2d2")

    expected = Counter()
    for *faces, high, low in product((1, 2), repeat=4):
        expected[faces.count(2) * high + faces.count(1) * low] += Fraction(1, 16)
    assert dict(odds(rule)) == expected


def test_a_step_may_fold():
    def total(dice):
        return dice.fold(lambda so_far, face, count: so_far + face * count, 0, "1d2")

    def rule(dice):
        return dice.fold(lambda so_far, face, count: so_far + count * total(dice), 0, "1d2")

    assert dict(odds(rule)) == {1: Fraction(1, 2), 2: Fraction(1, 2)}


@pytest.mark.parametrize("in_a_call", [False, True])
def test_best_play_follows_a_choice_in_a_step(in_a_call):
    def keep(dice, face):
        return dice.roll("1d6") if dice.choose("Reroll?", ["no", "yes"]) == "yes" else face

    def rule(dice, state):
        def step(kept, face, count):
            if not count:
                return kept
            return dice.call(keep, face) if in_a_call else keep(dice, face)

        return dice.fold(step, 0, "1d6")

    best = best_play(rule, "start", lambda state: state != "start", payoff=float)
    assert best.value == pytest.approx((3 * 3.5 + 4 + 5 + 6) / 6)
