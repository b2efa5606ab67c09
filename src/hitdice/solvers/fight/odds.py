"""A fight's Answer: exact where that fits, and otherwise simulated."""

from msgspec.structs import replace

from hitdice.engine import TooBig
from hitdice.engine.answer import Answer
from hitdice.engine.bulk.ids import Array
from hitdice.engine.determinism import checking_determinism
from hitdice.engine.garbage import uncollected
from hitdice.engine.solve_options import TRIALS, SolveOptions
from hitdice.errors import Refused
from hitdice.rules.fight.aftermath import at_hand
from hitdice.rules.fight.attack_steps import take_blow
from hitdice.rules.fight.circumstances import FOES, PARTY
from hitdice.solvers.fight import report
from hitdice.solvers.fight.best import optimum
from hitdice.solvers.fight.best.card import Card
from hitdice.solvers.fight.blow_plans import Strike, sought
from hitdice.solvers.fight.exact import figures, size
from hitdice.solvers.fight.exact.casualties import TimeMatters
from hitdice.solvers.fight.exact.solved_fight import SolvedFight
from hitdice.solvers.fight.fighters import nameless, pooled
from hitdice.solvers.fight.report import Figures, fight_answer, figures_of
from hitdice.solvers.scenario import Fight

TRIALS_UNDER_WAY = 2_000
"""Few enough for the GM's screen to keep up with play."""


def prepared(fight: Fight) -> Fight:
    """A fight as the runners take it."""
    party = tuple(nameless(each, PARTY) for each in fight.party)
    foes = tuple(nameless(each, FOES) for each in fight.foes)
    return replace(fight, party=party, foes=foes, kit=at_hand(pooled(fight.kit, party)))


def answer(fight: Fight, solving: SolveOptions) -> Answer:
    if foe := next(filter(sought, fight.foes), None):
        raise Refused(
            f'Only the party can play "best", against foes whose habits are stated; '
            f"give {foe.sheet.name} a fixed answer for {sought(foe)[0]}."
        )
    bare, most = prepared(fight), TRIALS_UNDER_WAY if fight.under_way else TRIALS
    solving = solving.sized(most, len(fight.party + fight.foes))
    if solving.fractions and fight.head_counts:
        raise Refused("A rolled head count is simulated; drop --fractions, or give a number.")
    if not (solving.trials or fight.head_counts):
        try:
            with uncollected():
                return _solved(fight, bare, solving)
        except TooBig:
            if solving.fractions:
                raise TooBig(
                    "That fight is too large to work out in fractions; drop --fractions, or make "
                    "it smaller, as by giving each creature its hp."
                ) from None
    card = _good_card(bare, solving) if any(map(sought, bare.party)) else None
    if solving.simulator and not card:
        found = fight_answer(fight, figures_of(solving.simulator(bare, solving)))
    else:
        found = fight_answer(fight, _simulated(bare, card or take_blow, solving))
    found = found.but(trials=solving.trial_count, seed=solving.seed)
    return _with_card(found, fight, bare, card, report.APPROXIMATE) if card else found


def _solved(fight: Fight, bare: Fight, solving: SolveOptions) -> Answer:
    limit = size.QUICKLY if fight.under_way else size.IN_FLOATS
    with checking_determinism():
        solved = SolvedFight(bare, solving, size.IN_FRACTIONS if solving.fractions else limit)
    if solved.chooses:
        optimum.choose_best(solved)
    visits = solved.visits()
    cut_off = figures.cut_off(solved, visits)
    card = optimum.card_of(solved, visits) if solved.chooses else None
    field, note = figures.of_the_field(solved, visits), ""
    try:
        with checking_determinism():
            rest = _aftermath(solved, visits, solving)
    except TooBig:
        rest = _simulated(bare, card or take_blow, solving)
        note = report.simulated_aftermath(
            solving.usual_trials, solving.seed, bool(card and card.names())
        )
    found = fight_answer(fight, {**rest, **field}).noting(note).but(cut_off=cut_off)
    if not card:
        return found
    by_card = float(optimum.wins_by(solved, card))
    return _with_card(found, fight, bare, card, report.optimal(solved.who.plans.complete, by_card))


def _aftermath(solved: SolvedFight, visits: Array, solving: SolveOptions) -> Figures:
    try:
        return figures.of_the_aftermath(solved, visits)
    except TimeMatters as matters:
        if solved.chooses or not matters.is_short:
            raise
    again = SolvedFight(solved.fight, solving, size.QUICKLY, keeps_dying=True)
    return figures.of_the_aftermath(again, again.visits())


def _simulated(fight: Fight, meeting: Strike, solving: SolveOptions) -> Figures:
    # An exact answer does not wait for this import.
    from hitdice.solvers.fight.simulated import simulate_fight

    return figures_of(simulate_fight(fight, meeting, solving))


def _good_card(fight: Fight, solving: SolveOptions) -> Card:
    from hitdice.solvers.fight.best.card_search import good_card

    return good_card(fight, solving)


def _with_card(found: Answer, fight: Fight, bare: Fight, card: Card, note: str) -> Answer:
    idle = sorted({name for each in fight.party for name in sought(each)} - card.names())
    tables = (*found.tables, *card.tables(fight.party, bare.party))
    return found.but(tables=tables).noting(
        note if card.names() else "", *map(report.unsought, idle)
    )
