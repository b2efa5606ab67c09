"""What playing and sampling share: one run straight through a rule, on seeded dice."""

from collections.abc import Callable
from random import Random
from sys import maxsize
from typing import Any, TypeAlias, TypeVar, TypeVarTuple

from hitdice.dice import Dice, Notation
from hitdice.dice.dice import By
from hitdice.engine import limits
from hitdice.engine.choices import CALL, Policy, Step, first_step, is_blind
from hitdice.engine.story import Script

T = TypeVar("T")
S = TypeVar("S")
Args = TypeVarTuple("Args")

Seed: TypeAlias = int | str | bytes | None


class SeededDice(Dice):
    def __init__(self, seed: Seed = None, policy: Policy = None) -> None:
        # Of the generator's methods, only random() is promised never to change its sequence.
        self._random = Random(seed).random
        self._policy = policy
        self._blind = is_blind(policy)
        self._path: list[Any] = []
        self._script = Script(())
        self._events_left = maxsize

    def run(self, rule: Callable[[Dice, *Args], T], *args: *Args) -> T:
        """One whole run of a rule, with a fresh history and a fresh limit on its length."""
        self._events_left = limits.EVENTS
        self._path = [first_step(args)] if self.telling or not self._blind else []
        try:
            return rule(self, *args)
        except RecursionError:
            raise limits.endless_recursion() from None
        finally:
            self._events_left = maxsize

    def call(self, rule: Callable[[Dice, *Args], T], *args: *Args) -> T:
        self._count_event()
        path = self._path
        mark = len(path)
        path.append(CALL)
        result = rule(self, *args)
        path[mark:] = (result,)
        return result

    def repeat(self, step: Callable[[Dice, S], S], state: S, done: Callable[[S], object]) -> S:
        path = self._path
        mark = len(path)
        while not done(state):
            self._count_event()
            path[mark:] = (Step(state),)
            state = step(self, state)
        path[mark:] = (state,)
        return state

    def _average(
        self, dice: Notation, shown: tuple[int, tuple[int, ...]], by: By, why: str, secret: bool
    ) -> tuple[int, tuple[int, ...]]:
        self._count_event()
        return shown

    def _die(self, sides: int) -> int:
        return int(self._random() * sides) + 1

    def _count_event(self) -> None:
        self._events_left -= 1
        if self._events_left < 0:
            raise limits.too_many_events()

    def _note(self, value: T) -> T:
        """Add to the history what a roll or a choice gives the rule."""
        self._count_event()
        self._path.append(value)
        return value
