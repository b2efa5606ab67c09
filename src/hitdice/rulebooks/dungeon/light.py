"""Torches and lanterns."""

from typing import Annotated

from hitdice.dice import Dice
from hitdice.errors import Refused
from hitdice.names import look_up
from hitdice.rulebooks.dungeon.places import settings_at
from hitdice.rulebooks.dungeon.settings import Dungeon
from hitdice.rules.adventure.timers import Timer
from hitdice.rules.core import Among, Common, Creature, Mark, World, action, counted
from hitdice.rules.core.carried_items import is_kind
from hitdice.rules.core.wording import Bookkeeping


class Light(Timer, frozen=True, kw_only=True):
    """Its `name` is its kind."""

    bearer: str

    @property
    def title(self) -> str:
        return f"{self.bearer}'s {self.name}"

    def ends(self, dice: Dice, world: World) -> World:
        dice.say(Bookkeeping(f"{self.title} goes out."), public=not self.secret)
        if not lights(world):
            dice.say(Bookkeeping("The party has no light."), public=not self.secret)
        return world

    def describe(self, world: World) -> Mark:
        is_last_turn = (self.left or 0) <= world.rules[Common].turn_seconds
        return Mark(self.title, self.left, is_last_turn, self.secret, is_vital=True)


def lights(world: World) -> list[Timer]:
    """The party's, with the timer of a light spell or one that the GM has named for a light."""
    kinds = (*world.rules[Dungeon].lights, "light")
    return [e for e in world.all(Timer) if not e.secret and any(is_kind(e.name, k) for k in kinds)]


def fuel_of(world: World, kind: str, *holders: Creature) -> str:
    """What they or the stores have to burn in that kind of light, if anything."""
    uses = world.rules[Dungeon].lights[kind].uses
    return next((each for each in uses if world.stock(each, *holders)), "")


@action(example=("give Wick torches 6", "light torch --by Wick"), card=lambda each: 0)
def light(
    dice: Dice,
    world: World,
    kind: Annotated[str, Among(lambda rules: rules[Dungeon].lights)] = "torch",
    *,
    by: Creature | None = None,
) -> World:
    """Light a torch, or a flask of oil in a lantern. It uses one up, and burns as time passes.

    by: Who carries it. Left out, someone who has one.
    """
    sources = settings_at(world).lights
    spellings = {fuel: name for name, each in sources.items() for fuel in each.uses}
    kind = look_up("light called", kind, spellings | {name: name for name in sources})
    bearer = by or _bearer(world, kind)
    world.forbid(bearer.unable)
    allies = [
        each for each in world.creatures if each.sheet.side == bearer.sheet.side and not each.out
    ]
    holders = [bearer] if fuel_of(world, kind, bearer) else allies
    fuel = fuel_of(world, kind, *holders) or sources[kind].uses[0]
    world, turns = world.use(fuel, 1, *holders), sources[kind].turns
    dice.say(Bookkeeping(f"{bearer} lights a {kind}, for {counted(turns, 'turn')}."), bearer)
    dice.say(f"The party has {world.stock(fuel, *allies)} {fuel} left.", public=False)
    seconds = turns * world.rules[Common].turn_seconds
    return world.with_(
        Light(name=kind, bearer=bearer.name, left=seconds, secret=not bearer.in_party)
    )


def _bearer(world: World, kind: str) -> Creature:
    """By choice, one who has their own fuel, and a hand that holds no shield."""
    able = [each for each in world.party if not each.unable and not each.sheet.hidden]
    if not able:
        raise Refused(f"Nobody in the party can light a {kind}.")
    uses = world.rules[Dungeon].lights[kind].uses
    return min(able, key=lambda e: (not any(map(e.pack.count, uses)), e.sheet.shield))
