"""What becomes of the party once the fighting stops, and whatever aid cannot wait is given."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from hitdice.dice import Dice
from hitdice.rules.adventure.resting_alone import day_in_bed
from hitdice.rules.core import (
    HOUR,
    RATIONS,
    SUPPLIES,
    Common,
    Creature,
    Item,
    Pace,
    Pack,
    Rules,
    Spent,
    die,
    live,
)
from hitdice.rules.core.health import sample_creature
from hitdice.rules.fight.circumstances import has_fallen, is_up, plain

AT_HAND = 6
"""The most of any one item that is used on one patient after one fight."""
HOURS_HOME = 2
MOST_DAYS = 365
FINISHED_OFF = "finishing off"
"""The tag by which a trait spares its creature that."""
_DOCTORS_BAG = Pack((Item(SUPPLIES, AT_HAND),))


class Sketch(NamedTuple):
    """All that the sharing out of aid needs to know of a party member."""

    dying: bool = False
    skill: tuple[bool, int] | None = None
    """Medical skill and Int, if it can help."""
    penalty: int = 0
    level: int = 0


class Turn(NamedTuple):
    """Who tends a party member, by place, and the turns that go by before they can."""

    healer: int | None = None
    waits: int = 0


def is_dying(creature: Creature) -> bool:
    if creature.standing or not creature.alive:
        return False
    return any(each.urgent for each in creature.system.describe(creature).marks)


def sketch(creature: Creature) -> Sketch:
    if not is_up(creature):
        return Sketch(is_dying(creature))
    skill = creature.sheet.medical, creature.score("int")
    return Sketch(False, skill, creature.penalty("check"), creature.sheet.level)


def share_out(party: Sequence[Sketch]) -> list[Turn]:
    """Each of the dying needs a healer to themself for a turn. The rest have the best other one."""
    skills = {place: each.skill for place, each in enumerate(party) if each.skill}
    able = sorted(skills, key=skills.__getitem__, reverse=True)
    healers = [place for place in able if skills[place][0]] or able
    turns, queued = [], 0
    for place, each in enumerate(party):
        if each.dying and healers:
            waits, next_free = divmod(queued, len(healers))
            turns.append(Turn(healers[next_free], waits))
            queued += 1
        else:
            turns.append(Turn(next((other for other in able if other != place), None)))
    return turns


def leave(dice: Dice, creature: Creature, merciless: bool) -> Creature:
    """The fight is over. Merciless foes finish off the fallen and the helpless."""
    doomed = merciless and creature.alive and has_fallen(creature)
    creature = plain(creature)
    if doomed and not creature.ignores(FINISHED_OFF):
        return die(dice, creature, "is finished off")
    return creature.system.after_fight(dice, creature) if creature.alive else creature


def wait(dice: Dice, creature: Creature, waits: int) -> Creature:
    seconds = waits * creature.rules[Common].turn_seconds
    return live(dice, creature, seconds, Spent()) if seconds else creature


def tend(
    dice: Dice, creature: Creature, healer: Creature | None, kit: Pack
) -> tuple[Creature, Pack]:
    """The patient after first aid, and what it used up."""
    creature, left = creature.system.aid(dice, creature, healer, kit)
    return creature, Pack() if left is kit else less(kit, left)


def _tended(dice: Dice, creature: Creature, healer: Creature | None, kit: Pack) -> Creature:
    return tend(dice, creature, healer, kit)[0]


def go_home(dice: Dice, creature: Creature) -> Creature:
    """The creature after the journey home, by which time anyone dying has died."""
    return live(dice, creature, HOURS_HOME * HOUR, Spent())


class Care(NamedTuple):
    """What awaits one party member."""

    merciless: bool
    waits: int
    healer: Creature | None
    kit: Pack


class Stage(NamedTuple):
    rule: Callable[..., Creature]
    needs: tuple[str, ...] = ()
    """The fields of a `Care` that the rule takes."""

    def args(self, care: Care) -> list[Any]:
        return [getattr(care, name) for name in self.needs]


LEAVE = Stage(leave, ("merciless",))
WAIT = Stage(wait, ("waits",))
TEND = Stage(_tended, ("healer", "kit"))
GO_HOME = Stage(go_home)
STAGES = (LEAVE, WAIT, TEND, GO_HOME)
"""Each of the living goes through these in order, and then spends days in bed while `mending`."""


def mending(creature: Creature) -> bool:
    is_pending = any(each.left for each in creature.held)
    system = creature.system
    return creature.alive and (
        is_pending or not (system.hale(creature) or system.needs_healing(creature))
    )


def convalesce(dice: Dice, creature: Creature, pace: Pace = "resting") -> Creature:
    """A day of rest at home, where a doctor sees to whatever rest alone would not heal."""
    if creature.system.neglect(creature):
        creature, _ = tend(dice, creature, _doctor(creature.rules), _DOCTORS_BAG)
    return day_in_bed(dice, creature, pace)


def is_stuck(creature: Creature) -> bool:
    """Whether it is helpless for good, as the petrified are."""
    return any(each.helpless and not each.left for each in creature.conditions)


def maimed(creature: Creature) -> bool:
    """Whether it lives, with harm that rest will not mend."""
    system = creature.system
    return creature.alive and (
        is_stuck(creature) or system.maimed(creature) or system.needs_healing(creature)
    )


def at_hand(kit: Pack) -> Pack:
    """What a healer reaches for. Most kits are alike in this, so they share the lab's tables."""
    items = kit.add(RATIONS, -kit.count(RATIONS)).items
    return Pack(tuple(replace(each, count=min(each.count, AT_HAND)) for each in items))


@lru_cache(maxsize=4096)
def less(kit: Pack, used: Pack) -> Pack:
    for item in used.items:
        kit = kit.add(item.name, -item.count)
    return kit


@lru_cache(maxsize=32)
def _doctor(rules: Rules) -> Creature:
    return sample_creature(rules, medical=True).with_sheet(name="the doctor")


class Fate(Struct, frozen=True):
    dead: bool
    maimed: bool
    days: int


def through(
    dice: Dice, stages: Sequence[Stage], creature: Creature | None, care: Care | None = None
) -> Creature | None:
    """A creature after these stages, or None if it is dead."""
    for stage in stages:
        if creature and creature.alive:
            creature = dice.call(stage.rule, creature, *(stage.args(care) if care else ()))
    return creature if creature and creature.alive else None


def recover(dice: Dice, creature: Creature | None, pace: Pace = "resting") -> Fate:
    """Its days in bed."""
    if not creature:
        return Fate(True, False, 0)
    creature, days, _ = dice.repeat(_a_day, (creature, 0, pace), _is_up)
    return Fate(not creature.alive, maimed(creature), days if creature.alive else 0)


_Abed = tuple[Creature, int, Pace]


def _a_day(dice: Dice, state: _Abed) -> _Abed:
    creature, days, pace = state
    return dice.call(convalesce, creature, pace), days + 1, pace


def _is_up(state: _Abed) -> bool:
    return state[1] == MOST_DAYS or not mending(state[0])
