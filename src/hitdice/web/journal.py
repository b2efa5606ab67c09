"""The whole log: reading it, correcting an old entry, and taking it away."""

from starlette.responses import Response

from hitdice.campaign import Entry, Order, read_order
from hitdice.campaign.archive import archived
from hitdice.formats.export import games, report
from hitdice.formats.variants import with_variants
from hitdice.web.pages import Visit, download, page
from hitdice.web.shelf import Table, table_of
from hitdice.web.slate import words_of

A_PAGE = 100


def log(visit: Visit) -> Response:
    table = table_of(visit)
    back = visit.number("back") if visit["back"] else 0
    entries = table.campaign.log(back + A_PAGE + 1)[::-1][back:]
    return page(
        "log.html",
        table=table,
        entries=entries[:A_PAGE],
        newer=max(0, back - A_PAGE) if back else None,
        older=back + A_PAGE if len(entries) > A_PAGE else None,
    )


def _instead(visit: Visit, table: Table) -> Order | None:
    """What is to take an entry's place; nothing, if it is to be struck out."""
    if visit["strike"]:
        return None
    return with_variants(read_order(words_of(visit["line"])), table.campaign.world, paths=False)


def difference(visit: Visit) -> Response:
    table, number = table_of(visit), visit.number("number")
    version, _ = table.campaign.snapshot()
    made = table.campaign.correction(number, _instead(visit, table))
    given = {name: visit[name] for name in ("number", "line", "strike")} | {"_version": version}
    return page("parts/difference.html", number=number, lines=made.lines, given=given)


def correct(visit: Visit) -> Response:
    table = table_of(visit)
    number, version = visit.number("number"), visit.number("_version")
    table.campaign.correct(number, _instead(visit, table), version=version)
    return visit.go(f"{table.url}log")


def _last_game(table: Table) -> list[Entry]:
    """Read back no further than need be, through years of play."""
    reach = 10 * A_PAGE
    while len(entries := table.campaign.log(reach)) == reach and len(games(entries)) == 1:
        reach *= 16
    return games(entries)[-1] if entries else []


def play_report(visit: Visit) -> Response:
    table = table_of(visit)
    entries = table.campaign.log() if visit["whole"] else _last_game(table)
    text = report(table.name, entries, public=not visit["secrets"], dice=bool(visit["dice"]))
    return download(text, f"{table.name} report.md", "text/markdown")


def export(visit: Visit) -> Response:
    table = table_of(visit)
    return download(archived(table.campaign), f"{table.name}.json", "application/json")
