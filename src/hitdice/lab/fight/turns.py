"""Initiative in many fights at once."""

import numpy as np

from hitdice.engine.bulk.ids import Ints
from hitdice.engine.bulk.table import Luck
from hitdice.lab.fight import moves
from hitdice.lab.fight.arena import Arena
from hitdice.lab.fight.moves import FOES, PARTY
from hitdice.rules.common.fighting import precedence


def turn_order(arena: Arena, luck: Luck, party: Ints, foes: Ints, half: int) -> Ints:
    """For each turn of a round and each world, the spot of whoever takes it."""
    worlds, sides = np.arange(party.shape[1]), (party, foes)
    places = moves.alternating((len(party), len(foes)))
    spots: Ints = np.array([(2 * place + side) * half for side, place in places])
    way = moves.initiative_of(arena.tactics, arena.rules)
    if way == "alternate":
        return spots[:, None] + worlds
    if way == "side":
        by_side = [arena.side_initiative(luck, np.full(len(worlds), s)) for s in (PARTY, FOES)]
        rolled = np.stack([by_side[side] for side, _ in places], axis=1)
    else:
        everyone = np.stack([sides[side][place] for side, place in places], axis=1)
        rolled = arena.initiative(luck, everyone.reshape(-1)).reshape(everyone.shape)

    # Rank every roll in every place once, by the rule; then a world's order is a sort of ranks.
    keys = [
        precedence(e, side == PARTY, place) for e in arena.rolls.values for side, place in places
    ]
    ranked = np.array(sorted(range(len(keys)), key=keys.__getitem__))
    ranks = ranked.argsort().astype(np.int32).take(rolled * len(places) + np.arange(len(places)))
    ranks.sort(axis=1)
    order: Ints = spots.take(ranked % len(places)).take(ranks.T)
    order += worlds
    return order
