"""A fight's Answer: exact where that fits, and otherwise simulated."""

from functools import partial

from hitdice.engine import TooBig
from hitdice.engine.answer import Answer
from hitdice.engine.determinism import checking_determinism
from hitdice.engine.solve_options import TRIALS, SolveOptions
from hitdice.errors import Refused
from hitdice.lab.fight import aftermath, report
from hitdice.lab.fight.best import optimum
from hitdice.lab.fight.best.card import Card
from hitdice.lab.fight.blow_plans import sought
from hitdice.lab.fight.creature_steps import Strike
from hitdice.lab.fight.exact import figures
from hitdice.lab.fight.exact.solved_fight import SolvedFight
from hitdice.lab.fight.report import Figures, fight_answer, figures_of
from hitdice.lab.scenario import Fight
from hitdice.rules.core import strike


def answer(fight: Fight, solving: SolveOptions) -> Answer:
    if foe := next(filter(sought, fight.foes), None):
        raise Refused(
            f'Only the party can play "best", against foes whose habits are stated; '
            f"give {foe.sheet.name} a fixed answer for {sought(foe)[0]}."
        )
    bare, solving = aftermath.prepared(fight), solving.sized(TRIALS, len(fight.party + fight.foes))
    if not solving.trials:
        try:
            with checking_determinism():
                solved = SolvedFight(bare, solving)
        except TooBig:
            if solving.fractions:
                raise TooBig(
                    "That fight is too large to work out in fractions; drop --fractions, or make "
                    "it smaller, as by giving each creature its hp."
                ) from None
        else:
            return _solved(fight, solved, solving)
    card = _good_card(bare, solving) if any(map(sought, bare.party)) else None
    found = fight_answer(fight, _simulated(bare, card or strike, solving))
    found = found.but(trials=solving.trials or solving.usual_trials, seed=solving.seed)
    return _with_card(found, fight, bare, card, report.APPROXIMATE) if card else found


def _solved(fight: Fight, solved: SolvedFight, solving: SolveOptions) -> Answer:
    if solved.chooses:
        optimum.choose_best(solved)
    visits = solved.visits()
    card = optimum.card_of(solved, visits) if solved.chooses else None
    field, note = figures.of_the_field(solved, visits), ""
    try:
        with checking_determinism():
            rest: Figures = figures.of_the_aftermath(solved, visits)
    except TooBig:
        rest = _simulated(solved.fight, card or strike, solving)
        note = report.simulated_aftermath(
            solving.usual_trials, solving.seed, bool(card and card.names())
        )
    found = fight_answer(fight, {**rest, **field}).noting(note)
    found = found.but(cut_off=figures.cut_off(solved, visits))
    if not card:
        return found
    by_card = float(optimum.wins_by(solved, card))
    note = report.optimal(solved.who.plans.complete, by_card)
    return _with_card(found, fight, solved.fight, card, note)


def _simulated(fight: Fight, meeting: Strike, solving: SolveOptions) -> Figures:
    # An exact answer does not wait for this import.
    from hitdice.lab.fight.simulated import Fights, simulate

    heads = len(fight.party + fight.foes)
    return figures_of(
        simulate(
            partial(Fights, fight, meeting), heads, solving.trials or solving.usual_trials, solving
        )
    )


def _good_card(fight: Fight, solving: SolveOptions) -> Card:
    from hitdice.lab.fight.best.card_search import good_card

    return good_card(fight, solving)


def _with_card(found: Answer, fight: Fight, bare: Fight, card: Card, note: str) -> Answer:
    idle = sorted({name for each in fight.party for name in sought(each)} - card.names())
    tables = (*found.tables, *card.tables(fight.party, bare.party))
    return found.but(tables=tables).noting(
        note if card.names() else "", *map(report.unsought, idle)
    )
