"""Running a rule many times on seeded dice, with no story."""

from bisect import bisect
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import accumulate
from math import prod
from typing import Any, TypeVar, TypeVarTuple

from hitdice.dice import Dice, Notation
from hitdice.dice.dice import By, passes, plain
from hitdice.engine import branches, limits
from hitdice.engine.choices import Policy, insist, offer
from hitdice.engine.distribution import Frequencies
from hitdice.engine.equality import Index
from hitdice.engine.seeded_dice import Seed, SeededDice
from hitdice.engine.story import Event, Script, highest_first
from hitdice.errors import Refused

T = TypeVar("T")
S = TypeVar("S")
Args = TypeVarTuple("Args")

_SMALL = 2_000


@lru_cache(maxsize=1024)
def _table(dice: Notation) -> tuple[Sequence[int], list[float]] | None:
    """The totals and their cumulative odds, if those are quick to work out."""
    pools = dice.pools
    if prod(pool.count * pool.sides for pool in pools) > _SMALL:
        return None
    if any(pool.explode or pool.keep for pool in pools):
        return None
    totals, weights, whole = branches.totals(dice)
    return totals, [upto / whole for upto in accumulate(weights)]


class Sampler(SeededDice):
    """Seeded dice that keep no record. `run` makes one trial.

    State and history are kept only for a policy that may read them.
    """

    def run_given(
        self, given: Iterable[Event], rule: Callable[[Dice, *Args], T], *args: *Args
    ) -> T:
        """One trial that begins as a story does."""
        self._script = Script(given)
        result = self.run(rule, *args)
        self._script.finish()
        return result

    def call(self, rule: Callable[[Dice, *Args], T], *args: *Args) -> T:
        if not self._blind:
            return super().call(rule, *args)
        self._events_left -= 1
        if self._events_left < 0:
            raise limits.too_many_events()
        return rule(self, *args)

    def repeat(self, step: Callable[[Dice, S], S], state: S, done: Callable[[S], object]) -> S:
        if not self._blind:
            return super().repeat(step, state, done)
        while not done(state):
            self._events_left -= 1
            if self._events_left < 0:
                raise limits.too_many_events()
            state = step(self, state)
        return state

    def _note(self, value: T) -> T:
        self._count_event()
        if not self._blind:
            self._path.append(value)
        return value

    def _roll(self, dice: Notation, by: By, why: str, secret: bool) -> int:
        self._events_left -= 1
        if self._events_left < 0:
            raise limits.too_many_events()
        if self._script.left:
            total = self._script.roll(dice, by, why).total
        elif table := _table(dice):
            total = table[0][bisect(table[1], self._random())]
        else:
            total = dice.throw(self._die)[0]
        if not self._blind:
            self._path.append(total)
        return total

    def _faces(self, dice: Notation, by: By, why: str, secret: bool) -> tuple[int, ...]:
        if self._script.left:
            return self._note(highest_first(self._script.faces(dice, by, why).faces))
        count, sides = plain(dice)
        return self._note(highest_first([self._die(sides) for _ in range(count)]))

    def _check(
        self,
        dice: Notation,
        at_least: int | None,
        at_most: int | None,
        by: By,
        why: str,
        secret: bool,
    ) -> bool:
        passed = passes(self._roll(dice, by, why, secret), at_least, at_most)
        if not self._blind:
            self._path[-1] = passed
        return passed

    def _choose(
        self, question: str, options: tuple[Any, ...], name: str, by: By, advice: Any
    ) -> Any:
        choice = offer(question, options, name, by, advice, () if self._blind else (*self._path,))
        if self._script.left:
            return self._note(self._script.choice(choice))
        return self._note(insist(self._policy, choice))


def simulate(
    rule: Callable[[Dice, *Args], T],
    *args: *Args,
    trials: int,
    seed: Seed = None,
    policy: Policy = None,
    given: Iterable[Event] = (),
) -> Frequencies[T]:
    """How often each result comes up in so many runs of a rule, with confidence intervals."""
    if type(trials) is bool or not hasattr(trials, "__index__") or not 0 < trials <= limits.TRIALS:
        raise Refused(f"Trials must be a whole number from 1 to {limits.TRIALS:,}, not {trials!r}.")
    sampler, story = Sampler(seed, policy), list(given)
    results: Index[T] = Index()
    counts: dict[int, int] = {}
    for _ in range(trials):
        result = sampler.run_given(story, rule, *args) if story else sampler.run(rule, *args)
        number = results.add(result)
        counts[number] = counts.get(number, 0) + 1
    return Frequencies(zip(results.values, counts.values(), strict=True))
