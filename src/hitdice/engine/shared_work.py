"""Work that the cases of one study can share, such as lookup tables. It never changes an answer."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar, cast

T = TypeVar("T")

_current: ContextVar["SharedWork | None"] = ContextVar("shared work", default=None)


class SharedWork:
    """It lasts for one study, so a rule that is changed between two never meets stale tables."""

    def __init__(self) -> None:
        self.kinds: dict[str, dict[Hashable, Any]] = {}

    @contextmanager
    def in_use(self) -> Iterator[None]:
        token = _current.set(self)
        try:
            yield
        finally:
            _current.reset(token)


def is_sharing() -> bool:
    return _current.get() is not None


def shared(
    kind: str,
    key: Hashable,
    make: Callable[[], T],
    most: int,
    is_usable: Callable[[T], bool] = lambda _: True,
) -> T:
    """What `make` gave for this key, if it is among the `most` of its kind that were last used."""
    if (work := _current.get()) is None:
        return make()
    kept = work.kinds.setdefault(kind, {})
    found = kept.pop(key, None)
    kept[key] = found if found is not None and is_usable(found) else make()
    if len(kept) > most:
        del kept[next(iter(kept))]
    return cast(T, kept[key])
