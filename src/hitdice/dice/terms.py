"""The arithmetic of a roll: a tree with pools and whole numbers at its leaves."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from math import inf, isinf
from typing import Any

from msgspec import Struct

from hitdice.dice.pool import Face, Pool


class Operation(Struct, frozen=True):
    """Two terms, whose totals are combined."""

    left: Term
    right: Term

    def combine(self, a: int, b: int) -> int:
        raise NotImplementedError


class Sum(Operation, frozen=True):
    def combine(self, a: int, b: int) -> int:
        return a + b


class Product(Operation, frozen=True):
    def combine(self, a: int, b: int) -> int:
        return a * b


class Quotient(Operation, frozen=True):
    """Rounded down. The divisor is 1 or more, and has a top."""

    def combine(self, a: int, b: int) -> int:
        return a // b


class Higher(Operation, frozen=True):
    def combine(self, a: int, b: int) -> int:
        return max(a, b)


class Lower(Operation, frozen=True):
    def combine(self, a: int, b: int) -> int:
        return min(a, b)


class Minus(Struct, frozen=True):
    term: Term


class Chance(Struct, frozen=True):
    """1 when a die of `sides` shows `at_most` or less, otherwise 0."""

    at_most: int
    sides: int


Term = int | Pool | Operation | Minus | Chance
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
            return f"{_bracket(left, Sum)}*{_bracket(right, Sum, Product, Quotient)}"
        case Quotient(left, right):
            return f"{_bracket(left, Sum)}/{_bracket(right, Sum, Product, Quotient)}"
        case Higher() | Lower():
            return f"{'max' if isinstance(term, Higher) else 'min'}({_arguments(term)})"
        case Minus(inner):
            return f"-{_bracket(inner, Sum, Product, Quotient)}"
        case Chance(at_most, sides):
            return f"{at_most}-in-{sides}"
    return str(term)


def _bracket(term: Term, *looser: type) -> str:
    return f"({spell(term)})" if isinstance(term, looser) else spell(term)


def _arguments(term: Operation) -> str:
    left = term.left
    first = _arguments(left) if isinstance(left, type(term)) else spell(left)
    return f"{first},{spell(term.right)}"


def pools(term: Term) -> Iterator[Pool]:
    match term:
        case Pool():
            yield term
        case Operation(left, right):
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
        case Operation(left, right):
            return type(term)(map_pools(left, change), map_pools(right, change))
        case Minus(inner):
            return Minus(map_pools(inner, change))
    return term


def total(term: Term, face_of: Face) -> int:
    if isinstance(term, int):
        return term
    if isinstance(term, Pool):
        return term.throw(face_of)
    if isinstance(term, Operation):
        return term.combine(total(term.left, face_of), total(term.right, face_of))
    if isinstance(term, Minus):
        return -total(term.term, face_of)
    return int(face_of(range(1, term.sides + 1)) <= term.at_most)


def throw(term: Term, face_of: Face) -> Throw:
    faces: list[int] = []

    def noted(numbers: Sequence[int]) -> int:
        faces.append(face := face_of(numbers))
        return face

    return total(term, noted), tuple(faces)


def size(term: Term) -> int:
    """A bound on how far from zero any part of the term gets before explosions."""
    match term:
        case int():
            return max(abs(term), 1)
        case Pool():
            top = max(term.sides, term.least or 0, *map(abs, term.own_faces))
            return max(term.kept * top, 1)
        case Product(left, right):
            return size(left) * size(right)
        case Operation(left, right):
            return size(left) + size(right)
        case Minus(inner):
            return size(inner)
    return 1


def bounds(term: Term) -> tuple[float, float]:
    """The lowest and highest totals, which explosions can make infinite."""
    match term:
        case int():
            return term, term
        case Pool():
            scores = term.scores(exploding=False)
            return term.kept * min(scores), inf if term.endless else term.kept * max(scores)
        case Sum(left, right):
            (low, high), (other_low, other_high) = bounds(left), bounds(right)
            return low + other_low, high + other_high
        case Operation(left, right):
            others = bounds(right)
            corners = [_corner(term, a, b) for a in bounds(left) for b in others]
            return min(corners), max(corners)
        case Minus(inner):
            low, high = bounds(inner)
            return -high, -low
        case Chance(at_most, sides):
            return int(at_most == sides), int(at_most > 0)


def _corner(term: Operation, a: Any, b: Any) -> float:
    """Two bounds combined, where arithmetic on infinity would give no number."""
    if isinstance(term, Product) and not (a and b):
        return 0
    return float(a) if isinstance(term, Quotient) and isinf(a) else term.combine(a, b)


def averages(term: Term) -> tuple[Throw, Throw]:
    """The lowest and highest throws in which every die shows its average, rounded either way."""
    match term:
        case Operation(left, right):
            others = averages(right)
            throws = [
                (term.combine(a, b), faces + more)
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
