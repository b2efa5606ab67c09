"""The labels that stat lines use, and where they stand in a text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hitdice.formats.statlines.records import squeeze

NUMBER = r"[-+<(\[]? ?\d"
ARMOURS = r"(?:as |like )?(?:un-?armou?red|none|leather|chain|plate|shield)"
CLASS_LEVEL = r"[a-z-]{1,12} ?\d"
# A verb in prose is followed by words alone; an attack has its dice close behind.
DICE_NEARBY = r"[^.;\n]{0,40}?(?:\(|\dd\d|\bd\d)"
POWER_WORDS = "poison|venom|paraly|petrif|drain|regenerat|immun"
NEVER = r"(?!)"

# field: its spellings, and how a value must start for the label to count without a colon.
FIELDS = {
    "ac": (
        "AC|AV|AAC|DAC|Armor Class|Armour Class|Ascending AC|Descending AC|Armor|Armour"
        "|Def|Defense|Defence",
        rf"{NUMBER}|{ARMOURS}|as |no hit|always|varie|variable|n/a|special|see ",
    ),
    "hd": (
        "HD|Hit Dice|Hit Die",
        rf"{NUMBER}|d\d|varie|variable|(?-i:[A-Z]){CLASS_LEVEL}|(?-i:[A-Z])\d",
    ),
    "hp": ("HP|HPs|Hit Points|HTK", r"\d"),
    "level": ("Level|Lvl|Lv|Class/Level", r"\d"),
    "class": ("Class", NEVER),
    "attacks": (
        "#A|#AT|#Att|#Atk|#Attacks|Att|Atk|Atks|Attk|AT|Attack|Attacks|No of Attacks|No Attacks"
        "|Number of Attacks|# of Attacks|Melee Attacks|Attack Rate",
        rf"{NUMBER}|none|nil|{DICE_NEARBY}",
    ),
    "damage": (
        "D|Dam|Dmg|DM|DG|Damage|Damage/Attack|Dmg/Att|Dmg/At|Damage/Att",
        r"\(?\d|d\d|by |special|spec\b|nil|none|weapon|see |[a-z]{2,12} \(?\d{1,2}[d~-]\d"
        r"|poison|paraly|petrif|(?:energy |level )?drain|disease|rust|charm|sleep|stun|death"
        r"|(?:[a-z-]{2,10} ?)?(?:sword|axe|bow|spear|mace|club|dagger|flail|hammer|staff)s?\b",
    ),
    "thac0": ("THAC0|THACO", rf"{NUMBER}|by\s"),
    "bonus": ("AB|BAB|Attack Bonus|Atk Bonus|To Hit|To-Hit|BHB", NUMBER),
    "move": (
        "MV|Move|Movement|Speed|Mov",
        rf"{NUMBER}|normal|as |fly|swim|standard|human|fast|slow|near|double|triple|close|far\b"
        r"|none",
    ),
    "save": (
        "SV|Save|Saves|Save As|Saving Throw|Saving Throws|ST",
        rf"\d|NM\b|NH\b|Fort\b|normal |as |by |(?!vs|or ){CLASS_LEVEL}|[a-z-]{{1,12}}: ?\d",
    ),
    "morale": ("ML|MRL|Morale|Mor", r"[-+]?\d|n/?a\b|(?:very )?[a-z]{4,10} \(\d"),
    "appearing": (
        "NA|No Appearing|Number Appearing|# Appearing|No Enc|No Encountered|#E|Enc|Wandering Group"
        "|Number Encountered|#AP|No App|Appearing|Encounters|Dungeon Enc|Wilderness Enc",
        r"d?\d",
    ),
    "special": (
        "Special|Special Attacks|Special Defenses|Special Defences|Abilities|Special Abilities"
        "|Magic Resistance|Missile Attacks",
        NEVER,
    ),
    "actions": ("Act|Action Dice", r"\dd\d\d|special"),
    "powers": ("Powers", NEVER),
    "spells": ("Spells|Spell", NEVER),
    "xp": (
        "XP Value|Level/XP|Level/XP Value|Challenge Level/XP"
        "|Experience|Experience Points|Experience Value|Exp",
        r"[a-z]{0,4}/?\d",
    ),
    "treasure": (
        "Treasure|Treasure Type|Treasure Class|Hoard Class|Hoard",
        r"\d|(?-i:[A-Z]{1,5})(?:$|[,;.\n])",
    ),
    "size": ("Size", NEVER),
    "aside": (
        "Alignment|Frequency|Rarity|% in Lair|% Lair|Lair Chance|Lair Probability"
        "|Intelligence|Senses|Psionic Ability"
        "|Climate/Terrain|Organization|Activity Cycle|Diet|Challenge Level|Equipment"
        "|Appearance|Wants|Voice|Disposition|Dis|Possessions|Init|Initiative|Scores"
        "|Listed as|Dexterity|Habitat|Lair Group|Environment",
        r"[-+]?\d|law|neutral|chao",
    ),
}
# Short labels that are labels wherever they stand, so long as they are in capitals.
CODES = {
    "special": "SA|SD|SP|SQ|MR",
    "xp": "XP|CL/XP|HDE/XP",
    "treasure": "TT|TC|HC|LOOT",
    "size": "SZ",
    "aside": "AL|CL|INT|DX",
}
_TELLING_WORDS = {
    "xp": r"\b[xe]\.?p\b|\bexp(?:erience|\b)",
    "morale": r"morale",
    "thac0": r"thac",
    "bonus": r"(?:attack|hit|d20|combat|fighting|melee) (?:bonus|mod)|to.hit",
    "damage": r"damage|\bdmg",
    "special": r"^spec(?:ial|\.) (?:trait|qualit|power|feature|rule|abilit|att|def)",
    "attacks": r"^(?!special).*(?:attacks|\batks?\b)",
}
VITAL = ("ac", "hd", "hp", "attacks", "damage", "morale", "thac0", "bonus")
# Spellings that are also everyday words count only where a field could begin.
UNMISTAKABLE = {"ac", "aac", "dac", "hd", "hp", "thac0", "thaco", "mv", "ml", "sv"}
UNMISTAKABLE |= {"att", "atk", "dmg"}


def _spelt(label: str) -> str:
    letters = re.escape(label).replace(r"\ ", r"\.?\s?").replace("/", " ?/ ?")
    letters = letters.replace("XP", r"X\.?P")
    return letters.replace(r"\#", "# ?")


_SPELLINGS = {key: spellings.split("|") for key, (spellings, _) in FIELDS.items()}
_CODES = {code: key for key, codes in CODES.items() for code in codes.split("|")}
KEYS = {squeeze(each): key for key, spellings in _SPELLINGS.items() for each in spellings}
KEYS |= {squeeze(code): key for code, key in _CODES.items()}
_STARTS = {key: re.compile(start, re.I) for key, (_, start) in FIELDS.items()}
_ALL = sorted([*_CODES, *(each for some in _SPELLINGS.values() for each in some)], key=len)
ANY_LABEL = "|".join(map(_spelt, reversed(_ALL)))
_LABEL = re.compile(
    rf"(?<![\w#'/])(?:(?P<label>{ANY_LABEL})(?![a-z])"
    r"\.?(?P<colon> ?[:=|])?\s?"
    r"|(?=\d{1,3}(?:[-+/]\d{1,2})? ?(?P<unit>HD|hp|Hit Dice|AC|ML|XP|attacks(?=;))\b"
    r"(?! ?:? ?[-+]?\d)))",
    re.I,
)
_SIZES = re.compile(r"(?:THAC[0O]|XP):? (?:\d+-\d+ HD: \d+, )*\d+-\d+ $")
"""What comes before the label in `THAC0 7-8 HD: 13`."""
_WORDS_THEN_HD = re.compile(r"[A-Za-z][A-Za-z ]{1,30}[,;] HD \d")
_LIST_OF_ATTACKS = re.compile(r"\n?.*\)\n.*\(\d*[d~]\d")
"""Under a heading. As a field's value, only its first line would be read."""
_BRACKETED = re.compile(r"\([^()]{0,160}\)")


class Label(NamedTuple):
    """A label found in the text. Its value begins at `end`."""

    key: str
    printed: str
    start: int
    end: int


def find_labels(text: str) -> list[Label]:
    """Every label, except those that only gloss a value, as in `AC 4 (AC 6 from behind)`."""

    def hide_gloss(bracketed: re.Match[str]) -> str:
        is_gloss = len(list(_scan(bracketed[0]))) < 2
        return re.sub("[a-zA-Z]", "~", bracketed[0]) if is_gloss else bracketed[0]

    return list(_scan(_BRACKETED.sub(hide_gloss, text)))


def _scan(text: str) -> Iterator[Label]:
    last = Label("", "", -1, -1)
    for found in _LABEL.finditer(text):
        label = squeeze(found["label"] or found["unit"])
        follows_label = found.start() == last.end and "\n" not in text[last.start : last.end]
        is_unit = not last.printed and text[max(0, last.end) : found.start()].strip().isdecimal()
        if (follows_label or (is_unit and KEYS.get(label) == last.key)) and not found["colon"]:
            continue
        if label in KEYS and _is_label(found, label):
            last = Label(KEYS[label], found["label"] or "", found.start(), found.end())
            yield last


def _is_label(found: re.Match[str], label: str) -> bool:
    text, start = found.string, found.start()
    before = text[max(0, start - 2) : start].rstrip(" ")[-1:]
    opens_field = before in "\n,;:|([]{."
    if found["unit"]:
        return opens_field and before != "."
    printed, after = found["label"], text[found.end() : found.end() + 60]
    if (
        KEYS[label] == "attacks"
        and text.endswith("## ", 0, start)
        and _LIST_OF_ATTACKS.match(after)
    ):
        return False
    if printed in _CODES:
        return bool(found["colon"]) or opens_field or label in ("xp", "al", "cl/xp")
    if label == "d" and (found[0] in "dD" or not (opens_field or re.match(r"\d+[-d]\d", after))):
        return False  # d6, or the D12 of a row of saves
    if label == "hd" and found["colon"] and _SIZES.search(text, max(0, start - 60), start):
        return False
    if found["colon"]:
        return opens_field or printed[0].isupper() or label in UNMISTAKABLE
    if text[max(0, start - 6) : start].lower().split()[-1:] in (["by"], ["per"], ["than"]):
        return False  # THAC0 by HD
    if label.startswith("#") or (printed in ("Att", "Atk", "ATK", "Dam", "Dmg") and opens_field):
        return True
    if label in ("at", "st") and not printed.isupper():
        return False
    if printed == "AC" and opens_field and _WORDS_THEN_HD.match(after):
        return True
    stands_out = opens_field or label in UNMISTAKABLE or printed[0].isupper()
    return stands_out and starts_value(KEYS[label], after)


def starts_value(key: str, text: str) -> bool:
    """Whether the text is so like a value of that field that its label needs no colon."""
    return bool(_STARTS[key].match(text))


def likely_key(label: str) -> str:
    """The field that a label of unknown spelling seems to be for, if any."""
    return next((key for key, word in _TELLING_WORDS.items() if re.search(word, label, re.I)), "")
