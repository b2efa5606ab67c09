"""The linear equations of states that can all lead back to one another."""

from collections.abc import Iterator, Sequence
from math import inf
from typing import Any, TypeAlias

from hitdice.engine import limits
from hitdice.errors import Refused

P: TypeAlias = Any
"""A probability or a mean: floats throughout, or else Fractions and integers throughout."""
Moves: TypeAlias = dict[int, P]
Column: TypeAlias = list[P]

# How many multiplications plain Python may spend before a library is worth its import.
_PATIENCE = {True: 10_000, False: 60_000}
_PATIENCE_A_MOVE = 8
_SUMS_A_PATH = {True: 2, False: 30}


def solve(
    members: Sequence[int],
    moves: Sequence[Moves],
    lost: Sequence[P],
    columns: list[Column],
    exact: bool,
    budget: limits.Budget,
    transposed: bool = False,
) -> list[Column]:
    """For each column b, the x with x = b + Qx (or b + xQ), where Q moves among the members.

    `moves` and `lost` have an entry for each member; a move out of the members leaves Q.
    """
    place = {node: at for at, node in enumerate(members)}
    inner: list[Moves] = []
    leaks = list(lost)
    for at, row in enumerate(moves):
        inner.append(within := {})
        for node, chance in row.items():
            if (to := place.get(node)) is None:
                leaks[at] += chance
            elif to != at:
                within[to] = chance

    patience = _PATIENCE[exact] + _PATIENCE_A_MOVE * sum(map(len, inner))
    try:
        factors = _eliminate(inner, leaks, patience, exact, budget)
        if factors is None and exact:
            return _by_flint(inner, leaks, columns, transposed, budget)
        if factors is None:
            from hitdice.engine.sparse_cycle import solve_sparse

            if solved := solve_sparse(inner, leaks, columns, transposed):
                return solved
            factors = _eliminate(inner, leaks, inf, exact, budget)
        assert factors is not None
        return [(forward if transposed else backward)(factors, list(b)) for b in columns]
    except ZeroDivisionError:
        raise Refused(
            "The process ends too rarely to be worked out in floats; pass fractions=True."
        ) from None


def _by_flint(
    inner: list[Moves],
    leaks: Column,
    columns: list[Column],
    transposed: bool,
    budget: limits.Budget,
) -> list[Column]:
    if len(inner) > limits.EXACT_CYCLE:
        raise limits.TooBig(
            f"{len(inner):,} states lead back to one another, and fractions are limited to "
            f"{limits.EXACT_CYCLE:,}; use odds_until or best_play without fractions."
        )
    budget.spend(len(inner) ** 2 // 4)
    from hitdice.engine.exact_cycle import solve_exact

    return solve_exact(inner, leaks, columns, transposed)


Factor: TypeAlias = tuple[list[tuple[int, P]], P, Moves]
"""A row's lower part, pivot and upper part."""


def factorise(inner: list[Moves], leaks: Column) -> Iterator[Factor]:
    """Each row's factor in turn. `leaks` is changed. Arrays of numbers serve as well as numbers.

    A pivot is the sum of the ways out and never one less the ways back (Grassmann, Taksar and
    Heyman), so that floats lose nothing to cancellation, however rarely the cycle is left.
    """
    factors: list[Factor] = []
    for at, row in enumerate(map(dict, inner)):
        lower = []
        while row and (earlier := min(row)) < at:
            _, pivot, upper = factors[earlier]
            share = row.pop(earlier) / pivot
            lower.append((earlier, share))
            leaks[at] += share * leaks[earlier]
            for to, chance in upper.items():
                row[to] = row[to] + share * chance if to in row else share * chance
        row.pop(at, None)
        factors.append((lower, sum(row.values(), leaks[at]), row))
        yield factors[-1]


def _eliminate(
    inner: list[Moves], leaks: Column, patience: float, exact: bool, budget: limits.Budget
) -> list[Factor] | None:
    """Every row's factor, or None if that is too much work."""
    factors: list[Factor] = []
    for factor in factorise(inner, list(leaks)):
        factors.append(factor)
        work = sum([1 + len(factors[earlier][2]) for earlier, _ in factor[0]])
        budget.spend(work // _SUMS_A_PATH[exact])
        patience -= work
        if patience < 0:
            return None
    return factors


def backward(factors: list[Factor], x: Column) -> Column:
    for at, (lower, _, _) in enumerate(factors):
        for earlier, share in lower:
            x[at] += share * x[earlier]
    for at in reversed(range(len(x))):
        _, pivot, upper = factors[at]
        total = x[at]
        for to, chance in upper.items():
            total += chance * x[to]
        x[at] = total / pivot
    return x


def forward(factors: list[Factor], x: Column) -> Column:
    for at, (_, pivot, upper) in enumerate(factors):
        x[at] = here = x[at] / pivot
        for to, chance in upper.items():
            x[to] += here * chance
    for at in reversed(range(len(x))):
        for earlier, share in factors[at][0]:
            x[earlier] += share * x[at]
    return x
