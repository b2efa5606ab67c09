"""Which of a monster's attacks are made with a weapon."""

import re

from hitdice.formats.statlines.attack_lists import is_by_weapon
from hitdice.formats.statlines.records import Attack
from hitdice.rules.core import DEFAULT_SYSTEM, TableRules, by_the_book, weapon_named

WIELDED = re.compile(r"weapon|club|rock|boulder|sword|axe|spear|dagger|staff|mace|bow\b", re.I)


def is_weapon(attack: Attack) -> bool:
    """Whether the weapon tables give its damage."""
    rules = by_the_book(DEFAULT_SYSTEM)
    name, _ = weapon_named(rules, attack.name or "")
    return is_by_weapon(attack) or name in rules[TableRules].weapons


def is_wielded(attack: Attack) -> bool:
    return is_weapon(attack) or bool(WIELDED.search(attack.name or ""))
