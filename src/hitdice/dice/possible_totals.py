"""Which totals a roll can give, found without its odds, as runs of consecutive totals."""

from collections.abc import Iterable

from hitdice.dice import limits
from hitdice.dice.pool import Pool
from hitdice.dice.terms import Chance, Minus, Operation, Product, Quotient, Sum, Term, bounds, size
from hitdice.errors import Refused

Runs = list[tuple[int, int]]


def can_total(term: Term, total: int) -> bool:
    low, high = bounds(term)
    if not low <= total <= high:
        return False
    match term:
        # Undoing a bonus or a multiplier keeps the search small however large they are.
        case Sum(rest, int(bonus)) | Sum(int(bonus), rest):
            return can_total(rest, total - bonus)
        case Product(rest, int(times)) | Product(int(times), rest) if times:
            return total % times == 0 and can_total(rest, total // times)
    return any(first <= total <= last for first, last in _runs(term, abs(total) + size(term)))


def _runs(term: Term, reach: int) -> Runs:
    """The term's totals, following each pool's explosions until they have added `reach`."""
    match term:
        case int():
            return [(term, term)]
        case Pool():
            runs, die = [(0, 0)], _merge((face, face) for face in term.scores(exploding=False))
            for _ in range(term.kept):
                runs = _add(runs, die)
            return _add(runs, _explosions(term, reach)) if term.endless else runs
        case Sum(left, right):
            return _add(_runs(left, reach), _runs(right, reach))
        case Operation(left, right):
            further = reach * size(right) if isinstance(term, Quotient) else reach
            ones, others = _each(_runs(left, further)), _each(_runs(right, reach))
            _check(len(ones) * len(others))
            totals = {term.combine(a, b) for a in ones for b in others}
            return _merge((total, total) for total in totals)
        case Minus(inner):
            return [(-last, -first) for first, last in _runs(inner, reach)]
        case Chance():
            low, high = bounds(term)
            return [(int(low), int(high))]


def _explosions(pool: Pool, reach: int) -> Runs:
    scores = pool.scores(exploding=True)
    low, high = min(scores), max(scores)
    _check(reach // low)
    if high - low < len(scores):
        return _merge((n * low, n * high) for n in range(reach // low + 2))
    # A reroll has left a gap among the faces that explode.
    runs, die = [(0, 0)], _merge((score, score) for score in (0, *scores))
    for _ in range(reach // low + 1):
        runs = _add(runs, die)
    return runs


def _check(pairs: int) -> None:
    if pairs > limits.MAX_SEARCH:
        raise Refused("That total is too hard to check against the roll; type the faces instead.")


def _each(runs: Runs) -> list[int]:
    _check(sum(last - first + 1 for first, last in runs))
    return [total for first, last in runs for total in range(first, last + 1)]


def _add(ones: Runs, others: Runs) -> Runs:
    _check(len(ones) * len(others))
    return _merge({(a + c, b + d) for a, b in ones for c, d in others})


def _merge(runs: Iterable[tuple[int, int]]) -> Runs:
    merged: Runs = []
    for first, last in sorted(runs):
        if merged and first <= merged[-1][1] + 1:
            merged[-1] = merged[-1][0], max(last, merged[-1][1])
        else:
            merged.append((first, last))
    return merged
