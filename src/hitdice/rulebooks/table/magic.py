"""What a magic-user can do with time: read and detect magic, and write scrolls."""

from typing import ClassVar

from hitdice.dice import Dice
from hitdice.errors import Refused
from hitdice.rulebooks.table.spells import LEARNED, Magic, SpellName, casts, known, must_know
from hitdice.rules.core import (
    MINUTE,
    WEEK,
    Common,
    Creature,
    Duration,
    Task,
    World,
    action,
    begin,
    money,
    moves_of,
    ready,
    span,
)
from hitdice.rules.fight.move_actions import make_move


class ReadingMagic(Task, frozen=True, kw_only=True):
    doing: ClassVar[str] = "reading magic"

    def ends(self, dice: Dice, world: World) -> World:
        dice.say(f"{self.actor} has read the magic writing.", self.actor)
        return world


class DetectingMagic(Task, frozen=True, kw_only=True):
    doing: ClassVar[str] = "detecting magic"

    def ends(self, dice: Dice, world: World) -> World:
        dice.say(f"{self.actor} now knows what here is magical.", self.actor)
        return world


def _study(
    dice: Dice,
    world: World,
    caster: Creature,
    work: type[Task],
    spell: str,
    cast: bool,
    time: int | None,
) -> World:
    magic = caster.rules[Magic]
    ready(world, caster)
    if cast:
        if time:
            raise Refused("Casting the spell takes no time; leave out --cast or --time.")
        learned, name = known(world, caster, spell), magic.shown(spell)
        if move := next((e for e in moves_of(caster) if e.name == spell.lower()), None):
            world = make_move(dice, world, caster, move, (caster,))
            return work(actor=caster.name).ends(dice, world)
        world.forbid(spell.lower() in caster.sheet.spells and f"{caster} has cast {name} already.")
        world.forbid(not learned and f"{caster} does not know {name}; they can `learn` it.")
        using = f", using {learned.components}" if learned and learned.components else ""
        dice.say(f"{caster} casts {name}{using}.", caster)
        return work(actor=caster.name).ends(dice, world)
    least = magic.at_will_minutes * MINUTE
    _only_casters(world, caster, "does that at will")
    world.forbid(time is not None and time < least and f"That takes {span(least)} or more.")
    return begin(dice, world, work(actor=caster.name, left=time or least))


def _only_casters(world: World, caster: Creature, does: str) -> None:
    magic = caster.rules[Magic]
    if not magic.is_caster(caster):
        world.forbid(f"Only a {' or '.join(magic.casters)} {does}, and {caster} is not one.")


@action(example=(LEARNED[0], "read-magic Ada"), card=casts)
def read_magic(
    dice: Dice, world: World, caster: Creature, *, cast: bool = False, time: Duration | None = None
) -> World:
    """Read magic writing, which a magic-user can do at will in 10 minutes or more.

    cast: At once, by casting the spell. If it is memorised, that spends it.
    time: How long it takes, if longer.
    """
    return _study(dice, world, caster, ReadingMagic, "Read Magic", cast, time)


@action(example=(LEARNED[0], "detect-magic Ada"), card=casts)
def detect_magic(
    dice: Dice, world: World, caster: Creature, *, cast: bool = False, time: Duration | None = None
) -> World:
    """Detect magic, which a magic-user can do at will in 10 minutes or more.

    cast: At once, by casting the spell. If it is memorised, that spends it.
    time: How long it takes, if longer.
    """
    return _study(dice, world, caster, DetectingMagic, "Detect Magic", cast, time)


class Scribing(Task, frozen=True, kw_only=True):
    doing: ClassVar[str] = "writing"
    scroll: str

    def __str__(self) -> str:
        return f"{self.actor} is writing a {self.scroll}"

    def ends(self, dice: Dice, world: World) -> World:
        writer = world[self.actor]
        dice.say(f"{writer} finishes a {self.scroll}.", writer)
        return world.put(writer.but(pack=writer.pack.add(self.scroll)))


@action(example=(*LEARNED, "scribe Ada Knock Knock --wait"), card=casts)
def scribe(dice: Dice, world: World, caster: Creature, spell: SpellName) -> World:
    """Write a scroll of a known spell, for 100 gp and a week for each of its levels.

    The coin is paid at the start, and is lost if the work is stopped.
    """
    magic, coins = caster.rules[Magic], world.rules[Common].coins
    _only_casters(world, caster, "writes scrolls")
    if caster.sheet.level < magic.scrolls_from_level:
        world.forbid(f"Scrolls are written from level {magic.scrolls_from_level}.")
    chosen = must_know(world, caster, spell)
    price = chosen.level * magic.scroll_gp * coins["gp"]
    world = world.pay(price, caster)
    dice.say(f"{caster} spends {money(price, coins)} on materials.", caster)
    scroll = f"scroll of {magic.shown(chosen.name).replace(',', '')}"
    time = chosen.level * magic.scroll_weeks * WEEK
    return begin(dice, world, Scribing(actor=caster.name, scroll=scroll, left=time))
