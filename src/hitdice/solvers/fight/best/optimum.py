"""Best play in a fight that is solved exactly, and what is lost by following only its card."""

from collections.abc import Iterator

import numpy as np

from hitdice.engine.bulk.ids import Array, Ids
from hitdice.engine.bulk.two_sided.process import Stretch
from hitdice.engine.bulk.two_sided.solver import Solver
from hitdice.engine.cycle import P
from hitdice.rules.core import Blow, Creature
from hitdice.rules.fight.circumstances import FOES, PARTY, is_up
from hitdice.solvers.fight.best.card import Card, Decision
from hitdice.solvers.fight.blow_plans import Plan
from hitdice.solvers.fight.exact.solved_fight import SolvedFight

Facing = tuple[int, Creature, Blow, tuple[Plan, ...]]
"""A state of the party, who in it must choose, the blow, and the plans open to them."""


def choose_best(solved: SolvedFight) -> None:
    """Make the most of the chance that the party holds the field."""
    _solver(solved).optimise(_wins(solved), solved.watching("Choosing"))


def _wins(solved: SolvedFight) -> Array:
    wins = solved.numbers.zeros(len(solved.left[PARTY]), 1) + solved.left[PARTY][:, None].astype(
        int
    )
    return solved.at_the_end(wins)


def card_of(solved: SolvedFight, visits: Array) -> Card:
    return Card(_decisions(solved, visits))


def wins_by(solved: SolvedFight, card: Card) -> P:
    """The party's chance if it plays by the card alone. The fight is left following it."""
    for node, _, facings in _choices(solved):
        picks = np.zeros(len(solved.bands[PARTY]), int)
        for band, creature, blow, plans in facings:
            plan = card.plan(creature, blow)
            picks[band] = plans.index(plan) if plan in plans else 0
        _solver(solved).follow(node, picks)
    return solved.from_the_start(solved.solver.values(_wins(solved), solved.watching("Checking")))


def _decisions(solved: SolvedFight, visits: Array) -> Iterator[Decision]:
    """Every state of the party is set against the foes as they usually are with so many left.

    Counting only what best play reaches would leave gaps, and fill some cells from freak cases.
    """
    lineups: Ids[tuple[bool, ...]] = Ids()
    ups = (tuple(solved.who.fact(is_up, e) for e in band.members) for band in solved.bands[PARTY])
    lineup = np.array([*map(lineups.add, ups)])
    often: dict[Stretch, Array] = {}
    facing: dict[Stretch, list[Facing]] = {}
    for node, step, facing[step] in _choices(solved):
        usual = np.zeros((len(lineups.values), len(solved.left[FOES])))
        np.add.at(usual, lineup, visits[solved.solver.at(node)].astype(float))
        options = len(solved.graph.options[node])
        cells = _solver(solved).picked(node) + options * np.arange(len(lineup))[:, None]
        votes = np.bincount(cells.ravel(), usual[lineup].ravel(), options * len(lineup))
        often[step] = often.get(step, 0) + votes.reshape(-1, options)
    for step, facings in facing.items():
        for band, creature, blow, plans in facings:
            for plan, times in zip(plans, often[step][band].tolist(), strict=False):
                if times:
                    yield creature, blow, plan, times


def _choices(solved: SolvedFight) -> Iterator[tuple[int, Stretch, list[Facing]]]:
    known: dict[Stretch, list[Facing]] = {}
    for node in solved.graph.options:
        moves = solved.space.moves[node]
        step = moves.step
        assert isinstance(step, Stretch)
        if step not in known:
            met = ((n, solved.process.facing(step, solved.bands[PARTY][n])) for n in moves.onward)
            known[step] = [(n, e, blow, solved.who.plans.open_to(e, blow)) for n, (e, blow) in met]
        yield node, step, known[step]


def _solver(solved: SolvedFight) -> Solver:
    assert isinstance(solved.solver, Solver)
    return solved.solver
