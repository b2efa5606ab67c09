"""Attacks that stand in the lines or sentences under a monster's stats, with no label."""

import re
from itertools import takewhile

from msgspec.structs import replace

from hitdice.formats.statlines.description import heading_of, paragraphs
from hitdice.formats.statlines.labels import ARMOURS
from hitdice.formats.statlines.printed_dice import NUMBERS, ROLL
from hitdice.formats.statlines.records import Attack, Block, Field
from hitdice.formats.statlines.weapons import is_weapon

_WITHIN_LINES = 4
_MOST_LISTED = 12
_NAME = r"[A-Za-z][A-Za-z'/ -]{1,30}?"
_DICE = r"\d{0,2}d\d{1,3}(?: ?[-+] ?\d{1,2}(?![\dd]))?"
_COUNTED_NAME = rf"(?:(?P<times>[2-9]) ?x? )?(?P<name>{_NAME})(?: \(?x ?(?P<after>[2-9])\)?)?"
# `Bite +5 D12` and `slam +5 melee (1d5)`
_TERSE = re.compile(
    rf"(?P<name>{_NAME}):? (?P<bonus>[-+]\d{{1,2}})(?: melee)? \(?"
    rf"(?P<dice>{_DICE}|\d(?=$| [a-z]+ing\b))",
    re.I,
)
# `Tusk: +3 to hit, reach 5 ft, 1d6 damage`, on one line or on three
_TO_HIT = re.compile(
    rf"^{_COUNTED_NAME}[:.,]?\s(?:(?:Melee|Ranged)[\w ]{{0,20}}: )?(?P<bonus>[-+]\d{{1,2}}) to "
    rf"(?:hit|(?:\w+ )?attack)\b(?! and .{{0,12}}extra)"
    rf"\D{{0,20}}(?:\d+ ?(?:ft|')\D{{0,30}})?(?:\d+ \()?(?P<dice>{_DICE})",
    re.I | re.M,
)
_WITH_DICE = re.compile(
    rf"^{_COUNTED_NAME} \((?P<dice>{_DICE}[^()]{{0,40}})\)(?P<more>.{{0,80}})", re.M
)
_SO_MANY = rf"\b(?:makes?|and) (an?|{'|'.join(NUMBERS)})"
_UNDER_ATTACKS = re.compile(r"^#* ?(?:Attacks?|Actions):?\n+((?:[^#\n].*\n*){1,8})", re.M)
_BLOW = re.compile(r"\b(?:attacks?|bites|strikes|hits)\b", re.I)
_IN_BRACKETS = re.compile(rf"\(({_DICE})\)", re.I)
# `longsword [specialized; +3 "to hit"; 1d8+1 damage]`
_CARRIED = re.compile(
    rf"(?P<name>(?:\b(?!(?:an?|and|ha(?:s|ve)|wields?|with|carry)\b)[a-z-]+ ){{1,3}})"
    rf"\[[^\[\]]{{0,40}}?(?P<bonus>[-+]\d{{1,2}})(?: to \+\d+)? \"?to hit\"?[;,] "
    rf"(?P<dice>{_DICE}) damage"
)
_ATTACKS_WITH = re.compile(r"\battacks? (?:with|by) [^.]{1,300}")
# `2 claws for 1d4 damage`
_FOR_DAMAGE = re.compile(
    r"(?P<or>\bor )?(?:(?:by \w+ )?with |and )?(?:an? |its |their )?"
    rf"(?:(?P<times>\d|{'|'.join(NUMBERS)}) )?"
    r"(?P<name>(?:\b(?!(?:attacks?|with|by|and|or|an?)\b)[a-z-]+ ){1,3})"
    rf"(?:for|that (?:deal|deliver|do|inflict)\w*) (?P<dice>{_DICE}|\d) (?:points? of )?damage"
)
_ITEM = re.compile(r"[,;] ?")
_WEAPON = re.compile(r"(?:\+[1-5] ?)?(?P<name>(?!.*weapon)[A-Za-z -]{2,25}?)(?: ?\+[1-5])?")
_A_ROUND = re.compile(r"\(?(\d) ?(?:/|per |a )round\)?", re.I)


def with_described_attacks(block: Block) -> Block:
    """With those of its description in its fields, if these name none. It is a doubt."""
    attacks = block.get("attacks")
    times = _A_ROUND.fullmatch(attacks) or _heading(block.text)
    if block.get("damage") or (attacks and not _A_ROUND.fullmatch(attacks)):
        return block
    found = _in_terse_lines(block) or _under_headings(block.text, int(times[1]) if times else 1)
    found = found or _in_sentences(block.text) or _listed(block)
    if not found:
        block, found = _without_named_weapons(block)
    if not found:
        return block
    fields = (Field("attacks", "Attacks", found), *(_as_aside(each) for each in block.fields))
    doubt = f'Its attacks are taken from its description, as "{found}"'
    return replace(block, fields=fields, doubts=(*block.doubts, doubt))


def _as_aside(field: Field) -> Field:
    return field._replace(key="aside") if field.key == "attacks" else field


def _heading(text: str) -> re.Match[str] | None:
    return re.search(rf"^#* ?Attacks {_A_ROUND.pattern}", text, re.I | re.M)


def _in_terse_lines(block: Block) -> str:
    """One to a line, they are a choice of weapons."""
    rests = (each for field in block.fields for each in re.split(r"; |(?<=\]) ", field.rest))
    lines = [*rests, *[*filter(None, block.text.split("\n"))][:_WITHIN_LINES]]
    if listed := re.search(r"^Attacks:\n((?:.+\n?){1,8})", block.text, re.M):
        lines = listed[1].split("\n")
    found = filter(None, map(_TERSE.match, lines))
    return " or ".join(f"{e['name']} {e['bonus']} melee ({e['dice']})" for e in found)


def _listed(block: Block) -> str:
    """Lines such as `Tusk: +3 to hit, 1d6`, or `Tusk (1d6)` under a heading.

    They are a choice, but for any that a sentence counts. A list that counts its own is one round.
    """
    own = (f"{e.label}: {e.value}" if e.key == "aside" else e.rest for e in block.fields)
    under = _UNDER_ATTACKS.search(block.text)
    lines = [*_TO_HIT.finditer("\n".join((*own, block.text)))]
    del lines[_MOST_LISTED:]
    lines = lines or [*_WITH_DICE.finditer(under[1] if under else "")]
    has_repeats = len({each[0] for each in lines}) < len(lines)
    is_one_round = has_repeats or any(each["times"] or each["after"] for each in lines)
    counted, others = [], []
    for each in lines:
        bonus = f" {each['bonus']} melee" if "bonus" in each.groupdict() else ""
        attack = f"{each['name']}{bonus} ({each['dice']}){each.groupdict().get('more', '')}"
        if often := re.search(rf"{_SO_MANY} {re.escape(each['name'])} attack", block.text, re.I):
            counted.append(f"{NUMBERS.get(often[1].lower(), 1)} x {attack}")
        elif is_one_round:
            counted.append(f"{each['times'] or each['after'] or 1} x {attack}")
        else:
            others.append(attack)
    return " or ".join(filter(None, (", ".join(counted), *others)))


def _without_named_weapons(block: Block) -> tuple[Block, str]:
    """And those weapons as a choice, from `AC 5, hp 4, shield, +1 axe, short bow`."""
    fields, weapons = [], list[str]()
    for field in block.fields:
        weapons += _weapons_among(_ITEM.split(field.value)[1:]) if field.key == "hp" else []
        items = _ITEM.split(field.rest)
        if named := _weapons_among(items):
            field = field._replace(rest=", ".join(each for each in items if each not in named))
        weapons += named
        fields.append(field)
    return replace(block, fields=tuple(fields)), " or ".join(weapons)


def _weapons_among(items: list[str]) -> list[str]:
    """None, if something else comes first, which may be a better weapon that no table has."""
    return [*takewhile(_is_a_weapon, (e for e in items if not re.match(ARMOURS, e, re.I)))]


def _is_a_weapon(item: str) -> bool:
    found = _WEAPON.fullmatch(item)
    return bool(found and is_weapon(Attack(found["name"])))


def _in_sentences(text: str) -> str:
    """What it is said to attack with; or else the weapons that it carries, as a choice."""
    told = _ATTACKS_WITH.search(text)
    line = ""
    for each in _FOR_DAMAGE.finditer(told[0] if told else ""):
        joint = " or " if each["or"] else ", "
        times = NUMBERS.get(each["times"], each["times"] or "1")
        line += f"{joint if line else ''}{times} x {each['name']}({each['dice']})"
    carried = (f"{e['name']}{e['bonus']} melee ({e['dice']})" for e in _CARRIED.finditer(text))
    return line or " or ".join(carried)


def _under_headings(text: str, times: int) -> str:
    """`Claw. It makes one melee attack (1d4).` The first is made as often as it may attack."""
    found = []
    for each in paragraphs(text):
        name, dice = heading_of(each), _IN_BRACKETS.search(each)
        if name and dice and _BLOW.search(each[: dice.start()]) and not ROLL.search(name):
            found.append(f"{times} x {name.partition(' (')[0]} ({dice[1]})")
    return " or ".join(found)
