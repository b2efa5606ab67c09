"""Which panels a result is drawn as."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from hitdice.engine.answer import Answer, Figure
from hitdice.formats.results.charts import panels
from hitdice.formats.results.charts.svg import Drawing
from hitdice.formats.results.report import (
    Result,
    View,
    is_spread,
    running,
    trimmed,
)
from hitdice.formats.results.side_by_side import chief, ends, has_spreads, heading, measure_name
from hitdice.forms.changes import is_relative
from hitdice.solvers.studies import Axis, Comparison, Solution, Sweep, are_alike, number_of

_MOST_LINES = 7
_MOST_SMALL = 4
_FEW_NUMBERS, _THIN, _LONG_TAIL = 25, 0.005, 0.1


Draw = Callable[[int], Drawing]
"""Draws a panel to a given width."""


class Panel(NamedTuple):
    draw: Draw
    is_narrow: bool = False


def panels_of(result: Result, view: View) -> list[Panel]:
    match result:
        case Answer():
            return _answer(result, view)
        case Comparison():
            return _comparison(result)
        case Sweep():
            return _sweep(result)


def _in_pairs(draws: list[Draw]) -> list[Panel]:
    """If their number is odd, the first has a row to itself."""
    return [Panel(each, is_narrow=at >= len(draws) % 2) for at, each in enumerate(draws)]


def _answer(answer: Answer, view: View) -> list[Panel]:
    figures = running(answer, view)
    axis = f"chance of {view.running}" if view.running else "chance"
    if answer.numeric:
        points = {int(label): figures[label] for label in _worth_drawing(answer)}
        drawn = [partial(panels.columns, "", answer.of, axis, points)]
    else:
        drawn = [partial(panels.bars, answer.of, axis, figures, ())]
    spreads = [each for each in answer.series if is_spread(each)]
    drawn += [
        partial(panels.columns, each.title, each.x, each.y, trimmed(each)[0]) for each in spreads
    ]
    moving = [e for e in answer.series if e not in spreads and _moves(e.points.values())]
    small = _in_pairs(
        [
            partial(panels.lines, each.title, each.x, each.y, {"": _as_text(each.points)})
            for each in moving[:_MOST_SMALL]
        ]
    )
    return [*map(Panel, drawn), *small]


def _worth_drawing(answer: Answer) -> list[str]:
    """The totals to draw: if there are many, less the tails that would not show."""
    labels, figures = [*answer.outcomes], answer.outcomes.values()
    least = max(each.value for each in figures) / 10_000
    seen = [at for at, each in enumerate(figures) if each.value >= least]
    return labels[seen[0] : seen[-1] + 1] if len(labels) > _FEW_NUMBERS else labels


def _moves(figures: Collection[Figure]) -> bool:
    """Whether a line through them would show more than noise."""
    bounds = [each.bounds for each in figures]
    return bool(bounds) and max(low for low, _ in bounds) > min(high for _, high in bounds)


def _as_text(points: dict[int, Figure]) -> dict[str, Figure]:
    return {str(at): figure for at, figure in points.items()}


def _comparison(comparison: Comparison) -> list[Panel]:
    answers, measures = comparison.answers, chief(comparison)
    first = next(iter(answers.values()))
    drawn: list[Panel] = []
    if has_spreads(comparison):
        spreads = _without_tails(answers)
        drawn.append(
            Panel(partial(panels.lines, "", first.of, "chance of at least", spreads, steps=True))
        )
    elif not comparison.chosen and are_alike(answers.values()):
        shares = {case: each.outcomes for case, each in answers.items()}
        drawn.append(Panel(partial(panels.shares, first.of, shares)))
        measures = tuple(e for e in measures if not any(e in each for each in shares.values()))
    small: list[Draw] = []
    for measure in measures:
        figures = {case: e for case in answers if (e := comparison.figure(case, measure))}
        name = measure_name(comparison, measure)
        axis = "chance" if name == measure else measure
        small.append(partial(panels.bars, heading(comparison, measure), axis, figures, answers))
    drawn += _in_pairs(small)
    for series in () if comparison.chosen else first.series[:1]:
        points = {
            case: _as_text(trimmed(each)[0])
            for case, answer in answers.items()
            for each in answer.series
            if each.title == series.title
        }
        drawn.append(Panel(partial(panels.lines, series.title, series.x, series.y, points)))
    return drawn


def _without_tails(answers: Mapping[str, Answer]) -> dict[str, dict[str, Figure]]:
    """The chance of at least each number, as far as it would show and not crowd the others."""
    curves = {case: running(each, View("at least")) for case, each in answers.items()}

    def reaches(chance: float) -> list[int]:
        """How far each stays above it, the farthest last."""
        above = (
            [int(at) for at, e in each.items() if e.value >= chance] for each in curves.values()
        )
        return sorted(max(each, default=0) for each in above)

    if reaches(0)[-1] - min(int(at) for each in curves.values() for at in each) <= _FEW_NUMBERS:
        return curves
    *_, second, farthest = reaches(_THIN)
    last = min(farthest, max(2 * second, reaches(_LONG_TAIL)[-1]))
    return {
        case: {at: each for at, each in curve.items() if int(at) <= last}
        for case, curve in curves.items()
    }


def _placed(axis: Axis) -> tuple[str, dict[str, str]]:
    """Its label, and each value as it is drawn: `+=3` is 3, so that it lies to scale."""
    if all(map(is_relative, axis.values)):
        with suppress(ValueError):
            # Adding 0 takes the sign off the -0.0 of `-=0`.
            return f"change in {axis.label}", {e: f"{number_of(e) + 0:g}" for e in axis.values}
    return axis.label, {each: each for each in axis.values}


def _sweep(sweep: Sweep) -> list[Panel]:
    first, *others = sweep.axes

    x, places = _placed(first)

    def along(measure: str, *rest: str) -> dict[str, Figure]:
        return {places[at]: e for at in places if (e := sweep.figure((at, *rest), measure))}

    names = {each: measure_name(sweep, each) for each in chief(sweep, outcomes=not others)}
    if isinstance(sweep, Solution):
        ((measure, name),) = names.items()
        lines = {name: along(measure), "target": dict.fromkeys(places.values(), sweep.target)}
        axis = "chance" if name == measure else measure
        return [Panel(partial(panels.lines, "", x, axis, lines))]
    if not others:
        chances = {each: along(each) for each, name in names.items() if name == each}
        draw = partial(panels.lines, ends(sweep), x, "chance", chances)
        drawn = [Panel(draw)] if chances else []
        means = [each for each in names if each not in chances]
        return drawn + _in_pairs(
            [partial(panels.lines, names[each], x, each, {"": along(each)}) for each in means]
        )
    across, drawn = others[0], []
    for measure, name in names.items():
        rows = {value: along(measure, value) for value in across.values}
        title, axis = heading(sweep, measure), "chance" if name == measure else measure
        if len(rows) <= _MOST_LINES:
            drawn.append(Panel(partial(panels.lines, title, x, axis, rows, legend=across.label)))
        else:
            drawn.append(Panel(partial(panels.grid, title, x, across.label, axis, rows)))
    return drawn
