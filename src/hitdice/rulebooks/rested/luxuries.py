"""Taking up a luxury, paying for it, and giving it up."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from hitdice.dice import Dice
from hitdice.errors import Refused
from hitdice.forms.scalars import read_name
from hitdice.names import fold, look_up
from hitdice.rulebooks.rested.pool import (
    MOST_LUXURIES,
    Luxury,
    Reserves,
    Sleeper,
    exchanged,
)
from hitdice.rulebooks.rested.system import Rested, in_words
from hitdice.rules.adventure.coin import roll_price
from hitdice.rules.core import (
    DAY,
    Common,
    Creature,
    Duration,
    Mark,
    Ongoing,
    Pack,
    Positive,
    World,
    action,
    living,
    money,
    span,
)

TEA = "luxury Brakka tea --slots 1"


class Upkeep(Ongoing, frozen=True, kw_only=True):
    """The next payment for a luxury."""

    owner: str
    luxury: str
    every: int

    @property
    def names(self) -> tuple[str, ...]:
        return (self.owner,)

    def renamed(self, old: str, new: str) -> "Upkeep":
        return replace(self, owner=new) if self.owner == old else self

    def _kept(self, world: World) -> Luxury | None:
        if self.owner not in world or world[self.owner].out:
            return None
        luxuries = getattr(world[self.owner].health, "luxuries", ())
        return next((each for each in luxuries if each.name == self.luxury), None)

    def settle(self, dice: Dice, world: World) -> World:
        """It ends with the luxury, and a payment that was missed is made once there is coin."""
        luxury = self._kept(world)
        if luxury is None:
            return world.without(self)
        if luxury.unpaid and _can_pay(world, world[self.owner], luxury.upkeep):
            return self.ends(dice, world.without(self))
        return world

    def ends(self, dice: Dice, world: World) -> World:
        luxury, owner = self._kept(world), world[self.owner]
        if luxury is None:
            return world
        cost = f"{money(luxury.upkeep, owner.rules[Common].coins)} for the {luxury.name}"
        paid = _can_pay(world, owner, luxury.upkeep)
        if paid:
            dice.say(f"{owner} pays {cost}.", owner)
            world = _pay(world, owner, luxury.upkeep)
        elif not luxury.unpaid:
            dice.say(f"{owner} cannot pay {cost}, which does not count until it is paid.", owner)
        owner = exchanged(world[self.owner], luxury, replace(luxury, unpaid=not paid))
        return world.put(owner).with_(replace(self, left=self.every))

    def describe(self, world: World) -> Mark:
        text = f"upkeep of {self.owner}'s {self.luxury}"
        owner = world[self.owner]
        return Mark(text, self.left, secret=owner.sheet.hidden or not owner.in_party)


def _can_pay(world: World, owner: Creature, price: int) -> bool:
    return (world if owner.in_party else world.but(stores=Pack())).funds(owner) >= price


def _pay(world: World, owner: Creature, price: int) -> World:
    """Pay from the owner's purse, and from the stores too if they are in the party."""
    if owner.in_party:
        return world.pay(price, owner)
    return world.but(stores=Pack()).pay(price, owner).but(stores=world.stores)


@action(example=TEA)
def luxury(
    dice: Dice,
    world: World,
    creature: Creature[Reserves],
    name: str,
    *,
    slots: Annotated[int, Meta(ge=0, le=100)] = 0,
    price: str = "",
    upkeep: str = "",
    every: Duration | None = None,
    uses: Positive | None = None,
) -> World:
    """Take up a comfort that gives a reroll in a long rest and a die in a short one.

    It must cost something: room in the pack, coin now, or upkeep.

    name: Such as tea, brandy or a masseuse.
    slots: How many items it counts as in the pack.
    price: What it costs now, such as 5gp.
    upkeep: What it costs now and again at each interval, such as 2sp.
    every: The interval of its upkeep; a week unless the settings say otherwise.
    uses: How many rests it lasts; without this, for good.
    """
    name, held = read_name(name), creature.health.luxuries
    living(creature)
    if fold(name) in creature.rules[Common].coins:
        raise Refused("Coin is not a luxury; name what it buys.")
    if any(fold(each.name) == fold(name) for each in held):
        raise Refused(f"{creature} already has {name} as a luxury.")
    if len(held) >= MOST_LUXURIES:
        raise Refused(f"A sheet holds at most {MOST_LUXURIES} luxuries.")
    once = roll_price(dice, creature.rules, price, "the price")
    kept = roll_price(dice, creature.rules, upkeep, "the upkeep")
    if every and (not kept or every < DAY):
        raise Refused("--every goes with an --upkeep, and is a day or longer.")
    if not (slots or once or kept):
        world.forbid("A luxury counts only if it has a real cost: --slots, --price or --upkeep.")
    new = Luxury(name, slots, once, kept, uses)
    world = _pay(world, creature, once + kept)
    creature = world[creature.name].with_health(luxuries=(*held, new))
    creature = creature.but(pack=creature.pack.add(name, slots))
    dice.say(f"{creature} takes up a luxury: {in_words(creature, new)}.", creature)
    if kept:
        interval = every or creature.rules[Rested].upkeep_days * DAY
        dice.say(f"The upkeep falls due again in {span(interval)}.", creature)
        world = world.with_(Upkeep(owner=creature.name, luxury=name, every=interval, left=interval))
    return world.put(creature)


@action(
    example=(TEA, "drop-luxury Brakka tea"),
    card=lambda each: each.alive and bool(each.health.luxuries),
)
def drop_luxury(dice: Dice, creature: Creature[Reserves], name: str) -> Sleeper:
    """Give up a luxury, which frees its slots and ends its upkeep."""
    held = {each.name: each for each in creature.health.luxuries}
    dropped = look_up(f"luxury of {creature}'s called", name, held)
    dice.say(f"{creature} gives up the {dropped.name}.", creature)
    return exchanged(creature, dropped)
