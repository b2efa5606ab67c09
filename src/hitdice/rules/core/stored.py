"""Values that a campaign stores by the name of their class: traits and effects."""

from typing import Any

STORED: dict[str, type["Stored"]] = {}
TAG = "type"


class Stored:
    """A field of this type holds any of its subclasses, which msgspec alone cannot read back."""

    __slots__ = ()

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__()
        STORED[cls.__name__] = cls
