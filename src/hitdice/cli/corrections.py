"""Mending a mistake that was noticed some actions later."""

from hitdice.campaign import Order, Unconfirmed, read_line
from hitdice.cli import terminal, text_views
from hitdice.cli.current_campaign import CurrentCampaign
from hitdice.cli.registry import command
from hitdice.cli.terminal import say
from hitdice.errors import Refused
from hitdice.formats.variants import with_variants


@command
def strike(
    current: CurrentCampaign, number: int, *, preview: bool = False, yes: bool = False
) -> None:
    """Strike an old entry out. Later ones are played again with the same dice.

    The difference is shown first, and `undo` takes the whole of it back.

    number: The entry, as `log` numbers it.
    preview: Only show the difference.
    yes: Do not ask.
    """
    _mend(current, number, None, preview, yes)


@command
def correct(
    current: CurrentCampaign,
    number: int,
    line: str = "",
    *,
    preview: bool = False,
    yes: bool = False,
) -> None:
    """Put another action in an old entry's place, and play the later ones again.

    It keeps the entry's dice wherever they fit, unless the line has --rolls of its own. The
    difference is shown first, and `undo` takes the whole of it back.

    number: The entry, as `log` numbers it.
    line: What it should have been, such as damage Mira 1d6 --rolls 4. Options alone, such as
        --rolls 4, are added to the entry's own line. With nothing, a struck entry is restored.
    preview: Only show the difference.
    yes: Do not ask.
    """
    was = current.campaign.entry(number)
    assert was.order
    if not line:
        if not was.void:
            raise Refused(f"Say what entry {number} should have been, or give --rolls.")
        return _mend(current, number, was.order.but(rolls=""), preview, yes)
    if line.startswith("--"):
        if was.order.more:
            raise Refused(f"Entry {number} holds several actions; give the whole line.")
        line = f"{was.line} {line}"
    order = with_variants(read_line(line.removeprefix("do ")), current.campaign.world)
    return _mend(current, number, order, preview, yes)


def _mend(
    current: CurrentCampaign, number: int, order: Order | None, preview: bool, yes: bool
) -> None:
    campaign = current.campaign
    version, _ = campaign.snapshot()
    made = campaign.correction(number, order)
    now = order.line if order else "struck out"
    if order and order.rolls:
        now += f" --rolls {order.rolls}"
    say(f"{number}. {campaign.entry(number).line} → {now}", "bold", hang=4)
    for each in made.lines:
        say(each, indent=2, hang=2)
    if preview:
        return
    if terminal.interactive() and not yes and not terminal.confirm("Go on?"):
        raise Refused("Nothing was done.")
    if made.deaths and not yes and not terminal.interactive():
        raise Unconfirmed([f"{name} would die." for name in made.deaths])
    text_views.story(campaign.correct(number, order, version=version).story[len(made.lines) :])
    say(f"Done; `{current.prefix}undo` takes it back.")
