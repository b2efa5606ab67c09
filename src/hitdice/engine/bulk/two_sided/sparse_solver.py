"""Solving the reachable worlds as one sparse system, in floats.

Healing lets many states lead back to one another, and the grid pads every group to the widest.
"""

from typing import Any

import numpy as np
from scipy.sparse import csr_array, eye_array
from scipy.sparse.csgraph import breadth_first_order
from scipy.sparse.linalg import splu

from hitdice.engine.bulk.ids import Array, Ints, where
from hitdice.engine.bulk.two_sided.graph import Graph
from hitdice.engine.bulk.two_sided.solver import Watch
from hitdice.engine.bulk.two_sided.state_space import END, too_big
from hitdice.engine.limits import Endless

MOST_MOVES = 4_000_000
MOST_WORLDS = 120_000
_TOLERANCE = 1e-10


class SparseSolver:
    """It answers as `Solver` does, but makes no choices. `firsts` states of each side may start."""

    def __init__(self, graph: Graph, firsts: list[int]) -> None:
        self._graph, self._ranks = graph, {node: n for n, node in enumerate((END, *graph.arcs))}
        self.shape = len(self._ranks), *graph.sizes
        if sum(len(e.to) * graph.sizes[1 - e.side] for e in graph.arcs.values()) > MOST_MOVES:
            raise too_big()
        source, to, note, chance = map(
            np.concatenate, zip(*map(self._moves, graph.arcs), strict=True)
        )
        size = int(np.prod(self.shape))
        starts = np.arange(size).reshape(self.shape)[self.at(graph.start, *firsts)].reshape(-1)
        self._worlds = _reached(size, source, to, starts)
        if len(self._worlds) > MOST_WORLDS:
            raise too_big()
        ends = np.arange(graph.sizes[0] * graph.sizes[1])
        if not np.isin(self._worlds, _reached(size, to, source, ends)).all():
            raise Endless("The process can reach a state from which it never ends.")
        numbers = np.full(size, -1)
        numbers[self._worlds] = np.arange(len(self._worlds))
        kept = where(numbers[source] >= 0)
        self._source, self._to = numbers[source[kept]], numbers[to[kept]]
        self._note, self._chance = note[kept], chance[kept]
        totals = np.bincount(self._source, self._chance)
        self.cuts_off = bool(((totals > 0) & (totals < 1 - graph.numbers.rounding)).any())
        self._factors = self._factorised(self._chance)
        # Every world ends in the end: how far that is from 1 measures the error.
        ended = self._factors.solve(np.isin(self._worlds, ends).astype(float))
        if np.abs(ended - 1).max() > _TOLERANCE:
            raise too_big()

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

    def _factorised(self, chances: Array) -> Any:
        size = len(self._worlds)
        moves = csr_array((chances, (self._source, self._to)), shape=(size, size))
        return splu((eye_array(size) - moves).tocsc(), diag_pivot_thresh=0)

    def at(self, node: int, *firsts: int) -> tuple[Any, ...]:
        rows, columns = firsts or (None, None)
        return self._ranks[node], slice(rows), slice(columns)

    def _solved(self, factors: Any, worlds: Array, way: str) -> Array:
        found = np.zeros(self.shape)
        found.put(self._worlds, np.maximum(0, factors.solve(worlds.take(self._worlds), way)))
        return found

    def visits(self, starts: Array, watch: Watch) -> Array:
        return self._solved(self._factors, starts, "T")

    def total(self, worlds: Array, node: int) -> float:
        return float(worlds[self._ranks[node]].sum())

    def values(self, payoffs: Array, watch: Watch, by_note: Array | None = None) -> Array:
        if by_note is None:
            return self._solved(self._factors, payoffs, "N")
        return self._solved(self._factorised(self._chance * by_note[self._note]), payoffs, "N")

    def by_note(self, visits: Array, values: Array | None = None) -> Array:
        flows = visits.take(self._worlds[self._source]) * self._chance
        if values is not None:
            flows *= values.take(self._worlds[self._to])
        made = np.bincount(self._note, flows, len(self._graph.space.notes.values))
        made[0] = 0
        return made


def _reached(size: int, source: Ints, to: Ints, starts: Ints) -> Ints:
    """Every world that can be reached from the starts, in order."""
    rows, columns = np.append(source, np.full(len(starts), size)), np.append(to, starts)
    links = csr_array((np.ones(len(rows), bool), (rows, columns)), shape=(size + 1, size + 1))
    found: Ints = np.sort(breadth_first_order(links, size, return_predecessors=False))
    return found[:-1]
