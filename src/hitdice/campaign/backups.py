"""A copy of each campaign for each of its last few days of play, and putting one back.

A campaign is identified by its seed and its journal. A copy is updated or removed only by a
campaign that continues it, so another campaign at the same path leaves it alone. Each path has its
own folder of copies, which can be found when the file is gone or cannot be read.
"""

import hashlib
import sqlite3
from contextlib import suppress
from datetime import date, datetime
from itertools import count
from pathlib import Path

from hitdice.campaign.sqlite_files import connected, copy_verified, draft_of, verify, verify_rows
from hitdice.errors import Refused
from hitdice.home import SUFFIX, folder

KEPT = 5
THROWAWAY: set[Path] = set()
"""Campaigns that are not to be backed up."""

_LAST = "SELECT coalesce(max(number), 0) FROM journal"
# An entry holds the time of its writing, so two histories that have parted do not meet again.
_IDENTITY = "SELECT seed, crc FROM about, journal WHERE number BETWEEN :last - 99 AND :last"
_SUMMARY = """
SELECT json_extract(entry, '$.written'), number, json_extract(entry, '$.line')
FROM journal ORDER BY number DESC LIMIT 1
"""


def backup_folder(path: Path) -> Path:
    mark = hashlib.sha256(bytes(path.resolve())).hexdigest()[:8]
    return folder("backups") / f"{path.stem}-{mark}"


def campaign_name(copy: Path) -> str:
    return copy.parent.name.rpartition("-")[0]


def all_backups() -> list[Path]:
    """Every campaign's copies, folder by folder, the newest first in each."""
    return sorted(folder("backups").glob(f"*/*{SUFFIX}"), reverse=True)


def backups_of(path: Path) -> list[Path]:
    """The copies made at this path, newest first; then those from before the file was moved."""
    copies, place = all_backups(), backup_folder(path)
    moved = [each for each in copies if each.parent != place and continues(path, each)]
    return [each for each in copies if each.parent == place] + moved


def sound_backup(path: Path) -> Path | None:
    """The newest of a campaign's copies that passes verification."""
    for copy in backups_of(path):
        with suppress(sqlite3.Error):
            verify(copy)
            return copy
    return None


def missing_from(place: Path) -> list[Path]:
    """The campaigns that were backed up from this folder and are no longer in it."""
    paths = {copy.parent: place / (campaign_name(copy) + SUFFIX) for copy in all_backups()}
    return [path for at, path in paths.items() if backup_folder(path) == at and not path.exists()]


def summary(copy: Path) -> tuple[str, str, str]:
    """The local time, the number and the line of a copy's last entry."""
    with suppress(sqlite3.Error, TypeError, ValueError), connected(copy) as connection:
        for written, number, line in connection.execute(_SUMMARY):
            played = datetime.fromisoformat(written).astimezone()
            return f"{played:%Y-%m-%d %H:%M}", f"entry {number}", line
    return "", "", "(it cannot be read)"


def back_up(path: Path, *, update: bool) -> None:
    """Make today's copy if there is none, or else with `update` add what it lacks.

    The caller holds the campaign's write lock. A damaged campaign raises `DatabaseError`.
    """
    # The `_` sorts these after a copy that 0.1.0 made on the same day, which is never added to.
    place, stem = backup_folder(path), f"{path.stem}-{date.today()}_"
    copies = sorted(place.glob(f"*{SUFFIX}"), reverse=True)
    todays = [each for each in copies if each.name.startswith(stem)]
    if todays and continues(path, todays[0]):
        # Either file may be at fault, and a whole new copy will tell which.
        with suppress(sqlite3.DatabaseError):
            if update:
                _update(path, todays[0])
            return
    place.mkdir(parents=True, exist_ok=True)
    names = (place / f"{stem}{number:03}{SUFFIX}" for number in count(len(todays) + 1))
    copy = next(each for each in names if not each.exists())
    with draft_of(copy) as draft:
        copy_verified(path, draft)
        draft.replace(copy)
    for old in [each for each in copies if continues(copy, each)][KEPT - 1 :]:
        old.unlink()


def restore(copy: Path, path: Path) -> str:
    """Put a verified copy at `path`, and return words that say so and where the old file went."""
    target, stamp = path.resolve(), f"replaced-{datetime.now():%Y-%m-%d-%H%M%S}"
    names = (Path(f"{target}.{stamp}-{number}") for number in count(1))
    aside = next(each for each in names if not each.exists())
    try:
        with draft_of(target) as draft:
            copy_verified(copy, draft)
            # A rollback journal that was left behind would be played into the restored file.
            for ending in ("", "-journal"):
                if (old := Path(f"{target}{ending}")).is_file():
                    old.rename(f"{aside}{ending}")
            draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        raise Refused(f"{copy} cannot be restored ({error}).") from error
    done = f"{path} is restored from {copy}."
    return f"{done} The file that was there is kept as {aside}." if aside.exists() else done


def continues(path: Path, copy: Path) -> bool:
    """Whether the campaign at `path` is the one that was copied, as it was then or later."""
    if path.is_file():
        with suppress(sqlite3.Error), connected(copy) as earlier, connected(path) as later:
            last = {"last": earlier.execute(_LAST).fetchone()[0]}
            identity = earlier.execute(_IDENTITY, last).fetchall()
            return bool(identity) and identity == later.execute(_IDENTITY, last).fetchall()
    return False


def _update(path: Path, copy: Path) -> None:
    """Add the new entries and take the present state, in one transaction."""
    with connected(copy) as connection:
        connection.execute("ATTACH ? AS live", (str(path.resolve()),))
        connection.execute("BEGIN")
        last = connection.execute(_LAST).fetchone()[0]
        connection.execute(f"INSERT INTO journal SELECT * FROM live.journal WHERE number > {last}")
        for table in ("state", "pending"):
            connection.execute(f"DELETE FROM {table}")
            connection.execute(f"INSERT INTO {table} SELECT * FROM live.{table}")
        verify_rows(connection, after=last)
        connection.commit()
