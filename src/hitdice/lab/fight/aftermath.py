"""What becomes of one party member once the fighting stops."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from hitdice.dice import Dice
from hitdice.lab.fight.creature_steps import FOES, PARTY, nameless, typical
from hitdice.lab.fight.resting import day_in_bed
from hitdice.lab.scenario import Fight, Fighter, Fresh
from hitdice.rules.core import (
    HOUR,
    RATIONS,
    SUPPLIES,
    Creature,
    Item,
    Pack,
    Rules,
    Sheet,
    Spent,
    live,
)

AT_HAND = 6
"""The most of any one item that is used on one patient after one fight."""
HOURS_HOME = 2
MOST_DAYS = 365
_DOCTORS_BAG = Pack((Item(SUPPLIES, AT_HAND),))


def healers(party: Sequence[Fighter]) -> list[tuple[int, Creature]]:
    """Each place and its member as they set out, the best healer first."""
    members = [typical(each).with_sheet(name="the healer") for each in party]
    return sorted(enumerate(members), key=lambda e: (not e[1].sheet.medical, -e[1].score("int")))


def pooled(kit: Pack, party: Sequence[Fighter]) -> Pack:
    """The common kit, with all that the members carry."""
    for member in party:
        for item in typical(member).pack.items:
            kit = kit.add(item.name, item.count)
    return kit


def prepared(fight: Fight) -> Fight:
    """A fight as the drivers take it."""
    party = tuple(nameless(each, PARTY) for each in fight.party)
    foes = tuple(nameless(each, FOES) for each in fight.foes)
    return replace(fight, party=party, foes=foes, kit=at_hand(pooled(fight.kit, party)))


def at_hand(kit: Pack) -> Pack:
    """What a healer reaches for. Most kits are alike in this, so they share the lab's tables."""
    items = kit.add(RATIONS, -kit.count(RATIONS)).items
    return Pack(tuple(replace(each, count=min(each.count, AT_HAND)) for each in items))


@lru_cache(maxsize=4096)
def less(kit: Pack, used: Pack) -> Pack:
    for item in used.items:
        kit = kit.add(item.name, -item.count)
    return kit


def survivor(creature: Creature) -> Creature | None:
    """The creature, or None if it is dead."""
    return creature if creature.alive else None


def leave(dice: Dice, creature: Creature, at_their_mercy: bool) -> Creature:
    """The fight is over. Merciless foes finish off the fallen."""
    if not creature.alive:
        return creature
    if at_their_mercy and not creature.standing:
        return creature.but(death="is finished off")
    return creature.system.after_fight(dice, creature)


def tend(
    dice: Dice, creature: Creature, healer: Creature | None, kit: Pack
) -> tuple[Creature, Pack]:
    """The patient after first aid, and what it used up."""
    creature, left = creature.system.aid(dice, creature, healer, kit)
    return creature, Pack() if left is kit else less(kit, left)


def go_home(dice: Dice, creature: Creature) -> Creature:
    """The creature after the journey home, by which time anyone dying has died."""
    return live(dice, creature, HOURS_HOME * HOUR, Spent())


def mending(creature: Creature) -> bool:
    return creature.alive and not creature.system.hale(creature)


def maimed(creature: Creature) -> bool:
    return creature.alive and creature.system.maimed(creature)


def convalesce(dice: Dice, creature: Creature) -> Creature:
    """A day of rest at home, where a doctor sees to whatever rest alone would not heal."""
    if creature.system.neglect(creature):
        creature, _ = tend(dice, creature, _doctor(creature.rules), _DOCTORS_BAG)
    return day_in_bed(dice, creature)


@lru_cache(maxsize=32)
def _doctor(rules: Rules) -> Creature:
    return typical(Fresh(Sheet("the doctor", medical=True), rules))
