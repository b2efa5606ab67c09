"""The answer to a lab question, in a shape that any format can show."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Any, Self

from msgspec import Struct, field
from msgspec.structs import replace

from hitdice.engine import Distribution, Frequencies, wilson


class Figure(Struct, frozen=True):
    """A number, with 95% bounds if it came from a simulation."""

    value: float | Fraction
    interval: tuple[float, float] | None = None
    chance: bool = False
    """It is a probability, and is shown as a percentage."""

    @property
    def bounds(self) -> tuple[float, float]:
        return self.interval or (float(self.value), float(self.value))

    @property
    def margins(self) -> tuple[float, float]:
        """How far its bounds lie below it and above it."""
        low, high = self.bounds
        return float(self.value) - low, high - float(self.value)

    @classmethod
    def seen(cls, count: int, trials: int) -> Self:
        """The chance of something that came up so many times."""
        return cls(count / trials, wilson(count, trials), chance=True)

    @classmethod
    def share(cls, value: float | Fraction, trials: int) -> Self:
        """A chance that is exact, or else a share of so many trials."""
        return cls.seen(round(value * trials), trials) if trials else cls(value, chance=True)

    @classmethod
    def chance_of(cls, found: Distribution[Any], result: Any) -> Self:
        interval = found.interval(result) if isinstance(found, Frequencies) else None
        return cls(found[result], interval, chance=True)

    @classmethod
    def chance_past(cls, found: Distribution[int], most: int) -> Self:
        """The chance of more than `most`, counting whatever was too long to list."""
        if isinstance(found, Frequencies):
            return cls.chance_of(found.map(lambda each: each > most), True)
        return cls(found.at_least(most + 1) + found.cut_off, chance=True)

    @classmethod
    def mean_of(cls, found: Distribution[Any], key: Callable[[Any], Any] | None = None) -> Self:
        interval = found.mean_interval(key) if isinstance(found, Frequencies) else None
        return cls(found.mean(key), interval)


class Note(str):
    """An assumption that bears only on some measures, and is left out where none is shown."""

    measures: tuple[str, ...] = ()

    @classmethod
    def on(cls, measures: Iterable[str], text: str) -> Self:
        note = cls(text)
        note.measures = tuple(measures)
        return note


Cell = str | int | Figure


class ResultTable(Struct, frozen=True):
    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[Cell, ...], ...]
    bars: bool = False
    """Its last column is of chances, to be drawn as bars."""


class Series(Struct, frozen=True):
    """A figure for each value of a number, such as survival by day."""

    title: str
    x: str
    y: str
    points: dict[int, Figure]


class Answer(Struct, frozen=True, kw_only=True):
    title: str
    of: str = "outcome"
    """What the outcomes are, as a column or an axis is headed."""
    outcomes: dict[str, Figure]
    """Chances that sum to 1, less `cut_off`. Labels that are all integers run in order."""
    means: dict[str, Figure] = field(default_factory=dict)
    chances: dict[str, Figure] = field(default_factory=dict)
    """Other chances worth a headline, such as that anyone dies. Comparisons show them too."""
    trials: int = 0
    """0 for an exact answer."""
    seed: int | None = None
    cut_off: float | Fraction = 0
    left_out: tuple[str, ...] = ()
    """What the creatures have that is kept only as text. Every format shows it first."""
    notes: tuple[str, ...] = ()
    """The assumptions, a sentence each. One that rests on a supplied number says so."""
    tables: tuple[ResultTable, ...] = ()
    series: tuple[Series, ...] = ()

    @property
    def method(self) -> str:
        return "simulated" if self.trials else "exact"

    @property
    def estimated(self) -> bool:
        """Whether any figure is simulated, as a fight's aftermath may be when its end is exact."""
        return bool(self.trials) or any(each.interval for each in self.headlines.values())

    @property
    def numeric(self) -> bool:
        """Whether the outcomes are numbers, so that "at least" has a meaning."""
        return all(label.removeprefix("-").isdecimal() for label in self.outcomes)

    @property
    def headlines(self) -> dict[str, Figure]:
        """The figures that a comparison or a sweep follows."""
        if self.numeric:
            return self.means | self.chances
        return self.outcomes | self.chances | self.means

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)

    def noting(self, *notes: str) -> Self:
        return replace(self, notes=(*self.notes, *filter(None, notes)))


def answer_from(
    title: str,
    found: Distribution[Any],
    *,
    of: str = "outcome",
    label: Callable[[Any], Any] | None = None,
    labels: Iterable[str] = (),
    means: Mapping[str, Callable[[Any], Any]] | None = None,
    chances: Mapping[str, Callable[[Any], object]] | None = None,
    notes: Iterable[str] = (),
) -> Answer:
    """An answer from a distribution of results, exact or simulated.

    `label` names the outcome of a result. `labels` are listed first, even if they cannot happen.
    `means` and `chances` give, by name, a number or a yes or no for each result.
    """
    labelled = found.map(label) if label else found
    order = {name: name for name in labels} | {str(each): each for each in labelled}
    return Answer(
        title=title,
        of=of,
        outcomes={name: Figure.chance_of(labelled, each) for name, each in order.items()},
        means={name: Figure.mean_of(found, key) for name, key in (means or {}).items()},
        chances={name: _chance(found, holds) for name, holds in (chances or {}).items()},
        trials=found.trials if isinstance(found, Frequencies) else 0,
        cut_off=found.cut_off,
        notes=tuple(filter(None, notes)),
    )


def _chance(found: Distribution[Any], holds: Callable[[Any], object]) -> Figure:
    return Figure.chance_of(found.map(lambda each: bool(holds(each))), True)
