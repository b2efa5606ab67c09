"""The theft of a name, from the telling to its end. Only the GM is ever told who the thief is."""

from itertools import count

from msgspec.structs import replace

from hitdice.dice import Dice
from hitdice.errors import Refused
from hitdice.forms.scalars import LONGEST_NAME
from hitdice.rulebooks.normal_human.drift import Drift, changes, days_left, drifted, model, restored
from hitdice.rulebooks.normal_human.monster import ONE, NormalHuman, check_is_one, is_one, none_met
from hitdice.rules.core import (
    DAY,
    Creature,
    Gauge,
    Mark,
    Ongoing,
    Panel,
    Row,
    World,
    action,
    counted,
)

TOLD = (ONE, "tell-name Brakka Clerk")


class Theft(Ongoing, frozen=True, kw_only=True):
    """It `ends` once a day, takes its step, and starts again."""

    victim: str
    thief: str
    """A creature's name or, for a thief who is off the table, words that no name can be."""
    drift: Drift = Drift()
    suspect: str = ""
    """Whom the last hunt turned up."""

    @property
    def names(self) -> tuple[str, ...]:
        return (self.victim,) if self.at_large else (self.victim, self.thief)

    @property
    def left_out(self) -> str:
        return f"{self.victim}: the theft of their name"

    @property
    def at_large(self) -> bool:
        return "," in self.thief

    def settle(self, dice: Dice, world: World) -> World:
        # All at once, because a change of thief rewrites the others before they have settled.
        for each in world.all(Theft):
            world = world if each.victim in world else world.without(each)
        if self.victim not in world:
            return world
        if self.suspect not in ("", self.thief) and _gone(world, self.suspect):
            if self.suspect in world:
                dice.say(f"{self.suspect} was the wrong one: the theft goes on.", public=False)
            cleared = replace(self, suspect="")
            return cleared.settle(dice, world.swap(self, cleared))
        if self.at_large:
            return world
        if self.thief not in world:
            world = (
                world.swap(self, replace(self, suspect="")) if self.suspect == self.thief else world
            )
            return retraced(world, self.thief, unseen(world, self.victim))
        return undone(dice, world, self.thief) if world[self.thief].out else world

    def ends(self, dice: Dice, world: World) -> World:
        before = world[self.victim]
        if before.out:
            return world.with_(replace(self, left=DAY))
        after, drift = drifted(before, self.drift)
        if after != before:
            dice.say(f"{before} grows more ordinary: {changes(before, after)}.", before)
        if days_left(after):
            return world.put(after).with_(replace(self, drift=drift, left=DAY))
        return _replaced(dice, world, after, restored(after, drift), self.thief)

    def bars_change(self, name: str) -> str:
        taken = f"The theft of {name}'s name could not then be undone; `thief-dies` ends it first."
        return taken if name == self.victim and self.drift.health else ""

    def describe(self, world: World) -> Mark:
        return Mark(f"{self.victim}'s name is being stolen: next step", self.left, secret=True)

    def panel(self, world: World) -> Panel:
        days = max(1, days_left(world[self.victim]))
        rows = [Row("The thief", "off the table" if self.at_large else self.thief)]
        if self.suspect and self.suspect in world:
            right = "the right one" if self.suspect == self.thief else "the wrong one"
            rows.append(Row(self.suspect, right))
        victim = self.victim.replace('"', '\\"')
        return Panel(
            f"The theft of {self.victim}'s name",
            (Gauge("days until it is permanent", days, shape="number"),),
            tuple(rows),
            (f'hunt "{victim}" --wait',),
        )


def _gone(world: World, name: str) -> bool:
    return name not in world or world[name].out


def theft_of(world: World, victim: str) -> Theft | None:
    return next((each for each in world.all(Theft) if each.victim == victim), None)


def no_theft(world: World) -> bool:
    return not world.first(Theft)


def unseen(world: World, victim: str) -> str:
    """Words for a thief who is off the table. No name holds a comma."""
    taken = {each.thief for each in world.all(Theft)}
    return next(words for n in count(1) if (words := f"{victim}, thief {n}") not in taken)


def retraced(world: World, old: str, new: str) -> World:
    """The world with every theft by the thief `old` now by `new`."""
    for each in world.all(Theft):
        if each.thief == old:
            world = world.swap(each, replace(each, thief=new))
    return world


def free_name(world: World, name: str) -> str:
    stem = name[: LONGEST_NAME - 4].rstrip()
    return next(e for n in count(1) if (e := f"{stem} {n}" if n > 1 else stem) not in world)


def undone(dice: Dice, world: World, thief: str) -> World:
    """The thief is dead, and every name that it was stealing goes back."""
    for theft in world.all(Theft):
        if theft.thief == thief and theft.victim in world:
            before = world[theft.victim]
            after = restored(before, theft.drift)
            dice.say(f"The thief of {before}'s name is dead.", public=False)
            dice.say(f"{before}'s name is their own again: {changes(before, after)}.", before)
            world = world.without(theft).put(after)
    return world


def _replaced(dice: Dice, world: World, victim: Creature, life: Creature, thief: str) -> World:
    """The victim is one of them, and the thief is who the victim was. Belongings stay put."""
    name = free_name(world, f"New {victim}")
    normal = model(victim.rules)
    own = next((each for each in world.creatures if each.name == thief), normal)
    world = world.renamed(thief, name)
    sheet = replace(victim.rules[NormalHuman].normal(victim.sheet), side="others", group="")
    dice.say(f"{victim} is a Normal Human for good.", victim)
    known = "The thief" if own is normal else f"The thief, {thief},"
    dice.say(f"{known} has {victim}'s life and is now called {name}.", public=False)
    return world.put(
        victim.but(sheet=sheet, health=normal.health),
        life.with_sheet(name=name, xp=own.sheet.xp).but(pack=own.pack),
    )


@action(example=TOLD, subject="thief", card=is_one, rare=none_met)
def tell_name(dice: Dice, world: World, victim: Creature, thief: Creature | None = None) -> World:
    """Someone volunteers their true name to a Normal Human, which starts to steal it.

    Each day their numbers step toward average. The players are never told who the thief is.

    thief: Who hears it; without this, a stranger who is not on the table.
    """
    if victim.out:
        raise Refused(victim.unable)
    if victim.average:
        raise Refused(f"{victim} is a Normal Human already.")
    if theft_of(world, victim.name):
        raise Refused(f"{victim}'s name is already being stolen.")
    if thief == victim:
        raise Refused(f"{victim} cannot steal their own name.")
    if thief:
        check_is_one(world, thief)
    days = counted(max(1, days_left(victim)), "day")
    dice.say(
        f"{thief or 'A stranger'} starts to steal {victim}'s name. "
        f"As things stand, it is permanent in {days}.",
        public=False,
    )
    known = thief.name if thief else unseen(world, victim.name)
    return world.with_(Theft(victim=victim.name, thief=known, left=DAY))


def stolen(world: World, victim: Creature) -> Theft:
    theft = theft_of(world, victim.name)
    if theft is None:
        raise Refused(f"Nobody is stealing {victim}'s name.")
    return theft


@action(example=(*TOLD, "wait 2d", "thief-dies Brakka"), card=lambda each: 0, rare=no_theft)
def thief_dies(dice: Dice, world: World, victim: Creature) -> World:
    """The thief of someone's name dies, on the table or off it, and the theft is undone."""
    theft = stolen(world, victim)
    if not theft.at_large:
        world = world.put(world[theft.thief].but(death="slain"))
    return undone(dice, world, theft.thief)
