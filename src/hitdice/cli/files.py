"""Bringing a party or a campaign in from a file, and writing one out."""

from pathlib import Path

from hitdice.cli.acting import carry_out
from hitdice.cli.monsters import Direction, with_direction
from hitdice.cli.register import command
from hitdice.cli.seat import Seat
from hitdice.formats.text import read_bytes


@command
def import_(seat: Seat, file: str, *, ac: Direction | None = None, sheet: str = "") -> None:
    """Add a party from a spreadsheet.

    file: A CSV, TSV, xlsx or ods file.
    ac: Which way the AC column runs, where the numbers do not tell.
    sheet: The sheet to read, if the workbook has several.
    """
    from hitdice.formats.party import read_party
    from hitdice.formats.recruits import add_party

    world, data, name = seat.campaign.world, read_bytes(file), Path(file).name
    rows = with_direction(lambda way: read_party(data, name, ac=way, sheet=sheet or None), ac, True)
    carry_out(seat, add_party(rows, world, name))
