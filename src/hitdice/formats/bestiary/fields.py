"""A record with any recognisable headings, as a block of fields."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from hitdice.errors import Refused
from hitdice.formats.ac_direction import Direction
from hitdice.formats.spreadsheet import is_date, is_formula_error
from hitdice.formats.statlines.description import heading_of
from hitdice.formats.statlines.games import UNARMOURED
from hitdice.formats.statlines.labels import KEYS, VITAL
from hitdice.formats.statlines.printed_dice import ROLL
from hitdice.formats.statlines.records import Block, Field, squeeze
from hitdice.formats.statlines.tidy import tidy
from hitdice.formats.statlines.weapons import WIELDED

Record = dict[str, Any]

_HEADINGS = {
    "name": "name|monster|monstername|creature|title",
    "text": "description|desc|notes|note|text|biography|flavor|flavour|traits|actions|specials"
    "|specialrules|talents|features|reactions|descriptionparagraphs|paragraphs",
    "ac": "acascending|acdescending|armorclassascending",
    "hd": "hds|hitdie",
    "hp": "averagehp|avghp|maxhp",
    "attacks": "noattacks|numattacks|numberofattacks|attackroutine",
    "damage": "damages",
    "morale": "moral",
    "move": "mvmt",
    "save": "savingthrows|savesas",
    "appearing": "#app|nbr|number|appearing|numappearing",
    "xp": "exp|hdexp|clxp",
    "treasure": "treas",
    "immunities": "immune|immunity|immunities|damageimmunities|conditionimmunities",
    "doubt": "doubt",
    "special": "specialability|specialqualities",
}
_KEYS = KEYS | {each: key for key, spellings in _HEADINGS.items() for each in spellings.split("|")}
_FOR_DISPLAY = re.compile(
    r"layout|image|img|token|columns|forcecolumns|columnwidth|statblock|obsidianuimode"
    r"|cssclass(?:es)?"
    r"|roll(?:jds|moral)|slug|id|dice"
)
"""Headings that only tell another program how to draw or file the monster."""
_WHOLE_AS_DECIMAL = re.compile(r"-?\d{1,9}\.00?|-?\d(?:\.\d{1,15})?[eE]\+\d\d?")
_NUMBERED = re.compile(r"(attack|atk|damage|dmg)#?([1-9])")
_NESTED = ("statblock", "stats", "statistics")
_TO_HIT = ("tohit", "attackbonus", "hitbonus", "ab")
_DEEPEST = 4


@lru_cache(maxsize=1024, typed=True)
def _squeezed(heading: object) -> str:
    return squeeze(re.sub(r"\(.*\)|[_:-]", "", str(heading)[:80]))


def key_of(heading: object) -> str:
    return _KEYS.get(_squeezed(heading), "aside")


def _key_unnumbered(heading: object) -> str:
    """`Damage 2` is damage."""
    column = _NUMBERED.fullmatch(_squeezed(heading))
    return key_of(column[1] if column else heading)


def _flat(record: Record) -> Iterator[tuple[str, Any]]:
    for heading, value in record.items():
        if isinstance(value, dict) and _squeezed(heading) in _NESTED and has_stats(value):
            yield from value.items()
        elif _is_listed(value) and value and all(len(e) == 1 and "name" not in e for e in value):
            # Fantasy Statblocks lists saves and skills as `- Morale: 8`.
            for label, own in (pair for each in value for pair in each.items()):
                is_bonus = key_of(label) == "attacks" and re.fullmatch(r"[-+]\d+", str(own))
                yield f"{label} bonus" if is_bonus else str(label), own
        else:
            yield str(heading), value


def _numbered_attacks(record: Record) -> tuple[list[Record], Record]:
    """The attacks of columns such as `Attack 1` and `Damage 1`, and the rest of the record."""
    attacks: dict[str, Record] = {}
    rest = {}
    for heading, value in record.items():
        if not (column := _NUMBERED.fullmatch(_squeezed(heading))):
            rest[heading] = value
        elif value not in ("", "-", None):
            attacks.setdefault(column[2], {})[key_of(column[1])] = _words(value)
    is_whole = all("damage" in each for each in attacks.values())
    if not is_whole or any(key_of(each) in ("attacks", "damage") for each in rest):
        return [], record
    return [
        {"name": each.get("attacks", "attack"), "damage": each["damage"]}
        for _, each in sorted(attacks.items())
    ], rest


def _lost_cells(record: Record) -> Iterator[tuple[str, str, str]]:
    """The heading and key of each cell whose value a spreadsheet has lost, and a doubt of it."""
    for heading, value in record.items():
        key = _key_unnumbered(heading)
        if not isinstance(value, str) or key == "name":
            continue
        if is_formula_error(value):
            yield heading, key, f"{heading} is {value}, which is a formula's error"
        elif key in (*VITAL, "appearing") and is_date(value):
            yield heading, key, f"{heading} is {value}, which a spreadsheet has turned into a date"


def has_stats(record: Record) -> bool:
    nested = (e for key, e in record.items() if isinstance(e, dict) and _squeezed(key) in _NESTED)
    keys = {
        _key_unnumbered(key)
        for each in (record, *nested)
        for key, e in each.items()
        if e not in ("", None)
    }
    return bool(keys & {"hd", "hp", "level"}) and bool(keys & {"ac", "attacks", "damage"})


def block_of(record: Record, name: str = "") -> Block:
    """`name` is for a record that holds none."""
    if any(_squeezed(each) in ("cr", "challenge", "challengerating") for each in record):
        raise Refused("It has a challenge rating, so it is of a later edition")
    if not has_stats(record):
        raise Refused("It has no stats")
    lost = list(_lost_cells(record))
    numbered, record = _numbered_attacks(record | {heading: "" for heading, _, _ in lost})
    record = record | {"Attacks": numbered} if numbered else record
    listed = (value for heading, value in record.items() if key_of(heading) == "attacks")
    whole: list[str] = next(filter(_has_dice, listed), [])
    names: list[str] = []
    fields: list[Field] = []
    text: list[str] = []
    doubts = [doubt for _, _, doubt in lost]
    if len(numbered) > 1:
        doubts.append("Its numbered attacks are taken for one round")
    for heading, value in _flat(record):
        key, label = key_of(heading), " ".join(heading.replace("_", " ").split()).rstrip(":")
        if key == "ac" and "ascending" in _squeezed(heading):
            label = "AAC"
        if value in ("", None, [], {}) or _FOR_DISPLAY.fullmatch(_squeezed(heading)):
            continue
        if key == "text" or (key == "special" and _is_headed(value)):
            text += _passages(value)
        elif key == "immunities":
            text.append(f"Immune to {_words(value)}.")
        elif key == "doubt":
            doubts.append(_words(value))
        elif key == "name" and not names:
            names.append(_words(value))
        elif key == "hd" and isinstance(value, dict) and "count" in value:
            fields += [Field(key, label, _hit_dice(value)), Field("aside", label, _words(value))]
        elif key == "attacks" and value is whole:
            attacks, doubt = _as_one_line(whole)
            fields.append(Field(key, label, attacks))
            doubts += filter(None, [doubt])
        elif key == "damage" and whole and not ROLL.search(more := _beyond(value, whole)):
            fields += [Field("special", label, more)] if more else []
        elif key == "attacks" and _is_listed(value):
            attacks, rest = _attack_list(value)
            fields += [Field(key, label, attacks), *rest]
        else:
            is_plain = key != "name" and not isinstance(value, dict) and not _is_listed(value)
            words = _one_line(_words(value))
            fields.append(Field(key if is_plain else "aside", label, words))
    actions = record.get("actions")
    if _is_listed(actions) and not any(each.key in ("attacks", "damage") for each in fields):
        # Fantasy Statblocks' layouts list the attacks among the actions.
        blows = [each for each in actions or () if ROLL.search(_words(each.get("desc", "")))]
        fields.append(Field("attacks", "Attacks", _attack_list(blows)[0]))
    return Block(
        _one_line(next(iter(names), name)),
        tuple(fields),
        tidy("\n\n".join(text)),
        is_named=True,
        doubts=tuple(doubts),
        missing=("attacks",) if any(key in ("attacks", "damage") for _, key, _ in lost) else (),
    )


@lru_cache(maxsize=2048)
def _one_line(value: str) -> str:
    """Most values recur from monster to monster."""
    return " ".join(tidy(value).split())


def _words(value: Any, depth: int = 0) -> str:
    if isinstance(value, dict | list) and depth > _DEEPEST:
        return "…"
    if isinstance(value, dict):
        return ", ".join(f"{key} {_words(e, depth + 1)}" for key, e in value.items() if e)[:2000]
    if isinstance(value, list):
        return ", ".join(_words(each, depth + 1) for each in value[:50])[:2000]
    if isinstance(value, float) or _WHOLE_AS_DECIMAL.fullmatch(str(value)):
        return f"{float(value):.15g}"
    return str(value)


def _hit_dice(parts: Record) -> str:
    """`4+1` of a count of 4, a die of 8 and a modifier of 1."""
    count, die, plus = (_words(parts.get(each) or "") for each in ("count", "die", "modifier"))
    sides = "" if die.lstrip("d") in ("", "8") else f"d{die.lstrip('d')}"
    return f"{count or 0}{sides}{'+' if plus[:1].isdigit() else ''}{plus}"


def _is_listed(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(each, dict) for each in value)


def _is_headed(value: Any) -> bool:
    if isinstance(value, list) and any(isinstance(e, str) and heading_of(e) for e in value):
        return True
    return isinstance(value, dict) or _is_listed(value)


def _passages(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        value = [value] if "name" in value else [{"name": k, "text": e} for k, e in value.items()]
    for each in value if isinstance(value, list) else [value]:
        if isinstance(each, dict):
            body = " ".join(_words(e) for key, e in each.items() if key != "name" and e)
            body = _one_line(body)
            yield f"{each['name']}: {body or 'yes'}" if each.get("name") else body
        else:
            yield _words(each)


def _has_dice(value: Any) -> bool:
    """Whether it is a list of attacks in words, with their own damage or bonus."""
    is_of_words = isinstance(value, list) and all(isinstance(each, str) for each in value)
    return is_of_words and any(re.search(r"\((?:[-+]\d|\d*d\d)", each) for each in value)


def _beyond(damage: Any, attacks: list[str]) -> str:
    """What a list of damage says that the attacks do not."""
    listed = map(_words, damage if isinstance(damage, list) else [damage])
    return _one_line(", ".join(each for each in listed if each not in " ".join(attacks)))


def _as_one_line(attacks: list[str]) -> tuple[str, str]:
    """The line and any doubt. A list does not say whether its items are a round or a choice."""
    rolled = [each for each in attacks if re.search(r"\([-+]\d|\dd\d", each)]
    is_choice = any(" and " in each or WIELDED.search(each) for each in rolled)
    line = ""
    for each in attacks:
        joint = " or " if is_choice and each in rolled else ", "
        line += joint + each if line else each
    doubt = f"Its listed attacks are taken for {'alternatives' if is_choice else 'one round'}"
    return _one_line(line), doubt if len(rolled) > 1 else ""


def _attack_list(attacks: list[Record]) -> tuple[str, list[Field]]:
    """As a stat line would have them; and the whole of them as text, if more is said."""
    typed, is_whole = [], True
    for each in attacks:
        by_key = {_squeezed(key): _words(value) for key, value in each.items() if value}
        to_hit = next((_signed(e) for key, e in each.items() if _squeezed(key) in _TO_HIT), "")
        times = next((by_key.pop(e) for e in ("count", "number", "times") if e in by_key), "1")
        dice = next((by_key.pop(e) for e in ("damage", "dmg", "dice", "desc") if e in by_key), "")
        name, effect = by_key.pop("name", ""), by_key.pop("effect", "") or by_key.pop("special", "")
        if told := re.match(r"(\d) attacks\b", dice):
            times = told[1]
        if not times.isdecimal():
            raise Refused(f"Its attack {name} is made {times!r} times, which is no number")
        name = name if name[:1].isdigit() else f"{times} x {name}"
        # An action's text may open with the roll to hit and the average damage.
        if roll := next((e for e in ROLL.finditer(dice) if not e[0].lower().endswith("d20")), None):
            dice = roll[0] + re.sub(r"[()]", "", dice[roll.end() :])
        if roll and not re.search(r"[-+]", roll[0]):
            dice = roll[0] + _signed(by_key.pop("damagebonus", "")) + dice[len(roll[0]) :]
        name = f"{name} {_signed(by_key.pop('bonus', ''))}".strip()
        harm = " + ".join(filter(None, (dice, effect))) or "special"
        typed.append(f"{name} ({to_hit}, {harm})" if to_hit and roll else f"{name} ({harm})")
        is_whole = is_whole and not by_key
    return _one_line(", ".join(typed)), [] if is_whole else [
        Field("aside", "Listed", _words(attacks))
    ]


def _signed(value: Any) -> str:
    text = _words(value).strip()
    return f"{int(text):+}" if re.fullmatch(r"[-+]?\d\d?", text) else ""


def with_one_direction(blocks: list[Block]) -> list[Block]:
    """A column has one direction, which any number that is off the other scale gives away."""
    lone = (re.fullmatch(r"-?\d{1,2}", each.get("ac")) for each in blocks)
    numbers = [int(each[0]) for each in lone if each]
    above = sum(each > UNARMOURED + 1 for each in numbers)
    below = sum(each < UNARMOURED - 1 for each in numbers)
    if len(numbers) < 3 or min(above, below) * 10 >= max(above, below):
        return blocks
    direction: Direction = "ascending" if above > below else "descending"
    return [replace(each, direction=direction) for each in blocks]
