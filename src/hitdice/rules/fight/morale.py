"""Morale, and running away."""

from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from hitdice.dice import Dice, Why
from hitdice.rules.core import EVEN, Common, Creature, Edge, Status
from hitdice.rules.fight.circumstances import Surprised, has, is_up, leave_fight, may_act, side_of


class MoraleRecord(Struct, frozen=True, omit_defaults=True):
    """What a side's morale has been through."""

    fallen: int = 0
    """The most that have been down at once."""
    passes: int = 0
    left_out: int = 0
    """The dead whom the odds leave out of the side, and who still count for its morale."""


def is_due(most_passes: int, record: MoraleRecord, fallen: int, size: int) -> bool:
    """Whether a side tests now: when its first member falls, and when half have."""
    if fallen >= size or record.passes >= most_passes:
        return False
    before, fallen, size = (each + record.left_out for each in (record.fallen, fallen, size))
    return before == 0 < fallen or 2 * before < size <= 2 * fallen


def with_fallen(record: MoraleRecord, fallen: int) -> MoraleRecord:
    return replace(record, fallen=max(record.fallen, fallen))


def has_nerve(creature: Creature) -> bool:
    """Whether it tests morale."""
    if creature.sheet.morale is None:
        return False
    return may_act(creature) or (is_up(creature) and has(creature, Surprised))


def leadership(creature: Creature) -> int | None:
    """The morale score that it gives its side, if it leads."""
    scores = (each.rallies(creature) for each in creature.traits)
    return max(filter(None, scores), default=None) if is_up(creature) else None


def leads(creature: Creature) -> bool:
    return leadership(creature) is not None


class Nerve(NamedTuple):
    """All who have the same share one roll."""

    score: int
    average: bool


def nerve_of(creature: Creature, led: int | None = None) -> Nerve:
    bonus = sum(each.modifier(creature, "morale") for each in creature.traits)
    return Nerve(max(led or 0, creature.sheet.morale or 0) + bonus, creature.average)


class Test(Struct, frozen=True):
    """One side's test of morale, as far as it has gone."""

    edge: Edge = EVEN
    held: frozenset[Nerve] = frozenset()
    broke: frozenset[Nerve] = frozenset()


def holds(dice: Dice, creature: Creature, edge: Edge = EVEN, led: int | None = None) -> bool:
    """Test morale. Someone with no score never breaks."""
    if creature.sheet.morale is None:
        return True
    notation = creature.rules[Common].morale_dice
    score = nerve_of(creature, led).score + edge.modifier
    why = Why("morale", f"{score} or less")
    if not edge.lean:
        return dice.check(notation, at_most=score, by=creature, why=why, secret=True)
    return edge.roll(dice, notation, by=creature, why=why, good="low", secret=True) <= score


def take_test(dice: Dice, creature: Creature, test: Test, led: int | None) -> tuple[Creature, Test]:
    """It rolls for all of its nerve, unless one of them already has."""
    nerve = nerve_of(creature, led)
    if nerve in test.held | test.broke:
        return creature, test
    held = holds(dice, creature, test.edge, led)
    who = (
        f"{creature} and the like" if creature.sheet.group not in ("", creature.name) else creature
    )
    dice.say(f"Morale {'holds' if held else 'breaks'}: {who}.", public=False)
    if held:
        return creature, Test(test.edge, test.held | {nerve}, test.broke)
    return creature, Test(test.edge, test.held, test.broke | {nerve})


def anyone_broke(test: Test) -> bool:
    return bool(test.broke)


def breaks(creature: Creature, test: Test, led: int | None) -> bool:
    return has_nerve(creature) and nerve_of(creature, led) in test.broke


def after_test(record: MoraleRecord, test: Test) -> MoraleRecord:
    return replace(record, passes=record.passes + 1) if test.held else record


def gives_up(below: float, creature: Creature) -> bool:
    """Whether it is of the party, and down to less than that share of its full vigour."""
    now, full = creature.system.vigour(creature)
    return side_of(creature) == "party" and now < below * full


class Chase(Struct, frozen=True):
    status: Status
    """The runner's, on breaking off."""


def break_off(edge: Edge, dice: Dice, runner: Creature) -> tuple[Creature, Chase | None]:
    """It is gone at once, unless it is chased."""
    after, clear = runner.system.flee(dice, runner, edge)
    chase = Chase(runner.status)
    return (get_away(dice, after, chase), None) if clear else (after, chase)


def tell_chase(dice: Dice, chaser: Creature, runner: Creature) -> None:
    dice.say(f"{chaser} has a free attack as {runner} runs.", chaser, runner, public=True)


def get_away(dice: Dice, runner: Creature, chase: Chase) -> Creature:
    """It is out of the fight, unless it has been struck down."""
    if runner.status > chase.status or runner.helpless:
        return runner
    dice.say(f"{runner} flees.", runner, public=True)
    return leave_fight(runner)
