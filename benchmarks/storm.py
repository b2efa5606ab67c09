"""Two large fights solved exactly, beside the Storm model checker, in one run.

python benchmarks/storm.py [--peer PYTHON] [--runs N]

PYTHON is an interpreter that has stormpy. Each side is a whole process, from its start to its
answer, and its best time on the clock is shown. hitdice reads a scenario and works out its whole
report; Storm is given a model compacted by hand, and is asked only who wins.
"""

import argparse
import compileall
import json
import subprocess
import sys
import tempfile
from collections import Counter
from itertools import product
from pathlib import Path
from time import perf_counter

TARGET, AGREEMENT = 4, 1e-9
HP, HEADS, DICE = 600, 10, 12

# Each model has the quickest of five solver settings that were accurate enough.
CHECK = """
import sys, stormpy
from stormpy.environments import EquationSolverType, NativeLinearEquationSolverMethod, sound
program = stormpy.parse_prism_program(sys.argv[1])
wins = stormpy.parse_properties('P=? [F "won"]', program)
model = stormpy.build_model(program, wins)
env = sound() if sys.argv[2] == "sound" else stormpy.Environment()
if sys.argv[2] == "power":
    env.solver().set_linear_equation_solver_type(EquationSolverType.NATIVE)
    env.solver().native().method = NativeLinearEquationSolverMethod.POWER
env.solver().native().precision = stormpy.Rational("1/10000000000")
result = stormpy.model_checking(model, wins[0], only_initial_states=True, environment=env)
print(result.get_value(model.initial_states[0]), model.nr_states, stormpy.__version__)
"""

# Run as a child's parent, so that the peak memory is that child's alone. Windows has no measure.
PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(peak / 1024 if sys.platform == "darwin" else peak)
"""


def scenario(health, **sheet):
    lines = "".join(f"{key} = {json.dumps(value)}\n" for key, value in sheet.items())
    side = f"ac = 14\nattack = 3\n{lines}"
    return (
        f'health = "{health}"\ninitiative = "alternate"\ntarget = "first"\nmorale = false\n'
        f'[[party]]\nname = "Guard"\n{side}[[foes]]\nname = "Raider"\n{side}'
    )


def titans_model():
    """Two hit point totals and whose turn it is. A turn is one command."""

    def turn(mine, target):
        hits = (f"1/16:({target}'=max(0,{target}-{n}))&(t'={1 - mine})" for n in range(2, 10))
        return f"[] t={mine} & a>0 & b>0 -> 1/2:(t'={1 - mine}) + {' + '.join(hits)};"

    return f"""dtmc
module fight
a:[0..{HP}] init {HP}; b:[0..{HP}] init {HP}; t:[0..1];
{turn(0, "b")}
{turn(1, "a")}
endmodule
label "won" = b=0;
"""


def ranks_model():
    """Only the first of each side is ever hurt, so a side is its fallen and that one's health.

    The turns of the fallen are skipped, and each blow's odds are summed beforehand. `t` counts
    the turns of a round: the party's are even. Side 0 is the party.
    """
    n, commands = HEADS, []

    def next_turn(side, fallen):
        if side == 0:
            return f"(t'=t+1>2*{fallen}?t+1:t+2)"
        return f"(t'=t={2 * n - 1}?min(2*{fallen},2*f1+1):(t+1>=2*{fallen}?t+1:t+2))"

    for side, spends in product((0, 1), (True, False)):
        f, d, w = (f"{each}{1 - side}" for each in "fdw")
        turned = range(1, 9) if spends else [0]
        through = Counter(min(3, max(0, hit - less)) for hit in range(1, 9) for less in turned)
        whole, same = through.total(), next_turn(side, f)
        for wounds in range(3):
            hit = f"(t=2*f{side}+{side}?10-2*w{side}:10)/20"
            ways = [f"1-{hit}:{same}"]
            for more in range(3 - wounds):
                if through[more]:
                    hurt = f"({d}'={d}-{int(spends)})&({w}'={wounds + more})"
                    ways.append(f"{hit}*{through[more]}/{whole}:{hurt}&{same}")
            falls = sum(through[more] for more in range(3 - wounds, 4))
            fresh = f"({f}'={f}+1)&({d}'={DICE})&({w}'=0)&{next_turn(side, f'min({n - 1},{f}+1)')}"
            ways.append(f"{hit}*{falls}/{whole}:{fresh}")
            when = f"mod(t,2)={side} & {w}={wounds} & {d}{'>' if spends else '='}0"
            commands.append(f"[] {when} & f0<{n} & f1<{n} -> {' + '.join(ways)};")
    sides = (f"f{s}:[0..{n}]; d{s}:[0..{DICE}] init {DICE}; w{s}:[0..2];" for s in (0, 1))
    body = "\n".join([*sides, f"t:[0..{2 * n - 1}];", *commands])
    return f'dtmc\nmodule fight\n{body}\nendmodule\nlabel "won" = f1={n};\n'


FIGHTS = {
    f"a duel with {HP} HP each": (
        scenario("classic", hp=HP, damage="1d8+1"),
        titans_model(),
        "sound",
    ),
    f"{HEADS} against {HEADS}, wound slots and {DICE} hit dice each": (
        scenario("wounds", count=HEADS, hd=f"{DICE}d8", damage="1d8", spend=1),
        ranks_model(),
        "power",
    ),
}


def timed(command):
    start = perf_counter()
    printed = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    return perf_counter() - start, printed


def peak(command):
    if sys.platform == "win32":
        return ""
    return f", {float(timed([sys.executable, '-c', PEAK, *command])[1]) / 1024:,.0f} MB"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--peer", default=sys.executable, help="a Python that has stormpy")
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_args()
    compileall.compile_dir(Path(__file__).resolve().parent.parent / "src", quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        toml, prism = Path(folder, "fight.toml"), Path(folder, "fight.prism")
        ours = [sys.executable, "-m", "hitdice", "odds", "fight", str(toml), "--json"]
        for name, (written, model, solver) in FIGHTS.items():
            theirs = [args.peer, "-c", CHECK, str(prism), solver]
            toml.write_text(written)
            prism.write_text(model)
            runs = [(timed(ours), timed(theirs)) for _ in range(args.runs)]
            (seconds, printed), (peer, checked) = map(min, zip(*runs, strict=True))
            answer, (chance, states, version) = json.loads(printed), checked.split()[-3:]
            gap = abs(answer["outcomes"]["party"] - float(chance))
            if answer["method"] != "exact" or gap > AGREEMENT:
                sys.exit(f"{name}: the answer is {answer['method']}, and differs by {gap:.1e}.")
            print(f"{name}: {float(chance):.10f}; the answers agree to {gap:.0e}")
            print(f"  Storm {version}: {peer:.2f} s, {int(states):,} states")
            print(
                f"  hitdice: {seconds:.2f} s{peak(ours)}, {peer / seconds:.1f}× (target {TARGET}×)"
            )


if __name__ == "__main__":
    main()
