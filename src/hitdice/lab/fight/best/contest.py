"""Picking the best of a few cards by simulation."""

from functools import partial

import numpy as np
from msgspec.structs import replace

from hitdice.engine import Endless
from hitdice.engine.bulk.recorder import merged
from hitdice.engine.bulk.table import Luck, Table
from hitdice.engine.bulk.tally import Tally
from hitdice.lab.fight import moves
from hitdice.lab.fight.arena import Arena
from hitdice.lab.fight.best.card import Card
from hitdice.lab.fight.best.thrift import OUTLOOKS, Thrift
from hitdice.lab.fight.melee import Melee
from hitdice.lab.fight.report import figures_of
from hitdice.lab.fight.simulated import simulate
from hitdice.lab.how import How
from hitdice.lab.scenario import Fight

_TRIALS_A_CARD = 30_000


def good_card(fight: Fight, how: How) -> Card:
    """Whichever wins most often, on other dice than the answer's, which it would bias."""
    pulse = partial(how.progress, "Choosing", None)
    trying = replace(how, seed=~how.seed, progress=lambda *_: pulse())
    heads, trials = (
        len(fight.party + fight.foes),
        min(_TRIALS_A_CARD, how.trials or how.usual_trials),
    )

    def wins(card: Card) -> float:
        try:
            tally = simulate(partial(_Bouts, fight, card), heads, trials, trying)
        except Endless:
            return -1
        return float(figures_of(tally)["party"].value)

    thrift = Thrift(fight, pulse)
    cards = [*dict.fromkeys(Card(thrift.decisions(each)) for each in (None, *OUTLOOKS))]
    return max(cards, key=wins) if len(cards) > 1 else cards[0]


class _Bouts:
    """Fights with no aftermath, which would take longer than they do."""

    def __init__(self, fight: Fight, card: Card) -> None:
        fighters = (*fight.party, *fight.foes)
        self._arena, self._members = Arena(fighters, fight.tactics, card), len(fight.party)
        self._join = Table(merged(moves.join), [fighters], self._arena.creatures.add)
        self._kinds = np.array([fighters.index(each) for each in fighters])

    def __call__(self, luck: Luck, count: int) -> Tally:
        everyone, tally = self._join(luck, self._kinds.repeat(count)).reshape(-1, count), Tally()
        melee = Melee(self._arena, luck, everyone[: self._members], everyone[self._members :])
        tally.add("party", melee.holds[moves.PARTY])
        return tally
