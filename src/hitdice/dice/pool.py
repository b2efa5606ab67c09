"""A pool: like dice thrown together, with their rerolls, explosions and keeping."""

from collections.abc import Callable
from itertools import product

from msgspec import Struct

from hitdice.dice.limits import MAX_SIDES
from hitdice.errors import Refused

Die = Callable[[int], int]
"""Given a number of sides, the face that such a die shows."""

_DIGITS = {66: 2, 666: 3}


class Reroll(Struct, frozen=True):
    """Faces from `low` to `high` are thrown again: once, or until another face shows.

    `high` may be past the die's sides, so that "5 or more" still holds when the die is changed.
    """

    low: int
    high: int
    once: bool

    def covers(self, face: int) -> bool:
        return self.low <= face <= self.high

    def __str__(self) -> str:
        word = "ro" if self.once else "rr"
        if self.low == self.high:
            return f"{word}{self.low}"
        return f"{word}<={self.high}" if self.low == 1 else f"{word}>={self.low}"


class Pool(Struct, frozen=True):
    """`count` dice, of which the `keep` highest (or lowest) are added; None keeps them all.

    A reroll applies to every face thrown. An exploding die counts as one die, worth the sum of
    its faces. 66 and 666 sides stand for six-sided dice read as digits.
    """

    count: int
    sides: int
    explode: bool = False
    keep: int | None = None
    keep_lowest: bool = False
    reroll: Reroll | None = None

    def __str__(self) -> str:
        keep = "" if self.keep is None else f"k{'l' if self.keep_lowest else 'h'}{self.keep}"
        return f"{self.count}d{self.sides}{self.reroll or ''}{'!' if self.explode else ''}{keep}"

    @property
    def kept(self) -> int:
        """How many dice are added."""
        return self.count if self.keep is None else self.keep

    @property
    def digits(self) -> int:
        """How many d6 make one of these dice, or 0 for an ordinary die."""
        return _DIGITS.get(self.sides, 0)

    def check(self) -> None:
        """Refuse a pool that cannot be thrown."""
        if not 1 <= self.sides <= MAX_SIDES:
            raise Refused(f"A die has from 1 to {MAX_SIDES:,} sides, not {self.sides:,}.")
        if self.count < 0:
            raise Refused(f"There is no way to throw {self.count} dice.")
        if self.keep is not None and not 1 <= self.keep <= self.count:
            raise Refused(f"{self.count}d{self.sides} must keep from 1 to {self.count} dice.")
        if self.digits and (self.explode or self.reroll):
            raise Refused(f"A d{self.sides} is read as digits, so it cannot explode or reroll.")
        if self.reroll and not 1 <= self.reroll.low <= min(self.reroll.high, self.sides):
            raise Refused(f"That reroll names no face of a d{self.sides}.")
        if (self.explode or self.reroll) and not self.last_faces():
            raise Refused(f"{self} would be thrown again for ever.")

    def face_weights(self) -> dict[int, int]:
        """The weight of each face that one die can show once its rerolls are done."""
        if self.digits:
            return {int("".join(row)): 1 for row in product("123456", repeat=self.digits)}
        faces, reroll = range(1, self.sides + 1), self.reroll
        if reroll is None:
            return dict.fromkeys(faces, 1)
        if not reroll.once:
            return {face: 1 for face in faces if not reroll.covers(face)}
        again = sum(map(reroll.covers, faces))
        return {face: again + (0 if reroll.covers(face) else self.sides) for face in faces}

    def last_faces(self) -> dict[int, int]:
        """The face weights without the face that explodes."""
        faces = self.face_weights()
        if self.explode:
            faces.pop(self.sides, None)
        return faces

    @property
    def endless(self) -> bool:
        """Whether an explosion can really happen."""
        return self.explode and self.count > 0 and self.sides in self.face_weights()

    def throw(self, die: Die) -> int:
        """The total, taking each die through its rerolls and explosions before the next."""
        values = [self._throw_one(die) for _ in range(self.count)]
        if self.keep is not None:
            values = sorted(values, reverse=not self.keep_lowest)[: self.keep]
        return sum(values)

    def _throw_one(self, die: Die) -> int:
        if self.sides in _DIGITS:
            return int("".join(str(die(6)) for _ in range(self.digits)))
        total = 0
        while True:
            face = die(self.sides)
            while self.reroll and self.reroll.covers(face):
                face = die(self.sides)
                if self.reroll.once:
                    break
            total += face
            if not (self.explode and face == self.sides):
                return total

    def average_face(self, up: bool) -> int:
        """The die's average, rounded; if the die could not stop there, the nearest that it can."""
        if self.digits:
            return 3 + up
        lean = 0.1 if up else -0.1
        return min(self.last_faces(), key=lambda face: abs(face - (self.sides + 1) / 2 - lean))
