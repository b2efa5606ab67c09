import random
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import count, product
from typing import NamedTuple

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import Struct

from hitdice import Refused, TooBig, advised, odds, odds_until, play, simulate
from hitdice.engine import Diverged, Memo, Rolled, Unanswered, tabulate


def by_counting(sides, result):
    throws = Counter(result(*each) for each in product(*(range(1, n + 1) for n in sides)))
    return {key: Fraction(times, throws.total()) for key, times in throws.items()}


@given(st.integers(1, 4), st.integers(1, 6))
def test_faces_against_counting(dice_count, sides):
    expected = by_counting([sides] * dice_count, lambda *faces: tuple(sorted(faces)[::-1]))
    assert odds(lambda dice: dice.faces(f"{dice_count}d{sides}")) == expected


@given(st.integers(0, 14), st.integers(0, 14))
def test_a_check_against_counting(low, high):
    expected = by_counting([6, 6], lambda a, b: low <= a + b <= high)
    assert odds(lambda dice: dice.check("2d6", at_least=low, at_most=high)) == expected


# A rule as data: a number, or (how, sides, subtrees), whose roll picks among the subtrees.
TREES = st.recursive(
    st.integers(0, 3),
    lambda trees: st.tuples(
        st.sampled_from(["plain", "call", "twice"]),
        st.integers(1, 5),
        st.lists(trees, min_size=1, max_size=3).map(tuple),
    ),
    max_leaves=6,
)


def climb(dice, tree):
    if isinstance(tree, int):
        return tree
    how, sides, subtrees = tree
    subtree = subtrees[dice.roll(f"1d{sides}") % len(subtrees)]
    if how == "plain":
        return climb(dice, subtree)
    return sum(dice.call(climb, subtree) for _ in range(1 + (how == "twice")))


def naive(tree):
    if isinstance(tree, int):
        return {tree: Fraction(1)}
    how, sides, subtrees = tree
    total = Counter()
    for face in range(1, sides + 1):
        each = naive(subtrees[face % len(subtrees)]).items()
        for (a, p), (b, q) in product(each, each if how == "twice" else [(0, 1)]):
            total[a + b] += p * q / sides
    return dict(total)


@given(TREES)
def test_any_rule_against_its_naive_twin(tree):
    assert odds(climb, tree) == naive(tree)
    assert dict(tabulate(climb, tree)) == {key: float(p) for key, p in naive(tree).items()}


class Box(Struct, frozen=True):
    held: object

    def plus(self, dice, more):
        return self.held + more + dice.roll("1d2")


@dataclass(frozen=True)
class Crate:
    held: object


class Won(NamedTuple):
    by: int


class Lost(NamedTuple):
    by: int


@pytest.mark.parametrize(
    "wrap", [lambda x: x, lambda x: (0, (x,)), Box, Crate, lambda x: frozenset([x])]
)
def test_true_is_not_one(wrap):
    def rule(dice):
        return dice.call(lambda dice, x: x, wrap([True, 1, 1.0][dice.roll("1d3") - 1]))

    result = odds(rule)
    assert (result[wrap(True)], result[wrap(1)]) == (Fraction(1, 3), Fraction(2, 3))
    assert len(result) == len(simulate(rule, trials=50, seed=1)) == 2


def test_named_tuples_of_different_kinds_differ():
    result = odds(lambda dice: Won(3) if dice.check("1-in-3") else Lost(3))
    assert (result[Won(3)], result[Lost(3)]) == (Fraction(1, 3), Fraction(2, 3))


def test_a_distribution():
    result = odds(lambda dice: dice.roll("2d6"))
    assert list(result) == list(range(2, 13))
    assert (result.mean(), result.mean(lambda n: n % 2)) == (7, Fraction(1, 2))
    assert result.at_least(10) == result.at_most(4) == Fraction(1, 6)
    assert result.map(lambda n: n == 7) == {True: Fraction(1, 6), False: Fraction(5, 6)}
    assert (result[13], result.get(13), 13 in result, result.cut_off) == (0, None, False, 0)
    with pytest.raises(Refused, match="not a number"):
        result.map(str).mean()


def test_what_exploding_dice_cut_off_is_stated():
    def step(dice, state):
        return int(dice.call(lambda dice: dice.roll("1d6!")) > 6)

    for result in (
        odds(step, 0),
        odds(lambda dice: dice.repeat(step, 0, bool)),
        odds_until(step, 0, bool, fractions=True).outcomes,
    ):
        assert 0 < result.cut_off == 1 - sum(result.values()) < 1e-11


def test_methods_partials_and_closures_are_known_again_and_told_apart():
    def rule(dice):
        n = dice.roll("1d6") % 2
        return (
            dice.call(Box(n).plus, 0)
            + dice.call(partial(Box(0).plus, more=n))
            + dice.call(lambda dice: n + dice.roll("1d2"))
            + dice.call(lambda dice, n=n: n)
            + dice.call(lambda dice, unhashable: unhashable[0], [n])
        )

    memo = Memo()
    assert odds(rule, memo=memo) == by_counting([2] * 4, lambda n, *rest: 5 * (n - 1) + sum(rest))
    assert len(memo) == 8


def test_a_shared_memo_saves_work_and_stays_bounded():
    def rule(dice):
        return dice.call(lambda dice: dice.roll("1d100") > 50)

    memo = Memo(size=3)
    with pytest.raises(TooBig):
        odds(rule, memo=memo, paths=20)
    assert odds(rule, memo=memo) == odds(rule, memo=memo, paths=20)
    assert odds(lambda dice: dice.call(Box(0).plus, dice.roll("1d20")), memo=memo).mean() == 12
    assert len(memo) <= 3


def bet(dice):
    return dice.choose("Bet?", [0, 10], name="bet", advice=10) + dice.roll("1d2")


def wager(dice):
    return dice.roll("1d2"), dice.call(lambda dice: dice.call(bet))


def test_a_choice_in_a_sub_rule_sees_what_came_before():
    result = odds(wager, policy=lambda choice: 10 if choice.history[0] == 2 else 0)
    assert set(result) == {(1, 1), (1, 2), (2, 11), (2, 12)}


def test_a_shared_memo_never_carries_one_policy_into_another():
    memo, policy = Memo(), {"bet": 0}
    assert max(odds(wager, policy=policy, memo=memo)) == (2, 2)
    policy["bet"] = 10
    assert max(odds(wager, policy=policy, memo=memo)) == (2, 12)
    odds(lambda dice: dice.call(bet), policy=advised, memo=memo)
    odds(wager, policy=advised, memo=memo)
    with pytest.raises(Unanswered, match=r"Bet\?.*0, 10"):
        odds(wager, memo=memo)


def saga(dice):
    def step(dice, total):
        return total + dice.call(bet) % 10 + dice.check("1-in-3") - dice.faces("2d2")[1]

    return dice.roll("1d2"), dice.repeat(step, 0, lambda total: abs(total) >= 3), dice.roll("1d3")


@given(st.integers(0, 500))
def test_the_odds_given_a_story_are_the_mean_of_the_odds_one_roll_later(seed):
    story = play(saga, seed=seed, policy=advised).story
    assert odds(saga, given=story) == {play(saga, replay=story).result: 1}
    cuts = [at for at, each in enumerate(story) if getattr(each, "notation", "") == "1d2"]
    start = story[: cuts[seed % len(cuts)]]
    one, two = (odds(saga, given=[*start, Rolled("1d2", n)], policy=advised) for n in (1, 2))
    expected = {key: (one[key] + two[key]) / 2 for key in {*one, *two}}
    assert odds(saga, given=start, policy=advised) == expected


def test_a_story_that_does_not_fit_diverges():
    for story in ([Rolled("1d8", 1)], [Rolled("1d6", 1)] * 2):
        for ask in (odds, partial(simulate, trials=1)):
            with pytest.raises(Diverged):
                ask(lambda dice: dice.roll("1d6"), given=story)


def twenty(dice):
    return sum(dice.roll("1d6") for _ in range(20))


def until_one(dice):
    while dice.roll("1d6") != 1:
        pass


@pytest.mark.parametrize(
    "rule",
    [
        twenty,
        until_one,
        lambda dice: dice.call(twenty),
        lambda dice: dice.faces("100d100"),
        lambda dice: dice.repeat(lambda dice, n: n + 1, 0, lambda n: n < 0),
    ],
)
def test_the_budget_covers_all_work(rule):
    with pytest.raises(TooBig, match=r"2,000 paths.*dice\.check.*dice\.call.*dice\.repeat"):
        odds(rule, paths=2_000)


def test_depth_is_limited():
    def again(dice):
        return dice.check("1-in-2") or dice.call(again)

    for rule in (until_one, again):
        with pytest.raises(TooBig, match=r"dice\.repeat"):
            odds(rule)


def test_an_unhashable_result_is_named():
    for ask in (odds, partial(simulate, trials=1)):
        with pytest.raises(Refused, match=r"hashable, and \[1\]"):
            ask(lambda dice: [dice.roll("1d1")])


def test_a_rule_that_answers_differently_is_refused():
    ticks = count(1)
    for rule in (
        lambda dice: next(ticks),
        lambda dice: dice.call(lambda dice: next(ticks)),
        lambda dice: dice.roll(f"1d{next(ticks)}") * 0,
        lambda dice: dice.roll("1d6") == 6 and random.random() < 1e-9,
    ):
        with pytest.raises(Refused, match="differently for the same dice"):
            odds(rule)


def test_catching_an_error_from_a_sub_rule_gives_no_wrong_number():
    def careless(dice):
        try:
            return dice.call(lambda dice: 1 // (dice.roll("1d6") - 1))
        except ZeroDivisionError:
            return 0

    with pytest.raises(ZeroDivisionError):
        odds(careless)


def test_a_rule_that_is_fickle_only_on_a_later_path_is_caught():
    deck = list(range(100))
    with pytest.raises(Refused, match="answers differently"):
        odds(lambda dice: deck.pop() if dice.roll("1d6") > 3 else None)
