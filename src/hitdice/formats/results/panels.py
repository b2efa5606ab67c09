"""The few kinds of picture that the lab's charts are made of."""

import re
from collections.abc import Iterable, Mapping
from itertools import pairwise
from math import isfinite
from typing import Any, Literal, TypeAlias

import altair as alt

from hitdice.engine.answer import Figure
from hitdice.formats.results.figures import capital, roughly, words
from hitdice.formats.text import visible

Panel: TypeAlias = alt.LayerChart | alt.FacetChart | alt.HConcatChart
Figures = Mapping[str, Figure]

WIDTH, NARROW, HEIGHT = 600, 255, 230
_CHARACTER = 5.5
"""The width of one, at the size of a grid's figures."""
# Okabe and Ito's colours, which stay apart for the colour-blind.
COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555", "#b8ad1f"]
COLOURS += ["#332288", "#882255", "#999999", "#117733"]
_MOST_COLUMNS = 400
_MOST_DOTS = 40
_DASHES = [[1, 0], [8, 3], [3, 3], [10, 3, 2, 3], [14, 5], [6, 3, 2, 3, 2, 3], [2, 5]]
_STROKES: dict[str, Any] = {"symbolType": "stroke", "symbolSize": 700, "symbolStrokeWidth": 2}


def bars(
    title: str, of: str, axis: str, figures: Figures, width: int = WIDTH, cases: Iterable[str] = ()
) -> Panel:
    """A bar across for each name, with its figure at the end. `cases` each have a colour."""
    rows = [_row(figure, name=name) for name, figure in figures.items()]
    names = alt.Y(
        "name:N", sort=None, title=_heading(of), axis=alt.Axis(ticks=False, labelPadding=6)
    )
    # Room for the words after the longest bar.
    most = max(row["high"] for row in rows) * (1 + 110 / width) or 1
    scale = alt.Scale(domainMax=most, nice=False)
    ticks = _axis(figures.values(), up_to=most)
    base = _chart(rows).encode(y=names)
    colour = _colour("name", cases, None) if cases else alt.value(COLOURS[0])
    return alt.layer(
        base.mark_bar().encode(
            alt.X("value:Q", title=_heading(axis), axis=ticks, scale=scale), color=colour
        ),
        base.mark_rule(color="#222").encode(x="low:Q", x2="high:Q"),
        base.mark_text(align="left", dx=5, fontSize=11).encode(x="high:Q", text="words:N"),
    ).properties(title=capital(visible(title)), width=width, height=26 * len(rows))


def shares(of: str, named: Mapping[str, Figures]) -> Panel:
    """A whole bar for each name, shared out among its outcomes."""
    seen = sorted(named.values(), key=len, reverse=True)
    outcomes = [*dict.fromkeys(k for each in seen for k, figure in each.items() if figure.value)]
    rows = []
    for name, figures in named.items():
        start = 0.0
        for place, outcome in enumerate(outcomes):
            figure = figures.get(outcome, Figure(0.0, chance=True))
            end = start + float(figure.value)
            said = roughly(figure) if end - start > 0.055 else ""
            ink = "white" if place >= (len(outcomes) - 1) / 2 > 0 else "#222"
            rows.append(
                {"name": visible(name), "outcome": visible(outcome), "start": start, "end": end}
                | {"middle": (start + end) / 2, "words": said, "ink": ink}
            )
            start = end
    names = alt.Y("name:N", sort=None, title=None, axis=alt.Axis(ticks=False, labelPadding=6))
    base, ticks = _chart(rows).encode(y=names), alt.Axis(format="%", tickCount=5)
    scale = alt.Scale(domain=[*map(visible, outcomes)], range=_shades(len(outcomes)))
    key = alt.Legend(title=None, orient="bottom", offset=8)
    return alt.layer(
        base.mark_bar().encode(
            alt.X("start:Q", title="Chance", axis=ticks, scale=alt.Scale(domain=[0, 1])),
            alt.X2("end:Q"),
            alt.Fill("outcome:N", scale=scale, legend=key),
        ),
        base.mark_text(fontSize=11).encode(
            alt.X("middle:Q"), alt.Text("words:N"), alt.Color("ink:N", scale=None)
        ),
    ).properties(title=_heading(of) or "", width=WIDTH, height=28 * len(named))


def _shades(count: int) -> list[str]:
    """Colours from pale to dark, for outcomes from best to worst, unlike those of the cases."""
    return [
        f"hsl(207, 30%, {86 - 62 * (step / max(1, count - 1)) ** 0.8:.0f}%)"
        for step in range(count)
    ]


def narrowed(panel: Panel) -> Panel:
    """A chart made narrow enough to stand beside another."""
    return panel.properties(width=NARROW, height=min(panel.height, 170))


def columns(title: str, x: str, y: str, points: Mapping[int, Figure]) -> Panel:
    """A column for each number, or an area where they are too many."""
    numbers = sorted(points)
    gap = min((after - before for before, after in pairwise(numbers)), default=1)
    shown = numbers[:: -(-len(numbers) // (5 * _MOST_COLUMNS))]
    rows = [_row(points[at], at=at, start=at - 0.42 * gap, end=at + 0.42 * gap) for at in shown]
    scale = alt.Scale(domain=[numbers[0] - gap * 0.6, numbers[-1] + gap * 0.6], nice=False)
    up = alt.Y("value:Q", title=_heading(y), axis=_axis(points.values()))
    along = alt.X("at:Q", title=_heading(x), scale=scale, axis=_numbers_axis(numbers))
    base = _chart(rows)
    if len(numbers) > _MOST_COLUMNS:
        layers = [base.mark_area(color=COLOURS[0]).encode(along, up)]
    else:
        sides: dict[str, Any] = {"x2": alt.X2("end:Q"), "y2": alt.datum(0)}
        sides["x"] = alt.X("start:Q", title=_heading(x), scale=scale, axis=_numbers_axis(numbers))
        layers = [
            base.mark_rect(color=COLOURS[0]).encode(y=up, **sides),
            base.mark_rule(color="#222").encode(x="at:Q", y="low:Q", y2="high:Q"),
        ]
    return alt.layer(*layers).properties(title=capital(visible(title)), width=WIDTH, height=HEIGHT)


def lines(
    title: str, x: str, y: str, named: Mapping[str, Figures], legend: str = "", steps: bool = False
) -> Panel:
    """A line for each name, in a band as wide as its 95% bounds."""
    places = [*dict.fromkeys(at for points in named.values() for at in points)]
    numeric = all(re.fullmatch(r"-?\d+(\.\d+)?", at) for at in places)
    rows = [
        _row(figure, name=name, at=float(at) if numeric else visible(at))
        for name, points in named.items()
        for at, figure in points.items()
    ]
    along = alt.X("at:N", title=_heading(x), sort=None, axis=alt.Axis(labelAngle=0))
    if numeric:
        scale, ticks = alt.Scale(zero=False, nice=False), _numbers_axis(map(float, places))
        along = alt.X("at:Q", title=_heading(x), scale=scale, axis=ticks)
    # Dashes tell the lines apart without colour, as in print.
    key = None if "" in named else alt.Legend(title=_heading(legend), **_STROKES)
    dashes = alt.StrokeDash(
        "name:N", scale=alt.Scale(domain=[*map(visible, named)], range=_DASHES), legend=key
    )
    base = _chart(rows).encode(along, color=_colour("name", named, key))
    plain = base.encode(color=_colour("name", named, None))
    figures = [figure for points in named.values() for figure in points.values()]
    # A line that stays near the top would be flat on an axis from 0.
    values = [each.value for each in figures]
    zero = min(values, default=0) < 0.6 * max(values, default=0)
    up = alt.Y("value:Q", title=_heading(y), axis=_axis(figures), scale=alt.Scale(zero=zero))
    path: Literal["step-before", "linear"] = "step-before" if steps else "linear"
    drawn: Panel = alt.layer(
        base.mark_line(interpolate=path).encode(up, dashes),
        plain.mark_area(opacity=0.18, interpolate=path).encode(y="low:Q", y2="high:Q"),
        *(
            [plain.mark_circle(opacity=1).encode(up)]
            if len(places) <= _MOST_DOTS and not steps
            else []
        ),
    ).resolve_legend(color="independent", strokeDash="independent")
    return drawn.properties(title=capital(visible(title)), width=WIDTH, height=HEIGHT)


def grid(title: str, x: str, y: str, legend: str, named: Mapping[str, Figures]) -> Panel:
    """A shaded cell for each pair of values."""
    rows = [
        _row(figure, name=name, at=visible(at), words=roughly(figure))
        for name, points in named.items()
        for at, figure in points.items()
    ]
    first = next(iter(named.values()))
    shown = ".0%" if all(each.chance for each in first.values()) else ".1f"
    base = _chart(rows).encode(
        alt.X("at:O", title=_heading(x), sort=None, axis=alt.Axis(labelAngle=0, labelOverlap=True)),
        alt.Y("name:O", title=_heading(y), sort=[*map(visible, named)][::-1]),
    )
    key = alt.Legend(title=_heading(legend), format=shown)
    layers = [
        base.mark_rect().encode(alt.Color("value:Q", scale=alt.Scale(scheme="blues"), legend=key))
    ]
    if len(first) <= 18:
        values = [row["value"] for row in rows]
        dark = alt.datum.value > min(values) + 0.6 * (max(values) - min(values))
        ink = alt.condition(dark, alt.value("white"), alt.value("#222"))
        # The page draws it at other widths, where the figures may not fit their cells.
        fits = (
            f"width / {len(first)} >= {_CHARACTER * (1 + max(len(row['words']) for row in rows))}"
        )
        text = base.mark_text(fontSize=10, opacity=alt.ExprRef(f"{fits} ? 1 : 0"))
        layers.append(text.encode(alt.Text("words:N"), color=ink))
    height = min(24 * len(named), 2 * HEIGHT)
    return alt.layer(*layers).properties(title=capital(visible(title)), width=WIDTH, height=height)


def _row(figure: Figure, name: str = "", **place: object) -> dict[str, Any]:
    value = float(figure.value)
    low, high = (float(each) if isfinite(each) else value for each in figure.bounds)
    told = {"name": visible(name), "words": words(figure)}
    return {"value": value, "low": low, "high": high} | told | place


def _chart(rows: list[dict[str, Any]]) -> alt.Chart:
    # As a plain dictionary, which altair does not check row by row.
    return alt.Chart({"values": rows})


def _colour(field: str, names: Iterable[str], legend: alt.Legend | None) -> alt.Color:
    scale = alt.Scale(domain=[*map(visible, names)], range=COLOURS)
    return alt.Color(f"{field}:N", scale=scale, legend=legend)


def _axis(figures: Iterable[Figure], up_to: float = 0) -> alt.Axis:
    if not all(each.chance for each in figures):
        return alt.Axis(tickCount=5)
    if up_to > 1:
        return alt.Axis(format="%", values=[0, 0.25, 0.5, 0.75, 1])
    return alt.Axis(format="~%", tickCount=5)


def _numbers_axis(numbers: Iterable[float]) -> alt.Axis:
    marks = sorted(numbers)
    if len(marks) <= 16 and marks[-1] - marks[0] <= 40 * min(
        (after - before for before, after in pairwise(marks)), default=1
    ):
        return alt.Axis(values=marks, format=",~f", grid=False)
    return alt.Axis(format=",~f", grid=False, tickMinStep=1 if marks[-1] - marks[0] > 10 else 0)


def _heading(text: str) -> str | None:
    return capital(visible(text)) or None
