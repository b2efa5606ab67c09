"""A solved fight's figures, by the names that a simulation gives them."""

from collections.abc import Hashable
from fractions import Fraction

from hitdice.engine.bulk.ids import Array
from hitdice.engine.cycle import P
from hitdice.lab.answer import Figure
from hitdice.lab.fight.exact.battle import Battle
from hitdice.lab.fight.exact.toll import Toll
from hitdice.lab.fight.moves import PARTY

_CHANCES = ("party", "foes", "neither", "anyone dies", "dies", "lasting harm")


def of_the_field(battle: Battle, visits: Array) -> dict[Hashable, Figure]:
    endings, ours = battle.endings(visits), battle.left[PARTY]
    neither, foes = endings[~ours].sum(axis=0)
    found: dict[Hashable, P] = {"party": endings[ours].sum(), "foes": foes, "neither": neither}
    return _figures(battle, {**found, "rounds": battle.rounds(visits)})


def of_the_aftermath(battle: Battle, visits: Array) -> dict[Hashable, Figure]:
    return _figures(battle, Toll(battle, visits).figures())


def cut_off(battle: Battle, visits: Array) -> float | Fraction:
    """The chance that was left out with the far end of dice that explode."""
    if not any(each.cuts_off for each in battle.grid.halves):
        return 0
    return max(0, battle.numbers.plain(1 - battle.endings(visits).sum()))


def _figures(battle: Battle, found: dict[Hashable, P]) -> dict[Hashable, Figure]:
    figures = {}
    for name, number in found.items():
        chance = (name[0] if isinstance(name, tuple) else name) in _CHANCES
        # Rounding can take a float just out of range.
        number = max(number, 0)
        figures[name] = Figure(
            battle.numbers.plain(min(number, 1) if chance else number), None, chance
        )
    return figures
