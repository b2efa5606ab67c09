"""A state space laid out in arrays.

Each side's states fall into groups that can lead back to one another; nearly all are groups of
one. A *pair* is a group from each side. Within a pair, a *slot* is a node and a member of each
group. A world's index is `pair * slots + slot`.

A move either stays in its pair or leaves it for good, for a pair of a higher level.
"""

from itertools import pairwise
from typing import Any

import numpy as np

from hitdice.engine.bulk.ids import Array, Ints, where
from hitdice.engine.bulk.two_sided.graph import Graph
from hitdice.engine.bulk.two_sided.state_space import too_big
from hitdice.engine.graph import components

# What takes as much time, or memory, as a world.
_MOVES_A_WORLD = 5
_WORLDS_A_ROW = 10


class Groups:
    """One side's states, as groups that are numbered in order of level."""

    def __init__(self, graph: Graph, side: int) -> None:
        onward: list[set[int]] = [set() for _ in range(graph.sizes[side])]
        for moves in graph.space.steps.values():
            for source, to, _, _ in moves.rows if moves.step.side == side else ():
                onward[source].add(to)
        groups, depth = components(onward)[::-1], [0] * len(onward)
        for members in groups:
            level = max(depth[each] for each in members)
            for to in set().union(*(onward[each] for each in members)):
                depth[to] = max(depth[to], level + 1)
            for each in members:
                depth[each] = level
        groups.sort(key=lambda members: depth[members[0]])
        self.count, self.width = len(groups), max(map(len, groups))
        self.level = np.array([depth[members[0]] for members in groups], np.int32)
        placed = sorted(
            (e, n, at) for n, members in enumerate(groups) for at, e in enumerate(members)
        )
        _, self.group, self.member = np.array(placed).T


class Half:
    """One side's moves, by its group. A slot that it does not move from has none here."""

    def __init__(self, grid: "Grid", side: int) -> None:
        numbers, groups = grid.numbers, grid.groups[side]
        group, to_group, source, to, note, chance = grid.moves_of(side)
        stays = group == to_group

        ways, way = np.unique(source[stays] * grid.slots + to[stays], return_inverse=True)
        self.ways: list[tuple[int, int]] = [divmod(each, grid.slots) for each in ways.tolist()]
        """From slot to slot within a pair."""
        cells = way * groups.count + group[stays]
        staying = numbers.sums(len(ways) * groups.count, cells, chance[stays])
        self.staying = staying.reshape(len(ways), groups.count)

        self.owned = np.unique(source)
        cells = np.searchsorted(self.owned, source) * groups.count + group
        size = len(self.owned) * groups.count
        # What is missing was cut off from exploding dice, or belongs to a world never reached.
        missing = numbers.one - numbers.sums(size, cells, chance)
        missing[missing <= numbers.rounding] = numbers.zero
        self.cuts_off = bool((missing.take(cells) != 0).any())
        leaking = numbers.sums(size, cells[~stays], chance[~stays]) + missing
        self.leaking = leaking.reshape(len(self.owned), groups.count)

        out = where(~stays)
        out = out[group[out].argsort(kind="stable")]
        self.group, self.to_group, self.to = group[out], to_group[out], to[out]
        self.source, self.note, self.chance = source[out], note[out], chance[out]
        self._jump = (self.to_group - self.group) * grid.strides[side] + self.to
        self._counts = np.bincount(self.group, minlength=groups.count)
        self._ends = self._counts.cumsum()

    def leaving(self, groups: Ints, firsts: Ints) -> tuple[Ints, Ints, Ints]:
        """Each move out of some pairs, given their first worlds: its number, from and to."""
        counts = self._counts.take(groups)
        moves = (self._ends.take(groups) - counts.cumsum()).repeat(counts)
        moves += np.arange(len(moves))
        firsts = firsts.repeat(counts)
        sources, targets = self.source.take(moves), self._jump.take(moves)
        sources += firsts
        targets += firsts
        return moves, sources, targets


class Grid:
    """A graph as arrays."""

    def __init__(self, graph: Graph, groups: list[Groups]) -> None:
        self.graph, self.numbers, self.groups = graph, graph.numbers, groups
        self.order = graph.in_order()
        """The nodes, as their slots run."""
        self.ranks = np.zeros(len(graph.space.links), np.int64)
        """For each node, its place on the third axis of `shape`."""
        self.ranks[self.order] = np.arange(len(self.order))
        ours, theirs = groups
        self.slots = len(self.order) * ours.width * theirs.width
        self.shape = ours.count, theirs.count, len(self.order), ours.width, theirs.width
        self.worlds = ours.count * theirs.count * self.slots
        self.strides = theirs.count * self.slots, self.slots
        rows = [sum(len(e.to) for e in graph.arcs.values() if e.side == side) for side in (0, 1)]
        laid = rows[0] * theirs.width, rows[1] * ours.width
        made = laid[0] * theirs.count + laid[1] * ours.count
        size = max(self.worlds, made // _MOVES_A_WORLD, sum(laid) * _WORLDS_A_ROW)
        if size > graph.space.limit.worlds:
            raise too_big()
        self.halves = [Half(self, side) for side in (0, 1)]
        levels = np.add.outer(ours.level, theirs.level).reshape(-1)
        self.pairs = levels.argsort(kind="stable")
        self.levels = [*pairwise([0, *np.bincount(levels).cumsum().tolist()])]
        """Where each level starts and stops in `pairs`."""

    def moves_of(self, side: int) -> list[Array]:
        """Columns of group, next group, slot, next slot, note and chance."""
        groups, other = self.groups[side], self.groups[1 - side]
        own_step, other_step = (other.width, 1) if side == 0 else (1, groups.width)
        width = groups.width * other.width
        parts = [[np.zeros(0, np.int64)] * 5 + [self.numbers.zeros(0)]]
        for node, arcs in self.graph.arcs.items():
            if arcs.side == side:
                slot = self.ranks[node] * width + groups.member[arcs.source] * own_step
                next_slot = self.ranks[arcs.node] * width + groups.member[arcs.to] * own_step
                between = groups.group[arcs.source], groups.group[arcs.to]
                for shift in range(0, other.width * other_step, other_step):
                    parts.append(
                        [*between, slot + shift, next_slot + shift, arcs.note, arcs.chance]
                    )
        return [np.concatenate(column) for column in zip(*parts, strict=True)]

    def at(self, node: int, *firsts: int) -> tuple[Any, ...]:
        """An index into worlds: one side's states by the other's, or only the first so many."""
        (ours, theirs), (rows, columns) = self.groups, firsts or (None, None)
        groups = ours.group[:rows, None], theirs.group[:columns]
        return *groups, self.ranks[node], ours.member[:rows, None], theirs.member[:columns]
