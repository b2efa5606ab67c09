"""Choices, where in a rule they arise, and the policies that answer them."""

from collections.abc import Callable, Mapping
from enum import Enum
from typing import Any, TypeAlias

from msgspec import Struct

from hitdice.dice.dice import NO_ADVICE, By, name_of
from hitdice.engine.equality import brief, same
from hitdice.errors import Refused
from hitdice.names import fold


class Sentinel(Enum):
    ASK = "ask"
    CALL = "call"

    def __repr__(self) -> str:
        return self.name


ASK = Sentinel.ASK
"""What a policy returns to leave a choice unanswered."""
CALL = Sentinel.CALL
"""Stands in a history where a sub-rule began that has not yet returned."""


class Step(Struct, frozen=True):
    """Stands in a path where a step began, with the state it began from."""

    state: Any


def first_step(args: tuple[Any, ...]) -> Step:
    """A whole rule counts as a step, whose state is its argument (or the tuple of them)."""
    return Step(args[0] if len(args) == 1 else args)


class Choice(Struct, frozen=True):
    """A decision that a rule has reached."""

    question: str
    options: tuple[Any, ...]
    name: str = "choose"
    by: str | None = None
    advice: Any = None
    advised: bool = False
    """Whether the rule gave advice."""
    path: tuple[Any, ...] = ()
    """Each unfinished `Step`, outermost first, followed by its history."""

    @property
    def state(self) -> Any:
        """The state that the innermost step began from."""
        return next((each.state for each in reversed(self.path) if type(each) is Step), None)

    @property
    def history(self) -> tuple[Any, ...]:
        """What each roll, choice and sub-rule has returned since that step began."""
        steps = [at for at, each in enumerate(self.path) if type(each) is Step]
        return self.path[steps[-1] + 1 :] if steps else self.path

    def __str__(self) -> str:
        return f"{self.question} ({listed(self.options)})"

    def option(self, answer: Any) -> Any:
        """The option that an answer means: itself, or the one it spells."""
        for each in self.options:
            if each is answer or (each == answer and same(each, answer)):
                return each
        text = str(answer).strip()
        spelt = [each for each in self.options if str(each).strip() == text]
        # Folding drops dashes, which would make -1 into 1.
        if not spelt and text[:1].isalpha():
            spelt = [each for each in self.options if fold(str(each)) == fold(text)]
        if not spelt:
            raise Refused(
                f"{brief(answer)} is not an answer to {self.question!r}; "
                f"choose from {listed(self.options)}."
            )
        if any(each != spelt[0] for each in spelt):
            raise Refused(f"More than one option of {self.question!r} reads {text!r}.")
        return spelt[0]


def listed(options: tuple[Any, ...]) -> str:
    return ", ".join(map(str, options[:12])) + (", …" if len(options) > 12 else "")


def offer(
    question: str, options: tuple[Any, ...], name: str, by: By, advice: Any, path: tuple[Any, ...]
) -> Choice:
    given = advice is not NO_ADVICE
    return Choice(question, options, name, name_of(by), advice if given else None, given, path)


class Unanswered(Refused):
    """A rule reached a choice that the policy does not answer."""

    def __init__(self, choice: Choice) -> None:
        super().__init__(
            f"Nothing answers the choice {choice.question!r} ({listed(choice.options)}); "
            "pass policy=, or let best_play choose."
        )
        self.choice = choice

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.choice,)


Policy: TypeAlias = Callable[[Choice], Any] | Mapping[str, Any] | None


def advised(choice: Choice) -> Any:
    """The policy that takes the rule's own advice."""
    return choice.advice if choice.advised else ASK


class _AdviceOrFirst:
    """The advice, or the first option where there is none."""

    blind = True

    def __call__(self, choice: Choice) -> Any:
        return choice.advice if choice.advised else choice.options[0]


advice_or_first = _AdviceOrFirst()


def is_blind(policy: Policy) -> bool:
    """Whether a policy is known to answer without regard to state and history.

    A callable says so with `blind = True`, and sub-rules that hold choices are then memoised.
    """
    if not (policy is None or callable(policy) or isinstance(policy, Mapping)):
        raise Refused(
            "A policy is a function of the choice, or a mapping from its name or question to "
            f"the answer, not {brief(policy)}."
        )
    return policy is advised or not callable(policy) or getattr(policy, "blind", False)


def answer(policy: Policy, choice: Choice) -> Any:
    """The option that a policy picks, or `ASK`."""
    if policy is None:
        return ASK
    if callable(policy):
        picked = policy(choice)
    else:
        picked = policy.get(choice.question, policy.get(choice.name, ASK))
    return ASK if picked is ASK else choice.option(picked)


def insist(policy: Policy, choice: Choice) -> Any:
    """The option that a policy picks, where there is nobody else to ask."""
    picked = answer(policy, choice)
    if picked is ASK:
        raise Unanswered(choice)
    return picked
