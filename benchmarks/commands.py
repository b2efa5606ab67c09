"""How long the table's commands take as whole processes, on a small and a large campaign.

python benchmarks/commands.py [RUNS]
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from hitdice.campaign import Campaign
from hitdice.campaign.sample import sample_party

TARGET = 0.3
SIZES = {"4 creatures, 1 entry": (0, 0), "30 creatures, 2,000 entries": (26, 1998)}
LINES = (
    "show",
    "show Brakka --json",
    "damage Brakka 1d6 --spend 1",
    "undo",
    "damage Brakka 1d6 --preview",
    "attack Orc Wick --preview",
    "wait 1turn",
    "downtime 3w",
    "log",
    "do attack --help",
)


def campaign(path: Path, goblins: int, notes: int) -> bytes:
    made = Campaign.create(path, "wounds", seed=1, first=sample_party())
    if goblins:
        made.do(f"add Goblin --hd 1-1 --count {goblins}")
    for number in range(notes):
        made.do(f"note entry {number}")
    return path.read_bytes()


def timed(*words: str) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, *words], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def main(runs: int) -> None:
    with tempfile.TemporaryDirectory() as place:
        path = Path(place, "bench.hitdice")
        os.environ.update(HITDICE_HOME=place, HITDICE_CAMPAIGN=str(path))
        files = [campaign(Path(place, f"{at}.hitdice"), *e) for at, e in enumerate(SIZES.values())]
        print(f"Median seconds of {runs} runs; the target is {TARGET}.\n")
        print(f"| Command | {' | '.join(SIZES)} |\n| --- | --- | --- |")
        for line in LINES:
            cells = []
            for data in files:
                times = []
                for _ in range(runs):
                    path.write_bytes(data)
                    times.append(timed("-m", "hitdice", *line.split()))
                cells.append(f"{median(times):.2f}")
            print(f"| `{line}` | {' | '.join(cells)} |", flush=True)
        print(f"\nPython alone: {median(timed('-c', '') for _ in range(runs)):.2f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 9)
