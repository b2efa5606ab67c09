"""`serve` as a process: where it listens, and what a kill in mid-action leaves."""

import re
import socket
import subprocess
import sys
import time
from queue import SimpleQueue
from urllib.parse import urlsplit

import pytest

from hitdice.campaign import Campaign
from hitdice.campaign.sample import sample_party
from hitdice.cli.main import main
from hitdice.errors import Refused
from hitdice.web import server
from hitdice.web.server import serve

SERVE = (
    "import sys, pathlib, hitdice.web.server\n"
    "hitdice.web.server.serve(pathlib.Path(sys.argv[1]), 0, sys.argv[2] == 'lan')"
)


@pytest.fixture
def launch(client_of):
    started = []

    def run(path, how="here"):
        process = subprocess.Popen(
            [sys.executable, "-c", SERVE, str(path), how], stdout=subprocess.PIPE, text=True
        )
        started.append(process)
        said = "".join(iter(lambda: process.stdout.readline().partition("Press")[0], ""))
        links = [urlsplit(each) for each in re.findall(r"http://\S+", said)]
        return process, client_of(f"http://{links[0].netloc}"), links

    yield run
    for each in started:
        each.kill()
        each.communicate()


@pytest.fixture
def campaign(tmp_path):
    return Campaign.create(tmp_path / "game.hitdice", "wounds", seed=1, first=sample_party())


def test_by_default_it_listens_on_loopback_alone():
    with server._listening(0, lan=False) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


def test_a_port_in_use_and_a_missing_file_are_refused(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(Refused, match="--port"):
        serve(None, taken.getsockname()[1], lan=False)
    with pytest.raises(Refused, match="no campaign"):
        serve(tmp_path / "none.hitdice", 0, lan=False)


def test_a_kill_in_mid_action_keeps_what_was_confirmed_and_the_dice_shown(launch, campaign):
    process, served, _ = launch(campaign.path)
    served.press("do", _line="note confirmed")
    asked = served.press("do", _line="attack Orc Brakka --modifier 20").text
    (rolled,) = re.findall(r'class="die">(\d+)<', asked.partition('id="question"')[2])
    process.kill()

    _, served, links = launch(campaign.path)
    again = served.get(links[0].path).text.partition('id="question"')[2]
    assert re.findall(r'class="die">(\d+)<', again) == [rolled]
    served.press("answer", id=1, turn=1, answer="0")
    note, attack = campaign.log(2)
    assert (note.line, attack.story[0].total) == ("note confirmed", int(rolled))


def test_lan_prints_separate_links_that_work(launch, campaign):
    _, served, (here, gms, players) = launch(campaign.path, "lan")
    assert served.get(here.path).status_code == 403
    assert "Orc" not in served.get(players.path).text
    assert gms.query.removeprefix("key=") not in players.path
    assert "Orc" in served.get(f"{gms.path}?{gms.query}", follow_redirects=True).text
    assert "<svg" in served.get("/c/game/share").text


@pytest.mark.parametrize(
    ("is_terminal", "words", "expected"),
    [(True, [], True), (True, ["--no-browser"], False), (False, [], False)],
)
def test_a_browser_is_opened_only_at_a_terminal(
    monkeypatch, tmp_path, is_terminal, words, expected
):
    opened = SimpleQueue()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.setattr("sys.stdout.isatty", lambda: is_terminal)
    monkeypatch.setattr("webbrowser.open", opened.put)
    monkeypatch.setattr("uvicorn.Server.run", lambda self, listeners: time.sleep(0.2))
    assert main(["serve", "--port", "0", *words]) == 0
    if expected:
        assert re.fullmatch(r"http://127.0.0.1:\d+/", opened.get(timeout=10))
    assert opened.empty()
