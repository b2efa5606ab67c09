"""The log as a play report in Markdown."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from hitdice.campaign import Entry
from hitdice.engine import Said
from hitdice.formats.text import unmarked
from hitdice.rules.core import date


def games(entries: Iterable[Entry]) -> list[list[Entry]]:
    """The log cut into games, wherever eight real hours went by with nothing written."""
    found: list[list[Entry]] = []
    for entry in entries:
        if not found or _written(entry) - _written(found[-1][-1]) > timedelta(hours=8):
            found.append([])
        found[-1].append(entry)
    return found


def _written(entry: Entry) -> datetime:
    return datetime.fromisoformat(entry.written)


def report(title: str, entries: Iterable[Entry], public: bool = False, dice: bool = False) -> str:
    """A play report. With `dice`, it has every roll too.

    With `public`, it has only what the players saw, and no bookkeeping unless it has the dice.
    """
    lines, day = [f"# {unmarked(title)}"], ""
    for entry in entries:
        story = list(entry.public) if public else [str(each) for each in entry.story]
        if not dice:
            said = (each for each in entry.story if isinstance(each, Said))
            kept = {each.text for each in said if not (public and each.bookkeeping)}
            story = [each for each in story if each in kept]
        if entry.void or entry.kind != "do" or not story:
            continue
        today, time = date(entry.clock).split(", ")
        if today != day:
            lines += ["", f"## {(day := today)}", ""]
        lines.append(f"- **{time}** " + " ".join(_sentence(each) for each in story))
    return "\n".join(lines) + "\n"


def _sentence(line: str) -> str:
    return unmarked(line) + ("." if line.rstrip()[-1:].isalnum() or line.endswith(")") else "")
