"""Infection and fever. Until it shows, only the GM is told."""

from hitdice.dice import Dice, Why
from hitdice.rulebooks.ostravia.pools import Mortal, numbers
from hitdice.rules.core import DAY, EVEN, Edge, die, span


def resistance(creature: Mortal) -> int:
    """All that it adds to a roll for infection."""
    book, pools = numbers(creature), creature.health
    fouled = (book.wounded_infection + book.effect(each.name).infection for each in pools.wounds)
    return book.toughness(creature) + pools.traits + min(fouled, default=0)


def exposed(dice: Dice, creature: Mortal, edge: Edge = EVEN) -> Mortal:
    """Roll for infection. One that has already taken hold runs on, whatever the roll."""
    book, pools = numbers(creature), creature.health
    bonus = resistance(creature) + edge.modifier
    why = Why("infection", f"{max(1, book.infected_at + 1 - bonus)} or more")
    total = edge.roll(dice, book.test_die, by=creature, why=why, secret=True) + bonus
    creature = creature.with_health(infection_roll_in=None)
    if total <= book.quick_death_at:
        time = _days(dice, creature, book.quick_death_days, "days to live")
        time = min(time, pools.quick_death_in or time)
        _confide(dice, creature, f"{creature} is infected past hope, and dies in {span(time)}.")
        return creature.with_health(quick_death_in=time)
    if total > book.infected_at or pools.infection or pools.quick_death_in:
        further = "further " if pools.infection or pools.quick_death_in else ""
        _confide(dice, creature, f"{creature} takes no {further}infection.")
        return creature
    time = _days(dice, creature, book.incubation_days, "days until the fever")
    _confide(dice, creature, f"{creature} is infected; the fever starts in {span(time)}.")
    return creature.with_health(infection="incubating", fever_in=time)


def _days(dice: Dice, creature: Mortal, notation: str, why: str) -> int:
    return DAY * max(1, dice.roll(notation, by=creature, why=why, good="high", secret=True))


def _confide(dice: Dice, creature: Mortal, text: str) -> None:
    dice.say(text, creature, public=False)


def fever(dice: Dice, creature: Mortal) -> Mortal:
    """The fever starts, or has run another day."""
    book, pools = numbers(creature), creature.health
    if pools.infection == "incubating":
        dice.say(f"{creature} falls into a fever.", creature)
        return creature.with_health(infection="fever", fever_in=DAY)
    passed = book.passes(
        dice, creature, "the fever", book.fever_target - book.toughness(creature), EVEN
    )
    passes, failures = pools.fever_passes + passed, pools.fever_failures + (not passed)
    if passes >= book.passes_to_cure:
        dice.say(f"{creature}'s fever breaks.", creature)
        return creature.with_health(infection="", fever_passes=0, fever_failures=0)
    if failures >= book.failures_to_kill:
        return die(dice, creature, "succumbs to the fever")
    dice.say(f"{creature}'s fever goes on: {passes} passed, {failures} failed.", creature)
    return creature.with_health(fever_passes=passes, fever_failures=failures, fever_in=DAY)


def quick_death(dice: Dice, creature: Mortal) -> Mortal:
    return die(dice, creature, "succumbs to an infection")
