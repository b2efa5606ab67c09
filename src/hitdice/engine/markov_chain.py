"""A Markov chain, solved one strongly connected component at a time."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Generic, TypeAlias, TypeVar

from hitdice.engine import cycle, limits
from hitdice.engine.branches import Branches, from_fractions
from hitdice.engine.cycle import Moves, P
from hitdice.engine.equality import Index, brief
from hitdice.engine.graph import components

S = TypeVar("S")

Row: TypeAlias = tuple[dict[int, int], int]
"""The weight of moving to each state, and the denominator."""

STEPS = -1
"""The key of the mean number of steps, among the numbers of final states."""

_ONE = Fraction(1)
_MOST_CUT_OFF = 1e-9
_TOO_RARE = "explosions too rare to follow (under 1e-12 a roll)"


def chances(row: Row, exact: bool) -> tuple[Moves, P]:
    """A row as probabilities, and the probability that exploding dice cut off."""
    weights, whole = row
    lost = whole - sum(weights.values())
    if not exact:
        return {to: weight / whole for to, weight in weights.items()}, lost / whole
    if whole == 1:
        return dict.fromkeys(weights, _ONE), 0
    moves = {to: Fraction(weight, whole) for to, weight in weights.items()}
    return moves, lost and Fraction(lost, whole)


def endless(state: object, whatever: str = "") -> limits.Endless:
    return limits.Endless(
        f"The process may never end{whatever}: from the state {brief(state)} it is not sure to "
        "reach one that is done."
    )


class Chain(Generic[S]):
    """States by number, and where each leads. A final state has no row."""

    def __init__(
        self, states: Index[S], rows: Sequence[Row | None], exact: bool, budget: limits.Budget
    ) -> None:
        self.states = states
        self.exact = exact
        self.budget = budget
        self.zero: P = Fraction(0) if exact else 0.0
        self.one: P = self.zero + 1
        converted = [chances(row, exact) if row else ({}, 0) for row in rows]
        self.moves: list[Moves] = [moves for moves, _ in converted]
        self.lost: list[P] = [lost for _, lost in converted]
        self._leaky = any(self.lost)
        self._order = [each for each in components(self.moves) if self.moves[each[0]]]
        for members in self._order:
            inside = set(members)
            if all(inside.issuperset(self.moves[each]) for each in members):
                leaks = any(self.lost[each] for each in members)
                raise endless(states.values[members[0]], f", but for {_TOO_RARE}" if leaks else "")

    def visits(self, starts: Mapping[int, P]) -> Moves:
        """The mean number of times each state is reached: for a final state, its probability."""
        visits = dict(starts)
        for members in reversed(self._order):
            if self._loops(members):
                if not any(each in visits for each in members):
                    continue
                entering = [visits.get(each, self.zero) for each in members]
                (solved,) = self._solve(members, [entering], transposed=True)
                visits.update(zip(members, solved, strict=True))
            elif members[0] not in visits:
                continue
            inside = set(members)
            for each in members:
                here, moves = visits[each], self.moves[each]
                self.budget.spend(self.cost(here, len(moves) - 1))
                for to, chance in moves.items():
                    if to not in inside:
                        flow = here if chance is _ONE else here * chance
                        visits[to] = visits[to] + flow if to in visits else flow
        return visits

    def cost(self, chance: P, sums: int) -> int:
        """The cost in paths of `sums` additions of numbers like `chance`, by their length."""
        return sums * (1 + chance.denominator.bit_length() // 200) if self.exact else sums // 8

    def finals(self, visits: Moves) -> Moves:
        return {each: visits[each] for each in sorted(visits) if not self.moves[each]}

    def cut_off(self, finals: Moves) -> P:
        """The probability lost where exploding dice were cut off, not counting rounding."""
        lost: P = max(self.zero, 1 - sum(finals.values())) if self._leaky else self.zero
        if lost > _MOST_CUT_OFF:
            raise limits.TooBig(f"How the process ends turns on {_TOO_RARE}.")
        return lost

    def ways(self, starts: Branches) -> Branches:
        """The final states, from weighted starts that are the chain's first states."""
        _, weights, whole = starts
        finals = self.finals(self.visits({n: Fraction(w, whole) for n, w in enumerate(weights)}))
        self.cut_off(finals)
        return from_fractions([self.states.values[each] for each in finals], [*finals.values()])

    def prospects(self) -> list[Moves]:
        """For every state, the odds of each final state, and under `STEPS` the mean steps."""
        ahead: list[Moves] = [
            {} if moves else {each: self.one, STEPS: self.zero}
            for each, moves in enumerate(self.moves)
        ]
        for members in self._order:
            # The members' own prospects are still empty, so only moves that leave are counted.
            leaving = [self._mix(self.moves[each], ahead) for each in members]
            self.budget.spend(sum(map(len, leaving)) // 4)
            if self._loops(members):
                keys = sorted({key for each in leaving for key in each})
                columns = [[each.get(key, self.zero) for each in leaving] for key in keys]
                solved = zip(*self._solve(members, columns), strict=True)
                leaving = [dict(zip(keys, row, strict=True)) for row in solved]
            for each, found in zip(members, leaving, strict=True):
                ahead[each] = found
        return ahead

    def _mix(self, moves: Moves, ahead: list[Moves]) -> Moves:
        mixed = {STEPS: self.one}
        for to, chance in moves.items():
            for key, value in ahead[to].items():
                mixed[key] = mixed.get(key, 0) + chance * value
        return mixed

    def advance(self, spread: Iterable[tuple[int, P]]) -> Moves:
        """Where the process is one step later. What has already ended is dropped."""
        after: Moves = {}
        for each, here in spread:
            for to, chance in self.moves[each].items():
                after[to] = after.get(to, 0) + here * chance
        return after

    def _loops(self, members: list[int]) -> bool:
        return len(members) > 1 or members[0] in self.moves[members[0]]

    def _solve(
        self, members: list[int], columns: list[list[P]], transposed: bool = False
    ) -> list[list[P]]:
        moves, lost = [self.moves[n] for n in members], [self.lost[n] for n in members]
        return cycle.solve(members, moves, lost, columns, self.exact, self.budget, transposed)
