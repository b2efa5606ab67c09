"""A solved fight's figures, by the names that a simulation gives them."""

from collections.abc import Hashable
from fractions import Fraction

from hitdice.engine.answer import Figure
from hitdice.engine.bulk.ids import Array
from hitdice.engine.cycle import P
from hitdice.lab.fight.creature_steps import PARTY
from hitdice.lab.fight.exact.casualties import Casualties
from hitdice.lab.fight.exact.solved_fight import SolvedFight

_CHANCES = ("party", "foes", "neither", "anyone dies", "dies", "lasting harm")


def of_the_field(solved: SolvedFight, visits: Array) -> dict[Hashable, Figure]:
    endings, ours = solved.endings(visits), solved.left[PARTY]
    neither, foes = endings[~ours].sum(axis=0)
    found: dict[Hashable, P] = {"party": endings[ours].sum(), "foes": foes, "neither": neither}
    return _figures(solved, {**found, "rounds": solved.rounds(visits)})


def of_the_aftermath(solved: SolvedFight, visits: Array) -> dict[Hashable, Figure]:
    return _figures(solved, Casualties(solved, visits).figures())


def cut_off(solved: SolvedFight, visits: Array) -> float | Fraction:
    """The chance that was left out with the far end of dice that explode."""
    if not any(each.cuts_off for each in solved.grid.halves):
        return 0
    return max(0, solved.numbers.plain(1 - solved.endings(visits).sum()))


def _figures(solved: SolvedFight, found: dict[Hashable, P]) -> dict[Hashable, Figure]:
    figures = {}
    for name, number in found.items():
        chance = (name[0] if isinstance(name, tuple) else name) in _CHANCES
        # Rounding can take a float just out of range.
        number = max(number, 0)
        figures[name] = Figure(
            solved.numbers.plain(min(number, 1) if chance else number), None, chance
        )
    return figures
