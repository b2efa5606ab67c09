"""The odds of a fight under way: if the party fights on, and if it runs now."""

from msgspec.structs import replace

from hitdice.engine.answer import Answer, Cell, ResultTable
from hitdice.engine.solve_options import SolveOptions
from hitdice.formats.scenario.building import Staged
from hitdice.solvers.fight.fighters import typical
from hitdice.solvers.scenario import Fight

_EVERYONE_FLEES = 1.1
"""More than full vigour, so that whoever cannot run at once does so on their turn."""


def fight_on_or_run(staged: Staged, solving: SolveOptions) -> Answer:
    """The answer for fighting on. Its first table sets that beside running now."""
    fight = staged.setting
    assert isinstance(fight, Fight) and fight.under_way
    flight = replace(
        fight,
        tactics=replace(fight.tactics, flee_below=_EVERYONE_FLEES),
        under_way=replace(fight.under_way, running=True),
    )
    fighting = staged.answer(solving)
    running = replace(staged, setting=flight).answer(solving)
    rows: list[tuple[Cell, ...]] = [
        ("the party wins", fighting.outcomes["party"], running.outcomes["party"])
    ]
    for place, member in enumerate(fight.party):
        fate = "dies" if typical(member).alive else "stays dead"
        deaths = (_dies(fighting, place), _dies(running, place))
        rows.append((f"{member.sheet.name} {fate}", *deaths))
    table = ResultTable("Fight on, or run now", ("chance that", "fight on", "run now"), tuple(rows))
    return fighting.but(tables=(table, *fighting.tables))


def _dies(answer: Answer, place: int) -> Cell:
    fates = answer.tables[0]
    return fates.rows[place][fates.columns.index("dies")]
