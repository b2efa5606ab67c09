"""The numbers that a solution is worked in. A flint number never equals a Fraction."""

from collections.abc import Callable
from fractions import Fraction
from operator import truediv
from typing import Any

import numpy as np

from hitdice.engine.bulk.ids import Array
from hitdice.engine.choices import Policy, first_step
from hitdice.engine.cycle import P
from hitdice.engine.explorer import Explorer


class Numbers:
    """Floats, or python-flint's fractions in arrays of objects."""

    def __init__(self, fractions: bool) -> None:
        self.exact = fractions
        self.ratio: Callable[[int, int], P] = truediv
        if fractions:
            from flint import fmpq

            self.ratio = fmpq
        self.zero: P = self.ratio(0, 1)
        self.one: P = self.ratio(1, 1)
        self.rounding: P = self.zero if fractions else 1e-14
        """Chances that differ by no more than this may be equal."""
        self._dtype = object if fractions else float

    def array(self, values: Any) -> Array:
        return np.array(values, self._dtype)

    def zeros(self, *shape: int) -> Array:
        return np.full(shape, self.zero, object) if self.exact else np.zeros(shape)

    def sums(self, count: int, groups: Array, amounts: Array) -> Array:
        """The total of each of so many groups."""
        totals = self.zeros(count)
        np.add.at(totals, groups, amounts)
        return totals

    def plain(self, number: P) -> float | Fraction:
        if not self.exact:
            return float(number)
        number += self.zero
        return Fraction(int(number.p), int(number.q))


class Odds:
    """Enumerates rules, all within one budget of paths."""

    def __init__(self, numbers: Numbers, policy: Policy, paths: int) -> None:
        self.numbers = numbers
        self._explorer = Explorer(policy, paths)
        self.budget = self._explorer.budget

    def under(self, policy: Policy) -> "Odds":
        """The same, with choices answered otherwise."""
        other = Odds(self.numbers, policy, 0)
        other.budget = other._explorer.budget = self.budget
        return other

    def __call__(self, rule: Callable[..., Any], *args: Any) -> list[tuple[Any, P]]:
        results, weights, whole = self._explorer.ways(rule, args, first_step(args))
        ratio = self.numbers.ratio
        return [(each, ratio(n, whole)) for each, n in zip(results, weights, strict=True)]
