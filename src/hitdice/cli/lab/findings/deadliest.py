"""Which health system is deadliest, for the same party in the same dungeon?"""

from collections.abc import Iterator

from msgspec.structs import replace

from hitdice.cli.lab.findings.page import (
    Finding,
    highest,
    levels,
    listing,
    series,
    span,
    table,
)
from hitdice.cli.lab.findings.runner import AS_SUPPLIED, DUNGEONS, FindingRunner, by_level
from hitdice.engine.answer import Answer, Cell
from hitdice.solvers.studies import Comparison

_SHOWN = ("deaths", "anyone dies", "all die", "days to recover")
_MOSTLY = 0.5
_CAREER = ("reach the level", "graves", "weeks in bed", "delves to get there")
VARIATIONS = {
    "milder numbers": [
        *("ostravia.lethal=9", "ostravia.nonlethal=12"),
        *("olog.pass_on=7", "olog.dismemberment.die=1d6"),
        "wounds.advised_risk=0.03",
    ],
    "harsher numbers": [
        *("ostravia.lethal=3", "ostravia.nonlethal=4"),
        *("olog.pass_on=13", "olog.dismemberment.die=1d20"),
        "wounds.advised_risk=0.3",
    ],
    "merciful foes": ["mercy=yes"],
    "foes who strike the fallen": ["maul=0.25"],
    "characters who flee": ["flee_below=0.3"],
}


def find(runner: FindingRunner) -> Finding:
    every = {level: _trips(runner, dungeon) for level, dungeon in DUNGEONS.items()}
    trips = {level: each[AS_SUPPLIED] for level, each in every.items()}
    answer = " ".join(_extreme(level, each, 1) for level, each in every.items())
    chart = by_level("Deaths in a week, under each health system", "health", trips, _SHOWN[:2])
    body = [
        "The same four characters spend a week in a dungeon made for their level, whose "
        "monsters have their powers. Their cleric casts and turns undead, but under olog is "
        "a Medic, who does neither. They turn back when they are too hurt or "
        "too few, so a harsh system also sees fewer fights. Each level has its own dungeon: "
        "compare the systems within a level.",
        table(("level", "system", *_SHOWN, "deaths over the variations"), _rows(every)),
        listing(VARIATIONS),
        runner.chart("deadliest", chart),
        " ".join(_extreme(level, each, -1) for level, each in every.items()),
        _all_at_once(trips),
        *_careers(runner),
    ]
    rests_on = (
        "Classic, wounds and rested use their authors' numbers and B/X's, but for a **supplied** "
        "rule of thumb for spending hit dice. Nearly every number in ostravia is "
        "**supplied**, as is olog's death and dismemberment table, so those two describe our "
        "defaults more than their authors' games. The party, the dungeons, the treasure and the "
        "plan are ours. [Simulation](simulation.md#reading-the-five-systems-side-by-side) has more "
        "on reading these rows."
    )
    return Finding(f"Which system is deadliest at {levels([*trips])}?", answer, body, rests_on)


def _trips(runner: FindingRunner, dungeon: str) -> dict[str, Comparison]:
    usual = runner.run(Comparison, f"compare {dungeon} --trials {runner.trials}")
    return {AS_SUPPLIED: usual} | runner.varied(Comparison, f"compare {dungeon}", VARIATIONS)


def _careers(runner: FindingRunner) -> list[str]:
    found = runner.run(Comparison, f"compare career warren --trials {max(2, runner.trials // 5)}")
    rows = ((name, *(found.figure(name, e) or "" for e in _CAREER)) for name in found.answers)
    return [
        "Delve after delve in the level 1 dungeon, with the supplied numbers: the share of first "
        "characters who see level 3, and what it costs a player to get one there.",
        table(("system", *_CAREER), rows),
        runner.chart("careers", replace(found, title="The road to level 3")),
    ]


def _rows(every: dict[str, dict[str, Comparison]]) -> Iterator[list[Cell]]:
    for level, trips in every.items():
        usual = trips[AS_SUPPLIED]
        for name in sorted(usual.answers, key=lambda e: -usual.answers[e].means["deaths"].value):
            deaths = span(each.answers[name].means["deaths"] for each in trips.values())
            yield [level, name, *(usual.figure(name, each) or "" for each in _SHOWN), deaths]


def _extreme(level: str, trips: dict[str, Comparison], sign: int) -> str:
    """The deadliest or, with -1, the safest, as far as that holds under every variation."""
    tops = {
        variation: highest({name: e.means["deaths"] for name, e in trip.answers.items()}, sign)
        for variation, trip in trips.items()
    }
    word, usual = "deadliest" if sign > 0 else "safest", tops[AS_SUPPLIED]
    if steady := [name for name in usual if all(name in each for each in tops.values())]:
        deaths = span(trip.answers[e].means["deaths"] for trip in trips.values() for e in steady)
        return (
            f"At level {level} the {word} is {series(steady, 'or')}, with {deaths} deaths a week."
        )
    where: dict[str, list[str]] = {}
    for variation, names in tops.items():
        if usual[0] not in names:
            where.setdefault(series(names, "or"), []).append(variation)
    others = (f"{names} with {series(variations, 'or')}" for names, variations in where.items())
    return f"At level {level} the {word} is {usual[0]} as supplied, but {series(others)}."


def _all_at_once(trips: dict[str, Comparison]) -> str:
    systems = next(iter(trips.values())).answers
    names = [e for e in systems if all(_wiped(trip.answers[e]) for trip in trips.values())]
    if not names:
        return ""
    return (
        f"Under {series(names)}, at every level, most of the dead belong to parties that die to "
        "the last. Foes who hold the field finish off the fallen here."
    )


def _wiped(answer: Answer) -> bool:
    """Whether most deaths come with the loss of the whole party."""
    heads = len(answer.tables[0].rows)
    return heads * answer.outcomes["all die"].value > _MOSTLY * answer.means["deaths"].value
