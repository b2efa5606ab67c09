"""Hunting a name's thief. The players see the same whether the suspect is right or wrong."""

from typing import ClassVar

from msgspec.structs import replace

from hitdice.dice import Dice
from hitdice.rulebooks.normal_human.drift import model
from hitdice.rulebooks.normal_human.monster import NormalHuman, lucky, monster_rules
from hitdice.rulebooks.normal_human.theft import (
    TOLD,
    free_name,
    no_theft,
    retraced,
    stolen,
    theft_of,
    unseen,
)
from hitdice.rules.core import HOUR, Creature, Edge, Task, World, action, begin


def finds_thief(dice: Dice, hunter: Creature, edge: Edge) -> bool:
    return lucky(dice, hunter.rules[NormalHuman].right_suspect, edge, hunter, "the right suspect")


class Hunting(Task, frozen=True, kw_only=True):
    doing: ClassVar[str] = "hunting"
    edge: Edge

    def __str__(self) -> str:
        return f"{self.actor} is hunting the thief of {self.patient}'s name"

    def hindrance(self, world: World) -> str:
        over = "" if theft_of(world, self.patient) else "the theft is over."
        return super().hindrance(world) or over

    def verdict(self, before: World, after: World) -> str:
        theft = theft_of(after, self.patient)
        return "the right one" if theft and theft.suspect == theft.thief else "not the right one"

    def ends(self, dice: Dice, world: World) -> World:
        hunter, victim = world[self.actor], world[self.patient]
        right = finds_thief(dice, hunter, self.edge)
        world = _trail_lost(dice, world, victim)
        theft, name = stolen(world, victim), free_name(world, "Suspect")
        # Always a new figure on the table, so that its coming tells the players nothing.
        world = world.put(model(monster_rules(world)).with_sheet(name=name))
        world = world.swap(theft, replace(theft, suspect=name))
        dice.say(f"{hunter} turns up someone who may be the one: {name}.", hunter)
        dice.say(f"{name} is {'the thief' if right else 'not the thief'}.", public=False)
        if not right:
            return world
        if not theft.at_large and world[theft.thief].sheet.hidden:
            world = _off_table(world, theft.thief)
        elif not theft.at_large:
            dice.say(f"From now on {theft.thief} is only someone like it.", public=False)
        return retraced(world, theft.thief, name)


def _trail_lost(dice: Dice, world: World, victim: Creature) -> World:
    """A suspect who was left standing, guilty or not, has slipped back among the rest."""
    last = stolen(world, victim).suspect
    if not last or last not in world or not world[last].standing:
        return world
    dice.say(f"{last} has slipped away.", public=not world[last].sheet.hidden and victim.in_party)
    return retraced(_off_table(world, last), last, unseen(world, victim.name))


def _off_table(world: World, name: str) -> World:
    return world.but(creatures=tuple(each for each in world.creatures if each.name != name))


@action(example=(*TOLD, "hunt Brakka --by Mira --wait"), card=lambda each: 0, rare=no_theft)
def hunt(
    dice: Dice, world: World, victim: Creature, edge: Edge, *, by: Creature | None = None
) -> World:
    """Spend a day hunting the thief of someone's name. Only the GM learns if the suspect is it.

    by: The hunter; without this, the victim.
    """
    stolen(world, victim)
    hunter, time = by or victim, victim.rules[NormalHuman].hunt_hours * HOUR
    return begin(dice, world, Hunting(actor=hunter.name, patient=victim.name, edge=edge, left=time))
