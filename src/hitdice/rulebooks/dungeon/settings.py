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
    """The chance that a check brings a wandering monster."""
    every: Positive = 2
    """The turns between checks for wandering monsters."""
    distance: Roll = "2d6*10"
    """How far off wandering monsters are met, in feet."""
    closing_feet: Positive = 80
    """Feet by which the party and wandering monsters close in a round."""
    lights: dict[str, LightSource] = field(default_factory=_lights)
    """Each kind of light, with the turns that it burns and the names of its fuel."""
    rest_after: Count = 6
    """Turns that the party can go without a rest before it is weary; with 0, it never is."""
    weary: int = -1
    """Added to a weary character's attack rolls and damage; negative for a penalty."""
