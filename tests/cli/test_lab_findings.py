import re
from fractions import Fraction
from xml.etree import ElementTree

from hitdice.cli.lab.findings import medic
from hitdice.cli.lab.findings.page import highest
from hitdice.engine.answer import Answer, Figure
from hitdice.formats.scenario.building import stage
from hitdice.formats.scenario.file import find_scenario
from hitdice.forms.changes import read_change
from hitdice.solvers.studies import Comparison


def test_the_page_answers_five_questions_with_charts(run, tmp_path):
    run("findings --trials 2")
    page = (tmp_path / "docs" / "findings.md").read_text(encoding="utf-8")
    assert len(re.findall(r"^## .*\?$", page, re.M)) == page.count("*What it rests on.*") == 5
    charts = re.findall(r"!\[.*\]\((.*)\)", page)
    assert len(charts) >= 5
    assert all(ElementTree.parse(tmp_path / "docs" / e).getroot().tag[-3:] == "svg" for e in charts)
    assert "| 5 | 31.18% |" in page
    assert "| 0 | 50.00% | 66.67% |" in page
    # One d6, rerolled on 1 to 3, shows 4.25 on average.
    assert "| 1 | 3.50 | +0.75 |" in page


def test_someone_elses_page_is_left_alone(run, tmp_path):
    (page := tmp_path / "findings.md").write_text("# My findings")
    assert "not written by this command" in run("findings --folder .", status=1).err
    assert page.read_text() == "# My findings"


def test_a_verdict_goes_only_as_far_as_every_variation():
    def trip(finished_without):
        means = dict.fromkeys(("deaths", "strain at dusk", "supplies used"), Figure(Fraction(1)))
        answers = {
            name: Answer(title="", outcomes={"completed": Figure.seen(count, 1000)}, means=means)
            for name, count in ((medic.WITH, 900), (medic.WITHOUT, finished_without))
        }
        return Comparison("", answers, ())

    def verdict(usual, harsh):
        return medic._verdict({"3": {"as supplied": trip(usual), "harsh rules": trip(harsh)}})

    assert verdict(300, 200).startswith("At level 3, yes.")
    assert verdict(850, 800).startswith("Not at level 3, under any variation tried.")
    assert verdict(850, 200).startswith("At level 3 it turns on our numbers: yes only with harsh")
    assert "by +5 pts to +70 pts" in verdict(850, 200)


def test_the_setting_that_gives_a_medic_a_full_die_steps_no_die_down():
    changes = [("health", "olog"), read_change(medic.FULL_DIE)]
    rules = stage(find_scenario("deeps"), changes).setting.party[0].rules
    assert all(before == after for before, after in rules.health.medic.smaller_dice.items())


def test_what_the_margin_cannot_part_is_a_tie():
    figures = {name: Figure.seen(n, 1000) for name, n in {"a": 490, "b": 500, "c": 300}.items()}
    assert (highest(figures), highest(figures, -1)) == (["b", "a"], ["c"])
