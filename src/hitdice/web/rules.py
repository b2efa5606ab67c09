"""The rules in play: one page for the table, each book in full, and their settings."""

import json
from typing import Literal, get_args, get_origin

from msgspec.structs import fields
from starlette.responses import Response

from hitdice.campaign import Order
from hitdice.formats.reference import books, settings_rows
from hitdice.formats.setting_help import setting_helps
from hitdice.formats.variants import with_variants
from hitdice.forms.values import decoded
from hitdice.names import look_up
from hitdice.rules.core import Rules, World, by_the_book, systems
from hitdice.rules.core.settings import SECTIONS
from hitdice.web.open_campaigns import campaign_of
from hitdice.web.pages import PageRequest, page
from hitdice.web.play_routes import amend

ON_THE_PAGE = ("common", "table", "parley")
"""The books that share the one-page reference with the campaign's health system."""


def reference(visit: PageRequest) -> Response:
    opened = campaign_of(visit)
    rules = opened.campaign.world.rules
    rulebooks = books(rules)
    book = look_up("rulebook", visit["book"], rulebooks) if visit["book"] else None
    briefs = [
        rulebooks[each] for each in (rules.variant.based_on, *ON_THE_PAGE) if each in rulebooks
    ]
    return page(
        "rules.html", opened=opened, books=rulebooks, book=book, briefs=briefs, system=rules.name
    )


def setting_rows(rules: Rules) -> dict[str, dict[str, str]]:
    """Keys and values as a form shows them, without the quotes that a terminal needs."""
    return {
        section: {key.strip('"'): _bare(text) for key, text in rows.items()}
        for section, rows in settings_rows(rules).items()
    }


def _bare(text: str) -> str:
    return "" if text == "(not set)" else text[1:-1] if text.startswith('"') else text


def _in_play(world: World) -> list[str]:
    """The sections that matter here, the campaign's own health system first."""
    used = [world.rules.health.name, *(each.system.name for each in world.creatures)]
    return list(
        dict.fromkeys([*used, *(e for e in setting_rows(world.rules) if e not in systems())])
    )


def settings(visit: PageRequest) -> Response:
    opened = campaign_of(visit)
    world = opened.campaign.world
    rows, book = setting_rows(world.rules), setting_rows(by_the_book(world.rules.health.name))
    sections = {name: rows[name] for name in _in_play(world) if rows[name]}
    return page(
        "settings.html",
        opened=opened,
        sections=sections,
        tables=setting_tables(sections),
        choices=setting_choices(),
        helps=setting_helps(),
        extensible=extensible_tables(),
        book=book,
        books=books(world.rules),
    )


def setting_tables(sections: dict[str, dict[str, str]]) -> str:
    """The settings that the page's script lays out as grids, in JSON."""
    texts = {key: text for rows in sections.values() for key, text in rows.items()}
    values = {key: decoded(key, text) for key, text in texts.items()}
    return json.dumps({key: e for key, e in values.items() if e and isinstance(e, list | dict)})


def extensible_tables() -> str:
    """The settings that take rows of any name, such as a new weapon, in JSON."""
    tables = (
        f"{name}.{field.encode_name}"
        for name, section in SECTIONS.items()
        for field in fields(section)
        if get_origin(field.type) is dict and get_args(field.type)[0] is str
    )
    return json.dumps([*tables])


def setting_choices() -> dict[str, tuple[object, ...]]:
    """The settings that take one of a few words."""
    return {
        f"{name}.{field.encode_name}": get_args(field.type)
        for name, section in SECTIONS.items()
        for field in fields(section)
        if get_origin(field.type) is Literal
    }


def vary(visit: PageRequest) -> Response:
    opened = campaign_of(visit)
    version, world = opened.campaign.snapshot()
    now = {key: text for rows in setting_rows(world.rules).values() for key, text in rows.items()}
    orders = [
        with_variants(Order("setting", {"key": key, "value": text or '""'}), world, paths=False)
        for key, text in visit.edits(now).items()
    ]
    amend(opened, orders, version)
    return visit.go(f"{opened.url}settings")
