"""Slips in a GM's rule file, found as it loads or as a hook returns, and refused with the line."""

import inspect
import re
import sys
from collections.abc import Callable, Iterator
from functools import wraps
from types import FunctionType, UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from msgspec.structs import astuple, fields

from hitdice.errors import Refused
from hitdice.names import fold, misspelt, nearest, unknown
from hitdice.plugins.registers import Entry
from hitdice.rules.core import (
    Action,
    Creature,
    Data,
    Effect,
    Health,
    Move,
    Ongoing,
    Settings,
    Trait,
)
from hitdice.rules.core.powers import presets_of
from hitdice.rules.core.settings import SECTIONS
from hitdice.rules.core.shipped import is_shipped
from hitdice.rules.core.trait import POWERS

NEEDED: dict[type, tuple[str, ...]] = {
    Health: ("State", "make", "hurt", "status", "vigour", "describe"),
    Trait: (),
    Move: ("make",),
    Effect: ("land",),
}
"""The classes whose hooks are checked, and what a subclass must define."""


def check(package: str, added: list[Entry]) -> None:
    """Check the classes that a file or a package defines, and what it has registered."""
    classes = list(_classes(package))
    for each in classes:
        _check_fields(each)
    for entry in added:
        _check_entry(package, entry)
    for each in classes:
        base = next((kind for kind in NEEDED if issubclass(each, kind)), None)
        if base and not each.__subclasses__():
            _check_whole(each, base)
        if issubclass(each, Trait):
            _check_trait(each, classes)
        _check_spelling(each)
        if base:
            _check_hooks(each, base)


def _classes(package: str) -> Iterator[Any]:
    kinds = (Settings, Ongoing, *NEEDED)
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] == package:
            defined = (e for e in vars(module).values() if isinstance(e, type))
            yield from (e for e in defined if e.__module__ == name and issubclass(e, kinds))


def _refusal(defined: Any, fault: str) -> Refused:
    return Refused(f"{_place(defined)}: {defined.__name__} {fault}.")


def _place(defined: Any) -> str:
    return f"{inspect.getfile(defined)}, line {inspect.getsourcelines(defined)[1]}"


def _taken(name: str) -> str:
    return f"takes the name {name!r}, which other rules have; choose another"


def _check_entry(package: str, entry: Entry) -> None:
    value = entry.value
    if entry.is_taken and isinstance(value, type | FunctionType):
        raise _refusal(value, _taken(entry.name))
    if entry.is_taken or _is_in_settings(entry):
        module = sys.modules[package]
        before, *_ = re.split(f"['\"]{re.escape(entry.name)}['\"]", inspect.getsource(module))
        line = len(before.splitlines())
        raise Refused(f"{module.__file__}, line {line}: this {_taken(entry.name)}.")
    if isinstance(value, FunctionType):
        _check_returns(value)
    if isinstance(value, Action):
        try:
            _ = value.form.fields
        except (Refused, NameError) as error:
            raise Refused(f"{_place(value.form.function)}: {error}") from error


def _is_in_settings(entry: Entry) -> bool:
    """Whether it is a row, such as a spell, that a table of the settings has and would hide."""
    settings = (each for section in SECTIONS.values() for each in astuple(section()))
    rows = (row for table in settings if isinstance(table, dict) for row in table.items())
    return isinstance(entry.value, Data) and any(
        type(row) is type(entry.value) and fold(name) == fold(entry.name) for name, row in rows
    )


def _shipped_base(own: type) -> Any:
    return next(each for each in own.__mro__ if is_shipped(each))


def _check_fields(own: Any) -> None:
    """An annotation makes a field, so one too many hides a hook, and one too few a field."""
    base = _shipped_base(own)
    for name in own.__struct_fields__:
        if name in base.__struct_fields__:
            if name in vars(own) and not inspect.ismemberdescriptor(vars(own)[name]):
                raise _refusal(own, f"must give {name} its type, as in `{name}: int = 1`")
        elif callable(getattr(base, name, None)):
            raise _refusal(own, f"has a field called {name}, which is a hook; rename it")
        elif hasattr(base, name):
            raise _refusal(own, f"must declare {name} as a ClassVar")
        elif issubclass(own, Move) and misspelt(name, base.__struct_fields__):
            raise Refused(f"{_place(own)}: {unknown('field', name, base.__struct_fields__)}")


def _check_whole(own: Any, base: type) -> None:
    if lacking := [e for e in NEEDED[base] if getattr(own, e, None) is getattr(base, e, None)]:
        raise _refusal(own, f"needs {', '.join(lacking)}")
    if base is Health:
        config = getattr(own.State, "__struct_config__", None)
        if not (config and config.frozen):
            raise _refusal(own, "needs a State that is declared with (Struct, frozen=True)")


def _check_trait(own: type[Trait], beside: list[Any]) -> None:
    is_given = own.power or own.house_rule or own.condition or "innate" in vars(own)
    if is_given and (bare := [each.name for each in fields(own) if each.required]):
        raise _refusal(own, f"needs a default for {', '.join(bare)}")
    if own.condition != own.condition.lower():
        raise _refusal(own, "must have its condition in small letters")
    # The registers show neither a preset, nor a name that one file uses twice.
    others = [*POWERS.values(), *beside[: beside.index(own)]]
    taken = {name for each in others if each is not own for name in _names(each)}
    for kind, name in _names(own):
        if (kind, name) in taken:
            raise _refusal(own, _taken(name))


def _names(trait: Any) -> Iterator[tuple[str, str]]:
    for kind in ("power", "house_rule", "condition"):
        if name := vars(trait).get(kind):
            yield kind, fold(name)
    if vars(trait).get("power"):
        yield from (("power", fold(name)) for name in presets_of(trait))


def _check_spelling(own: Any) -> None:
    """Refuse a member that overrides nothing and is never used: it was meant to be a hook."""
    base = _shipped_base(own)
    hooks = [name for name in (*dir(base), *get_type_hints(base)) if name[0] != "_"]
    source = inspect.getsource(sys.modules[own.__module__])
    for name, member in vars(own).items():
        is_known = name[0] == "_" or name in hooks or name in own.__struct_fields__
        if is_known or re.search(rf"\.{name}\b", source):
            continue
        method = _function(member)
        if nearest(name, hooks) or (method and "dice" in method.__code__.co_varnames[:2]):
            hint = unknown("hook called", name, hooks)
            raise Refused(f"{_place(method or own)}: nothing would use this. {hint}")


def _function(member: Any) -> FunctionType | None:
    function = member.__func__ if isinstance(member, classmethod) else member
    return function if isinstance(function, FunctionType) else None


def _check_hooks(own: Any, base: type) -> None:
    """Each must take what it will be given, and is wrapped to check what it returns."""
    for name, member in list(vars(own).items()):
        usual = inspect.getattr_static(base, name, None)
        method, hook = _function(member), _function(usual)
        if name[0] == "_" or not method or not hook:
            continue
        if isinstance(usual, classmethod) and not isinstance(member, classmethod):
            raise _refusal(method, "needs @classmethod")
        given = list(inspect.signature(hook).parameters)
        try:
            inspect.signature(method).bind(*given)
        except TypeError:
            raise _refusal(method, f"must take ({', '.join(given)})") from None
        _check_returns(method)
        wanted = get_type_hints(hook, localns={"Creature": Creature, "Move": Move})["return"]
        checked = _returning(own.State if isinstance(wanted, TypeVar) else wanted, method)
        setattr(own, name, classmethod(checked) if isinstance(member, classmethod) else checked)


def _check_returns(function: FunctionType) -> None:
    """Where None is an answer, a forgotten `return` would pass for it."""
    if not re.search(r"\b(return|yield|raise|lambda)\b", inspect.getsource(function)):
        raise _refusal(function, "has no `return`, so it would give None")


def _returning(wanted: Any, method: FunctionType) -> Callable[..., Any]:
    """A wrong result would otherwise fail far from the GM's file."""

    @wraps(method)
    def checked(*args: Any, **options: Any) -> Any:
        if _fits(result := method(*args, **options), wanted):
            return result
        got = result if result is None else f"{result!r:.60}"
        raise _refusal(method, f"returned {got}, not {_named(wanted)}")

    return checked


def _fits(value: Any, kind: Any) -> bool:
    origin, parts = get_origin(kind), get_args(kind)
    if origin is tuple:
        if not isinstance(value, tuple):
            return False
        if parts[-1] is ...:
            return all(_fits(each, parts[0]) for each in value)
        return len(value) == len(parts) and all(map(_fits, value, parts))
    if origin is UnionType:
        return any(_fits(value, part) for part in parts)
    return kind is bool or isinstance(value, origin or kind)


def _named(kind: Any) -> str:
    origin, parts = get_origin(kind), map(_named, get_args(kind))
    if origin is tuple:
        return f"({', '.join(parts)})"
    if origin is UnionType:
        return " or ".join(parts)
    return "..." if kind is ... else str((origin or kind).__name__).replace("NoneType", "None")
