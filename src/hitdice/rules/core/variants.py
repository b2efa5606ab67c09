"""Check a variant as a person wrote it: every key known, every value of the right kind."""

import math
import re
from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import inspect

from hitdice.dice import parse
from hitdice.errors import Refused, fold, look_up, unknown
from hitdice.rules.core.settings import SECTIONS, Rules, Variant, merged, systems
from hitdice.rules.core.wanted import LARGEST_NUMBER, YES_NO, wanted


def read_variant(name: str, written: Mapping[str, Any]) -> Variant:
    """A variant from its table: `based_on`, perhaps `name`, and what differs."""
    changes = dict(written)
    if not isinstance(changes.get("based_on"), str):
        raise Refused(f'The variant {name!r} needs a line such as based_on = "wounds".')
    system = look_up("health system", changes.pop("based_on"), systems())
    return vary(Variant(str(changes.pop("name", name)), system.name), changes)


def vary(variant: Variant, changes: Mapping[str, Any]) -> Variant:
    """A variant with further changes. A key is `section.key`, or a key that says enough alone."""
    for key, value in changes.items():
        section, *path = _placed(variant.based_on, key.split("."))
        for step in reversed(path):
            value = {step: value}
        known = msgspec.to_builtins(variant.rules[SECTIONS[section]], str_keys=True)
        checked = _checked(inspect.type_info(SECTIONS[section]), value, known, section)
        variant = variant.changed({section: checked})
    for section in variant.changes.keys() & SECTIONS.keys():
        try:
            variant.rules[SECTIONS[section]]
        except msgspec.ValidationError as error:
            reason = str(error).replace("`$.", f"`{section}.").rstrip(".?")
            raise Refused(f"The {section} settings do not hold together: {reason}.") from None
    return variant


def settings_of(rules: Rules) -> dict[str, Any]:
    """Every setting as it stands, by section."""
    return {
        name: msgspec.to_builtins(rules[section], str_keys=True)
        for name, section in SECTIONS.items()
    }


def _placed(system: str, path: list[str]) -> list[str]:
    """Put the section in front of a path that leaves it out."""
    first = fold(path[0])
    holders = [
        name
        for name, section in SECTIONS.items()
        if first in map(fold, section.__struct_encode_fields__)
    ]
    sections = {fold(name): name for name in SECTIONS}
    if first in sections and (system not in holders or first == system):
        return [sections[first], *path[1:]]
    if system in holders:
        return [system, *path]
    shared = [name for name in holders if not SECTIONS[name].is_health]
    if len(shared) == 1:
        return [shared[0], *path]
    if holders:
        choices = " or ".join(f"{name}.{path[0]}" for name in holders)
        raise Refused(f"Say which rulebook's setting {path[0]!r} is: {choices}.")
    near = [each for each in SECTIONS.values() if each.name == system or not each.is_health]
    keys = [key for each in near for key in each.__struct_encode_fields__]
    raise unknown("setting", path[0], [*keys, *SECTIONS])


def _checked(kind: inspect.Type, value: Any, known: Any, where: str) -> Any:
    """The value as the rulebook would spell it. `known` is what it replaces, if anything."""
    rows = known if isinstance(known, dict) else {}
    match kind, value:
        case inspect.Metadata(extra={"dice": True}), str() | int() if not isinstance(value, bool):
            return _dice(str(value), known, where)
        case inspect.Metadata(), _ if not (kind.extra or {}).get("dice"):
            return _checked(kind.type, value, known, where)
        case inspect.UnionType(types=[only, inspect.NoneType()]), _:
            return None if value is None else _checked(only, value, known, where)
        case inspect.StructType(), dict():
            return _row(kind, value, rows, where)
        case inspect.DictType(key_type=inspect.IntType()), dict():
            return _bands(kind, value, rows, where)
        case inspect.DictType(), dict():
            spelt = {fold(key): key for key in rows}
            _catch_misspelt_row(value, spelt, where)
            named = {spelt.get(fold(key), str(key)): each for key, each in value.items()}
            return {
                key: _checked(kind.value_type, each, rows.get(key), f"{where}.{key}")
                for key, each in named.items()
            }
        case inspect.CollectionType(), list() | tuple() | str():
            items = [value] if isinstance(value, str) else value
            return [_checked(kind.item_type, each, None, where) for each in items]
        case inspect.TupleType(), list() | tuple() if len(value) == len(kind.item_types):
            return [
                _checked(*pair, None, where) for pair in zip(kind.item_types, value, strict=True)
            ]
        case inspect.LiteralType(), str() if all(isinstance(each, str) for each in kind.values):
            return look_up(f"choice for {where} called", value, {str(e): e for e in kind.values})
        case inspect.BoolType(), bool() | str() if fold(str(value)) in YES_NO:
            return YES_NO[fold(str(value))]
        case inspect.IntType(), int() | str() if (number := _whole(value)) is not None:
            least = -LARGEST_NUMBER if kind.ge is None else kind.ge
            if least <= number <= (LARGEST_NUMBER if kind.le is None else kind.le):
                return number
        case inspect.FloatType(), int() | float() if math.isfinite(value):
            return value
        case inspect.StrType(), str():
            return value
        case _ if not wanted(kind):
            return value
    shown = "a table" if isinstance(value, dict) else repr(value)[:40]
    raise Refused(f"{where} cannot be {shown}: {wanted(kind)}.")


def _whole(value: object) -> int | None:
    """`8`, `"8"`, or `"d8"` for the size of a die."""
    match = re.fullmatch(r"(?:1?d)?([-+]?\d{1,18})", str(value).strip().lower().replace("−", "-"))
    return int(match[1]) if match else None


def _dice(text: str, known: Any, where: str) -> str:
    try:
        chance = parse(text).chance
    except Refused as error:
        raise Refused(f"In {where}: {error}") from None
    if isinstance(known, str) and known and chance != parse(known).chance:
        kind = "dice" if chance else "a chance"
        raise Refused(f"{where} cannot be {text!r}: give {kind}, such as {known}.")
    return text


def _row(kind: inspect.StructType, value: dict[str, Any], known: dict[str, Any], where: str) -> Any:
    fields = {field.encode_name: field for field in kind.fields}
    row = {}
    for key, each in value.items():
        homes = [name for name, e in SECTIONS.items() if key in e.__struct_encode_fields__]
        if where in SECTIONS and key not in fields and homes:
            raise Refused(f"{key} is not a setting in {where}; put it under [{homes[0]}].")
        field = look_up(f"setting in {where} called", key, fields)
        name = field.encode_name
        row[name] = _checked(field.type, each, known.get(name), f"{where}.{name}")
    if missing := [e for e, field in fields.items() if field.required and e not in row | known]:
        raise Refused(f"{where} is new, and so needs {' and '.join(missing)}.")
    return row


def _bands(kind: inspect.DictType, value: dict[str, Any], known: dict[str, Any], where: str) -> Any:
    """One row changes that band. Several are the whole table, or no band could be removed."""
    bands = dict(known) if len(value) == 1 else {}
    for key, each in value.items():
        if (start := _whole(key)) is None:
            raise Refused(f"A row of {where} is the number at which its band starts, not {key!r}.")
        old = known.get(str(start))
        bands[str(start)] = merged(old, _checked(kind.value_type, each, old, f"{where}.{key}"))
    if not bands:
        raise Refused(f"{where} needs at least one row.")
    return bands


def _catch_misspelt_row(rows: dict[str, Any], spelt: dict[str, str], where: str) -> None:
    """A table takes new rows, but a name one slip away from an old row is surely that row."""
    from difflib import get_close_matches

    for key in rows:
        is_new_word = fold(key) not in spelt and not key.isdigit()
        if is_new_word and get_close_matches(fold(key), spelt, cutoff=0.88):
            raise unknown(f"row in {where} called", key, spelt.values())
