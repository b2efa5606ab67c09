"""Where a user's own files are kept. HITDICE_HOME moves them all to one folder."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import count
from pathlib import Path
from typing import NamedTuple

from hitdice.errors import Refused

SUFFIX = ".hitdice"
NAMED_IN_QUESTIONS = ("variants", "scenarios", "bestiary")


class Use(NamedTuple):
    """A file that was found by name, or one entry of it."""

    path: Path
    entry: str = ""


_stand_in = ContextVar[Path | None]("stand_in", default=None)
_used = ContextVar[set[Use] | None]("used", default=None)


def folder(name: str) -> Path:
    """`campaigns`, `rules`, `variants`, `scenarios`, `bestiary`, `backups` or `keys`.

    It may not exist yet.
    """
    if name in NAMED_IN_QUESTIONS and (stand_in := _stand_in.get()):
        return stand_in / name
    if home := os.environ.get("HITDICE_HOME"):
        return Path(home) / name
    from platformdirs import user_config_path, user_data_path

    root = user_config_path if name in ("rules", "variants", "scenarios") else user_data_path
    return root("hitdice", appauthor=False) / name


def remove(path: Path) -> Path:
    """Give a file an ending that is not listed, so that nothing is lost. Returns its new path."""
    names = (path.with_suffix(f".removed{n if n > 1 else ''}") for n in count(1))
    try:
        return path.replace(next(each for each in names if not each.exists()))
    except OSError as error:
        raise Refused(f"{path} cannot be removed: {error.strerror}.") from None


@contextmanager
def standing_in(root: Path) -> Iterator[None]:
    """Meanwhile, variants, scenarios and books of monsters are found there instead."""
    token = _stand_in.set(root)
    try:
        yield
    finally:
        _stand_in.reset(token)


@contextmanager
def recording() -> Iterator[set[Use]]:
    """Collect whatever is found by name meanwhile, and keep it from any outer recording."""
    token = _used.set(used := set[Use]())
    try:
        yield used
    finally:
        _used.reset(token)


def record(path: Path, entry: str = "") -> None:
    if (used := _used.get()) is not None:
        used.add(Use(path, entry))
