"""A party from a spreadsheet: a character from each row of its table."""

import re
from typing import Any, NamedTuple

import msgspec

from hitdice.errors import Refused
from hitdice.formats.party import cells
from hitdice.formats.party.export import OVERSIZED, Extras
from hitdice.formats.party.grid import Grid, find_grids, sort_rows, with_one_name
from hitdice.formats.party.unclear_words import Readings
from hitdice.formats.spreadsheet import read_sheets
from hitdice.formats.statlines.games import BX, UNARMOURED
from hitdice.forms.scalars import cannot_be, plain_text, read_flag, read_name
from hitdice.names import fold, look_up
from hitdice.rules.adventure.characters import MOST_CREATURES, MOST_HIT_POINTS
from hitdice.rules.core.carried_items import Item
from hitdice.rules.core.sheet import MOST_HIT_DICE

_WORST_ASCENDING = 7  # unarmoured, with Dex 3
_RANGES = {"level": (0, MOST_HIT_DICE), "max_hp": (1, MOST_HIT_POINTS), "attack": (-20, 50)}
_RANGES |= dict.fromkeys(cells.SCORES, (1, 30))


class PartyRow(NamedTuple):
    name: str
    place: str
    values: dict[str, Any]  # by field, for the cells that are not blank; `ac` is ascending
    notes: list[str]
    unread: list[str]  # the headings of cells that only went into the notes
    exported: bool


def read_party(
    data: bytes, filename: str, readings: Readings, sheet: str = ""
) -> tuple[list[PartyRow], list[str]]:
    """Every character in a CSV, TSV, xlsx or ods file, and the rows and sheets that are skipped."""
    sheets = read_sheets(data, filename)
    if sheet:
        sheets = [look_up("sheet", sheet, {each.name: each for each in sheets})]
    grids = find_grids(sheets, filename)
    used = {grid.sheet for grid in grids}
    skipped = [f"sheet {e.name}" for e in sheets if e.name not in used and any(map(any, e.rows))]
    party: dict[str, PartyRow] = {}
    for grid in grids:
        source = f"{filename}, sheet {grid.sheet}" if len(sheets) > 1 else filename
        grid = with_one_name(grid, source, readings)
        lines, others = sort_rows(grid)
        skipped += [f"{each} of {grid.sheet}" if len(grids) > 1 else each for each in others]
        if len(party) + len(lines) > MOST_CREATURES:
            raise Refused(f"{filename} has more than {MOST_CREATURES} characters.")
        direction = _direction(grid, lines, source, readings)
        for number, line in lines.items():
            name = line[grid.fields.index("name")]
            place = f"{source}, {grid.unit} {number}" + (f" ({name[:40]})" if name else "")
            try:
                row = _member(grid, line, direction, place)
            except Refused as error:
                raise Refused(f"{place}: {error}") from None
            if (first := party.setdefault(fold(name), row)) is not row:
                raise Refused(f"{place}: that name is already in {first.place}.")
    if not party:
        raise Refused(f"{filename} has no characters, only {', '.join(skipped) or 'headings'}.")
    return list(party.values()), skipped


def _direction(grid: Grid, lines: dict[int, list[str]], source: str, readings: Readings) -> str:
    """Which way a column headed plain AC runs. It is asked if it could run either way."""
    if "ac" not in grid.fields or "ascending_ac" in grid.fields:
        return "descending"
    column = [plain_text(line[grid.fields.index("ac")]) for line in lines.values()]
    found = [re.match(r"-?\d{1,2}(?![\d-])", cell) for cell in column if "[" not in cell]
    lone = [int(each[0]) for each in found if each]
    lowest = min(lone, default=UNARMOURED)
    is_clear = lowest >= UNARMOURED or (lowest >= _WORST_ASCENDING and max(lone) > UNARMOURED)
    if is_clear and "AC" not in readings:
        return "ascending"
    question = f"{source}: which way does an AC of {lowest} run?"
    return readings.ask("AC", question, ("descending", "ascending")) or "ascending"


def _member(grid: Grid, line: list[str], direction: str, place: str) -> PartyRow:
    if not (name := line[grid.fields.index("name")]):
        raise Refused("the name is missing.")
    row = PartyRow(read_name(name), place, {}, [], [], "gear" in grid.fields)
    for heading, field, cell in zip(grid.headings, grid.fields, line, strict=True):
        # An export's State only puts its other values into words.
        if cells.is_blank(cell) or (field == "state" and "extras" in grid.fields):
            continue
        read = _read_cell(heading, field, cell, direction)
        if note := read.pop("notes", ""):
            row.notes.append(note if field == "notes" or not heading else f"{heading}: {note}")
            if field != "notes" and not read:
                row.unread.append(heading or "cells with no heading")
        for key, value in read.items():
            if row.values.setdefault(key, value) != value:
                raise Refused(f"{heading} {cell!r} disagrees with another cell.")
    if row.values.get("hp", 0) > row.values.get("max_hp", MOST_HIT_POINTS):
        raise Refused(f"HP {row.values['hp']} is over the maximum {row.values['max_hp']}.")
    return row


def _read_cell(heading: str, field: str | None, cell: str, direction: str) -> dict[str, Any]:
    """The fields that one cell fills."""
    if fold(heading) in ("state", "status") and re.match("dead(;|$)", cell, re.I):
        return {"dead": True, "notes": cell}
    if field in (None, "state") or (field == "attack" and re.search("[a-zA-Z]", cell)):
        return {"notes": cell}
    if field == "strength" and re.fullmatch(r"18 ?/ ?\d\d%?", cell):
        return {field: 18, "notes": cell}
    if field in _RANGES:
        return {field: cells.whole(heading, cell, *_RANGES[field])}
    if field == "hp" or (field == "health" and cell[0].isdigit()):
        return cells.hit_points(heading, cell)
    if field in ("ac", "ascending_ac", "descending_ac"):
        way = direction if field == "ac" else field.removesuffix("_ac")
        return {"ac": _armour_class(heading, cell, way)}
    if field == "thac0":
        return {"attack": BX.base - cells.whole(heading, cell, 1, 25)}
    if field in ("shield", "medic"):
        return {field: cell.lower() in (field, "+1") or read_flag(heading, cell)}
    if field == "class" and (both := re.fullmatch(r"(\D{1,40}?)[ /]{1,3}(\d{1,2})", cell)):
        return {field: both[1], "level": int(both[2])}
    readers = {"coin": cells.coins, "xp": cells.experience, "gear": _gear, "extras": _extras}
    return {str(field): readers[field](heading, cell) if field in readers else cell}


def _armour_class(heading: str, cell: str, direction: str) -> int:
    if both := re.fullmatch(r"(\S{1,3}) ?\[(\S{1,3})\]", cell):
        return max(cells.whole(heading, each, -15, 40) for each in both.groups())
    printed = cells.whole(heading, cell, -15, 40)
    return printed if direction == "ascending" else BX.base - printed


def _gear(heading: str, cell: str) -> list[Item]:
    found = re.findall(r"\s*(?:(\d{1,9}) )?([^,]+)", cell)
    return [Item(e.removesuffix(OVERSIZED), int(n or 1), e.endswith(OVERSIZED)) for n, e in found]


def _extras(heading: str, cell: str) -> Extras:
    try:
        return msgspec.json.decode(cell, type=Extras)
    except msgspec.DecodeError:
        raise cannot_be(heading, cell, "leave it as it was exported, or empty it") from None
