"""Expeditions in bulk: against one-at-a-time play, and that each rule between fights tells."""

import pytest
from gm import Table
from trials import SYSTEMS, fates, misfits, own_system, played, staged

from hitdice import lab
from hitdice.engine.solve_options import SolveOptions
from hitdice.errors import Refused
from hitdice.rules.core import moves_of
from hitdice.rules.fight.aftermath import Sketch
from hitdice.solvers.expedition import expedition_odds
from hitdice.solvers.expedition.single_expedition import SingleExpedition
from hitdice.solvers.fight.fighters import afresh, as_healer, rested, typical

DELVE = """
days = 3
fights_a_day = "1d2"
maul = 0.5
kit = { supplies = 2, bandages = 2, rations = 8 }
party = [
    { name = "Ada", class = "fighter", level = 2, armour = "chain", weapon = "long sword" },
    { name = "Bede", class = "cleric", level = 3, medical = true, olog = { class = "medic" } },
]
encounters = [
    { weight = 2, name = "Kobold", count = "1d2", hd = "1/2", ac = 8, damage = "1d4", morale = 6 },
    { name = "Orc", hd = 1, ac = 8, attacks = "piercing spear 1d8" },
]
"""


def ambushed(health, damage, days=1, ada="", bede="", **changes):
    """Each day a foe whose dice show their average hits Ada once, and then Bede kills it."""
    text = f"""
    days = {days}
    fights_a_day = "1"
    initiative = "alternate"
    target = "first"
    party = [
        {{ name = "Ada", level = 1, hp = 10, attacks = "none" {ada} }},
        {{ name = "Bede", level = 3, hp = 9, attacks = "{", ".join(["axe 99 @+40"] * 9)}" {bede} }},
    ]
    encounters = [{{ name = "Imp", hd = 1, attack = 2, damage = "{damage}", average = true }}]
    """
    return expedition_odds(staged(text, health=health, **changes), SolveOptions(trials=4000))


def near(figure, value):
    return figure.value == pytest.approx(value, abs=2 * max(figure.margins) + 1e-9)


def at_dusk(answer, gauge):
    """The party's total by day."""
    points = next(each.points for each in answer.series if each.y == gauge)
    return {day: 2 * figure.value for day, figure in points.items()}


def against_plain_play(trip):
    answer, trials = (
        expedition_odds(trip, SolveOptions(trials=1500)),
        played(SingleExpedition(trip)),
    )
    kit = SingleExpedition(trip).trip.kit
    completed = [not e.turned_back and not all(fate.dead for fate in e.fates) for e in trials]
    expected = {
        "completed": (answer.outcomes["completed"], completed),
        "fights": (answer.means["fights"], [each.fights for each in trials]),
        "days lost": (answer.means["days lost"], [each.days_lost for each in trials]),
        "alive": (answer.series[0].points[2], [each.alive[1] / 2 for each in trials]),
    }
    for item in ("supplies", "bandages", "rations"):
        used = [kit.count(item) - each.kit.count(item) for each in trials]
        expected[item] = answer.means[f"{item} used"], used
    for label in (name[: -len(" at dusk")] for name in answer.means if name.endswith(" at dusk")):
        firsts = (each.summary.gauges for trial in trials for each in trial.evenings[0])
        shown = [e.value for gauges in firsts for e in gauges if e.label == label]
        expected[label] = next(e.points[1] for e in answer.series if e.y == label), shown
    return misfits(expected | fates(answer, trials))


@pytest.mark.parametrize("health", SYSTEMS)
def test_every_system_agrees_with_plain_play(health):
    assert not against_plain_play(staged(DELVE, health=health))


def test_a_gms_own_system_beside_another_agrees_with_plain_play():
    with own_system() as grit:
        changes = {"Ada.health": "wounds", "mercy": "true", "safe_nights": "true", "camp_days": 1}
        assert not against_plain_play(staged(DELVE, health=grit, **changes))


def test_hit_points_heal_only_on_a_day_in_camp():
    # 10, 7, 4: under half, so day 3 is spent in camp, and heals 1d3 at its end.
    answer = ambushed("classic", 3, days=3)
    assert at_dusk(answer, "HP") == {1: 7 + 9, 2: 4 + 9, 3: 4 + 9}
    assert (answer.means["fights"].value, answer.means["days lost"].value) == (2, 1)


def test_a_party_turns_back_when_its_days_in_camp_run_out():
    answer = ambushed("classic", 9, days=5, camp_days=1)
    assert answer.outcomes["turned back"].value == 1
    assert answer.means["days lost"].value == 4


@pytest.mark.parametrize(("safe", "left"), [("true", 1), ("false", 0)])
def test_hit_dice_come_back_only_on_a_safe_night_even_in_camp(safe, left):
    # A d1 turns 1 of the 3 points, and the moderate wound keeps the party in camp on day 2.
    answer = ambushed("wounds", 3, 2, ', hd = "1d1", spend = 1', safe_nights=safe, rest_below=0.6)
    assert at_dusk(answer, "hit dice") == {1: 0 + 3, 2: left + 3}


def test_lunch_heals_an_orc_and_costs_a_ration():
    fed, fasting = (ambushed("olog", 6, lunch=e, heal_below=0) for e in ("true", "false"))
    assert at_dusk(fasting, "HP")[1] == 4 + 9
    assert at_dusk(fed, "HP")[1] == pytest.approx(4 + 3 + 9, abs=0.06)
    assert (fed.means["rations used"].value, fasting.means["rations used"].value) == (3, 2)


def test_without_rations_an_orc_does_not_heal_even_in_camp():
    answer = ambushed("olog", 8, days=3, heal_below=0, **{"kit.rations": 0})
    assert at_dusk(answer, "HP") == {1: 2 + 9, 2: 2 + 9, 3: 2 + 9}


def test_the_usual_rations_last_a_long_expedition():
    assert ambushed("olog", 0, days=40).means["rations used"].value == 80


def test_first_aid_strains_and_a_medic_saves_supplies():
    layman, medic = (ambushed("olog", 8, bede=e) for e in ("", ', class = "medic"'))
    assert at_dusk(layman, "strain")[1] == 1
    assert near(layman.means["supplies used"], 2 / 4)
    # Gentle Hands tries again on a 1, so the 4 that uses them up is one of three faces.
    assert medic.means["supplies used"].value == pytest.approx(1 / 3, abs=0.03)
    assert at_dusk(medic, "HP")[1] > at_dusk(layman, "HP")[1] + 0.5


def test_bedside_manner_waives_the_next_days_strain():
    layman, medic = (
        at_dusk(ambushed("olog", 7, 2, bede=e, rest_below=0, lunch="false"), "strain")
        for e in ("", ', class = "medic"')
    )
    # Now and then Bede stops to staunch her wounds, and is hurt and bandaged too.
    assert layman[2] == pytest.approx(1, abs=0.03)
    assert medic[2] < 0.05


def test_the_fallen_bleed_out_unless_first_aid_takes():
    # Six tries in the hour, each needing 12 on a d20.
    answer = ambushed("ostravia", 9, **{"kit.bandages": 0})
    assert near(answer.means["deaths"], (11 / 20) ** 6)


def test_only_a_wound_brings_infection():
    frail, skilled = ", scores = [10, 10, 10, 10, 8, 10]", ", medical = true"
    sure = {"first_aid_target": 1}
    felled, mauled = (ambushed("ostravia", 9, 1, frail, skilled, maul=e, **sure) for e in (0, 1))
    clean = ambushed(
        "ostravia", 9, 1, frail, skilled, maul=1, infected_at=-99, quick_death_at=-99, **sure
    )
    assert felled.means["deaths"].value == 0
    assert mauled.means["deaths"].bounds[0] > clean.means["deaths"].bounds[1] + 0.1


def test_best_play_is_refused():
    with pytest.raises(Refused, match="for one fight"):
        ambushed("wounds", 1, ada=', spend = "best"')


def test_whoever_sets_out_bleeding_is_tended_first():
    trip = staged(
        """
        health = "wounds"
        days = 2
        fights_a_day = 0
        party = [
            { name = "Ada", level = 1, state = { filled = 3, bleeding = 60 } },
            { name = "Bede", level = 1, int = 15, medical = true },
        ]
        encounters = [{ name = "Imp", hd = 1 }]
        """
    )
    # Stabilising is an Int check: 15 in 20.
    assert near(expedition_odds(trip, SolveOptions(trials=4000)).means["deaths"], 5 / 20)
    assert 60 < sum(each.fates[0].dead for each in played(SingleExpedition(trip))) < 140


# Aid between fights

AVERAGE = "--scores 10,10,10,10,10,10"
NOBODY = {"name": "Dummy", "hd": 1, "attacks": "none"}


def setting_out(health, *lines, days=1, **changes):
    scenario = {"encounters": [NOBODY], "days": days, "fights_a_day": 0} | changes
    return lab.odds("expedition", scenario, campaign=Table(health, *lines).world, trials=2000)


def test_whoever_sets_out_dying_is_staunched():
    party = (f"add {name} --class fighter --hp 8" for name in ("Ada", "Bo"))
    answer = setting_out("olog", *party, "set Ada hp -2", "set Ada fatal-wounds 1")
    # In each of three rounds Bo passes on 10 or more, or else it clears on a 1 in 6.
    assert answer.chances["anyone dies"] == pytest.approx((9 / 20 * 5 / 6) ** 3, abs=0.015)


@pytest.mark.parametrize(
    ("spent", "camp_days", "lost"), [(False, 5, 0), (True, 5, 1), (True, 0, 3)]
)
def test_a_cure_is_cast_on_setting_out_in_camp_and_at_home(spent, camp_days, lost):
    lines = (
        "setting classic.spells.light 50",
        f"add Ada --class fighter --hp 40 {AVERAGE}",
        f'add Mira --class cleric --level 2 --hp 9 {AVERAGE} --spells "cure light wounds"',
        *(["damage Ada 1", 'cast Mira "cure light wounds" Ada'] if spent else []),
        "damage Ada 39",
    )
    answer = setting_out("classic", *lines, days=3, camp_days=camp_days)
    # With no cure, her 1d3 a day would take some twenty days.
    assert (answer.means["days lost"], answer.means["days to recover"]) == (lost, 0)


def test_a_party_that_is_all_stone_has_not_turned_back():
    gorgon = NOBODY | {"attacks": "horn 0 @+40", "powers": "petrification", "ac": 40, "hp": 500}
    scenario = {"party": [{"name": "Ada", "level": 1}], "encounters": [gorgon], "mercy": True}
    assert lab.odds("expedition", scenario, trials=50).outcomes["none can walk home"] == 1
    assert "none can walk home" not in lab.odds("expedition", "warren", trials=50).outcomes


def test_a_theft_under_way_and_an_empty_kit_are_named():
    answer = setting_out("classic", f"add Ada --class fighter --level 3 {AVERAGE}", "tell-name Ada")
    assert "Ada: the theft of their name" in str(answer).partition("\n")[0]
    assert "It sets out with nothing" in str(answer)


def test_a_spell_that_is_spent_on_setting_out_is_cast_again_after_a_night():
    def completed(*lines):
        mage = f"add Mu --class magic-user --hp 1 {AVERAGE} --attacks none --spells sleep"
        party = (mage, "add Rat --hd 1", "condition Mu weary --helpless --for 20h", *lines)
        orc = {"name": "Orc", "hd": 1, "attacks": "axe 9 @+40"}
        keys = {"encounters": [orc], "fights_a_day": 1, "initiative": "alternate"}
        return setting_out("classic", *party, days=3, **keys).outcomes["completed"]

    # She spends the first day in camp, and wins each later fight with her spell alone.
    assert completed() == completed("cast Mu sleep Rat --overrule") == 1


# A campaign's party as it stands

ARCHER = f"add Robin --class fighter --hp 30 {AVERAGE} --attacks bow --attack 40"
TARGET = {"name": "Imp", "hd": 1, "hp": 1, "attacks": "axe 99 @+40"}
DAILY_SHOT = {"encounters": [TARGET], "fights_a_day": 1, "initiative": "alternate"}


@pytest.mark.parametrize("health", ["classic", "rested"])
@pytest.mark.parametrize(("stored", "lives"), [(0, False), (20, True)])
def test_arrows_are_counted_and_the_stores_refill_a_quiver(health, stored, lives):
    # The imp kills him unless he shoots it first.
    lines = (ARCHER, "give Robin arrows 2", *([f"give party arrows {stored}"] if stored else []))
    scenario = DAILY_SHOT | {"days": 4}
    world = Table("classic", *lines).world
    answer = lab.odds("expedition", scenario, campaign=world, health=health, trials=400)
    assert (answer.outcomes["completed"] > 0.7) == lives


def test_a_healer_who_sets_out_unconscious_gives_aid_once_awake():
    def healer(*lines):
        party = (f"add Ada --class fighter {AVERAGE}", f"add Doc --class dwarf {AVERAGE} --medical")
        world = Table("ostravia", *party, *lines).world
        return as_healer(rested(world["Doc"]), Sketch(skill=(True, 10)))

    assert not healer("set Doc nonlethal 0", "set Doc concussion 2").unable


def test_an_infection_roll_that_is_owed_in_a_fight_is_made():
    lines = (f"add Ada --class fighter {AVERAGE}", f"add Bo --class fighter {AVERAGE} --medical")
    doomed = ("setting ostravia.quick_death_at 30", "add Orc --hd 1", "fight", "damage Ada 9")
    assert setting_out("ostravia", *lines, *doomed).chances["anyone dies"] == 1


def test_no_cure_is_spent_on_setting_out_unhurt():
    # Under rested a cure would raise her 1 HP, though she has not been hurt.
    ada = f"add Ada --class fighter --hp 1 {AVERAGE}"
    mira = f'add Mira --class cleric --level 2 --hp 1 {AVERAGE} --spells "cure light wounds"'
    assert setting_out("rested", ada, mira).means["HP at dusk"] == 1


def test_a_pool_that_never_refills_is_cured_at_home():
    lines = (
        "add Ada --class fighter --scores 10,10,10,10,5,10",
        f'add Mira --class cleric --level 2 {AVERAGE} --spells "cure light wounds"',
        *("setting ostravia.spells.light 1", "damage Ada 4"),
    )
    answer = setting_out("ostravia", *lines, camp_days=0)
    assert answer.means["maimed"] == 0


def test_whoever_is_made_afresh_has_the_hit_points_and_spells_of_their_level():
    table = Table("classic", f"add Ada --class fighter --hp 6 {AVERAGE}", "level-up Ada --rolls 5")
    ada = table.world["Ada"]
    # A campaign that was stored earlier has the 6 on her sheet still.
    assert afresh(ada).sheet.hp == afresh(ada.with_sheet(hp=6)).sheet.hp == 11
    table.do("convert Ada olog")
    assert table.world["Ada"].health.base_hp == 6 + 4
    table.do(
        f'add Zed --class magic-user --level 3 {AVERAGE} --spells "sleep, web"',
        'add Wight --hd 3 --attacks "touch 0" --powers "drain levels=2 save=no"',
        "attack Wight Zed --rolls 20",
    )
    moves = {each.name for each in moves_of(typical(afresh(table.world["Zed"])))}
    assert moves & {"sleep", "web"} == {"sleep"}


def test_a_friends_arrows_stay_with_the_friend():
    world = Table("classic", ARCHER, "add Hob --class thief", "give Hob arrows 1").world
    answer = lab.odds("expedition", DAILY_SHOT | {"days": 3}, campaign=world, trials=200)
    assert answer.outcomes["completed"] > 0.7


def test_a_medic_who_is_made_afresh_has_one_kit():
    doc = Table("olog", "add Doc --class medic", "give Doc bolts 5").world["Doc"]
    assert typical(afresh(doc)).pack == doc.pack


def test_cures_between_fights_agree_with_plain_play():
    text = DELVE.replace("medical = true,", 'medical = true, spells = ["cure light wounds"],')
    assert not against_plain_play(staged(text, health="classic"))
