from hitdice.rulebooks.spells.effects import spell
from hitdice.rules.core import EVERYONE
from hitdice.rules.fight.effects import ByHitDice, Dismiss, whole_hit_dice


@spell("dread", arcane=1, most=EVERYONE, urgency=50, tags=("fear",))
def dread(dice, caster, cast):
    """Foes of 1d4 hit dice, and one more for each of the caster's levels, run away."""
    rolled = dice.roll("1d4", by=caster, why="hit dice put to flight", good="high")
    flight = Dismiss("terrified", "1turn", tags=cast.spell.tags)
    return ByHitDice(flight, rolled + whole_hit_dice(caster))
