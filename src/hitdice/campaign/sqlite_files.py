"""Connecting to a campaign's file, verifying it and copying it. None of this needs any rules."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from zlib import crc32

WAIT_SECONDS = 30

# The last two count missing rows. A key has no checksum, so an altered one shows as missing.
_BAD_ROWS = """
SELECT (
    SELECT count(*) FROM (
        SELECT value, crc FROM state UNION ALL SELECT entry, crc FROM journal WHERE number > :after
    ) WHERE typeof(value) != 'text' OR crc32(CAST(value AS BLOB)) IS NOT crc
) OR (
    SELECT count(*) != coalesce(max(number), :after) - :after FROM journal WHERE number > :after
) OR (
    SELECT count(*) FROM (
        VALUES ('house'), ('clock'), ('stores'), ('names'), ('ongoing')
        UNION SELECT 'creature:' || name.value FROM state, json_each(state.value) AS name
        WHERE state.key = 'names'
        EXCEPT SELECT key FROM state
    )
)
"""


@contextmanager
def connected(path: Path) -> Iterator[sqlite3.Connection]:
    # A rollback journal, not WAL: between transactions the one file is the whole campaign.
    connection = sqlite3.connect(path.resolve(), timeout=WAIT_SECONDS, isolation_level=None)
    with closing(connection):
        # EXTRA syncs the journal's removal, which is the commit. On macOS only fullfsync gets
        # past the drive's cache.
        connection.executescript("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON")
        yield connection


def verify_rows(connection: sqlite3.Connection, after: int) -> None:
    """Raise `DatabaseError` unless the state, and every entry after that number, is as written."""
    connection.create_function("crc32", 1, crc32)
    if connection.execute(_BAD_ROWS, {"after": after}).fetchone()[0]:
        raise sqlite3.DatabaseError("a row is altered or missing")


def verify(path: Path) -> None:
    """Raise `DatabaseError` unless every page and every row is sound."""
    with connected(path) as connection:
        if connection.execute("PRAGMA quick_check").fetchall() != [("ok",)]:
            raise sqlite3.DatabaseError("a page is broken")
        verify_rows(connection, after=0)


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """An empty, hidden file beside `path`, which is removed unless it has been renamed."""
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}.new")
    draft.touch()
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def copy_verified(source: Path, draft: Path) -> None:
    # Unlike VACUUM INTO in older versions of SQLite, this syncs the copy.
    with connected(source) as original, connected(draft) as copy:
        original.backup(copy)
    verify(draft)
