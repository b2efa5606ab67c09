"""Real dice, as people type them: a total, faces, or `?` for the computer."""

import re
from collections.abc import Iterable, Sequence
from typing import TypeAlias
from unicodedata import normalize

from msgspec import Struct

from hitdice.dice import Notation
from hitdice.dice.dice import plain
from hitdice.engine.equality import brief
from hitdice.engine.story import describe
from hitdice.errors import Refused

Typed: TypeAlias = int | str | Sequence[int] | None
Real: TypeAlias = int | tuple[int, ...] | None
"""A total, the faces, or None for the computer."""

_TOTAL = re.compile(r"[-+]?\d{1,18}")
_MODIFIED = re.compile(r"1d\d+[-+*].+")
_FACES = re.compile(r"\d{1,9}(\s*\+\s*\d{1,9})+|\[\s*-?\d{1,9}(\s*[+, ]\s*-?\d{1,9})*\s*\]")


class RollNeeded(Struct, frozen=True):
    """A roll that waits for real dice."""

    notation: str
    by: str | None = None
    why: str = ""
    secret: bool = False
    faces: bool = False
    """Whether the rule reads each face, so that a total will not do."""

    def __str__(self) -> str:
        return describe(self.notation, self.by, self.why)


def split_rolls(text: str) -> list[Real]:
    """The rolls in `2,3+4,?` or `2 3+4 ?`."""
    tidy = re.sub(r"\s*([+,])\s*", r"\1", normalize("NFKC", text).strip().removesuffix(","))
    items = re.split(r"(?:,|\s+)(?![^\[]*\])", tidy)
    return [] if items == [""] else [read_roll(item) for item in items]


def as_faces(text: str) -> str:
    """`3 4` or `3,4` as the faces of one roll. Any other text is left as it is."""
    is_list = re.fullmatch(r"-?\d{1,9}([ ,]+-?\d{1,9})+", text.strip())
    return spell(tuple(map(int, re.findall(r"-?\d+", text)))) if is_list else text


def read_rolls(rolls: Iterable[Typed] | None) -> list[Real]:
    if isinstance(rolls, str):
        return split_rolls(rolls)
    if isinstance(rolls, int):
        raise Refused(f"Give the rolls as a list, such as [{rolls}].")
    return [] if rolls is None else [read_roll(item) for item in rolls]


def read_roll(item: Typed) -> Real:
    if item is None or type(item) is int:
        return item
    if isinstance(item, str):
        text = re.sub("[−‐-―]", "-", normalize("NFKC", item)).strip()
        if text == "?":
            return None
        if text == "00":
            return 100  # As percentile dice show it.
        if _TOTAL.fullmatch(text):
            return int(text)
        if _FACES.fullmatch(text):
            return tuple(map(int, re.findall(r"-?\d+", text)))
    elif isinstance(item, tuple | list) and item and all(type(face) is int for face in item):
        return tuple(item)
    raise Refused(
        f"{brief(item)} is not a roll; give a total (7), faces (3+4 or [-1,0]) or ? for "
        "the computer, with commas or spaces between rolls."
    )


def spell(real: Real) -> str:
    if isinstance(real, tuple):
        is_sum = len(real) > 1 and min(real) >= 0
        return "+".join(map(str, real)) if is_sum else f"[{','.join(map(str, real))}]"
    return "?" if real is None else str(real)


def shown(
    dice: Notation, real: int | tuple[int, ...], need: RollNeeded
) -> tuple[int, tuple[int, ...]]:
    """The total and faces of real dice, if those dice can show them."""
    if isinstance(real, tuple):
        return _from_faces(dice, real, need)
    if need.faces and (count := plain(dice)[0]) > 1:
        example = spell((1,) * min(count, 8)) + ("+…" if count > 8 else "")
        raise Refused(f"Give each face of {need}, such as {example}, and not the total {real}.")
    if dice.chance or need.faces:
        return _from_faces(dice, (real,), need)
    if not dice.possible(real):
        low, high = dice.low, dice.high
        outside = low is not None and high is not None and not low <= real <= high
        reach = f"; it runs from {low} to {high}" if outside else ""
        face = f" For the die's own face, type [{real}]." if _MODIFIED.fullmatch(str(dice)) else ""
        raise Refused(f"{need} cannot total {real}{reach}.{face}")
    return real, ()


def _from_faces(
    dice: Notation, faces: tuple[int, ...], need: RollNeeded
) -> tuple[int, tuple[int, ...]]:
    left = list(reversed(faces))

    def face_of(numbers: Sequence[int]) -> int:
        if not left:
            raise Refused(f"{need} needs more faces than {spell(faces)}.")
        face = left.pop()
        if face not in numbers:
            has = f"a d{len(numbers)} runs from 1 to {len(numbers)}"
            if not isinstance(numbers, range):
                has = f"its faces are {', '.join(map(str, numbers))}"
            raise Refused(f"{need} cannot show {face}; {has}.")
        return face

    total, thrown = dice.showing(face_of)
    if left:
        raise Refused(f"{need} needs fewer faces than {spell(faces)}; give only the dice.")
    return total, tuple(thrown)
