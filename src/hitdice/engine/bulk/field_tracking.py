"""Finding out which fields of a Struct a rule reads, by handing it a copy that reports reads."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NoReturn

from msgspec import Struct
from msgspec.structs import astuple


class Unread:
    """Stands in a field until that is written, and passes through `replace` untouched.

    Taken out by other means, such as `asdict`, it raises TypeError or AttributeError on use.
    """

    __slots__ = ("_field", "_on_read", "_value")

    def __init__(self, value: object, on_read: Callable[[Any], None], field: object) -> None:
        self._value, self._on_read, self._field = value, on_read, field

    def read(self) -> object:
        self._on_read(self._field)
        return self._value

    def _refuse(self, *_: object) -> NoReturn:
        raise TypeError("a watched field was read other than as an attribute")

    __eq__ = __bool__ = __hash__ = __repr__ = _refuse


class Watched:
    """Marks the classes that `watching` makes."""

    __slots__ = ()


@lru_cache(maxsize=1024)
def watching(kind: type[Struct], fields: frozenset[str]) -> type[Struct]:
    """A subclass in which those fields may hold an `Unread`, and read as its value."""

    def plain(struct: Struct) -> Struct:
        return kind(**{name: getattr(struct, name) for name in kind.__struct_fields__})

    methods = {
        "__eq__": lambda struct, other: plain(struct) == other,
        "__ne__": lambda struct, other: plain(struct) != other,
        "__hash__": lambda struct: hash(plain(struct)),
    }
    make: Callable[..., type[Struct]] = type(kind)
    watched = make(kind.__name__, (kind, Watched), methods)
    for name in fields:
        setattr(watched, name, _reporting(getattr(kind, name).__get__))
    return watched


def _reporting(held: Callable[[Struct], Any]) -> property:
    def read(struct: Struct) -> object:
        value = held(struct)
        return value.read() if type(value) is Unread else value

    return property(read)


def written(struct: Any) -> tuple[tuple[str, Any], ...]:
    """The fields of a watched Struct that hold a value of their own."""
    held = zip(struct.__struct_fields__, astuple(struct), strict=False)
    return tuple([each for each in held if type(each[1]) is not Unread])
