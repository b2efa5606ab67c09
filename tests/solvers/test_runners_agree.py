"""The table, the exact solver and the arrays all run one sequence, and must give the same odds."""

import sys
from contextlib import contextmanager
from functools import cache, partial
from itertools import count

import pytest
import tiny_fights as tiny
from gm import Table
from msgspec.structs import replace
from tiny_fights import ANN, BO, ORC, RAT, case
from trials import SYSTEMS, misfits

from hitdice.campaign import read_line
from hitdice.campaign.perform_order import BoundAction
from hitdice.engine import Memo, Sampler, advised
from hitdice.engine.bulk.two_sided import one_side
from hitdice.engine.sequence.writer import Writer
from hitdice.engine.solve_options import SolveOptions
from hitdice.errors import Refused
from hitdice.rules.core import by_the_book
from hitdice.rules.fight import sequence
from hitdice.rules.fight.circumstances import is_fighting
from hitdice.rules.fight.state import Fight
from hitdice.solvers.fight import fight_odds
from hitdice.solvers.fight.setup import Setup

DUEL, PAIR, PACK = (ANN, ORC), (ANN, BO, ORC), (ANN, ORC, RAT)
FRAIL = "set all lethal 2", "set all max-lethal 2", "set all attack 11"
FIRST = "setting fight.targets first", "setting fight.party_targets first"
NO_DICE = "set all dice 0"

STEPS = {
    "a duel": case(who=DUEL),
    "rolled initiative": case(
        "setting table.initiative individual", "setting initiative_die 1d2", who=DUEL
    ),
    "side initiative": case(
        "setting table.initiative side", "setting side_initiative_die 1d2", who=DUEL
    ),
    "side initiative, where the order tells": case(
        NO_DICE,
        "setting table.initiative side",
        "setting side_initiative_die 1d2",
        health="wounds",
        who=DUEL,
    ),
    "both fall to the clock": case('set Ann,Orc powers "poison after=1round"', *FIRST, who=PACK),
    "a spell with no target": case('set Ann spells "charm person"', "set Orc large yes", who=DUEL),
    "cures afterwards": case(
        'set Bo spells "cure light wounds, cure light wounds"',
        "set Ann max-hp 9",
        "set Ann hp 6",
        "setting classic.spells.light 1",
        *FIRST,
        who=PAIR,
    ),
    "staunching afterwards": case(
        "convert Ann olog",
        "set Ann hp -1",
        "set Ann fatal-wounds 1",
        "set Orc hp 1",
        who=(*PAIR, ANN.replace("Ann", "Cy")),
    ),
    "surprise": case(who=DUEL, fight="fight --surprise roll"),
    "distance": case(
        'set Ann attacks "sword 1, bow 2"',
        "give Ann arrows 1",
        who=DUEL,
        fight="fight --distance 2",
    ),
    "several attacks": case('set Orc attacks "3 claw 1"', "set Orc morale auto", who=PAIR),
    "morale": case(who=PACK),
    "two tests of morale": case("setting morale_passes 1", *FIRST, who=(ANN, f"{RAT} --count 4")),
    "already fallen": case(
        "damage Bo 2", "set Ann morale 5", "convert Bo wounds", "damage Bo 3 --spend 0", who=PAIR
    ),
    "a leader": case('set Orc powers "leader 11"', who=PACK),
    "the weakest": case("setting fight.party_targets weakest", who=PACK),
    "ranks": case('set Bo attacks "spear 1"', 'set Rat attacks "bow 1"', fight="fight --width 1"),
    "the helpless": case("condition Orc held --for 2rounds --helpless", who=DUEL),
    "timers on both sides": case("condition all slowed --for 1round --modifier -5", who=DUEL),
    "a poison that works by the clock": case('set Orc powers "poison after=1round"', who=DUEL),
    "cleave": case("set Ann powers cleave", 'set Ann attacks "axe 2"', who=PACK),
    "no cleave, against one who can": case(
        "set Orc powers cleave", 'set Ann attacks "axe 2"', who=PACK
    ),
    "a blast": case('set Orc powers "breath 1d2 times=1"', who=PAIR),
    "two spells": case('set Ann spells "cure light wounds, charm person"', who=DUEL),
    "flight": case("setting fight.flee_below 0.6", who=DUEL),
    "wounds": case(
        NO_DICE, "set Orc filled 1", 'set Orc attacks "claw 3"', *FIRST, health="wounds", who=PAIR
    ),
    "wounds, a short countdown": case(
        NO_DICE, "damage Ann 3", "set Ann bleeding 20", health="wounds", who=PAIR
    ),
    "wounds, two dying and one healer": case(
        NO_DICE, "damage Ann,Cy 3", health="wounds", who=(*PAIR, ANN.replace("Ann", "Cy"))
    ),
    "wounds, mauling": case(
        NO_DICE,
        'set Orc attacks "claw 3"',
        "setting fight.maul 0.5",
        *FIRST,
        health="wounds",
        who=PAIR,
    ),
    "rested": case("setting rested.die 2", health="rested", who=PACK),
    "ostravia, runners caught": case(
        *FRAIL, "setting ostravia.degree 0", health="ostravia", who=PACK
    ),
    "olog": case('set Ann attacks "sword 3"', health="olog", who=DUEL),
}
CASES = tiny.enrolled() | STEPS
world_of = cache(tiny.world_of)


@cache
def from_the_table(name):
    return tiny.at_the_table(world_of(CASES[name]), CASES[name].fight)


@cache
def solved(name):
    return tiny.solved(world_of(CASES[name]), CASES[name].fight)


@pytest.mark.parametrize("name", CASES)
def test_the_three_runners_agree(name):
    expected, exact = from_the_table(name), solved(name)
    assert exact.method == "exact" and not exact.estimated
    assert tiny.differences(expected, exact) == {}
    assert (
        tiny.differences(expected, tiny.simulated(world_of(CASES[name]), CASES[name].fight)) == {}
    )


@pytest.mark.parametrize("name", ["ranks", "side initiative", "distance", "move GiveOpinion"])
@pytest.mark.parametrize("turns", [1, 3])
def test_they_agree_from_the_middle_of_a_fight(name, turns):
    memo, world = Memo(), world_of(CASES[name])
    for line in (CASES[name].fight, *[""] * turns):
        worlds = tiny.done(world, line or tiny.next_line(world), memo)
        world = max(worlds, key=lambda each: (bool(each[0].first(Fight)), each[1]))[0]
    expected = tiny.at_the_table(world, "")
    assert tiny.differences(expected, tiny.solved(world, "")) == {}
    assert tiny.differences(expected, tiny.simulated(world, "")) == {}


def test_they_agree_on_running_now():
    table = Table(
        by_the_book("ostravia").variant, *tiny.SETTINGS, *CASES["ostravia, runners caught"].lines
    )
    table.do("set Ann lethal 1", "fight")
    fight = tiny.staged_at(table.world, "")
    running = replace(fight, under_way=replace(fight.under_way, running=True))
    expected = tiny.at_the_table(table.world, "flee party")
    del expected["rounds"]
    assert 0.1 < expected["deaths"] < 0.9
    for solving in (SolveOptions(), SolveOptions(trials=20_000)):
        assert tiny.differences(expected, fight_odds(running, solving)) == {}


# Larger fights

MELEE = (
    "setting house_rules cleave,crits,splinter",
    "setting fight.mercy no",
    "setting fight.maul 0.3",
    "give party supplies 30",
    "give party bandages 30",
    "add Ann --class fighter --level 3 --hp 14 --armour chain --shield --attacks sword",
    'add Bo --class cleric --level 3 --hp 9 --armour chain --medical --spells "cure light wounds"',
    'add Cy --class magic-user --level 3 --hp 7 --attacks spear --spells "magic missile, web"',
    'add Ghoul --hd 2 --hp 7 --ac 12 --attacks "2 claw 1d3" --powers "undead, paralysis"',
    'add Orc --count 3 --hd 1 --hp 4 --ac 12 --attacks "axe 1d6, bow 1d6" --morale 8',
    'add Imp --hd 2 --hp 8 --ac 12 --attacks "bite 1d4" --powers "regeneration 1, poison 4"',
)


def to_the_end(world, dice):
    """Whether the party wins, its deaths, and each survivor's days to recover."""

    def do(line):
        return BoundAction(read_line(line).but(yes=True), world)(dice).world

    world = do("fight --width 2")
    while world.first(Fight):
        world = do(tiny.next_line(world))
    if won := not any(is_fighting(each) for each in world.creatures if each.sheet.side == "foes"):
        world = world.but(creatures=world.party)
        world = do("tend")
    fates = [tiny.fate(dice, each) for each in world.party]
    return won, sum(dead for dead, _, _ in fates), [days for dead, _, days in fates if not dead]


@pytest.mark.parametrize("health", SYSTEMS)
def test_the_table_and_the_arrays_agree_on_a_melee(health):
    world, sampler = Table(health, *MELEE).world, Sampler(3, advised)
    won, deaths, days = zip(
        *(sampler.run(partial(to_the_end, world)) for _ in range(120)), strict=True
    )
    answer = fight_odds(tiny.staged_at(world, "fight --width 2"), SolveOptions(trials=2000))
    assert not misfits(
        {
            "party": (answer.outcomes["party"], won),
            "deaths": (answer.means["deaths"], deaths),
            "days": (answer.means["days to recover"], [day for each in days for day in each]),
        }
    )


# Breaking one step

BLOCKS = ("when", "unless", "while_", "each", "turns", "on_change")
VALUES = ("constant", "compute", "roll", "read", "do", "count", "any", "pick", "recall")
OTHERS = ("apply", "apply_to_all", "keep", "order_by_member", "order_by_side", "order_alternately")


@contextmanager
def writing(broken=None):
    """Yields the places in the sequence's source that write steps. One of them is `broken`.

    A broken block is skipped, a broken value is false, and any other broken step is left out.
    """
    places = {}

    def watched(name, method):
        def write(self, *args, **options):
            caller = sys._getframe(1)
            place = f"{name} in {caller.f_code.co_name}, line {caller.f_lineno}", caller.f_lasti
            is_step = name not in BLOCKS or not args or args[0] is not None
            if caller.f_globals is not vars(sequence) or not is_step or args[:1] in FALSE_ALREADY:
                return method(self, *args, **options)
            places[place] = None
            if place != broken:
                return method(self, *args, **options)
            if name in VALUES:
                return self.constant(None, options.get("into"))
            return self._block(None) if name in BLOCKS else None

        return write

    sequence.program.cache_clear()
    with pytest.MonkeyPatch.context() as patch:
        for name in (*BLOCKS, *VALUES, *OTHERS):
            patch.setattr(Writer, name, watched(name, getattr(Writer, name)))
        yield places
    sequence.program.cache_clear()


FALSE_ALREADY = [(None,), (False,)]


@contextmanager
def stopping_loops():
    """A broken step can leave a loop that rolls no dice, which none of the solver's limits ends."""
    calls, side_of = count(), one_side._side_of

    def counted(*args):
        if next(calls) > 500_000:
            raise Refused("It never ends.")
        return side_of(*args)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(one_side, "_side_of", counted)
        yield


def is_noticed(name, place):
    """Whether the solver, with that step broken, no longer agrees with the table."""
    expected = from_the_table(name)
    with writing(place), stopping_loops():
        try:
            return bool(
                tiny.differences(expected, tiny.solved(world_of(CASES[name]), CASES[name].fight))
            )
        except (Refused, TypeError, AttributeError, IndexError):
            return True


def test_the_agreement_fails_when_any_one_step_is_broken():
    users = {}
    for name in STEPS:
        with writing() as places:
            fight = tiny.staged_at(world_of(CASES[name]), CASES[name].fight)
            Setup(fight.party, fight.foes, fight.tactics)
        for place in places:
            users.setdefault(place, []).append(name)
    assert len(users) > 100
    missed = [e[0] for e, names in users.items() if not any(is_noticed(name, e) for name in names)]
    assert not missed, "\n".join(missed)
