"""What a party sheet's cells come to at the table, and an export's way back."""

import pytest
from gm import Table

from hitdice.errors import Refused
from hitdice.formats.party.export import party_csv
from hitdice.formats.party.orders import add_party
from hitdice.formats.party.unclear_words import Readings, Unclear
from hitdice.rules.adventure.sheet_values import values
from hitdice.rules.core import systems


def imported(data, system="classic", **given):
    table, data = Table(system, "note begin"), data.encode() if isinstance(data, str) else data
    table.told = table.do(add_party(data, "party.csv", table.world, Readings(given.items())))
    return table


@pytest.mark.parametrize(
    ("cell", "attack", "noted"),
    [
        ("long sword (1-8)", "long sword 1d8", False),
        ("broad sword 2-8", "broad sword 2d4", False),
        ("long sword (1–8)", "long sword 1d8", False),
        ("sword-1d8", "sword 1d8", False),
        ("sword +1 (2-9)", "sword 1d8+1 @+1", False),
        ("sword +1 (1d8)", "+1 sword 1d8", False),
        ("sword −1", "-1 sword", False),
        ("sword (+2)", "+2 sword", True),
        ("2H sword", "two-handed sword", True),
        ("sword, 1d8", "sword 1d8", False),
        ("sword (silver)", "sword", True),
        ("sword (1d8/1d12)", "sword 1d8", True),
        ("mace or sling", "mace", True),
    ],
)
def test_a_weapon_cell(cell, attack, noted):
    sheet = imported(f'Name,Weapon\nAda,"{cell}"')["Ada"].sheet
    assert (list(map(str, sheet.attacks)), cell in sheet.notes) == ([attack], noted)


@pytest.mark.parametrize(
    ("cell", "armour", "ac"),
    [
        ("Plate +1", "plate", 17),
        ("+2 chain mail", "chain", 16),
        ("Plate+1 and shield +1", "plate", 19),
        ("leather & shield", "leather", 13),
        ("shield", "none", 11),
        ("robes", "none", 10),
    ],
)
def test_an_armour_cell(cell, armour, ac):
    ada = imported(f"Name,Armour\nAda,{cell}")["Ada"]
    assert (ada.sheet.armour, ada.ac) == (armour, ac)


@pytest.mark.parametrize("heading", ["XP", "Exp.", "Experience"])
@pytest.mark.parametrize("cell", ["2,300", "2.300", "2300/4000", "2300 xp (+5%)", "2300.3333"])
def test_experience(heading, cell):
    assert imported(f'Name,{heading}\nAda,"{cell}"')["Ada"].sheet.xp == 2300


@pytest.mark.parametrize("attack", ["0", "+2", "+3"])
def test_numbers_that_follow_from_the_rules_go_on_following(attack):
    table = imported(
        f"Name,Class,Level,Str,AC,Armour,Weapon,Attack\nAda,F,3,16,14,chain,+1 sword,{attack}"
    )
    assert ("include modifiers" in table.told) == (attack != "0")
    table.do("set Ada armour plate", "level-up Ada")
    assert (table["Ada"].ac, table["Ada"].attack_bonus) == (16, 2)


def test_numbers_that_differ_are_kept_and_named():
    table = imported("Name,Class,AC,Armour,THAC0\nAda,F,18,chain,15")
    assert (table["Ada"].ac, table["Ada"].attack_bonus) == (18, 4)
    assert "Ada's AC is fixed at 18" in table.told
    assert "Ada's attack bonus is fixed at +4" in table.told


@pytest.mark.parametrize("name", ["Total", "Sum", "Mean", "Legend", "Notes"])
@pytest.mark.parametrize("cells", ["Thief,1,9", ",,8"])
def test_a_character_may_be_called_total(name, cells):
    table = imported(f"Name,Class,Level,Str\nAda,F,3,16\n{name},{cells}")
    assert [each.name for each in table.world.party] == ["Ada", name]


def test_every_skipped_row_is_named():
    table = imported(
        "Our band\nName,Class,HP\nAda,F,9\n\nBo,T,4\nTotal,2 PCs,13\nMean,,7\nNotes,buy more rope,"
    )
    assert [each.name for each in table.world.party] == ["Ada", "Bo"]
    assert "row 1 (Our band), row 6 (Total), row 7 (Mean), row 8 (Notes)." in table.told


@pytest.mark.parametrize("heading", ["Party Member Name", "Adventurer", "Name of character"])
def test_a_heading_that_plainly_means_the_name(heading):
    assert imported(f"Player Name,{heading},Class\nSam,Ada,F").world.party[0].name == "Ada"


def test_what_is_unclear_is_asked_and_the_word_is_kept():
    sheet = "Characters\nWho,Class,Armour\nAda,Paladin,Scale +1\nBo,Theif,"
    with pytest.raises(Unclear, match=r"--read-as Name=Who$"):
        imported(sheet)
    with pytest.raises(Unclear, match=r"Name=Who,Paladin=fighter,scale=chain,Theif=thief$"):
        imported(sheet, Name="who")
    ada = imported(sheet, Name="Who", Paladin="cleric", scale="chain", Theif="thief")["Ada"]
    assert (ada.sheet.class_, ada.ac) == ("cleric", 15)
    assert ada.sheet.notes == "Class: Paladin; Armour: Scale +1"


def test_an_answer_is_used_or_refused():
    assert imported("Name,Class\nAda,Elf", elf="thief")["Ada"].sheet.class_ == "thief"
    with pytest.raises(Refused, match="no question about 'paladin'"):
        imported("Name,Class\nAda,Elf", Paladin="fighter")
    with pytest.raises(Refused, match="did you mean fighter"):
        imported("Name,Class\nAda,Paladin", Paladin="figter")


PLAY = (
    'add Total --level 2 --attacks "2 claw 1d4, +1 sword" --ac 17 --save 9 --notes "shy; tall"',
    "add Gone --class thief --scores 16,9,9,9,9,9 --attack 2 --attacks none",
    "set Gone death drowned",
    "set Total scars limp",
    "give Total xp 2300",
    "give Total pp 3",
    "give Total ladder --oversized",
    "condition Total blessed --for 3turns --modifier 1",
)
OWN_PLAY = {
    "classic": ("damage Total 1",),
    "rested": ("gain-die Total", "luxury Total tea --slots 1", "damage Total 1"),
    "wounds": ("damage Total 3 --spend 0", "habit Total spend 1"),
    "ostravia": ("set Total max-lethal 20", "set Total lethal 15", "damage Brakka 30"),
    "olog": (
        "add Doc --class medic --level 3",
        "set Doc virtues Tenacity,Acumen",
        "take Doc vodka",
        "take Doc bolts 2",
        "damage Total 25",
    ),
}


def described(table):
    return [
        (values(e), e.sheet.habits, e.conditions, set(e.pack.items), e.rules.name)
        for e in table.world.party
    ]


@pytest.mark.parametrize("system", OWN_PLAY)
def test_an_export_comes_back_as_the_same_characters(system):
    assert system in systems()
    table = Table(system)
    table.do(*PLAY, *OWN_PLAY[system])
    again = imported(party_csv(table.world), system)
    assert described(again) == described(table)
    assert "Kept as notes" not in again.told


def test_an_export_without_other_values_imports():
    doc = imported(
        "Name,Class,Level,HP,Max HP,AC (ascending),Attack bonus,Armour,Weapon,State,Gear\n"
        'Doc,medic,1,5,8,10,0,none,dagger,5 HP,"1 dagger, 2 supplies"',
        "olog",
    )["Doc"]
    assert (str(doc.pack), doc.health.hp, doc.sheet.ac) == ("1 dagger, 2 supplies", 5, None)


@pytest.mark.parametrize(
    ("cell", "spells"), [("Sleep, magic missile", ("sleep", "magic missile")), ("2/1", ())]
)
def test_a_plain_list_of_spells_is_memorised_and_anything_else_is_a_note(cell, spells):
    sheet = imported(f'Name,Class,Spells\nZed,M-U,"{cell}"')["Zed"].sheet
    assert (sheet.spells, cell in sheet.notes) == (spells, not spells)
