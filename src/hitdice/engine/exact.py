"""Exact odds: of one rule, and of a step repeated until it is done."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cached_property
from typing import Any, Generic, TypeVar, TypeVarTuple, cast

from hitdice.dice import Dice
from hitdice.engine import limits
from hitdice.engine.branches import Branches
from hitdice.engine.choices import Policy, first_step
from hitdice.engine.cycle import Moves, P
from hitdice.engine.determinism import checking_determinism
from hitdice.engine.distribution import Distribution
from hitdice.engine.explorer import Explorer
from hitdice.engine.markov_chain import STEPS, Chain
from hitdice.engine.memo import Memo
from hitdice.engine.story import Event
from hitdice.errors import Refused

T = TypeVar("T")
S = TypeVar("S")
Args = TypeVarTuple("Args")

_NEGLIGIBLE = 1e-12


def odds(
    rule: Callable[[Dice, *Args], T] | str,
    *args: *Args,
    policy: Policy = None,
    given: Iterable[Event] = (),
    paths: int = limits.PATHS,
    memo: Memo | None = None,
) -> Distribution[T]:
    """The probability of each result of a rule, or each total of a roll, as a Fraction.

    `given` is the start of a story to take as having happened. `paths` bounds all the work.
    """
    if isinstance(rule, str):
        if args:
            raise Refused("A roll takes no arguments; write it as one, such as 3d6+1d4.")
        return odds(cast(Callable[[Dice, str], T], Dice.roll), rule, given=given, paths=paths)
    with checking_determinism():
        results, weights, whole = _ways(rule, args, Explorer(policy, paths, memo, given))
    chances = [Fraction(weight, whole) for weight in weights]
    return Distribution(zip(results, chances, strict=True), Fraction(whole - sum(weights), whole))


def tabulate(
    rule: Callable[[Dice, *Args], T],
    *args: *Args,
    policy: Policy = None,
    paths: int = limits.PATHS,
    memo: Memo | None = None,
) -> list[tuple[T, float]]:
    """`odds` as bare rows of result and float, in the order first reached, for filling tables."""
    results, weights, whole = _ways(rule, args, Explorer(policy, paths, memo))
    return [(result, weight / whole) for result, weight in zip(results, weights, strict=True)]


def _ways(rule: Callable[..., Any], args: tuple[Any, ...], explorer: Explorer) -> Branches:
    ways = explorer.ways(rule, args, first_step(args))
    explorer.script.finish()
    return ways


class Ending(Generic[S]):
    """How a repeated step ends, from one start."""

    def __init__(self, chain: Chain[S], start: int, finals: Moves, mean_steps: P) -> None:
        self._chain = chain
        self._start = start
        self._finals = finals
        self._cut_off = chain.cut_off(finals)
        self.mean_steps = mean_steps

    @cached_property
    def outcomes(self) -> Distribution[S]:
        """The distribution of final states."""
        states = self._chain.states.values
        finals = [(states[each], chance) for each, chance in self._finals.items()]
        return Distribution(finals, self._cut_off)

    def lengths(self, longest: int | None = None) -> Distribution[int]:
        """The odds of each number of steps, up to `longest` or until under 1e-12 is left.

        The result's `cut_off` is the probability of going on longer.
        """
        chain, budget = self._chain, limits.Budget(limits.CHAIN_PATHS)
        spread = {self._start: chain.one}
        lengths: list[tuple[int, P]] = []
        steps, lost = 0, chain.zero
        while True:
            if ended := chain.finals(spread):
                lengths.append((steps, sum(ended.values())))
            going = [(each, here) for each, here in spread.items() if each not in ended]
            left = sum((here for _, here in going), chain.zero)
            if not going or (left < _NEGLIGIBLE if longest is None else steps >= longest):
                return Distribution(lengths, left + lost)
            budget.left -= 4 + chain.cost(left, sum(len(chain.moves[n]) for n, _ in going))
            if budget.left < 0:
                raise limits.TooBig(
                    f"The process can go on too long to list every length; ask for "
                    f"lengths({steps}) or fewer."
                )
            lost += sum(here * chain.lost[each] for each, here in going if chain.lost[each])
            spread = chain.advance(going)
            steps += 1

    def __repr__(self) -> str:
        return f"Ending(outcomes={self.outcomes!r}, mean_steps={self.mean_steps!r})"


def odds_until(
    step: Callable[[Dice, S], S],
    start: S,
    done: Callable[[S], object],
    *,
    fractions: bool = False,
    policy: Policy = None,
    paths: int = limits.CHAIN_PATHS,
    memo: Memo | None = None,
) -> Ending[S]:
    """How `state = step(dice, state)` ends when it is repeated until `done(state)`."""
    with checking_determinism():
        chain = Explorer(policy, paths, memo).chain(step, [start], done, fractions)
    visits = chain.visits({0: chain.one})
    steps = sum((times for each, times in visits.items() if chain.moves[each]), chain.zero)
    return Ending(chain, 0, chain.finals(visits), steps)


def odds_from_each(
    step: Callable[[Dice, S], S],
    starts: Iterable[S],
    done: Callable[[S], object],
    *,
    fractions: bool = False,
    policy: Policy = None,
    paths: int = limits.CHAIN_PATHS,
    memo: Memo | None = None,
) -> dict[S, Ending[S]]:
    """`odds_until` for each of many starts, from one chain."""
    starts = list(starts)
    with checking_determinism():
        chain = Explorer(policy, paths, memo).chain(step, starts, done, fractions)
    prospects = chain.prospects()
    endings = {}
    for start in starts:
        number = chain.states.add(start)
        finals = dict(prospects[number])
        steps = finals.pop(STEPS)
        endings[start] = Ending(chain, number, finals, steps)
    return endings
