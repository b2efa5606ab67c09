"""Which health system is deadliest, for the same party in the same dungeon?"""

from collections.abc import Iterator

from hitdice.cli.lab.findings.page import Finding, highest, lean, levels, series, table
from hitdice.cli.lab.findings.runner import DUNGEONS, FindingRunner, by_level
from hitdice.engine.answer import Answer, Cell
from hitdice.formats.results.figures import roughly, words
from hitdice.solvers.studies import Comparison

_SHOWN = ("deaths", "anyone dies", "all die", "fights", "days to recover")
_MOSTLY = 0.5
MIDDLE, MAUL = "3", 0.25


def find(runner: FindingRunner) -> Finding:
    trips = {
        level: runner.run(Comparison, f"compare {dungeon} --trials {runner.trials}")
        for level, dungeon in DUNGEONS.items()
    }
    answer = " ".join(_deadliest(level, trip) for level, trip in trips.items())
    chart = by_level("Deaths in a week, under each health system", "health", trips, _SHOWN[:2])
    body = [
        "The same four characters spend a week in a dungeon made for their level, with a fight a "
        "day. They turn back when they are too hurt or too few, so a harsh system also sees fewer "
        "fights. Each level has its own dungeon: compare the systems within a level.",
        table(("level", "system", *_SHOWN), _rows(trips)),
        runner.chart("deadliest", chart),
        " ".join(_safest(level, trip) for level, trip in trips.items()),
        _all_at_once(trips),
        _mauled(runner, trips[MIDDLE]),
    ]
    rests_on = (
        "Classic, wounds and rested use their authors' numbers and B/X's, but for a **supplied** "
        "rule of thumb for spending hit dice. Nearly every number in ostravia is "
        "**supplied**, as is olog's death and dismemberment table, so those two describe our "
        "defaults more than their authors' games. The party, the dungeons and the plan are ours."
    )
    return Finding(f"Which system is deadliest at {levels([*trips])}?", answer, body, rests_on)


def _rows(trips: dict[str, Comparison]) -> Iterator[list[Cell]]:
    for level, trip in trips.items():
        for name in sorted(trip.answers, key=lambda e: -trip.answers[e].means["deaths"].value):
            yield [level, name, *(trip.figure(name, each) or "" for each in _SHOWN)]


def _deadliest(level: str, trip: Comparison) -> str:
    deaths = {name: each.means["deaths"] for name, each in trip.answers.items()}
    names = highest(deaths)
    who = f"a tie between {series(names)}, with about" if names[1:] else f"{names[0]}, with"
    return f"At level {level} it is {who} {roughly(deaths[names[0]])} deaths a week."


def _safest(level: str, trip: Comparison) -> str:
    names = highest({name: each.means["deaths"] for name, each in trip.answers.items()}, -1)
    return f"At level {level} the safest is {series(names, 'or')}."


def _all_at_once(trips: dict[str, Comparison]) -> str:
    systems = next(iter(trips.values())).answers
    names = [e for e in systems if all(_wiped(trip.answers[e]) for trip in trips.values())]
    if not names:
        return ""
    return (
        f"Under {series(names)}, at every level, most of the dead belong to parties that die to "
        "the last. Foes who hold the field finish off the fallen here; `--set mercy=yes` shows "
        "how much hangs on that."
    )


def _mauled(runner: FindingRunner, spared: Comparison) -> str:
    mauled = runner.run(
        Comparison, f"compare {DUNGEONS[MIDDLE]} --set maul={MAUL} --trials {runner.trials}"
    )
    deaths = {name: each.means["deaths"] for name, each in mauled.answers.items()}
    rises = [
        f"from {words(before)} to {words(after)} under {name}"
        for name, after in deaths.items()
        if lean(after, before := spared.answers[name].means["deaths"]) > 0
    ]
    effect = f"deaths rise {series(rises)}" if rises else "no system's deaths clearly rise"
    return (
        "Foes here never strike the fallen during a fight, and only that causes an Ostravian "
        f"wound. If they strike again at {MAUL:.0%} of those they fell, at level {MIDDLE} "
        f"{effect}. The deadliest is then {series(highest(deaths), 'or')}. "
        "[Simulation](simulation.md#reading-the-five-systems-side-by-side) has more on reading "
        "these rows."
    )


def _wiped(answer: Answer) -> bool:
    """Whether most deaths come with the loss of the whole party."""
    heads = len(answer.tables[0].rows)
    return heads * answer.outcomes["all die"].value > _MOSTLY * answer.means["deaths"].value
