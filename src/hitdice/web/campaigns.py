"""The front page: the GM's campaigns, and starting, importing or restoring one."""

import sys
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from typing import Any

from starlette.responses import Response

from hitdice.campaign import Campaign, backups, store
from hitdice.campaign.json_export import restored
from hitdice.campaign.sqlite_files import copy_verified
from hitdice.errors import Refused
from hitdice.formats.sample_campaign import sample_campaign
from hitdice.formats.variants import find_variant, house_of, list_variants
from hitdice.home import SUFFIX
from hitdice.names import fold
from hitdice.rules.core import systems
from hitdice.web.gm_screen import hurt
from hitdice.web.open_campaigns import OpenCampaign, OpenCampaigns, campaign_of, open_campaigns_of
from hitdice.web.pages import PageRequest, download, page


def listing(visit: PageRequest) -> Response:
    campaigns = open_campaigns_of(visit)
    found = sorted(map(_glance, campaigns.by_name().values()), key=lambda each: each["played"])
    about = {name: about_system(each) for name, each in systems().items()}
    variants = [(each, about.get(each.name) or each.about) for each in list_variants()]
    copies = _backups(campaigns)
    shown: dict[str, Any] = {"campaigns": found[::-1], "named": campaigns.named}
    return page("campaigns.html", variants=variants, backups=copies, **shown)


def about_system(system: object) -> str:
    """A health system in a line, from the docstring of its rulebook or its file."""
    module = sys.modules[system.__module__]
    text = sys.modules.get(module.__package__ or "", module).__doc__ or system.__doc__ or ""
    return text.partition("\n")[0].replace("*", "")


def _glance(opened: OpenCampaign) -> dict[str, Any]:
    try:
        world, latest = opened.campaign.world, opened.campaign.log(1, undone=True)
    except Refused as refusal:
        return {"opened": opened, "played": "", "trouble": str(refusal)}
    played = latest[0].written if latest else ""
    day = played and f"{datetime.fromisoformat(played).astimezone():%d %B %Y}".lstrip("0")
    return {"opened": opened, "played": played, "day": day, "world": world, "hurt": hurt(world)}


def start(visit: PageRequest) -> Response:
    campaigns, house = (
        open_campaigns_of(visit),
        house_of(find_variant(visit["health"], paths=False)),
    )
    name = visit["name"].strip() or _unused(
        campaigns, "Sample party" if visit["sample"] else "Campaign"
    )
    first = sample_campaign(house.rules()) if visit["sample"] else None
    campaign = Campaign.create(campaigns.room_for(name), house, first=first)
    return visit.go(campaigns.by_name()[campaign.path.stem].url)


def rename(visit: PageRequest) -> Response:
    opened = campaign_of(visit)
    _move(visit, open_campaigns_of(visit).room_for(visit["name"], instead_of=opened.name))
    return visit.go("/")


def delete(visit: PageRequest) -> Response:
    """Its backups stay, and so does the file, under a name that is not listed."""
    path = campaign_of(visit).campaign.path
    _move(visit, path.with_name(f"{path.name}.deleted-{datetime.now():%Y-%m-%d-%H%M%S-%f}"))
    return visit.go("/")


def _move(visit: PageRequest, target: Path) -> None:
    opened = campaign_of(visit)
    if opened is open_campaigns_of(visit).named:
        raise Refused("This is the file that hitdice was started on; stop it before moving that.")
    # Opening it first finishes any write that was cut short. A damaged one may still be moved.
    with suppress(Refused), store.backed_up(opened.campaign.path):
        pass
    try:
        opened.campaign.path.rename(target)
    except OSError as error:
        raise Refused(f"{opened.name} cannot be moved: {error.strerror}.") from error


def _unused(campaigns: OpenCampaigns, name: str) -> str:
    taken = set(map(fold, campaigns.by_name()))
    names = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(each for each in names if fold(each) not in taken)


def copy(visit: PageRequest) -> Response:
    opened = campaign_of(visit)
    with TemporaryDirectory() as folder, store.opened(opened.campaign.path):
        copy_verified(opened.campaign.path, made := Path(folder, "copy"))
        return download(made.read_bytes(), opened.name + SUFFIX, "application/octet-stream")


def bring_in(visit: PageRequest) -> Response:
    """A campaign's own file, or its export."""
    campaigns, (filename, data) = open_campaigns_of(visit), visit.file("export")
    called, stem = visit["name"].strip(), PurePath(filename).stem
    if data.startswith(b"SQLite format 3"):
        return visit.go(_opened_from(data, filename, called, campaigns).url)
    path = campaigns.room_for(called or _unused(campaigns, stem))
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = ""
    if not text.lstrip().startswith("{"):
        raise Refused(f"{filename} is neither a campaign nor an export in UTF-8 JSON.")
    restored(text, path)
    return visit.go(campaigns.by_name()[path.stem].url)


def _opened_from(data: bytes, filename: str, called: str, campaigns: OpenCampaigns) -> OpenCampaign:
    """Its namesake, if the file is that campaign played further, and otherwise a new one."""
    stem = PurePath(filename).stem
    with TemporaryDirectory() as folder:
        (given := Path(folder, "given")).write_bytes(data)
        try:
            Campaign(given).snapshot()
            # A browser numbers its downloads, as in `Keep (2).hitdice`.
            namesakes = (e for name, e in campaigns.by_name().items() if stem.startswith(name))
            for opened in () if called else namesakes:
                if backups.continues(given, opened.campaign.path):
                    if not backups.continues(opened.campaign.path, given):
                        backups.restore(given, opened.campaign.path)
                    return opened
            backups.restore(given, path := campaigns.room_for(called or _unused(campaigns, stem)))
        except Refused as refusal:
            raise Refused(str(refusal).replace(str(given), filename)) from None
    return campaigns.by_name()[path.stem]


def restore_backup(visit: PageRequest) -> Response:
    campaigns = open_campaigns_of(visit)
    chosen = next((each for each in _backups(campaigns) if each["key"] == visit["backup"]), None)
    if not chosen:
        raise Refused("That backup is no longer there; reload the front page.")
    if not (opened := chosen["replaces"]):
        path = campaigns.room_for(_unused(campaigns, chosen["name"]))
        opened = OpenCampaign(path.stem, path)
    outcome = backups.restore(chosen["copy"], opened.campaign.path)
    return page("parts/restored.html", outcome=outcome, opened=opened)


def _backups(campaigns: OpenCampaigns) -> list[dict[str, Any]]:
    """Every backup, with the key that a form sends for it and any campaign that it replaces."""
    served = {backups.backup_folder(e.campaign.path): e for e in campaigns.by_name().values()}
    return [
        {
            "copy": copy,
            "key": f"{copy.parent.name} {copy.stem}",
            "name": backups.campaign_name(copy),
            "summary": backups.summary(copy),
            "replaces": served.get(copy.parent),
        }
        for copy in backups.all_backups()
    ]
