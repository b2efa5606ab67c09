"""What "best" reports: its table, how it is labelled, and how near the approximation comes."""

import re
from fractions import Fraction

import pytest

from hitdice.engine.solve_options import SolveOptions
from hitdice.errors import Refused
from hitdice.formats.scenario.building import stage
from hitdice.formats.scenario.file import parse_scenario


def answer(ours='spend = "best"', theirs="spend = 1", dice=4, count=1, how=None, health="wounds"):
    side = f'count = {count}\nhd = "{dice}d8"\nac = 14\nattack = 3\ndamage = "1d8"\n'
    written = (
        f'health = "{health}"\ninitiative = "alternate"\ntarget = "first"\n'
        f'[[party]]\nname = "Guard"\n{side}{ours}\n[[foes]]\nname = "Raider"\n{side}{theirs}\n'
    )
    return stage(parse_scenario(written)).answer(how or SolveOptions())


def wins(found):
    return found.outcomes["party"].value


def note_on_best(found):
    (note,) = (each for each in found.notes if each.startswith("Best play"))
    return note


def test_best_beats_every_fixed_habit():
    habits = [*(f"spend = {dice}" for dice in range(5)), 'spend = "advised"']
    assert wins(answer()) > max(wins(answer(each)) for each in habits)


def test_best_in_fractions_is_best_in_floats():
    exact = wins(answer(dice=2, how=SolveOptions(fractions=True)))
    assert isinstance(exact, Fraction)
    assert exact == pytest.approx(wins(answer(dice=2)), abs=1e-12)


def test_the_optimum_says_so_and_what_its_table_alone_wins():
    found = answer(count=2)
    note = note_on_best(found)
    by_table = float(re.search(r"([\d.]+)% of the time", note)[1]) / 100
    assert "true optimum" in note
    assert wins(answer("spend = 1", count=2)) < by_table <= wins(found) + 5e-5


def test_a_table_of_one_answer_wins_what_that_habit_wins():
    found = answer(dice=1)
    assert found.tables[-1].title == "Best spend for Guard"
    assert (found.tables[-1].columns, found.tables[-1].rows) == (("blow", "spend"), (("1d8", "1"),))
    assert f"{wins(answer('spend = 1', dice=1)):.2%}" in note_on_best(found)


def test_the_table_covers_every_number_of_dice_and_never_overspends():
    table, covered = answer(dice=6).tables[-1], []
    assert table.columns[:2] == ("blow", "hit dice")
    for _, dice, *spends in table.rows:
        low, high = int(dice.split()[0]), int(dice.split()[-1])
        covered += range(low, high + 1)
        assert all(int(each) <= high for each in spends if each.isdecimal())
    assert covered == [1, 2, 3, 4, 5, 6]


def test_a_simulation_plays_an_approximation_that_comes_near_the_optimum():
    near, best = answer(count=3, how=SolveOptions(trials=50_000)), wins(answer(count=3))
    low, high = near.outcomes["party"].interval
    assert "approximation" in note_on_best(near)
    assert near.tables[-1].title == "Best spend for 3 × Guard"
    assert low - 0.002 < best < high + 0.01
    assert low > wins(answer("spend = 1", count=3))


@pytest.mark.parametrize("how", [SolveOptions(), SolveOptions(trials=1_000)])
def test_best_for_a_choice_that_never_arises_says_so(how):
    found = answer(health="classic", dice=1, how=how)
    assert any("changes nothing for spend" in each for each in found.notes)
    assert len(found.tables) == 1


def test_foes_cannot_play_best():
    with pytest.raises(Refused, match="give Raider a fixed answer for spend"):
        answer(theirs='spend = "best"')


def test_too_many_options_are_refused():
    with pytest.raises(Refused, match="at most 21 answers"):
        answer(dice=40)
