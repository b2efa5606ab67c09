"""Aid after a fight, given at the table by the same habits that the odds assume."""

from collections import Counter

from hitdice.dice import Dice
from hitdice.errors import Refused
from hitdice.rules.core import Common, Creature, Pack, World, action, pass_time, span, task_of
from hitdice.rules.core.wording import Bookkeeping
from hitdice.rules.fight import aftermath, at_table, sequence
from hitdice.rules.fight.aftermath import Sketch
from hitdice.rules.fight.state import Fight


@action(example=("damage Brakka 2 --spend 0", "tend"))
def tend(dice: Dice, world: World) -> World:
    """Have the party look after its own by habit: cures, then the dying, then everyone else.

    It uses up spells and supplies, and the clock moves on by the time that it takes.
    """
    if world.first(Fight):
        raise Refused("The fight is still on; `auto` gives whatever aid fits in a round.")
    before, world = world, give_urgent_aid(dice, world)
    party = [each.name for each in world.party]
    sketches = [_sketch(world, world[name]) for name in party]
    turns, worked = aftermath.share_out(sketches), Counter[int | None]()
    length, start = world.rules[Common].turn_seconds, world.clock
    for waited in range(1 + max((each.waits for each in turns), default=0)):
        if waited:
            world = pass_time(dice, world, length)
        # The dying come first, as supplies may run short.
        for place in sorted(range(len(party)), key=lambda place: not sketches[place].dying):
            patient, (healer, waits) = world[party[place]], turns[place]
            if waits == waited and patient.alive:
                later = _tended(dice, world, patient, None if healer is None else party[healer])
                if later != world:
                    worked[healer] += patient.system.aid_time(patient, later[patient.name])
                world = later
    if world == before:
        dice.say("There is nothing that the party can do for anyone.", public=True)
    left = max(worked.values(), default=0) - (world.clock - start)
    world = pass_time(dice, world, left) if left > 0 else world
    if world.clock > before.clock:
        dice.say(Bookkeeping(f"The tending took {span(world.clock - before.clock)}."), public=True)
    return world


def give_urgent_aid(dice: Dice, world: World) -> World:
    """Round after round, for as long as anyone has aid to give."""
    return dice.repeat(_round_of_aid, (world, True), lambda state: not state[1])[0]


def _round_of_aid(dice: Dice, state: tuple[World, bool]) -> tuple[World, bool]:
    world, given = at_table.run(dice, state[0], sequence.round_of_aid, others=state[0].party)
    if given:
        world = pass_time(dice, world, world.rules[Common].round_seconds)
    return world, bool(given)


def _sketch(world: World, creature: Creature) -> Sketch:
    return Sketch() if task_of(world, creature.name) else aftermath.sketch(creature)


def _tended(dice: Dice, world: World, patient: Creature, healer: str | None) -> World:
    kit = Pack()
    for pack in (world.stores, *(each.pack for each in world.party)):
        for item in pack.items:
            kit = kit.add(item.name, item.count)
    helper = world[healer] if healer else None
    patient, used = dice.call(aftermath.tend, patient, helper, aftermath.at_hand(kit))
    world = world.put(patient)
    for item in used.items:
        world = world.use(item.name, item.count, *world.party)
    return world
