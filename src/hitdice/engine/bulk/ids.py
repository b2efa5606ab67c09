"""Numbers that stand for values in an array."""

from collections.abc import Callable
from typing import Any, Generic, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")

Ints: TypeAlias = NDArray[np.int64]
Array: TypeAlias = NDArray[Any]


class Ids(Generic[T]):
    """Distinct values, numbered in the order that they are met."""

    def __init__(self, *first: T) -> None:
        self.values: list[T] = list(first)
        self._numbers = {value: number for number, value in enumerate(first)}

    def add(self, value: T) -> int:
        number = self._numbers.setdefault(value, len(self.values))
        if number == len(self.values):
            self.values.append(value)
        return number


class Column:
    """A function of numbered values, read for a whole array of them at once.

    Number 0 stands for nothing, and reads as `nothing`.
    """

    def __init__(self, of: Ids[Any], read: Callable[[Any], int], nothing: int = 0) -> None:
        self._values, self._read = of.values, read
        self._known = 1
        self._column = np.full(64, nothing, bool if isinstance(nothing, bool) else np.int64)

    def __call__(self, numbers: Ints) -> Array:
        while self._known < (count := len(self._values)):
            if count > len(self._column):
                self._column = np.resize(self._column, 2 * count)
            self._column[self._known : count] = [*map(self._read, self._values[self._known :])]
            self._known = count
        return self._column.take(numbers)


def where(mask: Array) -> Ints:
    return mask.nonzero()[0]
