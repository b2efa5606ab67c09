"""Published answers, and the manual's own examples."""

import doctest
import runpy
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

from hitdice import Dice, odds, odds_from_each, odds_until

ROOT = Path(__file__).parents[2]


def example(name):
    return runpy.run_path(str(ROOT / "examples" / f"{name}.py"))


def test_craps():
    game = example("craps")
    end = odds_until(game["throw"], 0, game["settled"], fractions=True)
    assert end.outcomes["win"] == Fraction(244, 495)
    assert end.mean_steps == Fraction(557, 165)
    assert odds(game["craps"])["win"] == Fraction(244, 495)


def test_death_saves():
    game = example("death_saves")
    end = odds_until(game["death_save"], game["Saves"](), game["decided"], fractions=True)
    assert end.outcomes["awake"] + end.outcomes["stable"] == Fraction(4761, 8000)


@pytest.mark.parametrize(("name", "figure"), [("craps", "244/495"), ("death_saves", "4761/8000")])
def test_examples_run_as_scripts(name, figure, capsys):
    runpy.run_path(str(ROOT / "examples" / f"{name}.py"), run_name="__main__")
    assert figure in capsys.readouterr().out


def test_the_hunt():
    def hunt(dice: Dice, days_left: int) -> int | str:
        if dice.roll("1d6") == 1:
            return "found"
        return days_left - 1 or "too late"

    assert odds(hunt, 1)["found"] == Fraction(1, 6)
    end = odds_until(hunt, 8, done=lambda state: isinstance(state, str))
    assert type(end.outcomes["found"]) is type(end.mean_steps) is float
    assert end.outcomes["found"] == pytest.approx(1 - (5 / 6) ** 8)
    assert end.mean_steps == pytest.approx(6 * (1 - (5 / 6) ** 8))


def test_a_parley():
    def successes(dice, score):
        roll = dice.roll("3d6")
        return -1 if roll > 2 * score else score // roll

    def step(dice, resistance):
        lead = dice.call(successes, 13) - dice.call(successes, 11)
        return resistance - (lead or -1) + (resistance >= 7) - (resistance <= 3)

    table = odds_from_each(step, range(1, 10), lambda resistance: not 0 < resistance < 10)
    assert table[5].outcomes.at_most(0) == pytest.approx(0.311797420362, abs=1e-12)


@pytest.mark.parametrize("page", ["library.md", "lab.md"])
def test_the_manual(page):
    failed, tried = doctest.testfile(str(ROOT / "docs" / page), False, encoding="utf-8")
    assert tried and not failed


def test_small_questions_import_nothing_heavy():
    script = """
import sys
from hitdice import *
step, done = lambda dice, n: n + dice.roll("1d3") - 2, lambda n: abs(n) == 9
odds_until(step, 0, done), odds(lambda dice: dice.repeat(step, 0, done))
best_play(step, 0, done, abs), simulate(step, 0, trials=5), play(step, 0)
print(*{"numpy", "flint"} & set(sys.modules))
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert run.stdout.strip() == ""
