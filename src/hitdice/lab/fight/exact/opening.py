"""How a fight may begin: who is there, the order of turns, and who is surprised."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import prod
from typing import Any

from hitdice.engine.cycle import P
from hitdice.lab.fight import creature_steps
from hitdice.lab.fight.creature_steps import FOES, PARTY, SIDES
from hitdice.lab.fight.exact.flow import Order, Turn
from hitdice.lab.fight.exact.members import Band, Members
from hitdice.lab.fight.single_fight import ordered
from hitdice.rules.fight.decisions import precedence, side_initiative

Keys = list[tuple[Any, P]]
"""The odds of each place in the order of precedence."""


def bands(who: Members, side: Sequence[int], morale: bool, rolled: bool) -> dict[Band, P]:
    """A side as it starts. If `rolled`, nobody's health is left to be rolled later."""
    standing = [number if who.standing(number) else 0 for number in side]
    fallen = standing.count(0) if morale else 0
    mixes = [who.mix(number) if rolled else [(number, who.one)] for number in standing]
    return {
        Band(tuple(number for number, _ in each), fallen): prod(chance for _, chance in each)
        for each in product(*mixes)
    }


def first_turns(who: Members, sides: Sequence[Sequence[int]]) -> dict[Turn, P]:
    rules, tactics = who.fight.party[0].rules, who.fight.tactics
    ours, theirs = (
        who.odds(creature_steps.caught_unawares, rules, tactics, e) for e in (PARTY, FOES)
    )
    found: dict[Turn, P] = {}
    for (order, chance), (us, p), (them, q) in product(_orders(who, sides), ours, theirs):
        turn = Turn(order, 0, (us, them))
        found[turn] = found.get(turn, 0) + chance * p * q
    return found


def _orders(who: Members, sides: Sequence[Sequence[int]]) -> Iterator[tuple[Order, P]]:
    rules, sizes = who.fight.party[0].rules, (len(sides[PARTY]), len(sides[FOES]))
    way = creature_steps.initiative_of(who.fight.tactics, rules)
    if way == "alternate":
        yield tuple(creature_steps.alternating(sizes)), who.one
    elif way == "side":
        ours, theirs = (who.odds(side_initiative, rules, each) for each in SIDES)
        for (us, p), (them, q) in product(ours, theirs):
            yield tuple(ordered([[us] * sizes[PARTY], [them] * sizes[FOES]])), p * q
    else:
        keys = {
            (side, place): [
                (precedence(roll, side == PARTY, place), chance)
                for roll, chance in who.initiative(number)
            ]
            for side in (PARTY, FOES)
            for place, number in enumerate(sides[side])
            if who.standing(number)
        }
        yield from _after((), [((), who.one)], keys)


def _after(
    order: Order, last: Keys, rest: dict[tuple[int, int], Keys]
) -> Iterator[tuple[Order, P]]:
    """Each way to finish an order, given the odds that it has held so far and ends on each key."""
    if not rest:
        yield order, sum(chance for _, chance in last)
    for at, keys in rest.items():
        following = [
            (key, chance * sum(earlier))
            for key, chance in keys
            if (earlier := [p for before, p in last if before < key])
        ]
        if following:
            others = {other: rest[other] for other in rest if other != at}
            yield from _after((*order, at), following, others)
