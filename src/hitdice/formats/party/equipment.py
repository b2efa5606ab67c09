"""A party sheet's weapon and armour cells, which hold more than a name."""

import re
from collections.abc import Iterable

from hitdice.formats.statlines.printed_dice import ROLL
from hitdice.formats.statlines.rider_powers import name_without_figures
from hitdice.forms.scalars import plain_text, read_amount
from hitdice.names import fold

_PLUS = re.compile(r"(?<![(\d])[-+]\d(?![\dd-])")
_SHIELD = re.compile(r"(?:[&,/]|\+(?!\d)|\band\b|\bwith\b)? *(?<!no )\bshield\b")
_UNARMOURED = ("", "no", "unarmoured", "unarmored", "robe", "robes", "clothes")


def read_weapon(cell: str) -> tuple[str, bool]:
    """The first weapon in a cell as `add` takes it, and whether the cell says any more."""
    text = re.sub(r"(?<=[^\W\d]{2})-(?=\d*[-d]\d)", " ", re.sub("[−‐-―]", "-", cell[:200]))
    first, *spare = re.split(r"(?:[,;/&]| or | and )(?! ?\d*[-d]\d)", text)
    roll, rest = ROLL.search(first), ROLL.sub("", first, count=1).replace("()", "")
    found = _PLUS.search(re.sub(r"\((?=[-+])", " ", rest))
    plus, dice = found[0] if found else "", read_amount("damage", roll[0]) if roll else ""
    name = name_without_figures(re.sub(r"\(.*", "", ROLL.sub("", first))) or "weapon"
    says_more = bool(spare or re.search(r"[\d(]", _PLUS.sub("", rest)))
    if plus and plus[0] in dice:
        # In `sword +1 (2-9)` the damage already holds the plus.
        return f"{name} {dice} @{plus}", says_more
    return f"{plus} {name} {dice}".strip(), says_more


def read_armour(cell: str, known: Iterable[str]) -> tuple[str, int, bool]:
    """The armour in `Plate mail +1 and shield`, its magic plus, and whether there is a shield."""
    text, shields = _SHIELD.subn(" ", plain_text(cell[:200]))
    plus, name = sum(map(int, _PLUS.findall(text))), _PLUS.sub("", text).strip(" ,&")
    plain = re.sub(r"-?(mail|armou?r)$", "", fold(name))
    name = "none" if plain in _UNARMOURED and name != "mail" else name
    name = next((each for each in known if fold(each) in (fold(name), plain)), name)
    return name, plus, shields > 0
