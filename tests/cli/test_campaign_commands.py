"""Starting, playing, showing and taking back, as a script does it."""

import pytest

from hitdice.home import folder


def test_the_promised_transcript(run, monkeypatch):
    monkeypatch.setenv("HITDICE_CAMPAIGN", "keep.hitdice")
    run("new keep.hitdice --health wounds")
    run("add Brakka --class fighter --level 6 --scores 13,10,9,12,10,11")
    assert "■■■□" in run("do damage Brakka 1d6 --spend 1 --rolls 2,5").out
    run('do note "the door is barred"')
    before = run("show --json").out
    assert "Brakka will die" in run("wait 2min", status=1).err
    run("wait 2min --yes")
    assert run("show Brakka --json").json["alive"] is False
    run("undo")
    sheet = run("show brakka --json").json
    assert (sheet["alive"], sheet["headline"], sheet["health"]["dice"]) == (True, "serious", 5)
    assert run("show --json").out == before
    assert [each["action"] for each in run("log --json").json] == ["add", "damage", "note"]
    run("redo")
    assert run("show Brakka --json").json["alive"] is False


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("shwo", "did you mean show"),
        ("do atack Orc Wick", "did you mean attack"),
        ("show Braka", "did you mean Brakka"),
        ("show --jsno", "did you mean --json"),
        ("damage Brakka 1d6", "--spend"),
        ("damage Brakka 2d6r1", "2d6ro1"),
        ("damage Brakka 1d6 --spend 0 --rolls 7", "from 1 to 6"),
        ("damage Brakka 1d6 --preview --rolls 3", "leave out --rolls"),
        ("damage Brakka", "AMOUNT is missing"),
        ("new keep.hitdice", "already there"),
        ("new other --health wonds", "did you mean wounds"),
        ("new nowhere/other.hitdice", "cannot be written"),
        ("redo", "nothing to redo"),
        ("log 0", "1 or more"),
        ("show --campaign", "needs a value"),
        ("show --campaign a --campaign b", "twice"),
        ("show --campaign missing.hitdice", "no campaign at"),
        ("show --campaign .", "no campaign at"),
        ("show --rules missing.py", "no rule file"),
        ("serve --port 70000", "65,535"),
        ("import ~old.csv", "no file ~old.csv"),
        (f"new {'x' * 300}", "cannot be"),
        ("do --preview attack Orc Wick", "put --preview after it"),
        ("resume", "Nothing is waiting"),
        ("strike 9", "Entry 9"),
    ],
)
def test_a_refusal_is_one_line_and_changes_nothing(keep, tmp_path, line, reason):
    files = {each: each.read_bytes() for each in tmp_path.iterdir()}
    ran = keep(line, status=1)
    assert reason in ran.err
    assert (ran.err.count("\n"), ran.out) == (1, "")
    assert {each: each.read_bytes() for each in tmp_path.iterdir()} == files


def test_it_never_guesses_between_campaigns(run, monkeypatch):
    assert "hitdice new" in run("show", status=1).err
    assert "--campaign" not in run("new one").out
    assert "--campaign" in run(["new", "the other.hitdice", "--health", "wounds"]).out
    assert "one.hitdice, the other.hitdice" in run("note hello", status=1).err
    assert run("--campaign one show --json").json["system"] == "classic"
    monkeypatch.setenv("HITDICE_CAMPAIGN", "one.hitdice")
    assert run(["show", "--campaign=the other.hitdice", "--json"]).json["system"] == "wounds"


def test_a_campaign_of_the_page_is_found_by_name_only(run):
    folder("campaigns").mkdir()
    run(["new", str(folder("campaigns") / "barrow.hitdice"), "--sample"])
    assert "barrow" in run("show", status=1).err
    assert "Brakka" in run("show --campaign barrow").out


def test_words_after_two_dashes_are_text(keep):
    assert keep("note -- --campaign --help").out == "--campaign --help\n"


def test_a_variant_file_is_needed_only_once(run, tmp_path):
    (tmp_path / "grim.toml").write_text('based_on = "classic"\ncommon.shield = 3\n')
    run("new keep --health wounds")
    run("add Ada --shield --health grim.toml")
    (tmp_path / "grim.toml").unlink()
    assert run("show Ada --json").json["ac"] == 13


def test_the_state_shows_what_no_card_draws(keep):
    before = keep("show --json").out
    keep("setting common.least_damage 2")
    assert keep("show --json").out != before


def test_show_draws_health_time_stores_and_what_is_under_way(keep):
    keep("add Imp --hd 2 --hp 10 --health classic --hidden")
    keep("damage Imp 5")
    keep("timer torch 6turns")
    keep("parley Wick Orc --resistance 5")
    out = keep("show").out
    for part in ("Day 1", "●●●●●●", "█████░░░░░ 5/10", "hidden", "250 gp", "torch (1 hour)"):
        assert part in out
    assert "resistance ■■■■■□" in out


def test_every_value_that_show_lists_can_be_set(keep):
    before = keep("show Mira --json").json
    listed = keep("show Mira --all").out
    for key, value in before["values"].items():
        assert f"  {key}" in listed
        keep(["set", "Mira", key, value or "none"])
    assert keep("show Mira --json").json == before


def test_a_preview_gives_the_odds_and_does_nothing(keep):
    before = keep("log --json").out
    odds = keep("damage Wick 1d4 --spend 0 --preview --json").json
    assert odds["method"] == "exact"
    quarters = dict.fromkeys(("light", "moderate", "serious", "dead"), 0.25)
    assert odds["fates"][0]["headlines"] == quarters
    assert keep("damage Wick 1d4 --spend 0 --preview").out.count("25%  ██████\n") == 4
    assert keep("log --json").out == before


def test_the_log_shows_the_latest_and_json_shows_all(keep):
    keep("play", piped="".join(f"note n{each}.\n" for each in range(25)).encode())
    keep("undo")
    out = keep("log").out
    assert ("n3." in out, "n4." in out, "n24." in out) == (False, True, False)
    assert len(keep("log --json").json) == 25
    assert [each["kind"] for each in keep("log 2 --undone --json").json] == ["do", "undo"]


def test_a_correction_shows_the_difference_and_is_one_entry(keep):
    keep("damage Wick 1d6 --spend 0 --rolls 2")
    keep("note later")
    before = keep("show --json").out
    assert "moderate → unhurt" in keep("strike 2 --preview").out
    keep("strike 2", typed=["n"], status=1)
    assert keep("show --json").out == before
    keep("correct 2 damage Mira 1d6 --spend 0 --yes", typed=[])
    assert [e["headline"] for e in keep("show Mira,Wick --json").json] == ["moderate", "unhurt"]
    keep("undo")
    assert keep("show --json").out == before
    keep('correct 2 "damage Wick 1d6 --spend 0 --rolls 1"')
    assert keep("show Wick --json").json["headline"] == "light"
    keep("strike 2")
    assert "Struck out" in keep("log").out


def test_correct_alone_restores_a_struck_entry(keep):
    keep("add Hob --class dwarf"), keep("give Hob gp 5"), keep("strike 2")
    assert "give Hob gp 5: applies again" in keep("correct 2").out
    assert keep("show Hob --json").json["pack"] == [{"name": "gp", "count": 5}]
