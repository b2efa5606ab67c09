"""Any value on a sheet, or in a creature's health, as text: to be shown and typed again."""

import re
import unicodedata
from typing import Any, get_args, get_type_hints

import msgspec
from msgspec import inspect
from msgspec.structs import fields, replace

from hitdice.errors import Refused, fold, look_up
from hitdice.rules.core import (
    ABILITIES,
    Among,
    Common,
    Creature,
    HitDice,
    Rules,
    Sheet,
    read_attacks,
    systems,
)
from hitdice.rules.core.wanted import LARGEST_NUMBER, YES_NO, wanted

LONGEST_NAME = 60
CLASSES = Among(lambda rules: rules[Common].classes)
ARMOURS = Among(lambda rules: rules[Common].armour)
SYSTEMS = Among(lambda rules: systems())
AUTO = "auto"
_NOT_TYPED = ("name", "hp", "habits", "scores")


def checked_name(name: str) -> str:
    name = " ".join(name.split())
    if not fold(name) or len(name) > LONGEST_NAME:
        raise Refused(f"A name has 1 to {LONGEST_NAME} characters.")
    if "," in name or name.startswith("--") or "Cc" in map(unicodedata.category, name):
        raise Refused(f"{name!r} cannot be a name: no commas, control characters or leading --.")
    if fold(name) in ("party", "foes", "others", "all"):
        raise Refused(f"{name!r} already means a group; choose another name.")
    return name


def values(creature: Creature) -> dict[str, str]:
    """Everything that can be set by hand, as it would be typed."""
    sheet = {e.encode_name: getattr(creature.sheet, e.name) for e in fields(Sheet)}
    sheet = {key: value for key, value in sheet.items() if key not in _NOT_TYPED}
    scores = {each: creature.score(each) for each in ABILITIES if creature.system.has_scores}
    health = {each.name: getattr(creature.health, each.name) for each in fields(creature.health)}
    every = health | scores | sheet | health | {"scars": creature.scars, "death": creature.death}
    return {key.replace("_", "-"): _shown(value) for key, value in every.items()}


def _shown(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple | frozenset):
        items = sorted(value) if isinstance(value, frozenset) else value
        if all(map(_is_words, items)):
            return ", ".join(map(str, items)) or "none"
    if value is None or _is_words(value):
        return AUTO if value is None else str(value)
    return msgspec.json.encode(value).decode()


def _is_words(value: Any) -> bool:
    return isinstance(value, int | str) or type(value).__module__ == Sheet.__module__


def edited(creature: Creature, key: str, text: str) -> Creature:
    """A creature with one value set by hand."""
    known = [*values(creature), "scores"]
    key = look_up(f"value on {creature}'s sheet called", key, {each: each for each in known})
    state, field = get_type_hints(type(creature.health), include_extras=True), key.replace("-", "_")
    if field in state:
        creature = creature.with_health(**{field: read_value(key, text, state[field])})
    elif key in ("scars", "death"):
        creature = creature.but(**{key: read_value(key, text, get_type_hints(Creature)[key])})
    else:
        creature = creature.but(sheet=written(creature.sheet, creature.rules, key, text))
    return creature.system.mend(creature)


def written(sheet: Sheet, rules: Rules, key: str, text: str) -> Sheet:
    """A sheet with one entry as it was typed."""
    if key in ABILITIES:
        scores = dict(zip(ABILITIES, map(str, sheet.scores), strict=True)) | {key: text}
        key, text = "scores", ",".join(scores.values())
    field = next(each for each in fields(Sheet) if each.encode_name == key)
    value: Any
    match key:
        case "class" if fold(text) != "none":
            value = rules.health.class_named(rules, text)
        case "armour":
            value = look_up("armour", text, {each: each for each in rules[Common].armour})
        case "hd" if fold(text) != AUTO:
            value = HitDice.read(text)
        case "attacks":
            value = read_attacks(text)
        case "scores":
            scores_typed = re.split(r"[\s,;/]+", text.strip())
            if len(scores_typed) != len(ABILITIES):
                raise Refused("Give six scores, for Str, Int, Wis, Dex, Con and Cha, in order.")
            value = tuple(read_value("A score", e, field.type.__args__[0]) for e in scores_typed)
        case _:
            value = read_value(key, text.lower() if key in ("primes", "side") else text, field.type)
    return replace(sheet, **{field.name: value})


def read_value(key: str, text: str, hint: Any) -> Any:
    """Typed text as a value of that type."""
    kind, word = inspect.type_info(hint), fold(text)
    typed: Any = text.strip()
    if isinstance(kind, inspect.UnionType) and kind.includes_none and word in (AUTO, "none"):
        return None
    if bool in (hint, *get_args(hint)):
        return look_up(f"answer for {key} called", text, YES_NO)
    if isinstance(kind, inspect.StrType | inspect.LiteralType):
        typed = "" if word == "none" else typed
    elif isinstance(kind, inspect.CollectionType) and not typed.startswith("["):
        typed = [] if word == "none" else [each.strip() for each in typed.split(",")]
    elif re.fullmatch(r"[-+−]?\d{1,18}", typed):
        typed = int(typed.replace("−", "-"))
        if abs(typed) > LARGEST_NUMBER:
            raise Refused(f"{key} cannot be past {LARGEST_NUMBER:,}.")
    try:
        if str(typed)[:1] in "[{" and isinstance(typed, str) and typed and hint is not str:
            return msgspec.json.decode(typed, type=hint)
        return msgspec.convert(typed, hint, strict=False)
    except msgspec.DecodeError as error:
        one = kind.item_type if isinstance(kind, inspect.CollectionType) else kind
        raise Refused(f"{key} cannot be {text.strip()!r}: {wanted(one) or error}.") from None
