"""Who fights whom: a form's choice of party and foes, as a scenario."""

from contextlib import suppress
from typing import Any

import msgspec

from hitdice.errors import Refused
from hitdice.formats.monster_orders import monster_args
from hitdice.formats.scenario.file import CAMPAIGN, list_scenarios
from hitdice.formats.statlines import AmbiguousAC, Direction, read_monsters
from hitdice.formats.text import read_text
from hitdice.formats.toml import parse_toml
from hitdice.names import look_up
from hitdice.rules.core import DEFAULT_SYSTEM, World, by_the_book
from hitdice.rules.fight.encounters import Encounter
from hitdice.web.lab.fields import scenario_changes
from hitdice.web.lab.study import Given, Subject
from hitdice.web.open_campaigns import OpenCampaigns

PASTED = "pasted:"
IN_CAMPAIGN = "campaign:"
LONGEST_PASTE = 6_000
"""An address has to hold it."""
_DIRECTIONS: dict[str, Direction] = {"ascending": "ascending", "descending": "descending"}

Options = dict[str, list[tuple[str, str, str]]]
"""By group: each value, its label, and a sentence about it."""


def options(question: str, campaigns: OpenCampaigns) -> dict[str, Options]:
    """What can be chosen as the `party` and as the `foes`."""
    known, fight = list_scenarios(), question == "fight"
    party: Options = {
        "Ready-made": [(e.name, e.name.capitalize(), e.about) for e in known if e.kind == "party"],
        "A campaign": [],
    }
    foes: Options = {
        "Ready-made": [(e.name, e.name.capitalize(), e.about) for e in known if e.kind == question]
    }
    for name, opened in sorted(campaigns.by_name().items()):
        with suppress(Refused):
            world, at = opened.campaign.world, IN_CAMPAIGN + name
            if alive := [each.name for each in world.party if each.alive]:
                party["A campaign"].append((at, name, f"{', '.join(alive)}, as they stand now."))
            if fight:
                foes[f"From {name}"] = _foes_in(world, at)
    pasted = {"Your own": [(PASTED, "Paste stat lines…", "")]}
    return {"party": party | pasted, "foes": foes | pasted}


def _foes_in(world: World, at: str) -> list[tuple[str, str, str]]:
    saved = [(f"{at}/{e.name}", e.name, "A saved encounter.") for e in world.all(Encounter)]
    present = [e.name for e in world.creatures if e.sheet.side == "foes" and not e.out]
    return ([(at, "The foes on the table", f"{', '.join(present)}.")] if present else []) + saved


def scenario_subject(question: str, given: Given, campaigns: OpenCampaigns) -> Subject:
    party, foes = given.get("party", ""), given.get("foes", "")
    ours, (theirs, _, encounter) = _campaign(party), _campaign(foes).partition("/")
    keys: dict[str, Any] = {}
    readings: list[str] = []
    against = encounter or "the foes on the table"
    if foes == PASTED:
        entries = _pasted(given, "foes", readings)
        keys["foes" if question == "fight" else "encounters"] = entries
        against = _named(entries)
    elif not theirs:
        known = {each.name: each for each in list_scenarios() if each.kind == question}
        found = look_up(question, foes, known)
        keys = parse_toml(read_text(found.path), found.name)
        keys, against = {key.lower(): value for key, value in keys.items()}, f"the {found.name}"
        keys.setdefault("title", found.name)
    elif question != "fight":
        raise Refused("An expedition's foes are a ready-made dungeon, or pasted stat lines.")
    if ours and theirs and ours != theirs:
        raise Refused(f"The party is from {ours} and the foes from {theirs}; use one campaign.")
    if party and party != keys.get("party"):
        keys["party"], who = CAMPAIGN if ours else party, ours or f"The {party}"
        if party == PASTED:
            keys["party"] = _pasted(given, "party", readings)
            who = _named(keys["party"])
        keys["title"] = f"{who} against {against}"
    if "party" not in keys:
        raise Refused("Those foes come with no party; choose one.")
    name = ours or theirs
    world = look_up("campaign", name, campaigns.by_name()).campaign.world if name else None
    args = (("encounter", encounter),) if encounter else ()
    text = msgspec.toml.encode(keys).decode()
    return Subject(args, scenario_changes(question, given), text, world, tuple(readings))


def _campaign(value: str) -> str:
    return value.removeprefix(IN_CAMPAIGN) if value.startswith(IN_CAMPAIGN) else ""


def _pasted(given: Given, side: str, readings: list[str]) -> list[dict[str, str]]:
    text = given.get(f"{side}_lines", "")
    if len(text) > LONGEST_PASTE:
        raise Refused(f"Paste at most {LONGEST_PASTE:,} characters for the {side}.")
    try:
        monsters = read_monsters(text, ac=_DIRECTIONS.get(given.get(f"{side}_ac", "")))
    except AmbiguousAC:
        raise Refused(
            f"An armour class among the {side} could run either way; choose which, under the lines."
        ) from None
    # Read once, by the book, so that every case of a comparison meets the same creatures.
    entries = [monster_args(each, by_the_book(DEFAULT_SYSTEM)) for each in monsters]
    for entry in entries:
        unplayed = entry.pop("notes", "")
        told = ", ".join(f"{k} {v}" for k, v in entry.items() if k not in ("name", "scores"))
        readings.append(f"{entry['name']}: {told}." + (unplayed and f" Not played: {unplayed}."))
    return entries


def _named(entries: list[dict[str, str]]) -> str:
    names = [
        each["name"] + (f" ×{each['count']}" if each.get("count", "1") != "1" else "")
        for each in entries
    ]
    if len(names) > 3:
        return f"{', '.join(names[:2])} and others"
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))
