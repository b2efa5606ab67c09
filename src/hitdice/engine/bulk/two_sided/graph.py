"""A state space as few nodes as it can be, each with its moves in arrays."""

from typing import NamedTuple

import numpy as np

from hitdice.engine.bulk.ids import Array, Ints, where
from hitdice.engine.bulk.two_sided.arithmetic import Numbers
from hitdice.engine.bulk.two_sided.state_space import END, Moves, StateSpace
from hitdice.engine.graph import components


class Arcs(NamedTuple):
    """A node's moves, in order of the state that they are from."""

    side: int
    source: Ints
    to: Ints
    node: Ints
    note: Ints
    chance: Array

    def taken(self, at: Ints) -> "Arcs":
        return Arcs(self.side, *(column.take(at) for column in self[1:]))

    @property
    def onward(self) -> set[int]:
        return set(self.node.tolist())

    @property
    def changes_nothing(self) -> bool:
        return bool((self.source == self.to).all()) and not self.note.any()


class Graph:
    """Nodes at which nothing can happen are passed over, and a mere test joins what follows it."""

    def __init__(self, space: StateSpace, numbers: Numbers) -> None:
        self.space, self.numbers, self.start = space, numbers, space.start
        self.sizes = [len(each.values) for each in space.states]
        columns = {step: self._columns(moves) for step, moves in space.steps.items()}
        self.arcs = {n: self._arcs(n, *columns[moves.step]) for n, moves in space.moves.items()}
        self.options = {
            node: [space.links[node][moves.signals.add(n)] for n in range(len(space.links[node]))]
            for node, moves in space.moves.items()
            if moves.step.chosen and len(space.links[node]) > 1
        }
        """For each node at which there is a choice, the node of each option."""
        self.heads = [n for n in space.moves if space.process.begins_round(space.nodes.values[n])]
        """The nodes at which a round begins."""
        self._pinned = {self.start, *self.heads, *self.options}
        self._pinned.update(*self.options.values())
        self._skip_idle()
        self._join_tests()
        self.heads = [each for each in self.heads if each in self.arcs]

    def in_order(self) -> list[int]:
        """Each node before those that it leads to, and the heads last: that keeps factors few."""
        arcs, heads = self.arcs, set(self.heads)
        nodes = range(len(self.space.links))
        onward = [arcs[node].onward - heads if node in arcs else set() for node in nodes]
        forwards = [node for members in components(onward)[::-1] for node in members]
        return sorted((n for n in forwards if n in arcs or n == END), key=heads.__contains__)

    def _columns(self, moves: Moves) -> tuple[Ints, Array]:
        rows = np.array(moves.rows, np.int64).reshape(-1, 4)
        order = rows[:, 0].argsort(kind="stable")
        return rows[order].T, self.numbers.array(moves.chances)[order]

    def _arcs(self, node: int, rows: Ints, chances: Array) -> Arcs:
        moves, links = self.space.moves[node], self.space.links[node]
        side, (source, to, signal, note) = moves.step.side, rows
        met = self.space.met[node][side].to_bytes(self.sizes[side] // 8 + 1, "little")
        is_met = np.unpackbits(np.frombuffer(met, np.uint8), bitorder="little")
        onward = np.array([links.get(each, END) for each in range(len(moves.signals.values))])
        return Arcs(side, source, to, onward[signal], note, chances).taken(where(is_met[source]))

    def _skip_idle(self) -> None:
        """Skipping one node can leave another with only one place to go, so this is repeated."""
        while True:
            live = np.arange(len(self.space.links))
            for node, arcs in self.arcs.items():
                if node not in self._pinned and arcs.changes_nothing and len(arcs.onward) == 1:
                    live[node] = arcs.node[0]
            nodes = np.arange(len(live))
            is_idle = live != nodes
            for _ in range(len(live).bit_length()):
                live = live[live]
            # A ring of idle nodes must stay, for the solver to find that it has no way out.
            live = np.where(is_idle[live], nodes, live)
            kept = {n: e._replace(node=live[e.node]) for n, e in self.arcs.items() if live[n] == n}
            if len(kept) == len(self.arcs):
                return
            self.arcs = kept

    def _join_tests(self) -> None:
        entries = dict.fromkeys(self.arcs, 0)
        for arcs in self.arcs.values():
            for node in arcs.onward - {END}:
                entries[node] += 1
        for node in list(self.arcs):
            if node not in self.arcs or node in self.options:
                continue
            while (arcs := self.arcs[node]).changes_nothing:
                onward = arcs.onward
                joins = (
                    each
                    for each in onward - self._pinned - {END}
                    if entries[each] == 1
                    and (len(onward) == 1 or self.arcs[each].side == arcs.side)
                )
                if (later := next(joins, None)) is None:
                    break
                following = self.arcs.pop(later)
                self.arcs[node] = following if len(onward) == 1 else _joined(arcs, later, following)


def _joined(test: Arcs, node: int, following: Arcs) -> Arcs:
    """With each move to `node` replaced by the moves that follow it there."""
    going, others = test.taken(where(test.node == node)), test.taken(where(test.node != node))
    firsts = following.source.searchsorted(going.source)
    counts = following.source.searchsorted(going.source, "right") - firsts
    rows = np.arange(counts.sum()) + (firsts + counts - counts.cumsum()).repeat(counts)
    new = following.taken(rows)
    new = new._replace(chance=new.chance * going.chance.repeat(counts))
    both = Arcs(test.side, *map(np.concatenate, zip(others[1:], new[1:], strict=True)))
    return both.taken(both.source.argsort(kind="stable"))
