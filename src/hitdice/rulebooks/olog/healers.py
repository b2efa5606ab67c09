"""Who does the work of healing, and work that fills a round."""

from collections.abc import Callable
from typing import ClassVar

from hitdice.dice import Dice
from hitdice.errors import Refused
from hitdice.rulebooks.olog.body import TEMPLATES, Body
from hitdice.rules.core import Common, Creature, Task, World, free_hands, ready
from hitdice.rules.fight.turns import has_acted


class Occupied(Task, frozen=True, kw_only=True):
    """Its dice have been rolled, but the actor can do nothing else until the round is over."""

    doing: ClassVar[str] = "round's work"
    deed: str

    def __str__(self) -> str:
        return f"{self.actor} is {self.deed}"

    def settle(self, dice: Dice, world: World) -> World:
        return world if self.actor in world else world.without(self)


def spend_round(world: World, actor: Creature, deed: str) -> World:
    ready(world, actor)
    world.forbid(has_acted(world, actor) and f"{actor} has had a turn this round.")
    return world.with_(
        Occupied(actor=actor.name, deed=deed, left=actor.rules[Common].round_seconds)
    )


def skill(creature: Creature) -> int:
    """How good a healer it is: by Medic templates, and then by any medical skill."""
    templates = TEMPLATES.index(creature.health.medic) if isinstance(creature.health, Body) else 0
    return 2 * templates + creature.sheet.medical


def ally(
    world: World,
    patient: Creature,
    rank: Callable[[Creature], int] = skill,
    *,
    or_self: bool = False,
) -> Creature:
    """The best of a patient's side who is free."""
    free = [each for each in free_hands(world, patient) if or_self or each.name != patient.name]
    if not free:
        raise Refused(f"Nobody is free to see to {patient}; `wait`, or name someone with --by.")
    return max(free, key=lambda each: (not has_acted(world, each), rank(each)))
