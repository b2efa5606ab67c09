"""What the journal holds."""

from typing import Literal

from msgspec import Struct, ValidationError
from msgspec.structs import replace

from hitdice.campaign.orders import Order
from hitdice.campaign.perform_order import Step
from hitdice.campaign.public_view import Secrets, public_lines, rescreened
from hitdice.campaign.state_rows import (
    Change,
    Rows,
    StateChanged,
    change_between,
    rows_of,
    world_of,
)
from hitdice.campaign.who_acted import acts_of
from hitdice.engine import Chosen, Rolled, Said
from hitdice.errors import Refused
from hitdice.rules.core import World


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
    acts: tuple[Order, ...] = ()
    """What the order came to, with everyone named, if it left that to the moment."""
    story: tuple[Rolled | Chosen | Said, ...] = ()
    spare: tuple[Rolled | Chosen, ...] = ()
    """Its rolls and choices that a correction left unused, in case another needs them again."""
    verdict: str = ""
    public: tuple[str, ...] = ()
    """All that the players may read of it."""
    deaths: tuple[str, ...] = ()
    """Those who lived before it, and not after."""
    screened: bool = False
    """Whether `public` has passed `Secrets.allows`. Entries from before that was so have not."""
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
    head: int | None = None
    """The last entry that stood when it was given."""


def completed_entry(entry: Entry, stored: Rows, before: World, order: Order, step: Step) -> Entry:
    """An entry filled in with what an order did.

    `stored` is `before` as it was read, which writing it again might spell in another way.
    """
    rows, living = rows_of(step.world), {each.name for each in before.creatures if each.alive}
    # What is stored must open again, whatever a rule has put in the state.
    try:
        world_of(rows)
    except (ValidationError, StateChanged) as error:
        cause = error.__cause__ or error
        raise Refused(f"That would leave a value that cannot be stored: {cause}.") from None
    return replace(
        entry,
        line=order.line,
        clock=before.clock,
        order=order,
        acts=acts_of(order, step.story, before, step.world),
        story=step.story,
        verdict=step.verdict,
        public=public_lines(order, step.story, before, step.world),
        deaths=tuple(e.name for e in step.world.creatures if not e.alive and e.name in living),
        screened=True,
        change=change_between(stored, rows),
        void="",
    )


def as_corrected(standing: list[Entry]) -> list[Entry]:
    """Entries as the corrections among them have left them."""
    latest = {each.number: each for entry in standing for each in entry.revised}
    return [latest.get(each.number, each) for each in standing]


def screened(entries: list[Entry], world: World) -> list[Entry]:
    """Entries fit to be read to the players, even those that were not screened when written."""
    secrets = Secrets(world)
    return [
        each
        if each.screened
        else replace(each, public=rescreened(each.public, each.story, secrets))
        for each in entries
    ]
