"""Fights in bulk, against known answers, exact solving and one-at-a-time play."""

from functools import partial

import pytest
from trials import SYSTEMS, fates, misfits, own_system, played, singly, staged

from hitdice.engine import Endless
from hitdice.engine.solve_options import SolveOptions
from hitdice.solvers.fight import fight_odds

BRAWL = """
[[party]]
name = "Ada"
class = "fighter"
level = 1
scores = [14, 9, 10, 13, 13, 10]
armour = "chain"
weapon = "long sword"

[[party]]
name = "Bede"
class = "cleric"
level = 2
scores = [10, 14, 12, 10, 10, 10]
armour = "leather"
weapon = "mace"
medical = true
olog = { class = "medic" }

[[foes]]
name = "Kobold"
count = 2
hd = "1/2"
ac = 11
damage = "1d4"
morale = 6

[[foes]]
name = "Ghoul"
hd = 1
ac = 11
attacks = "claw 1d3, piercing bite 1d6"
morale = 8
"""
SKIRMISH = """
initiative = "alternate"
party = [
    { name = "Ada", hd = 1, hp = 4, ac = 12, attacks = "axe 1d3, boot 1" },
    { name = "Bede", hd = 1, hp = 3, ac = 10, damage = "1d2", medical = true },
]
foes = [
    { name = "Orc", hd = 1, hp = 3, ac = 12, damage = "1d3", morale = 8 },
    { name = "Rat", count = 2, hd = 1, hp = 1, ac = 10, damage = "1d2", morale = 5 },
]
"""
GUARDS = """
health = "wounds"
initiative = "alternate"
target = "first"
morale = false
party = [{ name = "Guard", count = 4, hd = "6d8", ac = 14, attack = 3, damage = "1d8", spend = 1 }]
foes = [{ name = "Raider", count = 4, hd = "6d8", ac = 14, attack = 3, damage = "1d8", spend = 1 }]
"""


def against_plain_play(fight):
    answer, trials = fight_odds(fight, SolveOptions(trials=3000)), played(partial(singly, fight))
    return misfits(
        {
            "party": (answer.outcomes["party"], [each.holder == "party" for each in trials]),
            "rounds": (answer.means["rounds"], [each.rounds for each in trials]),
            **fates(answer, trials),
        }
    )


def test_four_guards_win_as_often_as_a_model_checker_says():
    answer = fight_odds(staged(GUARDS), SolveOptions(trials=150_000))
    assert answer.outcomes["party"].value == pytest.approx(0.525797126520, abs=0.005)


@pytest.mark.parametrize(
    "changes",
    [
        {"health": "classic", "target": "weakest", "foes_target": "random"},
        {"health": "wounds", "mercy": "true", "initiative": "side"},
        {"health": "rested", "surprise": "rolled", "flee_below": 0.5},
        {"health": "ostravia", "maul": 0.5, "mercy": "true", "flee_below": 0.3, "diving": "true"},
        {"health": "olog", "maul": 0.3},
        {"health": "wounds", "Ada.health": "olog", "Kobold.health": "ostravia"},
    ],
    ids=str,
)
def test_every_system_agrees_with_plain_play(changes):
    assert not against_plain_play(staged(BRAWL, **changes))


def test_a_gms_own_system_agrees_with_plain_play():
    with own_system() as grit:
        assert not against_plain_play(staged(BRAWL, health=grit))


@pytest.mark.parametrize(
    "changes",
    [
        {"target": "first", "morale": "false"},
        {"target": "random", "foes_target": "weakest", "surprise": "party"},
        {"target": "weakest", "foes_target": "first", "surprise": "rolled"},
        {"target": "first", "initiative": "side", "flee_below": 0.6},
        {"health": "wounds", "target": "first", "maul": 0.5, "mercy": "true"},
    ],
    ids=str,
)
def test_every_tactic_agrees_with_the_exact_answer(changes):
    fight = staged(SKIRMISH, **changes)
    exact, simulated = (
        fight_odds(fight, SolveOptions()),
        fight_odds(fight, SolveOptions(trials=19_000)),
    )
    assert not exact.trials
    for name, truth in exact.headlines.items():
        figure = simulated.headlines[name]
        assert figure.value == pytest.approx(truth.value, abs=2 * max(figure.margins) + 1e-9), name


@pytest.mark.parametrize(("disengaging", "deaths"), [(-99, 1), (99, 3)])
def test_each_who_breaks_and_cannot_disengage_is_struck(disengaging, deaths):
    # The ogre's dice show their average, so every blow fells. The two who are left always break.
    fight = staged(
        """
        health = "ostravia"
        initiative = "alternate"
        party = [{ name = "Porter", count = 3, attacks = "none", morale = 6 }]
        foes = [{ name = "Ogre", hd = 4, damage = "20", average = true }]
        """,
        morale_dice="12",
        disengage_target=disengaging,
    )
    answer = fight_odds(fight, SolveOptions(trials=50))
    assert (answer.means["deaths"].value, answer.means["rounds"].value) == (deaths, 1)


@pytest.mark.parametrize("health", SYSTEMS)
def test_a_fight_that_cannot_end_is_refused(health):
    text = (
        'party = [{ name = "A", attacks = "none" }]\nfoes = [{ name = "B", hd = 1, damage = "0" }]'
    )
    with pytest.raises(Endless):
        fight_odds(staged(text, health=health), SolveOptions(trials=5000))


def test_lasting_harm_under_wounds_needs_someone_to_stop_the_bleeding():
    alone = fight_odds(staged(GUARDS), SolveOptions(trials=2000))
    tended = fight_odds(staged(GUARDS, **{"Guard.medical": "true"}), SolveOptions(trials=2000))
    assert alone.means["maimed"].value == 0 < tended.means["maimed"].bounds[0]
    assert tended.means["deaths"].value < alone.means["deaths"].value


@pytest.mark.parametrize("trials", [None, 40_000])
def test_attacks_left_over_from_a_kill_fall_at_random_too(trials):
    fight = staged(
        """
        initiative = "side"
        party = [{ name = "Page", count = 4, hp = 3, ac = 12, attack = 1, damage = "1d6" }]
        foes = [{ name = "Troll", hp = 14, ac = 12, attack = 5, attacks = "3 claw 1d6" }]
        """
    )
    deaths = [row[1].value for row in fight_odds(fight, SolveOptions(trials=trials)).tables[0].rows]
    assert max(deaths) - min(deaths) < (0.01 if trials else 1e-12)


def test_a_mass_battle_has_fewer_trials_unless_told():
    fight = staged('party = [{ hp = 1, damage = "9" }]\nfoes = [{ hp = 1, count = 100 }]')
    assert 10_000 < fight_odds(fight, SolveOptions()).trials < 50_000
