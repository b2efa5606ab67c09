"""The campaign's file: SQLite, with an append-only journal and the current state beside it."""

import os
import sqlite3
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from zlib import crc32

import msgspec

from hitdice.campaign.entries import Entry, Pending
from hitdice.campaign.state_rows import Rows, as_json
from hitdice.errors import Refused

FORMAT = 1
APPLICATION = 0x48644365
WAIT_SECONDS = 30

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

    @property
    def seed(self) -> str:
        return str(self._execute("SELECT max(seed) FROM about").fetchone()[0])

    def rows(self) -> Rows:
        found = self._execute("SELECT key, value, crc FROM state")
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
        found = self._execute(query, numbers)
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
        found = self._execute("SELECT id, value FROM pending ORDER BY id")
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
        raise Refused(f"There is no campaign at {path}; start one with `hitdice new`.")
    with _as_refusals(path), closing(_connect(path)) as connection:
        connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
        if connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION:
            raise Refused(f"{path} {_SQLITE_ERRORS['SQLITE_NOTADB']}.")
        if (version := connection.execute("PRAGMA user_version").fetchone()[0]) > FORMAT:
            raise Refused(f"{path} is in format {version}, from a newer hitdice; upgrade this one.")
        yield Transaction(connection)
        connection.commit()


@contextmanager
def created(path: Path, seed: str) -> Iterator[Transaction]:
    """A new file, which appears whole or not at all."""
    if path.exists():
        raise Refused(f"{path} is already there; choose another name.")
    draft = path.with_name(f".{path.name}.{os.getpid()}.new")
    try:
        with _as_refusals(path):
            draft.touch()
            with closing(_connect(draft)) as connection:
                connection.executescript(f"BEGIN; {_SCHEMA}")
                connection.execute("INSERT INTO about VALUES (?)", (seed,))
                yield Transaction(connection)
                connection.commit()
            path.touch(exist_ok=False)
            draft.replace(path)
    finally:
        if draft.exists():
            draft.unlink()


def keep_copy(path: Path, day: str) -> None:
    """Back up a campaign. A backup that cannot be made does not stop the game."""
    from hitdice.campaign.backups import back_up

    try:
        back_up(_connect(path), path, day)
    except (OSError, sqlite3.OperationalError) as error:
        warnings.warn(f"No backup of {path} could be kept: {error}", stacklevel=1)


def _damaged(path: Path) -> str:
    from hitdice.campaign.backups import backup_folder

    copies = sorted(backup_folder(path).glob("*.hitdice"))
    return "is damaged; " + (f"its last backup is {copies[-1]}" if copies else "use a copy of it")


def _connect(path: Path) -> sqlite3.Connection:
    # A rollback journal, not WAL: between transactions the one file is the whole campaign.
    return sqlite3.connect(path.resolve(), timeout=WAIT_SECONDS, isolation_level=None)


@contextmanager
def _as_refusals(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        name = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
        raise Refused(f"{path} {_SQLITE_ERRORS.get(name) or _damaged(path)}.") from error
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        if isinstance(error.__cause__, Refused):
            raise error.__cause__ from None  # Such as a health system that is not loaded.
        raise Refused(f"{path} {_damaged(path)} ({error}).") from error
    except OSError as error:
        raise Refused(f"{path} cannot be written: {error.strerror}.") from error
