"""Which step follows which, turn after turn and round after round."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from hitdice.engine.bulk.two_sided.state_space import Move
from hitdice.lab.fight.blow_plans import sought
from hitdice.lab.fight.creature_steps import FOES, PARTY
from hitdice.lab.fight.exact.members import Band, Members
from hitdice.lab.fight.exact.steps import (
    Aim,
    Aimed,
    Caught,
    Chase,
    Choose,
    Escape,
    Land,
    Refresh,
    Said,
    Step,
    Swing,
    Swung,
    Waver,
)

Order = tuple[tuple[int, int], ...]
AWARE = (False, False)


class Turn(Struct, frozen=True, cache_hash=True):
    order: Order
    at: int = 0
    unaware: tuple[bool, ...] = AWARE


class Node(Struct, frozen=True):
    """A step, and all that the rest of its turn depends on."""

    step: Step
    turn: Turn
    arm: int = 0
    held: int | None = None
    felled: int = 0
    more: bool = False
    last: bool = False
    """The other side is already beaten, so the fight ends when this is done with."""


class Flow:
    """A fight as a process of two sides. The node `None` is its end."""

    def __init__(self, who: Members, sides: list[list[int]]) -> None:
        self._who = who
        sheets = [[who.example(number).sheet for number in side] for side in sides]
        self._arms = [[len(each.attacks) for each in side] for side in sheets]
        tested = who.fight.tactics.morale
        self.morale = [tested and any(e.morale is not None for e in side) for side in sheets]
        self._chooses = any(map(sought, who.fight.party))

    def step(self, node: Node) -> Step:
        return node.step

    def moves(self, step: Step, band: Band) -> Iterable[Move]:
        return step.moves(self._who, band)

    def begin(self, turn: Turn) -> Node:
        """The first step from that point of a round."""
        for at, (side, _) in enumerate(turn.order[turn.at :], turn.at):
            if not turn.unaware[side]:
                return self._aim(replace(turn, at=at))
        return Node(Refresh(PARTY), Turn(turn.order))

    def after(self, node: Node, signal: Any) -> Node | None:
        step, turn = node.step, node.turn
        other = 1 - step.side
        match step, signal:
            case _, Said.BEATEN:
                return None
            case Choose(), plan:
                return replace(node, step=step.taking(plan))
            case Aim(), Aimed(guard, place):
                swing = Swing(other, turn.order[turn.at][1], node.arm, guard)
                return replace(node, step=swing, held=place)
            case _, Caught(guard):
                chasers = [e for side, e in turn.order if side == other and not turn.unaware[side]]
                return Node(Chase(other, tuple(chasers), guard), turn, last=node.last)
            case Chase(), Swung(blow, _, beaten):
                return Node(self._met(Escape(other, blow)), turn, last=node.last or beaten)
            case Swing(guard=guard), Swung(blow, more, beaten) if blow:
                aimed = Aimed(guard, node.held)
                land = Land(other, blow, aimed, turn.unaware[other], self.morale[other])
                return replace(node, step=self._met(land), more=more, last=beaten)
            case Swing(), Swung(_, more, beaten):
                return self._onward(replace(node, more=more, last=beaten))
            case Land(), _:
                return self._onward(replace(node, felled=node.felled + (signal is Said.FELL)))
            case Refresh(), _:
                return Node(Refresh(FOES), turn) if step.side == PARTY else self.begin(turn)
        return None if node.last else self.begin(replace(turn, at=turn.at + 1))

    def _onward(self, node: Node) -> Node | None:
        """The step that follows an attack."""
        turn = node.turn
        if node.last:
            return None
        if node.more:
            return replace(self._aim(turn, node.held), arm=node.arm + 1, felled=node.felled)
        if node.felled:
            return Node(Waver(1 - turn.order[turn.at][0], node.felled), turn)
        return self.begin(replace(turn, at=turn.at + 1))

    def _aim(self, turn: Turn, held: int | None = None) -> Node:
        side, place = turn.order[turn.at]
        other = 1 - side
        # The first listed stays the first listed, and needs no remembering.
        unsure = self._who.aims[other] != "first" and len(self._arms[other]) > 1
        named = unsure and (self._arms[side][place] > 1 or (self._chooses and other == PARTY))
        return Node(Aim(other, turn.unaware[other], named, held), turn)

    def _met(self, step: Land | Escape) -> Step:
        return Choose(PARTY, step) if self._chooses and step.side == PARTY and step.blow else step
