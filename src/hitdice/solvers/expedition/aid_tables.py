"""Cures and other aid that a party gives between fights, as tables."""

from functools import partial

import numpy as np

from hitdice.engine.bulk.array_runner import ArrayRunner
from hitdice.engine.bulk.ids import Array, Column, Ids, Ints, where
from hitdice.engine.bulk.lookup_table import RandomStream
from hitdice.engine.bulk.step_tables import StepTables
from hitdice.rules.core import Creature, Move
from hitdice.rules.fight import move_steps, sequence
from hitdice.rules.fight.circumstances import PARTY, may_act
from hitdice.solvers.fight.array_fights import WATCHED
from hitdice.solvers.fight.setup import Setup


class AidTables:
    """Parties come and go as they are numbered in `creatures`."""

    def __init__(self, setup: Setup, creatures: Ids[Creature | None]) -> None:
        self._setup = setup
        # Numbered apart, as the steps' tables look at every member and few ever take part.
        members: Ids[Creature | None] = Ids(None)
        program = sequence.program(sequence.give_aid, setup.outline)
        self._steps = StepTables(program, members, len(setup.party), WATCHED, {})
        self._going_in = Column(creatures, members.add)
        self._coming_out = Column(members, creatures.add)
        moves = dict.fromkeys(filter(None, (each.afterwards() for each in setup.moves[PARTY])))
        self._moves = [
            (
                Column(creatures, partial(self._can_make, move), False),
                Column(creatures, partial(move_steps.is_wanted, move=move), False),
            )
            for move in moves
        ]

    def _can_make(self, move: Move, member: Creature) -> bool:
        return may_act(member) and move in move_steps.options(
            self._setup.outline.idle, True, member
        )

    def give(self, stream: RandomStream, party: Ints, worlds: Ints) -> None:
        """In some of the worlds. It changes `party` in place."""
        if self._moves and len(worlds := worlds[self._has_any(party.take(worlds, axis=1))]):
            ours = self._going_in(party.take(worlds, axis=1))
            runner = ArrayRunner(
                self._steps, stream, [ours, ours[:0]], self._setup.start, lambda *_: None
            )
            party[:, worlds] = self._coming_out(runner.sides.side(PARTY))

    def _has_any(self, party: Ints) -> Array:
        found = np.zeros(party.shape[1], bool)
        for can_make, wants in self._moves:
            if len(at := where(np.any(can_make(party), axis=0))):
                found[at] |= wants(party.take(at, axis=1)).any(axis=0)
        return found
