"""The README's examples run, and the manual's links lead somewhere."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent.parent
README = (ROOT / "README.md").read_text("utf-8")


def test_its_commands_run(run):
    for line in re.findall(r"^hitdice (\w.*?) *(?:#.*)?$", README, re.M):
        run(line + " --trials 200" * (line == "compare"))
    assert run("show Brakka --json").json["alive"]


def test_its_rule_gives_the_odds_of_a_six_in_eight_tries():
    (code,) = re.findall(r"```python\n(.*?)```", README, re.S)
    exec(code, names := {})
    assert names["end"].outcomes["found"] == pytest.approx(1 - (5 / 6) ** 8)


def test_every_link_leads_somewhere():
    for page in (ROOT / "README.md", *ROOT.glob("docs/**/*.md")):
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), (page.name, target)
