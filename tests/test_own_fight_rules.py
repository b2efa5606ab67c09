"""The tutorial's traits, move, effect and spell, loaded together, under every health system."""

import json
from fractions import Fraction
from math import sqrt
from pathlib import Path

import pytest
from gm import Table
from trials import SYSTEMS, staged

from hitdice import plugins
from hitdice.engine.solve_options import SolveOptions
from hitdice.formats.reference import books
from hitdice.solvers.fight import fight_odds

EXAMPLES = Path(__file__).parent.parent / "examples"
NAMES = ("follow_through", "sunder", "sure_hits", "fire_flask", "dread")
# Hits on 11 or more, and any hit fells. Of two such, the first to strike wins 2 times in 3.
COIN = {"hd": 1, "hp": 1, "ac": 11, "attack": 0, "damage": "50"}
SHIELDED = COIN | {"shield": True}
TRIALS = 4000


@pytest.fixture(scope="module", autouse=True)
def examples():
    paths = [EXAMPLES / f"{name}.py" for name in NAMES]
    plugins.load(paths)
    yield
    for path in paths:
        plugins.unload(path)


def fight(health, hero, *foes, **keys):
    keys = {"health": health, "initiative": "alternate", "target": "first"} | keys
    lines = [f"{key} = {json.dumps(value)}" for key, value in keys.items()]
    if health == "ostravia":
        lines.append("rules.ostravia.aware_target = 11")
    for at, sheet in enumerate((hero, *foes)):
        lines += ["[[foes]]" if at else "[[party]]", f'name = "{"ABC"[at]}"']
        lines += [f"{key} = {json.dumps(value)}" for key, value in sheet.items()]
    return staged("\n".join(lines))


FIGHTS = {
    # A hit is followed by one at 1/4, or else the last foe strikes first: 1/4 + 3/4 × 1/3 = 1/2.
    # After a miss both foes must miss, so x = 1/2 × 1/2 + 1/2 × 1/4 × x.
    "follow through": ((COIN | {"powers": ["follow through 5"]}, COIN, COIN), {}, Fraction(2, 7)),
    # The foe hits 19 times in 20. With no shield u = 1/2 + u/40, which is 20/39.
    # With one, x = 1/2 + 19/40 × u + x/40.
    "sunder": (
        (SHIELDED, COIN | {"attack": 12}),
        {"house_rules": ["sunder", "crits"]},
        Fraction(1160, 1521),
    ),
    # Whoever is first wins, and the party is first on 21 pairs of d6 in 36.
    "sure hits": (
        (COIN, COIN),
        {"house_rules": ["sure hits"], "initiative": "side"},
        Fraction(7, 12),
    ),
    # The foe has one attack before it burns.
    "fire flask": ((COIN | {"powers": ["fire flask 50"]}, COIN), {}, Fraction(1, 2)),
    # 1d4 + 1 reaches 5 hit dice 1 time in 4. Otherwise the foe strikes first: 1/4 + 3/4 × 1/3.
    "dread": ((COIN | {"spells": ["dread"]}, COIN | {"hd": 5}), {}, Fraction(1, 2)),
    # The hero must be first twice. In round 1 B falls, and then C and the hero lose their shields.
    "together": (
        (SHIELDED, COIN, SHIELDED),
        {"house_rules": ["sure hits", "follow through", "sunder"], "initiative": "side"},
        Fraction(7, 12) ** 2,
    ),
}


@pytest.mark.parametrize("health", SYSTEMS)
@pytest.mark.parametrize("name", FIGHTS)
def test_each_is_solved_and_simulated(name, health):
    creatures, keys, wins = FIGHTS[name]
    setting = fight(health, *creatures, **keys)
    exact = fight_odds(setting, SolveOptions())
    assert not exact.trials
    assert exact.headlines["party"].value == pytest.approx(float(wins))
    simulated = fight_odds(setting, SolveOptions(trials=TRIALS, seed=1))
    assert simulated.trials == TRIALS
    assert abs(simulated.headlines["party"].value - wins) < 4 * sqrt(wins * (1 - wins) / TRIALS)


def marks(creature):
    return [each.text for each in creature.summary.marks]


def fighting(health, house_rules, options=""):
    """Ada is up, against two rats."""
    return Table(
        health,
        f'setting house_rules "{house_rules}"',
        "setting initiative alternate",
        f'add Ada --hd 1 --side party --attack 0 --attacks "club 50" {options}',
        'add Rat --hd 1 --hp 1 --ac 11 --attacks "bite 50" --count 2',
        "fight",
    )


@pytest.mark.parametrize("health", SYSTEMS)
def test_a_second_attack_follows_at_a_penalty(health):
    table = fighting(health, "follow through")
    assert "follow through" in marks(table["Ada"])
    assert "follow through" not in marks(table["Rat 1"])
    if health == "ostravia":
        table.do("setting aware_target 11")
    said = table.do("habit rats spend 0 --overrule", "hit rat1 --rolls 12,12")
    assert "Ada hits Rat 1" in said
    assert "Ada misses Rat 2" in said


@pytest.mark.parametrize("health", SYSTEMS)
@pytest.mark.parametrize(("answer", "stands"), [("yes", True), ("no", False)])
def test_a_sure_hit_breaks_the_shield_or_its_bearer(health, answer, stands):
    table = fighting(health, "sure hits, sunder", "--shield")
    assert {"sure hits", "sunder"} <= set(marks(table["Ada"]))
    table.do("habit Ada spend 0 --overrule", f"attack rat1 Ada --sunder {answer}")
    assert table["Ada"].standing == stands
    assert table["Ada"].sheet.shield != stands


@pytest.mark.parametrize(("gear", "left"), [("", 15), ("--armour leather --shield", 17)])
def test_armour_comes_off_a_sure_hit(gear, left):
    table = fighting("classic", "sure hits", f"--hp 20 {gear}")
    table.do('attack rat1 Ada --weapon "bite 5"')
    assert table["Ada"].health.hp == left


def test_a_flask_burns_twice_and_is_back_the_next_day():
    table = Table("classic", 'add Ada --hd 1 --powers "fire flask 3"', "add Ogre --hd 4 --hp 20")
    table.do('use "throw flask" Ogre --by Ada')
    assert (marks(table["Ada"]), marks(table["Ogre"])) == (["fire flask: thrown"], ["burning"])
    table.do("wait 24h")
    assert (marks(table["Ada"]), marks(table["Ogre"])) == (["fire flask"], [])
    assert table["Ogre"].health.hp == 14


@pytest.mark.parametrize("health", SYSTEMS)
def test_a_flask_and_a_spell_are_played(health):
    table = fighting(health, "crits, cleave", '--powers "fire flask 50" --spells dread')
    assert {"fire flask", "spells: dread"} <= set(marks(table["Ada"]))
    table.do('use "throw flask" rat1', "next --round")
    assert not table["Rat 1"].standing
    assert "The fight is over" in table.do("cast Ada dread")
    assert "terrified" in marks(table["Rat 2"])


@pytest.mark.parametrize("health", SYSTEMS)
def test_they_are_previewed(health):
    options = '--shield --powers "fire flask" --spells dread'
    table = fighting(health, "sure hits, follow through, sunder", options)
    assert table.preview("hit rat1").verdicts == {"2 hits": pytest.approx(1)}
    for answer, harmed in (("yes", 0), ("no", 1)):
        fates = {e.name: e for e in table.preview(f"attack rat1 Ada --sunder {answer}").fates}
        assert fates["Ada"].harmed == pytest.approx(harmed)
    table.do("add Ogre --hd 5")
    fates = {each.name: each for each in table.preview("cast Ada dread Ogre").fates}
    assert fates["Ogre"].marks == {"terrified": pytest.approx(1 / 4)}
    fates = {each.name: each for each in table.preview('use "throw flask" rat1').fates}
    assert fates["Rat 1"].marks == {"burning": 1}


def test_they_appear_in_the_rules():
    rulebooks = books()
    assert "`burns` 1d6" in rulebooks["powers"].topics["fire flask"]
    assert "armour comes off the damage" in rulebooks["house-rules"].topics["sure hits"]
    assert "run away" in rulebooks["spells"].topics["dread"]
