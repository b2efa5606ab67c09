"""The saved encounters and rooms, with their odds."""

from hitdice.cli import terminal
from hitdice.cli.current_campaign import CurrentCampaign
from hitdice.cli.registry import command
from hitdice.cli.terminal import say
from hitdice.errors import Refused
from hitdice.rules.core import World
from hitdice.rules.fight.encounters import Encounter, encounter_named

TRIALS = 4_000


@command
def encounters(current: CurrentCampaign, name: str = "") -> None:
    """List the saved encounters and rooms, each with its odds against the party as it stands.

    name: Only this one, with a room's text.
    """
    world = current.campaign.world
    if not (saved := world.all(Encounter)):
        return say(f"No encounter is saved; see `{current.prefix}add --monster --help`.")
    for each in [encounter_named(world, name)] if name else saved:
        _draw(world, each, bool(name))
        if each.waiting():
            show_odds(world, each.name)
    more = f"`{current.prefix}odds fight --encounter NAME` says more"
    return say(f"From {TRIALS:,} simulated fights each, with 95% margins; {more}.", "dim")


def show_odds(world: World, encounter: str) -> None:
    from hitdice.cli.lab.output import watching
    from hitdice.engine.answer import Answer
    from hitdice.formats.results.figures import words
    from hitdice.formats.results.left_out import warning
    from hitdice.lab.answering import answer
    from hitdice.lab.request import LabRequest

    request = LabRequest("fight", {"encounter": encounter}, trials=TRIALS, campaign=world)
    try:
        with watching() as progress:
            odds = answer(request, progress)
    except Refused as error:
        return say(str(error), "yellow", indent=2)
    assert isinstance(odds, Answer)
    if odds.left_out:
        say(warning(odds), "yellow", indent=2, hang=2)
    figures = {"the party wins": odds.outcomes["party"]} | odds.chances
    rows = [(name, words(e), terminal.bar(float(e.value))) for name, e in figures.items()]
    return terminal.table(rows, right={1}, indent=2)


def _draw(world: World, encounter: Encounter, with_text: bool) -> None:
    say(f"{encounter.name}: {encounter}" + (" (met)" if encounter.met else ""), "bold", hang=4)
    told = {"Trap: ": encounter.trap, "Treasure: ": encounter.treasure, "Here ": encounter.history}
    told["Still here: "] = encounter.still_here(world)
    lines = encounter.text.splitlines() if with_text else []
    for line in (*lines, *(label + text for label, text in told.items() if text)):
        say(line, indent=2, hang=2)
