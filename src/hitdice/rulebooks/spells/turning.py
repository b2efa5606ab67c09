"""Turning undead."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from hitdice.dice import Dice
from hitdice.errors import Refused
from hitdice.rules.core import (
    EVERYONE,
    Count,
    Creature,
    Effect,
    Group,
    Move,
    Roll,
    Settings,
    Trait,
    World,
    action,
    die,
)
from hitdice.rules.fight.effects import ByHitDice, Dismiss, whole_hit_dice
from hitdice.rules.fight.move_actions import make_move

UNDEAD = "undead"


class Turning(Settings, frozen=True):
    name: ClassVar[str] = "turning"
    in_fights: ClassVar[bool] = True

    turners: tuple[str, ...] = ("cleric",)
    """The classes that can turn undead."""
    turning_dice: Roll = "2d6"
    """The dice rolled to turn undead; higher is better."""
    needs: tuple[int, ...] = (7, 9, 11)
    """The rolls that turn the first columns at level 1; each level moves them one column on."""
    turned_columns: Count = 2
    """How many columns before those needing a roll are just turned; weaker ones are destroyed."""
    columns: tuple[int, ...] = (1, 2, 2, 3, 4, 5, 6, 9)
    """The most hit dice in each column; of two alike, the second is for undead with a power."""
    hit_dice_turned: Roll = "2d6"
    """The roll for how many hit dice of undead are affected, the weakest first."""


def column_of(creature: Creature) -> int | None:
    """Its column from 0, if it is undead and is in one."""
    powers = [each.power for each in creature.powers]
    if UNDEAD not in powers:
        return None
    columns = creature.rules[Turning].columns
    most = next((each for each in columns if whole_hit_dice(creature) <= each), None)
    if most is None:
        return None
    return columns.index(most) + (columns.count(most) - 1 if len(powers) > 1 else 0)


class Tried(Trait, frozen=True):
    """By habit a cleric tries once a fight."""

    def before_fight(self, creature: Creature) -> Creature:
        return creature.without(self)


class TurnUndead(Move, frozen=True):
    example: ClassVar[tuple[str, ...]] = ("set foes powers undead",)

    level: int

    @classmethod
    def open_to(cls, creature: Creature) -> Iterable[Move]:
        sheet = creature.sheet
        if not sheet.level or sheet.class_ not in creature.rules[Turning].turners:
            return ()
        return (cls(sheet.level, name="turn undead", most=EVERYONE, urgency=58),)

    def can_matter(self, everyone: Sequence[Creature]) -> bool:
        return any(map(self.reaches, everyone))

    def reaches(self, target: Creature) -> bool:
        return target.alive and column_of(target) is not None

    def wants(self, target: Creature) -> bool:
        ahead = self.rank(target) - (self.level - 1)
        return target.standing and ahead < len(target.rules[Turning].needs)

    def rank(self, target: Creature) -> int:
        return column_of(target) or 0

    def advised(self, actor: Creature, targets: int) -> bool:
        return not actor.trait(Tried)

    def make(self, dice: Dice, actor: Creature) -> tuple[Creature, Effect]:
        rules = actor.rules[Turning]
        dice.say(f"{actor} calls on the undead to be gone.", actor, public=True)
        roll = dice.roll(rules.turning_dice, by=actor, why="turning undead", good="high")
        hit_dice = dice.roll(rules.hit_dice_turned, by=actor, why="hit dice turned", good="high")
        turned = Turned(self.level, sum(roll >= each for each in rules.needs))
        return actor.without(Tried()).with_trait(Tried()), ByHitDice(turned, hit_dice, True)


class Turned(Effect, frozen=True):
    level: int
    columns_met: int
    """How many of the numbers that the cleric needs the roll has reached."""

    def land(self, dice: Dice, target: Creature) -> Creature:
        ahead = (column_of(target) or 0) - (self.level - 1)
        if ahead < -target.rules[Turning].turned_columns:
            return die(dice, target, "is destroyed")
        if ahead < self.columns_met:
            return Dismiss("turned").land(dice, target)
        dice.say(f"{target} is not turned.", target, public=True)
        if needs := target.rules[Turning].needs[ahead : ahead + 1]:
            dice.say(f"It takes {needs[0]} or more.", public=False)
        return target


def _turns(creature: Creature) -> int:
    return 2 if not creature.unable and any(TurnUndead.open_to(creature)) else 0


@action(example=("set Orc powers undead", "turn-undead Mira"), card=_turns)
def turn_undead(dice: Dice, world: World, cleric: Creature, undead: Group = ()) -> World:
    """Turn undead, the weakest first. In a fight it takes the cleric's turn.

    undead: Left out, all among the enemy that the cleric might turn.
    """
    move = next(iter(TurnUndead.open_to(cleric)), None)
    if not move:
        raise Refused(f"Only a {' or '.join(cleric.rules[Turning].turners)} turns undead.")
    return make_move(dice, world, cleric, move, undead)
