"""The lab's answers, comparisons and sweeps as tables, data and charts."""

from typing import Literal

from hitdice.formats.results.data import as_csv, as_json
from hitdice.formats.results.markdown import as_markdown
from hitdice.formats.results.report import Report, Result, View, report

__all__ = ["SUFFIXES", "Kind", "Report", "Result", "View", "as_json", "render", "report"]

Kind = Literal["json", "csv", "markdown", "svg", "png"]
SUFFIXES: dict[str, Kind] = {
    ".json": "json",
    ".csv": "csv",
    ".md": "markdown",
    ".svg": "svg",
    ".png": "png",
}


def render(result: Result, kind: Kind, view: View) -> bytes:
    """The contents of a file."""
    match kind:
        case "json":
            import json

            return (json.dumps(as_json(result, view), indent=2) + "\n").encode()
        case "csv":
            return as_csv(result, view).encode("utf-8-sig")
        case "markdown":
            return as_markdown(report(result, view)).encode()
    from hitdice.formats.results import charts

    svg = charts.whole(result, view)
    return svg.encode() if kind == "svg" else charts.png(svg)
