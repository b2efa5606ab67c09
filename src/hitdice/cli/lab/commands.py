"""From the words after `odds`, `compare`, `sweep` or `findings` to a result on the screen."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, Self

from msgspec.structs import replace

from hitdice.cli.lab import options
from hitdice.cli.lab.output import Output, watching
from hitdice.engine.solve_options import Progress, SolveOptions
from hitdice.errors import Refused
from hitdice.formats import lab_studies
from hitdice.formats.lab_request import SCENARIOS, LabRequest, form_of, forms, question_for
from hitdice.formats.results import Result
from hitdice.formats.scenario.building import HEALTH
from hitdice.forms.changes import read_change
from hitdice.forms.words import read_words, take_option
from hitdice.names import fold, unknown
from hitdice.rules.core import World


def run(
    command: str, words: list[str], helping: bool, campaign: Callable[[], World], its_rules: bool
) -> None:
    named = bool(words) and not words[0].startswith("-")
    if not named and (helping or (not words and command != "compare")):
        return options.explain_command(command)
    if helping:
        return options.explain_question(command, _question(words)[0])
    request = Request.read(command, words, LabRequest("", campaign=campaign, its_rules=its_rules))
    output = Output.wanted(request.told)
    with watching() as progress:
        result = request.result(progress)
    return output.give(result)


class Request(NamedTuple):
    command: str
    ask: LabRequest
    told: dict[str, Any]
    """The command's own options."""

    @classmethod
    def read(cls, command: str, words: list[str], blank: LabRequest) -> Self:
        """`blank` holds what the words do not: the campaign."""
        named = bool(words) and not words[0].startswith("-")
        if not named and command == "odds":
            raise Refused(f"Name the question first: {', '.join(forms())}.")
        question, words = _question(words) if named else ("expedition", words)
        args, told = _read(command, question, words)
        if question in SCENARIOS and (told.get("at-least") or told.get("at-most")):
            raise Refused(f"The endings of this {question} have no order to add them up in.")
        changes = [(HEALTH, told["health"])] if told["health"] and command != "compare" else []
        changes += map(read_change, told["set"])
        return cls(
            command, replace(blank, question=question, args=args, changes=tuple(changes)), told
        )

    def result(self, progress: Progress) -> Result:
        ask, told, show = self.ask, self.told, _listed(self.told.get("show"))
        solving = SolveOptions(
            fractions=bool(told.get("fractions")), trials=told["trials"], progress=progress
        )
        solving = solving if told["seed"] is None else replace(solving, seed=told["seed"])
        result: Result
        if self.command == "odds":
            result = lab_studies.odds(ask, solving)
        elif self.command == "compare":
            result = lab_studies.compare(ask, solving, _listed(told["health"]), told["with"], show)
        else:
            result = lab_studies.sweep(ask, solving, told["over"], show)
        return replace(result, title=told["title"] or result.title)


def _question(words: list[str]) -> tuple[str, list[str]]:
    """The first word names a question, or else a scenario."""
    first = fold(words[0])
    if first in SCENARIOS or first in forms():
        return first, words[1:]
    from hitdice.formats.scenario.file import list_scenarios

    known = [each.name for each in list_scenarios()]
    is_file = Path(words[0]).suffix or Path(words[0]).exists() or Path(f"{words[0]}.toml").exists()
    if not is_file and first not in map(fold, known):
        if any(map(str.isdigit, first)):
            raise Refused(f"{words[0]!r} is not a question; for a roll, put dice before it.")
        raise unknown("question or scenario", words[0], [*forms(), *known])
    return question_for(words[0]), words


def _read(command: str, question: str, words: list[str]) -> tuple[dict[str, str], dict[str, Any]]:
    """The question's own options as text, and the values of the command's."""
    own, others = form_of(question).fields, options.options_of(command)
    told: dict[str, Any] = {}
    for name in (each for each in options.REPEATED if each in others):
        told[name], words = ([], words) if name in own else take_option(name, words)
    given = read_words(words, own, others, f"{command} {question}")
    for name, field in others.items():
        value = field.read(given[name]) if name in given and name not in own else None
        told[name] = told[name] + ([value] if value else []) if name in told else value
    return {name: text for name, text in given.items() if name in own}, told


def _listed(text: str | None) -> list[str]:
    return [each.strip() for each in (text or "").split(",") if each.strip()]
