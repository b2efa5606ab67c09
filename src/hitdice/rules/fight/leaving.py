"""Ways out of a fight: running, losing heart, or calling it off."""

from hitdice.dice import Dice
from hitdice.engine.sequence import steps
from hitdice.engine.sequence.steps import Value
from hitdice.engine.sequence.writer import Writer
from hitdice.errors import Refused
from hitdice.rules.core import Creature, Edge, Group, World, action, ready, task_of
from hitdice.rules.fight import at_table, sequence
from hitdice.rules.fight.attack_steps import is_named
from hitdice.rules.fight.circumstances import leave_fight, may_act
from hitdice.rules.fight.morale import has_nerve, leads
from hitdice.rules.fight.outline import Outline
from hitdice.rules.fight.starting import STARTED
from hitdice.rules.fight.state import Fight, fight_in, finish


@action(example=(STARTED, "flee Wick"), card=lambda each: 0)
def flee(dice: Dice, world: World, edge: Edge, creatures: Group | None = None) -> World:
    """Run from the fight. Under some health systems that gives an enemy a free attack.

    creatures: Left out, whoever is up. Of a group, those who can.
    """
    fight = fight_in(world)
    if not creatures and not fight.up:
        raise Refused("It is nobody's turn; say who flees.")
    named = creatures or (world[fight.up],)
    here = [each for each in named if each in fight.present(world)]
    if not here:
        raise Refused(f"{named[0]} is not in the fight.")
    if not (here := [each for each in here if not each.out]):
        raise Refused(named[0].unable)
    runners = [each for each in here if not each.unable and not task_of(world, each.name)] or here
    for each in runners:
        ready(world, each)
        world.forbid(fight.is_surprised(each) and f"{each} is surprised this round.")
    for each in (e for e in here if e not in runners):
        dice.say(f"{each} stays behind: {fight.excuse(world, each)}", each)
    outline = at_table.outline_at(world, edge=edge)
    for each in runners:
        if world.follows(each.name):
            world, _ = at_table.run(dice, world, _run_away, world[each.name], outline=outline)
        else:
            # A preview of someone else need not work out how each runner fares.
            runner = at_table.placed(world, each)
            world = at_table.put_back(world, leave_fight(runner), runner)
    return world


def _run_away(s: Writer, fight: Outline, runner: Value) -> None:
    sequence.run_away(s, fight, runner, fight.edge)


def _has_morale(creature: Creature) -> int:
    return 2 if has_nerve(creature) else 0


@action(example="morale Orc", card=_has_morale)
def morale(dice: Dice, world: World, creatures: Group, edge: Edge) -> tuple[World, str]:
    """Test morale now. In a fight, those who break flee.

    A fight tests it by itself when a side's first member falls and when half have.
    """
    tested = tuple(each for each in creatures if _has_morale(each))
    if not tested:
        first = creatures[0]
        unscored = f"{first} has no morale score, and never breaks; `set` one."
        raise Refused(unscored if may_act(first) else first.unable or f"{first} is down.")
    fight = world.first(Fight)
    outline = at_table.outline_at(world, edge=edge)
    is_fighting = bool(fight and fight.keeps_up(tested[0].name))
    # Out of a fight, any leader on the table is taken to be at hand.
    leaders = () if is_fighting else tuple(filter(leads, world.creatures))
    world, test = at_table.run(
        dice,
        world,
        _test_named,
        tested[0],
        is_fighting,
        outline=outline,
        others=leaders,
        named=tested,
    )
    return world, "holds" if not test.broke else "some break" if test.held else "breaks"


def _test_named(s: Writer, fight: Outline, first: Value, in_fight: Value) -> Value:
    tested = steps.Group(first, "both sides").that(is_named)
    return sequence.test_morale(s, fight, sequence.allies(first), tested, fight.edge, in_fight)


@action(example=(STARTED, "end-fight"))
def end_fight(dice: Dice, world: World) -> World:
    """Call the fight off, as on a surrender. It ends by itself when a side has nobody standing."""
    return finish(dice, world)
