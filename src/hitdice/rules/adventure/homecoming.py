"""Home again: splitting the treasure, paying retainers, awarding XP, and banking."""

from hitdice.dice import Dice
from hitdice.errors import Refused
from hitdice.rules.adventure import spoils
from hitdice.rules.adventure.coin import roll_price
from hitdice.rules.adventure.experience import in_sight, share_xp, survivors
from hitdice.rules.adventure.journeys import DayCounted, with_day_counted
from hitdice.rules.adventure.load import tell_of_load
from hitdice.rules.adventure.town_tables import Town
from hitdice.rules.core import Common, Count, Creature, Group, World, action, counted, living, money
from hitdice.rules.core.carried_items import BANKED, in_coins
from hitdice.rules.core.wording import Bookkeeping
from hitdice.rules.core.world import Underground, come_out


@action(example=("loot 300gp", "home"))
def home(dice: Dice, world: World, *, bonus: Count = 0, among: Group = ()) -> World:
    """Come home: split the treasure, pay the retainers, and award XP for it and for monsters.

    Valuables are sold, and each share is banked. No time passes; a `journey` is the way back.

    bonus: More XP, to go into the same award.
    among: Who shares. Left out, the survivors of those who were there when any of it was won.
    """
    for each in survivors(world):
        world.forbid(world.keeps_up(each.name))
    worth, defeated = spoils.treasure_worth(world), spoils.defeated(world)
    has_been_out = bool(worth or defeated or world.first(Underground))
    if not (has_been_out or bonus or any(each.sheet.unpaid_days for each in survivors(world))):
        raise Refused("There is no treasure, wage or XP to settle; `loot` picks up treasure.")
    earners = [living(each).name for each in among or _earners(dice, world)]
    world = _split(dice, spoils.without_defeated(come_out(dice, world)), worth, earners)
    # A party that has not explored by turns has still been out for the day.
    least_days = 1 if has_been_out and not world.first(DayCounted) else 0
    for each in (e for e in survivors(world) if e.sheet.employer):
        least = least_days if each.name in earners else 0
        world = _paid(dice, world, world[each.name], max(each.sheet.unpaid_days, least))
    world = with_day_counted(world) if least_days else world
    for_treasure = worth * world.rules[Town].xp_per_gp // world.rules[Common].coins["gp"]
    parts = {
        "for treasure": for_treasure,
        "for monsters": sum(e.xp for e in defeated),
        "more": bonus,
    }
    if not (xp := sum(parts.values())):
        dice.say("The party has earned no XP.", public=True)
        return world
    listed = ", ".join(f"{points:,} {what}" for what, points in parts.items() if points)
    dice.say(f"The party has earned {xp:,} XP: {listed}.", public=True)
    return share_xp(dice, world, xp, tuple(world[name] for name in earners))


def _earners(dice: Dice, world: World) -> Group:
    there = spoils.winners(world)
    if not (found := tuple(e for e in survivors(world) if there is None or e.name in there)):
        raise Refused("Nobody who won any of it is alive; --among names who has it all the same.")
    for each in (e for e in survivors(world) if e not in found):
        dice.say(f"{each} came too late for a share, unless named with --among.", public=False)
    return in_sight(dice, found)


def share_of(creature: Creature) -> int:
    """As a percentage of a full share of the treasure."""
    sheet = creature.sheet
    if sheet.share is not None:
        return sheet.share
    return creature.rules[Town].retainer_share if sheet.employer else 100


def wage_of(retainer: Creature) -> str:
    return retainer.sheet.wage or retainer.rules[Town].wage


def _split(dice: Dice, world: World, worth: int, earners: list[str]) -> World:
    """Each has whole gold pieces, and the party's stores have what is over."""
    if not worth:
        return world
    rules, coins = world.rules, world.rules[Common].coins
    dice.say(f"The treasure comes to {money(worth, coins)}.", public=True)
    for each in world.party:
        if not each.alive and any(spoils.treasure_in(rules, each.pack)):
            dice.say(Bookkeeping(f"That includes what {each} was carrying."), each)
    world = world.put(*(e.but(pack=spoils.without_treasure(rules, e.pack)) for e in world.party))
    stores, over = spoils.without_treasure(rules, world.stores), worth
    sharers = [world[name] for name in earners if share_of(world[name])]
    whole = sum(map(share_of, sharers))
    for each in sharers:
        gp = worth * share_of(each) // whole // coins["gp"]
        dice.say(Bookkeeping(f"{each}'s share is {gp:,} gp, which is banked."), each)
        world, over = world.put(each.but(pack=each.pack.add(BANKED, gp))), over - gp * coins["gp"]
    for coin, count in in_coins(over, coins).items():
        stores = stores.add(coin, count)
    if over:
        dice.say(f"The odd {money(over, coins)} goes to the party's stores.", public=False)
    return world.but(stores=stores)


def _paid(dice: Dice, world: World, retainer: Creature, days: int) -> World:
    """By the employer, and then from the stores. What cannot be paid stays owing."""
    coins, name = world.rules[Common].coins, retainer.sheet.employer
    owed = days * roll_price(dice, world.rules, wage_of(retainer), "a day's wage")
    payers = [world[name]] if name in world and world[name].alive else []
    if not payers:
        dice.say(f"{retainer} has lost {name}; `set` their employer to another.", public=False)
    wage = f"{money(owed, coins)} for {counted(days, 'day')}"
    if world.funds(*payers) < owed:
        dice.say(f"{retainer} is still owed {wage}.", retainer)
        return world.put(retainer.with_sheet(unpaid_days=days))
    if owed:
        dice.say(
            Bookkeeping(f"{payers[0] if payers else 'The party'} pays {retainer} {wage}."), retainer
        )
    world = world.pay(owed, *payers)
    pack = world[retainer.name].pack
    for coin, count in in_coins(owed, coins).items():
        pack = pack.add(coin, count)
    return world.put(retainer.with_sheet(unpaid_days=0).but(pack=pack))


@action(example=("give Wick gp 200", "bank Wick"), each=True)
def bank(
    dice: Dice, world: World, characters: Group, gp: Count | None = None, *, withdraw: bool = False
) -> list[Creature]:
    """Leave gold in town, where it weighs nothing. Outside a dungeon it is spent like any other.

    gp: How much. Left out, all of it.
    withdraw: Take it out to carry.
    """
    world.forbid(world.first(Underground) is not None and "The party is in a dungeon; go `home`.")
    source, target = (BANKED, "gp") if withdraw else ("gp", BANKED)
    changed = []
    for each in characters:
        held = each.pack.count(source)
        if (moved := held if gp is None else gp) > held:
            raise Refused(f"{each} has {held:,} {source}, not {moved:,}.")
        changed.append(each.but(pack=each.pack.add(source, -moved).add(target, moved)))
        dice.say(Bookkeeping(f"{each} has {changed[-1].pack.count(BANKED):,} gp banked."), each)
        tell_of_load(dice, each, changed[-1])
    return changed
