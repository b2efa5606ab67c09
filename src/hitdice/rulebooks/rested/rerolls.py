"""The roll of a long rest: all the hit dice, then rerolls picked one at a time."""

from msgspec import Struct
from msgspec.structs import replace

from hitdice.dice import Dice
from hitdice.rulebooks.rested.advice import (
    Die,
    Faces,
    best_reroll,
    could_gain,
    foresight,
    set_aside,
    without,
)
from hitdice.rulebooks.rested.pool import Pool
from hitdice.rules.core import RolledBy, choice, counted

REROLL = choice("reroll", "The face to reroll in a long rest, or stop.", under="rested")
STOP = "stop"


class Night(Struct, frozen=True, cache_hash=True):
    """What stays the same through one long rest."""

    hand: RolledBy
    pool: Pool
    hp: int
    again: bool
    poor: int = 0
    """The most that the dice can show on a bad day."""
    habit: str = ""
    asked: bool = True
    """If not, the advice is taken, and dice that it will never touch are not kept apart."""


class _Throw(Struct, frozen=True):
    night: Night
    rerolls: int
    faces: Faces | None = None
    """The dice that may be rerolled; None until they are thrown."""
    aside: int = 0


def long_roll(dice: Dice, night: Night, rerolls: int) -> int:
    """What the dice show in the end."""
    if not rerolls or night.hand.average:
        return dice.roll(night.pool.notation, by=night.hand, why="a long rest", good="high")
    return dice.repeat(_step, _Throw(night, rerolls), _settled).aside


def _settled(throw: _Throw) -> bool:
    return throw.faces == ()


def _step(dice: Dice, throw: _Throw) -> _Throw:
    night, faces = throw.night, throw.faces
    if faces is None:
        thrown = [
            (face, sides)
            for sides, count in night.pool.groups
            for face in dice.faces(
                f"{count}d{sides}", by=night.hand, why="a long rest", good="high"
            )
        ]
        return _tidied(throw, thrown)
    picked = _pick(dice, throw, faces)
    if picked is None:
        return _tidied(replace(throw, rerolls=0), list(faces))
    new = dice.roll(f"1d{picked[1]}", by=night.hand, why="a reroll", good="high")
    throw, others = replace(throw, rerolls=throw.rerolls - 1), without(faces, picked)
    if night.again:
        return _tidied(throw, [*others, (new, picked[1])])
    return _tidied(replace(throw, aside=throw.aside + new), list(others))


def _tidied(throw: _Throw, thrown: list[Die]) -> _Throw:
    faces, aside = tuple(sorted(thrown)), 0
    if not throw.night.asked or not throw.rerolls:
        faces, aside = set_aside(faces, throw.rerolls)
    return _Throw(throw.night, throw.rerolls if faces else 0, faces, throw.aside + aside)


def _pick(dice: Dice, throw: _Throw, faces: Faces) -> Die | None:
    night, left = throw.night, throw.rerolls
    to_beat = max(1, night.hp) - night.pool.plus - throw.aside
    best = best_reroll(faces, left, to_beat, night.again)
    if not night.asked:
        return best
    shown = throw.aside + sum(face for face, _ in faces)
    if best is None and shown > night.poor and not could_gain(faces, left, to_beat):
        return None
    mixed = len(set(night.pool.sizes)) > 1
    words = {die: f"{die[0]} on d{die[1]}" if mixed else str(die[0]) for die in faces}
    name = night.hand.name
    if dice.telling:
        dice.say(
            f"{name} has {night.hp} HP, and the dice make {night.pool.total(shown)} "
            f"({', '.join(words[die] for die in faces)}), with {counted(left, 'reroll')} left.",
            night.hand,
        )
        if (ahead := foresight(faces, left)) < left:
            dice.say(f"With such dice the advice looks {counted(ahead, 'reroll')} ahead.", name)
    question = f"Which face does {name} reroll?"
    options = {STOP: None} | {word: die for die, word in words.items()}
    advice = night.habit if night.habit in options else words[best] if best else STOP
    return options[dice.choose(question, options, name=REROLL, by=night.hand, advice=advice)]
