"""An expedition's figures as an Answer, with what they assume."""

from functools import partial

from hitdice.engine.answer import Answer, Figure, Series
from hitdice.engine.solve_options import SolveOptions
from hitdice.errors import Refused
from hitdice.lab.expedition import days
from hitdice.lab.expedition.day_tables import most_foes
from hitdice.lab.expedition.simulated import expeditions
from hitdice.lab.fight import report
from hitdice.lab.fight.blow_plans import sought
from hitdice.lab.fight.report import Figures
from hitdice.lab.fight.setup import Setup
from hitdice.lab.fight.simulated import simulate
from hitdice.lab.scenario import Expedition
from hitdice.rules.core import counted

TRIALS = 20_000
ENDINGS = ("completed", "turned back", "all die")


def answer(trip: Expedition, solving: SolveOptions) -> Answer:
    if solving.fractions:
        raise Refused("An expedition is always simulated, so it has no exact fractions.")
    if any(map(sought, (*trip.party, *trip.foes))):
        raise Refused(
            '"best" is worked out for one fight, not for an expedition, where what is spent now '
            'is missed later; give a fixed answer or "advised".'
        )
    bare = days.prepared(trip)
    # A long one meets more states in a batch, so its batches must be smaller to fit in memory.
    fights = trip.days * days.timetable_of(bare).watches
    creatures = (len(trip.party) + most_foes(trip)) * max(1, fights // 4)
    trials = solving.trials or solving.sized(TRIALS, creatures).usual_trials
    figures = report.figures_of(simulate(partial(expeditions, bare), creatures, trials, solving))
    gauges = days.gauge_labels(bare)
    afflicted = Setup(bare.party, bare.foes, bare.tactics).counted
    means = {name: figures.get(name) for name in (*report.COSTS, *afflicted, "days lost", "fights")}
    used = {each.name: figures["used", each.name] for each in bare.kit.items}
    means |= {f"{name} used": e for name, e in used.items() if e.value or trip.kit.count(name)}
    means |= {f"{label} at dusk": figures.get(("gauge", label)) for label in gauges}
    by_day = partial(_by_day, figures, trip.days)
    alive = {day: _as_share(each) for day, each in by_day("alive").items()}
    return Answer(
        title=f"{report.listed(trip.party)}, {counted(trip.days, 'day')} out, "
        f"under {report.systems(trip.party)}",
        of="how it ends",
        outcomes={name: figures[name] for name in ENDINGS},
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
        notes=(*_assumptions(trip), *report.assumptions(trip.tactics, trip.party)),
    )


def _by_day(figures: Figures, last: int, *name: str) -> dict[int, Figure]:
    return {day: figures[*name, day] for day in range(1, last + 1) if (*name, day) in figures}


def _as_share(mean: Figure) -> Figure:
    assert mean.interval
    return Figure(mean.value, (max(0, mean.interval[0]), min(1, mean.interval[1])), chance=True)


def _assumptions(trip: Expedition) -> tuple[str, ...]:
    plan = trip.plan
    nights = "safe" if plan.safe_nights else "undisturbed, but not safe and comfortable"
    hurt = "hurt" if plan.heal_below == 1 else f"under {plan.heal_below:.0%} of full vigour"
    return (
        f"Fights a day: {trip.fights_a_day}. Nights are {nights}.",
        f"The party sets out with {trip.kit}, and whatever its members carry.",
        f"After a fight it tends the fallen and whoever is {hurt}"
        + ("; the hurt take a short rest at midday." if plan.lunch else "."),
        f"It seeks no fight while anyone is down or under {plan.rest_below:.0%} of full vigour. "
        f"It turns back rather than rest in camp for more than {counted(plan.camp_days, 'day')} "
        f"running, on losing a fight, or with {plan.turn_back_dead} dead. The way home is safe.",
    )
