"""A few dated copies of each campaign, kept without asking."""

import hashlib
import sqlite3
from contextlib import closing
from pathlib import Path

from hitdice.home import folder

KEPT = 5


def backup_folder(path: Path) -> Path:
    """Named by the path alone, so that it can be found when the file cannot be read."""
    mark = hashlib.sha256(bytes(path.resolve())).hexdigest()[:8]
    return folder("backups") / f"{path.stem}-{mark}"


def back_up(connection: sqlite3.Connection, path: Path, day: str) -> None:
    """Copy a campaign as it stood on that day, and drop the oldest copies."""
    place = backup_folder(path)
    place.mkdir(parents=True, exist_ok=True)
    draft = place / "unfinished"
    draft.unlink(missing_ok=True)
    try:
        # It reads every page, so a damaged file fails here and replaces no sound copy.
        with closing(connection):
            connection.execute("VACUUM INTO ?", (str(draft),))
        draft.replace(place / f"{path.stem}-{day}.hitdice")
    finally:
        draft.unlink(missing_ok=True)
    for old in sorted(place.glob("*.hitdice"))[:-KEPT]:
        old.unlink()
