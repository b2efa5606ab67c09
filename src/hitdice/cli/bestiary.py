"""The library of monsters: searching it, and putting books in it."""

from pathlib import PurePath

from hitdice.cli import terminal
from hitdice.cli.current_campaign import CurrentCampaign
from hitdice.cli.monsters import Direction, draw_plan, rules_in_use, source_of
from hitdice.cli.registry import command
from hitdice.cli.terminal import Styled, say
from hitdice.errors import Refused
from hitdice.names import fold
from hitdice.rules.core import counted


@command
def bestiary(current: CurrentCampaign, words: str = "", *, json: bool = False) -> None:
    """Search the monsters that can be used by name: the classic ones, and those of your own books.

    words: Parts of a name, a book or a power, such as "giant poison"; hd3 finds 3 hit dice.
    json: Print a list of them, which `bestiary --import` takes.
    """
    from hitdice.formats.bestiary import library
    from hitdice.formats.monster_plans import plan

    found = library.search(words)
    if json:
        return terminal.show_json([each.monster for each in found])
    if not found:
        raise Refused(f"No monster in the bestiary matches {words!r}.")
    named = [each for each in found if fold(words) in (fold(each.name), fold(each.full_name))]
    if len(found) > 1:
        rows = [(e.name, Styled(e.book, "dim"), e.summary) for e in found]
        terminal.table(rows)
    for each in found if len(found) == 1 else named:
        draw_plan(plan(library.monster_named(each.full_name), rules_in_use(current)))
        for line in each.monster.text:
            say(line, "dim", indent=2, hang=2)
    return say(
        f"{counted(len(found), 'monster')}; `{current.prefix}add --monster NAME` uses one.", "dim"
    )


@command
def bestiary_import(
    current: CurrentCampaign,
    *,
    import_: str,
    book: str = "",
    ac: Direction | None = None,
    dialect: str = "",
) -> None:
    """Put a whole bestiary in your library, for use in any campaign or scenario.

    import: A file or a folder of them, the text itself, or - to paste it or pipe it in.
    book: The book's name, if not the file's. Monsters of the same name in it are replaced.
    ac: Which way a lone armour class runs, where the text does not tell.
    dialect: The game that it is written for, where the text does not tell.
    """
    from hitdice.formats.bestiary import library

    source = source_of(import_, ac, dialect, rooms=False)
    is_text = import_ == "-" or ":" in import_[3:]
    stored = library.store(
        book or ("mine" if is_text else PurePath(import_).stem or "mine"), source.monsters
    )
    say(str(stored), "green")
    for line in library.to_look_at(source.monsters, source.skipped):
        say(line, "yellow", hang=2)
    say(f"`{current.prefix}bestiary NAME` shows how one was read.", "dim")


@command
def bestiary_remove(current: CurrentCampaign, *, remove: str) -> None:
    """Take one of your own books out of the library. Campaigns keep the monsters that they have.

    remove: The book's name.
    """
    from hitdice.formats.bestiary import library

    say(f"Removed. To have it back, import {library.remove(remove)}.")
