"""A fight mapped and solved, as far as its last blow."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from hitdice.engine import Endless, advised
from hitdice.engine.bulk.ids import Array
from hitdice.engine.bulk.two_sided.arithmetic import Numbers, Odds
from hitdice.engine.bulk.two_sided.grid import Grid
from hitdice.engine.bulk.two_sided.solver import Solver
from hitdice.engine.bulk.two_sided.state_space import END, StateSpace, too_big
from hitdice.engine.cycle import P
from hitdice.engine.solve_options import SolveOptions
from hitdice.lab.fight import creature_steps
from hitdice.lab.fight.blow_plans import Plans, sought
from hitdice.lab.fight.creature_steps import FOES
from hitdice.lab.fight.exact import opening, size
from hitdice.lab.fight.exact.flow import AWARE, Flow, Turn
from hitdice.lab.fight.exact.members import Band, Members, Unlike
from hitdice.lab.scenario import Fight


class SolvedFight:
    """A fight solved exactly, or else TooBig. Sides' states are numbered as in `bands`."""

    def __init__(self, fight: Fight, solving: SolveOptions) -> None:
        limit = size.IN_FRACTIONS if solving.fractions else size.IN_FLOATS
        if not size.few_enough_orders(fight, limit):
            raise too_big()
        self.fight, self.numbers = fight, Numbers(solving.fractions)
        self.watching: Callable[[str], Callable[[float | None], None]] = partial(
            partial, solving.progress
        )
        self.chooses = any(map(sought, fight.party))
        pressed = self.chooses or solving.fractions
        odds = Odds(self.numbers, advised, size.PATHS_IF_PRESSED if pressed else size.PATHS)
        self.who = who = Members(fight, odds, Plans(odds))
        self.sides = sides = [[*map(who.join, side)] for side in (fight.party, fight.foes)]
        if not size.may_fit(who, sides, limit, self.chooses):
            raise too_big()
        flow = Flow(who, sides)
        try:
            bands = [opening.bands(who, sides[e], flow.morale[e], self.chooses) for e in (0, 1)]
            self._turns = opening.first_turns(who, sides)
        except Unlike:
            # Health decides who starts on their feet, or in what order.
            raise too_big() from None
        self._bands = [self.numbers.array([*each.values()]) for each in bands]
        self._fought = all(any(next(iter(each)).members) for each in bands)
        self._starts = [flow.begin(turn) if self._fought else None for turn in self._turns]
        orders = dict.fromkeys(turn.order for turn in self._turns if self._fought)
        self._rounds = [flow.begin(Turn(order)) for order in orders]

        pulse = partial(solving.progress, "Mapping the fight", None)
        self.space = StateSpace(flow, [*self._starts, *self._rounds], bands, limit, pulse)
        self.grid = Grid(self.space, self.numbers, self._rounds)
        self.solver = Solver(self.grid)
        self.bands: list[list[Band]] = [each.values for each in self.space.states]
        self.left = [np.array([any(band.members) for band in side]) for side in self.bands]
        """For each side and state, whether anyone is left in the field."""

    def visits(self) -> Array:
        starts = self.numbers.zeros(*self.grid.shape)
        for node, chance in zip(self._starts, self._turns.values(), strict=True):
            starts[self._at_the_start(node)] += np.multiply.outer(*self._bands) * chance
        try:
            return self.solver.visits(starts, self.watching("Solving"))
        except Endless:
            raise creature_steps.endless() from None

    def from_the_start(self, values: Array) -> P:
        both = np.multiply.outer(*self._bands)
        starts = zip(self._starts, self._turns.values(), strict=True)
        return sum((values[self._at_the_start(node)] * both).sum() * p for node, p in starts)

    def _at_the_start(self, node: object) -> tuple[Any, ...]:
        # The state space numbers the starting states first.
        return self.grid.at(self.space.nodes.add(node), *map(len, self._bands))

    def at_the_end(self, payoffs: Array) -> Array:
        """Worlds with a payoff for each state of the party by each of the foes, if it ends so."""
        worlds = self.numbers.zeros(*self.grid.shape)
        worlds[self.grid.at(END)] = payoffs
        return worlds

    def endings(self, visits: Array) -> Array:
        """For each state of the party, the chance that it ends so: foes beaten, and foes left."""
        ends = visits[self.grid.at(END)]
        return np.stack([ends[:, self.left[FOES] == e].sum(axis=1) for e in (False, True)], axis=1)

    def rounds(self, visits: Array) -> P:
        if not self._fought:
            return self.numbers.zero
        ranks = {self.grid.rank(self.space.nodes.add(node)) for node in self._rounds}
        surprise = sum(chance for turn, chance in self._turns.items() if turn.unaware != AWARE)
        return surprise + sum(visits[:, :, rank].sum() for rank in ranks)
