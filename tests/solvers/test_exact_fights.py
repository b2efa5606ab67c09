"""Exact fights, against values worked by hand and against simulation."""

import json
from fractions import Fraction

import pytest

from hitdice.engine import Endless, TooBig
from hitdice.engine.solve_options import SolveOptions
from hitdice.formats.scenario.building import stage
from hitdice.formats.scenario.file import parse_scenario
from hitdice.solvers.fight import fight_odds
from hitdice.solvers.fight.exact import size

IN_FRACTIONS = SolveOptions(fractions=True)
# Hits on 11 or more, and any hit kills.
COIN = {"hp": 1, "ac": 11, "attack": 0, "damage": "1"}
GUARD = {"ac": 14, "attack": 3}


def fight(party, foes, **keys):
    keys = {"health": "classic", "initiative": "alternate", "target": "first"} | keys
    lines = [f"{key} = {json.dumps(value)}" for key, value in keys.items()]
    for side, sheet in (("party", party), ("foes", foes)):
        lines += [f"[[{side}]]", *(f"{k} = {json.dumps(v)}" for k, v in sheet.items())]
    return stage(parse_scenario("\n".join(lines))).setting


def values(answer):
    return {name: each.value for name, each in answer.headlines.items()}


def test_the_first_to_strike_wins_two_times_in_three():
    found = values(fight_odds(fight(COIN, COIN), IN_FRACTIONS))
    third = Fraction(1, 3)
    assert (found["party"], found["foes"], found["neither"]) == (2 * third, third, 0)
    assert (found["rounds"], found["anyone dies"], found["deaths"]) == (4 * third, third, third)


@pytest.mark.parametrize(
    ("tactics", "wins"),
    [
        ({"surprise": "party"}, Fraction(1, 2) * Fraction(2, 3)),
        ({"surprise": "foes"}, Fraction(1, 2) + Fraction(1, 2) * Fraction(2, 3)),
        # A tie on the d6 goes to the party, so it is first 21 times in 36.
        ({"initiative": "side"}, Fraction(21, 36) * Fraction(2, 3) + Fraction(15, 36) / 3),
    ],
)
def test_who_strikes_first(tactics, wins):
    assert values(fight_odds(fight(COIN, COIN, **tactics), IN_FRACTIONS))["party"] == wins


def test_a_foe_whose_morale_breaks_gives_up_the_field():
    # The first foe falls before the hero with chance x = 1/2 + x/8. The second then holds on
    # 21 rolls in 36, and strikes first.
    pair = fight(COIN, COIN | {"count": 2, "morale": 7})
    wins = Fraction(4, 7) * (Fraction(15, 36) + Fraction(21, 36) / 3)
    assert values(fight_odds(pair, IN_FRACTIONS))["party"] == wins


def test_a_survivor_heals_1d3_a_day():
    # With 2 HP, the hero wins unhurt 2 times in 3, and one day's rest from health 2 times in 9.
    found = values(fight_odds(fight(COIN | {"hp": 2}, COIN), IN_FRACTIONS))
    assert (found["party"], found["days to recover"]) == (Fraction(8, 9), Fraction(1, 4))


@pytest.mark.parametrize(
    ("health", "sheet", "wins"),
    [
        ("classic", {"hp": 20, "damage": "1d8+1"}, 0.546349921479),
        ("classic", {"hp": 600, "damage": "1d8+1"}, 0.508234535062),
        ("wounds", {"hd": "6d8", "damage": "1d8", "spend": 1}, 0.541724436074),
        ("wounds", {"count": 4, "hd": "6d8", "damage": "1d8", "spend": 1}, 0.525797126520),
        ("wounds", {"count": 10, "hd": "12d8", "damage": "1d8", "spend": 1}, 0.515792522167),
    ],
)
def test_fights_that_other_solvers_have_worked_out(health, sheet, wins):
    answer = fight_odds(fight(GUARD | sheet, GUARD | sheet, health=health), SolveOptions())
    assert answer.method == "exact"
    assert not any(each.interval for each in answer.headlines.values())
    assert answer.outcomes["party"].value == pytest.approx(wins, abs=1e-11)


@pytest.mark.parametrize("health", ["classic", "wounds", "rested", "olog", "ostravia"])
def test_a_simulation_agrees(health):
    party = {"count": 2, "hd": "1", "ac": 13, "damage": "1d6", "medical": True}
    foes = {"count": 3, "hd": "1/2", "ac": 11, "damage": "1d3", "morale": 7}
    if health == "olog":
        party |= {"count": 1, "hp": 3}
    asked = fight(party, foes, health=health, initiative="side", surprise="rolled", mercy=True)
    exact = fight_odds(asked, SolveOptions(usual_trials=20_000))
    simulated = fight_odds(asked, SolveOptions(trials=20_000))
    assert (exact.method, simulated.method) == ("exact", "simulated")
    assert exact.headlines.keys() == simulated.headlines.keys()
    for name, figure in simulated.headlines.items():
        low, high = figure.interval
        assert abs(exact.headlines[name].value - figure.value) <= high - low + 1e-3, name


def test_what_explodes_is_cut_off_and_the_rest_adds_up():
    answer = fight_odds(fight(COIN | {"hp": 9, "damage": "1d4!"}, COIN | {"hp": 9}), IN_FRACTIONS)
    assert 0 < answer.cut_off < 1e-9
    assert sum(each.value for each in answer.outcomes.values()) + answer.cut_off == 1


@pytest.mark.parametrize("how", [SolveOptions(), IN_FRACTIONS, SolveOptions(trials=2_000)])
def test_a_fight_that_may_never_end_is_refused(how):
    harmless = {"hp": 1, "attacks": "none"}
    with pytest.raises(Endless, match="may never end"):
        fight_odds(fight(harmless, harmless), how)


def test_one_harmless_side_simply_loses():
    found = values(fight_odds(fight({"hp": 1, "ac": 11, "attacks": "none"}, COIN), IN_FRACTIONS))
    assert (found["foes"], found["rounds"]) == (1, 2)


def test_a_large_fight_is_simulated_without_being_mapped():
    doing = set()
    large = fight(COIN | {"count": 5}, COIN | {"count": 8}, initiative="individual")
    answer = fight_odds(large, SolveOptions(progress=lambda what, _: doing.add(what)))
    assert (answer.method, doing - {"Finishing"}) == ("simulated", {"Simulating"})
    with pytest.raises(TooBig, match="fractions"):
        fight_odds(large, IN_FRACTIONS)


def test_an_aftermath_past_its_budget_is_simulated_and_says_so(monkeypatch):
    monkeypatch.setattr(size, "PATHS_AFTERWARDS", 1)
    answer = fight_odds(fight(COIN | {"hp": 2}, COIN), IN_FRACTIONS)
    assert answer.outcomes["party"].value == Fraction(8, 9)
    assert not answer.means["rounds"].interval
    assert answer.means["days to recover"].value == pytest.approx(1 / 4, abs=0.01)
    assert answer.means["days to recover"].interval
    assert any("simulated" in note for note in answer.notes)


@pytest.mark.parametrize("stage_", ["Mapping the fight", "Solving", "Tending the hurt"])
def test_every_stage_can_be_stopped(stage_):
    def progress(doing, share):
        if doing == stage_:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fight_odds(fight(COIN, COIN), SolveOptions(progress=progress))
