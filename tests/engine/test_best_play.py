from contextlib import suppress
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hitdice import Refused, best_play, odds, odds_until, play, simulate
from hitdice.engine import Endless

PAYOFFS = {"win": 3, "draw": 0, "lose": -2}
OPTIONS = st.lists(st.sampled_from([0, 1, 2, *PAYOFFS]), min_size=1, max_size=3)
# For each of three states, for each option, where each face of a die leads.
GAMES = st.lists(st.lists(OPTIONS, min_size=2, max_size=3), min_size=3, max_size=3)


def over(state):
    return isinstance(state, str)


def game_of(table):
    def step(dice, state):
        faces = table[state][dice.choose("Which?", range(len(table[state])))]
        return faces[dice.roll(f"1d{len(faces)}") - 1]

    return step


@given(GAMES, st.sampled_from(["plain", "call", "repeat"]))
def test_any_game_against_trying_every_policy(table, how):
    plain = game_of(table)
    step = {
        "plain": plain,
        "call": lambda dice, state: dice.call(lambda dice: dice.call(plain, state)),
        "repeat": lambda dice, state: dice.repeat(plain, state, lambda now: now != state),
    }[how]
    values = []
    for picks in product(*(range(len(options)) for options in table)):
        with suppress(Endless):
            end = odds_until(plain, 0, over, fractions=True, policy=lambda c, p=picks: p[c.state])
            values.append(end.outcomes.mean(PAYOFFS.get))
    if not values:
        with pytest.raises(Endless, match="whatever is chosen"):
            best_play(step, 0, over, PAYOFFS.get)
        return
    best = best_play(step, 0, over, PAYOFFS.get, fractions=True)
    assert best.value == max(values) == max(w for w in best.choices[0].worths if w is not None)
    followed = odds_until(step, 0, over, fractions=True, policy=best.policy)
    assert (followed.outcomes, followed.mean_steps) == (best.outcomes, best.mean_steps)
    rounded = best_play(step, 0, over, PAYOFFS.get)
    assert rounded.value == pytest.approx(max(values), abs=1e-12)
    assert rounded.policy == best.policy


@pytest.mark.parametrize("exact", [True, False])
@pytest.mark.parametrize(
    ("table", "picks"),
    [
        ([[["draw"], ["draw"]]], [0]),
        ([[[0], ["lose"], ["lose"]]], [1]),
        ([[[0], [0, 0, "win"], ["win"]]], [1]),
        ([[[1], ["win"]], [[1], ["win"]]], [0, 1]),
        ([[[1], ["win"]], [[0], ["lose"]]], [1, 0]),
        ([[[1], ["win"]], [[2], ["win"]], [[2], [0, "win"], ["win"]]], [0, 0, 1]),
    ],
)
def test_a_tie_goes_to_the_first_option_that_lets_the_process_end(table, picks, exact):
    best = best_play(game_of(table), 0, over, PAYOFFS.get, fractions=exact)
    assert [best.at(state).best for state in range(len(table))] == picks


def test_an_option_that_may_never_end_has_no_worth():
    table = [[["win", 1], ["lose"]], [[1], [1]]]
    best = best_play(game_of(table), 0, over, PAYOFFS.get)
    assert (best.value, best.at(0).worth) == (-2, {0: None, 1: -2})


def test_tiny_chances_are_not_tied():
    def step(dice, state):
        count = dice.choose("How many?", [31, 30])
        return "win" if dice.check(f"{count}d6", at_most=count) else "draw"

    assert best_play(step, 0, over, PAYOFFS.get).at(0).best == 30


def reroll(dice):
    roll = dice.roll("1d6")
    return dice.roll("1d6") if dice.choose("Again?", [False, True]) else roll


def aim_for_seven(dice, state):
    first = dice.call(reroll)
    return "win" if first + dice.call(reroll) == 7 else "draw"


def test_the_same_sub_rule_is_played_differently_in_different_places():
    best = best_play(aim_for_seven, 0, over, lambda end: end == "win", fractions=True)
    assert best.value == 1 - Fraction(5, 6) ** 2
    # Six first rolls, then six second rolls for each of the first call's six results.
    assert len(best.choices) == 6 + 6 * 6


def test_a_choice_after_a_sub_rule_is_not_mistaken_for_one_inside_it():
    def step(dice, state):
        roll = dice.call(reroll)
        return str(dice.roll("1d10") if dice.choose("Again?", [False, True]) else roll)

    best = best_play(step, 0, over, int, fractions=True)
    # Keep only a 6, which two throws give 11 times in 36.
    assert best.value == Fraction(11, 36) * 6 + Fraction(25, 36) * Fraction(11, 2)
    assert odds(step, 0, policy=best.policy) == best.outcomes


def test_the_best_policy_plays_and_simulates_inside_a_larger_rule():
    def game(dice):
        dice.roll("1d4")
        return dice.repeat(aim_for_seven, 0, over)

    policy = best_play(aim_for_seven, 0, over, PAYOFFS.get).policy
    assert play(game, rolls=[1, 2, 4, 5], policy=policy).result == "win"
    low, high = simulate(game, trials=3000, seed=1, policy=policy).interval("win")
    assert low < odds(game, policy=policy)["win"] == Fraction(11, 36) < high


def test_bold_play_at_red_and_black():
    def step(dice, purse):
        stake = dice.choose("Stake?", range(min(purse, 100 - purse) + 1))
        return purse + stake if dice.check("2-in-5") else purse - stake

    best = best_play(step, 25, lambda purse: purse in (0, 100), lambda purse: purse == 100)
    assert best.value == pytest.approx(0.4 * 0.4)
    assert best.at(50).best == 50


def test_no_choices_and_no_steps():
    assert best_play(lambda dice, _: str(dice.roll("1d6")), 0, over, int).value == pytest.approx(
        3.5
    )
    best = best_play(aim_for_seven, "win", over, lambda end: 0.1, fractions=True)
    assert (best.value, best.mean_steps, best.choices) == (Fraction(1, 10), 0, [])
    with pytest.raises(Refused, match="no choice"):
        best.at(0)


@pytest.mark.parametrize("payoff", [None, "3", float("nan"), float("inf")])
def test_a_payoff_is_a_finite_number(payoff):
    with pytest.raises(Refused, match="finite number"):
        best_play(aim_for_seven, 0, over, lambda end: payoff)
