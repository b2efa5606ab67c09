"""The lab from Python."""

import ast
import json
import re
from fractions import Fraction
from pathlib import Path

import pytest

from hitdice import Refused, lab, odds
from hitdice.campaign import Campaign
from hitdice.campaign.sample import sample_party
from hitdice.formats.results import View, charts
from hitdice.lab import answering
from hitdice.lab.request import LabRequest

# The hero strikes first, and each blow that lands fells: the hero hits on 11, the rat on 16.
DUEL = {
    "initiative": "alternate",
    "party": [{"name": "Hero", "hp": 1, "ac": 16, "attack": 0, "damage": 1}],
    "foes": [{"name": "Rat", "hp": 1, "ac": 11, "attack": 0, "damage": 1}],
}


def wins(ours, theirs):
    return ours / (1 - (1 - ours) * (1 - theirs))


def test_a_rolled_head_count_is_rolled_in_every_fight():
    def duel(*counts):
        rats = [DUEL["foes"][0] | {"name": f"Rat{at}", "count": e} for at, e in enumerate(counts)]
        return lab.odds(DUEL | {"foes": rats, "morale": False}, trials=40_000).outcomes["party"]

    # The hero hits half the time, and then each rat that is left misses three times in four.
    chance = [1.0]
    for rats in range(1, 5):
        fells, lives = 0.5 * 0.75 ** (rats - 1) * chance[-1], 0.5 * 0.75**rats
        chance.append(fells / (1 - lives))
    assert duel("1d4") == pytest.approx(sum(chance[1:]) / 4, abs=0.01)
    assert duel("1d2-1", "1d2-1") == pytest.approx((1 + 2 * chance[1] + chance[2]) / 4, abs=0.01)
    with pytest.raises(Refused, match="rolled head count"):
        lab.odds(DUEL, set="Rat.count=1d2", fractions=True)


def test_dice_for_hit_points_are_rolled():
    # With 2 hit points the rat must be hit, strike back in vain, and be hit again.
    once = wins(Fraction(1, 2), Fraction(1, 4))
    twice = once * Fraction(3, 4) * once
    answer = lab.odds(DUEL | {"morale": False}, set=["Rat.hp=1d2", "Rat.hd=1"], fractions=True)
    assert answer.fractions["party"] == (once + twice) / 2


def test_a_built_party_meets_each_scenario_compared():
    found = lab.compare("duel", DUEL, party=[DUEL["party"][0] | {"attack": 5}], trials=20_000)
    ogre, rat = found.cases.values()
    assert ogre.outcomes["party"] < 0.01
    assert rat.outcomes["party"] == pytest.approx(wins(0.75, 0.25), abs=0.01)


def test_a_scenario_built_in_python():
    for scenario in (DUEL, lab.scenario(**DUEL)):
        answer = lab.odds("fight", scenario=scenario, fractions=True)
        assert (answer.method, answer.outcomes["party"]) == ("exact", 0.8)
        assert answer.fractions["party"] == wins(Fraction(1, 2), Fraction(1, 4))
    changed = lab.odds(DUEL, set={"Hero.ac": "+=2", "Rat.ac": 16})
    assert changed.outcomes["party"] == pytest.approx(wins(0.25, 0.15))


def test_rows_are_flat_and_hold_every_figure():
    rows = lab.odds("dice", "1d2").rows()
    assert [(each["part"], each["label"], each["value"]) for each in rows] == [
        ("outcome", 1, 0.5),
        ("outcome", 2, 0.5),
        ("mean", "total", 1.5),
    ]


def test_rolls_are_compared_under_their_own_names_and_whole():
    found = lab.compare("dice", "3d6", "max(1d8,1d6)")
    assert [*found.cases] == ["3d6", "max(1d8,1d6)"]
    assert found.differences["max(1d8,1d6)"]["total"] == pytest.approx(251 / 48 - 10.5)
    assert {"case": "3d6", "measure": "total 18", "value": 1 / 216}.items() <= found.rows()[
        17
    ].items()
    assert "| median | 10 | 5 |" in str(found)


@pytest.mark.parametrize(
    ("alternatives", "label"),
    [
        ("Hero.ac+=2", "Hero.ac+=2"),
        ({"Hero.ac": "+=2"}, "Hero.ac+=2"),
        ([{"Hero.ac": 18}], "Hero.ac=18"),
        ({"plate": {"Hero.ac": 18}}, "plate"),
        ({"plate": "Hero.ac=18"}, "plate"),
    ],
)
def test_each_way_to_give_an_alternative(alternatives, label):
    found = lab.compare("fight", DUEL, with_=alternatives)
    assert found.cases[label].outcomes["party"] == pytest.approx(wins(0.5, 0.15))


def test_a_sweep_over_an_option_and_a_key():
    found = lab.sweep("blow", damage=["d4", "d6"], over={"spend": range(2)}, show="down or dead")
    assert found.axes == {"damage": ["d4", "d6"], "spend": [0, 1]}
    first = found.points[0]
    assert (first.at, first.chances["down or dead"]) == ({"damage": "d4", "spend": 0}, 0.5)


def test_sharing_tables_changes_no_answer():
    how = {"health": "wounds", "trials": 200}
    swept = lab.sweep("warren", over={"party.level": [2, 4], "foes.count": [1, 3]}, **how)
    alone = lab.odds("warren", set={"party.level": 4, "foes.count": 3}, **how)
    assert (swept.points[-1].outcomes, swept.points[-1].means) == (alone.outcomes, alone.means)


@pytest.mark.parametrize("initiative", ["alternate", "side", "individual"])
@pytest.mark.parametrize("targets", ["first", "random"])
def test_fights_of_several_sizes_in_one_batch_have_their_exact_odds(initiative, targets):
    fight = DUEL | {"initiative": initiative, "target": targets}
    over = {"Hero.count": [2, 1], "Rat.count": [1, 3, 2]}
    exact = lab.sweep("fight", fight, over=over)
    played = lab.sweep("fight", fight, over=over, trials=10_000)
    assert exact.points[3].outcomes["party"] == pytest.approx(wins(0.5, 0.25), abs=0.1)
    for known, found in zip(exact.points, played.points, strict=True):
        assert found.outcomes == pytest.approx(known.outcomes, abs=0.02)
        assert found.means == pytest.approx(known.means, abs=0.06)


def test_a_parley_sweep_gives_what_each_parley_does():
    swept = lab.sweep("parley", resistance=range(1, 10), speaker=13, listener=11)
    assert swept.points[4].outcomes["persuaded"] == pytest.approx(0.3118, abs=5e-5)
    alone = lab.odds("parley", resistance=8, speaker=13, listener=11)
    assert swept.points[7].means == pytest.approx(alone.means)


def test_solving_for_a_target():
    found = lab.solve("fight", DUEL, over={"Hero.ac": range(2, 21)}, until={"party": "70%"})
    low, high = wins(0.5, 0.45), wins(0.5, 0.4)
    assert (found.value, len(found.points) < 12) == (12, True)
    assert found.crossing == pytest.approx(12 + (0.7 - low) / (high - low))
    assert lab.solve("fight", DUEL, over="Hero.ac=2..5", until="party=0.99").value is None


def test_solving_for_what_a_change_is_worth():
    found = lab.solve("fight", DUEL, over="Hero.attack+=0..8", match="Hero.ac+=1")
    # Hitting 55% against 25%, the hero wins 83.0%; 50% against 20%, 83.3%.
    assert (found.measure, found.value) == ("party", "+=1")
    assert found.target == pytest.approx(wins(0.5, 0.2))


def test_a_fight_that_is_unfair_with_one_foe_says_so():
    found = lab.solve(DUEL)
    assert (found.value, len(found.points)) == (None, 1)
    assert found.title.endswith("even Rat.count=1 is over anyone dies 10%")


def test_a_campaigns_party(tmp_path):
    campaign = Campaign.create(tmp_path / "keep.hitdice", "wounds", 1, sample_party())
    campaign.do("prepare Den Wolf --hd 2")
    for given in (campaign, campaign.path):
        assert "under wounds" in lab.odds("fight", encounter="Den", campaign=given, trials=9).title


@pytest.mark.parametrize(
    ("ask", "says"),
    [
        (lambda: lab.odds("dice", "d6", trails=5), "trials"),
        (lambda: lab.odds("dice", "d6", "d8"), "no place for 'd8'"),
        (lambda: lab.odds("dice", "d6", show="total"), "show"),
        (lambda: lab.odds("dice", "d6").fractions, "fractions=True"),
        (lambda: lab.scenario(partey=[]), "party"),
        (lambda: lab.solve("duel", until="party=60"), "10% or 0.1"),
        (lambda: lab.solve("duel", until="party=.5", match="Knight.ac+=1"), "not both"),
        (lambda: lab.solve("blow", damage="d6"), "what to vary"),
        (lambda: lab.solve("duel", until=0.1), "KEY=VALUE"),
        (lambda: lab.solve("ambush", set="foes.count=9"), "head count is what is sought"),
        (lambda: lab.sweep("duel", set="Ogre.ac=9", over="Ogre.ac=1..2"), "both given"),
        (lambda: lab.sweep("duel", over={"house_rules": [["cleave"], []]}), "cannot hold lists"),
        (lambda: lab.odds(len), "hitdice.odds takes a rule"),
    ],
)
def test_a_slip_is_refused(ask, says):
    with pytest.raises(Refused, match=says):
        ask()


def test_saving_replaces_nothing_unasked(tmp_path):
    answer, path = lab.odds("dice", "d6"), tmp_path / "d6.json"
    answer.save(path)
    assert json.loads(path.read_text())["means"] == {"total": 3.5}
    with pytest.raises(Refused, match="already there"):
        answer.save(path)


def test_a_notebook_shows_a_title_as_text():
    page = lab.odds("dice", "d6", title="<img src=x>")._repr_html_()
    assert "<svg" in page and "<table>" in page and "<img" not in page


def test_the_example_notebook_runs_and_draws():
    path = Path(__file__).parents[2] / "examples" / "lab.ipynb"
    cells, names, drawn = json.loads(path.read_text(encoding="utf-8"))["cells"], {}, 0
    for source in ("".join(each["source"]) for each in cells if each["cell_type"] == "code"):
        *body, last = ast.parse(source).body
        exec(compile(ast.Module(body, []), path.name, "exec"), names)
        shown = eval(compile(ast.Expression(last.value), path.name, "eval"), names)
        if isinstance(shown, lab.Result):
            drawn += "<svg" in shown._repr_html_()
    assert drawn == 5


def test_a_list_with_no_order_is_tried_whole():
    rolls = ["d4", "d12", "d20", "d8", "d6"]
    assert lab.solve("dice", over={"roll": rolls}, until="total=4.4").value == "d8"


def test_a_list_of_numbers_is_put_in_order():
    # The rat hits 18 three times in twenty, and the hero then wins 87% of fights.
    found = lab.solve(DUEL, over={"Hero.ac": [20, 2, 11, 18, 5]}, until="party=86%")
    assert found.value == 18


def test_a_fair_fight_is_sought_beside_another_foes_number():
    found = lab.solve("ambush", set="Hobgoblin.count=6", trials=50)
    assert list(found.points[0].at) == ["Goblin.count"]


def test_scenarios_built_in_python_are_compared():
    weak = DUEL | {"title": "No armour", "party": [DUEL["party"][0] | {"ac": 11}]}
    cases = lab.compare(DUEL, lab.scenario(**weak), "duel").cases
    assert list(cases) == ["scenario 1", "No armour", "duel"]
    assert cases["scenario 1"].outcomes["party"] == pytest.approx(wins(1 / 2, 1 / 4))
    assert cases["No armour"].outcomes["party"] == pytest.approx(wins(1 / 2, 1 / 2))


def test_totals_of_different_coins_have_no_difference():
    assert "total" not in lab.compare("dice", "1d6 gp", "1d6 sp").differences["1d6 sp"]


def test_a_level_past_the_top_is_pointed_out():
    notes = lab.odds("duel", set="Knight.level=15", trials=10).notes
    assert any("stops at level 14" in each for each in notes)


@pytest.mark.parametrize(
    ("ask", "told"),
    [
        (lambda: lab.odds(odds("3d6")), "a question's name"),
        (lambda: lab.odds("duel", health=["classic", "wounds"]), "a comparison"),
        (lambda: lab.odds("blow", damage=3, set="morale_passes=5"), "for fights"),
    ],
)
def test_a_slip_is_named(ask, told):
    with pytest.raises(Refused, match=told):
        ask()


@pytest.mark.parametrize(("width", "has_figures"), [(343, False), (800, True)])
def test_a_heat_map_has_figures_only_where_they_stand_apart(width, has_figures):
    axes = ("speaker", "3..18"), ("listener", "3..18")
    request = LabRequest("parley", {"resistance": "5"}, mode="sweep", axes=axes, show="rounds")
    [chart] = charts.for_page(answering.answer(request), View(), width)
    assert (chart.count("<text") > 16 * 16) == has_figures


def test_a_change_of_scenario_replaces_a_built_one():
    assert lab.odds(DUEL, set="scenario=duel").outcomes == lab.odds("duel").outcomes


def test_a_list_of_built_scenarios_is_pointed_to_compare():
    with pytest.raises(Refused, match="one after another"):
        lab.compare("fight", scenario=[lab.scenario(**DUEL)] * 2)


def test_changes_are_placed_by_their_size():
    # The hero wins 80% of fights at AC 16 and 76.9% at AC 15.
    found = lab.solve(DUEL, over="Hero.ac+=-2..2", until="party=78%")
    assert -1 < found.crossing < 0
    assert "Change in Hero ac" in found.chart()


def test_a_sweep_of_careers_says_that_the_level_moves():
    swept = lab.sweep("career", over="party.level=1,2", delves=1, trials=2)
    assert "2 above the party's best" in str(swept)


def test_a_list_in_an_option_is_an_axis_or_is_asked_about():
    request = LabRequest("recovery", {"wound": "light,moderate"}, mode="sweep")
    assert [*answering.answer(request).answers] == [("light",), ("moderate",)]
    with pytest.raises(Refused, match="one number or a list"):
        answering.answer(LabRequest("career", {"treasure": "200,600"}, mode="sweep"))


def test_a_party_built_in_python_goes_into_a_named_scenario(tmp_path):
    party = [{"name": "Ada", "class": "fighter", "level": 9, "hp": 60}]
    (file := tmp_path / "ada.toml").write_text(
        '[[party]]\nname = "Ada"\nclass = "fighter"\nlevel = 9\nhp = 60'
    )
    expected = lab.odds("duel", party=str(file)).outcomes
    for given in (party, lab.scenario(party=party)):
        assert lab.odds("duel", party=given).outcomes == expected


def test_a_setting_that_makes_no_difference_is_named():
    notes = lab.odds("blow", damage="d8", set=["initiative=side", "least_damage=3"]).notes
    assert [e for e in notes if "no difference" in e] == [
        "initiative makes no difference to this answer."
    ]


def test_recovery_from_a_wound_names_the_house_rules_that_it_leaves_out():
    notes = lab.odds("recovery", wound="light", set="house_rules=splinter").notes
    assert any("cannot show the effect of splinter" in each for each in notes)


def test_a_weapon_of_ones_own_keeps_its_dice_under_wound_slots():
    health = {"based_on": "wounds", "table": {"weapons": {"katana": {"damage": "3d12"}}}}

    def party_wins(**arms):
        party = [{"name": "Ada", "hd": 1, **arms}]
        fight = {"party": party, "foes": [{"name": "Ox", "hd": 3}], "health": health}
        return lab.odds(fight).outcomes["party"]

    assert party_wins(weapon="katana") == pytest.approx(party_wins(damage="3d12"))
    assert party_wins(weapon="katana") > party_wins(weapon="flail")


def test_a_dict_is_a_settings_table():
    as_dict = lab.odds("blow", damage=4, health="classic", con=9, set={"modifiers": {3: 0, 9: 3}})
    assert as_dict.chances["down or dead"] == 1 / 8


def test_solve_looks_between_its_steps_where_a_measure_turns_back():
    how = {"over": "Knight.spend=0..4", "health": "wounds"}
    wins = [e["value"] for e in lab.sweep("duel", show="party", **how).rows()]
    assert [each > 0.55 for each in wins] == [False, False, True, False, False]
    assert "comes nearest" in lab.solve("duel", until="party=55%", **how).title


def test_a_fair_fight_names_the_other_foes():
    assert lab.solve("ambush", trials=200).title.endswith(", beside Hobgoblin")
    mixed = lab.solve("ambush", set={"foes": "5 goblins, 3 orcs"}, trials=200)
    assert mixed.title.endswith(", beside Orc ×3")


def test_a_change_that_another_overrides_is_refused():
    with pytest.raises(Refused, match=r"party\.level would have no effect\. Knight\.level takes"):
        lab.sweep("duel", over="Knight.level=1..2", set="party.level=5")


def test_a_changed_number_is_not_said_to_be_held_back():
    notes = lab.odds("duel", set=["Knight.hp+=1", "Knight.level=7"]).notes
    assert not any("keeps the" in each for each in notes)


def test_a_long_tail_leaves_rows_for_where_the_others_lie():
    told = str(lab.compare("blows", damage="d4", armour="plate"))
    assert re.findall(r"^\| *(\d+) ", told, re.M)[:4] == ["1", "2", "3", "4"]
