"""What the journal holds."""

import re
from typing import Literal

from msgspec import Struct, ValidationError
from msgspec.structs import replace

from hitdice.campaign.orders import Order
from hitdice.campaign.state_rows import Change, Rows, change_between, rows_of, world_of
from hitdice.engine import Chosen, Event, Rolled, Said
from hitdice.errors import Refused
from hitdice.rules.core import World
from hitdice.rules.core.clock import Moment


class Entry(Struct, frozen=True, kw_only=True):
    """One thing that happened. Entries that stand form a chain, each on its `parent`."""

    number: int
    kind: Literal["do", "undo", "redo", "correct"] = "do"
    line: str
    written: str = ""
    """The real time, in UTC."""
    clock: int
    """The game time at which it began."""
    order: Order | None = None
    story: tuple[Rolled | Chosen | Said, ...] = ()
    verdict: str = ""
    public: tuple[str, ...] = ()
    """All that the players may read of it."""
    change: Change = {}
    parent: int = 0
    """The entry that stood last before it, or the one that an undo or a redo acts on."""
    head: int = 0
    """The last entry that stands once it is written."""
    undone: int = 0
    """The undo that `redo` would take back once it is written."""
    revised: tuple["Entry", ...] = ()
    """For a correction: earlier entries as they now read."""
    void: str = ""
    """Why it no longer counts, if a correction has struck it out or left it impossible."""


class Pending(Struct, frozen=True):
    """An order that has stopped for a choice or for real dice."""

    id: int
    order: Order
    """With only the rolls and answers that it has not yet used."""
    seed: str
    story: tuple[Rolled | Chosen | Said, ...]


def completed_entry(
    entry: Entry,
    stored: Rows,
    before: World,
    order: Order,
    after: World,
    story: tuple[Event, ...],
    verdict: str,
) -> Entry:
    """An entry filled in with what an order did.

    `stored` is `before` as it was read, which writing it again might spell in another way.
    """
    rows = rows_of(after)
    # What is stored must open again, whatever a rule has put in the state.
    try:
        world_of(rows)
    except ValidationError as error:
        raise Refused(f"That would leave a value that cannot be stored: {error}.") from None
    return replace(
        entry,
        line=order.line,
        clock=before.clock,
        order=order,
        story=story,
        verdict=verdict,
        public=public_lines(story, before, after),
        change=change_between(stored, rows),
        void="",
    )


def as_corrected(standing: list[Entry]) -> list[Entry]:
    """Entries as the corrections among them have left them."""
    latest = {each.number: each for entry in standing for each in entry.revised}
    return [latest.get(each.number, each) for each in standing]


def tidied(story: list[Event]) -> tuple[Event, ...]:
    """A story with a time only before lines that happen at it."""
    kept: list[Event] = []
    stamp = ""
    for event in story:
        if isinstance(event, Said) and isinstance(event.text, Moment):
            stamp = event.text
        else:
            kept += [Said(f"[{stamp}]", public=False), event] if stamp else [event]
            stamp = ""
    return tuple(kept)


def public_lines(story: tuple[Event, ...], before: World, after: World) -> tuple[str, ...]:
    """The party's own rolls, and what is said openly or of the party alone."""
    everyone = (*before.creatures, *after.creatures)
    hidden = {each.name for each in after.creatures if each.sheet.hidden}
    hidden |= {
        each.name for each in before.creatures if each.sheet.hidden and each.name not in after
    }
    party = {each.name for each in everyone if each.in_party} - hidden

    def seen(event: Event) -> bool:
        if isinstance(event, Said):
            if event.public is None:
                return bool(event.about) and party.issuperset(event.about)
            return event.public and hidden.isdisjoint(event.about)
        return isinstance(event, Rolled) and not event.secret and event.by in party

    return tuple(for_players(event) for event in story if seen(event))


def for_players(event: Event) -> str:
    """The number that a roll needs would give away a monster's armour class."""
    if isinstance(event, Rolled):
        return str(replace(event, why=re.sub(r" \(-?\d+ or (more|less)\)$", "", event.why)))
    return str(event)
