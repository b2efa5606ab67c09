"""Sharing out the arrows and bolts that are in the party's stores."""

from hitdice.rules.core import World
from hitdice.rules.core.ammunition import RanOut, ammunition_for


def with_quivers_filled(world: World) -> World:
    """Those of the party who shoot and carry nothing to shoot split what is in the stores."""
    archers: dict[str, list[str]] = {}
    for each in world.party if world.stores.items else ():
        for item in dict.fromkeys(ammunition_for(each, attack) for attack in each.sheet.attacks):
            if item and each.standing and world.stores.count(item) and not each.pack.count(item):
                archers.setdefault(item, []).append(each.name)
    for item, names in archers.items():
        stored = world.stores.count(item)
        world = world.but(stores=world.stores.add(item, -stored))
        for ahead, name in enumerate(names):
            share, archer = len(range(ahead, stored, len(names))), world[name]
            archer = archer.but(pack=archer.pack.add(item, share)).without(RanOut(item))
            world = world.put(archer if share else archer.with_trait(RanOut(item)))
    return world
