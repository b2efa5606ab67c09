"""A request to the lab. The terminal and the page fill one in, and `lab_studies` answers it."""

from collections.abc import Mapping
from typing import Literal, Self, get_args

from msgspec import Struct
from msgspec.structs import replace

from hitdice.engine import limits
from hitdice.formats.scenario.file import Scenario
from hitdice.forms.changes import Change
from hitdice.forms.scalars import split_items
from hitdice.lab.questions import questions
from hitdice.names import look_up
from hitdice.rules.core import Field, Form, World

Mode = Literal["odds", "compare", "sweep"]
MODES: dict[str, Mode] = {each: each for each in get_args(Mode)}
OPTIONS = {
    each.name: each
    for each in (
        Field("health", "text", "A health system, or a variant's name or TOML file."),
        Field("show", "text", "Only these measures, with commas between."),
        Field("trials", "number", "Simulate so many times.", least=1, most=limits.TRIALS),
        Field(
            "seed", "number", "The same seed gives the same simulation.", least=0, most=10**18 - 1
        ),
        Field("fractions", "flag", "Give exact fractions too."),
        Field("title", "text", "A title of your own."),
    )
}
"""Those that any question takes. Each is a field of the request."""


class LabRequest(Struct, frozen=True):
    question: str
    args: Mapping[str, str] = {}
    """The question's own options, as typed."""
    changes: tuple[Change, ...] = ()
    """Each to `health`, an option, a scenario's key, a creature (`Guard.hp`) or a rule setting."""
    mode: Mode = "odds"
    alternatives: tuple[str, ...] = ()
    """To compare: variants and changes with semicolons between, perhaps after a `label: `."""
    axes: tuple[Change, ...] = ()
    """To sweep: a key, and values such as `1..9`, `0..1:0.25`, `+=0..3` or `d4,d6`."""
    health: str = ""
    """A comparison takes several, with commas between."""
    show: str = ""
    trials: int | None = None
    seed: int = 1
    fractions: bool = False
    title: str = ""
    scenario: Scenario | None = None
    """In place of one that is named in `args`."""
    campaign: World | None = None
    its_rules: bool = False
    """Where no health system is named, the campaign's house rules take the book's place."""
    paths: bool = True
    """Whether a name may be a path. A server says no."""

    def with_options(self, typed: Mapping[str, str]) -> Self:
        """With whichever of `OPTIONS` are among those typed."""
        return replace(self, **{e: OPTIONS[e].read(typed[e]) for e in OPTIONS if typed.get(e)})


def fight(_: None, scenario: str = "", *, party: str = "", encounter: str = "") -> None:
    """Who holds the field, and at what cost.

    With no scenario, it is the campaign's party against the foes on the table.

    scenario: A file, or the name of a ready-made one.
    party: Another party: a file, the name of a ready-made one, or campaign.
    encounter: One of the campaign's saved encounters, as the foes.
    """


def expedition(_: None, scenario: str = "warren", *, party: str = "") -> None:
    """How a party fares over days of fights, rests and healing.

    scenario: A file, or the name of a ready-made dungeon.
    party: Another party: a file, the name of a ready-made one, or campaign.
    """


SCENARIOS = {"fight": Form(fight), "expedition": Form(expedition)}
"""The options of the questions that are about a scenario. Only the signatures are used."""


def forms() -> dict[str, Form]:
    """The options of every question, by its name."""
    return {name: each.form for name, each in questions().items()} | SCENARIOS


def form_of(question: str) -> Form:
    return SCENARIOS.get(question) or look_up("question", question, forms())


def listed(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, split_items(text))))
