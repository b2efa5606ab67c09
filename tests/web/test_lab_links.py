"""An answer's link, followed by a stranger who has none of its author's files."""

import base64
import html
import json
import re
import zlib
from urllib.parse import parse_qs, urlsplit

import pytest

from hitdice.formats.bestiary import library
from hitdice.formats.bestiary.sources import read_source
from hitdice.home import folder
from hitdice.web.app import build

BOOK = """
Goblin: AC 2 [17], HD 3, Att 1 x spear (1d10), ML 12
Bogle: AC 6 [13], HD 2, Att 1 x claw (1d8), ML 9
Secret Boss: AC 0 [19], HD 9, Att 1 x bite (3d6), ML 12
"""
DEN = 'health = "grim"\nparty = "novices"\nfoes = [{ monster = "bogle", count = 2 }]\n'
SECRETS = (
    'add Lurker --hd 2 --side others --hidden --notes "waits below"',
    'room Vault --text "the crown is here"',
    "prepare Rattler --hd 1 --count 3 --encounter Vault",
    "note Mira is a traitor",
)


def write(kind, name, text):
    folder(kind).mkdir(parents=True, exist_ok=True)
    (folder(kind) / name).write_text(text)


def as_json(served, address):
    path, _, query = address.partition("?")
    return served.get(f"{path}.json?{query}").json()


def link_to(served, address):
    as_json(served, address)
    link = html.unescape(re.search(r'readonly value="([^"]+)', served.get(address).text)[1])
    return link.removeprefix(served.url)


def inside(link):
    (text,) = parse_qs(urlsplit(link).query)["_attached"]
    return "" if text == "none" else zlib.decompress(base64.urlsafe_b64decode(text + "==")).decode()


def packed(attached):
    return base64.urlsafe_b64encode(zlib.compress(json.dumps(attached).encode())).decode()


@pytest.fixture
def become_a_stranger(monkeypatch, tmp_path, serving):
    """With a variant and a scenario of the same names as the author's, and other rules in them."""

    def serve():
        monkeypatch.setenv("HITDICE_HOME", str(tmp_path / "stranger"))
        write("variants", "grim.toml", 'based_on = "olog"\n')
        write("scenarios", "duel.toml", 'party = "heroes"\nfoes = "ghoul"\n')
        return serving(build())

    return serve


@pytest.mark.parametrize(
    "address",
    [
        "/lab/compare/blow?damage=d6&_health=wounds,grim",
        "/lab/odds/fight?foes=duel",
        "/lab/odds/fight?foes=den&_trials=200",
        "/lab/odds/fight?foes=ambush&_trials=200",
        "/lab/sweep/fight?foes=pasted:&foes_lines=2+bogles&_over1=foes.ac&_over1_to=12..13&_trials=200",
    ],
)
def test_a_link_brings_the_files_and_monsters_that_it_needs(served, become_a_stranger, address):
    write("variants", "grim.toml", 'based_on = "wounds"\n[common]\nleast_damage = 3\n')
    write("variants", "private.toml", 'based_on = "rested"\n')
    write("scenarios", "den.toml", DEN)
    library.store("mine", read_source(BOOK).monsters)
    expected, link = as_json(served, address), link_to(served, address)
    assert not re.search("private|Secret Boss", inside(link))
    stranger = become_a_stranger()
    assert as_json(stranger, link) == expected
    assert link_to(stranger, link) == link
    assert (folder("variants") / "grim.toml").read_text() == 'based_on = "olog"\n'


@pytest.mark.parametrize(
    ("foes", "play"),
    [
        ("campaign:game", ["damage Brakka 3 --spend 0"]),
        ("campaign:game", ["fight", "auto", "next"]),
        ("campaign:game/Vault", []),
        ("ambush", []),
        ("ambush", ["fight", "add Mayor --hd 7 --hidden", "join Mayor"]),
        ("campaign:game/Vault", ["add Mayor --hd 7 --hidden", "fight", "join Mayor"]),
        ("campaign:game", ["fight", "add Mayor --class thief"]),
    ],
)
def test_a_link_brings_a_campaigns_fighters_and_no_secret(served, become_a_stranger, foes, play):
    served.start("wounds", *play, *SECRETS)
    address = f"/lab/odds/fight?party=campaign:game&foes={foes}&_trials=200"
    expected, link = as_json(served, address), link_to(served, address)
    assert "Brakka" in inside(link)
    assert not re.search("Lurker|Mayor|crown|traitor", inside(link))
    assert as_json(become_a_stranger(), link) == expected
    assert not folder("campaigns").exists()


def test_a_link_names_the_hidden_in_it_and_leaves_out_a_party_that_is_not_asked_about(served):
    served.start("classic", "add Mayor --hd 7 --hidden")
    address = "/lab/odds/fight?party=heroes&foes=campaign:game&_trials=200"
    assert not re.search("Wick|rations", inside(link_to(served, address)))
    assert "Hidden, and in the link: Mayor." in served.get(address).text


def test_a_question_that_needs_nothing_has_a_plain_link(served, monkeypatch):
    monkeypatch.setenv("HITDICE_SITE", "https://example.org/dice/")
    address = "/lab/odds/blow?damage=d6&spend=1"
    assert link_to(served, address) == f"https://example.org/dice/#{address}"


@pytest.mark.parametrize(
    ("attached", "said"),
    [
        (packed({"files": {"variants/grim.toml": "based_on = 'wounds'"}})[:-12], "cut short"),
        ("not%20packed", "damaged"),
        (packed({"files": {"rules/mine.py": "print(1)"}}), "only a few variants"),
        (packed({"files": {"variants/../campaigns/game.toml": ""}}), "only a few variants"),
        (packed({"files": {"variants/big.toml": " " * 3_000_000}}), "damaged"),
        (packed({"campaigns": {"game": {"names": "[]"}}}), "damaged"),
    ],
    ids=["cut", "garbled", "code", "path", "huge", "rows"],
)
def test_a_bad_link_is_refused(served, attached, said):
    answer = served.get(f"/lab/odds/fight?party=campaign:game&foes=duel&_attached={attached}")
    assert (answer.status_code, said in answer.text) == (422, True)
