"""Room keys as modules print them. Every room here is invented."""

import pytest
from gm import Table

from hitdice import Refused
from hitdice.campaign import Campaign
from hitdice.formats.bestiary.sources import read_source
from hitdice.formats.monster_orders import add_monsters
from hitdice.formats.monster_plans import plans
from hitdice.rules.fight.encounters import Encounter

STATS = "AC 14, HD 1, #At 1 spear, Dam 1d6, Mv 30', Sv F1, ML 8"
GATE = "1. GATE: Rust and weeds.\n"


def homes(text, **how):
    return [(each.name, each.room) for each in read_source(text, **how).monsters]


@pytest.mark.parametrize(
    ("heading", "room"),
    [
        ("2. PANTRY (LOCKED): Crumbs.", "2. Pantry"),
        ("2. PANTRY (see the second\nmap): Crumbs.", "2. Pantry"),
        ("2, 3, 4. PENS: Straw.", "2-4. Pens"),
        ("2 to 5. PENS: Straw.", "2-5. Pens"),
        ("2 and 6. PENS: Straw.", "2+6. Pens"),
        ("2 PENS. Straw.", "2. Pens"),
        ("B. OUTER WARREN\nIt lies over the hill.", "B. Outer warren"),
    ],
)
def test_a_heading_starts_a_room(heading, room):
    text = f"{GATE}{heading}\n2 Grubs: {STATS}\n7. WELL: Deep and dry."
    assert homes(text, rooms=True) == [("Grubs", room)]


def test_bare_numbers_are_rooms_in_a_text_that_is_said_to_be_a_key():
    rooms = read_source("1 Bare, but for a broom.\n3 A dry well, very deep.", rooms=True).rooms
    assert [each.number for each in rooms] == ["1", "3"]


def test_a_monster_far_below_the_last_room_is_to_be_checked():
    def doubts(lines):
        text = f"{GATE}2. WELL: Deep.\n" + "The road goes on.\n" * lines + f"2 Grubs: {STATS}"
        return read_source(text, rooms=True).monsters[0].doubts

    assert (len(doubts(3)), len(doubts(80))) == (0, 1)


def test_a_monster_that_is_only_named_is_listed():
    source = read_source(f"{GATE}2. VAULT: Four ghouls and 2 giant rats wait by 3 urns.")
    assert source.skipped == (
        "2. Vault has no stats for its Four ghouls and 2 giant rats; add any by name.",
    )


@pytest.mark.parametrize(
    ("room", "trap"),
    [
        ("2. ROOF TRAP: It falls on the noisy. It is old.", "It falls on the noisy."),
        ("2. STAIR: A pit opens. It is old. Save or fall.", "A pit opens. Save or fall."),
        ("2. HALL: A ghost is trapped here. Men dug a pit for clay.", ""),
    ],
)
def test_a_trap(room, trap):
    assert read_source(GATE + room).rooms[1].trap == trap


def test_a_wrapped_reference_to_a_room_is_no_heading():
    text = f"{GATE}2. HALL: The bell rings in room\n#1. Nobody comes."
    assert read_source(text).rooms[1].text == "The bell rings in room #1. Nobody comes."


@pytest.mark.parametrize(
    ("title", "read"),
    [
        ("6 Wardens level 1 with mail and\nshield", ("Wardens", "6", None)),
        ("4 Louts, Human Fighter 2", ("Louts", "4", "fighter")),
        ("4 Human Fighter 2", ("Human Fighter", "4", "fighter")),
        ("Human Cleric 3, wearing plate and\nwielding a mace", ("Human Cleric", None, "cleric")),
    ],
)
def test_men_with_their_class_and_gear(title, read):
    [monster] = read_source(f"{title}: {STATS}").monsters
    assert (monster.name, monster.count, monster.character_class) == read


def test_a_defence_beside_the_ac_is_a_note():
    line = "Husk: AC 13 (half damage from arrows), HD 1, #At 1 fist, Dam 1d6"
    assert read_source(line).monsters[0].notes == ("half damage from arrows",)


def test_a_later_line_of_spells():
    spells = "Spells: 1st level - magic\nmissile;\n2nd level - web\nGear: a staff"
    [monster] = read_source(f"{GATE}Hermit: {STATS}\nSTR 8\n{spells}", rooms=True).monsters
    assert monster.spells == ("magic missile", "web")


@pytest.fixture
def campaign(tmp_path):
    return Campaign.create(tmp_path / "keep.hitdice", "classic")


def test_a_count_of_0_leaves_out_a_monster_that_cannot_play(campaign):
    text = f"{GATE}2 Grubs: {STATS}\n2. CELLAR: Damp.\nMould: AC any, HD 2, #At 1 puff, Dam 1d8"
    source, world = read_source(text, rooms=True), campaign.world
    with pytest.raises(Refused, match="a count of 0"):
        add_monsters(plans(source.monsters, world.rules), world, rooms=source.rooms)
    planned = plans(source.monsters, world.rules, [{}, {"count": "0"}])
    campaign.do(add_monsters(planned, world, rooms=source.rooms))
    assert [str(each) for each in campaign.world.all(Encounter)] == ["2 × Grub", "no monsters"]


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_the_dead_stay_dead_under_a_new_name(campaign, order):
    for line in ("room Den --number 1", "prepare Den Wolf --count 2 --hd 2 --hp 5", "encounter 1"):
        campaign.do(line)
    for at in order:
        campaign.do(("damage wolf1 20", "revise 1 wolf name Worg")[at])
    campaign.do("remove foes")
    [den] = campaign.world.all(Encounter)
    assert [str(each) for each in den.waiting()] == ["Worg"]


def test_pregenerated_characters_tell_of_no_regeneration():
    assert not read_source(f"Grub: {STATS}\n\nPregenerated heroes follow.").monsters[0].doubts


@pytest.mark.parametrize("heading", ["> [!example] Treasure", "**Treasure:**", "#### Treasure\n"])
def test_a_list_under_treasure_is_all_treasure(heading):
    text = f"## 1. Study\n{heading}\n* A tin cup.\n* A book of songs.\n\nDust.\n## 2. Hall\nBare."
    assert read_source(text).rooms[0].treasure == "A tin cup. A book of songs."


@pytest.mark.parametrize(
    "heading", ["RANDOM ENCOUNTERS", "Wandering Monster Table", "New Monsters"]
)
def test_a_table_after_the_last_room_is_not_in_it(heading):
    text = f"{GATE}2. DEN: Straw and old bones lie here.\n{heading}\n3 Grubs: {STATS}"
    [(_, room)] = homes(text, rooms=True)
    assert room.lower() == heading.lower()


def test_a_wandering_table_above_a_small_key_leaves_it_a_key():
    table = f"## Wandering monsters\n2 Grubs: {STATS}\n3 Rooks: {STATS}\n"
    source = read_source(f"{table}## Key\n### 1. Gate\nRust.\n### 2. Hall\nBare.")
    assert [each.number for each in source.rooms] == ["", "1", "2"]
    assert source.rooms[0].title == "Wandering monsters"


def test_a_line_that_only_names_its_stats_leaves_the_rooms_text():
    source = read_source(f"{GATE}2 Grubs: {STATS}\nThey doze.\n2. HALL: Bare.", rooms=True)
    assert source.rooms[0].text == "Rust and weeds.\nThey doze."


def test_an_ac_in_words_is_asked_for_and_is_not_the_name():
    [monster] = read_source("Mould: AC Never missed, HD 2, #At 1 puff, Dam 1d8").monsters
    assert (monster.name, monster.missing) == ("Mould", ("ac",))


def test_damage_may_be_a_weapons_name():
    [monster] = read_source('2 Orcs (AC 6; MV 9"; HD 1; hp 5, 4; #AT 1; D Short sword)').monsters
    assert ([each.name for each in monster.attacks], monster.missing) == (["Short sword"], ())


def test_powers_just_after_a_monsters_stats_are_its_own_and_a_trap_is_not():
    told = "Only harmed by silver or magic weapons. The lid has a poison needle: save or die."
    [monster] = read_source(f"{GATE}2. TOMB: Cold.\nGloam: {STATS}\n{told}", rooms=True).monsters
    assert (monster.powers, monster.notes) == (("harmed only by silver/magic",), ())


def test_a_key_may_say_little_of_its_rooms():
    text = f"## 1. Gate\nRust.\n4 Grubs: {STATS}\n\n## 2. Den\nBones.\nRook: {STATS}"
    assert [each.number for each in read_source(text).rooms] == ["1", "2"]


ABBEY = f"""THE ABBEY

WANDERING MONSTERS
Roll 1d4.
1. Grubs (2-8): {STATS}
2-3. Rooks (1-6): {STATS}
4. A cold wind.

1. NAVE: Cold. Broken pews lie in heaps.
2. VESTRY: Rotten robes hang here. 3 Moths: {STATS}
"""


@pytest.mark.parametrize(("given", "place"), [("", "The dungeon"), ("Abbey", "Abbey")])
def test_a_keys_wandering_table_becomes_its_places(given, place):
    table, source = Table("classic", "add Ada --class fighter"), read_source(ABBEY)
    planned = plans(source.monsters, table.world.rules)
    table.do(add_monsters(planned, table.world, rooms=source.rooms, encounter=given))
    saved = {e.name.removeprefix("Abbey "): str(e) for e in table.world.all(Encounter)}
    assert saved[place] == 'wandering: 2d4 × Grub, 1d6 × Rook (weight 2), "A cold wind."'
    assert (saved["Wandering monsters"], saved["2. Vestry"]) == ("no monsters", "3 × Moth")
    assert not any(each.doubts for each in source.monsters)


@pytest.mark.parametrize(
    ("lead", "rows", "read"),
    [
        ("Roll 1d6.", ("1-3 Grubs (2-8):", "4-6 Rooks (1-6):"), [("2d4", 3), ("1d6", 3)]),
        ("Roll d%.", ("01-75: 2d4 Grubs:", "76-00: 3 Rooks:"), [("2d4", 75), ("3", 25)]),
        ("Roll 2d6.", ("2-4. Grubs (2):", "5-12. Rooks (3):"), [("2", 6), ("3", 30)]),
        ("Choose one.", ("2-8 Grubs:", "1-6 Rooks:"), [("2d4", 1), ("1d6", 1)]),
        ("Choose one.", ("2 Grubs:", "3 Rooks:"), [("2", 1), ("3", 1)]),
    ],
)
def test_the_rolls_of_a_wandering_table_are_weights_and_not_head_counts(lead, rows, read):
    table = "".join(f"{each} {STATS}\n" for each in rows)
    source = read_source(
        f"## Wandering Monsters\n{lead}\n{table}## 1. Gate\nRust.\n## 2. Hall\nBare."
    )
    assert [(e.count, e.weight) for e in source.monsters] == read
    assert [e.name for e in source.monsters] == ["Grubs", "Rooks"]


def test_a_row_comes_on_as_many_rolls_as_its_weight():
    lines = ("place Den", "prepare Den Rat --hd 1 --weight 2", "prepare Den Bat --hd 1")
    table = Table("classic", "add Ada --class fighter", *lines, "revise Den Bat weight 3")
    met = ["Rat" in table.do(f"wander --rolls {roll}") for roll in range(1, 6)]
    assert met == [True, True, False, False, False]
    with pytest.raises(Refused, match="Only a wandering table"):
        table.do("prepare Lair Rat --hd 1 --weight 2")


def test_a_rooms_text_keeps_its_stops_and_the_rows_of_its_tables():
    rows = "| 1-2 | 2d4 goblins |\n| 3 | A draught |"
    source = read_source(
        f"## Random Encounters\n{rows}\n## 1. Nave\nCold. Pews.\n## 2. Hall\nBare."
    )
    assert [e.text for e in source.rooms[:2]] == ["1-2 | 2d4 goblins\n3 | A draught", "Cold. Pews."]


def test_a_table_with_no_text_is_saved():
    source = read_source(
        f"## Wandering Monsters\n2 Grubs: {STATS}\n## 1. Gate\nRust.\n## 2. Hall\nBare."
    )
    table = Table("classic", "add Ada --class fighter")
    table.do(
        add_monsters(plans(source.monsters, table.world.rules), table.world, rooms=source.rooms)
    )
    assert [e.name for e in table.world.all(Encounter)] == ["1. Gate", "2. Hall", "The dungeon"]


@pytest.mark.parametrize(
    ("told", "count", "doubts"),
    [
        (f"### 3 Grubs\n{STATS}", "3", 0),
        (f"Five pale grubs writhe here.\n\nGrub: {STATS}", "5", 1),
        (f"1d4+1 **grubs** feed.\n\n**Grub:** {STATS}", "1d4+1", 1),
        (f"Two grubs are eating. Grubs ({STATS}).", "2", 1),
        (f"Ten feet above grubs hang.\n\nGrub: {STATS}", None, 0),
    ],
)
def test_a_head_count_is_found_in_its_room(told, count, doubts):
    source = read_source(f"## 1. Hall\nOld pillars.\n\n{told}\n\n## 2. Den\nStraw.")
    [grubs] = source.monsters
    assert (grubs.room, grubs.count, len(grubs.doubts)) == ("1. Hall", count, doubts)


def test_spells_in_the_sentence_after_its_stats_are_its_own():
    text = f"{GATE}2. CHAPEL: A priest ({STATS}) has the spells bless and hold person. Dust lies."
    assert read_source(text).monsters[0].spells == ("bless", "hold person")


def placed(text):
    source = read_source(text)
    return [(e.room, e.count, e.name, e.weight) for e in source.monsters], source.skipped


@pytest.mark.parametrize("page", ["[pg 26 FF]", "(p. 26)", "(see page 26)"])
def test_a_page_is_no_name_or_head_count(page):
    monsters, _ = placed(f"{GATE}2. DEN: Here are 3 Mud Men {page} ({STATS}).")
    assert monsters == [("2. Den", "3", "Mud Men", 1)]


@pytest.mark.parametrize(
    "heading",
    [
        "Wandering Monsters (1d6)",
        "Wandering Monsters - Level 1",
        "Level 1 Wandering Encounters",
        "**Random Encounters (d6)**",
    ],
)
@pytest.mark.parametrize("marks", ["", "## "])
def test_a_table_after_the_rooms_is_known_by_many_headings(heading, marks):
    rooms = f"{marks}1. GATE: Rust.\n{marks}2. DEN: Straw.\n"
    table = f"{marks}{heading}\n1-2. 1d4 Grubs: {STATS}\n3-6. Only a cold draught."
    source = read_source(rooms + table, rooms=True)
    assert [(e.number, e.is_wandering_table) for e in source.rooms][2:] == [("", True)]
    assert [(e.count, e.weight) for e in source.monsters] == [("1d4", 2)]
    assert source.rooms[2].rows == (("3-6", 4, "Only a cold draught."),)


def test_a_table_of_names_takes_stats_from_the_key_and_then_the_bestiary():
    rows = "| 1-3 | 1d6 mud men |\n| 4-5 | Ghouls (1-4), feeding |\n| 6 | A mud man (p. 26) waits |"
    text = f"## Random Encounters\n{rows}\n## 1. Gate\nRust.\n## 2. Den\nStraw.\n## Bestiary\n"
    monsters, unread = placed(f"{text}Mud Man: {STATS}")
    assert [each[1:] for each in monsters[:3]] == [
        ("1d6", "Mud Man", 3),
        ("1d4", "Ghoul", 2),
        ("1", "Mud Man", 1),
    ]
    assert (monsters[3][0], unread) == ("Bestiary", ())


def test_a_room_may_point_to_stats_that_are_elsewhere():
    den = f"2. DEN: Straw. 3 Mud Men ({STATS}, hp 4, 5, 6).\n"
    more = "3. CELL: 4 Mud Men (stats as above) wait.\n4. HALL: The 3 mud men may flee here."
    monsters, unread = placed(GATE + den + more)
    assert monsters[1:] == [("3. Cell", "4", "Mud Men", 1)]
    assert read_source(GATE + den + more).monsters[1].hp is None
    assert unread == ("4. Hall has no stats for its 3 mud men; add any by name.",)


def test_a_tables_own_check_becomes_its_places():
    lead = "Wandering Monsters\nCheck 1 in 8 every three turns.\n"
    source = read_source(f"{lead}2 Grubs: {STATS}\n{GATE}2. DEN: Straw.")
    table = Table("classic", "add Ada --class fighter")
    told = table.do(
        add_monsters(plans(source.monsters, table.world.rules), table.world, rooms=source.rooms)
    )
    assert "monsters come on 1-in-8 every 3 turns" in told


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ('1. Gate: Rust.\n2. "Top" of the stair: Wind.', ["1", "2"]),
        ("## 1A. Gate\nRust.\n## –1A. Vault\nDust.", ["1A", "-1A"]),
        (
            f"1. HALL: 6 Guards: {STATS}\n\n2. CELL: 3 Dogs: {STATS}\n\n3. WELL: Dry.",
            ["1", "2", "3"],
        ),
        ("Wandering Monsters: none\n1. Gate: Rust.\n2. Den: Straw.", ["1", "2"]),
    ],
)
def test_rooms_that_were_easy_to_miss(text, numbers):
    assert [each.number for each in read_source(text).rooms if each.number] == numbers


def test_a_sentence_does_not_end_at_a_page_but_does_before_a_bracket():
    trap = "The trap (see p. 3) drops a block."
    ogre = "An Ogre guards it. AC 5 (14) HD 4 Attack: Club 1D10. (There are 900 gp in a sack)."
    source = read_source(f"1. GATE: {trap}\n2. DEN: {ogre}")
    assert (source.rooms[0].trap, "900 gp" in source.rooms[1].treasure) == (trap, True)
    assert [(e.name, e.attacks[0].damage) for e in source.monsters] == [("Ogre", "1d10")]


def test_a_head_count_is_not_that_of_its_followers():
    monsters, _ = placed(f"{GATE}2. DEN: 12 giant rats ({STATS}) serve a chief rat ({STATS}).")
    assert [each[1] for each in monsters] == ["12", None]


KEY = f"**Room Key**\n1. **Hall.** Dust lies thick.\n2. **Den.** 3 Grubs ({STATS})."


def test_a_table_from_2_to_12_is_for_two_dice():
    rows = "2. 1 troll\n3-6. 1d4 zombies\n7. 2d4 goblins\n8-11. 1d4 ghouls\n12. 1 wight"
    monsters, _ = placed(f"**Wandering Monsters (2d6)**\n{rows}\n{KEY}")
    assert [each[3] for each in monsters] == [1, 14, 6, 14, 1, 1]


@pytest.mark.parametrize(
    ("lead", "check"),
    [
        ("\nCheck every 3 turns, 2/6 chance", "2-in-6, every 3 turns"),
        ("\n20% chance every hour", "20-in-100, every 6 turns"),
        ("\nEvery 6 turns, roll a d8. On a 1:", "1-in-8, every 6 turns"),
        ("\nRoll 1d6, encounter on 1 or 2", "2-in-6, as often as usual"),
        (" – 1 in 8 chance, check every 10 minutes", "1-in-8, every turn"),
        ("\nCheck whenever a door is forced", "the usual chance, as often as usual"),
        ("\n1 in 6, every third turn", "1-in-6, every 3 turns"),
        ("\n1 in 6, twice a day", "1-in-6, every 72 turns"),
        ("\nRoll 1d2", ""),
    ],
)
def test_the_reading_shows_the_check(lead, check):
    source = read_source(f"Random Encounters{lead}\n1. 1d4 goblins\n2. 1d4 zombies\n{KEY}")
    assert (source.rooms[0].check, len(source.monsters)) == (check, 3)


@pytest.mark.parametrize("marks", ["", "#### "])
def test_lists_before_the_keys_heading_are_no_rooms(marks):
    rumours = f"{marks}Rumours\n1. The well is cursed\n2. The mayor lies\n"
    table = f"{marks}Wandering Monsters\n1. 1d4 goblins\n2. 1d4 zombies\n"
    monsters, _ = placed(f"{rumours}{table}{marks}Pools\n1. Sleep\n2. Warts\n{marks}{KEY}")
    homes = [each[0] for each in monsters]
    assert homes == ["Wandering Monsters", "Wandering Monsters", "2. Den"]


@pytest.mark.parametrize(
    ("row", "count", "doubts"),
    [
        ("2d4 + 2 zombies", "2d4+2", 1),
        ("Zombies 1d6", "1d6", 1),
        ("– Zombies (1-3)", "1d3", 1),
        ("Zombies", "2d4", 1),
        ("Zombie", "1", 1),
        ("2d6 armed zombies", "2d6", 1),
        ("1d4 zombies and 1 ogre", "1d4", 2),
    ],
)
def test_the_head_count_of_a_row(row, count, doubts):
    zombies = read_source(f"Wandering Monsters\n1 {row}\n2 A ghoul\n{KEY}").monsters[0]
    assert (zombies.name, zombies.count, len(zombies.doubts)) == ("Zombie", count, doubts)


def test_a_remark_on_wandering_monsters_does_not_end_its_room():
    text = f"{GATE}2. DEN: Straw.\nWandering monsters: come at any noise\n3 Grubs: {STATS}"
    assert homes(text) == [("Grubs", "2. Den")]


def test_a_closing_list_of_stats_is_not_in_the_last_room():
    assert homes(f"{KEY}\n**Monster Statistics**\nRook: {STATS}")[1] == (
        "Rook",
        "Monster Statistics",
    )


def test_stats_that_are_easy_to_miss():
    vines = "2. **Vines:** Block the door. 4 HD, AC 7 [12], Damage 1-6.\n"
    squid = "3. **Pool:** Squid HD6 AC7 1d6 F3 ML7 MV12 (Touch drains a level)"
    vines, squid = read_source(GATE + vines + squid).monsters
    assert (vines.hd, squid.powers) == ("4", ("drain",))


def test_numbered_lines_straight_under_the_heading_are_rows():
    table = "Random Encounters\n1) Distant chanting.\n2) 1d4 ghouls\n"
    source = read_source(f"{table}C1. Gate: Rust lies here.\nC2. Den: Straw lies here.")
    assert [each.number for each in source.rooms] == ["", "C1", "C2"]


@pytest.mark.parametrize(
    "table",
    [
        "Encounters (d6)\n1, 2. 1d4 ghouls\n3-5. A cold wind\n6. 2 zombies",
        "Random Cave Encounters [roll often]\n1+2: 1d4 ghouls\n3-5: A cold wind\n6: 2 zombies",
        "Random Encounters: 1-2. 1d4 ghouls, 3-5. A cold wind, 6. 2 zombies",
        "Wandering Monsters\n(1-2) 1d4 ghouls, (3-5) A cold wind, (6) 2 zombies",
        "d6 Wanderers\n1-2 = 1d4 ghouls\n3-5 = A cold wind\n6 = 2 zombies",
    ],
)
def test_the_ways_of_printing_a_table(table):
    source = read_source(f"{table}\n{KEY}")
    read = [(e.count, e.name, e.weight) for e in source.monsters[:2]]
    assert read == [("1d4", "Ghoul", 2), ("2", "Zombie", 1)]
    assert source.rooms[0].rows == (("3-5", 3, "A cold wind"),)


def saved(text):
    table, source = Table("classic", "add Ada --class fighter"), read_source(text)
    planned = plans(source.monsters, table.world.rules)
    table.do(add_monsters(planned, table.world, rooms=source.rooms))
    return table


@pytest.mark.parametrize(
    ("labels", "rolls"),
    [
        (("1", "2", "3", "4", "5-6"), (1, 2, 3, 4, 6)),
        (("1 or 2", "3", "4", "5", "6"), (2, 3, 4, 5, 6)),
        (("2", "3-6", "7", "8-11", "12"), (2, 6, 7, 8, 12)),
        (("1-3", "4-6", "7", "8-9", "0"), (3, 4, 7, 9, 10)),
    ],
)
def test_a_real_die_brings_the_row_that_is_printed_for_it(labels, rolls):
    rows = ("Fog", "2 zombies", "Fog", f"3 Rooks: {STATS}", "Bog imps")
    printed = "".join(f"{label}. {row}\n" for label, row in zip(labels, rows, strict=True))
    table = saved(f"Wanderers\n{printed}{KEY}")
    told = [table.do(f"wander --rolls {roll}") for roll in rolls]
    come = [next(e for e in ("Zombie", "Fog", "Rook", "Bog") if e in each) for each in told]
    assert come == ["Fog", "Zombie", "Fog", "Rook", "Bog"]


def test_a_table_whose_weights_no_longer_fit_its_dice_is_rolled_on_one_die():
    table = saved(f"Wanderers\n2-7. Fog\n8-12. Rain\n{KEY}")
    assert "1d22 is rolled" in table.do('revise-row "The dungeon" Rain --weight 1')
    assert "Rain" in table.do("wander --rolls 22")


def test_a_row_of_nothing_interrupts_nobody():
    table = saved(f"Wanderers\n1. No encounter.\n2. Fog\n{KEY}")
    assert "After 4 turns" in table.do("explore 6 --rolls 1,1,1,2")


def test_a_row_with_no_stats_is_changed_and_taken_out():
    rows = ('table-row Den "A cold wind"', 'table-row Den "A cold hand"')
    table = Table("classic", "place Den", *rows, "revise-row Den 1 --weight 3 --text Fog")
    table.do('revise-row Den "a cold hand" --weight 0')
    assert str(table.world.first(Encounter)) == 'wandering: "Fog" (weight 3)'


@pytest.mark.parametrize(
    ("row", "is_a_monster"),
    [
        ("A goblin corpse, still warm", False),
        ("Ogre tracks", False),
        ("3 dead orcs", False),
        ("2 gargoyle statues", False),
        ("Skeleton of a knight", False),
        ("An ogre dragging a sack", True),
        ("2d4 orcs argue", True),
        ("1d6 goblin scouts", True),
        ("Orc patrol (2d4)", True),
    ],
)
def test_a_sign_of_a_monster_is_not_the_monster(row, is_a_monster):
    source = read_source(f"Wanderers\n1. {row}\n2. Fog\n{KEY}")
    assert len(source.monsters) == 1 + is_a_monster


def test_rows_that_do_not_fill_their_die_are_listed():
    source = read_source(f"Wanderers (d4)\n1. Fog\n2. Rain\nOn more, an ogre.\n{KEY}")
    assert source.skipped == ("Wanderers (d4) may have more rows; those read are for 1d2.",)


def test_a_wrapped_line_does_not_end_a_table():
    rows = f"1. 2 Orcs (AC 14; HD 1;\n#AT 1; D 1-4)\n2. Rook: {STATS}"
    orcs, rook, _ = read_source(f"Wandering Monsters\n{rows}\n{KEY}").monsters
    assert (orcs.attacks[0].damage, rook.room) == ("1d4", "Wandering Monsters")


def test_a_lair_that_runs_in_is_not_in_the_room_above():
    assert homes(f"{GATE}2. DEN: Straw.\nC. CAVE: Rook: {STATS}") == [("Rook", "C. Cave")]


def test_a_levels_heading_is_kept_with_what_follows():
    source = read_source(f"{GATE}2. DEN: Straw.\nLEVEL TWO\n3. CRYPT: Bones.")
    assert source.rooms[2].text == "LEVEL TWO\nBones."


@pytest.mark.parametrize(
    ("told", "name", "is_doubted"),
    [
        ("Moon Moth: Pale. It looks like a cat. ", "Moon Moth", False),
        ("A trail of ice leads to the meat where a giant crab (", "giant crab", True),
        ("Stairs lead down to Grark (", "Grark", False),
        ("Forever sad. Easily angered. ", "DEN", True),
        (
            "The door hides a bronze hound that can be sent\nto chase outsiders (",
            "bronze hound",
            True,
        ),
    ],
)
def test_a_name_in_prose(told, name, is_doubted):
    [monster] = read_source(f"{GATE}2. DEN: Straw.\n{told}{STATS}").monsters
    assert (monster.name, any("name" in each for each in monster.doubts)) == (name, is_doubted)


@pytest.mark.parametrize(
    ("title", "read"),
    [
        ("Pygmy guards, x10 (chaotic evil, ", ("Pygmy guards", "10")),
        ("Miner x1-6 (neutral, ", ("Miner", "1d6")),
        ("d6 x Rock mosquito, blind but can feel heat, ", ("Rock mosquito", "1d6")),
        ("Dragon: Red. ", ("Dragon, Red", None)),
        ("Deep One Priest: ", ("Deep One Priest", None)),
    ],
)
def test_a_head_count_beside_a_name(title, read):
    [monster] = read_source(title + STATS).monsters
    assert (monster.name, monster.count) == read


@pytest.mark.parametrize("stats", ["8 imps (1-1HD, poison)", "Treat it as 2 HD with AC 14"])
def test_stats_that_were_not_read_are_listed(stats):
    [unread] = read_source(f"{GATE}2. DEN: Straw. {stats}.").skipped
    assert unread.startswith("2. Den may have stats that were not read")


def test_a_monster_that_is_only_named_keeps_all_its_dice():
    [unread] = read_source(f"{GATE}2. DEN: Here 1d6+1 goblins sleep.").skipped
    assert "its 1d6+1 goblins" in unread


def test_a_table_is_weighted_by_the_dice_in_its_heading():
    table = saved(f"Wanderers (d8+d12)\n2-4. Fog\n5-20. Rain\n{KEY}")
    assert str(table.world.all(Encounter)[-1]) == 'wandering: "Fog" (weight 6), "Rain" (weight 90)'
    assert "Fog" in table.do("wander --rolls 4")


def test_a_table_keeps_its_order_when_a_monster_is_taken_out():
    table = saved(f"Wanderers\n1. 2 orcs\n2. Fog\n3. 2 ghouls\n{KEY}")
    table.do('revise "The dungeon" Orc count 0')
    assert "Fog" in table.do("wander --rolls 1")


@pytest.mark.parametrize(
    "rows",
    [
        "| 1-2 | Fog | 6 | Hail |\n| 3 | Rain | 7-8 | Snow |\n| 4-5 | Wind | | |",
        "1-2. Fog      6. Hail\n3. Rain      7-8. Snow\n4-5. Wind",
    ],
)
def test_a_table_may_be_printed_in_two_columns(rows):
    [table] = (e for e in read_source(f"Wanderers (d8)\n{rows}\n\n{KEY}").rooms if e.rows)
    assert table.written_rows == ["1-2. Fog", "3. Rain", "4-5. Wind", "6. Hail", "7-8. Snow"]


def test_a_prisoner_is_to_be_checked():
    key = f"{GATE}2. CELL: Straw.\nA prisoner ({STATS}) weeps. 2 orcs ({STATS}) watch."
    prisoner, orcs = read_source(key).monsters
    assert "no foe" in " ".join(prisoner.doubts)
    assert not orcs.doubts


def test_a_prisoners_guards_are_not_taken_for_prisoners():
    told = f"Bors ({STATS}) is a prisoner here. Guarding the prisoners are 3 orcs ({STATS})."
    monsters = read_source(f"{GATE}2. CELL: Straw.\n{told}").monsters
    assert ["no foe" in " ".join(each.doubts) for each in monsters] == [True, False]


def test_a_table_may_have_a_column_of_head_counts():
    table = "Wanderers (d3)\n| 1 | Goblin | 2d4 |\n| 2 | Orc | 1-4 |\n| 3 | Ogre | 1 |"
    rows = [each for each in read_source(f"{table}\n\n{KEY}").monsters if each.roll]
    assert [each.count for each in rows] == ["2d4", "1d4", "1"]


@pytest.mark.parametrize("title", ["1d4 + 1 goblins: ", "Goblins (1d4 + 1): "])
def test_a_head_count_may_have_spaces(title):
    assert read_source(title + STATS).monsters[0].count == "1d4+1"


def test_a_page_or_a_rooms_code_is_no_head_count():
    table = "Wanderers (d3)\n1 | Ogre | 40\n2 | Three ghouls | 7\n3 | Orcs | 1 | 2d4"
    rows = [each for each in read_source(f"{table}\n\n{KEY}").monsters if each.roll]
    assert [each.count for each in rows] == ["1", "3", "2d4"]
    assert read_source(f"Room D4 - 3 Goblins: {STATS}").monsters[0].count == "3"
