"""One printed list of attacks or of damage: its items, and which of them are alternatives."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from hitdice.errors import Refused
from hitdice.formats.statlines.printed_dice import NUMBERS, ROLL, notation
from hitdice.formats.statlines.records import Attack, Routine

MOST_ATTACKS = 100
BREATH = re.compile(r"\bbreath", re.I)
_SOMETIMES = re.compile(r"\b(?:hug|rake|swallow|engulf|spray|squirt|on (?:a )?natural)", re.I)
_ON_CONDITION = re.compile(r"constrict \(see|\bif both\b|^followed by\b")
_NOT_A_ROLL = re.compile(r"\bDC ?\d|\barea\b|\bradius\b|\bcone\b|^\w+ drain$", re.I)
"""In an item with no dice."""
_SHOT = re.compile(
    r"\b(?:ranged?|missile|thrown|(?:long|short|cross)? ?bow|sling|javelin|darts?)\b", re.I
)
_ONLY_DICE = re.compile(rf"\(?(?:{ROLL.pattern})(?: ?\+[^,;()]*\)|\)|(?: damage| each)*$|(?= \())")
_NO_ROLL = re.compile(r"\bgaze$|^spells?(?:\W|$)|^(?:powers|magic|lightning bolt)$", re.I)
_NO_ATTACK_ROLL = re.compile(r"breath|spells?\b|special|magic\b|gaze|see below", re.I)
_EFFECT = re.compile(
    r"(?:poison|paraly|petrif|disease|(?:energy |level |blood |life )?drain|special|see )", re.I
)
_BARE_EFFECT = re.compile(
    r"(?:(?:deadly |weak )?(?:poison|venom)|paralysis|paraly[sz]ation|(?:energy |level )?drains?)"
    r"(?: \(.*\)| \d.*)?|paraly\w+|petrif\w+|(?:turn to )?stone|disease|spores|special"
    r"|save (?:or|vs)\b.*",
    re.I,
)
_JOINT = re.compile(
    r"(?P<or>,? ?\bor\b ?(?!by weapon\b.*\))|; or )"
    r"|(?P<comma>,? (?:and|&) |[,;] ?|(?<!\bw)/(?! ?(?:round|rd|turn|day|HD)))"
    r"|(?P<plus> ?(?:\+|\bplus\b) ?)",
    re.I,
)
_LOST_COMMA = re.compile(
    r"(?<=\)) (?=(?:(?:\d+ ?x ?)?[A-Z]|\d (?:x )?[a-z])[a-z]+ (?:[A-Za-z]+ ){0,2}\()"
)
_TWO_NAMES = re.compile(
    r"(?:[-+]?\d+ ){0,2}([a-z]+)/(?!\1\b)[a-z]+ \((?:[-+]\d+, )?\d*d\d+[^/()]*\)", re.I
)
_TO_HIT = re.compile(r"\([-+]\d{1,2}[,)]")
"""As in `bite (+5, 1d10)`."""
_PLUS_FOR_AND = re.compile(r"\) \+ (?:\d x )?[A-Z][\w ]+ \(\d*d\d")
_SLASH = re.compile(r"(?<=\)) ?/ (?=[A-Za-z\d])(?![^()]*\))")
_COUNT_WORD = re.compile(
    rf"(?:^|(?<=, )|(?<= and )|(?<= or ))(?:{'|'.join(NUMBERS)})(?= (?!handed))", re.I
)
_BONUS_AND_ATTACK = re.compile(r"\+\d+ (?:x ?\d )?(?!to |vs|plus |or )[a-z]{3,} \(?\d*d\d", re.I)
_TIMES_BEFORE = re.compile(r"(\d{1,3})(?P<up>(?: to |-| or )\d{1,2})? ?x(?![a-z]) ?", re.I)
_NUMBER_BEFORE = re.compile(
    r"(?:up to )?(\d{1,3})(?P<up>(?: to |-)\d{1,2})?(?: |$|(?=\(|[a-z]{4}))", re.I
)
_TIMES_AFTER = re.compile(r"\(x ?(\d{1,2})\)|(?<![a-z])x ?(\d{1,2})\b", re.I)
WAYS = "melee|ranged|missile(?: fire)?"
_BONUS = re.compile(rf"(?<![\w)])(?:at )?([-+]\d{{1,2}})(?![\dd])(?: (?:to hit|{WAYS}))?", re.I)
_FLAT = re.compile(
    r"(\d{1,3})(?: ?(?:hp|(?:hit )?points?|pts?|damage|dmg)\b(?: of damage)?"
    r"|(?=$| ?[+,()]| or | each| plus))",
    re.I,
)
_NAME_BEFORE_FLAT = re.compile(
    r"(?:bite|claw|beak|peck|sting|talon|nip|scratch|kick|suck|touch)s? (?=\d\b)", re.I
)
_OF_A_SCORE = re.compile(r"\b[A-Z]{3} drain \(d?\d|\(\d*d\d+ [A-Z]{3} (?:drain|damage)")
_PLURALS = {"hooves": "hoof", "teeth": "tooth", "knives": "knife", "feet": "foot"}
_FILLERS = {"the", "and", "per", "see", "special", "below", "each", "with", "attack", "giant"}


class Part(NamedTuple):
    """One item of a list of attacks or of damage: `2 x claw (1d3)`."""

    times: int
    attack: Attack


class _Item(NamedTuple):
    joint: str
    """What joins it to the item before: `or`, `comma` or `plus`."""
    text: str


def stems(text: str) -> set[str]:
    """Words as they are matched, so that `hooves` finds `hoof` and `snakebite` finds `bite`."""
    words = (_PLURALS.get(each, each) for each in re.findall(r"[^\W\d_]{3,}", text.lower()))
    kept = (each.removeprefix("snake") or each for each in words if each not in _FILLERS)
    return {re.sub(r"(?:e?s|e|er|ion)$", "", each)[:6] for each in kept}


def is_by_weapon(attack: Attack) -> bool:
    words = f"{attack.name or ''} {attack.note or ''}"
    return not attack.damage and bool(re.search(r"(?<!breath )weapon", words, re.I))


def is_effect(harm: Attack) -> bool:
    return not harm.damage and bool(_EFFECT.match(harm.name or harm.note or ""))


def is_bare_effect(attack: Attack) -> bool:
    """Such as the last item of `bite 1d6, paralysis`, which has no attack roll of its own."""
    return not (attack.damage or attack.note) and bool(_BARE_EFFECT.fullmatch(attack.name or ""))


def each_attack(parts: list[Part]) -> Routine:
    """An entry for every attack roll."""
    if sum(part.times for part in parts) > MOST_ATTACKS:
        raise Refused(f"A monster can make at most {MOST_ATTACKS} attacks in a round.")
    return tuple(part.attack for part in parts for _ in range(part.times))


def read_list(
    text: str, doubts: list[str], *, is_damage: bool
) -> tuple[list[list[Part]], list[Attack]]:
    """The alternatives, each a list; and apart from them, what is no part of a normal round."""
    text = re.sub(r"^(\d+) or (\d+ x)", r"\1 to \2", re.sub(r"\bor(?=\d)", "or ", text))
    text = _COUNT_WORD.sub(lambda e: NUMBERS[e[0].lower()], _LOST_COMMA.sub(", ", text))
    if is_damage:
        # `2d6 bite 1d8 claw` has lost its comma.
        text = re.sub(r"(\dd\d+ (?!plus|and|or|to)[a-z]{3,}) (?=\d+d\d+ [a-z])", r"\1, ", text)
    elif _PLUS_FOR_AND.search(text):
        text = _SLASH.sub(" or ", text)  # Where a plus joins a round, a slash surely does not.
    elif _SLASH.search(text) and not re.search(r"(?:^\d+ (?!x )|/ \d+ )[a-z]| or ", text, re.I):
        doubts.append(f'In the attacks "{text[:160]}", a slash is taken to mean "or"')
        text = _SLASH.sub(" or ", text)
    items = _items(text, is_damage)
    parts = [_part(each.text, doubts, is_damage) for each in items]
    if not is_damage:
        items = _with_listed_alternatives(items) if ", or " in text else items
        parts = _with_dice_for_each(items, _sharing_dice(items, parts))
        items = _with_shots_apart(items)
    # Where another list has the damage, an item with no dice may be an attack like the rest.
    has_dice = not is_damage and any(each.attack.damage for each in parts)
    gives_bonuses = not is_damage and bool(items and _TO_HIT.search(items[0].text))
    options: list[list[Part]] = [[]]
    extras = []
    for at, (item, part) in enumerate(zip(items, parts, strict=True)):
        stands_in = item.joint == "or" and options[-1] and _replaces_one(items, at)
        if has_dice and item.joint == "comma" and is_bare_effect(Attack(item.text)):
            extras.append(Attack(re.sub(r"(?i)^save vs\.? (?=poison)", "", item.text)))
        elif (
            stands_in
            or _is_extra(item, part.attack, is_damage)
            or (gives_bonuses and _is_only_described(item, part.attack))
        ):
            extras.append(part.attack)
        elif item.joint == "or" and options[-1]:
            options.append([part])
        else:
            options[-1].append(part)
    if not is_damage and "[" not in text and [len(each) > 1 for each in options] == [False, True]:
        doubts.append(f'In "{text}", all after the "or" is taken for one alternative')
    return [each for each in options if each], extras


def _is_extra(item: _Item, attack: Attack, is_damage: bool) -> bool:
    words = attack.name or attack.note or ""
    if BREATH.search(words) or (item.joint == "plus" and not _is_an_attack(item.text)):
        return True
    if item.joint in ("", "or"):
        return False
    if not (attack.damage or is_damage) and _NOT_A_ROLL.search(item.text):
        return True
    is_aura = re.search(r"\baura\b|\barea\b", item.text)
    has_no_roll = is_aura or (_NO_ROLL.search(words) and not attack.damage)
    is_sometimes = _SOMETIMES.search(item.text.partition("(")[0]) or _ON_CONDITION.search(item.text)
    return bool(has_no_roll or (is_sometimes and not is_damage))


def _is_only_described(item: _Item, attack: Attack) -> bool:
    """Such as `wail (fear)`, which has no attack roll if the attacks before it have a bonus."""
    has_numbers = attack.damage or attack.bonus or _TO_HIT.search(item.text)
    return item.joint == "comma" and not (has_numbers or is_by_weapon(attack))


def _items(text: str, is_damage: bool) -> list[_Item]:
    """Split at each joint that is outside brackets."""
    text = re.sub(r"(?:^|(?<= or ))\[([^\[\]]*)\]", r"\1", text)
    items, start, depth, joint = [], 0, 0, ""
    for at, letter in enumerate(text):
        found = _JOINT.match(text, at) if depth == 0 and at >= start else None
        if found and at > start and not _is_within_item(found, text[start:at], is_damage):
            items.append(_Item(joint, text[start:at].strip()))
            start, joint = found.end(), found.lastgroup or ""
        depth = max(0, depth + (letter in "([") - (letter in ")]"))
    items.append(_Item(joint, text[start:].strip()))
    return [each for each in items if each.text.strip(" .-")]


def _is_within_item(found: re.Match[str], before: str, is_damage: bool) -> bool:
    after = found.string[found.end() :]
    if found.lastgroup == "plus":
        is_bonus = re.match(
            rf"\d+(?! ?(?:x [A-Za-z]|[a-z])[a-z]{{2,}})|\d+ (?:{WAYS}|to hit|points?)", after
        )
        has_dice = ROLL.search(before) and not before.endswith(")")
        return bool(is_damage or is_bonus or has_dice or _EFFECT.match(after))
    if found.lastgroup == "or" and re.search(r"\bon (?:an? )?(?:natural |roll of )?\d+ ?$", before):
        return bool(re.match(r"\d+(?:$|[,;)])|better|more|higher", after))
    if found.lastgroup == "or" and re.fullmatch(r"(?i)save(?: vs\.? \w+)?", before.strip()):
        return True
    if found[0] == "/" and not is_damage:
        # `1 x horn/butt (2d4)` is one attack with two names.
        if re.fullmatch(r"(?:\d+ x|1) [a-z]+", before.strip(), re.I):
            return after[:1].isalpha()
        is_first = found.string[: found.start()].removesuffix(before)[-1:] != "/"
        return is_first and bool(_TWO_NAMES.match(f"{before.strip()}/{after}"))
    is_remark = re.match(r"(?:see|each|all|usually)\b", after, re.I) or (
        after.startswith("+") and not _BONUS_AND_ATTACK.match(after)
    )
    # `Bite, 1d3` is one attack.
    is_its_dice = not is_damage and _ONLY_DICE.match(after) and not re.search(r"\(|d\d", before)
    is_its_dice = is_its_dice and found[0].strip() in (",", ";") and not ROLL.search(before)
    return found.lastgroup == "comma" and bool(is_remark or is_its_dice)


def _is_an_attack(text: str) -> bool:
    """After a plus, whether this is another attack of every round."""
    is_listed = re.match(r"\d+ (?:x )?[a-z]|[a-z ]+ \(d?\d", text, re.I)
    return bool(is_listed) and not (_SOMETIMES.search(text) or _ON_CONDITION.search(text))


def _replaces_one(items: list[_Item], at: int) -> bool:
    """In `2 claws, 1 bite or spell, 1 tail`, the spell stands in for the bite alone."""
    goes_on = at + 1 < len(items) and items[at + 1].joint == "comma"
    return goes_on and bool(_NO_ATTACK_ROLL.search(items[at].text))


def _with_listed_alternatives(items: list[_Item]) -> list[_Item]:
    """In `1 gore, charge, or weapon`, the charge is an alternative too."""
    if len(items) < 3 or items[-1].joint != "or":
        return items
    middle = items[1:-1]
    if all(each.joint == "comma" and not each.text[0].isdigit() for each in middle):
        return [items[0], *(each._replace(joint="or") for each in items[1:])]
    return items


def _sharing_dice(items: list[_Item], parts: list[Part]) -> list[Part]:
    """In `1 x claw or peck (1d3)`, the dice are those of both."""
    parts = list(parts)
    for at in reversed(range(len(parts) - 1)):
        (times, own), (_, then) = parts[at], parts[at + 1]
        is_bare = items[at + 1].joint == "or" and not items[at + 1].text[0].isdigit()
        if is_bare and "(" not in items[at].text and not own.damage and not is_by_weapon(own):
            parts[at] = Part(times, replace(own, damage=then.damage, note=own.note or then.note))
            # `2 claws or hug` is one hug, but `2 claws or weapons` is two.
            if then.damage or (then.name or "").endswith("s") or is_by_weapon(then):
                parts[at + 1] = Part(times, then)
        elif is_bare and is_by_weapon(own) and "(" not in items[at].text and then.damage:
            parts[at] = Part(times, replace(own, damage=then.damage))
    return parts


def _with_dice_for_each(items: list[_Item], parts: list[Part]) -> list[Part]:
    """In `2 claws, 1 bite (1d3 each)`, the dice are those of all."""
    if len(parts) < 2 or parts[-1].times > 1 or not re.search(r"\beach\b", items[-1].text):
        return parts
    if any(each.joint == "or" or "(" in each.text for each in items[:-1]):
        return parts
    dice = parts[-1].attack.damage
    return [Part(times, replace(each, damage=each.damage or dice)) for times, each in parts]


def _with_shots_apart(items: list[_Item]) -> list[_Item]:
    """Nobody shoots and fights hand to hand in one round, though a comma may join the two."""
    is_shot = [bool(_SHOT.search(each.text)) for each in items]
    return [
        each._replace(joint="or")
        if each.joint == "comma" and is_shot[at] != is_shot[at - 1]
        else each
        for at, each in enumerate(items)
    ]


def _part(text: str, doubts: list[str], is_damage: bool) -> Part:
    times, whole = 1, text
    text = re.sub(r"^[a-z ]+: (?=\d+ x )", "", text)  # which head makes it
    text = re.sub(r"(?i)^weapon, usually ", "", text)
    text = re.sub(r"(?i)\bwpn\b", "weapon", text)
    before = _TIMES_BEFORE.match(text)
    is_count = not is_damage or (
        ROLL.search(text) and not ROLL.match(text) and not _FLAT.match(text)
    )
    if is_damage and ROLL.match(text):
        before = None  # `3-12 x3` is three times 3-12
    elif not before and is_count and not re.fullmatch(r"\d+-\d+ [a-z]+[^s]", text):
        before = _NUMBER_BEFORE.match(text)
    if (
        not before
        and not is_damage
        and (rolled := re.match(r"(\d+)d\d+(?P<up> )(?=[a-z]+s\b)", text))
    ):
        before = rolled
    if before:
        times, text = int(before[1]), text[before.end() :]
        if before["up"]:
            doubts.append(f'Of "{whole}", the fewest attacks are made')
    if len(re.findall(r"[a-z] \(\d+d\d", text, re.I)) > 1:
        doubts.append(f'"{whole}" is taken for one kind of attack, with its first dice')
    roll = ROLL.search(text)
    if (after := _TIMES_AFTER.search(text)) and not (roll and after[0] in roll[0]):
        times, text = int(after[1] or after[2]), _without(after).strip()
    damage = None
    after_name = named.end() if (named := _NAME_BEFORE_FLAT.match(text)) else len(text)
    flat = _FLAT.match(text, 0 if is_damage else text.find("(") + 1 or after_name)
    if (roll := ROLL.search(text)) and not (flat and flat.start() < roll.start()):
        damage = notation(roll)
        text = _without(roll, "(" if roll.start() and "(" not in text else "") if damage else text
    elif flat:
        damage, text = str(int(flat[1])), _without(flat)
    if damage and _OF_A_SCORE.search(whole):
        damage, text = None, whole[len(whole) - len(whole.lstrip("0123456789x ")) :]
    if damage and re.search(r"d\d+ ?(?:-|to) ?\d*d\d", whole):
        doubts.append(f'Of the damage "{whole}", the least is used')
    bonus = _BONUS.search(text)
    if bonus and (_is_on_a_save(bonus) or _is_of_something_else(bonus)):
        bonus = None
    if bonus and re.search(r"weapon ?$", text[: bonus.start()]) and (is_damage or "(" in text):
        bonus = None  # `by weapon -1` is about damage
    name, _, note = (_without(bonus) if bonus else text).partition("(")
    name, *effect = re.split(r"(?:^| )(?=(?:plus|for|each|by|and|with|special|see)\b)|(?=\+)", name)
    note = " ".join([*effect, note.replace("(", " ").replace(")", " ")])
    name = re.sub(r"^ *[FCMTDEH]\d+ *$", "", name)  # the class that it saves as
    attack = Attack(_words(name), damage, int(bonus[1]) if bonus else 0, _words(note))
    return Part(times, replace(attack, note=None) if attack.note == "each" else attack)


def _is_on_a_save(bonus: re.Match[str]) -> bool:
    before, after = bonus.string[: bonus.start()], bonus.string[bonus.end() :]
    leads = re.search(r"(?:\bsav\w*|poison\b(?! [a-z]+ $)|paraly\w+)[^,;)]*$", before, re.I)
    return "hit" not in bonus[0] and bool(leads or re.match(r" ?(?:to |on )?sav", after, re.I))


def _is_of_something_else(bonus: re.Match[str]) -> bool:
    """As in `gaze (+2 Armour)`."""
    before, after = bonus.string[: bonus.start()], bonus.string[bonus.end() :]
    is_in_brackets = before.count("(") > before.count(")")
    return is_in_brackets and bonus[0] == bonus[1] and bool(re.match(r" [A-Z][a-z]+\)", after))


def _without(found: re.Match[str], instead: str = "") -> str:
    return found.string[: found.start()] + instead + found.string[found.end() :]


def _words(text: str) -> str | None:
    return re.sub(r"^(?:\+ ?(?!\d)|\+ |plus )", "", " ".join(text.split()).strip(" ,:;.")) or None
