"""Reading a value by its type, whether it comes as typed text or from a TOML file."""

import json
import math
import tomllib
from contextlib import suppress
from typing import Annotated, Any

import msgspec
from msgspec import Meta, inspect

from hitdice.dice import parse
from hitdice.errors import Refused
from hitdice.forms.changes import absolute, is_relative
from hitdice.forms.scalars import LARGEST_NUMBER, cannot_be, read_decimal, read_flag, read_number
from hitdice.names import fold, look_up, misspelt, one_of, unknown

Roll = Annotated[str, Meta(extra={"dice": True})]
"""Dice notation, checked when it is typed."""
Count = Annotated[int, Meta(ge=0, le=LARGEST_NUMBER)]
Positive = Annotated[int, Meta(ge=1, le=LARGEST_NUMBER)]
AUTO = "auto"


def read_value(where: str, given: object, hint: Any, old: object = None) -> Any:
    """A value of the type `hint`. With the `old` number or dice, `given` may be `+=1`."""
    old = old if isinstance(old, int | float | str) else None
    try:
        plain = read_plain(where, given, inspect.type_info(hint), old)
        return msgspec.convert(plain, hint, str_keys=True)
    except msgspec.ValidationError as error:
        raise cannot_be(where, given, str(error)) from None


def read_plain(where: str, given: Any, kind: inspect.Type, old: Any = None) -> Any:
    """A value as plain lists and dicts. Of a table, only the parts that differ from `old`."""
    word = fold(given) if isinstance(given, str) else None
    match kind:
        case inspect.Metadata(extra={"dice": True}):
            return _dice(where, absolute(where, given, old), old)
        case inspect.Metadata():
            return read_plain(where, given, kind.type, old)
        case inspect.UnionType() if kind.includes_none and (
            given is None or word in (AUTO, "none")
        ):
            return None
        case inspect.UnionType(types=[only, inspect.NoneType()]):
            return read_plain(where, given, only, old)
        case inspect.BoolType():
            return read_flag(where, given)
        case inspect.IntType(ge=least, le=most):
            least = -LARGEST_NUMBER if least is None else least
            most = LARGEST_NUMBER if most is None else most
            return read_number(where, absolute(where, given, old), least, most)
        case inspect.FloatType(ge=low, le=high):
            bounds = (-math.inf if low is None else low, math.inf if high is None else high)
            return read_decimal(where, absolute(where, given, old), *bounds)
        case _ if is_relative(given):
            raise Refused(f"{where} is not a number, so set it with {where}=VALUE.")
        case inspect.StrType():
            if not isinstance(given, str):
                raise cannot_be(where, given, "give words in quotes")
            return given.strip()
        case inspect.LiteralType(values=values):
            options = {str(each) or "none": each for each in values}
            return look_up(f"choice for {where} called", str(given) or "none", options)
    rows = old if isinstance(old, dict) else {}
    return _read_container(where, decoded(where, given), kind, rows)


def _dice(where: str, given: object, old: Any) -> str:
    if not isinstance(given, str | int) or isinstance(given, bool):
        raise cannot_be(where, given, 'give dice in quotes, such as "1d6"')
    try:
        dice = parse(str(given))
    except Refused as error:
        raise Refused(f"In {where}: {error}") from None
    if old and dice.chance != parse(old).chance:
        raise cannot_be(
            where, given, f"give {'dice' if dice.chance else 'a chance'}, such as {old}"
        )
    return str(dice)


def decoded(where: str, given: Any) -> Any:
    """A list or a table that was typed in TOML, or in JSON as `show --all` prints it."""
    if not isinstance(given, str) or not given.lstrip().startswith(("[", "{")):
        return given
    with suppress(ValueError, RecursionError):
        return tomllib.loads(f"value = {given}")["value"]
    with suppress(ValueError, RecursionError):
        return json.loads(given)
    raise cannot_be(where, given, "check its brackets, and put words and dice in quotes")


def _read_container(where: str, given: Any, kind: inspect.Type, old: dict[str, Any]) -> Any:
    if isinstance(given, str) and isinstance(kind, inspect.CollectionType | inspect.TupleType):
        given = [] if fold(given) in ("", "none") else given.split(",")
    match kind, given:
        case inspect.CollectionType(), list() | tuple():
            return [read_plain(where, each, kind.item_type) for each in given]
        case inspect.TupleType(), list() | tuple() if len(given) == len(kind.item_types):
            return [read_plain(where, *pair) for pair in zip(given, kind.item_types, strict=True)]
        case inspect.CollectionType() | inspect.TupleType(), _:
            raise cannot_be(where, given, "give a whole list")
        case inspect.StructType(), dict():
            return _read_struct(where, given, kind, old)
        case inspect.DictType(key_type=inspect.IntType()), dict():
            return _read_bands(where, given, kind, old)
        case inspect.DictType(), dict():
            return _read_named_rows(where, given, kind, old)
        case inspect.StructType(), _:
            keys = ", ".join(each.encode_name for each in kind.fields)
            raise cannot_be(where, given, f"give a table with keys from {keys}")
        case inspect.DictType(), _:
            raise cannot_be(where, given, "give a table")
    return given


def _read_struct(
    where: str, given: dict[str, Any], kind: inspect.StructType, old: dict[str, Any]
) -> dict[str, Any]:
    fields = {field.encode_name: field for field in kind.fields}
    row = {}
    for key, each in given.items():
        name = one_of(f"setting in {where} called", key, fields)
        row[name] = read_plain(f"{where}.{name}", each, fields[name].type, old.get(name))
    if missing := [e for e, field in fields.items() if field.required and e not in row | old]:
        raise Refused(f"{where} is new, and so needs {' and '.join(missing)}.")
    return row


def _read_bands(
    where: str, given: dict[str, Any], kind: inspect.DictType, old: dict[str, Any]
) -> dict[str, Any]:
    """One row changes that band. Several are the whole table, or no band could be removed."""
    if not given:
        raise Refused(f"{where} needs at least one row.")
    bands = dict(old) if len(given) == 1 else {}
    for key, each in given.items():
        start = str(read_number(f"The start of a band of {where}", key))
        row = read_plain(f"{where}.{key}", each, kind.value_type, old.get(start))
        bands[start] = merged(old.get(start), row)
    return bands


def _read_named_rows(
    where: str, given: dict[str, Any], kind: inspect.DictType, old: dict[str, Any]
) -> dict[str, Any]:
    spelt, rows = {fold(key): key for key in old}, {}
    for key, each in given.items():
        # A table takes new rows, but a name one slip away from an old row is surely that row.
        if not key.isdigit() and misspelt(key, old, cutoff=0.88):
            raise unknown(f"row in {where} called", key, old)
        name = spelt.get(fold(key), key)
        rows[name] = read_plain(f"{where}.{name}", each, kind.value_type, old.get(name))
    return rows


def merged(base: Any, changes: Any) -> Any:
    """Named rows merge key by key. Any other value, a banded table too, is replaced whole."""
    if not isinstance(base, dict) or not isinstance(changes, dict):
        return changes
    if changes and all(str(key).lstrip("-").isdecimal() for key in changes):
        return changes
    return base | {key: merged(base.get(key), value) for key, value in changes.items()}
