"""The steps of an expedition, as both of its runners take them."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from hitdice.dice import Dice
from hitdice.lab.fight.fighters import nameless, pooled, typical
from hitdice.lab.scenario import Expedition, Fighter, Plan, most
from hitdice.rules.adventure.resting import rest_length
from hitdice.rules.core import DAY, Creature, Pace, Pack, Rest
from hitdice.rules.fight import aftermath
from hitdice.rules.fight.circumstances import FOES, PARTY, is_up

PACES: tuple[Pace, Pace] = ("adventuring", "in camp")
LUNCH = Rest("short", safe=False)


def prepared(trip: Expedition) -> Expedition:
    """An expedition as the runners take it."""
    party = tuple(nameless(each, PARTY) for each in trip.party)
    encounters = tuple(
        replace(each, bands=tuple(replace(e, foe=nameless(e.foe, FOES)) for e in each.bands))
        for each in trip.encounters
    )
    return replace(trip, party=party, encounters=encounters, kit=pooled(trip.kit, party))


class Timetable:
    """Every day has the same hours, so that timers take few values."""

    def __init__(self, trip: Expedition) -> None:
        someone = typical(trip.party[0])
        self.night = Rest("night", trip.plan.safe_nights)
        self.watches = max(1, most(trip.fights_a_day, "fights a day"))
        """Each may open with a fight."""
        awake = DAY - rest_length(someone, self.night) - rest_length(someone, LUNCH)
        self.watch = max(0, awake) // self.watches
        self.lunch_after = (self.watches - 1) // 2
        self.gauges = tuple(dict.fromkeys(_labels(trip)))


def _labels(trip: Expedition) -> Iterator[str]:
    return (label for each in trip.party for label, _ in gauges(typical(each)))


def visitors(party: Sequence[Creature]) -> list[tuple[int, Creature]]:
    """Each place and its member as they set out, the best healer first."""
    members = [each.with_sheet(name="the healer") for each in party]
    return sorted(enumerate(members), key=lambda e: (not e[1].sheet.medical, -e[1].score("int")))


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


def needs(creature: Creature, rest: Rest, plan: Plan) -> Pack | None:
    """What its rest uses up, if it wants that rest and may have it."""
    if rest.kind == "short" and (not plan.lunch or creature.system.hale(creature)):
        return None
    system = creature.system
    return None if system.rest_barred(creature, rest) else system.rest_needs(creature, rest)


def draw_on(kit: Pack, needed: Pack | None) -> tuple[Pack, bool]:
    """The kit after a rest is provided for, and whether it could be."""
    if needed is None or any(kit.count(each.name) < each.count for each in needed.items):
        return kit, False
    return aftermath.less(kit, needed), True


def gauges(creature: Creature) -> tuple[tuple[str, int], ...]:
    """The numbers that show its health. None is of its pack, which has gone into the kit."""
    described = creature.system.describe(creature.but(pack=Pack()))
    return tuple((each.label, each.value) for each in described.gauges)
