"""Kills, rival writers, and disks and files that fail. HITDICE_KILLS=400 makes the long run."""

import os
import random
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import pytest

from hitdice.campaign import Campaign
from hitdice.campaign.backups import backups_of, sound_backup
from hitdice.errors import Refused

WRITER = """
import sys
from hitdice.campaign import Campaign
campaign = Campaign(sys.argv[1])
for _ in range(int(sys.argv[2])):
    print(campaign.do("give party torches").number, flush=True)
"""
HINDERED = """
import os, resource, signal, sys
from hitdice.campaign import Campaign, perform, read_line
from hitdice.errors import Refused
campaign, order = Campaign(sys.argv[1]), read_line("note " + "x" * 9000)
perform(campaign.world, order)
{}
try:
    campaign.do(order)
except Refused as refusal:
    print(refusal, len(campaign.log()))
"""
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits and permissions")


def writer(campaign, count):
    command = [sys.executable, "-c", WRITER, campaign.path, str(count)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


def hindered(path, how):
    command = [sys.executable, "-c", HINDERED.format(how), path]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def test_every_confirmed_action_survives_a_kill(keep):
    rng, kills, torn = random.Random(1), int(os.environ.get("HITDICE_KILLS", "6")), 0
    for _ in range(kills):
        with writer(keep, 10**6) as process:
            confirmed = [process.stdout.readline()]
            time.sleep(rng.uniform(0, 0.03))
            process.kill()
            confirmed += process.stdout.read().split()
        torn += Path(f"{keep.path}-journal").exists()
        version, world = keep.snapshot()
        assert version - int(confirmed[-1]) in (0, 1)
        assert world.stores.count("torches") == version - 1
        assert Campaign(sound_backup(keep.path)).snapshot()[0] >= int(confirmed[-1])
    with closing(sqlite3.connect(keep.path)) as file:
        assert file.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    print(f"{kills} kills, {torn} inside a transaction, {version} entries")


def test_eight_writers_lose_and_double_nothing(keep):
    processes = [writer(keep, 25) for _ in range(8)]
    numbers = sorted(int(line) for each in processes for line in each.communicate()[0].split())
    assert numbers == list(range(2, 202))
    assert keep.world.stores.count("torches") == 200
    assert [Campaign(each).log() for each in backups_of(keep.path)] == [keep.log()]


@posix_only
def test_a_full_disk_changes_nothing(keep):
    before = keep.path.read_bytes()
    cap = f"resource.setrlimit(resource.RLIMIT_FSIZE, ({len(before)},) * 2)"
    said = hindered(keep.path, f"signal.signal(signal.SIGXFSZ, signal.SIG_IGN); {cap}")
    assert "disk" in said
    assert (len(keep.log()), keep.path.read_bytes()) == (1, before)


@posix_only
def test_a_read_only_folder_is_named_and_can_still_be_read(keep):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "keep.hitdice")
        path.write_bytes(keep.path.read_bytes())
        path.chmod(0o666), Path(folder).chmod(0o555)
        said = hindered(path, "os.getuid() or os.setuid(65534)")
        assert "folder" in said
        assert said.endswith(" 1\n")
        assert path.read_bytes() == keep.path.read_bytes()


def newer(data):
    return data[:60] + (99).to_bytes(4, "big") + data[64:]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: b"", "not a hitdice campaign"),
        (lambda data: b"Name,Class\n" * 99, "not a hitdice campaign"),
        (lambda data: data[: len(data) // 2], "is damaged"),
        (lambda data: data[:4096] + bytes(len(data) - 4096), "is damaged"),
        (lambda data: data.replace(b'"dice":6', b'"dice":5'), "is damaged"),
        (newer, "format 99, from a newer hitdice"),
    ],
)
def test_a_bad_file_is_named_and_left_alone(keep, spoil, message):
    data = spoil(keep.path.read_bytes())
    keep.path.write_bytes(data)
    with pytest.raises(Refused, match=message):
        keep.do("note hello")
    assert keep.path.read_bytes() == data


def test_random_damage_is_refused_or_harmless(keep):
    rng, sound, refused = random.Random(2), keep.path.read_bytes(), 0
    used = [at for at, byte in enumerate(sound) if byte]
    for _ in range(150):
        data = bytearray(sound)
        for at in rng.sample(used, 3):
            data[at] = rng.randrange(256)
        keep.path.write_bytes(data)
        try:
            keep.do("note hello"), keep.log(), keep.undo(), keep.undo()
        except Refused:
            refused += 1
    assert refused > 50


def test_a_refusal_for_damage_leaves_the_file_unlocked(keep):
    with closing(sqlite3.connect(keep.path)) as file, file:
        file.execute("UPDATE state SET crc = 0 WHERE key = 'clock'")
    with pytest.raises(Refused, match="is damaged") as still_held:
        keep.do("note hello")
    with closing(sqlite3.connect(keep.path, timeout=0)) as file:
        file.execute("BEGIN EXCLUSIVE")
    assert still_held.traceback


def test_a_new_campaign_never_replaces_a_file(keep):
    with pytest.raises(Refused, match="already there"):
        Campaign.create(keep.path)
    assert [each.name for each in keep.path.parent.iterdir()] == [keep.path.name]
