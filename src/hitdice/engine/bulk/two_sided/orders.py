"""The odds of each order of turns."""

from collections.abc import Iterator, Sequence
from typing import Any

from hitdice.engine.cycle import P
from hitdice.engine.sequence.steps import SIDES, Member, precedence

Order = tuple[Member, ...]
Scores = Sequence[Sequence[tuple[int, P]]]
"""For each member of a side, the odds of each score."""
_Keys = list[tuple[Any, P]]


def by_member(one: P, *sides: Scores) -> Iterator[tuple[Order, P]]:
    keys = {
        Member(side, place): [(precedence(e, Member(side, place)), chance) for e, chance in odds]
        for side in SIDES
        for place, odds in enumerate(sides[side])
    }
    return _after((), [((), one)], keys)


def _after(order: Order, last: _Keys, rest: dict[Member, _Keys]) -> Iterator[tuple[Order, P]]:
    """Each way to finish an order, given the odds that it has held so far and ends on each key."""
    if not rest:
        yield order, sum(chance for _, chance in last)
    for member, keys in rest.items():
        following = [
            (key, chance * sum(earlier))
            for key, chance in keys
            if (earlier := [p for before, p in last if before < key])
        ]
        if following:
            others = {other: rest[other] for other in rest if other != member}
            yield from _after((*order, member), following, others)
