"""The campaign's file: SQLite, with an append-only journal and the current state beside it."""

import sqlite3
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from zlib import crc32

import msgspec

from hitdice.campaign import backups
from hitdice.campaign.entries import Entry, Pending
from hitdice.campaign.sqlite_files import connected, draft_of
from hitdice.campaign.state_rows import Rows, as_json
from hitdice.errors import Refused
from hitdice.forms.words import quoted

FORMAT = 1
APPLICATION = 0x48644365

_SCHEMA = f"""
PRAGMA application_id = {APPLICATION};
PRAGMA user_version = {FORMAT};
CREATE TABLE about (seed TEXT NOT NULL);
CREATE TABLE state (key TEXT PRIMARY KEY, value TEXT, crc INTEGER) WITHOUT ROWID;
CREATE TABLE journal (number INTEGER PRIMARY KEY, parent INTEGER, entry TEXT, crc INTEGER);
CREATE TABLE pending (id INTEGER PRIMARY KEY AUTOINCREMENT, value TEXT NOT NULL);
"""
_STANDING = """
WITH RECURSIVE chain AS (
    SELECT * FROM journal WHERE number = ?
    UNION ALL
    SELECT j.* FROM journal j JOIN chain ON j.number = chain.parent AND j.number < chain.number
    LIMIT ?
) SELECT entry, crc FROM chain ORDER BY number
"""
_SQLITE_ERRORS = {
    "SQLITE_NOTADB": "is not a hitdice campaign",
    "SQLITE_FULL": "cannot be written because the disk is full; nothing was changed",
    "SQLITE_READONLY": "cannot be written because it or its folder is read-only",
    "SQLITE_CANTOPEN": "cannot be opened; check that you may read and write in its folder",
    "SQLITE_BUSY": "is held by another program; try again when that has finished",
    "SQLITE_IOERR": "cannot be read or written; the disk may be full or failing",
}


def _verified(text: object, crc: int) -> str:
    """SQLite notices a broken page, but not a changed digit inside a row."""
    if not isinstance(text, str) or crc32(text.encode()) != crc:
        raise msgspec.DecodeError("a row has been altered")
    return text


class Transaction:
    """The file, inside one transaction."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._execute = connection.execute

    def _select(self, query: str, *numbers: int) -> list[Any]:
        # All at once. A cursor that an error left half read would keep the file locked.
        return self._execute(query, numbers).fetchall()

    @property
    def seed(self) -> str:
        return str(self._execute("SELECT max(seed) FROM about").fetchone()[0])

    def rows(self) -> Rows:
        found = self._select("SELECT key, value, crc FROM state")
        return {key: _verified(value, crc) for key, value, crc in found}

    def last(self) -> Entry:
        """The newest entry; before there is any, one numbered 0."""
        return next(iter(self.journal(1)), Entry(number=0, line="", clock=0))

    def entry(self, number: int) -> Entry:
        for found in self._entries("SELECT entry, crc FROM journal WHERE number = ?", number):
            return found
        raise msgspec.DecodeError(f"entry {number} is missing")

    def standing(self, most: int | None = None) -> list[Entry]:
        """The latest entries that have not been undone, oldest first."""
        return self._entries(_STANDING, self.last().head, -1 if most is None else most)

    def journal(self, most: int | None = None) -> list[Entry]:
        """The latest entries of every kind, oldest first."""
        query = "SELECT entry, crc FROM journal ORDER BY number DESC LIMIT ?"
        return self._entries(query, -1 if most is None else most)[::-1]

    def _entries(self, query: str, *numbers: int) -> list[Entry]:
        found = self._select(query, *numbers)
        return [msgspec.json.decode(_verified(*row), type=Entry) for row in found]

    def append(self, entry: Entry) -> None:
        text = as_json(entry)
        row = (entry.number, entry.parent, text, crc32(text.encode()))
        self._execute("INSERT INTO journal VALUES (?, ?, ?, ?)", row)

    def put(self, key: str, value: str | None) -> None:
        if value is None:
            self._execute("DELETE FROM state WHERE key = ?", (key,))
        else:
            self._execute(
                "REPLACE INTO state VALUES (?, ?, ?)", (key, value, crc32(value.encode()))
            )

    def pending(self) -> list[Pending]:
        found = self._select("SELECT id, value FROM pending ORDER BY id")
        kept = ((id_, msgspec.json.decode(text, type=Pending)) for id_, text in found)
        return [msgspec.structs.replace(each, id=id_) for id_, each in kept]

    def hold(self, pending: Pending) -> int:
        """Store a pending order under its id, or under a new one if that is 0."""
        row = (pending.id or None, as_json(pending))
        return self._execute("REPLACE INTO pending VALUES (?, ?)", row).lastrowid or 0

    def drop(self, id_: int) -> None:
        self._execute("DELETE FROM pending WHERE id = ?", (id_,))


@contextmanager
def opened(path: Path, write: bool = False) -> Iterator[Transaction]:
    """One transaction, which is kept only if its block ends without an error."""
    if not path.is_file():
        advice = how_to_restore(path) or "; start one with `hitdice new`"
        raise Refused(f"There is no campaign at {path}{advice}.")
    with _as_refusals(path), connected(path) as connection:
        connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
        if connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION:
            raise Refused(f"{path} {_SQLITE_ERRORS['SQLITE_NOTADB']}{how_to_restore(path)}.")
        if (version := connection.execute("PRAGMA user_version").fetchone()[0]) > FORMAT:
            raise Refused(f"{path} is in format {version}, from a newer hitdice; upgrade this one.")
        yield Transaction(connection)
        connection.commit()


@contextmanager
def created(path: Path, seed: str) -> Iterator[Transaction]:
    """A new file, which appears whole or not at all."""
    if path.exists():
        raise Refused(f"{path} is already there; choose another name.")
    with _as_refusals(path), draft_of(path) as draft:
        with connected(draft) as connection:
            connection.executescript(f"BEGIN; {_SCHEMA}")
            connection.execute("INSERT INTO about VALUES (?)", (seed,))
            yield Transaction(connection)
            connection.commit()
        path.touch(exist_ok=False)
        draft.replace(path)
    _back_up_change(path)


@contextmanager
def backed_up(path: Path) -> Iterator[Transaction]:
    """A transaction that writes, and whose change is then added to today's backup."""
    with opened(path, write=True) as file:
        # The day's first copy verifies the whole file, so that damage is found before any change.
        _back_up(file, path, update=False)
        yield file
    _back_up_change(path)


def how_to_restore(path: Path) -> str:
    """The end of a sentence that names a sound backup and the command, or nothing if none is."""
    if copy := backups.sound_backup(path):
        command = f"hitdice restore --campaign {quoted(str(path))}"
        return f"; its newest sound backup is {copy}, and `{command}` puts that back"
    return ""


def _back_up_change(path: Path) -> None:
    # The change is made, so it must not be refused now. The next one will meet the same trouble.
    with suppress(Refused), opened(path, write=True) as file:
        _back_up(file, path, update=True)


def _back_up(file: Transaction, path: Path, update: bool) -> None:
    """Warn if no backup can be made. Raise only for damage that a sound backup can mend."""
    if path in backups.THROWAWAY or not file.last().number:
        return
    try:
        backups.back_up(path, update=update)
    except (OSError, sqlite3.OperationalError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        place = backups.backup_folder(path)
        warnings.warn(f"No backup of {path} could be kept in {place}: {reason}.", stacklevel=1)
    except sqlite3.DatabaseError as error:
        if backups.sound_backup(path):
            raise
        warnings.warn(f"{path} is damaged ({error}) and has no sound backup.", stacklevel=1)


@contextmanager
def _as_refusals(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        name = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
        trouble = _SQLITE_ERRORS.get(name, f"is damaged ({error})")
        if name == "SQLITE_NOTADB" or name not in _SQLITE_ERRORS:
            trouble += how_to_restore(path)
        raise Refused(f"{path} {trouble}.") from error
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        if isinstance(error.__cause__, Refused):
            raise error.__cause__ from None  # Such as a health system that is not loaded.
        raise Refused(f"{path} is damaged ({error}){how_to_restore(path)}.") from error
    except OSError as error:
        raise Refused(f"{path} cannot be written: {error.strerror}.") from error
