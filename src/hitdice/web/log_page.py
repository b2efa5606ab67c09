"""The whole log: reading it, correcting an old entry, and taking it away."""

from starlette.responses import Response

from hitdice.campaign import Entry, Order, read_order
from hitdice.campaign.entries import screened
from hitdice.campaign.json_export import archived
from hitdice.engine import Rolled
from hitdice.engine.real_dice import as_faces, spell
from hitdice.errors import Refused
from hitdice.formats.play_report import games, report
from hitdice.formats.variants import with_variants
from hitdice.web.action_form import words_of
from hitdice.web.open_campaigns import OpenCampaign, campaign_of
from hitdice.web.pages import PageRequest, download, page

A_PAGE = 100
MOST_DICE = 24


def log(visit: PageRequest) -> Response:
    opened = campaign_of(visit)
    back = visit.number("back") if visit["back"] else 0
    entries = opened.campaign.log(back + A_PAGE + 1)[::-1][back:]
    return page(
        "log.html",
        opened=opened,
        entries=entries[:A_PAGE],
        version=opened.campaign.snapshot()[0],
        undoable=opened.campaign.undoable(),
        dice_of=_dice_of,
        newer=max(0, back - A_PAGE) if back else None,
        older=back + A_PAGE if len(entries) > A_PAGE else None,
    )


def step(visit: PageRequest) -> Response:
    opened = campaign_of(visit)
    (opened.campaign.redo if visit["redo"] else opened.campaign.undo)(
        version=visit.number("_version")
    )
    return visit.go(f"{opened.url}log")


def _dice_of(entry: Entry) -> list[tuple[Rolled, str]]:
    """Its first rolls, each as it would be typed."""
    rolls = [e for e in entry.story if isinstance(e, Rolled) and e.source != "average"][:MOST_DICE]
    return [(each, spell(each.faces if _needs_faces(each) else each.total)) for each in rolls]


def _needs_faces(roll: Rolled) -> bool:
    return len(roll.faces) > 1 or (bool(roll.faces) and "-in-" in roll.notation)


def _corrected_rolls(visit: PageRequest, entry: Entry) -> str:
    """Up to the last that was changed, since later ones may no longer be needed."""
    was = [text for _, text in _dice_of(entry)]
    now = [
        as_faces(visit.given.get(f"die:{at}", text).strip()) or "?" for at, text in enumerate(was)
    ]
    changed = [at for at, text in enumerate(now) if text != was[at]]
    return ",".join(now[: changed[-1] + 1]) if changed else ""


def _instead(visit: PageRequest, opened: OpenCampaign) -> Order | None:
    """What is to take an entry's place; nothing, if it is to be struck out."""
    if visit["strike"]:
        return None
    entry = opened.campaign.entry(visit.number("number"))
    rolls, line = _corrected_rolls(visit, entry), visit["line"].strip()
    if entry.order and (visit["restore"] or (rolls and not line)):
        return entry.order.but(rolls=rolls)
    order = with_variants(read_order(words_of(line)), opened.campaign.world, paths=False)
    if rolls and order.rolls:
        raise Refused("Change the dice in their boxes or with --rolls, not both.")
    return order.but(rolls=rolls or order.rolls)


def difference(visit: PageRequest) -> Response:
    opened, number = campaign_of(visit), visit.number("number")
    version, _ = opened.campaign.snapshot()
    made = opened.campaign.correction(number, _instead(visit, opened))
    given = {"line": "", "strike": ""} | visit.given | {"_version": str(version)}
    return page("parts/difference.html", number=number, lines=made.lines, given=given)


def correct(visit: PageRequest) -> Response:
    opened = campaign_of(visit)
    number, version = visit.number("number"), visit.number("_version")
    opened.campaign.correct(number, _instead(visit, opened), version=version)
    return visit.go(f"{opened.url}log")


def _last_game(opened: OpenCampaign) -> list[Entry]:
    """Read back no further than need be, through years of play."""
    reach = 10 * A_PAGE
    while len(entries := opened.campaign.log(reach)) == reach and len(games(entries)) == 1:
        reach *= 16
    return games(entries)[-1] if entries else []


def play_report(visit: PageRequest) -> Response:
    opened = campaign_of(visit)
    entries = opened.campaign.log() if visit["whole"] else _last_game(opened)
    entries = screened(entries, opened.campaign.world)
    text = report(opened.name, entries, public=not visit["secrets"], dice=bool(visit["dice"]))
    return download(text, f"{opened.name} report.md", "text/markdown")


def export(visit: PageRequest) -> Response:
    opened = campaign_of(visit)
    return download(archived(opened.campaign), f"{opened.name}.json", "application/json")
