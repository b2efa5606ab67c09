"""The party as CSV."""

from hitdice.formats.spreadsheet import Cell, write_csv
from hitdice.rules.core import ABILITIES, Common, Creature, World

_HEADINGS = ("Name", "Class", "Level", *map(str.title, ABILITIES), "HP", "Max HP", "AC (ascending)")
_HEADINGS += ("Attack bonus", "Armour", "Shield", "Weapon", "Health", "Medic", "Gold")
_HEADINGS += ("State", "Gear", "Notes")


def party_csv(world: World) -> bytes:
    """The party, as a spreadsheet opens it and as `import` reads it."""
    return write_csv(_HEADINGS, map(_row, world.party)).encode("utf-8-sig")


def _row(creature: Creature) -> list[Cell]:
    sheet, summary, coins = creature.sheet, creature.summary, creature.rules[Common].coins
    hp = next((each for each in summary.gauges if each.label == "HP"), None)
    state = [summary.headline, *(each.text for each in summary.marks if not each.secret)]
    gear = [f"{each.count} {each.name}" for each in creature.pack.items if each.name not in coins]
    return [
        *(sheet.name, sheet.class_, sheet.level),
        *(score if creature.system.has_scores else None for score in sheet.scores),
        *((hp.value, hp.most) if hp else (None, None)),
        *(creature.ac, creature.attack_bonus, sheet.armour, sheet.shield),
        *(", ".join(map(str, sheet.attacks)), creature.rules.name, sheet.medical),
        creature.pack.worth(coins) / coins["gp"],
        *("; ".join(state), ", ".join(gear), sheet.notes),
    ]
