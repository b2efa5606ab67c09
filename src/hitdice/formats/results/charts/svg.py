"""SVG elements, and how much room their text takes."""

from collections.abc import Iterable
from typing import NamedTuple
from unicodedata import east_asian_width
from xml.etree.ElementTree import Element, tostring

from hitdice.formats.text import visible

INK = "currentColor"
"""Dark in a file. A page sets it to suit its theme."""
_FONTS = "Helvetica, Arial, 'Liberation Sans', 'Open Sans', sans-serif"
# In ems, and on the generous side, since the reader's own font is used.
_WIDTHS = dict.fromkeys(" .,:;!|'’()iljftrI", 0.36) | dict.fromkeys("mwMW%@…—", 0.92)


class Drawing(NamedTuple):
    width: float
    height: float
    parts: list[Element]


def element(tag: str, *children: Element, **attributes: float | str) -> Element:
    """An `_` in an attribute's name stands for `-`."""
    node = Element(tag, {k.replace("_", "-"): _written(e) for k, e in attributes.items()})
    node.extend(children)
    return node


def text(words: str, x: float, y: float, size: int = 12, **attributes: float | str) -> Element:
    """One line, with `y` at its middle."""
    node = element("text", x=x, y=y + size * 0.35, font_size=size, **attributes)
    node.text = visible(words)
    return node


def points(places: Iterable[tuple[float, float]]) -> str:
    return " ".join(f"{_written(x)},{_written(y)}" for x, y in places)


def moved(drawing: Drawing, x: float, y: float) -> Element:
    return element("g", *drawing.parts, transform=f"translate({points([(x, y)])})")


def width_of(words: str, size: float = 12) -> float:
    return size * sum(map(_ems, visible(words)))


def shortened(words: str, room: float, size: float = 12) -> str:
    """With its middle left out if need be, since names of cases often differ at the end."""
    kept, short = min(len(words), int(room)) // 2, words
    while kept and width_of(short, size) > room + 0.01:
        short, kept = f"{words[:kept]}…{words[-kept:]}", kept - 1
    return short


def document(drawing: Drawing) -> str:
    width, height = round(drawing.width), round(drawing.height)
    root = element(
        "svg",
        *drawing.parts,
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=f"0 0 {width} {height}",
        font_family=_FONTS,
        color="#222",
        fill=INK,
    )
    return tostring(root, "unicode")


def _ems(character: str) -> float:
    if east_asian_width(character) in "WF":
        return 1
    return _WIDTHS.get(character, 0.7 if character.isupper() else 0.61)


def _written(value: float | str) -> str:
    return value if isinstance(value, str) else f"{round(value, 2):g}"
