"""From a line's words to the command, the action or the lab question that they name."""

from collections.abc import Sequence
from functools import cache
from itertools import takewhile

from msgspec.structs import replace

from hitdice import plugins
from hitdice.cli import actions, help_text
from hitdice.cli.current_campaign import CurrentCampaign
from hitdice.cli.registry import COMMANDS, LAB_COMMANDS, call
from hitdice.cli.terminal import say
from hitdice.errors import Refused
from hitdice.forms.scalars import read_path
from hitdice.forms.words import take_option
from hitdice.names import look_up
from hitdice.rules.core import ACTIONS

HELP = ("--help", "-h")


def dispatch(current: CurrentCampaign, words: Sequence[str]) -> None:
    own, words = take_option("rules", words)
    if own:
        plugins.load(map(read_path, own))
    named, words = take_option("campaign", words)
    if len(set(named)) > 1:
        raise Refused("--campaign is given twice.")
    current = replace(current, named=named[0], on_this_line=True) if named else current
    if words[:1] == ["--version"]:
        from importlib.metadata import version

        return say(f"hitdice {version('hitdice')}")
    if words and words[0] in ("help", *HELP):
        words = [*(each for each in words if each not in ("help", *HELP)), "--help"]
    with plugins.blamed():
        if not words or words[0] in HELP:
            return help_text.overall(current)
        if words[0] != "do":
            return _run(current, words, {*COMMANDS, *LAB_COMMANDS})
        if len(words) == 1 or words[1] in HELP:
            return help_text.list_actions(current)
        return _run(current, words[1:], {*COMMANDS, *LAB_COMMANDS} - ACTIONS.keys())


def _run(current: CurrentCampaign, words: list[str], commands: set[str]) -> None:
    """A word that is not among `commands` names an action."""
    if words[0].startswith("-"):
        raise Refused(f"Name the command or action first, and put {words[0]} after it.")
    known = {each: each for each in sorted({*commands, *ACTIONS})}
    name, rest = look_up("command or action", words[0], known), words[1:]
    options = {each.partition("=")[0] for each in takewhile("--".__ne__, rest)}
    wants_help = not options.isdisjoint(HELP)
    name = next((f"{name} {e}" for e in sorted(options) if f"{name} {e}" in COMMANDS), name)
    if name not in commands:
        if wants_help:
            return help_text.explain_action(current, ACTIONS[name])
        return actions.act(current, [name, *rest])
    if name in LAB_COMMANDS:
        return _run_lab(current, name, rest, wants_help)
    if wants_help:
        return help_text.explain(current.prefix + name.split()[0], COMMANDS[name])
    return call(current, name, rest)


def _run_lab(current: CurrentCampaign, name: str, words: list[str], wants_help: bool) -> None:
    # Imported here, as the lab would double the start-up of a table command.
    if name == "findings":
        from hitdice.cli.lab import findings

        return findings.run(words, wants_help)
    from hitdice.cli.lab import commands

    world = cache(lambda: current.campaign.world)
    return commands.run(name, words, wants_help, world, current.on_this_line)
