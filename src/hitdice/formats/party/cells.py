"""What the columns of a party sheet are called, and how their cells are read."""

import re
from decimal import Decimal
from unicodedata import normalize

from hitdice.errors import Refused

SCORES = ("strength", "intelligence", "wisdom", "dexterity", "constitution", "charisma")
_HEADINGS = {score: f"{score}|{score[:3]}|{score[:3]} score|{score} score" for score in SCORES} | {
    "name": "name|names|character|characters|character name|char name|char|pc|pc name|hero",
    "character_class": "class|character class|race class",
    "level": "level|lvl|lv|lev",
    "class_level": "class level|class lvl|class and level",
    "hp": "hp|hit points|hitpoints|current hp|hp current|cur hp|hp now|hp max hp|hp cur max"
    "|hp current max|current hit points",
    "max_hp": "max hp|hp max|maximum hp|hp maximum|max hit points|hit points max|mhp|total hp",
    "ac": "ac|armour class|armor class",
    "ascending_ac": "aac|ascending ac|ac ascending|ac asc",
    "descending_ac": "dac|descending ac|ac descending|ac desc",
    "attack": "attack|attack bonus|atk|atk bonus|ab|bab|to hit",
    "thac0": "thac0|thaco",
    "armour": "armour|armor|armour worn|armor worn",
    "shield": "shield",
    "weapon": "weapon|weapons|main weapon",
    "health": "health|health system|system",
    "medic": "medic|medical|medical skill",
    "coin": "coin|coins|gp|gold|gold pieces|money|purse|coin gp|gold gp|money gp",
    "notes": "notes|note|comments|comment|remarks",
}
_FIELDS = {
    heading.replace(" ", ""): field
    for field, headings in _HEADINGS.items()
    for heading in headings.split("|")
}
_INITIALS = dict(zip(("s", "i", "w", "d", "c", "ch"), SCORES, strict=True)) | {"co": "constitution"}
_BLANK = {"", "-", "–", "—", "?", "n/a", "na", "null", "nan"}
_YES = {"yes", "y", "true", "x", "1", "+1", "✓", "✔", "☑", "✅", "shield"}
_NO = {"no", "n", "false", "0", "none", "☐"}
_WHOLE = re.compile(
    r"([-+]?\d{1,4})(?:[.,]0{1,2})?(?:st|nd|rd|th| ?hp)?(?: ?[(\[].*[)\]]| [-+]\d)?"
)
_DATE = re.compile(r"\d{4}-\d\d-\d\d.*|\d\d?-[a-z]{3}|[a-z]{3}-\d\d?|\d+[/.]\d+[/.]\d{4}")
_GOLD = {"gp": "1", "g": "1", "gold": "1", "ep": "0.5", "sp": "0.1", "cp": "0.01", "pp": "5"}
_SUM = re.compile(rf"(\d(?:[\d.,' ]{{0,14}}\d)?) ?({'|'.join(_GOLD)}|$)\b[ ,+]*")


def field_of(heading: str) -> str | None:
    """The field that a column heading names."""
    return _FIELDS.get("".join(filter(str.isalnum, heading[:60].casefold())))


def fields_of(headings: list[str]) -> list[str | None]:
    """The field under each heading. Initials count only as all six: D, W and S are saves too."""
    fields = [field_of(each) if each else None for each in headings]
    initials = [_INITIALS.get(each.strip().lower()) for each in headings]
    for at in range(len(headings) - 5):
        if initials[at] and set(initials[at : at + 6]) == set(SCORES):
            fields[at : at + 6] = initials[at : at + 6]
    return fields


def is_blank(cell: str) -> bool:
    return cell.lower() in _BLANK


def _plain(cell: str) -> str:
    return " ".join(re.sub("[−–]", "-", normalize("NFKC", cell[:200]).lower()).split())


def whole(cell: str, low: int, high: int) -> int:
    """The number in `13`, `13.0` or `13 (+1)`."""
    found = _WHOLE.fullmatch(_plain(cell))
    if found and low <= int(found[1]) <= high:
        return int(found[1])
    if _DATE.fullmatch(_plain(cell)):
        raise Refused("has been turned into a date; format the column as text and type it again")
    raise Refused(f"should be a whole number from {low} to {high}")


def hit_points(cell: str) -> tuple[int, int | None]:
    """Hit points now and, from `7/9`, `7 of 9` or `7 (9)`, at most."""
    both = re.fullmatch(r"(-?\d+) ?(?:/|of|\() ?(\d+)\)?(?: ?hp)?", _plain(cell))
    if both:
        return whole(both[1], -99, 9999), whole(both[2], 1, 9999)
    return whole(cell, -99, 9999), None


def tick(cell: str) -> bool:
    """A yes or a no."""
    answer = _plain(cell).rstrip("\ufe0f")
    if answer not in _YES | _NO:
        raise Refused("should be yes or no")
    return answer in _YES


def gold(cell: str) -> float:
    """The worth in gp of `30`, `1,200 gp` or `3 gp 5 sp`."""
    text = _plain(cell)
    if _SUM.sub("", text):
        raise Refused("should be an amount such as 30, 12.5 or 3 gp 5 sp")
    return float(sum(_amount(n) * Decimal(_GOLD[coin or "gp"]) for n, coin in _SUM.findall(text)))


def _amount(text: str) -> Decimal:
    # No coin is a thousandth of a gp, so three digits after a mark are thousands in any country.
    found = re.fullmatch(r"([1-9]\d{0,2}(?:[.,' ]\d{3})+|\d+)(?:[.,](\d{1,2}))?", text)
    if not found:
        raise Refused("should be an amount with at most two decimals")
    return Decimal(re.sub(r"\D", "", found[1]) + "." + (found[2] or "0"))
