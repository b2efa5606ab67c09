"""Those who fight in the lab, as they are made for each trial."""

from collections.abc import Sequence
from functools import cache, lru_cache

from msgspec.structs import replace

from hitdice.dice import Dice
from hitdice.engine import advised, play
from hitdice.rules.adventure.characters import uses_hit_points, with_hit_dice, with_hit_points
from hitdice.rules.adventure.resting_alone import day_in_bed
from hitdice.rules.core import Condition, Creature, Pack, TableRules, create, moves_of
from hitdice.rules.core.ammunition import RanOut
from hitdice.rules.fight.aftermath import Sketch
from hitdice.rules.fight.circumstances import SIDES, is_up, plain
from hitdice.solvers.scenario import Fighter, Fresh

_MOST_DAYS_DOWN = 7


def nameless(fighter: Fighter, side: int) -> Fighter:
    """The creature without its name, so that all of a kind share the lab's tables."""
    sheet = replace(fighter.sheet.for_odds(), name="someone", side=SIDES[side])
    if isinstance(fighter, Fresh):
        return replace(fighter, sheet=sheet)
    return fighter.but(sheet=sheet, scars=())


def make_fighter(dice: Dice, fighter: Fighter) -> Creature:
    if isinstance(fighter, Creature):
        return fighter
    sheet = fighter.sheet
    if fighter.hp:
        sheet = with_hit_dice(with_hit_points(dice, sheet, fighter.hp), fighter.rules)
    creature = create(dice, sheet, fighter.rules)
    if fighter.conditions or fighter.held:
        creature = creature.but(conditions=fighter.conditions, held=fighter.held)
    for item in fighter.pack.items:
        had = creature.pack.count(item.name) if fighter.has_kit else 0
        creature = creature.but(pack=creature.pack.add(item.name, max(0, item.count - had)))
    return creature


@lru_cache(maxsize=512)
def typical(fighter: Fighter) -> Creature:
    """The creature as it stands or, if it is fresh, as made with average dice."""
    if isinstance(fighter, Creature):
        return fighter
    average = replace(fighter, sheet=replace(fighter.sheet, average=True))
    made = play(make_fighter, average, policy=advised).result
    return made.with_sheet(average=fighter.sheet.average)


def afresh(fighter: Fighter) -> Fresh:
    """Another of its like, with no harm and nothing spent, but as short of arrows and of levels."""
    if isinstance(fighter, Fresh):
        return fighter
    drained = tuple(filter(None, [fighter.condition("drained")]))
    ran_out = tuple(each for each in fighter.held if isinstance(each, RanOut))
    fresh = Fresh(fighter.sheet, fighter.rules, fighter.pack, "", drained, ran_out, has_kit=True)
    system, given = fighter.system, fighter.sheet.hp
    if not (given and system.has_maximum and uses_hit_points(fighter.rules)):
        return fresh
    # Its maximum may have moved since they were given.
    gained = system.vigour(fighter)[1] - system.vigour(typical(fresh))[1]
    return replace(fresh, sheet=replace(fresh.sheet, hp=max(1, given + gained)))


@lru_cache(maxsize=512)
def rested(member: Fighter) -> Creature:
    """On its feet, and with whatever a night brings back."""
    if isinstance(member, Fresh):
        return typical(member)
    creature = plain(member)
    for day in range(_MOST_DAYS_DOWN):
        if creature.alive:
            creature = play(day_in_bed, creature, seed=day, policy=advised).result
        if is_up(creature):
            return creature
    return typical(afresh(member))


@lru_cache(maxsize=1024)
def as_healer(member: Creature, now: Sketch) -> Creature:
    """A member who is `rested`, but with the Int and the penalty that they have now.

    Healers then differ only in what aid turns on, which keeps the lab's tables small.
    """
    assert now.skill
    healer = member.with_sheet(name="the healer").with_score("int", now.skill[1])
    healer = healer.but(conditions=(), held=())
    hurt = Condition("hurt", modifier=now.penalty - healer.penalty("check"))
    return healer.with_condition(hurt) if hurt.modifier else healer


def pooled(kit: Pack, party: Sequence[Fighter]) -> Pack:
    """The common kit, with all that the members carry but for what is used in a fight."""
    for member in map(typical, party):
        kept = Pack()
        arrows = member.rules[TableRules].ammunition.values()
        for name in filter(None, (*(move.uses for move in moves_of(member)), *arrows)):
            kept = kept.add(name)
        for item in member.pack.items:
            if not kept.count(item.name):
                kit = kit.add(item.name, item.count)
    return kit


def left_out(fighters: Sequence[Fighter]) -> tuple[str, ...]:
    """What each kind has that plays no part, such as `Wight: only hit by silver`."""
    unplayed = cache(lambda fighter: "; ".join(typical(fighter).unplayed))
    lines = (
        f"{each.sheet.kind}: {text}"
        for each in fighters
        if (text := unplayed(replace(each, sheet=replace(each.sheet, name=""))))
    )
    return tuple(dict.fromkeys(lines))
