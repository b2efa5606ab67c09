"""Finding the table of characters in a workbook, and telling its rows from titles and totals."""

import re
from statistics import mean
from typing import NamedTuple
from unicodedata import normalize

from hitdice.errors import Refused
from hitdice.formats.party.cells import fields_of, is_blank
from hitdice.formats.party.export import EXTRAS, OWN_COLUMNS
from hitdice.formats.party.unclear_words import Readings
from hitdice.formats.spreadsheet import Sheet
from hitdice.formats.text import visible
from hitdice.names import nearest

_PARTY_SHEET = re.compile(r"party|characters?|pcs?|roster", re.I)
_SUMMARY = re.compile(
    r"(?:party |grand )?(?:(?:sub)?totals?|sum|averages?|avg|mean|notes?|legend|source|treasury)"
    r"(?:\s*[:(].*| gold| gp| hp| xp)?",
    re.I | re.S,
)
_REMARK = re.compile(
    r"[*#`].*|[-=_]+|.*[:.]|(?:\S+ ){6}.*|(?:last )?(?:updated|exported|generated|printed)\b.*"
    r"|hirelings|retainers|henchmen|[np]?pcs|party|characters|\d+ rows?",
    re.I | re.S,
)
_IMPERSONAL = (None, "notes", "coin", "xp")  # A list of loot or spells has these too.


class Grid(NamedTuple):
    """A sheet that holds characters, turned so that each is a row."""

    sheet: str
    unit: str  # what the user would call a row of this table
    lines: list[list[str]]
    header: int
    fields: list[str | None]

    @property
    def headings(self) -> list[str]:
        return self.lines[self.header]

    @property
    def body(self) -> list[list[str]]:
        return [line for line in self.lines[self.header + 1 :] if any(line)]


def find_grids(sheets: list[Sheet], filename: str) -> list[Grid]:
    """The party's table, or a table for each character if each has a sheet."""
    grids = [grid for each in sheets if (grid := _find_grid(each))]
    if not grids:
        raise Refused(
            f"{filename} has no characters; it needs a heading such as Name, with one under it."
        )
    likeness = [(len(set(e.fields) - {*_IMPERSONAL}) > 1, "name" in e.fields) for e in grids]
    grids = [grid for grid, like in zip(grids, likeness, strict=True) if like == max(likeness)]
    if len(grids) == 1 or all(each.unit == "column" and len(each.body) == 1 for each in grids):
        return grids
    named = [grid for grid in grids if _PARTY_SHEET.fullmatch(grid.sheet.strip())]
    if len(named) != 1:
        names = ", ".join(grid.sheet for grid in grids)
        raise Refused(f"{filename} has characters on several sheets ({names}); say which to read.")
    return named


def _find_grid(sheet: Sheet) -> Grid | None:
    """The table under, or beside, the line with the most headings."""
    rows = [
        [normalize("NFC", visible(cell).replace("\xa0", " ")).strip() for cell in row]
        for row in sheet.rows
    ]
    columns = [list(column) for column in zip(*rows, strict=True)]
    best, grid = (0, False), None
    for unit, lines in (("row", rows), ("column", columns)):
        for at, line in enumerate(lines[:50]):
            fields = fields_of(line)
            if (rank := (len(set(fields) - {None}), "name" in fields)) > best:
                best, grid = rank, Grid(sheet.name, unit, lines, at, fields)
    return grid if grid and grid.body else None


def with_one_name(grid: Grid, source: str, readings: Readings) -> Grid:
    """The grid with one name column, and no field twice. An export's own columns are marked."""
    headings, fields = grid.headings, list(grid.fields)
    if OWN_COLUMNS.keys() <= set(headings):
        own = OWN_COLUMNS | {EXTRAS: "extras"}
        fields = [own.get(each, field) for each, field in zip(headings, fields, strict=True)]
    names = {at: headings[at].lower() for at, field in enumerate(fields) if field == "name"}
    if not names:
        fields[_ask_name(grid, source, readings)] = "name"
    elif len(set(names.values())) > 1:
        # Beside a Character column, a plain Name is the player's.
        kept = min(names, key=lambda at: (not names[at].startswith("char"), names[at] != "name"))
        fields = [None if at in names and at != kept else each for at, each in enumerate(fields)]
    for at, field in enumerate(fields):
        if field not in (None, "notes") and field in fields[:at]:
            both = f"{headings[fields.index(field)]!r} and {headings[at]!r}"
            raise Refused(f"{source}: {both} head the same thing; keep one.")
    return grid._replace(fields=fields)


def _ask_name(grid: Grid, source: str, readings: Readings) -> int:
    spare = {
        " ".join(heading.replace(",", " ").split()) or f"unheaded {at + 1}": at
        for at, heading in enumerate(grid.headings)
        if not grid.fields[at] and any(line[at] for line in grid.body)
    }
    if not spare:
        raise Refused(f"{source} has no names; add them under the heading Name.")
    question = f"{source}, {grid.unit} {grid.header + 1}: which heading is over the names?"
    answer = readings.ask("Name", question, [*spare], nearest("name", spare) or next(iter(spare)))
    readings.check()
    return spare[answer]


def sort_rows(grid: Grid) -> tuple[dict[int, list[str]], list[str]]:
    """The characters' cells by row number, and a mention of each other row that holds anything."""
    name_at, is_wide = grid.fields.index("name"), sum(map(bool, grid.headings)) > 1
    others = [line for line in grid.body if line[name_at] and not _SUMMARY.fullmatch(line[name_at])]
    characters, skipped = {}, []
    for at, line in enumerate(grid.lines):
        filled = [cell for cell in line if not is_blank(cell)]
        if not filled or at == grid.header:
            continue
        label = line[name_at] or filled[0]
        is_remark = len(filled) == 1 and is_wide and (not line[name_at] or _REMARK.fullmatch(label))
        is_summary = _SUMMARY.fullmatch(label) and not _is_character(line, grid, others)
        if at < grid.header or line == grid.headings or is_remark or is_summary:
            skipped.append(f"{grid.unit} {at + 1} ({' '.join(label.split())[:40]})")
        else:
            characters[at + 1] = line
    return characters, skipped


def _is_character(line: list[str], grid: Grid, others: list[list[str]]) -> bool:
    """Whether a row called Total or the like has a class, a kit or a number of its own."""
    for at, (field, cell) in enumerate(zip(grid.fields, line, strict=True)):
        if field in ("class", "armour", "weapon", "health"):
            # A longer text is a remark that has run on into this column.
            if not is_blank(cell) and re.fullmatch(r"[^\W\d][\w-]*(?:[ /]\S+)?", cell):
                return True
        elif field not in _IMPERSONAL and cell.isdecimal() and len(cell) < 4:
            column = [int(found[0]) for e in others if (found := re.match(r"\d{1,4}", e[at]))]
            if not column or (int(cell) < max(column) and abs(int(cell) - mean(column)) >= 1):
                return True
    return False
