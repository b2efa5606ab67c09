"""A pool: like dice thrown together, with their rerolls, explosions and keeping."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import product

from msgspec import Struct

from hitdice.dice.limits import MAX_SIDES
from hitdice.errors import Refused

Face = Callable[[Sequence[int]], int]
"""Given the numbers on a die, the one that it shows."""

FUDGE = (-1, 0, 1)
_DIGITS = {66: 2, 666: 3}


class Span(Struct, frozen=True):
    """Faces from `low` to `high`.

    An open end is at `MAX_SIDES`, so that "5 or more" still holds when the die is changed.
    """

    low: int
    high: int

    def covers(self, face: int) -> bool:
        return self.low <= face <= self.high

    def __str__(self) -> str:
        if self.low == self.high:
            return f"={self.low}"
        return f">={self.low}" if self.high == MAX_SIDES else f"<={self.high}"


class Reroll(Span, frozen=True):
    """These faces are thrown again: once, or until another face shows."""

    once: bool

    def __str__(self) -> str:
        return ("ro" if self.once else "rr") + super().__str__().removeprefix("=")


class Pool(Struct, frozen=True):
    """`count` dice, of which the `keep` highest (or lowest) are added; None keeps them all.

    A reroll applies to every face thrown. An exploding die counts as one die, worth the sum of
    what its faces score. 66 and 666 sides stand for six-sided dice read as digits.
    """

    count: int
    sides: int
    explode: bool = False
    keep: int | None = None
    keep_lowest: bool = False
    reroll: Reroll | None = None
    explode_from: int | None = None
    """The lowest face that explodes, if not the top one."""
    least: int | None = None
    """A lower face scores this."""
    successes: Span | None = None
    """These faces score 1, and the others 0."""
    own_faces: tuple[int, ...] = ()
    """The numbers on the die, if they are not 1 to `sides`."""

    def __str__(self) -> str:
        parts = [f"{self.count}{self.die}{self.reroll or ''}"]
        if self.explode:
            parts.append("!" if self.explode_from is None else f"!>={self.explode_from}")
        if self.least is not None:
            parts.append(f"min{self.least}")
        if self.keep is not None:
            parts.append(f"k{'l' if self.keep_lowest else 'h'}{self.keep}")
        if self.successes:
            parts.append(f"cs{self.successes}")
        return "".join(parts)

    @property
    def die(self) -> str:
        if not self.own_faces:
            return f"d{self.sides}"
        return "dF" if self.own_faces == FUDGE else f"d{{{','.join(map(str, self.own_faces))}}}"

    @property
    def numbers(self) -> Sequence[int]:
        """Those on each die that is thrown."""
        return self.own_faces or range(1, 7 if self.digits else self.sides + 1)

    @property
    def kept(self) -> int:
        """How many dice are added."""
        return self.count if self.keep is None else self.keep

    @property
    def digits(self) -> int:
        """How many d6 make one of these dice, or 0 for an ordinary die."""
        return 0 if self.own_faces else _DIGITS.get(self.sides, 0)

    @property
    def may_explode(self) -> bool:
        """Whether a rule that makes dice explode could do so to these."""
        return self.sides > 1 and not (self.digits or self.own_faces or self.successes)

    def check(self) -> None:
        """Refuse a pool that cannot be thrown."""
        if not 1 <= self.sides <= MAX_SIDES:
            raise Refused(f"A die has from 1 to {MAX_SIDES:,} sides, not {self.sides:,}.")
        if self.count < 0:
            raise Refused(f"There is no way to throw {self.count} dice.")
        if self.keep is not None and not 1 <= self.keep <= self.count:
            raise Refused(f"{self.count}{self.die} must keep from 1 to {self.count} dice.")
        if self.digits and (self.explode or self.reroll):
            raise Refused(f"A d{self.sides} is read as digits, so it cannot explode or reroll.")
        if self.own_faces and (self.explode or self.reroll):
            raise Refused(f"A {self.die} has faces of its own, so it cannot explode or reroll.")
        if self.reroll and not 1 <= self.reroll.low <= min(self.reroll.high, self.sides):
            raise Refused(f"That reroll names no face of a d{self.sides}.")
        if (self.explode or self.reroll) and not self.scores(exploding=False):
            raise Refused(f"{self} would be thrown again for ever.")
        if self.successes and (self.keep is not None or self.least is not None):
            raise Refused(f"{self} counts successes, so it cannot also keep dice or raise them.")
        if self.successes and 0 in self.scores(exploding=True):
            raise Refused(f"In {self}, only a face that is a success can explode.")

    def face_weights(self) -> dict[int, int]:
        """The weight of each face that one die can show once its rerolls are done."""
        if self.digits:
            return {int("".join(row)): 1 for row in product("123456", repeat=self.digits)}
        faces, reroll = self.numbers, self.reroll
        if reroll is None:
            return Counter(faces)
        if not reroll.once:
            return {face: 1 for face in faces if not reroll.covers(face)}
        again = sum(map(reroll.covers, faces))
        return {face: again + (0 if reroll.covers(face) else self.sides) for face in faces}

    def scores(self, exploding: bool) -> dict[int, int]:
        """The weight of each score, ascending, among the faces that explode or those that stop."""
        weights: dict[int, int] = {}
        for face, weight in self.face_weights().items():
            if self.explodes_on(face) == exploding:
                score = self.score(face)
                weights[score] = weights.get(score, 0) + weight
        return dict(sorted(weights.items()))

    def score(self, face: int) -> int:
        if self.successes:
            return int(self.successes.covers(face))
        return face if self.least is None else max(face, self.least)

    def explodes_on(self, face: int) -> bool:
        return self.explode and face >= (self.explode_from or self.sides)

    @property
    def endless(self) -> bool:
        """Whether an explosion can really happen."""
        return self.explode and self.count > 0 and bool(self.scores(exploding=True))

    def throw(self, face_of: Face) -> int:
        """The total, taking each die through its rerolls and explosions before the next."""
        numbers = self.numbers
        values = [self._throw_one(face_of, numbers) for _ in range(self.count)]
        if self.keep is not None:
            values = sorted(values, reverse=not self.keep_lowest)[: self.keep]
        return sum(values)

    def _throw_one(self, face_of: Face, numbers: Sequence[int]) -> int:
        if digits := self.digits:
            return self.score(int("".join(str(face_of(numbers)) for _ in range(digits))))
        total = 0
        while True:
            face = face_of(numbers)
            while self.reroll and self.reroll.covers(face):
                face = face_of(numbers)
                if self.reroll.once:
                    break
            total += self.score(face)
            if not self.explodes_on(face):
                return total

    def average_face(self, up: bool) -> int:
        """The die's average, rounded; if the die could not stop there, the nearest that it can."""
        if self.digits:
            return 3 + up
        aim = sum(self.numbers) / self.sides + (1e-6 if up else -1e-6)
        stops = (face for face in self.face_weights() if not self.explodes_on(face))
        return min(stops, key=lambda face: abs(face - aim))
