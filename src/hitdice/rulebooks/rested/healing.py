"""Every kind of healing gives a number, and HP becomes that number if it is higher."""

from msgspec.structs import replace

from hitdice.dice import Dice, parse
from hitdice.rulebooks.rested.pool import (
    Luxury,
    Pool,
    RestedSettings,
    Sleeper,
    enjoyed,
    exchanged,
    poor_roll,
)
from hitdice.rulebooks.rested.rerolls import REROLL, Night, long_roll
from hitdice.rules.core import ADVISED, ASKED, HOUR, RolledBy, counted, habit


def with_hp(book: RestedSettings, creature: Sleeper, hp: int, worn: bool) -> Sleeper:
    return creature.with_health(hp=hp, worn=worn and 0 < hp < book.pool(creature).mean)


def become(dice: Dice, book: RestedSettings, creature: Sleeper, number: int) -> Sleeper:
    hp, number = creature.health.hp, _fixed(creature, number)
    if number <= hp:
        dice.say(f"{creature} stays at {hp} HP: {number} is no higher.", creature)
        return creature
    dice.say(f"{creature} goes from {hp} to {number} HP.", creature)
    return with_hp(book, creature, number, creature.health.worn)


def long_rest(dice: Dice, book: RestedSettings, creature: Sleeper, asked: bool = True) -> Sleeper:
    """Roll every hit die, with a reroll for each luxury. Unless `asked`, take the advice."""
    pool, luxuries = book.pool(creature), enjoyed(creature)
    creature = _refreshed(dice, creature)
    if not pool.sizes:
        dice.say(f"{creature} has no hit dice to roll.", creature)
        return creature
    if highest(book, creature) <= creature.health.hp:
        luxuries = [each for each in luxuries if not each.uses]  # None is used up for nothing.
    usual = habit(creature, REROLL)
    night = Night(
        RolledBy(creature.name, creature.average),
        pool,
        creature.health.hp,
        book.reroll_again,
        poor_roll(pool, book.bad_day_share),
        "" if usual in (ASKED, ADVISED) else usual,
        asked,
    )
    shown = long_roll(dice, night, len(luxuries) * book.rerolls_per_luxury)
    creature = become(dice, book, creature, pool.total(shown))
    if shown <= night.poor:
        dice.say(f"{creature} is having a bad day.", creature)
        creature = creature.with_health(bad_day=book.bad_day_hours * HOUR)
    return _used(dice, creature, luxuries)


def short_rest(dice: Dice, book: RestedSettings, creature: Sleeper) -> Sleeper:
    """Roll a hit die for each luxury, the largest first."""
    luxuries = enjoyed(creature)
    pool = Pool(book.pool(creature).sizes[: len(luxuries) * book.dice_per_luxury])
    if not pool.sizes:
        lack = "hit dice" if luxuries else "luxury"
        dice.say(f"{creature} has no {lack}, so a short rest rolls nothing.", creature)
        return creature
    if _fixed(creature, _best(creature, pool)) <= creature.health.hp:
        told = f"{creature} stays at {creature.health.hp} HP, which {pool.notation} cannot beat."
        dice.say(told, creature)
        return creature
    shown = dice.roll(pool.notation, by=creature, why="a short rest", good="high")
    needed = -(-len(pool.sizes) // book.dice_per_luxury)
    return _used(dice, become(dice, book, creature, shown), luxuries[:needed])


def highest(book: RestedSettings, creature: Sleeper) -> int:
    """The most that its dice can show."""
    pool = book.pool(creature)
    return _fixed(creature, pool.total(_best(creature, pool)))


def _best(creature: Sleeper, pool: Pool) -> int:
    return parse(pool.notation).average("high")[0] if creature.average else sum(pool.sizes)


def week_off(dice: Dice, book: RestedSettings, creature: Sleeper) -> Sleeper:
    return become(dice, book, _refreshed(dice, creature), highest(book, creature))


def _fixed(creature: Sleeper, total: int) -> int:
    """Dice that always show their average never heal a creature past the HP that it was given."""
    return min(total, creature.sheet.hp or total) if creature.average else total


def _refreshed(dice: Dice, creature: Sleeper) -> Sleeper:
    if gone := creature.health.magic_gone:
        dice.say(f"{creature} gets back {counted(gone, 'magic die', 'magic dice')}.", creature)
    return creature.with_health(magic_gone=0, bad_day=None)


def _used(dice: Dice, creature: Sleeper, luxuries: list[Luxury]) -> Sleeper:
    for each in luxuries:
        if each.uses == 1:
            dice.say(f"{creature} finishes the {each.name}.", creature)
            creature = exchanged(creature, each)
        elif each.uses:
            dice.say(f"{creature}'s {each.name}: {counted(each.uses - 1, 'use')} left.", creature)
            creature = exchanged(creature, each, replace(each, uses=each.uses - 1))
    return creature
