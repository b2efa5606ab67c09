"""The register of odds questions. A question's command, help and form come from its signature."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache
from typing import Any, Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from hitdice.engine.answer import Answer
from hitdice.engine.solve_options import SolveOptions
from hitdice.errors import Refused
from hitdice.forms.fields import Args, Field, Form
from hitdice.rules.core import Rules, by_the_book, systems
from hitdice.rules.core.game_forms import game_form, read_form
from hitdice.rules.core.settings import DEFAULT_SYSTEM

F = TypeVar("F", bound=Callable[..., Answer])
Way = Literal["", "own", "general"]
Idle = Callable[[Rules], Mapping[str, str]]
"""The options that count for nothing under some rules, each with why."""


class Question(Struct, frozen=True):
    name: str
    own: Form
    health: str
    """The health system that it is about, if only one, or whose way of it is `own`."""
    example: str
    general: Form | None = None
    """Its way under every other system."""
    idle: Idle = lambda rules: {}
    way: Way = ""
    """The one that a study has settled on for all its cases."""

    @property
    def form(self) -> Form:
        """With every option that either way takes."""
        return _joined(self.general, self.own) if self.general else self.own

    @property
    def options(self) -> dict[str, Field]:
        """Those of its `form`, each with the default that it has in its way."""
        return (self.general.fields if self.general else {}) | self.own.fields

    @property
    def crosses_systems(self) -> bool:
        return self.general is not None

    @property
    def own_options(self) -> list[str]:
        """Those that its general way does not take."""
        return [e for e in self.own.fields if not (self.general and e in self.general.fields)]

    @property
    def rules(self) -> Rules:
        return by_the_book(self.health or DEFAULT_SYSTEM)

    def fits(self, rules: Rules) -> bool:
        return self.crosses_systems or self.is_own(rules)

    def is_own(self, rules: Rules) -> bool:
        return not self.health or isinstance(rules.health, systems()[self.health])

    def form_for(self, args: Args, rules: Rules) -> Form:
        """Its own way where the rules and the options suit that, and otherwise the general one."""
        if not self.general:
            return self.own
        is_ready = all(each.name in args for each in self.own.fields.values() if each.required)
        is_wanted = (self.way or self.way_for(args, [rules])) == "own"
        return self.own if is_ready and is_wanted and self.is_own(rules) else self.general

    def way_for(self, options: Collection[str], every: Iterable[Rules]) -> Way:
        """Its own if an option is for that alone, or if it suits all the options and rules."""
        if not self.general or any(each in options for each in self.own_options):
            return "own"
        suits = all(each in self.own.fields for each in options) and all(map(self.is_own, every))
        return "own" if suits else "general"

    def unused(self, args: Args, rules: Rules) -> dict[tuple[str, str], str]:
        """For each option and its value, why it has no effect here; empty if it has one."""
        taken = self.form_for(args, rules).fields
        chosen = " and ".join(each for each in self.own_options if each in args and each in taken)
        asked = f"With {chosen}, this {self.name}" if chosen else f"This {self.name}"
        why, idle = f"{asked} under {rules.name} takes only {', '.join(taken)}.", self.idle(rules)
        return {(e, text): idle.get(e, "") if e in taken else why for e, text in args.items()}

    def read(self, args: Args, rules: Rules) -> dict[str, Any]:
        if not self.fits(rules):
            raise Refused(f"{self.name} is a question for {self.health}, not for {rules.name}.")
        form = self.form_for(args, rules)
        others = self.form.fields.keys() - form.fields.keys()
        for name, field in self.own.fields.items():
            if field.required and name in others and name in args:
                raise Refused(f"{name} is an option for {self.health}, not for {rules.name}.")
        return read_form(form, {e: text for e, text in args.items() if e not in others}, rules)

    def ask(self, solving: SolveOptions, args: Args, rules: Rules | None = None) -> Answer:
        """The answer, for options as they were typed."""
        rules = rules or self.rules
        answer: Answer = self.form_for(args, rules).function(solving, **self.read(args, rules))
        return answer.but(seed=solving.seed) if answer.trials else answer


@cache
def _joined(general: Form, own: Form) -> Form:
    """An option is required, or shows a default, only if both take it."""
    joined = game_form(general.function)
    joined.fields = {
        name: field
        if name in general.fields and name in own.fields
        else replace(field, required=False, default=_blank(field))
        for name, field in (general.fields | own.fields).items()
    }
    return joined


def _blank(field: Field) -> bool | None:
    return False if field.kind == "flag" else None


QUESTIONS: dict[str, Question] = {}


def question(
    *,
    health: str = "",
    example: str = "",
    otherwise: Callable[..., Answer] | None = None,
    idle: Idle = lambda rules: {},
) -> Callable[[F], F]:
    """Register `fn(solving, rules: Rules, *, options…) -> Answer` under its name, with dashes.

    With `health`, it takes only variants of that system, or asks `otherwise` under the rest.
    `example` holds options that work, and `idle` names any that some rules have no use for.
    """

    def register(function: F) -> F:
        name = function.__name__.rstrip("_").replace("_", "-")
        if name in QUESTIONS:
            raise Refused(f"There is already a question called {name}.")
        general = game_form(otherwise) if otherwise else None
        QUESTIONS[name] = Question(name, game_form(function), health, example, general, idle)
        return function

    return register
