"""Fifth-edition death saves, written as a rule."""

from typing import NamedTuple

from hitdice import Dice, odds_until


class Saves(NamedTuple):
    passed: int = 0
    failed: int = 0


def death_save(dice: Dice, saves: Saves) -> Saves | str:
    roll = dice.roll("1d20", why="a death save", good="high")
    if roll == 20:
        return "awake"
    passed = saves.passed + (roll >= 10)
    failed = saves.failed + (roll < 10) + (roll == 1)
    return "stable" if passed >= 3 else "dead" if failed >= 3 else Saves(passed, failed)


def decided(state: Saves | str) -> bool:
    return isinstance(state, str)


if __name__ == "__main__":
    end = odds_until(death_save, Saves(), decided, fractions=True)
    print(end.outcomes)
    print(f"The chance to live is {1 - end.outcomes['dead']}.")
