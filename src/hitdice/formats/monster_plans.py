"""What `add` is to be told of each monster that was read, with whatever the GM has fixed."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import groupby
from textwrap import shorten

from msgspec import Struct
from msgspec.structs import replace

from hitdice.errors import Refused
from hitdice.formats.import_orders import given_args, typed_scores
from hitdice.formats.monster_fixes import as_stored, without_outdated
from hitdice.formats.statlines import DIALECTS, Attack, Monster
from hitdice.formats.statlines.games import LIKE_BX, attack_bonus_in
from hitdice.formats.statlines.monster_names import name_of_one
from hitdice.formats.statlines.offence import in_words
from hitdice.formats.statlines.records import Routine
from hitdice.formats.statlines.rider_powers import attack_name
from hitdice.formats.statlines.weapons import is_weapon
from hitdice.forms.changes import absolute
from hitdice.names import fold, look_up
from hitdice.rules.adventure.characters import check_head_count, hit_point_list
from hitdice.rules.adventure.sheet_values import ITEM_READERS, new_sheet
from hitdice.rules.core import HitDice, Rules, counted, weapon_named
from hitdice.rules.core.health import sample_creature

FIELDS = {
    "name": "Name",
    "count": "How many",
    "hd": "Hit dice",
    "hp": "Hit points",
    "ac": "AC (ascending)",
    "attack": "Attack bonus",
    "morale": "Morale",
    "worth": "XP",
    "attacks": "Attacks",
    "powers": "Powers",
    "spells": "Spells",
    "notes": "Notes",
}
"""Those that the page offers to fix, with their labels."""
BY_SIZE = ("hp", "attack", "worth")
"""Those that new hit dice change."""
_ALSO_FIXED = ("class", "level", "save", "movement", "large", "casting", "about")
_NUMBERS = ("hd", "ac", "attack", "morale", "worth", "level", "save", "movement")
_NEEDS = {"ac": "its AC, ascending", "hd": "its hit dice", "attacks": "its attacks"}
_MISSILE = re.compile(
    r"bow\b|sling|javelin|\bdarts?\b|\brocks?\b|boulder|thrown|spikes?\b|\bshots?\b", re.I
)
_LONGEST_NOTES = 1_000
_ONE_BAND = 4
"""Up to so many monsters are taken to be together, whatever their names."""


class Plan(Struct, frozen=True):
    monster: Monster
    args: dict[str, str]
    fixed: dict[str, str]
    unplayed: tuple[str, ...]
    """Its notes, and the spells and powers that have no effect."""

    @property
    def name(self) -> str:
        return self.args["name"]

    @property
    def is_left_out(self) -> bool:
        return self.fixed.get("count") == "0"

    @property
    def needs(self) -> list[str]:
        """The fields that the GM has yet to give."""
        if self.is_left_out:
            return []
        given = {*self.args} & {*self.fixed} | (
            {"hd"} if self.fixed.keys() & {"hp", "level"} else set()
        )
        return [each for each in self.monster.missing if each not in given]

    @property
    def asks(self) -> str:
        return " and ".join(_NEEDS.get(each, each) for each in self.needs)

    @property
    def plays(self) -> list[str]:
        if self.is_left_out:
            return ["Nothing: with a count of 0, it is left out"]
        lines = list(self.monster.reading)
        if "hd" in self.fixed and "attack" not in self.fixed:
            lines.append(f"Attack bonus: {self.args.get('attack') or 'by its new hit dice'}")
        if powers := self.args.get("powers"):
            lines.append(f"Powers: {powers}")
        if "powers" not in self.fixed:
            lines += (f"By default, for {each}" for each in self.monster.defaults)
        if spells := self.args.get("spells"):
            lines.append(f"Spells: {spells}")
        if self.monster.leader_morale:
            power = f"leader {self.monster.leader_morale}"
            lines.append(f'Its morale is better under a {self.monster.leader} with "{power}"')
        return [*lines, *(f"Changed: {key} {text or 'none'}" for key, text in self.fixed.items())]

    @property
    def kept(self) -> str:
        """What its sheet holds as text, such as `5 lines: Move, Save As, Treasure Type…`."""
        lines = self.monster.text
        starts = (shorten(each.partition(": ")[0], 30, placeholder="…") for each in lines[:4])
        more = ", …" if len(lines) > 4 else ""
        return f"{counted(len(lines), 'line')}: {', '.join(starts)}{more}" if lines else ""

    def as_fixed(self) -> Monster:
        """The monster with its fixes, to be kept in the library."""
        return replace(self.monster, name=self.name, fixes=self.fixed, missing=tuple(self.needs))

    def check(self, otherwise: str = "") -> None:
        if self.needs:
            raise Refused(f"{self.name} cannot play until you give {self.asks}{otherwise}.")


def plans(
    monsters: Sequence[Monster], rules: Rules, fixes: Sequence[Mapping[str, str]] = ()
) -> list[Plan]:
    """A plan for each monster, with the fixes in the same place."""
    return [
        plan(each, rules, fixes[at] if at < len(fixes) else {}, _leading(each, monsters))
        for at, each in enumerate(monsters)
    ]


def _leading(leader: Monster, monsters: Sequence[Monster]) -> list[str]:
    """The power of the king that `ML 7 (9 with king)` speaks of, if this is he."""
    words = set(fold(leader.name or "").split("-"))
    scores = [
        each.leader_morale
        for each in monsters
        if each.leader_morale and each.leader and each.name != leader.name
        if each.room == leader.room and each.leader.split()[-1] in words
        if len(monsters) <= _ONE_BAND
        or words & set(fold(name_of_one(each.name or "", True)).split("-"))
    ]
    is_one = any(each.startswith("leader") for each in leader.powers)
    return [f"leader {max(scores)}"] if scores and not is_one else []


def plan(
    monster: Monster, rules: Rules, fixes: Mapping[str, str] = {}, more_powers: Sequence[str] = ()
) -> Plan:
    monster = _asking_for_refused_values(monster, rules)
    args = _args(monster, rules, more_powers)
    known = {each: each for each in (*FIELDS, *_ALSO_FIXED)} | {"xp": "worth"}
    fixes = {key: as_stored(key, each) for key, each in fixes.items()}
    fixed = {
        look_up("field of a monster called", key, known): e.strip()
        for key, e in (*monster.fixes.items(), *fixes.items())
    }
    numbers = {key: int(e) for key, e in args.items() if re.fullmatch(r"-?\d{1,9}", e)}
    fixed = {key: str(absolute(key, e, numbers.get(key))) for key, e in fixed.items()}
    if monster.hd and fixed.get("hd") and fixed["hd"] != args.get("hd"):
        args |= _at_size(monster, fixed["hd"])
    fixed = {key: e for key, e in fixed.items() if e != args.get(key, "") or key in monster.missing}
    fixed = {key: e for key, e in fixed.items() if e or key not in monster.missing}
    args = given_args(args | fixed | {"name": fixed.get("name") or args["name"]})
    # A bad fix is refused here, so that no reading shows what `add` would not take.
    hit_point_list(fixed.get("hp", ""), args.get("count", 1))
    checked = ("attacks", "powers", "spells", *(key for key in fixed if key in _NUMBERS))
    sheet = new_sheet("Someone", "foes", rules, {key: args.get(key) for key in checked})
    one = sample_creature(rules, attacks=sheet.attacks, powers=sheet.powers, spells=sheet.spells)
    notes = filter(None, args.get("notes", "").split("; "))
    return Plan(without_outdated(monster, fixed), args, fixed, (*one.unplayed, *notes))


def _asking_for_refused_values(monster: Monster, rules: Rules) -> Monster:
    """One monster that no sheet can hold does not stop a whole book from being read."""
    try:
        new_sheet("Someone", "foes", rules, {"attacks": _with_missiles(monster, rules)[0]})
    except Refused as error:
        monster = monster.plus(doubts=str(error).rstrip("."), missing="attacks")
    try:
        check_head_count(monster.count or 1)
    except Refused as error:
        monster = monster.plus(doubts=f"{str(error).rstrip('.')}; give another")
    return monster


def _at_size(monster: Monster, hd: str) -> dict[str, str]:
    """The numbers that follow from other hit dice, in place of those that were printed."""
    hit_dice = HitDice.read(hd)
    dialect = DIALECTS.get(monster.dialect or "")
    bonus = None if dialect in LIKE_BX else attack_bonus_in(dialect, hit_dice)
    hp = dict(monster.sizes).get(hit_dice.count)
    return {"hp": str(hp or ""), "attack": "" if bonus is None else str(bonus), "worth": ""}


def _args(monster: Monster, rules: Rules, more_powers: Sequence[str]) -> dict[str, str]:
    kind = None
    with suppress(Refused):
        kind = monster.character_class and rules.health.class_named(rules, monster.character_class)
    save = re.fullmatch(r"(\d{1,2})\+?", monster.save or "")
    speed = re.match(r"(\d?\d[05]) ?(?:'|’|ft|feet)", monster.movement or "")
    attacks, others = _with_missiles(monster, rules)
    powers, not_powers = _known("powers", (*monster.powers, *more_powers), rules)
    spells, not_spells = _known("spells", monster.spells, rules)
    notes = [*monster.notes, *not_powers, *not_spells, *(f"or {in_words(each)}" for each in others)]
    if monster.character_class and not kind:
        notes.append(f"class {monster.character_class}")
    # Under B/X the sheet's own table gives the same bonus, and goes on following a drain.
    follows_rules = not monster.bonus_is_printed and DIALECTS.get(monster.dialect or "") in LIKE_BX
    count = monster.count or len(monster.hp or ()) or None
    return given_args(
        {
            "name": name_of_one(monster.name or "Monster", several=str(count or 1) != "1")
            or "Monster",
            "count": count,
            "class": kind,
            "level": monster.level if kind else None,
            "scores": typed_scores() if kind else None,
            "hd": _hit_dice(monster) or (None if kind else monster.level),
            "hp": ",".join(map(str, monster.hp)) if monster.hp else monster.hp_dice,
            "ac": monster.ac,
            "attacks": None if "attacks" in monster.missing else attacks,
            "attack": None if follows_rules else monster.attack_bonus,
            "save": save and save[1],
            "morale": monster.morale_on_2d6,
            "movement": speed and speed[1],
            "large": "yes" if monster.large else None,
            "powers": ", ".join(powers),
            "spells": ", ".join(spells),
            "worth": monster.xp,
            "notes": "; ".join(each.replace("; ", ", ") for each in notes)[:_LONGEST_NOTES],
            "about": "\n".join(monster.text),
        }
    )


def _hit_dice(monster: Monster) -> str:
    """Its asterisks matter only where no XP is printed."""
    stars = "*" * monster.asterisks if monster.xp is None else ""
    return monster.hd.partition("..")[0] + stars if monster.hd else ""


def _known(kind: str, items: Iterable[str], rules: Rules) -> tuple[list[str], list[str]]:
    """Those that a sheet takes, and those that it would refuse."""
    taken, refused = [], []
    for each in items:
        try:
            taken.append(ITEM_READERS[kind](rules, each))
        except Refused:
            refused.append(each)
    return taken, refused


def _with_missiles(monster: Monster, rules: Rules) -> tuple[str | None, list[Routine]]:
    """Its attacks as a sheet takes them, and the alternatives that a sheet has no place for.

    A sheet holds one round of blows and one of missiles, and the fight picks between them.
    """
    if monster.attacks is None:
        return None, list(monster.alternatives)

    def is_shot(routine: Routine) -> bool:
        names = [each.name or "" for each in routine]
        return all(_MISSILE.search(e) or weapon_named(rules, e)[1].missile for e in names)

    usual, others = monster.attacks, list(monster.alternatives)
    second = next((e for e in others if usual and is_shot(e) != is_shot(usual)), ())
    if not all(each.damage or is_weapon(each) for each in second):
        second = ()
    typed = [
        e for one in (usual, second) for e in _typed(one, bool(second) and is_shot(one), rules)
    ]
    is_same = (
        e
        for e in others
        if [a.damage for a in e] == [a.damage for a in usual] and not any(a.note for a in e)
    )
    dropped = [second, *is_same]
    return ", ".join(typed) or "none", [each for each in others if each not in dropped]


def _typed(routine: Routine, is_shot: bool, rules: Rules) -> Iterator[str]:
    for attack, alike in groupby(routine):
        times, name = len(list(alike)), attack_name(attack)
        mark = "missile" if is_shot and not weapon_named(rules, name)[1].missile else ""
        bonus = f"@{attack.bonus:+}" if attack.bonus else ""
        parts = (str(times) if times > 1 else "", mark, name, _damage(attack, rules), bonus)
        yield " ".join(filter(None, parts))


def _damage(attack: Attack, rules: Rules) -> str:
    """A weapon without dice has those of the tables; a gaze or a draining touch does none."""
    if attack.damage or not is_weapon(attack):
        return attack.damage or "0"
    plus = re.search(r"weapon(?: type)? ?([-+]) ?(\d{1,2})\b", f"{attack.name} {attack.note}", re.I)
    return f"{weapon_named(rules, attack.name or '')[1].damage}{plus[1]}{plus[2]}" if plus else ""
