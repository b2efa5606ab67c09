"""What a creature's card offers to do, first things first."""

import re
from functools import lru_cache
from typing import NamedTuple

from hitdice.campaign import Order, Question, perform
from hitdice.errors import Refused
from hitdice.plugins import blamed
from hitdice.rules.core import ACTIONS, Creature, Shortcut, World, action_named
from hitdice.rules.fight.state import Fight

_NUMERALS = ("II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII")
ON_A_CARD = 3
BOOKKEEPING = 1
"""The urgency of what can always be done, and never takes a place on the card itself."""
PRESSING = 6
"""The urgency from which an offer is drawn to catch the eye."""


class Offer(NamedTuple):
    action: str
    urgency: int
    barred: str
    """Why it cannot be done now, if it cannot."""

    @property
    def apt(self) -> bool:
        return self.urgency > BOOKKEEPING

    @property
    def pressing(self) -> bool:
        return self.urgency >= PRESSING


def entrances(world: World, creature: Creature) -> tuple[Shortcut, ...]:
    """What brings a creature out of hiding or into a fight, or a dead one's player back in."""
    found = []
    if creature.in_party and not creature.alive:
        found.append(Shortcut("Replace", _replacement(world, creature).line))
    if creature.sheet.hidden:
        found.append(Shortcut("Reveal", _hiding(creature, "no"), at_once=True))
    fight = world.first(Fight)
    if fight and not creature.out and not fight.keeps_up(creature.name):
        found.append(Shortcut("Join the fight", Order("join", {"who": creature.name}).line))
    return tuple(found)


def _replacement(world: World, dead: Creature) -> Order:
    """A name and class to start from, so that two taps are enough."""
    stem = re.sub(r" [IVX]+$", "", dead.name)[:50]
    names = (f"{stem} {each}" for each in _NUMERALS)
    name = next((each for each in names if each not in world), "")
    args = {"name": name, "class": dead.sheet.class_, "quick": "yes"}
    return Order(
        "add", args | {"retainer-of": dead.sheet.employer if dead.sheet.employer in world else ""}
    )


def shortcuts_for(world: World, creature: Creature) -> list[Shortcut]:
    found = list(entrances(world, creature))
    if not creature.sheet.hidden:
        found.append(Shortcut("Hide", _hiding(creature, "yes"), at_once=True))
    return found + [
        Shortcut(each.title(), Order(each, {"holder": creature.name}).line)
        for each in ("give", "take")
    ]


def _hiding(creature: Creature, hidden: str) -> str:
    return Order("set", {"creatures": creature.name, "key": "hidden", "value": hidden}).line


def suited(world: World) -> tuple[str, ...]:
    """The actions that have a use at this table."""
    return tuple(name for name, each in ACTIONS.items() if each.suits(world))


def is_rare(world: World, name: str) -> bool:
    rare = ACTIONS[name].rare
    return bool(rare and rare(world))


def offers(world: World, creature: Creature, actions: tuple[str, ...]) -> tuple[Offer, ...]:
    ranked = _ranked(creature, actions)
    return tuple(Offer(name, rank, _barred(world, creature, name)) for name, rank in ranked)


def on_the_card(world: World, creature: Creature, actions: tuple[str, ...]) -> tuple[Offer, ...]:
    """The most urgent offers. Those that are barred are shown for the party only.

    Of a horde's offers only the remedies are tried; the form of any other says if it is barred.
    """
    found: list[Offer] = []
    for name, rank in _ranked(creature, actions):
        if rank <= BOOKKEEPING or len(found) == ON_A_CARD:
            break
        barred = _barred(world, creature, name) if creature.in_party or ACTIONS[name].only else ""
        if creature.in_party or not barred:
            found.append(Offer(name, rank, barred))
    return tuple(found)


@lru_cache(maxsize=2048)
def _ranked(creature: Creature, actions: tuple[str, ...]) -> list[tuple[str, int]]:
    ranks = ((name, ACTIONS[name].urgency(creature)) for name in actions)
    return sorted((each for each in ranks if each[1]), key=lambda each: -each[1])


def filled(order: Order) -> bool:
    """Whether an order gives everything that its form requires."""
    fields = action_named(order.action).form.fields.values()
    return all(order.args.get(each.name, "").strip() for each in fields if each.required)


def _barred(world: World, creature: Creature, name: str) -> str:
    """Why an action is forbidden for a creature, found by trying it if its form is complete."""
    action = ACTIONS[name]
    order = Order(name, {action.role(creature): creature.name})
    if not filled(order) or not (reason := objection(world, order)):
        return ""
    # A refusal that overruling leaves as it is may only be asking for the rest of the form.
    more = any(
        each.positional and each.name != action.about for each in action.form.fields.values()
    )
    return "" if more and objection(world, order.but(overrule=True)) == reason else reason


def objection(world: World, order: Order) -> str:
    try:
        with blamed():
            perform(world, order, seed=0)
    except Question:
        pass
    except Refused as refusal:
        return str(refusal)
    return ""
