"""The arithmetic of a roll: a tree with pools and whole numbers at its leaves."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from math import inf

from msgspec import Struct

from hitdice.dice.pool import Die, Pool


class Sum(Struct, frozen=True):
    left: Term
    right: Term


class Product(Struct, frozen=True):
    left: Term
    right: Term


class Minus(Struct, frozen=True):
    term: Term


class Chance(Struct, frozen=True):
    """1 when a die of `sides` shows `at_most` or less, otherwise 0."""

    at_most: int
    sides: int


Term = int | Pool | Sum | Product | Minus | Chance
Throw = tuple[int, tuple[int, ...]]
"""A total, and every face thrown for it."""


def minus(term: Term) -> Term:
    if isinstance(term, int):
        return -term
    return term.term if isinstance(term, Minus) else Minus(term)


def spell(term: Term) -> str:
    """The term as notation, with the brackets needed to read the same tree back."""
    match term:
        case Sum(left, right):
            if isinstance(right, Minus) or (isinstance(right, int) and right < 0):
                return f"{spell(left)}-{_bracket(minus(right), Sum)}"
            return f"{spell(left)}+{_bracket(right, Sum)}"
        case Product(left, right):
            return f"{_bracket(left, Sum)}*{_bracket(right, Sum, Product)}"
        case Minus(inner):
            return f"-{_bracket(inner, Sum, Product)}"
        case Chance(at_most, sides):
            return f"{at_most}-in-{sides}"
    return str(term)


def _bracket(term: Term, *looser: type) -> str:
    return f"({spell(term)})" if isinstance(term, looser) else spell(term)


def pools(term: Term) -> Iterator[Pool]:
    match term:
        case Pool():
            yield term
        case Sum(left, right) | Product(left, right):
            yield from pools(left)
            yield from pools(right)
        case Minus(inner):
            yield from pools(inner)
        case Chance(_, sides):
            yield Pool(1, sides)


def map_pools(term: Term, change: Callable[[Pool], Pool]) -> Term:
    match term:
        case Pool():
            return change(term)
        case Sum(left, right) | Product(left, right):
            return type(term)(map_pools(left, change), map_pools(right, change))
        case Minus(inner):
            return Minus(map_pools(inner, change))
    return term


def total(term: Term, die: Die) -> int:
    if isinstance(term, int):
        return term
    if isinstance(term, Pool):
        return term.throw(die)
    if isinstance(term, Sum):
        return total(term.left, die) + total(term.right, die)
    if isinstance(term, Product):
        return total(term.left, die) * total(term.right, die)
    if isinstance(term, Minus):
        return -total(term.term, die)
    return int(die(term.sides) <= term.at_most)


def throw(term: Term, die: Die) -> Throw:
    faces: list[int] = []

    def noted(sides: int) -> int:
        faces.append(face := die(sides))
        return face

    return total(term, noted), tuple(faces)


def size(term: Term) -> int:
    """A bound on how far from zero any part of the term gets before explosions."""
    match term:
        case int():
            return max(abs(term), 1)
        case Pool():
            return max(term.kept * term.sides, 1)
        case Sum(left, right):
            return size(left) + size(right)
        case Product(left, right):
            return size(left) * size(right)
        case Minus(inner):
            return size(inner)
    return 1


def bounds(term: Term) -> tuple[float, float]:
    """The lowest and highest totals, which explosions can make infinite."""
    match term:
        case int():
            return term, term
        case Pool():
            faces = term.last_faces()
            return term.kept * min(faces), inf if term.endless else term.kept * max(faces)
        case Sum(left, right):
            (low, high), (other_low, other_high) = bounds(left), bounds(right)
            return low + other_low, high + other_high
        case Product(left, right):
            others = bounds(right)
            corners = [a * b if a and b else 0 for a in bounds(left) for b in others]
            return min(corners), max(corners)
        case Minus(inner):
            low, high = bounds(inner)
            return -high, -low
        case Chance(at_most, sides):
            return int(at_most == sides), int(at_most > 0)


def averages(term: Term) -> tuple[Throw, Throw]:
    """The lowest and highest throws in which every die shows its average, rounded either way."""
    match term:
        case Sum(left, right) | Product(left, right):
            others = averages(right)
            throws = [
                (a + b if isinstance(term, Sum) else a * b, faces + more)
                for a, faces in averages(left)
                for b, more in others
            ]
        case Minus(inner):
            throws = [(-value, faces) for value, faces in averages(inner)]
        case _:
            throws = [rounded_average(term, up) for up in (False, True)]
    return min(throws), max(throws)


def rounded_average(term: Term, up: bool) -> Throw:
    """The throw in which every die shows its average, all rounded the same way."""
    faces: list[int] = []
    for pool in pools(term):
        faces += _showing(pool, pool.average_face(up))
    feed = iter(faces)
    return throw(term, lambda _: next(feed))


def _showing(pool: Pool, face: int) -> tuple[int, ...]:
    return throw(pool, lambda _: face)[1]
