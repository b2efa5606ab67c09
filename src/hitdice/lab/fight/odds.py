"""A fight's Answer: exact where that fits, and otherwise simulated."""

from functools import partial

from hitdice.engine import TooBig
from hitdice.engine.fickle import watched
from hitdice.errors import Refused
from hitdice.lab.answer import Answer
from hitdice.lab.fight import aftermath, report
from hitdice.lab.fight.best import optimum
from hitdice.lab.fight.best.card import Card
from hitdice.lab.fight.best.plans import sought
from hitdice.lab.fight.exact import figures
from hitdice.lab.fight.exact.battle import Battle
from hitdice.lab.fight.moves import Strike
from hitdice.lab.fight.report import Figures, fight_answer, figures_of
from hitdice.lab.how import TRIALS, How
from hitdice.lab.scenario import Fight
from hitdice.rules.core import strike


def answer(fight: Fight, how: How) -> Answer:
    if foe := next(filter(sought, fight.foes), None):
        raise Refused(
            f'Only the party can play "best", against foes whose habits are stated; '
            f"give {foe.sheet.name} a fixed answer for {sought(foe)[0]}."
        )
    bare, how = aftermath.prepared(fight), how.sized(TRIALS, len(fight.party + fight.foes))
    if not how.trials:
        try:
            with watched():
                battle = Battle(bare, how)
        except TooBig:
            if how.fractions:
                raise TooBig(
                    "That fight is too large to work out in fractions; drop --fractions, or make "
                    "it smaller, as by giving each creature its hp."
                ) from None
        else:
            return _solved(fight, battle, how)
    card = _good_card(bare, how) if any(map(sought, bare.party)) else None
    found = fight_answer(fight, _simulated(bare, card or strike, how))
    found = found.but(trials=how.trials or how.usual_trials, seed=how.seed)
    return _with_card(found, fight, bare, card, report.APPROXIMATE) if card else found


def _solved(fight: Fight, battle: Battle, how: How) -> Answer:
    if battle.chooses:
        optimum.choose_best(battle)
    visits = battle.visits()
    card = optimum.card_of(battle, visits) if battle.chooses else None
    field, note = figures.of_the_field(battle, visits), ""
    try:
        with watched():
            rest: Figures = figures.of_the_aftermath(battle, visits)
    except TooBig:
        rest = _simulated(battle.fight, card or strike, how)
        note = report.simulated_aftermath(how.usual_trials, how.seed, bool(card and card.names()))
    found = fight_answer(fight, {**rest, **field}).noting(note)
    found = found.but(cut_off=figures.cut_off(battle, visits))
    if not card:
        return found
    by_card = float(optimum.wins_by(battle, card))
    note = report.optimal(battle.who.plans.complete, by_card)
    return _with_card(found, fight, battle.fight, card, note)


def _simulated(fight: Fight, meeting: Strike, how: How) -> Figures:
    # An exact answer does not wait for this import.
    from hitdice.lab.fight.simulated import Fights, simulate

    heads = len(fight.party + fight.foes)
    return figures_of(
        simulate(partial(Fights, fight, meeting), heads, how.trials or how.usual_trials, how)
    )


def _good_card(fight: Fight, how: How) -> Card:
    from hitdice.lab.fight.best.contest import good_card

    return good_card(fight, how)


def _with_card(found: Answer, fight: Fight, bare: Fight, card: Card, note: str) -> Answer:
    idle = sorted({name for each in fight.party for name in sought(each)} - card.names())
    tables = (*found.tables, *card.tables(fight.party, bare.party))
    return found.but(tables=tables).noting(note * bool(card.names()), *map(report.unsought, idle))
