"""A result as a picture: whole, with its title and its caption, or as panels for a page."""

from collections.abc import Iterator
from textwrap import wrap

from hitdice.engine.answer import Answer
from hitdice.formats.results.charts.choice import Panel, panels_of
from hitdice.formats.results.charts.svg import Drawing, document, element, moved, text, width_of
from hitdice.formats.results.figures import capital, words
from hitdice.formats.results.left_out import warning
from hitdice.formats.results.report import Result, View, notes
from hitdice.formats.text import visible

WIDTH = 700
MOST_IN_A_PAGE = 24
_PAIRED_FROM = 640
_GAP, _MARGIN = 24, 20
_CAPTION_LINES, _CAPTION_WIDTH = 2, 128
_MOST_IN_GIST = 4


def whole(result: Result, view: View) -> str:
    """As an SVG document."""
    title = wrap(visible(result.title), 72, break_on_hyphens=False)
    gist = wrap(visible(_gist(result)), 105, max_lines=2) if isinstance(result, Answer) else []
    rows = [
        [_paragraph(title, 18, font_weight="bold")],
        [_paragraph(gist, 13)],
        *_rows(panels_of(result, view), WIDTH),
        [_paragraph(caption(result), 11, opacity="0.75")],
    ]
    parts, top, width = [], float(_MARGIN), 0.0
    for row in (each for each in rows if each[0].parts):
        parts += [moved(e, _MARGIN + at * (e.width + _GAP), top) for at, e in enumerate(row)]
        top, width = top + max(each.height for each in row) + 16, max(width, row[0].width)
    paper = element("rect", width="100%", height="100%", fill="white")
    return document(Drawing(max(width, WIDTH) + 2 * _MARGIN, top + 6, [paper, *parts]))


def for_page(result: Result, view: View, width: int) -> list[str]:
    """Each panel as an SVG document. The page has the title and the notes."""
    rows = _rows(panels_of(result, view)[:MOST_IN_A_PAGE], width)
    return [document(each) for row in rows for each in row]


def png(svg: str) -> bytes:
    from resvg_py import svg_to_bytes
    from ttf_opensans import OPENSANS_BOLD, OPENSANS_REGULAR

    # For a machine that has no fonts of its own.
    fonts = [str(each.path) for each in (OPENSANS_REGULAR, OPENSANS_BOLD)]
    return svg_to_bytes(svg, zoom=2, font_files=fonts)


def caption(result: Result) -> list[str]:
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
    told = [*answer.chances.items(), *means][:_MOST_IN_GIST]
    return capital("; ".join(f"{name}: {words(each)}" for name, each in told))


def _paragraph(lines: list[str], size: int, **style: str) -> Drawing:
    parts = [
        text(each, 0, (at + 0.5) * size * 1.25, size, **style) for at, each in enumerate(lines)
    ]
    width = max((width_of(each, size) for each in lines), default=0)
    return Drawing(width, len(lines) * size * 1.25, parts)


def _rows(panels: list[Panel], width: int) -> Iterator[list[Drawing]]:
    """Narrow panels come in twos, which stand side by side if there is room."""
    waiting = iter(panels)
    for panel in waiting:
        if panel.is_narrow and width >= _PAIRED_FROM and (other := next(waiting, None)):
            yield [each.draw((width - _GAP) // 2) for each in (panel, other)]
        else:
            yield [panel.draw(width)]
