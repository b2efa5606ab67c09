"""From a line's words to the command, the action or the lab question that they name."""

from collections.abc import Sequence
from importlib import import_module

from msgspec.structs import replace

from hitdice import plugins
from hitdice.cli import acting, campaigns  # noqa: F401  Registers the commands.
from hitdice.cli.register import COMMANDS, call
from hitdice.cli.seat import Seat
from hitdice.errors import Refused, look_up
from hitdice.rules.core import ACTIONS

LAB = ("odds", "compare", "sweep", "findings")


def dispatch(seat: Seat, words: Sequence[str]) -> None:
    named, words = take("campaign", words)
    if len(set(named)) > 1:
        raise Refused("--campaign is given twice.")
    seat = replace(seat, named=named[0]) if named else seat
    known = {each: each for each in ("do", *COMMANDS, *LAB, *ACTIONS)}
    name, rest = look_up("command or action", (words or ["show"])[0], known), words[1:]
    with plugins.blamed():
        if name in LAB:
            import_module("hitdice.cli.lab").run(name, list(rest), lambda: seat.campaign)
        elif name in COMMANDS:
            call(seat, name, rest)
        else:
            acting.act(seat, rest if name == "do" else words)


def take(option: str, words: Sequence[str]) -> tuple[list[str], list[str]]:
    """Each value of an option that may stand anywhere before `--`, and the other words."""
    found, others, left = [], [], list(words)
    while left and left[0] != "--":
        word = left.pop(0)
        name, equals, value = word.partition("=")
        if name != f"--{option}":
            others.append(word)
            continue
        if not equals and left and not left[0].startswith("--"):
            value = left.pop(0)
        if not value:
            raise Refused(f"--{option} needs a file's name.")
        found.append(value)
    return found, others + left
