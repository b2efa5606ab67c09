"""Two sides in many worlds, with running counts and lists of targets.

A member's `spot` is its place, its side and its world, as one index; spot 0 is nobody. A side in
its world, without the place, is a `side index`.
"""

from typing import Any

import numpy as np

from hitdice.engine.bulk.ids import Ints, take, where
from hitdice.engine.bulk.step_tables import COUNT_BITS, StepTables
from hitdice.engine.sequence.steps import Function, Pick

_NEVER = 1 << 60


class ArraySides:
    """`sides` has, for each side, a row for a place and a column for a world."""

    def __init__(self, tables: StepTables, sides: list[Ints]) -> None:
        self._tables, self.worlds = tables, sides[0].shape[1]
        self.sizes = [len(each) for each in sides]
        self.half = 1 << (self.worlds - 1).bit_length()
        self.row = 2 * self.half
        places = max(self.sizes)
        self.rows = np.arange(1, places + 1)[:, None] * self.row
        """Added to side indexes, the spots of every place."""
        self._grid = np.zeros((places + 1, 2, self.half), np.int64)
        for side, members in enumerate(sides):
            self._grid[1 : len(members) + 1, side, : self.worlds] = members
        self.members = self._grid.reshape(-1)
        self.changed = np.ones(self.half, bool)
        """For each world, whether a count may have changed since this was last cleared."""
        self.stirred = False
        """Whether any member has changed since this was last cleared."""
        self._counts = tables.counts(self._grid[1:]).sum(axis=0).reshape(-1)
        self._lists: dict[tuple[Any, ...], _Candidates] = {}

    def side(self, side: int) -> Ints:
        return self._grid[1 : self.sizes[side] + 1, side, : self.worlds]

    def in_worlds(self, worlds: Ints) -> Ints:
        return self._grid.take(worlds, axis=2).reshape(-1)

    def put(self, spots: Ints, before: Ints, after: Ints) -> None:
        changed = where(after != before)
        if not len(changed):
            return
        self.stirred, tables = True, self._tables
        if len(changed) < len(spots):
            spots, before, after = spots.take(changed), before.take(changed), after.take(changed)
        self.members[spots] = after
        side_indexes, steps = spots & (self.row - 1), tables.counts(after) - tables.counts(before)
        if len(counted := where(steps != 0)):
            np.add.at(self._counts, side_indexes.take(counted), steps.take(counted))
            self.changed[spots.take(counted) & (self.half - 1)] = True
        stale = side_indexes.take(where(tables.look(before) != tables.look(after)))
        for each in self._lists.values():
            each.counts[stale] = -1

    def count(self, test: Function, side_indexes: Ints) -> Ints:
        counts: Ints = self._counts.take(side_indexes)
        counts >>= self._tables.shifts[test]
        counts &= (1 << COUNT_BITS) - 1
        return counts

    def candidates(self, step: Pick, side_indexes: Ints) -> tuple[Ints, Ints]:
        """A list of spots for each side index, a `row` apart, and how long each of these is."""
        key = step.group.test, step.first, step.lowest, step.at_random
        if key not in self._lists:
            self._lists[key] = _Candidates(len(self.members), self.row)
        known = self._lists[key]
        counts = known.counts.take(side_indexes)
        if len(stale := where(counts < 0)):
            stale_indexes = side_indexes.take(stale)
            counts[stale] = known.counts[stale_indexes] = self._list(
                step, stale_indexes, known.spots
            )
        return known.spots, counts

    def _list(self, step: Pick, side_indexes: Ints, lists: Ints) -> Ints:
        spots = self.rows + side_indexes
        members = take(self.members, spots)
        listed = self._tables.test(step.group.test)(members)
        if step.first:
            listed &= listed.cumsum(axis=0, dtype=np.int8) <= step.first
        if step.lowest:
            ranks = np.where(listed, self._tables.fact(step.lowest, ())(members), _NEVER)
            listed &= ranks == ranks.min(axis=0)
        if not any(step.at_random):
            # Of the largest spot there is, so much comes off for the first who is listed.
            depths = np.arange(len(spots), 0, -1, dtype=np.int8)[:, None]
            deepest = (listed * depths).max(axis=0).astype(np.int64)
            lists[side_indexes] = np.where(deepest, spots[-1] - (deepest - 1) * self.row, 0)
            return np.zeros_like(side_indexes)
        lists[side_indexes] = 0
        upto, at = listed.cumsum(axis=0, dtype=np.int8), where(listed.reshape(-1))
        chosen, ranks = spots.take(at), upto.take(at).astype(np.int64) - 1
        lists[ranks * self.row + (chosen & (self.row - 1))] = chosen
        counts: Ints = upto[-1].astype(np.int64)
        if not all(step.at_random):
            counts[(side_indexes >= self.half) != step.at_random[1]] = 0
        return counts


class _Candidates:
    def __init__(self, spots: int, side_indexes: int) -> None:
        self.spots = np.zeros(spots, np.int64)
        self.counts = np.full(side_indexes, -1)
        """-1 where the list must be made again."""
