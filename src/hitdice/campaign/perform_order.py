"""Carrying out an order on a world. Nothing here is stored."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from hitdice.campaign.orders import Order
from hitdice.dice import Dice
from hitdice.engine import ASK, Choice, Chosen, Event, Paused, Player, Rolled, Said, split_rolls
from hitdice.engine.real_dice import RollNeeded, as_faces, spell
from hitdice.errors import Refused
from hitdice.names import fold
from hitdice.rules.core import ADVISED, ASKED, ActionCall, Outcome, Task, World, action_named, habit
from hitdice.rules.core.choices import BEST
from hitdice.rules.core.clock import Moment
from hitdice.rules.core.wording import Bookkeeping


def call_of(order: Order, world: World) -> ActionCall:
    house = world.house
    for variant in order.variants:
        house = house.with_variant(variant)
    world = world.but(house=house, overruled=order.overrule)
    return ActionCall(action_named(order.action), order.args, world, order.wait)


class BoundAction:
    """An order in one world, as a rule."""

    def __init__(self, order: Order, world: World) -> None:
        self.first, self.more = call_of(order, world), order.more

    def __call__(self, dice: Dice) -> Outcome:
        outcome = self.first(dice)
        for order in self.more:
            outcome = call_of(order, outcome.world)(dice)
        return outcome


class Answers:
    """The policy at a table: the order's answers, then standing ones, or else the GM is asked."""

    def __init__(self, order: Order, world: World, story: Iterable[Event] = ()) -> None:
        self.world = world
        self.given = {name: text.split(",") for name, text in order.answers.items()}
        self.used = Counter(each.name for each in story if isinstance(each, Chosen))

    def __call__(self, choice: Choice) -> Any:
        answers, turn = self.given.get(choice.name, []), self.used[choice.name]
        self.used[choice.name] += 1
        if len(answers) == 1 or turn < len(answers):
            return self._meant(choice, answers[min(turn, len(answers) - 1)].strip(), turn)
        chooser = self.world[choice.by] if choice.by and choice.by in self.world else None
        standing = chooser is not None and habit(chooser, choice.name) != ASKED
        return choice.advice if standing and choice.advised else ASK

    def _meant(self, choice: Choice, answer: str, turn: int) -> Any:
        if fold(answer) in (ADVISED, BEST) and choice.advised:
            return choice.advice
        try:
            return choice.option(answer)
        except Refused:
            if turn < len(self.given[choice.name]):
                raise
        # One answer for every time: spend the last die, or ask again if it no longer fits.
        numbers = [each for each in choice.options if isinstance(each, int)]
        fitting = [each for each in numbers if answer.isdecimal() and each <= int(answer)]
        return max(fitting) if fitting else ASK


class Step(Struct, frozen=True):
    """An order that has run to its end."""

    world: World
    verdict: str
    story: tuple[Event, ...]

    @property
    def by_chance(self) -> bool:
        """Whether the computer rolled anything, so that the GM cannot know the outcome."""
        return any(isinstance(each, Rolled) and each.source == "computer" for each in self.story)


class Question(Refused):
    """An order has stopped for a choice or for real dice."""

    def __init__(self, order: Order, world: World, paused: Paused) -> None:
        need = paused.need
        if isinstance(need, Choice):
            advice = f"; the advice is {need.advice}" if need.advised else ""
            super().__init__(f"{need} Answer with --{need.name}{advice}.")
        else:
            super().__init__(f"Roll {need}, and give it with --rolls.")
        self.order = order.but(rolls=",".join(map(spell, paused.rolls_left)))
        self.world, self.need, self.frames = world, need, paused.frames
        self.story = tidied(paused.story)
        self.id = 0
        """Its number among a campaign's pending orders, once it is stored."""

    @property
    def turn(self) -> int:
        """How many rolls and choices came before, so that an answer cannot be taken twice."""
        return sum(not isinstance(each, Said) for each in self.story)


def perform(
    world: World, order: Order, seed: int | str | None = None, replay: Iterable[Event] = ()
) -> Step:
    """Play an order, after the rolls and choices of `replay`. It may raise a `Question`."""
    replay = tuple(replay)
    try:
        return _perform(world, order, seed, replay)
    except Refused as refusal:
        if (
            isinstance(refusal, Question)
            or "," in order.rolls
            or as_faces(order.rolls) == order.rolls
        ):
            raise
        # `3 5 1` does not fit as three rolls, so it may be the faces of one.
        with suppress(Refused):
            return _perform(world, order.but(rolls=as_faces(order.rolls)), seed, replay)
        raise


def _perform(world: World, order: Order, seed: int | str | None, replay: tuple[Event, ...]) -> Step:
    bound = BoundAction(order, world)
    policy = Answers(order, world, replay)
    own_dice = {
        each.name for each in world.creatures if each.sheet.real_dice and not order.computer
    }

    def is_real(need: RollNeeded) -> bool:
        return order.real or (need.by in own_dice and not need.secret)

    player = Player(seed, split_rolls(order.rolls), policy, replay, is_real)
    try:
        after, verdict = player.run(bound)
    except Paused as paused:
        raise Question(order, world, paused) from None
    try:
        player.finish()
    except Refused as error:
        if order.rolls and len(after.all(Task)) > len(world.all(Task)):
            raise Refused(
                "Its dice are rolled when it is done; add --wait, or keep them."
            ) from error
        raise
    asked = Counter(each.name for each in player.story if isinstance(each, Chosen))
    for name, answers in policy.given.items():
        if not asked[name]:
            player.say(f"--{name} was not needed: that choice did not come up.", public=False)
        elif spare := answers[asked[name] :]:
            player.say(f"Of --{name}, {','.join(spare)} was not needed.", public=False)
    # A GM's own rule need say nothing, and still have its verdict heard.
    if verdict and bound.first.action.is_own:
        player.say(f"{order.action.capitalize()}: {verdict}.", public=False)
    return Step(after, verdict, tidied(player.story))


def tidied(story: list[Event]) -> tuple[Event, ...]:
    """A story with a time only before lines that happen at it."""
    kept: list[Event] = []
    stamp = ""
    for event in story:
        if isinstance(event, Said) and isinstance(event.text, Moment):
            stamp = event.text
        else:
            if isinstance(event, Said) and isinstance(event.text, Bookkeeping):
                event = replace(event, text=str(event.text), bookkeeping=True)
            kept += [Said(f"[{stamp}]", public=False), event] if stamp else [event]
            stamp = ""
    return tuple(kept)
