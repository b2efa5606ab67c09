"""What the GM grants or imposes on one roll: a modifier, advantage or disadvantage."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from hitdice.dice import Dice, Roller

Good = Literal["high", "low"]


class Edge(Struct, frozen=True, omit_defaults=True):
    """A positive modifier always helps the roller. Advantage and disadvantage cancel."""

    modifier: int = 0
    advantage: bool = False
    disadvantage: bool = False

    @property
    def lean(self) -> int:
        return self.advantage - self.disadvantage

    def plus(self, modifier: int) -> "Edge":
        return replace(self, modifier=self.modifier + modifier)

    def d20(self, good: Good = "high") -> str:
        """The notation for a d20 under this edge."""
        if not self.lean:
            return "1d20"
        return "2d20kh1" if (self.lean > 0) == (good == "high") else "2d20kl1"

    def roll(
        self,
        dice: Dice,
        notation: str,
        *,
        by: Roller | None,
        why: str,
        good: Good | None = "high",
        secret: bool = False,
    ) -> int:
        """Roll once, or twice for the better or the worse. The modifier is not added."""
        totals = [
            dice.roll(notation, by=by, why=why, good=good, secret=secret)
            for _ in range(1 + abs(self.lean))
        ]
        return max(totals) if (self.lean > 0) == (good != "low") else min(totals)


EVEN = Edge()
