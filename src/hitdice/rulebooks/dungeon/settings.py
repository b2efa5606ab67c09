"""The numbers of exploring."""

from typing import ClassVar

from msgspec import field

from hitdice.rules.core import Count, Data, Positive, Roll, Settings


class LightSource(Data, frozen=True):
    turns: Positive
    uses: tuple[str, ...]
    """The names that its fuel may have in a pack."""


def _lights() -> dict[str, LightSource]:
    return {
        "torch": LightSource(6, ("torches",)),
        "lantern": LightSource(24, ("oil", "flask of oil", "flasks of oil", "oil flask")),
    }


class Dungeon(Settings, frozen=True):
    name: ClassVar[str] = "dungeon"

    wandering: Roll = "1-in-6"
    every: Positive = 2
    """The turns between checks for wandering monsters."""
    distance: Roll = "2d6*10"
    closing_feet: Positive = 80
    """How far two sides close in a round."""
    lights: dict[str, LightSource] = field(default_factory=_lights)
    rest_after: Count = 6
    """With 0, the party never tires."""
    weary: int = -1
