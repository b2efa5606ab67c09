"""Those who fight in the lab, as they are made for each trial."""

from collections.abc import Sequence
from functools import cache, lru_cache

from msgspec.structs import replace

from hitdice.dice import Dice
from hitdice.engine import advised, play
from hitdice.rules.adventure.characters import with_hit_dice, with_hit_points
from hitdice.rules.core import Condition, Creature, Pack, create, moves_of
from hitdice.rules.fight.aftermath import Sketch
from hitdice.rules.fight.circumstances import SIDES
from hitdice.solvers.scenario import Fighter, Fresh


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
    for item in fighter.pack.items:
        creature = creature.but(pack=creature.pack.add(item.name, item.count))
    return creature


@lru_cache(maxsize=512)
def typical(fighter: Fighter) -> Creature:
    """The creature as it stands or, if it is fresh, as made with average dice."""
    if isinstance(fighter, Creature):
        return fighter
    average = replace(fighter, sheet=replace(fighter.sheet, average=True))
    made = play(make_fighter, average, policy=advised).result
    return made.with_sheet(average=fighter.sheet.average)


@lru_cache(maxsize=1024)
def as_healer(member: Creature, now: Sketch) -> Creature:
    """A member as they set out, but with the Int and the penalty that they have now.

    Healers then differ only in what aid turns on, which keeps the lab's tables small.
    """
    assert now.skill
    healer = member.with_sheet(name="the healer").with_score("int", now.skill[1])
    healer = healer.but(conditions=(), held=())
    hurt = Condition("hurt", modifier=now.penalty - healer.penalty("check"))
    return healer.with_condition(hurt) if hurt.modifier else healer


def pooled(kit: Pack, party: Sequence[Fighter]) -> Pack:
    """The common kit, with all that the members carry but for what they use in a fight."""
    for member in map(typical, party):
        kept = Pack()
        for move in filter(lambda each: each.uses, moves_of(member)):
            kept = kept.add(move.uses)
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
