"""Best play: the choices that make the most of a payoff."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from math import isfinite
from numbers import Real
from typing import Any, Generic, TypeVar

from msgspec import Struct

from hitdice.dice import Dice
from hitdice.engine import limits
from hitdice.engine.choices import ASK, Choice, Step
from hitdice.engine.cycle import P
from hitdice.engine.decision_process import Mapper, begins_step
from hitdice.engine.determinism import checking_determinism
from hitdice.engine.distribution import Distribution
from hitdice.engine.equality import Index, brief
from hitdice.engine.markov_chain import Chain, endless
from hitdice.engine.memo import Memo
from hitdice.engine.policy_iteration import Strategy
from hitdice.errors import Refused

S = TypeVar("S")


class Decision(Struct, frozen=True):
    """One choice, what each option is worth with best play afterwards, and the best of them."""

    choice: Choice
    worths: tuple[P | None, ...]
    """In the order of the options. None for one after which the process might never end."""
    best: Any

    @property
    def worth(self) -> dict[Any, P | None]:
        return dict(zip(self.choice.options, self.worths, strict=True))


class BestPolicy(Mapping[Choice, Any]):
    """The best option at each choice. Pass it as `policy=`."""

    def __init__(self, decisions: list[Decision]) -> None:
        self._decisions = decisions
        self._paths: Index[tuple[Any, ...]] = Index()
        for each in decisions:
            self._paths.add(each.choice.path)

    def decision(self, path: tuple[Any, ...]) -> Decision | None:
        number = self._paths.find(path)
        return None if number is None else self._decisions[number]

    def __call__(self, choice: Choice) -> Any:
        # The process may be playing inside some larger rule, whose part of the path comes first.
        for at, each in enumerate(choice.path):
            found = self.decision(choice.path[at:]) if type(each) is Step else None
            if found and found.choice.question == choice.question:
                return found.best
        return ASK

    def __getitem__(self, choice: Choice) -> Any:
        if not isinstance(choice, Choice) or (best := self(choice)) is ASK:
            raise KeyError(choice)
        return best

    def __iter__(self) -> Iterator[Choice]:
        return (each.choice for each in self._decisions)

    def __len__(self) -> int:
        return len(self._decisions)


class BestPlay(Generic[S]):
    """How a process goes when every choice is made as well as it can be."""

    def __init__(
        self, value: P, outcomes: Distribution[S], mean_steps: P, choices: list[Decision]
    ) -> None:
        self.value = value
        """The mean payoff."""
        self.outcomes = outcomes
        self.mean_steps = mean_steps
        self.choices = choices
        """Every choice that any play can reach, in the order they can first arise."""

    @cached_property
    def policy(self) -> BestPolicy:
        return BestPolicy(self.choices)

    def at(self, state: S, *history: Any) -> Decision:
        """The choice that a step from `state` reaches after these rolls and choices."""
        found = self.policy.decision((Step(state), *history))
        if found is None:
            after = f" after {brief(history)}" if history else " before any roll"
            raise Refused(f"The state {brief(state)} has no choice{after}.")
        return found

    def __repr__(self) -> str:
        return f"BestPlay(value={self.value!r}, outcomes={self.outcomes!r})"


def best_play(
    step: Callable[[Dice, S], S],
    start: S,
    done: Callable[[S], object],
    payoff: Callable[[S], float | Fraction],
    *,
    fractions: bool = False,
    paths: int = limits.CHAIN_PATHS,
    memo: Memo | None = None,
) -> BestPlay[S]:
    """Repeat a step until `done`, choosing so as to maximise the mean `payoff(final_state)`.

    Only play that is sure to end counts. A tie goes to the first option that lets it end.
    """
    mapper = Mapper(None, paths, memo)
    with checking_determinism():
        places, rows = mapper.map(step, start, done)
    finals: dict[int, S] = {
        n: place[0] for n, place in enumerate(places.values) if type(place) is tuple and not rows[n]
    }
    payoffs = {n: _payoff(payoff, state, fractions) for n, state in finals.items()}
    floor = min(payoffs.values(), default=0)
    strategy = Strategy(rows, {n: p - floor for n, p in payoffs.items()}, fractions, mapper.budget)
    if strategy.values[0] is None:
        raise endless(start, ", whatever is chosen")

    # Best play never visits a place that may not end, so the chain can take those as final.
    taken = [
        options[pick] if options and value is not None else None
        for options, pick, value in zip(rows, strategy.picks, strategy.values, strict=True)
    ]
    chain = Chain(places, taken, fractions, mapper.budget)
    visits = chain.visits({0: chain.one})
    ends = chain.finals(visits)
    decisions = [
        Decision(
            place,
            tuple(None if each is None else each + floor for each in strategy.worths(n)),
            place.options[strategy.picks[n]],
        )
        for n, place in enumerate(places.values)
        if isinstance(place, Choice)
    ]
    return BestPlay(
        sum(chance * payoffs[n] for n, chance in ends.items()),
        Distribution(((finals[n], chance) for n, chance in ends.items()), chain.cut_off(ends)),
        sum((times for n, times in visits.items() if begins_step(places.values[n])), chain.zero),
        decisions,
    )


def _payoff(payoff: Callable[[S], Any], state: S, exact: bool) -> P:
    value: Any = payoff(state)
    if not isinstance(value, Real) or not isfinite(value):
        raise Refused(f"A payoff must be a finite number, and {brief(state)} has {brief(value)}.")
    # By way of its digits, so that 0.1 is a tenth.
    return Fraction(str(+value)) if exact else float(value)
