"""A plain function of numbered values, read for arrays of them and worked out as it is needed."""

from collections.abc import Callable, Sequence
from operator import getitem
from typing import Any

import numpy as np

from hitdice.engine.bulk.hash_cache import HashCache
from hitdice.engine.bulk.ids import Ints, distinct, least, take, where

_UNKNOWN = -(1 << 63)
_BITS = 18
_MASK = (1 << _BITS) - 1


class PureTable:
    """`inputs` lists, for each argument, the values that its numbers stand for; a list may grow."""

    def __init__(self, function: Callable[..., int], inputs: Sequence[Sequence[Any]]) -> None:
        self._function, self._inputs = function, inputs
        self._cells = np.full([1] * len(inputs), _UNKNOWN)

    def __call__(self, *arguments: Ints) -> Ints:
        """The arguments may differ in shape, as long as they broadcast to that of the first."""
        keys = arguments[0]
        for axis, values in enumerate(self._inputs):
            if len(values) > self._cells.shape[axis]:
                self._widen(axis, len(values) + len(values) // 2)
        for axis in range(1, len(arguments)):
            keys = keys * self._cells.shape[axis]
            keys += arguments[axis]
        found: Ints = take(self._cells, keys)
        if found.size and least(found) == _UNKNOWN:
            new = distinct(keys.take(where(found.reshape(-1) == _UNKNOWN)))
            rows = zip(*(e.tolist() for e in np.unravel_index(new, self._cells.shape)), strict=True)
            self._cells.put(new, [self._function(*map(getitem, self._inputs, e)) for e in rows])
            found = take(self._cells, keys)
        return found

    def _widen(self, axis: int, capacity: int) -> None:
        old = self._cells
        self._cells = np.full((*old.shape[:axis], capacity, *old.shape[axis + 1 :]), _UNKNOWN)
        self._cells[tuple(map(slice, old.shape))] = old


class SparseTable:
    """A `PureTable` of three inputs, for when few of their combinations come up.

    The first is never number 0.
    """

    def __init__(self, function: Callable[..., int], inputs: Sequence[Sequence[Any]]) -> None:
        def work(key: int) -> int:
            numbers = key >> 2 * _BITS, key >> _BITS & _MASK, key & _MASK
            return function(*map(getitem, inputs, numbers))

        self._cache = HashCache(work)

    def __call__(self, first: Ints, second: Ints, third: Ints) -> Ints:
        return self._cache(first << 2 * _BITS | second << _BITS | third)
