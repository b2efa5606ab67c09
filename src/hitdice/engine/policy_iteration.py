"""The best option at every place of a mapped process, among the ways of playing that end."""

from collections.abc import Mapping

from hitdice.engine import cycle, limits
from hitdice.engine.cycle import Moves, P
from hitdice.engine.graph import components
from hitdice.engine.markov_chain import Row, chances

# Floats that differ by less than this share of their size are tied.
_TIE = 1e-11


class Strategy:
    """Policy iteration, one strongly connected component at a time.

    No payoff may be negative: then no sum cancels, and a tie can be judged by relative error.
    A place from which no play is sure to end has the value None.
    """

    def __init__(
        self, rows: list[list[Row]], payoffs: Mapping[int, P], exact: bool, budget: limits.Budget
    ) -> None:
        self._exact = exact
        self._budget = budget
        self._slack = 1 if exact else 1 - _TIE
        self._options = [[chances(row, exact) for row in options] for options in rows]
        self.values: list[P | None] = [payoffs.get(place) for place in range(len(rows))]
        self.picks = [0] * len(rows)
        onward = [{to for weights, _ in options for to in weights} for options in rows]
        for members in components(onward):
            first = members[0]
            if len(members) > 1 or first in onward[first]:
                self._solve_cycle(members)
            elif worths := [(w, at) for at, w in enumerate(self.worths(first)) if w is not None]:
                least = max(worths)[0] * self._slack
                self.values[first], self.picks[first] = next(e for e in worths if e[0] >= least)

    def worths(self, place: int) -> list[P | None]:
        """The value of each option; None if the process might then never end."""
        values = self.values
        return [
            None if any(values[to] is None for to in moves) else self._mean(moves)
            for moves, _ in self._options[place]
        ]

    def _mean(self, moves: Moves) -> P:
        values = self.values
        return sum([chance * values[to] for to, chance in moves.items()])

    def _moves(self, place: int, option: int) -> Moves:
        return self._options[place][option][0]

    def _solve_cycle(self, members: list[int]) -> None:
        safe = self._safe_options(members)
        members = sorted(safe)
        choices = [place for place in members if len(safe[place]) > 1]
        tied: dict[int, list[int]] = {}
        # From play that ends, a change that is strictly better leads only to play that ends.
        improved = bool(members)
        while improved:
            self._evaluate(members)
            improved = False
            for place in choices:
                worths = {at: self._mean(self._moves(place, at)) for at in safe[place]}
                least = max(worths.values()) * self._slack
                tied[place] = [at for at, worth in worths.items() if worth >= least]
                if self.picks[place] not in tied[place]:
                    self.picks[place] = max(worths, key=worths.__getitem__)
                    improved = True
        self._prefer_first(tied, set(members))

    def _safe_options(self, members: list[int]) -> dict[int, list[int]]:
        """The options after which some play is sure to end; and pick one such play."""
        alive = set(members)
        while True:
            self._budget.spend(len(alive))
            safe: dict[int, list[int]] = {place: [] for place in sorted(alive)}
            sources: dict[int, list[tuple[int, int]]] = {place: [] for place in safe}
            nearer: list[tuple[int, int]] = []
            for place, options in safe.items():
                for at, (moves, _) in enumerate(self._options[place]):
                    if all(to in alive or self.values[to] is not None for to in moves):
                        options.append(at)
                        for to in moves:
                            sources.get(to, nearer).append((place, at))
            reached = set()
            for place, at in nearer:
                if place not in reached:
                    reached.add(place)
                    self.picks[place] = at
                    nearer += sources[place]
            if reached == alive:
                return safe
            alive = reached

    def _evaluate(self, members: list[int]) -> None:
        inside = set(members)
        moves, lost = zip(*(self._options[n][self.picks[n]] for n in members), strict=True)
        self._budget.spend(len(members))
        leaving = [
            self._mean({to: p for to, p in row.items() if to not in inside}) for row in moves
        ]
        (solved,) = cycle.solve(members, moves, lost, [leaving], self._exact, self._budget)
        for place, value in zip(members, solved, strict=True):
            self.values[place] = value

    def _prefer_first(self, tied: dict[int, list[int]], inside: set[int]) -> None:
        """Move each pick to the first of its equals that still lets the process end."""
        changed = True
        while changed:
            changed = False
            for place, options in tied.items():
                pick = self.picks[place]
                first = next(at for at in options if at == pick or self._leaves(place, at, inside))
                changed |= first != pick
                self.picks[place] = first

    def _leaves(self, place: int, option: int, inside: set[int]) -> bool:
        """Whether an option can lead out of the cycle without coming back to this place."""
        seen = {place}
        waiting = [self._moves(place, option)]
        while waiting:
            for to in waiting.pop():
                if to not in inside:
                    self._budget.spend(len(seen) // 16)
                    return True
                if to not in seen:
                    seen.add(to)
                    waiting.append(self._moves(to, self.picks[to]))
        self._budget.spend(len(seen) // 16)
        return False
