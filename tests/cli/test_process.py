"""The command as a process: consoles, pipes, imports and a GM's own rules."""

import os

import pytest

HEAVY = {"numpy", "rich", "starlette", "flint"}
TABLE_LINES = (
    "new other --health wounds --sample",
    "add Ada --class fighter",
    "damage Brakka 1d6 --spend advised",
    "attack Orc Wick --preview",
    "rest party --wait --preview",
    "wait 1turn --yes",
    "show",
    "log",
    "undo",
    "do attack --help",
)
OWN_RULE = '''
from hitdice.rules.core import Creature, action

@action
def pray(dice, who: Creature, *, times: int = 1):
    """Ask the gods."""
    return f"{who} prays {6 // times} times"
'''


def test_table_commands_import_nothing_heavy(keep, spawn):
    script = (
        "import sys; from hitdice.cli.main import main\n"
        f"for line in {TABLE_LINES}: assert not main([*line.split(), '--campaign', 'keep'])\n"
        f"sys.exit(', '.join(sys.modules.keys() & {HEAVY}) or 0)"
    )
    ran = spawn("-c", script)
    assert (ran.returncode, ran.stderr) == (0, b"")


def test_a_console_that_is_not_utf_8_gets_stand_ins(keep, spawn):
    keep("rename Wick Zoë")
    keep("damage Zoë 3 --spend 0")
    out = spawn("-m", "hitdice", "show", PYTHONIOENCODING="ascii").stdout.decode("ascii")
    assert "Zoe" in out
    assert "wounds ###- (-4 on rolls)" in out


@pytest.mark.skipif(os.name == "nt", reason="Windows reports a closed pipe in its own way")
def test_a_closed_pipe_is_quiet(keep, spawn):
    reader, writer = os.pipe()
    os.close(reader)
    ran = spawn("-m", "hitdice", "log", stdout=writer)
    os.close(writer)
    assert (ran.returncode, ran.stderr) == (141, b"")


def test_users_text_is_never_control_codes_or_markup(keep):
    text = "[red]<b>\x1b]0;title\x07\x1b[2J\x9b1m\rend"
    told = [keep(["note", text]), keep(["set", "Wick", "notes", text]), keep("log")]
    for ran in (*told, keep("show Wick --all"), keep("log --json"), keep("export --format md")):
        assert set(ran.out).isdisjoint("\x1b\x07\x9b\r")
    assert "[red]<b>" in told[0].out
    assert "\x1b" not in keep(["damage", "Wick", text], status=1).err


def test_an_own_rule_gets_help_and_is_blamed_by_line(keep, spawn, tmp_path):
    (tmp_path / "my rules.py").write_text(OWN_RULE)
    ran = spawn("-m", "hitdice", "pray", "--help", HITDICE_RULES="my rules.py")
    assert b"Ask the gods." in ran.stdout
    ran = spawn("-m", "hitdice", "pray", "Wick", "--rules", "my rules.py", "--times", "0")
    assert ran.returncode == 1
    assert b"my rules.py, line 7: ZeroDivisionError" in ran.stderr
    assert b"Traceback" not in ran.stderr
