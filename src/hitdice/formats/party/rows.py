"""A party from a spreadsheet: find the table, then read a character from each row or column."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple
from unicodedata import normalize

from msgspec import Struct

from hitdice.errors import Refused
from hitdice.formats.party.cells import SCORES, fields_of, gold, hit_points, is_blank, tick, whole
from hitdice.formats.spreadsheet import Sheet, read_sheets
from hitdice.formats.statlines import AmbiguousAC, Direction
from hitdice.formats.statlines.armour import BX, UNARMOURED
from hitdice.formats.text import visible
from hitdice.names import fold, look_up

MOST_CHARACTERS = 500
LONGEST_NAME = 80
_WORST_ASCENDING = 7  # unarmoured, with Dex 3
_PARTY_SHEET = re.compile(r"party|characters?|pcs?|roster", re.I)
_SUMMARY = re.compile(
    r"(?:party |grand )?(?:(?:sub)?totals?|sum|averages?|avg|mean|notes?|legend|source|treasury)"
    r"(?:\s*[:(].*| gold| gp| hp)?",
    re.I | re.S,
)
_REMARK = re.compile(
    r"[*#`].*|[-=_]+|.*[:.]|(?:\S+ ){6}.*|(?:last )?(?:updated|exported|generated|printed)\b.*"
    r"|hirelings|retainers|henchmen|[np]?pcs|party|characters|\d+ rows?",
    re.I | re.S,
)
_RANGES = {"level": (0, 99), "max_hp": (1, 9999), "attack": (-20, 50)}


class PartyRow(Struct, frozen=True):
    """One character. Whatever the sheet leaves blank is None."""

    row: int  # as the spreadsheet numbers it; the column, where characters stand in columns
    name: str
    character_class: str | None = None
    level: int | None = None
    strength: int | None = None
    intelligence: int | None = None
    wisdom: int | None = None
    dexterity: int | None = None
    constitution: int | None = None
    charisma: int | None = None
    hp: int | None = None
    max_hp: int | None = None
    ac: int | None = None  # always ascending
    attack: int | None = None
    armour: str | None = None
    shield: bool | None = None
    weapon: str | None = None
    health: str | None = None
    medic: bool | None = None
    coin: float | None = None  # in gp
    notes: str | None = None
    unread: tuple[str, ...] = ()  # the headings of cells that only went into the notes


class CharacterGrid(NamedTuple):
    """The part of a sheet that holds characters, turned so that each is a row."""

    sheet: str
    unit: str  # what the user would call a row of this table
    headings: list[str]
    fields: list[str | None]
    rows: list[tuple[int, list[str]]]


def read_party(
    data: bytes, filename: str, *, ac: Direction | None = None, sheet: str | None = None
) -> list[PartyRow]:
    """Every character in a CSV, TSV, xlsx or ods file, or a refusal that names the bad row.

    `ac` says which way the AC column runs, and `sheet` which sheet to read, if the file cannot.
    """
    sheets = read_sheets(data, filename)
    if sheet is not None:
        sheets = [look_up("sheet", sheet, {each.name: each for each in sheets})]
    grids = _choose([grid for each in sheets if (grid := _find_grid(each))], filename)
    if sum(len(grid.rows) for grid in grids) > MOST_CHARACTERS:
        raise Refused(f"{filename} has more than {MOST_CHARACTERS} characters.")
    party = []
    places: dict[str, str] = {}
    for grid in grids:
        source = f"{filename}, sheet {grid.sheet}" if len(sheets) > 1 else filename
        _check_headings(grid, source)
        direction = ac or _direction(grid, source)
        for number, cells in grid.rows:
            place = f"{source}, {grid.unit} {number}"
            member = _member(grid, number, cells, direction, place)
            if (first := places.setdefault(fold(member.name), place)) != place:
                first = first.removeprefix(f"{source}, ")
                raise Refused(f"{place}: {member.name} is already in {first}.")
            party.append(member)
    return party


def _find_grid(sheet: Sheet) -> CharacterGrid | None:
    """The table under, or beside, the line with a name heading and the most other headings."""
    best, grid = 0, None
    columns = [list(column) for column in zip(*sheet.rows, strict=True)]
    for unit, lines in (("row", sheet.rows), ("column", columns)):
        for at, line in enumerate(lines[:50]):
            fields = fields_of(line)
            if "name" in fields and len(set(fields) - {None}) > best:
                best = len(set(fields) - {None})
                fields = _one_name(line, fields)
                rows = list(_character_rows(lines, at, fields.index("name")))
                grid = CharacterGrid(sheet.name, unit, line, fields, rows)
    return grid if grid and grid.rows else None


def _one_name(headings: list[str], fields: list[str | None]) -> list[str | None]:
    """Beside a Character column, a plain Name is the player's."""
    names = {at: headings[at].lower() for at, field in enumerate(fields) if field == "name"}
    if len(set(names.values())) == 1:
        return fields
    kept = min(names, key=lambda at: (not names[at].startswith("char"), names[at] != "name"))
    return [None if at in names and at != kept else field for at, field in enumerate(fields)]


def _character_rows(
    lines: list[list[str]], header: int, name_at: int
) -> Iterator[tuple[int, list[str]]]:
    """The rows under a header, less blanks, repeats of the header, totals and remarks."""
    is_wide = sum(map(bool, lines[header])) > 1
    for number, line in enumerate(lines[header + 1 :], header + 2):
        cells = [normalize("NFC", visible(cell).replace("\xa0", " ")).strip() for cell in line]
        filled = [cell for cell in cells if not is_blank(cell)]
        if not filled or line == lines[header] or _SUMMARY.fullmatch(cells[name_at] or filled[0]):
            continue
        if len(filled) == 1 and is_wide and (not cells[name_at] or _REMARK.fullmatch(filled[0])):
            continue
        yield number, cells


def _choose(grids: list[CharacterGrid], filename: str) -> list[CharacterGrid]:
    if not grids:
        raise Refused(
            f"{filename} has no characters; it needs a heading such as Name, with one under it."
        )
    # A list of loot or spells has a Name column too, but little else that a character has.
    full = [grid for grid in grids if len(set(grid.fields) - {None, "notes", "coin"}) > 1]
    grids = full or grids
    if len(grids) == 1 or all(t.unit == "column" and len(t.rows) == 1 for t in grids):
        return grids
    named = [grid for grid in grids if _PARTY_SHEET.fullmatch(grid.sheet.strip())]
    if len(named) != 1:
        names = ", ".join(grid.sheet for grid in grids)
        raise Refused(f"{filename} has characters on several sheets ({names}); name one Party.")
    return named


def _check_headings(grid: CharacterGrid, source: str) -> None:
    seen: dict[str, str] = {}
    for heading, field in zip(grid.headings, grid.fields, strict=True):
        if field in seen and field != "notes":
            raise Refused(
                f"{source}: {seen[field]!r} and {heading!r} head the same thing; keep one."
            )
        if field:
            seen[field] = heading


def _direction(grid: CharacterGrid, source: str) -> Direction:
    """Which way a column headed plain AC runs, if it can run only one way."""
    if "ac" not in grid.fields:
        return "ascending"
    if "ascending_ac" in grid.fields:
        return "descending"
    cells = [cells[grid.fields.index("ac")] for _, cells in grid.rows]
    found = [re.match(r"[-−–]?\d{1,2}(?![\d-])", cell) for cell in cells if "[" not in cell]
    lone = [int(re.sub("[−–]", "-", each[0])) for each in found if each]
    lowest = min(lone, default=UNARMOURED)
    if lowest >= UNARMOURED or (lowest >= _WORST_ASCENDING and max(lone) > UNARMOURED):
        return "ascending"
    raise AmbiguousAC(
        f"{source} has an AC of {lowest}, which could be ascending or descending; head the column "
        "AAC or DAC, or say which with --ac ascending or --ac descending."
    )


def _member(
    grid: CharacterGrid, number: int, cells: list[str], direction: Direction, place: str
) -> PartyRow:
    name = " ".join(cells[grid.fields.index("name")].split())
    if not name:
        raise Refused(f"{place}: the name is missing.")
    if len(name) > LONGEST_NAME:
        raise Refused(f"{place}: the name is over {LONGEST_NAME} characters long.")
    values: dict[str, Any] = {}
    notes, unread = [], []
    for heading, field, cell in zip(grid.headings, grid.fields, cells, strict=True):
        if field == "name" or is_blank(cell):
            continue
        try:
            read = _read_cell(field, cell, direction)
        except Refused as why:
            raise Refused(f"{place} ({name}): {heading} {cell[:40]!r} {why}.") from None
        if "notes" in read:
            is_plain = field == "notes" or not heading
            notes.append(read.pop("notes") if is_plain else f"{heading}: {read.pop('notes')}")
            if not is_plain and not read:
                unread.append(heading)
        for key, value in read.items():
            if values.setdefault(key, value) != value:
                raise Refused(f"{place} ({name}): {heading} {cell!r} disagrees with another cell.")
    if values.get("hp", 0) > values.get("max_hp", 9999):
        raise Refused(
            f"{place} ({name}): HP {values['hp']} is over the maximum {values['max_hp']}."
        )
    return PartyRow(number, name, notes="; ".join(notes) or None, unread=tuple(unread), **values)


def _read_cell(field: str | None, cell: str, direction: Direction) -> dict[str, Any]:
    """The fields that one cell fills."""
    if field is None or field == "notes" or (field == "attack" and re.search("[a-zA-Z]", cell)):
        return {"notes": cell}
    if field == "strength" and re.fullmatch(r"18 ?/ ?\d\d%?", cell):
        return {field: 18, "notes": cell}
    if field in SCORES or field in _RANGES:
        return {field: whole(cell, *_RANGES.get(field, (1, 25)))}
    if field == "hp" or (field == "health" and cell[0].isdigit()):
        now, most = hit_points(cell)
        return {"hp": now} if most is None else {"hp": now, "max_hp": most}
    if field.endswith("ac"):
        return {"ac": _armour_class(cell, field.removesuffix("ac").rstrip("_") or direction)}
    if field == "thac0":
        return {"attack": BX.base - whole(cell, 1, 25)}
    if field in ("shield", "medic"):
        return {field: tick(cell)}
    if field == "coin":
        return {field: gold(cell)}
    if field in ("character_class", "class_level"):
        if both := re.fullmatch(r"(\D{1,40}?)[ /]{1,3}(\d{1,2})", cell):
            return {"character_class": both[1], "level": int(both[2])}
        return {"character_class": cell}
    if field == "armour" and (both := re.fullmatch(r"(?i)(.{1,40}?) ?(?:[+&,]|and) ?shield", cell)):
        return {field: both[1], "shield": True}
    return {field: cell}


def _armour_class(cell: str, direction: str) -> int:
    if both := re.fullmatch(r"(\S{1,3}) ?\[(\S{1,3})\]", cell):
        return max(whole(both[1], -15, 40), whole(both[2], -15, 40))
    printed = whole(cell, -15, 40)
    return printed if direction == "ascending" else BX.base - printed
