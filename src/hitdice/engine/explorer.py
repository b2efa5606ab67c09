"""Enumerating a rule by running it again down every branch and merging equal results."""

from collections.abc import Callable, Iterable, Iterator
from itertools import count
from math import lcm
from operator import length_hint
from typing import Any, TypeVar, TypeVarTuple

from hitdice.dice import Dice, Notation
from hitdice.dice.dice import By, Fold, passes
from hitdice.engine import branches, limits
from hitdice.engine.branches import Branches, certain
from hitdice.engine.choices import CALL, Policy, Step, advised, insist, is_blind, offer
from hitdice.engine.determinism import nondeterministic
from hitdice.engine.equality import Index
from hitdice.engine.exact_fold import folded
from hitdice.engine.markov_chain import Chain, Row
from hitdice.engine.memo import Memo, identity
from hitdice.engine.story import Event, Script, highest_first

T = TypeVar("T")
S = TypeVar("S")
Args = TypeVarTuple("Args")

# Going back over this many forks costs about as much as one run of a small rule.
_FORKS_A_PATH = 4
_SURE_STEPS = 8
# Of each rule, one path is run twice for every so many in the budget, as a determinism check.
_PATHS_A_RECHECK = 5_000
_MOST_RECHECKS = 200


class Fork:
    """A place where a run branches, and the branch now being followed."""

    __slots__ = ("at", "before", "depth", "kind", "value", "values", "weights", "whole")

    def __init__(self, kind: object, ways: Branches, last: "Fork | None") -> None:
        self.kind = kind
        self.values, self.weights, whole = ways
        self.at = 0
        self.value: Any = self.values[0]
        # The run reaches this fork with weight `before`; its branches are out of `whole`.
        self.before: int = last.before * last.weights[last.at] if last else 1
        self.whole: int = last.whole * whole if last else whole
        self.depth: int = (last.depth if last else 0) + (len(self.values) > 1)


class _StepUsesDice(BaseException):
    """A fold's step rolls or chooses, so each throw must be followed. No rule may catch this."""


class _NoForks(Iterator[Fork]):
    """The forks ahead while a fold is merged. Every use of the dice looks there first."""

    def __next__(self) -> Fork:
        raise _StepUsesDice

    def __length_hint__(self) -> int:
        return 1


class Explorer(Dice):
    """Dice that fall every way in turn."""

    def __init__(
        self, policy: Policy, paths: int, memo: Memo | None = None, given: Iterable[Event] = ()
    ) -> None:
        self.budget = limits.Budget(paths)
        self.script = Script(given)
        self._policy = policy
        self._blind = is_blind(policy)
        # Any other policy may have changed by the time a shared memo is next used.
        self._signature = advised if policy is advised else object()
        self._memo = Memo() if memo is None else memo
        self._choices = 0
        self._failure: Exception | None = None
        self._rechecks: dict[object, int] = {}
        self._levels: list[tuple[tuple[Any, ...], list[Fork]]] = []
        self._trail: list[Fork] = []
        self._ahead: Iterator[Fork] = iter(())

    def explore(
        self,
        rule: Callable[..., T],
        args: tuple[Any, ...],
        results: Index[T],
        begins: tuple[Any, ...],
        trail: Iterable[Fork] = (),
    ) -> Row:
        """The weight of each result, by its number in `results`, and the denominator.

        `begins` is what a choice's path shows for the start of this rule.
        """
        outer = self._trail, self._ahead
        self._trail = list(trail)
        self._levels.append((begins, self._trail))
        try:
            row = self._walk(rule, args, results.add)
            # An error stands for one branch, so a rule that caught it has lost the others.
            if self._failure:
                self._failure.add_note("In the odds, a rule cannot catch an error from a sub-rule.")
                raise self._failure
            return row
        except Exception as error:
            self._failure = error
            raise
        finally:
            self._levels.pop()
            self._trail, self._ahead = outer

    def _walk(self, rule: Callable[..., T], args: tuple[Any, ...], add: Callable[[T], int]) -> Row:
        trail, budget = self._trail, self.budget
        code = getattr(rule, "__code__", type(rule))
        rechecks = self._rechecks.get(
            code, min(_MOST_RECHECKS, 1 + budget.paths // _PATHS_A_RECHECK)
        )
        tally: dict[int, int] = {}
        whole = 1
        while True:
            self._ahead = ahead = iter(trail)
            number = add(rule(self, *args))
            for _ in ahead:
                raise nondeterministic(rule)
            if rechecks:
                self._rechecks[code] = rechecks = rechecks - 1
                length, self._ahead = len(trail), iter(trail)
                if add(rule(self, *args)) != number or len(trail) != length:
                    raise nondeterministic(rule)
            budget.left -= 1 + len(trail) // _FORKS_A_PATH
            if budget.left < 0:
                raise budget.spent()
            if not trail:
                return {number: 1}, 1

            fork = trail[-1]
            weight = fork.before * fork.weights[fork.at]
            if fork.whole != whole:
                if whole % fork.whole:
                    scale = lcm(whole, fork.whole) // whole
                    tally = {each: old * scale for each, old in tally.items()}
                    whole *= scale
                weight *= whole // fork.whole
            tally[number] = tally.get(number, 0) + weight

            while (at := fork.at + 1) == len(fork.values):
                trail.pop()
                if not trail:
                    return tally, whole
                fork = trail[-1]
            fork.at = at
            fork.value = fork.values[at]

    def _fork(self, kind: object, ways: Branches) -> Any:
        trail = self._trail
        fork = Fork(kind, ways, trail[-1] if trail else None)
        trail.append(fork)
        if fork.depth > limits.DEPTH:
            raise limits.too_deep()
        if len(trail) > limits.DEPTH:
            self.budget.spend(1)
        return fork.value

    def _path(self) -> tuple[Any, ...]:
        path: list[Any] = []
        for begins, trail in self._levels:
            path += *begins, *(fork.value for fork in trail)
        return tuple(path)

    def _average(
        self, dice: Notation, shown: tuple[int, tuple[int, ...]], by: By, why: str, secret: bool
    ) -> tuple[int, tuple[int, ...]]:
        self.budget.spend(1)
        return shown

    def _roll(self, dice: Notation, by: By, why: str, secret: bool) -> Any:
        for fork in self._ahead:
            return fork.value if fork.kind is dice else _replayed(fork, dice)
        if self.script.left:
            return self._fork(dice, certain(self.script.roll(dice, by, why).total))
        return self._fork(dice, branches.totals(dice))

    def _faces(self, dice: Notation, by: By, why: str, secret: bool) -> Any:
        kind = "faces", dice
        for fork in self._ahead:
            return _replayed(fork, kind)
        if self.script.left:
            return self._fork(kind, certain(highest_first(self.script.faces(dice, by, why).faces)))
        if branches.hands_of(dice) > self.budget.left:
            raise self.budget.spent()
        return self._fork(kind, branches.hands(dice))

    def _check(
        self,
        dice: Notation,
        at_least: int | None,
        at_most: int | None,
        by: By,
        why: str,
        secret: bool,
    ) -> Any:
        kind = dice, at_least, at_most
        for fork in self._ahead:
            return _replayed(fork, kind)
        if self.script.left:
            total = self.script.roll(dice, by, why).total
            return self._fork(kind, certain(passes(total, at_least, at_most)))
        return self._fork(kind, branches.verdicts(dice, at_least, at_most))

    def _choose(
        self, question: str, options: tuple[Any, ...], name: str, by: By, advice: Any
    ) -> Any:
        for fork in self._ahead:
            return _replayed(fork, question)
        self._choices += 1
        choice = offer(question, options, name, by, advice, self._path())
        picked = self.script.choice(choice) if self.script.left else insist(self._policy, choice)
        return self._fork(question, certain(picked))

    def call(self, rule: Callable[[Dice, *Args], T], *args: *Args) -> Any:
        for fork in self._ahead:
            return fork.value if fork.kind is CALL else _replayed(fork, CALL)
        if self.script.left:
            return self._fork(CALL, self.ways(rule, args, CALL))
        key: tuple[Any, ...] | None
        try:
            key = identity(rule), *args
            known = self._memo.recall(key, self._signature)
        except (TypeError, ValueError):
            # It holds something unhashable or not yet assigned, so is worked out each time.
            key = known = None
        if known:
            self._choices += known[1] is not None
            return self._fork(CALL, known[0])
        choices = self._choices
        ways = self.ways(rule, args, CALL)
        chose = self._choices > choices
        if key and (self._blind or not chose):
            self._memo.keep(key, ways, self._signature if chose else None)
        return self._fork(CALL, ways)

    def _fold(self, folding: Fold) -> Any:
        # A fold is one fork, as a `call` is, so `call` replays it.
        if length_hint(self._ahead) or self.script.left or getattr(folding.by, "average", False):
            return super()._fold(folding)
        next(self._ahead, None)  # Once it has ended, it will not yield the fork that is added.
        ahead, self._ahead = self._ahead, _NoForks()
        try:
            ways = self._folded(folding)
        except _StepUsesDice:
            ways = None
        finally:
            self._ahead = ahead
        return self._fork(CALL, ways) if ways else super()._fold(folding)

    def _folded(self, folding: Fold) -> Branches:
        try:
            key = Fold, identity(folding.step), folding.start, folding.pools
            known = self._memo.recall(key, None)
        except (TypeError, ValueError):
            return folded(folding, self.budget)
        if known:
            return known[0]
        self._memo.keep(key, ways := folded(folding, self.budget), None)
        return ways

    def ways(self, rule: Callable[..., Any], args: tuple[Any, ...], begins: object) -> Branches:
        """Every result of a rule."""
        results: Index[Any] = Index()
        tally, whole = self.explore(rule, args, results, (begins,))
        if whole == 1:
            return results.values, (1,), 1
        return branches.lowest_terms(results.values, list(tally.values()), whole)

    def repeat(self, step: Callable[[Dice, S], S], state: S, done: Callable[[S], object]) -> Any:
        for fork in self._ahead:
            return _replayed(fork, Step)
        starts = certain(state)
        # Most repeats end within a few sure steps, and need no chain.
        for steps in count():
            if len(starts[0]) > 1 or starts[2] != 1 or done(state := starts[0][0]):
                break
            if steps >= _SURE_STEPS and not self.script.left:
                break
            starts = self.ways(step, (state,), Step(state))
        if not all(map(done, starts[0])):
            starts = self.chain(step, starts[0], done, exact=True).ways(starts)
        return self._fork(Step, starts)

    def chain(
        self,
        step: Callable[[Dice, S], S],
        starts: Iterable[S],
        done: Callable[[S], object],
        exact: bool,
    ) -> Chain[S]:
        """Every state that repeating a step can reach, and where each leads."""
        states: Index[S] = Index()
        for start in starts:
            states.add(start)
        rows: list[Row | None] = []
        for state in states.values:
            if len(states.values) > limits.STATES:
                raise limits.too_many_states()
            over = done(state)
            rows.append(None if over else self.explore(step, (state,), states, (Step(state),)))
        return Chain(states, rows, exact, self.budget)


def _replayed(fork: Fork, kind: object) -> Any:
    """The branch being followed, provided that the rule asks what it asked here before."""
    if fork.kind != kind and fork.kind is not None:
        raise nondeterministic()
    return fork.value
