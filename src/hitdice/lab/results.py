"""The lab's results for Python: plain numbers as in the JSON, rows, charts and notebooks."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, Generic, TypeVar

from hitdice.engine import answer
from hitdice.errors import Refused
from hitdice.formats import results
from hitdice.formats.results import SUFFIXES, View, data
from hitdice.formats.results.left_out import left_out
from hitdice.formats.results.report import notes
from hitdice.solvers import studies

R = TypeVar("R", bound=results.Result)


class Chart(str):
    """A chart's SVG, which a notebook draws."""

    def _repr_svg_(self) -> str:
        return str(self)


class Result(Generic[R]):
    """What every result can do. `print` gives it as Markdown, and a notebook draws it."""

    def __init__(self, found: R, view: View) -> None:
        self._found, self._view = found, view
        self.title: str = found.title

    @property
    def notes(self) -> tuple[str, ...]:
        """How it was worked out, and what it assumes."""
        return notes(self._found)

    @property
    def left_out(self) -> list[str]:
        """What its creatures have that is only text, and so plays no part."""
        return [*left_out(self._found)]

    def json(self) -> dict[str, Any]:
        """What `--json` prints."""
        return data.as_json(self._found, self._view)

    def rows(self) -> list[dict[str, Any]]:
        """One flat dict a figure, with the columns of `--csv`."""
        return data.as_rows(self._found, self._view)

    def chart(self) -> Chart:
        return Chart(results.render(self._found, "svg", self._view).decode())

    def save(self, path: str | PathLike[str], overwrite: bool = False) -> None:
        """Write it as .svg, .png, .csv, .md or .json."""
        path = Path(path)
        if path.suffix.lower() not in SUFFIXES:
            raise Refused(f"A result is saved as {', '.join(SUFFIXES)}, not as {path.name}.")
        if not path.parent.is_dir():
            raise Refused(f"There is no folder {path.parent}.")
        if path.exists() and not overwrite:
            raise Refused(f"{path} is already there; pass overwrite=True to replace it.")
        path.write_bytes(results.render(self._found, SUFFIXES[path.suffix.lower()], self._view))

    def __str__(self) -> str:
        return results.render(self._found, "markdown", self._view).decode()

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.title}>"

    def _repr_html_(self) -> str:
        from markdown_it import MarkdownIt

        tables: str = MarkdownIt("js-default").render(str(self))
        return f"<div>{self._repr_svg_()}{tables}</div>"

    def _repr_svg_(self) -> str:
        return str(self.chart())


class Answer(Result[answer.Answer]):
    def __init__(self, found: answer.Answer, view: View, at: dict[str, Any] | None = None) -> None:
        super().__init__(found, view)
        self.at = at or {}
        """In a sweep, its value on each axis."""
        self.method = found.method
        """`exact` or `simulated`."""
        self.trials = found.trials
        self.outcomes = data.values(found.outcomes)
        """Chances that sum to 1, by label."""
        self.means = data.values(found.means)
        self.chances = data.values(found.chances)
        """Other chances, such as `anyone dies`."""
        self.cut_off = float(found.cut_off)

    @property
    def fractions(self) -> dict[str, Fraction]:
        """The outcomes as fractions, if they were asked for so."""
        if not self._view.fractions:
            raise Refused("Ask with fractions=True for an answer in fractions.")
        return {name: Fraction(each.value) for name, each in self._found.outcomes.items()}

    @property
    def intervals(self) -> dict[str, tuple[float, float]]:
        """The 95% bounds of each outcome, chance or mean that was simulated."""
        figures = self._found.outcomes | self._found.headlines
        return {name: each.interval for name, each in figures.items() if each.interval}


class Comparison(Result[studies.Comparison]):
    @cached_property
    def cases(self) -> dict[str, Answer]:
        return {name: Answer(each, self._view) for name, each in self._found.answers.items()}

    @property
    def baseline(self) -> str:
        """The first case, which the differences are from."""
        return next(iter(self._found.answers))

    @property
    def differences(self) -> dict[str, dict[str, float]]:
        """By case, and then by measure."""
        gaps = self.json()["differences"]
        return {case: {name: e["value"] for name, e in each.items()} for case, each in gaps.items()}


class Sweep(Result[studies.Sweep]):
    @property
    def axes(self) -> dict[str, list[Any]]:
        return {axis.name: [*map(data.typed, axis.values)] for axis in self._found.axes}

    @cached_property
    def points(self) -> list[Answer]:
        return [*self._points()]

    def _points(self) -> Iterator[Answer]:
        for point, each in self._found.answers.items():
            yield Answer(
                each, self._view, dict(zip(self.axes, map(data.typed, point), strict=True))
            )


class Solution(Sweep):
    """The points that were tried on the way to a target."""

    def __init__(self, found: studies.Solution, view: View) -> None:
        super().__init__(found, view)
        self.measure = found.measures[0]
        self.target = float(found.target.value)
        self.value = None if found.nearest is None else data.typed(found.nearest)
        """The value that comes nearest the target, or None if the range does not reach it."""
        self.crossing = found.crossing
        """Where a line between the two values beside the target meets it."""
