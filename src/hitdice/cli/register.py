"""The register of commands. Like an action's, a command's options and help are its function's."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from hitdice.campaign.orders import read_words
from hitdice.cli.seat import Seat
from hitdice.rules.core import Field, Form, by_the_book, systems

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
STATS = "add --stats"


def command(function: F) -> F:
    """Register a command under its function's name; `add_stats` is `add --stats`."""
    COMMANDS[function.__name__.rstrip("_").replace("_", " --")] = Form(function)
    return function


def call(seat: Seat, name: str, words: Sequence[str]) -> None:
    form = COMMANDS[name]
    given = read_words(words, form.fields, {}, name)
    # A form reads lengths of time by the rules, and no command takes one: any rules will do.
    form.function(seat, **form.read(given, by_the_book(next(iter(systems())))))
