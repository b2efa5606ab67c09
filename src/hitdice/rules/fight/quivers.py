"""Sharing out the arrows and bolts that are in the party's stores."""

from collections.abc import Sequence

from hitdice.rules.core import Creature, Pack, TableRules, World
from hitdice.rules.core.ammunition import RanOut, ammunition_for


def with_quivers_filled(world: World) -> World:
    if not world.stores.items:
        return world
    party, stores = shared_out(world.party, world.stores)
    return world.put(*party).but(stores=stores)


def shared_out(party: Sequence[Creature], stores: Pack) -> tuple[list[Creature], Pack]:
    """Those who shoot and carry nothing to shoot split what is in the stores."""
    archers: dict[str, list[int]] = {}
    for place, each in enumerate(party):
        for item in filter(stores.count, wanted_by(each)):
            archers.setdefault(item, []).append(place)
    after = [*party]
    for item, places in archers.items():
        stored = stores.count(item)
        stores = stores.add(item, -stored)
        for ahead, place in enumerate(places):
            share, archer = len(range(ahead, stored, len(places))), after[place]
            archer = archer.but(pack=archer.pack.add(item, share)).without(RanOut(item))
            after[place] = archer if share else archer.with_trait(RanOut(item))
    return after, stores


def wanted_by(creature: Creature) -> list[str]:
    """What it would take from the stores."""
    return [e for e in shot_by(creature) if creature.standing and not creature.pack.count(e)]


def with_usual_quiver(creature: Creature) -> Creature:
    """With at least a slot's worth of whatever it shoots, if its shots are counted."""
    pack, tables = creature.pack, creature.rules[TableRules]
    for item in shot_by(creature):
        if pack.count(item) or RanOut(item) in creature.held:
            pack = pack.add(item, max(0, tables.bundle(item) - pack.count(item)))
    return creature.but(pack=pack)


def shot_by(creature: Creature) -> list[str]:
    items = (ammunition_for(creature, attack) for attack in creature.sheet.attacks)
    return [*dict.fromkeys(filter(None, items))]
