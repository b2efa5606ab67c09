from fractions import Fraction
from itertools import product
from math import isclose

import pytest

from hitdice.dice import parse
from hitdice.engine.solve_options import SolveOptions
from hitdice.errors import Refused
from hitdice.forms.words import read_words, split_line
from hitdice.lab import answering
from hitdice.lab.request import LabRequest
from hitdice.solvers.questions import questions


def ask(question, fractions=False, changes=(), **args):
    typed = {name.replace("_", "-"): str(value) for name, value in args.items()}
    return answering.answer(LabRequest(question, typed, changes, fractions=fractions))


def values(figures):
    return {name: each.value for name, each in figures.items()}


@pytest.mark.parametrize("name", questions())
def test_every_question_sums_to_one_and_its_simulation_agrees(name):
    question, trials = questions()[name], 600
    args = read_words(split_line(question.example), question.form.fields, {}, name)
    exact, sampled = (
        question.ask(SolveOptions(), args),
        question.ask(SolveOptions(trials=trials), args),
    )
    assert (exact.method, sampled.method) == ("exact", "simulated")
    assert isclose(sum(values(exact.outcomes).values()) + exact.cut_off, 1)
    assert sampled.outcomes.keys() <= exact.outcomes.keys()
    for label, chance in values(exact.outcomes).items():
        seen = values(sampled.outcomes).get(label, 0)
        assert abs(seen - chance) <= 4.5 * float(abs(chance * (1 - chance)) / trials) ** 0.5 + 0.004


def test_dice_agree_with_counting_every_throw():
    totals = [sum(sorted(faces)[1:]) for faces in product(range(1, 7), repeat=4)]
    answer = ask("dice", roll="4d6kh3")
    assert values(answer.outcomes) == {str(n): Fraction(totals.count(n), 6**4) for n in totals}
    assert answer.means["total"].value == Fraction(sum(totals), 6**4)


def test_a_chance_is_yes_or_no():
    assert values(ask("dice", roll="2 in 6").outcomes) == {
        "yes": Fraction(1, 3),
        "no": Fraction(2, 3),
    }


@pytest.mark.parametrize(
    ("weapon", "serious_or_worse", "kills"),
    [("d4", Fraction(1, 2), Fraction(1, 4)), ("d6", Fraction(2, 3), Fraction(1, 2))],
)
def test_the_authors_figures_for_a_dagger_and_a_spear(weapon, serious_or_worse, kills):
    answer = ask("blow", damage=weapon)
    assert answer.chances["down or dead"].value == serious_or_worse
    assert answer.outcomes["critical"].value == kills


def test_it_takes_all_six_dice_to_be_sure_of_turning_a_spear():
    assert ask("blow", damage="d6", spend=6).outcomes["unhurt"].value == 1
    assert ask("blow", damage="d6", spend=5).outcomes["unhurt"].value == 1 - Fraction(1, 6 * 8**5)


def test_con_is_added_to_each_die_and_only_the_sum_stops_at_zero():
    through = [max(0, 3 - max(0, a + b - 4)) for a, b in product(range(1, 5), repeat=2)]
    found = values(ask("blow", damage="3", spend=2, hit_die="d4", con=4).outcomes)
    assert [*found.values()] == [Fraction(through.count(slots), 16) for slots in range(5)]


@pytest.mark.parametrize(("bed_rest", "sides"), [("no", 6), ("yes", 4)])
def test_a_moderate_wound_takes_its_weeks_and_then_a_light_wounds_days(bed_rest, sides):
    days = [7 * max(1, weeks - 1) + 6 for weeks in range(1, sides + 1)]
    found = values(ask("recovery", wound="moderate", con=13, bed_rest=bed_rest).outcomes)
    assert found == {str(each): Fraction(days.count(each), sides) for each in days}


def test_lost_con_slows_a_serious_wound():
    kept = ask("recovery", changes=(("score_loss", "false"),), wound="serious")
    assert kept.means["days"].value == 2 * 7 * 3.5 + 7
    assert ask("recovery", wound="serious").means["days"].value > kept.means["days"].value


def test_a_recovery_with_many_lengths_is_still_exact():
    changes = ("weeks", "10d20"), ("score_loss", "false")
    answer = ask("recovery", changes=changes, wound="serious")
    assert not answer.trials and answer.means["days"].value == 2 * 7 * 105 + 7


def test_one_round_of_a_parley_agrees_with_counting_every_throw():
    totals = [sum(faces) for faces in product(range(1, 7), repeat=3)]
    made, met = ([-1 if n > 2 * score else score // n for n in totals] for score in (13, 6))
    wins = sum(2 - (one - other or -1) - 1 <= 0 for one in made for other in met)
    answer = ask("parley", fractions=True, resistance=2, speaker=13, listener=6, rounds=1)
    won = Fraction(wins, 216**2)
    assert values(answer.outcomes) == {"persuaded": won, "refused": 0, "undecided": 1 - won}


def test_tactics_help_unless_the_listener_is_proof_against_them_all():
    talks = {"resistance": 5, "speaker": 13, "listener": 11, "tactics": "best"}
    deaf = ask("parley", **talks, proof_against="flatter,threaten,digress,bribe")
    assert deaf.outcomes["persuaded"].value == pytest.approx(0.311797420362, abs=1e-12)
    assert ask("parley", **talks).outcomes["persuaded"].value > 0.35


def test_a_roll_too_large_to_work_out_is_thrown_and_says_so():
    how = SolveOptions().within_reach(*map(parse, ["100d10", "100d10"]))
    assert how.trials == 15_000
    assert SolveOptions().within_reach(parse("100d10")).trials is None


@pytest.mark.parametrize(
    ("question", "args", "said"),
    [
        ("blow", {"damage": "3-in-6"}, "not an amount of damage"),
        ("blow", {"damage": "d6", "hit_die": "2d6"}, "hit-die cannot be"),
        ("blow", {"damage": "d6", "spend": 101}, "from 0 to 100"),
        ("recovery", {"wound": "critical"}, "light, moderate, serious"),
        ("parley", {"resistance": 10, "speaker": 9, "listener": 9}, "from 1 to 9"),
        ("parley", {"resistance": 5, "speaker": 9, "listener": 9, "cha": 9}, "--tactics best"),
    ],
)
def test_a_question_that_makes_no_sense_is_refused(question, args, said):
    with pytest.raises(Refused, match=said):
        ask(question, **args)
