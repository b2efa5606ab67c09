"""The primitives that a sequence is written in."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from hitdice.engine.sequence import steps
from hitdice.engine.sequence.steps import Function, Group, Program, Step, Value


class Writer:
    """Records steps. A method given `into` sets that value, and does not make a new one.

    Where a value is tested, None stands for one that is never true: what it guards is left out.
    """

    def __init__(self) -> None:
        self._body: list[Step] = []
        self._values = 0

    @classmethod
    def program(cls, write: Callable[..., Value | None], *fixed: Any, inputs: int = 0) -> Program:
        """The steps of `write(writer, *fixed, *inputs)`."""
        writer = cls()
        result = write(writer, *fixed, *(writer._value() for _ in range(inputs)))
        return Program(tuple(writer._body), writer._values, result)

    def _value(self) -> Value:
        self._values += 1
        return Value(self._values - 1)

    def _add(self, kind: type[Step], into: Value | None, **fields: Any) -> Value:
        out = into or self._value()
        self._body.append(kind(out=out, **fields))
        return out

    # Values

    def variable(self) -> Value:
        """A value that is false until a step sets it."""
        return self.constant(None)

    def constant(self, value: object, into: Value | None = None) -> Value:
        return self.compute(lambda: value, into=into)

    def compute(self, function: Function, *args: Value, into: Value | None = None) -> Value:
        """`function(*args)`."""
        return self._add(steps.Compute, into, function=function, args=args)

    def roll(self, rule: Function, *args: Value, into: Value | None = None) -> Value:
        """`rule(dice, *args)`."""
        return self._add(steps.Compute, into, function=rule, args=args, rolls=True)

    # One member

    def read(self, fact: Function, who: Value, *args: Value, into: Value | None = None) -> Value:
        """`fact(member, *args)`."""
        return self._add(steps.Read, into, fact=fact, who=who, args=args)

    def apply(self, rule: Function, who: Value, *args: Value) -> None:
        """The member becomes `rule(dice, member, *args)`."""
        self._body.append(steps.Apply(rule=rule, who=who, args=args))

    def do(
        self, rule: Function, who: Value, *args: Value, into: Value | None = None, **how: Any
    ) -> Value:
        """Like `apply`, for a rule that returns the member and a value.

        weighed: Best play may put another rule in its place.
        kind_of: Sorts the first argument into kinds, which the arrays tabulate apart, for speed.
        """
        return self._add(steps.Apply, into, rule=rule, who=who, args=args, **how)

    def say(self, words: Function, who: tuple[Value, ...], *args: Value) -> None:
        """`words(dice, *members, *args)`, only if a story is being told."""
        self._body.append(steps.Say(words=words, who=who, args=args))

    # One side

    def apply_to_all(self, rule: Function, side: int) -> None:
        self._body.append(steps.ApplyToAll(rule=rule, side=side))

    def count(self, group: Group, before: Value | None = None) -> Value:
        """How many are in a group, or are listed in it `before` a member."""
        return self._add(steps.Count, None, group=group, before=before)

    def any(self, group: Group, into: Value | None = None) -> Value:
        return self._add(steps.Count, into, group=group, most=1)

    def pick(self, group: Group, into: Value | None = None, **how: Any) -> Value:
        """One of a group, or nobody.

        first: Only so many of those listed first are considered.
        lowest: Of those, the ones for whom `lowest(member)` is least.
        at_random: By side, whether a tie is settled by a die. If not, the first listed has it.
        why: Words for that die, given the member to whom the group is related.
        """
        return self._add(steps.Pick, into, group=group, **how)

    def recall(self, group: Group) -> Value:
        """The one small record that a group's side has."""
        return self._add(steps.Recall, None, group=group)

    def keep(self, group: Group, record: Value) -> None:
        self._body.append(steps.Keep(group=group, args=(record,)))

    # The order of turns

    def order_by_member(self, rule: Function) -> None:
        """Each scores `rule(dice, member)`, and the highest goes first."""
        self._body.append(steps.Order(rule=rule))

    def order_by_side(self, scores: Value) -> None:
        """Each has its side's score, of that pair."""
        self._body.append(steps.Order(args=(scores,)))

    def order_alternately(self) -> None:
        """The first of each side, then the second of each, and so on."""
        self._body.append(steps.Order())

    # Blocks

    @contextmanager
    def _block(self, kind: type[steps.Block] | None, **fields: Any) -> Iterator[Any]:
        outer, scope, self._body = self._body, self._values, []
        if kind in (steps.Each, steps.Turns):
            fields["out"] = self._value()
        yield fields.get("out")
        if kind:
            outer.append(kind(body=tuple(self._body), scope=scope, **fields))
        self._body = outer

    def when(self, value: Value | None) -> AbstractContextManager[None]:
        return self._block(steps.When if value else None, value=value)

    @contextmanager
    def unless(self, value: Value | None) -> Iterator[None]:
        if value is None:
            yield
            return
        with self._block(steps.When, value=value, wanted=False):
            yield

    def while_(self, value: Value) -> AbstractContextManager[None]:
        return self._block(steps.While, value=value)

    def each(self, group: Group, lowest: Function | None = None) -> AbstractContextManager[Value]:
        """For each who is in a group now: as listed, or by `lowest(member, *group.args)`."""
        return self._block(steps.Each, group=group, lowest=lowest)

    def turns(self, going: Value, test: Function) -> AbstractContextManager[Value]:
        """One round, while `going`: for each in the order who passes the test as its turn comes."""
        return self._block(steps.Turns, going=going, test=test)

    def on_change(self) -> AbstractContextManager[None]:
        """Steps that do nothing unless a count has changed, which a runner may therefore skip."""
        return self._block(steps.OnChange)
