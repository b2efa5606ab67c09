"""A result as one Vega-Lite chart, with its title and its assumptions: for the page, SVG or PNG."""

from collections.abc import Collection
from textwrap import wrap
from typing import Any

import altair as alt
import vl_convert

from hitdice.engine.answer import Answer, Figure
from hitdice.formats.results import panels
from hitdice.formats.results.figures import capital, words
from hitdice.formats.results.left_out import warning
from hitdice.formats.results.report import (
    MOST_ROWS,
    Result,
    View,
    is_spread,
    notes,
    running,
    trimmed,
)
from hitdice.formats.results.side_by_side import chief, ends, has_spreads, heading, measure_name
from hitdice.formats.text import visible
from hitdice.solvers.studies import Comparison, Solution, Sweep, are_alike

_MOST_LINES = 7
_CAPTION_LINES, _CAPTION_WIDTH = 2, 135
_MOST_SMALL = 4
_FEW_NUMBERS, _THIN = 25, 0.005


def chart(result: Result, view: View) -> alt.VConcatChart:
    match result:
        case Answer():
            drawn = _answer(result, view)
        case Comparison():
            drawn = _comparison(result)
        case Sweep():
            drawn = _sweep(result)
    foot = alt.Title(
        _caption(result), orient="bottom", fontSize=11, fontWeight="normal", color="#555", offset=18
    )
    body = alt.vconcat(*drawn, spacing=28, title=foot).resolve_scale(
        color="independent", fill="independent", strokeDash="independent"
    )
    gist = wrap(visible(_gist(result)), 110, max_lines=2) if isinstance(result, Answer) else []
    head = alt.Title(
        wrap(visible(result.title), 72, break_on_hyphens=False),
        subtitle=gist or alt.Undefined,
        fontSize=18,
        subtitleFontSize=13,
        subtitlePadding=6,
        offset=16,
    )
    whole: alt.VConcatChart = (
        alt.vconcat(body, title=head, padding=20, background="white")
        .configure_title(anchor="start", fontSize=13, color="#222")
        .configure_axis(labelFontSize=12, titleFontSize=12, gridColor="#e8e8e8", labelLimit=260)
        .configure_legend(labelFontSize=12, titleFontSize=12, labelLimit=260)
        .configure_view(stroke=None)
    )
    return whole


def spec(result: Result, view: View) -> dict[str, Any]:
    # Checking it against the schema would take longer than drawing it.
    written: dict[str, Any] = chart(result, view).to_dict(validate=False)
    return written


def svg(result: Result, view: View) -> str:
    return vl_convert.vegalite_to_svg(spec(result, view), allowed_base_urls=[])


def png(result: Result, view: View) -> bytes:
    return vl_convert.vegalite_to_png(spec(result, view), scale=2, allowed_base_urls=[])


def _caption(result: Result) -> list[str]:
    """What is left out, the method, and as many more whole notes as fit."""
    lines = wrap(visible(warning(result)), _CAPTION_WIDTH, max_lines=1, placeholder=" …")
    method, *rest = (visible(each).replace("`", "") for each in notes(result))
    told, room = method.replace("± is", "±, a band or a whisker is"), _CAPTION_LINES - len(lines)
    for note in rest:
        if len(wrap(f"{told} {note}", _CAPTION_WIDTH)) > room:
            break
        told += f" {note}"
    return lines + wrap(told, _CAPTION_WIDTH, max_lines=room, placeholder=" …")


def _gist(answer: Answer) -> str:
    means = [(f"mean {name}", each) for name, each in answer.means.items() if each.value]
    told = [*answer.chances.items(), *means][:_MOST_SMALL]
    return capital("; ".join(f"{name}: {words(each)}" for name, each in told))


def _answer(answer: Answer, view: View) -> list[panels.Panel]:
    figures = running(answer, view)
    axis = f"chance of {view.running}" if view.running else "chance"
    if answer.numeric:
        points = {int(label): figures[label] for label in _worth_drawing(answer)}
        drawn = [panels.columns("", answer.of, axis, points)]
    else:
        drawn = [panels.bars("", answer.of, axis, figures)]
    spreads = [each for each in answer.series if is_spread(each)]
    drawn += [panels.columns(each.title, each.x, each.y, trimmed(each)[0]) for each in spreads]
    moving = [e for e in answer.series if e not in spreads and _moves(e.points.values())]
    return drawn + _in_pairs(
        [
            panels.lines(each.title, each.x, each.y, {"": _as_text(each.points)})
            for each in moving[:_MOST_SMALL]
        ]
    )


def _worth_drawing(answer: Answer) -> list[str]:
    """The totals to draw: if there are very many, less the tails that would not show."""
    labels, figures = [*answer.outcomes], answer.outcomes.values()
    least = max(each.value for each in figures) / 10_000
    seen = [at for at, each in enumerate(figures) if each.value >= least]
    return labels[seen[0] : seen[-1] + 1] if len(labels) > MOST_ROWS else labels


def _moves(figures: Collection[Figure]) -> bool:
    """Whether a line through them would show more than noise."""
    bounds = [each.bounds for each in figures]
    return bool(bounds) and max(low for low, _ in bounds) > min(high for _, high in bounds)


def _in_pairs(drawn: list[panels.Panel]) -> list[panels.Panel]:
    """Charts two to a row. If their number is odd, the first has a row to itself."""
    odd = len(drawn) % 2
    small = [panels.narrowed(each) for each in drawn[odd:]]
    pairs = (alt.hconcat(*small[at : at + 2], spacing=24) for at in range(0, len(small), 2))
    return [*drawn[:odd], *pairs]


def _as_text(points: dict[int, Figure]) -> dict[str, Figure]:
    return {str(at): figure for at, figure in points.items()}


def _comparison(comparison: Comparison) -> list[panels.Panel]:
    answers, measures = comparison.answers, chief(comparison)
    first = next(iter(answers.values()))
    drawn: list[panels.Panel] = []
    if has_spreads(comparison):
        spreads = {case: _without_tail(each) for case, each in answers.items()}
        drawn.append(panels.lines("", first.of, "chance of at least", spreads, steps=True))
    elif not comparison.chosen and are_alike(answers.values()):
        shares = {case: each.outcomes for case, each in answers.items()}
        drawn.append(panels.shares(first.of, shares))
        measures = tuple(e for e in measures if not any(e in each for each in shares.values()))
    small = []
    for at, measure in enumerate(measures):
        figures = {case: e for case in answers if (e := comparison.figure(case, measure))}
        name = measure_name(comparison, measure)
        axis = "chance" if name == measure else measure
        width = panels.WIDTH if at < len(measures) % 2 else panels.NARROW
        small.append(
            panels.bars(heading(comparison, measure), "", axis, figures, width, cases=answers)
        )
    drawn += _in_pairs(small)
    for series in () if comparison.chosen else first.series[:1]:
        points = {
            case: _as_text(trimmed(each)[0])
            for case, answer in answers.items()
            for each in answer.series
            if each.title == series.title
        }
        drawn.append(panels.lines(series.title, series.x, series.y, points))
    return drawn


def _without_tail(answer: Answer) -> dict[str, Figure]:
    """The chance of at least each number, as far as it would show."""
    figures = running(answer, View("at least"))
    if len(figures) <= _FEW_NUMBERS:
        return figures
    return {label: each for label, each in figures.items() if each.value >= _THIN}


def _sweep(sweep: Sweep) -> list[panels.Panel]:
    first, *others = sweep.axes

    def along(measure: str, *rest: str) -> dict[str, Figure]:
        return {at: e for at in first.values if (e := sweep.figure((at, *rest), measure))}

    names = {each: measure_name(sweep, each) for each in chief(sweep, outcomes=not others)}
    if isinstance(sweep, Solution):
        ((measure, name),) = names.items()
        lines = {name: along(measure), "target": dict.fromkeys(first.values, sweep.target)}
        return [panels.lines("", first.label, "chance" if name == measure else measure, lines)]
    if not others:
        chances = {each: along(each) for each, name in names.items() if name == each}
        drawn = [panels.lines(ends(sweep), first.label, "chance", chances)] if chances else []
        means = [each for each in names if each not in chances]
        return drawn + _in_pairs(
            [panels.lines(names[each], first.label, each, {"": along(each)}) for each in means]
        )
    across, drawn = others[0], []
    for measure, name in names.items():
        rows = {value: along(measure, value) for value in across.values}
        title, axis = heading(sweep, measure), "chance" if name == measure else measure
        if len(rows) <= _MOST_LINES:
            drawn.append(panels.lines(title, first.label, axis, rows, across.label))
        else:
            drawn.append(panels.grid(title, first.label, across.label, axis, rows))
    return drawn
