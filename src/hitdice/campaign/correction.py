"""Striking or correcting an old entry: everything since is played again with the same dice."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from hitdice.campaign.acts import acts_of
from hitdice.campaign.differences import differences
from hitdice.campaign.entries import Entry, completed_entry
from hitdice.campaign.orders import Order
from hitdice.campaign.replay import Replay
from hitdice.campaign.state_rows import Rows, changed, reverse, world_of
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
    rows, since = _rewound(rows, since)
    revised, notes = [], []
    for entry in since:
        is_first = entry.number == number
        if is_first and not order:
            revised.append(_voided(entry, STRUCK))
        elif is_first or entry.void != STRUCK:
            again, note = _played_again(rows, entry, order if is_first else None, seed)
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


def _rewound(rows: Rows, entries: list[Entry]) -> tuple[Rows, list[Entry]]:
    """The rows as they were before some entries, and those with any acts that they lack."""
    found = []
    for entry in reversed(entries):
        after, rows = rows, changed(rows, reverse(entry.change))
        if entry.order and not entry.acts and not entry.void:
            with suppress(Refused):
                acts = acts_of(entry.order, entry.story, world_of(rows), world_of(after))
                entry = replace(entry, acts=acts)
        found.append(entry)
    return rows, found[::-1]


def _played_again(rows: Rows, entry: Entry, instead: Order | None, seed: str) -> tuple[Entry, str]:
    """An entry as it now turns out, perhaps with an order `instead` of its own, and a note."""
    assert entry.order
    own = entry.order.but(rolls="", real=False, yes=False)
    order = instead or own
    for each in (order, *order.more):
        if each.action not in ACTIONS:
            raise Refused(
                f"Entry {entry.number} used {each.action}, a rule that is not loaded; "
                "name the Python file that defines it with --rules."
            )
    world, replay = world_of(rows), Replay(entry, f"{seed}:{entry.number}")
    is_same = order.line == own.line and not order.rolls and order.answers in ({}, own.answers)
    try:
        step = (
            replay.same_acts(world, own) if is_same else replay.play(world, _by_same(order, entry))
        )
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


def _by_same(order: Order, entry: Entry) -> Order:
    """A corrected `hit` is by the same attacker, unless it names another."""
    if len(entry.acts) == 1 and entry.acts[0].action == order.action:
        by = {key: name for key, name in entry.acts[0].args.items() if key == "by"}
        return order.but(args=by | order.args)
    return order


def _voided(entry: Entry, reason: str) -> Entry:
    """It keeps its story, so that it has the same dice if it comes to apply again."""
    return replace(entry, void=reason, change={}, public=())


def _said(story: Sequence[Event]) -> list[str]:
    """Its lines, less those that only give the time."""
    return [e.text for e in story if isinstance(e, Said) and not e.text.startswith("[Day ")]
