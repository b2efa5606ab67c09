"""A fight in the single-world runner, enumerated over whole states."""

from functools import cache, partial
from math import prod

from msgspec.structs import replace

from hitdice.engine import Memo, advised, odds
from hitdice.engine.sequence import single
from hitdice.formats.scenario.building import stage
from hitdice.formats.scenario.file import parse_scenario
from hitdice.rules.fight import sequence
from hitdice.rules.fight.aftermath import STAGES, recover, through
from hitdice.solvers.fight.odds import prepared
from hitdice.solvers.fight.setup import Setup, holder
from hitdice.solvers.fight.single_fight import Fought


def whole_fight(fight, dice, state=None):
    """Both sides at the end."""
    outline, start = Setup(fight.party, fight.foes, fight.tactics).outline, dice.call(opened, fight)
    return dice.call(run, sequence.play_out, outline, start).sides


def opened(dice, fight):
    setup = Setup(fight.party, fight.foes, fight.tactics)
    sides = tuple(tuple(setup.join(dice, e) for e in side) for side in (fight.party, fight.foes))
    return run(dice, sequence.opening, setup.outline, replace(setup.start, sides=sides))


def run(dice, part, outline, position):
    return single.run(dice, sequence.program(part, outline), position, counted=False).position


def fate(dice, creature, care):
    found = recover(dice, through(dice, STAGES, creature, care))
    return found.dead, found.maimed, found.days


def enumerated(fight):
    """The headlines, and each character's row."""
    fight, memo = prepared(fight), Memo()
    setup = Setup(fight.party, fight.foes, fight.tactics)

    @cache
    def means(*case):
        found = odds(fate, *case, policy=advised, memo=memo)
        return [float(found.mean(lambda each, n=n: each[n])) for n in range(3)]

    found = dict.fromkeys(("party", "foes", "neither", "anyone dies"), 0)
    rows = [[0, 0, 0] for _ in fight.party]
    for (party, foes), chance in odds(partial(whole_fight, fight), policy=advised).items():
        fought = Fought(holder(party, foes), False, 0, party)
        fates = [*map(means, party, fought.cares(setup, fight.kit))]
        found[fought.holder] += chance
        found["anyone dies"] += chance * (1 - prod(1 - each[0] for each in fates))
        for row, each in zip(rows, fates, strict=True):
            row[:] = (total + chance * part for total, part in zip(row, each, strict=True))
    return found, [(dies, maimed, days / (1 - dies)) for dies, maimed, days in rows]


def fight_of(text):
    return stage(parse_scenario(text)).setting
