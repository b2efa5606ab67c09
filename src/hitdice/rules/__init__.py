"""The rulebooks. Importing this package registers every one: its settings and its actions."""

from importlib import import_module
from pkgutil import iter_modules

BOOKS = tuple(each.name for each in iter_modules(__path__) if each.ispkg and each.name != "core")

for _book in BOOKS:
    _package = import_module(f"{__name__}.{_book}")
    # A new rule is one new file. The reference is prose, read only when it is asked for.
    for _module in iter_modules(_package.__path__):
        if _module.name != "reference":
            import_module(f"{_package.__name__}.{_module.name}")
