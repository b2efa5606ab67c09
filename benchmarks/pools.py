"""The exact odds of questions about pools beside icepool, in one run.

python benchmarks/pools.py

icepool answers each with its own built-in evaluator. Each side is timed in CPU seconds in a new
process, so that neither has anything cached, and the best of three counts.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from importlib.metadata import version
from time import process_time

from icepool import d, d6, d10

from hitdice import odds


def largest_set(best, face, count):
    return count if count > best else best


def pairs(found, face, count):
    return found + (count >= 2)


def all_sets(sets, face, count):
    return tuple(sorted((*sets, count), reverse=True)) if count >= 2 else sets


def straight(state, face, count):
    best, run = state
    return (max(best, run + 1), run + 1) if count else (best, 0)


def uncancelled(total, face, ours, theirs):
    return total + face * (ours - theirs) if ours > theirs else total


def highest_uncancelled(top, face, ours, theirs):
    return top or (face if ours > theirs else 0)


def modifiers(total, score, count):
    return total + count * (score // 2 - 5)


def best_three(state, face, count):
    left, total = state
    taken = min(left, count)
    return left - taken, total + face * taken


def folding(step, start, *pools, part=None):
    def rule(dice):
        state = dice.fold(step, start, *pools)
        return state if part is None else state[part]

    return rule


def scores():
    return d6.highest(4, 3).pool(6)


QUESTIONS = {
    "largest set, 10d10": (folding(largest_set, 0, "10d10"), lambda: d10.pool(10).largest_count()),
    "largest set, 40d20": (
        folding(largest_set, 0, "40d20"),
        lambda: d(20).pool(40).largest_count(),
    ),
    "pairs, 15d10": (
        folding(pairs, 0, "15d10"),
        lambda: d10.pool(15).keep_counts(">=", 2).unique().size(),
    ),
    "matched sets, 10d10": (folding(all_sets, (), "10d10"), lambda: d10.pool(10).all_counts(2)),
    "matched sets, 15d10": (folding(all_sets, (), "15d10"), lambda: d10.pool(15).all_counts(2)),
    "longest straight, 12d12": (
        folding(straight, (0, 0), "12d12", part=0),
        lambda: d(12).pool(12).largest_straight(),
    ),
    "cancelling, 6d6 and 6d6": (
        folding(uncancelled, 0, "6d6", "6d6"),
        lambda: (d6.pool(6) - d6.pool(6)).sum(),
    ),
    "cancelling, 10d10 and 10d10": (
        folding(highest_uncancelled, 0, "10d10", "10d10"),
        lambda: (d10.pool(10) - d10.pool(10)).highest(1).sum(),
    ),
    "six scores' modifiers": (
        folding(modifiers, 0, (6, "4d6kh3")),
        lambda: scores().sum(lambda score: score // 2 - 5),
    ),
    "best three of six scores": (
        folding(best_three, (3, 0), (6, "4d6kh3"), part=1),
        lambda: scores().highest(3).sum(),
    ),
    "successes, 30d10": ("30d10cs>=7", lambda: 30 @ (d10 >= 7)),
}


def ours(name):
    odds(folding(pairs, 0, (2, "2d2kh1")))  # Imports are not timed, on either side.
    start = process_time()
    found = odds(QUESTIONS[name][0])
    return process_time() - start, dict(found)


def theirs(name):
    d(2).pool(2).largest_count()
    start = process_time()
    die = QUESTIONS[name][1]()
    whole = die.denominator()
    found = {result: Fraction(ways, whole) for result, ways in die.items() if ways}
    return process_time() - start, found


def best(fresh, side, name):
    return min((fresh.submit(side, name).result() for _ in range(3)), key=lambda each: each[0])


def main():
    print(f"{'question':<30}{'hitdice':>10}{'icepool ' + version('icepool'):>16}{'ratio':>9}")
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh:
        for name in QUESTIONS:
            (seconds, found), (peer, expected) = best(fresh, ours, name), best(fresh, theirs, name)
            if found != expected:
                sys.exit(f"The answers for {name} differ.")
            print(
                f"{name:<30}{1e3 * seconds:>7.2f} ms{1e3 * peer:>13.2f} ms{peer / seconds:>8.1f}×"
            )
    print("The answers agree, as fractions.")


if __name__ == "__main__":
    main()
