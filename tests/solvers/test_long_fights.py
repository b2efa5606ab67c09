"""Fights in which harm is undone, or which may outlast a long timer."""

import pytest
from gm import Table
from twin import enumerated, fight_of

from hitdice.engine.solve_options import SolveOptions
from hitdice.formats.scenario.building import stage
from hitdice.formats.scenario.file import parse_scenario
from hitdice.solvers.fight import fight_odds
from hitdice.solvers.fight.exact import solved_fight

MENDING = """
initiative = "alternate"
party = [{ name = "Ann", hp = 5, ac = 11, damage = "1d4", powers = ["regeneration 1"] }]
foes = [{ name = "Imp", hp = 5, ac = 12, damage = "1d4", powers = ["regeneration 1"] }]
"""


def test_wide_cycles_are_solved_sparsely_to_the_same_odds(monkeypatch):
    made, solver = [], solved_fight.SparseSolver
    monkeypatch.setattr(solved_fight, "SparseSolver", lambda *e: made.append(e) or solver(*e))
    fight = fight_of(MENDING)
    answer, (expected, _) = fight_odds(fight, SolveOptions()), enumerated(fight)
    assert made
    assert {e: answer.headlines[e].value for e in expected} == pytest.approx(expected, abs=1e-9)


def test_a_fight_of_hundreds_of_rounds_matches_its_fractions():
    fight = fight_of(
        MENDING.replace("hp = 5", "hp = 9").replace("regeneration 1", "regeneration 3")
    )
    floats, exact = (fight_odds(fight, SolveOptions(fractions=each)) for each in (False, True))
    assert floats.method == "exact"
    assert floats.means["rounds"].value > 100
    for name, figure in exact.headlines.items():
        assert floats.headlines[name].value == pytest.approx(float(figure.value), rel=1e-10)


def against_a_held_ogre(ac, rounds):
    """Ann wins unless the ogre is freed, and then it kills her with its first hit."""
    table = Table(
        "classic",
        'add Ann --hp 1 --ac 1 --attack 0 --attacks "bow 1"',
        f"add Rat --hd 1 --hp 1 --ac {ac} --attacks none",
        'add Ogre --hd 1 --hp 999 --attack 0 --attacks "club 1"',
        f"condition Ogre held --for {rounds}rounds --helpless",
    )
    scenario = parse_scenario('initiative = "alternate"\ntarget = "first"')
    return stage(scenario, world=table.world).setting


def test_an_exact_answer_leaves_out_the_fights_that_outlast_a_long_timer():
    # The ogre is helpless for under a turn after 40 rounds, by when 2^-40 of fights are still on.
    answer = fight_odds(against_a_held_ogre(11, 100), SolveOptions())
    assert answer.method == "exact"
    assert 0.5**42 < answer.cut_off < 1e-9


@pytest.mark.parametrize("trials", [None, 20_000])
def test_a_long_timer_runs_down_if_a_fight_may_outlast_it(trials):
    # She must kill the rat, at 1 in 20, while the ogre has a turn of helplessness still to come.
    wins = fight_odds(against_a_held_ogre(20, 125), SolveOptions(trials=trials)).outcomes["party"]
    assert wins.value == pytest.approx(1 - 0.95**66, abs=0.005)
