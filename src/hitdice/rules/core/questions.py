"""The register of odds questions. A question's command, help and form come from its signature."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec import Struct

from hitdice.engine.answer import Answer
from hitdice.engine.solve_options import SolveOptions
from hitdice.errors import Refused
from hitdice.forms.fields import Args, Form
from hitdice.rules.core import Rules, by_the_book, systems
from hitdice.rules.core.game_forms import game_form, read_form
from hitdice.rules.core.settings import DEFAULT_SYSTEM

F = TypeVar("F", bound=Callable[..., Answer])


class Question(Struct, frozen=True):
    name: str
    form: Form
    health: str
    """The health system that it is about, if only one."""
    example: str

    @property
    def rules(self) -> Rules:
        return by_the_book(self.health or DEFAULT_SYSTEM)

    def fits(self, rules: Rules) -> bool:
        return not self.health or isinstance(rules.health, systems()[self.health])

    def read(self, args: Args, rules: Rules) -> dict[str, Any]:
        if not self.fits(rules):
            raise Refused(f"{self.name} is a question for {self.health}, not for {rules.name}.")
        return read_form(self.form, args, rules)

    def ask(self, solving: SolveOptions, args: Args, rules: Rules | None = None) -> Answer:
        """The answer, for options as they were typed."""
        answer: Answer = self.form.function(solving, **self.read(args, rules or self.rules))
        return answer.but(seed=solving.seed) if answer.trials else answer


QUESTIONS: dict[str, Question] = {}


def question(*, health: str = "", example: str = "") -> Callable[[F], F]:
    """Register `fn(solving, rules: Rules, *, options…) -> Answer` under its name, with dashes.

    With `health`, it takes only variants of that system. `example` holds options that work.
    """

    def register(function: F) -> F:
        name = function.__name__.rstrip("_").replace("_", "-")
        if name in QUESTIONS:
            raise Refused(f"There is already a question called {name}.")
        QUESTIONS[name] = Question(name, game_form(function), health, example)
        return function

    return register
