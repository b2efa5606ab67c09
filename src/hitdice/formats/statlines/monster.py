"""Read one block as a monster, and say how each part was taken."""

import re
from itertools import groupby

from msgspec.structs import replace

from hitdice.dice.notation import parse
from hitdice.errors import Refused
from hitdice.formats.statlines.armour import ADND, BX, GLOG, HACK, Dialect, read_ac
from hitdice.formats.statlines.attacks import read_attacks
from hitdice.formats.statlines.blocks import Block
from hitdice.formats.statlines.name_and_hit_dice import (
    Toughness,
    read_class,
    read_title,
    read_toughness,
)
from hitdice.formats.statlines.records import Direction, Monster, Routine

BEST_MORALE = 12
_MAGIC = {"spells": "spells", "mr": "magic resistance", "magicresistance": "magic resistance"}
"""The asides that matter in a fight, by label."""
_SEVERAL = re.compile(r"-?\d[-+/\d]*(?: ?[(\[][^()\[\]]*[)\]])? -?\d+(?![\d/]| ?hp)")
# The GLOG's `Attack 13` is a target, where `10 tentacles` and `12 x bite` are counts.
_ROLL_UNDER = re.compile(r"(\d\d)(?:$|, ?| (?!x |to |[a-z]+s\b)| (?=[A-Z]))")


def read_block(block: Block, direction: Direction | None, dialect: Dialect | None) -> Monster:
    """The monster in a block. `direction` is what the user said, if anything."""
    name, count = read_title(block.title)
    if all(_SEVERAL.match(block.get(key)) for key in ("ac", "hd")):
        raise Refused(
            f"{name or 'That'} is several monsters side by side, and their columns cannot be told "
            "apart; put a tab or | between the columns, or paste one monster at a time."
        )
    ac, ac_reading = read_ac(block, name, dialect, direction)
    toughness = read_toughness(block)
    character_class, level = read_class(block)
    routines, attack_bonus, attack_reading = _read_offence(block, dialect)
    morale, morale_on_2d6, morale_reading = _read_morale(block.get("morale"), dialect)
    reading = [ac_reading, *_toughness_reading(block, toughness, level)]
    if level is not None:
        reading.append(f"Level {level} {character_class or ''}".strip())
    if count:
        reading.append(f"Head count: {count}")
    return Monster(
        name=name,
        count=count,
        ac=ac,
        hd=toughness.hd,
        character_class=character_class,
        level=level,
        hp=toughness.hp,
        hp_dice=toughness.hp_dice,
        attacks=routines[0] if routines else None,
        alternatives=tuple(routines[1:]),
        attack_bonus=attack_bonus,
        save=block.get("save") or None,
        morale=morale,
        morale_on_2d6=morale_on_2d6,
        movement=block.get("move") or None,
        special="; ".join(_specials(block)) or None,
        dialect=dialect.name if dialect else None,
        reading=(*reading, *attack_reading, *morale_reading, *_left_over(block, level)),
    )


def _specials(block: Block) -> list[str]:
    found = []
    for key, label, value, _ in block.fields:
        if value.lower() in ("", "nil", "none", "standard"):
            continue
        if key == "special":
            found.append(value)
        elif label in _MAGIC:
            found.append(f"{_MAGIC[label]} ({value})")
    return found


def _toughness_reading(block: Block, toughness: Toughness, level: int | None) -> list[str]:
    hd, hp, hp_dice = toughness
    lines = []
    if hd:
        lines.append(f"Hit dice: {hd.replace('..', ' to ')}")
        if not hp and (plus := re.match(r"\d+ ?\+ ?(\d+-\d+|\d*d\d+)", block.get("hd"))):
            lines.append(f"Not understood: {plus[1]} more hit points")
    if hp or hp_dice:
        lines.append(f"Hit points: {', '.join(map(str, hp)) if hp else hp_dice}")
    if not lines and level is None:
        printed = block.get("hd") or block.get("hp")
        lines.append(f"Not understood: HD {printed}" if printed else "No hit dice are given")
    return lines


def _read_offence(
    block: Block, dialect: Dialect | None
) -> tuple[list[Routine], int | None, list[str]]:
    attacks, lines = block.get("attacks"), []
    bonus, bonus_line = _attack_bonus(block, dialect)
    if whole := re.match(r"([-+]\d{1,2})(?: to hit)?(?:$|, ?)", attacks):
        bonus, attacks = int(whole[1]), attacks[whole.end() :]
    elif dialect in (GLOG, HACK) and (under := _ROLL_UNDER.match(attacks)):
        lines.append(f"Not understood: Attack {under[1]}, which may be a number to roll under")
        attacks = attacks[under.end() :]
    routines, doubts = read_attacks(attacks, block.get("damage"))
    first = routines[0][0].bonus if routines and routines[0] else 0
    if dialect in (GLOG, HACK) and bonus is None and first:
        # These games print the whole bonus beside an attack, not a magic weapon's plus.
        bonus = first
        routines = [
            tuple(replace(each, bonus=each.bonus and each.bonus - first) for each in routine)
            for routine in routines
        ]
    for at, routine in enumerate(routines):
        lines.append(f"{'Or' if at else 'Attacks'}: {_describe(routine)}")
    if not routines:
        lines.append("No attack is given: it is played as one of 1d6")
    elif not all(each.damage for each in routines[0]):
        lines.append("Without dice, a weapon does its usual damage and an effect does none")
    if bonus is not None:
        lines.append(f"{bonus_line or 'Attack bonus'}: {bonus:+}")
    elif bonus_line:
        lines.append(f"Not understood: {bonus_line}")
    return routines, bonus, lines + doubts


def _attack_bonus(block: Block, dialect: Dialect | None) -> tuple[int | None, str]:
    if printed := block.get("bonus"):
        number = re.match(r"[-+]?\d{1,2}\b", printed)
        return (int(number[0]), "") if number else (None, f"attack bonus {printed}")
    if thac0 := block.get("thac0"):
        if both := re.search(r"\[ ?([-+]?\d{1,2})\b", thac0):
            return int(both[1]), f"THAC0 {thac0}"
        number = re.match(r"\d{1,2}\b", thac0)
        return (dialect or BX).base - int(number[0]) if number else None, f"THAC0 {thac0}"
    beside_hd = re.search(r"\((\+\d{1,2})\)", block.get("hd"))  # Basic Fantasy's 9 (+8)
    return int(beside_hd[1]) if beside_hd else None, ""


def _describe(routine: Routine) -> str:
    parts = []
    for attack, alike in groupby(routine):
        times = len(list(alike))
        name = (attack.name or "attack") + (f" {attack.bonus:+}" if attack.bonus else "")
        harm = ", ".join(filter(None, (attack.damage or "no damage roll", attack.note)))
        parts.append(f"{times} x {name} ({harm})")
    return ", ".join(parts) or "none"


def _read_morale(text: str, dialect: Dialect | None) -> tuple[int | None, int | None, list[str]]:
    """Morale as printed, and as a score to roll on 2d6."""
    number = re.match(r"(?:[a-z ]+ \()?(\d{1,2})(?![\d%])", text, re.I)
    if not number:
        return None, None, [f"Not understood: morale {text}"] if text else []
    morale = int(number[1])
    line = f"Morale: {morale}" if text == number[1] else f"Morale {text}: {morale}"
    if dialect != ADND:
        return morale, morale, [line + (", which never breaks" if morale > BEST_MORALE else "")]
    holds = _at_most("2d10", morale)
    alike = min(range(2, BEST_MORALE + 1), key=lambda score: abs(_at_most("2d6", score) - holds))
    return morale, alike, [f"{line} on 2d10, which holds about as often as {alike} on 2d6"]


def _at_most(dice: str, score: int) -> float:
    weights, whole = parse(dice).weights()
    return sum(weight for total, weight in weights.items() if total <= score) / whole


def _left_over(block: Block, level: int | None) -> list[str]:
    lines, seen = [], set()
    for key, label, value, rest in block.fields:
        if key in seen and key not in ("aside", "special") and label != "aac":
            lines.append(f"Not understood: a second {label.upper()}, {value}")
        is_class = level is not None and re.fullmatch(rf"\D+{level}", rest)
        if rest and key != "aside" and not is_class:
            lines.append(f"Not understood: {rest}")
        seen.add(key)
    return lines
