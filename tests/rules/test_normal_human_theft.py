"""Name theft: the drift, its reversal, the replacement and the hunt."""

from fractions import Fraction

import pytest
from gm import Table

from hitdice.campaign import perform, read_line
from hitdice.campaign.public_view import public_lines
from hitdice.campaign.sample import LINES
from hitdice.engine.solve_options import SolveOptions
from hitdice.errors import Refused
from hitdice.rulebooks.normal_human.drift import days_left
from hitdice.rulebooks.normal_human.theft import Theft
from hitdice.rules.core import by_the_book
from hitdice.solvers.questions import questions

SYSTEMS = ("classic", "wounds", "rested", "ostravia", "olog")
ADA = "add Ada --class fighter --level 4 --scores 16,10,7,11,12,9 --hp 12"
SLAIN = "set Clerk death slain"


def robbed(health="classic", *lines, victim=ADA):
    table = Table(health, victim, "give Ada gp 90", "normal-human Clerk")
    table.before = table["Ada"]
    table.do("tell-name Ada Clerk", *lines)
    return table


def measures(creature):
    return [getattr(creature.health, key) for key in creature.system.measures]


def test_each_number_steps_1_a_day():
    table = robbed("classic", "wait 23h 59min")
    assert table["Ada"] == table.before
    table.do("wait 1min")
    ada = table["Ada"]
    assert (ada.sheet.scores, ada.sheet.level) == ((15, 10, 8, 11, 11, 10), 3)
    assert (ada.health.hp, ada.health.max_hp, ada.pack.count("gp")) == (11, 11, 90)
    assert (table.before.attack_bonus, table.before.save, ada.attack_bonus, ada.save) == (
        2,
        11,
        0,
        12,
    )


@pytest.mark.parametrize("health", SYSTEMS)
def test_health_steps_toward_the_normal_human_s_own(health):
    table = robbed(health)
    for _ in range(3):
        was = measures(table["Ada"])
        table.do("wait 1d")
        ends = zip(was, measures(table["Clerk"]), strict=True)
        assert measures(table["Ada"]) == [n + (goal > n) - (goal < n) for n, goal in ends]


@pytest.mark.parametrize("health", SYSTEMS)
@pytest.mark.parametrize(
    "victim",
    [
        ADA,
        "add Ada --class thief --scores 3,18,10,10,18,10 --hp 1",
        "add Ada --scores 3,18,10,10,10,10",
        "add Ada --hd 8+3",
        "add Ada --hd 1/2 --scores 3,10,10,10,10,10",
    ],
)
def test_the_thief_s_death_gives_back_exactly_what_was_there(health, victim):
    table = robbed(health, victim=victim)
    table.do(f"wait {min(3, max(0, days_left(table.before) - 1)) * 24 + 1}h")
    assert (table["Ada"] != table.before) == (days_left(table.before) > 1)
    table.do(SLAIN)
    assert (table["Ada"], table.world.ongoing) == (table.before, ())


def test_reversal_leaves_other_changes():
    table = robbed("classic", "wait 5d", "damage Ada 3", "set Ada str 13")
    table.do("level-up Ada --rolls 6", "wait 1d", SLAIN)
    ada = table["Ada"]
    # She had drifted to Str 11 and Con 11, so she gained 2 Str and, with the level, 6 HP.
    assert (ada.score("str"), ada.sheet.level, ada.sheet.hd) == (18, 5, None)
    assert (ada.health.max_hp, ada.health.hp) == (18, 15)


def test_reversal_leaves_spent_dice_and_wounds():
    table = robbed("wounds", "wait 1d", "damage Ada 3 --spend 1 --rolls 2", SLAIN)
    assert (table["Ada"].health.dice, table["Ada"].health.filled) == (3, 1)


def test_reversal_leaves_sold_and_gained_dice():
    table = robbed("rested", "gain-die Ada --die 8", "wait 2d", "sell-die Ada", SLAIN)
    assert str(table["Ada"].system.pool(table["Ada"])) == "1d8+3d6"


def test_reversal_neither_kills_nor_revives():
    weak = "add Ada --class thief --scores 3,10,10,10,10,10 --hp 1"
    table = robbed("classic", "wait 3d", "damage Ada 3", SLAIN, victim=weak)
    assert (table["Ada"].health.hp, table["Ada"].health.max_hp) == (1, 1)
    table = robbed("classic", "wait 3d", "damage Ada 20", "wait 3w", SLAIN)
    assert (table["Ada"].alive, table["Ada"].health.max_hp) == (False, 12)


def test_it_is_permanent_on_the_day_that_nothing_is_left_to_move():
    table = robbed("classic", "wait 7d")
    assert (table["Ada"].average, table["Ada"].health.hp) == (False, 5)
    table.do("wait 1d")
    assert table["Ada"].average


@pytest.mark.parametrize("health", SYSTEMS)
def test_the_victim_is_one_of_them_and_the_thief_has_her_life(health):
    table = robbed(health, "wait 1y")
    ada, new, was = table["Ada"], table["New Ada"], table.before
    assert (ada.average, ada.sheet.side, ada.sheet.level, str(ada.hit_dice)) == (
        True,
        "others",
        0,
        "1",
    )
    assert ada.pack == was.pack
    assert (new.with_sheet(name="Ada").sheet, new.health) == (was.sheet, was.health)
    assert "Clerk" not in table.world
    table.do("set New-Ada death slain")
    assert (table["Ada"], table.world.ongoing) == (ada, ())


def test_the_wrong_suspect_s_death_ends_nothing():
    table = robbed("classic", "hunt Ada --wait --rolls 2")
    assert "wrong one" in table.do("damage Suspect 4")
    table.do("wait 1d")
    assert table["Ada"].sheet.level == 2


def test_the_right_suspect_s_death_ends_every_theft_of_that_thief():
    table = robbed("classic", LINES[0], "tell-name Brakka Clerk", "vanish Clerk 11")
    table.do("hunt Ada --by Brakka --wait --rolls 1", "damage Suspect 4")
    assert (table["Ada"], table["Brakka"].sheet.level) == (table.before, 6)
    assert (table.world.ongoing, "Clerk" in table.world) == ((), False)


def test_a_right_suspect_left_standing_slips_away_and_steals_on():
    table = robbed("classic", "hunt Ada --wait --rolls 1", "hunt Ada --wait --rolls 6")
    table.do("damage Suspect 4", "wait 1d")
    assert table["Ada"].sheet.level == 1


def test_a_thief_who_leaves_the_table_is_not_mistaken_for_a_namesake():
    table = robbed("classic", "remove Clerk", "normal-human Clerk", SLAIN, "wait 1d")
    assert table["Ada"].sheet.level == 3
    table.do("rename Ada Eve", "thief-dies Eve")
    assert table["Eve"].sheet.level == 4


def test_renaming_the_thief_and_removing_victims():
    table = robbed("classic", "rename Clerk Bob", "wait 1d", "damage Bob 4")
    assert table["Ada"] == table.before
    table = robbed("classic", LINES[0], "tell-name Brakka Clerk", "remove Brakka,Clerk")
    assert [each.victim for each in table.world.all(Theft)] == ["Ada"]


def test_a_hunt_that_ends_with_the_last_step_is_too_late():
    table = robbed("classic", "wait 7d", "hunt Ada --wait")
    assert (table["Ada"].average, "Suspect" in table.world) == (True, False)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("tell-name Ada Clerk", "already being stolen"),
        ("tell-name Clerk", "Normal Human already"),
        ("hunt Clerk", "Nobody is stealing"),
        ("thief-dies Clerk", "Nobody is stealing"),
    ],
)
def test_refusals(line, reason):
    with pytest.raises(Refused, match=reason):
        robbed("classic", line)


def seen_by_players(health, lines):
    table, seen = Table(health, ADA, "normal-human Clerk --count 2"), []
    for line in lines:
        before = table.world
        table.world = (step := perform(before, read_line(line), seed=1)).world
        marks = (each.describe(step.world) for each in step.world.ongoing)
        panels = (each.panel(step.world) for each in step.world.ongoing)
        seen += [
            public_lines(read_line(line), step.story, before, step.world),
            [each for each in step.world.creatures if not each.sheet.hidden],
            [mark for mark in marks if mark and not mark.secret],
            [panel for panel in panels if panel and panel.public],
        ]
    return seen


@pytest.mark.parametrize("health", SYSTEMS)
@pytest.mark.parametrize("hide", ["note nobody hides", "vanish clerks 11"])
def test_players_see_the_same_whoever_the_thief_and_whatever_the_hunt_finds(health, hide):
    views = [
        seen_by_players(
            health,
            [
                f"tell-name Ada {thief}",
                hide,
                "hunt Ada",
                f"wait --rolls {first}",
                f"hunt Ada --wait --rolls {second}",
            ],
        )
        for thief in ("Clerk-1", "Clerk-2", "")
        for first, second in ((1, 1), (1, 6), (6, 1), (6, 6))
    ]
    assert all(each == views[0] for each in views)


def ask(health="classic", **args):
    return questions()["name-theft"].ask(SolveOptions(), args, by_the_book(health))


def test_the_odds_of_a_theft():
    # For each face of a fighter's d8, how far it is from 4 HP; the one level takes a day.
    days = [3, 2, 1, 1, 1, 2, 3, 4]
    answer = ask()
    assert {int(k): e.value for k, e in answer.outcomes.items()} == {
        n: Fraction(days.count(n), 8) for n in days
    }
    saved = sum(1 - Fraction(5, 6) ** (n - 1) for n in days) / 8
    assert answer.chances["a hunt ends it in time"].value == saved
    late = ask(hp="14", delay="3").chances["a hunt ends it in time"].value
    assert late == 1 - Fraction(5, 6) ** 6


@pytest.mark.parametrize("health", SYSTEMS)
def test_the_odds_give_the_day_on_which_play_makes_it_permanent(health):
    (days,) = ask(health, level="4", scores="16,10,7,11,12,9", hp="12").outcomes
    table = robbed(health, f"wait {int(days) - 1}d")
    assert not table["Ada"].average
    table.do("wait 1d")
    assert table["Ada"].average
