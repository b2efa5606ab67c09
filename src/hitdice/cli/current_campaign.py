"""Which campaign a command is about."""

import re
from pathlib import Path

from msgspec import Struct

from hitdice.campaign import Campaign
from hitdice.campaign.backups import backups_of, missing_from
from hitdice.campaign.store import how_to_restore
from hitdice.errors import Refused
from hitdice.forms.scalars import read_path
from hitdice.home import SUFFIX, folder
from hitdice.rules.core import World


class CurrentCampaign(Struct):
    named: str = ""
    """From --campaign or HITDICE_CAMPAIGN."""
    prefix: str = "hitdice "
    """What is typed before a command here, for hints."""
    asks: bool = True
    """Whether a person at the terminal may be asked an action's questions."""
    on_this_line: bool = False
    """It was named by --campaign, so the lab's questions are asked under its house rules."""

    @property
    def path(self) -> Path | None:
        """The campaign that is named, or else the only one in this folder."""
        if not self.named:
            return here[0] if len(here := _within(Path())) == 1 else None
        given = read_path(self.named)
        places = [given, read_path(self.named + SUFFIX)]
        if given.name == self.named:
            places.append(folder("campaigns") / (self.named + SUFFIX))
        # A deleted campaign is still known by its backups.
        return next(filter(Path.is_file, places), None) or next(filter(backups_of, places), given)

    @property
    def campaign(self) -> Campaign:
        if path := self.path:
            return Campaign(path)
        how = "with --campaign FILE or HITDICE_CAMPAIGN"
        if here := _within(Path()):
            names = ", ".join(each.name for each in here[:8])
            raise Refused(f"This folder holds several campaigns ({names}); name one {how}.")
        trouble = f"There is no campaign here; start one with `hitdice new`, or name one {how}."
        if kept := _within(folder("campaigns")):
            names = ", ".join(each.stem for each in kept[:8])
            trouble = f"There is no campaign in this folder; name one of yours ({names}) {how}."
        gone = [f"{each} is gone{how_to_restore(each)}." for each in missing_from(Path())]
        raise Refused("\n".join([trouble, *gone]))

    @property
    def world_if_any(self) -> World | None:
        """For what can do without a campaign."""
        return Campaign(path).world if (path := self.path) and path.exists() else None


def with_suffix(name: str) -> Path:
    """`keep.db` keeps its ending, but the full stop in `Mt. Doom` begins none."""
    path = read_path(name)
    has_ending = path.suffix.lower() == SUFFIX or re.fullmatch(r"\.[a-z][a-z\d]*", path.suffix)
    return path if has_ending or not path.name else path.with_name(path.name + SUFFIX)


def _within(place: Path) -> list[Path]:
    return sorted(each for each in place.glob(f"[!.]*{SUFFIX}") if each.is_file())
