"""Many fights at once. This only puts the fight tables in order; every rule is in them.

A creature's `spot` is its place, its side and its world, as one index. Its side in its world,
without the place, is its `camp`.
"""

import numpy as np

from hitdice.engine.bulk.ids import Array, Ints, distinct, where
from hitdice.engine.bulk.lookup_table import RandomStream
from hitdice.lab.fight import creature_steps
from hitdice.lab.fight.creature_steps import FOES, PARTY
from hitdice.lab.fight.fight_tables import COUNTS, FightTables
from hitdice.lab.fight.turn_order import turn_order

# Rounds in which nothing changes, in all the worlds together, before a fight counts as endless.
_STALEMATE = 50_000
_LEAST_STALEMATE = 20


class ArrayFights:
    """The fights between `party` and `foes`, each a row for a place and a column for a world."""

    def __init__(
        self, fight_tables: FightTables, stream: RandomStream, party: Ints, foes: Ints
    ) -> None:
        self._fight_tables, self._stream = fight_tables, stream
        self._worlds = worlds = party.shape[1]
        self._half = 1 << (worlds - 1).bit_length()
        self._row = 2 * self._half
        places = max(len(party), len(foes))
        self._rows = np.arange(places)[:, None] * self._row
        self._depths = np.arange(places, dtype=np.int8)[::-1, None]
        everyone = np.zeros((places, 2, self._half), np.int64)
        everyone[: len(party), PARTY, :worlds], everyone[: len(foes), FOES, :worlds] = party, foes
        self._order = turn_order(fight_tables, stream, party, foes, self._half)

        # `_who` is those in the fight, and `_last` is each as it left.
        self._last = everyone.reshape(-1)
        self._who = self._last * fight_tables.standing(self._last)
        self._left = np.count_nonzero(self._who.reshape(places, -1), axis=0)
        if fight_tables.tests_morale:
            self._size = np.count_nonzero(everyone.reshape(places, -1), axis=0)
            self._fallen = self._size - self._left
            self._noted, self._passes = self._fallen.copy(), np.zeros_like(self._size)
        self._targets = np.zeros_like(self._who)
        self._choices = np.zeros_like(self._left)
        self._line_up(np.arange(self._row))
        self._unaware: Array | None = None
        if fight_tables.tactics.surprise != "neither":
            self._unaware = (
                fight_tables.caught_unawares(stream, np.arange(self._row) // self._half) > 0
            )

        self.rounds = np.zeros(worlds, np.int64)
        self._stayed = np.zeros(len(self._who), bool)
        self._fight()
        self.party = self._last.reshape(places, -1)[: len(party), :worlds]
        self.in_the_field = self._stayed.reshape(places, -1)[: len(party), :worlds]
        self.holds = self._left.reshape(2, -1)[:, :worlds] > 0
        """For each side, the worlds in which it holds the field."""

    def _fight(self) -> None:
        going, turns = self._still_going(np.arange(self._worlds), 0), list(self._order)
        idle = 0
        for round_ in range(1, creature_steps.MOST_ROUNDS + 1):
            self._stirred = False
            for turn, spots in enumerate(turns):
                actors = self._who.take(spots)
                here = where(actors > 0)
                if len(here) < len(spots):
                    turns[turn] = spots = spots.take(here)
                    actors = actors.take(here)
                if len(spots):
                    self._turn(spots, actors)
            turns = [spots for spots in turns if len(spots)]
            self._unaware = None
            if not len(going := self._still_going(going, round_)):
                return
            if self._fight_tables.has_rounds:
                self._new_round(np.concatenate(turns))
            idle = 0 if self._stirred else idle + 1
            if idle > _LEAST_STALEMATE and idle * len(going) > _STALEMATE:
                break
            self._stream.pulse()
        raise creature_steps.endless()

    def _still_going(self, worlds: Ints, round_: int) -> Ints:
        over = np.minimum(self._left.take(worlds), self._left.take(worlds + self._half)) == 0
        ended = worlds.take(where(over))
        self.rounds[ended] = round_
        # Whichever side is left standing.
        spots = (self._rows + (ended + self._half * (self._left.take(ended) == 0))).reshape(-1)
        spots = spots.take(where(self._who.take(spots) > 0))
        self._last[spots], self._stayed[spots] = self._who.take(spots), True
        self._who[spots] = 0
        return worlds.take(where(~over))

    def _new_round(self, spots: Ints) -> None:
        before = self._who.take(spots)
        self._change(spots, before, self._fight_tables.new_round(before))

    def _turn(self, spots: Ints, actors: Ints) -> None:
        fight_tables, facing = self._fight_tables, self._facing(spots)
        if self._unaware is not None:
            ready = where(~self._unaware.take(facing ^ self._half))
            spots, actors, facing = spots[ready], actors[ready], facing[ready]
        if fight_tables.tactics.flee_below and (runs := fight_tables.gives_up(actors)).any():
            self._run(spots[runs & (self._left.take(facing) > 0)])
            spots, actors, facing = spots[~runs], actors[~runs], facing[~runs]
        aimed = self._pick(facing)
        shaken = [self._attack(0, spots, actors, aimed)]
        for arm in range(1, len(fight_tables.attempts)):
            more = where(fight_tables.arms(self._who.take(spots)) > arm)
            if not len(more):
                break
            spots, aimed = spots.take(more), aimed.take(more)
            if len(felled := where(self._who.take(aimed) == 0)):
                aimed[felled] = self._pick(self._facing(spots.take(felled)))
            shaken.append(self._attack(arm, spots, self._who.take(spots), aimed))
        if fight_tables.tests_morale and len(side_indexes := np.concatenate(shaken)):
            self._waver(distinct(side_indexes))

    def _pick(self, side_indexes: Ints) -> Ints:
        """The position of the target that is picked in each world."""
        if "random" in self._fight_tables.aims:
            side_indexes = (
                self._stream.below(self._choices.take(side_indexes)) * self._row + side_indexes
            )
        return self._targets.take(side_indexes)

    def _facing(self, spots: Ints) -> Ints:
        side_indexes: Ints = spots ^ self._half
        side_indexes &= self._row - 1
        return side_indexes

    def _attack(
        self, arm: int, spots: Ints, attackers: Ints, aimed: Ints, free: bool = False
    ) -> Ints:
        """Make one turn's attacks, and return the sides on which someone fell."""
        fight_tables, targets = self._fight_tables, self._who.take(aimed)
        guards = fight_tables.guard(targets)
        if self._unaware is not None and not free:
            unaware = self._unaware.take(aimed & (self._row - 1))
            guards = np.where(unaware, fight_tables.unaware(targets), guards)
        after, blows = fight_tables.attempts[arm].both(self._stream, attackers, guards)
        self._change(spots, attackers, after)
        hits = where(blows > 0)
        if not len(hits):
            return hits
        aimed, targets = aimed.take(hits), targets.take(hits)
        struck = fight_tables.strike(self._stream, targets, blows := blows.take(hits))
        if fight_tables.tactics.maul and not free:
            fell = where(~fight_tables.standing(struck))
            struck[fell] = fight_tables.maul(self._stream, struck.take(fell), blows.take(fell))
        self._stirred = self._stirred or bool((struck != targets).any())
        side_indexes = self._become(aimed, struck)
        if fight_tables.tests_morale and not free:
            self._fallen[side_indexes] += 1
        return side_indexes

    def _change(self, spots: Ints, before: Ints, after: Ints) -> None:
        if len(changed := where(after != before)):
            spots, after = spots.take(changed), after.take(changed)
            self._become(spots, after)

    def _become(self, spots: Ints, creatures: Ints) -> Ints:
        self._who[spots] = creatures
        side_indexes = self._leave(spots.take(where(~self._fight_tables.standing(creatures))))
        if "weakest" in self._fight_tables.aims:
            self._line_up(spots & (self._row - 1))
        return side_indexes

    def _leave(self, spots: Ints) -> Ints:
        side_indexes: Ints = spots & (self._row - 1)
        if len(spots):
            self._last[spots] = self._who.take(spots)
            self._who[spots] = 0
            np.subtract.at(self._left, side_indexes, 1)
            self._line_up(side_indexes)
        return side_indexes

    def _line_up(self, side_indexes: Ints) -> None:
        """List the members whom an attacker picks among. With nobody left, list an empty place."""
        fight_tables, spots = self._fight_tables, self._rows + side_indexes
        members = self._who.take(spots)
        if "weakest" in fight_tables.aims:
            appeal = fight_tables.appeal(members)
            listed = (appeal == appeal.min(axis=0)) & (members > 0)
        else:
            listed = members > 0
        if "random" not in fight_tables.aims:
            before_last = (listed * self._depths).max(axis=0).astype(np.int64)
            self._targets[side_indexes] = spots[-1] - before_last * self._row
            return
        self._targets[side_indexes] = spots[-1]
        counts, at = listed.cumsum(axis=0, dtype=np.int8), where(listed.reshape(-1))
        chosen, ranks = spots.take(at), counts.take(at).astype(np.int64) - 1
        self._targets[ranks * self._row + (chosen & (self._row - 1))] = chosen
        choices = counts[-1]
        if fight_tables.aims[PARTY] != fight_tables.aims[FOES]:
            choices *= (side_indexes >= self._half) == (fight_tables.aims[FOES] == "random")
        self._choices[side_indexes] = choices

    def _waver(self, side_indexes: Ints) -> None:
        """Test morale where it is due. All who have the same score share one roll."""
        fight_tables, stream = self._fight_tables, self._stream
        side_indexes = side_indexes[
            (self._left.take(side_indexes ^ self._half) > 0) & (self._left.take(side_indexes) > 0)
        ]
        fallen, before = (
            self._fallen.take(side_indexes),
            self._size[side_indexes] * COUNTS + self._noted[side_indexes],
        )
        self._noted[side_indexes] = fallen
        side_indexes = side_indexes[
            fight_tables.morale_due(stream, before, fallen, self._passes.take(side_indexes)) > 0
        ]
        if not len(side_indexes):
            return
        spots = self._rows + side_indexes
        members = self._who.take(spots)
        nerves = fight_tables.nerve(members)
        broken, passed = np.zeros(spots.shape, bool), np.zeros(len(side_indexes), bool)
        # In order of score, since their numbers depend on which fights came before.
        for nerve in sorted(
            range(1, len(fight_tables.nerves)), key=fight_tables.nerves.__getitem__
        ):
            alike = nerves == nerve
            one = (members * alike).max(axis=0)
            if len(tested := where(one > 0)):
                held = np.zeros_like(passed)
                held[tested] = fight_tables.holds(stream, one.take(tested))
                broken |= alike & ~held
                passed |= held
        self._passes[side_indexes] += passed
        self._run(spots[broken])

    def _run(self, spots: Ints) -> None:
        if not len(spots):
            return
        self._stirred = True
        self._who[spots], clear = self._fight_tables.flee.both(self._stream, self._who.take(spots))
        if len(caught := spots[clear == 0]):
            self._chase(caught)
        self._leave(spots[self._who.take(spots) > 0])

    def _chase(self, runners: Ints) -> None:
        """The first enemy in the order who can has a free attack on each, one after another."""
        facing = self._facing(runners)
        spots = self._order[:, runners & (self._half - 1)]
        able = (spots & (self._row - 1) == facing) & (
            self._fight_tables.arms(self._who.take(spots)) > 0
        )
        if self._unaware is not None:
            able &= ~self._unaware.take(facing)
        chased = where(able.any(axis=0))
        chasers, runners = spots[able.argmax(axis=0)[chased], chased], runners[chased]
        while len(runners):
            first = np.zeros(len(runners), bool)
            first[np.unique(chasers, return_index=True)[1]] = True
            now = chasers[first]
            self._attack(0, now, self._who.take(now), runners[first], free=True)
            chasers, runners = chasers[~first], runners[~first]
