"""Which campaign a command is about."""

import os
from pathlib import Path

from msgspec import Struct

from hitdice.campaign import Campaign
from hitdice.errors import Refused
from hitdice.home import SUFFIX, folder
from hitdice.rules.core import World


class Seat(Struct):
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
        given, suffixed = typed_path(self.named), with_suffix(self.named)
        if given.is_file() or suffixed.is_file():
            return given if given.is_file() else suffixed
        kept = folder("campaigns") / suffixed
        return kept if suffixed.name == self.named + SUFFIX and kept.is_file() else given

    @property
    def campaign(self) -> Campaign:
        if path := self.path:
            return Campaign(path)
        how = "with --campaign FILE or HITDICE_CAMPAIGN"
        if here := _within(Path()):
            names = ", ".join(each.name for each in here[:8])
            raise Refused(f"This folder holds several campaigns ({names}); name one {how}.")
        if kept := _within(folder("campaigns")):
            names = ", ".join(each.stem for each in kept[:8])
            raise Refused(
                f"There is no campaign in this folder; name one of yours ({names}) {how}."
            )
        raise Refused(
            f"There is no campaign here; start one with `hitdice new`, or name one {how}."
        )

    @property
    def world_if_any(self) -> World | None:
        """For what can do without a campaign."""
        return Campaign(path).world if (path := self.path) and path.exists() else None


def typed_path(name: str) -> Path:
    """The prompt has no shell to expand `~`. Path's own way fails on a name such as `~old.csv`."""
    return Path(os.path.expanduser(name))  # noqa: PTH111


def with_suffix(name: str) -> Path:
    path = typed_path(name)
    return path if path.suffix or not path.name else path.with_suffix(SUFFIX)


def _within(place: Path) -> list[Path]:
    return sorted(each for each in place.glob(f"[!.]*{SUFFIX}") if each.is_file())
