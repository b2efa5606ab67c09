"""Playing a rule once, at a table: real or computer dice, a story, and pauses to ask."""

from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar, TypeVarTuple

from msgspec import Struct

from hitdice.dice import Dice, Notation, Roller
from hitdice.dice.dice import By, name_of, passes
from hitdice.engine.choices import ASK, Choice, Policy, answer, offer
from hitdice.engine.real_dice import Real, RollNeeded, Typed, read_rolls, shown, spell
from hitdice.engine.seeded_dice import Seed, SeededDice
from hitdice.engine.story import Chosen, Event, Rolled, Said, Script, Source, highest_first
from hitdice.errors import Refused

T = TypeVar("T")
Args = TypeVarTuple("Args")


class Play(Struct, Generic[T], frozen=True):
    """One run of a rule."""

    result: T
    story: list[Event]

    @property
    def rolls(self) -> list[Rolled]:
        return [each for each in self.story if isinstance(each, Rolled)]

    def __str__(self) -> str:
        return "\n".join([*map(str, self.story), f"Result: {self.result}"])


class Frame(Struct, frozen=True):
    """A `dice.call` that has not returned, with the rolls and choices made in it so far."""

    rule: Callable[..., Any]
    args: tuple[Any, ...]
    story: list[Rolled | Chosen]


class Paused(Refused):
    """A rule waits for a choice or for real dice. Play it again with `replay=paused.story`."""

    def __init__(
        self,
        need: Choice | RollNeeded,
        story: list[Event],
        rolls_left: list[Real],
        frames: list[Frame],
    ) -> None:
        if isinstance(need, Choice):
            super().__init__(f"The rule waits for an answer to the choice: {need}.")
        else:
            super().__init__(f"The rule waits for a roll: {need}.")
        self.need = need
        self.story = story
        self.rolls_left = rolls_left
        self.frames = frames
        """Innermost first."""


class Player(SeededDice):
    """Dice that are really thrown, and that keep the story."""

    telling = True

    def __init__(
        self,
        seed: Seed = None,
        rolls: Iterable[Typed] | None = None,
        policy: Policy = None,
        replay: Iterable[Event] = (),
        ask_rolls: bool | Callable[[RollNeeded], bool] = False,
    ) -> None:
        super().__init__(seed, policy)
        self.story: list[Event] = []
        self._rolls = read_rolls(rolls)[::-1]
        self._script = Script(replay)
        self._asks_for = ask_rolls if callable(ask_rolls) else lambda need: ask_rolls
        self._paused: Paused | None = None
        self._calls: list[tuple[Callable[..., Any], tuple[Any, ...], int]] = []

    def finish(self) -> None:
        """Refuse if anything that was to be used has not been."""
        if self._paused:
            # The rule caught it and went on without the answer.
            raise self._paused
        self._script.finish()
        if self._rolls:
            left = ",".join(map(spell, reversed(self._rolls)))
            raise Refused(f"More rolls were given than were needed; left over: {left}.")

    def say(self, text: str, *about: Roller | str, public: bool | None = None) -> None:
        names = tuple(each if isinstance(each, str) else each.name for each in about)
        self.story.append(Said(text, names, public))

    def call(self, rule: Callable[[Dice, *Args], T], *args: *Args) -> T:
        self._calls.append((rule, args, len(self.story)))
        try:
            return super().call(rule, *args)
        finally:
            self._calls.pop()

    def _average(
        self, dice: Notation, shown: tuple[int, tuple[int, ...]], by: By, why: str, secret: bool
    ) -> tuple[int, tuple[int, ...]]:
        total, faces = shown
        self._record(RollNeeded(str(dice), name_of(by), why, secret), total, faces, "average")
        return super()._average(dice, shown, by, why, secret)

    def _roll(self, dice: Notation, by: By, why: str, secret: bool) -> int:
        return self._note(self._throw(dice, by, why, secret).total)

    def _faces(self, dice: Notation, by: By, why: str, secret: bool) -> tuple[int, ...]:
        return self._note(highest_first(self._throw(dice, by, why, secret, each=True).faces))

    def _check(
        self,
        dice: Notation,
        at_least: int | None,
        at_most: int | None,
        by: By,
        why: str,
        secret: bool,
    ) -> bool:
        return self._note(passes(self._throw(dice, by, why, secret).total, at_least, at_most))

    def _throw(self, dice: Notation, by: By, why: str, secret: bool, each: bool = False) -> Rolled:
        need = RollNeeded(str(dice), name_of(by), why, secret, each)
        source: Source
        if self._script.left:
            old = (self._script.faces if each else self._script.roll)(dice, by, why)
            total, faces, source = old.total, old.faces, old.source
            if source == "computer":
                # Later dice must fall as they would have without the pause.
                dice.throw(self._die)
        elif not self._rolls and self._asks_for(need):
            raise self._pause(need)
        elif self._rolls and (real := self._rolls.pop()) is not None:
            (total, faces), source = shown(dice, real, need), "real"
        else:
            (total, faces), source = dice.throw(self._die), "computer"
        return self._record(need, total, tuple(faces), source)

    def _record(
        self, need: RollNeeded, total: int, faces: tuple[int, ...], source: Source
    ) -> Rolled:
        why, purpose = str(need.why), getattr(need.why, "purpose", "")
        event = Rolled(need.notation, total, faces, need.by, why, need.secret, source, purpose)
        self.story.append(event)
        return event

    def _choose(
        self, question: str, options: tuple[Any, ...], name: str, by: By, advice: Any
    ) -> Any:
        choice = offer(question, options, name, by, advice, tuple(self._path))
        picked = self._script.choice(choice) if self._script.left else answer(self._policy, choice)
        if picked is ASK:
            raise self._pause(choice)
        self.story.append(Chosen(str(question), name, str(picked), choice.by))
        return self._note(picked)

    def _pause(self, need: Choice | RollNeeded) -> Paused:
        frames = [
            Frame(rule, args, [each for each in self.story[start:] if not isinstance(each, Said)])
            for rule, args, start in reversed(self._calls)
        ]
        self._paused = self._paused or Paused(need, list(self.story), self._rolls[::-1], frames)
        return self._paused


def play(
    rule: Callable[[Dice, *Args], T],
    *args: *Args,
    seed: Seed = None,
    rolls: Iterable[Typed] | None = None,
    policy: Policy = None,
    replay: Iterable[Event] = (),
    ask_rolls: bool = False,
) -> Play[T]:
    """Run a rule once.

    The rolls and choices of the story `replay` are used first, then the real dice in `rolls`.
    After those the computer rolls, or with `ask_rolls` the run pauses.
    """
    player = Player(seed, rolls, policy, replay, ask_rolls)
    result = player.run(rule, *args)
    player.finish()
    return Play(result, player.story)
