"""Results and how likely each is."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from math import sqrt
from numbers import Real
from operator import itemgetter
from typing import Any, TypeVar

from hitdice.engine.cycle import P
from hitdice.engine.equality import Index, brief
from hitdice.errors import Refused

T = TypeVar("T")
U = TypeVar("U")

Z95 = 1.959963984540054


class Distribution(Mapping[T, P]):
    """Each possible result with its probability, in order if the results have one.

    A result that cannot happen is not among the keys, and looking it up gives 0.
    """

    def __init__(self, chances: Iterable[tuple[T, P]], cut_off: P = Fraction(0)) -> None:
        self.cut_off = cut_off
        """The probability left out, as by exploding dice."""
        pairs = list(chances)
        with suppress(TypeError):
            pairs = sorted(pairs, key=itemgetter(0))
        self._results: Index[T] = Index()
        self._chances: list[P] = []
        for result, chance in pairs:
            if (number := self._results.add(result)) == len(self._chances):
                self._chances.append(chance)
            else:
                self._chances[number] += chance
        self._zero: P = self._chances[0] * 0 if pairs else cut_off * 0

    def __getitem__(self, result: T) -> P:
        return self.get(result, self._zero)

    def get(self, result: T, default: Any = None) -> P:
        number = self._results.find(result)
        return default if number is None else self._chances[number]

    def __contains__(self, result: object) -> bool:
        return self._results.find(result) is not None

    def __iter__(self) -> Iterator[T]:
        return iter(self._results.values)

    def __len__(self) -> int:
        return len(self._chances)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Mapping):
            return NotImplemented
        return len(self) == len(other) and all(self.get(key) == p for key, p in other.items())

    def _pairs(self) -> Iterator[tuple[T, P]]:
        return zip(self._results.values, self._chances, strict=True)

    def __repr__(self) -> str:
        inside = ", ".join(f"{result!r}: {chance!r}" for result, chance in self._pairs())
        return f"{type(self).__name__}({{{inside}}})"

    def __str__(self) -> str:
        width = max((len(str(result)) for result in self), default=0)
        return "\n".join(f"{each!s:<{width}}  {float(p):9.4%}" for each, p in self._pairs())

    def mean(self, key: Callable[[T], Any] | None = None) -> P:
        """The mean result, or the mean of `key(result)`."""
        return sum((number * chance for number, chance in self._numbers(key)), self._zero)

    def _numbers(self, key: Callable[[T], Any] | None) -> Iterator[tuple[Any, P]]:
        for result, chance in self._pairs():
            number = key(result) if key else result
            if not isinstance(number, Real):
                raise Refused(f"{brief(number)} is not a number; use .map to make it one first.")
            yield number, chance

    def map(self, change: Callable[[T], U]) -> "Distribution[U]":
        """The distribution of `change(result)`."""
        return Distribution(((change(each), p) for each, p in self._pairs()), self.cut_off)

    def at_least(self, least: float) -> P:
        return sum((p for number, p in self._numbers(None) if number >= least), self._zero)

    def at_most(self, most: float) -> P:
        return sum((p for number, p in self._numbers(None) if number <= most), self._zero)


class Frequencies(Distribution[T]):
    """How often each result came up in a simulation."""

    def __init__(self, counts: Iterable[tuple[T, int]]) -> None:
        self.counts = Distribution(counts, 0)
        self.trials: int = sum(self.counts._chances)
        super().__init__(((each, n / self.trials) for each, n in self.counts._pairs()), 0.0)

    def map(self, change: Callable[[T], U]) -> "Frequencies[U]":
        return Frequencies(self.counts.map(change)._pairs())

    def interval(self, result: T) -> tuple[float, float]:
        """95% bounds on the probability of a result, even one that never came up."""
        return wilson(self.counts[result], self.trials)

    def mean_interval(self, key: Callable[[T], Any] | None = None) -> tuple[float, float]:
        """95% bounds on the mean, by the normal approximation."""
        if self.trials < 2:
            return -float("inf"), float("inf")
        mean = self.mean(key)
        spread = sum((number - mean) ** 2 * share for number, share in self._numbers(key))
        margin = Z95 * sqrt(spread / (self.trials - 1))
        return mean - margin, mean + margin


def wilson(count: int, trials: int) -> tuple[float, float]:
    """The 95% Wilson score interval for something seen `count` times."""
    squared = Z95 * Z95
    centre = (count + squared / 2) / (trials + squared)
    margin = Z95 * sqrt(count * (trials - count) / trials + squared / 4) / (trials + squared)
    return 0.0 if count == 0 else centre - margin, 1.0 if count == trials else centre + margin
