"""The whole parley table (9 resistances, 16 scores against 16) beside icepool, in one run.

python benchmarks/parley.py [RUNS]

Each side starts with nothing worked out, and its best time in CPU seconds is shown.
icepool 2.2 is the fairer peer, being faster at this than 2.1; it needs Python 3.12 or later.
"""

import sys
from fractions import Fraction
from functools import partial
from importlib.metadata import version
from itertools import product
from time import process_time

import icepool

from hitdice import odds_from_each
from hitdice.engine import Memo
from hitdice.rulebooks.parley.exchange import Course, Voice
from hitdice.rules.core import by_the_book

SCORES = range(3, 19)
RESISTANCES = range(1, 10)
TARGET = 10


def ours(fractions):
    """From the rule that the table plays."""
    rules, memo, table = by_the_book("classic"), Memo(), {}
    starts = [(resistance, None) for resistance in RESISTANCES]
    for speaker, listener in product(SCORES, SCORES):
        course = Course(rules, Voice("", speaker), Voice("", listener))
        ends = odds_from_each(course.step, starts, course.done, memo=memo, fractions=fractions)
        for (resistance, _), end in ends.items():
            table[resistance, speaker, listener] = end.outcomes[0, None]
    return table


def after_round(resistance, lead):
    drift = (resistance >= 7) - (resistance <= 3)
    return min(10, max(0, resistance + (lead or 1) + drift))


def theirs():
    """With each score's successes, and each resistance's round, worked out only once."""
    rolls = 3 @ icepool.d6
    successes = {
        score: rolls.map(lambda roll, score=score: -1 if roll > 2 * score else score // roll)
        for score in SCORES
    }
    table = {}
    for speaker, listener in product(SCORES, SCORES):
        lead = successes[listener] - successes[speaker]
        rounds = {each: lead.map(partial(after_round, each)) for each in RESISTANCES}
        for resistance in RESISTANCES:
            end = icepool.Die([resistance]).map(rounds, repeat="inf")
            table[resistance, speaker, listener] = Fraction(end.quantity(0), end.denominator())
    return table


def best_of(runs, work, *args):
    times = []
    for _ in range(runs):
        start = process_time()
        table = work(*args)
        times.append(process_time() - start)
    return min(times), table


def main(runs=3):
    peer, expected = best_of(runs, theirs)
    print(f"{len(expected):,} parleys\nicepool {version('icepool')}: {peer:.3f} s (fractions)")
    for fractions in (False, True):
        seconds, table = best_of(runs, ours, fractions)
        worst = max(abs(table[key] - chance) for key, chance in expected.items())
        if worst > (0 if fractions else 1e-12):
            sys.exit(f"The answers differ by {float(worst):.1e}.")
        kind = "fractions" if fractions else f"floats, the default; target {TARGET}×"
        print(f"hitdice: {seconds:.3f} s, {peer / seconds:.1f}× ({kind}); the answers agree")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
