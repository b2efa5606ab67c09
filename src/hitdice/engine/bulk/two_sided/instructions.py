"""A sequence as a flat list of instructions with jumps, and the values that each still needs."""

from collections.abc import Sequence
from typing import Any

from hitdice.engine.sequence import steps
from hitdice.engine.sequence.steps import Group, Program, Step, Value


class Jump(Step, frozen=True):
    """Go `by` so many instructions: always, or if whether its value is true is as `when` says."""

    by: int
    when: bool = True


class Listing(Step, frozen=True):
    """The members whom an `Each` is to go through."""

    group: Group
    lowest: steps.Function | None


class Scores(Step, frozen=True):
    """The odds of each score, for each member of a side."""

    rule: steps.Function
    side: int


class Sort(Step, frozen=True):
    """The order of turns, from both sides' `Scores`, from a pair of scores, or else alternately."""


class Round(Step, frozen=True):
    """A round begins."""


class NextTurn(Step, frozen=True):
    """The next who is waiting, or nobody."""


class End(Step, frozen=True):
    pass


class Flat:
    def __init__(self, program: Program) -> None:
        self.values = program.values
        self.order, self.waiting = self._value(), self._value()
        self.code = [*self._flat(program.body), End()]
        self.live = self._liveness()
        """Before each instruction, the numbers of the values that may yet be read."""

    def _value(self) -> Value:
        self.values += 1
        return Value(self.values - 1)

    def _flat(self, body: Sequence[Step]) -> list[Step]:
        return [each for step in body for each in self._lowered(step)]

    def _lowered(self, step: Step) -> list[Step]:
        body = self._flat(step.body) if isinstance(step, steps.Block) else []
        match step:
            case steps.Say():
                return []
            case steps.OnChange():
                return body
            case steps.When():
                return _only_if(step.value, body, step.wanted)
            case steps.While():
                return _loop([], step.value, body)
            case steps.Each():
                left = self._value()
                first = steps.Compute(_first, out=step.out, args=(left,))
                rest = steps.Compute(_rest, out=left, args=(left,))
                listing = Listing(step.group, step.lowest, out=left)
                return [listing, *_loop([], left, [first, rest, *body])]
            case steps.Turns(out=Value() as actor):
                able = self._value()
                turn = [steps.Read(step.test, actor, out=able), *_only_if(able, body)]
                take = NextTurn(out=actor, args=(step.going, self.waiting))
                return [Round(args=(self.order, self.waiting)), *_loop([take], actor, turn)]
            case steps.Order(rule=None):
                return [Sort(out=self.order, args=step.args)]
            case steps.Order(rule=rule) if rule:
                scores = [Scores(rule, side, out=self._value()) for side in steps.SIDES]
                return [*scores, Sort(out=self.order, args=tuple(e.out for e in scores if e.out))]
        return [step]

    def _liveness(self) -> list[frozenset[int]]:
        live: list[frozenset[int]] = [frozenset()] * (len(self.code) + 1)
        while True:
            before = list(live)
            for at, step in reversed(list(enumerate(self.code))):
                later = live[at + 1]
                if isinstance(step, Jump):
                    later = live[at + step.by] | (later if step.args else frozenset())
                if step.out:
                    later -= {step.out.number}
                live[at] = later | {each.number for each in steps.reads(step)}
            if live == before:
                return live


def _only_if(value: Value, body: list[Step], wanted: bool = True) -> list[Step]:
    return [Jump(len(body) + 1, not wanted, args=(value,)), *body]


def _loop(head: list[Step], value: Value, body: list[Step]) -> list[Step]:
    return [*head, *_only_if(value, [*body, Jump(-len(body) - len(head) - 1)])]


def _first(members: tuple[Any, ...]) -> Any:
    return members[0]


def _rest(members: tuple[Any, ...]) -> tuple[Any, ...]:
    return members[1:]
