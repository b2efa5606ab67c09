"""A character's own link: it answers that character's questions, and does nothing else."""

import html
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from hitdice.campaign import Question

VETH = "unshare -rn ip link add name a type veth peer name b"


def link_of(served, name):
    return re.search(
        rf'href="(/players/\w+/)"[^>]*>{name}’s link', served.get("/c/game/share").text
    )[1]


def asked(campaign, line):
    with pytest.raises(Question):
        campaign.do(line, ask=True)


def question_on(served, link):
    return html.unescape(
        served.get(link).text.partition('<div id="question">')[2].partition("</form>")[0]
    )


def reply(served, link, text, token=None):
    token = token or re.search(r'name="token" value="(\w+)"', served.get(link).text)[1]
    return served.post(
        f"{link}answer", data={"token": token, "answer": text}, headers={"Parts": "yes"}
    )


def test_a_question_reaches_its_own_player_alone_and_is_answered_once(served):
    campaign = served.start("wounds")
    asked(campaign, "attack Orc Brakka --rolls 20")
    own, other, common = link_of(served, "Brakka"), link_of(served, "Mira"), served.players_link()
    assert "How many hit dice does Brakka spend?" in question_on(served, own)
    token = re.search(r'name="token" value="(\w+)"', served.get(own).text)[1]
    for link in (other, common):
        assert "spend" not in question_on(served, link)
        assert reply(served, link, "2", token).status_code == 409
    for wrong in ("7", "advised", "2,2"):
        assert reply(served, own, wrong).status_code == 422
    assert reply(served, own, "2").status_code == 200
    assert campaign.world["Brakka"].health.dice == 4
    assert reply(served, own, "2", token).status_code == 409


@pytest.mark.parametrize(
    ("health", "lines", "name"),
    [
        ("wounds", ["attack Orc Brakka --rolls 20"], "Brakka"),
        ("ostravia", ["set Brakka may-dive yes", "attack Orc Brakka --rolls 14"], "Brakka"),
        (
            "olog",
            ["virtue Wick Tenacity", "protect Wick Mira", "attack Wick Orc --rolls 2"],
            "Wick",
        ),
        ("classic", ["set Wick real-dice yes", "attack Wick Orc"], "Wick"),
    ],
)
def test_a_question_reads_the_same_whatever_the_foes_numbers(served, health, lines, name):
    campaign, seen = served.start(health, *lines[:-1]), set()
    for numbers in (("ac 11", 'attacks "axe 1d2"'), ("ac 18", 'attacks "axe 3d6"')):
        for each in numbers:
            campaign.do(f"set Orc {each}")
        asked(campaign, lines[-1])
        seen.add(re.sub(r"[0-9a-f]{24}", "", question_on(served, link_of(served, name))))
        campaign.cancel(campaign.questions()[0].id)
    [text] = seen
    assert "<h2" in text
    assert "%" not in text
    assert "advised" not in text


def test_a_player_rolls_their_own_dice_and_nobody_elses(served):
    campaign = served.start("classic", "set Orc max-hp 50", "set Orc hp 50")
    served.press("own-dice", who="Wick", real="yes")
    link = link_of(served, "Wick")
    asked(campaign, "attack Wick,Brakka Orc")
    assert "Roll 1d20 for an attack" in question_on(served, link)
    for wrong in ("21", "20,4,1", "20 4", "x"):
        assert reply(served, link, wrong).status_code == 422
    reply(served, link, "20")
    reply(served, link, "3")
    rolls = [(e.by, e.total, e.source) for e in campaign.log(1)[0].story if hasattr(e, "total")]
    assert rolls[:2] == [("Wick", 20, "real"), ("Wick", 3, "real")]
    assert {source for _, _, source in rolls[2:]} == {"computer"}


def test_the_gm_can_hand_a_players_dice_to_the_computer(served):
    campaign = served.start("classic", "set Wick real-dice yes")
    asked(campaign, "attack Wick Orc --modifier 30")
    [question] = campaign.questions()
    served.press("answer", id=question.id, turn=question.turn, rest="yes")
    assert not campaign.questions()


@pytest.mark.parametrize(
    ("health", "lines"),
    [
        ("classic", ["roll 1d6 --by Wick --secret --real"]),
        ("ostravia", ["habit Wick wound ask", "damage Wick 20", "damage Wick 2"]),
    ],
)
def test_what_is_the_gms_to_answer_stays_off_the_phone(served, health, lines):
    campaign = served.start(health, *lines[:-1])
    asked(campaign, lines[-1])
    assert "<h2" not in question_on(served, link_of(served, "Wick"))


def test_a_link_reaches_nothing_else(served):
    campaign = served.start("wounds")
    link, version = link_of(served, "Brakka"), campaign.snapshot()[0]
    for path in ("do", "undo", "cancel", "edit", "own-dice"):
        assert served.post(link + path, data={"_line": "note x"}).status_code in (404, 405)
    assert served.post(f"{link}answer", data={"answer": "9" * 5000}).status_code == 413
    assert served.get(link[:-2] + "x/").status_code == 404
    assert campaign.snapshot()[0] == version


@pytest.mark.skipif(
    not all(map(shutil.which, ("unshare", "nsenter", "ip"))), reason="It needs Linux."
)
def test_a_phone_on_the_network_answers_and_cannot_reach_the_gms_screen(own_home):
    if subprocess.run(shlex.split(VETH)).returncode:
        pytest.skip("This machine allows no network namespaces.")
    script = Path(__file__).with_name("second_namespace.py")
    run = subprocess.run(
        ["unshare", "-rn", sys.executable, script], capture_output=True, text=True, timeout=120
    )
    assert run.stdout.split("\n")[:-1] == [
        "the screen: 403",
        "the question: 200 True",
        "the answer: 200",
        "an action: 403",
        "hit dice left: 4",
    ], run.stderr
