"""Best play in a fight that is solved exactly, and what is lost by following only its card."""

from collections.abc import Iterator

import numpy as np

from hitdice.engine.bulk.ids import Array, Ids
from hitdice.engine.cycle import P
from hitdice.lab.fight.best.card import Card, Decision
from hitdice.lab.fight.blow_plans import Plan
from hitdice.lab.fight.creature_steps import FOES, PARTY
from hitdice.lab.fight.exact.solved_fight import SolvedFight
from hitdice.lab.fight.exact.steps import Choose
from hitdice.rules.core import Blow, Creature

Facing = tuple[int, Creature, Blow, tuple[Plan, ...]]
"""A state of the party, who in it must choose, the blow, and the plans open to them."""


def choose_best(solved: SolvedFight) -> None:
    """Make the most of the chance that the party holds the field."""
    solved.solver.optimise(_wins(solved), solved.watching("Choosing"))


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
        solved.solver.follow(node, picks)
    return solved.from_the_start(solved.solver.values(_wins(solved), solved.watching("Checking")))


def _decisions(solved: SolvedFight, visits: Array) -> Iterator[Decision]:
    """Every state of the party is set against the foes as they usually are with so many left.

    Counting only what best play reaches would leave gaps, and fill some cells from freak cases.
    """
    lineups: Ids[tuple[int, ...]] = Ids()
    lineup = np.array([lineups.add(tuple(band.places)) for band in solved.bands[PARTY]])
    often: dict[Choose, Array] = {}
    facing: dict[Choose, list[Facing]] = {}
    for node, step, facing[step] in _choices(solved):
        usual = np.zeros((len(lineups.values), len(solved.left[FOES])))
        np.add.at(usual, lineup, visits[solved.grid.at(node)].astype(float))
        options = len(solved.space.links[node])
        cells = solved.solver.picked(node) + options * np.arange(len(lineup))[:, None]
        votes = np.bincount(cells.ravel(), usual[lineup].ravel(), options * len(lineup))
        often[step] = often.get(step, 0) + votes.reshape(-1, options)
    for step, facings in facing.items():
        for band, creature, blow, plans in facings:
            for plan, times in zip(plans, often[step][band].tolist(), strict=False):
                if times:
                    yield creature, blow, plan, times


def _choices(solved: SolvedFight) -> Iterator[tuple[int, Choose, list[Facing]]]:
    who, known = solved.who, {}
    for node, moves in solved.grid.nodes():
        if isinstance(step := moves.step, Choose) and moves.rows and (blow := step.before.blow):
            if step not in known:
                numbers = (step.facing(who, band) for band in solved.bands[PARTY])
                facing = [(band, who.example(n)) for band, n in enumerate(numbers) if n]
                known[step] = [(n, e, blow, who.plans.open_to(e, blow)) for n, e in facing]
            yield node, step, known[step]
