"""Every node, and every state of each side, found without ever pairing the sides' states."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Any, Protocol, TypeAlias

from msgspec import Struct

from hitdice.engine.bulk.ids import Ids
from hitdice.engine.cycle import P
from hitdice.engine.limits import TooBig

Move: TypeAlias = tuple[Any, Hashable, Hashable, P]
"""The side's next state, the signal that it gives, a note for the tally or (), and the chance."""

END = 0
"""The number of the node `None`, at which the process is over."""


class Step(Protocol):
    @property
    def side(self) -> int: ...

    @property
    def chosen(self) -> bool:
        """Whether its moves are options to pick from. Each signals its number, from 0."""


class Process(Protocol):
    @property
    def start(self) -> Hashable: ...

    def step(self, node: Any, /) -> Step: ...

    def begins_round(self, node: Any, /) -> bool: ...

    def moves(self, step: Any, state: Any, /) -> Iterable[Move]:
        """A move with a note must be irreversible."""

    def after(self, node: Any, step: Any, signal: Any, /) -> Hashable: ...


class SizeLimit(Struct, frozen=True):
    """How large a process may be."""

    worlds: int
    moves: int
    """Of both sides alone, each of which is found in Python."""
    nodes: int
    sums: int
    """Operations on arrays in one pass."""


def too_big() -> TooBig:
    return TooBig("The process has too many states to be solved exactly.")


class Moves:
    """One step's moves, from those states of its side that can meet it."""

    def __init__(self, step: Step) -> None:
        self.step = step
        self.signals: Ids[Hashable] = Ids()
        self.rows: list[tuple[int, int, int, int]] = []
        """From, to, signal and note, all by number."""
        self.chances: list[P] = []
        self.onward: dict[int, dict[int, int]] = {}
        """By state and signal, the set of states that it may lead to."""


def members_of(states: int) -> Iterator[int]:
    """A set of states is an integer, with a bit for each."""
    while states:
        lowest = states & -states
        yield lowest.bit_length() - 1
        states ^= lowest


class StateSpace:
    """Every reachable node and state. Pairs that cannot occur together just get no probability."""

    def __init__(
        self,
        process: Process,
        states: Sequence[Iterable[Hashable]],
        limit: SizeLimit,
        pulse: Callable[[], None],
    ) -> None:
        self.process, self.limit, self._pulse = process, limit, pulse
        self.nodes: Ids[Any] = Ids(None)
        self.states: list[Ids[Any]] = [Ids(*each) for each in states]
        self.notes: Ids[Any] = Ids(())
        self.steps: dict[Step, Moves] = {}
        self.moves: dict[int, Moves] = {}
        """By node."""
        self.links: list[dict[int, int]] = [{}]
        """For each node, the node that follows each signal."""
        self.met = [[0, 0]]
        """For each node, the states of each side that can be there."""
        self._followed, self._count = [[0, 0]], 0
        self.start = self._add(process.start)
        self.met[self.start] = [(1 << len(each.values)) - 1 for each in self.states]
        waiting = deque([self.start] if self.start != END else [])
        while waiting:
            waiting += (each for each in self._follow(waiting.popleft()) if each != END)

    def _add(self, node: Hashable) -> int:
        number = self.nodes.add(node)
        if number == len(self.links):
            if number > self.limit.nodes:
                raise too_big()
            step = self.process.step(node)
            self.moves[number] = self.steps.setdefault(step, Moves(step))
            self.links.append({})
            self.met.append([0, 0])
            self._followed.append([0, 0])
        return number

    def _follow(self, node: int) -> list[int]:
        """Pass on the states that have newly come to a node, and return the nodes that gain any."""
        moves, links = self.moves[node], self.links[node]
        side = moves.step.side
        own, other = self.met[node][side], self.met[node][1 - side]
        if self._followed[node] == self.met[node]:
            return []
        new, self._followed[node] = own & ~self._followed[node][side], list(self.met[node])
        reached, count = dict.fromkeys(links, 0), self._count
        for state in members_of(new):
            for signal, states in (moves.onward.get(state) or self._work_out(moves, state)).items():
                reached[signal] = reached.get(signal, 0) | states
        if self._count > count:
            self._check()
        grown = []
        for signal, states in reached.items():
            if signal not in links:
                said = moves.signals.values[signal]
                links[signal] = self._add(
                    self.process.after(self.nodes.values[node], moves.step, said)
                )
            met = self.met[links[signal]]
            if states & ~met[side] or other & ~met[1 - side]:
                met[side] |= states
                met[1 - side] |= other
                grown.append(links[signal])
        return grown

    def _work_out(self, moves: Moves, state: int) -> dict[int, int]:
        states, signal, note = self.states[moves.step.side], moves.signals.add, self.notes.add
        merged: dict[tuple[int, int, int, int], P] = {}
        onward = moves.onward[state] = {}
        for to, said, noted, chance in self.process.moves(moves.step, states.values[state]):
            row = state, states.add(to), signal(said), note(noted)
            merged[row] = merged[row] + chance if row in merged else chance
            onward[row[2]] = onward.get(row[2], 0) | 1 << row[1]
        moves.rows += merged
        moves.chances += merged.values()
        self._count += len(merged)
        if self._count > self.limit.moves:
            raise too_big()
        return onward

    def _check(self) -> None:
        """Give up as soon as the states found so far show that the limit will be passed."""
        self._pulse()
        ours, theirs = (len(each.values) for each in self.states)
        # Most of the nodes may yet prove idle, and each state has some moves to come.
        if ours * theirs * len(self.links) > 6 * self.limit.worlds:
            raise too_big()
        if 8 * (ours + theirs) > self.limit.moves:
            raise too_big()
