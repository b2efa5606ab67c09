"""Many fights at once: the sequence, run in arrays."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple, Self

import numpy as np

from hitdice.engine import Endless
from hitdice.engine.bulk.array_runner import ArrayRunner
from hitdice.engine.bulk.ids import Array, Column, Ids, Ints
from hitdice.engine.bulk.lookup_table import LookupTable, RandomStream
from hitdice.engine.bulk.narrow_table import NarrowTable
from hitdice.engine.bulk.recorder import merged
from hitdice.engine.bulk.step_tables import StepTables
from hitdice.engine.shared_work import is_sharing, shared
from hitdice.rules.core import Creature
from hitdice.rules.fight.attack_steps import take_blow
from hitdice.rules.fight.circumstances import FOES, PARTY, is_fighting
from hitdice.rules.fight.tactics import MOST_A_SIDE
from hitdice.solvers.fight.blow_plans import Strike
from hitdice.solvers.fight.long_conditions import CreatureIds, Outlasted
from hitdice.solvers.fight.setup import Setup, endless, has_just_left
from hitdice.solvers.scenario import Fighter

WATCHED = ("sheet", "health")
MOST_SHARED = 3
MOST_CREATURES_SHARED = 100_000
_SHARED_PLACES = 16
"""Fights whose sides round up to the same multiple of this share their tables."""


def creature_table(
    of: Ids[Creature | None],
    rule: Callable[..., Any],
    others: Sequence[Sequence[Any]],
    *outputs: Callable[[Any], int],
) -> LookupTable:
    """A rule whose first argument is a creature, keyed on what it reads of its sheet and health."""
    return NarrowTable(WATCHED, rule, of, others, *outputs)


class FightTables:
    """For fights of up to so many `places` a side. `strike` stands in for taking a blow.

    longest: The seconds within which, after a fight, it does not matter when a condition ends.
    """

    def __init__(self, setup: Setup, places: int, longest: int, strike: Strike = take_blow) -> None:
        self.setup = setup
        if is_sharing():
            places = min(MOST_A_SIDE, -(-places // _SHARED_PLACES) * _SHARED_PLACES)

        def make() -> tuple[CreatureIds, StepTables]:
            creatures = CreatureIds(setup.outline.rules, longest)
            instead: dict[Any, Any] = {take_blow: strike}
            return creatures, StepTables(setup.program, creatures, places, WATCHED, instead)

        key = id(setup.program), places, longest, id(strike)
        self.creatures, self.steps = shared("fight tables", key, make, MOST_SHARED, _has_room)
        self._has_long = Column(self.creatures, self.creatures.has_long, False)
        self._afflicted = {
            name: Column(self.creatures, partial(_is_under, name), False) for name in setup.counted
        }

    def check_round(self, number: int, members: Callable[[], Ints]) -> None:
        if number > self.creatures.safe_rounds and self._has_long(members()).any():
            raise Outlasted

    def joining(self) -> tuple[Ids[Fighter | None], LookupTable]:
        """Numbers for fighters, and a table from those to the creatures that they fight as."""

        def make() -> tuple[Ids[Fighter | None], LookupTable]:
            fighters: Ids[Fighter | None] = Ids(None)
            table = LookupTable(merged(self.setup.join), [fighters.values], self.creatures.add)
            return fighters, table

        return shared("joining", (self.steps, self.setup.given), make, MOST_SHARED)

    def afflicted(self, party: Ints) -> dict[str, Ints]:
        """By condition, how many of each party have it."""
        return {name: column(party).sum(axis=0) for name, column in self._afflicted.items()}


def _has_room(tables: tuple[CreatureIds, StepTables]) -> bool:
    return len(tables[0].values) < MOST_CREATURES_SHARED


def _is_under(name: str, creature: Creature) -> bool:
    return creature.condition(name) is not None


class ArrayFights(NamedTuple):
    """How fights ended. The last axis of each array is the world."""

    party: Ints
    foes: Ints
    rounds: Ints
    won: Array
    lost: Array
    routed: Array
    """The party holds the field, and some of the foes left it in the last round."""

    @classmethod
    def between(cls, tables: FightTables, stream: RandomStream, party: Ints, foes: Ints) -> Self:
        """Each side has a row for a place and a column for a world."""
        try:
            runner = ArrayRunner(
                tables.steps, stream, [party, foes], tables.setup.start, tables.check_round
            )
        except Endless:
            raise endless() from None
        party, foes = (runner.sides.side(each).copy() for each in (PARTY, FOES))
        fighting = tables.steps.test(is_fighting)
        won = np.any(fighting(party), axis=0)
        lost = fighting(foes).any(axis=0) & ~won
        routed = tables.steps.test(has_just_left)(foes).any(axis=0) & won
        return cls(party, foes, runner.rounds, won, lost, routed)

    def part(self, worlds: slice, party_size: int) -> "ArrayFights":
        party, *rest = (each[..., worlds] for each in self)
        return ArrayFights(party[:party_size], *rest)
