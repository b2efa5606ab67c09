"""Results and how likely each is."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from math import lcm, sqrt
from numbers import Real
from operator import itemgetter
from typing import Any, TypeVar

from hitdice.dice.limits import MAX_PAIRS
from hitdice.engine.cycle import P
from hitdice.engine.equality import Index, brief
from hitdice.engine.limits import TooBig
from hitdice.errors import Refused

T = TypeVar("T")
U = TypeVar("U")

Z95 = 1.959963984540054
_HAIR = 1e-12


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

    def variance(self, key: Callable[[T], Any] | None = None) -> P:
        mean = self.mean(key)
        return sum(((number - mean) ** 2 * p for number, p in self._numbers(key)), self._zero)

    def sd(self, key: Callable[[T], Any] | None = None) -> float:
        """The standard deviation."""
        return sqrt(self.variance(key))

    def quantile(self, share: float | Fraction) -> T:
        """The lowest result that, with those below it, has at least this share of the chance."""
        if not 0 <= share <= 1:
            raise Refused(f"A quantile is a share from 0 to 1, such as 0.9, not {share!r}.")
        # The float 0.9 is a hair over nine tenths, and floats that sum to it may be a hair under.
        wanted = Fraction(share).limit_denominator(10**12) if isinstance(share, float) else share
        below = self._zero if isinstance(self._zero, Fraction) else _HAIR
        for result, (_, chance) in zip(self, self._numbers(None), strict=True):
            if (below := below + chance) >= wanted:
                return result
        raise Refused(f"The {share} quantile lies in the tail that was cut off.")

    def median(self) -> T:
        """The lowest result with half the chance at or below it."""
        return self.quantile(Fraction(1, 2))

    def __add__(self, other: "Distribution[Any] | float") -> "Distribution[Any]":
        """The sum of this and another result that is independent of it, or a number."""
        if isinstance(other, Real):
            return self.map(lambda each: each + other)
        if not isinstance(other, Distribution):
            return NotImplemented
        if len(self) * len(other) > MAX_PAIRS:
            raise TooBig(f"That sum has more than {MAX_PAIRS:,} pairs of results to add.")
        (ours, whole), (theirs, other_whole) = self._weights(), other._weights()
        sums: dict[Any, Any] = {}
        for a, weight in ours:
            for b, other_weight in theirs:
                sums[a + b] = sums.get(a + b, 0) + weight * other_weight
        unit = (self._zero + other._zero + 1) / (whole * other_whole)
        cut_off = 1 - (1 - self.cut_off) * (1 - other.cut_off)
        return Distribution(((each, weight * unit) for each, weight in sums.items()), cut_off)

    __radd__ = __add__

    def __neg__(self) -> "Distribution[Any]":
        return Distribution(((-each, p) for each, p in self._numbers(None)), self.cut_off)

    def __sub__(self, other: "Distribution[Any] | float") -> "Distribution[Any]":
        return self + -other

    def __rsub__(self, other: float) -> "Distribution[Any]":
        return -self + other

    def sum_of(self, count: int) -> "Distribution[Any]":
        """The sum of so many independent results."""
        if type(count) is not int or count < 0:
            raise Refused(f"A sum is of 0 or more results, not {count!r}.")
        if not count:
            return Distribution([(0, self._zero + 1)], self._zero)
        half = self.sum_of(count // 2)
        return half + half + self if count % 2 else half + half

    def _weights(self) -> tuple[list[tuple[Any, Any]], int]:
        """Fractions as whole numbers over one denominator, which add far more quickly."""
        pairs: list[tuple[Any, Any]] = [*self._numbers(None)]
        if not isinstance(self._zero, Fraction):
            return pairs, 1
        whole = lcm(*(p.denominator for _, p in pairs))
        return [(each, p.numerator * (whole // p.denominator)) for each, p in pairs], whole

    def _numbers(self, key: Callable[[T], Any] | None) -> Iterator[tuple[Any, P]]:
        for result, chance in self._pairs():
            number = key(result) if key else result
            if not isinstance(number, Real):
                raise Refused(f"{brief(number)} is not a number; use .map to make it one first.")
            yield number, chance

    def map(self, change: Callable[[T], U]) -> "Distribution[U]":
        """The distribution of `change(result)`."""
        return Distribution(((change(each), p) for each, p in self._pairs()), self.cut_off)

    def given(self, holds: Callable[[T], object]) -> "Distribution[T]":
        """The distribution among the results for which something holds."""
        pairs = [(each, p) for each, p in self._pairs() if holds(each)]
        if not (whole := sum(p for _, p in pairs)):
            raise Refused("That holds for no result.")
        return Distribution(((each, p / whole) for each, p in pairs), self._zero)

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

    def given(self, holds: Callable[[T], object]) -> "Frequencies[T]":
        return Frequencies((each, self.counts[each]) for each in super().given(holds))

    def interval(self, result: T) -> tuple[float, float]:
        """95% bounds on the probability of a result, even one that never came up."""
        return wilson(self.counts[result], self.trials)

    def mean_interval(self, key: Callable[[T], Any] | None = None) -> tuple[float, float]:
        """95% bounds on the mean, by the normal approximation."""
        if self.trials < 2:
            return -float("inf"), float("inf")
        mean = self.mean(key)
        margin = Z95 * sqrt(self.variance(key) / (self.trials - 1))
        return mean - margin, mean + margin


def wilson(count: float, trials: int) -> tuple[float, float]:
    """The 95% Wilson score interval for something seen `count` times."""
    squared = Z95 * Z95
    centre = (count + squared / 2) / (trials + squared)
    margin = Z95 * sqrt(count * (trials - count) / trials + squared / 4) / (trials + squared)
    return 0.0 if count == 0 else centre - margin, 1.0 if count == trials else centre + margin
