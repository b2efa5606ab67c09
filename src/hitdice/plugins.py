"""A GM's own rules, in Python. Only what is named here is ever run: never a campaign's say-so."""

import sys
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from pathlib import Path

import hitdice.rules  # noqa: F401  Registers the rulebooks.
from hitdice.errors import Refused
from hitdice.home import folder
from hitdice.rules.core import ACTIONS

GROUP = "hitdice.rules"
_LOADED: dict[Path, str] = {}


def load(named: Iterable[str | Path] = ()) -> None:
    """Load installed rule packages, the files in the user's own folder, and those named."""
    from importlib.metadata import entry_points

    for point in entry_points(group=GROUP):
        try:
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
    loader = SourceFileLoader(name, str(path))
    spec = spec_from_loader(name, loader)
    assert spec
    _LOADED[path], sys.modules[name] = name, module_from_spec(spec)
    try:
        with blamed():
            loader.exec_module(sys.modules[name])
    except Refused as error:
        del _LOADED[path]
        raise (error if error.__cause__ else _at_line(error) or error) from error
    for action in [each for each in ACTIONS.values() if each.book == name]:
        try:
            _ = action.form.fields
        except (Refused, NameError) as error:
            line = action.form.function.__code__.co_firstlineno
            raise Refused(f"{path}, line {line}: {error}") from error


@contextmanager
def blamed() -> Iterator[None]:
    """Turn an error inside a GM's own rule into a refusal that points at its line."""
    try:
        yield
    except Refused:
        raise
    except Exception as error:
        if refusal := _at_line(error):
            raise refusal from error
        raise


def _at_line(error: Exception) -> Refused | None:
    places = [(e.filename, e.lineno) for e in traceback.extract_tb(error.__traceback__)]
    reason = str(error)
    if isinstance(error, SyntaxError):
        places, reason = [*places, (error.filename or "", error.lineno)], error.msg
    own = [(name, line) for name, line in places if Path(name) in _LOADED]
    kind = "" if isinstance(error, Refused) else f"{type(error).__name__}: "
    return Refused(f"{own[-1][0]}, line {own[-1][1]}: {kind}{reason}") if own else None
