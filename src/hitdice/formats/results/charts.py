"""A result as one Vega-Lite chart, with its title and its assumptions: for the page, SVG or PNG."""

from textwrap import wrap
from typing import Any

import altair as alt
import vl_convert

from hitdice.formats.results import panels
from hitdice.formats.results.report import (
    Result,
    View,
    is_spread,
    measure_name,
    notes,
    running,
    trimmed,
)
from hitdice.formats.text import visible
from hitdice.lab.answer import Answer, Figure
from hitdice.lab.studies import Comparison, Sweep

_MOST_LINES = 7
_MOST_CAPTION_LINES = 12


def spec(result: Result, view: View) -> dict[str, Any]:
    match result:
        case Answer():
            drawn = _answer(result, view)
        case Comparison():
            drawn = _comparison(result)
        case Sweep():
            drawn = _sweep(result)
    caption = wrap(visible(" ".join(notes(result))), 135, max_lines=_MOST_CAPTION_LINES)
    foot = alt.Title(
        caption, orient="bottom", fontSize=11, fontWeight="normal", color="#555", offset=18
    )
    body = alt.vconcat(*drawn, spacing=28, title=foot).resolve_scale(color="independent")
    head = alt.Title(wrap(visible(result.title), 78), fontSize=18, offset=16)
    chart = (
        alt.vconcat(body, title=head, padding=20, background="white")
        .configure_title(anchor="start", fontSize=13, color="#222")
        .configure_axis(labelFontSize=12, titleFontSize=12, gridColor="#e8e8e8", labelLimit=260)
        .configure_legend(labelFontSize=12, titleFontSize=12, labelLimit=260)
        .configure_view(stroke=None)
    )
    # Checking it against the schema would take longer than drawing it.
    written: dict[str, Any] = chart.to_dict(validate=False)
    return written


def svg(result: Result, view: View) -> str:
    return vl_convert.vegalite_to_svg(spec(result, view), allowed_base_urls=[])


def png(result: Result, view: View) -> bytes:
    return vl_convert.vegalite_to_png(spec(result, view), scale=2, allowed_base_urls=[])


def _answer(answer: Answer, view: View) -> list[panels.Panel]:
    figures, heading = (
        running(answer, view),
        f"chance of {view.running}" if view.running else "chance",
    )
    if answer.numeric:
        drawn = [panels.columns("", answer.of, heading, {int(k): e for k, e in figures.items()})]
    else:
        drawn = [panels.bars("", answer.of, heading, figures)]
    if len(answer.chances) > 1:
        drawn.append(panels.bars("", "event", "chance", answer.chances))
    for each in answer.series:
        if is_spread(each):
            drawn.append(panels.columns(each.title, each.x, each.y, trimmed(each)[0]))
        else:
            drawn.append(panels.lines(each.title, each.x, each.y, {"": _as_text(each.points)}))
    return drawn


def _as_text(points: dict[int, Figure]) -> dict[str, Figure]:
    return {str(at): figure for at, figure in points.items()}


def _comparison(comparison: Comparison) -> list[panels.Panel]:
    answers, small = comparison.answers, []
    for measure in comparison.measures:
        figures = {case: e for case in answers if (e := comparison.figure(case, measure))}
        name, alone = measure_name(comparison, measure), len(comparison.measures) == 1
        axis = "chance" if name == measure else measure
        width = panels.WIDTH if alone else panels.NARROW
        small.append(panels.bars(name.capitalize(), "", axis, figures, width, coloured=True))
    drawn: list[panels.Panel] = [alt.hconcat(*small[n : n + 2]) for n in range(0, len(small), 2)]
    first = next(iter(answers.values()))
    if first.numeric:
        spreads = {case: running(each, View("at least")) for case, each in answers.items()}
        drawn.append(panels.lines("", first.of, "chance of at least", spreads, steps=True))
    for series in first.series:
        points = {
            case: _as_text(trimmed(each)[0])
            for case, answer in answers.items()
            for each in answer.series
            if each.title == series.title
        }
        drawn.append(panels.lines(series.title, series.x, series.y, points))
    return drawn


def _sweep(sweep: Sweep) -> list[panels.Panel]:
    first, *others = sweep.axes

    def along(measure: str, *rest: str) -> dict[str, Figure]:
        return {at: e for at in first.values if (e := sweep.figure((at, *rest), measure))}

    names = {each: measure_name(sweep, each) for each in sweep.measures}
    if not others:
        chances = {each: along(each) for each, name in names.items() if name == each}
        drawn = [panels.lines("", first.name, "chance", chances)] if chances else []
        means = (each for each in names if each not in chances)
        return drawn + [panels.lines("", first.name, names[e], {"": along(e)}) for e in means]
    across, drawn = others[0], []
    for measure, name in names.items():
        rows = {value: along(measure, value) for value in across.values}
        axis = "chance" if name == measure else name
        if len(rows) <= _MOST_LINES:
            drawn.append(panels.lines(name.capitalize(), first.name, axis, rows, across.name))
        else:
            drawn.append(panels.grid(name.capitalize(), first.name, across.name, axis, rows))
    return drawn
