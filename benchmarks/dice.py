"""The exact odds of some large rolls beside icepool, in one run.

python benchmarks/dice.py

Each roll is timed once in a new process, in CPU seconds, so that neither side has it cached.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from importlib.metadata import version
from time import process_time

import icepool
from icepool import d

from hitdice import odds
from hitdice.dice import parse

ROLLS = {
    "100d6": lambda: 100 @ d(6),
    "500d6": lambda: 500 @ d(6),
    "50d100": lambda: 50 @ d(100),
    "30d12 + 20d8 - 10d20": lambda: 30 @ d(12) + 20 @ d(8) - 10 @ d(20),
    "20d20kh10": lambda: d(20).highest(20, 10),
    "100d10kh50": lambda: d(10).highest(100, 50),
    "40d6dl5": lambda: d(6).highest(40, 35),
    "60d8ro1": lambda: 60 @ d(8).reroll([1], depth=1),
    "10d10 * 10d10": lambda: (10 @ d(10)) * (10 @ d(10)),
}


def ours(notation):
    parse("2d6kh1").weights()  # Imports are not timed, on either side.
    start = process_time()
    found = odds(lambda dice: dice.roll(notation))
    return process_time() - start, dict(found)


def theirs(notation):
    icepool.d6.highest(2)
    start = process_time()
    die = ROLLS[notation]()
    whole = die.denominator()
    found = {total: Fraction(ways, whole) for total, ways in die.items()}
    return process_time() - start, found


def main():
    print(f"{'roll':<22}{'hitdice':>9}{'icepool ' + version('icepool'):>16}{'ratio':>9}")
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh:
        for notation in ROLLS:
            seconds, found = fresh.submit(ours, notation).result()
            peer, expected = fresh.submit(theirs, notation).result()
            if found != expected:
                sys.exit(f"The answers for {notation} differ.")
            print(f"{notation:<22}{seconds:>7.3f} s{peer:>14.3f} s{peer / seconds:>8.1f}×")
    print("The answers agree, as fractions.")


if __name__ == "__main__":
    main()
