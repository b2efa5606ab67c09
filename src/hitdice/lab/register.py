"""The register of odds questions. A question's command, help and form come from its signature."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Any, TypeVar

from msgspec import Struct

from hitdice.errors import Refused
from hitdice.lab import questions as shipped
from hitdice.lab.answer import Answer
from hitdice.lab.how import How
from hitdice.rules.core import Rules, by_the_book, systems
from hitdice.rules.core.forms import Args, Form

F = TypeVar("F", bound=Callable[..., Answer])


class Question(Struct, frozen=True):
    name: str
    form: Form
    health: str
    """The health system that it is asked under, unless another is named."""
    any_health: bool
    example: str

    @property
    def rules(self) -> Rules:
        return by_the_book(self.health)

    def fits(self, rules: Rules) -> bool:
        return self.any_health or isinstance(rules.health, systems()[self.health])

    def read(self, args: Args, rules: Rules) -> dict[str, Any]:
        if not self.fits(rules):
            raise Refused(f"{self.name} is a question for {self.health}, not for {rules.name}.")
        return self.form.read(args, rules)

    def ask(self, how: How, args: Args, rules: Rules | None = None) -> Answer:
        """The answer, for options as they were typed."""
        answer: Answer = self.form.function(how, **self.read(args, rules or self.rules))
        return answer.but(seed=how.seed) if answer.trials else answer


_QUESTIONS: dict[str, Question] = {}


def question(
    *, health: str = "classic", any_health: bool = False, example: str = ""
) -> Callable[[F], F]:
    """Register `fn(how, rules: Rules, *, options…) -> Answer` under its name, with dashes.

    It takes only variants of `health`, unless `any_health`. `example` holds options that work.
    """

    def register(function: F) -> F:
        name = function.__name__.rstrip("_").replace("_", "-")
        if name in _QUESTIONS:
            raise Refused(f"There is already a question called {name}.")
        _QUESTIONS[name] = Question(name, Form(function), health, any_health, example)
        return function

    return register


def questions() -> dict[str, Question]:
    """Every question, by name."""
    _import_shipped()
    return dict(sorted(_QUESTIONS.items()))


@cache
def _import_shipped() -> None:
    for module in iter_modules(shipped.__path__):
        import_module(f"{shipped.__name__}.{module.name}")
