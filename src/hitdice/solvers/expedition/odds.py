"""An expedition's figures as an Answer, with what they assume."""

from functools import partial

from hitdice.engine import wilson
from hitdice.engine.answer import Answer, Figure, Note, Series
from hitdice.engine.solve_options import SolveOptions
from hitdice.errors import Refused
from hitdice.rules.core import BANDAGES, RATIONS, SUPPLIES, Pack, counted
from hitdice.rules.fight.quivers import shot_by
from hitdice.solvers.expedition import days
from hitdice.solvers.expedition.day_tables import most_foes
from hitdice.solvers.expedition.simulated import STRANDED, expeditions
from hitdice.solvers.fight import report
from hitdice.solvers.fight.blow_plans import sought
from hitdice.solvers.fight.fighters import pooled, typical
from hitdice.solvers.fight.report import Figures
from hitdice.solvers.fight.simulated import simulate
from hitdice.solvers.scenario import Expedition

TRIALS = 20_000
_FEW = 5
_STAPLES = (SUPPLIES, BANDAGES, RATIONS)
_CURES = "Any cures are cast after a fight, on a day that would be lost in camp, and at home."
ENDINGS = ("completed", "turned back", "all die")


def check(trip: Expedition, solving: SolveOptions) -> None:
    if solving.fractions:
        raise Refused("An expedition is always simulated, so it has no exact fractions.")
    if any(map(sought, (*trip.party, *trip.foes))):
        raise Refused(
            '"best" is worked out for one fight, not for an expedition, where what is spent now '
            'is missed later; give a fixed answer or "advised".'
        )


def creatures_in(trip: Expedition) -> int:
    """A long one meets more states in a batch, so its batches must be smaller to fit in memory."""
    fights = trip.days * days.timetable_of(trip).watches
    return (len(trip.party) + most_foes(trip)) * max(1, fights // 4)


def answer(trip: Expedition, solving: SolveOptions) -> Answer:
    check(trip, solving)
    bare, creatures = days.prepared(trip), creatures_in(trip)
    trials = solving.trials or solving.sized(TRIALS, creatures).usual_trials
    figures = report.figures_of(simulate(partial(expeditions, bare), creatures, trials, solving))
    gauges = days.gauge_labels(bare)
    afflicted = days.setup_of(bare).counted
    means = {name: figures.get(name) for name in (*report.COSTS, *afflicted, "days lost", "fights")}
    # Arrows that leave the kit have only gone into a quiver.
    arrows = {name for each in trip.party for name in shot_by(typical(each))}
    used = {e.name: figures["used", e.name] for e in bare.kit.items if e.name not in arrows}
    means |= {f"{name} used": e for name, e in used.items() if e.value or trip.kit.count(name)}
    means |= {f"{label} at dusk": figures.get(("gauge", label)) for label in gauges}
    by_day = partial(_by_day, figures, trip.days)
    alive = {day: as_share(each, trials) for day, each in by_day("alive").items()}
    endings = (*ENDINGS, STRANDED) if figures[STRANDED].value else ENDINGS
    return Answer(
        title=f"{report.listed(trip.party)}, {counted(trip.days, 'day')} out, "
        f"under {report.systems(trip.party)}",
        of="how it ends",
        outcomes={name: figures[name] for name in endings},
        means={name: each for name, each in means.items() if each},
        chances={"anyone dies": figures["anyone dies"]},
        trials=trials,
        seed=solving.seed,
        tables=(report.fates_table(trip.party, figures),),
        series=(
            Series("Survival by day", "day", "characters alive", alive),
            Series("Nobody has died", "day", "chance", by_day("all alive")),
            *(Series(f"Mean {e} at dusk", "day", e, by_day("gauge", e)) for e in gauges),
        ),
        notes=assumptions(trip),
    )


def _by_day(figures: Figures, last: int, *name: str) -> dict[int, Figure]:
    return {day: figures[*name, day] for day in range(1, last + 1) if (*name, day) in figures}


def as_share(mean: Figure, trials: int) -> Figure:
    """A mean share as a chance. Where few trials differ, their spread says too little by itself."""
    (low, high), share = mean.bounds, float(mean.value)
    if min(share, 1 - share) * trials < _FEW:
        least, most = wilson(share * trials, trials)
        low, high = min(low, least), max(high, most)
    return Figure(share, (max(0, low), min(1, high)), chance=True)


def assumptions(trip: Expedition) -> tuple[str, ...]:
    plan = trip.plan
    nights = "safe" if plan.safe_nights else "undisturbed but rough"
    hurt = "hurt" if plan.heal_below == 1 else f"under {plan.heal_below:.0%} of full vigour"
    carried = pooled(trip.kit, trip.party)
    stock = Pack(tuple(e for e in carried.items if e.name in _STAPLES or trip.kit.count(e.name)))
    kit = f"It sets out with {stock}, and gives first aid to the fallen and whoever is {hurt}" + (
        "; the hurt rest at midday." if plan.lunch else "."
    )
    has_casters = any(each.sheet.spells for each in trip.party)
    return (
        f"Fights a day: {trip.fights_a_day}, but none while anyone is down or under "
        f"{plan.rest_below:.0%} of full vigour. Nights are {nights}.",
        f"The party turns back, safely, on losing a fight, with {plan.turn_back_dead} dead, or "
        f"after {counted(plan.camp_days, 'day')} running in camp.",
        # A lack of rations or supplies bears on every figure.
        Note.on((f"{e.name} used" for e in stock.items), kit) if stock.items else kit,
        *([_CURES] if has_casters else []),
        *report.assumptions(trip.tactics, trip.party),
    )
