"""Copying a variant, changing it in a form, and keeping it in the user's own folder."""

import re
from pathlib import Path
from urllib.parse import urlencode

from starlette.responses import Response

from hitdice import home
from hitdice.errors import Refused
from hitdice.formats.reference import settings_rows
from hitdice.formats.setting_help import setting_helps
from hitdice.formats.text import read_text, visible
from hitdice.formats.variants import (
    COPIED,
    Listed,
    find_variant,
    house_of,
    list_variants,
    parse_variant,
    variant_text,
)
from hitdice.names import fold, look_up
from hitdice.rules.core import Variant, by_the_book, systems, vary
from hitdice.web.campaigns import about_system
from hitdice.web.pages import PageRequest, page
from hitdice.web.rules import extensible_tables, setting_choices, setting_rows, setting_tables

# What every file system takes, and no list of names splits.
_NAME = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)$)[^\W_][\w -]{0,39}", re.I)


def listing(visit: PageRequest) -> Response:
    known = list_variants()
    about = {name: about_system(each) for name, each in systems().items()}
    variants = {e.name: find_variant(e.name, paths=False) for e in known if e.usable}
    return page(
        "lab/variants.html",
        known=known,
        about=about,
        variants=variants,
        changes={
            e.name: _changes(variants[e.name], variants.get(e.parent)) for e in known if e.usable
        },
        saved=visit["saved"] if visit["saved"] in variants else "",
        removed=visit["removed"] if visit["removed"] in _removed_files() else "",
        folder=home.folder("variants"),
    )


def _removed_files() -> list[str]:
    return [each.name for each in home.folder("variants").glob("*.removed*")]


def _changes(variant: Variant, parent: Variant | None) -> dict[str, str]:
    book = settings_rows(parent.rules if parent else by_the_book(variant.based_on))
    return {
        key.strip('"'): text
        for section, rows in settings_rows(variant.rules).items()
        for key, text in rows.items()
        if book[section].get(key) != text
    }


def form(visit: PageRequest) -> Response:
    source = look_up("health system or variant", visit["from"], _by_name())
    variant = find_variant(source.name, paths=False)
    rows, own = setting_rows(variant.rules), variant.based_on
    names = [own, *(e for e in rows if e != own and (e not in systems() or e in variant.changes))]
    sections = {name: rows[name] for name in names if rows[name]}
    return page(
        "lab/variant.html",
        source=source,
        editing=source.source == "yours" and bool(visit["edit"]),
        has_comments=_has_comments(source),
        sections=sections,
        tables=setting_tables(sections),
        book=setting_rows(by_the_book(own)),
        choices=setting_choices(),
        helps=setting_helps(),
        extensible=extensible_tables(),
    )


def _by_name() -> dict[str, Listed]:
    return {each.name: each for each in list_variants()}


def save(visit: PageRequest) -> Response:
    name = " ".join(visit["name"].split())
    if not _NAME.fullmatch(name):
        raise Refused("A variant's name is its file's too: up to 40 letters, digits and spaces.")
    source = find_variant(visit["from"], paths=False)
    now = {key: text for rows in setting_rows(source.rules).values() for key, text in rows.items()}
    changes = visit.edits(now)
    about = " ".join(visible(visit["about"]).split())
    listed = look_up("health system or variant", visit["from"], _by_name())
    is_edit = bool(visit["edit"]) and fold(name) == fold(listed.name)
    parent = listed.parent if is_edit else listed.name
    text = f"# {about or f'Based on {parent}.'}\n{COPIED}{parent}\n"
    text += variant_text(vary(source, changes))
    path, replacing = _place(
        name, bool(visit["replace"]) or (is_edit and not _has_comments(listed))
    )
    house_of(parse_variant(text, name))  # Only what reads back is saved.
    _write(path, text, replacing)
    return visit.go("/lab/variants?" + urlencode({"saved": path.name.partition(".")[0]}))


def remove(visit: PageRequest) -> Response:
    own = {e.name: e.path for e in list_variants() if e.source == "yours" and e.path}
    kept = home.remove(look_up("variant of your own called", visit["name"], own))
    return visit.go("/lab/variants?" + urlencode({"removed": kept.name}))


def _has_comments(variant: Listed) -> bool:
    """Any but those that the form keeps."""
    lines = read_text(variant.path).lstrip().splitlines()[1:] if variant.path else []
    return any("#" in each and not each.startswith(COPIED) for each in lines)


def _place(name: str, replace: bool) -> tuple[Path, bool]:
    """Its file, and whether one is there already."""
    taken = next((each for each in list_variants() if fold(each.name) == fold(name)), None)
    if not taken:
        return home.folder("variants") / f"{name}.toml", False
    if taken.source != "yours" or not taken.path:
        raise Refused(f"{taken.name} comes with hitdice; give yours another name.")
    if not replace:
        raise Refused(f"You already have {taken.name}; choose another name, or tick Replace.")
    return taken.path, True


def _write(path: Path, text: str, replacing: bool) -> None:
    # The old file stays whole until the new one is.
    fresh = path.with_name(f".{path.name}") if replacing else path
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with fresh.open("w" if replacing else "x", encoding="utf-8") as file:
            file.write(text)
        fresh.replace(path)
    except OSError as error:
        raise Refused(f"{path} cannot be written: {error.strerror}.") from None
