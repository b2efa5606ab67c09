"""A large cycle in floats, by sparse LU: dense blocks, in the order of a nested dissection."""

from collections.abc import Iterator
from itertools import accumulate, chain
from math import sqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

_TOLERANCE = 1e-11
_SMALL_BLOCK = 160
_LARGEST_FRONT = 8_000


class _Factor(NamedTuple):
    """A block, and its moves from and to the later states that are linked with it."""

    block: slice
    later: Array
    inverse: Array
    lower: Array
    upper: Array


def solve_sparse(
    inner: list[dict[int, float]], leaks: list[float], columns: list[list[float]], transposed: bool
) -> list[list[float]] | None:
    """The solutions, or None if the cycle is too tangled, or left too rarely to trust them."""
    blocks = _blocks(inner)
    order = np.array([*chain.from_iterable(blocks)])
    places = order.argsort()
    try:
        factors = [*_factors(inner, leaks, places, [*map(len, blocks)])]
    except (np.linalg.LinAlgError, MemoryError):
        return None
    # Every state leaves the cycle in the end: how far that is from 1 measures the error.
    if not np.abs(_solved(factors, np.array(leaks, float)[order]) - 1).max() < _TOLERANCE:
        return None
    if transposed:
        factors = [_Factor(e.block, e.later, e.inverse.T, e.upper.T, e.lower.T) for e in factors]
    answer: list[list[float]] = _solved(factors, np.array(columns, float).T[order])[
        places
    ].T.tolist()
    return answer


def _blocks(inner: list[dict[int, float]]) -> list[list[int]]:
    """Sets of states, each after the parts that it separates."""
    links = [set(row) for row in inner]
    for state, row in enumerate(inner):
        for to in row:
            links[to].add(state)
    # A state that is linked with very many, such as a fresh start, would join every part.
    hubs = {state for state, each in enumerate(links) if len(each) > 10 * sqrt(len(links))}
    blocks, parts = [[*hubs]], [set(range(len(links))) - hubs]
    while parts:
        part = parts.pop()
        if len(part) <= _SMALL_BLOCK:
            blocks.append([*part])
            continue
        near = _levels(links, part, min(part))
        levels = _levels(links, part, min(near[-1]))
        if apart := part.difference(*levels):
            parts += apart, part - apart
            continue
        before = [0, *accumulate(map(len, levels))]
        cut = max(
            range(len(levels)),
            key=lambda at: min(before[at], len(part) - before[at + 1]) / len(levels[at]),
        )
        if len(levels) < 3:
            blocks.append([*part])
        else:
            blocks.append([*levels[cut]])
            parts += set().union(*levels[:cut]), set().union(*levels[cut + 1 :])
    return [each for each in reversed(blocks) if each]


def _levels(links: list[set[int]], part: set[int], start: int) -> list[set[int]]:
    """The states of a part by their distance from one of them. Each level separates the rest."""
    levels, earlier = [{start}], set[int]()
    while onward := part.intersection(set().union(*[links[each] for each in levels[-1]])):
        onward = onward - levels[-1] - earlier
        if not onward:
            break
        earlier = levels[-1]
        levels.append(onward)
    return levels


def _factors(
    inner: list[dict[int, float]], leaks: list[float], places: Array, sizes: list[int]
) -> Iterator[_Factor]:
    source = np.concatenate([places.repeat([*map(len, inner)]), places])
    to = np.concatenate([places[[*chain.from_iterable(inner)]], places])
    pivots = [-sum(row.values(), leak) for row, leak in zip(inner, leaks, strict=True)]
    chance = np.array([*chain.from_iterable(row.values() for row in inner), *pivots], float)
    first = np.minimum(source, to)
    by_first, starts = first.argsort(), np.cumsum([0, *sizes])
    bounds = first[by_first].searchsorted(starts)
    updates: list[list[tuple[Array, Array]]] = [[] for _ in sizes]
    for at, size in enumerate(sizes):
        own, waiting = by_first[bounds[at] : bounds[at + 1]], updates[at]
        states = np.unique(np.concatenate([source[own], to[own], *(e for e, _ in waiting)]))
        if len(states) > _LARGEST_FRONT:
            raise MemoryError
        front = np.zeros((len(states), len(states)))
        front[states.searchsorted(source[own]), states.searchsorted(to[own])] = chance[own]
        while waiting:
            among, update = waiting.pop()
            front[np.ix_(*[states.searchsorted(among)] * 2)] += update
        # Transposed, its diagonal dominates each column. LAPACK then swaps no rows, and no
        # solution can come out negative.
        inverse, later = np.linalg.inv(-front[:size, :size].T).T, states[size:]
        lower, upper = front[size:, :size].copy(), front[:size, size:].copy()
        if len(later):
            update = front[size:, size:] + lower @ (inverse @ upper)
            updates[starts.searchsorted(later[0], "right") - 1].append((later, update))
        yield _Factor(slice(starts[at], starts[at + 1]), later, inverse, lower, upper)


def _solved(factors: list[_Factor], x: Array) -> Array:
    for block, later, inverse, lower, _ in factors:
        x[later] += lower @ (inverse @ x[block])
    for block, later, inverse, _, upper in reversed(factors):
        x[block] = inverse @ (x[block] + upper @ x[later])
    return x
