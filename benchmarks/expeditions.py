"""100,000 week-long expeditions under each health system, beside one-at-a-time play, in one run.

python benchmarks/expeditions.py [SCENARIO] [TRIALS] [TRIALS_PLAYED_SINGLY]

hitdice is timed as a whole process on every core, so it starts with empty tables. The peer calls
the same rules on one core, with no arrays, story or journal; it plays fewer, and is scaled up.
"""

import json
import os
import subprocess
import sys
from math import hypot, sqrt
from statistics import fmean, stdev
from tempfile import TemporaryDirectory
from time import perf_counter

from hitdice.engine import Sampler, advised
from hitdice.engine.parallel import cores
from hitdice.formats.scenario.building import stage
from hitdice.formats.scenario.file import find_scenario
from hitdice.solvers.expedition.single_expedition import SingleExpedition

SYSTEMS = ("classic", "wounds", "rested", "ostravia", "olog")
TARGET, GOAL = 20, 100
MEANS = {
    "deaths": lambda trip: sum(each.dead for each in trip.fates),
    "maimed": lambda trip: sum(each.maimed for each in trip.fates),
    "fights": lambda trip: trip.fights,
    "days lost": lambda trip: trip.days_lost,
}


def theirs(scenario, health, trials):
    rule = SingleExpedition(stage(find_scenario(scenario), [("health", health)]).setting)
    sampler = Sampler(1, advised)
    trips = (sampler.run(rule) for _ in range(trials))
    rows = [[read(trip) for read in MEANS.values()] for trip in trips]
    return dict(zip(MEANS, zip(*rows, strict=True), strict=True))


def ours(scenario, health, trials):
    command = [sys.executable, "-m", "hitdice", "odds", "expedition", scenario, "--json"]
    with TemporaryDirectory() as folder:
        home = os.environ | {"HITDICE_HOME": folder}
        options = ["--health", health, "--trials", str(trials)]
        return json.loads(subprocess.check_output([*command, *options], env=home))["means"]


def timed(work, *args):
    start = perf_counter()
    result = work(*args)
    return perf_counter() - start, result


def check(means, played, trials):
    """Each mean is within four standard errors, or a few events that one side never saw."""
    for name, values in played.items():
        error = stdev(values) * hypot(1 / sqrt(len(values)), 1 / sqrt(trials))
        if abs(means[name] - fmean(values)) > 4 * error + 4 / len(values):
            sys.exit(f"The mean of {name} is {means[name]:.4f}, against {fmean(values):.4f}.")


def main(scenario="crypt", trials=100_000, singly=2_000):
    trials, singly = int(trials), int(singly)
    print(f"{trials:,} × {scenario} on {cores()} cores; the peer is scaled from {singly:,}")
    for health in SYSTEMS:
        peer, played = timed(theirs, scenario, health, singly)
        own, means = timed(ours, scenario, health, trials)
        check(means, played, trials)
        peer *= trials / singly
        print(f"{health:9} one at a time {peer:6.0f} s, hitdice {own:5.1f} s, {peer / own:4.0f}×")
    print(f"The answers agree (target {TARGET}×, goal {GOAL}×)")


if __name__ == "__main__":
    main(*sys.argv[1:])
