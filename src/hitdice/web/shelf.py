"""The campaigns that a browser may open: the GM's own folder, and one named at the start."""

from pathlib import Path
from threading import Lock
from urllib.parse import quote

from starlette.exceptions import HTTPException

from hitdice.campaign import Campaign
from hitdice.home import folder

SUFFIX = ".hitdice"


class Table:
    """One campaign as it is served."""

    def __init__(self, name: str, path: Path) -> None:
        self.name, self.campaign = name, Campaign(path)
        self.url = f"/c/{quote(name, safe='')}/"


class Shelf:
    def __init__(self, path: Path | None) -> None:
        self.named = Table(path.stem, path) if path else None
