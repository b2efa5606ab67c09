"""Stat lines in each dialect. Every monster here is invented."""

import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hitdice.dice.notation import parse
from hitdice.errors import Refused
from hitdice.formats.statlines import AmbiguousAC, Attack, read_monsters


def one(text, **options):
    [monster] = read_monsters(text, **options)
    return monster


def gist(monster):
    damage = " ".join(attack.damage or "-" for attack in monster.attacks or ())
    return monster.name, monster.count, monster.ac, monster.hd, damage, monster.morale


LINES = {
    "Fen Cat: AC 4 [15], HD 3+2* (15hp), Att 2 × claw (1d4), 1 × bite (1d8 + fever), THAC0 16 [+3],"
    " MV 150’ (50’), SV D12 W13 P14 B15 S16 (2), ML 8 (11 near cubs), AL Neutral, XP 1,075": (
        ("Fen Cat", None, 15, "3+2", "1d4 1d4 1d8", 8)
    ),
    "2-8 Salt Imps, AC 7, HD 1–1, #AT 1, D 2–5, Save F1, ML 6": (
        ("Salt Imps", "2d4", 12, "1-1", "1d4+1", 6)
    ),
    "Tar Toad (2) [AL N, MV 60’ (20’), AC 6, HD 2 + 1, #AT 2, DM 1d3/1d6, SV F1, ML 7] HP: 8, 11": (
        ("Tar Toad", "2", 13, "2+1", "1d3 1d6", 7)
    ),
    "Reeve: HD 4; AC 3[16]; Atk +1 mace (1d6+2) or sling x2 (1d4); Move 9; Save 13; CL/XP 4/120.": (
        ("Reeve", None, 16, "4", "1d6+2", None)
    ),
    "Midge: HD 1–2hp; AC 8[11]; Atk sting (1); Move 3; Save 18; CL/XP A/5": (
        ("Midge", None, 11, None, "1", None)
    ),
    "7 Reed Men: AC 14 (11), HD ½ (1d4 HP), #At 2 claws, 1 bite, Dam 1d3 claw, 1d6 +1 bite, "
    "Mv 30', Sv NM, ML 9": ("Reed Men", "7", 14, "1/2", "1d3 1d3 1d6+1", 9),
    "Wisp: AC 10 (m), HD 2, #At 1 touch, Dam Chill, Mv 60', Sv F2, ML 12": (
        ("Wisp", None, 10, "2", "-", 12)
    ),
    "Kiln guards (3): AC 2; MV 6”; HD 5; hp 22 each; #AT 2; D 2-8/3-12": (
        ("Kiln guards", "3", 18, "5", "2d4 3d4", None)
    ),
    "Moss Bear: AC 6; HD 4+4; hp 25; #AT 3; D 1-3/1-3/1-8; SA hug": (
        ("Moss Bear", None, 14, "4+4", "1d3 1d3 1d8", None)
    ),
    "Old Eel: AC –1 [20], HD 7 to 9**, Att 1 x gulp (1d6×10), THAC0 By HD (13 [+6]), ML 10": (
        ("Old Eel", None, 20, "7..9", "1d6*10", 10)
    ),
    "Hill: HD 90 hp (18 HD); AC 0[19]; Atk smother": ("Hill", None, 19, "18", "-", None),
    "Hag: HD 4 AC leather Claw 1d6 Move fast Mor 7": ("Hag", None, 12, "4", "1d6", 7),
    "Thug: HD 1, AC 14, cosh (1d4), ML 6": ("Thug", None, 14, "1", "1d4", 6),
    "newt ac 7 [12] hd 1 att bite 1d3 ml 5": ("newt", None, 12, "1", "1d3", 5),
}
BLOCKS = {
    "## Gate Crab\n\n| Armour Class | 2 [17] |\n|---|---|\n| Hit Dice | 3 (13hp) |\n"
    "| Attacks | 2 × pincer (2d4) |\n| Morale | 7 |": ("Gate Crab", None, 17, "3", "2d4 2d4", 7),
    "Ash Ox\nHD: 5 (20 HP)\nWants: cinders\nArmour: as plate+shield\nMorale: 8\nDamage: 1d8 gore": (
        ("Ash Ox", None, 17, "5", "1d8", 8)
    ),
    'BELL MOTH\nFREQUENCY: Rare\nNO. APPEARING: 2-12\nARMOR CLASS: 7\nMOVE: 3"/18"\nHIT DICE: 2\n'
    "% IN LAIR: 10%\nNO. OF ATTACKS: 1\nDAMAGE/ATTACK: 2-7\nSPECIAL ATTACKS: Nil": (
        ("BELL MOTH", None, 13, "2", "1d6+1", None)
    ),
    "Cairn Ape\nArmor Class: 5    No. Appearing: 1-4\nHit Dice: 5    Save As: Fighter: 3\n"
    "Move: 120' (40')    Morale: 9\nAttacks: 2 fists\nDamage: 1-8 each": (
        ("Cairn Ape", None, 14, "5", "1d8 1d8", 9)
    ),
    "<p><b>Soot Rat</b>: <b>AC</b>&nbsp;7 [12], <b>HD</b> 1, <b>Att</b> 1 &times; bite (1d3)</p>": (
        ("Soot Rat", None, 12, "1", "1d3", None)
    ),
    "\x1b[32m> **Soot Rat** **AC** 7 \\[12\\], **HD** 1\\*\x1b[0m": (
        ("Soot Rat", None, 12, "1", "", None)
    ),
}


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
    assert one("Rook: AC 7, HD 1, #AT 1 peck, D 1-4, ML 8, Grudge 4").reading == (
        "AC 7 is descending (B/X): 12",
        "Hit dice: 1",
        "Attacks: 1 x peck (1d4)",
        "Morale: 8",
        "Not understood: Grudge 4",
    )


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("", "No stat line"),
        ("They attack at dawn and move north.", "No stat line"),
        ("x" * 500_001, "500,000 characters"),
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


@pytest.mark.parametrize("gap", ["\t", "    "])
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
    with pytest.raises(Refused, match="side by side"):
        read_monsters(text.replace(";", " "))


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
