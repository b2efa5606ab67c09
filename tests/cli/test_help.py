"""Help, the rules, the demo and the generated docs."""

import re
from pathlib import Path

import pytest

from hitdice.cli.registry import COMMANDS, LAB_COMMANDS
from hitdice.formats.reference import books
from hitdice.rules.core import ACTIONS

DOCS = Path(__file__).parents[2] / "docs"


def test_help_lists_every_command(run):
    out = run("--help").out
    assert [name for name in (*COMMANDS, *LAB_COMMANDS, "do") if f"\n  {name}  " not in out] == []


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_explains_every_option(run, name):
    assert COMMANDS[name].summary in run(f"{name} --help").out
    assert [each.name for each in COMMANDS[name].fields.values() if not each.help] == []


def test_every_action_has_help_with_its_example(keep):
    for name, action in ACTIONS.items():
        out = keep(f"do {name} --help").out
        assert action.form.summary in out
        assert all(line in out for line in action.example)


def test_help_names_the_choices_that_an_action_may_ask(keep):
    assert "--spend" in keep("help damage").out
    assert "--spend" not in keep("note -h").out


def test_do_lists_what_suits_the_campaign(run):
    run("new keep --health classic")
    assert "stabilise" not in run("do").out
    run("add Ada --health wounds")
    assert "stabilise" in run("do").out


def test_every_book_and_topic_can_be_looked_up(run):
    contents = run("rules").out
    for book in books().values():
        assert book.credit in run(f"rules {book.name}").out
        assert book.brief.strip() in run(f"rules {book.name} --brief").out
        for topic in book.topics:
            assert topic in contents
        assert book.topics[topic] in run(["rules", topic]).out
    assert "did you mean wounds" in run("rules wuonds", status=1).err.lower()


def test_the_rules_follow_the_campaigns_settings(keep):
    plain = keep("rules wounds").out
    keep("setting wounds.other_weapon 3d7")
    assert ("3d7" in plain, "3d7" in keep("rules wounds").out) == (False, True)
    assert 'wounds.other_weapon = "3d7"  # a house rule' in keep("rules settings other_weapon").out
    assert "five-slots" in keep("rules variants").out
    assert 'based_on = "wounds"' in keep("rules five-slots").out


def test_the_demo_plays_and_solves_and_leaves_nothing(run, tmp_path):
    out = run("demo").out
    for part in ("(exact)", "advised", "Brakka's wound is serious", "Brakka will die", "persuaded"):
        assert part in out
    assert list(tmp_path.iterdir()) == []


def test_the_generated_docs_are_fresh(spawn, tmp_path):
    # In a process of its own, where no other test's rules are registered.
    assert spawn("-m", "hitdice.cli.manual", "fresh").stderr == b""
    fresh, kept = (
        {e.name: e.read_text("utf-8") for e in (top / "reference.md", *top.glob("rulebooks/*"))}
        for top in (tmp_path / "fresh", DOCS)
    )
    stale = [name for name in fresh | kept if fresh.get(name) != kept.get(name)]
    assert not stale, "run: python -m hitdice.cli.manual docs"


def test_the_guides_examples_run_in_order(run):
    blocks = re.findall(r"```sh\n(.*?)```", (DOCS / "gm.md").read_text("utf-8"), re.S)
    first, *lines = (each.removeprefix("hitdice ") for each in "".join(blocks).splitlines())
    run(f"{first} --seed 1")
    for line in lines:
        run(line)
    assert run("show Brakka --json").json["scores"]["str"] == 14
