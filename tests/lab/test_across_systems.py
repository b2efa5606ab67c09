"""Blows and recovery under any health system."""

from pathlib import Path

import pytest

from hitdice import Refused, lab, plugins
from hitdice.campaign import Campaign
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


@pytest.mark.parametrize(
    "how",
    [
        {"with_": "armour=plate"},
        {"with_": "level=1", "health": "wounds"},
        {"with_": "wounds", "health": "classic"},
    ],
)
def test_a_change_that_needs_the_general_question_has_every_case_asked_so(how):
    advised = lab.odds("blow", damage="d8", level=1).outcomes
    cases = lab.compare("blow", damage="d8", **how).cases
    assert [each.outcomes for name, each in cases.items() if "classic" not in name][-1] == advised
    assert {frozenset(each.outcomes) for each in cases.values()} == {frozenset(advised)}


def test_dice_that_are_spent_are_set_beside_none():
    cases = lab.compare("blow", damage="d8", with_="spend=1").cases
    # With none spent, 3 damage or more fells.
    assert cases["unchanged"].chances["down or dead"] == 6 / 8


@pytest.mark.parametrize(
    ("question", "how"),
    [
        ("blow", {"with_": ["spend=1", "classic"]}),
        ("blow", {"health": ["classic", "wounds"], "level": 5, "hit_die": "d8"}),
        ("recovery", {"with_": "wound=light"}),
    ],
)
def test_the_closer_question_never_stands_beside_the_general_one(question, how):
    with pytest.raises(Refused, match="Only wounds takes"):
        lab.compare(question, damage="d8", **how)


def test_the_dice_that_are_spent_are_a_fighters():
    # A d8 beats a d12 by 3 or more in 15 of 96 ways.
    answer = lab.odds("blow", damage="d8", spend=1, set="classes.fighter.hit_die=12")
    assert answer.chances["down or dead"] == pytest.approx(15 / 96)


def test_a_study_names_its_system():
    assert "under classic" in lab.sweep("blows", damage="d8", level=[1, 2]).title
    cases = lab.compare("blows", damage="d8", with_="wounds").cases
    assert "Under classic." in cases["unchanged"].notes


def test_a_named_system_says_that_the_campaigns_rules_are_left_out(tmp_path):
    campaign = Campaign.create(tmp_path / "keep.hitdice", "classic")
    for question, options in (("blow", {"damage": 1}), ("duel", {})):
        notes = lab.odds(question, campaign=campaign, health="classic", **options).notes
        assert any("house rules play no part" in each for each in notes)


@pytest.mark.parametrize(
    ("over", "days", "value"),
    [("damage=1..9", 0.5, None), ("damage=1..9", 1.3, 2), ("damage=9,3,2,1", 1.3, 2)],
)
def test_a_search_passes_over_blows_that_nobody_survives(over, days, value):
    # Healing 1d3 a day, 2 points take 4/3 of a day.
    found = lab.solve("recovery", health="classic", hp=3, over=over, until={"days": days})
    assert found.value == value


def test_a_search_and_the_change_that_it_matches_are_asked_alike():
    found = lab.solve("blow", damage="d8", over="con=10..13", match="level=1", show="down or dead")
    assert found.value == 10
    assert "hurt" in found.points[0].outcomes


def test_the_days_are_compared_though_some_have_no_survivors():
    assert "mean days" in str(lab.compare("recovery", damage=12))


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ({"set": "house_rules=crits"}, "cannot show the effect of crits"),
        ({"set": "house_rules=splinter"}, "cannot show the effect of splinter"),
        ({"level": 15}, "stops at level 14"),
        ({"health": "olog"}, "no scores"),
        ({"health": "rested"}, "no maximum"),
    ],
)
def test_what_would_mislead_is_said(options, told):
    def notes(**given):
        return " ".join(lab.odds("recovery", damage=2, **{"health": "classic"} | given).notes)

    assert told in notes(**options)
    assert told not in notes()


def test_an_option_that_some_systems_use_can_be_compared_but_not_asked_of_the_rest():
    cases = lab.compare("blows", damage="d2", hp=3, health=["classic", "wounds"]).cases
    assert cases["classic"].means == {"blows": 2.25}
    assert "hp has no effect" in " ".join(cases["wounds"].notes)
    for options in ({"hp": 3, "health": "wounds"}, {"con": 18, "health": "olog"}):
        with pytest.raises(Refused, match="would have no effect"):
            lab.odds("blows", damage="d2", **options)


@pytest.mark.parametrize(
    ("options", "idle"),
    [
        ({"health": "classic", "armour": "plate"}, ["armour"]),
        ({"health": "ostravia", "armour": "plate"}, []),
        ({"health": "classic", "con": 18, "level": 1}, []),
        ({"hit_die": "d4"}, ["hit-die"]),
    ],
)
def test_an_option_that_makes_no_difference_is_named(options, idle):
    notes = lab.odds("blow", damage="d8", **options).notes
    assert [e.split()[0] for e in notes if "makes no difference" in e] == idle


def test_bed_rest_after_a_blow_is_as_from_its_wound():
    # With no hit die spent, 2 damage is a moderate wound: a d4 of weeks in place of a d6.
    def days(**options):
        return lab.odds("recovery", **options).means["days"]

    gain = days(wound="moderate") - days(wound="moderate", bed_rest=True)
    blow = {"damage": 2, "set": "advised_risk=1"}
    assert days(**blow) - days(**blow, bed_rest=True) == pytest.approx(gain) == 7


def test_solve_takes_a_range_in_an_option():
    found = lab.solve("blows", damage=1, hp="1..9", health="classic", until="blows=4")
    assert found.value == 4
    assert lab.solve("blows", damage=1, hp="1..9", health="classic", match="hp=3").value == 3


def test_the_friend_in_a_recovery_staunches_as_an_ally_does():
    with_ally, alone = (lab.odds("dismemberment", below=5, ally=e).outcomes for e in (True, False))
    chances = lab.odds("recovery", damage=10, hp=5, health="olog").chances
    assert chances["dies"] == pytest.approx(with_ally["dead"]) and with_ally["dead"] < alone["dead"]
    assert chances["lasting harm"] == pytest.approx(with_ally["maimed"])


@pytest.mark.parametrize(("con", "days", "lasting"), [(5, 0, 1), (6, 3, 0)])
def test_a_pool_that_never_refills_is_lasting_harm_and_not_a_year_in_bed(con, days, lasting):
    # The lethal pool refills by 2 and the Con modifier.
    answer = lab.odds("recovery", damage=3, con=con, health="ostravia")
    assert (answer.means["days"], answer.chances["lasting harm"]) == (days, lasting)


def test_the_target_may_be_of_any_class():
    # A magic-user's d4 of hit points is at most a d6 of damage in 18 of 24 ways.
    answer = lab.odds("blow", damage="d6", class_="magic-user", health="classic")
    assert answer.outcomes["dead"] == 18 / 24


@pytest.mark.parametrize("question", ["blow", "blows", "recovery"])
def test_they_say_that_some_numbers_are_supplied(question):
    assert "supplied" in " ".join(lab.odds(question, damage=3, health="ostravia").notes)


def test_a_short_rest_from_no_hit_points_rolls_its_dice():
    assert lab.odds("short-rest", hit_dice=4, luxuries=2).means["hp"] == pytest.approx(7)


@pytest.mark.parametrize(
    "options", [{"health": "wounds", "hp": 30}, {"health": "olog", "scores": "18,3,3,3,3,3"}]
)
def test_a_name_theft_refuses_numbers_that_its_system_has_no_use_for(options):
    with pytest.raises(Refused, match="no effect"):
        lab.odds("name-theft", **options)


OMEN = """from hitdice.engine.answer import Answer, answer_from
from hitdice.engine.solve_options import SolveOptions
from hitdice.rules.core import Rules
from hitdice.rules.core.questions import question


def anywhere(solving: SolveOptions, rules: Rules, *, plus: int = 0) -> Answer:
    'A die.'
    return answer_from("A die", solving.odds(lambda dice: dice.roll("1d2") + plus))


@question(health="wounds", otherwise=anywhere)
def omen(solving: SolveOptions, rules: Rules) -> Answer:
    'A die.'
    return anywhere(solving, rules)
"""


def test_a_question_whose_own_form_has_no_option_of_its_own(own_rules):
    own_rules(OMEN)
    assert lab.odds("omen", plus=1).outcomes == {"2": 0.5, "3": 0.5}
