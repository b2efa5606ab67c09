"""The table's record of a fight: who is in it, in what order, and how far it has gone."""

import re
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from hitdice.errors import Refused
from hitdice.rules.core import Creature, Group, Ongoing, Side, World
from hitdice.rules.fight.circumstances import side_of
from hitdice.rules.fight.morale import MoraleRecord


class Place(Struct, frozen=True, omit_defaults=True):
    """A place in the turn order."""

    name: str
    initiative: int
    side: Side
    """The side that it came in on."""
    done: bool = False
    gone: bool = False
    """It has fled, or given up."""
    target: str = ""
    """Whom it last went for."""


class Lineup(Ongoing, frozen=True, kw_only=True):
    order: tuple[Place, ...] = ()
    up: str = ""
    """Whose turn it is; nobody's, once all have had theirs."""
    round: int = 1
    since: int
    """The clock at the start of this round."""
    idle: int = 0
    """Seconds that have been waited out since the GM last began a round."""
    surprised: tuple[Side, ...] = ()
    party: MoraleRecord = MoraleRecord()
    foes: MoraleRecord = MoraleRecord()
    width: int = 0
    distance: int = 0
    """The last round in which the sides are apart."""

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)

    def place(self, name: str) -> Place | None:
        return next((each for each in self.order if each.name == name), None)

    def keeps_up(self, name: str) -> str:
        place = self.place(name)
        return f"{name} is in a fight." if place and not place.gone else ""

    def placed(self, creature: Creature) -> Place:
        if place := self.place(creature.name):
            return place
        raise Refused(f"{creature} is not in the fight; they can `join` it.")

    def marked(self, name: str, **changes: Any) -> Self:
        order = (replace(e, **changes) if e.name == name else e for e in self.order)
        return self.but(order=tuple(order))

    def present(self, world: World, side: Side | None = None) -> Group:
        """Those who have not left, in turn order."""
        named = {each.sheet.name: each for each in world.creatures}
        here = (named[each.name] for each in self.order if not each.gone)
        return tuple(each for each in here if side in (None, side_of(each)))

    def enemies(self, world: World, creature: Creature) -> Group:
        """Those standing against it, in turn order."""
        return tuple(
            e for e in self.present(world) if e.standing and side_of(e) != side_of(creature)
        )

    def is_surprised(self, creature: Creature) -> bool:
        return self.round == 1 and side_of(creature) in self.surprised


def typed(name: str) -> str:
    """A name as one word of a typed line."""
    name = re.sub(r"^([^\W\d]+) (\d+)$", r"\1\2", name)
    return '"' + name.replace('"', '\\"') + '"' if " " in name or '"' in name else name
