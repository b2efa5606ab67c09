"""The sums of many trials, in whole numbers, so that the order of adding never matters."""

from collections.abc import Hashable
from math import sqrt

import numpy as np

from hitdice.engine.bulk.ids import Array
from hitdice.engine.distribution import Z95, wilson

Estimate = tuple[float, tuple[float, float]]


class Tally:
    def __init__(self) -> None:
        self._sums: dict[Hashable, list[int]] = {}
        self._chances: set[Hashable] = set()

    def add(self, name: Hashable, amounts: Array, per: Array | None = None) -> None:
        """One number, or one yes or no, from each trial. Its mean is per trial, or `per` these."""
        if amounts.dtype == bool and per is None:
            total = squares = int(np.count_nonzero(amounts))
            self._chances.add(name)
        else:
            amounts = amounts.astype(np.int64, copy=False)
            total, squares = int(amounts.sum()), int(amounts @ amounts)
        if per is None:
            self._add(name, [len(amounts), total, squares, len(amounts), len(amounts), total])
        else:
            per = per.astype(np.int64, copy=False)
            of = int(per.sum()), int(per @ per), int(per @ amounts)
            self._add(name, [len(amounts), total, squares, *of])

    def merge(self, other: "Tally") -> None:
        self._chances |= other._chances
        for name, sums in other._sums.items():
            self._add(name, sums)

    def _add(self, name: Hashable, sums: list[int]) -> None:
        known = self._sums.get(name)
        self._sums[name] = [a + b for a, b in zip(known, sums, strict=True)] if known else sums

    def names(self) -> list[Hashable]:
        return list(self._sums)

    def chance(self, name: Hashable) -> Estimate | None:
        """With its Wilson interval, if it was a yes or no."""
        trials, total = self._sums[name][:2]
        return (total / trials, wilson(total, trials)) if name in self._chances else None

    def mean(self, name: Hashable) -> Estimate | None:
        """By the normal approximation. There is none if there was nothing to take it over."""
        trials, total, squares, per, per_squares, products = self._sums[name]
        if not per:
            return None
        mean = total / per
        spread = (squares * per**2 - 2 * total * products * per + total**2 * per_squares) / per**2
        margin = Z95 * sqrt(spread * trials / (trials - 1)) / per if trials > 1 else float("inf")
        return mean, (mean - margin, mean + margin)
