"""Mending a mistake that was noticed some actions later."""

from hitdice.campaign import Order, Unconfirmed, read_line
from hitdice.cli import screen
from hitdice.cli.register import command
from hitdice.cli.screen import say
from hitdice.cli.seat import Seat
from hitdice.errors import Refused
from hitdice.formats.variants import with_variants


@command
def strike(seat: Seat, number: int, *, preview: bool = False, yes: bool = False) -> None:
    """Strike an old entry out. Later ones are played again with the same dice.

    The difference is shown first, and `undo` takes the whole of it back.

    number: The entry, as `log` numbers it.
    preview: Only show the difference.
    yes: Do not ask.
    """
    _mend(seat, number, None, preview, yes)


@command
def correct(
    seat: Seat, number: int, line: str, *, preview: bool = False, yes: bool = False
) -> None:
    """Put another action in an old entry's place, and play the later ones again.

    It keeps the entry's dice wherever they fit, unless the line has --rolls of its own. The
    difference is shown first, and `undo` takes the whole of it back.

    number: The entry, as `log` numbers it.
    line: What it should have been, such as damage Mira 1d6 --rolls 4. Options alone, such as
        --rolls 4, are added to the entry's own line.
    preview: Only show the difference.
    yes: Do not ask.
    """
    if line.startswith("--"):
        version, _ = seat.campaign.snapshot()
        since = seat.campaign.log(max(0, version - number + 1))
        was = next((each.order for each in since if each.number == number), None)
        if not was or was.more:
            raise Refused(f"Entry {number} is not one action that stands; give the whole line.")
        line = f"{was.line} {line}"
    order = with_variants(read_line(line.removeprefix("do ")), seat.campaign.world)
    _mend(seat, number, order, preview, yes)


def _mend(seat: Seat, number: int, order: Order | None, preview: bool, yes: bool) -> None:
    campaign = seat.campaign
    version, _ = campaign.snapshot()
    made = campaign.correction(number, order)
    was = next(each for each in campaign.log(version - number + 1) if each.number == number)
    now = order.line + f" --rolls {order.rolls}" * bool(order.rolls) if order else "struck out"
    say(f"{number}. {was.line} → {now}", "bold", hang=4)
    for each in made.lines:
        say(each, indent=2, hang=2)
    if preview:
        return
    if screen.interactive() and not yes and not screen.confirm("Go on?"):
        raise Refused("Nothing was done.")
    if made.deaths and not yes and not screen.interactive():
        raise Unconfirmed([f"{name} would die." for name in made.deaths])
    campaign.correct(number, order, version=version)
    say(f"Done; `{seat.prefix}undo` takes it back.")
