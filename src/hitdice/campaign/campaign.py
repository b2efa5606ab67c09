"""Every change to a campaign goes through here, as one entry in one transaction."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

import hitdice.rulebooks  # noqa: F401  Registers the rulebooks.
from hitdice.campaign import store
from hitdice.campaign.confirmations import cautions, dangers
from hitdice.campaign.entries import Entry, Pending, as_corrected, completed_entry
from hitdice.campaign.orders import Order, read_line
from hitdice.campaign.perform_order import Question, Step, perform
from hitdice.campaign.state_rows import Change, change_between, changed, reverse, rows_of, world_of
from hitdice.campaign.store import Transaction
from hitdice.campaign.waiting import attempt, can_wait, question_of
from hitdice.engine import Choice, Chosen, Diverged, Said
from hitdice.engine.real_dice import as_faces
from hitdice.errors import Refused
from hitdice.rules.core import ACTIONS, DEFAULT_SYSTEM, House, World, by_the_book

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
        health: str | House = DEFAULT_SYSTEM,
        seed: int | None = None,
        first: Order | None = None,
    ) -> "Campaign":
        """A new file. `first` is done at once, and if that is refused there is no file."""
        world = World(House(by_the_book(health).variant) if isinstance(health, str) else health)
        secret = os.urandom(16).hex() if seed is None else str(seed)
        with store.created(Path(path), secret) as file:
            for key, value in rows_of(world).items():
                file.put(key, value)
            if first:
                _record(file, world, first, perform(world, first, _seed(file, first)))
        return cls(path)

    @property
    def world(self) -> World:
        return self.snapshot()[1]

    def snapshot(self) -> tuple[int, World]:
        """The version, which is the number of the newest entry, and the world as of then."""
        with store.opened(self.path) as file:
            return file.last().number, world_of(file.rows())

    def log(self, most: int | None = None, undone: bool = False) -> list[Entry]:
        """The latest entries that stand, oldest first; with `undone`, every one ever written."""
        with store.opened(self.path) as file:
            return file.journal(most) if undone else as_corrected(file.standing(most))

    def undoable(self) -> tuple[str, str]:
        """The lines that undo and redo would act on, or nothing where there is none."""
        with store.opened(self.path) as file:
            if pending := _just_asked(file):
                return pending.order.line, ""
            last = file.last()
            undo, redo = (
                file.entry(each).line if each else "" for each in (last.head, last.undone)
            )
            return undo, redo

    def entry(self, number: int) -> Entry:
        """An action that has not been undone, as any corrections have left it."""
        for each in self.log(max(0, self.snapshot()[0] - number + 1)):
            if each.number == number and each.order:
                return each
        raise Refused(f"Entry {number} is not an action that stands.")

    def do(self, order: Order | str, *, ask: bool = False, version: int | None = None) -> Entry:
        """Carry out an order, or a typed line.

        It raises a `Question` if it needs a choice or real dice, and `Unconfirmed` if someone may
        die, or a fight lose rounds, as time passes. With `ask` there is a person to answer: the
        question is stored, to be `answer`ed, and lesser warnings need a yes too.
        """
        order = read_line(order) if isinstance(order, str) else order
        with self._writing(version) as file:
            seed = _seed(file, order)
            world = world_of(file.rows())
            result = attempt(world, Pending(0, order, seed, ()))
            step = result if isinstance(result, Step) else None
            mild = cautions(world, order, step)
            if not order.yes:
                grave = dangers(world, order, step)
                if grave or (mild and ask):
                    raise Unconfirmed([*mild, *grave])
            if isinstance(result, Step):
                warned = [Said(each, public=False) for each in mild]
                return _record(file, world, order, replace(result, story=(*warned, *result.story)))
            if ask:
                result.id = file.hold(
                    Pending(0, result.order, seed, result.story, file.last().head)
                )
        raise result

    def questions(self) -> list[Question]:
        """What the pending orders are waiting for."""
        with store.opened(self.path) as file:
            world, waiting = world_of(file.rows()), file.pending()
        return [question for each in waiting if (question := question_of(world, each))]

    def doubts(self, order: Order) -> tuple[int, list[str]]:
        """The version, and all that the GM would be asked to say yes to as of then."""
        with store.opened(self.path) as file:
            world, version, seed = world_of(file.rows()), file.last().number, _seed(file, order)
        result = attempt(world, Pending(0, order, seed, ()))
        step = result if isinstance(result, Step) else None
        return version, [*cautions(world, order, step), *dangers(world, order, step)]

    def answer(self, id_: int, turn: int, text: str, *, real: bool | None = None) -> Entry:
        """Answer a stored question with an option or with rolls. It may raise the next one.

        `real` changes whether later rolls are asked for.
        """
        with self._writing(None) as file:
            world = world_of(file.rows())
            pending = next((each for each in file.pending() if each.id == id_), None)
            try:
                asked = attempt(world, pending) if pending else None
            except Diverged:
                raise Stale("The campaign has changed since that was asked; do it anew.") from None
            if not pending or not isinstance(asked, Question) or asked.turn != turn:
                raise Stale("That has already been answered.")
            order, story, need = pending.order, asked.story, asked.need
            if isinstance(need, Choice):
                story += (Chosen(str(need.question), need.name, str(need.option(text)), need.by),)
            else:
                # One roll is asked for at a time, so `3 4` can only be its faces.
                order = order.but(rolls=as_faces(text).strip() or "?")
            order = order if real is None else order.but(real=real, computer=not real)
            result = attempt(world, replace(pending, order=order, story=story))
            if isinstance(result, Step):
                file.drop(id_)
                return _record(file, world, order, result)
            file.hold(replace(pending, order=result.order, story=result.story))
        raise result

    def cancel(self, id_: int) -> None:
        """Forget a pending order."""
        with self._writing(None) as file:
            file.drop(id_)

    def undo(self, *, version: int | None = None) -> Entry:
        """Take back the last entry that stands, with all that it did, and return it.

        An order that has been left waiting since is taken back first.
        """
        with self._writing(version) as file:
            last = file.last()
            if pending := _just_asked(file):
                file.drop(pending.id)
                return replace(last, line=f"{pending.order.line}, which was waiting for an answer")
            if not last.head:
                raise Refused("There is nothing to undo.")
            entry = file.entry(last.head)
            undo = _next(file, entry.line, entry.clock, kind="undo", parent=entry.number)
            _reapply(
                file, replace(undo, head=entry.parent, undone=undo.number), reverse(entry.change)
            )
            return entry

    def redo(self, *, version: int | None = None) -> Entry:
        """Put back the entry that was last undone, with the same dice, and return it."""
        with self._writing(version) as file:
            if pending := _just_asked(file):
                raise Refused(f"Answer or cancel {pending.order.line} first.")
            if not (number := file.last().undone):
                raise Refused("There is nothing to redo.")
            entry = file.entry(file.entry(number).parent)
            redo = _next(file, entry.line, entry.clock, kind="redo", parent=entry.number)
            earlier = file.entry(number - 1).undone
            _reapply(file, replace(redo, head=entry.number, undone=earlier), entry.change)
            return entry

    def correction(self, number: int, order: Order | str | None = None) -> "Correction":
        """What `correct` would do. Nothing is changed."""
        with store.opened(self.path) as file:
            return _correction(file, number, order)

    def correct(
        self, number: int, order: Order | str | None = None, *, version: int | None = None
    ) -> Entry:
        """Put another order in an old entry's place, or with none strike it out, as one entry."""
        with self._writing(version) as file:
            made = _correction(file, number, order)
            entry = _next(
                file,
                made.line,
                made.world.clock,
                kind="correct",
                story=tuple(Said(each, public=False) for each in made.lines),
                change=change_between(file.rows(), rows_of(made.world)),
                revised=made.revised,
            )
            return _stack(file, entry)

    @contextmanager
    def _writing(self, version: int | None) -> Iterator[Transaction]:
        with store.backed_up(self.path) as file:
            if version is not None and version != file.last().number:
                raise Stale("The campaign has moved on since that was shown; nothing was done.")
            yield file


def _seed(file: Transaction, order: Order) -> str:
    """Giving the same order again, as after a missing answer, shows the same dice."""
    return f"{file.seed}:{file.last().number}:{order.line}"


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def _next(file: Transaction, line: str, clock: int, **fields: Any) -> Entry:
    return Entry(number=file.last().number + 1, line=line, written=_now(), clock=clock, **fields)


def _record(file: Transaction, before: World, order: Order, step: Step) -> Entry:
    blank = _next(file, "", 0)
    entry = completed_entry(blank, file.rows(), before, order, step)
    return _stack(file, entry)


def _stack(file: Transaction, entry: Entry) -> Entry:
    """Write an entry that stands on all those that stand now, and drop what it leaves behind."""
    for pending in file.pending():
        rows = file.rows()
        if not can_wait(pending, world_of(rows), world_of(changed(rows, entry.change))):
            file.drop(pending.id)
            line = pending.order.line if pending.order.action in ACTIONS else pending.order.action
            note = f"Dropped: {line}, which was waiting for an answer. None of it was done."
            entry = replace(entry, story=(*entry.story, Said(note, public=False)))
    return _write(file, replace(entry, parent=file.last().head, head=entry.number), entry.change)


def _just_asked(file: Transaction) -> Pending | None:
    """The latest pending order, if nothing that stands was done after it was given."""
    latest = (e for e in reversed(file.pending()) if e.head in (None, file.last().head))
    return next((each for each in latest if question_of(world_of(file.rows()), each)), None)


def _correction(file: Transaction, number: int, order: Order | str | None) -> "Correction":
    from hitdice.campaign.correction import FURTHEST, correction

    order = read_line(order) if isinstance(order, str) else order
    version = file.last().number
    history = as_corrected(file.standing(max(1, min(FURTHEST, version - number + 1))))
    return correction(file.rows(), history, number, order, f"{file.seed}:{version}")


def _write(file: Transaction, entry: Entry, change: Change) -> Entry:
    file.append(entry)
    for key, (_, value) in change.items():
        file.put(key, value)
    return entry


def _reapply(file: Transaction, entry: Entry, change: Change) -> None:
    """Write an undo or a redo, whose change was made under the rules that were loaded then."""
    _write(file, entry, change)
    # Refuses, and so rolls back, if the state that it leads to needs a rule that is not loaded.
    world_of(file.rows())
