"""A career's figures as an Answer, with what they assume."""

from functools import partial

from hitdice.engine.answer import Answer, Cell, Figure, ResultTable, Series
from hitdice.engine.solve_options import SolveOptions
from hitdice.errors import Refused
from hitdice.rules.adventure.experience import totals_of
from hitdice.rules.core import counted
from hitdice.solvers.career.players import followed, is_player
from hitdice.solvers.career.simulated import ENDINGS, careers
from hitdice.solvers.career.town_tables import later_levels
from hitdice.solvers.expedition.odds import as_share, assumptions, check, creatures_in
from hitdice.solvers.fight import report
from hitdice.solvers.fight.fighters import typical
from hitdice.solvers.fight.report import Figures
from hitdice.solvers.fight.simulated import simulate
from hitdice.solvers.scenario import SUPPLIED_TREASURE, Career, Expedition

TRIALS = 1_000
_WEEK = 7


def answer(trip: Expedition, career: Career, solving: SolveOptions) -> Answer:
    check(trip, solving)
    _check_levels(trip, career.level)
    trials = solving.trials or min(TRIALS, solving.usual_trials)
    build = partial(careers, trip, career)
    tally = simulate(build, creatures_in(trip) * career.delves, trials, solving, TRIALS // 2)
    figures = report.figures_of(tally)
    means = {
        "graves": figures["graves"],
        "weeks in bed": _in_weeks(figures["days in bed"]),
        "delves to get there": figures.get("delves"),
        "operations": figures["operations"],
    }

    def by_delve(name: str, at_first: int) -> dict[int, Figure]:
        later = {n: as_share(figures[name, n], trials) for n in range(1, career.delves + 1)}
        return {0: Figure(at_first, chance=True)} | later

    return Answer(
        title=f"{report.listed(trip.party)}, on the way to level {career.level}",
        of="the first characters",
        outcomes={name: as_share(figures[name], trials) for name in ENDINGS},
        means={name: each for name, each in means.items() if each},
        chances={"every player gets there": figures["all arrive"]},
        trials=trials,
        seed=solving.seed,
        tables=(_by_player(trip, career, figures),),
        series=(
            Series(
                "Survival on the way to the level",
                "delve",
                "not lost on the way",
                by_delve("alive", 1),
            ),
            Series("Arrivals by delve", "delve", "players who got there", by_delve("arrived", 0)),
        ),
        notes=(*_assumptions(trip, career), *assumptions(trip)),
    )


def _check_levels(trip: Expedition, level: int) -> None:
    if not (players := [*filter(is_player, trip.party)]):
        raise Refused("Nobody in the party is a player with a class and a level.")
    if not (places := followed(trip.party, level)):
        least = min(each.sheet.level for each in players)
        raise Refused(f"Every player is already of level {least} or more; aim for a higher one.")
    for each in (typical(trip.party[at]) for at in places):
        if len(totals_of(each)) < level:
            raise Refused(f"{each} can never reach level {level}; give another class or level.")


def _in_weeks(days: Figure) -> Figure:
    low, high = days.bounds
    return Figure(days.value / _WEEK, (low / _WEEK, high / _WEEK))


def _by_player(trip: Expedition, career: Career, figures: Figures) -> ResultTable:
    rows: list[tuple[Cell, ...]] = [
        (
            trip.party[place].sheet.name,
            figures[ENDINGS[0], place],
            figures["graves", place],
            _in_weeks(figures["days in bed", place]),
        )
        for place in followed(trip.party, career.level)
    ]
    columns = ("first character", "reaches the level", "graves", "weeks in bed")
    return ResultTable("For each player", columns, tuple(rows))


def _assumptions(trip: Expedition, career: Career) -> list[str]:
    supplied = ", a supplied number" if career.treasure == SUPPLIED_TREASURE else ""
    notes = [
        f"Up to {counted(career.delves, 'delve')} of {counted(trip.days, 'day')}, until every "
        f"player's character has reached level {career.level}. Means are a player's, until then.",
        f"A fight that is won yields {career.treasure.removesuffix(' gp')} gp{supplied}.",
        "In town everyone has full bed rest under a doctor, while it does good, for up to a year. "
        "The lost are replaced by their like as they began. "
        "There is always gold for new kit, a surgeon, and any healing that rest cannot give.",
    ]
    places = followed(trip.party, career.level)
    if others := [each for at, each in enumerate(trip.party) if at not in places]:
        notes.append(f"Only players under that level are counted, so not {report.listed(others)}.")
    for each in (trip.party[at] for at in places):
        later = later_levels(each, career.level - each.sheet.level)
        if spells := later[-1].sheet.spells[len(each.sheet.spells) :]:
            notes.append(f"New levels would give {each.sheet.name} {', '.join(spells)}.")
    return notes
