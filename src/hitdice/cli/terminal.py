"""All that is written to the terminal or asked of it. Text is never markup or control codes."""

import codecs
import io
import os
import sys
from collections.abc import Container, Iterable, Sequence
from textwrap import wrap
from typing import Literal, NamedTuple, TextIO
from unicodedata import combining, east_asian_width, normalize

import msgspec

from hitdice.formats.text import visible

Style = Literal["", "bold", "dim", "red", "green", "yellow", "cyan"]
WIDEST = 100
_GLUE = "\N{NO-BREAK SPACE}"
_CODES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "cyan": 36}
_PLAIN = dict(zip("█▏▎▍▌▋▊▉░■□●○−–—×·’‘“”▸─", "#   ####.#-o.---x-''\"\">-", strict=True))
_PLAIN |= {"→": "->", "…": "...", "≥": ">=", "≤": "<=", "±": "+/-", "½": "1/2"}


class Styled(NamedTuple):
    text: str
    style: Style = ""


Cell = str | Styled


def prepare() -> None:
    """Let a console that is not UTF-8 show stand-ins for what it lacks."""
    codecs.register_error("stand-in", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="stand-in")


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end]
    plain = (
        _PLAIN.get(e) or normalize("NFKD", e).encode("ascii", "ignore").decode() for e in lacking
    )
    return "".join(each or "?" for each in plain), error.end


def interactive() -> bool:
    """Whether there is a person to ask."""
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()


def width() -> int:
    """The columns to wrap at. Lines for a pipe or a file are left whole."""
    if not sys.stdout.isatty():
        return sys.maxsize
    from shutil import get_terminal_size

    return min(WIDEST, max(40, get_terminal_size().columns))


def say(text: str = "", style: Style = "", indent: int = 0, hang: int = 0) -> None:
    """A paragraph. Its later lines are indented by `hang` more."""
    for at, line in enumerate(_wrapped(text, width() - indent - hang)):
        margin = " " * (indent + hang if at else indent)
        print(margin + _painted(line, style, sys.stdout) if line else "")


def complain(text: str) -> None:
    print(_painted(visible(text), "red", sys.stderr), file=sys.stderr)


def table(
    rows: Iterable[Sequence[Cell]],
    headings: Sequence[str] = (),
    right: Container[int] = (),
    indent: int = 0,
) -> None:
    """Rows of one length, in columns. The last column wraps; those in `right` are set right."""
    head = [[Styled(each, "dim") for each in headings]] if headings else []
    cells = [[_cell(each) for each in row] for row in (*head, *rows)]
    sizes = [max(_length(each.text) for each in column) for column in zip(*cells, strict=True)]
    margin = indent + sum(size + 2 for size in sizes[:-1] if size)
    room = width() - margin
    for *firsts, last in cells:
        line = " " * indent
        for at, (text, style) in enumerate(firsts):
            gap, text = " " * (sizes[at] - _length(text)), _painted(text, style, sys.stdout)
            line += (gap + text if at in right else text + gap) + ("  " if sizes[at] else "")
        gap = " " * (sizes[-1] - _length(last.text)) if len(firsts) in right else ""
        if room < min(20, _length(last.text)):
            print(line.rstrip())
            say(last.text, last.style, indent + 4)
            continue
        for part in _wrapped(last.text, room):
            print((line + gap + _painted(part, last.style, sys.stdout)).rstrip())
            line = " " * margin


def bar(share: float, size: int = 24) -> Styled:
    """A bar that is `size` columns long at a share of 1, and never empty above 0."""
    whole, part = divmod(max(round(share * size * 8), share > 0), 8)
    return Styled("█" * whole + " ▏▎▍▌▋▊▉"[part].strip(), "cyan")


def glued(text: str) -> str:
    """Words that are not to be parted by wrapping."""
    return text.replace(" ", _GLUE)


def show_json(value: object) -> None:
    """In ASCII, so that it is the same on every console."""
    import json

    print(json.dumps(msgspec.to_builtins(value, str_keys=True), indent=2))


def ask(prompt: str, default: str = "") -> str:
    return input(visible(f"{prompt} [{default}] " if default else f"{prompt} ")).strip() or default


def confirm(question: str) -> bool:
    return ask(f"{question} [y/N]").lower() in ("y", "yes")


def _cell(cell: Cell) -> Styled:
    text, style = Styled(cell) if isinstance(cell, str) else cell
    return Styled(visible(text).replace("\n", " ").replace("\t", " "), style)


def _wrapped(text: str, room: int) -> list[str]:
    lines = visible(text).split("\n")
    return [
        part.replace(_GLUE, " ")
        for line in lines
        for part in ([line] if len(line) <= room else wrap(line, room, break_on_hyphens=False))
    ]


def _length(text: str) -> int:
    return sum(0 if combining(e) else 1 + (east_asian_width(e) in "WF") for e in text)


def _painted(text: str, style: Style, stream: TextIO) -> str:
    # Of Windows' consoles, only Windows Terminal reads colour codes unasked.
    able = os.environ.get("TERM") != "dumb" and (os.name != "nt" or "WT_SESSION" in os.environ)
    wanted = style and text and stream.isatty() and not os.environ.get("NO_COLOR")
    return f"\x1b[{_CODES[style]}m{text}\x1b[0m" if able and wanted else text
