"""Striking or correcting an old entry: everything since is played again with the same dice."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from hitdice.campaign.differences import differences
from hitdice.campaign.entries import Entry, completed_entry
from hitdice.campaign.orders import Order
from hitdice.campaign.replay import Replay
from hitdice.campaign.state_rows import Rows, changed, reverse, world_of
from hitdice.campaign.who_acted import acts_of, with_same_actors
from hitdice.engine import Event, Said
from hitdice.errors import Refused
from hitdice.rules.core import ACTIONS, World

FURTHEST = 2_000
"""Entries back that a correction may reach."""
STRUCK = "Struck out."


class Correction(Struct, frozen=True):
    """What a correction would come to."""

    line: str
    world: World
    revised: tuple[Entry, ...]
    notes: tuple[str, ...]
    """Later entries that no longer apply, or that turn out differently."""
    differences: tuple[str, ...]
    """How the table as it now stands would change."""
    deaths: tuple[str, ...]
    """Those, foes apart, who live now and then would not."""

    @property
    def lines(self) -> tuple[str, ...]:
        return (*self.notes, *(self.differences or ["The table stands as it did."]))


def correction(
    rows: Rows, history: Sequence[Entry], number: int, order: Order | None, seed: str
) -> Correction:
    """Put `order`, or nothing, in the place of an entry of the `history` that led to `rows`."""
    since = [each for each in history if each.number >= number and each.order]
    if not since or since[0].number != number or (since[0].void == STRUCK and not order):
        raise Refused(f"Entry {number} is not an action that stands among the last {FURTHEST:,}.")
    now = world_of(rows)
    rewound = _rewound(rows, since)
    rows, revised, notes = rewound[0][1], [], []
    for entry, then in rewound:
        is_first = entry.number == number
        if is_first and not order:
            revised.append(_voided(entry, STRUCK))
        elif is_first or entry.void != STRUCK:
            again, note = entry, ""
            if is_first or entry.void or rows != then:
                again, note = _played_again(rows, entry, order if is_first else None, seed)
            if not is_first and again.change != entry.change and _stands(entry, rows, then, seed):
                again, note = entry, ""
            revised.append(again)
            rows = changed(rows, again.change)
            if note:
                notes.append(f"{entry.number}. {again.line}: {note}")
    world = world_of(rows)
    line = f"correct {number} {order.line}" if order else f"strike {number}"
    living = {each.name for each in now.creatures if each.alive and each.sheet.side != "foes"}
    deaths = tuple(each.name for each in world.creatures if each.name in living and not each.alive)
    return Correction(
        line, world, tuple(revised), tuple(notes), tuple(differences(now, world)), deaths
    )


def _rewound(rows: Rows, entries: list[Entry]) -> list[tuple[Entry, Rows]]:
    """Each entry, with any acts that it lacks, and the rows as they were just before it."""
    found = []
    for entry in reversed(entries):
        after, rows = rows, changed(rows, reverse(entry.change))
        assert entry.order
        for each in (entry.order, *entry.order.more):
            if each.action not in ACTIONS and not entry.void and entry is not entries[0]:
                raise Refused(
                    f"Entry {entry.number} used {each.action}, a rule that is not loaded; "
                    "name the Python file that defines it with --rules."
                )
        if not entry.acts and not entry.void:
            with suppress(Refused):
                acts = acts_of(entry.order, entry.story, world_of(rows), world_of(after))
                entry = replace(entry, acts=acts)
        found.append((entry, rows))
    return found[::-1]


def _stands(entry: Entry, rows: Rows, then: Rows, seed: str) -> bool:
    """Whether it is to keep its recorded change, as the rule or its reading has changed since.

    That shows if it turns out otherwise even on the rows as they were `then`. It can keep the
    change only if the correction has left alone every row that it changed.
    """
    if entry.void or any(rows.get(key) != before for key, (before, _) in entry.change.items()):
        return False
    again, _ = _played_again(then, entry, None, seed)
    return world_of(changed(then, again.change)) != world_of(changed(then, entry.change))


def _played_again(rows: Rows, entry: Entry, instead: Order | None, seed: str) -> tuple[Entry, str]:
    """An entry as it now turns out, perhaps with an order `instead` of its own, and a note."""
    assert entry.order
    own = entry.order.but(rolls="", real=False, yes=False)
    order = instead or own
    world, replay = world_of(rows), Replay(entry, f"{seed}:{entry.number}")
    is_same = order.but(answers=order.answers or own.answers, real=False, yes=False) == own
    try:
        if is_same:
            step = replay.same_acts(world, own)
        else:
            step = replay.play(world, with_same_actors(order, own, entry.acts))
    except Refused as refusal:
        if instead:
            raise
        return _voided(entry, str(refusal)), "" if entry.void else f"no longer applies. {refusal}"
    again = completed_entry(entry, rows, world, order.but(real=False), step)
    if is_same:
        again = replace(again, acts=entry.acts, spare=tuple(replay.unused))
    new = [each for each in _said(step.story) if each not in _said(entry.story)]
    note = " ".join([*replay.notes, *new])
    return again, f"applies again. {note}".strip() if entry.void else note


def _voided(entry: Entry, reason: str) -> Entry:
    """It keeps its story, so that it has the same dice if it comes to apply again."""
    return replace(entry, void=reason, change={}, public=(), deaths=())


def _said(story: Sequence[Event]) -> list[str]:
    """Its lines, less those that only give the time."""
    return [e.text for e in story if isinstance(e, Said) and not e.text.startswith("[Day ")]
