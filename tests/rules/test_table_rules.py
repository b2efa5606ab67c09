"""Saved encounters, questions of degree, magic, weapons, saves and encumbrance."""

from collections import Counter
from itertools import product

import pytest
from gm import Table

from hitdice.campaign import perform, read_line
from hitdice.errors import Refused
from hitdice.formats.scenario.building import stage
from hitdice.formats.scenario.file import Scenario
from hitdice.rulebooks.table import reference
from hitdice.rulebooks.table.spells import Spellbook
from hitdice.rules.core import WEEK, Attack, by_the_book, systems, vary
from hitdice.rules.fight.encounters import Encounter, encounter_named
from hitdice.rules.fight.state import Fight

TENS = "--scores 10,10,10,10,10,10"
ANN = f"add Ann --class fighter {TENS}"
ADA = f"add Ada --class magic-user {TENS}"
ROOM = (
    'prepare "Guard room" Goblin --count 2d4 --hd 1-1 --hp 5,2 --ac 13',
    'prepare "guard room" Ogre --hd 4+1',
)


def refused(table, line, reason):
    with pytest.raises(Refused, match=reason):
        table.do(line)


def test_an_encounter_is_off_the_table_and_secret():
    table = Table("classic", ANN)
    step = perform(table.world, read_line(ROOM[0]))
    assert step.world.creatures == table.world.creatures
    assert [each.public for each in step.story] == [False]
    assert not step.world.first(Encounter).panel(step.world).public


def test_starting_an_encounter_rolls_its_numbers_and_keeps_it():
    table = Table("classic", ANN, *ROOM, "fight Guard room --rolls 3,10")
    assert [each.health.hp for each in table.world.group("foes")] == [5, 2, 5, 11]
    assert len(table.world.first(Fight).order) == 5
    refused(table, "join Guard room", "on the table already")
    table.do("join Guard room --rolls 2 --overrule")
    assert len(table.world.first(Fight).order) == 8
    table.do("discard guard-room")
    refused(table, "encounter Guard room", "no saved encounter")


def test_an_encounter_named_after_its_monster_is_not_brought_on_twice():
    table = Table("classic", ANN, "prepare Ogre Ogre --hd 4", "encounter Ogre", "fight Ogre")
    assert [each.name for each in table.world.creatures] == ["Ann", "Ogre"]
    table.do("rename Ogre Grum")
    assert str(encounter_named(table.world, "ogre")) == "Ogre"


def test_the_sheets_of_an_encounter_follow_the_rules_in_force():
    table = Table("wounds", ANN, *ROOM, "setting monsters classic")
    foes = stage(Scenario(), (), table.world, "guard room").setting.foes
    assert [(each.sheet.name, each.sheet.hp) for each in foes[-3:]] == [
        ("Goblin 7", 5),
        ("Goblin 8", 2),
        ("Ogre", None),
    ]
    assert {each.rules.name for each in foes} == {"classic"}


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("", "how tough"),
        ("--hd many", "not a number of hit dice"),
        ("--hd 1 --count 1d4-1", "1 or more"),
        ("--hd 1 --count 9000", "500"),
        ("--hd 1 --hp 3,x", "x"),
        ("--hd 1 --health wound", "did you mean wounds"),
    ],
)
def test_a_fault_in_an_encounter_is_found_when_it_is_saved(options, reason):
    refused(Table("classic", ANN), f"prepare Den Rat {options}", reason)


def test_the_five_degrees():
    table = Table("classic", ANN, "set Ann dex 16")
    in_36 = {"very bad": 1, "bad": 9, "mixed": 16, "good": 9, "very good": 1}
    assert table.preview("degree").verdicts == pytest.approx({k: n / 36 for k, n in in_36.items()})
    shifted = table.preview("degree --by Ann --ability dex").verdicts
    assert shifted["very good"] == pytest.approx(6 / 36)


def counts(score, dice):
    totals = map(sum, product(range(1, 7), repeat=dice))
    made = Counter(-1 if total > 2 * score else score // total for total in totals)
    return {count: times / 6**dice for count, times in made.items()}


@pytest.mark.parametrize("dice", [3, 4, 5])
def test_successes_against_a_score(dice):
    verdicts = Table("classic", ANN).preview(f"successes Ann wis --dice {dice}").verdicts
    assert {int(k.split()[0]): p for k, p in verdicts.items()} == pytest.approx(counts(10, dice))


def test_a_contest_compares_counts_and_wounds_tell():
    table = Table("wounds", ANN, ADA, "set Ann str 15", "set Ada dex 8", "damage Ann 1 --spend 0")
    expected = Counter()
    for (ours, p), (theirs, q) in product(counts(13, 3).items(), counts(8, 3).items()):
        expected["tie" if ours == theirs else "Ann wins" if ours > theirs else "Ada wins"] += p * q
    assert table.preview("contest Ann Ada str --against dex").verdicts == pytest.approx(expected)


@pytest.mark.parametrize("verb", ["read", "detect"])
def test_magic_at_will_takes_ten_minutes_and_a_spell_none(verb):
    table = Table("classic", ANN, ADA)
    start = table.world.clock
    refused(table, f"{verb}-magic Ann", "Only a magic-user")
    refused(table, f"{verb}-magic Ada --time 9min", "10 minutes or more")
    refused(table, f"{verb}-magic Ada --cast", "does not know")
    table.do(f"{verb}-magic Ada --wait", f"learn Ada {verb} magic --components chalk")
    assert "using chalk" in table.do(f"{verb}-magic Ada --cast")
    assert table.world.clock - start == 600


def test_a_scroll_costs_coin_and_weeks_by_its_level():
    table = Table("classic", ADA, "learn Ada Web --level 2", "give Ada gp 150", "give party gp 49")
    refused(table, "scribe Ada web", "costs 200 gp")
    refused(table, "scribe Ada Wbe", "has learned")
    table.do("give party gp 1", "scribe Ada web", f"wait {2 * WEEK - 1}s")
    assert table.world.stock("gp", table["Ada"]) == table["Ada"].pack.count("scroll of Web") == 0
    refused(table, "read-magic Ada", "is writing a scroll of Web")
    table.do("wait 1s")
    assert table["Ada"].pack.count("scroll of Web") == 1


def test_only_a_magic_user_writes_scrolls():
    refused(Table("classic", ANN, "learn Ann Web"), "scribe Ann Web", "Only a magic-user")


PAIRS = (
    "Detect Magic=Sense Magic; Lock Tight=Holdfast Portal; Will-o-Wisp=Glimmerlight; "
    "Knock Knock=Unbind Portal; Oh There It Is=Expose Hidden; Take That, You Fiend=Vexing Smite; "
    "Vorpal Blade=Keen Edge; Oh-Go-Away=Repulse Foe; Teacher=Instruct; "
    "Hocus Pocus=Ensorcel Staff; Sleep=Slumber"
)


def test_spell_names_in_either_direction_with_a_pair_of_ones_own():
    table = Table("classic", "setting spell_names.Sleep Slumber")
    for pair in PAIRS.split("; "):
        for one, other in (names := pair.split("="), names[::-1]):
            table.do(f"spell {one.lower().replace(',', '')}")
            assert table.verdict == other


def test_a_spell_is_one_spell_under_both_names_and_shown_as_the_campaign_chooses():
    table = Table("classic", ADA, "learn Ada knock knock", "learn Ada Unbind Portal --level 2")
    table.do("rename Ada Ida")

    def shown():
        return [(e.text, e.note) for e in table.world.first(Spellbook).panel(table.world).rows]

    assert shown() == [("Unbind Portal", "level 2")]
    table.do("setting shown_names original")
    assert shown() == [("Knock Knock", "level 2")]
    table.do("forget Ida unbind portal")
    assert not table.world.ongoing


WEAPONS = (
    "dagger 1d4 1d3; short sword 1d6 1d8; long sword 1d8 1d12; broad sword 2d4 1d6+1; "
    "bastard sword 2d4 2d8; two-handed sword 1d10 3d6; hand axe 1d6 1d4; battleaxe 1d8 1d8; "
    "spear 1d6 1d8; halberd 1d10 2d6; club 1d6 1d3; staff 1d6 1d6; mace 1d6+1 1d6; "
    "flail 1d6+1 2d4; morning star 2d4 1d6+1; bow 1d6 1d6; light crossbow 1d4+1 1d4+1"
)


def test_weapon_damage_by_the_size_of_the_target():
    table = Table("classic", ANN, "add Rat --hd 1", "add Ogre --hd 4 --large")
    ann = table["Ann"]
    for row in WEAPONS.split("; "):
        name, *dice = row.rsplit(" ", 2)
        guards = (each.system.guard(each) for each in (table["Rat"], table["Ogre"]))
        assert [ann.system.blow(ann, Attack(name), guard).damage for guard in guards] == dice


@pytest.mark.parametrize(
    ("setting", "weapon", "to_hit", "damage"),
    [
        ("dex-to-hit", "club", 1, 3),
        ("dex-to-hit", "bow", 1, 3),
        ("basic", "club", 3, 3),
        ("basic", "bow", 1, 0),
    ],
)
def test_which_score_helps_an_attack(setting, weapon, to_hit, damage):
    table = Table("classic", ANN, "set Ann str 18", "set Ann dex 13", f"setting bonuses {setting}")
    table.do("add Post --hp 20 --hd 1 --ac 15")
    line = f"attack Ann Post --weapon {weapon}"
    assert table.preview(line).verdicts["hit"] == pytest.approx((6 + to_hit) / 20)
    table.do(f"{line} --rolls 20,2")
    assert table["Post"].health.hp == 18 - damage


@pytest.mark.parametrize(
    ("who", "danger", "needs"),
    [
        (f"--class fighter {TENS}", "poison", 14),
        (f"--class fighter {TENS}", "paralysis", 12),
        (f"--class fighter {TENS} --primes con", "paralysis", 14),
        (f"--class fighter {TENS} --primes con", "poison", 12),
        (f"--class fighter {TENS} --level 11", "fear", 4),
        (f"--class fighter {TENS} --level 12", "fear", 4),
        (f"--class cleric {TENS}", "poison", 13),
        (f"--class cleric {TENS}", "disease", 15),
        (f"--class cleric {TENS} --level 13", "disease", 4),
        ("--class thief --scores 10,10,10,16,10,10", "traps", 9),
        ("--class thief --scores 10,10,10,16,10,10", "breath", 11),
        (f"--class thief {TENS} --level 12", "fear", 5),
        (f"--class magic-user {TENS}", "arcane magic", 11),
        (f"--class magic-user {TENS}", "divine magic", 13),
        ("--class magic-user --scores 10,10,10,10,10,3", "cha", 18),
        ("--hd 1/2", "death", 18),
        ("--hd 1-1", "death", 18),
        *((f"--hd {n}", "death", e) for n, e in enumerate((17, 16, 14, 13, 12, 11, 9, 8), 1)),
        *((f"--hd {n}", "death", e) for n, e in enumerate((6, 5, 4, 3, 3), 9)),
    ],
)
def test_what_a_save_needs(who, danger, needs):
    verdicts = Table("classic", f"add X {who}").preview(f'save X "{danger}"').verdicts
    assert sum(p for k, p in verdicts.items() if "pass" in k) == pytest.approx((21 - needs) / 20)


def test_the_ability_behind_each_danger():
    saved_by = {
        "str": "paralysis,constriction",
        "dex": "breath,traps",
        "con": "disease,poison,energy drain",
        "int": "arcane magic,illusion",
        "wis": "divine magic,confusion,gaze,polymorph,petrification",
        "cha": "death,charm,fear",
    }
    for ability, dangers in saved_by.items():
        table = Table("classic", "add X --hd 1", f"set X {ability} 18")
        for danger in dangers.split(","):
            assert "(14 or more)" in table.do(f'save X "{danger}"')


@pytest.mark.parametrize(
    ("gear", "points", "feet"),
    [
        *(
            ((f"give Ann rocks {items}",), points, feet)
            for points, feet, ends in (
                (0, 120, (1, 5)),
                (1, 120, (6, 10)),
                (2, 90, (11, 15)),
                (3, 60, (16, 20)),
                (4, 30, (21, 60)),
            )
            for items in ends
        ),
        (("give Ann rocks 4", "give Ann torch 6"), 0, 120),
        (("give Ann rocks 4", "give Ann torch 7"), 1, 120),
        (
            (
                "give Ann rocks 2",
                "give Ann rations 7",
                "give Ann arrows 20",
                'give Ann "iron spikes" 12',
            ),
            0,
            120,
        ),
        (("give Ann rocks 5", "give Ann backpack", "give Ann clothes"), 0, 120),
        (("give Ann gp 599",), 0, 120),
        (("give Ann gp 300", "give Ann sp 300"), 1, 120),
        (("give Ann ladder 2 --oversized",), 2, 90),
        (("set Ann armour leather",), 0, 120),
        (("set Ann armour chain",), 1, 120),
        (("set Ann armour plate",), 2, 90),
        (("set Ann armour chain", "give Ann rocks 21"), 5, 0),
        (("set Ann armour plate", "give Ann rocks 21"), 6, 0),
    ],
)
def test_encumbrance_and_movement(gear, points, feet):
    ann = Table("classic", ANN, *gear)["Ann"]
    assert (ann.encumbrance, ann.system.movement(ann)) == (points, f"{feet} ft")


@pytest.mark.parametrize("system", systems())
def test_the_reference_gives_the_numbers_in_force(system):
    rules = vary(by_the_book(system).variant, {"scroll_gp": 250, "table.initiative": "side"}).rules
    for words in (reference.text(rules), reference.brief(rules)):
        assert "250 gp" in words
        assert "1d6 for each side" in words
