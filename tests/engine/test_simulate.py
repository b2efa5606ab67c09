from math import sqrt

import pytest
from scipy.stats import binomtest

from hitdice import Refused, odds, play, simulate
from hitdice.engine import Rolled, Unanswered, wilson


@pytest.mark.parametrize(
    "rule",
    [
        lambda dice: dice.roll("2d6-1d4"),
        lambda dice: dice.roll("4d6kh3"),
        lambda dice: min(dice.roll("1d4!"), 9),
        lambda dice: dice.roll("d66"),
        lambda dice: dice.faces("3d3"),
        lambda dice: (dice.check("2-in-6"), dice.check("3d6", at_most=9)),
    ],
)
def test_frequencies_agree_with_the_exact_odds(rule):
    exact, seen = odds(rule), simulate(rule, trials=5000, seed=3)
    assert set(seen) <= set(exact)
    for result, p in exact.items():
        assert abs(seen[result] - p) < 4 * sqrt(p * (1 - p) / 5000)


def d6(dice):
    return dice.roll("1d6")


def test_a_seed_repeats():
    first, again, other = (simulate(d6, trials=200, seed=seed) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(("count", "trials"), [(0, 10), (3, 10), (10, 10), (81, 263)])
def test_wilson_against_scipy(count, trials):
    expected = binomtest(count, trials).proportion_ci(method="wilson")
    assert wilson(count, trials) == pytest.approx(tuple(expected), abs=1e-12)


def test_intervals():
    seen = simulate(d6, trials=10_000, seed=1)
    assert (seen[7], seen.interval(7)) == (0, (0, pytest.approx(3.84e-4, rel=1e-2)))
    low, high = seen.mean_interval()
    assert low < 3.5 < high
    assert high - low == pytest.approx(2 * 1.96 * sqrt(35 / 12 / 10_000), rel=0.02)
    low, high = seen.map(lambda roll: roll > 3).interval(True)
    assert low < 0.5 < high < low + 0.02


def test_given_holds_in_every_trial():
    seen = simulate(
        lambda dice: 10 * d6(dice) + d6(dice), trials=200, given=[Rolled("1d6", 4)], seed=1
    )
    assert set(seen) == {41, 42, 43, 44, 45, 46}


def test_a_choice_looks_the_same_played_sampled_and_enumerated():
    def inner(dice):
        return dice.faces("2d1"), dice.choose("In?", "ab")

    def step(dice, n):
        dice.check("1d1", at_least=1), dice.call(inner), dice.choose("Out?", "ab")
        return n + dice.roll("1d1")

    def rule(dice, start):
        return (
            dice.roll("1d1"),
            dice.repeat(step, start, lambda n: n == 7),
            dice.choose("End?", "ab"),
        )

    def choices_met(run, **options):
        met = set()
        run(rule, 5, policy=lambda choice: met.add(choice) or "a", **options)
        return met

    met = choices_met(play)
    assert met == choices_met(odds) == choices_met(simulate, trials=2)
    assert {(each.state, each.history) for each in met if each.question != "In?"} == {
        (5, (True, ((1, 1), "a"))),
        (6, (True, ((1, 1), "a"))),
        (5, (1, 7)),
    }
    with pytest.raises(Unanswered, match="In"):
        simulate(rule, 5, trials=1)


@pytest.mark.parametrize("trials", [0, -1, 2.5, True, "9", 10**9])
def test_trials_are_limited(trials):
    with pytest.raises(Refused, match="from 1 to 100,000,000"):
        simulate(d6, trials=trials)
