"""Telling the notes on a sheet that may matter in a fight from those that are bookkeeping."""

import re

from msgspec.structs import replace

from hitdice.lab.scenario import Fighter

_BOOKKEEPING = re.compile(r"(?:saves|move|alignment|al|xp|treasure|tt|player) ?:", re.I)
_HEADING = re.compile(r"^(?:Attack effects|Special|Not understood): ")


def without_bookkeeping(fighter: Fighter) -> Fighter:
    """Stat lines and spreadsheets write their notes as `Label: text`, with semicolons between."""
    parts = (_HEADING.sub("", each) for each in fighter.sheet.notes.split("; "))
    notes = "; ".join(each for each in parts if not _BOOKKEEPING.match(each))
    return replace(fighter, sheet=replace(fighter.sheet, notes=notes))
