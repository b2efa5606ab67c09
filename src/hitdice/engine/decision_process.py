"""Mapping a process with choices: every place it can be, and where each option leads.

A place is a `Choice`, or else the path to a point where runs merge: the start of a step, or the
return of a sub-rule or loop that had choices in it. The path to a place is also its directions:
the step is run again with each roll, choice and finished sub-rule answered from it.
"""

from collections.abc import Callable
from operator import length_hint
from typing import Any, TypeAlias, TypeVar, TypeVarTuple

from hitdice.dice import Dice
from hitdice.dice.dice import By
from hitdice.engine import limits
from hitdice.engine.branches import certain
from hitdice.engine.choices import CALL, Choice, Step, Unanswered, offer
from hitdice.engine.equality import Index
from hitdice.engine.explorer import Explorer, Fork
from hitdice.engine.markov_chain import Row

T = TypeVar("T")
S = TypeVar("S")
Args = TypeVarTuple("Args")

Place: TypeAlias = Choice | tuple[Any, ...]


class _Reached(BaseException):
    """Ends a run at a place. It is no Exception, so that no rule catches it by accident."""


def begins_step(place: Place) -> bool:
    """Whether a place is the start of a step of the outermost loop."""
    return isinstance(place, tuple) and len(place) == 1 and type(place[0]) is Step


def _arrive(state: S, done: Callable[[S], object]) -> S | Step:
    return state if done(state) else Step(state)


class Mapper(Explorer):
    def map(
        self, step: Callable[[Dice, S], S], start: S, done: Callable[[S], object]
    ) -> tuple[Index[Place], list[list[Row]]]:
        """The places, and for each a row for every option. The place `(state,)` is final."""

        def _onward(dice: Dice) -> Place:
            try:
                dice.repeat(step, start, done)
            except _Reached as reached:
                place: Place = reached.args[0]
            return place

        def follow(path: tuple[Any, ...]) -> Row:
            directions = [Fork(None, certain(each), None) for each in path]
            return self.explore(_onward, (), places, (), directions)

        places: Index[Place] = Index()
        places.add((_arrive(start, done),))
        rows: list[list[Row]] = []
        for place in places.values:
            if len(places.values) > limits.STATES:
                raise limits.too_many_states()
            if isinstance(place, Choice):
                rows.append([follow((*place.path, option)) for option in place.options])
            else:
                rows.append([follow(place)] if type(place[0]) is Step else [])
        return places, rows

    def _behind(self) -> tuple[Any, ...]:
        """The path before the fork that was just passed."""
        passed = len(self._trail) - length_hint(self._ahead)
        return tuple(fork.value for fork in self._trail[: passed - 1])

    def _follow_instead(self) -> None:
        """Give up merging a sub-rule that has a choice, once it is the outermost such."""
        if len(self._levels) > 1 and self._failure:
            raise self._failure
        self._failure = None

    def _choose(
        self, question: str, options: tuple[Any, ...], name: str, by: By, advice: Any
    ) -> Any:
        # Inside a sub-rule that is being merged, the choice goes unanswered; that is how
        # `call` and `repeat` learn that they must be followed step by step instead.
        if len(self._levels) > 1 or length_hint(self._ahead):
            return super()._choose(question, options, name, by, advice)
        raise _Reached(offer(question, options, name, by, advice, self._path()))

    def call(self, rule: Callable[[Dice, *Args], T], *args: *Args) -> Any:
        try:
            result = super().call(rule, *args)
        except Unanswered:
            self._follow_instead()
            result = self._fork(CALL, certain(CALL))
        if result is CALL:
            raise _Reached((*self._behind(), rule(self, *args)))
        return result

    def repeat(self, step: Callable[[Dice, S], S], state: S, done: Callable[[S], object]) -> Any:
        try:
            result = super().repeat(step, state, done)
        except Unanswered:
            self._follow_instead()
            raise _Reached((*self._path(), Step(state))) from None
        if type(result) is Step:
            raise _Reached((*self._behind(), _arrive(step(self, result.state), done)))
        return result
