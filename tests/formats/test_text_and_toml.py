"""Text files in the encodings that people save, and TOML with the slips that they make."""

import re

import pytest

from hitdice.errors import Refused
from hitdice.formats.text import decode, read_text
from hitdice.formats.toml import parse_toml


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["Zoë\n", "é", "Åsa,Renée\n1,2\n", "2 × claw ½ “x” – 60’\n", "a"])
def test_text_in_any_common_encoding(text, encoding):
    assert decode(text.replace("\n", "\r\n").encode(encoding)) == text


@pytest.mark.parametrize("text", ["Борис", "名前,HP\n剣士,7\n", "🎲", "Ñ", ""])
def test_utf_8_is_never_taken_for_something_else(text):
    assert decode(text.encode()) == text


def test_a_path_that_is_not_a_file(tmp_path):
    with pytest.raises(Refused, match="is a folder"):
        read_text(tmp_path)
    with pytest.raises(Refused, match="no file"):
        read_text(tmp_path / "lost.txt")


def test_toml_saved_by_notepad_from_a_web_page(tmp_path):
    path = tmp_path / "my fight.toml"
    path.write_bytes('name\xa0= "Zoë"\r\n[[foes]]\r\nhd = 2\r\n'.encode("utf-16"))
    assert parse_toml(read_text(path), path.name) == {"name": "Zoë", "foes": [{"hd": 2}]}


SLIPS = {
    "damage = 1d6": 'damage = "1d6"',
    "name = “Zoë”": 'straight quotes, not curly ones: name = "Zoë"',
    "hd: 2": "hd = 2",
    "flee = True": "flee = true",
    "gold = 1,200": "gold = 1200",
    "chance = 0,5": "chance = 0.5",
    "bonus = −1": "bonus = -1",
    "dice = [d6, d8]": 'dice = ["d6", "d8"]',
    "ac = 3": "ac is set twice",
    "[foe]": "[[foe]]",
    "a" * 2001: "2,000 characters",
}


@pytest.mark.parametrize("line", SLIPS, ids=lambda line: line[:16])
def test_a_slip_is_named_with_its_line_and_its_fix(line):
    with pytest.raises(Refused, match=f"fight.toml, line 3: .*{re.escape(SLIPS[line])}"):
        parse_toml(f"[foe]\nac = 12\n{line}\n", "fight.toml")


@pytest.mark.parametrize("text", ["a = " + "[\n" * 5000, "#\n" * 250_001, "a = [1,\n"], ids=len)
def test_toml_that_is_too_deep_too_long_or_cut_short(text):
    with pytest.raises(Refused, match=r"fight\.toml"):
        parse_toml(text, "fight.toml")
