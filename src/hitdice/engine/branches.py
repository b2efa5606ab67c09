"""The ways that one roll can fall, with whole-number weights."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, factorial, gcd, lcm, prod
from typing import Any, TypeAlias

from hitdice.dice import Notation
from hitdice.dice.dice import passes, plain

Branches: TypeAlias = tuple[Sequence[Any], Sequence[int], int]
"""Values, their weights and the denominator. Exploding dice leave the weights a little short."""


def certain(value: Any) -> Branches:
    return (value,), (1,), 1


def lowest_terms(values: Sequence[Any], weights: Sequence[int], whole: int) -> Branches:
    common = gcd(whole, *weights)
    return values, [weight // common for weight in weights], whole // common


def from_fractions(values: Sequence[Any], chances: Sequence[Fraction]) -> Branches:
    whole = lcm(*(each.denominator for each in chances))
    return values, [each.numerator * (whole // each.denominator) for each in chances], whole


@lru_cache(maxsize=512)
def totals(dice: Notation) -> Branches:
    weights, whole = dice.weights()
    possible = {total: weight for total, weight in weights.items() if weight}
    return tuple(possible), tuple(possible.values()), whole


@lru_cache(maxsize=4096)
def verdicts(dice: Notation, at_least: int | None, at_most: int | None) -> Branches:
    values, weights, whole = totals(dice)
    tally = {True: 0, False: 0}
    for total, weight in zip(values, weights, strict=True):
        tally[passes(total, at_least, at_most)] += weight
    possible = [verdict for verdict, weight in tally.items() if weight]
    return lowest_terms(possible, [tally[verdict] for verdict in possible], whole)


def hands_of(dice: Notation) -> int:
    """How many different sets of faces plain dice can show."""
    count, sides = plain(dice)
    return comb(count + sides - 1, count)


@lru_cache(maxsize=32)
def hands(dice: Notation) -> Branches:
    count, sides = plain(dice)
    faces = list(combinations_with_replacement(range(sides, 0, -1), count))
    orders = factorial(count)
    weights = [orders // prod(map(factorial, Counter(hand).values())) for hand in faces]
    return faces, weights, sides**count
