"""What happened in one run of a rule, as data; and reading it back into a later run."""

import re
from collections.abc import Iterable
from typing import Any, Literal, TypeAlias

from msgspec import Struct

from hitdice.dice import Notation, parse
from hitdice.dice.dice import By, name_of, plain
from hitdice.engine.choices import Choice
from hitdice.errors import Refused

Source: TypeAlias = Literal["computer", "real", "average"]
_CHANCE = re.compile(r"\d+-in-")


def describe(notation: object, by: str | None, why: str) -> str:
    """A roll as a noun phrase: `Brakka's 1d20 for an attack`."""
    whose = f"{by}'s " if by else ""
    return f"{whose}{notation} for {why}" if why else f"{whose}{notation}"


class Rolled(Struct, frozen=True, tag="rolled", omit_defaults=True):
    notation: str
    total: int
    faces: tuple[int, ...] = ()
    """Every die in the order thrown; empty when only a total was typed."""
    by: str | None = None
    why: str = ""
    secret: bool = False
    source: Source = "computer"
    purpose: str = ""
    """`why` without its aside for the GM, if it has one."""

    def __str__(self) -> str:
        shown = ("no", "yes")[self.total] if _CHANCE.match(self.notation) else str(self.total)
        notes = [", ".join(map(str, self.faces))] if self.faces else []
        notes = [each for each in notes if each != shown]
        if self.source == "average":
            notes.append("average")
        aside = f" ({'; '.join(notes)})" if notes else ""
        who = f"{self.by} rolls" if self.by else "Rolled"
        return f"{who} {describe(self.notation, None, self.why)}: {shown}{aside}"


class Chosen(Struct, frozen=True, tag="chosen", omit_defaults=True):
    question: str
    name: str
    answer: str
    by: str | None = None

    def __str__(self) -> str:
        who = f"{self.by} chooses" if self.by else "Chosen:"
        return f"{self.question} {who} {self.answer}"


class Said(Struct, frozen=True, tag="said", omit_defaults=True):
    text: str
    about: tuple[str, ...] = ()
    public: bool | None = None
    bookkeeping: bool = False

    def __str__(self) -> str:
        return str(self.text)


Event: TypeAlias = Rolled | Chosen | Said


class Diverged(Refused):
    """A rule no longer asks for the rolls and choices that an earlier story holds."""


class Script:
    """The rolls and choices of an earlier story, handed out in order."""

    __slots__ = ("left",)

    def __init__(self, story: Iterable[Event]) -> None:
        # Averages are not replayed: the rule works them out again.
        self.left = [
            each
            for each in story
            if isinstance(each, Chosen) or (isinstance(each, Rolled) and each.source != "average")
        ]
        self.left.reverse()

    def roll(self, dice: Notation, by: By, why: str) -> Rolled:
        event = self.left.pop()
        if (
            isinstance(event, Rolled)
            and str(parse(event.notation)) == str(dice)
            and event.by in (None, name_of(by))
            and event.why in ("", why)
        ):
            return event
        raise _diverged(describe(dice, name_of(by), why), event)

    def faces(self, dice: Notation, by: By, why: str) -> Rolled:
        event = self.roll(dice, by, why)
        if len(event.faces) != plain(dice)[0]:
            raise _diverged(f"each face of {dice}", event)
        return event

    def choice(self, choice: Choice) -> Any:
        event = self.left.pop()
        if (
            isinstance(event, Chosen)
            and (event.question, event.name) == (choice.question, choice.name)
            and event.by in (None, choice.by)
            and event.answer in map(str, choice.options)
        ):
            return choice.option(event.answer)
        raise _diverged(f"the choice {choice}", event)

    def finish(self) -> None:
        if self.left:
            raise _diverged("nothing more", self.left[-1])


def _diverged(wanted: str, event: Event) -> Diverged:
    return Diverged(f'The rule now asks for {wanted} where the story has "{event}".')


def highest_first(faces: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted(faces, reverse=True))
