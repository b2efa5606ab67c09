"""Every change to a campaign goes through here, as one entry in one transaction."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

import hitdice.rules  # noqa: F401  Registers the rulebooks.
from hitdice.campaign import store
from hitdice.campaign.entries import Entry, Pending, as_corrected, told
from hitdice.campaign.orders import Order, read_line
from hitdice.campaign.play import Question, Step, perform
from hitdice.campaign.rows import Change, change_between, reverse, rows_of, world_of
from hitdice.campaign.store import Pages
from hitdice.campaign.warnings import cautions, deaths
from hitdice.engine import Choice, Chosen, Diverged, Said
from hitdice.errors import Refused
from hitdice.rules.core import House, World, by_the_book

if TYPE_CHECKING:
    from hitdice.campaign.correction import Correction


class Stale(Refused):
    """It was asked for on a view of the campaign that is out of date."""


class Unconfirmed(Refused):
    """The GM must say yes first."""

    def __init__(self, warnings: list[str]) -> None:
        super().__init__(f"{' '.join(warnings)} Add --yes to go on.")
        self.warnings = warnings


class Campaign:
    """A campaign's file. It holds nothing open, so any number may work on one file at once.

    A write that is given the `version` it was asked on is refused if that is no longer the latest.
    """

    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)

    @classmethod
    def create(
        cls,
        path: str | Path,
        health: str | House = "classic",
        seed: int | None = None,
        first: Order | None = None,
    ) -> "Campaign":
        """A new file. `first` is done at once, and if that is refused there is no file."""
        world = World(House(by_the_book(health).variant) if isinstance(health, str) else health)
        secret = os.urandom(16).hex() if seed is None else str(seed)
        with store.created(Path(path), secret) as pages:
            for key, value in rows_of(world).items():
                pages.put(key, value)
            if first:
                _record(pages, world, first, perform(world, first, _seed(pages, first)))
        return cls(path)

    @property
    def world(self) -> World:
        return self.snapshot()[1]

    def snapshot(self) -> tuple[int, World]:
        """The version, which is the number of the newest entry, and the world as of then."""
        with store.opened(self.path) as pages:
            return pages.last().number, world_of(pages.rows())

    def log(self, most: int | None = None, undone: bool = False) -> list[Entry]:
        """The latest entries that stand, oldest first; with `undone`, every one ever written."""
        with store.opened(self.path) as pages:
            return pages.journal(most) if undone else as_corrected(pages.standing(most))

    def undoable(self) -> tuple[str, str]:
        """The lines that undo and redo would act on, or nothing where there is none."""
        with store.opened(self.path) as pages:
            last = pages.last()
            undo, redo = (
                pages.entry(each).line if each else "" for each in (last.head, last.undone)
            )
            return undo, redo

    def do(self, order: Order | str, *, ask: bool = False, version: int | None = None) -> Entry:
        """Carry out an order, or a typed line.

        It raises a `Question` if it needs a choice or real dice, and `Unconfirmed` if someone may
        die as time passes. With `ask` there is a person to answer: the question is stored, to be
        `answer`ed, and lesser warnings need a yes too.
        """
        order = read_line(order) if isinstance(order, str) else order
        with self._writing(version) as pages:
            seed = _seed(pages, order)
            world = world_of(pages.rows())
            result = _attempt(world, Pending(0, order, seed, ()))
            mild = cautions(world, order)
            if not order.yes:
                grave = deaths(world, order, result if isinstance(result, Step) else None)
                if grave or (mild and ask):
                    raise Unconfirmed([*mild, *grave])
            if isinstance(result, Step):
                warned = [Said(each, public=False) for each in mild]
                return _record(pages, world, order, replace(result, story=(*warned, *result.story)))
            if ask:
                result.id = pages.hold(Pending(0, result.order, seed, result.story))
        raise result

    def questions(self) -> list[Question]:
        """What the pending orders are waiting for. One that no longer applies is left out."""
        with store.opened(self.path) as pages:
            world, waiting = world_of(pages.rows()), pages.pending()
        found = []
        for pending in waiting:
            with suppress(Refused):
                if isinstance(result := _attempt(world, pending), Question):
                    found.append(result)
        return found

    def answer(self, id_: int, turn: int, text: str, *, real: bool | None = None) -> Entry:
        """Answer a stored question with an option or with rolls. It may raise the next one.

        `real` changes whether later rolls are asked for.
        """
        with self._writing(None) as pages:
            world = world_of(pages.rows())
            pending = next((each for each in pages.pending() if each.id == id_), None)
            try:
                asked = _attempt(world, pending) if pending else None
            except Diverged:
                raise Stale("The campaign has changed since that was asked; do it anew.") from None
            if not pending or not isinstance(asked, Question) or asked.turn != turn:
                raise Stale("That has already been answered.")
            order, story, need = pending.order, asked.story, asked.need
            if isinstance(need, Choice):
                story += (Chosen(need.question, need.name, str(need.option(text)), need.by),)
            else:
                order = order.but(rolls=text.strip() or "?")
            order = order if real is None else order.but(real=real)
            result = _attempt(world, replace(pending, order=order, story=story))
            if isinstance(result, Step):
                pages.drop(id_)
                return _record(pages, world, order, result)
            pages.hold(replace(pending, order=result.order, story=result.story))
        raise result

    def cancel(self, id_: int) -> None:
        """Forget a pending order."""
        with self._writing(None) as pages:
            pages.drop(id_)

    def undo(self, *, version: int | None = None) -> Entry:
        """Take back the last entry that stands, with all that it did, and return it."""
        with self._writing(version) as pages:
            last = pages.last()
            if not last.head:
                raise Refused("There is nothing to undo.")
            entry = pages.entry(last.head)
            undo = _next(pages, entry.line, entry.clock, kind="undo", parent=entry.number)
            _write(
                pages, replace(undo, head=entry.parent, undone=undo.number), reverse(entry.change)
            )
            return entry

    def redo(self, *, version: int | None = None) -> Entry:
        """Put back the entry that was last undone, with the same dice, and return it."""
        with self._writing(version) as pages:
            if not (number := pages.last().undone):
                raise Refused("There is nothing to redo.")
            entry = pages.entry(pages.entry(number).parent)
            redo = _next(pages, entry.line, entry.clock, kind="redo", parent=entry.number)
            earlier = pages.entry(number - 1).undone
            _write(pages, replace(redo, head=entry.number, undone=earlier), entry.change)
            return entry

    def correction(self, number: int, order: Order | str | None = None) -> "Correction":
        """What `correct` would do. Nothing is changed."""
        with store.opened(self.path) as pages:
            return _correction(pages, number, order)

    def correct(
        self, number: int, order: Order | str | None = None, *, version: int | None = None
    ) -> Entry:
        """Put another order in an old entry's place, or with none strike it out, as one entry."""
        with self._writing(version) as pages:
            made = _correction(pages, number, order)
            entry = _next(
                pages,
                made.line,
                made.world.clock,
                kind="correct",
                story=tuple(Said(each, public=False) for each in made.lines),
                change=change_between(pages.rows(), rows_of(made.world)),
                revised=made.revised,
            )
            return _stack(pages, entry)

    @contextmanager
    def _writing(self, version: int | None) -> Iterator[Pages]:
        with store.opened(self.path, write=True) as pages:
            if version is not None and version != pages.last().number:
                raise Stale("The campaign has moved on since that was shown; nothing was done.")
            # Once an hour of play, and before each new evening's first change.
            if (written := pages.last().written) and written[:13] != _now()[:13]:
                store.keep_copy(self.path, written[:10])
            yield pages


def _seed(pages: Pages, order: Order) -> str:
    """Giving the same order again, as after a missing answer, shows the same dice."""
    return f"{pages.seed}:{pages.last().number}:{order.line}"


def _attempt(world: World, pending: Pending) -> Step | Question:
    try:
        return perform(world, pending.order, pending.seed, pending.story)
    except Question as question:
        question.id = pending.id
        return question


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def _next(pages: Pages, line: str, clock: int, **fields: Any) -> Entry:
    return Entry(number=pages.last().number + 1, line=line, written=_now(), clock=clock, **fields)


def _record(pages: Pages, before: World, order: Order, step: Step) -> Entry:
    blank = _next(pages, "", 0)
    entry = told(blank, pages.rows(), before, order, step.world, step.story, step.verdict)
    return _stack(pages, entry)


def _stack(pages: Pages, entry: Entry) -> Entry:
    """Write an entry that stands on all those that stand now."""
    return _write(pages, replace(entry, parent=pages.last().head, head=entry.number), entry.change)


def _correction(pages: Pages, number: int, order: Order | str | None) -> "Correction":
    from hitdice.campaign.correction import FURTHEST, correction

    order = read_line(order) if isinstance(order, str) else order
    version = pages.last().number
    history = as_corrected(pages.standing(max(1, min(FURTHEST, version - number + 1))))
    return correction(pages.rows(), history, number, order, f"{pages.seed}:{version}")


def _write(pages: Pages, entry: Entry, change: Change) -> Entry:
    pages.append(entry)
    for key, (_, value) in change.items():
        pages.put(key, value)
    return entry
