"""Experience, treasure, retainers, shopping and new characters. The figures are B/X's."""

import pytest
from gm import Table

from hitdice import Refused
from hitdice.campaign import perform, read_line
from hitdice.campaign.creature_cards import card
from hitdice.rules.adventure.experience import monster_xp
from hitdice.rules.core import Common, by_the_book, systems

CLASSES = tuple(by_the_book("classic")[Common].classes)


def person(name, kind="fighter", scores="10,10,10,10,10,10", more=""):
    return f"add {name} --class {kind} --scores {scores} {more}"


@pytest.mark.parametrize(
    ("kind", "scores", "xp"),
    [
        *(("fighter", f"{n},10,10,10,10,10", xp) for n, xp in ((5, 800), (6, 900), (8, 900))),
        *(("fighter", f"{n},10,10,10,10,10", xp) for n, xp in ((12, 1000), (13, 1050), (16, 1100))),
        ("thief", "18,10,10,15,10,10", 1050),
        ("elf", "18,12,10,10,10,10", 1000),
        ("elf", "13,13,10,10,10,10", 1050),
        ("elf", "13,16,10,10,10,10", 1100),
        ("elf", "4,9,10,10,10,10", 1000),
        ("halfling", "9,10,10,13,10,10", 1050),
        ("halfling", "13,10,10,13,10,10", 1100),
    ],
)
def test_the_prime_requisite_adjusts_a_share(kind, scores, xp):
    assert Table("classic", person("Ann", kind, scores), "award 1000")["Ann"].sheet.xp == xp


def test_the_survivors_share_equally_and_a_retainer_keeps_half():
    table = Table(
        "classic",
        person("Ann"),
        person("Bo"),
        person("Tam", more="--retainer-of Ann"),
        person("Ded"),
    )
    table.do("damage Ded 99", "award 900")
    assert [each.sheet.xp for each in table.world.party] == [300, 300, 150, 0]


@pytest.mark.parametrize(
    ("health", "kind", "second", "third"),
    [
        ("classic", "fighter", 2000, 4000),
        ("classic", "cleric", 1500, 3000),
        ("classic", "thief", 1200, 2400),
        ("classic", "magic-user", 2500, 5000),
        ("classic", "dwarf", 2200, 4400),
        ("classic", "elf", 4000, 8000),
        ("classic", "halfling", 2000, 4000),
        ("olog", "thief", 2000, 4000),
        ("olog", "medic", 2000, 4000),
    ],
)
def test_levels_come_at_their_totals_and_one_at_a_time(health, kind, second, third):
    table = Table(health, person("Ann", kind))
    assert "can reach" not in table.do(f"award {second - 1}")
    assert "Ann can reach level 2" in table.do("award 1")
    assert Table(health, person("Ann", kind), "award 99999")["Ann"].sheet.xp == third - 1


def test_a_veteran_starts_at_their_level_and_a_drain_takes_the_xp():
    table = Table("classic", person("Ann", more="--level 3 --hp 30"), "award 100")
    assert table["Ann"].sheet.xp == 4100
    table.do("add Wight --hd 3 --attacks 1 --powers drain", "attack Wight Ann --rolls 20,1")
    assert (table["Ann"].sheet.level, table["Ann"].sheet.xp) == (2, 3000)


@pytest.mark.parametrize(
    ("hd", "xp"),
    [
        *(("1/2", 5), ("1-1", 5), ("1", 10), ("1+1", 15), ("2*", 25), ("3+1", 50), ("4+1", 125)),
        *(("6+3*", 650), ("7+1", 450), ("9**", 2300), ("12", 1100), ("21", 2500), ("23*", 5500)),
    ],
)
def test_a_monsters_xp_by_hit_dice_and_asterisks(hd, xp):
    assert monster_xp(Table("classic", f"add Beast --hd {hd}")["Beast"]) == xp


def test_home_counts_each_monster_once_whether_slain_cleared_or_fled():
    table = Table("classic", person("Ann"), "add Orc --hd 1 --count 3", "add Ogre --hd 4 --worth 7")
    table.do("damage Ogre 99", "clear", "fight", "damage orc1 99", "flee foes", "clear")
    table.do("add Orc --hd 1", "damage Orc 99", "home")
    assert table["Ann"].sheet.xp == 7 + 4 * 10
    with pytest.raises(Refused, match="no treasure, wage or XP"):
        table.do("clear", "home")


def test_treasure_weighs_until_it_is_home_and_is_then_split_and_earns_xp():
    table = Table("classic", person("Ann"), person("Bo"), person("Tam", more="--retainer-of Ann"))
    table.do("give Bo gp 30", 'loot "600gp, 3,000 sp"', "loot crown --worth 101gp --by Ann")
    assert [each.encumbrance for each in table.world.party] == [2, 2, 2]
    table.do("take Ann crown --to Bo", "give party rations 9", "journey 3", "home")
    worth = {each.name: table.world.funds(each) - table.world.funds() for each in table.world.party}
    # 1,001 gp in two shares and a half, less three days' wages; and the odd one to the stores.
    assert worth == {"Ann": 39_700, "Bo": 43_000, "Tam": 20_300}
    assert table.world.funds() == 100
    assert [each.sheet.xp for each in table.world.party] == [333, 333, 166]
    assert [each.encumbrance for each in table.world.party] == [0, 0, 0]


def test_treasure_on_someone_who_is_removed_is_not_lost():
    table = Table("classic", person("Ann"), person("Bo"), "loot 200gp", "remove Bo", "home")
    assert table["Ann"].sheet.xp == 200


def test_a_wage_that_cannot_be_paid_stays_owing_under_a_new_name():
    table = Table("classic", person("Ann"), person("Tam", more="--retainer-of Ann --wage 5sp"))
    assert "still owed 1 gp for 2 days" in table.do("journey 2", "home")
    assert "Anna pays Tam 1 gp" in table.do("rename Ann Anna", "give Anna gp 1", "home")


def test_banked_gold_is_spent_in_town_and_not_in_a_dungeon():
    table = Table("classic", person("Ann", more="--gold 100"), "bank Ann", "shop Ann sword")
    assert table["Ann"].pack.count("banked gp") == 90
    table.do("place Crypt --wandering 0-in-6", "explore")
    assert table.world.funds(table["Ann"]) == 0


def test_shopping_pays_the_list_price_and_equips():
    table = Table("classic", person("Ann", more="--gold 200"))
    table.do(
        'shop Ann "chain mail, shield, sword, dagger, short bow, arrows, 7 torches, tinderbox"'
    )
    ann = table["Ann"]
    assert ann.pack.count("gp") == 200 - 40 - 10 - 10 - 3 - 25 - 5 - 2 - 3
    assert (ann.ac, ann.pack.count("torches"), ann.pack.count("arrows")) == (15, 12, 20)
    assert [each.name for each in ann.sheet.attacks] == ["sword", "short bow"]
    with pytest.raises(Refused, match="did you mean lantern"):
        table.do("shop Ann lantren")
    with pytest.raises(Refused, match="costs 120 gp"):
        table.do('shop Ann "3 long bows"')


@pytest.mark.parametrize("health", systems())
@pytest.mark.parametrize("kind", [*CLASSES, "medic"])
@pytest.mark.parametrize("gold", [30, 110, 180])
def test_a_quick_character_is_armed_fed_and_able_to_walk(health, kind, gold):
    if kind == "medic" and health != "olog":
        kind = "cleric --medical"
    table = Table(health, f"add Ann --class {kind} --quick --gold {gold}")
    ann = table["Ann"]
    assert ann.sheet.attacks[0].name != "weapon"
    assert table.world.stock("rations", ann) == 7
    assert table.world.stock("torches", ann) == 6
    assert card(ann).load != "overloaded"
    assert 0 <= ann.pack.count("gp") < gold
    assert len(ann.sheet.spells) == (kind in ("magic-user", "elf"))


def test_a_dwarf_in_plate_with_the_ordinary_kit_moves_sixty_feet():
    dwarf = Table("classic", "add Borin --class dwarf --quick --gold 100")["Borin"]
    assert (dwarf.sheet.armour, card(dwarf).movement, card(dwarf).load) == (
        "plate",
        "60 ft",
        "laden",
    )


def test_quick_gold_is_three_dice_times_ten():
    order = read_line("add Ann --class fighter --quick --scores 9,9,9,9,9,9 --hp 5 --rolls 6+6+6")
    assert "Ann has 180 gp" in str(perform(Table("classic", "note x").world, order).story)


@pytest.mark.parametrize(
    ("health", "key", "gain"), [("classic", "max_hp", 6), ("ostravia", "max_lethal", 2)]
)
def test_a_new_con_offers_the_hit_points_that_follow(health, key, gain):
    table = Table(health, person("Ann", more="--level 3"), "damage Ann 1")
    before = table["Ann"]
    table.do("set Ann con 13", "set Ann con 16")
    assert table["Ann"].health == before.health
    table.do(table.world.ongoing[-1].panel(table.world).shortcuts[0].line)
    after = table["Ann"]
    assert getattr(after.health, key) == getattr(before.health, key) + gain
    now, full = after.system.vigour(after)
    assert full - now == 1


def test_no_offer_is_made_where_con_gives_no_hit_points():
    assert not Table("wounds", person("Ann"), "set Ann con 18").world.ongoing


def test_a_day_is_paid_for_once_and_owed_if_there_is_no_coin():
    table = Table("classic", person("Ann"), person("Tam", more="--retainer-of Ann"))
    assert "still owed 1 gp for 1 day" in table.do("add Rat --hd 1", "damage Rat 9", "home")
    assert "pays Tam 1 gp for 1 day" in table.do("loot 30gp", "home")
    assert "pays" not in table.do("loot 30gp", "home")


def test_a_dead_employer_pays_nothing_and_the_gm_is_told():
    table = Table(
        "classic", person("Ann", more="--gold 9"), person("Tam", more="--retainer-of Ann")
    )
    assert "Tam has lost Ann" in table.do("journey 1", "damage Ann 99", "home")
    assert (table["Ann"].pack.count("gp"), table["Tam"].sheet.unpaid_days) == (9, 1)


def test_latecomers_and_the_hidden_have_no_share_unless_named():
    won = (person("Ann"), person("Spy", more="--hidden"), "loot 600gp", person("Bo"))
    for line, xp in (("home", [600, 0, 0]), ("home --among party", [200, 200, 200])):
        assert [each.sheet.xp for each in Table("classic", *won, line).world.party] == xp
    with pytest.raises(Refused, match="Nobody who won any of it is alive"):
        Table("classic", person("Ann"), "loot 9gp", "damage Ann 99", person("Bo"), "home")


@pytest.mark.parametrize(
    ("typed", "gp"),
    [
        ('"2 gems" --worth 50gp', 100),
        ('"500 gold"', 500),
        ('"1,200 sp, 3 rings worth 10gp each"', 150),
    ],
)
def test_treasure_as_people_type_it(typed, gp):
    assert Table("classic", person("Ann"), f"loot {typed}", "home")["Ann"].sheet.xp == gp


def test_loot_goes_first_to_those_whom_it_slows_least():
    party = (person("Ann", more="--armour plate"), person("Bo"), person("Cy"))
    table = Table("classic", *party, "loot 3500gp")
    assert [card(each).movement for each in table.world.party] == ["90 ft"] * 3


def test_new_armour_sends_the_old_to_the_stores():
    table = Table("classic", person("Ann", more="--armour chain --gold 200"), "shop Ann plate")
    assert table.world.stores.count("chain") == 1
    with pytest.raises(Refused, match="in plate already"):
        table.do("shop Ann plate")
