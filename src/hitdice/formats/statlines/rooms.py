"""A module's room key, cut into rooms with their text, traps, treasure and monsters."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from hitdice.formats.statlines.attack_lists import stems
from hitdice.formats.statlines.blocks import find_blocks, find_stats
from hitdice.formats.statlines.description import heading_of, paragraphs, sentences
from hitdice.formats.statlines.labels import POWER_WORDS
from hitdice.formats.statlines.monster_names import read_title
from hitdice.formats.statlines.records import Block
from hitdice.formats.statlines.room_starts import Start, find_starts, is_only_key
from hitdice.formats.statlines.titles import HEADING
from hitdice.formats.statlines.wandering_checks import in_words
from hitdice.formats.statlines.wandering_tables import (
    Row,
    in_one_column,
    read_table,
    with_rows_apart,
)

_LIST = re.compile(r"^(?:#+ )?(Treasures?|Loot|Traps?):?\n+((?:(?!#|Trap|Treasure).+\n?)+)", re.M)
"""A heading on a line of its own, and the lines below it."""
_LABEL = re.compile(r"^(?:treasures?|loot|traps?): ", re.I)
_TRAP = re.compile(
    r"\btrap(?!\s?door|p?ing|per|ped (?:in|be|under|with?in|here|there))|\bpit\b(?! for| of)"
    r"|pressure plate|trip ?wire|poison(?:ed)? (?:needle|dart|gas)|deadfall|^hazard\b",
    re.I,
)
_EFFECT = re.compile(r"\bsav(?:e|ing)\b|\bdamage\b|\d-in-\d|\btrigger", re.I)
_NEAR = 3
_LONG_ROOM = 60
"""In lines. Beyond that, the last room of a key may have run on into the rest of the book."""
_TREASURE = re.compile(
    r"\d ?(?:[cspeg]p|gold pieces)\b|\bpotions? of|\bscrolls? of|\b(?:ring|wand|staff) of"
    r"|[a-z] \+[1-5]\b(?! (?:to|on|bonus))"
    r"|^(?:treasures?|loot)\b|\bgems?\b|\bjewel",
    re.I,
)
_POWER = re.compile(
    rf"{POWER_WORDS}|to stone|\bbreath|undead|un-dead|\bspells?\b"
    r"|\bonly\b.*\b(?:silver|magic)",
    re.I,
)
"""In the paragraph just after a monster's stats, a sentence with such a word is about it."""
_CAPTIVE = re.compile(r"\b(?:prisoners?|captives?|hostages?|imprisoned|shackled|friendly)\b", re.I)
_IS_CAPTIVE = re.compile(rf"(?:is|are) (?:an? |held )?{_CAPTIVE.pattern}")


class Room(NamedTuple):
    number: str
    title: str
    text: str
    trap: str
    """The sentences of its text that tell of one."""
    treasure: str
    is_wandering_table: bool = False
    rows: tuple[Row, ...] = ()
    """Those of such a table that have no stats."""
    lead: str = ""
    """Its heading, and the words above its rows."""
    dice: str = ""
    """Those that its rows fit."""

    @property
    def check(self) -> str:
        return in_words(self.lead)

    @property
    def written_rows(self) -> list[str]:
        return [f"{each.rolls}. {' '.join(each.text.split())}" for each in self.rows]


def find_rooms(text: str, is_key: bool = False) -> list[tuple[Room, list[Block]]]:
    """The rooms of a tidied text. Text outside them is kept as rooms with no number."""
    lines = [*with_rows_apart([*in_one_column(text.split("\n"))])]
    starts = find_starts(lines, is_key)
    ends = [*(each.line for each in starts[1:]), len(lines)]
    next_ranks = [*(each.rank for each in starts[1:]), 0]
    rooms, above = [], ""
    for start, end, next_rank in zip(starts, ends, next_ranks, strict=False):
        room, blocks = _room(start, "\n".join([start.rest, *lines[start.line + 1 : end]]).strip())
        if start.number and next_rank <= start.rank and end - start.line > _LONG_ROOM:
            doubt = f"Room {room.number} is long and the last of its key, so this may not be in it"
            blocks = [replace(each, doubts=(*each.doubts, doubt)) for each in blocks]
        if room.is_wandering_table and not (room.text or blocks):
            room = room._replace(text=room.title)  # It may hold the check for the tables below.
        if room.number or room.text or blocks:
            rooms.append((room._replace(text=f"{above}{room.text}".strip()), blocks))
            above = ""
        elif start.line >= 0 and not is_only_key(start.title):
            above += f"{start.title}\n"  # Such as a level's heading.
    return rooms


def _room(start: Start, body: str) -> tuple[Room, list[Block]]:
    """The stats leave its text, since they go to its monsters."""
    table = read_table(body, start.title) if start.is_table else None
    blocks = table.blocks if table else find_blocks(body, lone_mention=False)
    stats, text = find_stats(body, lone_mention=False), body
    titles = {each.title for each in blocks}
    for each in reversed(stats):
        before, after = text[: each.start], text[each.end :]
        above, _, lead = before.rpartition("\n")
        if before.rstrip().endswith("(") and after.lstrip(" .").startswith(")"):
            text = before.rstrip()[:-1].rstrip() + after.lstrip(" .")[1:]
        elif lead.rstrip(" :,") in titles:
            text = f"{above}\n\n{after.lstrip(' .')}"
        else:
            text = f"{before.rstrip(' :,')}\n\n{after.lstrip(' .')}"
    text = _LIST.sub(lambda e: f"\n{e[1]}: {' '.join(e[2].split())}\n\n", text)
    own, printed = paragraphs(text), "\n".join(paragraphs(text, as_printed=True))
    trap = [e for at, each in enumerate(own) for e in _of_a_trap(each, "" if at else start.title)]
    said = [(heading_of(each), e) for each in own for e in sentences(each)]
    treasure = [e for heading, e in said if _TREASURE.search(e) or _TREASURE.search(heading)]
    room = Room(start.number, start.title, printed, _joined(trap), _joined(treasure))
    if table:
        room = room._replace(
            is_wandering_table=True, rows=tuple(table.rows), lead=table.lead, dice=table.dice
        )
    return room, [_apart_from_its_room(each, start) for each in blocks]


def _joined(told: list[str]) -> str:
    """Without the key's own label, since a room is shown with ours."""
    return " ".join(_LABEL.sub("", each) for each in told)


def _of_a_trap(paragraph: str, title: str) -> Iterator[str]:
    """The sentences that tell of one, and those soon after that tell what it does."""
    is_headed, last = _TRAP.search(heading_of(paragraph)), None
    for at, each in enumerate(sentences(paragraph)):
        names_one = is_headed or _TRAP.search(each) or (at == 0 and _TRAP.search(title))
        is_near = last is not None and at - last <= _NEAR
        if names_one or (is_near and _EFFECT.search(each)):
            last = at
            yield each


def _names_nobody(block: Block) -> bool:
    """Whether its title is only the last sentence of a description, such as `Easily angered`."""
    if not block.is_after_stop or len(block.title.split()) < 2:
        return False
    count = read_title(block.title)[1]
    return not (count or re.search(r"(?i)\b(?:an?|^the) ", block.title) or block.title.istitle())


def _apart_from_its_room(block: Block, start: Start) -> Block:
    """A monster keeps the abilities under its stats, and the sentences that name it."""
    title, doubts = block.title, block.doubts
    if title.lower() in ("", "stats", "statistics") or (start.title and _names_nobody(block)):
        title = start.title
        doubts += (f'Its name is taken from the heading "{title}"',) if title else ()
    called = read_title(title)[0] or ""
    if _CAPTIVE.search(called) or _IS_CAPTIVE.match(block.text):
        doubts += ("It may be no foe; a count of 0 leaves it out",)
    name, kept, is_listing = stems(called), [], True
    for at, each in enumerate(paragraphs(block.text)):
        heading = heading_of(each)
        is_the_rooms = _TRAP.search(heading) or _TREASURE.search(heading) or HEADING.match(each)
        is_listing = is_listing and bool(heading) and not is_the_rooms
        if is_listing:
            kept.append(each)
            continue
        of_the_room = sentences(each) if at or is_the_rooms else [*_of_a_trap(each, "")]
        own = (e for e in sentences(each) if _POWER.search(e) and e not in of_the_room)
        named = {*own, *(e for e in sentences(each) if name & stems(e))}
        kept += (e for e in sentences(each) if e in named)
    return replace(block, title=title, doubts=doubts, text="\n\n".join(kept), shared="", unread=())
