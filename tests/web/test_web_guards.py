"""Who may read and change a campaign."""

import html
import re

import pytest

from hitdice.home import folder
from hitdice.web import access
from hitdice.web.app import build
from hitdice.web.link_keys import Keys

NOTE = {"_line": "note hello", "_version": "1"}
MARKUP = "<b id=x>'Bob\"</b>"


@pytest.mark.parametrize("host", ["example.test", "127.0.0.1.example.test", "localhost.test:80"])
def test_another_sites_name_for_this_machine_is_refused(served, host):
    served.start()
    answer = served.get("/c/game/", headers={"Host": host, "Origin": f"http://{host}"})
    assert answer.status_code == 403
    assert "Brakka" not in answer.text


@pytest.mark.parametrize("origin", ["http://example.test", "http://127.0.0.1:1", "null", None])
def test_only_its_own_pages_can_post(served, origin):
    campaign = served.start()
    request = served.build_request(
        "POST", "/c/game/do", data=NOTE, headers={"Origin": origin or ""}
    )
    if origin is None:
        del request.headers["Origin"]
    assert served.send(request).status_code == 403
    assert len(campaign.log()) == 1
    assert served.post("/c/game/do", data=NOTE).status_code == 200
    assert len(campaign.log()) == 2


def test_another_site_may_link_to_a_page_but_not_embed_or_fetch_it(served):
    served.start()
    del served.headers["Origin"]
    answers = {
        kind: served.get(
            "/c/game/", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": kind}
        )
        for kind in ("document", "iframe", "script", "empty")
    }
    assert [each.status_code for each in answers.values()] == [200, 403, 403, 403]
    assert "frame-ancestors 'none'" in answers["document"].headers["Content-Security-Policy"]


def test_a_get_changes_nothing(served):
    campaign = served.start()
    for path in ("do", "undo", "edit", "vary", "correct", "recruit"):
        assert served.get(f"/c/game/{path}", params=NOTE).status_code == 405
    assert len(campaign.log(undone=True)) == 1


@pytest.fixture
def lan(serving):
    keys = Keys("http://127.0.0.1:1")
    return serving(build(None, keys)), keys


def test_on_a_network_the_gms_pages_need_the_gms_link(lan):
    served, keys = lan
    campaign = served.start()
    players_key = keys.players("game")
    for path in ("/", "/c/game/", "/c/game/events", "/c/game/export.json", "/lab/"):
        assert served.get(path).status_code == 403
        assert served.get(path, params={"key": players_key}).status_code == 403
    assert served.post("/c/game/do", data=NOTE).status_code == 403
    assert len(campaign.log()) == 1

    screen = served.get(keys.for_gm("/c/game/"), follow_redirects=True)
    assert "Orc" in screen.text
    assert keys.gm not in str(screen.url)


def test_a_players_link_opens_one_campaigns_view_and_nothing_else(lan):
    served, keys = lan
    served.start()
    served.start("wounds", "rename Brakka Elsewhere", name="other")
    view = served.get(keys.for_players("game"))
    assert "Brakka" in view.text
    assert "Elsewhere" not in view.text
    assert keys.gm not in view.text
    assert not served.cookies
    for wrong in ("0" * 32, Keys().players("game"), "é"):
        assert served.get(f"/players/{wrong}/").status_code == 404


def test_links_outlast_a_restart_until_they_are_renewed(lan, client_of):
    served, keys = lan
    served.start()
    gms, players = keys.for_gm("/"), keys.for_players("game")
    assert Keys(keys.origin).for_players("game") == players
    served.get(gms)
    assert served.press("renew").status_code == 204
    assert served.get(players).status_code == 404
    assert client_of(served.url).get(gms).status_code == 403
    assert served.get(served.players_link()).status_code == 200


def test_the_page_cannot_name_a_file(served, tmp_path):
    served.start()
    before = set(folder("campaigns").parent.rglob("*.hitdice"))
    variant = tmp_path / "mine.toml"
    variant.write_text('based_on = "wounds"')
    for line in (f"convert Orc {variant}", f"add Bob --health {variant}"):
        for path in ("do", "odds"):
            assert "There is no health system or variant" in served.press(path, _line=line).text
    assert served.post("/start", data={"name": "x", "health": str(variant)}).status_code == 422
    for name in ("../out", "a/b", "a\\b", ".hidden", "CON", "x" * 61, "Game"):
        assert served.post("/start", data={"name": name, "health": "classic"}).status_code == 422
    assert set(folder("campaigns").parent.rglob("*.hitdice")) == before


def test_names_and_notes_stay_text_on_every_page(served):
    word = '"' + MARKUP.replace('"', '\\"') + '"'
    served.start(
        "wounds",
        f"add {word} --class fighter --notes {word}",
        f"note {word} --public",
        f"condition {word} {word}",
        f"timer {word} 1h",
        f"give {word} {word}",
        f"prepare {word} {word} --hd 1",
    )
    who = {"who": MARKUP, "line": "attack", "recap": ""}
    paths = ("", "party", "sheet", "log", "monsters", "menu", "form")
    pages = [served.get(f"/c/game/{path}", params=who) for path in paths]
    pages += [served.get("/"), served.get(served.players_link())]
    pages += [served.press(path, _line=f"damage {word} 1d6") for path in ("odds", "do")]
    pages += [served.press("do", _line=word), served.press("read", text=f"{MARKUP}: AC 6 [13]")]
    for each in pages:
        assert "<b id=x>" not in each.text, each.url
        assert not re.search("'Bob\"", each.text), each.url
        assert "Bob" in html.unescape(each.text), each.url


def test_a_request_past_the_limit_is_refused(served, monkeypatch):
    campaign = served.start()
    monkeypatch.setattr(access, "LARGEST_UPLOAD", 100)
    assert served.press("do", _line="note " + "x" * 200).status_code == 413
    assert len(campaign.log()) == 1
