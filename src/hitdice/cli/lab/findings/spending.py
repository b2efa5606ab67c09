"""How many hit dice should you spend on a blow, under wound slots?"""

from msgspec.structs import replace

from hitdice.cli.lab.findings.page import Finding, highest, levels, series, table
from hitdice.cli.lab.findings.runner import DUNGEONS, FindingRunner
from hitdice.engine.answer import Answer, Figure
from hitdice.formats.results.markdown import result_table
from hitdice.solvers.studies import Axis, Sweep, difference

WEAPONS = {"d4": "dagger", "d6": "spear", "d8": "sword", "d10": "polearm"}
HABITS, LEVEL = ("1", "2", "3", "4"), "6"
RISK = 0.1
OGRES = {"cautious": 0.03, "reckless": 0.3}
"""The risk of falling that the ogre accepts, in place of the supplied one."""
_FALLS = "down or dead"


def find(runner: FindingRunner) -> Finding:
    blows = runner.run(Sweep, f"sweep blow --spend 0..6 --damage {','.join(WEAPONS)}")
    falls = {
        weapon: {n: each.chances[_FALLS] for (n, e), each in blows.answers.items() if e == weapon}
        for weapon in WEAPONS
    }
    enough = {e: next(n for n, p in row.items() if p.value <= RISK) for e, row in falls.items()}
    duels = _duels(runner)
    wins = _wins(duels)
    varied = [wins, *(_wins(_duels(runner, f" --set advised_risk={e}")) for e in OGRES.values())]
    rows = [row for each in varied for row in each.values()]
    gains = [difference(row["best"], row[_best_habit(row)]) for row in rows]
    habits = {level: {_best_habit(each[level]) for each in varied} for level in wins}
    steady = {level: series(sorted(each), "or") for level, each in habits.items()}
    answer = (
        f"To hold the risk of falling to {RISK:.0%}, spend {_by_weapon(enough)}. In a duel with an "
        f"ogre, the best habit is {_by_level(steady)}, whether the ogre is "
        f"{series(OGRES, 'or')}. Perfect play adds at most "
        f"{100 * float(max(each.value for each in gains)):.1f} points to the chance of winning."
    )
    body = [
        "The chance that one hit leaves an unhurt fighter down or dead, by the d8s spent:",
        table(
            ("spent", *(f"{name} ({die})" for die, name in WEAPONS.items())),
            ((n, *(row[n] for row in falls.values())) for n in blows.axes[0].values),
        ),
        runner.chart("spend-blow", _risks(blows)),
        "Dice spent now are missing for the next blow. The chance that a knight in plate beats an "
        "ogre, by how many dice the knight spends each time:",
        table(("level", *HABITS, "best play"), ((at, *row.values()) for at, row in wins.items())),
        *_card(duels.answers[LEVEL, "best"]),
        *_over_a_week(runner),
    ]
    rests_on = (
        "The single blow uses only the author's numbers. The duel adds attack rolls and armour "
        "borrowed from B/X, and its monster spends dice by a **supplied** rule of thumb. So do the "
        "dungeon's, and the dungeon is ours."
    )
    return Finding("How many hit dice should you spend on a blow?", answer, body, rests_on)


def _duels(runner: FindingRunner, options: str = "") -> Sweep:
    return runner.run(
        Sweep,
        f"sweep duel --health wounds{options} --over Knight.level=3,{LEVEL},9 "
        f"--over Knight.spend={','.join(HABITS)},best --show party",
    )


def _wins(duels: Sweep) -> dict[str, dict[str, Figure]]:
    """By level, and then by habit."""
    return {
        level: {e: duels.answers[level, e].outcomes["party"] for e in duels.axes[1].values}
        for level in duels.axes[0].values
    }


def _best_habit(wins: dict[str, Figure]) -> str:
    return highest({each: wins[each] for each in HABITS})[0]


def _grouped(picks: dict[str, str]) -> dict[str, list[str]]:
    return {pick: [k for k, each in picks.items() if each == pick] for pick in picks.values()}


def _by_weapon(enough: dict[str, str]) -> str:
    groups = _grouped(enough).items()
    return series(f"{n} on a {series(map(WEAPONS.get, dice), 'or')}" for n, dice in groups)


def _by_level(habit: dict[str, str]) -> str:
    return ", ".join(f"{n} a blow at {levels(where)}" for n, where in _grouped(habit).items())


def _risks(blows: Sweep) -> Sweep:
    axes = Axis("hit dice spent", blows.axes[0].values), blows.axes[1]
    title = "The risk from one hit, by the hit dice spent"
    return replace(blows, title=title, axes=axes, measures=(_FALLS,), chosen=True)


def _card(best: Answer) -> list[str]:
    notes = [each for each in best.notes if each.startswith("Best play")]
    cards = [result_table(each) for each in best.tables if each.title.startswith("Best")]
    return [
        f"Best play at level {LEVEL}, by the hit dice that the knight has left:",
        *cards,
        *notes,
    ]


def _over_a_week(runner: FindingRunner) -> list[str]:
    trips = runner.run(
        Sweep,
        f"sweep {DUNGEONS[LEVEL]} --health wounds --over party.spend={','.join(HABITS)} "
        f"--trials {runner.trials}",
    )
    deaths: dict[str, Figure] = {n: each.means["deaths"] for (n,), each in trips.answers.items()}
    return [
        "In a dungeon the dice do not come back at night. Over a week there, a party of level "
        f"{LEVEL} loses fewest by spending {series(sorted(highest(deaths, -1)), 'or')} a blow:",
        table(("spent", *deaths), [("deaths", *deaths.values())]),
    ]
