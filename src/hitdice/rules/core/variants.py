"""Check a variant as a person wrote it: every key known, every value of the right kind."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import inspect

from hitdice.dice import parse
from hitdice.errors import Refused, fold, look_up, unknown
from hitdice.rules.core.settings import SECTIONS, Rules, Variant, systems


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
            reason = str(error).replace("`$.", f"`{section}.").rstrip(".")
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
    """The value with its keys spelt as the rulebook spells them and its dice read."""
    known = known if isinstance(known, dict) else {}
    match kind, value:
        case inspect.Metadata(extra={"dice": True}), str() | int():
            try:
                parse(str(value))
            except Refused as error:
                raise Refused(f"In {where}: {error}") from None
            return str(value)
        case inspect.Metadata(), _:
            return _checked(kind.type, value, known, where)
        case inspect.UnionType(types=[only, inspect.NoneType()]), _:
            return _checked(only, value, known, where)
        case inspect.StructType(), dict():
            fields = {field.encode_name: field for field in kind.fields}
            found = {key: look_up(f"setting in {where} called", key, fields) for key in value}
            kinds = {key: (field.encode_name, field.type) for key, field in found.items()}
        case inspect.DictType(), dict():
            spelt = {fold(key): key for key in known}
            kinds = {key: (spelt.get(fold(key), str(key)), kind.value_type) for key in value}
            _catch_misspelt_row(value, spelt, where)
        case inspect.CollectionType(), list() | tuple():
            return [_checked(kind.item_type, each, None, where) for each in value]
        case _:
            return value
    return {
        name: _checked(inner, value[key], known.get(name), f"{where}.{name}")
        for key, (name, inner) in kinds.items()
    }


def _catch_misspelt_row(rows: dict[str, Any], spelt: dict[str, str], where: str) -> None:
    """A table takes new rows, but a name one slip away from an old row is surely that row."""
    from difflib import get_close_matches

    for key in rows:
        is_new_word = fold(key) not in spelt and not key.isdigit()
        if is_new_word and get_close_matches(fold(key), spelt, cutoff=0.88):
            raise unknown(f"row in {where} called", key, spelt.values())
