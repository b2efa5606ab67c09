"""A day on the road or in the dungeon. The table's journeys and the lab's expeditions run it."""

from collections.abc import Sequence
from typing import Protocol

from hitdice.rules.adventure.resting import rest_length
from hitdice.rules.adventure.town_tables import Town
from hitdice.rules.core import DAY, RATIONS, Creature, Pack, Rest

LUNCH = Rest("short", safe=False)


class Timetable:
    """Every day has the same hours, so that timers take few values."""

    def __init__(self, someone: Creature, watches: int, safe_nights: bool) -> None:
        self.night, self.watches = Rest("night", safe_nights), watches
        awake = DAY - rest_length(someone, self.night) - rest_length(someone, LUNCH)
        self.watch = max(0, awake) // watches
        """In seconds."""


class Travellers(Protocol):
    """One party, or arrays of them."""

    def eat(self) -> None:
        """Each takes their `daily_food`."""

    def keep_watch(self, number: int) -> None:
        """Any fight that opens that watch, and then its hours."""

    def visit(self) -> None:
        """The best healer goes round the others."""

    def rest(self, rest: Rest) -> None:
        """Its hours pass. Those take it who have what it `needs`."""


def spend_day(party: Travellers, timetable: Timetable) -> None:
    party.eat()
    for watch in range(timetable.watches):
        party.keep_watch(watch)
        if watch == (timetable.watches - 1) // 2:
            party.rest(LUNCH)
    party.visit()
    party.rest(timetable.night)


def daily_food(creature: Creature) -> Pack:
    """Nothing, under a health system whose rests charge for food."""
    if creature.is_monster or creature.system.rest_needs(creature, Rest()).count(RATIONS):
        return Pack()
    return Pack().add(RATIONS, creature.rules[Town].rations_a_day)


def needs(creature: Creature, rest: Rest, lunch: bool = True) -> Pack | None:
    """What its rest uses up, if it wants that rest and may have it."""
    system = creature.system
    if rest.kind == "short" and (not lunch or system.hale(creature)):
        return None
    return None if system.rest_barred(creature, rest) else system.rest_needs(creature, rest)


def best_healers(party: Sequence[Creature]) -> list[tuple[int, Creature]]:
    """Each place and its member, the best healer first."""
    return sorted(enumerate(party), key=lambda e: (not e[1].sheet.medical, -e[1].score("int")))
