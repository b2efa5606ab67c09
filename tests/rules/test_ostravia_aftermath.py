"""Ostravia over minutes and days: concussion, bleeding, treatment, infection and refills."""

from fractions import Fraction

import pytest
from gm import Table

from hitdice import odds
from hitdice.campaign import perform, read_line
from hitdice.campaign.public_view import public_lines
from hitdice.errors import Refused
from hitdice.rulebooks.ostravia import reference
from hitdice.rules.core import DAY, Item, Pack, by_the_book

FIGHT = "fight Orc --rolls 9,5,1"
DAZED = "damage Ada 8 --nonlethal"
FELLED = "damage Ada 99"
# Felled, with the roll for infection out of the way.
CLEAN = (FELLED, "infection Ada --rolls 20")


def table_with(*lines, con=10):
    return Table(
        "ostravia",
        f"add Ada --class fighter --scores 10,10,10,10,{con},10",
        "add Doc --medical --scores 10,13,10,10,10,10",
        "add Orc --hd 1",
        *lines,
    )


def pools(table):
    return table["Ada"].health


def test_a_daze_lifts_after_a_turn_out_of_combat():
    table = table_with(DAZED, "wait 9min", FIGHT, "wait 2turns", "end-fight", "wait 599s")
    assert pools(table).nonlethal == 0
    table.do("wait 1s", "wait 3turns")
    assert (pools(table).nonlethal, table["Ada"].penalty("check")) == (1, 0)


@pytest.mark.parametrize(("con", "need"), [(3, 13), (8, 13), (10, 11), (18, 3), (25, 3)])
def test_concussion_takes_toughness_and_no_limit_modifier(con, need):
    table = table_with(FELLED, "damage Ada 99 --nonlethal", con=con)
    found = table.preview("damage Ada 3 --nonlethal").fates[0].headlines
    assert found["unconscious"] == pytest.approx((need - 1) / 20)


@pytest.mark.parametrize(
    ("rolls", "alive", "int_"),
    [
        ("10,10,11", True, 10),
        ("10,10,10,11,3", True, 7),
        ("10,10,10,10,10,11,1", True, 9),
        ("10,10,10,10,10,10", False, 10),
    ],
)
def test_six_tests_to_wake_and_the_late_ones_cost_int(rolls, alive, int_):
    table = table_with(DAZED, "damage Ada 3 --nonlethal --rolls 10", f"wait 1h --rolls {rolls}")
    assert (table["Ada"].standing, table["Ada"].alive) == (alive, alive)
    assert table["Ada"].score("int") == int_
    assert table["Ada"].system.maimed(table["Ada"]) == (int_ < 10)


def test_a_second_concussion_keeps_the_count_and_the_greater_damage():
    table = table_with(DAZED, "damage Ada 5 --nonlethal --rolls 1", "wait 15min --rolls 1")
    table.do(DAZED, "damage Ada 2 --nonlethal --rolls 1")
    now = pools(table)
    assert (now.concussion, now.wakings_failed, now.waking_in) == (5, 1, 300)


def test_bleeding_kills_on_the_hour_even_during_first_aid():
    for lines in (["wait 3599s"], ["wait 55min", "bind Ada", "wait 299s"]):
        table = table_with(*CLEAN, *lines)
        assert table["Ada"].alive
        table.do("wait 1s")
        assert table["Ada"].death == "bleeds out"


@pytest.mark.parametrize(("roll", "alive"), [(6, True), (5, False)])
def test_a_sixth_try_ends_just_in_time(roll, alive):
    table = table_with(
        *CLEAN, *["bind Ada --wait --rolls 5"] * 5, f"bind Ada --wait --rolls {roll}"
    )
    assert (table["Ada"].alive, pools(table).bleeding) == (alive, None)


@pytest.mark.parametrize(
    ("how", "need", "left"),
    [
        ("", 2, (1, 0)),
        ("--using bandages", 4, (1, 1)),
        ("--using nothing", 6, (2, 1)),
        ("--using nothing --modifier -3", 9, (2, 1)),
        ("--by Ada", 18, (1, 0)),
    ],
)
def test_first_aid_and_what_it_uses_up(how, need, left):
    table = table_with(*CLEAN, "give party bandages 2", "give Ada styptic")
    still = table.preview(f"bind Ada {how} --wait").fates[0].marks["bleeding out"]
    assert still == pytest.approx((need - 1) / 20)
    table.do(f"bind Ada {how}")
    assert (table.world.stores.count("bandages"), table["Ada"].pack.count("styptic")) == left


def test_first_aid_is_refused_without_the_need_or_the_means():
    with pytest.raises(Refused, match="not bleeding"):
        table_with("bind Ada")
    with pytest.raises(Refused, match="needs styptic"):
        table_with(FELLED, "give party bandages", "bind Ada --using both")
    with pytest.raises(Refused, match="unconscious"):
        table_with(FELLED, "set Ada concussion 3", "bind Ada --by Ada")


def test_a_new_wound_restarts_the_bleeding_but_never_buys_time():
    assert pools(table_with(*CLEAN, "wait 20min", "wound Ada gash")).bleeding == 2400
    bound = table_with(*CLEAN, "bind Ada --wait --rolls 20", "wound Ada winded")
    assert pools(bound).bleeding is None
    bound.do("wound Ada gash")
    assert pools(bound).bleeding == 3600


def test_a_treated_wound_lingers_and_an_untreated_one_stays():
    table = table_with(FELLED, "wound Ada gash", "infection Ada --rolls 20", "heal Ada 1")
    table.do("dress Ada --by Doc --wait --rolls 4", "downtime 4w")
    assert "will not heal" in table["Ada"].system.neglect(table["Ada"])
    table.do("dress Ada --by Doc --wait --rolls 5,7", f"wait {7 * DAY - 1}s")
    assert pools(table).wounds
    table.do("wait 1s")
    assert table["Ada"].system.hale(table["Ada"])


def test_the_party_tends_the_fallen_with_no_table():
    table = table_with(FELLED, "wound Ada gash", "set Doc medical no")
    ada, kit = table["Ada"], Pack((Item("bandages", 1),))
    found = odds(ada.system.aid, ada, table["Doc"], kit)
    dies = Fraction(8, 20) * Fraction(10, 20) ** 5
    assert found.map(lambda end: end[0].alive)[False] == dies
    assert found.map(lambda end: end[1].count("bandages"))[0] == 1
    assert float(found.map(lambda end: bool(end[0].health.untreated))[True]) == pytest.approx(dies)
    alone = odds(ada.system.aid, ada, None, Pack())
    assert alone.map(lambda end: end[0].alive)[True] == 0


@pytest.mark.parametrize(
    ("con", "lethal", "nonlethal"), [(3, 0, 3), (8, 1, 4), (10, 2, 5), (18, 4, 8)]
)
def test_the_pools_refill_as_the_day_starts(con, lethal, nonlethal):
    table = table_with("set Ada lethal 1", "set Ada nonlethal 1", "wait 21h59min", con=con)
    assert (pools(table).lethal, pools(table).nonlethal) == (1, 1)
    table.do("wait 1min")
    assert (pools(table).lethal, pools(table).nonlethal) == (1 + lethal, 1 + nonlethal)


def test_a_refill_can_be_set_for_one_character():
    assert pools(table_with("damage Ada 6", "set Ada lethal-refill 4", "downtime 1d")).lethal == 5


def test_daybreak_does_not_save_the_bleeding():
    assert not table_with("wait 21h30min", *CLEAN, "wait 1h")["Ada"].alive


def test_one_point_of_healing_ends_incapacitation_and_the_rest_spills_over():
    table = table_with(*CLEAN, DAZED, "heal Ada 1")
    assert (table["Ada"].standing, pools(table).bleeding) == (True, None)
    table.do("cure Ada serious --rolls 9")
    assert (pools(table).lethal, pools(table).nonlethal) == (7, 3)


@pytest.mark.parametrize(
    ("wound", "traits", "roll", "infected", "doomed"),
    [
        ("winded", -1, 2, False, False),
        ("winded", -1, 1, True, False),
        ("gash", 0, 7, False, False),
        ("gash", 0, 6, True, False),
        ("gash", 1, 6, False, False),
        ("debris", 0, 3, True, False),
        ("debris", 0, 2, False, True),
    ],
)
def test_the_roll_for_infection_after_a_fight(wound, traits, roll, infected, doomed):
    table = table_with(FIGHT, FELLED, f"wound Ada {wound}", f"set Ada traits {traits}", con=8)
    assert "infection" not in table.do("wait 2turns")
    table.do(f"end-fight --rolls {roll}")
    assert (bool(pools(table).infection), bool(pools(table).quick_death_in)) == (infected, doomed)


def test_infection_is_rolled_once_even_by_someone_healed_in_the_fight():
    table = table_with(FIGHT, FELLED, "heal Ada 3")
    assert table.do("end-fight --rolls 20").count("for infection") == 1
    assert "infection" not in table.do(FIGHT, "end-fight") + table.do("wait 1d")
    with pytest.raises(Refused, match="owes no roll"):
        table.do("infection Ada")


def test_outside_a_fight_the_roll_comes_a_turn_after_the_last_blow():
    table = table_with(FELLED, "wait 5min", "wound Ada gash")
    assert "infection" not in table.do("wait 599s")
    assert "is infected" in table.do("wait 1s --rolls 1,2")


def infected(rolls):
    return table_with(
        FELLED, "wound Ada debris", f"infection Ada --rolls {rolls}", "heal Ada 1", con=8
    )


def test_the_fever_stops_the_lethal_refill_until_three_passes():
    table = infected("3,2")
    table.do("downtime 2d", "damage Ada 5 --nonlethal")
    assert (pools(table).infection, pools(table).lethal) == ("fever", 3)
    table.do("downtime 4d --rolls 15,14,15,14")
    assert (pools(table).infection, pools(table).lethal, pools(table).nonlethal) == ("fever", 3, 7)
    table.do("downtime 2d --rolls 15")
    assert (pools(table).infection, pools(table).lethal) == ("", 4)


def test_three_failures_kill():
    table = infected("3,1")
    table.do("downtime 6d --rolls 14,20,14,20,14")
    assert table["Ada"].death == "succumbs to the fever"


def test_a_quick_death_comes_on_its_day_whatever_is_healed():
    table = infected("2,3")
    table.do("heal Ada 20", f"wait {3 * DAY - 1}s")
    assert table["Ada"].standing
    table.do("wait 1s")
    assert not table["Ada"].alive


def test_the_players_cannot_tell_who_is_infected():
    before = table_with(FIGHT, FELLED, "wound Ada debris", con=8).world

    def seen(rolls):
        step = perform(before, read_line(f"end-fight --rolls {rolls}"), seed=1)
        ada = step.world["Ada"].summary
        marks = tuple(each for each in ada.marks if not each.secret)
        return (
            public_lines(read_line("end-fight"), step.story, before, step.world),
            ada.headline,
            ada.gauges,
            marks,
        )

    assert seen("20") == seen("3,1") == seen("1,1")


def test_values_set_by_hand_start_and_stop_their_clocks():
    table = table_with("set Ada infection fever", "set Ada concussion 1", "set Ada nonlethal 0")
    table.do("wait 1d --rolls 20,1")
    assert (table["Ada"].standing, pools(table).fever_failures) == (True, 1)
    table.do("set Ada infection none", "set Ada lethal 7")
    assert table.do("downtime 1w").count("fever") == 0
    assert pools(table) == pools(table_with())


def test_the_reference_follows_the_house_rules():
    house = table_with("setting ostravia.bleeding_minutes 45").world.rules
    for write in (reference.text, reference.brief):
        assert "60 minutes" in write(by_the_book("ostravia"))
        assert "45 minutes" in write(house)


def test_the_healers_die_comes_before_the_secret_roll_for_infection():
    table = Table("ostravia")
    story = table.do("damage Brakka 9", "bind Brakka --by Mira --wait --rolls 20")
    assert "infection" not in story
    assert table["Brakka"].health.bleeding is None
    assert "for infection" in table.do("wait 1turn")
