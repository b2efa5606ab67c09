"""Stat lines in each dialect. Every monster here is invented."""

import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from monster_texts import BLOCK, BLOCKS, LINES

from hitdice.dice.notation import parse
from hitdice.errors import Refused
from hitdice.formats.statlines import AmbiguousAC, Attack, read_monsters


def one(text, **options):
    [monster] = read_monsters(text, **options)
    return monster


def gist(monster):
    damage = " ".join(attack.damage or "-" for attack in monster.attacks or ())
    return monster.name, monster.count, monster.ac, monster.hd, damage, monster.morale


@pytest.mark.parametrize(("text", "expected"), (LINES | BLOCKS).items(), ids=lambda x: str(x)[:12])
def test_each_dialect(text, expected):
    assert gist(one(text)) == expected


@pytest.mark.parametrize("width", range(28, 80, 3))
def test_a_wrapped_line_reads_the_same(width):
    for text, expected in LINES.items():
        assert gist(one(textwrap.fill(text, width, break_on_hyphens=False))) == expected


@pytest.mark.parametrize(
    "between", ["\n", "\n\n", "\r\n\r\nThe passage bends. It is damp.\r\n\r\n"]
)
def test_a_page_of_lines(between):
    assert list(map(gist, read_monsters(between.join(LINES)))) == list(LINES.values())


def test_a_page_of_blocks():
    assert list(map(gist, read_monsters("\n\n".join(BLOCKS)))) == list(BLOCKS.values())


def test_lines_inside_prose():
    page = (
        "The door has AC 5. Three rooks (AC 7; HD 1; hp 5, 4, 3; #AT 1; D 1-4; ML 8) nest here.\n"
        "Under them sleeps a mule (AC 8; HD 2; hp 9; #AT 1; D 1-3; ML 6). It is lame."
    )
    rooks, mule = read_monsters(page)
    assert (gist(rooks), rooks.hp) == (("rooks", "3", 12, "1", "1d4", 8), (5, 4, 3))
    assert gist(mule) == ("mule", None, 11, "2", "1d3", 6)


def test_a_table_with_a_monster_in_each_row():
    table = "Name\tAC\tHD\tDamage\tML\nRook\t7 [12]\t1\t1d4\t8\nMule\t8 [11]\t2\t1d3\t6"
    assert list(map(gist, read_monsters(table))) == [
        ("Rook", None, 12, "1", "1d4", 8),
        ("Mule", None, 11, "2", "1d3", 6),
    ]


@pytest.mark.parametrize(
    "text",
    ["Rook: AC 7, HD 1", "Rook: HD 1; AC 7; Save 17; CL/XP 1/15", "Rook: AC 10, HD 1, #AT 1"],
)
def test_a_lone_ac_that_could_run_either_way_is_asked_about(text):
    with pytest.raises(AmbiguousAC, match=r"Rook has AC .* --ac ascending"):
        read_monsters(text)


@pytest.mark.parametrize(
    ("options", "ac"),
    [({"ac": "ascending"}, 7), ({"ac": "descending"}, 12), ({"dialect": "ad&d"}, 13)],
)
def test_the_user_can_say_which_way(options, ac):
    assert one("Rook: AC 7, HD 1", **options).ac == ac
    assert one("Rook: AC 7 [12], HD 1", **options).ac == 12


def test_a_levelled_character_with_a_choice_of_weapons():
    guard = one("Odo (Ftr3): HP 15; AC 4[15]; Atk +1 axe (1d8+1) or bow x2 (1d6); Save 12")
    assert (guard.character_class, guard.level, guard.hd, guard.hp) == ("fighter", 3, None, (15,))
    assert guard.attacks == (Attack("axe", "1d8+1", bonus=1),)
    assert guard.alternatives == ((Attack("bow", "1d6"),) * 2,)


@pytest.mark.parametrize(
    ("line", "bonus"),
    [
        ("AC 5 [14], HD 3, THAC0 17 [+2]", 2),
        ("AC 5, HD 3, THAC0 17, Save F3", 2),
        ("AC 5; MV 9; HD 3; THAC0 17", 3),
        ("AC 15, HD 9 (+8), #At 1, Dam 1d8, Sv F9", 8),
    ],
)
def test_attack_bonus(line, bonus):
    assert one(line).attack_bonus == bonus


def test_advanced_morale_is_moved_from_2d10_to_2d6():
    # 12 or less is 64 in 100 on 2d10; on 2d6, 7 or less is 58 in 100 and 8 or less is 72.
    monster = one("Lout: AC 5; MV 9; HD 4; THAC0 17; #AT 1; Dmg 1d10; SZ L; ML steady (12)")
    assert (monster.morale, monster.morale_on_2d6) == (12, 7)
    assert one("Lout: AC 5 [14], HD 4, ML 12").morale_on_2d6 == 12


def test_hit_points_beside_tick_boxes():
    text = "2 Rooks: AC 12, HD 1, #At 1, Dam 1d4, Sv F1, ML 7\nHP 6 ☐☐☐☐☐ ☐\n   3 ☐☐☐"
    assert one(text).hp == (6, 3)


def test_the_reading_shows_its_reasons_and_what_it_left_out():
    rook = one("Rook: AC 7, HD 1, #AT 1 peck, D 1-4, ML 8, Grudge 4")
    assert rook.reading == (
        "AC 7 is descending (B/X): 12",
        "Hit dice: 1",
        "Attacks: 1 x peck (1d4)",
        "Attack bonus: +0, by the table of B/X",
        "Morale: 8",
    )
    assert rook.unread == ("Grudge 4",)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("", "No stat line"),
        ("They attack at dawn and move north.", "No stat line"),
        ("x" * 3_000_001, "3,000,000 characters"),
        ("A: AC 12, HD 1\n" * 2001, "2,000 monsters"),
        ("AC 12, HD 1, Att 999 x bite (1d4)", "100 attacks"),
    ],
    ids=lambda text: text[:12],
)
def test_refusals(text, says):
    with pytest.raises(Refused, match=says):
        read_monsters(text)


WORDS = sorted({word for text in LINES | BLOCKS for word in text.split()})
NOISE = [*"\n\t|()[],;:/+-x0²٣", "\n\n", "d0", "0-0", "9" * 30, " or "]


@settings(max_examples=700)
@given(
    st.sampled_from(list(LINES | BLOCKS)),
    st.lists(st.tuples(st.integers(0, 150), st.integers(0, 9), st.sampled_from(WORDS + 9 * NOISE))),
    st.text(max_size=5),
)
def test_mangled_text_is_refused_or_gives_dice_that_can_be_rolled(text, edits, stray):
    for at, cut, new in edits:
        text = text[:at] + new + text[at + cut :]
    try:
        monsters = read_monsters(text + stray, ac="ascending")
    except Refused:
        return
    for monster in monsters:
        attacks = sum(monster.alternatives, monster.attacks or ())
        for dice in filter(None, [monster.count, monster.hp_dice, *(a.damage for a in attacks)]):
            assert str(parse(dice)) == dice


@pytest.mark.parametrize(
    ("offence", "damage"),
    [
        ("Atk claw/claw/bite (1d3/1d3/1d6)", "1d3 1d3 1d6"),
        ("Att 2 claws, bite (1d4/1d4/1d8 + poison)", "1d4 1d4 1d8"),
        ("Attack 13 Bite 1d8", "1d8"),
        ("Attacks 10 arms (1d2)", " ".join(["1d2"] * 10)),
        ("#At 2 claws/1 bite + hug, Dam 1d4/1d4/1d6 + 2d6", "1d4 1d4 1d6"),
        ("#At 1 bite, Dam 1d4 + 1d4/round blood drain", "1d4"),
        ("#At 1 bite, Dam 1d4 + 1d6 fire", "1d4+1d6"),
        ("#AT 2, D l-8/ldl0", "1d8 1d10"),
    ],
)
def test_damage_goes_to_the_right_attacks(offence, damage):
    assert gist(one(f"Beast: HD 3, AC 14, {offence}, ML 8"))[4] == damage


@pytest.mark.parametrize("gap", ["\t", "    ", " "])
def test_monsters_side_by_side(gap):
    rows = [
        "Dun;Pale",
        "Armor Class:;6;8",
        "Hit Dice:;4;5",
        "Attacks:;1 bite;2 claws",
        "Damage:;1-6;1-4/1-4",
        "Save As:;Fighter: 2;Fighter: 3",
        "Morale:;7;9",
    ]
    text = "\n".join(rows)
    assert list(map(gist, read_monsters(text.replace(";", gap)))) == [
        ("Dun", None, 13, "4", "1d6", 7),
        ("Pale", None, 11, "5", "1d4 1d4", 9),
    ]


@pytest.mark.parametrize(
    ("offence", "damage", "notes"),
    [
        (
            "#At 2 claws, 1 bite or breath, 1 tail, Dam 1d6 claw, 3d6 bite or breath, 1d4 tail",
            "1d6 1d6 3d6 1d4",
            (),
        ),
        ("Att 1 × horn/butt (2d4)", "2d4", ()),
        ("Att 1 × claw or peck (1d3)", "1d3", ()),
        ("Atk maul +2 melee (1d6+1)", "1d6+1", ()),
        (
            "#At 1 bite + engulf on natural 18 or 20, Dam 1d8",
            "1d8",
            ("engulf on natural 18 or 20",),
        ),
        ("#At 1 touch, Dam 1d6 + 1 point Wisdom loss", "1d6", ("1 point Wisdom loss (touch)",)),
        ("**Att**1 × slam (2d6), **SV**D10 W11 P12 B13 S14 (6)", "2d6", ()),
        ("#AT 1, D 1-6+1-4", "1d6+1d4", ()),
        (
            "#At 2 claws, 1 bite, 1 hug, Dam 1d4 claw, 1d6 bite, 2d8 hug",
            "1d4 1d4 1d6",
            ("hug 2d8",),
        ),
        ("Att 3 (2 claws, horn) or 1 weapon, Dam 1d4/1d4/2d4 or by weapon", "1d4 1d4 2d4", ()),
        ("Att 1 × bite (1d8), 1 × heat aura (1d6)", "1d8", ("heat aura 1d6",)),
    ],
)
def test_the_normal_round_and_what_is_only_a_note(offence, damage, notes):
    beast = one(f"Beast: HD 3, AC 14, {offence}, ML 8")
    assert (gist(beast)[4], beast.notes, beast.missing) == (damage, notes, ())


@pytest.mark.parametrize(
    ("line", "missing"),
    [
        ("Slime: AC always hit, HD 2, #AT 1, D 1-6", "ac"),
        ("Slime: AC varies, HD 2, #AT 1, D 1-6", "ac"),
        ("Slime: AC 5 [14], HD varies, Att 1 × touch (1d6)", "hd"),
        ("Slime: AC 5 [14], HD 2, Att 1 × smother", "attacks"),
        ("Slime: AC 14, HD 2, #At 1 bite, Dam special, Sv F2", "attacks"),
    ],
)
def test_what_has_no_number_is_asked_for_and_the_name_stays(line, missing):
    slime = one(line)
    assert (slime.name, slime.missing, len(slime.doubts)) == ("Slime", (missing,), 1)


@pytest.mark.parametrize(
    ("toughness", "hd", "hp"),
    [
        ("HD 4 / 6 / 9 (18 / 27 / 40hp)", "4..9", (18,)),
        ("HD 4 to 9 (6hp per HD)", "4..9", (24,)),
        ("HD 1, hp 4 (x2), 6 (x3)", "1", (4, 4, 6, 6, 6)),
        ("HD 1, hp 2 x 3, 3 x 1", "1", (2, 2, 2, 3)),
    ],
)
def test_sizes_and_lists_of_hit_points(toughness, hd, hp):
    beast = one(f"Beast: AC 5 [14], {toughness}, Att 1 × bite (1d6)")
    assert (beast.hd, beast.hp) == (hd, hp)


@pytest.mark.parametrize(
    ("lead", "name", "count"),
    [
        ("12. KENNEL: 5 wolves chained to a post (", "wolves", "5"),
        ("A pair of newts crouch in the dark (", "newts", "2"),
        ("Mire Cat\nA sleek hunter of the fens\n", "Mire Cat", None),
        ("Mire Cat\nA sleek hunter of the fens.\n", "Mire Cat", None),
    ],
)
def test_the_name_and_head_count(lead, name, count):
    beast = one(f"{lead}AC 7, HD 2, #AT 1, D 1-6, Save F1)")
    assert (beast.name, beast.count, beast.unread) == (name, count, ())


def test_hit_dice_in_the_name():
    assert gist(one("Rat Swarm 3 HD: AC 12, #At 1, Dam 1d6, Sv F3"))[:4] == (
        "Rat Swarm",
        None,
        12,
        "3",
    )


@pytest.mark.parametrize(
    ("line", "bonus"),
    [
        ("AC 15, HD 4, #At 1, Dam 1d8, Sv F4", 4),
        ("AC 15, HD 12, #At 1, Dam 1d8, Sv F12", 10),
        ("HD 4; AC 5[14]; Atk club (1d10); Save 13; CL/XP 4/120", 4),
        ("AC 5 [14], HD 4, Att 1 × club (1d10)", 3),
        ('AC 5; MV 9"; HD 4; #AT 1; D 1-10; SZ L', 5),
    ],
)
def test_the_attack_bonus_is_by_its_own_game(line, bonus):
    assert one(line).attack_bonus == bonus


def test_a_table_of_ages_and_a_chief_in_the_prose_are_part_of_the_monster():
    ages = "Age\t1\t2\t3\nArmor Class\t14\t16\t18\nHit Dice\t5\t6\t7\nBite\t2d6\t2d8\t2d10"
    drake = one(f"Fen Drake\n{BLOCK}\nOne in six is a chief of 8 HD with AC 18.\n\n{ages}")
    assert (drake.name, drake.xp, drake.appearing, drake.treasure) == (
        "Fen Drake",
        1610,
        "1d4",
        "H",
    )
    assert (drake.leader, drake.leader_morale, drake.powers) == ("queen", 9, ())
    assert "2d10" in drake.text[-1]


def test_columns_share_a_value_between_dashes_and_take_their_own_sentences():
    table = (
        "Newt, Cave\n\tCommon\tGreater\nArmor Class:\t13\t15\nHit Dice:\t1\t4\n"
        "No. of Attacks:\t– 1 bite –\nDamage:\t1d4\t1d8\nSave As:\tFighter: 1\tFighter: 4\n\n"
        "Both are blind. A greater newt is immune to cold."
    )
    assert [(*gist(each)[:5], each.powers) for each in read_monsters(table)] == [
        ("Common Cave Newt", None, 13, "1", "1d4", ()),
        ("Greater Cave Newt", None, 15, "4", "1d8", ("immunities cold",)),
    ]


def test_wide_gaps_inside_one_block_are_not_columns():
    text = "Newt\nArmor Class:  5  [14]\nHit Dice:  4  (18hp)\nMove:  90'  (30')\nDamage:  1d6"
    assert gist(one(text)) == ("Newt", None, 14, "4", "1d6", None)


def test_a_mention_in_prose_takes_its_pages_dialect_and_no_head_count():
    _, leader = read_monsters(
        'Fen men: AC 7; MV 9"; HD 1; #AT 1; D 1-6\n\nFor every 10 there is a leader (AC 3, 5 HD).'
    )
    assert (leader.name, leader.count, leader.ac) == ("leader", None, 17)


@pytest.mark.parametrize(("answer", "ac"), [("ascending", 8), ("descending", 11)])
def test_an_answer_leaves_alone_the_lines_that_did_not_need_it(answer, ac):
    page = (
        "Imp: AC 7, HD 1, #AT 1, D 1-6, Save F1\n"
        "Cat: AC 15, HD 2, #At 1 bite, Dam 1d6, Mv 40', Sv F2\n"
        "Blob: AC 8, HD 2"
    )
    assert [each.ac for each in read_monsters(page, ac=answer)] == [12, 15, ac]


def test_morale_over_12_tells_the_advanced_game():
    roc = one("Roc: Init +2; AC 4; HD 9; #AT 1; Dmg 2-8; ML 14")
    assert (roc.name, roc.ac, roc.dialect) == ("Roc", 16, "AD&D")


def test_an_unclosed_list_of_damage_is_read_without_backtracking():
    assert one("Imp: AC 6 [13], HD 1, Att claws (" + "1 1/ " * 70 + "(").ac == 13
