"""A Fight, simulated in bulk."""

from collections.abc import Callable
from functools import partial

import numpy as np

from hitdice import plugins
from hitdice.engine.bulk.batches import Trials, in_batches
from hitdice.engine.bulk.ids import Ints, where
from hitdice.engine.bulk.recorder import merged
from hitdice.engine.bulk.table import Luck, Table
from hitdice.engine.bulk.tally import Tally
from hitdice.lab.fight import moves
from hitdice.lab.fight.arena import Arena
from hitdice.lab.fight.infirmary import Infirmary
from hitdice.lab.fight.melee import Melee
from hitdice.lab.fight.moves import FOES, PARTY, Strike
from hitdice.lab.how import How
from hitdice.lab.scenario import Fight

_CREATURES_A_BATCH = 1 << 20
_WORLDS_A_BATCH = 1 << 15


def simulate(build: Callable[[], Trials], creatures: int, trials: int, how: How) -> Tally:
    """Trials with so many creatures in each, on every core."""
    batch = min(_WORLDS_A_BATCH, 1 << (_CREATURES_A_BATCH // creatures).bit_length())
    progress, prepare = partial(how.progress, "Simulating"), partial(plugins.load, plugins.loaded())
    return in_batches(build, trials, batch, how.seed, progress, prepare)


def tally_fates(tally: Tally, luck: Luck, infirmary: Infirmary, party: Ints) -> Ints:
    """Follow a party home, and count what becomes of it. Returns how many live."""
    party, days = infirmary.recover(luck, party)
    alive, maimed = party > 0, infirmary.maimed(party)
    for place in range(len(party)):
        tally.add(("dies", place), ~alive[place])
        tally.add(("lasting harm", place), maimed[place])
        tally.add(("days to recover", place), days[place], per=alive[place])
    survivors: Ints = alive.sum(axis=0)
    tally.add("anyone dies", survivors < len(party))
    tally.add("deaths", len(party) - survivors)
    tally.add("maimed", maimed.sum(axis=0))
    tally.add("days to recover", days.sum(axis=0), per=survivors)
    return survivors


class Fights:
    def __init__(self, fight: Fight, strike: Strike) -> None:
        fighters = (*fight.party, *fight.foes)
        self._arena = Arena(fighters, fight.tactics, strike)
        self._infirmary = Infirmary(self._arena, fight.party)
        self._kit = self._infirmary.kits.add(fight.kit)
        self._join = Table(merged(moves.join), [fighters], self._arena.creatures.add)
        self._kinds = np.array([fighters.index(each) for each in fighters])
        self._members = len(fight.party)

    def __call__(self, luck: Luck, count: int) -> Tally:
        infirmary, tally = self._infirmary, Tally()
        everyone = self._join(luck, self._kinds.repeat(count)).reshape(-1, count)
        melee = Melee(self._arena, luck, everyone[: self._members], everyone[self._members :])
        tally.add("party", melee.holds[PARTY])
        tally.add("foes", melee.holds[FOES])
        tally.add("neither", ~melee.holds.any(axis=0))
        tally.add("rounds", melee.rounds)
        party, healers = infirmary.leave(luck, melee), infirmary.healers_after(melee)
        living = where(party.reshape(-1) > 0)
        inputs = party.take(living), healers.take(living), np.full(len(living), self._kit)
        party.put(living, infirmary.tend.both(luck, *inputs)[0])
        tally_fates(tally, luck, infirmary, party)
        return tally
