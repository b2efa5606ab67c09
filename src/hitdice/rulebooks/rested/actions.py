"""Gaining and losing hit dice, magic dice, and potions."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from hitdice.dice import Dice
from hitdice.errors import Refused
from hitdice.names import look_up
from hitdice.rulebooks.rested.pool import MOST_DICE, Reserves, Sides, Sleeper
from hitdice.rulebooks.rested.system import Rested
from hitdice.rules.adventure.coin import roll_price
from hitdice.rules.adventure.resting import heal
from hitdice.rules.core import (
    Among,
    Common,
    Creature,
    HitDice,
    action,
    counted,
    living,
    money,
)
from hitdice.rules.core.carried_items import in_coins

Several = Annotated[int, Meta(ge=1, le=MOST_DICE)]
Potion = Annotated[str, Among(lambda rules: rules[Rested].potions)]


def _sizes(creature: Sleeper) -> list[int]:
    """Its dice, largest first."""
    living(creature)
    return list(creature.rules[Rested].pool(creature).sizes)


def _dice(count: int) -> str:
    return counted(count, "hit die", "hit dice")


def _less(creature: Sleeper, count: int, sides: int | None) -> Sleeper:
    """Without so many dice of one size, or else its smallest. Its HP stays as it is."""
    sizes = _sizes(creature)
    going = [each for each in reversed(sizes) if sides in (None, each)]
    if len(going) < count:
        size = f" of {sides} sides" if sides else ""
        raise Refused(f"{creature} has {_dice(len(going))}{size}, not {count}.")
    for each in going[:count]:
        sizes.remove(each)
    return creature.rules[Rested].with_dice(creature, sizes)


def _told(dice: Dice, creature: Sleeper, deed: str) -> Sleeper:
    book = creature.rules[Rested]
    dice.say(f"{creature} {deed}. Hit dice now: {book.pool(creature)}.", creature)
    return book.mend(creature)


def _has_dice(creature: Sleeper) -> bool:
    return not creature.out and creature.health.dice > 0


@action(example='gain-die Brakka --die 8 --source "a dragon\'s heart"')
def gain_die(
    dice: Dice,
    creature: Creature[Reserves],
    count: Several = 1,
    *,
    die: Sides | None = None,
    source: str = "",
) -> Sleeper:
    """Gain hit dice without gaining a level. They count from the next rest.

    die: Their sides, such as 8, if they are not the usual dice.
    source: Such as a fountain of youth or a dragon's heart.
    """
    book = creature.rules[Rested]
    sizes = _sizes(creature) + [die or book.die] * count
    if len(sizes) > MOST_DICE:
        raise Refused(f"A creature holds at most {MOST_DICE} hit dice.")
    deed = f"gains {_dice(count)}" + (f" from {source}" if source else "")
    return _told(dice, book.with_dice(creature, sizes), deed)


@action(example="sell-die Brakka --price 500gp", card=_has_dice)
def sell_die(
    dice: Dice,
    creature: Creature[Reserves],
    count: Several = 1,
    *,
    price: str = "",
    die: Sides | None = None,
) -> Sleeper:
    """Sell hit dice to a devil, for good.

    price: The coin paid for them all, such as 500gp.
    die: The sides of the dice that go; without this, the smallest go.
    """
    creature, coins = _less(creature, count, die), creature.rules[Common].coins
    paid = roll_price(dice, creature.rules, price, "the price")
    for coin, number in in_coins(paid, coins).items():
        creature = creature.but(pack=creature.pack.add(coin, number))
    return _told(
        dice, creature, f"sells {_dice(count)}" + (f" for {money(paid, coins)}" if paid else "")
    )


@action(example='spend-die Brakka --on "a berserk fury"', card=_has_dice)
def spend_die(
    dice: Dice,
    creature: Creature[Reserves],
    count: Several = 1,
    *,
    on: str = "",
    die: Sides | None = None,
) -> Sleeper:
    """Spend hit dice on a class power, for good.

    on: The power.
    die: The sides of the dice that go; without this, the smallest go.
    """
    deed = f"spends {_dice(count)}" + (f" on {on}" if on else "")
    return _told(dice, _less(creature, count, die), deed)


@action(example="drain Brakka", card=_has_dice)
def drain(dice: Dice, creature: Creature[Reserves], levels: Several = 1) -> Sleeper:
    """Drain levels, and with each the hit die that it gave. A monster loses hit dice."""
    book, before = creature.rules[Rested], creature
    sizes = _sizes(creature)
    if not sizes and not creature.sheet.level:
        raise Refused(f"{creature} has no level or hit die left to drain.")
    level, hd = max(0, creature.sheet.level - levels), creature.sheet.hd
    # A level past the last hit die gave flat HP, and takes only that with it.
    last = creature.rules[Common].last_hit_die_level
    lost = levels - (max(last, before.sheet.level) - max(last, level))
    if hd and hd.count:
        hd = replace(hd, count=hd.count - lost) if hd.count > lost else HitDice(half=True)
    creature = book.mend(creature.with_sheet(level=level, hd=hd))
    # A level's own dice go before any others.
    sizes.sort(key=lambda sides: sides == book.usual_die(before))
    creature = book.with_dice(creature, sizes[: max(0, len(sizes) - lost)])
    deed = f"to level {level}" if before.sheet.level else f"of {_dice(min(lost, len(sizes)))}"
    return _told(dice, creature, f"is drained {deed}")


@action(example="magic-die Mira", card=_has_dice)
def magic_die(
    dice: Dice, creature: Creature[Reserves], count: Several = 1, *, die: Sides | None = None
) -> Sleeper:
    """Turn hit dice into magic dice, for good.

    die: The sides of the dice that go; without this, the smallest go.
    """
    creature, magic = _less(creature, count, die), creature.health.magic_dice + count
    if magic > MOST_DICE:
        raise Refused(f"A creature holds at most {MOST_DICE} magic dice.")
    deed = f"turns {_dice(count)} to magic, and has {counted(magic, 'magic die', 'magic dice')}"
    return _told(dice, creature.with_health(magic_dice=magic), deed)


@action(example="potion Brakka minor", card=lambda each: 0 if each.out else 2)
def potion(dice: Dice, creature: Creature[Reserves], kind: Potion = "minor") -> list[Creature]:
    """Drink a potion: HP becomes its roll, if that is higher. `heal` takes any other dice."""
    return heal(dice, (creature,), look_up("potion", kind, creature.rules[Rested].potions))
