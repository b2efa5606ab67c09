"""Solving x = b + xQ by passing what is pending along the moves, again and again."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from hitdice.engine.bulk.ids import Array, Ints
from hitdice.engine.bulk.two_sided.state_space import too_big

_PLAIN_PASSES = 120
_MOST_DIRECTIONS = 80
_MOST_RESTARTS = 12
_NEGLIGIBLE, _TOLERANCE = 1e-15, 1e-12


class Stage(NamedTuple):
    """Some worlds that are numbered together, and their moves."""

    worlds: slice
    source: Ints
    to: Ints
    chance: Array


def solved(stages: list[Stage], given: Array, watch: Callable[[float], None]) -> Array:
    """The total that passes through each world, or TooBig if that cannot be found precisely.

    Plain passes only add and multiply, so a chance that is tiny stays apart from one that is nil.
    A long fight then leaves a few slowly fading patterns, which GMRES sums in a few more passes.
    """
    total, pending, whole = np.zeros(len(given)), given.astype(float), np.abs(given).sum()
    passes, reached, is_spreading = 0, 0, True
    while is_spreading or (passes < _PLAIN_PASSES and np.abs(pending).sum() > _NEGLIGIBLE * whole):
        watch(min(1, passes / _PLAIN_PASSES))
        _one_pass(stages, pending, total)
        before, reached = reached, int(np.count_nonzero(total))
        passes, is_spreading = passes + 1, reached > before
    rest = np.zeros(len(given))
    for _ in range(_MOST_RESTARTS):
        if np.abs(pending).sum() <= _TOLERANCE * whole:
            summed: Array = total + np.maximum(rest, 0)
            return summed
        watch(1)
        repeats = _gmres(stages, pending, _NEGLIGIBLE * whole)
        pending -= repeats
        _one_pass(stages, repeats, rest)
        pending += repeats
    raise too_big()


def _one_pass(stages: list[Stage], pending: Array, total: Array | None = None) -> None:
    """What moves to a later stage is passed on at once, and what moves back is left pending."""
    for worlds, source, to, chance in stages:
        flows = pending.take(source)
        flows *= chance
        if total is not None:
            total[worlds] += pending[worlds]
        pending[worlds] = 0
        np.add.at(pending, to, flows)


def _gmres(stages: list[Stage], given: Array, enough: float) -> Array:
    """Nearly the y with y = given + one pass of y: all that will ever be pending between passes."""
    back = [each.to[_is_behind(each.to, stages[: at + 1])] for at, each in enumerate(stages)]
    kept = np.unique(np.concatenate([np.flatnonzero(given), *back]))
    size, whole = float(np.linalg.norm(given)), np.zeros(len(given))
    basis = np.zeros((_MOST_DIRECTIONS + 1, len(kept)))
    basis[0] = given[kept] / size
    heights, normal = np.zeros((_MOST_DIRECTIONS + 1, _MOST_DIRECTIONS)), np.ones(1)
    for step in range(1, _MOST_DIRECTIONS + 1):
        whole[kept] = basis[step - 1]
        _one_pass(stages, whole)
        new = basis[step - 1] - whole[kept]
        # Once leaves too much rounding behind.
        for _ in range(2):
            along = basis[:step] @ new
            heights[:step, step - 1] += along
            new -= along @ basis[:step]
        height = heights[step, step - 1] = np.linalg.norm(new)
        # The residual is `size` over the length of the left null vector of `heights`.
        across = normal @ heights[:step, step - 1]
        if size * height <= enough * abs(across):
            break
        basis[step], normal = new / height, np.append(normal, -across / height)
    target = np.zeros(step + 1)
    target[0] = size
    whole[kept] = np.linalg.lstsq(heights[: step + 1, :step], target)[0] @ basis[:step]
    return whole


def _is_behind(worlds: Ints, stages: list[Stage]) -> Array:
    first, last = stages[0].worlds, stages[-1].worlds
    found: Array = (worlds >= min(first.start, last.start)) & (worlds < max(first.stop, last.stop))
    return found
