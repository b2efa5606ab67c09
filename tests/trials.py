"""Holding the lab's bulk figures to trials that are played one at a time."""

from contextlib import contextmanager
from functools import cache
from math import sqrt
from pathlib import Path
from statistics import fmean, variance
from typing import NamedTuple

from hitdice import plugins
from hitdice.engine import Sampler, advised
from hitdice.formats.scenario.building import stage
from hitdice.formats.scenario.file import parse_scenario
from hitdice.rules.core.settings import SECTIONS
from hitdice.rules.fight.aftermath import STAGES, recover, through
from hitdice.solvers.fight import single_fight
from hitdice.solvers.fight.odds import prepared
from hitdice.solvers.fight.setup import Setup

SYSTEMS = ("classic", "wounds", "rested", "ostravia", "olog")
GRIT = Path(__file__).resolve().parent.parent / "examples" / "grit.py"
SINGLY = 400


def staged(text, **changes):
    pairs = [(key, str(value)) for key, value in changes.items()]
    return stage(parse_scenario(text), pairs).setting


@contextmanager
def own_system(path=GRIT, name="grit"):
    """A GM's own health system, which other tests must not find loaded."""
    plugins.load([path])
    try:
        yield name
    finally:
        del SECTIONS[name], plugins._LOADED[path]


def played(rule):
    sampler = Sampler(5, advised)
    return [sampler.run(rule) for _ in range(SINGLY)]


def misfits(expected):
    """Of names to a Figure and the values that trials gave, those over 4 standard errors apart."""
    found = {}
    for name, (figure, values) in expected.items():
        error = sqrt(variance(values) / len(values) + (max(figure.margins) / 2) ** 2)
        if abs(figure.value - fmean(values)) > 4 * error + 4 / len(values):
            found[name] = float(figure.value), fmean(values)
    return found


def fates(answer, trials):
    """What `misfits` takes, for what becomes of the party in a fight or an expedition."""
    rows = answer.tables[0].rows
    found = {
        "deaths": (answer.means["deaths"], [sum(e.dead for e in t.fates) for t in trials]),
        "maimed": (answer.means["maimed"], [sum(e.maimed for e in t.fates) for t in trials]),
    }
    days = [each.days for trial in trials for each in trial.fates if not each.dead]
    found["days"] = answer.means["days to recover"], days
    return found | {
        row[0]: (row[1], [t.fates[at].dead for t in trials]) for at, row in enumerate(rows)
    }


class Trial(NamedTuple):
    holder: str
    rounds: int
    fates: tuple


def singly(fight, dice):
    """One whole fight in a single world, with each character followed to the end of it."""
    bare, setup = _set_up(fight)
    fought = single_fight.play(dice, setup, bare.party, bare.foes)
    pairs = zip(fought.party, fought.cares(setup, bare.kit), strict=True)
    home = [through(dice, STAGES, each, care) for each, care in pairs]
    return Trial(fought.holder, fought.rounds, tuple(recover(dice, e) for e in home))


@cache
def _set_up(fight):
    bare = prepared(fight)
    return bare, Setup(bare.party, bare.foes, bare.tactics, bare.under_way)
