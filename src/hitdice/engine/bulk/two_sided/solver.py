"""Passes over a grid, a level at a time. All the pairs of a level are solved together."""

from collections.abc import Callable, Iterator
from typing import TypeAlias

import numpy as np

from hitdice.engine import cycle
from hitdice.engine.bulk.ids import Array, Ints, where
from hitdice.engine.bulk.two_sided.grid import Grid
from hitdice.engine.bulk.two_sided.state_space import too_big
from hitdice.engine.cycle import Factor, Moves, P
from hitdice.engine.limits import Endless

Watch: TypeAlias = Callable[[float], None]

_WORLDS_TOGETHER = 1 << 18
# Floats that differ by less than this share of their size are tied.
_TIE = 1e-11


class Solver:
    """Arrays of worlds have the grid's shape."""

    def __init__(self, grid: Grid) -> None:
        self.grid, self._numbers = grid, grid.numbers
        width = grid.slots // len(grid.order)
        self.shape, self.at = grid.shape, grid.at
        self.cuts_off = any(each.cuts_off for each in grid.halves)
        self._chosen, ranks = list(grid.graph.options), grid.ranks.tolist()
        self._choices = [
            (
                ranks[node] * width + n,
                [ranks[e] * width + n for e in grid.graph.options[node]],
            )
            for node in self._chosen
            for n in range(width)
        ]
        """Each slot at which a choice is made, and the slot of each option."""
        self._picks = np.zeros((len(self._choices), len(grid.pairs)), np.int16)
        sums = 0
        for lower, _, upper in cycle.factorise(*self._equations(grid.pairs[:0])):
            sums += (1 + len(lower) + len(upper)) * len(grid.levels)
            if sums > grid.graph.space.limit.sums:
                raise too_big()

    def visits(self, starts: Array, watch: Watch) -> Array:
        """The mean number of times that each world is reached. It overwrites `starts`."""
        worlds, by_pair = starts.reshape(-1), starts.reshape(-1, self.grid.slots)
        for pairs, factors, traps in self._levels(watch, backwards=False):
            solved = cycle.forward(factors, list(by_pair.take(pairs, axis=0).T.copy()))
            if any((solved[slot][trapped] != 0).any() for slot, trapped in traps):
                raise Endless("The process can reach a state from which it never ends.")
            by_pair[pairs] = np.array(solved).T
            for half, groups in zip(self.grid.halves, self._groups(pairs), strict=True):
                moves, sources, targets = half.leaving(groups, pairs * self.grid.slots)
                flows = worlds.take(sources)
                flows *= half.chance.take(moves)
                np.add.at(worlds, targets, flows)
        return starts

    def total(self, worlds: Array, node: int) -> P:
        """The sum over every world at a node."""
        return worlds[:, :, self.grid.ranks[node]].sum()

    def values(self, payoffs: Array, watch: Watch, by_note: Array | None = None) -> Array:
        """The mean payoff from each world, multiplied at each move by its note's factor."""
        by_pair = payoffs.reshape(-1, self.grid.slots)
        chances = [
            e.chance if by_note is None else e.chance * by_note[e.note] for e in self.grid.halves
        ]
        for pairs, factors, _ in self._levels(watch, backwards=True):
            ahead = self._ahead(payoffs, pairs, chances)
            by_pair[pairs] = np.array(cycle.backward(factors, list(ahead))).T
        return payoffs

    def optimise(self, payoffs: Array, watch: Watch) -> None:
        """Choose so as to make the most of a payoff that is never negative, by policy iteration."""
        grid, chances = self.grid, [each.chance for each in self.grid.halves]
        by_pair = payoffs.reshape(-1, grid.slots)
        for start, stop in reversed(grid.levels):
            watch(1 - stop / len(grid.pairs))
            pairs = grid.pairs[start:stop]
            ahead = self._ahead(payoffs, pairs, chances)
            while True:
                worths = np.array(cycle.backward(self._factors(pairs)[0], list(ahead.copy())))
                if not self._improve(pairs, worths):
                    break
            by_pair[pairs] = worths.T

    def picked(self, node: int) -> Array:
        """The option taken at a node, for each state of one side by each of the other."""
        picks, index = self._picks_at(node)
        taken: Array = picks[index]
        return taken

    def follow(self, node: int, options: Ints) -> None:
        """Have the first side choose at a node by its own state alone."""
        picks, index = self._picks_at(node)
        picks[index] = options[:, None]

    def _picks_at(self, node: int) -> tuple[Array, tuple[Array, ...]]:
        ours, theirs, _, our_member, their_member = self.grid.at(node)
        picks = self._picks.reshape(-1, *self.grid.shape[3:], *self.grid.shape[:2])
        return picks[self._chosen.index(node)], (our_member, their_member, ours, theirs)

    def _improve(self, pairs: Ints, worths: Array) -> bool:
        # An option that is not on offer has no moves, and so is worth nothing.
        improved = False
        for picks, (slot, options) in zip(self._picks, self._choices, strict=True):
            offered = worths[options]
            enough = offered.max(axis=0) * (1 if self._numbers.exact else 1 - _TIE)
            if len(worse := where(worths[slot] < enough)):
                picks[pairs[worse]] = (offered[:, worse] >= enough[worse]).argmax(axis=0)
                improved = True
        return improved

    def by_note(self, visits: Array, values: Array | None = None) -> Array:
        """How often each of the first side's notes is made, each time weighted by what follows."""
        grid, half = self.grid, self.grid.halves[0]
        noted, shape = where(half.note > 0), (*grid.shape[:2], grid.slots)
        group, source = half.group[noted], half.source[noted]
        if values is None:
            # Many moves start from the same slot of the same group.
            cells, cell = np.unique(group * grid.slots + source, return_inverse=True)
            flows = visits.reshape(shape)[cells // grid.slots, :, cells % grid.slots].sum(axis=1)[
                cell
            ]
        else:
            flows, step = self._numbers.zeros(len(noted)), 1 + _WORLDS_TOGETHER // shape[1]
            for part in (slice(at, at + step) for at in range(0, len(noted), step)):
                after = values.reshape(shape)[half.to_group[noted[part]], :, half.to[noted[part]]]
                flows[part] = (visits.reshape(shape)[group[part], :, source[part]] * after).sum(1)
        count = len(grid.graph.space.notes.values)
        return self._numbers.sums(count, half.note[noted], flows * half.chance[noted])

    def _groups(self, pairs: Ints) -> tuple[Ints, Ints]:
        return np.divmod(pairs, self.grid.shape[1])

    def _ahead(self, values: Array, pairs: Ints, chances: list[Array]) -> Array:
        """For each slot and pair, its own payoff and the worth of its moves out of the pair."""
        worlds = values.reshape(-1)
        for half, groups, chance in zip(
            self.grid.halves, self._groups(pairs), chances, strict=True
        ):
            moves, sources, targets = half.leaving(groups, pairs * self.grid.slots)
            np.add.at(worlds, sources, worlds.take(targets) * chance.take(moves))
        return values.reshape(-1, self.grid.slots).take(pairs, axis=0).T.copy()

    def _equations(self, pairs: Ints) -> tuple[list[Moves], list[Array]]:
        """For each slot, its chances of each other slot and of leaving, over some pairs."""
        inner: list[Moves] = [{} for _ in range(self.grid.slots)]
        leaks = self._numbers.zeros(self.grid.slots, len(pairs)) + self._numbers.one
        for half, groups in zip(self.grid.halves, self._groups(pairs), strict=True):
            leaks[half.owned] = half.leaking.take(groups, axis=1)
            for (slot, to), chances in zip(
                half.ways, half.staying.take(groups, axis=1), strict=True
            ):
                inner[slot][to] = chances
        for picks, (slot, options) in zip(self._picks[:, pairs], self._choices, strict=True):
            for option, to in enumerate(options):
                if to in inner[slot]:
                    inner[slot][to] = np.where(picks == option, inner[slot][to], self._numbers.zero)
        return inner, list(leaks)

    def _factors(self, pairs: Ints) -> tuple[list[Factor], list[tuple[int, Array]]]:
        """The factors, and the slots that some pairs never leave; a leak keeps those solvable."""
        inner, leaks = self._equations(pairs)
        factors, traps = [], []
        for slot, factor in enumerate(cycle.factorise(inner, leaks)):
            if not (pivot := factor[1]).all():
                traps.append((slot, trapped := pivot == 0))
                pivot[trapped] = leaks[slot][trapped] = self._numbers.one
            factors.append(factor)
        return factors, traps

    def _levels(
        self, watch: Watch, backwards: bool
    ) -> Iterator[tuple[Ints, list[Factor], list[tuple[int, Array]]]]:
        grid, way = self.grid, -1 if backwards else 1
        batches: dict[int, list[tuple[int, int]]] = {}
        for level in grid.levels[::way]:
            batches.setdefault(level[0] * grid.slots // _WORLDS_TOGETHER, []).append(level)
        done = 0
        for levels in batches.values():
            first, last = min(levels)[0], max(levels)[1]
            factors, traps = self._factors(grid.pairs[first:last])
            for start, stop in levels:
                watch(done / len(grid.pairs))
                done += stop - start
                part = slice(start - first, stop - first)
                own = [
                    (
                        [(n, e[part]) for n, e in lower],
                        pivot[part],
                        {n: upper[n][part] for n in upper},
                    )
                    for lower, pivot, upper in factors
                ]
                yield grid.pairs[start:stop], own, [(slot, e[part]) for slot, e in traps]
