"""A prompt that takes line after line, so that a fight needs no retyping."""

import re
import sys
from collections.abc import Iterator
from contextlib import suppress

from hitdice.campaign.orders import shared_options
from hitdice.cli import terminal
from hitdice.cli.current_campaign import CurrentCampaign
from hitdice.cli.dispatch import dispatch
from hitdice.cli.registry import COMMANDS, LAB_COMMANDS, VIEWS, command
from hitdice.errors import Refused
from hitdice.forms.words import quoted, split_line
from hitdice.names import fold
from hitdice.rules.core import ACTIONS, Field, World, date

QUIT = ("quit", "exit", "q")


@command
def play(current: CurrentCampaign) -> None:
    """Take line after line at a prompt, without `hitdice do` before each.

    Tab completes actions, options and names, the arrow keys bring back earlier lines, and `quit`
    leaves. Lines may be piped in too; then the first that is refused stops it.
    """

    if not current.prefix:
        raise Refused("You are at the prompt already.")
    current = CurrentCampaign(str(current.campaign.path), prefix="")
    if not (terminal.interactive() or sys.stdin.isatty()):
        return _script(current)
    dispatch(current, ["show"])
    terminal.say("\n`do` lists the actions and `help` the commands; `quit` leaves.", "dim")
    _offer_completion(current)
    while True:
        try:
            line = input(f"\n{date(current.campaign.world.clock)}> ")
        except KeyboardInterrupt:
            continue
        except EOFError:
            return terminal.say()
        if line.strip().lower() in QUIT:
            return None
        try:
            _obey(current, line)
        except Refused as error:
            terminal.complain(str(error))
        except (KeyboardInterrupt, EOFError):
            terminal.complain("\nStopped.")


def _script(current: CurrentCampaign) -> None:
    from hitdice.formats.text import LARGEST_FILE, decode

    text = decode(sys.stdin.buffer.read(LARGEST_FILE + 1), "The script")
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip().lower() in QUIT:
            break
        try:
            _obey(current, line)
        except Refused as error:
            raise Refused(f"Line {number}: {error}") from None


def _obey(current: CurrentCampaign, line: str) -> None:

    words = [] if line.lstrip().startswith("#") else split_line(line)
    if words:
        dispatch(current, words[words[0] == "hitdice" :])


def _offer_completion(current: CurrentCampaign) -> None:
    # Windows has no readline, and its console keeps a history by itself.
    if sys.platform == "win32":
        return
    with suppress(ImportError):
        import readline

        found: list[str] = []

        def complete(text: str, at: int) -> str | None:
            if not at:
                before = readline.get_line_buffer()[: readline.get_begidx()]
                found[:] = completions(current.campaign.world, before, text)
            return found[at] + (" " if len(found) == 1 else "") if at < len(found) else None

        readline.set_completer(complete)
        readline.set_completer_delims(" ,")
        is_macos = "libedit" in (readline.__doc__ or "")
        readline.parse_and_bind("bind ^I rl_complete" if is_macos else "tab: complete")


def completions(world: World, before: str, text: str) -> list[str]:
    """What `text` may be the start of, when it follows `before` on a line."""
    words = [each for each in re.findall(r'"[^"]*"|\S+', before) if each not in ("do", "help")]
    # A name is read the same with hyphens for its spaces, and then needs no quotes.
    typed = (quoted(each.replace(" ", "-")) for each in _candidates(world, words, text))
    return sorted({each for each in typed if each.lower().startswith(text.lower())})


def _candidates(world: World, words: list[str], text: str) -> Iterator[str]:
    if not words:
        yield from (name for name, each in ACTIONS.items() if each.suits(world))
        yield from (*(each.split()[0] for each in COMMANDS), *LAB_COMMANDS, "help", "quit")
        return
    name = fold(words[0])
    fields: dict[str, Field] = COMMANDS[name].fields if name in COMMANDS else {}
    if name in ACTIONS and name not in COMMANDS:
        fields = shared_options() | VIEWS | ACTIONS[name].form.fields
    if text.startswith("-"):
        yield from (f"--{each.name}" for each in fields.values() if not each.positional)
        return
    field = _field_at(fields, words[1:])
    if field:
        yield from field.options
        yield from field.among.words(world.rules) if field.among else ()
    if not field or not (field.options or (field.among and not field.among.creatures)):
        yield from (each.name for each in world.creatures)
        yield from ("party", "foes", *(e.sheet.group for e in world.creatures if e.sheet.group))


def _field_at(fields: dict[str, Field], words: list[str]) -> Field | None:
    """The field that the next word would fill."""
    places = [each for each in fields.values() if each.positional]
    waiting = None
    for word in words:
        if word.startswith("--"):
            option = fields.get(word[2:])
            waiting = option if option and option.kind != "flag" else None
        elif not word.endswith(","):
            places, waiting = places if waiting else places[1:], None
    return waiting or next(iter(places), None)
