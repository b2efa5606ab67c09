"""Stats that are told in sentences, and wrapped lines. Every monster here is invented."""

import pytest

from hitdice.formats.bestiary.sources import read_source


def read(text):
    [monster] = read_source(text).monsters
    return monster


def gloam(told):
    stats = "HD 3d8, HP 11, AC 15, MV 30 ft. Its saves are physical"
    return read(f"**Gloam:** _(This neutral creature's vital stats are {stats}. {told} XP: 40+3)_")


def damages(routine):
    return [each.damage for each in routine]


def test_vital_stats_are_a_stat_line():
    monster = gloam("It hides by day.")
    assert (monster.name, monster.hd, monster.hp, monster.ac) == ("Gloam", "3", (11,), 15)
    assert (monster.dialect, monster.attack_bonus, monster.xp) == ("Castles & Crusades", 3, 40)
    assert "It hides by day." in " ".join(monster.text)


@pytest.mark.parametrize(
    ("told", "usual", "other"),
    [
        ("It attacks with a horn for 1 point of damage.", ["1"], []),
        (
            "It attacks with two paws for 1d4 damage each and a bite for 1d8+1 damage.",
            ["1d4", "1d4", "1d8+1"],
            [],
        ),
        (
            "It attacks with a club for 1d8 damage or by butting with its head for 2d6 damage.",
            ["1d8"],
            [["2d6"]],
        ),
    ],
)
def test_attacks_in_a_sentence_are_to_be_checked(told, usual, other):
    monster = gloam(told)
    assert (damages(monster.attacks), [*map(damages, monster.alternatives)]) == (usual, other)
    assert "from its description" in monster.doubts[0]


def test_people_have_their_level_and_their_weapons():
    monster = read(
        "Reavers x 4: (They are 3rd level, human fighters whose vital stats are HP 5 per level, "
        'AC 14. They have mail, war pick [+4 to +5 "to hit"; 1d8+1 damage], and short bow '
        '[+3 "to hit"; 1d6 damage].)'
    )
    assert (monster.name, monster.count, monster.hd, monster.hp) == ("Reavers", "4", "3", (15,))
    [pick], [[bow]] = monster.attacks, monster.alternatives
    assert (monster.attack_bonus, pick.name, pick.damage) == (4, "war pick", "1d8+1")
    assert (bow.name, bow.bonus) == ("short bow", -1)


@pytest.mark.parametrize(
    ("told", "power"),
    [
        ("Its bite injects venom for 2d4 additional damage, save negates.", "poison damage=2d4"),
        ("One who is bitten must save vs. poison or take another 2d6 damage.", "poison damage=2d6"),
        ("Anyone but a gnome [they are immune] who is bitten is paralysed.", "paralysis"),
    ],
)
def test_a_power_in_a_sentence(told, power):
    assert gloam(f"It attacks with a bite for 1d4 damage. {told}").powers == (power,)


def test_a_list_of_attacks_may_be_wrapped_over_three_lines():
    monster = read(
        "Gloam: Init +0; Atk horn +5+deed die melee (2d4+deed die) or tail\n"
        "+4 melee (1d6) or hoof +3\nmelee (1d3); AC 18; HD 5d8; MV 30'; Act 1d20; AL C."
    )
    assert (monster.name, damages(monster.attacks), monster.attack_bonus) == ("Gloam", ["2d4"], 5)


@pytest.mark.parametrize(
    ("attacks", "usual"),
    [
        ("3 x Stamp (d8) / Beam (d10)", ["1d8"] * 3),
        ("2 x Claw (d4) / 1 x Bite (d6)", ["1d4", "1d4", "1d6"]),
        ("Coil (d10) + 2 x Spit (d8)", ["1d10", "1d8", "1d8"]),
    ],
)
def test_a_labelled_cell_may_span_a_table(attacks, usual):
    monster = read(
        "## Gloam\n<table><tr><td>Level: 3</td><td>Armour: 14</td></tr>"
        f'<tr><td colspan="2">Attacks: {attacks}</td></tr></table>'
    )
    assert damages(monster.attacks) == usual
    assert " ".join(monster.text).count(attacks) == 1
