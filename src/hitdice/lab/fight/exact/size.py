"""How large a fight may be, and a quick low guess at how large it is."""

from collections.abc import Sequence
from math import factorial, prod

from hitdice.engine.bulk.pair.survey import Room
from hitdice.lab.fight import moves
from hitdice.lab.fight.exact.members import Members
from hitdice.lab.fight.moves import FOES, PARTY
from hitdice.lab.scenario import Fight, Fighter

IN_FLOATS = Room(worlds=25_000_000, moves=150_000, nodes=2_000, sums=1_000_000)
IN_FRACTIONS = Room(worlds=500_000, moves=150_000, nodes=2_000, sums=1_000_000)
PATHS = 60_000
"""Runs of a rule in the fight itself."""
PATHS_FOR_BEST = 600_000
ROLLS_FOR_BEST = 200
"""Ways for a side's health to be rolled. Whoever chooses sees it, so it is rolled at the start."""
PATHS_AFTERWARDS = 25_000


def may_fit(fight: Fight, room: Room) -> bool:
    """Reckoned from vigour alone, so a fight that passes can still prove too large."""
    sides, heads = (fight.party, fight.foes), len(fight.party + fight.foes)
    way = moves.initiative_of(fight.tactics, fight.party[0].rules)
    nodes = 2 * heads * {"alternate": 1, "side": 2, "individual": factorial(heads)}[way]
    if nodes > room.nodes:
        return False
    states = [
        _states(sides[side], moves.aim_at(fight.tactics, side) == "random")
        for side in (PARTY, FOES)
    ]
    return prod(states) * nodes <= room.worlds and max(states) * 4 * heads <= room.moves


def ways_to_roll(who: Members, sides: Sequence[Sequence[int]]) -> int:
    return max(prod(len(who.mix(number)) for number in side) for side in sides)


def _states(side: Sequence[Fighter], scattered: bool) -> int:
    kinds = {each: moves.typical(each) for each in dict.fromkeys(side)}
    vigours = [kinds[each].system.vigour(kinds[each])[0] for each in side]
    return prod(each + 1 for each in vigours) if scattered else sum(vigours) + 1
