"""Monsters at the terminal: by name, with fixes, and in the library."""

from pathlib import Path

import pytest

SLIME = "Slime: AC varies, HD 2, Att 1 × touch (1d6 + rot), XP 20"


@pytest.fixture(autouse=True)
def empty_library(tmp_path, monkeypatch):
    monkeypatch.setenv("HITDICE_HOME", str(tmp_path / "home"))


def test_three_ghouls_by_name(keep):
    keep("add --monster ghoul --count 3")
    card = keep("show Ghoul3 --json").json
    assert [each["text"] for each in card["marks"]] == ["undead", "paralysis (spares elf)"]
    assert (card["notes"], card["worth"]) == ("", 25)


def test_the_json_has_powers_xp_and_what_was_not_read(run):
    read = run(
        'read "Asp: AC 6 [13], HD 1, Att 1 × bite (1d3 + poison), ML 7, Grudge 4, XP 13" --json'
    ).json
    assert (read["powers"], read["xp"], read["unread"]) == (["poison"], 13, ["Grudge 4"])


def test_a_missing_ac_is_asked_for_at_a_terminal_and_refused_in_a_script(keep):
    assert '--fix "ac=12"' in keep(f'add --stats "{SLIME}"', status=1).err
    told = keep(f'add --stats "{SLIME}"', typed=["ac=11", ""]).out
    assert "Only a note   rot (touch)" in told
    assert keep("show Slime --json").json["ac"] == 11


def test_a_book_is_imported_searched_and_used_in_a_scenario(run):
    Path("Fen Book.csv").write_text("Name,AAC,HD,Attacks\nBog Imp,30,20,6 bite (9d6 + poison)\n")
    assert "fen-book has taken in 1 monster" in run('bestiary --import "Fen Book.csv"').out
    assert [each["name"] for each in run('bestiary "fen poison" --json').json] == ["Bog Imp"]
    Path("imp.toml").write_text('party = "novices"\nfoes = [{ monster = "bog imp", count = 2 }]')
    for line in ("imp.toml", 'ambush --set "foes=2 bog imps"'):
        assert run(f"odds fight {line} --trials 50 --json").json["outcomes"]["party"] == 0
