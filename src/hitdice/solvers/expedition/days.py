"""The steps of an expedition, as both of its runners take them."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from hitdice.dice import Dice
from hitdice.rules.adventure.days import Timetable, best_healers
from hitdice.rules.core import Creature, Pace, Pack
from hitdice.rules.fight import aftermath, move_steps, quivers
from hitdice.rules.fight.circumstances import FOES, PARTY, is_up, may_act
from hitdice.solvers.fight.fighters import afresh, make_fighter, nameless, pooled, rested, typical
from hitdice.solvers.fight.setup import Setup
from hitdice.solvers.scenario import Band, Expedition, Fighter, Plan, most

Party = tuple[Creature | None, ...]
"""The dead are None."""
PACES: tuple[Pace, Pace] = ("adventuring", "in camp")


def prepared(trip: Expedition, keep: Sequence[str] = ()) -> Expedition:
    """An expedition as the runners take it. Its foes `keep` those fields of their sheets too."""

    def bare(band: Band) -> Band:
        foe, kept = nameless(band.foe, FOES), {e: getattr(band.foe.sheet, e) for e in keep}
        return replace(band, foe=replace(foe, sheet=replace(foe.sheet, **kept)))

    party = tuple(nameless(each, PARTY) for each in trip.party)
    encounters = tuple(replace(e, bands=tuple(map(bare, e.bands))) for e in trip.encounters)
    return replace(trip, party=party, encounters=encounters, kit=pooled(trip.kit, party))


def setup_of(trip: Expedition, grown: Sequence[Sequence[Creature]] = ()) -> Setup:
    later = [*map(rested, trip.party), *(typical(afresh(each)) for each in trip.party)]
    return Setup(trip.party, trip.foes, trip.tactics, grown=grown, later=later)


def setting_out(dice: Dice, member: Fighter) -> Creature:
    """Any fight that it is in at the table is over."""
    return aftermath.leave(dice, make_fighter(dice, member), merciless=False)


def timetable_of(trip: Expedition) -> Timetable:
    """Each of its watches may open with a fight."""
    watches = max(1, most(trip.fights_a_day, "fights a day"))
    return Timetable(typical(trip.party[0]), watches, trip.plan.safe_nights)


def gauge_labels(trip: Expedition) -> tuple[str, ...]:
    return tuple(dict.fromkeys(label for e in trip.party for label, _ in gauges(typical(e))))


def visitors(party: Sequence[Creature]) -> list[tuple[int, Creature]]:
    """Each place and its member as they set out, the best healer first."""
    return best_healers([each.with_sheet(name="the healer") for each in party])


def encounter(dice: Dice, trip: Expedition) -> tuple[Fighter, ...]:
    """The foes of one roll on the encounter table."""
    roll = dice.roll(f"1d{sum(each.weight for each in trip.encounters)}")
    for row in trip.encounters:
        if (roll := roll - row.weight) <= 0:
            break
    return tuple(band.foe for band in row.bands for _ in range(dice.roll(band.count)))


def unfit(creature: Creature, plan: Plan) -> bool:
    """Whether the party halts for its sake."""
    now, full = creature.system.vigour(creature)
    return not is_up(creature) or now < plan.rest_below * full


def wants_aid(creature: Creature, plan: Plan) -> bool:
    now, full = creature.system.vigour(creature)
    return not creature.standing or now < plan.heal_below * full


def draw_on(kit: Pack, needed: Pack | None) -> tuple[Pack, bool]:
    """The kit after a rest is provided for, and whether it could be."""
    if needed is None or any(kit.count(each.name) < each.count for each in needed.items):
        return kit, False
    return aftermath.less(kit, needed), True


def gauges(creature: Creature) -> tuple[tuple[str, int], ...]:
    """The numbers that show its health. None is of its pack, which has gone into the kit."""
    described = creature.system.describe(creature.but(pack=Pack()))
    return tuple((each.label, each.value) for each in described.gauges)


def with_quivers_filled(party: Party, kit: Pack) -> tuple[Party, Pack]:
    filled, kit = quivers.shared_out([*filter(None, party)], kit)
    return tuple(each and filled.pop(0) for each in party), kit


@lru_cache(maxsize=4096)
def awaits_a_cure(patient: Creature, party: Party) -> bool:
    """Whether only healing can help it, and someone will have that to give after a night."""
    if not patient.system.needs_healing(patient):
        return False
    healers = (each.but(altered=()) for each in party if each and may_act(each))
    return any(move_steps.has_aid_for(each, patient) for each in healers)
