"""The Normal Human's numbers, and how it comes and goes. Its averages are `Sheet.average`."""

from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from hitdice.dice import Dice, parse
from hitdice.dice.terms import Chance
from hitdice.errors import Refused
from hitdice.forms.scalars import read_name
from hitdice.rules.adventure.characters import add_creatures
from hitdice.rules.adventure.checks import tally
from hitdice.rules.adventure.sheet_values import ARMOURS, SYSTEMS, written
from hitdice.rules.core import (
    Common,
    Condition,
    Count,
    Creature,
    Edge,
    Group,
    HitDice,
    Positive,
    Roll,
    Rules,
    Score,
    Settings,
    Sheet,
    Side,
    World,
    action,
)
from hitdice.rules.core.sheet import MOST_HIT_DICE

UNSETTLED = "unsettled"
ONE = "normal-human Clerk"


class NormalHuman(Settings, frozen=True):
    name: ClassVar[str] = "normal_human"

    hd: Annotated[int, Meta(ge=1, le=MOST_HIT_DICE)] = 1
    """A Normal Human's hit dice."""
    hp: Positive = 4
    """A Normal Human's hit points, which are not rolled."""
    ac: int = 12
    """A Normal Human's ascending armour class when it wears no armour."""
    speed: Count = 30
    """A Normal Human's movement, in feet."""
    morale: Count = 7
    """A Normal Human's morale score."""
    crowd: Positive = 11
    """The fewest people among whom a Normal Human can vanish."""
    vanishes: Roll = "3-in-6"
    """The chance that it vanishes in a crowd, though its own die always shows the average."""
    unsettles_wis: Score = 10
    """A lone Normal Human unsettles anyone with this much Wis or more."""
    unsettled_turns: Positive = 1
    """Turns for which someone stays unsettled."""
    average_scores: tuple[Score, Score] = (10, 11)
    """The lowest and highest ability scores that count as average in the theft of a name."""
    drift: Positive = 1
    """How far each of a victim's numbers moves towards average in a day of the theft."""
    hunt_hours: Positive = 24
    """Hours that one hunt for the thief of a name takes."""
    right_suspect: Roll = "1-in-6"
    """The chance that the suspect found by a hunt is the thief."""

    def __post_init__(self) -> None:
        if not (parse(self.vanishes).chance and parse(self.right_suspect).chance):
            raise ValueError("vanishes and right_suspect are chances, such as 1-in-6")
        if self.average_scores[0] > self.average_scores[1]:
            raise ValueError("average_scores are the lowest and then the highest")

    def normal(self, sheet: Sheet) -> Sheet:
        """A sheet with its numbers, in place of whatever was there."""
        return replace(
            sheet,
            class_="",
            level=0,
            primes=(),
            hd=HitDice(self.hd),
            hp=self.hp,
            ac=None if sheet.armour != "none" else self.ac,
            attack=None,
            save=None,
            movement=self.speed,
            morale=self.morale,
            attacks=sheet.attacks[:1],
            average=True,
        )


def lucky(dice: Dice, chance: str, edge: Edge, by: Creature, why: str) -> bool:
    """A secret chance such as 1-in-6, which a modifier of +1 makes 2-in-6."""
    term = parse(chance).term
    assert isinstance(term, Chance)
    widened = f"{min(term.sides, max(0, term.at_most + edge.modifier))}-in-{term.sides}"
    return bool(edge.roll(dice, widened, by=by, why=why, secret=True))


def is_one(creature: Creature) -> bool:
    return creature.average and not creature.out


def check_is_one(world: World, creature: Creature) -> None:
    if creature.out:
        raise Refused(creature.unable)
    world.forbid(not creature.average and f"{creature} is not a Normal Human.")


def monster_rules(world: World, health: str = "") -> Rules:
    return world.house.rules(health or world.rules[Common].monsters)


def none_met(world: World) -> bool:
    return not any(map(is_one, world.creatures))


@action(example="normal-human --count 3", rare=none_met)
def normal_human(
    dice: Dice,
    world: World,
    name: str = "Normal Human",
    *,
    count: Roll = "1",
    armour: Annotated[str, ARMOURS] = "none",
    weapon: str = "weapon",
    side: Side = "foes",
    health: Annotated[str, SYSTEMS] = "",
    hidden: bool = False,
) -> World:
    """Add a Normal Human: a monster whose every die shows its average.

    count: How many, or dice for that.
    armour: What it wears, in place of its own armour class.
    weapon: Such as dagger, or "cleaver 1d6".
    health: Its health system, if not that of other monsters.
    hidden: The players do not know that it is there.
    """
    rules = monster_rules(world, health)
    sheet = written(Sheet(read_name(name), side, hidden=hidden), rules, "armour", armour)
    sheet = written(sheet, rules, "attacks", weapon)
    if len(sheet.attacks) > 1:
        raise Refused("A Normal Human has one weapon attack; `set` its attacks to give it more.")
    return add_creatures(dice, world, rules[NormalHuman].normal(sheet), rules, count)


@action(
    example=(ONE, "vanish Clerk 11"),
    card=lambda each: is_one(each) and not each.sheet.hidden,
    rare=none_met,
)
def vanish(
    dice: Dice, world: World, humans: Group, crowd: Count, edge: Edge
) -> tuple[list[Creature], str]:
    """Have a Normal Human lose itself in a crowd, so that the players no longer see it.

    crowd: How many people it is among.
    """
    gone = []
    for each in humans:
        check_is_one(world, each)
        book = each.rules[NormalHuman]
        if crowd < book.crowd:
            world.forbid(f"{each} vanishes only among {book.crowd} or more people, not {crowd}.")
        if lucky(dice, book.vanishes, edge, each, "vanishing"):
            # With no `about`, since what is said about the hidden is kept from the players.
            dice.say(f"{each} is lost in the crowd.", public=not each.sheet.hidden)
            gone.append(each.with_sheet(hidden=True))
        else:
            dice.say(f"{each} fails to vanish.", public=False)
    return gone, tally([each.name in map(str, gone) for each in humans], "vanished", "seen")


@action(example=(ONE, "meet Clerk"), card=lambda each: 2 if is_one(each) else 0, rare=none_met)
def meet(dice: Dice, world: World, humans: Group, *, by: Group = ()) -> World:
    """Meet Normal Humans. One that is by itself unsettles anyone wise enough to notice.

    by: Who meets them; without this, the party.
    """
    for each in humans:
        check_is_one(world, each)
    world = world.put(*(each.with_sheet(hidden=False) for each in humans))
    if len(humans) > 1:
        dice.say(f"{len(humans)} Normal Humans together unsettle nobody.", public=False)
        return world
    book, turn = humans[0].rules[NormalHuman], world.rules[Common].turn_seconds
    present = [each for each in by or world.party if not each.out and each != humans[0]]
    wise = [each for each in present if each.score("wis") >= book.unsettles_wis]
    if not wise:
        dice.say(f"Nobody has the Wis ({book.unsettles_wis}) to be unsettled.", public=False)
    for each in wise:
        dice.say(f"{each} is unsettled.", each)
        others = (held for held in each.conditions if held.name != UNSETTLED)
        unease = Condition(UNSETTLED, book.unsettled_turns * turn)
        world = world.put(each.but(conditions=(*others, unease)))
    return world
