"""A roll laid out as equally likely cells, so that sampling it is one multiplication."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from math import gcd
from typing import Any

from hitdice.dice import Notation
from hitdice.engine import branches

WIDEST = 64


class Layout:
    """Each cell gives the run of cells that it belongs to, and their value.

    A cell that straddles several values gives a finer Layout instead, so no odds are rounded.
    """

    __slots__ = ("_ends", "_values", "cells", "width")

    def __init__(self, values: Sequence[Any], weights: Sequence[int]) -> None:
        common = gcd(*weights)
        self.width = min(sum(weights) // common, WIDEST)
        self._values = values
        self._ends = [self.width * upto for upto in accumulate(weights)]
        self.cells: list[tuple[int, int, Any] | None] = [None] * self.width

    def cell(self, number: int) -> tuple[int, int, Any]:
        ends, size = self._ends, self._ends[-1] // self.width
        low, high = number * size, (number + 1) * size
        first, last = bisect_right(ends, low), bisect_right(ends, high - 1)
        if first == last:
            start = ends[first - 1] if first else 0
            found = -(-start // size), ends[first] // size, self._values[first]
        else:
            cuts = [low, *ends[first:last], high]
            shares = [cuts[at + 1] - cuts[at] for at in range(len(cuts) - 1)]
            found = number, number + 1, Layout(self._values[first : last + 1], shares)
        self.cells[number] = found
        return found


@lru_cache(maxsize=512)
def totals(dice: Notation) -> Layout:
    return Layout(*branches.totals(dice)[:2])


@lru_cache(maxsize=4096)
def verdicts(dice: Notation, at_least: int | None, at_most: int | None) -> Layout:
    return Layout(*branches.verdicts(dice, at_least, at_most)[:2])


@lru_cache(maxsize=32)
def hands(dice: Notation) -> Layout:
    return Layout(*branches.hands(dice)[:2])


@lru_cache(maxsize=32)
def die(sides: int) -> Layout:
    return Layout(range(1, sides + 1), [1] * sides)
