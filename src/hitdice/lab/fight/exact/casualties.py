"""What a fight costs the party, exactly.

Whoever leaves a fight is dropped from its state, and counted on the move by which they leave.
What then becomes of them depends on how the fight ends, which is worked out backwards.
"""

from collections.abc import Hashable
from functools import partial
from math import prod
from typing import Any, NamedTuple

import numpy as np

from hitdice.engine import advised
from hitdice.engine.bulk.ids import Array
from hitdice.engine.bulk.two_sided.arithmetic import Odds
from hitdice.engine.cycle import P
from hitdice.lab.fight import aftermath
from hitdice.lab.fight.creature_steps import FOES, PARTY
from hitdice.lab.fight.exact import size
from hitdice.lab.fight.exact.recovery import ALIVE, DAYS, DEAD, MAIMED, fates
from hitdice.lab.fight.exact.solved_fight import SolvedFight
from hitdice.rules.core import Creature


class Care(NamedTuple):
    """What awaits a party member once the fight is over."""

    merciless: bool
    healer: Creature | None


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
        self._healers = aftermath.healers(solved.fight.party)
        endings = solved.endings(visits)
        reached = np.argwhere(endings != 0).tolist()
        ends = [self._end(band, bool(left), endings[band, left]) for band, left in reached]
        self._made = solved.solver.by_note(visits)
        self._noted: list[int] = np.flatnonzero(self._made != 0).tolist()
        self._leavers = sorted({number for n in self._noted for _, number in self._notes[n]})
        self._follow(ends)

        self._totals = self._numbers.zeros(len(solved.fight.party), 4)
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
        merciless = foes_left and not any(members) and not solved.fight.tactics.mercy
        able = [(at, e) for at, e in self._healers if members[at] and who.may_act(members[at])]

        def care(patient: int | None) -> Care:
            return Care(merciless, next((each for at, each in able if at != patient), None))

        present = [
            (place, members[place] or joined, care(place))
            for place, joined in enumerate(solved.sides[PARTY])
            if members[place] or not who.standing(joined)
        ]
        return End(band, foes_left, chance, care(None), present)

    def _follow(self, ends: list[End]) -> None:
        # No sets: whether the budget lasts depends on the order, and must not change between runs.
        who, cares = self._who, dict.fromkeys(end.care for end in ends)
        wanted = dict.fromkeys((number, care) for end in ends for _, number, care in end.present)
        wanted |= dict.fromkeys((number, care) for number in self._leavers for care in cares)
        cases = [*dict.fromkeys((e, care) for number, care in wanted for e, _ in who.mix(number))]
        odds = Odds(self._numbers, advised, size.PATHS_AFTERWARDS)
        pulse = partial(self._solved.watching("Tending the hurt"), None)
        creatures = [(who.creatures.values[number], *care) for number, care in cases]
        rows = dict(zip(cases, fates(creatures, who.fight.kit, odds, pulse), strict=True))
        self._fates: dict[tuple[int, Care], Any] = {
            (number, care): sum(rows[each, care] * share for each, share in who.mix(number))
            for number, care in wanted
        }

    def _count(self, made: Array, care: Care) -> None:
        for note in self._noted:
            for place, number in self._notes[note]:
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
            lives[note] += prod(self._fates[n, ends[0].care][ALIVE] for _, n in self._notes[note])
        payoffs = [(e, prod(self._fates[n, care][ALIVE] for _, n, care in e.present)) for e in ends]
        if (lives[1:] != 0).any():
            return self._solved.from_the_start(self._values(payoffs, lives))
        everyone = len(self._totals)
        return sum(end.chance * payoff for end, payoff in payoffs if len(end.present) == everyone)
