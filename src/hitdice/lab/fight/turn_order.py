"""Initiative in many fights at once."""

import numpy as np

from hitdice.engine.bulk.ids import Ints
from hitdice.engine.bulk.lookup_table import RandomStream
from hitdice.lab.fight import creature_steps
from hitdice.lab.fight.creature_steps import FOES, PARTY
from hitdice.lab.fight.fight_tables import FightTables
from hitdice.rules.fight.decisions import precedence


def turn_order(
    fight_tables: FightTables, stream: RandomStream, party: Ints, foes: Ints, half: int
) -> Ints:
    """For each turn of a round and each world, the spot of whoever takes it."""
    worlds, sides = np.arange(party.shape[1]), (party, foes)
    places = creature_steps.alternating((len(party), len(foes)))
    spots: Ints = np.array([(2 * place + side) * half for side, place in places])
    way = creature_steps.initiative_of(fight_tables.tactics, fight_tables.rules)
    if way == "alternate":
        return spots[:, None] + worlds
    if way == "side":
        by_side = [
            fight_tables.side_initiative(stream, np.full(len(worlds), s)) for s in (PARTY, FOES)
        ]
        rolled = np.stack([by_side[side] for side, _ in places], axis=1)
    else:
        everyone = np.stack([sides[side][place] for side, place in places], axis=1)
        rolled = fight_tables.initiative(stream, everyone.reshape(-1)).reshape(everyone.shape)

    # Rank every roll in every place once, by the rule; then a world's order is a sort of ranks.
    keys = [
        precedence(e, side == PARTY, place)
        for e in fight_tables.rolls.values
        for side, place in places
    ]
    ranked = np.array(sorted(range(len(keys)), key=keys.__getitem__))
    ranks = ranked.argsort().astype(np.int32).take(rolled * len(places) + np.arange(len(places)))
    ranks.sort(axis=1)
    order: Ints = spots.take(ranked % len(places)).take(ranks.T)
    order += worlds
    return order
