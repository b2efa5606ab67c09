import csv
import io
import re
import shlex
import sys
from pathlib import Path
from time import monotonic, sleep

import pytest

from hitdice.cli import terminal as cli_terminal
from hitdice.cli.lab import options, output
from hitdice.engine.solve_options import SolveOptions

DUEL = """
health = "wounds"
initiative = "alternate"
target = "first"
morale = false
party = [{ name = "Guard", hd = "6d8", ac = 14, attack = 3, damage = "1d8", spend = 1 }]
foes = [{ name = "Raider", hd = "6d8", ac = 14, attack = 3, damage = "1d8", spend = 1 }]
"""
PARLEY = "parley --resistance 5 --speaker 13 --listener 11"
GUIDE = (Path(__file__).parents[2] / "docs" / "designer.md").read_text(encoding="utf-8")


def test_the_known_parley(run):
    told = run(f"odds {PARLEY} --json").json
    assert told["method"] == "exact"
    assert told["outcomes"]["persuaded"] == pytest.approx(0.311797420362, abs=1e-12)
    assert "intervals" not in told and "fractions" not in told
    assert re.search(r"persuaded +31\.18% +█", run(f"odds {PARLEY}").out)


@pytest.mark.parametrize(
    ("line", "labels", "means"),
    [
        ("dice d4", "1,2,3,4", {"total"}),
        ("dice 3-in-6", "yes,no", {"total"}),
        ("blow --damage d6 --spend 1", "unhurt,light,moderate,serious,critical", set()),
        (f"{PARLEY} --rounds 6", "persuaded,refused,undecided", {"rounds"}),
        ("recovery --wound light", "7", {"days"}),
        ("long-rest --hit-dice 1 --luxuries 2 --hp 4", "4,5,6", {"hp"}),
        ("first-aid --hp 3 --base 8 --strain 1", "3,4,5,6", {"hp", "strain"}),
        ("surgery --strain 2 --untrained", "cured,not cured", {"strain", "permanent"}),
        ("fight duel.toml", "party,foes,neither", {"rounds"}),
    ],
)
def test_the_json_that_scripts_rely_on(run, tmp_path, line, labels, means):
    (tmp_path / "duel.toml").write_text(DUEL)
    exact = run(f"odds {line} --json --fractions").json
    assert exact["method"] == "exact" and means <= exact["means"].keys()
    assert [*exact["outcomes"]] == [*exact["fractions"]] == labels.split(",")
    assert all(re.fullmatch(r"\d+/\d+", each) for each in exact["fractions"].values())
    sampled = run(f"odds {line} --json --trials 200 --seed 3").json
    assert sampled["method"] == "simulated"
    for label, (low, high) in sampled["intervals"].items():
        assert 0 <= low <= sampled["outcomes"][label] <= high <= 1 and low < high


def test_a_fight_file(run, tmp_path):
    (tmp_path / "my duel.toml").write_text(DUEL)
    told = run('odds fight "my duel.toml" --json').json
    assert told["outcomes"]["party"] == pytest.approx(0.541724436074, abs=1e-9)


def test_a_seed_repeats_and_another_differs(run):
    one, again, other = (run(f"odds dice d20 --trials 99 --seed {n}").out for n in (4, 4, 5))
    assert one == again
    assert one.splitlines()[:-1] != other.splitlines()[:-1]


def test_the_bare_comparison_fits_80_columns_with_no_gaps_or_bare_zeros(run, monkeypatch):
    monkeypatch.setattr(cli_terminal, "width", lambda: 80)
    out = run("compare --trials 60").out
    assert re.search(r"classic +olog +ostravia +rested +wounds +margin", out)
    assert max(map(len, out.splitlines())) <= 80
    rows = [each for each in out.splitlines() if each.startswith("  mean")]
    assert rows and all(len(re.split(r"  +", each.strip())) >= 6 for each in rows)
    assert not re.search(r"(?<![\d.])0(\.0+)?%|±0\.0+\b", out)


def test_a_sweep_as_csv(run):
    out = run("sweep blow --damage d4,d6 --spend 0..1 --show critical --csv").out
    rows = [(e["damage"], e["spend"], float(e["value"])) for e in csv.DictReader(io.StringIO(out))]
    assert rows == [("d4", "0", 1 / 4), ("d4", "1", 0), ("d6", "0", 1 / 2), ("d6", "1", 3 / 48)]


def test_the_campaigns_party_fights_as_it_stands(keep):
    def wins():
        return keep("odds fight duel --party campaign --trials 1500 --json").json["intervals"]

    fresh = wins()["party"]
    keep("do damage Brakka 2 --spend 0")
    assert wins()["party"][1] < fresh[0]


def test_house_rules_count_only_when_the_campaign_is_named(keep):
    keep("do setting as_printed true")
    assert "31.18%" in keep(f"odds {PARLEY}").out
    housed = keep(f"odds {PARLEY} --campaign keep.hitdice --json").json
    printed = keep(f"odds {PARLEY} --set as_printed=true --json").json
    assert housed["outcomes"] == printed["outcomes"]
    assert "Under the campaign's house rules." in housed["notes"]
    assert "under wounds" in keep("odds duel --campaign keep.hitdice --trials 9").out
    assert "HP" in keep("odds long-rest --hit-dice 1 --campaign keep.hitdice").out


def test_a_file_is_replaced_only_when_asked(run, tmp_path):
    (mine := tmp_path / "a.md").write_text("mine")
    assert "--overwrite" in run("odds dice d6 --out a.md", status=1).err
    assert mine.read_text() == "mine"
    run("odds dice d6 --out a.md --overwrite --title Mine")
    assert mine.read_text(encoding="utf-8").startswith("## Mine")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("odds parly", "did you mean parley"),
        ("odds 2d6", "put dice before it"),
        ("odds dice d6 --trials 999999999999", "from 1 to 100,000,000"),
        ("odds dice d6 --trials 9 --fractions", "no exact fractions"),
        ("odds dice d6 --json --csv", "Choose one"),
        ("odds dice d6 --out a.gif", ".svg, .png"),
        ("odds dice d6 --out nowhere/a.png", "no folder"),
        ("odds surgery --health wounds", "a question for olog"),
        ("odds fight", "No scenario is named"),
        ("odds fight warren", "try expedition"),
        ("odds fight lost.toml", "no file lost.toml"),
        ("odds duel --set Oger.hd=2", "did you mean Ogre"),
        ("compare surgery", "--with"),
        ("odds blow --damage d6 --spend 1 --health olog", "spend would have no effect"),
        ("odds recovery --wound light --health olog", "an option for wounds"),
        ("compare duel --health classic", "from 2 to 12"),
    ],
)
def test_a_refusal_is_one_line(run, line, said):
    ran = run(line, status=1)
    assert said in ran.err and ran.err.count("\n") == 1 and not ran.out


def test_ctrl_c_stops_cleanly_and_saves_nothing(run, monkeypatch, tmp_path):
    def interrupted(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(SolveOptions, "odds", interrupted)
    ran = run("sweep blow --damage d6 --spend 0..3 --out a.csv", status=130)
    assert (ran.out, ran.err.strip()) == ("", "Stopped.")
    assert not (tmp_path / "a.csv").exists()


def test_progress_shows_while_a_solver_is_silent_and_is_then_wiped(monkeypatch):
    terminal = io.StringIO()
    terminal.isatty = lambda: True
    monkeypatch.setattr(sys, "stderr", terminal)
    with output.watching() as progress:
        progress("Solving", 0.5)
        deadline = monotonic() + 10
        while not terminal.getvalue() and monotonic() < deadline:
            sleep(0.02)
    *_, shown, wiped, after = terminal.getvalue().split("\r")
    assert "50%" in shown and "Solving" in shown
    assert (wiped.strip(), after) == ("", "")


def documented():
    helped = [f"{name} {each}" for name, lines in options._EXAMPLES.items() for each in lines]
    return dict.fromkeys([*re.findall(r"^hitdice (?!findings)(.+)", GUIDE, re.M), *helped])


@pytest.mark.parametrize("line", documented())
def test_the_guides_commands_and_the_helps_examples_work(keep, line, monkeypatch):
    keep('prepare "Guard room" Orc --hd 1')
    keep("add Rat --hd 1")
    monkeypatch.setattr(output, "render", lambda *_: b"")
    words = [each.replace("3..18", "3..4") for each in shlex.split(line)]
    assert keep(words if "--fractions" in words else [*words, "--trials", "2"]).out


def test_a_sweep_says_where_play_is_best(run):
    said = run("sweep duel --health wounds --over Knight.spend=1,best --over Knight.level=2,3").out
    assert "Knight spend best" in said and "true optimum" in said


def test_a_comparison_with_all_has_the_table_of_best_play(run):
    said = run("compare duel --health wounds --with Knight.spend=best --all").out
    assert "Best spend for Knight: Knight.spend=best" in said


def test_a_fight_has_no_running_total(run):
    assert "no order" in run("odds duel --at-least", status=1).err
