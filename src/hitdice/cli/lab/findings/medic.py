"""Is a party without a Medic viable on long expeditions?"""

from hitdice.cli.lab.findings.page import Finding, lean, levels, series, table
from hitdice.cli.lab.findings.runner import DUNGEONS, FindingRunner, by_level
from hitdice.engine.answer import Answer, Figure
from hitdice.formats.results.figures import change, roughly, words
from hitdice.solvers.studies import Comparison, difference

DAYS, RATIONS, SUPPLIES = 21, 168, 24
MANDATORY = 0.75
"""A Medic is called mandatory if, without one, under this share as many parties finish."""
FULL_DIE = "medic.smaller_dice={12=12, 10=10, 8=8, 6=6, 4=4}"
WITH, WITHOUT = "with a Medic", "without"
_OUTFIT = f"--set days={DAYS} --set kit.rations={RATIONS} --set kit.supplies={SUPPLIES}"
_EFFECTS = {"completed": "the chance of finishing", "deaths": "deaths", "strain at dusk": "strain"}
_SHOWN = (*_EFFECTS, "days lost", "supplies used")


def find(runner: FindingRunner) -> Finding:
    trips = {level: _trip(runner, dungeon) for level, dungeon in DUNGEONS.items()}
    rows = [
        (level, measure, *_both(trip, measure), change(difference(*_both(trip, measure))))
        for level, trip in trips.items()
        for measure in _SHOWN
    ]
    title = f"{DAYS} days out under olog, with and without a Medic"
    body = [
        f"Four orcs spend up to {DAYS} days in a dungeon made for their level. In one party Mira "
        "is a Medic, with a template for each level; in the other she has no medical skill, and "
        "so keeps her full damage die.",
        table(("level", "measure", WITH, WITHOUT, "the Medic adds"), rows),
        f"A Medic {series(_effect(trips, *each) for each in _EFFECTS.items())}.",
        _with_a_full_die(runner, trips),
        runner.chart("medic", by_level(title, "party", trips, ("completed", "strain at dusk"))),
        _one_patient(runner),
    ]
    rests_on = (
        "Healing, strain and the Medic's abilities are the author's. How a Check passes, what an "
        "orc starts with and the whole death and dismemberment table are **supplied**, so the "
        "deaths rest on our numbers. The dungeons and the plan for resting are ours too. No "
        "surgery is done on these expeditions, which leaves out a part of a Medic's worth."
    )
    return Finding("Is the Medic mandatory?", _verdict(trips), body, rests_on)


def _trip(runner: FindingRunner, dungeon: str) -> Comparison:
    found = runner.run(
        Comparison,
        f'compare {dungeon} --health olog --with "no Medic: Mira.class=cleric; Mira.medical=no" '
        f"{_OUTFIT} --trials {runner.trials}",
    )
    return Comparison("", dict(zip((WITH, WITHOUT), found.answers.values(), strict=True)), ())


def _both(trip: Comparison, measure: str) -> tuple[Figure, Figure]:
    return trip.answers[WITH].headlines[measure], trip.answers[WITHOUT].headlines[measure]


def _verdict(trips: dict[str, Comparison]) -> str:
    ends = {level: _both(trip, "completed") for level, trip in trips.items()}
    needed = [
        level
        for level, (one, other) in ends.items()
        if lean(one, other) > 0 and other.value < MANDATORY * one.value
    ]
    lead = f"At {levels(needed)}, yes." if needed else "No."
    with_, without = (series(roughly(each[side]) for each in ends.values()) for side in (0, 1))
    return (
        f"{lead} At {levels([*ends])}, {without} of parties without one last {DAYS} days, against "
        f"{with_} with one. A Medic {_effect(trips, 'supplies used', 'the supplies used')}."
    )


def _effect(trips: dict[str, Comparison], measure: str, noun: str) -> str:
    leans = {level: lean(*_both(trip, measure)) for level, trip in trips.items()}
    told = [
        f"{verb} {noun} at {'every level' if len(where) == len(trips) else levels(where)}"
        for sign, verb in ((-1, "lowers"), (1, "raises"))
        if (where := [level for level, each in leans.items() if each == sign])
    ]
    return series(told) if told else f"makes no clear difference to {noun}"


def _with_a_full_die(runner: FindingRunner, trips: dict[str, Comparison]) -> str:
    """Where a Medic does most harm, whether the smaller damage die accounts for it."""
    ends = {level: _both(trip, "completed") for level, trip in trips.items()}
    level = min(ends, key=lambda each: difference(*ends[each]).value)
    if lean(*ends[level]) >= 0:
        return ""
    armed = runner.run(
        Answer,
        f'odds {DUNGEONS[level]} --health olog --set "{FULL_DIE}" '
        f"{_OUTFIT} --trials {runner.trials}",
    ).outcomes["completed"]
    blame = "does not explain" if lean(armed, ends[level][1]) < 0 else "is enough to explain"
    return (
        f"The smaller damage die {blame} the loss at level {level}: with a Medic who keeps the "
        f"full die, {words(armed)} of parties finish."
    )


def _one_patient(runner: FindingRunner) -> str:
    aid = runner.run(Comparison, "compare first-aid --hp 0 --base 10 --with medic=B")
    cut = runner.run(Comparison, "compare surgery --with untrained=yes")
    plain, gentle = (each.means for each in aid.answers.values())
    trained, untrained = (each.outcomes["cured"] for each in cut.answers.values())
    return (
        f"On one patient, first aid from anyone heals {words(plain['hp'])} HP and uses "
        f"{words(plain['supplies'])} supplies on average. A Medic with Gentle Hands heals "
        f"{words(gentle['hp'])} for {words(gentle['supplies'])}. Surgery cures {roughly(trained)} "
        f"of the time in trained hands, and {roughly(untrained)} in untrained ones."
    )
