"""Careers: against values worked out by hand, against expeditions, and against the table."""

import pytest
from gm import Table

from hitdice import Refused, lab
from hitdice.campaign import Campaign
from hitdice.formats.scenario.building import stage
from hitdice.formats.scenario.from_campaign import after_shopping
from hitdice.forms.changes import read_change
from hitdice.rules.core import systems
from hitdice.solvers.career.town_tables import later_levels

SURE = ", ".join(["axe 99 @+40"] * 9)
TENS = "10,10,10,10,10,10"
ADA = {"name": "Ada", "class": "fighter", "attacks": SURE}
DUMMY = {"name": "Dummy", "hd": 1, "attacks": "none", "worth": 0}


def career(party=(ADA,), foe=DUMMY, trials=400, keys=(), **options):
    """A delve is one fight."""
    scenario = {"party": party, "encounters": [foe], "days": 1, "fights_a_day": 1} | dict(keys)
    return lab.odds("career", scenario, trials=trials, **options)


@pytest.mark.parametrize(
    ("treasure", "worth", "strength", "delves"),
    [
        (1000, 0, 10, 4),
        (999, 0, 10, 5),
        (900, 100, 10, 4),
        (910, 0, 16, 4),
        (100_000, 0, 10, 2),  # One level for each award.
    ],
)
def test_a_fighter_needs_4000_xp_for_level_3(treasure, worth, strength, delves):
    answer = career([ADA | {"str": strength}], DUMMY | {"worth": worth}, 20, treasure=treasure)
    assert answer.outcomes["reach the level"] == 1
    assert answer.means["delves to get there"] == delves


def test_levels_come_when_they_do_at_the_table(tmp_path):
    party = [ADA, {"name": "Tam", "class": "thief", "dex": 14}, {"name": "El", "class": "elf"}]
    series = career(party, trials=5, treasure=2500).json()["series"][1]["points"]
    campaign = Campaign.create(tmp_path / "keep.hitdice", "classic", 1)
    for name, class_, dex in (("Ada", "fighter", 10), ("Tam", "thief", 14), ("El", "elf", 10)):
        campaign.do(f"add {name} --class {class_} --scores 10,10,10,{dex},10,10")
    assert series.pop("0")["value"] == 0
    for point in series.values():
        story = " ".join(map(str, campaign.do("award 2500").story))
        for each in campaign.world.party:
            if f"{each} can reach" in story:
                campaign.do(f"level-up {each}")
        assert point["value"] == sum(each.sheet.level >= 3 for each in campaign.world.party) / 3


def test_the_dead_are_replaced_and_start_again():
    """The imp strikes first and kills half the time, and a level takes two delves running."""
    imp = DUMMY | {"attacks": "bite 99", "attack": 0}
    keys = {"surprise": "party", "initiative": "alternate"}
    answer = career([ADA | {"ac": 11}], imp, 4000, keys, level=2, treasure=1000, delves=60)
    assert answer.outcomes["reach the level"] == pytest.approx(1 / 4, abs=0.025)
    assert answer.means["graves"] == pytest.approx(3, abs=0.2)
    assert answer.means["delves to get there"] == pytest.approx(6, abs=0.3)


@pytest.mark.parametrize("system", systems())
def test_one_delve_costs_what_an_expedition_does(system):
    how = {"health": system, "trials": 1500, "set": ["days=2", "foes.count=4", "maul=0.5"]}
    trip, once = lab.odds("warren", **how), lab.odds("career", delves=1, seed=2, **how)
    assert 4 * once.outcomes["die first"] == pytest.approx(trip.means["deaths"], abs=0.2)
    assert (once.means["operations"] > 0) == (system == "olog")


def test_a_new_level_brings_its_spells():
    party = [ADA, {"name": "Cy", "class": "cleric"}]
    assert any("cure light wounds" in each for each in career(party, trials=2, level=2).notes)


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"party": [ADA | {"level": 3}], "level": 3}, "already of level 3"),
        ({"party": [ADA | {"class": "halfling"}], "level": 9}, "can never reach"),
        ({"treasure": "1d6 sp"}, "gold pieces"),
    ],
)
def test_what_is_refused(options, says):
    with pytest.raises(Refused, match=says):
        career(**options)


def test_what_never_came_up_in_a_few_trials_is_not_called_certain():
    assert career(trials=20).intervals["die first"] == pytest.approx((0, 0.161), abs=0.001)


def test_the_usual_goal_is_two_levels_up():
    assert "to level 6" in career([ADA | {"level": 4}], trials=2).title


def test_the_usual_goal_goes_by_the_players_alone():
    bear = {"name": "Bear", "hd": 4, "level": 4, "attacks": "none"}
    assert "to level 3" in career([ADA, bear], trials=2).title


def test_an_employer_is_one_of_the_party():
    with pytest.raises(Refused, match=r"Porter.*employer.*Adda.*Ada"):
        career([ADA, ADA | {"name": "Porter", "employer": "Adda"}])


def test_a_scenarios_tables_may_be_set_from_python():
    with pytest.raises(Refused, match="item of kit called 'rope'"):
        career(set={"kit": {"rope": 1}})
    rules = {"rules": {"town": {"xp_per_gp": 2}}}
    assert career(trials=2, treasure=1000, set=rules).means["delves to get there"] == 2


def test_those_who_gain_no_levels_take_shares_but_are_not_players():
    dog = {"name": "Dog", "hd": 1, "attacks": "none"}
    porter = ADA | {"name": "Porter", "employer": "Ada"}
    answer = career([dog, ADA, porter], trials=5, treasure=3000)
    assert (answer.outcomes["reach the level"], answer.means["delves to get there"]) == (1, 4)
    with pytest.raises(Refused, match="Nobody in the party is a player"):
        career([dog], trials=5, set="party.level=1")


@pytest.mark.parametrize(
    ("change", "attack", "save"),
    [("attack+=1", 1, 0), ("save-=2", 0, -2), ("hp+=1", 0, 0)],
)
def test_a_change_to_a_number_leaves_it_to_improve_with_levels(change, attack, save):
    def at_level_8(*changes):
        trip = lab.scenario(party=[{"name": "Ada", "class": "fighter"}], encounters=[DUMMY])
        [ada] = stage(trip, [read_change(f"Ada.{each}") for each in changes]).setting.party
        return later_levels(ada, 7)[-1]

    changed, plain = at_level_8(change), at_level_8()
    assert plain.attack_bonus > 3
    assert (changed.attack_bonus, changed.save) == (plain.attack_bonus + attack, plain.save + save)


def test_compared_careers_have_one_goal_and_give_their_curves():
    scenario = {"party": [ADA], "encounters": [DUMMY], "days": 1, "fights_a_day": 1}
    found = lab.compare("career", scenario, with_="Ada.level=2", trials=5)
    assert "to level 4" in found.title
    rows = {(e["case"], e["measure"]): e["value"] for e in found.rows()}
    assert rows["unchanged", "Survival on the way to the level: delve 1"] == 1


def test_a_player_who_is_past_the_level_only_comes_along():
    party = [ADA | {"level": 6}, ADA | {"name": "Bea"}]
    answer = career(party, trials=5, level=3, treasure=2000)
    assert (answer.outcomes["reach the level"], answer.means["delves to get there"]) == (1, 4)
    assert any("so not Ada" in each for each in answer.notes)


def test_someone_whom_rest_cannot_heal_is_healed_in_town():
    # Every fight costs her lethal points, and none comes back by itself.
    foe = DUMMY | {"attacks": "pin 2 @+40"}
    keys, changes = {"health": "ostravia", "surprise": "party"}, {"ostravia.degree": 0}
    answer = career([ADA | {"con": 5}], foe, 50, keys, set=changes, treasure=1000)
    assert answer.outcomes["reach the level"] > 0.8 and answer.means["weeks in bed"] < 1


def test_the_weeks_of_bed_rest_count_in_a_career_alone():
    def weeks(roll):
        changes = {"bed_rest_weeks": roll}
        return lab.odds("career", "warren", health="wounds", trials=60, delves=2, set=changes)

    assert weeks("20").means["weeks in bed"] > 2 * weeks("1").means["weeks in bed"]
    with pytest.raises(Refused, match="nobody does in a simulated fight"):
        lab.odds("fight", "duel", health="wounds", set={"bed_rest_weeks": "1"})


def test_a_splintered_shield_is_replaced_in_town():
    # Each delve has one deadly blow, which only a shield stops.
    trap = DUMMY | {"attacks": "scythe 50 @+40", "hp": 1}
    keys = {"surprise": "party", "initiative": "alternate", "house_rules": ["splinter"]}
    answer = career([ADA | {"shield": True}], trap, 50, keys, treasure=1000)
    assert answer.outcomes["reach the level"] > 0.9


def test_a_campaigns_party_buys_what_its_stores_lack():
    def weeks(*lines):
        party = (f"add {name} --class fighter --hp 8 --armour chain" for name in ("Ada", "Bo"))
        world = Table("olog", *party, *lines).world
        asked = {"party": "campaign", "trials": 40, "delves": 2}
        return lab.odds("career", "warren", campaign=world, **asked).means["weeks in bed"]

    assert weeks() == weeks("give party supplies 12", "give party bandages 12")


def test_a_replacement_has_the_hit_points_that_were_written():
    # One blow comes before she wins. It kills the first Ada, and no other who has 500.
    foe, keys = DUMMY | {"attacks": "axe 20 @+40"}, {"surprise": "party", "rest_below": 0}
    answer = career([ADA | {"hp": 500}], foe, 50, keys, set={"Ada.state.hp": 1}, delves=3)
    assert answer.means["graves"] == pytest.approx(1, abs=0.1)


def test_the_usual_goal_is_one_that_every_class_can_reach():
    party = [ADA, {"name": "Bo", "class": "halfling", "level": 7}]
    assert "to level 8" in career(party, trials=5, delves=1).title


def of_a_campaign(*lines, **options):
    world = Table(
        "classic", f'add Ada --class fighter --scores {TENS} --attacks "{SURE}"', *lines
    ).world
    scenario = {"encounters": [DUMMY], "days": 1, "fights_a_day": 1}
    return lab.odds("career", scenario, campaign=world, trials=20, treasure=1000, **options)


@pytest.mark.parametrize(
    ("line", "delves"),
    [("award 2500", 0), ("add Spy --class thief --hidden", 2), ("loot 900gp", 2)],
)
def test_xp_that_is_held_counts_and_the_hidden_have_no_share(line, delves):
    answer = of_a_campaign(line, level=2)
    assert answer.means["delves to get there"] == delves
    assert ("yet to award" in str(answer)) == line.startswith("loot")


def test_an_archer_buys_arrows_before_a_career():
    lines = ("add Robin --class fighter --attacks bow", "add Bo --class thief --attacks bow")
    world = after_shopping(Table("classic", *lines, "give Robin arrows 1").world)
    # Bo's shots are not counted.
    assert [each.pack.count("arrows") for each in world.party] == [20, 0]


def test_a_level_that_is_lowered_for_the_odds_takes_its_xp_with_it():
    answer = of_a_campaign("award 2500", "level-up Ada", level=2, set="Ada.level=1")
    assert answer.means["delves to get there"] == 2
