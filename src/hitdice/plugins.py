"""A GM's own rules, in Python. Only what is named here is ever run: never a campaign's say-so."""

import re
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import wraps
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import FunctionType, ModuleType, UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

import hitdice.rulebooks  # noqa: F401  Registers the rulebooks.
from hitdice.engine import Unanswered
from hitdice.errors import Refused
from hitdice.home import folder
from hitdice.names import nearest, unknown
from hitdice.rules.core import ACTIONS, Health
from hitdice.rules.core.settings import SECTIONS, Settings
from hitdice.rules.core.world import ONGOING

GROUP = "hitdice.rules"
NEEDED = ("State", "make", "hurt", "status", "vigour", "describe")
_LOADED: dict[Path, str] = {}
_PACKAGES: set[str] = set()


def load(named: Iterable[str | Path] = ()) -> None:
    """Load installed rule packages, the files in the user's own folder, and those named."""
    from importlib.metadata import entry_points

    for point in entry_points(group=GROUP):
        _PACKAGES.add(package := point.module.partition(".")[0])
        try:
            with _loading(package):
                point.load()
        except Exception as error:
            raise Refused(f"The installed rule {point.value} failed to load: {error}") from error
    for path in (*sorted(folder("rules").glob("[!._]*.py")), *named):
        _load(Path(path).resolve())


def loaded() -> tuple[Path, ...]:
    """The files that are loaded, for a worker process to `load` in its turn."""
    return tuple(_LOADED)


def _load(path: Path) -> None:
    if path in _LOADED:
        return
    if not path.is_file():
        raise Refused(f"There is no rule file {path}.")
    # Under a name of its own, so that a file called random.py shadows nothing.
    name = "own_" + "".join(each if each.isalnum() else "_" for each in path.stem)
    if name in _LOADED.values():
        raise Refused(f"Two rule files are called {path.name}; rename one.")
    if b"\0" in path.read_bytes():  # As in UTF-16, which Windows PowerShell writes.
        raise Refused(f"{path} is not text that Python can read; save it as UTF-8.")
    module = sys.modules[name] = ModuleType(name)
    _LOADED[path], module.__file__ = name, str(path)
    try:
        with _loading(name):
            SourceFileLoader(name, str(path)).exec_module(module)
    except Refused:
        del _LOADED[path]
        raise


@contextmanager
def _loading(module: str) -> Iterator[None]:
    """Check what a module registers. If anything is wrong, none of it stays registered."""
    sections, actions, ongoing = dict(SECTIONS), dict(ACTIONS), dict(ONGOING)
    try:
        try:
            yield
        except Exception as error:
            raise _at_line(error, loading=True) or error from None
        for name, section in SECTIONS.items():
            if section is not sections.get(name):
                _check_section(section, is_taken=name in sections)
                _check_hooks(section)
        for name, kind in ONGOING.items():
            if kind is not ongoing.get(name):
                _check_hooks(kind)
        for action in [each for each in ACTIONS.values() if each.book == module]:
            try:
                _ = action.form.fields
            except (Refused, NameError) as error:
                raise Refused(f"{_place(action.form.function)}: {error}") from error
    except Exception:
        SECTIONS.clear()
        SECTIONS.update(sections)
        ACTIONS.clear()
        ACTIONS.update(actions)
        raise


def _check_section(section: type[Settings], is_taken: bool) -> None:
    if is_taken:
        fault = f"takes the name {section.name!r}, which other rules have; choose another"
    elif not issubclass(section, Health):
        return
    elif lacking := [e for e in NEEDED if getattr(section, e, None) is getattr(Health, e, None)]:
        fault = f"needs {', '.join(lacking)}"
    elif not getattr(getattr(section.State, "__struct_config__", None), "frozen", False):
        fault = "needs a State that is declared with (Struct, frozen=True)"
    else:
        for name, method in list(vars(section).items()):
            if isinstance(method, FunctionType) and name[0] != "_" and name in vars(Health):
                wanted = get_type_hints(vars(Health)[name])["return"]
                wanted = section.State if isinstance(wanted, TypeVar) else wanted
                setattr(section, name, _returning(wanted, method))
        return
    raise Refused(f"{_place(section)}: {section.__name__} {fault}.")


def _check_hooks(own: type) -> None:
    """Refuse a member that overrides nothing and is never used: it was meant to be a hook."""
    import inspect

    base = next(each for each in own.__mro__ if each.__module__.startswith("hitdice."))
    hooks = [name for name in (*dir(base), *get_type_hints(base)) if name[0] != "_"]
    for each in own.__mro__[: own.__mro__.index(base)]:
        source = inspect.getsource(sys.modules[each.__module__])
        for name, member in vars(each).items():
            is_field = name in getattr(own, "__struct_fields__", ())
            if name[0] == "_" or name in hooks or is_field or re.search(rf"\.{name}\b", source):
                continue
            takes_dice = (
                isinstance(member, FunctionType) and "dice" in member.__code__.co_varnames[:2]
            )
            if nearest(name, hooks) or takes_dice:
                place = _place(member if isinstance(member, FunctionType) else each)
                raise Refused(
                    f"{place}: nothing would use this. {unknown('hook called', name, hooks)}"
                )


def _returning(wanted: Any, method: FunctionType) -> Callable[..., Any]:
    """A forgotten `return` would otherwise fail far from the GM's file, or pass for an answer."""

    @wraps(method)
    def checked(*args: Any, **options: Any) -> Any:
        if _fits(result := method(*args, **options), wanted):
            return result
        got = result if result is None else f"{result!r:.60}"
        raise Refused(f"{_place(method)}: {method.__name__} returned {got}, not {_named(wanted)}.")

    return checked


def _fits(value: object, kind: Any) -> bool:
    origin, parts = get_origin(kind), get_args(kind)
    if origin is tuple:
        is_alike = isinstance(value, tuple) and len(value) == len(parts)
        return is_alike and all(map(_fits, value, parts))  # type: ignore[call-overload]
    if origin is UnionType:
        return any(_fits(value, part) for part in parts)
    return kind is bool or isinstance(value, origin or kind)


def _named(kind: Any) -> str:
    origin, parts = get_origin(kind), map(_named, get_args(kind))
    if origin is tuple:
        return f"({', '.join(parts)})"
    if origin is UnionType:
        return " or ".join(parts)
    return str((origin or kind).__name__).replace("NoneType", "None")


def _place(defined: Any) -> str:
    import inspect

    return f"{inspect.getfile(defined)}, line {inspect.getsourcelines(defined)[1]}"


@contextmanager
def blamed() -> Iterator[None]:
    """Turn an error inside a GM's own rule into a refusal that points at its line."""
    try:
        yield
    except Exception as error:
        if refusal := _at_line(error):
            raise refusal from error
        raise


def _at_line(error: Exception, loading: bool = False) -> Refused | None:
    own, place, inside = {*_LOADED.values(), *_PACKAGES}, "", []
    for frame, line in traceback.walk_tb(error.__traceback__):
        inside.append(module := frame.f_globals.get("__name__", ""))
        if module.partition(".")[0] in own:
            place, inside = f"{frame.f_code.co_filename}, line {line}", []
    reason = f"{type(error).__name__}: {error}"
    if isinstance(error, SyntaxError) and loading and error.filename:
        place, reason = f"{error.filename}, line {error.lineno}", f"SyntaxError: {error.msg}"
    elif isinstance(error, Unanswered):
        reason = f"The lab cannot answer {error.choice.question!r}; give that choice advice=."
    elif isinstance(error, Refused):
        # A rule may refuse on purpose, but dice that cannot be read are a slip in it.
        is_slip = inside and all(each.startswith("hitdice.dice") for each in inside)
        place, reason = place if loading or is_slip else "", str(error)
    return Refused(f"{place}: {reason}") if place else None
