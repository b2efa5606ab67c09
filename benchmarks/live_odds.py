"""How long the GM's screen waits for the odds of six against twelve, and for an action meanwhile.

Run: python benchmarks/live_odds.py [SYSTEM ...]

A fight with spells and powers is played by habit, through the server of web.py. After each turn
the odds are timed. Then the fight is played again, with each action made while they are being
worked out. The exit status is 1 if either misses its target at the 95th percentile.
"""

import os
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from time import sleep

from web import p95, served, timed

from hitdice.campaign import Campaign
from hitdice.campaign.sample import sample_party
from hitdice.rules.core import systems
from hitdice.rules.fight.state import Fight

TARGETS = {"odds": 1000, "action": 50}
TURNS = 30
SETUP = (
    "remove Orc",
    "add Hob --class dwarf --level 4 --armour plate --attacks battleaxe",
    'add Ada --class magic-user --level 3 --attacks dagger --spells "sleep, magic missile, web"',
    "add Finn --class elf --level 3 --armour chain --attacks sword",
    'add Hobgoblin --count 10 --hd 1+1 --ac 13 --attacks "spear 1d6" --morale 10',
    'add Ghoul --count 2 --hd 2 --ac 13 --attacks "2 claw 1d3" --powers "undead, ghoul paralysis"',
    "fight",
)


def next_turn(campaign):
    world = campaign.world
    fight = world.first(Fight)
    is_free = fight.up and not fight.excuse(world, world[fight.up])
    line = "auto --spend advised" if is_free else "next"
    return {"_line": line, "_yes": "yes", "_version": campaign.snapshot()[0]}


def play(campaign, client, waits):
    """The times of the odds, or else of actions that do not wait for them."""
    times = []
    with ThreadPoolExecutor() as threads:
        while campaign.world.first(Fight) and len(times) < TURNS:
            odds = threads.submit(timed, client.get, "live-odds")
            if waits:
                assert "Fight on" in odds.result()[0].text
            else:
                sleep(0.15)
            answer, taken = timed(client.post, "do", data=next_turn(campaign))
            answer.raise_for_status()
            times.append(odds.result()[1] if waits else taken)
    return times


def main():
    met = True
    with tempfile.TemporaryDirectory() as folder:
        os.environ["HITDICE_HOME"] = folder
        print(f"{'ms':16}{'count':>6}{'first':>7}{'median':>8}{'95th':>6}")
        for system in sys.argv[1:] or systems():
            for kind, target in TARGETS.items():
                path = Path(tempfile.mkdtemp(dir=folder), "game.hitdice")
                campaign = Campaign.create(path, system, 1, sample_party())
                for line in SETUP:
                    campaign.do(line)
                assert len(campaign.world.first(Fight).order) == 6 + 12
                with served(campaign) as (client, _, _):
                    first, *times = play(campaign, client, waits=kind == "odds")
                print(
                    f"{system:9}{kind:7}{len(times):6}{first:7.0f}{median(times):8.0f}"
                    f"{p95(times):6.0f}"
                )
                met &= p95(times) < target
    sys.exit(not met)


if __name__ == "__main__":
    main()
