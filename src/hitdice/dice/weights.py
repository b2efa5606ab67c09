"""Exact odds of a roll, as whole-number weights over one denominator.

Adding dice multiplies polynomials. A polynomial is packed into one long integer, a fixed number
of bytes for each total, so that the work is done by integer multiplication: Python's own for
small rolls, and FLINT's for those large enough to repay importing it.
"""

from collections.abc import Callable
from fractions import Fraction
from math import comb, gcd
from operator import add
from typing import NamedTuple, cast

from hitdice.dice import limits
from hitdice.dice.pool import Pool
from hitdice.dice.terms import Chance, Minus, Operation, Sum, Term, pools
from hitdice.errors import Refused

_FLINT_FROM_BITS = 100_000
_PACK_FROM_PAIRS = 500


class Spread(NamedTuple):
    """Weights by total, in ascending order. Those of exploding dice sum to just under `whole`."""

    weights: dict[int, int]
    whole: int


def _too_large() -> Refused:
    return Refused(
        "That roll has too many outcomes to work out exactly; use fewer or smaller dice."
    )


def spread(term: Term) -> Spread:
    exploding = sum(pool.endless for pool in pools(term))
    return _spread(term, limits.MAX_CUT_OFF / max(exploding, 1))


def _spread(term: Term, cut_off: Fraction) -> Spread:
    match term:
        case int():
            return Spread({term: 1}, 1)
        case Pool():
            return _pool(term, cut_off)
        case Sum():
            return _sum(term, cut_off)
        case Operation(left, right):
            return _pairwise(_spread(left, cut_off), _spread(right, cut_off), term.combine)
        case Minus(inner):
            return _negate(_spread(inner, cut_off))
        case Chance(at_most, sides):
            both = {0: sides - at_most, 1: at_most}
            return Spread({total: weight for total, weight in both.items() if weight}, sides)


def _sum(term: Term, cut_off: Fraction) -> Spread:
    """Adds the smallest parts first, so that a large one is handled as seldom as possible."""
    parts: list[Spread] = []
    for addend in _addends(term):
        parts.append(_spread(addend, cut_off))
        _check_size(max(map(_totals, parts)), sum(part.whole.bit_length() for part in parts))
    while len(parts) > 1:
        parts.sort(key=_totals, reverse=True)
        parts.append(_add(parts.pop(), parts.pop()))
    return parts[0]


def _addends(term: Term) -> list[Term]:
    return _addends(term.left) + _addends(term.right) if isinstance(term, Sum) else [term]


def _pool(pool: Pool, cut_off: Fraction) -> Spread:
    if pool.kept == pool.count:
        return _all_dice(pool, pool.count, cut_off)
    die = _all_dice(pool, 1, cut_off / pool.count)
    if pool.keep_lowest:
        return _negate(_highest(_negate(die), pool.count, pool.kept))
    return _highest(die, pool.count, pool.kept)


def _all_dice(pool: Pool, count: int, cut_off: Fraction) -> Spread:
    stops = _die(pool.scores(exploding=False))
    last = _repeat(stops, count)
    if not pool.endless:
        return last
    # How often the dice explode is independent of the faces that they stop on.
    again = _die(pool.scores(exploding=True))
    chance = Fraction(again.whole, again.whole + stops.whole)
    return _add(last, _repeat_by(again, _explosions(count, max(again.weights), chance, cut_off)))


def _die(scores: dict[int, int]) -> Spread:
    return Spread(scores, sum(scores.values()))


def _explosions(count: int, top: int, chance: Fraction, cut_off: Fraction) -> Spread:
    """How often `count` dice explode: a negative binomial, less a tail under `cut_off`."""
    explodes, faces = chance.as_integer_ratio()
    whole = faces**count
    weights = [covered := (faces - explodes) ** count]
    while (whole - covered) * cut_off.denominator >= whole * cut_off.numerator:
        times = len(weights)
        _check_size(times * top, whole.bit_length())
        weights.append(weights[-1] * explodes * (count + times - 1) // times)
        whole, covered = whole * faces, covered * faces + weights[-1]
    most = len(weights) - 1
    return Spread({n: w * faces ** (most - n) for n, w in enumerate(weights)}, whole)


def _negate(one: Spread) -> Spread:
    return Spread({-total: weight for total, weight in reversed(one.weights.items())}, one.whole)


def _totals(one: Spread) -> int:
    return len(one.weights)


def _span(one: Spread) -> int:
    return max(one.weights) - min(one.weights)


def _check_size(totals: int, bits: int) -> None:
    if totals > limits.MAX_TOTALS or totals * bits > limits.MAX_BITS:
        raise _too_large()


def _pairwise(one: Spread, other: Spread, combine: Callable[[int, int], int]) -> Spread:
    whole = one.whole * other.whole
    bits = whole.bit_length()
    # Long weights make each pair dearer.
    if _totals(one) * _totals(other) * (1 + bits // 1000) > limits.MAX_PAIRS:
        raise _too_large()
    weights: dict[int, int] = {}
    for a, weight in one.weights.items():
        for b, other_weight in other.weights.items():
            total = combine(a, b)
            weights[total] = weights.get(total, 0) + weight * other_weight
        _check_size(len(weights), bits)
    return Spread(dict(sorted(weights.items())), whole)


class _Packing:
    """The layout of a packed polynomial: `slots` totals, `step` apart, with weights to `whole`."""

    def __init__(self, slots: int, whole: int, step: int = 1) -> None:
        _check_size(slots, whole.bit_length())
        self.slots, self.whole, self.step = slots, whole, step
        self.width = whole.bit_length() // 8 + 1
        self.bits = 8 * self.width

    def number(self, value: int) -> int:
        if self.slots * self.bits < _FLINT_FROM_BITS:
            return value
        from flint import fmpz

        return cast(int, fmpz(value))

    def pack(self, one: Spread) -> int:
        totals = range(min(one.weights), max(one.weights) + 1, self.step)
        cells = (one.weights.get(total, 0).to_bytes(self.width, "little") for total in totals)
        return self.number(int.from_bytes(b"".join(cells), "little"))

    def unpack(self, packed: int, low: int) -> Spread:
        width = self.width
        data = int(packed).to_bytes(self.slots * width, "little")
        cells = (int.from_bytes(data[i : i + width], "little") for i in range(0, len(data), width))
        return Spread({low + i * self.step: w for i, w in enumerate(cells) if w}, self.whole)


def _add(one: Spread, other: Spread) -> Spread:
    pairs = _totals(one) * _totals(other)
    if pairs < _PACK_FROM_PAIRS:
        return _pairwise(one, other, add)
    low, other_low = min(one.weights), min(other.weights)
    step = gcd(*(a - low for a in one.weights), *(b - other_low for b in other.weights))
    slots = (_span(one) + _span(other)) // step + 1
    if slots >= min(pairs, limits.MAX_TOTALS):
        return _pairwise(one, other, add)
    packing = _Packing(slots, one.whole * other.whole, step)
    return packing.unpack(packing.pack(one) * packing.pack(other), low + other_low)


def _repeat(die: Spread, count: int) -> Spread:
    if count <= 1:
        return die if count else Spread({0: 1}, 1)
    packing = _Packing(_span(die) * count + 1, die.whole**count)
    return packing.unpack(packing.pack(die) ** count, min(die.weights) * count)


def _repeat_by(die: Spread, times: Spread) -> Spread:
    """The sum of as many dice as `times` shows, which is any number from 0 up."""
    low, most = min(die.weights), max(times.weights)
    if _totals(die) == 1:
        return Spread({n * low: weight for n, weight in times.weights.items()}, times.whole)
    packing = _Packing(max(die.weights) * most + 1, times.whole * die.whole**most)
    if most * packing.slots * packing.bits > limits.MAX_KEEP_WORK:
        raise _too_large()
    faces, packed = packing.pack(die), packing.number(0)
    for n in range(most, -1, -1):
        packed = (packed * faces << low * packing.bits) + times.weights[n] * die.whole ** (most - n)
    return packing.unpack(packed, 0)


def _highest(die: Spread, count: int, keep: int) -> Spread:
    """The sum of the `keep` highest of `count` dice.

    Throws are grouped by the lowest face kept and by how many dice beat it. Those dice add a
    power of the polynomial of the higher faces; the other dice only give it a weight.
    """
    packing = _Packing(_span(die) * keep + 1, die.whole**count)
    if _totals(die) * keep * packing.slots * packing.bits > limits.MAX_KEEP_WORK:
        raise _too_large()
    low, faces, dropped = min(die.weights), packing.pack(die), count - keep
    packed, below = packing.number(0), 0
    for face, weight in die.weights.items():
        higher = faces >> (face - low + 1) * packing.bits
        part = packing.number(0)
        # `ways`: for `rest` dice to show this face or less, at most `dropped` of them less.
        ways = (below + weight) ** dropped
        one_too_many = below ** (dropped + 1)
        for rest in range(dropped + 1, count + 1):
            ways = ways * (below + weight) - one_too_many * comb(rest - 1, dropped)
            one_too_many *= weight
            part = (part * higher << packing.bits) + comb(count, rest) * ways
        packed += part << (face - low) * keep * packing.bits
        below += weight
    return packing.unpack(packed, low * keep)
