"""Lethal damage: incapacitation, the wound tables, and the wounds that kill."""

from hitdice.dice import Dice, parse
from hitdice.names import fold
from hitdice.rulebooks.ostravia.pools import Mortal, Wound, numbers, turns
from hitdice.rulebooks.ostravia.wound_tables import die_of, spans
from hitdice.rules.core import MINUTE, Blow, choice, decide, span, weapon_named

WOUND = choice(
    "wound",
    "The wound that a hit causes, in place of a roll.",
    asked=False,
    under="ostravia",
    for_gm=True,
)
ROLL = "roll"


def struck(dice: Dice, creature: Mortal, damage: int, blow: Blow) -> Mortal:
    """Take lethal damage."""
    left = creature.health.lethal
    if damage < left:
        return creature.with_health(lethal=left - damage)
    if left:
        dice.say(f"{creature} is incapacitated.", creature)
        return _laid_open(dice, creature.with_health(lethal=0))
    return wounded(dice, creature, blow, picked(dice, creature))


def _laid_open(dice: Dice, creature: Mortal) -> Mortal:
    """Start the bleeding, if it has not started, and owe a roll for infection."""
    book = numbers(creature)
    if creature.health.bleeding is None:
        time = book.bleeding_minutes * MINUTE
        creature = creature.with_health(bleeding=time)
        if dice.telling and not creature.out:
            dice.say(f"{creature} will bleed to death in {span(time)} without First Aid.", creature)
    return creature.with_health(infection_roll_in=turns(creature, book.infection_turns))


def picked(dice: Dice, creature: Mortal) -> str:
    """The result that the GM names, or nothing if it is left to the dice."""
    options = (ROLL, *numbers(creature).wound_names())
    result = decide(dice, creature, WOUND, f"Which wound does {creature} take?", options, ROLL)
    return "" if result == ROLL else result


def is_heavy(creature: Mortal, blow: Blow) -> bool:
    """A weapon is judged by its usual dice, and not by those against large creatures."""
    book, (name, weapon) = numbers(creature), weapon_named(creature.rules, blow.weapon)
    named = (weapon_named(creature.rules, each)[0] for each in book.heavy_weapons)
    pools = parse(blow.damage).pools
    if not pools or blow.damage == weapon.against_large:
        pools = parse(weapon.damage).pools
    most = sum((pool.keep or pool.count) * pool.sides for pool in pools)
    return blow.attack and (most >= book.heavy_die or fold(name) in map(fold, named))


def rolled(dice: Dice, creature: Mortal, blow: Blow, result: str) -> str:
    """Follow a result through the tables until it names none."""
    tables, heavy = numbers(creature).wound_tables, is_heavy(creature, blow)
    while table := tables.get(result):
        face = dice.roll(die_of(table), by=creature, why=f"the {result} table", good="low")
        entry = next(entry for faces, entry in spans(table) if face in faces)
        result = (heavy and entry.heavy) or (blow.shoddy and entry.shoddy) or entry.result
    return result


def wounded(dice: Dice, creature: Mortal, blow: Blow, result: str = "") -> Mortal:
    """Take the result that is named, or one from the table for the blow's kind."""
    book, pools = numbers(creature), creature.health
    result = rolled(dice, creature, blow, result or blow.kind)
    if book.effect(result).does == "winds":
        dice.say(f"{creature} is {result}: no wound, but off guard for the round.", creature)
        return creature.with_health(winded=True)
    if book.effect(result).does == "kills":
        return _killed(dice, creature, f"is {result} outright")
    dice.say(f"{creature} is wounded: {result}.", creature)
    if pools.untreated:
        return _killed(dice, creature, "takes a wound on top of an untreated one")
    if len(pools.wounds) + 1 >= book.fatal_wounds:
        return _killed(dice, creature, "takes one unhealed wound too many")
    creature = creature.with_health(wounds=(*pools.wounds, Wound(result)))
    return creature if pools.lethal else _laid_open(dice, creature)


def _killed(dice: Dice, creature: Mortal, how: str) -> Mortal:
    # Whoever dealt the blow announces the death.
    dice.say(f"{creature} {how}.", creature)
    return creature.but(death=how)
