"""What a rule file adds to the registers, so that it can be checked and taken out again.

A register is any dict or list that a module of the rules or the rulebooks holds under a name in
capitals. They are found by looking, since nothing here may import a rulebook's own.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from hitdice.names import fold

Register = dict[Any, Any] | list[Any]


class Entry(NamedTuple):
    register: Register
    name: str
    value: Any
    is_taken: bool = False
    """The register had that name already, or one that is typed alike."""
    replaced: Any = None


@contextmanager
def recording(added: list[Entry]) -> Iterator[None]:
    """Put whatever is registered meanwhile in `added`, even if an error follows."""
    registers = {
        id(value): (value, value.copy())
        for name, value in _globals()
        if name.isupper() and isinstance(value, dict | list)
    }
    try:
        yield
    finally:
        for register, before in registers.values():
            added += _added(register, before)
        _clear_caches()


def remove(added: list[Entry]) -> None:
    for each in added:
        if isinstance(each.register, list):
            each.register.remove(each.value)
        elif each.replaced is None:
            del each.register[each.name]
        else:
            each.register[each.name] = each.replaced
    _clear_caches()


def _added(register: Register, before: Any) -> Iterator[Entry]:
    if isinstance(register, list):
        yield from (Entry(register, "", value) for value in register[len(before) :])
        return
    for name, value in register.items():
        if value is not before.get(name):
            is_taken = fold(str(name)) in (fold(str(each)) for each in before)
            yield Entry(register, name, value, is_taken, before.get(name))


def _clear_caches() -> None:
    """They hold what names meant before, such as that a power is unknown."""
    for _, value in _globals("hitdice.campaign."):
        if hasattr(value, "cache_clear"):
            value.cache_clear()


def _globals(*other_packages: str) -> Iterator[tuple[str, Any]]:
    for name, module in list(sys.modules.items()):
        if name.startswith(("hitdice.rules.", "hitdice.rulebooks.", *other_packages)):
            yield from vars(module).items()
