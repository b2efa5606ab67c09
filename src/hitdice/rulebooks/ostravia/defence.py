"""Being hit: who is off guard, what armour takes off, and diving clear."""

from hitdice.dice import Dice, parse
from hitdice.rulebooks.ostravia.pools import Mortal, numbers
from hitdice.rules.core import Blow, Common, choice, decide, suffer

DIVE = choice(
    "dive", "Whether to dive clear of a hit for nonlethal damage.", under="ostravia", answers=bool
)


def off_guard(creature: Mortal) -> bool:
    """Whether it counts as unaware, whatever the attacker does."""
    pools = creature.health
    return pools.winded or bool(pools.concussion) or creature.helpless


def soak(creature: Mortal) -> int:
    """What its armour takes off a hit. With no armour named, its armour class stands in."""
    book, sheet, armours = numbers(creature), creature.sheet, creature.rules[Common].armour
    if creature.is_monster:
        over = creature.ac - armours["none"]
    elif sheet.armour in book.soak:
        return book.soak[sheet.armour]
    elif sheet.armour == "none" and sheet.ac is not None:
        over = sheet.ac - creature.modifier("dex") - armours["none"]
    else:
        over = armours[sheet.armour] - armours["none"]
    return max(0, over // book.ac_per_soak)


def may_dive(creature: Mortal) -> bool:
    own = creature.health.may_dive
    return numbers(creature).diving if own is None else own


def braced(dice: Dice, creature: Mortal, blow: Blow) -> tuple[Mortal, int | None]:
    """The defender, and what comes off the damage: None if they dive clear."""
    if not blow.attack:
        return creature, 0
    able = not (blow.unaware or creature.health.dived or creature.out or off_guard(creature))
    if able and may_dive(creature):
        advice = "yes" if _worth_diving(creature, blow) else "no"
        question = f"Does {creature} dive clear?"
        if decide(dice, creature, DIVE, question, ("no", "yes"), advice) == "yes":
            return _dived(dice, creature), None
    return creature, soak(creature)


def _dived(dice: Dice, creature: Mortal) -> Mortal:
    dice.say(f"{creature} dives clear, and lands hard.", creature, public=True)
    cost = numbers(creature).dive_damage
    damage = dice.roll(cost, by=creature, why="nonlethal damage", good="low")
    return suffer(dice, creature.with_health(dived=True), damage, Blow(cost, nonlethal=True))


def _worth_diving(creature: Mortal, blow: Blow) -> bool:
    """The advice: dive if that cannot daze; to stay up, if it cannot concuss; or to stay alive."""
    pools, cost = creature.health, parse(numbers(creature).dive_damage).high
    highest = parse(blow.damage).high
    worst = pools.max_lethal
    if highest is not None:
        worst = max(blow.least, highest + blow.bonus) - soak(creature)
    if worst <= 0:
        return False
    if blow.nonlethal:
        return cost is not None and worst > cost
    if not pools.nonlethal:
        return not pools.lethal and bool(pools.untreated)
    return worst >= pools.lethal or (cost is not None and cost < pools.nonlethal)
