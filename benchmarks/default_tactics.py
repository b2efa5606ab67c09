"""Simulated fights under default tactics, beside release 0.1.0, in one run.

python benchmarks/default_tactics.py [--runs N] [--trials N] [--only WORDS]

Default tactics are individual initiative, random targets and morale. Each figure is the best time
on the clock of a whole `odds fight` command. 0.1.0 is taken from this repository's history. It has
no spells or powers, so for those fights it plays the same creatures without them.
"""

import argparse
import json
import os
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from release import ROOT, sources

PLAIN_LIMIT, MAGIC_LIMIT = 1.5, 3

GOBLINS = '{ name = "Goblin", count = 5, hd = "1-1", ac = 13, damage = "1d6", morale = 7 }'
ORCS = '{ name = "Orc", count = 8, hd = 1, ac = 13, damage = "1d8", morale = 8 }'
HORDE = '{ name = "Goblin", count = 30, hd = "1-1", ac = 13, damage = "1d6", morale = 9 }'
MAGIC = """
party = [
  { name = "Ann", class = "fighter", level = 4, armour = "plate", weapon = "sword" },
  { name = "Bo", class = "dwarf", level = 4, armour = "chain", weapon = "battleaxe" },
  { name = "Cy", class = "cleric", level = 4, armour = "chain", weapon = "mace"<, spells = ["cure light wounds", "bless"]> },
  { name = "Di", class = "magic-user", level = 4, weapon = "dagger"<, spells = ["sleep", "magic missile", "web"]> },
]
foes = [
  { name = "Ghoul", count = 3, hd = 2, ac = 13, attacks = "2 claw 1d3, bite 1d3", morale = 9<, powers = ["undead", "paralysis"]> },
  { name = "Orc", count = 4, hd = 1, ac = 13, damage = "1d8", morale = 8 },
  { name = "Troll", hd = "6+3", ac = 15, attacks = "2 claw 1d6, bite 1d10", morale = 10<, powers = ["troll regeneration"]> },
]
"""  # noqa: E501
SLEEP = f"""
party = [
  {{ name = "Fighter", count = 3, class = "fighter", armour = "chain", weapon = "sword" }},
  {{ name = "Di", class = "magic-user", weapon = "dagger"<, spells = ["sleep"]> }},
]
foes = [{GOBLINS}]
"""
GHOULS = """
party = "veterans"
[[foes]]
line = "4 Ghouls: AC 6 [13], HD 2, Att 2 × claw (1d3), 1 × bite (1d3), ML 9"
<powers = ["undead", "ghoul paralysis"]>
"""
SYSTEMS = ("classic", "wounds", "rested", "ostravia", "olog")
FIGHTS = {
    "4 against 5, classic": (f'party = "novices"\nfoes = [{GOBLINS}]', "classic"),
    "4 against 30, classic": (f'party = "heroes"\nfoes = [{HORDE}]', "classic"),
    **{f"4 against 8, {e}": (f'party = "veterans"\nfoes = [{ORCS}]', e) for e in SYSTEMS},
    **{f"sleep on 5 goblins, {e}": (SLEEP, e) for e in SYSTEMS},
    **{f"4 ghouls, {e}": (GHOULS, e) for e in SYSTEMS},
    **{f"5 spells, ghouls and a troll, {e}": (MAGIC, e) for e in SYSTEMS},
}


def timed(source, path, text, health, trials):
    command = [sys.executable, "-m", "hitdice", "odds", "fight", path, "--health", health]
    if source == ROOT / "src" and "<" not in text and re.search("veterans|heroes", text):
        command += ["--set", "Mira.spells=none"]
    env = os.environ | {"PYTHONPATH": str(source), "HITDICE_HOME": str(path.parent)}
    start = perf_counter()
    printed = subprocess.check_output([*command, "--trials", str(trials), "--json"], env=env)
    return perf_counter() - start, json.loads(printed)["outcomes"]["party"]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--trials", type=int, default=100_000)
    parser.add_argument("--only", default="", help="words in the titles of the fights to run")
    args = parser.parse_args()
    with TemporaryDirectory() as name:
        folder = Path(name)
        old_source, new_source = sources(folder)
        old, new = folder / "old.toml", folder / "new.toml"
        for title, (text, health) in FIGHTS.items():
            if args.only not in title:
                continue
            old.write_text(re.sub("<.*>", "", text))
            new.write_text(text.replace("<", "").replace(">", ""))
            cases = (old_source, old), (new_source, new)
            runs = [[timed(*e, text, health, args.trials) for e in cases] for _ in range(args.runs)]
            (before, won_before), (now, won) = map(min, zip(*runs, strict=True))
            limit = MAGIC_LIMIT if "<" in text else PLAIN_LIMIT
            print(
                f"{title}: {before:.2f} s, now {now:.2f} s, {now / before:.2f}× (limit {limit}×); "
                f"the party wins {won_before:.1%}, now {won:.1%}",
                flush=True,
            )


if __name__ == "__main__":
    main()
