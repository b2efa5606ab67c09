"""How large a fight may be, and a quick low guess at how large it is."""

from collections.abc import Sequence
from math import factorial, prod

from hitdice.engine.bulk.two_sided.state_space import SizeLimit
from hitdice.lab.fight.creature_steps import FOES, PARTY, initiative_of
from hitdice.lab.fight.exact.members import Members
from hitdice.lab.scenario import Fight
from hitdice.rules.fight.decisions import Targeting

IN_FLOATS = SizeLimit(worlds=25_000_000, moves=150_000, nodes=2_000, sums=1_000_000)
IN_FRACTIONS = SizeLimit(worlds=500_000, moves=150_000, nodes=2_000, sums=1_000_000)
PATHS = 40_000
"""Runs of a rule in the fight itself, to which each blow that is worked out adds a few."""
PATHS_IF_PRESSED = 600_000
"""For fractions and best play, which a simulation cannot give."""
PATHS_AFTERWARDS = 60_000


def few_enough_orders(fight: Fight, limit: SizeLimit) -> bool:
    return _nodes(fight) <= limit.nodes


def may_fit(who: Members, sides: Sequence[Sequence[int]], limit: SizeLimit, rolled: bool) -> bool:
    """Whether a fight looks small enough, by vigour alone. It may still prove too large."""
    states = [_states(who, sides[side], who.aims[side], rolled) for side in (PARTY, FOES)]
    moves = max(states) * (4 + len(sides[PARTY]) + len(sides[FOES]))
    return prod(states) * _nodes(who.fight) <= limit.worlds and moves <= limit.moves


def _nodes(fight: Fight) -> int:
    heads = len(fight.party + fight.foes)
    way = initiative_of(fight.tactics, fight.party[0].rules)
    return 2 * heads * {"alternate": 1, "side": 2, "individual": factorial(heads)}[way]


def _states(who: Members, side: Sequence[int], targeting: Targeting, rolled: bool) -> int:
    """If `rolled`, everyone's health is rolled at the start, as it is to find the weakest."""
    vigours = [
        [
            one.system.vigour(one)[0]
            for one in (who.example(rolled) for rolled, _ in who.mix(number))
        ]
        for number in side
    ]
    if targeting == "random":
        return prod(max(each) + 1 for each in vigours)
    if rolled or targeting == "weakest":
        return prod(map(len, vigours)) * max(map(max, vigours))
    # Someone who rolled 5 and is unhurt may differ from someone who rolled 6 and has lost 1.
    return sum(sum(set(each)) for each in vigours)
