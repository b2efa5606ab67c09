"""Check a variant as a person wrote it: every key known, every value of the right kind."""

import re
from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import inspect

from hitdice.errors import Refused
from hitdice.forms.values import read_plain
from hitdice.names import fold, look_up, unknown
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
        _refuse_strays(section, value)
        checked = read_plain(section, value, inspect.type_info(SECTIONS[section]), known)
        variant = variant.changed({section: checked})
    for section in variant.changes.keys() & SECTIONS.keys():
        variant.rules[SECTIONS[section]]  # Refuses settings that do not fit together.
    return variant


def with_setting(variant: Variant, key: str, text: str) -> Variant:
    """A variant with one setting as it was typed. Quotes around the value are optional."""
    quoted = re.fullmatch(r"""\s*(["'])(.*)\1\s*""", text, re.S)
    return vary(variant, {key: quoted[2] if quoted else text})


def section_of(variant: Variant, key: str) -> str:
    """The section that a setting's key belongs to."""
    return _placed(variant.based_on, key.split("."))[0]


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


def _refuse_strays(section: str, given: object) -> None:
    """TOML gives a key to the heading above it, which may be the wrong one."""
    for key in given if isinstance(given, dict) else ():
        homes = [name for name, each in SECTIONS.items() if key in each.__struct_encode_fields__]
        if homes and section not in homes:
            raise Refused(f"{key} is not a setting in {section}; put it under [{homes[0]}].")
