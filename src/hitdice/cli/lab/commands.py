"""From the words after `odds`, `compare` or `sweep` to a result on the screen."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from hitdice.cli.lab import options
from hitdice.cli.lab.output import Output, watching
from hitdice.errors import Refused, Unknown
from hitdice.formats.lab_request import MODES, OPTIONS, SCENARIOS, LabRequest, form_of, forms
from hitdice.formats.lab_studies import answer
from hitdice.formats.scenario.building import NeedsCampaign
from hitdice.formats.scenario.file import find_scenario, list_scenarios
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
    request, told = read_request(command, words)
    output = Output.wanted(told, request.fractions)
    if its_rules:
        request = replace(request, campaign=campaign(), its_rules=True)
    with watching() as progress:
        try:
            result = answer(request, progress)
        except NeedsCampaign as need:  # Most questions need none, so it is opened only now.
            try:
                request = replace(request, campaign=campaign())
            except Refused as error:
                raise Refused(f"{need} {error}") from None
            result = answer(request, progress)
    return output.give(result)


def read_request(command: str, words: list[str]) -> tuple[LabRequest, dict[str, Any]]:
    """The request, and the values of the options that say how to give its result."""
    named = bool(words) and not words[0].startswith("-")
    if not named and command == "odds":
        raise Refused(f"Name the question first: {', '.join(forms())}.")
    question, words = _question(words) if named else ("expedition", words)
    own, others = form_of(question).fields, options.options_of(command)
    told: dict[str, Any] = {name: [] for name in options.REPEATED}
    for name in (each for each in options.REPEATED if each in others and each not in own):
        told[name], words = take_option(name, words)
    given = read_words(words, own, others, f"{command} {question}")
    args = {name: given.pop(name) for name in [*given] if name in own}
    for name in given.keys() - OPTIONS:
        value = others[name].read(given[name])
        told[name] = [*told[name], value] if name in options.REPEATED else value
    if question in SCENARIOS and (told.get("at-least") or told.get("at-most")):
        raise Refused(f"The endings of this {question} have no order to add them up in.")
    request = LabRequest(
        question,
        args,
        tuple(map(read_change, told["set"])),
        MODES[command],
        alternatives=tuple(told["with"]),
        axes=tuple(map(read_change, told["over"])),
    )
    return request.with_options(given), told


def _question(words: list[str]) -> tuple[str, list[str]]:
    """The first word names a question, or else a scenario."""
    first = fold(words[0])
    if first in SCENARIOS or first in forms():
        return first, words[1:]
    try:
        kind = find_scenario(words[0]).kind
    except Unknown:
        if any(map(str.isdigit, first)):
            raise Refused(
                f"{words[0]!r} is not a question; for a roll, put dice before it."
            ) from None
        known = [*forms(), *(each.name for each in list_scenarios())]
        raise unknown("question or scenario", words[0], known) from None
    return "expedition" if kind == "expedition" else "fight", words
