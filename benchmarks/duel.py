"""A wound-slot duel as an exact fraction, beside icepool, in one run.

python benchmarks/duel.py [--peer PYTHON] [--hit-dice N] [--runs N]

PYTHON is an interpreter that has icepool. Each run is a new process with nothing worked out, and
is timed in CPU seconds from after its imports. hitdice reads a scenario and works out its whole
report; icepool is asked only who wins, and runs once.
"""

import argparse
import subprocess
import sys
from fractions import Fraction
from functools import cache
from importlib.metadata import version
from time import perf_counter, process_time

TARGET = 100


def ours(hit_dice):
    import flint  # noqa: F401

    import hitdice.solvers.fight.odds  # noqa: F401
    from hitdice import plugins
    from hitdice.engine.solve_options import SolveOptions
    from hitdice.formats.scenario.building import stage
    from hitdice.formats.scenario.file import parse_scenario

    plugins.load(())
    side = f'hd = "{hit_dice}d8"\nac = 14\nattack = 3\ndamage = "1d8"\nspend = 1\n'
    written = (
        'health = "wounds"\ninitiative = "alternate"\nmorale = false\n'
        f'[[party]]\nname = "Guard"\n{side}[[foes]]\nname = "Raider"\n{side}'
    )
    return lambda: (
        stage(parse_scenario(written)).answer(SolveOptions(fractions=True)).outcomes["party"].value
    )


def theirs(hit_dice):
    """A step is a whole round, the fallen are all alike, and each attack is worked out once."""
    from icepool import Die, d8, d20

    through = {False: d8, True: (d8 - d8).clip(0, None)}

    @cache
    def attacked(penalty, left, wounds):
        hit = through[left > 0].map(
            lambda more: (max(0, left - 1), wounds + more) if wounds + more < 3 else (0, 3)
        )
        return (d20 + 3 - penalty >= 14).if_else(hit, Die([(left, wounds)])).simplify()

    def a_round(*state):
        if 3 in state[1::2]:
            return state

        def reply(left, wounds):
            if wounds == 3:
                return 0, 0, 0, 3
            struck = attacked(2 * wounds, *state[:2])
            return struck.map(
                lambda *us: (0, 3, 0, 0) if us[1] == 3 else (*us, left, wounds), star=True
            )

        return attacked(2 * state[1], *state[2:]).map(reply, star=True).simplify()

    def solve():
        end = Die([(hit_dice, 0, hit_dice, 0)]).map(a_round, star=True, repeat="inf")
        return Fraction(end.quantity((0, 0, 0, 3)), end.denominator())

    return solve


def run(python, name, hit_dice):
    """CPU seconds of work, seconds of the whole process, the answer and the version."""
    command = [python, __file__, "--as", name, "--hit-dice", str(hit_dice)]
    start = perf_counter()
    printed = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    seconds, chance, release = printed.split()
    return float(seconds), perf_counter() - start, Fraction(chance), release


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--peer", default=sys.executable, help="a Python that has icepool")
    parser.add_argument("--hit-dice", type=int, default=10)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--as", dest="name", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.name:
        solve = {"hitdice": ours, "icepool": theirs}[args.name](args.hit_dice)
        start = process_time()
        chance = solve()
        print(process_time() - start, chance, version(args.name))
        return
    peer, peer_whole, expected, release = run(args.peer, "icepool", args.hit_dice)
    runs = [run(sys.executable, "hitdice", args.hit_dice) for _ in range(args.runs)]
    if any(chance != expected for _, _, chance, _ in runs):
        sys.exit("The fractions differ.")
    seconds, whole = (min(each[column] for each in runs) for column in (0, 1))
    digits = len(str(expected.denominator))
    print(
        f"{args.hit_dice} hit dice each: {float(expected):.12f}, the same {digits}-digit fraction"
    )
    print(f"  icepool {release}: {peer:.2f} s; whole process {peer_whole:.2f} s")
    print(f"  hitdice: {seconds:.3f} s, {peer / seconds:.0f}× (target {TARGET}×)", end="")
    print(f"; whole process {whole:.2f} s, {peer_whole / whole:.0f}×")


if __name__ == "__main__":
    main()
