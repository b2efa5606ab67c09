"""Sweeps beside release 0.1.0, and olog beside wounds, in one run.

python benchmarks/sweeps.py [RUNS]

Each figure is the best time on the clock of a whole command, under default settings. 0.1.0 has no
spells or powers, so its ambush is a simpler fight.
"""

import os
import shlex
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from release import sources

ORCS = """
party = [
  { name = "Ann", class = "fighter", level = 3, armour = "plate", weapon = "sword" },
  { name = "Bo", class = "dwarf", level = 3, armour = "chain", weapon = "battleaxe" },
  { name = "Cy", class = "cleric", level = 3, armour = "chain", weapon = "mace" },
  { name = "Di", class = "thief", level = 3, armour = "leather", weapon = "short sword" },
]
foes = [{ name = "Orc", count = 8, hd = 1, ac = 13, damage = "1d8", morale = 8 }]
"""
SWEEPS = (
    "sweep orcs.toml --over party.level=1..6 --over foes.count=3..10",
    "sweep orcs.toml --over party.level=1..6 --over foes.count=3..10 --health wounds",
    "sweep ambush --over party.level=1..6 --over Goblin.count=1..8",
    "sweep duel --over Knight.level=1..6 --over Knight.ac=12..19 --health wounds",
    "sweep parley --speaker 13 --over resistance=1..9 --over listener=3..18",
    "sweep parley --resistance 5 --speaker 3..18 --listener 3..18",
)
SYSTEMS = ("odds orcs.toml", "odds crypt", "odds career")


def timed(source, folder, line):
    env = os.environ | {"PYTHONPATH": str(source), "HITDICE_HOME": str(folder)}
    start = perf_counter()
    subprocess.check_output(
        [sys.executable, "-m", "hitdice", *shlex.split(line)], env=env, cwd=folder
    )
    return perf_counter() - start


def main(runs=2):
    with TemporaryDirectory() as name:
        (folder := Path(name)).joinpath("orcs.toml").write_text(ORCS)
        old, new = sources(folder)

        def best(*cases):
            times = [[timed(source, folder, line) for source, line in cases] for _ in range(runs)]
            return map(min, zip(*times, strict=True))

        for line in SWEEPS:
            before, now = best((old, line), (new, line))
            print(
                f"{line}: {before:.2f} s, now {now:.2f} s, {before / now:.2f}× as fast", flush=True
            )
        for line in SYSTEMS:
            wounds, olog = best(*((new, f"{line} --health {e}") for e in ("wounds", "olog")))
            print(
                f"{line}: wounds {wounds:.2f} s, olog {olog:.2f} s, {olog / wounds:.1f}×",
                flush=True,
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
