"""Actions that have stopped for a choice or for real dice, and when one can wait no longer."""

from contextlib import suppress

from hitdice.campaign.entries import Pending
from hitdice.campaign.perform_order import Question, Step, perform
from hitdice.errors import Refused
from hitdice.rules.core import World
from hitdice.rules.fight.state import Fight


def attempt(world: World, pending: Pending) -> Step | Question:
    try:
        return perform(world, pending.order, pending.seed, pending.story)
    except Question as question:
        question.id = pending.id
        return question


def question_of(world: World, pending: Pending) -> Question | None:
    """What it is waiting for, or None if it no longer applies."""
    with suppress(Refused):
        if isinstance(result := attempt(world, pending), Question):
            return result
    return None


def can_wait(pending: Pending, before: World, after: World) -> bool:
    """Whether it is still the same question, at the same moment, after something else was done."""
    was, now = question_of(before, pending), question_of(after, pending)
    if not was or not now or _moment(before) != _moment(after):
        return False
    return (was.turn, was.need.by) == (now.turn, now.need.by)


def _moment(world: World) -> object:
    fight = world.first(Fight)
    return world.clock, fight and (fight.round, fight.up)
