"""Choosing a move by habit and making it, as rules for one creature at a time."""

from collections.abc import Sequence

from msgspec import Struct

from hitdice.dice import Dice
from hitdice.engine.sequence.steps import Relation
from hitdice.rules.core import EVERYONE, Creature, Effect, Move, land, moves_of
from hitdice.rules.fight.circumstances import Distant, Named, has, is_present
from hitdice.rules.fight.failed_saves import watched

Moves = tuple[Move, ...]

_RELATIONS: dict[str, Relation] = {
    "enemies": "other side",
    "allies": "own side",
    "other allies": "rest of own side",
    "self": "self",
}


def barred(actor: Creature, move: Move) -> str:
    """Why the rules forbid a move just now, or nothing if they allow it."""
    if move.aim == "enemies" and not move.ranged and has(actor, Distant):
        return "The sides are still at a distance, where only missiles and spells tell."
    return move.barred(actor)


def idle_moves(everyone: Sequence[Creature]) -> frozenset[type[Move]]:
    """The kinds of move that cannot come up in a fight among these creatures."""
    moves = {move for each in everyone for move in moves_of(each)}
    return frozenset(map(type, moves)) - {type(e) for e in moves if e.can_matter(everyone)}


def considered(idle: frozenset[type[Move]], actor: Creature) -> Moves:
    return tuple(each for each in moves_of(actor) if type(each) not in idle)


def options(idle: frozenset[type[Move]], afterwards: bool, actor: Creature) -> Moves:
    """What it might do now by habit, the most urgent first."""
    moves = (each.afterwards() if afterwards else each for each in considered(idle, actor))
    return tuple(each for each in moves if each and not barred(actor, each))


def first(moves: Moves) -> Move:
    return moves[0]


def relation_of(move: Move) -> Relation:
    return _RELATIONS[move.aim]


def is_wanted(target: Creature, move: Move) -> bool:
    return is_present(target) and move.reaches(target) and move.wants(target)


def has_aid_for(helper: Creature, patient: Creature) -> bool:
    """Whether it would give any by habit, outside a fight."""
    return any(is_wanted(patient, each) for each in options(frozenset(), True, helper))


def is_named(target: Creature, move: Move) -> bool:
    return has(target, Named) and move.reaches(target)


def rank(target: Creature, move: Move) -> int:
    return move.rank(target)


def if_advised(actor: Creature, move: Move, targets: int) -> Move | None:
    return move if targets >= move.fewest and move.advised(actor, targets) else None


def still_open(moves: Moves, chosen: Move | None) -> Moves:
    return () if chosen else moves[1:]


class Passing(Struct, frozen=True):
    """An effect on its way from one target to the next."""

    effect: Effect
    targets_left: int


def make(dice: Dice, actor: Creature, move: Move) -> tuple[Creature, Effect | None]:
    return move.make(dice, actor)


def start_passing(move: Move, effect: Effect) -> Passing:
    return Passing(effect, move.most)


def kind_of(passing: Passing) -> type[Effect]:
    return type(passing.effect)


def receive(dice: Dice, target: Creature, passing: Passing) -> tuple[Creature, Passing | None]:
    rest = passing.effect.after(target) if passing.targets_left > 1 else None
    landed = watched(land(dice, target, passing.effect))
    left = EVERYONE if passing.targets_left >= EVERYONE else passing.targets_left - 1
    return landed, Passing(rest, left) if rest else None


def sequel_of(dice: Dice, effect: Effect) -> Effect | None:
    return effect.sequel(dice)


def is_awaited(target: Creature, sequel: Effect) -> bool:
    return sequel.awaits(target)


def receive_sequel(dice: Dice, target: Creature, sequel: Effect) -> Creature:
    return watched(sequel.land(dice, target))
