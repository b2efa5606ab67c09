"""One invented monster, in the styles that notes, wikis and converted books set a block in."""

import pytest

from hitdice.formats.bestiary.sources import read_source

FIELDS = {
    "Frequency": "Rare",
    "Armor Class": "5",
    "Move": '12"',
    "Hit Dice": "4+1",
    "No. of Attacks": "3",
    "Damage/Attack": "1-3/1-3/2-8",
    "Special Attacks": "Poison bite",
    "XP Value": "240",
}
NAME = "# Bog Cat\n\n"


def rows(form, between="\n", fields=None):
    return between.join(form.format(*each) for each in fields or FIELDS.items())


def across(fields):
    return "\n".join(f"|{rows(form, '|', fields)}|" for form in ("{0}", "---", "{1}"))


PLAIN = rows("- **{}:** {}")
STYLES = {
    "bold with no colon": NAME + rows("**{}** {}  "),
    "bullets between": NAME + rows("**{}** {}", " • "),
    "a callout": "> [!info] Bog Cat\n" + rows("> **{}** {}"),
    "dashes": NAME + rows("**{}** — {}"),
    "dots": NAME + rows("{} ........ {}"),
    "Dataview": NAME + rows("{}:: {}"),
    "definitions": NAME + rows("{}\n\n:   {}", "\n\n"),
    "headings": NAME + rows("#### {}\n{}", "\n\n"),
    "small capitals": NAME + rows("[{}:]{{.smallcaps}} {}"),
    "a forum": "[b]Bog Cat[/b]\n" + rows("[b]{}:[/b] {}"),
    "a wiki": "== Bog Cat ==\n" + rows("* '''{}:''' {}"),
    "a table's head": NAME + "| Property | Value |\n|--|--|\n" + rows("| {} | {} |"),
    "two tables": f"{NAME}{across([*FIELDS.items()][:4])}\n\n{across([*FIELDS.items()][4:])}",
    "subheadings": f"{NAME}## Overview\n\nA cat.\n\n## Game Statistics\n\n{PLAIN}",
    "a heading's attributes": f"## Bog Cat {{#cat .unnumbered}}\n\n{PLAIN}",
    "a picture": f"{NAME}![cat](cat.png)\n\n{PLAIN}",
    "tags": f"{NAME}#monster #beast\n\n{PLAIN}",
}


@pytest.mark.parametrize("style", STYLES)
def test_the_style_makes_no_difference(style):
    [cat] = read_source(f"{STYLES[style]}\n\nIt hunts at dusk.").monsters
    assert (cat.name, cat.ac, cat.hd, cat.xp) == ("Bog Cat", 15, "4+1", 240)
    assert [each.damage for each in cat.attacks] == ["1d3", "1d3", "2d4"]
    assert [each.split()[0] for each in cat.powers] == ["poison"]


@pytest.mark.parametrize(
    "line",
    [
        "Bog Cat AC 5/HD 4+1/hp 20/Dam 1d3/1d3/ML 8",
        "Bog Cat (AC5/HD4+1/MV 60'/120'/#AT2/D1-3/1-3/ML8)",
        "Bog Cat AC 5/HD 4+1, D 1-3/1-3",
        "Bog Cat (5AC/4HD+1/15THAC0/60'/2xClaw 1d3)",
    ],
)
def test_fields_may_be_parted_by_bare_slashes(line):
    [cat] = read_source(line, ac="descending").monsters
    assert (cat.name, cat.ac, cat.hd) == ("Bog Cat", 14, "4+1")
    assert [each.damage for each in cat.attacks] == ["1d3", "1d3"]


@pytest.mark.parametrize(
    ("gear", "weapons"),
    [("shield, mace +1, rope", ["mace"]), ("hp 9, mace", ["mace"]), ("magic weapons only", [])],
)
def test_a_weapon_that_is_only_named_is_its_attack(gear, weapons):
    [guard] = read_source(f"Guard: HD 2, AC 4 [15], {gear}").monsters
    assert [each.name for each in guard.attacks or ()] == weapons
    assert guard.doubts and "mace" not in " ".join(guard.unread)


@pytest.mark.parametrize("section", ["Combat", "Base Stats", "Game Information", "Bog Cat stats"])
def test_a_sections_heading_is_not_the_name(section):
    [cat] = read_source(f"{NAME}## {section}\n\n{PLAIN}").monsters
    assert cat.name == "Bog Cat"


@pytest.mark.parametrize("toughness", ["HD", "Level"])
def test_a_strange_row_of_a_padded_table_stays_apart_from_its_neighbours(toughness):
    fields = {toughness: 3, "AC": 14, "HP": 9, "Move": "30'", "d20 Bonus": "+2", "# Attacks": 2}
    [cat] = read_source(
        NAME + rows("| {:<10} | {:>4} |", fields=[*fields.items(), ("Damage", "d4")])
    ).monsters
    assert (cat.hd, cat.movement, cat.attack_bonus, len(cat.attacks)) == ("3", "30'", 2, 2)


@pytest.mark.parametrize(
    ("row", "doubted"),
    [
        ("Prowess: +3", ["attack bonus"]),
        ("Nerve: 7", ["morale"]),
        ("Nerve: 7\nMorale: 8", []),
        ("Dexterity: +3", []),
        ("Stealth skill: +3", []),
    ],
)
def test_a_number_under_a_strange_label_is_checked_if_a_stat_like_it_is_lacking(row, doubted):
    [cat] = read_source(f"{NAME}AC: 14\nHD: 3\n{row}\nDamage: 1d6").monsters
    assert [each.partition("may be its ")[2] for each in cat.doubts] == doubted


CLAW, BITE = "- Claw\n\t- +3 to attack\n\t- d4 damage", "- Bite\n\t- +3 to attack\n\t- d8 damage"


@pytest.mark.parametrize(
    ("below", "dice"),
    [
        ("Claw: +3 to hit, 1d4 damage.", ["1d4"]),
        ("## Actions\n**Claw.** Melee: +3 to hit, reach 5 ft. Hit: 3 (1d4+1) damage.", ["1d4+1"]),
        (f"## Attacks\n{CLAW}\n{BITE}", ["1d4"]),
        (
            f"## Attacks\nIt makes two claw attacks and a bite attack.\n\n{CLAW}\n{BITE}",
            ["1d4", "1d4", "1d8"],
        ),
        ("## Attacks\n- Claw (1d4)\n- Bite (1d8)", ["1d4"]),
    ],
)
def test_attacks_that_are_set_out_under_the_stats_are_read_and_checked(below, dice):
    [cat] = read_source(f"{NAME}AC: 14\nHD: 1\nMorale: 8\n\n{below}").monsters
    assert [each.damage for each in cat.attacks] == dice
    assert cat.attack_bonus == 3 or "+3" not in below
    assert "from its description" in cat.doubts[0]


@pytest.mark.parametrize(
    ("special", "powers"),
    [
        ("Normal weapon immunity.", ("harmed only by magic",)),
        ("Immune to sleep, fire & cold.", ("immunities fire/cold/sleep",)),
        ("Hold breath, swimmer.", ()),
    ],
)
def test_a_terse_list_of_specials(special, powers):
    table = f"| Monster | AC | HD | Special |\n|-|-|-|-|\n| Bog Cat | 14 | 3 | {special} |"
    [cat] = read_source(table).monsters
    assert cat.powers == powers


@pytest.mark.parametrize(
    ("fields", "dice", "powers"),
    [
        ("HD 3/D 1d6/ML 8/Special: poison", ["1d6"], ("poison",)),
        ("HD 3/D 1d6/SA poison/ML 8", ["1d6"], ("poison",)),
        ("HD 3/D 1d6/ML 8/regenerates 2/round", ["1d6"], ("regeneration 2",)),
        ("HD 3/2 claws 1d4/ML 8", ["1d4", "1d4"], ()),
        ("HD: 3/hp: 9/club 1d10/Save NM/ML: 8", ["1d10"], ()),
    ],
)
def test_words_after_a_bare_slash_are_a_field_of_their_own(fields, dice, powers):
    [cat] = read_source(f"Bog Cat: AC 14/{fields}").monsters
    assert (cat.hd, cat.morale, cat.powers) == ("3", 8, powers)
    assert [each.damage for each in cat.attacks] == dice


def test_what_stands_between_the_rows_of_a_block_is_read():
    def read(between):
        return read_source(f"Bog Cat\nHD: 4\nAC: 15\n{between}\nMorale: 9").monsters[0]

    assert read("Attack: touch (1d6)\nLife Drain: a hit drains one level").powers == ("drain",)
    assert read("Attack: touch (1d6)\nRegen: 2").powers == ("regeneration 2",)
    assert "A second Attack" in read("Attack: claw (1d6)\nAttack: bite (1d8)").doubts[0]
    assert read("Bite: +4 to hit, 1d8 + 1d6 fire damage").attacks[0].damage == "1d8"
    assert read("Lair 2d6").attacks is None


def test_the_last_rows_of_a_table_may_have_strange_labels():
    fields = {"HD": 4, "AC": 15, "Attack": "1d6", "Morale score": 9, "XP reward": 125}
    [cat] = read_source(NAME + rows("| {} | {} |", fields=fields.items())).monsters
    assert (cat.morale, cat.xp) == (9, 125)


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize(
    "below",
    [
        "2 Claws: +5 to hit, 1d4 damage\nBite: +5 to hit, 1d8 damage",
        "Claw (x2): +5 to hit, 1d4 damage\nBite: +5 to hit, 1d8 damage",
        "## Attacks\n- 2 claws (1d4)\n- Bite (1d8 + poison)",
        "## Attacks\n- Claw (1d4)\n- Claw (1d4)\n- Bite (1d8)",
    ],
)
def test_a_list_that_counts_its_attacks_is_one_round(gap, below):
    [cat] = read_source(f"{NAME}AC: 14\nHD: 3{gap}{below}").monsters
    assert [each.damage for each in cat.attacks] == ["1d4", "1d4", "1d8"]


def test_a_special_move_does_not_take_the_place_of_its_attack():
    told = "It attacks with its tusks for 2d4 damage.\n\nCharge: +2 to hit and 4d4 damage."
    [cat] = read_source(f"{NAME}AC: 14\nHD: 3\n\n{told}").monsters
    assert [each.damage for each in cat.attacks] == ["2d4"]


@pytest.mark.parametrize(
    ("above", "name"),
    [
        ("# Bog Cat\n## Lore\nIt eats eels.\n## Combat", "Bog Cat"),
        ("Bog Cat\n\n**Base Stats**", "Bog Cat"),
        ("# Goblins\n## General", "General"),
    ],
)
def test_the_name_above_some_sections(above, name):
    assert read_source(f"{above}\nAC 14, HD 4, Att claw (1d6)").monsters[0].name == name


@pytest.mark.parametrize(
    ("line", "hd", "dice"),
    [
        ("AC 14, HD 4, #AT 3, D d3/d3/d6", "4", ["1d3", "1d3", "1d6"]),
        ("AC 14/HD 4/#AT 3/D d3/d3/d6", "4", ["1d3", "1d3", "1d6"]),
        ("AC 14/AC 10 in human form, HD 4, D 2d4", "4", ["2d4"]),
        ("AC 14, HD 4/hp 18, Att claw (1d4)/bite (1d8), CL 5/XP 240", "4", None),
        ("AC 14/HD 1/2, Att spear (1d4)", "1/2", ["1d4"]),
    ],
)
def test_slashes_within_a_value_part_no_fields(line, hd, dice):
    [cat] = read_source(f"Bog Cat: {line}").monsters
    assert (cat.name, cat.ac, cat.hd, cat.unread) == ("Bog Cat", 14, hd, ())
    assert dice in (None, [each.damage for each in cat.attacks])


def test_monsters_may_follow_one_another_in_one_table_of_labels_and_values():
    fields = [("Name", "Orc"), ("AC", 13), ("HD", 1), ("Move", 9), ("Name", "Imp"), ("AC", 12)]
    fields += [("HD", 2), ("Move", 6), ("Notes", "Only harmed by magic weapons")]
    orc, imp = read_source(rows("| {} | {} |", fields=fields)).monsters
    assert (orc.name, imp.name, imp.powers) == ("Orc", "Imp", ("harmed only by magic",))


@pytest.mark.parametrize(
    "more", [", hp 4, scimitar, dagger", "\n\nRage: +2 to hit and 1d4 extra damage when hurt."]
)
def test_a_lesser_weapon_or_a_bonus_is_not_taken_for_its_attack(more):
    assert read_source(f"Bog Cat: AC 14, HD 1{more}").monsters[0].attacks is None
