"""Starting a fight, and taking a place in its order."""

from collections.abc import Iterable
from typing import Annotated, Literal

from hitdice.dice import Dice, parse
from hitdice.errors import Refused
from hitdice.rules.core import (
    EVEN,
    Among,
    Edge,
    Group,
    Roll,
    Side,
    TableRules,
    Task,
    World,
    action,
)
from hitdice.rules.fight.decisions import (
    initiative,
    precedence,
    side_initiative,
    surprised,
)
from hitdice.rules.fight.encounters import Encounter, meet, saved_as
from hitdice.rules.fight.state import Fight, Place, fight_in, side_of

Who = Annotated[str, Among(lambda rules: ("foes",), creatures=True)]
Surprise = Literal["nobody", "party", "foes", "roll", "roll-party", "roll-foes"]
SIDES: tuple[Side, Side] = ("party", "foes")
STARTED = "fight Orc --rolls 9,7,5,1"


@action(example="fight")
def fight(
    dice: Dice,
    world: World,
    edge: Edge,
    against: Who = "",
    *,
    surprise: Surprise = "nobody",
    chance: Roll = "",
    without: Group | None = None,
) -> World:
    """Start a fight, and roll initiative.

    Then `hit` attacks for whoever is up, `foes` plays the monsters and `next` moves on. Any other
    action can be used at any time, in turn or out of it. A modifier or advantage goes to the
    party's initiative.

    against: A saved encounter, or creatures on the table. Left out, it is every foe in sight.
    surprise: The side that loses the first round; `roll` rolls for both, or name one to roll for.
    chance: The odds on that roll, such as 3-in-6, if not the usual.
    without: Those who stay out of it.
    """
    if under_way := world.first(Fight):
        raise Refused(
            f"A fight is under way, in round {under_way.round}; `join` it, or `end-fight` first."
        )
    if chance and not (surprise.startswith("roll") and parse(chance).chance):
        raise Refused("--chance takes odds such as 3-in-6, and goes with --surprise roll.")
    world, foes = _named(dice, world, against) if against else (world, _in_sight(dice, world))
    if friends := [each for each in foes if each.in_party]:
        raise Refused(f"{friends[0]} is in the party; `set` their side to foes first.")
    world = world.put(*(each.with_sheet(side="foes") for each in foes))
    names = {e.name for e in (*world.party, *foes)} - {each.name for each in without or ()}
    fighters = tuple(each for each in world.creatures if each.name in names and not each.out)
    for side, hint in zip(SIDES, ("", "; `add` some, or name a saved encounter"), strict=True):
        if not any(each.standing and side_of(each) == side for each in fighters):
            raise Refused(f"None of the {side} is standing to fight{hint}.")
    dice.say("A fight begins.", public=True)
    caught = tuple(side for side in SIDES if _caught(dice, world, fighters, side, surprise, chance))
    world, begun = _enter(dice, world, Fight(since=world.clock, surprised=caught), fighters, edge)
    order = ", ".join(f"{each.name} ({each.initiative})" for each in begun.order)
    dice.say(f"Turn order: {order}.", public=False)
    world = world.with_(begun)
    for task in world.all(Task):
        world = task.settle(dice, world)  # Sleepers wake before the first turn is called.
    return world.swap(begun, begun.onward(dice, world))


def _named(dice: Dice, world: World, text: str) -> tuple[World, Group]:
    """The monsters of a saved encounter, brought on if need be, or else creatures by name."""
    if saved := saved_as(world, text):
        fight = world.first(Fight)
        if idle := [e for e in saved.on_table(world) if not (fight and fight.keeps_up(e.name))]:
            return world, tuple(idle)
        met = meet(dice, world, text)
        return met, met.creatures[len(world.creatures) :]
    try:
        return world, world.group(text)
    except Refused as refusal:
        if names := [each.name for each in world.all(Encounter)][:12]:
            raise Refused(f"{refusal} The saved encounters: {', '.join(names)}.") from None
        raise


def _in_sight(dice: Dice, world: World) -> Group:
    foes = [each for each in world.creatures if side_of(each) == "foes" and not each.out]
    chosen = [each for each in foes if not each.sheet.hidden] or foes
    if lurking := ", ".join(each.name for each in foes if each not in chosen):
        dice.say(f"Hidden, and out of it until they `join`: {lurking}.", public=False)
    return tuple(chosen)


def _caught(
    dice: Dice, world: World, fighters: Group, side: Side, surprise: Surprise, chance: str
) -> bool:
    rolled = surprise in ("roll", f"roll-{side}")
    caught = surprised(dice, world.rules, side, chance) if rolled else surprise == side
    if caught:
        who = "party is" if side == "party" else "foes are"
        in_sight = any(side_of(each) == side and not each.sheet.hidden for each in fighters)
        dice.say(f"The {who} surprised, and will not act in round 1.", public=in_sight)
    return caught


def _enter(
    dice: Dice, world: World, fight: Fight, comers: Group, edge: Edge
) -> tuple[World, Fight]:
    """Give each a place in the order. With initiative by side, each takes that of its side."""
    sides = {each.side: each.initiative for each in fight.order}
    places = {each.name: each for each in fight.order}
    edges = {"party": edge, "foes": edge if fight.order else EVEN}
    if by_side := world.rules[TableRules].initiative == "side":
        sides = {
            e: sides[e] if e in sides else side_initiative(dice, world.rules, e, edges[e])
            for e in SIDES
        }
    for each in comers:
        roll = sides[side_of(each)] if by_side else initiative(dice, each, edges[side_of(each)])
        places[each.name] = Place(each.name, roll, side_of(each))
    world = world.put(*(each.system.before_fight(each) for each in comers))
    return world, fight.but(order=_ordered(world, places.values()))


def _ordered(world: World, places: Iterable[Place]) -> tuple[Place, ...]:
    listed = {each.name: at for at, each in enumerate(world.creatures)}

    def rank(place: Place) -> tuple[int, bool, int]:
        return precedence(place.initiative, place.side == "party", listed[place.name])

    return tuple(sorted(places, key=rank))


@action(example=(STARTED, "add Wolf --hd 2", "join Wolf"))
def join(dice: Dice, world: World, who: Who, edge: Edge) -> World:
    """Bring latecomers into the fight, or back into it.

    One whose place in the order has gone by waits for the next round.

    who: Creatures on the table, or a saved encounter.
    """
    old = new = fight_in(world)
    world, named = _named(dice, world, who)
    comers, back = [], []
    for each in named:
        place = old.place(each.name)
        if place and place.gone:
            world = world.put(each.with_sheet(side="foes") if place.side == "foes" else each)
            new = new.marked(each.name, gone=False)
            back.append(each)
        elif not place and not each.out:
            comers.append(each)
    if not back and not comers:
        raise Refused(f"{named[0]} is {'out' if named[0].out else 'in the fight already'}.")
    world, new = _enter(dice, world, new, tuple(comers), edge)
    names = [each.name for each in new.order]
    gone_by = names[: names.index(new.up)] if new.up else names
    for each in (*back, *comers):
        late = each.name in gone_by or new.placed(each).done
        new = new.marked(each.name, done=late)
        how = "is back in" if each in back else "joins"
        when = ", from the next round" if late else ""
        dice.say(f"{each} {how} the fight{when}.", each, public=True)
    return world.swap(old, new)


@action(name="initiative", example=(STARTED, "initiative Orc 12"), card=lambda each: 0)
def reorder(
    dice: Dice, world: World, creatures: Group, edge: Edge, score: int | None = None
) -> World:
    """Move creatures in the turn order. Nobody gains or loses a turn by it.

    score: Their new initiative. Left out, they roll again.
    """
    old = new = fight_in(world)
    for each in creatures:
        old.placed(each)
        roll = initiative(dice, each, edge) if score is None else score
        dice.say(f"{each} has initiative {roll}.", each, public=False)
        new = new.marked(each.name, initiative=roll)
    return world.swap(old, new.but(order=_ordered(world, new.order)))
