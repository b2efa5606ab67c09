"""Stat blocks with a field on each line, and perhaps a column for each of several monsters."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hitdice.formats.statlines import power_fields
from hitdice.formats.statlines.copied_tables import is_label
from hitdice.formats.statlines.labels import (
    ANY_LABEL,
    KEYS,
    VITAL,
    find_labels,
    likely_key,
    starts_value,
)
from hitdice.formats.statlines.records import Block, Field, squeeze
from hitdice.formats.statlines.spaced_columns import cells_among

MOST_COLUMNS = 12
_LONGEST_WRAPPED = 90
_MOST_WRAPPED = 16
_PLAIN_WORD = re.compile(r"(?<!\S)[a-z]{2,}\b")
_A_SENTENCE = 6
_LONG_FIELDS = ("attacks", "damage", "special", "size", "move")
"""Those whose values may go on after a blank line, in a block that has one after every line."""
_MOST_ATTACK_ROWS = 6
_SUBHEADINGS = ("special", "spells", "powers", "treasure", "xp")
_GLOSS = r"(?: \([\w/ ]{1,30}\)(?=:))?"
"""As in `Saves (F/R/W):`."""
_ROW = re.compile(rf"((?:{ANY_LABEL}){_GLOSS})(?![a-z])\.?( ?[:|\t])?[ \t|]*(.*)", re.I)
# `XP: 4 HD: 75` is one field.
_SECOND_ROW = re.compile(
    r"(?<=[\t |])(?!(?:(?<=[\d+] )|(?<=by ))(?:HD|HP|Hit Di))(?=(?-i:[A-Z%#]))"
    rf"(?=(?:{ANY_LABEL})\.?(?::| \|))(?![^()]{{0,80}}\))",
    re.I,
)
_TWO_PAIRS = re.compile(r"([A-Z][^|]{1,30}?):? \| ([^|]+) \| ([A-Z][^|]+ \| [^|]+)")
OWN_LABEL = re.compile(r"([A-Z][\w /%.'-]{0,30}):\s*(.*)")
_RULED_ROW = re.compile(r"([^\W\d][^|]{1,30}) \| ([^|]+)")
_UNKNOWN_ROW = re.compile(
    r"(?!Name|Monster)([A-Z][\w /%()'-]{0,30}):[ \t|]*([^:]{1,200}(?<![.!?]))"
)
_ACROSS = re.compile(r"-{1,2}\s+(.*?)\s+-{1,2}", re.S)
_CELL_GAP = re.compile(r"(?:\t| \| )(?![(\[])")
_NEXT_NUMBER = re.compile(r"(?<=[\d)\]a-z'★])(?<! to)(?<! or)(?<!and)(?<!Wild)(?<!Lair)\s+(?=\d)")
_PLAIN_AC = re.compile(r"-?\d{1,2}(?: ?[(\[][^()\[\]]*[)\]])*")


class Table(NamedTuple):
    """The lines from `start` up to `end`, and the fields in them. Values keep their tabs."""

    start: int
    end: int
    fields: list[Field]


def find_tables(lines: list[str]) -> Iterator[Table]:
    at = free = 0
    while at < len(lines):
        table = _table_from(lines, at) if _may_open(lines[at]) else None
        if table and _is_block(table, is_ruled=" | " in lines[at]):
            yield _with_rows_above(table, lines[free : table.start])
            at = free = table.end
        else:
            at += 1


def _with_rows_above(table: Table, above: list[str]) -> Table:
    """Rows with labels that are not known may stand between the name and the first that is."""
    fields: list[Field] = []
    start = table.start
    for at, line in enumerate(reversed(above[-_MOST_WRAPPED:]), 1):
        if row := _UNKNOWN_ROW.fullmatch(line):
            fields.insert(0, Field("aside", row[1], row[2]))
            start = table.start - at
        elif line:
            is_name = len(line) <= _LONGEST_WRAPPED and line[-1] not in ".!?,"
            return Table(start, table.end, [*fields, *table.fields]) if is_name else table
    return table


def _may_open(line: str) -> bool:
    """`Special Attacks` on its own is a heading in the description of the monster above."""
    fields = fields_of_row(line)
    return bool(fields) and bool(fields[0].value or fields[0].key not in _SUBHEADINGS)


def fields_of_row(line: str) -> list[Field]:
    """The field that a line opens with, and any others that have a colon."""
    pairs = _TWO_PAIRS.fullmatch(line)
    if pairs and not is_label(pairs[1]) and (more := fields_of_row(pairs[3])):
        return [Field("aside", pairs[1], pairs[2]), *more]
    found = _ROW.fullmatch(line)
    if not found:
        return []
    key = KEYS.get(squeeze(found[1].partition(" (")[0]), "")
    is_capitals = found[1].isupper() and len(found[1]) > 3 and key != "class"
    is_alone = not found[3] and len(found[1]) > 3 and line[0].isupper() and line[-1] != "."
    if not key or not (found[2] or is_alone or is_capitals or starts_value(key, found[3])):
        return []
    if not (found[2] or line[0].isupper() or line[0] in "#%"):
        return []
    value, *others = _SECOND_ROW.split(line[found.start(3) :], maxsplit=1)
    more = fields_of_row(others[0]) if others and value.strip() else []
    return [Field(key, found[1], value.strip(" \t|,;") if more else found[3]), *more]


def _table_from(lines: list[str], start: int) -> Table:
    rows: list[tuple[int, Field]] = []
    last = start
    for at in range(start, min(len(lines), start + 120)):
        line = lines[at]
        awaited = rows and not rows[-1][1].value and at == last + 1
        is_its_value = awaited and ":" not in line
        if not is_its_value and (fields := fields_of_row(line)):
            seen = [n for n, (_, each) in enumerate(rows) if each.spelling == fields[0].spelling]
            is_one_more = rows and fields[0].key == rows[-1][1].key == "attacks" and at == last + 1
            if seen and not (is_one_more and len(seen) < _MOST_ATTACK_ROWS):
                rows = _before_next_monster(rows, seen[0], at, lines)
                break
            rows += ((at, each) for each in fields)
            last = at
            continue
        is_row = OWN_LABEL.fullmatch(line) or rows[-1][1].key in _LONG_FIELDS
        is_row = is_row or lines[last].endswith(",")
        is_spaced = last == start or not lines[last - 1]
        is_apart = not lines[at - 1] and not (is_spaced and is_row and not line.endswith("."))
        is_prose = line and not awaited and (is_apart or len(line) > _LONGEST_WRAPPED)
        has_begun = any(each.key in ("ac", "hd") for _, each in rows)
        if not (awaited or (has_begun and rows[-1][1].key in _LONG_FIELDS)):
            is_prose = is_prose or len(_PLAIN_WORD.findall(line)) >= _A_SENTENCE
        is_prose = is_prose and not _is_between_rows(lines, at)
        if is_prose or line.startswith("#") or at - last > _MOST_WRAPPED:
            break
    return _with_wrapped_lines(lines, rows)


def _is_between_rows(lines: list[str], at: int) -> bool:
    """Whether it has a label of its own, with a known one right above it and right below."""
    around = (*lines[at - 1 : at], *lines[at + 1 : at + 2])
    return bool(OWN_LABEL.fullmatch(lines[at])) and sum(bool(fields_of_row(e)) for e in around) == 2


def _before_next_monster(
    rows: list[tuple[int, Field]], repeated: int, at: int, lines: list[str]
) -> list[tuple[int, Field]]:
    """The next monster may have opened with a field that this one lacks."""
    starts = [*(line for line, _ in rows), at]
    for n in range(len(rows), repeated, -1):
        between = lines[starts[n - 1] + 1 : starts[n]]
        if len(between) > (not rows[n - 1][1].value):
            return rows[:n]
    return rows


def _with_wrapped_lines(lines: list[str], rows: list[tuple[int, Field]]) -> Table:
    last, final = rows[-1]
    end, text = last + 1, final.value
    while end < len(lines) and lines[end] and runs_on(text, lines[end]):
        text, end = f"{text} {lines[end]}", end + 1
    while end < len(lines) and lines[last].count("|") == 1 and _is_a_strange_number(lines[end]):
        end += 1
    fields: list[Field] = []
    for (at, field), stop in zip(rows, [*(at for at, _ in rows[1:]), end], strict=True):
        fields.append(field)
        is_ruled = lines[at].count("|") == 1
        for line in filter(None, lines[at + 1 : stop]):
            own = OWN_LABEL.fullmatch(line) or (is_ruled and _RULED_ROW.fullmatch(line))
            if own and (fields[-1].value or _is_a_field(line)):
                fields.append(Field("aside", own[1], own[2]))
            else:
                fields[-1] = fields[-1]._replace(value=f"{fields[-1].value}\n{line}".strip())
    return Table(rows[0][0], end, fields)


def _is_a_strange_number(line: str) -> bool:
    row = _RULED_ROW.fullmatch(line)
    return bool(row and re.fullmatch(r"[-+]?[\d,]+", row[2]) and not is_label(row[1]))


def runs_on(text: str, line: str) -> bool:
    """Whether a line is the wrapped end of the text above it."""
    unfinished = text.count("(") > text.count(")") or text.endswith((",", " or", " x", "+", "/"))
    is_awaited = not text and not _is_a_field(line)
    return unfinished or is_awaited or line[0] == "(" or line.startswith("or ")


def _is_a_field(line: str) -> bool:
    """Under a label with no value, `Normal: 35` is that value, but `Poison: no` is not."""
    own = OWN_LABEL.fullmatch(line)
    return bool(own and (likely_key(own[1]) or re.fullmatch(power_fields.LABEL, own[1], re.I)))


def _is_block(table: Table, is_ruled: bool) -> bool:
    """A stat line that is merely wrapped has commas after its values, or labels among them."""
    vital = [each for each in table.fields if each.key in ("ac", "hd")]
    is_wrapped = any(
        each.value.endswith((",", ";"))
        or any(e.printed for e in find_labels(each.value[:200]) if e.key not in (each.key, "hp"))
        for each in vital
    )
    keys = {each.key for each in table.fields}
    has_toughness = "hd" in keys or (is_ruled and {"level", "hp"} <= keys)
    return len(table.fields) >= 3 and "ac" in keys and has_toughness and not is_wrapped


def count_columns(table: Table) -> int:
    counts = [1]
    for key, _, value, _ in table.fields:
        if key in ("ac", "hd") and not _ACROSS.fullmatch(value):
            cells = _cells(value) if _CELL_GAP.search(value) else _by_number(value)
            is_numbers = all(map(_PLAIN_AC.fullmatch, cells))
            if key == "ac" and (is_numbers or _CELL_GAP.search(value)):
                counts.append(len(cells))
            elif key == "hd" and all(re.match(r"\d", each) for each in cells):
                counts.append(len(cells) if _CELL_GAP.search(value) or _is_across(table) else 1)
    return min(max(*counts, _repeats(table)), MOST_COLUMNS)


def _repeats(table: Table) -> int:
    """How many times over the AC and several other values are each one phrase."""
    for count in range(MOST_COLUMNS, 1, -1):
        words = ((each.key, each.value.split()) for each in table.fields)
        keys = [key for key, e in words if e and e[: len(e) // count] * count == e]
        if "ac" in keys and len(keys) >= 3:
            return count
    return 1


def _is_across(table: Table) -> bool:
    return any(each.key == "ac" and _ACROSS.fullmatch(each.value) for each in table.fields)


def _cells(value: str) -> list[str]:
    """A cell that is wrapped goes on in the same column of the next line."""
    first, *more = (_CELL_GAP.split(line) for line in value.split("\n"))
    if any(len(each) != len(first) for each in more):
        return _CELL_GAP.split(value.replace("\n", " "))
    return [" ".join(column) for column in zip(first, *more, strict=True)]


def _by_number(value: str) -> list[str]:
    """Columns with only a space between them, as a PDF gives them."""
    cells: list[str] = []
    for each in _NEXT_NUMBER.split(value):
        if cells and cells[-1].count("(") > cells[-1].count(")"):
            cells[-1] += f" {each}"
        else:
            cells.append(each)
    return cells


def columns(table: Table, titles: list[str]) -> list[Block]:
    """A block for each title. A value that cannot be parted among them is given to each."""
    parted = [_parted(each.value, len(titles)) for each in table.fields]
    unparted = [e for e, cells in zip(table.fields, parted, strict=True) if not cells]
    vital = [each for each in unparted if each.key in (*VITAL, "xp")]
    blocks = []
    for at, title in enumerate(titles):
        fields = tuple(
            Field(each.key if cells else "aside", each.label, " ".join(value.split()))
            for each, cells in zip(table.fields, parted, strict=True)
            for value in [cells[at] if cells else each.value]
        )
        doubts = tuple(f"The columns of {each.label} cannot be told apart" for each in vital)
        blocks.append(Block(title, fields, doubts=doubts))
    return blocks


def _parted(value: str, count: int) -> list[str] | None:
    if across := _ACROSS.fullmatch(value):
        return [across[1]] * count
    if count == 1:
        return [value]
    by_words = value.split()
    repeated = by_words[: len(by_words) // count]
    for cells in (_cells(value), _by_number(value)):
        if len(cells) == count:
            return [_ACROSS.sub(r"\1", each) for each in cells]
    if repeated * count == by_words:
        return [" ".join(repeated)] * count
    cells, size = _by_number(value), len(_by_number(value)) // count
    groups = [", ".join(cells[at : at + size]) for at in range(0, len(cells), size or 1)]
    if len(groups) == count and len({re.sub(r"[^a-z ]|\bd\b", "", each) for each in groups}) == 1:
        return groups
    if len(_cells(value)) == len(cells) == 1:
        return [value] * count
    return None if _CELL_GAP.search(value) else cells_among(value, count)
