"""A spreadsheet's characters as one order, so that none is half imported."""

import re
from collections.abc import Sequence

from hitdice.campaign import Order
from hitdice.errors import Refused
from hitdice.formats.monster_orders import (
    DICE_IN_TEXT,
    after_trial,
    as_one_order,
    given_args,
    name_without_figures,
    typed_scores,
)
from hitdice.formats.party.rows import PartyRow
from hitdice.formats.variants import with_variants
from hitdice.names import fold
from hitdice.rules.core import Common, Rules, World
from hitdice.rules.core.pack import in_coins

_DEAD = re.compile(r"(^|; )(state|status): dead(;|$)", re.I)


def add_party(rows: Sequence[PartyRow], world: World, source: str = "The party") -> Order:
    """Add a spreadsheet's characters, with their hurts and their coin. A bad row is named."""
    orders = []
    for row in rows:
        try:
            for order in _member(row, world):
                world = after_trial(order, world)
                orders.append(order)
        except Refused as error:
            raise Refused(f"{source}, row {row.row} ({row.name}): {error}") from None
    return as_one_order(orders)


def _member(row: PartyRow, world: World) -> list[Order]:
    named = with_variants(Order("add", given_args({"health": row.health})), world, paths=False)
    house = world.house.with_variant(*named.variants) if named.variants else world.house
    rules = house.rules(named.args.get("health", ""))
    weapon, *spare = re.split(r"[,;/&]| or | and ", row.weapon or "")
    notes = [row.notes, spare and f"Weapons: {row.weapon}"]
    scores = (row.strength, row.intelligence, row.wisdom, row.dexterity, row.constitution)
    args = {
        "name": row.name,
        "class": row.character_class,
        "level": row.level,
        "scores": typed_scores(*scores, row.charisma),
        "hp": row.max_hp or (row.hp if (row.hp or 0) > 0 else None),
        "ac": row.ac,
        "attack": row.attack,
        "armour": _armour(row.armour or "", rules),
        "shield": "yes" if row.shield or "shield" in fold(row.armour or "") else None,
        "attacks": _weapon(weapon),
        "medical": "yes" if row.medic else None,
        "notes": "; ".join(each for each in notes if each),
    }
    orders = [named.but(args=given_args(args) | named.args)]
    if row.hp not in (None, args["hp"]) and "hp" in rules.health.State.__struct_fields__:
        orders.append(Order("set", {"creatures": row.name, "key": "hp", "value": str(row.hp)}))
    if _DEAD.search(row.notes or ""):
        orders.append(Order("set", {"creatures": row.name, "key": "death", "value": "died"}))
    coins = rules[Common].coins
    for coin, count in in_coins(round((row.coin or 0) * coins["gp"]), coins).items():
        orders.append(Order("give", {"holder": row.name, "item": coin, "count": str(count)}))
    return orders


def _armour(cell: str, rules: Rules) -> str:
    """`Chainmail` and `plate armour` are the table's chain and plate."""
    plain = re.sub(r"-?(mail|armou?r)$", "", fold(cell))
    if plain in ("no", "unarmoured", "unarmored", "robe", "robes", "clothes", "shield"):
        return ""
    return next((e for e in rules[Common].armour if fold(e) in (fold(cell), plain)), cell)


def _weapon(cell: str) -> str:
    """`Sword`, `sword (1d8)` or `+1 sword` as an attack."""
    if not cell.strip() or fold(cell) == "none":
        return ""
    dice, rest = DICE_IN_TEXT.search(cell), DICE_IN_TEXT.sub("", cell)
    plus, name = re.search(r"[-+]\d", rest), name_without_figures(rest) or "weapon"
    if not dice:
        return f"{plus[0]} {name}" if plus else name
    # Dice that are written out already hold the plus.
    return f"{name} {dice[0]} {'@' + plus[0] if plus else ''}".strip()
