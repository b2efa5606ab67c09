"""From a line's words to the command, the action or the lab question that they name."""

from collections.abc import Sequence
from itertools import takewhile

from msgspec.structs import replace

from hitdice import plugins
from hitdice.cli import (  # noqa: F401  Registers the commands.
    acting,
    campaigns,
    corrections,
    demo,
    files,
    helping,
    journal,
    lab,
    monsters,
    prompt,
    rulebooks,
)
from hitdice.cli.register import COMMANDS, STATS, call
from hitdice.cli.screen import say
from hitdice.cli.seat import Seat, typed_path
from hitdice.errors import Refused, look_up
from hitdice.rules.core import ACTIONS

HELP = ("--help", "-h")


def dispatch(seat: Seat, words: Sequence[str]) -> None:
    own, words = take("rules", words)
    if own:
        plugins.load(map(typed_path, own))
    named, words = take("campaign", words)
    if len(set(named)) > 1:
        raise Refused("--campaign is given twice.")
    seat = replace(seat, named=named[0], on_this_line=True) if named else seat
    if words[:1] == ["--version"]:
        from importlib.metadata import version

        return say(f"hitdice {version('hitdice')}")
    if words and words[0] in ("help", *HELP):
        words = [*(each for each in words if each not in ("help", *HELP)), "--help"]
    with plugins.blamed():
        if not words or words[0] in HELP:
            return helping.overall(seat, lab.COMMANDS)
        if words[0] != "do":
            return _run(seat, words, {*COMMANDS, *lab.COMMANDS})
        if len(words) == 1 or words[1] in HELP:
            return helping.list_actions(seat)
        return _run(seat, words[1:], {*COMMANDS, *lab.COMMANDS} - ACTIONS.keys())


def _run(seat: Seat, words: list[str], commands: set[str]) -> None:
    """A word that is not among `commands` names an action."""
    if words[0].startswith("-"):
        raise Refused(f"Name the command or action first, and put {words[0]} after it.")
    known = {each: each for each in sorted({*commands, *ACTIONS})}
    name, rest = look_up("command or action", words[0], known), words[1:]
    options = {each.partition("=")[0] for each in takewhile("--".__ne__, rest)}
    wants_help = not options.isdisjoint(HELP)
    if "--stats" in options and f"{name} --stats" == STATS:
        name = STATS
    if name not in commands:
        if wants_help:
            return helping.explain_action(seat, ACTIONS[name])
        return acting.act(seat, [name, *rest])
    if name in lab.COMMANDS:
        return lab.run(name, rest, lambda: seat.campaign, seat.on_this_line)
    if wants_help:
        return helping.explain(seat.prefix + name.split()[0], COMMANDS[name])
    return call(seat, name, rest)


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
            raise Refused(f"--{option} needs a value.")
        found.append(value)
    return found, others + left
