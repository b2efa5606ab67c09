"""Ten million wound-slot fights, four a side, beside loops in Python and C, in one run.

python benchmarks/fights.py [FIGHTS] [FIGHTS_FOR_THE_LOOP]

hitdice is timed as a whole process on every core, and also follows each character through first
aid and recovery. The loop has one core and only finds the winner; it plays fewer fights, and its
time is scaled up. The same loop in C, built with `cc -O2`, is compared in CPU seconds.
"""

import json
import os
import subprocess
import sys
from math import sqrt
from pathlib import Path
from random import randint, seed
from tempfile import TemporaryDirectory
from time import perf_counter

from hitdice.engine.parallel import cores

SIDE = 'count = 4, hd = "6d8", ac = 14, attack = 3, damage = "1d8", spend = 1'
SCENARIO = f"""
health = "wounds"
initiative = "alternate"
target = "first"
morale = false
party = [{{ name = "Guard", {SIDE} }}]
foes = [{{ name = "Raider", {SIDE} }}]
"""
EXACT = 0.525797126520
TARGET, GOAL, GOAL_BESIDE_C = 20, 50, 2


def party_wins():
    """Only the first of a side still standing is ever struck, so only its state is kept."""
    front, wounds, dice = [0, 0], [0, 0], [6, 6]
    while True:
        for place in range(4):
            for side, other in ((0, 1), (1, 0)):
                if place < front[side]:
                    continue
                penalty = 2 * wounds[side] if place == front[side] else 0
                if randint(1, 20) + 3 - penalty < 14:
                    continue
                damage = randint(1, 8)
                if dice[other]:
                    dice[other] -= 1
                    damage -= randint(1, 8)
                if damage > 0:
                    wounds[other] += damage
                    if wounds[other] >= 3:
                        front[other], wounds[other], dice[other] = front[other] + 1, 0, 6
                        if front[other] == 4:
                            return side == 0


def theirs(fights):
    seed(1)
    return sum(party_wins() for _ in range(fights)) / fights


def ours(fights):
    with TemporaryDirectory() as folder:
        path = Path(folder, "fight.toml")
        path.write_text(SCENARIO)
        command = [sys.executable, "-m", "hitdice", "odds", "fight", path, "--json"]
        home = os.environ | {"HITDICE_HOME": folder}
        printed = subprocess.check_output([*command, "--trials", str(fights)], env=home)
    return json.loads(printed)["outcomes"]["party"]


def timed(work, fights):
    """Seconds a fight, once the answer is seen to be within four standard errors of the truth."""
    start = perf_counter()
    chance = work(fights)
    seconds = perf_counter() - start
    if abs(chance - EXACT) > 4 * sqrt(EXACT * (1 - EXACT) / fights):
        sys.exit(f"The party won {chance:.5f} of {fights:,} fights, and should win {EXACT:.5f}.")
    return seconds / fights


def children_cpu():
    times = os.times()
    return times.children_user + times.children_system


def in_c(fights):
    """Seconds a fight."""
    with TemporaryDirectory() as folder:
        program = Path(folder, "fights")
        subprocess.check_call(["cc", "-O2", "-o", program, Path(__file__).with_suffix(".c")])
        return timed(lambda n: float(subprocess.check_output([program, str(n)])), fights)


def cpu_on_one_core(fights):
    """Seconds a fight. On one core there are no workers, whose time a parent is not told."""
    allowed, start = os.sched_getaffinity(0), children_cpu()
    os.sched_setaffinity(0, {min(allowed)})
    try:
        timed(ours, fights)
    finally:
        os.sched_setaffinity(0, allowed)
    return (children_cpu() - start) / fights


def main(fights=10_000_000, for_the_loop=200_000):
    peer, own = timed(theirs, for_the_loop), timed(ours, fights)
    print(f"{fights:,} fights; both agree with the exact {EXACT:.5f}")
    print(f"Python loop, one core: {peer * fights:.1f} s (scaled from {for_the_loop:,} fights)")
    print(f"hitdice, {cores()} cores: {own * fights:.1f} s, {peer / own:.1f}×", end=" ")
    print(f"(target {TARGET}×, goal {GOAL}×)")
    limit, cpu = in_c(fights), cpu_on_one_core(fights)
    print(f"C loop: {limit * fights:.1f} s; hitdice: {cpu * fights:.1f} s of CPU,", end=" ")
    print(f"{cpu / limit:.1f}× as much (goal {GOAL_BESIDE_C}×)")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
