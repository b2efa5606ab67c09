"""What a fight costs the party, exactly.

Whoever leaves a fight is dropped from its state, and counted on the move by which they leave.
What then becomes of them depends on how the fight ends, which is worked out backwards.
"""

from collections.abc import Hashable
from functools import partial
from math import prod
from typing import Any, NamedTuple

import numpy as np

from hitdice.engine import TooBig, advised
from hitdice.engine.bulk.ids import Array
from hitdice.engine.bulk.two_sided.arithmetic import Odds
from hitdice.engine.bulk.two_sided.members import Unlike
from hitdice.engine.bulk.two_sided.state_space import too_big
from hitdice.engine.cycle import P
from hitdice.rules.core import Creature
from hitdice.rules.fight import aftermath
from hitdice.rules.fight.aftermath import Care, Sketch
from hitdice.rules.fight.circumstances import FOES, PARTY
from hitdice.solvers.fight.exact import size
from hitdice.solvers.fight.exact.recovery import ALIVE, DAYS, DEAD, MAIMED, fates
from hitdice.solvers.fight.exact.solved_fight import SolvedFight

_ALIKE = 1e-12
_COUNTS = 4
"""The columns of a fate. After them comes one for each condition that is counted."""


class TimeMatters(TooBig):
    """What becomes of someone turns on how many rounds go by, and those were not counted."""

    def __init__(self, is_short: bool) -> None:
        super().__init__("What follows the fight turns on how long it lasts.")
        self.is_short = is_short
        """Whether the countdown is short enough to be kept in the state."""


class End(NamedTuple):
    band: int
    foes_left: bool
    chance: P
    care: Care
    """For those who had left."""
    present: list[tuple[int, int, Care]]
    """The place, number and care of each whom no move has counted."""


class Casualties:
    """The deaths and recovery after a solved fight. Too many branches raise TooBig."""

    def __init__(self, solved: SolvedFight, visits: Array) -> None:
        self._solved, self._who = solved, solved.who
        self._numbers, self._notes = solved.numbers, solved.space.notes.values
        endings = solved.endings()
        reached = np.argwhere(endings != 0).tolist()
        ends = [self._end(band, bool(left), endings[band, left]) for band, left in reached]
        self._made = solved.solver.by_note(visits)
        self._noted: list[int] = np.flatnonzero(self._made != 0).tolist()
        self._leavers = sorted({number for n in self._noted for _, number, _ in self._notes[n]})
        self._follow(ends)

        self._totals = self._numbers.zeros(
            len(solved.fight.party), _COUNTS + len(solved.setup.counted)
        )
        for end in ends:
            for place, number, care in end.present:
                self._totals[place] += self._fates[number, care] * end.chance
        # Endings that treat every leaver alike are counted together.
        kinds: dict[Hashable, list[End]] = {}
        by_care = {
            care: tuple(tuple(self._fates[number, care]) for number in self._leavers)
            for care in {end.care for end in ends}
        }
        for end in ends:
            kinds.setdefault(by_care[end.care], []).append(end)
        rest, *others = kinds.values()
        for alike in others:
            chances = self._values([(end, self._numbers.one) for end in alike])
            made = solved.solver.by_note(visits, chances)
            self._count(made, alike[0].care)
            self._made = self._made - made
        self._count(self._made, rest[0].care)
        self._all_live = sum(map(self._nobody_dies, kinds.values()))

    def figures(self) -> dict[Hashable, P]:
        """The figures, under the names that a simulation uses."""
        totals, whole = self._totals, self._totals.sum(axis=0)
        found: dict[Hashable, P] = {"deaths": whole[DEAD], "maimed": whole[MAIMED]}
        found |= dict(zip(self._solved.setup.counted, whole[_COUNTS:], strict=True))
        # A difference is imprecise, so it is held between the bounds that the sums give.
        found["anyone dies"] = min(whole[DEAD], max(1 - self._all_live, *totals[:, DEAD]))
        if whole[ALIVE] > 0:
            found["days to recover"] = whole[DAYS] / whole[ALIVE]
        for place, fate in enumerate(totals):
            found["dies", place], found["lasting harm", place] = fate[DEAD], fate[MAIMED]
            if fate[ALIVE] > 0:
                found["days to recover", place] = fate[DAYS] / fate[ALIVE]
        return found

    def _end(self, band: int, foes_left: bool, chance: P) -> End:
        solved, who = self._solved, self._who
        members = solved.bands[PARTY][band].members
        merciless = foes_left and not solved.left[PARTY][band] and not solved.fight.tactics.mercy
        try:
            sketches = [who.fact(aftermath.sketch, each) for each in members]
        except Unlike:
            raise too_big() from None
        # One more, who is not dying, stands for those who have been dropped.
        *cares, for_leavers = solved.setup.cares([*sketches, Sketch()], merciless, solved.fight.kit)
        present = [
            (place, number, cares[place])
            for place, number in enumerate(members)
            if number not in (who.fallen, who.gone)
        ]
        return End(band, foes_left, chance, for_leavers, present)

    def _follow(self, ends: list[End]) -> None:
        # No sets: whether the budget lasts depends on the order, and must not change between runs.
        who, cares = self._who, dict.fromkeys(end.care for end in ends)
        wanted = dict.fromkeys((number, care) for end in ends for _, number, care in end.present)
        wanted |= dict.fromkeys((number, care) for number in self._leavers for care in cares)
        mixes = {n: [(who.ids.values[e], share) for e, share in who.mix(n)] for n, _ in wanted}
        cases = dict.fromkeys((each, care) for number, care in wanted for each, _ in mixes[number])
        early = {e.number for n in self._noted for e in self._notes[n] if not e.at_the_end}
        untimed = {each for number in early for each, _ in mixes[number] if who.is_timed(each)}
        untimed.update(who.frozen)
        later = {e: (e[0], e[1]._replace(waits=e[1].waits + 1)) for e in cases if e[0] in untimed}
        every = [*cases, *(each for each in later.values() if each not in cases)]
        odds = Odds(self._numbers, advised, size.paths_afterwards(self._solved.fight))
        pulse = partial(self._solved.watching("Tending the hurt"), None)
        rows = dict(zip(every, fates(every, odds, pulse), strict=True))
        for case, delayed in later.items():
            if any(abs(float(each)) > _ALIKE for each in rows[case] - rows[delayed]):
                raise TimeMatters(case[0] not in who.frozen)
        self._fates: dict[tuple[int, Care], Any] = {
            (number, care): sum(self._with_counts(e, rows[e, care]) * p for e, p in mixes[number])
            for number, care in wanted
        }

    def _with_counts(self, creature: Creature, fate: Array) -> Array:
        numbers, counted = self._numbers, self._solved.setup.counted
        counts = (numbers.one if creature.condition(each) else numbers.zero for each in counted)
        return numbers.array([*fate, *counts])

    def _count(self, made: Array, care: Care) -> None:
        for note in self._noted:
            for place, number, _ in self._notes[note]:
                self._totals[place] += self._fates[number, care] * made[note]

    def _values(self, payoffs: list[tuple[End, P]], by_note: Array | None = None) -> Array:
        solved = self._solved
        table = self._numbers.zeros(len(solved.bands[PARTY]), 2)
        for end, payoff in payoffs:
            table[end.band, int(end.foes_left)] = payoff
        worlds = solved.at_the_end(table[:, solved.left[FOES].astype(int)])
        return solved.solver.values(worlds, solved.watching("Counting the cost"), by_note)

    def _nobody_dies(self, ends: list[End]) -> P:
        """The chance that nobody dies and the fight has one of these endings."""
        lives = self._numbers.zeros(len(self._notes))
        for note in (0, *self._noted):
            lives[note] += prod(
                self._fates[n, ends[0].care][ALIVE] for _, n, _ in self._notes[note]
            )
        payoffs = [(e, prod(self._fates[n, care][ALIVE] for _, n, care in e.present)) for e in ends]
        if (lives[1:] != 0).any():
            return self._solved.from_the_start(self._values(payoffs, lives))
        everyone = len(self._totals)
        return sum(end.chance * payoff for end, payoff in payoffs if len(end.present) == everyone)
