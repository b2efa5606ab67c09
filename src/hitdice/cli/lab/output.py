"""A lab result on the screen or in files, and the line that shows long work going on."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from shutil import get_terminal_size
from threading import Event, Thread
from time import monotonic
from typing import Any, Self

from msgspec import Struct

from hitdice.cli import terminal
from hitdice.engine.answer import Figure, ResultTable
from hitdice.engine.solve_options import Progress
from hitdice.errors import Refused
from hitdice.formats.results import SUFFIXES, Kind, Report, Result, View, render, report
from hitdice.formats.results.figures import is_number, words
from hitdice.formats.text import visible
from hitdice.forms.scalars import read_path

_PRINTED: tuple[Kind, ...] = ("json", "csv", "markdown")
_PATIENCE = 0.4
_REDRAW = 0.1


class Output(Struct, frozen=True):
    view: View
    printed: Kind | None
    files: tuple[Path, ...]

    @classmethod
    def wanted(cls, told: Mapping[str, Any], fractions: bool) -> Self:
        """From the options. Anything that would fail at the end is refused before the work."""
        printed = [each for each in _PRINTED if told.get(each)]
        if len(printed) > 1:
            raise Refused(f"Choose one of --{printed[0]} and --{printed[1]}.")
        if told.get("at-least") and told.get("at-most"):
            raise Refused("Choose one of --at-least and --at-most.")
        files = tuple(read_path(each) for each in told["out"])
        for path in files:
            if path.suffix.lower() not in SUFFIXES:
                raise Refused(f"--out takes a file ending in {', '.join(SUFFIXES)}, not {path}.")
            if not path.parent.is_dir():
                raise Refused(f"There is no folder {path.parent}.")
            if path.is_dir():
                raise Refused(f"{path} is a folder, not a file.")
            if path.exists() and not told.get("overwrite"):
                raise Refused(f"{path} is already there; add --overwrite to replace it.")
        view = View(
            "at least" if told.get("at-least") else "at most" if told.get("at-most") else "",
            fractions,
            bool(told.get("all")),
        )
        return cls(view, printed[0] if printed else None, files)

    def give(self, result: Result) -> None:
        if self.printed:
            text = render(result, self.printed, self.view).decode("utf-8-sig")
            print(text.replace("\r\n", "\n"), end="")
        else:
            show(report(result, self.view))
        for path in self.files:
            save(path, render(result, SUFFIXES[path.suffix.lower()], self.view))


def save(path: Path, contents: bytes) -> None:
    try:
        path.write_bytes(contents)
    except OSError as error:
        raise Refused(f"{path} cannot be written: {error.strerror}.") from None
    print(visible(f"Saved {path}"), file=sys.stderr)


def show(told: Report) -> None:
    if told.warning:
        terminal.say(told.warning, "yellow", hang=2)
    terminal.say(told.title, "bold")
    for table in told.tables:
        for at, part in enumerate(_fitted(table)):
            terminal.say()
            if table.title and not at:
                terminal.say(table.title, "bold")
            _show_table(part)
    terminal.say()
    for note in told.notes:
        terminal.say(note, "dim", hang=2)


def _fitted(table: ResultTable) -> Iterator[ResultTable]:
    """A table that is too wide as several, each with the first column."""
    if table.bars or len(table.columns) < 3:
        yield table
        return
    columns = list(zip(table.columns, *table.rows, strict=True))
    sizes = [2 + max(len(words(cell)) for cell in each) for each in columns]
    parts: list[list[int]] = [[0]]
    for at in range(1, len(columns)):
        if len(parts[-1]) > 1 and sum(sizes[n] for n in (*parts[-1], at)) > terminal.width():
            parts.append([0])
        parts[-1].append(at)
    for part in parts:
        head, *rows = zip(*(columns[at] for at in part), strict=True)
        yield ResultTable(table.title, head, tuple(rows))


def _show_table(table: ResultTable) -> None:
    rows: list[list[terminal.Cell]] = [
        [terminal.glued(words(e)) if isinstance(e, Figure) else str(e) for e in row]
        for row in table.rows
    ]
    columns = enumerate(zip(*table.rows, strict=True))
    right = {at for at, cells in columns if all(is_number(words(each)) for each in cells)}
    if table.bars:
        shares = [float(row[-1].value) if isinstance(row[-1], Figure) else 0 for row in table.rows]
        top = max(shares) or 1
        rows = [[*row, terminal.bar(share / top)] for row, share in zip(rows, shares, strict=True)]
    headings = (*table.columns, *([""] if table.bars else []))
    terminal.table(rows, headings, right, indent=2)


@contextmanager
def watching() -> Iterator[Progress]:
    """Progress on one line of a terminal's standard error, once work has gone on a while."""
    latest: tuple[str, float | None] = "Reading", None
    over, began = Event(), monotonic()

    def progress(doing: str, share: float | None) -> None:
        nonlocal latest
        latest = doing, share

    def draw() -> None:
        room = min(get_terminal_size().columns, 80) - 1
        if over.wait(_PATIENCE):
            return
        while not over.is_set():
            doing, share = latest
            meter = "" if share is None else f"{'█' * round(16 * share):░<16} {share:4.0%}  "
            line = visible(f"{meter}{monotonic() - began:.0f} s  {doing}").replace("\n", " ")
            print(f"\r{line[:room]:{room}}", end="", file=sys.stderr, flush=True)
            over.wait(_REDRAW)
        print(f"\r{'':{room}}\r", end="", file=sys.stderr, flush=True)

    # In a thread, because a solver may be silent for a long time.
    drawer = Thread(target=draw if sys.stderr.isatty() else None, daemon=True)
    drawer.start()
    try:
        yield progress
    finally:
        over.set()
        drawer.join()
