"""Work that takes time: it occupies its actor, and finishes when due unless it is cut short."""

from typing import ClassVar

from hitdice.dice import Dice
from hitdice.errors import Refused
from hitdice.rules.core.creature import Creature
from hitdice.rules.core.summary import Mark
from hitdice.rules.core.time import span
from hitdice.rules.core.wording import Bookkeeping
from hitdice.rules.core.world import Ongoing, World


class Task(Ongoing, frozen=True, kw_only=True):
    """A subclass says what it is `doing`, holds what it must remember, and defines `ends`."""

    doing: ClassVar[str]
    actor: str = ""
    """Nobody, when it is someone hired."""
    patient: str = ""

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, (self.actor, self.patient))))

    def __str__(self) -> str:
        return f"{self.actor or 'Someone hired'} is {self.doing} {self.patient}".strip()

    @property
    def left_out(self) -> str:
        return str(self)

    def hindrance(self, world: World) -> str:
        """Why it cannot go on, or nothing if it can."""
        if self.patient and not world[self.patient].alive:
            return f"{self.patient} is dead."
        return world[self.actor].unable if self.actor else ""

    def verdict(self, before: World, after: World) -> str:
        """How it has turned out, in a word or two, for the odds."""
        return ""

    def abandoned(self, dice: Dice, world: World) -> World:
        """It was cut short, and has been taken out of `world`."""
        return world

    def settle(self, dice: Dice, world: World) -> World:
        if not all(name in world for name in self.names):
            return world.without(self)
        if reason := self.hindrance(world):
            dice.say(f"The {self.doing} stops short: {reason}", *self.names)
            return self.abandoned(dice, world.without(self))
        return world

    def describe(self, world: World) -> Mark:
        return Mark(str(self), self.left, secret=not all(world[e].in_party for e in self.names))


def task_of(world: World, name: str) -> Task | None:
    """What a creature is busy with."""
    return next((task for task in world.all(Task) if task.actor == name), None)


def tasks_of(world: World, creature: Creature) -> frozenset[str]:
    """What a creature is doing or undergoing."""
    return frozenset(task.doing for task in world.all(Task) if creature.name in task.names)


def ready(world: World, actor: Creature) -> None:
    """Refuse if a creature is in no state to act, or is busy."""
    world.forbid(actor.unable)
    _free(world, actor.name)


def _free(world: World, name: str) -> None:
    if task := task_of(world, name):
        world.forbid(f"{task} for {span(task.left or 0)} more; `wait` for that, or `stop` it.")


def begin(dice: Dice, world: World, task: Task) -> World:
    """Start a task, unless its actor is busy or someone is already doing it for that patient."""
    if reason := task.hindrance(world):
        raise Refused(reason)  # Not to be overruled: it would stop short at once.
    if task.actor:
        _free(world, task.actor)
    for other in world.all(type(task)):
        if task.patient and other.patient == task.patient:
            raise Refused(f"{other} already.")
    dice.say(Bookkeeping(f"{task}, which takes {span(task.left or 0)}."), *task.names)
    return world.with_(task)


def free_hands(world: World, patient: Creature) -> list[Creature]:
    """Those of a patient's side who could start on something now, the patient last."""
    allies = [each for each in world.creatures if each.sheet.side == patient.sheet.side]
    free = [each for each in allies if not each.unable and not task_of(world, each.name)]
    return sorted(free, key=lambda each: each.name == patient.name)
