"""Every exact figure, against the single-world runner enumerated over whole states."""

from functools import partial

import pytest
from twin import enumerated, fight_of, whole_fight

from hitdice.engine import advised, best_play, odds
from hitdice.engine.solve_options import SolveOptions
from hitdice.solvers.fight import fight_odds
from hitdice.solvers.fight.odds import prepared
from hitdice.solvers.fight.setup import holder

PAIR = """
[[party]]
name = "Ada"
hd = "1d2"
ac = 12
damage = "1d3"
medical = true
[[party]]
name = "Bo"
hd = "1"
hp = 2
damage = "2"
"""
ONE = '[[party]]\nname = "Ada"\nhd = "1d4"\nac = 12\ndamage = "1d4"\n'
ORC = '[[foes]]\nname = "Orc"\nhd = "1d2"\nac = 11\ndamage = "1d3"\n'
RATS = '[[foes]]\nname = "Rat"\ncount = 2\nhd = "1"\nhp = 2\nac = 10\ndamage = "1d2"\nmorale = 6\n'
CLAWS = '[[foes]]\nname = "Cat"\nhd = "1"\nhp = 3\nac = 12\nattacks = "2 claw 1d2, bite 1"\n'
COINS = '[rules]\ninitiative_die = "1d3"\nside_initiative_die = "1d2"\n'
SHORT = '[rules]\nweeks = "1"\nscore_loss = false\n'
FRAIL = "[rules]\nlethal = 3\nnonlethal = 3\nmonster_lethal = 2\n"
IN_TURN = 'initiative = "alternate"\n'
WOUNDS = f'health = "wounds"\n{IN_TURN}'
ORCS = f'health = "olog"\n{IN_TURN}'
FEEBLE = '[[foes]]\nname = "Rat"\nhd = "1"\nhp = 3\nac = 12\ndamage = "1"\n'

FIGHTS = {
    "rolled initiative": f'initiative = "individual"\n{ONE}{RATS}{COINS}',
    "side initiative, surprise": f'initiative = "side"\nsurprise = "rolled"\n{ONE}{RATS}{COINS}',
    "random targets, morale": f"{IN_TURN}{PAIR}{RATS}",
    "weakest": f'{IN_TURN}target = "weakest"\n{PAIR}{RATS}',
    "first, but foes at random": f'{IN_TURN}target = "first"\nfoes_target = "random"\n{PAIR}{RATS}',
    "three attacks at random": f"{IN_TURN}{PAIR}{CLAWS}",
    "three attacks on the weakest": f'{IN_TURN}target = "weakest"\n{PAIR}{CLAWS}',
    "a party that flees": f"{IN_TURN}flee_below = 0.6\n{PAIR}{ORC}",
    "a party with morale": f"{IN_TURN}{PAIR}morale = 7\n{ORC}",
    "one is already down": f"{WOUNDS}{PAIR}state = {{ filled = 3 }}\n{ORC}{SHORT}",
    "wounds and a healer": f"{WOUNDS}{PAIR}{ORC}{SHORT}",
    "wounds, mercy and flight": (
        f"{WOUNDS}mercy = true\nflee_below = 0.5\nmaul = 0.5\n{PAIR}{ORC}{SHORT}"
    ),
    "rested": f'health = "rested"\n{IN_TURN}{ONE}{RATS}',
    "olog": f"{ORCS}{ONE}hp = 2\n{FEEBLE}",
    "olog, a virtue that is spent and comes back": (
        f'{ORCS}{ONE}hp = 2\nstate = {{ virtues = "Zeal" }}\n{FEEBLE}'
        '[rules.virtues.Zeal]\nrerolls = ["attack"]\n'
    ),
    "ostravia, runners caught": (
        f'health = "ostravia"\n{IN_TURN}surprise = "foes"\nflee_below = 0.5\n{ONE}{RATS}{FRAIL}'
    ),
    "ostravia, diving": f'health = "ostravia"\n{IN_TURN}{ONE}{ORC}{FRAIL}diving = true\n',
}


@pytest.mark.parametrize("name", FIGHTS)
def test_every_figure_is_the_twins(name):
    fight = fight_of(FIGHTS[name])
    answer, (headlines, rows) = fight_odds(fight, SolveOptions()), enumerated(fight)
    assert not any(each.interval for each in answer.headlines.values())
    found = {name: answer.headlines[name].value for name in headlines}
    assert found == pytest.approx(headlines, abs=1e-9)
    for (_, *cells), expected in zip(answer.tables[0].rows, rows, strict=True):
        assert [each.value for each in cells] == pytest.approx(expected, abs=1e-9)


STOUT = '[[party]]\nname = "Ada"\nhd = "3d4"\nac = 12\ndamage = "1d4"\nspend = "best"\n'
SPENT = '[[foes]]\nname = "Orc"\nhd = "1d4"\nac = 11\ndamage = "1d4"\n'
# The twin's solver would choose for everyone, so these foes have no choice to make.
NO_DICE = "state = { dice = 0 }\n"
CHOICES = {
    "spend": f"{WOUNDS}{STOUT}{SPENT}{NO_DICE}",
    "spend, by two struck at random": (
        f"{WOUNDS}{STOUT.replace('3d4', '1d2')}count = 2\nstate = {{ filled = 1 }}\n"
        f"{SPENT.replace('1d4', '1d2')}{NO_DICE}[rules]\nadvised_risk = 0.6\n"
    ),
    "dive": (
        f'health = "ostravia"\n{IN_TURN}{ONE}dive = "best"\n{ORC}state = {{ may_dive = false }}\n'
        f"{FRAIL}diving = true\n"
    ),
}


@pytest.mark.parametrize("name", CHOICES)
def test_best_play_is_the_twins(name):
    fight = fight_of(CHOICES[name])
    rule = partial(whole_fight, prepared(fight))
    best = best_play(rule, None, bool, lambda end: holder(*end) == "party")
    advice = odds(rule, policy=advised).map(lambda end: holder(*end))
    assert best.value > advice["party"] + 1e-4
    assert fight_odds(fight, SolveOptions()).outcomes["party"].value == pytest.approx(
        best.value, abs=1e-10
    )
