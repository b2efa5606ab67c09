"""A solved fight's figures, by the names that a simulation gives them."""

from collections.abc import Hashable
from fractions import Fraction

from hitdice.engine.answer import Figure
from hitdice.engine.bulk.ids import Array
from hitdice.engine.cycle import P
from hitdice.rules.fight.circumstances import PARTY
from hitdice.solvers.fight.exact.casualties import Casualties
from hitdice.solvers.fight.exact.solved_fight import SolvedFight
from hitdice.solvers.fight.report import ROUT, SLAUGHTER

_CHANCES = ("party", "foes", "neither", ROUT, SLAUGHTER, "anyone dies", "dies", "lasting harm")


def of_the_field(solved: SolvedFight, visits: Array) -> dict[Hashable, Figure]:
    endings, ours = solved.endings(), solved.left[PARTY]
    neither, foes = endings[~ours].sum(axis=0)
    found: dict[Hashable, P] = {"party": endings[ours].sum(), "foes": foes, "neither": neither}
    found[ROUT] = solved.routs()
    found[SLAUGHTER] = found["party"] - found[ROUT]
    return _figures(solved, {**found, "rounds": solved.rounds(visits)})


def of_the_aftermath(solved: SolvedFight, visits: Array) -> dict[Hashable, Figure]:
    return _figures(solved, Casualties(solved, visits).figures())


def cut_off(solved: SolvedFight, visits: Array) -> float | Fraction:
    """The chance that is left out: of dice that explode far, or of outlasting a long timer."""
    left_out = solved.outlasting(visits)
    if solved.solver.cuts_off:
        left_out += max(0, 1 - solved.endings().sum())
    return solved.numbers.plain(left_out) or 0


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
