"""Who can strike whom at the table, in a fight that has a width or opens at a distance."""

from hitdice.dice import Dice
from hitdice.rules.core import Attack, Creature, Group, World, action
from hitdice.rules.core.default_rolls import is_missile
from hitdice.rules.fight import at_table, attack_steps
from hitdice.rules.fight.circumstances import is_up, side_of
from hitdice.rules.fight.lineup import Lineup


def _side(world: World, fight: Lineup, side: str) -> list[Creature]:
    """Those who are standing in the fight on one side, in marching order."""
    here = {each.name for each in fight.order if not each.gone}
    return [e for e in world.creatures if e.name in here and e.standing and side_of(e) == side]


def rank_of(world: World, creature: Creature) -> int:
    """0 for the front rank, or if there are no ranks."""
    fight = world.first(Lineup)
    if not fight or not fight.width:
        return 0
    up = [each.name for each in _side(world, fight, side_of(creature)) if is_up(each)]
    return attack_steps.rank_in(fight.width, up.index(creature.name)) if creature.name in up else 0


def attacks_of(world: World, creature: Creature) -> tuple[Attack, ...]:
    """A round's attacks from where it stands."""
    return attack_steps.usable(at_table.placed(world, creature), rank_of(world, creature))


def in_reach(world: World, attacker: Creature, attacks: tuple[Attack, ...]) -> Group:
    """The enemies whom those attacks can be made on, the helpless last."""
    fight = world.first(Lineup)
    if not fight or not attacks:
        return ()
    enemies = _side(world, fight, "party" if side_of(attacker) == "foes" else "foes")
    if not is_missile(attacker, attacks[0]):
        enemies = [each for each in enemies if not rank_of(world, each)]
    return tuple(sorted(enemies, key=lambda each: each.helpless))


@action(example="march Mira,Brakka", card=lambda each: 0)
def march(dice: Dice, world: World, creatures: Group) -> World:
    """Put creatures at the head of the marching order, which decides the ranks in a narrow fight.

    creatures: In order, from the front.
    """
    names = [each.name for each in creatures]
    rest = (each for each in world.creatures if each.name not in names)
    dice.say(f"At the front: {', '.join(names)}.", *names)
    return world.but(creatures=(*creatures, *rest))
