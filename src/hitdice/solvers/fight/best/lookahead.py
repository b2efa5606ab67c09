"""An approximation to best play, for a fight that is too large to solve.

Someone who is struck looks only at themself. They suppose that more such blows may follow, a
round apart, and choose so as to land the most attacks of their own in the meantime.
"""

import sys
from collections.abc import Callable, Iterator
from functools import cache

from hitdice.engine import advised
from hitdice.engine.bulk.ids import Ids
from hitdice.engine.bulk.two_sided.arithmetic import Numbers, Odds
from hitdice.rules.core import Blow, Creature, Guard, guard_of
from hitdice.rules.core.damage import roll_attack
from hitdice.rules.fight.attack_steps import usable
from hitdice.solvers.fight.best.card import Decision
from hitdice.solvers.fight.blow_plans import Plans, sought
from hitdice.solvers.fight.fighters import make_fighter, typical
from hitdice.solvers.scenario import Fight, Fighter

OUTLOOKS = (0.3, 0.6, 0.8, 0.95)
"""The chances that each blow is followed by another, to be tried in turn."""
_BLOWS_AHEAD = 8
# A card for more states than this would be no use to a player. The rest follow the advice.
_MOST_STATES = 2_000


class Lookahead:
    def __init__(self, fight: Fight, pulse: Callable[[], None]) -> None:
        self._odds, self._pulse = Odds(Numbers(False), advised, sys.maxsize), pulse
        self._plans = Plans(self._odds)
        self._party = [self._starts(each) for each in dict.fromkeys(fight.party) if sought(each)]
        joined = (e.system.before_fight(e) for e in map(typical, dict.fromkeys(fight.foes)))
        self._foes = list(joined)
        self._swings, self._struck = cache(self._swings_of), cache(self._struck_by)
        self._worth = cache(self._worth_of)

    def decisions(self, outlook: float | None) -> Iterator[Decision]:
        """What each would do in every state that they might come to. With none, as advised."""
        for starts in self._party:
            states = Ids(*starts)
            for number, creature in enumerate(states.values):
                if number == _MOST_STATES:
                    break
                states.add(creature.system.new_round(creature))
                guard = guard_of(creature)
                for blow in dict.fromkeys(b for e in self._foes for b, _ in self._swings(e, guard)):
                    plans = self._plans.open_to(creature, blow)
                    if plans:
                        pick = self._pick(creature, blow, outlook) if outlook else 0
                        yield creature, blow, plans[pick], 1 / (1 + number)
                    for plan in range(len(plans) or 1):
                        for after, _ in self._struck(creature, blow, plan):
                            states.add(after)

    def _starts(self, fighter: Fighter) -> list[Creature]:
        """The states that it may start in, the likeliest first."""
        joined = sorted(self._odds(make_fighter, fighter), key=lambda each: -each[1])
        return [each.system.before_fight(each) for each, _ in joined if each.standing]

    def _swings_of(self, attacker: Creature, guard: Guard) -> list[tuple[Blow, float]]:
        """Each blow that a turn's attacks may land, and its chance."""
        rolls = (self._odds(roll_attack, attacker, each, guard) for each in usable(attacker))
        return [(blow, chance) for roll in rolls for (_, blow), chance in roll if blow]

    def _struck_by(self, creature: Creature, blow: Blow, plan: int) -> list[tuple[Creature, float]]:
        self._pulse()
        return [each for each in self._plans.struck(creature, blow, plan) if each[0].standing]

    def _pick(self, creature: Creature, blow: Blow, outlook: float) -> int:
        worths = self._worths(creature, blow, outlook, _BLOWS_AHEAD)
        return next(at for at, each in enumerate(worths) if each >= max(worths) - 1e-9)

    def _worths(self, creature: Creature, blow: Blow, outlook: float, ahead: int) -> list[float]:
        return [
            sum(
                p * self._worth(e, blow, outlook, ahead) for e, p in self._struck(creature, blow, n)
            )
            for n in range(len(self._plans.open_to(creature, blow)) or 1)
        ]

    def _worth_of(self, creature: Creature, blow: Blow, outlook: float, ahead: int) -> float:
        creature = creature.system.new_round(creature)
        # Someone with no attack still draws blows from the others.
        now = sum(p for _, p in self._swings(creature, guard_of(self._foes[0]))) + 0.05
        if ahead == 1:
            return now
        return now + outlook * max(self._worths(creature, blow, outlook, ahead - 1))
