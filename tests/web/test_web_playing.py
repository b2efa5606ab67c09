"""Clicks and typed lines, as the server sees them."""

import html
import re
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from hitdice.campaign import Campaign
from hitdice.rules.core import ACTIONS, Creature, action


def words(answer):
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", answer.text)).split())


def test_a_stale_click_is_refused_and_shown_the_table_as_it_is(served):
    campaign = served.start()
    campaign.do("note from the terminal")
    for path in ("do", "undo"):
        answer = served.press(path, _line="wait 1h", _version=1)
        assert answer.status_code == 409
        assert "from the terminal" in answer.text
    assert len(campaign.log(undone=True)) == 2


@pytest.mark.parametrize(
    ("line", "entries", "asked"), [("wait 1h", 2, 0), ("damage Brakka 5", 1, 1)]
)
def test_the_same_click_sent_many_times_at_once_counts_once(served, line, entries, asked):
    campaign = served.start("wounds")
    with ThreadPoolExecutor(6) as pool:
        answers = pool.map(lambda _: served.press("do", _line=line, _version=1), range(6))
    assert sorted(each.status_code for each in answers) == [200] + [409] * 5
    assert (len(campaign.log()), len(campaign.questions())) == (entries, asked)


def test_an_answer_counts_once(served):
    campaign = served.start("wounds")
    served.press("do", _line="damage Brakka 1")
    codes = [served.press("answer", id=1, turn=0, answer="1").status_code for _ in range(2)]
    assert codes == [200, 409]
    assert campaign.world["Brakka"].health.dice == 5


def test_a_terminal_writing_at_the_same_time_loses_and_doubles_nothing(served):
    campaign = served.start()

    def terminal():
        for number in range(15):
            Campaign(campaign.path).do(f"note terminal {number}")

    with ThreadPoolExecutor(1) as pool:
        typing = pool.submit(terminal)
        for number in range(15):
            while served.press("do", _line=f"note page {number}").status_code == 409:
                pass
        typing.result()
    wanted = [f"{who} {number}" for who in ("page", "terminal") for number in range(15)]
    assert sorted(each.order.args["text"] for each in campaign.log()[1:]) == sorted(wanted)


def test_odds_are_shown_and_nothing_is_done(served):
    campaign = served.start("classic", "set Brakka attack 2")
    # 13 or more on d20 + 2.
    assert "hit 50% miss 50%" in words(served.press("odds", _line="attack Brakka Orc"))
    assert len(campaign.log()) == 2
    assert "damage TARGETS AMOUNT" in words(served.press("odds", _line="dam"))


def test_a_forbidden_action_says_why_and_can_be_overruled(served):
    campaign = served.start("classic", "condition Brakka asleep --helpless")
    form = {"_action": "attack", "attackers": "Brakka", "targets": "Orc"}
    told = words(served.press("odds", **form))
    assert "Brakka is asleep" in told
    assert "Overrule" in told
    assert served.press("do", **form).status_code == 422
    assert served.press("do", **form, _overrule="yes").status_code == 200
    assert campaign.log(1)[0].line == "attack Brakka Orc --overrule"
    assert "Overrule" not in words(served.press("odds", **form | {"targets": "Nobody"}))


def test_a_card_puts_first_things_first_and_says_what_is_barred(served):
    served.start("wounds", "damage Brakka 3 --spend 0", "rest Mira")
    assert re.search('aria-label="([^"]+): Brakka"', served.get("/c/game/").text)[1] == "Stabilise"
    assert "Rest Not now: Mira is resting" in words(served.get("/c/game/menu?who=Mira"))


def test_a_gms_own_rule_gets_a_button_a_form_and_odds(served):
    @action(card=lambda each: 8)
    def pray(dice, priest: Creature, *, loudly: bool = False) -> str:
        """Ask for a sign."""
        return "answered" if dice.roll("1d4", by=priest) <= 1 + loudly else "silence"

    try:
        campaign = served.start()
        assert 'aria-label="Pray: Mira"' in served.get("/c/game/").text
        assert 'name="loudly"' in served.get("/c/game/form?line=pray&who=Mira").text
        form = {"_action": "pray", "priest": "Mira", "loudly": "yes"}
        assert "answered 50%" in words(served.press("odds", **form))
        served.press("do", **form, rolls="2")
        assert campaign.log(1)[0].verdict == "answered"
    finally:
        del ACTIONS["pray"]


def test_every_action_has_a_form_with_each_of_its_fields(served):
    served.start(
        "olog", *(f"add {e} --hd 2 --health {e}" for e in ("wounds", "ostravia", "rested"))
    )
    for name, each in ACTIONS.items():
        form = served.get("/c/game/form", params={"line": name})
        assert set(re.findall(r' name="([^"]+)"', form.text)) >= {*each.form.fields, "rolls"}, name


def test_an_old_campaign_opens_on_a_recap(served, monkeypatch):
    campaign = served.start("wounds", "damage Mira 1 --spend 0", "timer torch 1h")
    campaign.do("condition Wick blessed --for 2h --modifier 1")
    assert "When we left off" not in served.get("/c/game/").text
    monkeypatch.setattr("hitdice.campaign.campaign._now", lambda: "2020-01-01T00:00:00+00:00")
    campaign.do("note go left")
    recap = words(served.get("/c/game/")).partition("When we left off")[2]
    for part in (
        "Day 1, 08:00",
        "Hurt Mira : light",
        "Falling due torch · 1 hour Wick: blessed",
        "go left",
    ):
        assert part in recap
    assert "Brakka" not in recap


def test_like_monsters_share_a_line_of_odds_and_a_hurt_one_has_its_own(served):
    served.start("classic", "add Rat --count 6 --hd 1 --hp 4", "damage Rat6 2")
    told = words(served.press("odds", _line="damage rats 1d4"))
    assert "Rat 1, Rat 2, Rat 3 and 2 more (now 4 HP) → 100% harmed, 25% dead" in told
    assert "Rat 6 (now 2 HP) → 100% harmed, 75% dead" in told


def test_odds_that_take_too_long_are_sampled_and_say_so_until_looked_at_closer(served, monkeypatch):
    served.start("classic", "set Brakka attack 2")
    monkeypatch.setattr("hitdice.campaign.timed_odds.SECONDS", 1e-7)
    # On Windows a thread's own clock moves only every 15 ms.
    monkeypatch.setattr("hitdice.campaign.timed_odds.thread_time", time.perf_counter)
    monkeypatch.setattr("hitdice.web.form_odds.CLOSER", 10**8)
    form = {"_line": "attack Brakka Orc"}
    assert "From 20 trials, so give or take 22 points" in words(served.press("odds", **form))
    assert "Exact odds" in words(served.press("odds", **form, _closer="yes"))


def test_a_form_refuses_the_odds_of_a_rule_with_dice_of_its_own(served, own_rules):
    own_rules(
        "import random\n"
        "from hitdice.rules.core import Creature, action\n"
        "@action\n"
        "def wager(dice, who: Creature) -> str:\n"
        '    """Bet on a die."""\n'
        '    return "won" if random.randint(1, 6) == 6 else "lost"\n'
    )
    served.start()
    told = words(served.press("odds", _action="wager", who="Wick"))
    assert "answers differently for the same dice" in told
    assert "%" not in told
