"""Picking the best of a few cards by simulation."""

from functools import partial

import numpy as np
from msgspec.structs import replace

from hitdice.engine import Endless
from hitdice.engine.bulk.lookup_table import LookupTable, RandomStream
from hitdice.engine.bulk.recorder import merged
from hitdice.engine.bulk.tally import Tally
from hitdice.engine.solve_options import SolveOptions
from hitdice.lab.fight import creature_steps
from hitdice.lab.fight.array_fights import ArrayFights
from hitdice.lab.fight.best.card import Card
from hitdice.lab.fight.best.lookahead import OUTLOOKS, Lookahead
from hitdice.lab.fight.fight_tables import FightTables
from hitdice.lab.fight.report import figures_of
from hitdice.lab.fight.simulated import simulate
from hitdice.lab.scenario import Fight

_TRIALS_A_CARD = 30_000


def good_card(fight: Fight, solving: SolveOptions) -> Card:
    """The card that wins most often. It has its own seed, so as not to bias the answer."""
    pulse = partial(solving.progress, "Choosing", None)
    trying = replace(solving, seed=~solving.seed, progress=lambda *_: pulse())
    heads, trials = (
        len(fight.party + fight.foes),
        min(_TRIALS_A_CARD, solving.trials or solving.usual_trials),
    )

    def wins(card: Card) -> float:
        try:
            tally = simulate(partial(_Bouts, fight, card), heads, trials, trying)
        except Endless:
            return -1
        return float(figures_of(tally)["party"].value)

    lookahead = Lookahead(fight, pulse)
    cards = [*dict.fromkeys(Card(lookahead.decisions(each)) for each in (None, *OUTLOOKS))]
    return max(cards, key=wins) if len(cards) > 1 else cards[0]


class _Bouts:
    """Fights with no aftermath, which would take longer than they do."""

    def __init__(self, fight: Fight, card: Card) -> None:
        fighters = (*fight.party, *fight.foes)
        self._fight_tables, self._members = (
            FightTables(fighters, fight.tactics, card),
            len(fight.party),
        )
        self._join = LookupTable(
            merged(creature_steps.join), [fighters], self._fight_tables.creatures.add
        )
        self._kinds = np.array([fighters.index(each) for each in fighters])

    def __call__(self, stream: RandomStream, count: int) -> Tally:
        everyone, tally = self._join(stream, self._kinds.repeat(count)).reshape(-1, count), Tally()
        fights = ArrayFights(
            self._fight_tables, stream, everyone[: self._members], everyone[self._members :]
        )
        tally.add("party", fights.holds[creature_steps.PARTY])
        return tally
