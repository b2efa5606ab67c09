"""The lab's forms, answers and files, over HTTP."""

import csv
import io
import re
from html import unescape
from xml.etree import ElementTree

import pytest

from hitdice.home import folder
from hitdice.solvers.questions import questions
from hitdice.web.app import build
from hitdice.web.lab.fields import example
from hitdice.web.link_keys import Keys

FAST = {"_trials": 200}
OGRE = "Ogre: AC 5 [14], HD 4+1, Att 1 × club (1d10), ML 10"


def answered(served, path, **given):
    """The answer's part of a page, once the work is over."""
    part = served.get(f"/lab/{path}", params=given or None, headers={"Parts": "yes"}).text
    while 'data-state="working"' in part:
        part = served.get("/lab/job", params={"id": job_in(part)}).text
    return part


def job_in(part):
    return re.search(r'data-job="(\w+)"', part)[1]


def data(served, path, **given):
    answer = served.get(f"/lab/{path}.json", params=given)
    assert answer.status_code == 200, answer.text
    return answer.json()


def refusal(served, path, **given):
    return unescape(re.search(r'class="refusal">(.*?)</p>', answered(served, path, **given))[1])


def save(served, **fields):
    return served.post("/lab/variant", data=fields, headers={"Parts": "yes"})


def test_every_question_is_listed_with_its_forms_and_answers_its_example(served):
    front = served.get("/lab/").text
    for name, question in questions().items():
        assert f'href="odds/{name}"' in front
        form = served.get(f"/lab/sweep/{name}").text
        assert all(f'name="{field}"' in form for field in question.form.fields)
        assert 'data-state="done"' in answered(served, f"odds/{name}"), name
    for path in ("odds/fight", "compare/expedition", "sweep/fight", "compare/blow"):
        assert 'data-state="blank"' in served.get(f"/lab/{path}").text
    assert served.get("/lab/odds/nothing").status_code == 404


def test_answers_and_their_files(served):
    assert "16.67%" in answered(served, "odds/dice", roll="2d6")
    assert "1/36" in answered(served, "odds/dice", roll="2d6", _fractions="yes")
    assert "58.33%" in answered(served, "odds/dice", roll="2d6", _running="at-least")
    assert data(served, "odds/dice", roll="2d6")["outcomes"]["7"] == pytest.approx(1 / 6)

    title = "<script>alert(1)</script> & co"
    given = {"roll": "d4", "_title": title}
    files = {
        e: served.get(f"/lab/odds/dice.{e}", params=given) for e in ("csv", "md", "png", "svg")
    }
    assert all("attachment" in each.headers["content-disposition"] for each in files.values())
    rows = csv.DictReader(io.StringIO(files["csv"].content.decode("utf-8-sig")))
    assert [each["value"] for each in rows if each["part"] == "outcome"] == ["0.25"] * 4
    assert "25.00%" in files["md"].text
    assert files["png"].content.startswith(b"\x89PNG")
    assert title in "".join(ElementTree.fromstring(files["svg"].text).itertext())
    assert "<script>alert" not in served.get("/lab/odds/dice", params=given).text

    compared = data(served, "compare/dice", roll="d4", _with1="roll", _with1_to="d6")
    assert [each["means"]["total"] for each in compared["cases"].values()] == [2.5, 3.5]
    swept = data(served, "sweep/blow", damage="1", _over1="spend", _over1_to="0..1")
    assert [each["outcomes"]["light"] for each in swept["points"]] == [1, 0]


def test_fights_from_ready_made_sides_stat_lines_and_a_campaign(served):
    def names(**given):
        return [row[0] for row in data(served, "odds/fight", **given, **FAST)["tables"][0]["rows"]]

    assert names(foes="duel") == ["Knight"]
    assert names(foes="duel", party="novices") == ["Brakka", "Hob", "Mira", "Wick"]
    pasted = {"party": "pasted:", "foes": "pasted:", "foes_lines": OGRE}
    assert names(**pasted, party_lines="Ysolde: HD 3, AC 2 [17], Att sword 1d8") == ["Ysolde"]
    assert "Ogre is read so" in answered(
        served, "odds/expedition", **pasted | {"party": "heroes"}, days=1, **FAST
    )

    campaign = served.start("classic", "add Rat --hd 1 --side foes", "prepare Den Wolf --hd 2")
    form = served.get("/lab/odds/fight").text
    assert 'value="campaign:game"' in form
    assert 'value="campaign:game/Den"' in form
    everyone = [each.name for each in campaign.world.party]
    assert names(party="campaign:game", foes="campaign:game/Den") == everyone
    assert names(party="campaign:game", foes="campaign:game") == everyone
    campaign.do(f"remove {everyone[0]}")
    assert names(party="campaign:game", foes="campaign:game") == everyone[1:]


def test_a_change_from_what_it_was(served):
    def wins(key, to):
        return data(served, "odds/fight", foes="duel", _set1=key, _set1_to=to)["outcomes"]["party"]

    assert wins("Knight.ac", "+=1") == wins("Knight.ac+", "1") == wins("Knight.ac", "18")
    assert wins("Knight.ac", "+=1") > wins("Knight.ac", "17")
    tried = data(served, "compare/blow", damage="d6", spend=1, _with1="spend", _with1_to="+=1")
    assert [*tried["cases"]] == ["unchanged", "spend+=1"]
    swept = data(served, "sweep/dice", roll="d6", _over1="roll", _over1_to="+=0..1")
    assert [each["means"]["total"] for each in swept["points"]] == [3.5, 4.5]
    said = refusal(served, "odds/fight", foes="duel", _set1="Knight.ac", _set1_to="+1")
    assert "Knight.ac=1" in said and "Knight.ac+=1" in said


def test_a_change_takes_effect_or_is_refused(served):
    said = refusal(served, "odds/fight", foes="duel", **{"party.spend": 2})
    assert "party.spend would have no effect" in said
    served.start("classic", "prepare Den Wolf --hd 2")
    given = {"party": "campaign:game", "foes": "campaign:game/Den", **FAST}
    tough = data(served, "odds/fight", **given, _set1="party.hp", _set1_to=500)
    assert tough["means"]["deaths"] == 0 < data(served, "odds/fight", **given)["means"]["deaths"]


def test_a_paste_is_used_whole_with_its_reading_and_its_count(served):
    given = {"party": "heroes", "foes": "pasted:", **FAST}
    told = data(served, "odds/fight", **given, foes_lines=f"3 {OGRE}, ML 4", **{"foes.count": 2})
    assert "against Ogre ×2," in told["title"]
    assert any("A second ML" in each for each in told["notes"])
    assert "6,000" in refusal(served, "odds/fight", **given, foes_lines=f"{OGRE}\n" * 120)


def test_bad_input_gets_a_sentence_and_no_address_reads_a_path(served, tmp_path):
    assert "whole number" in refusal(served, "odds/blow", damage="d6", spend="lots")
    assert "trials cannot be" in refusal(served, "odds/dice", roll="d6", _trials="0")
    assert "what to sweep" in refusal(served, "sweep/dice", roll="d6")
    assert "two or more" in refusal(served, "compare/fight", _health="olog")
    assert "Give spend a value" in refusal(served, "odds/blow", damage="d6", _set1="spend")
    said = refusal(served, "odds/parley", resistance=5, speaker=9, listener=9, cha=12)
    assert said.startswith("“Cha”, “Open to” and")
    assert "No stat line" in refusal(served, "odds/fight", foes="pasted:", foes_lines="a zorkmid")

    (rules := tmp_path / "rules.toml").write_text('based_on = "wounds"')
    (sides := tmp_path / "sides.toml").write_text(f'party = ["{OGRE}"]\nfoes = ["{OGRE}"]', "utf-8")
    for path, given in (
        ("odds/blow", {"damage": "d6", "_health": rules}),
        ("odds/fight", {"_health": rules}),
        ("odds/fight", {"foes": sides}),
        ("odds/fight", {"party": sides}),
        ("odds/fight", {"_set1": "foes", "_set1_to": sides}),
        ("sweep/fight", {"_over1": "party", "_over1_to": f"{sides},heroes"}),
    ):
        assert "There is no" in refusal(served, path, **given), given
    assert served.get("/lab/variant", params={"from": rules}).status_code == 422


def test_a_variant_is_saved_used_and_replaced_only_on_request(served):
    def most():
        rested = data(served, "odds/long-rest", **{"hit-dice": 1, "_health": "Big dice"})
        return max(map(int, rested["outcomes"]))

    form = {"from": "rested", "name": "Big dice", "about": "Larger.", "was:rested.die": "6"}
    assert 'name="new:rested.die" value="6"' in served.get("/lab/variant?from=rested").text
    assert save(served, **form, **{"new:rested.die": "8"}).status_code == 204
    path = folder("variants") / "Big dice.toml"
    written = path.read_text()
    assert written.startswith("# Larger.")
    assert most() == 8

    for slip, reason in (
        ({"name": "big-DICE"}, "already have Big dice"),
        ({"name": "five slots", "replace": "yes"}, "comes with hitdice"),
        ({"name": "../up"}, "up to 40 letters"),
        ({"new:rested.die": "many", "replace": "yes"}, "rested.die cannot be"),
    ):
        assert reason in save(served, **form | slip).text
    assert [*folder("variants").iterdir()] == [path]
    assert path.read_text() == written

    assert save(served, **form, replace="yes", **{"new:rested.die": "12"}).status_code == 204
    assert most() == 12
    assert "Big dice" in served.get("/lab/variants").text
    assert served.post("/start", data={"name": "game", "health": "Big dice"}).status_code == 303
    assert 'name="new:rested.die" value="12"' in served.get("/c/game/settings").text


@pytest.mark.parametrize(
    "headers",
    [
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "document"},
        {"Sec-Fetch-Site": "none", "Sec-Purpose": "prefetch"},
        {"Referer": "http://blog.example/"},
    ],
)
def test_another_sites_link_fills_in_the_form_and_starts_nothing(serving, headers):
    served = serving(app := build())
    page = served.get("/lab/odds/dice?roll=3d7", headers=headers).text
    assert 'value="3d7"' in page
    assert 'data-state="blank"' in page
    assert served.get("/lab/odds/dice.png?roll=3d7", headers=headers).status_code == 303
    unseen = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"}
    assert served.get("/lab/odds/dice.png?roll=3d7", headers=unseen).status_code == 403
    assert not app.state.queue.jobs()


def test_the_players_link_does_not_open_the_lab(serving):
    keys = Keys("http://127.0.0.1:1")
    served = serving(app := build(keys=keys))
    served.start()
    link = keys.for_players("game")
    assert served.get(link).status_code == 200
    for path in ("/lab/", "/lab/variants", "/lab/odds/dice.json?roll=d6", "/lab/job?id=1"):
        assert served.get(path).status_code == 403
    assert served.get("/lab/", params={"key": link.split("/")[2]}).status_code == 403
    assert served.get(f"{link}lab/").status_code == 404
    assert save(served, name="mine", **{"from": "classic"}).status_code == 403

    # Over a network the GM's browser does not say where a link was, so the form waits for a press.
    page = served.get(keys.for_gm("/lab/odds/dice"), follow_redirects=True).text
    assert 'data-state="blank"' in page
    assert not app.state.queue.jobs()


def test_pasted_foes_meet_the_usual_party(served):
    told = data(served, "odds/fight", foes="pasted:", foes_lines=OGRE, **FAST)
    assert told["title"].startswith("Brakka, ")


def test_a_page_and_its_part_are_cached_apart(served):
    assert served.get("/lab/odds/dice?roll=d6").headers["vary"] == "Parts"


def test_a_download_is_the_answer_on_the_screen(served):
    campaign = served.start("classic", "prepare Den Wolf --hd 2")
    page = answered(served, "odds/fight", party="campaign:game", foes="campaign:game/Den", **FAST)
    link = unescape(re.search(r'href="([^"]*\.json[^"]*)"', page)[1])
    before = served.get(link).json()
    campaign.do("remove Brakka")
    assert served.get(link).json() == before
    assert served.get(link.partition("&_job")[0]).json() != before


def test_work_goes_on_while_another_window_waits_and_is_rough_at_first(served):
    page = served.get("/lab/odds/fight", params={"foes": "ambush", "_trials": 10**8}).text
    job = job_in(page)

    def polled(watcher):
        return served.get("/lab/job", params={"id": job, "watcher": watcher}).text

    assert any("A first rough answer" in polled("a") for _ in range(300))
    polled("b")
    served.post("/lab/cancel", params={"id": job, "watcher": "a"})
    assert 'data-state="working"' in polled("b")
    served.post("/lab/cancel", params={"id": job, "watcher": "b"})
    assert 'data-state="cancelled"' in polled("b")


def test_a_saved_encounter_links_to_its_fair_number(served):
    served.start("classic", "prepare Den Wolf --hd 2")
    part = served.get("/c/game/chances", params={"name": "Den"}).text
    link = unescape(re.search(r'href="/lab/solve/fight\?([^"]*)"', part)[1])
    told = served.get(f"/lab/solve/fight.json?{link}&_trials=300").json()
    assert [*told["axes"]] == ["Wolf.count"]
    assert (told["measure"], told["target"]) == ("anyone dies", 0.1)


def test_a_career_takes_its_own_options(served):
    told = data(served, "odds/career", foes="warren", level=2, delves=1, treasure=0, _trials=20)
    assert told["outcomes"]["reach the level"] == 0
    assert "to level 2" in told["title"]


@pytest.mark.parametrize("name", ["blow", "blows", "recovery"])
def test_the_example_of_a_question_across_systems_suits_them_all(served, name):
    given = example(questions()[name])
    for health in ("classic", "classic,wounds,olog"):
        mode = "compare" if "," in health else "odds"
        part = answered(served, f"{mode}/{name}", **given, _health=health)
        assert 'data-state="done"' in part
        assert "no effect" not in part


def test_a_campaign_offers_only_what_can_be_fought(served):
    served.start("classic", "add Rat --hd 1 --side foes", "room Larder --text Bare")
    assert "game/Larder" not in served.get("/lab/odds/fight").text
    sides = {"party": "campaign:game", "foes": "campaign:game"}
    assert "choose a saved encounter" in refusal(served, "solve/fight", **sides)


@pytest.mark.parametrize("text", ['based_on = "wounds"\n', "not TOML"])
def test_a_removed_variant_is_unlisted_and_its_file_is_kept(served, text):
    folder("variants").mkdir(parents=True, exist_ok=True)
    for kept in ("grim.removed", "grim.removed2"):
        (folder("variants") / "grim.toml").write_text(text)
        assert 'aria-label="Remove grim"' in served.get("/lab/variants").text
        after = served.post("/lab/remove-variant", data={"name": "grim"}, follow_redirects=True)
        assert kept in after.text
        assert 'aria-label="Remove grim"' not in after.text
        assert (folder("variants") / kept).read_text() == text


@pytest.mark.parametrize("name", ["wounds", "five-slots"])
def test_a_variant_that_comes_with_hitdice_is_not_removed(served, name):
    refused = served.post("/lab/remove-variant", data={"name": name}, headers={"Parts": "yes"})
    assert "variant of your own" in refused.text
    assert f'aria-label="Copy {name}"' in served.get("/lab/variants").text


def test_compare_ticks_only_the_rules_that_can_take_the_options(served):
    def ticked(**given):
        page = served.get("/lab/compare/blow", params={"damage": "d6", "_draft": 1} | given).text
        return re.findall(r'name="_health" value="([\w-]+)"[^>]* checked', page)

    assert (ticked(spend=1), len(ticked())) == (["wounds"], 5)
