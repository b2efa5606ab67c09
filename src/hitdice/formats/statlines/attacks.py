"""Attack routines, whether damage stands beside each attack or in a field of its own."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from hitdice.errors import Refused
from hitdice.formats.statlines.printed_dice import ROLL, notation
from hitdice.formats.statlines.records import Attack, Routine

MOST_ATTACKS = 100
_OR = re.compile(r",? or ", re.I)
_AND = re.compile(
    r",? (?:and|&) |, ?|(?<!\bw)/(?!round|rd|turn)"
    # A plus joins two attacks, unless it is a bonus to the dice before it.
    r"|(?<!\d)(?<!\d )(?<!\dx)(?<!\d x)(?<!\d x ) ?\+ ?(?=\d (?:x )?[a-z]{3,}(?: \(|,|$))"
    r"| ?\+ ?(?=[a-z]+ \(\d)",
    re.I,
)
_TIMES_BEFORE = re.compile(r"(\d{1,3})(?:(?: to |-)\d{1,2})? ?x(?![a-z]) ?", re.I)
_NUMBER_BEFORE = re.compile(r"(\d{1,3})(?:(?: to |-)\d{1,2})?(?: |$|(?=\())")
_TIMES_AFTER = re.compile(r"\(x ?(\d{1,2})\)|(?<![a-z])x ?(\d{1,2})\b", re.I)
_BONUS = re.compile(r"(?<![\w)])(?:at )?([-+]\d{1,2})(?![\dd])(?: to hit)?", re.I)
_FLAT = re.compile(
    r"(\d{1,3})(?: ?(?:hp|points?|pts?|damage|dmg)\b|(?=$| ?[+,()]| or | each| plus))", re.I
)
_ROLLS_AFTER = re.compile(r"([^()]+) \(([-+\dd ]{3,12}/ ?d?\d[^()]*)\)")
_RIDER = re.compile(r"(.*\d) ?\+ ?(\d{0,2}d\d+|\d+-\d+)(?: [a-z]+)?")
_NOTHING = re.compile(r"none|nil|n/a|-+|0", re.I)


class Part(NamedTuple):
    """One item of a list of attacks or of damage: `2 x claw (1d3)`."""

    times: int
    attack: Attack


def read_attacks(attacks: str, damage: str) -> tuple[list[Routine], list[str]]:
    """Each routine the monster can choose from, the usual one first, and any doubts."""
    if _NOTHING.fullmatch(attacks or damage):
        return [()], []
    doubts = []
    # `claw/claw/bite (1d3/1d3/1d6)` lists the attacks and then their damage.
    if not damage and (both := _ROLLS_AFTER.fullmatch(attacks)) and " or " not in both[1]:
        attacks, damage = both[1], both[2]
    # In `1 bite + hug` with `1d6 + 2d6`, the second dice are the hug's, which is not every round.
    extra, rider = re.search(r"\+ ?([a-z]+)$", attacks), _RIDER.fullmatch(damage)
    if extra and rider:
        doubts.append(f"The {extra[1]}'s {rider[2]} is left to the GM")
        damage = rider[1]
    if uneven := re.match(r"(\d)/([12])(?![\d/d-])", attacks):
        doubts.append(f"Attacks {uneven[0]} is rounded to a whole number each round")
        attacks = str(max(1, int(uneven[1]) // int(uneven[2]))) + attacks[uneven.end() :]
    if re.match(r"\d+(?: to |-)\d+(?: x|$| [a-z]+s\b)", attacks):
        doubts.append(f"Attacks {attacks}: the fewest is used")
    # `3 (2 claws, 1 bite)` is a total and then the list.
    if (listed := re.fullmatch(r"\d+ \(([^()]*[,/][^()]*)\)", attacks)) and not ROLL.search(
        attacks
    ):
        attacks = listed[1]
    named = _options(attacks, is_damage=False)
    harms = _options(damage, is_damage=True)
    if not named or not harms:
        return [_each(option) for option in named or harms], doubts
    by_option = len(harms) == 1 and len(harms[0]) == len(named) > 1
    if by_option and all(len(option) == 1 for option in named):
        harms = [[harm] for harm in harms[0]]
    every_harm = [part.attack for option in harms for part in option]
    routines = [
        _paired(named[min(at, len(named) - 1)], harms[min(at, len(harms) - 1)], every_harm, doubts)
        for at in range(len(named))
    ]
    if len(named) == 1:
        total = sum(part.times for part in named[0])
        for option in harms[1:]:
            alike = len(_each(option)) == total
            routines.append(_paired(named[0], option, [], doubts) if alike else _each(option))
    return routines, list(dict.fromkeys(doubts))


def _split(text: str, separator: re.Pattern[str]) -> list[str]:
    """Split at a separator, but not inside brackets."""
    pieces, start, depth = [], 0, 0
    for at, letter in enumerate(text):
        if depth == 0 and at > start and (found := separator.match(text, at)):
            pieces.append(text[start:at])
            start = found.end()
        depth = max(0, depth + (letter in "([") - (letter in ")]"))
    return [piece.strip() for piece in [*pieces, text[start:]] if piece.strip()]


def _options(text: str, *, is_damage: bool) -> list[list[Part]]:
    options = []
    for option in _split(text, _OR):
        if option.startswith("["):
            option = option[1:].replace("]", "", 1)
        if parts := [_part(each, is_damage=is_damage) for each in _split(option, _AND)]:
            options.append(parts)
    return options


def _part(text: str, *, is_damage: bool) -> Part:
    times = 1
    before = _TIMES_BEFORE.match(text)
    is_count = not is_damage or (ROLL.search(text) and not ROLL.match(text))
    if not before and is_count and not re.fullmatch(r"\d+-\d+ [a-z]+[^s]", text):
        before = _NUMBER_BEFORE.match(text)
    if before:
        times, text = int(before[1]), text[before.end() :]
    roll = ROLL.search(text)
    if (after := _TIMES_AFTER.search(text)) and not (roll and after[0] in roll[0]):
        times, text = int(after[1] or after[2]), _without(after)
    damage = None
    if roll := ROLL.search(text):
        damage = notation(roll)
        text = _without(roll, "(" if roll.start() and "(" not in text else "") if damage else text
    elif flat := _FLAT.match(text, 0 if is_damage else text.find("(") + 1 or len(text)):
        damage, text = str(int(flat[1])), _without(flat)
    bonus = _BONUS.search(text)
    if bonus and re.search(r"weapon ?$", text[: bonus.start()]) and (is_damage or "(" in text):
        bonus = None  # `by weapon -1` is about damage
    name, _, note = (_without(bonus) if bonus else text).partition("(")
    name, *effect = re.split(r"(?:^| )(?=(?:\+|plus|for|each|by|and|with|special)(?: |$))", name)
    note = " ".join([*effect, note.replace("(", " ").replace(")", " ")])
    attack = Attack(_words(name), damage, int(bonus[1]) if bonus else 0, _words(note))
    if attack.note == "each":
        attack = replace(attack, note=None)
    return Part(times, attack)


def _without(found: re.Match[str], instead: str = "") -> str:
    return found.string[: found.start()] + instead + found.string[found.end() :]


def _words(text: str) -> str | None:
    return " ".join(text.split()).strip(" ,:;.").removeprefix("+ ") or None


def _each(parts: list[Part]) -> Routine:
    """An entry for every attack roll."""
    if sum(part.times for part in parts) > MOST_ATTACKS:
        raise Refused(f"A monster can make at most {MOST_ATTACKS} attacks in a round.")
    return tuple(part.attack for part in parts for _ in range(part.times))


def _paired(
    kinds: list[Part], harms: list[Part], every_harm: list[Attack], doubts: list[str]
) -> Routine:
    """Give each attack its damage: by name where the damage has one, otherwise in order."""
    attacks, listed = _each(kinds), _each(harms) or (Attack(),)
    if len(listed) == len(kinds) != len(attacks):
        listed = _each([Part(kind.times, harm) for kind, harm in zip(kinds, listed, strict=True)])
    namesakes = [_namesake(attack, every_harm) for attack in attacks]
    if len(listed) not in (1, len(attacks)) and not all(namesakes):
        doubts.append(f"{len(listed)} damage rolls for {len(attacks)} attacks: paired in order")
    if len(listed) > len(attacks) and all(namesakes):
        spare = (harm for harm in listed if not harm.damage)
        doubts += [f"Not understood: {h.name or ''} {h.note or ''}".strip() for h in spare]
    routine = []
    for at, (attack, namesake) in enumerate(zip(attacks, namesakes, strict=True)):
        in_order = listed[min(at, len(listed) - 1)]
        harm = in_order if _namesake(attack, [in_order]) else namesake or in_order
        remark = harm.name if (attack.name or not harm.damage) and not namesake else None
        note = ", ".join(filter(None, (attack.note, remark, harm.note))) or None
        name, bonus = attack.name or harm.name, attack.bonus or harm.bonus
        routine.append(Attack(name, attack.damage or harm.damage, bonus, note))
    return tuple(routine)


def _namesake(attack: Attack, harms: list[Attack]) -> Attack | None:
    stem = (attack.name or "").lower().removesuffix("s")
    alike = (harm for harm in harms if stem in f"{harm.name or harm.note or ''}".lower())
    return next((harm for harm in alike if harm.damage), None) if stem else None
