"""The reroll that gives the highest mean HP, worked out exactly in whole numbers.

Of two dice of one size the lower is never the worse one to reroll. So with r rerolls left only
the r lowest of each size matter, and the rest can be set aside as a sum.
"""

from functools import lru_cache
from math import comb, lcm

Die = tuple[int, int]
"""Its face, then its sides, so that the lowest sorts first."""
Faces = tuple[Die, ...]

MOST_WORK = 40_000


def set_aside(faces: Faces, rerolls: int) -> tuple[Faces, int]:
    """The sorted dice that the best play might still reroll, and the sum of the others."""
    kept, aside = [], 0
    seen: dict[int, int] = {}
    for face, sides in faces:
        seen[sides] = seen.get(sides, 0) + 1
        if face < sides and seen[sides] <= rerolls:
            kept.append((face, sides))
        else:
            aside += face
    return tuple(kept), aside


def without(faces: Faces, die: Die) -> Faces:
    at = faces.index(die)
    return faces[:at] + faces[at + 1 :]


def foresight(faces: Faces, rerolls: int) -> int:
    """How many rerolls ahead the advice can look at once: all, but for very odd dice."""
    sizes = {sides for _, sides in faces}
    while rerolls > 1 and comb(sum(sizes) + rerolls // 2, rerolls // 2) * len(sizes) > MOST_WORK:
        rerolls -= 1
    return rerolls


def best_reroll(faces: Faces, rerolls: int, to_beat: int, again: bool) -> Die | None:
    """The die to reroll, or None to stop, when a sum of `to_beat` or less would change nothing.

    A tie stops, and otherwise goes to the lowest die. `again` lets one die be rerolled twice.
    """
    rerolls = foresight(faces, rerolls)
    kept, aside = set_aside(faces, rerolls)
    scale = lcm(*(sides for _, sides in faces))
    return _best(kept, rerolls, max(len(kept), to_beat - aside), again, scale)[1]


def could_gain(faces: Faces, rerolls: int, to_beat: int) -> bool:
    """Whether the luckiest rerolls would raise the sum, and take it over `to_beat`."""
    gain = sum(sorted([sides - face for face, sides in faces], reverse=True)[:rerolls])
    return gain > 0 and sum([face for face, _ in faces]) + gain > to_beat


@lru_cache(maxsize=100_000)
def _best(
    faces: Faces, rerolls: int, floor: int, again: bool, scale: int
) -> tuple[int, Die | None]:
    """The best mean of max(floor, sum), times scale ** rerolls, and the die that gets it."""
    shown = sum([face for face, _ in faces])
    best, pick = max(floor, shown) * scale**rerolls, None
    if not could_gain(faces, rerolls, floor):
        return best, pick
    unit = scale ** (rerolls - 1)
    for die in sorted({sides: (face, sides) for face, sides in reversed(faces)}.values()):
        sides, worth = die[1], 0
        if rerolls == 1:
            others = shown - die[0]
            wasted = min(sides, max(0, floor - others))
            worth = wasted * floor + sum(range(others + wasted + 1, others + sides + 1))
        else:
            for kept, aside in _afters(without(faces, die), sides, rerolls - 1, again):
                rest = _best(kept, rerolls - 1, max(len(kept), floor - aside), again, scale)[0]
                worth += rest + aside * unit
        if (worth := worth * (scale // sides)) > best:
            best, pick = worth, die
    return best, pick


@lru_cache(maxsize=20_000)
def _afters(others: Faces, sides: int, rerolls: int, again: bool) -> list[tuple[Faces, int]]:
    """For each face that a rerolled die may show, the dice that still matter and the rest's sum."""
    if again:
        return [set_aside(tuple(sorted((*others, (n + 1, sides)))), rerolls) for n in range(sides)]
    kept, aside = set_aside(others, rerolls)
    return [(kept, aside + n + 1) for n in range(sides)]
