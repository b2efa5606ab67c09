"""The members of both sides by number, and the odds of each rule for each of them."""

from collections.abc import Hashable, Iterable
from functools import cache
from typing import Any

from hitdice.engine.bulk.ids import Ids
from hitdice.engine.bulk.two_sided.arithmetic import Odds
from hitdice.engine.cycle import P
from hitdice.engine.sequence.steps import Function

Mix = tuple[tuple[int, P], ...]
"""The members that a number may stand for, with their odds."""
Outcomes = list[tuple[int, Any, P]]
"""What a member becomes, the value that the rule returns, and the chance."""

_UNLIKE = object()
# Simple rules pay their own way, so the budget stops only intricate ones, and stops them early.
_PATHS_A_RULE = 20


class Unlike(Exception):
    """What was asked about a member depends on which of its mix it is."""

    def __init__(self, number: int) -> None:
        self.number = number


class Members:
    """A member whose state is yet to be rolled stays one number, a mix, until that matters.

    That changes no odds, and spares a side a state for every way that its rear rank might roll.
    """

    def __init__(self, odds: Odds) -> None:
        self.odds, self.one = odds, odds.numbers.one
        self.ids: Ids[Any] = Ids(None)
        self.mixes: dict[int, Mix] = {}
        self._facts = cache(self._fact)
        self.outcomes = cache(self._outcomes)

    def add_mix(self, members: Iterable[tuple[Any, P]]) -> int:
        return self._number_of([(self.ids.add(each), chance) for each, chance in members])

    def _number_of(self, pairs: Iterable[tuple[int, P]]) -> int:
        merged: dict[int, P] = {}
        for number, chance in pairs:
            merged[number] = merged.get(number, 0) + chance
        if len(merged) == 1:
            return next(iter(merged))
        mix = tuple(merged.items())
        self.mixes[number := self.ids.add(mix)] = mix
        return number

    def mix(self, number: int) -> Mix:
        return self.mixes.get(number) or ((number, self.one),)

    def example(self, number: int) -> Any:
        return self.ids.values[self.mix(number)[0][0]]

    def fact(self, fact: Function, number: int, *args: Hashable) -> Any:
        """`fact(member, *args)`, or else Unlike."""
        if (found := self._facts(fact, number, *args)) is _UNLIKE:
            raise Unlike(number)
        return found

    def _fact(self, fact: Function, number: int, *args: Hashable) -> Any:
        if number not in self.mixes:
            return fact(self.ids.values[number], *args)
        first, *others = (self._facts(fact, each, *args) for each, _ in self.mixes[number])
        return first if all(each == first for each in others) else _UNLIKE

    def enumerate(self, rule: Function, member: Any, *args: Hashable) -> list[tuple[Any, P]]:
        """Every result of a rule. A subclass may stand in for some."""
        return self.odds(rule, member, *args)

    def _outcomes(self, rule: Function, paired: bool, number: int, *args: Hashable) -> Outcomes:
        """If `paired`, the rule returns a value beside the member."""
        if number not in self.mixes:
            self.odds.budget.left += _PATHS_A_RULE
            found = self.enumerate(rule, self.ids.values[number], *args)
            pairs = ((each if paired else (each, None), chance) for each, chance in found)
            return [(self.ids.add(after), value, chance) for (after, value), chance in pairs]
        mix = self.mixes[number]
        each = [self.outcomes(rule, paired, rolled, *args) for rolled, _ in mix]
        shapes = {tuple((value, chance) for _, value, chance in found) for found in each}
        if len(shapes) == 1 and len({value for _, value, _ in each[0]}) == len(each[0]):
            # The value tells nothing of which it is, and leaves no doubt of what each becomes.
            return [
                (
                    self._number_of(
                        (e[n][0], share) for e, (_, share) in zip(each, mix, strict=True)
                    ),
                    value,
                    chance,
                )
                for n, (_, value, chance) in enumerate(each[0])
            ]
        return [
            (after, value, chance * share)
            for found, (_, share) in zip(each, mix, strict=True)
            for after, value, chance in found
        ]
