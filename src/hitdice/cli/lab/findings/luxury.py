"""What is a luxury worth, under rested hit dice?"""

from msgspec.structs import replace

from hitdice.cli.lab.findings.page import Finding, table
from hitdice.cli.lab.findings.runner import FindingRunner
from hitdice.engine.answer import Figure
from hitdice.formats.results.figures import change, roughly, words
from hitdice.solvers.studies import Sweep, difference

POOLS, MOST = ("1", "3", "6", "9"), 5
USUAL = "3"


def find(runner: FindingRunner) -> Finding:
    nights = runner.run(Sweep, f"sweep long-rest --luxuries 0..{MOST} --hit-dice {','.join(POOLS)}")
    naps = runner.run(Sweep, f"sweep short-rest --luxuries 0..1 --hit-dice {USUAL} --hp 1")

    def hp(luxuries: int, pool: str) -> Figure:
        return nights.answers[str(luxuries), pool].means["hp"]

    def worth(nth: int, pool: str) -> Figure:
        return difference(hp(nth, pool), hp(nth - 1, pool))

    def bad_day(luxuries: int) -> str:
        return roughly(nights.answers[str(luxuries), USUAL].chances["bad day"])

    few, many, die = POOLS[0], POOLS[-1], hp(0, POOLS[0])
    later = [(nth, pool) for nth in range(2, MOST + 1) for pool in POOLS]
    dwindles = all(worth(nth, pool).value < worth(nth - 1, pool).value for nth, pool in later)
    one = {pool: float(worth(1, pool).value) for pool in POOLS}
    nap = difference(naps.answers["1",].means["hp"], naps.answers["0",].means["hp"])
    answer = (
        f"The first is worth {one[few]:.2f} HP a night with {few} hit die, and {one[many]:.2f} HP "
        f"with {many}; a whole hit die is worth {words(die)}. "
        + ("Each further luxury is worth less." if dwindles else "A further one can be worth more.")
    )
    shown = replace(
        nights, title="HP after a long rest, by luxuries", measures=("hp",), chosen=True
    )
    body = [
        "The mean HP after a long rest with the best rerolls, and what each luxury in turn adds:",
        table(
            ("hit dice", "no luxury", *(f"luxury {nth}" for nth in range(1, MOST + 1))),
            (
                (pool, hp(0, pool), *(change(worth(nth, pool)) for nth in range(1, MOST + 1)))
                for pool in POOLS
            ),
        ),
        runner.chart("luxury", shown),
        f"As a share of a night's HP, the first luxury adds {one[few] / hp(0, few).value:.0%} with "
        f"{few} hit die and {one[many] / hp(0, many).value:.0%} with {many}. With {USUAL} hit "
        f"dice, the chance of waking to a bad day is {bad_day(0)} with no luxury, {bad_day(1)} "
        f"with one and {bad_day(2)} with two. On a short rest, one luxury adds "
        f"{words(nap)} HP on average to someone who is down to 1.",
    ]
    rests_on = (
        "The figures for HP use only the author's numbers, with our ruling that rerolls are "
        "picked one at a time. What counts as a bad day is **supplied**."
    )
    return Finding("What is a luxury worth?", answer, body, rests_on)
