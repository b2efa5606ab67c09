"""A GM's own rules, in Python. Only what is named here is ever run: never a campaign's say-so."""

import os
import sys
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType

import hitdice.rulebooks  # noqa: F401  Registers the rulebooks.
from hitdice.engine import Unanswered
from hitdice.errors import Refused
from hitdice.home import folder
from hitdice.plugins import registers

GROUP = "hitdice.rules"
_LOADED: dict[Path, str] = {}
_PACKAGES: set[str] = set()
_POINTS: set[str] = set()
"""The entry points that are loaded."""
_ADDED: dict[str, list[registers.Entry]] = {}


def load(named: Iterable[str | Path] = ()) -> None:
    """Load installed rule packages, the user's own files, HITDICE_RULES and those named."""
    from importlib.metadata import entry_points

    for point in entry_points(group=GROUP):
        if point.value in _POINTS:
            continue
        _PACKAGES.add(package := point.module.partition(".")[0])
        try:
            with _loading(package):
                point.load()
        except Exception as error:
            raise Refused(f"The installed rule {point.value} failed to load: {error}") from error
        _POINTS.add(point.value)
    listed = filter(None, os.environ.get("HITDICE_RULES", "").split(os.pathsep))
    for path in (*sorted(folder("rules").glob("[!._]*.py")), *listed, *named):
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
    except Exception:
        del _LOADED[path]
        raise


def unload(path: Path) -> None:
    """Take out all that a file has registered."""
    registers.remove(_ADDED.pop(_LOADED.pop(path.resolve())))


@contextmanager
def _loading(package: str) -> Iterator[None]:
    """Check what a module registers. If anything is wrong, none of it stays registered."""
    from hitdice.plugins.checks import check  # Most commands load no rules.

    added: list[registers.Entry] = []
    try:
        try:
            with registers.recording(added):
                yield
        except Exception as error:
            raise _at_line(error, loading=True) or error from None
        check(package, added)
    except Exception:
        registers.remove(added)
        raise
    _ADDED[package] = added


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
