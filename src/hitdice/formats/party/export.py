"""The party as CSV."""

from msgspec import Struct, json
from msgspec.structs import fields

from hitdice.formats.spreadsheet import Cell, write_csv
from hitdice.rules.adventure.sheet_values import values
from hitdice.rules.core import ABILITIES, Common, Condition, Creature, World
from hitdice.rules.core.carried_items import in_coins

OVERSIZED = " (oversized)"
OWN_COLUMNS = {"AC (ascending)": "ascending_ac", "State": "state", "Gear": "gear"}
"""The headings, with their fields, that together tell an export from a sheet made by hand."""
EXTRAS = "Other values"
_HEADINGS = ("Name", "Class", "Level", *map(str.title, ABILITIES), "HP", "Max HP", "AC (ascending)")
_HEADINGS += ("Attack bonus", "Armour", "Shield", "Weapon", "Health", "Medic", "Gold")
_HEADINGS += ("State", "Gear", "Notes", "XP", EXTRAS)
_IN_COLUMNS = ("class", "level", "armour", "shield", "attacks", "medical", "notes", "xp")


class Extras(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """What a character has that no other column holds."""

    values: dict[str, str] = {}
    habits: dict[str, str] = {}
    conditions: tuple[Condition, ...] = ()


def party_csv(world: World) -> bytes:
    """The party, as a spreadsheet opens it and as `import` reads it."""
    return write_csv(_HEADINGS, map(_row, world.party)).encode("utf-8-sig")


def _row(creature: Creature) -> list[Cell]:
    sheet, summary, coins = creature.sheet, creature.summary, creature.rules[Common].coins
    hp = next((each for each in summary.gauges if each.label == "HP"), None)
    state = [summary.headline, *(each.text for each in summary.marks if not each.secret)]
    gear = [
        f"{each.count} {each.name}{OVERSIZED if each.oversized else ''}"
        for each in creature.pack.items
        if each.name not in coins
    ]
    shown = (*_IN_COLUMNS, "hp", "max-hp", "base-hp") if hp else _IN_COLUMNS
    others = {key: text for key, text in _set_values(creature).items() if key not in shown}
    conditions = tuple(each for each in creature.conditions if not each.secret)
    extras = Extras(others, dict(sheet.habits), conditions)
    return [
        *(sheet.name, sheet.class_, sheet.level),
        *(score if creature.system.has_scores else None for score in sheet.scores),
        *((hp.value, hp.most) if hp else (None, None)),
        *(creature.ac, creature.attack_bonus, sheet.armour, sheet.shield),
        *(values(creature)["attacks"], creature.rules.name, sheet.medical, _gold(creature)),
        *("; ".join(state), ", ".join(gear), sheet.notes, sheet.xp, json.encode(extras).decode()),
    ]


def _gold(creature: Creature) -> float | str:
    """A number of gp, unless that would come back as other coins."""
    coins, pack = creature.rules[Common].coins, creature.pack
    held = {coin: pack.count(coin) for coin in coins if pack.count(coin)}
    if held == in_coins(pack.worth(coins), coins):
        return pack.worth(coins) / coins["gp"]
    return " ".join(f"{count} {coin}" for coin, count in held.items())


def _set_values(creature: Creature) -> dict[str, str]:
    """The values that are not their defaults, in an order in which `set` can restore them."""
    typed = values(creature)
    sheet, health, rest = (
        [each.name for each in fields(part) if getattr(part, each.name) != each.default]
        for part in (creature.sheet, creature.health, creature)
    )
    # The measures list a maximum before the number that it caps.
    keys = (name.replace("_", "-") for name in (*sheet, *creature.system.measures, *health, *rest))
    return {key: typed[key] or "none" for key in keys if key in typed}
