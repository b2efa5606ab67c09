"""How long the lab's commands take as whole processes, on small and large inputs.

python benchmarks/questions.py [RUNS]
"""

import os
import sys
import tempfile
from contextlib import chdir
from pathlib import Path
from statistics import median

from commands import timed

from hitdice.forms.words import split_line
from hitdice.solvers.questions import questions

FIVE_AGAINST_EIGHT = """
party = [
    { name = "Fighter", class = "fighter", level = 4, armour = "plate", weapon = "sword" },
    { name = "Dwarf", class = "dwarf", level = 3, armour = "chain", weapon = "battleaxe" },
    { name = "Cleric", class = "cleric", level = 4, armour = "chain", medical = true },
    { name = "Thief", class = "thief", level = 5, armour = "leather", weapon = "short sword" },
    { name = "Mage", class = "magic-user", level = 3, weapon = "dagger" },
]
foes = [
    { name = "Orc", count = 5, hd = 1, ac = 13, weapon = "spear", morale = 8 },
    { name = "Wolf", count = 2, hd = "2+2", ac = 12, attacks = "bite 1d6", morale = 8 },
    { name = "Ghoul", hd = 2, ac = 13, attacks = "2 claw 1d3, bite 1d3", morale = 9 },
]
"""
LARGER = (
    "odds dice 100d100",
    "odds long-rest --hit-dice 14 --luxuries 5",
    "odds fight duel",
    "odds fight five-against-eight.toml",
    "odds fight five-against-eight.toml --health olog",
    "odds expedition crypt --health wounds",
    "compare",
    "compare five-against-eight.toml",
    "compare five-against-eight.toml --trials 100000",
    "solve ambush",
    "odds career",
    "compare career",
    "sweep parley --resistance 5 --speaker 3..18 --listener 3..18",
    "sweep blow --damage d8 --spend 0..6 --out chart.png --overwrite",
)


def main(runs: int) -> None:
    def seconds(line: str) -> float:
        return median(timed("-m", "hitdice", *split_line(line)) for _ in range(runs))

    with tempfile.TemporaryDirectory() as place, chdir(place):
        os.environ["HITDICE_HOME"] = place
        Path("five-against-eight.toml").write_text(FIVE_AGAINST_EIGHT)
        small = {name: seconds(f"odds {name} {e.example}") for name, e in questions().items()}
        slowest = max(small, key=small.__getitem__)
        print(f"Median seconds of {runs} runs.\n\n| Command | Seconds |\n| --- | --- |")
        print(
            f"| each of the {len(small)} questions' examples | {min(small.values()):.1f} to ",
            end="",
        )
        print(f"{small[slowest]:.1f} (`{slowest}`) |")
        for line in LARGER:
            print(f"| `{line}` | {seconds(line):.1f} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 3)
