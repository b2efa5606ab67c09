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
    journal,
    monsters,
    prompt,
    rulebooks,
)
from hitdice.cli.register import COMMANDS, STATS, call
from hitdice.cli.screen import say
from hitdice.cli.seat import Seat, typed_path
from hitdice.errors import Refused, look_up
from hitdice.rules.core import ACTIONS, action_named

LAB = ("odds", "compare", "sweep", "findings")
HELP = ("--help", "-h")


def dispatch(seat: Seat, words: Sequence[str]) -> None:
    own, words = take("rules", words)
    if own:
        plugins.load(map(typed_path, own))
    named, words = take("campaign", words)
    if len(set(named)) > 1:
        raise Refused("--campaign is given twice.")
    seat = replace(seat, named=named[0]) if named else seat
    if words[:1] == ["--version"]:
        from importlib.metadata import version

        return say(f"hitdice {version('hitdice')}")
    if words[:1] == ["help"] or (words and words[0] in HELP):
        words = [*words[1:], "--help"]
    with plugins.blamed():
        if not words or words[0] in HELP:
            from hitdice.cli import helping, lab

            return helping.overall(seat, lab.COMMANDS)
        known = {each: each for each in ("do", *COMMANDS, *LAB, *ACTIONS)}
        return _run(seat, look_up("command or action", words[0], known), words[1:])


def _run(seat: Seat, name: str, words: list[str]) -> None:
    if name in LAB:
        from hitdice.cli import lab

        return lab.run(name, words, lambda: seat.campaign)
    options = {each.partition("=")[0] for each in takewhile("--".__ne__, words)}
    is_action = name not in COMMANDS
    if name == "do" and words and words[0] not in HELP:
        name, words = action_named(words[0]).name, words[1:]
    if "--stats" in options and f"{name} --stats" == STATS:
        name, is_action = STATS, False
    if name != "do" and options.isdisjoint(HELP):
        return acting.act(seat, [name, *words]) if is_action else call(seat, name, words)
    from hitdice.cli import helping

    if name == "do":
        return helping.list_actions(seat)
    if is_action:
        return helping.explain_action(seat, ACTIONS[name])
    return helping.explain(seat.prefix + name.split()[0], COMMANDS[name])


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
