from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hitdice import Refused, TooBig, odds, odds_from_each, odds_until
from hitdice.engine import Endless, cycle, limits
from hitdice.engine.graph import components
from hitdice.engine.sparse_cycle import solve_sparse

# For each of five states, where each face of its die leads.
CHAINS = st.lists(
    st.lists(st.sampled_from([0, 1, 2, 3, 4, "a", "b"]), min_size=1, max_size=4),
    min_size=5,
    max_size=5,
)


def over(state):
    return isinstance(state, str)


def reachable(onward, start):
    seen = [start]
    for each in seen:
        seen += [] if over(each) else set(onward[each]) - set(seen)
    return set(seen)


def naive(table, start):
    """Gauss-Jordan elimination over the whole chain: the odds of "a", and the mean steps."""
    states = sorted(each for each in reachable(table, start) if not over(each))
    rows = [
        [(s == t) - Fraction(table[s].count(t), len(table[s])) for t in states]
        + [Fraction(table[s].count("a"), len(table[s])), 1]
        for s in states
    ]
    for at in range(len(rows)):
        pivot = [each / rows[at][at] for each in rows[at]]
        rows = [[x - row[at] * y for x, y in zip(row, pivot, strict=True)] for row in rows]
        rows[at] = pivot
    return tuple(rows[states.index(start)][-2:])


@pytest.mark.parametrize("library", [False, True])
@given(CHAINS)
def test_any_chain_against_its_naive_twin(library, table):
    def step(dice, state):
        return table[state][dice.roll(f"1d{len(table[state])}") - 1]

    if not all(any(map(over, reachable(table, each))) for each in reachable(table, 0)):
        with pytest.raises(Endless, match="may never end"):
            odds_until(step, 0, over)
        return
    starts = [each for each in reachable(table, 0) if not over(each)]
    with pytest.MonkeyPatch.context() as patch:
        if library:
            patch.setattr(cycle, "_PATIENCE", {True: -1000, False: -1000})
        for exact in (True, False):
            ends = [*odds_from_each(step, starts, over, fractions=exact).items()]
            for start, end in [*ends, (0, odds_until(step, 0, over, fractions=exact))]:
                found, expected = (end.outcomes["a"], end.mean_steps), naive(table, start)
                assert found == (expected if exact else pytest.approx(expected, rel=1e-12))
                assert {type(each) for each in found} == {Fraction if exact else float}
        assert odds(lambda dice: dice.repeat(step, 0, over))["a"] == naive(table, 0)[0]


@given(st.lists(st.lists(st.integers(0, 7), max_size=3), min_size=8, max_size=8))
def test_components_against_reachability(onward):
    place = {node: at for at, members in enumerate(components(onward)) for node in members}
    for a, b in product(range(8), repeat=2):
        there, back = b in reachable(onward, a), a in reachable(onward, b)
        assert (place[a] == place[b]) == (there and back)
        assert not there or place[b] <= place[a]


def walk(dice, n):
    return n + (1 if dice.check("1-in-2") else -1)


@pytest.mark.parametrize("exact", [True, False])
def test_a_long_gamblers_ruin(exact):
    end = odds_until(walk, 1000, lambda n: n in (0, 3000), fractions=exact)
    assert (end.outcomes[3000], end.mean_steps) == pytest.approx((1 / 3, 1000 * 2000), rel=1e-11)


@pytest.mark.parametrize("exact", [True, False])
def test_a_large_tangle(exact):
    def step(dice, state):
        return "out" if (roll := dice.roll("1d100")) > 90 else (state + roll) % 97

    assert odds_until(step, 0, over, fractions=exact).mean_steps == pytest.approx(10, rel=1e-12)


@pytest.mark.parametrize("restarts", [False, True])
def test_a_walk_over_a_wide_floor(restarts):
    """Each step adds 1 to the mean square distance from the middle, and a restart clears it."""

    def step(dice, at):
        if restarts and dice.check("1-in-100"):
            return 0, 0
        across, up = [(1, 0), (-1, 0), (0, 1), (0, -1)][dice.roll("1d4") - 1]
        return at[0] + across, at[1] + up

    def at_a_wall(at):
        return 25 in map(abs, at)

    end = odds_until(step, (0, 0), at_a_wall)
    east = sum(chance for (across, _), chance in end.outcomes.items() if across == 25)
    assert east == pytest.approx(1 / 4, rel=1e-10)
    if not restarts:
        square = sum(chance * (x * x + y * y) for (x, y), chance in end.outcomes.items())
        assert end.mean_steps == pytest.approx(square, rel=1e-10)


@pytest.mark.parametrize("transposed", [False, True])
def test_sparse_cycles_against_a_dense_solver(transposed):
    random, size = np.random.default_rng(5), 700
    moves = np.zeros((size, size))
    for state in range(size):
        near = (state + random.choice(np.arange(1, 30), 3, replace=False)) % size
        moves[state, near] = random.random(3) / 4
    moves[1:, 0] += 0.2
    inner = [{to: row[to] for to in np.flatnonzero(row)} for row in moves]
    columns = random.random((2, size))
    found = solve_sparse(inner, [*1 - moves.sum(axis=1)], columns.tolist(), transposed)
    system = np.eye(size) - (moves.T if transposed else moves)
    assert np.array(found) == pytest.approx(np.linalg.solve(system, columns.T).T, rel=1e-11)


@pytest.mark.parametrize("size", [3, 90])
def test_floats_stay_right_when_a_cycle_is_hardly_ever_left(size):
    def step(dice, state):
        if state == 1 and dice.check("20d6", at_least=120):
            return "a" if dice.check("1-in-3") else "b"
        return dice.roll(f"1d{size}")

    end = odds_until(step, 1, over)
    assert end.outcomes["a"] == pytest.approx(1 / 3, rel=1e-12)
    assert end.mean_steps == pytest.approx(size * 6**20, rel=1e-12)


def test_an_ending_too_rare_for_floats_is_refused():
    def step(dice, state):
        return dice.check("500d6", at_least=3000)

    with pytest.raises(Refused, match="fractions=True"):
        odds_until(step, False, bool)
    assert odds_until(step, False, bool, fractions=True).mean_steps == 6**500


def test_a_start_that_is_already_done():
    for end in (odds_until(walk, 1, bool), odds_from_each(walk, [1], bool)[1]):
        assert (end.outcomes, end.mean_steps, end.lengths()) == ({1: 1}, 0, {0: 1})


def test_lengths():
    end = odds_until(lambda dice, _: dice.check("1-in-3"), False, bool, fractions=True)
    assert end.lengths(2) == {1: Fraction(1, 3), 2: Fraction(2, 9)}
    assert end.lengths(2).cut_off == Fraction(4, 9)
    assert 0 < end.lengths().cut_off < 1e-12
    assert end.lengths().mean() == pytest.approx(3)


def test_thousands_of_steps_and_loops_within_loops():
    def day(dice, days):
        return days + (dice.repeat(walk, 0, lambda n: abs(n) == 2) if days == 4998 else 1)

    result = odds(lambda dice: dice.repeat(day, 0, lambda days: days >= 5000))
    assert result == {5000: 1}


def test_what_exploding_dice_cut_off_is_no_way_out():
    with pytest.raises(Endless):
        odds_until(lambda dice, n: dice.roll("1d6!") * 0, 0, bool)


def test_states_and_exact_cycles_are_limited(monkeypatch):
    monkeypatch.setattr(limits, "STATES", 100)
    monkeypatch.setattr(limits, "EXACT_CYCLE", 50)
    with pytest.raises(TooBig, match="100 states"):
        odds_until(walk, 1, lambda n: n == 0)
    with pytest.raises(TooBig, match="without fractions"):
        odds_until(lambda dice, n: dice.roll("1d80"), 2, lambda n: n == 1, fractions=True)


def test_a_loop_that_piles_up_the_cut_off_is_refused():
    with pytest.raises(TooBig, match="too rare"):
        odds_until(lambda dice, _: dice.roll("1d6!") > 90, False, bool)
