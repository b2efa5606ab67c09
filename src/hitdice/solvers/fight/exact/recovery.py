"""What becomes of a party member who leaves a fight in a given state, exactly."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from hitdice.engine.bulk.ids import Array, Ids
from hitdice.engine.bulk.two_sided.arithmetic import Odds
from hitdice.engine.cycle import P
from hitdice.rules.core import Creature
from hitdice.rules.fight import aftermath
from hitdice.rules.fight.aftermath import Care

DEAD, ALIVE, MAIMED, DAYS = range(4)
"""The columns of a fate: three chances, and the mean days in bed, counting none for the dead."""

_HEAD_START = 0.2

Case = tuple[Creature, Care]
Spread = list[tuple[Creature | None, P]]


def fates(cases: Sequence[Case], odds: Odds, pulse: Callable[[], None]) -> Array:
    """For each case, a row of the odds of death and lasting harm, and the days to recover."""
    numbers = odds.numbers

    @cache
    def after(rule: Callable[..., Creature], creature: Creature | None, *args: object) -> Spread:
        pulse()
        found = odds(rule, creature, *args) if creature else [(None, numbers.one)]
        return [(_gist(each), chance) for each, chance in found]

    patients: Ids[Creature | None] = Ids(None)
    homes = []
    for done, (creature, care) in enumerate(cases, 1):
        spread: Spread = [(creature if creature.alive else None, numbers.one)]
        for stage in aftermath.STAGES:
            args = stage.args(care)
            spread = [(e, p * q) for now, p in spread for e, q in after(stage.rule, now, *args)]
        homes.append([(patients.add(each), chance) for each, chance in spread])
        # Give up early if, at this rate, the budget will not last.
        if 1 - odds.budget.left / odds.budget.paths > _HEAD_START + done / len(cases):
            raise odds.budget.spent()
    days = [
        [(patients.add(to), chance) for to, chance in after(aftermath.convalesce, each)]
        if each and aftermath.mending(each)
        else [(number, numbers.one)]
        for number, each in enumerate(patients.values)
    ]
    found = numbers.zeros(len(days), 4)
    for row, each in zip(found, patients.values, strict=True):
        row[ALIVE if each else DEAD] = numbers.one
        row[MAIMED] += 1 if each and aftermath.maimed(each) else 0
    abed = np.array([bool(each and aftermath.mending(each)) for each in patients.values])
    a_day = _mixing(days, odds)
    # After n passes, `found` is what comes of at most n days in bed.
    for _ in range(aftermath.MOST_DAYS):
        pulse()
        before, found = found, a_day(found)
        found[abed, DAYS] += found[abed, ALIVE]
        if (found == before).all():
            break
    return _mixing(homes, odds)(found) if homes else found[:0]


def _gist(creature: Creature | None) -> Creature | None:
    return creature.system.gist(creature) if creature and creature.alive else None


def _mixing(rows: list[list[tuple[int, P]]], odds: Odds) -> Callable[[Array], Array]:
    """A function that gives, for each of these rows, the mean of the rows that it leads to."""
    to = np.array([number for row in rows for number, _ in row])
    chances = odds.numbers.array([[chance] for row in rows for _, chance in row])
    starts = np.cumsum([0, *map(len, rows[:-1])])
    return lambda values: np.add.reduceat(values[to] * chances, starts)
