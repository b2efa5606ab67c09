"""What the backups hold, whose they are, and putting one back."""

import hashlib
import os
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest

from hitdice.campaign import Campaign, Question, backups
from hitdice.campaign.backups import all_backups, backups_of, restore, sound_backup
from hitdice.campaign.json_export import archived, restored
from hitdice.campaign.sample import sample_party
from hitdice.campaign.sqlite_files import connected
from hitdice.errors import Refused
from hitdice.home import folder

TESTS = Path(__file__).parents[1]
BAD_OLD_ROW = "UPDATE journal SET entry = replace(entry, 'Brakka', 'Brikka') WHERE number = 1"


@pytest.fixture
def play(monkeypatch):
    """Write a note on each of these days of January 2999."""

    def play(campaign, *days, note="day"):
        for day in days:
            today = date(2999, 1, day)
            monkeypatch.setattr(backups, "date", SimpleNamespace(today=lambda today=today: today))
            campaign.do(f"note {note}{day}")

    return play


def last_lines(copies):
    return [Campaign(each).log(1)[0].line.removeprefix("note ") for each in copies]


def contents():
    return {each: each.read_bytes() for each in all_backups()}


def alter(path, statement=BAD_OLD_ROW):
    with closing(sqlite3.connect(path)) as file, file:
        assert file.execute(statement).rowcount == 1


def test_every_change_is_in_the_backup_at_once(keep):
    def ask():
        with pytest.raises(Question):
            keep.do("damage Brakka 3", ask=True)

    for change in (lambda: None, lambda: keep.do("give party torches"), keep.undo, keep.redo, ask):
        change()
        [copy] = map(Campaign, all_backups())
        assert archived(copy) == archived(keep)
    assert [each.order.line for each in copy.questions()] == ["damage Brakka 3"]


def test_the_last_five_days_are_kept(keep, play):
    play(keep, 1, 2, 3, 4, 5, 6, 7, 7)
    assert last_lines(all_backups()) == ["day7", "day6", "day5", "day4", "day3"]
    keep.path.write_bytes(keep.path.read_bytes()[:5000])
    with pytest.raises(Refused, match=r"damaged.*sound backup is .*2999-01-07.*hitdice restore"):
        keep.log()


@pytest.mark.skipif(os.name != "posix", reason="needs tzset")
@pytest.mark.parametrize(("zone", "hours"), [("EAST-14", 14), ("WEST+12", -12)])
def test_days_are_local(tmp_path, monkeypatch, zone, hours):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", zone)
        time.tzset()
        Campaign.create(tmp_path / "keep.hitdice", first=sample_party())
    time.tzset()
    assert f"{datetime.now(UTC) + timedelta(hours=hours):%Y-%m-%d}" in all_backups()[0].name


@pytest.mark.parametrize(
    "statement",
    [
        BAD_OLD_ROW,
        "UPDATE journal SET entry = CAST(x'ff' AS TEXT) WHERE number = 1",
        "UPDATE journal SET crc = NULL WHERE number = 1",
        "DELETE FROM journal WHERE number = 2",
        "UPDATE state SET value = '7' WHERE key = 'clock'",
        "UPDATE state SET key = 'creature:Brikka' WHERE key = 'creature:Brakka'",
    ],
)
def test_a_bad_row_is_found_before_any_copy_is_replaced_or_removed(keep, play, statement):
    play(keep, 1, 2, 3, 4, 5)
    sound, copies = archived(keep), contents()
    alter(keep.path, statement)
    damaged = keep.path.read_bytes()
    with pytest.raises(Refused, match=r"damaged.*sound backup is .*2999-01-05"):
        play(keep, 6)
    assert (contents(), keep.path.read_bytes()) == (copies, damaged)
    restore(sound_backup(keep.path), keep.path)
    assert archived(keep) == sound


def test_a_bad_old_row_does_not_reach_the_days_copy(keep, play):
    play(keep, 1)
    alter(keep.path)
    play(keep, 1, note="later")
    assert Campaign(sound_backup(keep.path)).log()[-1].line == "note later1"


def test_a_damaged_copy_is_neither_offered_nor_restored(keep, play):
    play(keep, 1, 2)
    newest, before = all_backups()[0], keep.path.read_bytes()
    alter(newest)
    assert last_lines([sound_backup(keep.path)]) == ["day1"]
    with pytest.raises(Refused, match="cannot be restored"):
        restore(newest, keep.path)
    assert [each.read_bytes() for each in keep.path.parent.iterdir()] == [before]


def test_a_broken_copy_of_today_is_made_anew(keep, play):
    play(keep, 1)
    all_backups()[0].write_bytes(b"nothing" * 999)
    play(keep, 1, note="later")
    assert last_lines([sound_backup(keep.path)]) == ["later1"]


def test_damage_that_no_backup_can_mend_does_not_stop_the_game(keep, play):
    play(keep, 1)
    shutil.rmtree(folder("backups"))
    alter(keep.path)
    with pytest.warns(UserWarning, match="is damaged .* no sound backup"):
        play(keep, 2)
    assert (last_lines([keep.path]), all_backups()) == (["day2"], [])


def test_a_backup_that_cannot_be_made_does_not_stop_the_game(keep, play):
    shutil.rmtree(folder("backups"))
    folder("backups").touch()
    with pytest.warns(UserWarning, match="No backup of"):
        play(keep, 1)
    assert last_lines([keep.path]) == ["day1"]


def test_a_new_campaign_with_the_same_path_and_seed_leaves_the_old_copies(keep, play):
    play(keep, 1, 2, 3, 4, 5)
    copies = contents()
    keep.path.unlink()
    with pytest.raises(Refused, match=r"no campaign.*2999-01-05.*hitdice restore"):
        keep.log()
    play(Campaign.create(keep.path, "wounds", 1, sample_party()), 5, 6, 7, 8, 9, 10, note="new")
    assert copies.items() <= contents().items()
    assert last_lines([sound_backup(keep.path)]) == ["new10"]


def test_a_moved_file_is_offered_its_own_copies_and_no_others(keep, play, tmp_path):
    play(keep, 1, 2)
    play(Campaign.create(tmp_path / "other.hitdice", "classic", 1, sample_party()), 3)
    moved = keep.path.rename(tmp_path / "moved.hitdice")
    alter(moved)
    assert last_lines(backups_of(moved)[:2]) == ["day2", "day1"]
    assert not any("other" in each.name for each in backups_of(moved))


@pytest.mark.parametrize(
    "duplicate", [shutil.copy, lambda old, new: restored(archived(Campaign(old)), new)]
)
def test_a_duplicate_that_is_played_on_has_copies_of_its_own(keep, play, tmp_path, duplicate):
    play(keep, 1)
    twin = Campaign(tmp_path / "twin.hitdice")
    duplicate(keep.path, twin.path)
    play(twin, 1, 2, 3, 4, 5, 6, note="twin")
    assert last_lines([sound_backup(keep.path), sound_backup(twin.path)]) == ["day1", "twin6"]


def test_playing_on_from_an_earlier_backup_loses_nothing(keep, play):
    play(keep, 1, 2)
    before = keep.path.read_bytes()
    said = restore(all_backups()[1], keep.path)
    [aside] = set(keep.path.parent.iterdir()) - {keep.path}
    assert (aside.read_bytes(), last_lines([keep.path])) == (before, ["day1"])
    assert f"kept as {aside}" in said
    play(keep, 2, 3, 4, 5, 6, 7, note="anew")
    assert last_lines(all_backups()) == ["anew7", "anew6", "anew5", "anew4", "anew3", "day2"]


def test_an_unfinished_transaction_is_not_played_into_a_restored_file(keep, play):
    play(keep, 1, 2)
    killed = """
import os, sqlite3, sys
file = sqlite3.connect(sys.argv[1])
file.execute("PRAGMA cache_size = 1")
file.execute("UPDATE journal SET entry = zeroblob(99999)")
os._exit(0)
"""
    subprocess.run([sys.executable, "-c", killed, keep.path], check=True)
    assert Path(f"{keep.path}-journal").exists()
    restore(all_backups()[1], keep.path)
    assert last_lines([keep.path, *keep.path.parent.glob("*.replaced-*-1")]) == ["day1", "day2"]


def test_the_backups_of_the_first_release_are_offered_and_its_files_stay_as_they_were(tmp_path):
    def layout(path):
        with closing(sqlite3.connect(path)) as file:
            return file.execute("SELECT * FROM sqlite_master, pragma_user_version").fetchall()

    stored, path = TESTS / "stored/format-1/wounds.hitdice", tmp_path / "keep.hitdice"
    mark = hashlib.sha256(bytes(path.resolve())).hexdigest()[:8]
    old = folder("backups") / f"keep-{mark}" / f"keep-{date.today()}.hitdice"
    old.parent.mkdir(parents=True)
    shutil.copy(stored, old)
    restore(sound_backup(path), path)
    Campaign(path).do("note again")
    new, kept = backups_of(path)
    assert (last_lines([new]), kept.read_bytes()) == (["again"], stored.read_bytes())
    assert layout(path) == layout(new) == layout(shutil.copy(stored, tmp_path))


def test_verifying_needs_no_rule_file(tmp_path):
    path, rules = tmp_path / "keep.hitdice", TESTS.parent / "examples/grit.py"
    hitdice = [sys.executable, "-m", "hitdice", "--campaign", path]
    subprocess.run([*hitdice, "--rules", rules, "new", "--health", "grit", "--sample"], check=True)
    path.unlink()
    subprocess.run([*hitdice, "restore"], check=True)
    with pytest.raises(Refused, match="grit"):
        Campaign(path).snapshot()


def test_connections_sync_fully(keep):
    with connected(keep.path) as connection:
        settings = [connection.execute(f"PRAGMA {each}") for each in ("synchronous", "fullfsync")]
        assert [each.fetchone()[0] for each in settings] == [3, 1]  # SQLite numbers EXTRA as 3.
