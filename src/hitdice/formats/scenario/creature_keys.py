"""One key of a creature, as a scenario writes it or as a change gives it anew."""

from itertools import cycle, islice

from msgspec.structs import replace

from hitdice.engine import play
from hitdice.engine.choices import advice_or_first
from hitdice.errors import Refused
from hitdice.formats.scenario.carrying import carrying
from hitdice.formats.scenario.creatures import Spec
from hitdice.formats.scenario.entries import (
    ATTACK_KEYS,
    CARRIES,
    READING,
    ROUTINE,
    SHEET_KEYS,
    STATE,
    Entry,
)
from hitdice.formats.variants import find_variant
from hitdice.forms.changes import absolute, is_relative
from hitdice.forms.scalars import read_amount, read_dice, read_name, read_number, split_items
from hitdice.names import fold, unknown
from hitdice.rules.adventure.characters import (
    hit_point_list,
    uses_hit_points,
    with_hit_dice,
)
from hitdice.rules.adventure.sheet_values import edited, new_sheet, values
from hitdice.rules.core import (
    ABILITIES,
    CHOICES,
    Blow,
    Common,
    Creature,
    House,
    Rules,
    Side,
    systems,
)
from hitdice.rules.core.choices import read_habit
from hitdice.rules.core.sheet import MOST_ATTACKS, Attack, HitDice, read_attacks
from hitdice.rules.fight.tactics import MOST_A_SIDE
from hitdice.solvers.fight.fighters import afresh, typical
from hitdice.solvers.scenario import Fresh, most

_MAKE_HEALTH = ("health", "class", "level", "scores", "con", "hd", "hp")
_ORDER = (
    *("health", "class", "level", "scores", *ABILITIES, "armour", "shield", "hd", "count"),
    *(ROUTINE, "attacks", "weapon", "damage", "ac", "attack", "save", "hp"),
)


def rank(key: str) -> int:
    """Where a key comes among a creature's changes: after those that its value follows from."""
    return _ORDER.index(key) if key in _ORDER else len(_ORDER) + int(key.startswith(STATE))


def name_of(entry: Entry, side: Side) -> str:
    return entry.get("name") or ("Hero" if side == "party" else "Foe")


def spec_of(entry: Entry, side: Side, house: House) -> Spec:
    given = {key: text for key, text in entry.items() if text}
    is_character = "class" in given or "level" in given
    if side == "foes" and not (is_character or "hd" in given or "hp" in given):
        raise Refused("Say how tough it is, with hd, hp, class or a stat line.")
    is_monster = side == "foes" and "hd" in given and "class" not in given
    usual = house.rules()[Common].monsters if is_monster else ""
    rules = rules_named(house, given.get("health", usual))
    typed = {key: given[key] for key in SHEET_KEYS if key in given}
    # As a foe, anyone known only by hit points is given hit dice to match.
    sheet = new_sheet(name_of(entry, side), side if is_character else "foes", rules, typed)
    spec = Spec(Fresh(sheet, rules), side, notes=(given.get(READING, ""),))
    others = (key for key in given if key not in (*typed, "name", "health", READING))
    for key in sorted(others, key=rank):
        spec = with_value(spec, key, given[key], house)
    if spare := hit_point_list(spec.hp, spec.count)[max(1, most(spec.count, "creatures")) :]:
        spec = spec.noting(f"Of {spec.name}'s hit points, {','.join(spare)} was not needed.")
    for key in given:
        if why := why_unused(spec, key):
            spec = spec.noting(f"{spec.name}'s {key} has no effect. {why}")
    return spec


def rules_named(house: House, name: str) -> Rules:
    if name and fold(name) not in map(fold, house.variants()):
        variant = find_variant(name, paths=False)
        return house.with_variant(variant).rules(variant.name)
    return house.rules(name)


def why_unused(spec: Spec, key: str) -> str:
    """Why a key can have no effect on these creatures, or nothing if it can."""
    sheet, rules = spec.fighter.sheet, spec.fighter.rules
    home = CHOICES[key].under if key in CHOICES else ""
    if home and not isinstance(rules.health, systems()[home]):
        return f"The choice to {key} comes up only under {home}."
    if key == "hp" and not uses_hit_points(rules):
        gives_hit_dice = with_hit_dice(replace(sheet, hp=1), rules).hd != sheet.hd
        return "" if gives_hit_dice else f"Hit points count for nothing under {rules.name}."
    if (
        key == "hd"
        and sheet.class_
        and _health_with(spec, HitDice(1)) == _health_with(spec, HitDice(9))
    ):
        return f"A character's hit dice count for nothing under {rules.name}."
    if key == "ac" and _defence(spec, 5) == _defence(spec, 25):
        return f"The armour class of {spec.name} counts for nothing under {rules.name}."
    if key in ABILITIES and not rules.health.has_scores:
        return f"Scores count for nothing under {rules.name}."
    if key.startswith(STATE):
        name, known = key.removeprefix(STATE), values(spec.example())
        if fold(name) not in map(fold, known):
            return str(unknown(f"value under {rules.name} called", name, known))
    return ""


def with_value(spec: Spec, key: str, text: str, house: House) -> Spec:
    """With one key set, or changed by text such as `+=1`."""
    if key in ("count", "name") and not spec.count:
        raise Refused(f"The {key} of someone on a campaign's table cannot be changed.")
    if key in CHOICES:
        habits = dict(spec.fighter.sheet.habits)
        number = int(habits[key]) if habits.get(key, "").isdecimal() else None
        habits[key] = read_habit(key, str(absolute(key, text, number)))
        return spec.with_sheet(habits=tuple(sorted(habits.items())))
    if key.startswith(STATE):
        return replace(spec, state=(*spec.state, (key, text)))
    if key.startswith(CARRIES):
        return carrying(spec, key.removeprefix(CARRIES), text)
    match key:
        case "name":
            return spec.with_sheet(name=read_name(text), group=spec.name)
        case "count":
            count = read_dice(absolute(key, text, spec.count))
            if (top := most(count, "creatures")) > MOST_A_SIDE:
                raise Refused(f"A side holds at most {MOST_A_SIDE} creatures, not {top:,}.")
            return replace(spec, count=count)
        case _ if key in (ROUTINE, *ATTACK_KEYS):
            attacks = _rearmed(spec.fighter.sheet.attacks, key, text)
            if len(attacks) > MOST_ATTACKS:
                raise Refused(f"{len(attacks)} attacks a round are too many.")
            return spec.with_sheet(attacks=tuple(attacks))
        case "hp":
            return _afresh(_with_hit_points(spec, text))
        case "scores" if is_relative(text):
            text = ",".join(str(absolute(key, text, each)) for each in spec.fighter.sheet.scores)
        case "hd" if is_relative(text):
            spec = spec.with_sheet(hd=_hit_dice_in_play(spec))
        case "health":
            fresh = _afresh(spec)
            return replace(fresh, fighter=replace(fresh.fighter, rules=rules_named(house, text)))
    spec = _afresh(spec) if key in _MAKE_HEALTH else spec
    was, now = spec.fighter.sheet, edited(spec.example(), key, text).sheet
    if key == "class" and not (was.class_ or was.level):
        now = replace(now, level=1)
    if (now.level, now.class_) != (was.level, was.class_):
        now = replace(now, xp=0)  # Or a career would give back the levels at once.
    if key in ("attack", "save") and was.class_:
        follows = is_relative(text) and (getattr(was, key) is None or key in was.shifted)
        others = tuple(each for each in was.shifted if each != key)
        now = replace(now, shifted=(*others, key) if follows else others)
    # The example's side, hit points and hit dice are filled in, and must be left to follow.
    now = replace(now, side=was.side, hp=was.hp, hd=now.hd if key == "hd" else was.hd)
    return replace(spec, fighter=replace(spec.fighter, sheet=now))


def _afresh(spec: Spec) -> Spec:
    """Someone from a campaign, with health to be rolled again from their sheet."""
    if spec.count:
        return spec
    fresh = replace(afresh(spec.fighter), sheet=replace(spec.fighter.sheet, hp=None))
    note = f"{spec.name} is made afresh, in full health, so that health follows the change."
    return replace(spec, fighter=fresh).noting(note)


def _with_hit_points(spec: Spec, text: str) -> Spec:
    if is_relative(text) and not spec.hp:
        return _more_hit_points(spec, text)
    count = spec.count or 1
    if is_relative(text):
        text = ",".join(str(absolute("hp", text, each)) for each in hit_point_list(spec.hp, count))
    return replace(spec, hp=",".join(hit_point_list(text, count)))


def _more_hit_points(spec: Spec, text: str) -> Spec:
    """Hit points that are rolled stay so, if the health system adds a plus to its hit dice."""
    one = spec.example()
    points = absolute("hp", text, getattr(one.health, "hp", None))
    if isinstance(spec.fighter, Creature) or one.sheet.hp:
        return _with_hit_points(spec, str(points))
    plus = read_number("hp", absolute("hp", text, one.hit_dice.plus))
    rolled = spec.with_sheet(hd=replace(_hit_dice_in_play(spec), plus=plus))
    if not one.character_class:
        # A plus would otherwise move a monster along the tables for attacks and saves.
        rolled = rolled.with_sheet(attack=one.attack_bonus, save=one.save)
    after = rolled.example()
    if after.health.hp == points and after.is_monster == one.is_monster:
        return rolled
    note = f"{spec.name} has {points} hit points, changed from the average, and does not roll them."
    return _with_hit_points(spec, str(points)).noting(note)


def _hit_dice_in_play(spec: Spec) -> HitDice:
    """As a sheet would have them. A health system may use its own die in place of the class's."""
    hit_dice = spec.example().hit_dice
    if _health_with(spec, hit_dice) == _health_with(spec, spec.fighter.sheet.hd):
        return hit_dice
    return replace(hit_dice, sides=None)


def _health_with(spec: Spec, hit_dice: HitDice | None) -> object:
    sheet = replace(spec.fighter.sheet, hd=hit_dice, hp=None)
    return typical(Fresh(sheet, spec.fighter.rules)).health


def _defence(spec: Spec, ac: int) -> object:
    """How it is hit with that armour class, and what it takes off a blow."""
    one = spec.example().with_sheet(ac=ac)
    braced = play(one.system.brace, one, Blow("1d6", attack=True), seed=0, policy=advice_or_first)
    return one.system.guard(one), braced.result[1]


def _rearmed(attacks: tuple[Attack, ...], key: str, text: str) -> list[Attack]:
    """The attacks with another number, weapon or damage, and the rest as it was."""
    if key == "weapon":
        return [each for each in read_attacks(text) for _ in attacks]
    if key == "damage" and is_relative(text):
        return [_more_damage(each, text) for each in attacks]
    if key == "damage":
        rolls = [read_amount(key, each) for each in split_items(text)]
        return [replace(each, damage=roll) for roll in rolls for each in attacks]
    text = str(absolute(key, text, len(attacks)))
    if not text.lstrip("-").isdecimal():
        return list(read_attacks(text))
    return list(islice(cycle(attacks or [Attack()]), read_number(key, text, 0, MOST_ATTACKS)))


def _more_damage(attack: Attack, text: str) -> Attack:
    if attack.damage == "0":
        return attack  # A touch that has only its effect.
    if attack.damage:
        return replace(attack, damage=str(absolute("damage", text, attack.damage)))
    # A listed weapon's dice depend on the target. A plus adds to any of them, and to the roll to
    # hit, which the bonus takes off again.
    more = read_number("damage", absolute("damage", text, 0))
    return replace(attack, plus=attack.plus + more, bonus=attack.bonus - more)
