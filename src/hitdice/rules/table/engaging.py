"""Starting a fight, joining it, leaving it and ending it."""

from typing import Annotated, Literal

from hitdice.dice import Dice
from hitdice.errors import Refused, fold
from hitdice.rules.common.fighting import (
    initiative,
    may_act,
    precedence,
    side_initiative,
    surprised,
)
from hitdice.rules.core import (
    Among,
    Creature,
    Edge,
    Group,
    Side,
    TableRules,
    World,
    action,
    ready,
)
from hitdice.rules.table.encounters import Encounter, meet, saved_as
from hitdice.rules.table.fight import Fight, Place, camp, fight_in, finish, take_flight, try_nerve

Who = Annotated[str, Among(lambda rules: ("foes",), creatures=True)]
Surprise = Literal["nobody", "party", "foes", "roll", "roll-party", "roll-foes"]
SIDES: tuple[Side, Side] = ("party", "foes")
STARTED = "fight Orc --rolls 9,7,5,1"


@action(example="fight")
def fight(
    dice: Dice,
    world: World,
    against: Who = "",
    *,
    surprise: Surprise = "nobody",
    without: Group | None = None,
) -> World:
    """Start a fight, and roll initiative.

    Then `hit` attacks for whoever is up, `foes` plays the monsters and `next` moves on. Any other
    action can be used at any time, in turn or out of it.

    against: A saved encounter, or creatures on the table. Left out, it is every foe in sight.
    surprise: The side that loses the first round; `roll` rolls for both, or name one to roll for.
    without: Those who stay out of it.
    """
    if under_way := world.first(Fight):
        raise Refused(
            f"A fight is under way, in round {under_way.round}; `join` it, or `end-fight` first."
        )
    world, foes = _named(dice, world, against) if against else (world, _in_sight(dice, world))
    if friends := [each for each in foes if each.in_party]:
        raise Refused(f"{friends[0]} is in the party; `set` their side to foes first.")
    world = world.put(*(each.with_sheet(side="foes") for each in foes))
    names = {e.name for e in (*world.party, *foes)} - {each.name for each in without or ()}
    fighters = tuple(each for each in world.creatures if each.name in names and not each.out)
    for side, hint in zip(SIDES, ("", "; `add` some, or name a saved encounter"), strict=True):
        if not any(each.standing and camp(each) == side for each in fighters):
            raise Refused(f"None of the {side} is standing to fight{hint}.")
    dice.say("A fight begins.", public=True)
    caught = tuple(side for side in SIDES if _caught(dice, world, side, surprise))
    world, begun = _enter(dice, world, Fight(since=world.clock, surprised=caught), fighters, Edge())
    order = ", ".join(f"{each.name} ({each.initiative})" for each in begun.order)
    dice.say(f"Turn order: {order}.", public=False)
    return world.with_(begun.onward(dice, world))


def _named(dice: Dice, world: World, text: str) -> tuple[World, Group]:
    """A saved encounter, brought on, or else creatures that are on the table."""
    saved = saved_as(world, text)
    if saved and not (saved.met and _on_table(world, text)):
        met = meet(dice, world, text)
        return met, met.creatures[len(world.creatures) :]
    try:
        return world, world.group(text)
    except Refused as refusal:
        if names := [each.name for each in world.all(Encounter)][:12]:
            raise Refused(f"{refusal} The saved encounters: {', '.join(names)}.") from None
        raise


def _on_table(world: World, name: str) -> bool:
    """Whether it names living creatures too: `fight Ogre` after `encounter Ogre` brings no second."""
    living = (each for each in world.creatures if not each.out)
    return any(fold(name) in (fold(each.name), fold(each.sheet.group)) for each in living)


def _in_sight(dice: Dice, world: World) -> Group:
    foes = [each for each in world.creatures if camp(each) == "foes" and not each.out]
    chosen = [each for each in foes if not each.sheet.hidden] or foes
    if lurking := ", ".join(each.name for each in foes if each not in chosen):
        dice.say(f"Hidden, and out of it until they `join`: {lurking}.", public=False)
    return tuple(chosen)


def _caught(dice: Dice, world: World, side: Side, surprise: Surprise) -> bool:
    rolled = surprise in ("roll", f"roll-{side}")
    caught = surprised(dice, world.rules, side) if rolled else surprise == side
    if caught:
        who = "party is" if side == "party" else "foes are"
        dice.say(f"The {who} surprised, and will not act in round 1.", public=True)
    return caught


def _enter(
    dice: Dice, world: World, fight: Fight, comers: Group, edge: Edge
) -> tuple[World, Fight]:
    """Give each a place in the order. With initiative by side, each takes that of its side."""
    sides = {each.fled or camp(world[each.name]): each.initiative for each in fight.order}
    places = {each.name: each for each in fight.order}
    if by_side := world.rules[TableRules].initiative == "side":
        sides = {
            e: sides[e] if e in sides else side_initiative(dice, world.rules, e) for e in SIDES
        }
    for each in comers:
        roll = sides[camp(each)] if by_side else initiative(dice, each, edge)
        places[each.name] = Place(each.name, roll)
    listed = {each.name: at for at, each in enumerate(world.creatures)}
    order = sorted(
        places.values(),
        key=lambda e: precedence(e.initiative, camp(world[e.name]) == "party", listed[e.name]),
    )
    world = world.put(*(each.system.before_fight(each) for each in comers))
    return world, fight.but(order=tuple(order))


@action(example=(STARTED, "add Wolf --hd 2", "join Wolf"))
def join(dice: Dice, world: World, who: Who, edge: Edge) -> World:
    """Bring latecomers into the fight, or back into it.

    One whose place in the order has gone by waits for the next round.

    who: Creatures on the table, or a saved encounter.
    """
    old = new = fight_in(world)
    world, named = _named(dice, world, who)
    comers = []
    for each in named:
        place = old.place(each.name)
        if place and place.fled:
            world = world.put(each.with_sheet(side="foes") if place.fled == "foes" else each)
            new = new.marked(each.name, fled=None)
            dice.say(f"{each} is back in the fight.", each, public=True)
        elif not place and not each.out:
            comers.append(each)
    if new == old and not comers:
        raise Refused(f"{named[0]} is {'out' if named[0].out else 'in the fight already'}.")
    world, new = _enter(dice, world, new, tuple(comers), edge)
    names = [each.name for each in new.order]
    gone_by = names[: names.index(new.up)] if new.up else names
    for each in comers:
        late = each.name in gone_by
        new = new.marked(each.name, done=late)
        dice.say(f"{each} joins the fight{', from the next round' * late}.", each, public=True)
    return world.swap(old, new)


@action(example=(STARTED, "flee Wick"), card=lambda each: 0)
def flee(dice: Dice, world: World, creatures: Group | None = None) -> World:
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
    runners = [each for each in here if not fight.excuse(world, each)] or here
    for each in runners:
        if not each.standing:
            raise Refused(f"{each} is down, and cannot run.")
        ready(world, each)
        world.forbid(fight.excuse(world, each))
    return take_flight(dice, world, tuple(runners))


def _has_morale(creature: Creature) -> int:
    return 2 * (may_act(creature) and creature.sheet.morale is not None)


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
    world, broken = try_nerve(dice, world, tested, edge)
    return world, "breaks" if len(broken) == len(tested) else "some break" if broken else "holds"


@action(example=(STARTED, "end-fight"))
def end_fight(dice: Dice, world: World) -> World:
    """Call the fight off, as on a surrender. It ends by itself when a side has nobody standing."""
    return finish(dice, world)
