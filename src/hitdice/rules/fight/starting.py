"""Starting a fight, and taking a place in its order."""

from collections.abc import Iterable
from typing import Annotated, Literal

from hitdice.dice import Dice, parse
from hitdice.engine.sequence.steps import Member, precedence
from hitdice.errors import Refused
from hitdice.rules.core import (
    Among,
    Common,
    Edge,
    Group,
    Roll,
    Side,
    TableRules,
    Task,
    World,
    action,
)
from hitdice.rules.fight import at_table, sequence
from hitdice.rules.fight.circumstances import SIDES, side_of
from hitdice.rules.fight.encounter_actions import meet
from hitdice.rules.fight.encounters import Encounter, saved_as
from hitdice.rules.fight.initiative import enter, initiative
from hitdice.rules.fight.lineup import Place
from hitdice.rules.fight.outline import CERTAIN
from hitdice.rules.fight.quivers import with_quivers_filled
from hitdice.rules.fight.state import Fight, fight_in
from hitdice.rules.fight.tactics import Distance, Width

Who = Annotated[str, Among(lambda rules: ("foes",), creatures=True, several=True)]
Surprise = Literal["nobody", "party", "foes", "roll", "roll-party", "roll-foes"]
STARTED = "fight Orc --rolls 9,7,5,1"


@action(example="fight")
def fight(
    dice: Dice,
    world: World,
    edge: Edge,
    against: Who = "",
    *,
    surprise: Surprise | None = None,
    chance: Roll = "",
    without: Group | None = None,
    width: Width = 0,
    distance: Distance | None = None,
) -> World:
    """Start a fight, and roll initiative.

    Then `hit` attacks for whoever is up, `foes` plays the monsters and `next` moves on. Any other
    action can be used at any time, in turn or out of it. A modifier or advantage goes to the
    party's initiative. Archers who carry no arrows split those in the party's stores.

    against: A saved encounter, or creatures on the table. Left out, it is every foe in sight.
    surprise: The side that loses the first round; `roll` rolls for both, or name one to roll for.
    chance: The odds on that roll, such as 3-in-6, if not the usual.
    without: Those who stay out of it.
    width: How many of each side, in marching order, are in melee. Left out, everyone is.
    distance: The opening rounds in which only missiles and spells tell.
    """
    if under_way := world.first(Fight):
        raise Refused(
            f"A fight is under way, in round {under_way.round}; `join` it, or `end-fight` first."
        )
    saved = saved_as(world, against) or Encounter(name="")
    surprise = surprise or saved.surprised or "nobody"
    distance = saved.distance if distance is None else distance
    if chance and not (surprise.startswith("roll") and parse(chance).chance):
        raise Refused("--chance takes odds such as 3-in-6, and goes with --surprise roll.")
    world, foes = _named(dice, world, against) if against else (world, _in_sight(dice, world))
    if friends := [each for each in foes if each.in_party]:
        raise Refused(f"{friends[0]} is in the party; `set` their side to foes first.")
    world = with_quivers_filled(world.put(*(each.with_sheet(side="foes") for each in foes)))
    names = {e.name for e in (*world.party, *foes)} - {each.name for each in without or ()}
    fighters = tuple(each for each in world.creatures if each.name in names and not each.out)
    for side, hint in zip(SIDES, ("", "; `add` some, or name a saved encounter"), strict=True):
        if not any(each.standing and side_of(each) == side for each in fighters):
            raise Refused(f"None of the {side} is standing to fight{hint}.")
    dice.say("A fight begins.", public=True)
    places = tuple(Place(each.name, 0, side_of(each)) for each in fighters)
    world = world.with_(Fight(since=world.clock, order=places, width=width, distance=distance))
    chances = tuple(_chance(world, side, surprise, chance) for side in SIDES)
    outline = at_table.outline_at(world, surprise=chances, edge=edge)
    world, _ = at_table.run(dice, world, sequence.opening, outline=outline)
    begun = fight_in(world)
    _tell_opening(dice, world, begun)
    for task in world.all(Task):
        world = task.settle(dice, world)  # Sleepers wake before the first turn is called.
    return world.swap(begun, begun.onward(dice, world))


def _named(dice: Dice, world: World, text: str) -> tuple[World, Group]:
    """The monsters of a saved encounter, brought on if need be, or else creatures by name."""
    if saved := saved_as(world, text):
        fight = world.first(Fight)
        if idle := [e for e in saved.on_table(world) if not (fight and fight.keeps_up(e.name))]:
            met = meet(dice, world, text) if saved.is_room else world
            return met, (*idle, *met.creatures[len(world.creatures) :])
        met = meet(dice, world, text)
        if len(met.creatures) == len(world.creatures):
            why = f"; {saved.history}" if saved.fates else ""
            raise Refused(f"{saved.name} has no monsters to fight{why}.")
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


def _chance(world: World, side: Side, surprise: Surprise, chance: str) -> str:
    if surprise in ("roll", f"roll-{side}"):
        return chance or world.rules[Common].surprise
    return CERTAIN if surprise == side else ""


def _tell_opening(dice: Dice, world: World, fight: Fight) -> None:
    for side in fight.surprised:
        who = "party is" if side == "party" else "foes are"
        in_sight = any(not each.sheet.hidden for each in fight.present(world, side))
        dice.say(f"The {who} surprised, and will not act in round 1.", public=in_sight)
    is_rolled = world.rules[TableRules].initiative != "alternate"
    order = (f"{e.name} ({e.initiative})" if is_rolled else e.name for e in fight.order)
    dice.say(f"Turn order: {', '.join(order)}.", public=False)


def _admit(
    dice: Dice, world: World, fight: Fight, comers: Group, edge: Edge
) -> tuple[World, Fight]:
    """Give latecomers places in the order. Unless each rolls, that goes by the rest of the side."""
    places, way = list(fight.order), world.rules[TableRules].initiative
    for each in comers:
        theirs = [place.initiative for place in places if place.side == side_of(each)]
        if way == "individual":
            score = initiative(dice, each, edge)
        else:
            score = min(theirs, default=0) - (1 if way == "alternate" else 0)
        places.append(Place(each.name, score, side_of(each)))
    world = world.put(*(enter(0, dice, each) for each in comers))
    return world, fight.but(order=_ordered(world, places))


def _ordered(world: World, places: Iterable[Place]) -> tuple[Place, ...]:
    listed = {each.name: at for at, each in enumerate(world.creatures)}

    def rank(place: Place) -> tuple[int, Member]:
        return precedence(place.initiative, Member(SIDES.index(place.side), listed[place.name]))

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
    world, new = _admit(dice, world, new, tuple(comers), edge)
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
