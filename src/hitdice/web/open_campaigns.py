"""The campaigns that a browser may open: the GM's own folder, and one named at the start."""

import re
from collections.abc import Callable
from pathlib import Path
from threading import Lock
from typing import Any
from urllib.parse import quote

from starlette.exceptions import HTTPException

from hitdice.campaign import Campaign, store
from hitdice.errors import Refused
from hitdice.home import SUFFIX, folder
from hitdice.names import fold
from hitdice.web.link_keys import Keys
from hitdice.web.pages import PageRequest

# What every file system takes, and an address leaves alone.
_NAME = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)(\.|$))\w[\w '‘’“”&,.()!#+–—-]{0,59}", re.I)
_TITLE = str.maketrans({":": " - ", "?": "", '"': "'"})
"""What a module's title often holds, and a file's name cannot."""


class OpenCampaign:
    """One campaign as it is served."""

    def __init__(self, name: str, path: Path) -> None:
        self.name, self.campaign = name, Campaign(path)
        self.url = f"/c/{quote(name, safe='')}/"
        self.turn = Lock()
        """Held from looking at the pending orders to adding one."""
        self._drawing = Lock()
        self._drawn: dict[object, tuple[object, Any]] = {}

    def pulse(self) -> tuple[object, ...]:
        """Something that differs whenever anyone, in any program, has changed the campaign."""
        with store.opened(self.campaign.path) as file:
            return file.seed, file.last(), file.pending()

    def drawn(self, draw: Callable[["OpenCampaign"], str]) -> str:
        """A view of the campaign, drawn once a change however many are watching."""
        with self._drawing:
            pulse = self.pulse()
            if draw not in self._drawn or self._drawn[draw][0] != pulse:
                self._drawn[draw] = pulse, draw(self)
            view: str = self._drawn[draw][1]
            return view


class OpenCampaigns:
    def __init__(self, path: Path | None) -> None:
        self._folder = folder("campaigns")
        self._known: dict[tuple[str, Path], OpenCampaign] = {}
        self.named = None
        if path:
            namesake = self._folder / (path.stem + SUFFIX)
            apart = namesake.exists() and not namesake.samefile(path)
            self.named = OpenCampaign(
                f"{path.stem} in {path.parent.name}" if apart else path.stem, path
            )

    def by_name(self) -> dict[str, OpenCampaign]:
        found = {path.stem: self._opened(path) for path in self._folder.glob(f"[!.]*{SUFFIX}")}
        return found | ({self.named.name: self.named} if self.named else {})

    def room_for(self, name: str, instead_of: str = "") -> Path:
        """Where a new campaign of this name goes."""
        name = " ".join(name.translate(_TITLE).split())
        if not _NAME.fullmatch(name):
            raise Refused(
                "A campaign's name is its file's too: up to 60 characters, beginning with a "
                "letter or a digit, and with no punctuation but & , . ( ) ! # + - and quotes."
            )
        if fold(name) in (fold(each) for each in self.by_name() if each != instead_of):
            raise Refused(f"There is already a campaign called {name}.")
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise Refused(f"{self._folder} cannot be made: {error.strerror}.") from error
        return self._folder / (name + SUFFIX)

    def _opened(self, path: Path) -> OpenCampaign:
        return self._known.setdefault((path.stem, path), OpenCampaign(path.stem, path))


def keys_of(visit: PageRequest) -> Keys:
    keys: Keys = visit.request.app.state.keys
    return keys


def open_campaigns_of(visit: PageRequest) -> OpenCampaigns:
    campaigns: OpenCampaigns = visit.request.app.state.campaigns
    return campaigns


def campaign_of(visit: PageRequest) -> OpenCampaign:
    """The campaign that the address names."""
    if opened := open_campaigns_of(visit).by_name().get(visit.request.path_params["campaign"]):
        return opened
    raise HTTPException(404, "There is no campaign of that name; the front page lists any backups.")
