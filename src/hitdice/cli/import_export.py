"""Bringing a party or a campaign in from a file, and writing one out."""

import sys
from pathlib import Path
from typing import Literal

from hitdice.campaign import Campaign, Order
from hitdice.campaign.entries import screened
from hitdice.campaign.sqlite_files import draft_of
from hitdice.cli import terminal
from hitdice.cli.actions import carry_out
from hitdice.cli.campaigns import announce
from hitdice.cli.current_campaign import CurrentCampaign, with_suffix
from hitdice.cli.monsters import Direction
from hitdice.cli.registry import command
from hitdice.errors import Refused
from hitdice.formats.text import read_bytes, read_text
from hitdice.forms.changes import Change, read_change
from hitdice.forms.scalars import read_path
from hitdice.home import SUFFIX
from hitdice.names import fold
from hitdice.rules.core import Positive, World, counted

LARGEST_EXPORT = 500_000_000
FORMATS = ("json", "csv", "md")


@command
def import_(
    current: CurrentCampaign,
    file: str,
    *,
    ac: Direction | None = None,
    read_as: str = "",
    sheet: str = "",
    into: str = "",
) -> None:
    """Add a party from a spreadsheet, or make a campaign from a JSON export.

    file: A CSV, TSV, xlsx or ods file, or an export that ends in .json.
    ac: Which way the AC column runs, where the numbers do not tell.
    read-as: Answers about unclear words, such as Paladin=fighter,scale=chain.
    sheet: The sheet to read, if the workbook has several.
    into: The new campaign's file, if it is not to be named after the export.
    """
    path = read_path(file)
    if path.suffix.lower() == ".json":
        from hitdice.campaign.json_export import restored

        if ac or read_as or sheet:
            raise Refused("--ac, --read-as and --sheet are for a spreadsheet only.")
        unmade = (
            current.named if current.named and current.path and not current.path.exists() else ""
        )
        target = with_suffix(into or unmade or path.stem + SUFFIX)
        return announce(current, restored(read_text(path, most=LARGEST_EXPORT), target))
    if into:
        raise Refused("--into is for a JSON export; a party joins the campaign that is open.")
    given = [("AC", ac or ""), *(read_change(each) for each in read_as.split(",") if each)]
    return carry_out(current, _party_order(path, sheet, given, current.campaign.world))


def _party_order(path: Path, sheet: str, given: list[Change], world: World) -> Order:
    """The order that adds a sheet's party. A person at the terminal is asked what is unclear."""
    from hitdice.formats.party.orders import add_party
    from hitdice.formats.party.unclear_words import Readings, Unclear

    data = read_bytes(path)
    while True:
        readings = Readings(given)
        try:
            return add_party(data, path.name, world, readings, sheet)
        except Unclear:
            if not terminal.interactive():
                raise
        for doubt in readings.doubts.values():
            if not doubt.answer:
                terminal.say(doubt.question, "yellow")
                reply = terminal.ask(f"{', '.join(doubt.options)}:", doubt.nearest)
                # The start of an option will do. Any other reply is asked for again.
                meant = [each for each in doubt.options if fold(each).startswith(fold(reply))]
                if len(meant) == 1 or reply in meant:
                    given.append((doubt.word, reply if reply in meant else meant[0]))


@command
def export(
    current: CurrentCampaign,
    file: str = "",
    *,
    format_: Literal["json", "csv", "md"] | None = None,
    game: Positive | None = None,
    all_: bool = False,
    public: bool = False,
    dice: bool = False,
    overwrite: bool = False,
) -> None:
    """Write the campaign as JSON, the party as CSV, or a game's log as Markdown.

    file: Where to write; its ending gives the format. Without it, the text is printed.
    format: The format, if the file's name does not tell.
    game: For Markdown: which game, counted from 1, if not the latest. A game ends when eight
        real hours go by with nothing written.
    all: For Markdown: every game.
    public: For Markdown: only what the players saw.
    dice: For Markdown: every roll too.
    overwrite: Write over the file if it is there.
    """
    campaign, path = current.campaign, read_path(file)
    kind = format_ or path.suffix.lower().removeprefix(".").replace("markdown", "md")
    if kind not in FORMATS:
        raise Refused("Name a file that ends in .json, .csv or .md, or give --format.")
    if kind != "md" and (game or all_ or public or dice):
        raise Refused("--game, --all, --public and --dice are for a Markdown log only.")
    from hitdice.campaign.json_export import archived
    from hitdice.formats.party.export import party_csv

    if kind == "md":
        data = _report(campaign, game, all_, public, dice).encode()
    else:
        data = archived(campaign).encode() if kind == "json" else party_csv(campaign.world)
    if file:
        _write(path, data, overwrite, campaign)
    elif sys.stdout.isatty():
        terminal.say(data.decode())
    else:
        sys.stdout.buffer.write(data)


def _report(campaign: Campaign, game: int | None, every: bool, public: bool, dice: bool) -> str:
    from hitdice.formats.play_report import games, report

    entries, title = campaign.log(), campaign.path.stem
    played = games(entries)
    if game and game > len(played):
        raise Refused(f"There is no game {game}; the log holds {counted(len(played), 'game')}.")
    if played and not every:
        game = game or len(played)
        entries, title = played[game - 1], f"{title}, game {game}"
    return report(title, screened(entries, campaign.world) if public else entries, public, dice)


def _write(path: Path, data: bytes, overwrite: bool, campaign: Campaign) -> None:
    target = path.resolve()
    if path.suffix.lower() == SUFFIX or target == campaign.path.resolve():
        raise Refused(f"{path} is a campaign's name; export to another.")
    if target.exists() and not (overwrite and target.is_file()):
        hint = ", or add --overwrite" if target.is_file() else ""
        raise Refused(f"{path} is already there; choose another name{hint}.")
    # By way of a draft, so that a full disk leaves the earlier export whole.
    try:
        with draft_of(target) as draft:
            draft.write_bytes(data)
            draft.replace(target)
    except OSError as error:
        raise Refused(f"{path} cannot be written: {error.strerror}.") from None
    terminal.say(f"Wrote {path}.")
