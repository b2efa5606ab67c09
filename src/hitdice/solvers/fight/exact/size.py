"""How large a fight may be, and a quick low guess at how large it is."""

from collections.abc import Sequence
from math import factorial, prod

from hitdice.engine.bulk.two_sided.members import Members
from hitdice.engine.bulk.two_sided.state_space import SizeLimit
from hitdice.rules.fight.circumstances import FOES, PARTY
from hitdice.rules.fight.tactics import Targeting
from hitdice.solvers.fight.blow_plans import sought
from hitdice.solvers.scenario import Fight

IN_FLOATS = SizeLimit(worlds=25_000_000, moves=150_000, nodes=10_000, sums=1_000_000)
IN_FRACTIONS = SizeLimit(worlds=500_000, moves=150_000, nodes=10_000, sums=1_000_000)
QUICKLY = SizeLimit(worlds=500_000, moves=10_000, nodes=1_500, sums=100_000)
"""For a fight under way, and for a second solution that keeps the dying in the state."""
PATHS = 40_000
"""Runs of a rule in the fight itself, to which each rule that is worked out adds a few."""
PATHS_IF_QUICK = 4_000
PATHS_IF_PRESSED = 600_000
"""For fractions and best play, which a simulation cannot give."""
PATHS_AFTERWARDS = 60_000
_MOST_TURNS = 2_000


def paths(limit: SizeLimit, pressed: bool) -> int:
    if pressed:
        return PATHS_IF_PRESSED
    return PATHS_IF_QUICK if limit is QUICKLY else PATHS


def paths_afterwards(fight: Fight) -> int:
    return PATHS_IF_QUICK if fight.under_way else PATHS_AFTERWARDS


def few_enough_orders(fight: Fight) -> bool:
    return _nodes(fight) <= _MOST_TURNS


def may_fit(fight: Fight, who: Members, sides: Sequence[Sequence[int]], limit: SizeLimit) -> bool:
    """Whether a fight looks small enough, by vigour alone. It may still prove too large."""
    aims, rolled = fight.tactics.aims, any(map(sought, fight.party))
    states = [_states(who, sides[side], aims[side], rolled) for side in (PARTY, FOES)]
    moves = max(states) * (4 + len(sides[PARTY]) + len(sides[FOES]))
    return prod(states) * _nodes(fight) <= limit.worlds and moves <= limit.moves


def _nodes(fight: Fight) -> int:
    heads = len(fight.party + fight.foes)
    orders = {"alternate": 1, "side": 2, "individual": 1 if fight.under_way else factorial(heads)}
    return 2 * heads * orders[fight.tactics.initiative_under(fight.party[0].rules)]


def _states(who: Members, side: Sequence[int], targeting: Targeting, rolled: bool) -> int:
    """If `rolled`, everyone's health is rolled at the start, as it is to find the weakest."""
    vigours: list[list[int]] = [
        [one.system.vigour(one)[0] for one in (who.example(each) for each, _ in who.mix(number))]
        for number in side
    ]
    if targeting == "random":
        return prod(max(each) + 1 for each in vigours)
    if rolled or targeting == "weakest":
        return prod(map(len, vigours)) * max(map(max, vigours))
    # Someone who rolled 5 and is unhurt may differ from someone who rolled 6 and has lost 1.
    return sum(sum(set(each)) for each in vigours)
