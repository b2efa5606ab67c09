"""What every import does to make its rows one order, so that none is half imported."""

from collections.abc import Mapping, Sequence

from hitdice.campaign import Order, Question, perform
from hitdice.errors import Refused
from hitdice.rules.core import World

AVERAGE_SCORE = 10


def typed_scores(*scores: int | None) -> str:
    return ",".join(str(each or AVERAGE_SCORE) for each in scores or [None] * 6)


def given_args(values: Mapping[str, object]) -> dict[str, str]:
    return {name: str(value) for name, value in values.items() if value not in (None, "")}


def after_trial(order: Order, world: World) -> World:
    """The world after a trial run, which finds a fault while its row is still known."""
    try:
        return perform(world, order, seed=0).world
    except Question:
        return world


def as_one_order(orders: Sequence[Order]) -> Order:
    if not orders:
        raise Refused("There is nobody to add.")
    return orders[0].but(more=tuple(orders[1:]))
