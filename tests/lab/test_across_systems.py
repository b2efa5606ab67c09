"""Blows and recovery under any health system."""

from pathlib import Path

import pytest

from hitdice import lab, plugins
from hitdice.rules.core import systems


def test_one_blow_on_rolled_hit_points():
    # A d8 of hit points is at most a d6 of damage in 21 of 48 ways.
    answer = lab.odds("blow", damage="d6", health="classic")
    assert answer.outcomes == {"unhurt": 0, "hurt": 27 / 48, "down": 0, "dead": 21 / 48}


def test_blows_to_fell():
    answer = lab.odds("blows", damage="d2", hp=3, health="classic")
    assert (answer.outcomes, answer.means) == ({"2": 0.75, "3": 0.25}, {"blows": 2.25})


def test_recovery_is_a_survivors():
    # A day of rest heals 1d3. Of damage 1, 2 and 3, the last kills.
    answer = lab.odds("recovery", damage="d3", hp=3, health="classic")
    assert answer.chances["dies"] == pytest.approx(1 / 3)
    assert answer.outcomes == pytest.approx({"1": 5 / 6, "2": 1 / 6})


@pytest.mark.parametrize("question", ["blow", "blows", "recovery"])
def test_every_system_is_asked_alike_and_simulates_as_it_solves(question):
    exact, seen = (lab.compare(question, damage="d8", trials=each) for each in (None, 600))
    assert set(exact.cases) == set(systems())
    for name, answer in exact.cases.items():
        assert answer.method == "exact"
        for measure, chance in answer.chances.items():
            assert seen.cases[name].chances[measure] == pytest.approx(chance, abs=0.08)


def test_a_system_of_ones_own():
    plugins.load([path := Path(__file__).parents[2] / "examples" / "grit.py"])
    try:
        answer = lab.odds("blow", damage="1000", health="grit")
    finally:
        plugins.unload(path)
    assert answer.chances["down or dead"] == 1


@pytest.mark.parametrize("health", ["classic", "wounds"])
def test_a_hit_does_at_least_one(health):
    assert lab.odds("blow", damage="1d4-3", health=health).outcomes["unhurt"] == 0


def test_a_sweep_across_systems_asks_what_a_comparison_does():
    both = ["classic", "wounds"]
    swept, compared = (ask("blow", damage="d8", health=both) for ask in (lab.sweep, lab.compare))
    assert swept.points[1].chances == compared.cases["wounds"].chances
