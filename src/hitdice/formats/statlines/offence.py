"""A block's attacks, and how sure their dice are."""

import re
from itertools import groupby

from msgspec.structs import replace

from hitdice.formats.statlines.attack_bonuses import (
    Bonus,
    other_bonus_doubts,
    printed_bonus,
    with_own_bonuses,
)
from hitdice.formats.statlines.attack_lists import is_by_weapon
from hitdice.formats.statlines.attacks import Offence, read_attacks
from hitdice.formats.statlines.games import (
    ACKS,
    CASTLES,
    GLOG,
    HACK,
    THROW,
    UNARMOURED,
    WB,
    Dialect,
)
from hitdice.formats.statlines.power_reading import first, has
from hitdice.formats.statlines.records import Attack, Block, Routine
from hitdice.formats.statlines.weapons import is_weapon, is_wielded

# The GLOG's `Attack 13` is a target, where `10 tentacles` and `12 x bite` are counts.
_ROLL_UNDER = re.compile(r"(\d\d)(?:$|, ?| (?!x |to |[a-z]+s\b)| (?=[A-Z]))")
_REACH = re.compile(r" ?\((?:(?:close|near|far|double)[/ ]?)+\)")
"""Shadowdark's ranges, which stay in the kept text."""
_DEED_DIE = re.compile(r" ?\+ ?deed die")
"""A warrior's, in DCC. It stays in the kept text too."""
_INNER_LABEL = re.compile(r"(?<=\()(?:TH|Att) (?=[-+]\d)|(?<=\d, )Dmg:? ")
"""As in `Bite (TH +2, Dmg 1d6)`."""
_BONUS_AND_TIMES = re.compile(r"[-+]\d{1,2} ?x ?([2-9])")
_SEVERAL = re.compile(
    r"\bmulti-?attack|\bmakes? (?:two|three|four|[2-4]) (?:[\w-]+ )?attacks|\battacks twice", re.I
)
_PER_HEAD = re.compile(r"(?:per|each|as) heads?\b|\bheads x ", re.I)
_ODD_NAME = re.compile(
    r"\d|/HD\b|\b(?:str|dex|con) drain|^(?:as|per|by|vs)\b(?! weapon)|(?:\S+ ){3}", re.I
)
_ODD_NOTE = re.compile(
    r"^[-+]?\d+(?: to \+\d+)?(?:$|,| str)|\bvs\b\.? (?!poison|paral)|(?:\bx ?|/|per )HD", re.I
)
VAGUE = re.compile(
    r"\W*(?:(?:special|spec|unknown|varies|variable|see|below|text|description|and|or)\b\W*)*", re.I
)
_NO_BLOW = re.compile(r"gaze|song|spell|scream|shriek|wail|howl|roar|charm|touch|aura", re.I)


def read_offence(block: Block, dialect: Dialect | None) -> tuple[Offence, Bonus]:
    attacks, bonus, doubts = block.get("attacks"), printed_bonus(block, dialect), []
    if whole := re.match(r"([-+]\d{1,2})(?: to hit)?(?:$|, ?| ?x ?(\d)$)", attacks):
        bonus, attacks = Bonus(int(whole[1])), whole[2] or attacks[whole.end() :]
    elif dialect in (GLOG, HACK, None) and (under := _ROLL_UNDER.match(attacks)):
        doubts.append(f"Attack {under[1]} may be a number to roll under, and is not used")
        attacks = attacks[under.end() :]
    elif dialect == ACKS and (throw := THROW.search(attacks)):
        bonus, attacks = Bonus(UNARMOURED - int(throw[1])), THROW.sub("", attacks)
    attacks = _DEED_DIE.sub("", _INNER_LABEL.sub("", _REACH.sub("", attacks)))
    routines, extras, more = read_attacks(attacks, block.get("damage"))
    doubts += more
    routines, extras = _with_usual_round(routines, extras, block.text)
    if routines:
        bonus, routines, more = with_own_bonuses(block, dialect, bonus, routines, attacks)
        doubts += more
    if dialect == WB:
        before, routines = routines, [tuple(map(_as_in_white_box, each)) for each in routines]
        if before != routines and re.search(r"\dd\d[-+\d]* (?:\w+ ){0,3}damage", block.text):
            doubts.append("Its attack does White Box's 1d6, though its description has other dice")
    if routines and (times := _repeats(block)):
        routines = [each * times if len(each) == 1 else each for each in routines]
        doubts.append(f"For its heads or action dice, it is given {len(routines[0])} attacks")
    if routines and (repeat := _BONUS_AND_TIMES.fullmatch(block.get("bonus"))):
        routines = [each * int(repeat[1]) if len(each) == 1 else each for each in routines]
    elif re.search(r"\d\W+\w*\d", block.get("bonus").partition("(")[0]):
        doubts.append(f"Of the attack bonus {block.get('bonus')}, only the first number is used")
    if routines and len(routines[0]) == 1 and (told := _SEVERAL.search(block.text)):
        doubts.append(f'It is given one attack, though its text says "{told[0]}"')
    if not doubts and routines and not _is_sure(routines[0], extras, dialect):
        printed = " for ".join(filter(None, (attacks, block.get("damage"))))
        doubts.append(f'Its attacks are taken from "{printed[:160]}"')
    return Offence(routines, extras, [*doubts, *other_bonus_doubts(block, bonus)]), bonus


def _with_usual_round(
    routines: list[Routine], extras: list[Attack], description: str
) -> tuple[list[Routine], list[Attack]]:
    """The first is one that can be played, without what the description puts on a condition."""
    if not routines:
        return routines, extras
    usual, *others = routines
    # Of `psychic or 4 tentacles (d2)`, only the second has dice.
    if others and usual and all(map(lacks_dice, usual)) and all(e.damage for e in others[0]):
        return others, [*usual, *extras]
    sometimes = [
        each
        for each in usual[1:]
        if each != usual[0] and _is_on_a_condition(each, usual[0], description)
    ]
    usual = tuple(each for each in usual if each not in sometimes)
    return [usual, *others], [*extras, *sometimes]


def _is_on_a_condition(attack: Attack, main: Attack, description: str) -> bool:
    word = first(r"(constrict|squeez|trampl)", attack.name or "")
    if word and main.bonus and not attack.bonus:
        return True  # It has no roll to hit.
    told = (each for each in description.split(".") if word and has(word, each))
    return any(
        has(r"automatic|\bcharg|\b(?:if|after|once|when)\b.*\b(?:hits?|bit)", e) for e in told
    )


def _repeats(block: Block) -> int:
    """How many times an attack is made, if that is told elsewhere and is more than once."""
    times = sum(int(each) for each in re.findall(r"\b(\d)d\d\d", block.get("actions")))
    if _PER_HEAD.search(f"{block.get('attacks')} {block.get('damage')}"):
        times = int(first(r"^(\d{1,2})\b", block.get("hd")) or 0)
    return times if times > 1 else 0


def _is_sure(routine: Routine, extras: list[Attack], dialect: Dialect | None) -> bool:
    if dialect == CASTLES and len(set(routine)) > 1 and any(map(is_wielded, routine)):
        return False  # It lists a choice with commas, as it does a round.
    return all(map(_is_plain, routine)) and not any(map(is_by_weapon, extras))


def _is_plain(attack: Attack) -> bool:
    """Whether its words leave no doubt of how many attacks there are, or of what one does."""
    is_harmless = not (attack.damage or is_weapon(attack) or lacks_dice(attack) or attack.note)
    return not (
        is_harmless or _ODD_NAME.search(attack.name or "") or _ODD_NOTE.search(attack.note or "")
    )


def _as_in_white_box(attack: Attack) -> Attack:
    """There an attack does 1d6 unless it says otherwise."""
    is_plain = is_vague(attack.note) and not attack.damage and not is_by_weapon(attack)
    return replace(attack, damage="1d6") if is_plain and not is_vague(attack.name) else attack


def is_vague(words: str | None) -> bool:
    return bool(VAGUE.fullmatch(words or ""))


def lacks_dice(attack: Attack) -> bool:
    """Whether nothing says what a hit does: no dice, no weapon and no effect."""
    has_effect = not is_vague(attack.note) or _NO_BLOW.search(attack.name or "")
    return not (attack.damage or is_weapon(attack) or has_effect)


def in_words(routine: Routine) -> str:
    parts = []
    for attack, alike in groupby(routine):
        times = len(list(alike))
        name = (attack.name or "attack") + (f" {attack.bonus:+}" if attack.bonus else "")
        dice = "dice unknown" if lacks_dice(attack) else "no damage"
        dice = attack.damage or ("as the weapon" if is_weapon(attack) else dice)
        note = "" if re.fullmatch(r"(?:or )?(?:by|as) weapon", attack.note or "") else attack.note
        parts.append(f"{times} x {name} ({', '.join(filter(None, (dice, note)))})")
    return ", ".join(parts) or "none"
