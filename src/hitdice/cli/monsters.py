"""Monsters from their stat lines: read, put on the table, or saved as encounters."""

import os
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, TypeVar

from hitdice.cli import terminal
from hitdice.cli.actions import carry_out
from hitdice.cli.current_campaign import CurrentCampaign
from hitdice.cli.registry import command
from hitdice.cli.terminal import say
from hitdice.errors import Refused
from hitdice.formats.text import LARGEST_FILE, decode, read_text
from hitdice.forms.scalars import read_path
from hitdice.names import look_up
from hitdice.rules.core.wording import with_note
from hitdice.rules.fight.encounters import Encounter

if TYPE_CHECKING:
    from hitdice.formats.statlines import Monster

T = TypeVar("T")
TRIALS = 4_000
Direction = Literal["ascending", "descending"]
_ANSWERS: dict[str, Direction] = {"ascending": "ascending", "descending": "descending"}
_ANSWERS |= {name[0]: each for name, each in _ANSWERS.items()}


@command
def read(
    current: CurrentCampaign,
    stats: str = "-",
    *,
    ac: Direction | None = None,
    dialect: str = "",
    json: bool = False,
) -> None:
    """Show how a stat line, or a page of them, is read. It needs no campaign.

    stats: The text, a file that holds it, or - to paste it or pipe it in.
    ac: Which way a lone armour class runs, where the text does not tell.
    dialect: The game that it is written for, where the text does not tell.
    json: Print an object, or a list of them if there are several monsters.
    """
    monsters = _monsters(stats, ac, dialect, asking=not json)
    if json:
        return terminal.show_json(monsters[0] if len(monsters) == 1 else monsters)
    return _draw(monsters)


@command
def add_stats(
    current: CurrentCampaign,
    name: str = "",
    *,
    stats: str,
    count: str = "",
    encounter: str = "",
    ac: Direction | None = None,
    dialect: str = "",
    health: str = "",
    hidden: bool = False,
) -> None:
    """Add foes from a stat line or a page of them, or save them as an encounter.

    name: A name for the one monster, in place of the line's.
    stats: The text, a file that holds it, or - to paste it or pipe it in.
    count: How many of each, as a number or dice, in place of the line's head count.
    encounter: Save them under this name, off the table until it is started.
    ac: Which way a lone armour class runs, where the text does not tell.
    dialect: The game that it is written for, where the text does not tell.
    health: Their health system, if not the campaign's.
    hidden: The players do not know that they are there.
    """
    from msgspec.structs import replace

    from hitdice.formats.monster_orders import add_monsters

    world, monsters = current.campaign.world, _monsters(stats, ac, dialect)
    if name and len(monsters) > 1:
        raise Refused(f"That text holds {len(monsters)} monsters, so leave out the name {name!r}.")
    monsters = [replace(each, name=name or each.name) for each in monsters]
    order = add_monsters(
        monsters, world, encounter=encounter, count=count, health=health, hidden=hidden
    )
    _draw(monsters)
    carry_out(current, order)


@command
def encounters(current: CurrentCampaign) -> None:
    """List the saved encounters, each with its odds against the party as it stands."""
    from hitdice.cli.lab.output import watching
    from hitdice.engine.answer import Answer
    from hitdice.formats.lab_request import LabRequest
    from hitdice.formats.lab_studies import answer
    from hitdice.formats.results.figures import words
    from hitdice.formats.results.left_out import warning

    world = current.campaign.world
    if not (saved := world.all(Encounter)):
        return say(f"No encounter is saved; see `{current.prefix}add --stats --help`.")
    for each in saved:
        say(f"{each.name}: {each}" + (" (met)" if each.met else ""), "bold", hang=4)
        request = LabRequest("fight", {"encounter": each.name}, trials=TRIALS, campaign=world)
        try:
            with watching() as progress:
                odds = answer(request, progress)
        except Refused as error:
            say(str(error), "yellow", indent=2)
            continue
        assert isinstance(odds, Answer)
        if odds.left_out:
            say(warning(odds), "yellow", indent=2, hang=2)
        figures = {"the party wins": odds.outcomes["party"]} | odds.chances
        rows = [(name, words(e), terminal.bar(float(e.value))) for name, e in figures.items()]
        terminal.table(rows, right={1}, indent=2)
    more = f"`{current.prefix}odds fight --encounter NAME` says more"
    return say(f"From {TRIALS:,} simulated fights each, with 95% margins; {more}.", "dim")


def with_direction(read: Callable[[Direction | None], T], ac: Direction | None, asking: bool) -> T:
    """Read something, asking which way its armour classes run if that cannot be told."""
    from hitdice.formats.statlines import AmbiguousAC

    try:
        return read(ac)
    except AmbiguousAC as doubt:
        if not (asking and terminal.interactive()):
            raise
        say(str(doubt), "yellow")
    return read(look_up("direction", terminal.ask("Ascending or descending? [a/d]"), _ANSWERS))


def _monsters(
    stats: str, ac: Direction | None, dialect: str, asking: bool = True
) -> "list[Monster]":
    from hitdice.formats.statlines import read_monsters

    text = _text(stats)
    return with_direction(lambda way: read_monsters(text, ac=way, dialect=dialect), ac, asking)


def _text(stats: str) -> str:
    if stats != "-":
        # Unlike Path.exists, this does not fail on a name as long as a stat line.
        is_file = os.path.exists(path := read_path(stats)) or len(stats.split()) == 1  # noqa: PTH110
        return read_text(path) if is_file else stats
    if not sys.stdin.isatty():
        return decode(sys.stdin.buffer.read(LARGEST_FILE + 1), "The text")
    print("Paste the monsters, then type a full stop on a line of its own.", file=sys.stderr)
    lines = []
    while (line := sys.stdin.readline()) and line.strip() != ".":
        lines.append(line)
    return "".join(lines)


def _draw(monsters: "list[Monster]") -> None:
    for each in monsters:
        say(with_note((each.name or "(no name)"), each.dialect), "bold")
        kept = {"Saves": each.save, "Move": each.movement, "Special": each.special}
        for line in (*each.reading, *(f"{key}: {text}" for key, text in kept.items() if text)):
            say(line, "yellow" if line.startswith("Not understood") else "", indent=2, hang=2)
