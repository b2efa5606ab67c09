"""Stat lines as one order, so that none is half imported."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import groupby

from hitdice.campaign import Order, Question, perform
from hitdice.errors import Refused
from hitdice.formats.statlines import Attack, Monster
from hitdice.formats.variants import with_variants
from hitdice.forms.scalars import LONGEST_NAME
from hitdice.names import fold
from hitdice.rules.core import Rules, TableRules, World, weapon_named

AVERAGE_SCORE = 10
_UNREAD = "Not understood: "
_BY_WEAPON = re.compile(r"(or )?(by )?weapon( type)?", re.I)
_PLAIN_PLURAL = re.compile(r"([^\Weious]|[^\Whiosvx]e)(?<!cyclop)s$", re.I)


def monster_args(monster: Monster, rules: Rules) -> dict[str, str]:
    """What `add` and `prepare` are told of a monster. What has no place there goes in its notes."""
    least, _, most = (monster.hd or "").partition("..")
    hp = ",".join(map(str, monster.hp)) if monster.hp else monster.hp_dice
    kind = None
    with suppress(Refused):
        kind = monster.character_class and rules.health.class_named(rules, monster.character_class)
    if not (least or hp or monster.level is not None):
        raise Refused("It has neither hit dice nor hit points; add HD to its line.")
    save = re.fullmatch(r"(\d{1,2})\+?", monster.save or "")
    speed = re.match(r"(\d?\d[05]) ?(?:'|’|ft|feet)", monster.movement or "")
    effects = (e.note for e in monster.attacks or () if e.note and not _BY_WEAPON.fullmatch(e.note))
    unread = (e.removeprefix(_UNREAD) for e in monster.reading if e.startswith(_UNREAD))
    printed = {
        "Hit dice": most and f"{least} to {most}, played as {least}",
        "Class": not kind and monster.character_class,
        "Attack effects": ", ".join(dict.fromkeys(effects)),
        "Or attacks": " or ".join(_routine(each, rules) for each in monster.alternatives),
        "Saves": not save and monster.save,
        "Move": not (speed and speed[0] == monster.movement) and monster.movement,
        "Special": monster.special,
        "Not understood": "; ".join(unread),
    }
    return given_args(
        {
            "name": _name_of_one(monster),
            "count": monster.count or len(monster.hp or ()) or None,
            "class": kind,
            "level": monster.level if kind else None,
            "scores": typed_scores() if kind else None,
            "hd": least or (None if kind else monster.level),
            "hp": hp,
            "ac": monster.ac,
            "attacks": None if monster.attacks is None else _routine(monster.attacks, rules),
            "attack": monster.attack_bonus,
            "save": save and save[1],
            "morale": monster.morale_on_2d6,
            "movement": speed and speed[1],
            "notes": "; ".join(f"{label}: {text}" for label, text in printed.items() if text),
        }
    )


def _name_of_one(monster: Monster) -> str:
    """`4 Goblins` are each a Goblin. A plural that is more than an s, as in Wolves, is left."""
    name = " ".join((monster.name or "Monster").replace(",", " ").split())[:LONGEST_NAME]
    several = str(monster.count or len(monster.hp or "1")) != "1"
    return name[:-1] if several and _PLAIN_PLURAL.search(name) else name


def add_monsters(
    monsters: Sequence[Monster],
    world: World,
    *,
    encounter: str = "",
    count: str = "",
    health: str = "",
    hidden: bool = False,
) -> Order:
    """Put monsters on the table as foes or, if an `encounter` is named, save them in it.

    `count` takes the place of each line's own head count.
    """
    chosen = given_args({"count": count, "health": health, "hidden": "yes" if hidden else None})
    where = {"encounter": encounter} if encounter.strip() else {"side": "foes"}
    action = "prepare" if encounter.strip() else "add"
    orders = []
    for number, monster in enumerate(monsters, 1):
        place = monster.name or f"Monster {number}"
        try:
            order = Order(action, monster_args(monster, world.rules) | chosen | where)
            orders.append(with_variants(order, world))
            world = after_trial(orders[-1], world)
        except Refused as error:
            raise Refused(f"{place}: {error}") from None
    return as_one_order(orders)


def typed_scores(*scores: int | None) -> str:
    return ",".join(str(each or AVERAGE_SCORE) for each in scores or [None] * 6)


def name_without_figures(name: str) -> str:
    """A name with no figures in it, which would be taken for dice."""
    name = re.sub(r"\b2[- ]?h(anded)?\b", "two-handed", name, flags=re.I)
    return " ".join(re.findall(r"[^\W\d_][^\W\d_]+(?:[-'][^\W\d_]+)*", name))


def _damage(attack: Attack, rules: Rules, has_dice: bool) -> str:
    """A weapon without dice has those of the tables; a gaze or a draining touch does none."""
    if attack.damage or not (attack.note or has_dice):
        return attack.damage or ""
    name, _ = weapon_named(rules, attack.name or "")
    is_weapon = name in rules[TableRules].weapons or "weapon" in fold(f"{name} {attack.note}")
    return "" if is_weapon else "0"


def _routine(attacks: Sequence[Attack], rules: Rules) -> str:
    """A round's attacks as `--attacks` takes them."""
    typed, has_dice = [], any(each.damage for each in attacks)
    for attack, alike in groupby(attacks):
        times, name = len(list(alike)), name_without_figures(attack.name or "") or "attack"
        bonus = f"@{attack.bonus:+}" if attack.bonus else ""
        parts = (str(times) if times > 1 else "", name, _damage(attack, rules, has_dice), bonus)
        typed.append(" ".join(filter(None, parts)))
    return ", ".join(typed) or "none"


def given_args(values: Mapping[str, object]) -> dict[str, str]:
    return {name: str(value) for name, value in values.items() if value not in (None, "")}


def after_trial(order: Order, world: World) -> World:
    """The world after a trial run, which finds a fault while its row is still known."""
    try:
        return perform(world, order, seed=0).world
    except Question:
        return world


def as_one_order(orders: Sequence[Order]) -> Order:
    if not orders:
        raise Refused("There is nobody to add.")
    return orders[0].but(more=tuple(orders[1:]))
