"""From the words after `odds`, `compare` or `sweep` to a result on the screen."""

from collections.abc import Callable
from itertools import takewhile
from typing import Any

from msgspec.structs import replace

from hitdice.cli.lab import options
from hitdice.cli.lab.output import Output, watching
from hitdice.errors import Refused
from hitdice.formats.scenario.building import NeedsCampaign
from hitdice.forms.changes import read_change
from hitdice.forms.words import read_words, take_option
from hitdice.lab.answering import answer
from hitdice.lab.request import (
    MODES,
    OPTIONS,
    SCENARIOS,
    LabRequest,
    form_of,
    forms,
    question_named,
)
from hitdice.rules.core import World

_USUAL = {"compare": "expedition", "sweep": "expedition", "solve": "fight"}
"""The question that a command asks if none is named."""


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
    question, words = _question(words) if named else (_USUAL[command], words)
    own, others = form_of(question).fields, options.options_of(command)
    if command == "compare":
        words = _as_one_list(words)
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
        until=told.get("until", ""),
        match=told.get("match", ""),
    )
    return request.with_options(given), told


def _question(words: list[str]) -> tuple[str, list[str]]:
    question, is_scenario = question_named(words[0])
    return question, words if is_scenario else words[1:]


def _as_one_list(words: list[str]) -> list[str]:
    """`3d6 4d6kh3 --show total` with the first two words as one, so that each is a case."""
    first = [*takewhile(lambda each: not each.startswith("--"), words)]
    return [", ".join(first), *words[len(first) :]] if first else words
