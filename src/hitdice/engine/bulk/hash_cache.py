"""A cache for arrays of keys that are too sparse for a plain table."""

from collections.abc import Callable

import numpy as np

from hitdice.engine.bulk.ids import Ints, distinct, take, where

_SLOT_BITS = 18
_SCATTER = 0x61C8864680B583EB


class HashCache:
    """Caches a function of positive numbers in a hash table; a collision overwrites."""

    def __init__(self, work: Callable[[int], int]) -> None:
        self._work = work
        self._keys, self._results = np.zeros((2, 1 << _SLOT_BITS), np.int64)

    def __call__(self, keys: Ints) -> Ints:
        slots = _slots(keys)
        results: Ints = take(self._results, slots)
        if len(missing := where(take(self._keys, slots) != keys)):
            new = distinct(keys.take(missing))
            found = np.array([*map(self._work, new.tolist())])
            results[missing] = found.take(new.searchsorted(keys.take(missing)))
            slots = _slots(new)
            self._keys[slots] = new
            kept = take(self._keys, slots) == new
            self._results[slots[kept]] = found[kept]
        return results


def _slots(keys: Ints) -> Ints:
    return (keys * _SCATTER >> 64 - _SLOT_BITS) & (1 << _SLOT_BITS) - 1
