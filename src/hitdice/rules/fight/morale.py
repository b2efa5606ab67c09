"""Testing morale, and running away."""

from hitdice.dice import Dice
from hitdice.rules.core import EVEN, Creature, Edge, Group, World, attack_once, task_of
from hitdice.rules.fight.decisions import holds, may_act


def breaking(dice: Dice, tested: Group, edge: Edge = EVEN) -> Group:
    """Those whose morale breaks. All who have the same score share one roll."""
    alike: dict[tuple[int | None, bool], list[Creature]] = {}
    for each in tested:
        alike.setdefault((each.sheet.morale, each.average), []).append(each)
    broken: list[Creature] = []
    for members in alike.values():
        held = dice.call(holds, members[0], edge)
        who = f"{members[0]}" + (f" and {len(members) - 1} more" if len(members) > 1 else "")
        dice.say(f"Morale {'holds' if held else 'breaks'}: {who}.", public=False)
        broken += [] if held else members
    return tuple(broken)


def run(
    dice: Dice, world: World, runner: Creature, enemies: Group, edge: Edge
) -> tuple[World, bool]:
    """Break off, and say if it gets away. Unless it gets clear, an enemy has a free attack."""
    before = runner.status
    runner, clear = dice.call(runner.system.flee, runner, edge)
    able = [e for e in enemies if may_act(e) and e.sheet.attacks and not task_of(world, e.name)]
    if not clear and able:
        dice.say(f"{able[0]} has a free attack as {runner} runs.", able[0], runner, public=True)
        enemy, runner = attack_once(dice, able[0], runner, able[0].sheet.attacks[0])
        world = world.put(enemy)
    if away := runner.status <= before:
        dice.say(f"{runner} flees.", runner, public=True)
    return world.put(runner), away
