"""Listing and restoring backups in the terminal."""

from datetime import date
from pathlib import Path

import pytest

from hitdice.home import folder

FIRST = f"keep-{date.today()}_001"


@pytest.mark.parametrize("option", ["", "--campaign keep", "--campaign keep.hitdice"])
def test_a_deleted_campaign_is_named_and_restored(keep, option):
    keep("note the last thing")
    Path("keep.hitdice").unlink()
    said = keep(f"show {option}", status=1).err
    assert FIRST in said
    assert "`hitdice restore --campaign keep.hitdice`" in said
    assert "the last thing" in keep(f"backups {option}").out
    keep(f"restore {option}")
    assert "the last thing" in keep("log").out


def test_a_deleted_campaign_of_the_browser_comes_back_where_it_was(run):
    folder("campaigns").mkdir()
    path = folder("campaigns") / "abbey.hitdice"
    run(["new", str(path), "--sample"])
    path.unlink()
    run("restore --campaign abbey")
    assert (path.exists(), list(Path().iterdir())) == (True, [])


@pytest.mark.parametrize("junk", [b"", b"junk" * 999])
def test_an_overwritten_campaign_is_restored_and_kept(keep, junk):
    Path("keep.hitdice").write_bytes(junk)
    assert "hitdice restore" in keep("show", status=1).err
    assert "replaced" in keep("restore").out
    assert [each.read_bytes() for each in Path().glob("*.replaced-*")] == [junk]
    assert "Brakka" in keep("show").out


def test_a_backup_is_chosen_by_name_and_the_restoring_can_be_taken_back(keep):
    Path("keep.hitdice").unlink()
    keep("new keep.hitdice")
    keep("add Solo")
    keep(f"restore {FIRST}")
    assert "Brakka" in keep("show").out
    keep(f"restore {next(Path().glob('*.replaced-*'))}")
    assert "Solo" in keep("show").out
    assert "no backup called nope" in keep("restore nope", status=1).err


def test_the_demo_leaves_no_backup(run):
    run("demo")
    assert not folder("backups").exists()
