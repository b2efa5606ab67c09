"""Listing the backups, and restoring one."""

from itertools import groupby
from pathlib import Path

from hitdice.campaign import backups as copies
from hitdice.cli.current_campaign import CurrentCampaign
from hitdice.cli.registry import command
from hitdice.cli.terminal import say, table
from hitdice.errors import Refused
from hitdice.forms.scalars import read_path


@command
def backups(current: CurrentCampaign, *, all_: bool = False) -> None:
    """List the campaign's backups; with no campaign here, those of every campaign.

    all: List every campaign's, deleted and moved ones included.
    """
    path = None if all_ else current.path
    found = copies.backups_of(path) if path else copies.all_backups()
    for place, group in groupby(found, key=lambda copy: copy.parent):
        say(f"In {place}", "bold")
        rows = [(each.name, *copies.summary(each)) for each in group]
        table(rows, ("Backup", "Last played", "Up to", ""), indent=2)
    say(f"`{current.prefix}restore BACKUP` puts one back." if found else "There are none.", "dim")


@command
def restore(current: CurrentCampaign, backup: str = "") -> None:
    """Put a backup in the place of the campaign's file, which is kept under another name.

    To restore beside the campaign instead, name a new file with --campaign.

    backup: A name that `backups` lists, or a file; the newest sound backup unless told.
    """
    places = [current.path] if current.path else copies.missing_from(Path())
    if len(places) != 1:
        raise Refused("Name the campaign to restore with --campaign FILE.")
    path = places[0]
    if backup:
        listed = (each for each in copies.backups_of(path) if backup in (each.name, each.stem))
        copy: Path | None = next(listed, read_path(backup))
    else:
        copy = copies.sound_backup(path)
    if not (copy and copy.is_file()):
        what = f"backup called {backup}" if backup else "sound backup"
        raise Refused(f"{path} has no {what}; `{current.prefix}backups --all` lists every one.")
    say(copies.restore(copy, path))
