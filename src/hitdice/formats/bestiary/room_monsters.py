"""The monsters of a room key, each in its room, with those whose stats are elsewhere in the key."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property

from msgspec.structs import replace

from hitdice.errors import Refused
from hitdice.formats.bestiary.library import Entry, books, counted_in, named_in
from hitdice.formats.monster_fixes import without_outdated
from hitdice.formats.statlines import Monster
from hitdice.formats.statlines.attack_lists import stems
from hitdice.formats.statlines.monster_names import Counted, counted_phrases, words_of
from hitdice.formats.statlines.records import Block
from hitdice.formats.statlines.rooms import Room
from hitdice.formats.statlines.wandering_tables import UNPLACED, WANDERING, Row
from hitdice.names import singular
from hitdice.rules.core import counted

RoomKey = list[tuple[Room, list[Block]]]

_POINTS_ELSEWHERE = re.compile(
    r"[\w -]{0,30}[(\[](?:(?:stats|same|see|as)\b[^()]{0,30}(?:above|below|\d)|p(?:g|age)?\b)", re.I
)
_HD = r"(?:\bHD:? ?\d|\d ?HD\b|\bHit Dice:? \d)"
_AC_OR_DICE = r"(?:\bAC:? ?(?:-?\d|as )|\dAC\b|\b\d?d\d+ (?:damage|dmg))"
_LIKE_STATS = re.compile(
    rf"(?:\b[\w-]{{1,20}} ){{0,3}}(?:\([-+\dd]{{0,4}}{_HD}"
    rf"|\(?{_HD}[^.\n]{{0,50}}{_AC_OR_DICE}|\(?{_AC_OR_DICE}[^.\n]{{0,50}}{_HD})\S{{0,40}}"
)
_LIFELESS = re.compile(r"\b(?:dead|slain|stuffed|carved|painted|petrified|illusory)\b", re.I)
_SIGN = r"(?:corpse|bod(?:y|ie)|statue|skull|head|bone|track|footprint|egg|nest|pelt)s?\b"
_GOES_ON = (
    r"(?:\w+(?:ing|ed)|and|or|with|from|in|on|at|who|that|which|led|is|plus|as|see|x\d*|d\d+)\b"
)
_A_COUNT = re.compile(r"\d{0,2}d\d{1,2}(?:[-+]\d)?|\d{1,2}-\d{1,2}")
"""In a cell of its own. A plain number there may be a page or a level."""
_SURELY_A_KEY = 5
"""So many rooms with some text, however many others are empty."""
_OPENING_WORDS = 6
_MAY_WANDER = "It may wander, and not wait here"


def is_a_key(key: RoomKey) -> bool:
    """A numbered list of monsters is not, nor is a list within a monster's description."""
    rooms = [(room, blocks) for room, blocks in key if room.number]
    described = sum(_is_described(room, blocks) for room, blocks in rooms)
    counts = [len(blocks) for _, blocks in rooms]
    above = sum(
        len(blocks)
        for room, blocks in key[:1]
        if not (room.number or room.is_wandering_table or re.search(WANDERING, room.text))
    )
    is_spread = 4 * sum(map(bool, counts)) >= sum(counts) >= above
    # Below a monster's stats, a list may be its powers, and the last item run on to the next.
    if above and sum(bool(room.text and blocks) for room, blocks in rooms) < 2:
        return False
    return len(rooms) > 1 and described >= min(len(rooms) / 2, _SURELY_A_KEY) and is_spread


def _is_described(room: Room, blocks: list[Block]) -> bool:
    """Anything is enough under a heading that is not its monster's name."""
    own = stems(room.title)
    is_numbered = any(map(str.isdigit, room.number))  # Letters may be a bestiary's chapters.
    if own and not any(own & stems(each.title) for each in blocks):
        told = stems(room.text) - stems(" ".join(each.title for each in blocks))
        return bool(room.text or blocks) if is_numbered else bool(told)
    return len(room.text.split()) > 5 * len(blocks)


def with_own_titles(rooms: Iterable[Room]) -> Iterator[Room]:
    """Each with a title that no other has, and that an encounter can be saved under."""
    seen: set[str] = set()
    for room in rooms:
        words = " ".join(re.sub(r'[,"]', "", room.title).split())
        words = ". ".join(map(str.capitalize, words.split(". "))) if words.isupper() else words
        name = ". ".join(filter(None, (room.number, words))) if words else f"Room {room.number}"
        text = room.text if len(name) <= 54 else f"{room.title}\n{room.text}"
        names = (name[:54] + (f" ({n})" if n > 1 else "") for n in range(1, len(seen) + 2))
        name = next(each for each in names if each.lower() not in seen)
        seen.add(name.lower())
        yield room._replace(title=name, text=text)


class Placing:
    """`statted` has, for each room, the monsters whose stats are in it."""

    def __init__(self, rooms: Sequence[Room], statted: Sequence[list[Monster]]) -> None:
        self._kinds = {words_of(e.name or ""): e for own in reversed(statted) for e in own}
        self._kinds.pop(frozenset(), None)
        self.monsters: list[Monster] = []
        self.unread: list[str] = []
        self.rooms: list[Room] = []
        """A table keeps only the rows that name no known monster."""
        for room, own in zip(rooms, statted, strict=True):
            named = {row: self._named_in(row) for row in room.rows}
            if room.is_wandering_table:
                found = self._in_table(room, own, named)
            else:
                found = self._in_room(room, own)
            if stats := _LIKE_STATS.search(room.text):
                self.unread.append(f'{room.title} may have stats that were not read: "{stats[0]}"')
            self.monsters += (replace(each, room=room.title) for each in found)
            self.rooms.append(room._replace(rows=tuple(e for e in room.rows if not named[e])))

    @cached_property
    def _books(self) -> list[Mapping[str, Entry]]:
        return [*books().values()]

    def _kind_in(self, phrase: Counted) -> Monster | None:
        """Of the key's own monsters, the one with the longest name that is among its words."""
        names = (each for each in self._kinds if each <= words_of(phrase.words))
        return self._kinds.get(max(names, key=len, default=frozenset()))

    def _in_room(self, room: Room, own: list[Monster]) -> list[Monster]:
        here, unstatted = [_counted_in(room, each, own) for each in own], []
        for phrase in counted_phrases(room.text) if room.number else ():
            kind = self._kind_in(phrase)
            if not kind or any(words_of(e.name or "") == words_of(kind.name or "") for e in here):
                continue
            if _POINTS_ELSEWHERE.match(room.text, phrase.end):
                here.append(_more_of(kind, phrase))
            else:
                unstatted.append(phrase.up_to(kind.name or ""))
        if room.number and not here:
            self._lacks_stats(room, [*unstatted, *counted_in(room.text, self._books)])
        return here

    def _lacks_stats(self, room: Room, named: list[str]) -> None:
        if listed := " and ".join(dict.fromkeys(named)):
            self.unread.append(f"{room.title} has no stats for its {listed}; add any by name.")

    def _in_table(
        self, room: Room, own: list[Monster], named: Mapping[Row, Monster | None]
    ) -> list[Monster]:
        rows = [replace(e, weight=row.weight, roll=row.first) for row, e in named.items() if e]
        stated = re.findall(r"\b\d?d(\d+)\b", room.title, re.I)
        if (own or room.rows) and stated and not any(f"d{e}" in room.dice for e in stated):
            read = f"those read are for {room.dice}" if room.dice else "their rolls were not read"
            self.unread.append(f"{room.title} may have more rows; {read}.")
        if not (own or room.rows):
            self._lacks_stats(room, counted_in(room.text, self._books))
        # Stats that stand under the table are for the rows that name them.
        names = {each.name for each in rows}
        own = [each for each in own if UNPLACED not in each.doubts or each.name not in names]
        return [
            each.plus(reading=f"In the place's wandering table, on {counted(each.weight, 'roll')}")
            for each in sorted((*own, *rows), key=lambda each: each.roll or math.inf)
        ]

    def _named_in(self, row: Row) -> Monster | None:
        text = re.sub(r"(?<=\d) ?([-+]) ?(?=\d)", r"\1", row.text[:200])
        text, *cells = text.split(" | ")
        if (counts := [*filter(_A_COUNT.fullmatch, cells)]) and not _opening_of(text).heads:
            text = f"{counts[0]} {text}"
        phrase = _opening_of(text)
        if not (kind := self._kind_in(phrase) or self._in_a_book(phrase)):
            return None
        named = phrase.up_to(kind.name or "")
        if _is_only_a_sign(named, text):
            return None
        heads = phrase.heads or ("1" if singular(named) == named else kind.appearing or "1")
        more = re.search(r"(?:and|with|plus|led by) (?:\d|an? ).*", text)
        found = _more_of(kind, phrase._replace(heads=heads))
        return found.plus(doubts=more and f'It comes without "{more[0][:80]}"')

    def _in_a_book(self, phrase: Counted) -> Monster | None:
        """`armed zombies` are zombies."""
        words = phrase.words.split()
        for first in range(min(2, len(words))):
            for name in counted_in(" ".join(["1", *words[first:]]), self._books):
                with suppress(Refused):  # Two books have it.
                    return named_in(name)[0]
        return None


def _is_only_a_sign(named: str, row: str) -> bool:
    """Whether the row is like `Ogre tracks` or `3 dead orcs`, where no monster comes."""
    last = named.rpartition(" ")[2]
    if _LIFELESS.search(named) or re.search(rf"\b{re.escape(last)} {_SIGN}", row):
        return True
    after = re.search(rf"\b{re.escape(last)} (?!{_GOES_ON})[a-z]", row)
    return bool(after) and singular(last) == last and not re.search(r"\d", row)


def _opening_of(row: str) -> Counted:
    """`2d4 orcs, feasting`, `Orcs (2-8)` or `An orc`. For `Orcs` it has no number."""
    if after := re.match(r"([^()\d]{1,40}?),? \(?(\d[-+d\d]*)(?:\)|$|[,.;])", row):
        row = f"{after[2]} {after[1]}"
    row = re.sub(r"(?i)^an? (?!pair|couple|trio|dozen)", "1 ", row)
    words = re.findall(r"[\w+-]+", re.sub(r"[(\[].*?[)\]]", "", row))[:_OPENING_WORDS]
    return next(counted_phrases(" ".join(words)), Counted("", "", " ".join(words[:3]), 0))


def _more_of(kind: Monster, phrase: Counted) -> Monster:
    """Without the numbers that were only those of the ones first met."""
    has_own_hp = len(kind.hp or ()) > 1
    return replace(
        without_outdated(kind, ("count", "hp") if has_own_hp else ("count",)),
        count=phrase.heads,
        hp=None if has_own_hp else kind.hp,
        weight=1,
        roll=0,
        doubts=tuple(each for each in kind.doubts if each not in (UNPLACED, _MAY_WANDER)),
        unread=(),
    ).plus(
        reading=f"Head count: {phrase.heads}",
        doubts=f'Its stats are from elsewhere, for "{phrase.up_to(kind.name or "")}"',
    )


def _counted_in(room: Room, monster: Monster, beside: list[Monster]) -> Monster:
    name = monster.name or ""
    monster = monster.plus(doubts=name.lower().startswith("wandering ") and _MAY_WANDER)
    kind = words_of(name.rpartition(" ")[2])
    is_alone = sum(bool(kind & words_of(each.name or "")) for each in beside) == 1
    if monster.count or len(monster.hp or ()) > 1 or not is_alone:
        return monster
    phrase = next((e for e in counted_phrases(room.text) if kind <= words_of(e.words)), None)
    if not phrase or phrase.heads == "1":
        return monster
    return replace(monster, count=phrase.heads).plus(
        reading=f"Head count: {phrase.heads}",
        doubts=f'Its head count is taken from "{phrase.up_to(name)}"',
    )
