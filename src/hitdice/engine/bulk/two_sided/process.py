"""A sequence as a process of two sides: which stretch of it follows which."""

from collections.abc import Hashable, Sequence
from functools import cache
from typing import Any, Protocol

from msgspec import Struct
from msgspec.structs import replace

from hitdice.engine.bulk.two_sided import instructions
from hitdice.engine.bulk.two_sided.instructions import Flat
from hitdice.engine.bulk.two_sided.members import Members
from hitdice.engine.bulk.two_sided.one_side import Band, OneSide, Values, side_needed
from hitdice.engine.bulk.two_sided.state_space import Move
from hitdice.engine.cycle import P
from hitdice.engine.sequence import steps
from hitdice.engine.sequence.steps import Function, Member, Position, Program

_UNSAID = (Member(0, -1), Member(1, -1))
"""Someone of each side, whose place is not given."""
Changes = tuple[tuple[int, Any], ...]


class Game(Protocol):
    """What the process must be told of the rules."""

    chooses: bool
    """Whether side 0 weighs its options."""

    def options(self, member: Any, value: Any, /) -> Sequence[Function]:
        """Rules that may take the place of one that is weighed, if there is any choice."""

    def settled(self, side: int, band: Band, /) -> tuple[Band, Hashable]:
        """A state without those who can no longer matter, and a note of them or ()."""


class Signal(Struct, frozen=True, cache_hash=True):
    """Where a stretch stops, and the values that it has changed."""

    at: int
    changes: Changes
    withheld: bool = False
    """It changed nothing, and does not say whom it picked: that is worked out again later."""


class Stretch(Struct, frozen=True, cache_hash=True):
    """The instructions from one on, until the other side is needed."""

    side: int
    at: int
    values: Values
    earlier: "tuple[Stretch, Signal] | None" = None
    """The side's last stretch and its signal, if that withheld something."""
    chosen: bool = False
    option: int | None = None


class Node(Struct, frozen=True, cache_hash=True):
    at: int
    values: Values
    earlier: tuple[tuple[Stretch, Signal] | None, ...] = (None, None)
    option: int | None = None
    begins_round: bool = False


class SequenceProcess:
    """The node `None` is the end.

    Places are kept out of nodes where they can be. A pick that only shows the other side a guard
    would otherwise multiply the nodes by the number of targets.
    """

    def __init__(self, program: Program, start: Position, who: Members, game: Game) -> None:
        self._flat, self._who, self._game = Flat(program), who, game
        self._code = self._flat.code
        self._sides = OneSide(self._flat, who, [len(each) for each in start.sides], game.chooses)
        self._unseen = {self._flat.order.number, self._flat.waiting.number}
        self._stops = cache(self._stops_of)
        self._changes = cache(self._changes_of)
        values: list[Any] = [None] * self._flat.values
        values[self._flat.order.number], values[self._flat.waiting.number] = (
            start.order,
            start.waiting,
        )
        self.start = self._node(0, values, (None, None))

    def step(self, node: Node) -> Stretch:
        instruction = self._code[node.at]
        side = side_needed(instruction, node.values) or 0
        values = tuple(
            None if n in self._unseen else _seen_from(side, each)
            for n, each in enumerate(node.values)
        )
        chosen = node.option is None and self._sides.is_choice(instruction, side)
        return Stretch(side, node.at, values, node.earlier[side], chosen, node.option)

    def begins_round(self, node: Node) -> bool:
        return node.begins_round

    def after(self, node: Node, stretch: Stretch, signal: Any) -> Node | None:
        if stretch.chosen:
            return replace(node, option=signal, begins_round=False)
        values, earlier = list(node.values), list(node.earlier)
        for number, value in signal.changes:
            values[number] = value
        earlier[stretch.side] = (stretch, signal) if signal.withheld else None
        return self._node(signal.at, values, earlier)

    def _node(self, at: int, values: list[Any], earlier: Sequence[Any]) -> Node | None:
        """The first point from there at which a side is needed."""
        waiting, begins_round = self._flat.waiting.number, False
        while True:
            step = self._code[at]
            args = [values[each.number] for each in step.args]
            match step:
                case instructions.End():
                    return None
                case instructions.Jump() if not args or bool(args[0]) == step.when:
                    at += step.by - 1
                case instructions.Jump():
                    pass
                case instructions.Round():
                    values[waiting], begins_round = args[0] if args[1] is None else args[1], True
                case instructions.NextTurn(out=steps.Value(number)):
                    left = args[1] if args[0] else ()
                    values[number], values[waiting] = (left[0], left[1:]) if left else (None, None)
                case steps.Compute(rolls=False, out=steps.Value(number)):
                    values[number] = step.function(*args)
                case _:
                    break
            at += 1
        live = self._flat.live[at]
        kept = tuple(each if n in live else None for n, each in enumerate(values))
        needed = tuple(each if _UNSAID[side] in kept else None for side, each in enumerate(earlier))
        return Node(at, kept, needed, None, begins_round)

    def moves(self, stretch: Stretch, band: Band) -> list[Move]:
        if stretch.chosen:
            options = len(self.options(stretch, band)) or 1
            return [(band, option, (), self._who.one) for option in range(options)]
        moves: list[Move] = []
        for after, signal, _, chance in self._stops(stretch, band):
            after, note = (after, ()) if after is band else self._game.settled(stretch.side, after)
            moves.append((after, signal, note, chance))
        return moves

    def facing(self, stretch: Stretch, band: Band) -> list[Any]:
        """The member who is to choose, and the values that it chooses in the face of."""
        step, (values, _) = self._code[stretch.at], self._starts(stretch, band)[0]
        assert isinstance(step, steps.Apply)
        member = self._who.example(band.members[values[step.who.number].place])
        return [member, *(values[each.number] for each in step.args)]

    def options(self, stretch: Stretch, band: Band) -> Sequence[Function]:
        return self._game.options(*self.facing(stretch, band))

    def _starts(self, stretch: Stretch, band: Band) -> list[tuple[Values, P]]:
        """The values with anything that was withheld filled in, and the odds of each."""
        if not stretch.earlier:
            return [(stretch.values, self._who.one)]
        earlier, signal = stretch.earlier
        found = [(e, p) for _, said, e, p in self._stops(earlier, band) if said == signal]
        whole, unsaid = sum(chance for _, chance in found), _UNSAID[stretch.side]
        return [
            (tuple(full[n] if e == unsaid else e for n, e in enumerate(stretch.values)), p / whole)
            for full, p in found
        ]

    def _stops_of(self, stretch: Stretch, band: Band) -> list[tuple[Band, Signal, Values, P]]:
        rule, side = None, stretch.side
        if stretch.option is not None and (options := self.options(stretch, band)):
            rule = options[stretch.option]
        stops = [
            stop
            for values, chance in self._starts(stretch, band)
            for stop in self._sides.run(side, (stretch.at, values, band, chance), rule)
        ]
        # A choice must know whom it is for, so then only a sure pick can be worked out again.
        may_withhold = not stretch.earlier and not (self._game.chooses and len(stops) > 1)
        return [
            (after, self._changes(stretch, at, values, may_withhold and after is band), values, p)
            for at, values, after, p in stops
        ]

    def _changes_of(self, stretch: Stretch, at: int, values: Values, withhold: bool) -> Signal:
        changes = [
            (n, values[n]) for n in sorted(self._flat.live[at]) if values[n] != stretch.values[n]
        ]
        picked = [n for n, each in changes if type(each) is Member and each.side == stretch.side]
        if not (withhold and picked):
            return Signal(at, tuple(changes))
        unsaid = _UNSAID[stretch.side]
        return Signal(at, tuple((n, unsaid if n in picked else e) for n, e in changes), True)


def _seen_from(side: int, value: Any) -> Any:
    """A stretch can do nothing with a place on the other side, so it serves for all of them."""
    return _UNSAID[value.side] if type(value) is Member and value.side != side else value
