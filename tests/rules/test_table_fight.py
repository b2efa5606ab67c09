"""A fight at the table."""

import random
from contextlib import suppress

import pytest
from gm import Table

from hitdice.campaign import Campaign, Unconfirmed, perform, read_line
from hitdice.campaign.sample import sample_party
from hitdice.engine import Said
from hitdice.errors import Refused
from hitdice.rules.core import CHOICES, systems
from hitdice.rules.fight.state import Fight

TENS = "--class fighter --scores 10,10,10,10,10,10"
PARTY = (f"add Ann {TENS} --hp 20 --ac 11", f"add Bo {TENS} --hp 9 --ac 11")
GOBLINS = 'add Goblin --count 4 --hd 1 --hp 3 --ac 11 --morale 7 --attacks "spear 1d6"'
IN_ORDER = "fight --rolls 10,9,4,3,2,1"


def skirmish(*lines):
    return Table("classic", *PARTY, GOBLINS, *lines)


def fight(table):
    return table.world.first(Fight)


def order(table):
    return [each.name for each in fight(table).order]


def refused(table, line, reason):
    with pytest.raises(Refused, match=reason):
        table.do(line)


def test_initiative_adds_dex_and_ties_go_to_the_party_then_the_listing():
    table = Table("classic", "add Orc --hd 1", *PARTY, "add Rat --hd 1", "set Bo dex 18")
    table.do("fight --rolls 5,5,2,6")
    assert order(table) == ["Rat", "Ann", "Bo", "Orc"]


@pytest.mark.parametrize(("rolls", "first"), [("3,4", "Goblin 1"), ("4,4", "Ann"), ("5,4", "Ann")])
def test_initiative_by_side(rolls, first):
    table = skirmish("setting initiative side", f"fight --rolls {rolls}")
    assert fight(table).up == first
    assert order(table).index("Bo") == order(table).index("Ann") + 1


def test_a_modifier_on_initiative_is_the_partys():
    assert order(skirmish("fight --modifier 2 --rolls 5,1,6,2,2,2"))[:3] == [
        "Ann",
        "Goblin 1",
        "Bo",
    ]


def test_a_round_takes_ten_seconds_and_the_order_stands():
    table = skirmish(IN_ORDER)
    start, first = table.world.clock, order(table)
    table.do(*["next"] * 5)
    assert (table.world.clock, fight(table).up) == (start, "Goblin 4")
    table.do("next")
    assert (table.world.clock - start, fight(table).round, fight(table).up) == (10, 2, "Ann")
    assert order(table) == first


def test_waiting_counts_rounds_and_an_hour_of_it_ends_the_fight():
    table = skirmish(IN_ORDER, "next", "wait 35s")
    assert (fight(table).round, fight(table).up) == (4, "Ann")
    table.do("next all", "next")
    assert table.world.clock == 8 * 3600 + 40
    table.do("wait 59min")
    assert fight(table)
    table.do("wait 1min")
    assert not fight(table)


def test_a_second_fight_is_refused_even_when_overruled():
    refused(skirmish(IN_ORDER), "fight --overrule", "under way, in round 1")


def test_a_fight_needs_two_sides():
    refused(Table("classic", *PARTY), "fight", "None of the foes")
    refused(skirmish(), "fight --without party", "None of the party")
    refused(skirmish(), "fight Bo", "Bo is in the party")
    refused(skirmish(), "next", "no fight under way")


def test_only_those_named_fight_and_a_bystander_becomes_a_foe():
    table = skirmish("add Miller --side others", "fight Miller,Goblin2 --without Bo")
    assert set(order(table)) == {"Ann", "Goblin 2", "Miller"}
    assert table["Miller"].sheet.side == "foes"


@pytest.mark.parametrize(
    ("options", "first"),
    [
        ("--surprise party --rolls", "Goblin 1"),
        ("--surprise roll --rolls 2,3,", "Goblin 1"),
        ("--surprise roll --rolls 3,3,", "Ann"),
        ("--surprise roll --rolls 1,2,", ""),
        ("--surprise roll-party --chance 3-in-6 --rolls 3,", "Goblin 1"),
    ],
)
def test_the_surprised_lose_the_first_round_only(options, first):
    table = skirmish(f"fight {options}{' ' * options.endswith('s')}10,9,4,3,2,1")
    assert fight(table).up == first
    table.do("next all", "next")
    assert (fight(table).round, fight(table).up) == (2, "Ann")


def test_the_surprised_are_unaware():
    # Ostravia's guard is 5 against the unaware, and otherwise 12.
    table = Table("ostravia", PARTY[0], "add Orc --hd 1", "fight --surprise foes")
    assert table.preview("hit").verdicts["hit"] == pytest.approx(16 / 20)
    table.do("next", "initiative Ann 20", "next all", "next")
    assert table.preview("hit").verdicts["hit"] == pytest.approx(9 / 20)


def test_hit_attacks_for_whoever_is_up_and_keeps_to_its_target():
    table = skirmish(IN_ORDER, "hit 3 --rolls 11,1")
    assert (table["Goblin 3"].health.hp, fight(table).up) == (2, "Bo")
    table.do("next all", "next", "hit --rolls 11,1")
    assert table["Goblin 3"].health.hp == 1


@pytest.mark.parametrize("typed", ["2", "g2", "GOB 2", "Goblin 2", "goblin2"])
def test_a_target_can_be_shortened(typed):
    assert skirmish(IN_ORDER, f"hit {typed} --rolls 11,1")["Goblin 2"].health.hp == 2


def test_hit_refuses_what_is_surely_a_slip():
    table = skirmish(IN_ORDER)
    refused(table, "hit go", "could be Goblin 1 or Goblin 2")
    refused(table, "hit Bo", "of the same side")
    refused(table, "hit 7", "no creature")
    table.do("next all")
    refused(table, "hit", "Round 1 is over")
    refused(table, "hit --by Ann", "has had a turn")


def test_acting_early_uses_the_turn_and_other_actions_do_not():
    table = skirmish(IN_ORDER, "hit 1 --by Bo --rolls 1", "attack Goblin1 Ann --rolls 1")
    assert fight(table).up == "Ann"
    table.do("next")
    assert fight(table).up == "Goblin 1"


def test_foes_play_up_to_the_next_character_or_all_at_once():
    start = ("setting targets first", "fight --rolls 5,1,9,8,3,2")
    table = skirmish(*start, "foes --rolls 11,1,11,2")
    assert (table["Ann"].health.hp, fight(table).up) == (17, "Ann")
    refused(table, "foes", "It is Ann's turn")
    table.do("foes --all --rolls 11,3,11,4")
    assert (table["Ann"].health.hp, fight(table).up) == (10, "Ann")
    table.do("next")
    assert fight(table).up == "Bo"


@pytest.mark.parametrize(
    ("policy", "ann", "bo"), [("first", 0.5, 0), ("weakest", 0, 0.5), ("random", 0.25, 0.25)]
)
def test_whom_foes_go_for(policy, ann, bo):
    table = skirmish("fight --rolls 5,4,9,1,1,1")
    harmed = {e.name: e.harmed for e in table.preview(f"foes --targets {policy}").fates}
    assert (harmed.get("Ann", 0), harmed.get("Bo", 0)) == pytest.approx((ann, bo))


def test_the_odds_of_the_foes_turn_are_exact():
    table = skirmish("fight --rolls 1,1,9,9,9,9")
    foreseen = table.preview("foes --targets first")
    assert foreseen.method == "exact"
    assert foreseen.fates[0].harmed == pytest.approx(1 - 0.5**4)


def test_later_attacks_move_on_from_a_target_that_falls():
    table = Table("classic", *PARTY, 'add Bear --hd 1 --attacks "2 claw 1d10"')
    table.do("fight --rolls 1,1,9", "foes --targets weakest --rolls 11,9,11,4")
    assert (table["Bo"].alive, table["Ann"].health.hp) == (False, 16)


def test_the_busy_and_the_fallen_are_passed_over_with_a_word():
    table = Table("wounds", "add Cy", *PARTY, GOBLINS, "set Bo medical yes", "give Bo supplies")
    table.do("fight --rolls 10,9,8,4,3,2,1", "damage Ann 3 --spend 0", "stabilise Ann --by Bo")
    story = table.do("next")
    assert "Ann is down" in story
    assert "Bo is stabilising Ann (10 minutes left)" in story
    assert fight(table).up == "Goblin 1"


TENDED = (
    "add Hob --health wounds",
    "give party supplies 1",
    "damage Hob 2",
    "treat Hob --by Ann",
)


def test_beginning_a_task_does_not_cost_the_next_creature_its_turn():
    table = skirmish(IN_ORDER, "set Ann medical yes", *TENDED, "next")
    assert fight(table).up == "Bo"


def test_a_round_in_which_someone_dies_asks_first(tmp_path):
    campaign = Campaign.create(tmp_path / "keep.hitdice", "wounds", 1, sample_party())
    for line in ("fight", "damage Wick 3 --spend 0", "wait 5rounds", "next all"):
        campaign.do(line)
    with pytest.raises(Unconfirmed, match="Wick will die"):
        campaign.do("next")


def test_morale_is_tested_at_the_first_loss_and_at_half():
    table = skirmish("add Goblin --count 2 --hd 1 --hp 3", "set Goblins morale 12", "fight")
    told = [table.do(f"damage Goblin{n} 3").count("for morale") for n in (1, 2, 3, 4)]
    assert told == [1, 0, 1, 0]


def test_morale_holds_on_the_score_and_breaks_over_it():
    assert fight(skirmish(IN_ORDER, "damage Goblin1 3 --rolls 7"))
    table = skirmish(IN_ORDER, "damage Goblin1 3 --rolls 8")
    assert not fight(table)
    assert [each.sheet.side for each in table.world.group("Goblins")] == ["others"] * 3


def test_the_passes_that_end_the_testing():
    table = skirmish("setting morale_passes 1", IN_ORDER, "damage Goblin1 3 --rolls 2")
    assert "morale" not in table.do("damage Goblin2 3")


def test_each_score_has_its_own_roll_and_the_fearless_none():
    table = skirmish("add Ogre --hd 4 --morale 10", "add Golem --hd 4", "fight")
    table.do("damage Goblin1 3 --rolls 9,9")
    standing = [each.name for each in fight(table).present(table.world, "foes") if each.standing]
    assert sorted(standing) == ["Golem", "Ogre"]


def test_morale_on_demand():
    table = skirmish()
    assert table.preview("morale Goblins").verdicts["breaks"] == pytest.approx(15 / 36)
    assert table.preview("morale Goblins --modifier -1").verdicts["breaks"] == pytest.approx(
        21 / 36
    )
    refused(table, "morale Ann", "no morale score")


def test_a_hireling_can_break():
    table = skirmish("add Hob --morale 6", "fight", "damage Bo 9 --rolls 7")
    assert fight(table).place("Hob").gone


def test_fleeing_and_coming_back():
    table = skirmish(IN_ORDER, "flee", "next Bo")
    assert "Ann" not in table.do("foes").replace("Ann's", "")
    table.do("flee Goblin4", "join Ann,Goblin4", "next")
    assert (fight(table).up, table["Goblin 4"].sheet.side) == ("Ann", "foes")


def test_a_failed_getaway_gives_one_free_attack():
    table = Table("ostravia", *PARTY, GOBLINS, IN_ORDER)
    story = table.do("flee --rolls 1,1")
    assert story.count("for an attack") == 1
    assert "Goblin 1 has a free attack" in story
    assert (fight(table).place("Ann").gone, fight(table).up) == (True, "Bo")
    assert "free attack" not in table.do("flee --rolls 20")


def test_a_latecomer_whose_place_has_gone_by_waits():
    table = skirmish(IN_ORDER, "next", "add Wolf --count 2 --hd 2", "join Wolf --rolls 10,5")
    assert order(table)[:4] == ["Ann", "Wolf 1", "Bo", "Wolf 2"]
    table.do("next")
    assert fight(table).up == "Wolf 2"
    table.do("next all", "next", "next")
    assert fight(table).up == "Wolf 1"
    refused(table, "join Wolf", "in the fight already")


def test_it_follows_renaming_removal_and_surrender():
    table = skirmish(IN_ORDER, "rename Ann Anna")
    assert fight(table).up == "Anna"
    table.do("remove Anna", "next", "set Goblin1 side others")
    assert fight(table).up == "Goblin 2"
    assert "party holds the field" in table.do("remove foes")


def test_whoever_comes_back_after_their_place_has_gone_by_waits_a_round():
    table = skirmish(IN_ORDER, "flee Ann", *["next"] * 5)
    assert (fight(table).round, fight(table).up) == (2, "Bo")
    assert "from the next round" in table.do("join Ann")
    table.do("next")
    assert fight(table).up == "Goblin 1"


def test_the_hidden_stay_out_until_they_join_and_are_named_to_no_player():
    table = skirmish("add Lurker --hd 1 --hidden", IN_ORDER)
    assert "Lurker" not in order(table)
    for line in ("join Lurker --rolls 9", "next", "next", "foes", "flee Lurker", "end-fight"):
        step = perform(table.world, read_line(line), seed=1)
        for said in (e for e in step.story if isinstance(e, Said) and "Lurker" in e.text):
            assert said.public is False or "Lurker" in said.about
        rows = fight(table).panel(table.world).rows
        assert all(row.creature == "Lurker" for row in rows if "Lurker" in row.text)
        table.world = step.world


def test_health_systems_hear_of_the_start_and_the_end():
    table = Table("ostravia", *PARTY, GOBLINS, IN_ORDER, "add Wolf --hd 1", "join Wolf")
    assert all(each.health.fighting for each in table.world.creatures)
    table.do("flee Ann --rolls 20", "end-fight")
    assert not any(each.health.fighting for each in table.world.creatures)


def test_the_odds_of_a_manoeuvre():
    # A hit on 11 or more; a 1 HD monster saves on 17.
    verdicts = skirmish().preview("manoeuvre Ann Goblin1 trip").verdicts
    assert verdicts == pytest.approx({"miss": 0.5, "works": 0.4, "damage": 0.1})


def test_a_manoeuvre_does_one_thing_or_the_other():
    table = skirmish("manoeuvre Ann Goblin1 trip --rolls 11,16")
    table.do("manoeuvre Ann Goblin2 trip --rolls 11,17,2")
    ends = [([c.name for c in e.conditions], e.health.hp) for e in table.world.group("Goblins")]
    assert ends[:2] == [(["prone"], 3), ([], 1)]
    refused(table, "manoeuvre Ann Goblin1 tirp", "did you mean trip")
    assert "The blind works" in table.do("manoeuvre Ann Goblin1 blind --save dex --rolls 11,1")


@pytest.mark.parametrize("system", systems())
def test_any_run_of_offered_lines_and_meddling_keeps_the_fight_sound(system):
    pick = random.Random(system)
    meddling = [
        "damage Wick 2",
        "damage Goblin2 4",
        "remove Goblin3",
        "join all",
        "foes --all",
        "morale foes",
        "wait 15s",
        "hit --by Mira",
        "initiative Brakka",
        "next Orc",
        "flee Goblin1",
        "clear",
        "rest Mira",
        "condition Orc held --helpless --for 2r",
        "manoeuvre Orc Brakka grapple",
        "set Orc side party",
    ]
    for _ in range(4):
        table = Table(system)
        table.do(GOBLINS, "fight --surprise roll")
        for _ in range(40):
            if not fight(table):
                break
            offered = [e for e in fight(table).panel(table.world).lines if e != "end-fight"]
            meddles = pick.random() < 0.3
            line = pick.choice(meddling if meddles else offered[:1] * 3 + offered)
            with suppress(*[Refused] * meddles):
                table.do(read_line(line).but(answers=dict.fromkeys(CHOICES, "advised")))
            if going := fight(table):
                assert going.up or all(each.done or each.gone for each in going.order)
                assert not going.up or not (
                    going.place(going.up).done or going.place(going.up).gone
                )


def test_a_foe_that_strikes_at_random_rolls_again_when_its_target_falls():
    party = [f"add {name} --hp 1" for name in ("Al", "Bo", "Cy")]
    table = Table("classic", *party, 'add Ghoul --hd 2 --attacks "2 claw 1"')
    table.do("fight --rolls 1,1,1,10", "foes --rolls 2,20,2,20")
    assert [each.name for each in table.world.party if each.alive] == ["Al"]
