"""Solving the reachable worlds as one sparse system, in floats.

Healing lets many states lead back to one another, and the grid pads every group to the widest.
"""

from itertools import pairwise
from math import prod
from typing import Any

import numpy as np

from hitdice.engine.bulk.ids import Array, Ints, where
from hitdice.engine.bulk.two_sided.gauss_seidel import Stage, solved
from hitdice.engine.bulk.two_sided.graph import Graph
from hitdice.engine.bulk.two_sided.solver import Watch
from hitdice.engine.bulk.two_sided.state_space import END, too_big
from hitdice.engine.limits import Endless

MOST_MOVES = 4_000_000
MOST_WORLDS = 120_000


class SparseSolver:
    """It answers as `Solver` does, but makes no choices. `firsts` states of each side may start."""

    def __init__(self, graph: Graph, firsts: list[int]) -> None:
        self._graph, self._ranks = graph, {node: n for n, node in enumerate(graph.in_order())}
        self.shape = len(self._ranks), *graph.sizes
        if sum(len(e.to) * graph.sizes[1 - e.side] for e in graph.arcs.values()) > MOST_MOVES:
            raise too_big()
        moves = [self._moves(each) for each in self._ranks if each != END]
        reached = self._spread(self.at(graph.start, *firsts), [(e[0], e[1]) for e in moves])
        self._worlds = where(reached)
        if len(self._worlds) > MOST_WORLDS:
            raise too_big()
        moves = [tuple(column[reached[each[0]]] for column in each) for each in moves]
        if not self._spread(self.at(END), [(e[1], e[0]) for e in moves[::-1]])[reached].all():
            raise Endless("The process can reach a state from which it never ends.")
        source, to, self._note, self._chance = map(np.concatenate, zip(*moves, strict=True))
        self._source, self._to = self._worlds.searchsorted(source), self._worlds.searchsorted(to)
        totals = np.bincount(self._source, self._chance)
        self.cuts_off = bool(((totals > 0) & (totals < 1 - graph.numbers.rounding)).any())

    def _spread(self, starts: tuple[Any, ...], moves: list[tuple[Ints, Ints]]) -> Array:
        """For each world, whether the moves lead to it from the starts."""
        marked = np.zeros(self.shape, bool)
        marked[starts] = True
        reached, count = marked.reshape(-1), 0
        while count < (count := int(np.count_nonzero(reached))):
            for source, to in moves:
                reached[to[reached.take(source)]] = True
        return reached

    def _stages(self, source: Ints, to: Ints, chance: Array) -> list[Stage]:
        """A stage for each node."""
        firsts = self._worlds.searchsorted(np.arange(self.shape[0] + 1) * prod(self.shape[1:]))
        stages = []
        for start, stop in pairwise(firsts.tolist()):
            own = where((source >= start) & (source < stop))
            stages.append(Stage(slice(start, stop), source[own], to[own], chance[own]))
        return stages

    def _moves(self, node: int) -> tuple[Array, ...]:
        """Columns of world, next world, note and chance."""
        arcs, (_, ours, theirs) = self._graph.arcs[node], self.shape
        stride, others = (
            (theirs, np.arange(theirs)) if arcs.side == 0 else (1, np.arange(ours) * theirs)
        )
        ranks = np.array([self._ranks[each] for each in arcs.node.tolist()], np.int64)
        source = self._ranks[node] * ours * theirs + arcs.source * stride
        to = ranks * ours * theirs + arcs.to * stride
        worlds = (np.add.outer(each, others).reshape(-1) for each in (source, to))
        return *worlds, arcs.note.repeat(len(others)), arcs.chance.repeat(len(others))

    def at(self, node: int, *firsts: int) -> tuple[Any, ...]:
        rows, columns = firsts or (None, None)
        return self._ranks[node], slice(rows), slice(columns)

    def _solved(self, stages: list[Stage], worlds: Array, watch: Watch) -> Array:
        found = np.zeros(self.shape)
        found.put(self._worlds, solved(stages, worlds.take(self._worlds), watch))
        return found

    def visits(self, starts: Array, watch: Watch) -> Array:
        return self._solved(self._stages(self._source, self._to, self._chance), starts, watch)

    def total(self, worlds: Array, node: int) -> float:
        return float(worlds[self._ranks[node]].sum())

    def values(self, payoffs: Array, watch: Watch, by_note: Array | None = None) -> Array:
        chance = self._chance if by_note is None else self._chance * by_note[self._note]
        return self._solved(self._stages(self._to, self._source, chance)[::-1], payoffs, watch)

    def by_note(self, visits: Array, values: Array | None = None) -> Array:
        flows = visits.take(self._worlds[self._source]) * self._chance
        if values is not None:
            flows *= values.take(self._worlds[self._to])
        made = np.bincount(self._note, flows, len(self._graph.space.notes.values))
        made[0] = 0
        return made
