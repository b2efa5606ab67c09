"""A folder for each author's rules. Importing this package registers every rule.

Nothing outside a folder imports from it: its settings, actions and questions are found by name.
"""

from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType

BOOKS = tuple(each.name for each in iter_modules(__path__))
_ON_DEMAND = ("reference", "questions")
"""Left until they are wanted, to keep table commands quick."""


def modules_named(name: str) -> dict[str, ModuleType]:
    """By rulebook, its `reference` or its `questions`, if it has one."""
    return {
        book: import_module(f"{__name__}.{book}.{name}")
        for book in BOOKS
        if name in _module_names(f"{__name__}.{book}")
    }


def _module_names(package: str) -> list[str]:
    return [each.name for each in iter_modules(import_module(package).__path__)]


for _package in ("rules.adventure", "rules.fight", *(f"rulebooks.{book}" for book in BOOKS)):
    for _name in _module_names(f"hitdice.{_package}"):
        if _name not in _ON_DEMAND:
            import_module(f"hitdice.{_package}.{_name}")
