"""A move: something that a creature can do with a turn, other than attack or flee."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Literal

from msgspec import Struct

from hitdice.dice import Dice
from hitdice.rules.core.creature import Creature
from hitdice.rules.core.effect import Effect
from hitdice.rules.core.trait import Trait

Aim = Literal["enemies", "allies", "other allies", "self"]
EVERYONE = 1000

OPEN_MOVES: list[type["Move"]] = []


class Move(Struct, frozen=True, kw_only=True, cache_hash=True):
    """A subclass has a `name` and defines `make`. Either a trait offers it, or it is `open_to`.

    By habit a creature makes the most urgent move that is `advised`, and otherwise attacks.
    """

    example: ClassVar[tuple[str, ...]] = ()
    """For one that is `open_to`: lines after which Ann or Bo would make it on Orc and Rat."""
    gives: ClassVar[tuple[Trait, ...]] = ()
    """Traits that its maker's whole side has during a fight."""

    name: str = ""
    aim: Aim = "enemies"
    most: int = 1
    """How many targets it can have."""
    fewest: int = 1
    """How many it takes for it to be made by habit."""
    area: bool = False
    """It has as many targets as the GM names, and `most` is only the habit."""
    ranged: bool = False
    """It tells while the sides are at a distance."""
    urgency: int = 0
    uses: str = ""
    """The item that it uses up, which a party therefore does not pool."""
    leaves: tuple[str, ...] = ()
    """The conditions that it may put on enemies, for the lab to count."""

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__()
        if "open_to" in vars(cls):
            OPEN_MOVES.append(cls)

    @classmethod
    def open_to(cls, creature: Creature) -> Iterable["Move"]:
        """The moves of this kind that a creature has with no trait to offer them."""
        return ()

    def can_matter(self, everyone: Sequence[Creature]) -> bool:
        """Whether it could come up in a fight among these. If none can, the lab is quicker."""
        return True

    def barred(self, actor: Creature) -> str:
        """Why the rules forbid it just now, or nothing if they allow it."""
        return ""

    def reaches(self, target: Creature) -> bool:
        """Whether it can be aimed at someone."""
        return target.alive

    def wants(self, target: Creature) -> bool:
        """Whether it is by habit, if it can be."""
        return target.standing and not target.helpless

    def rank(self, target: Creature) -> int:
        """The lowest of its targets come first."""
        return 0

    def advised(self, actor: Creature, targets: int) -> bool:
        """Whether to make it by habit, with so many targets that it wants."""
        return True

    def afterwards(self) -> "Move | None":
        """The move as it is made once a fight is won, if it is aid."""
        return None

    def make(self, dice: Dice, actor: Creature) -> tuple[Creature, Effect | None]:
        """The actor after making it, and what lands on each target."""
        raise NotImplementedError


def moves_of(creature: Creature) -> list[Move]:
    """All that it has, the most urgent first."""
    found = [move for each in creature.traits for move in each.moves(creature)]
    found += (move for kind in OPEN_MOVES for move in kind.open_to(creature))
    return sorted(found, key=lambda each: -each.urgency)
