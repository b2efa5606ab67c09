"""Variants as a GM writes, finds and uses them."""

import re
from pathlib import Path

import pytest
from gm import Table

from hitdice.campaign import read_line
from hitdice.errors import Refused
from hitdice.formats.variants import (
    find_variant,
    house_of,
    list_variants,
    parse_variant,
    variant_text,
    with_variants,
)
from hitdice.rules.core import Variant, settings_of, systems

GRIM = '# No second chances.\nbased_on = "wounds"\nscore_loss_dice = "1d6"\n'
ANN = "add Ann --class fighter --level 2 --scores 10,10,10,10,10,10"


@pytest.fixture
def mine(tmp_path, monkeypatch):
    monkeypatch.setenv("HITDICE_HOME", str(tmp_path))
    (tmp_path / "variants").mkdir()
    return tmp_path / "variants"


def written(text):
    return parse_variant(f'based_on = "wounds"\n{text}', "house")


def test_five_slots_take_one_more_point():
    table = Table(find_variant("Five Slots"), ANN)
    # A d6 fills 1 to 4 slots once each, and all five on a 5 or a 6.
    odds = table.preview("damage Ann 1d6 --spend 0").fates[0].headlines
    assert list(odds.values()) == pytest.approx([1 / 6] * 4 + [2 / 6])
    assert list(odds)[:4] == ["grazed", "light", "moderate", "serious"]


def test_rested_d8s():
    assert Table(find_variant("rested-d8"), f"{ANN} --rolls 8+8")["Ann"].health.hp == 16


def test_wound_slots_against_hit_points():
    table = Table(find_variant("hp-monsters"))
    assert (table["Brakka"].system.name, table["Orc"].system.name) == ("wounds", "classic")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["grim.toml", "Grim.TOML", "grim.toml.txt"])
def test_a_gms_own_file_is_found_by_name_or_path(mine, name, encoding):
    (mine / name).write_bytes(GRIM.replace("\n", "\r\n").encode(encoding))
    for text in ("grim", str(mine / name)):
        assert find_variant(text).rules.health.score_loss_dice == "1d6"


def test_what_is_not_found(mine):
    with pytest.raises(Refused, match="did you mean five-slots"):
        find_variant("fiveslot")
    with pytest.raises(Refused, match="There is no file"):
        find_variant("absent.toml")
    (mine.parent / "loose.toml").write_text(GRIM)
    with pytest.raises(Refused, match="no health system or variant"):
        find_variant(str(mine.parent / "loose.toml"), paths=False)


def test_a_variant_cannot_pass_for_the_rulebook(mine):
    (mine / "wounds.toml").write_text(GRIM)
    assert not find_variant("wounds").changes
    with pytest.raises(Refused, match="is the rulebook itself"):
        find_variant(str(mine / "wounds.toml"))


def test_the_list_says_what_is_wrong_with_a_file(mine):
    (mine / "grim.toml").write_text(GRIM)
    (mine / "odd.toml").write_text(GRIM + "weks = 2")
    listed = {each.name: each for each in list_variants()}
    assert (listed["grim"].source, listed["grim"].about) == ("yours", "No second chances.")
    assert "did you mean weeks" in listed["odd"].about
    assert [name for name, each in listed.items() if not each.usable] == ["odd"]


@pytest.mark.parametrize("system", systems())
def test_every_setting_can_be_written_out_and_read_back(system):
    def stated(value):
        if isinstance(value, dict):
            return {key: stated(each) for key, each in value.items() if each is not None}
        return list(map(stated, value)) if isinstance(value, list | tuple) else value

    every = settings_of(Variant(system, system).rules)
    text = variant_text(Variant("whole", system).changed(stated(every)))
    assert settings_of(parse_variant(text, "whole").rules) == every


def test_an_order_carries_the_variant_that_it_names(mine):
    (mine / "grim.toml").write_text(GRIM)
    table = Table("classic", "note begin")
    first = read_line(f"{ANN} --health grim")
    order = with_variants(first.but(more=(read_line("setting monsters rested-d8"),)), table.world)
    (mine / "grim.toml").unlink()
    table.do(order, with_variants(read_line("add Orc --hd 1"), table.world))
    table.do(with_variants(read_line("add Bo --health grim"), table.world))
    assert [each.rules.name for each in table.world.creatures] == ["grim", "rested-d8", "grim"]


def test_monsters_can_have_a_variant_of_their_own():
    assert house_of(written('monsters = "rested-d8"')).rules("rested-d8").health.die == 8
    with pytest.raises(Refused, match="did you mean classic"):
        house_of(written('monsters = "clasic"'))


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("scoreloss = false", "score_loss"),
        ('[tabel]\ninitiative = "side"', "table"),
        ('[table]\ninitative = "side"', "initiative"),
        ('initiative = "sides"', "side"),
        ('[table.weapons.dager]\ndamage = "d6"', "dagger"),
        ("[classes.fighter]\nhitdie = 10", "hit_die"),
        ('grades = [{ nmae = "ow" }]', "name"),
    ],
)
def test_a_misspelling_gets_a_suggestion(text, meant):
    with pytest.raises(Refused, match=f"did you mean {meant}"):
        written(text)


def test_a_number_in_quotes_is_refused_by_its_key():
    with pytest.raises(Refused, match=r"armour\.studded"):
        written('armour.studded = "x13"\nshield = 2')


def test_new_rows_are_played():
    variant = written(
        'weapons.katana = "d12"\narmour.studded = 13\ndangers.madness = "wis"\n'
        '[classes.ranger]\nprimes = ["wis"]\nhit_die = 10\nsave = 13'
    )
    table = Table(variant, ANN, "add Ren --class ranger --armour studded --attacks katana")
    table.do("set Ren scores 10,10,10,10,10,10")
    assert (table["Ren"].ac, table["Ren"].hit_die) == (13, 10)
    assert "(11 or more)" in table.do("save Ren madness")
    assert "1d12 for damage" in table.do("attack Ren Ann --spend 0 --rolls 20")


def test_a_banded_table_is_replaced_whole():
    table = Table(written("modifiers = { 3 = -1, 7 = 0, 15 = 1 }"), ANN, "set Ann str 18")
    assert table["Ann"].modifier("str") == 1


def test_the_manuals_examples_are_sound():
    page = (Path(__file__).parents[2] / "docs" / "variants.md").read_text("utf-8")
    examples = re.findall(r"```toml\n(.*?)```", page, re.S)
    assert len(examples) >= 2
    for example in examples:
        assert house_of(parse_variant(example, "house")).own.changes


def test_a_shipped_variant_can_be_built_on():
    health = parse_variant('based_on = "five-slots"\nweeks = "2d4"', "mine").rules.health
    assert (health.name, len(health.grades), health.weeks) == ("wounds", 5, "2d4")
