"""Telling the notes on a sheet that may matter in a fight from those that are bookkeeping."""

import re

from msgspec.structs import replace

from hitdice.names import fold
from hitdice.solvers.fight.fighters import typical
from hitdice.solvers.scenario import Fighter

_BOOKKEEPING = re.compile(r"(?:saves|move|alignment|al|xp|treasure|tt|player) ?:", re.I)
_HEADING = re.compile(r"^(?:Attack effects|Or attacks|Special|Not understood): ")


def without_bookkeeping(fighter: Fighter) -> Fighter:
    """Stat lines and spreadsheets write their notes as `Label: text`, with semicolons between.

    A note that only names a power goes too, once the creature has that power.
    """
    if not fighter.sheet.notes:
        return fighter
    played = {fold(each.power) for each in typical(fighter).powers}
    parts = (_HEADING.sub("", each) for each in fighter.sheet.notes.split("; "))
    notes = "; ".join(
        each
        for each in parts
        if not _BOOKKEEPING.match(each) and not played.issuperset(map(fold, each.split(", ")))
    )
    return replace(fighter, sheet=replace(fighter.sheet, notes=notes))
