"""Nonlethal damage: the daze, the blackout and the struggle to wake."""

from hitdice.dice import Dice
from hitdice.rulebooks.ostravia.pools import Mortal, numbers, turns
from hitdice.rules.core import EVEN, die


def stunned(dice: Dice, creature: Mortal, damage: int) -> Mortal:
    """Take nonlethal damage."""
    book, was = numbers(creature), creature.health
    if damage < was.nonlethal:
        return creature.with_health(nonlethal=was.nonlethal - damage)
    creature = creature.with_health(nonlethal=0, daze_ends_in=turns(creature, book.daze_turns))
    if was.nonlethal:
        dice.say(f"{creature} is dazed.", creature)
        return creature
    need = book.concussion_target + damage - book.toughness(creature)
    if book.passes(dice, creature, "avoiding concussion", need, EVEN):
        dice.say(f"{creature} escapes a concussion.", creature)
        return creature
    how = "concussed again" if was.concussion else "concussed and blacks out"
    dice.say(f"{creature} is {how}.", creature)
    return creature.with_health(
        concussion=max(was.concussion, damage),
        waking_in=was.waking_in or turns(creature, book.waking_turns),
    )


def daze_lifts(dice: Dice, creature: Mortal) -> Mortal:
    pools = creature.health
    if not pools.concussion:
        dice.say(f"{creature} is no longer dazed.", creature)
    return creature.with_health(nonlethal=min(pools.max_nonlethal, numbers(creature).daze_points))


def waking_test(dice: Dice, creature: Mortal) -> Mortal:
    book, test = numbers(creature), creature.health.wakings_failed + 1
    need = book.waking_target + creature.health.concussion - book.toughness(creature)
    if book.passes(dice, creature, f"waking, test {test} of {book.waking_tests}", need, EVEN):
        dice.say(f"{creature} wakes.", creature)
        creature = creature.with_health(concussion=0, wakings_failed=0)
        return _brain_injury(dice, creature) if test >= book.injury_from_test else creature
    if test >= book.waking_tests:
        return die(dice, creature, "never wakes")
    return creature.with_health(wakings_failed=test, waking_in=turns(creature, book.waking_turns))


def _brain_injury(dice: Dice, creature: Mortal) -> Mortal:
    book, was = numbers(creature), creature.score("int")
    loss = dice.roll(book.int_loss, by=creature, why="Int lost", good="low")
    now = min(was, max(book.lowest_int, was - loss))
    dice.say(f"{creature} has a brain injury: Int {was} → {now}, for good.", creature)
    scar = f"a brain injury (−{was - now} Int)"
    return creature.with_score("int", now).but(scars=(*creature.scars, scar))
