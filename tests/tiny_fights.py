"""Tiny fights, worked out by enumerating the table's own actions, and by the lab's runners.

Every registered power, house rule, spell, condition and open move gets one, with no edit here.
"""

from collections import Counter
from functools import cache
from math import prod
from typing import NamedTuple

from gm import Table
from msgspec.structs import replace

from hitdice.campaign import read_line
from hitdice.campaign.perform_order import BoundAction
from hitdice.engine import Memo, advised, tabulate
from hitdice.engine.solve_options import SolveOptions
from hitdice.formats.scenario.building import stage
from hitdice.formats.scenario.file import Scenario
from hitdice.rulebooks.spells.rows import SpellRules
from hitdice.rules.core import by_the_book
from hitdice.rules.core.move import OPEN_MOVES
from hitdice.rules.core.powers import TraitRules, power_names
from hitdice.rules.core.trait import BY_CONDITION, HOUSE_RULES
from hitdice.rules.fight.aftermath import GO_HOME, recover, through
from hitdice.rules.fight.circumstances import is_fighting, side_of
from hitdice.rules.fight.state import Fight
from hitdice.solvers.fight import fight_odds, odds
from hitdice.solvers.fight.setup import holder

NEGLIGIBLE = 1e-9
MOST_STEPS = 400

SETTINGS = (
    "setting table.initiative alternate",
    "setting fight.mercy no",
    "give party supplies 6",
)
SHORT_RECOVERY = {
    "classic": {"day_of_rest": "1"},
    "wounds": {"weeks": "1", "score_loss": False},
    "olog": {"dismemberment": {"die": "1"}, "lunch_heals": "1", "night_heals": "1"},
}
ANN = "add Ann --class fighter --level 2 --scores 10,10,10,10,10,10 --hp 2 --shield --ac 10"
BO = "add Bo --class cleric --level 2 --scores 10,10,10,10,10,10 --hp 2 --ac 10 --medical"
ORC = 'add Orc --hd 1 --hp 2 --ac 10 --attack 7 --attacks "claw 1" --morale 7'
RAT = 'add Rat --hd 1/2 --hp 1 --ac 10 --attack 7 --attacks "bite 2" --morale 7'
ARMED = "set party attack 7", 'set party attacks "sword 1"'


class Case(NamedTuple):
    health: str
    lines: tuple[str, ...]
    """They follow the settings."""
    fight: str = "fight"


def case(*lines, health="classic", who=(ANN, BO, ORC, RAT), fight="fight"):
    return Case(health, (*who, *ARMED, *lines), fight)


def enrolled():
    rules, cases = by_the_book("classic"), {}
    for name in power_names(rules[TraitRules]):
        cases[f"power {name}"] = case(f'set Orc powers "{name}"')
    for name in HOUSE_RULES:
        cases[f"house rule {name}"] = case(f'setting house_rules "{name}"')
    for name, row in rules[SpellRules].known.items():
        if row.does:
            cases[f"spell {name}"] = case(f'set Bo spells "{name}"')
    for name in BY_CONDITION:
        helpless = " --helpless" if name in ("asleep", "petrified") else ""
        cases[f"condition {name}"] = case(f'condition Ann "{name}" --for 2rounds{helpless}')
    for kind in OPEN_MOVES:
        assert kind.example, f"{kind.__name__} needs an example: lines that lead to its use"
        cases[f"move {kind.__name__}"] = case(*kind.example)
    return cases


def world_of(case):
    return Table(
        by_the_book(case.health).variant.changed(SHORT_RECOVERY), *SETTINGS, *case.lines
    ).world


# The table


def done(world, line, memo):
    """The worlds after an action, with their odds."""
    order = read_line(line).but(yes=True)
    found = tabulate(BoundAction(order, world), policy=advised, memo=memo)
    return [(each.world, chance) for each, chance in found]


def next_line(world):
    fight = world.first(Fight)
    if not fight.up or fight.excuse(world, world[fight.up]):
        return "next"
    return "auto" if side_of(world[fight.up]) == "party" else "foes"


def timeless(world):
    """The same moment of the fight in any round after the opening ones, so that states recur."""
    fight = world.first(Fight)
    if not fight:
        return world
    order = tuple(replace(each, initiative=-at) for at, each in enumerate(fight.order))
    later = fight.but(round=min(fight.round, fight.distance + 2), since=0, order=order)
    return world.swap(fight, later).but(clock=0)


def just_gone(world):
    return [e for e in world.creatures if e.sheet.side == "others" and not e.sheet.notes]


def fought_out(worlds, memo):
    """The worlds once the fight is over, and the mean number of rounds begun meanwhile."""

    @cache
    def step(world):
        line = next_line(world)
        long_gone = [each.with_sheet(notes="long gone") for each in just_gone(world)]
        return [
            (timeless(e.put(*long_gone) if e.clock else e), p, e.clock > 0 and bool(e.first(Fight)))
            for e, p in done(world, line, memo)
        ]

    ended, rounds = Counter(), 0
    for _ in range(MOST_STEPS):
        going = Counter()
        for world, chance in worlds:
            if not world.first(Fight):
                ended[world.but(clock=0)] += chance
            elif chance > NEGLIGIBLE:
                for after, share, is_new_round in step(world):
                    going[after] += chance * share
                    rounds += chance * share if is_new_round else 0
        if not (worlds := going.items()):
            return ended, rounds
    raise AssertionError("The fight does not end.")


def fate(dice, creature):
    found = recover(dice, through(dice, [GO_HOME], creature))
    return found.dead, found.maimed, found.days


def at_the_table(world, first_line):
    """The figures of an Answer, from the table's actions alone until everyone has been tended."""
    memo, figures = Memo(), Counter()

    @cache
    def means(creature):
        found = tabulate(fate, creature, policy=advised, memo=memo)
        return [sum(each[n] * chance for each, chance in found) for n in range(3)]

    starts = (
        [(timeless(e), p) for e, p in done(world, first_line, memo)]
        if first_line
        else [(timeless(world), 1)]
    )
    ended, rounds = fought_out(starts, memo)
    figures["rounds"] = rounds + sum(chance for each, chance in starts if each.first(Fight))
    for end, chance in ended.items():
        foes = [each for each in end.creatures if each.sheet.side == "foes"]
        # Those of the party who have fled are standing too, so the foes are looked at first.
        held = "foes" if any(map(is_fighting, foes)) else holder(end.party, foes)
        figures[held] += chance
        won = held == "party"
        if won and just_gone(end):
            figures["win by rout"] += chance
        party = end.but(creatures=end.party)
        for tended, share in done(party, "tend", memo) if won else [(party, 1)]:
            fates = [means(each) for each in tended.party]
            figures["anyone dies"] += chance * share * (1 - prod(1 - e[0] for e in fates))
            for n, name in enumerate(("deaths", "maimed", "days")):
                figures[name] += chance * share * sum(each[n] for each in fates)
    days, living = figures.pop("days", 0), len(world.party) - figures["deaths"]
    return figures | {"days to recover": days / living if living > 1e-6 else 0}


# The lab


def staged_at(world, fight_line="fight"):
    """The lab's fight for a table, with the options of `fight` as changes."""
    args = read_line(fight_line).args if fight_line else {}
    changes = [(key, "rolled" if text == "roll" else text) for key, text in args.items()]
    return stage(Scenario(), changes, world).setting


def differences(expected, answer):
    """Figures that differ: by more than rounding if they are exact, or by 4.5 standard errors."""
    found = {}
    for name, value in expected.items():
        if figure := answer.headlines.get(name):
            if abs(figure.value - value) > 2.3 * max(figure.margins) + (
                2e-4 if figure.interval else 2e-6
            ):
                found[name] = float(figure.value), value
        elif value > 1e-6:
            found[name] = None, value
    return found


def solved(world, fight_line="fight"):
    """It is refused, and not simulated, if it proves too large."""
    fight = staged_at(world, fight_line)
    return odds._solved(fight, odds.prepared(fight), SolveOptions())


def simulated(world, fight_line="fight"):
    return fight_odds(staged_at(world, fight_line), SolveOptions(trials=20_000))
