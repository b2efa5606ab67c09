"""The steps of an expedition, as both of its runners take them."""

from collections.abc import Sequence

from msgspec.structs import replace

from hitdice.dice import Dice
from hitdice.rules.adventure.days import Timetable, best_healers
from hitdice.rules.core import Creature, Pace, Pack
from hitdice.rules.fight import aftermath
from hitdice.rules.fight.circumstances import FOES, PARTY, is_up
from hitdice.solvers.fight.fighters import nameless, pooled, typical
from hitdice.solvers.fight.setup import Setup
from hitdice.solvers.scenario import Band, Expedition, Fighter, Fresh, Plan, most

PACES: tuple[Pace, Pace] = ("adventuring", "in camp")


def prepared(trip: Expedition, keep: Sequence[str] = ()) -> Expedition:
    """An expedition as the runners take it. Its foes `keep` those fields of their sheets too."""

    def bare(band: Band) -> Band:
        foe, kept = nameless(band.foe, FOES), {e: getattr(band.foe.sheet, e) for e in keep}
        return replace(band, foe=replace(foe, sheet=replace(foe.sheet, **kept)))

    party = tuple(nameless(each, PARTY) for each in trip.party)
    encounters = tuple(replace(e, bands=tuple(map(bare, e.bands))) for e in trip.encounters)
    return replace(trip, party=party, encounters=encounters, kit=pooled(trip.kit, party))


def afresh(member: Fighter) -> Fresh:
    """Another of its like, with no harm and nothing spent."""
    return Fresh(member.sheet, member.rules) if isinstance(member, Creature) else member


def setup_of(trip: Expedition, grown: Sequence[Sequence[Creature]] = ()) -> Setup:
    rested = [typical(afresh(each)) for each in trip.party]
    return Setup(trip.party, trip.foes, trip.tactics, grown=grown, rested=rested)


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


def casts(creature: Creature) -> bool:
    """Whether it rests at home beside those who are mending, to have its cures again."""
    return bool(creature.sheet.spells)
