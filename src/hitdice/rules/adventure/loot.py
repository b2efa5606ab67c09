"""Picking up treasure, and sharing out its weight."""

import re
from typing import Annotated

from hitdice.dice import Dice
from hitdice.errors import Refused
from hitdice.forms.scalars import read_name, read_number
from hitdice.rules.adventure.coin import read_price
from hitdice.rules.adventure.load import tell_of_load
from hitdice.rules.adventure.spoils import Spoils, with_winners
from hitdice.rules.core import Among, Creature, Group, Item, Rules, TableRules, World, action
from hitdice.rules.core.carried_items import LOOTED

_AMOUNTS = ("50 gp", "100 gp", "250 gp", "500 gp", "1000 gp", "500 sp", "1000 sp")
_METALS = re.compile(r"\b(?:([pgesc])(?:latinum|old|lectrum|ilver|opper))(?: pieces)?$", re.I)
_COIN = re.compile(r"d?\d[-+*x×d\d,. ]*(?:[a-z]p)?", re.I)
_VALUABLE = re.compile(r"(?:(\d+) )?(.+?) worth (.+?)(?: each)?", re.I)
_MOST_HANDFULS = 60


@action(example="loot 300gp")
def loot(
    dice: Dice,
    world: World,
    treasure: Annotated[str, Among(lambda rules: _AMOUNTS)],
    *,
    worth: str = "",
    oversized: bool = False,
    by: Group = (),
    stores: bool = False,
) -> World:
    """Pick up treasure. It weighs on those who carry it, until `home` splits it and gives XP.

    treasure: Such as 300gp, or "2d6x100 sp, 2 gems worth 50gp".
    worth: What each will fetch, if the treasure is one kind of valuable.
    oversized: Each valuable is worth a whole point of encumbrance.
    by: Who carries it. Left out, it is shared so as to slow the party least.
    stores: It goes in the party's stores, as on a mule.
    """
    if by and stores:
        raise Refused("Name who carries it or put it in the --stores, not both.")
    if strangers := [each for each in by if not each.in_party]:
        raise Refused(f"{strangers[0]} is not in the party.")
    listed = [f"{treasure} worth {worth}"] if worth else re.split(r";|,(?!\d{3}\b)", treasure)
    found = [_item(dice, world.rules, each.strip(), oversized) for each in listed if each.strip()]
    able = (each for each in world.party if not each.unable and not each.sheet.hidden)
    bearers = [] if stores else [each.name for each in by or able]
    after = world
    for each in found:
        dice.say(f"The party finds {each.count:,} {each.name.removeprefix(LOOTED)}.", public=True)
        after = _carried(after, each, bearers)
    for name in bearers:
        tell_of_load(dice, world[name], after[name])
    return with_winners(after, after.first(Spoils) or Spoils())


def _item(dice: Dice, rules: Rules, text: str, oversized: bool) -> Item:
    text = _METALS.sub(lambda metal: f"{metal[1].lower()}p", text)
    if valuable := _VALUABLE.fullmatch(text):
        amount, coin = read_price(rules, valuable[3])
        name = read_name(f"{valuable[2]} worth {dice.roll(amount, why='its worth')} {coin}")
        return Item(name, read_number("The count", valuable[1] or "1", least=1), oversized)
    if oversized or not _COIN.fullmatch(text):
        raise Refused(f"Say what that is --worth: {text}. Coin is typed as 300gp.")
    amount, coin = read_price(rules, text)
    return Item(LOOTED + coin, dice.roll(amount, why=coin))


def _carried(world: World, item: Item, bearers: list[str]) -> World:
    """A handful at a time, each to whoever is then the least slowed."""
    if not bearers:
        return world.but(stores=world.stores.add(item.name, item.count, item.oversized))
    least = world.rules[TableRules].coins_per_item if item.name.startswith(LOOTED) else 1
    handful = least * max(1, -(-item.count // (least * _MOST_HANDFULS)))
    for taken in range(0, item.count, handful):
        count = min(handful, item.count - taken)
        packs = {name: world[name].pack.add(item.name, count, item.oversized) for name in bearers}
        laden = (world[name].but(pack=pack) for name, pack in packs.items())
        world = world.put(min(laden, key=lambda each: _burden(each, item)))
    return world


def _burden(bearer: Creature, item: Item) -> tuple[bool, int, int]:
    is_overloaded = bearer.system.load(bearer) == "overloaded"
    return is_overloaded, bearer.encumbrance, bearer.pack.count(item.name)
