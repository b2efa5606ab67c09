"""Running a rule down one world's path, and writing that path into its table's trees."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar, TypeVarTuple

import numpy as np

from hitdice.dice import Dice, Notation
from hitdice.dice.dice import NO_ADVICE, By, plain
from hitdice.engine import TooBig, branches, limits, odds
from hitdice.engine.bulk import roll_layout
from hitdice.engine.bulk.roll_layout import Layout
from hitdice.engine.choices import advised, insist, offer
from hitdice.engine.determinism import nondeterministic
from hitdice.engine.story import highest_first

T = TypeVar("T")
Args = TypeVarTuple("Args")

# A cell holds 0 if it is unexplored, a node as `start << 8 | width`, or the complement of a leaf.
WIDTH = 0xFF
# Multiplying a world's number by this, modulo 2**64, gives the number for its next roll.
ONWARD = 0xF1357AEA2E62A9C5
WORD = (1 << 64) - 1
_MOST_HANDS = 3_000


def merged(rule: Callable[..., T]) -> Callable[..., T]:
    """For a lookup table, a rule with many paths to few results: one draw from its exact odds."""

    @cache
    def laid(*args: Any) -> Layout | None:
        with suppress(TooBig):
            if not (found := odds(rule, *args, policy=advised)).cut_off:
                return Layout(*branches.from_fractions([*found], [*found.values()])[:2])
        return None

    def draw(dice: "Recorder", *args: Any) -> Any:
        return dice._pick(results) if (results := laid(*args)) else rule(dice, *args)

    return draw


class Recorder(Dice):
    """Dice that fall as one world's number says, and write the path down. Cell 0 is the root."""

    def __init__(self) -> None:
        self.cells = np.zeros(1024, np.int64)
        self.view = self.cells.data
        self._used = 1

    def begin(self, root: int, word: int) -> None:
        self.view[0], self._low, self._high = root, 0, 1
        self._word, self._events_left = word, limits.EVENTS

    def end(self, leaf: int) -> int:
        self.cells[self._low : self._high] = leaf
        return self.view[0]

    def _pick(self, laid: Layout) -> Any:
        self._count_event()
        while (width := laid.width) > 1:
            node = self.view[self._low]
            if not node:
                if self._used + width > len(self.cells):
                    self.cells = np.concatenate([self.cells, np.zeros_like(self.cells)])
                    self.view = self.cells.data
                node = self.cells[self._low : self._high] = self._used << 8 | width
                self._used += width
            elif node & WIDTH != width or node < 0:
                raise nondeterministic()
            number = (self._word >> 32) * width >> 32
            self._word = self._word * ONWARD & WORD
            low, high, value = laid.cells[number] or laid.cell(number)
            self._low, self._high = (node >> 8) + low, (node >> 8) + high
            if type(value) is not Layout:
                return value
            laid = value
        return (laid.cells[0] or laid.cell(0))[2]

    def _count_event(self) -> None:
        self._events_left -= 1
        if self._events_left < 0:
            raise limits.too_many_events()

    def call(self, rule: Callable[[Dice, *Args], T], *args: *Args) -> T:
        return rule(self, *args)

    def repeat(self, step: Callable[[Dice, T], T], state: T, done: Callable[[T], object]) -> T:
        while not done(state):
            self._count_event()
            state = step(self, state)
        return state

    def _roll(self, dice: Notation, by: By, why: str, secret: bool) -> Any:
        return self._pick(roll_layout.totals(dice))

    def _faces(self, dice: Notation, by: By, why: str, secret: bool) -> Any:
        if branches.hands_of(dice) <= _MOST_HANDS:
            return self._pick(roll_layout.hands(dice))
        count, sides = plain(dice)
        return highest_first([self._pick(roll_layout.die(sides)) for _ in range(count)])

    def _check(
        self,
        dice: Notation,
        at_least: int | None,
        at_most: int | None,
        by: By,
        why: str,
        secret: bool,
    ) -> Any:
        return self._pick(roll_layout.verdicts(dice, at_least, at_most))

    def _choose(
        self, question: str, options: tuple[Any, ...], name: str, by: By, advice: Any
    ) -> Any:
        if advice is not NO_ADVICE:
            return advice
        return insist(advised, offer(question, options, name, by, advice, ()))
