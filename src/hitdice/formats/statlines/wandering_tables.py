"""A room key's wandering table: its heading and its rows."""

import re
from bisect import bisect
from collections import deque
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from msgspec.structs import replace

from hitdice.dice import parse
from hitdice.formats.statlines.blocks import find_blocks, find_stats
from hitdice.formats.statlines.numbered_lines import Numbered, numbered_lines
from hitdice.formats.statlines.records import Block

WANDERING = r"(?i:wandering (?:monster|encounter)s?|random encounters?)"
_HEADING = re.compile(
    rf"(?=[A-Z])(?:(?:[A-Z][a-z']+|[A-Z]+|\d+):? (?=[A-Z\d])){{0,3}}{WANDERING}"
    r"(?i: tables?| checks?)?(?: ?\([^()]{1,80}\))?"
    r"(?:(?: -|:) (?:(?i:level \w+)|(?P<remark>.{1,120})))?:?"
)
_LOOSE_HEADING = re.compile(
    r"(?!no )(?:[\w'\"]+ ){0,3}(?:wander(?:ers|ing \S+s\b\"?)"
    r"|random (?:\w+ )?(?:encounter|monster|happening)s?"
    r"|encounters?(?= (?:table|chart)\b|.{0,30}\b\d?d\d))(?!\w)[^.]{0,30}?(?:$|[(\[:,].{0,200})"
    r"|\d?d\d+ (?:[|/] )?(?:[\w\"]+ ){0,2}encounters?:?",
    re.I,
)
"""It heads a table only if rows follow."""
_ROLLS_IN_A_LINE = re.compile(
    r"(?:^|(?<=[:,;.]) )\(?(?P<first>\d\d?)(?:-(?P<last>\d\d?))?"
    r"(?:[.:,)] | - |-(?=[A-Z]))(?=\w)"
)
_A_ROW = r"(\d\d?(?:-\d\d?)?)(?:[.:)]\s| \| |\t)([^|\t]{1,200}?)"
_ROWS_ABREAST = re.compile(rf"(?:\| )?{_A_ROW}(?:(?:\t| \| ){_A_ROW})?[ \t|]*")
_MOST_DICE = 3
_FEWEST_SIDES = 3
_MOST_ROWS = 100
_LONGEST_LEAD = 8
"""In lines, between a table's heading and its first row."""
UNPLACED = "Its row of the table is unclear, so it comes on one roll"


class Row(NamedTuple):
    rolls: str
    """Such as `3-4`."""
    weight: int
    text: str

    @property
    def first(self) -> int:
        return int(re.split(r"\D", self.rolls)[0])


class WanderingTable(NamedTuple):
    blocks: list[Block]
    """Of the monsters whose stats it gives."""
    rows: list[Row]
    """Those that have none."""
    lead: str
    """Its heading, and the words above its rows."""
    dice: str = ""
    """Those that its rows fit."""


def with_rows_apart(lines: list[str]) -> Iterator[str]:
    """A table that runs on in one line, after its heading or under it, gets a line for each row."""
    for above, line in pairwise(["", *lines]):
        labels: list[re.Match[str]] = []
        for each in _ROLLS_IN_A_LINE.finditer(line):
            last = int(labels[-1]["last"] or labels[-1]["first"]) if labels else 0
            if int(each["first"]) == last + 1 or (not labels and each["first"] == "2"):
                labels.append(each)
        lead = line[: labels[0].start()] if labels else ""
        if len(labels) < _FEWEST_SIDES or not _is_loose_heading(lead or above):
            yield line
            continue
        if lead:
            yield lead
        for each, end in zip(labels, [*(e.start() for e in labels[1:]), len(line)], strict=True):
            rolls = "-".join(filter(None, each.groups()))
            yield f"{rolls}. {line[each.end() : end].rstrip(',;')}"


def in_one_column(lines: list[str]) -> Iterator[str]:
    """A table whose later rolls are printed beside its first ones gets a line for each row."""
    above: deque[str] = deque(maxlen=_LONGEST_LEAD)
    for is_row, group in groupby(lines, key=lambda line: bool(_ROWS_ABREAST.fullmatch(line))):
        some = [*group]
        found = [*filter(None, map(_ROWS_ABREAST.fullmatch, some))] if is_row else []
        later = [e.group(3, 4) for e in found if e[3]]
        rows = [*(e.group(1, 2) for e in found), *later]
        ends = [[*map(int, rolls.split("-"))] for rolls, _ in rows]
        counts_on = len(later) > 1 and all(a[-1] + 1 == b[0] for a, b in pairwise(ends))
        if counts_on and any(map(_is_loose_heading, above)):
            yield from (f"{rolls}. {text}" for rolls, text in rows)
        else:
            yield from some
        above += some


def _is_loose_heading(line: str) -> bool:
    return bool(_LOOSE_HEADING.fullmatch(line.lstrip("# ")))


def find_tables(lines: list[str], numbered: list[Numbered]) -> dict[int, list[int]]:
    """For the line of each heading, the lines of its rows, which might be taken for rooms."""
    rolls = _with_ten([each for each in numbered if not (each.series or each.level)])
    order = [each.line for each in rolls]
    tables: dict[int, list[int]] = {}
    for at, line in enumerate(lines):
        heading = _HEADING.fullmatch(line.lstrip("# "))
        if not (heading or _is_loose_heading(line)):
            continue
        remark = heading["remark"] or "" if heading else ""
        first = bisect(order, at)
        below = rolls[first : first + _MOST_ROWS + 1]
        is_near = below and below[0].line <= at + _LONGEST_LEAD
        lead = [remark, *lines[at + 1 : below[0].line]] if is_near else []
        count = _count_of_rows(line, " ".join(lead), below) if is_near else 0
        # With no rows, `Wandering monsters: come at any noise` is a line of its room.
        if count or (heading and (line[0] == "#" or not remark)):
            above = next(reversed(tables), at)
            # Such a line as `1d12 | Encounter` is a part of the table whose heading is above it.
            is_its_head = not heading and bisect(order, above) == first
            rows = [e.line for e in below[:count] if not re.match("[A-Z]{4}", e.words)]
            tables[above if is_its_head else at] = rows
    return tables


def _count_of_rows(heading: str, lead: str, below: list[Numbered]) -> int:
    """How many of these numbered lines are surely rows, and not the first rooms of a key."""
    rows = _unbroken(below)
    starts_again = len(rows) < len(below) and below[len(rows)].first <= rows[0].first
    has_ranges = any(each.first < each.last for each in rows)
    names_its_die = f"d{rows[-1].last}" in heading + lead
    is_sure = starts_again or has_ranges or names_its_die or rows[0].first > 1 or not lead.strip()
    return len(rows) if is_sure and rows[0].first <= _MOST_DICE and len(rows) > 1 else 0


def _unbroken(every: list[Numbered]) -> list[Numbered]:
    """The first of them, as far as they follow on from one another."""
    pairs = enumerate(pairwise(every), 1)
    breaks = (at for at, (a, b) in pairs if a.last + 1 != b.first or b.first > b.last)
    return every[: next(breaks, len(every))]


def read_table(text: str, heading: str) -> WanderingTable:
    lines = text.split("\n")
    labels = _with_ten([each for each in numbered_lines(lines) if not each.series])
    above = "\n".join(lines[: labels[0].line] if labels else lines)
    lead, own = f"{heading} {above}", _unbroken(labels)
    # Numbers that fit no dice are head counts.
    if len(own) < 2 or not (dice := _dice_from(own[0].first, own[-1].last, heading)):
        return WanderingTable(find_blocks(text, lone_mention=False), [], lead)
    rows = _rows(labels, len(own), lines, dice)
    for each in labels[: len(rows)]:
        # `3-4 Orcs` would be read as a head count.
        lines[each.line] = f"{each.first}{' |' if '|' in each.marks else '.'} {each.words}"
    blocks = find_blocks("\n".join(lines), lone_mention=False)
    statted = [each for each in rows if find_stats(each.text, lone_mention=False)]
    if " | " in text and len(blocks) == len(rows):
        statted = rows  # Their labels head the columns.
    bare = [each for each in rows if each not in statted]
    if len(blocks) == len(statted):
        return WanderingTable([*map(_on_row, blocks, statted)], bare, lead, dice)
    return WanderingTable([_weighted(each, statted) for each in blocks], bare, lead, dice)


def _on_row(block: Block, row: Row) -> Block:
    return replace(block, weight=row.weight, roll=row.first)


def _with_ten(rolls: list[Numbered]) -> list[Numbered]:
    """After 9, a 0 is the ten of a d10."""
    tens = {b.line for a, b in pairwise(rolls) if a.last == 9 and b.number == "0"}
    return [e._replace(number="10", first=10, last=10) if e.line in tens else e for e in rolls]


def _rows(labels: list[Numbered], count: int, lines: list[str], dice: str) -> list[Row]:
    ways = parse(dice).weights()[0]
    ends = [*(each.line for each in labels[1:]), len(lines)]
    return [
        Row(
            label.number,
            sum(ways[each] for each in range(label.first, label.last + 1)),
            "\n".join([label.words, *lines[label.line + 1 : end]])
            .partition("\n\n")[0]
            .strip(" |\n"),
        )
        for label, end in zip(labels[:count], ends, strict=False)
    ]


def _dice_from(low: int, high: int, heading: str) -> str:
    """A table from 2 to 12 is for two dice, and one from 2 to 3 for none."""
    if low <= 1:
        return f"1d{high}" if low else f"1d{high + 1}-1"
    unlike = re.search(r"\b1?d([1-9]\d?) ?\+ ?1?d([1-9]\d?)\b", heading, re.I)
    if unlike and (low, high) == (2, int(unlike[1]) + int(unlike[2])):
        return f"1d{unlike[1]}+1d{unlike[2]}"
    sides, over = divmod(high, low)
    if low > _MOST_DICE or sides < _FEWEST_SIDES:
        return ""
    return f"{low - 1}d{sides}+1d{sides + over}" if over else f"{low}d{sides}"


def _weighted(block: Block, rows: list[Row]) -> Block:
    number = block.title.partition(". ")[0]
    if row := next((each for each in rows if str(each.first) == number), None):
        return _on_row(block, row)
    return replace(block, doubts=(*block.doubts, UNPLACED))
