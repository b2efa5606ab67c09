"""An actor of Foundry's Old-School Essentials system, as a record with plain headings."""

import re
from collections.abc import Iterator
from typing import Any

from hitdice.errors import Refused
from hitdice.formats.bestiary.fields import Record
from hitdice.names import fold

_LINK = re.compile(r"@\w+\[[^\[\]]*\](?:\{([^{}]*)\})?|\[\[/\w+ ([^\[\]#]*)[^\[\]]*\]\]")
_SAVES = {"death": "D", "wand": "W", "paralysis": "P", "breath": "B", "spell": "S"}


def is_actor(record: Record) -> bool:
    return "type" in record and isinstance(record.get("system", record.get("data")), dict)


def _at(value: Any, path: str) -> Any:
    """The value at a dotted path, or nothing. Before version 10, `system` was called `data`."""
    for key in path.split("."):
        value = (
            value.get(key, value.get("data") if key == "system" else None)
            if isinstance(value, dict)
            else None
        )
    if isinstance(value, float):
        return f"{value:.15g}"
    return "" if value is None else value


def _word(document: Record, path: str) -> str:
    return fold(str(_at(document, path))).strip(".")


def _colour(weapon: Record) -> str:
    return _word(weapon, "system.pattern")


def _text(value: Any) -> str:
    return _LINK.sub(lambda link: link[1] or link[2] or "", str(value))


def record_of(actor: Record) -> Record:
    own = _at(actor, "system")
    if "thac0" not in own:
        raise Refused("It is a Foundry document, but no actor of Old-School Essentials")
    if _word(actor, "type") != "monster":
        raise Refused(f"It is a Foundry {actor['type']}, not a monster")
    listed = actor.get("items")
    items = [e for e in listed if isinstance(e, dict)] if isinstance(listed, list) else []
    weapons, spells = (
        [e for e in items if _word(e, "type") == kind] for kind in ("weapon", "spell")
    )
    saves = (f"{letter}{_at(own, f'saves.{name}.value')}" for name, letter in _SAVES.items())
    hd = re.sub(r"^1d8 ?/ ?\d$", "1/2", str(_at(own, "hp.hd")).strip())
    # A new actor has THAC0 19, so that may only mean that nobody filled it in.
    thac0, biography = str(_at(own, "thac0.value")), _text(_at(own, "details.biography"))
    if thac0 == "19" and not re.search(r"THAC0\W{0,20}19\b", re.sub("<[^<>]*>", " ", biography)):
        thac0 = ""
    morale = str(_at(own, "details.morale"))
    adds_damage = not _at(own, "config.ignoreBonusDamage")
    moves = (
        f"{_at(own, 'movement.base')}'",
        _at(own, "movement.value") or _at(own, "details.movement"),
    )
    numbers = (_at(own, "details.appearing.d"), _at(own, "details.appearing.w"))
    return {
        "name": actor.get("name", ""),
        "AC": _armour_class(own),
        "HD": f"{hd} hp" if hd.isdecimal() else hd,
        "HP": _at(own, "hp.max") or "",
        "Attacks": _routines(weapons, adds_damage) or _at(own, "attacks") or "special",
        "THAC0": thac0,
        "Doubt": ". ".join(_doubts(weapons, adds_damage)),
        "Move": " / ".join(str(each) for each in moves if each),
        "Saves": " ".join(saves),
        "Morale": "" if morale == "0" else morale,  # A new actor's.
        "Alignment": _at(own, "details.alignment"),
        "XP": _at(own, "details.xp"),
        "Number appearing": " ".join(
            form.format(e) for form, e in zip(("{}", "({})"), numbers, strict=True) if e != ""
        ),
        "Treasure type": _text(
            _at(own, "details.treasure.table") or _at(own, "details.treasure.type")
        ).removeprefix("Treasure Type "),
        "Spells": [
            each.get("name", "") for each in spells for _ in range(_count(each, "memorized"))
        ],
        "Traits": [
            {"name": each.get("name", ""), "text": _text(_at(each, "system.description"))}
            for each in items
            if each not in spells and (each not in weapons or _at(each, "system.description"))
        ],
        "Description": biography,
    }


def _armour_class(own: Record) -> str:
    """The sheet shows only one of the two, and the other may be left as it was made."""
    descending, ascending = (str(_at(own, f"{each}.value")) for each in ("ac", "aac"))
    if not all(re.fullmatch(r"-?\d{1,2}", each) for each in (descending, ascending)):
        return descending or ascending
    if int(descending) + int(ascending) != 19 and descending in ("0", "9"):
        return f"{19 - int(ascending)} [{ascending}]"
    return f"{descending} [{19 - int(descending)}]"


def _count(item: Record, path: str) -> int:
    text = str(_at(item, f"system.{path}"))
    return max(1, int(text)) if re.fullmatch(r"\d{1,2}", text) else 1


def _bonus(weapon: Record) -> int:
    bonus = str(_at(weapon, "system.bonus"))
    return int(bonus) if re.fullmatch(r"[-+]?\d\d?", bonus) else 0


def _doubts(weapons: list[Record], adds_damage: bool) -> Iterator[str]:
    if len({_colour(each) for each in weapons}) > 2:
        yield "Its attacks have three colours or more, and each is taken for an alternative"
    for each in weapons:
        # Foundry's older versions add it only to the roll to hit.
        if adds_damage and _bonus(each) > 0 and "+" not in (name := str(each.get("name", ""))):
            yield f"The {_bonus(each):+} of its {name} is taken to add to damage too"


def _routines(weapons: list[Record], adds_damage: bool) -> str:
    """Weapons of one colour make a round, and each colour is an alternative."""
    by_colour: dict[str, list[str]] = {}
    for each in weapons:
        name = " ".join(re.sub(r"\(.*\)|,", " ", str(each.get("name", ""))).split())
        dice, bonus = str(_at(each, "system.damage")), _bonus(each)
        plus = f"{bonus:+}" if bonus else ""
        # As `horn/butt`, two names are one attack.
        name = re.sub(r" ?/ ?| or ", "/", name).replace(plus, "").strip()
        # In the books a penalty is on the roll to hit alone.
        harm = [dice + plus if adds_damage and bonus > 0 else dice] if dice else []
        if _at(each, "system.save") or not harm:
            harm.append("special")
        typed = f"{_count(each, 'counter.max')} x {name} {plus} ({' + '.join(harm)})"
        by_colour.setdefault(_colour(each), []).append(typed)
    # Green is the first colour that the sheet offers.
    rounds = sorted(by_colour.items(), key=lambda each: each[0] not in ("green", "transparent"))
    return " or ".join(f"[{', '.join(each)}]" for _, each in rounds)
