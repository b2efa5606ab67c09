"""What the GM's screen always keeps in view: deaths, the dying and the light."""

from collections.abc import Sequence

from msgspec.structs import replace

from hitdice.campaign import Entry
from hitdice.campaign.creature_cards import card, under_way
from hitdice.campaign.public_view import PublicView
from hitdice.rules.core import Common, Mark, World
from hitdice.rules.core.task import tasks_of


def alerts(world: World, latest: Sequence[Entry]) -> list[Mark]:
    """`latest` has the newest entry first."""
    friends = [each for each in world.creatures if each.alive and each.sheet.side != "foes"]
    dying = [
        replace(mark, text=f"{each}: {mark.text}")
        for each in friends
        if any(mark.urgent for mark in each.summary.marks)
        for mark in card(each, tasks_of(world, each)).marks
        if mark.urgent
    ]
    light = [each for each in under_way(world) if each.is_vital]
    return [*_deaths(world, latest), *dying, *light]


def public_alerts(world: World, latest: Sequence[Entry], seen: PublicView) -> list[Mark]:
    """The same, of only what the players see."""
    dead = [Mark(f"{each.name} is dead", urgent=True) for each in seen.cards]
    dying = (
        replace(e, text=f"{of.name}: {e.text}") for of in seen.cards for e in of.marks if e.urgent
    )
    light = (each for each in seen.marks if each.is_vital)
    return [*(each for each in _deaths(world, latest) if each in dead), *dying, *light]


def _deaths(world: World, latest: Sequence[Entry]) -> list[Mark]:
    """A foe's is shown until the next action, and anyone else's for a turn after that."""
    found: dict[str, Mark] = {}
    ended = world.clock
    for at, entry in enumerate(latest):
        if world.clock - ended >= world.rules[Common].turn_seconds:
            break
        for each in (world[name] for name in entry.deaths if name in world):
            is_foe = each.sheet.side == "foes"
            if not each.alive and not (is_foe and at):
                found[each.name] = Mark(f"{each} is dead", urgent=not is_foe)
        ended = entry.clock
    return list(found.values())
