"""One question asked several ways: side by side, or along one or two axes."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from math import hypot
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from hitdice.errors import look_up
from hitdice.lab.answer import Answer, Figure
from hitdice.lab.how import How

Case = Callable[[How], Answer]
K = TypeVar("K")


class Comparison(Struct, frozen=True):
    title: str
    answers: dict[str, Answer]
    """The first is the one that the others are measured against."""
    measures: tuple[str, ...]

    def figure(self, case: str, measure: str) -> Figure | None:
        return self.answers[case].headlines.get(measure)

    def difference(self, case: str, measure: str) -> Figure | None:
        base, figure = self.figure(next(iter(self.answers)), measure), self.figure(case, measure)
        return difference(figure, base) if figure and base else None


class Axis(Struct, frozen=True):
    name: str
    values: tuple[str, ...]


class Sweep(Struct, frozen=True):
    title: str
    axes: tuple[Axis, ...]
    answers: dict[tuple[str, ...], Answer]
    """By the value on each axis."""
    measures: tuple[str, ...]

    def figure(self, point: tuple[str, ...], measure: str) -> Figure | None:
        return self.answers[point].headlines.get(measure)


def difference(one: Figure, other: Figure) -> Figure:
    """`one` less `other`. For independent simulations, bounds by Newcombe's square-and-add."""
    gap = one.value - other.value
    if not (one.interval or other.interval):
        return Figure(gap, chance=one.chance)
    (below, above), (other_below, other_above) = _margins(one), _margins(other)
    low, high = gap - hypot(below, other_above), gap + hypot(above, other_below)
    return Figure(float(gap), (low, high), one.chance)


def _margins(figure: Figure) -> tuple[float, float]:
    value = float(figure.value)
    low, high = figure.interval or (value, value)
    return value - low, high - value


def compare(
    title: str, cases: Mapping[str, Case], how: How, show: Sequence[str] = ()
) -> Comparison:
    """Each case has a seed of its own, because a difference's bounds assume independence."""
    answers = _answered(cases, how, str, seed_step=1, show=show)
    return Comparison(title, answers, _measures(answers.values(), show))


def sweep(
    title: str,
    axes: Sequence[Axis],
    cases: Mapping[tuple[str, ...], Case],
    how: How,
    show: Sequence[str] = (),
) -> Sweep:
    def named(point: tuple[str, ...]) -> str:
        return ", ".join(f"{axis.name} {value}" for axis, value in zip(axes, point, strict=True))

    answers = _answered(cases, how, named, seed_step=0, show=show)
    return Sweep(title, tuple(axes), answers, _measures(answers.values(), show))


def _answered(
    cases: Mapping[K, Case],
    how: How,
    named: Callable[[K], str],
    seed_step: int,
    show: Sequence[str],
) -> dict[K, Answer]:
    answers = {}
    for done, (key, case) in enumerate(cases.items()):

        def progress(doing: str, share: float | None, done: int = done, key: K = key) -> None:
            how.progress(f"{named(key)}: {doing.lower()}", (done + (share or 0)) / len(cases))

        progress("Starting", 0)
        answers[key] = case(replace(how, seed=how.seed + done * seed_step, progress=progress))
        if not done:
            _measures(answers.values(), show)  # A misspelt one is refused before the long wait.
    return answers


def _measures(answers: Iterable[Answer], show: Sequence[str]) -> tuple[str, ...]:
    """Those asked for, or else all but those that are 0 throughout."""
    # The answer with the most figures sets the order, so that a fifth wound falls into place.
    seen: dict[str, list[Figure]] = {}
    for answer in sorted(answers, key=lambda each: -len(each.headlines)):
        for name, figure in answer.headlines.items():
            seen.setdefault(name, []).append(figure)
    if show:
        return tuple(look_up("measure", name, {each: each for each in seen}) for name in show)
    return tuple(name for name, all_ in seen.items() if any(e.value for e in all_)) or tuple(seen)
