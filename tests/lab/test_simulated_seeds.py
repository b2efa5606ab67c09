"""A seed gives one answer, whatever the cores and the tables hold; and workers come and go."""

import os
import signal
import subprocess
import sys
import time
from functools import partial

import numpy as np
import pytest
from msgspec import Struct
from msgspec.structs import asdict, replace
from trials import GRIT, SYSTEMS, own_system, staged

from hitdice import plugins
from hitdice.engine.bulk import batches, narrow_table, workers
from hitdice.engine.bulk.ids import Ids
from hitdice.engine.bulk.lookup_table import LookupTable, RandomStream
from hitdice.lab.expedition import days
from hitdice.lab.expedition.simulated import Expeditions
from hitdice.lab.fight import aftermath
from hitdice.lab.fight.simulated import Fights
from hitdice.rules.core import strike

PARTY = """
party = [
    { name = "Ada", class = "fighter", level = 2, weapon = "long sword" },
    { name = "Bede", class = "cleric", level = 3, medical = true, olog = { class = "medic" } },
]
"""
FIGHT = PARTY + 'foes = [{ name = "Orc", count = 2, hd = 1, damage = "1d6", morale = 7 }]'
DELVE = PARTY + (
    "days = 2\nmaul = 0.5\nencounters = [\n"
    '{ name = "Rat", count = "1d3", hd = "1/2", damage = "1d3", morale = 5 },\n'
    '{ name = "Orc", count = 2, hd = 1, damage = "1d8", morale = 8 }]'
)


def sums(tally):
    return {name: tally.mean(name) for name in tally.names()}


@pytest.mark.parametrize("health", SYSTEMS)
def test_what_the_tables_hold_never_changes_an_answer(health, monkeypatch):
    build = partial(Expeditions, days.prepared(staged(DELVE, health=health)), strike)
    monkeypatch.setattr(narrow_table, "FEW", 10**9)
    cold = sums(build()(RandomStream(1, 0), 150))
    monkeypatch.setattr(narrow_table, "FEW", 0)
    warm = build()
    assert sums(warm(RandomStream(2, 0), 150)) != cold
    assert sums(warm(RandomStream(1, 0), 150)) == cold


class Purse(Struct, frozen=True):
    gold: int
    debt: int | None


class Miser(Struct, frozen=True):
    purse: Purse


@pytest.mark.parametrize(
    "change",
    [
        lambda dice, purse: replace(purse, debt=None),
        lambda dice, purse: replace(purse, gold=dice.roll("1d2")) if purse.debt is None else purse,
        lambda dice, purse: (
            replace(purse, gold=purse.gold + 1) if dice.roll("1d50") == 1 else purse
        ),
        lambda dice, purse: Purse(9, 9) if Purse(3, 2) == purse else purse,
        lambda dice, purse: Purse(9, 9) if purse in {Purse(3, 2)} else purse,
        lambda dice, purse: Purse(**asdict(purse) | {"debt": 0}),
        lambda dice, purse: Purse(asdict(purse)["gold"] + 1, None),
    ],
)
def test_a_narrow_table_sees_every_way_of_reading_a_field(change, monkeypatch):
    monkeypatch.setattr(narrow_table, "FEW", 0)
    everyone = [Miser(Purse(gold, debt)) for gold in range(5) for debt in (None, 1, 2)]
    misers, worlds = Ids(None, *everyone), np.tile(np.arange(1, 16), 40)

    def rule(dice, miser):
        return Miser(change(dice, miser.purse))

    wide = LookupTable(rule, [misers.values], misers.add)(RandomStream(1, 0), worlds)
    found = narrow_table.NarrowTable(("purse",), rule, misers, [], misers.add)(
        RandomStream(1, 0), worlds
    )
    assert found.tolist() == wide.tolist()


def test_a_worker_loads_a_gms_system_and_gives_the_same_batch():
    with own_system() as grit:
        build = partial(Fights, aftermath.prepared(staged(FIGHT, health=grit)), strike)
        here, job = partial(batches._Batches, build, 600, 2, 7), workers.Job(2)
        job.share(1, partial(plugins.load, [GRIT]), here)
        deadline = time.monotonic() + 60
        while len(job.done) < 2 and time.monotonic() < deadline:
            time.sleep(0.02)
        assert [sums(job.done[batch]) for batch in (0, 1)] == [sums(here()(0)), sums(here()(1))]


def test_the_number_of_cores_changes_nothing(monkeypatch):
    build = partial(Fights, aftermath.prepared(staged(FIGHT, health="wounds")), strike)
    monkeypatch.setattr(batches, "_BETWEEN_REPORTS", 0.01)
    found = []
    for cores in (1, 3):
        monkeypatch.setattr(batches, "cores", lambda cores=cores: cores)
        found.append(sums(batches.in_batches(build, 8001, 500, 1, lambda _: None, plugins.load)))
    assert found[0] == found[1]


@pytest.mark.skipif(sys.platform == "win32", reason="It signals a process group.")
@pytest.mark.skipif(batches.cores() < 2, reason="No worker is hired.")
def test_ctrl_c_stops_the_workers_too(tmp_path):
    (tmp_path / "fight.toml").write_text(FIGHT)
    (tmp_path / "loud.py").write_text("import os; open(f'{os.getpid()}.pid', 'w').close()")
    line = "-m hitdice --rules loud.py odds fight fight.toml --trials 100000000"
    with subprocess.Popen(
        [sys.executable, *line.split()],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=partial(signal.signal, signal.SIGINT, signal.SIG_DFL),
    ) as command:
        try:
            while len([*tmp_path.glob("*.pid")]) < 2:
                assert command.poll() is None, command.stderr.read()
                time.sleep(0.05)
            command.send_signal(signal.SIGINT)
            assert command.communicate(timeout=60)[1].strip() == b"Stopped."
        finally:
            command.kill()
    with pytest.raises(ProcessLookupError):
        os.killpg(command.pid, 0)
