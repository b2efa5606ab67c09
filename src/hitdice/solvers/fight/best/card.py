"""A way of choosing, cut down to what a player can read off their own sheet."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

from hitdice.dice import Dice
from hitdice.engine.answer import Cell, ResultTable
from hitdice.rules.core import Blow, Creature, Sheet
from hitdice.rules.fight.attack_steps import Struck, take_blow
from hitdice.solvers.fight.blow_plans import Plan
from hitdice.solvers.fight.fighters import typical
from hitdice.solvers.fight.report import listed
from hitdice.solvers.scenario import Fighter

Decision = tuple[Creature, Blow, Plan, float]
"""Who meets what blow by which plan, and how often."""
Situation = tuple[Sheet, tuple[str, ...], tuple[Any, ...]]
"""Whose it is, what it reads (the blow, then each gauge), and those readings."""
Cells = dict[tuple[Any, ...], Any]

NEVER_MET = "–"


def _situation(creature: Creature, blow: Blow) -> Situation:
    gauges = creature.summary.gauges
    headings = ("blow", *(each.label for each in gauges))
    return creature.sheet, headings, ((blow.damage, blow.bonus), *(e.value for e in gauges))


class Card:
    """The commonest plan in each situation."""

    def __init__(self, decisions: Iterable[Decision]) -> None:
        votes: dict[Situation, dict[Plan, float]] = defaultdict(lambda: defaultdict(float))
        for creature, blow, plan, often in decisions:
            votes[_situation(creature, blow)][plan] += often
        self._plans = {each: max(cast, key=cast.__getitem__) for each, cast in votes.items()}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Card) and self._plans == other._plans

    def __hash__(self) -> int:
        return len(self._plans)

    def names(self) -> set[str]:
        return {plan.name for plan in self._plans.values()}

    def plan(self, creature: Creature, blow: Blow) -> Plan | None:
        return self._plans.get(_situation(creature, blow))

    def __call__(self, dice: Dice, creature: Creature, blow: Blow) -> Struck:
        plan = self.plan(creature, blow)
        return (plan.strike if plan else take_blow)(dice, creature, blow)

    def tables(self, party: Sequence[Fighter], bare: Sequence[Fighter]) -> Iterator[ResultTable]:
        """One for each kind of character and each choice. `bare` is the party as it fought."""
        grids: dict[tuple[Sheet, tuple[str, ...], str], Cells] = {}
        for (sheet, headings, readings), plan in self._plans.items():
            grids.setdefault((sheet, headings, plan.name), {})[readings] = plan.option
        sheets = [typical(each).sheet for each in bare]
        for (sheet, headings, name), cells in grids.items():
            whose = [each for each, own in zip(party, sheets, strict=True) if own == sheet]
            yield _table(f"Best {name} for {listed(whose or party)}", name, headings, cells)


def _table(title: str, name: str, headings: tuple[str, ...], cells: Cells) -> ResultTable:
    """The gauge with the fewest readings that matter runs across, and the rest run down."""
    for axis in range(len(headings)):
        cells = _merged(cells, axis)
    runs = [sorted({key[axis] for key in cells}) for axis in range(len(headings))]
    gauges = sorted(
        (e for e in range(1, len(runs)) if len(runs[e]) > 1), key=lambda e: len(runs[e])
    )
    across, down = (gauges[:1], gauges[1:]) if len(gauges) > 1 else ([], gauges)
    down = [0, *down]
    rows: dict[tuple[Any, ...], dict[tuple[Any, ...], str]] = {}
    for key, option in cells.items():
        row = rows.setdefault(tuple(key[e] for e in down), {})
        row[tuple(key[e] for e in across)] = str(option)
    columns: dict[tuple[Any, ...], str] = {(): name}
    for axis in across:
        columns = {(run,): f"{headings[axis]} {_span(run)}" for run in runs[axis]}
    lines: list[tuple[Cell, ...]] = []
    # Readings that matter for one blow may not for another, so the last gauge's rows merge again.
    kept = max(1, len(down) - 1)
    answered = [(key, [rows[key].get(each, NEVER_MET) for each in columns]) for key in sorted(rows)]
    for ((blows, *others), answers), alike in groupby(answered, lambda e: (e[0][:kept], e[1])):
        last = tuple(reading for key, _ in alike for run in key[kept:] for reading in run)
        lines.append((_blows(blows), *map(_span, filter(None, [*others, last])), *answers))
    return ResultTable(title, (*(headings[e] for e in down), *columns.values()), tuple(lines))


def _merged(cells: Cells, axis: int) -> Cells:
    """With the readings on one axis gathered into runs, within which the answers never differ."""
    slices: dict[Any, Cells] = {}
    for key, option in cells.items():
        slices.setdefault(key[axis], {})[key[:axis], key[axis + 1 :]] = option
    runs: list[tuple[list[Any], Cells]] = []
    for reading in sorted(slices):
        answers = slices[reading]
        if not runs or any(runs[-1][1].get(at, each) != each for at, each in answers.items()):
            runs.append(([], {}))
        runs[-1][0].append(reading)
        runs[-1][1].update(answers)
    return {
        (*before, tuple(run), *after): option
        for run, answers in runs
        for (before, after), option in answers.items()
    }


def _span(run: tuple[int, ...]) -> str:
    return str(run[0]) if len(run) == 1 else f"{run[0]} to {run[-1]}"


def _blows(run: tuple[tuple[str, int], ...]) -> str:
    return ", ".join(damage + (f"{bonus:+}" if bonus else "") for damage, bonus in run)
