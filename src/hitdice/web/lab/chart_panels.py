"""The lab's chart, cut into panels that each fit the page. lab.css gives them its colours."""

from collections.abc import Iterator
from typing import Any

import vl_convert

from hitdice.formats.results import Result, View, charts
from hitdice.formats.results.panels import WIDTH

MOST_PANELS = 24
_PAIRED_FROM = 640
_GAP = 24


def panels(result: Result, view: View, width: int) -> list[str]:
    """As SVG, without the title and the caption, which the page has."""
    whole = charts.spec(result, view)
    shared = {key: whole[key] for key in ("$schema", "config", "datasets") if key in whole}
    drawn = []
    for panel in [*_leaves(whole)][:MOST_PANELS]:
        paired = panel.get("width", WIDTH) < WIDTH and width >= _PAIRED_FROM
        own = (width - _GAP) // 2 if paired else width
        config = shared["config"] | {
            "axis": shared["config"].get("axis", {}) | {"labelLimit": own // 3},
            "axisX": {"labelOverlap": "greedy", "labelSeparation": 6},
            "legend": shared["config"].get("legend", {})
            | {"orient": "bottom", "columns": max(1, own // 150), "labelLimit": 140},
            "title": shared["config"].get("title", {}) | {"limit": own - 10},
        }
        fitted = {"width": own, "autosize": {"type": "fit-x", "contains": "padding"}}
        spec = shared | panel | fitted | {"config": config, "background": None}
        drawn.append(vl_convert.vegalite_to_svg(spec, allowed_base_urls=[]))
    return drawn


def _leaves(spec: dict[str, Any]) -> Iterator[dict[str, Any]]:
    parts = spec.get("vconcat") or spec.get("hconcat") or spec.get("concat")
    if parts is None:
        yield spec
    for part in parts or ():
        # Data that all the parts use is written once, above them.
        yield from _leaves({key: spec[key] for key in spec.keys() & {"data"}} | part)
