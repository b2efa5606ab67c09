"""Every node, and every state of each side, found without ever pairing the sides' states."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, Protocol, TypeAlias

from msgspec import Struct

from hitdice.engine.bulk.ids import Ids
from hitdice.engine.cycle import P
from hitdice.engine.limits import TooBig

Move: TypeAlias = tuple[Any, Hashable, Hashable, P]
"""The side's next state, the signal that it gives, a note for the tally or (), and the chance."""

END = 0
"""The number of the node `None`, at which the process is over."""
_STATES_AT_A_TIME = 24


class Step(Protocol):
    @property
    def side(self) -> int: ...

    @property
    def chosen(self) -> bool:
        """Whether its moves are options to pick from. These leave the state as it is."""


class Process(Protocol):
    def step(self, node: Any, /) -> Step: ...

    def moves(self, step: Any, state: Any, /) -> Iterable[Move]:
        """Empty if the step never meets that state. A move with a note must be irreversible."""

    def after(self, node: Any, signal: Any, /) -> Hashable: ...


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
    """One step's moves from the states of its side, in order of those states."""

    def __init__(self, step: Step) -> None:
        self.step = step
        self.signals: Ids[Hashable] = Ids()
        self.covered = 0
        self.rows: list[tuple[int, int, int, int]] = []
        """From, to, signal and note, all by number."""
        self.chances: list[P] = []

    @property
    def idle(self) -> bool:
        """Whether it changes nothing and always gives the same signal."""
        return len(self.signals.values) == 1 and all(row[0] == row[1] for row in self.rows)


class StateSpace:
    """Every reachable node and state. Pairs that cannot occur together just get no probability."""

    def __init__(
        self,
        process: Process,
        nodes: Iterable[Hashable],
        states: Sequence[Iterable[Hashable]],
        limit: SizeLimit,
        pulse: Callable[[], None],
    ) -> None:
        self._process, self.limit, self._pulse = process, limit, pulse
        self.nodes: Ids[Any] = Ids(*dict.fromkeys((None, *nodes)))
        self.states: list[Ids[Any]] = [Ids(*each) for each in states]
        self.notes: Ids[Any] = Ids(())
        self.steps: dict[Step, Moves] = {}
        self.moves: dict[int, Moves] = {}
        """By node."""
        self.links: list[list[int]] = [[]]
        """For each node, the node that follows each signal."""
        while self._link() | self._extend():
            pass

    def _link(self) -> bool:
        grew = False
        for number, node in enumerate(self.nodes.values):
            if number > self.limit.nodes:
                raise too_big()
            if number == len(self.links):
                step = self._process.step(node)
                self.moves[number] = self.steps.setdefault(step, Moves(step))
                self.links.append([])
            links = self.links[number]
            for signal in self.moves[number].signals.values[len(links) :] if number else ():
                links.append(self.nodes.add(self._process.after(node, signal)))
                grew = True
        return grew

    def _extend(self) -> bool:
        grew, note = False, self.notes.add
        for step, known in self.steps.items():
            states, signal = self.states[step.side], known.signals.add
            first = known.covered
            for number, state in enumerate(states.values[first : first + _STATES_AT_A_TIME], first):
                merged: dict[tuple[int, int, int, int], P] = {}
                for to, said, noted, chance in self._process.moves(step, state):
                    row = number, states.add(to), signal(said), note(noted)
                    merged[row] = merged[row] + chance if row in merged else chance
                known.rows += merged
                known.chances += merged.values()
                known.covered, grew = number + 1, True
            if known.covered > first:
                self._check()
        return grew

    def _check(self) -> None:
        """Give up as soon as the states found so far show that the limit will be passed."""
        self._pulse()
        ours, theirs = counts = [len(each.values) for each in self.states]
        # States met first have the most moves, so the rest are reckoned at two a step.
        moves = sum(
            len(e.rows) + 2 * (counts[e.step.side] - e.covered) for e in self.steps.values()
        )
        # Half of the nodes may yet prove idle.
        if ours * theirs * len(self.links) > 2 * self.limit.worlds or moves > self.limit.moves:
            raise too_big()

    def past_idle(self) -> list[int]:
        """For each node, the first from there on at which anything can happen."""
        idle = {step for step, moves in self.steps.items() if moves.idle}
        skips = {n: self.links[n][0] for n, moves in self.moves.items() if moves.step in idle}
        for node, moves in self.moves.items():
            for option in self.links[node] if moves.step.chosen and node not in skips else ():
                skips.pop(option, None)
        found = []
        for node in range(len(self.links)):
            passed = set()
            while node in skips and node not in passed:
                passed.add(node)
                node = skips[node]
            # Of a ring of idle nodes one must stay, for the solver to find that it has no way out.
            skips.pop(node, None)
            found.append(node)
        return found
