"""The register of commands. Like an action's, a command's options and help are its function's."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from hitdice.cli.current_campaign import CurrentCampaign
from hitdice.forms.words import quoted, read_words
from hitdice.rules.core import Field, Form

F = TypeVar("F", bound=Callable[..., None])

COMMANDS: dict[str, Form] = {}
EVERYWHERE = {
    "campaign": Field("campaign", "text", "The campaign's file, in place of HITDICE_CAMPAIGN."),
    "rules": Field("rules", "text", "A Python file of your own rules to load; it may be repeated."),
}
"""The options that may stand anywhere on any line."""
VIEWS = {
    "preview": Field("preview", "flag", "Show the odds instead of doing it."),
    "json": Field("json", "flag", "Print the entry, or the odds, as JSON; never ask."),
}
"""What every action takes in the terminal, beside the options that the page shares."""

LAB_COMMANDS = {
    "odds": "The odds of a roll, a blow, a parley, a fight, an expedition and more.",
    "compare": "One party and dungeon under every health system, or with and without a change.",
    "sweep": "Any number in a question, a scenario or the rules, over a range.",
    "solve": "The number that gives a result, such as how many goblins make a fair fight.",
    "findings": "Work out the answers to the rule authors' open questions, with charts.",
}


def command(function: F) -> F:
    """Register a command under its function's name; `add_stats` is `add --stats`."""
    COMMANDS[function.__name__.rstrip("_").replace("_", " --")] = Form(function)
    return function


def call(current: CurrentCampaign, name: str, words: Sequence[str]) -> None:
    form = COMMANDS[name]
    if "line" in form.fields:
        words = _with_line(form, words)
    given = read_words(words, form.fields, {}, name)
    form.function(current, **form.read(given))


def _with_line(form: Form, words: Sequence[str]) -> list[str]:
    """A command whose second field is a `line` takes it quoted, or as words with their options."""
    flags = [each for each in words if each[2:] in form.fields and each.startswith("--")]
    loose = [each for each in words if each not in flags]
    line = loose[1] if len(loose) == 2 else " ".join(map(quoted, loose[1:]))
    return [*flags, "--", *loose[:1], line]
