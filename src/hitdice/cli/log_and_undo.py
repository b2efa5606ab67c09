"""Reading the log, and taking back what is in it."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta

from hitdice.campaign import Entry
from hitdice.cli import terminal, text_views
from hitdice.cli.current_campaign import CurrentCampaign
from hitdice.cli.registry import command
from hitdice.cli.terminal import say
from hitdice.rules.core import date

LATEST = 20
Count = Annotated[int, Meta(ge=1)]

LONGEST_LINE = 400


def plain_entry(entry: Entry) -> dict[str, Any]:
    """An entry as scripts read it."""
    return {
        "number": entry.number,
        "kind": entry.kind,
        "line": entry.line,
        "action": entry.order.action if entry.order else None,
        "acts": [{"action": each.action, **each.args} for each in entry.acts],
        "clock": entry.clock,
        "date": date(entry.clock),
        "written": entry.written,
        "verdict": entry.verdict,
        "void": entry.void,
        "lines": [str(each) for each in entry.story],
        "story": msgspec.to_builtins(entry.story, enc_hook=str),
    }


@command
def log(
    current: CurrentCampaign,
    last: Count | None = None,
    *,
    all_: bool = False,
    undone: bool = False,
    json: bool = False,
) -> None:
    """Show what has happened, with every roll.

    last: How many of the latest entries; 20 unless told, or every one as JSON.
    all: Every entry.
    undone: Include what was undone, and each undo and redo.
    json: Print a list of entries.
    """
    most = last or (None if all_ or json else LATEST)
    entries = current.campaign.log(most, undone)
    if json:
        return terminal.show_json([plain_entry(each) for each in entries])
    if not last and len(entries) == most:
        say(f"These are the latest {most} entries; --all shows every one.", "dim")
    for each in entries:
        kind = f"{each.kind}: " if each.kind in ("undo", "redo") else ""
        say(f"{each.number}. {date(each.clock)}  {kind}{_brief(each.line)}", "bold", hang=4)
        if each.void:
            say(f"No longer counts. {each.void}", "yellow", indent=4)
        else:
            text_views.story(each.story, indent=4)
    return None if entries else say("Nothing has happened yet.")


@command
def undo(current: CurrentCampaign) -> None:
    """Take back the last action, with all that it did."""
    campaign = current.campaign
    before = campaign.world
    say(f"Undone: {_brief(campaign.undo().line)}", hang=2)
    text_views.changes(before, campaign.world)


@command
def redo(current: CurrentCampaign) -> None:
    """Put back what was last undone, with the same dice."""
    campaign = current.campaign
    before = campaign.world
    say(f"Redone: {_brief(campaign.redo().line)}", hang=2)
    text_views.changes(before, campaign.world)


def _brief(line: str) -> str:
    """An import is one entry, whose line holds all of its text."""
    return line if len(line) <= LONGEST_LINE else f"{line[:LONGEST_LINE]}…"
