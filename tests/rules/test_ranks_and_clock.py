"""The clock, the helpless, ranks and range, and aid, at the table with real dice."""

import pytest
from gm import Table
from trials import SYSTEMS

from hitdice.errors import Refused
from hitdice.rules.fight.state import Fight

TENS = "--class fighter --scores 10,10,10,10,10,10 --hp 12"
IN_ORDER = "fight --rolls 10,9,8,3,2,1"
everywhere = pytest.mark.parametrize("health", SYSTEMS)


def three_a_side(health, *lines, arms=("sword", "sword", "sword")):
    """Under every system a 12 hits and a 2 misses."""
    party = zip(("Ann", "Bo", "Cy"), arms, strict=True)
    return Table(
        health,
        *(f'add {name} {TENS} --attacks "{weapon}"' for name, weapon in party),
        'add Orc --count 3 --hd 2 --hp 12 --attacks "club 1d4"',
        "habit party spend 0",
        "habit Orc spend 0",
        "setting targets first",
        "setting fight.party_targets first",
        *lines,
    )


def fight(table):
    return table.world.first(Fight)


def attacks(story):
    return story.lower().count("for an attack")


def refused(table, line, reason):
    with pytest.raises(Refused, match=reason):
        table.do(line)


@everywhere
def test_a_condition_of_2_rounds_put_on_beforehand_ends_with_round_2(health):
    table = three_a_side(health, "condition Ann held --for 2rounds --helpless", IN_ORDER)
    start, first = table.world.clock, []
    for _ in range(3):
        first.append((table.world.clock - start, fight(table).up))
        table.do("next --round")
    assert first == [(0, "Bo"), (10, "Bo"), (20, "Ann")]


@pytest.mark.parametrize(
    ("health", "harm", "rounds", "dice"),
    [
        ("wounds", "damage Ann 3", 6, ""),
        ("olog", "damage Ann 13 --rolls 10,3", 3, "--rolls 2"),
    ],
)
def test_the_dying_have_only_their_rounds(health, harm, rounds, dice):
    table = three_a_side(health, IN_ORDER, harm, *[f"next --round {dice}"] * (rounds - 1))
    assert table["Ann"].alive
    table.do(f"next --round --yes {dice}")
    assert not table["Ann"].alive


@pytest.mark.parametrize("line", ["staunch Ann --by Bo", "auto"])
@pytest.mark.parametrize(("roll", "left"), [(9, 1), (10, 0)])
def test_a_friend_staunches_a_fatal_wound_in_a_fight(line, roll, left):
    table = three_a_side("olog", IN_ORDER, "next", "damage Ann 13 --rolls 10,3")
    table.do(f"{line} --rolls {roll}")
    assert table["Ann"].health.fatal_wounds == left
    refused(table, "hit Orc1 --by Bo", "Bo")


def test_nobody_both_attacks_and_staunches_in_a_round():
    table = three_a_side("olog", IN_ORDER, "damage Cy 13 --rolls 10,3", "hit Orc1 --rolls 2")
    refused(table, "staunch Cy --by Ann", "has had a turn")
    assert "Bo" in table.do("staunch Cy --rolls 10")


@pytest.mark.parametrize("line", ["use cocktail", "cocktail"])
def test_a_cocktail_in_a_fight_takes_the_turn(line):
    table = three_a_side("olog", "give Ann cocktails 1", IN_ORDER, "damage Ann 8")
    table.do(f"{line} Ann --rolls [5]")
    assert table["Ann"].health.hp == 4 + 4
    refused(table, "hit Orc1 --by Ann", "Ann")


def test_side_initiative_is_rolled_each_round():
    table = three_a_side("classic", "setting initiative side", "fight --rolls 4,3")
    first = [fight(table).up]
    for rolls in ("1,2", "5,5"):
        table.do(f"next --round --rolls {rolls}")
        first.append(fight(table).up)
    assert first == ["Ann", "Orc 1", "Ann"]


@everywhere
def test_the_helpless_are_hit_in_melee_without_a_roll_and_neither_spend_nor_dive(health):
    eager = {"wounds": ["habit Ann spend 1"], "ostravia": ["set Ann may_dive yes"]}
    table = three_a_side(health, *eager.get(health, []), "condition Ann held --helpless", IN_ORDER)
    before = table["Ann"].system.vigour(table["Ann"])[0]
    story = table.do("hit Ann --by Orc1 --rolls 2")
    assert (attacks(story), table["Ann"].system.vigour(table["Ann"])[0]) == (0, before - 2)


@everywhere
def test_a_missile_still_needs_a_roll_against_the_helpless(health):
    table = three_a_side(health, "condition Orc1 held --helpless", IN_ORDER, arms=["bow"] * 3)
    assert attacks(table.do("hit Orc1 --rolls 1")) == 1


@everywhere
def test_attackers_go_first_for_those_who_can_act(health):
    table = three_a_side(health, "condition Ann held --helpless", IN_ORDER)
    story = table.do("foes --all --rolls 2,2,2")
    assert (story.count("misses Bo"), story.count("Ann")) == (3, 0)


@pytest.mark.parametrize(("roll", "stay"), [(7, True), (8, False)])
def test_the_helpless_count_as_fallen_for_morale(roll, stay):
    table = three_a_side("classic", *(f"set Orc{n} morale 7" for n in (1, 2, 3)), IN_ORDER)
    table.do(f"condition Orc1 held --helpless --rolls {roll}")
    assert bool(fight(table)) == stay


@everywhere
@pytest.mark.parametrize(("time", "goes_on"), [("59rounds", True), ("1turn", False)])
def test_a_side_is_beaten_when_each_is_down_gone_or_helpless_for_a_turn(health, time, goes_on):
    table = three_a_side(health, IN_ORDER, "damage Orc1 30")
    table.do("flee Orc2 --rolls 20" if health == "ostravia" else "flee Orc2")
    table.do(f"condition Orc3 held --helpless --for {time}")
    assert bool(fight(table)) == goes_on


@everywhere
@pytest.mark.parametrize("mercy", [True, False])
def test_the_winners_treat_the_helpless_as_they_treat_the_fallen(health, mercy):
    table = three_a_side(health, f"setting fight.mercy {str(mercy).lower()}", IN_ORDER)
    table.do("condition party held --helpless --for 2turns")
    assert (fight(table), table["Ann"].alive) == (None, mercy)


@pytest.mark.parametrize(("maul", "lives"), [(0, True), (1, False)])
def test_a_foe_mauls_someone_who_goes_down(maul, lives):
    table = three_a_side("wounds", f"setting fight.maul {maul}", IN_ORDER)
    table.do("hit Ann --by Orc1 --rolls 12,3")
    assert (table["Ann"].standing, table["Ann"].alive) == (False, lives)


@pytest.mark.parametrize(("damage", "runs"), [(6, False), (7, True)])
def test_by_habit_a_character_runs_below_a_share_of_full_vigour(damage, runs):
    table = three_a_side("classic", "setting fight.flee_below 0.5", f"damage Ann {damage}")
    table.do(IN_ORDER, "auto")
    assert fight(table).placed(table["Ann"]).gone == runs


@everywhere
def test_only_the_front_rank_is_in_melee_and_the_next_steps_up(health):
    table = three_a_side(health, "setting targets random", f"{IN_ORDER} --width 1")
    refused(table, "hit Orc2", "Orc 2")
    refused(table, "hit Orc1 --by Bo", "Bo")
    story = table.do("foes --all --rolls 2")
    assert (attacks(story), story.count("misses Ann")) == (1, 1)
    table.do("damage Orc1 30", "condition Ann held --helpless")
    assert attacks(table.do("hit Orc2 --by Bo --rolls 2")) == 1


def test_without_a_width_everyone_is_in_reach():
    assert attacks(three_a_side("classic", IN_ORDER).do("hit Orc3 --by Cy --rolls 2")) == 1


def test_the_marching_order_decides_the_ranks():
    table = three_a_side("classic", "march Cy,Bo", f"{IN_ORDER} --width 2")
    refused(table, "hit Orc1 --by Ann", "Ann")
    story = table.do("foes --all --rolls 2,2")
    assert (attacks(story), story.count("misses Cy")) == (2, 2)


@pytest.mark.parametrize(
    ("weapon", "ranks"), [("sword", 1), ("spear", 2), ("polearm", 2), ("halberd", 2), ("bow", 3)]
)
def test_how_far_back_a_weapon_reaches(weapon, ranks):
    table = three_a_side("classic", f"{IN_ORDER} --width 1", arms=[weapon] * 3)
    assert [attacks(table.do("auto")) for _ in range(3)] == [1] * ranks + [0] * (3 - ranks)


def test_the_back_rank_can_cast_and_give_aid():
    table = three_a_side("olog", "set Bo spells sleep", f"{IN_ORDER} --width 1", "next")
    table.do("cast Bo sleep Orc3 --rolls 2", "damage Bo 13 --rolls 10,3", "auto --rolls 10")
    assert (table["Orc 3"].helpless, table["Bo"].health.fatal_wounds) == (True, 0)


@everywhere
def test_at_a_distance_only_missiles_and_spells_tell(health):
    arms = ("sword", "bow", "sword")
    table = three_a_side(health, "set Cy spells sleep", f"{IN_ORDER} --distance 2", arms=arms)
    refused(table, "hit Orc1", "distance")
    table.do("cast Cy sleep Orc3 --rolls 2")
    assert table["Orc 3"].helpless
    seen = []
    for rolls in ("", "", "--rolls 2,2"):
        shots = attacks(table.do("auto --by Bo --rolls 2"))
        seen.append((shots, attacks(table.do(f"foes --all {rolls}"))))
        table.do("next --round")
    assert seen == [(1, 0), (1, 0), (1, 2)]


def test_a_sword_and_a_bow_are_used_one_a_round_and_a_shot_uses_an_arrow():
    arms = ("sword, bow", "sword", "sword")
    table = three_a_side("classic", "give Ann arrows 5", f"{IN_ORDER} --distance 1", arms=arms)
    shot = table.do("hit Orc1 --rolls 12,1")
    assert (attacks(shot), "(bow)" in shot, table["Ann"].pack.count("arrows")) == (1, True, 4)
    cut = table.do("next --round", "hit Orc1 --rolls 12,1")
    assert (attacks(cut), "(sword)" in cut, table["Ann"].pack.count("arrows")) == (1, True, 4)


@everywhere
def test_nobody_shoots_once_the_arrows_are_gone(health):
    table = three_a_side(health, "give Ann arrows 1", IN_ORDER, arms=["bow"] * 3)
    table.do("hit Orc1 --rolls 2", "next --round")
    refused(table, "hit Orc1", "arrows")


def test_a_shot_uses_an_arrow_from_the_partys_stores():
    table = three_a_side("classic", "give party arrows 5", IN_ORDER, arms=["bow"] * 3)
    table.do("hit Orc1 --rolls 2")
    assert table.world.stock("arrows", *table.world.party) == 4


def test_the_stores_may_hold_too_few_arrows_to_go_round():
    table = three_a_side("classic", "give party arrows 2", IN_ORDER, arms=["bow"] * 3)
    assert [attacks(table.do("auto")) for _ in range(3)] == [1, 1, 0]


@pytest.mark.parametrize(("roll", "lives"), [(10, True), (11, False)])
def test_tending_stabilises_with_supplies_and_an_int_check(roll, lives):
    table = three_a_side("wounds", "set Bo medical yes", "give party supplies 1", "damage Ann 3")
    table.do(f"tend --rolls {roll}", "wait 1h")
    assert (table["Ann"].alive, table.world.stock("supplies")) == (lives, 0)


def test_tending_takes_one_turn_if_stabilising_fails():
    table = three_a_side("wounds", "set Bo medical yes", "give party supplies 1", "damage Ann 3")
    start = table.world.clock
    table.do("tend --rolls 11")
    assert table.world.clock - start == 600


def test_tending_spends_a_cure():
    table = three_a_side("classic", 'set Bo spells "cure light wounds"', "damage Ann 5")
    table.do("tend --rolls [2]")
    assert table["Ann"].health.hp == 12 - 5 + 3
    refused(table, 'cast Bo "cure light wounds" Ann', "night's rest")


def test_tending_stops_bleeding_under_ostravia():
    table = three_a_side("ostravia", "damage Ann 30", "tend --rolls 12", "wait 2h")
    assert table["Ann"].alive


def test_tending_staunches_and_then_gives_first_aid_under_olog():
    table = three_a_side("olog", "give party supplies 1", "damage Ann 13 --rolls 10,3")
    table.do("tend --rolls 10,3")
    body = table["Ann"].health
    assert (body.fatal_wounds, body.hp, body.strain) == (0, -1 + 3, 1)


def test_tending_waits_for_the_fight_to_end():
    refused(three_a_side("classic", IN_ORDER), "tend", "still on")
