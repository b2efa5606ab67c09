"""Tables as a browser or a PDF viewer copies them, made into a line for each field."""

import re
from collections.abc import Iterator
from itertools import takewhile

from hitdice.formats.statlines.labels import KEYS
from hitdice.formats.statlines.records import squeeze

ROW_HEADING = "###### "
"""Before the name of a monster that had a row of a table."""
SIZE_HEADING = re.compile(r"(?:age|category|size|(?:no. of |# )?heads|HD|hit dice|level)\b", re.I)
"""Of the first column of a table that gives the sizes of the monster above it."""
_BETWEEN_ITEMS = re.compile(r"(?<![,/])\n(?!\()")
_OF_NAMES = ("name", "monster", "creature")
_MOST_LABELS = 40
_MOST_WRAPPED = 24
_LONGEST_CELL = 80


def untabled(lines: list[str]) -> Iterator[str]:
    """A table with a monster in each row becomes a block for each."""
    lines = list(_beside_their_labels(list(_from_lone_rows(lines))))
    lines = list(_whole_rows(_with_name_heading(lines)))
    labels: list[str] = []
    has_monster = False
    for line, below in zip(lines, [*lines[1:], ""], strict=True):
        cells = cells_of(line)
        if _heads_monsters(cells) and is_label(cells[0]) and len(cells_of(below)) == len(cells) + 1:
            cells = ["Name", *cells]  # The names have no heading.
        if _heads_monsters(cells) and len(cells_of(below)) == len(cells):
            labels = [] if has_monster and SIZE_HEADING.match(cells[0]) else cells
            if labels:
                continue
        if len(cells) == len(labels):
            yield from _row_as_block(labels, cells)
            continue
        if len(cells) == len(labels) - 1 > 4 and not is_label(labels[0]):
            # It has lost a cell, and nothing says which.
            unknown = [cells[0], "unknown", "unknown", "unknown", "; ".join(cells[1:])]
            yield from _row_as_block([labels[0], "AC", "HD", "Attacks", "Listed as"], unknown)
            continue
        labels = []
        has_monster = has_monster or key_of(cells[0].partition(":")[0]) == "ac"
        yield (" | " if "|" in line else "\t").join(filter(None, cells))


def cells_of(line: str) -> list[str]:
    line = line.strip().removeprefix("|").removesuffix("|")
    return [cell.strip() for cell in line.split("|" if "|" in line else "\t")]


def is_label(cell: str) -> bool:
    return key_of(cell) is not None


def key_of(cell: str) -> str | None:
    return KEYS.get(squeeze(cell).rstrip(":"))


def _heads_monsters(cells: list[str]) -> bool:
    """Whether it is the top row of a table with a monster in each row."""
    if len(cells) < 2:
        return False
    in_pairs = all(map(is_label, cells[::2])) and not all(map(is_label, cells[1::2]))
    needed = {"hd"} if cells[0].lower() in _OF_NAMES and len(cells) > 2 else {"ac", "hd"}
    return {*map(key_of, cells)} >= needed and not in_pairs and len(cells) <= _MOST_LABELS


def _from_lone_rows(lines: list[str]) -> Iterator[str]:
    """One monster's stats may be in several tables, each a row of labels and a row of values."""
    at = 0
    while at < len(lines):
        labels, values, after = map(cells_of, [*lines[at : at + 3], "", ""][:3])
        is_lone = len(labels) == len(values) > 2 and len(after) == 1
        if is_lone and all(map(is_label, labels)) and not is_label(values[0]):
            yield from (
                f"{label.rstrip(':')}: {e}" for label, e in zip(labels, values, strict=True)
            )
            at += 2
        else:
            yield lines[at]
            at += 1


def _beside_their_labels(lines: list[str]) -> Iterator[str]:
    """A PDF may give the whole column of labels, and then the whole column of values."""
    at = 0
    while at < len(lines):
        labels = list(takewhile(lambda e: e.endswith(":"), lines[at : at + _MOST_LABELS]))
        values = lines[at + len(labels) : at + 2 * len(labels)]
        if sum(map(is_label, labels)) >= 3 and len(values) == len(labels) and all(values):
            for label, value in zip(labels, values, strict=True):
                yield f"{label.rstrip(': ')}: {value}"
            at += 2 * len(labels)
        else:
            yield lines[at]
            at += 1


def _whole_rows(lines: list[str]) -> Iterator[str]:
    """A browser copies a cell of several lines with its line breaks."""
    at, gaps, has_labels = 0, 0, True
    while at < len(lines):
        row = _rest_of_row(lines[at : at + _MOST_WRAPPED], gaps, has_labels)
        line = _BETWEEN_ITEMS.sub("; ", "\n".join(row)).replace("\n", " ")
        at += len(row)
        cells = cells_of(line)
        if _heads_monsters(cells):
            gaps, has_labels = line.strip().count("\t"), False
        elif has_labels and is_label(cells[0]):
            gaps = line.strip().count("\t")
        elif not line:
            gaps, has_labels = 0, True
        yield line


def _rest_of_row(lines: list[str], gaps: int, has_labels: bool) -> list[str]:
    """The first line, with any that it needs to have as many gaps as the row above."""
    row, found = lines[:1], lines[0].strip().count("\t")
    is_padded = "|" in lines[0]  # Its gaps are only there to line up the rules.
    if is_padded or gaps < 2 or not found or (has_labels and found == gaps):
        return row
    for line in lines[1:]:
        more = line.strip().count("\t")
        has_label, is_beyond = is_label(line.partition(":")[0]), found == gaps and more
        opens_next_row = has_label if has_labels else is_beyond
        if opens_next_row:
            return row if found == gaps else lines[:1]
        if not line or found + more > gaps or max(map(len, line.split("\t"))) > _LONGEST_CELL:
            break
        row, found = [*row, line], found + more
    # Under the last row, a line with no gap may be no part of the table.
    while len(row) > 1 and "\t" not in row[-1].strip():
        row.pop()
    return row if found == gaps else lines[:1]


def _with_name_heading(lines: list[str]) -> list[str]:
    """The cell above the names may be empty."""
    return [
        f"Name{line}" if line.startswith("\t") and _heads_monsters(cells_of(line)) else line
        for line in lines
    ]


def _row_as_block(labels: list[str], cells: list[str]) -> Iterator[str]:
    pairs = list(zip(labels, cells, strict=True))
    yield ""
    if not is_label(labels[0]):
        heading, name = pairs.pop(0)
        yield ROW_HEADING + name
        if heading.lower() not in ("", *_OF_NAMES):
            pairs.insert(1, ("Listed under", heading))
    if "ac" not in map(key_of, labels):
        yield "AC: unknown"
    yield from (f"{label.rstrip(':')}: {value}" for label, value in pairs if value)
    yield ""
