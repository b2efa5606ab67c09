"""Who fights whom: a form's choice of party and foes, as a scenario."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from hitdice.errors import Refused
from hitdice.formats.bestiary.sources import read_source
from hitdice.formats.monster_plans import plans
from hitdice.formats.scenario.entries import Entry
from hitdice.formats.scenario.file import (
    CAMPAIGN,
    Row,
    Scenario,
    find_scenario,
    list_scenarios,
    with_key,
)
from hitdice.formats.scenario.from_campaign import only_those_asked_about
from hitdice.formats.scenario.monster_entries import monster_entry
from hitdice.formats.statlines import DIRECTIONS, AmbiguousAC
from hitdice.lab.request import LabRequest, kind_of
from hitdice.names import look_up, one_of
from hitdice.rules.core import DEFAULT_SYSTEM, World, by_the_book
from hitdice.rules.fight.encounters import Encounter
from hitdice.web.lab.attachments import unpacked, world_in
from hitdice.web.lab.fields import Given, career_fields, scenario_changes
from hitdice.web.open_campaigns import OpenCampaign, OpenCampaigns

PASTED = "pasted:"
IN_CAMPAIGN = "campaign:"
USUAL_PARTY = {"fight": "veterans", "expedition": "veterans", "career": "novices"}
"""For foes that come with none."""
LONGEST_PASTE = 6_000
"""An address has to hold it."""

Options = dict[str, list[tuple[str, str, str]]]
"""By group: each value, its label, and a sentence about it."""


Worlds = Mapping[str, Callable[[], World]]
"""By each campaign's name, a way to read it."""


def worlds(attached: str, campaigns: OpenCampaigns) -> Worlds:
    """Those that a link carries, or else the GM's own."""
    if attached:
        return {e: partial(world_in, rows) for e, rows in unpacked(attached).campaigns.items()}
    return {name: partial(_world_now, each) for name, each in campaigns.by_name().items()}


def _world_now(opened: OpenCampaign) -> World:
    return opened.campaign.world


def for_a_link(given: Given, request: LabRequest) -> dict[str, World]:
    """The part of a campaign that a request is about, by the campaign's name."""
    if not (request.campaign and request.scenario):
        return {}
    name = _campaign(given.get("party", "")) or _campaign(given["foes"]).partition("/")[0]
    saved = request.args["encounter"]
    return {name: only_those_asked_about(request.campaign, request.scenario, saved)}


def options(question: str, campaigns: Worlds) -> dict[str, Options]:
    """What can be chosen as the `party` and as the `foes`."""
    question = kind_of(question)
    known, fight = list_scenarios(), question == "fight"
    party: Options = {
        "Ready-made": [(e.name, e.name.capitalize(), e.about) for e in known if e.kind == "party"],
        "A campaign": [],
    }
    foes: Options = {
        "Ready-made": [(e.name, e.name.capitalize(), e.about) for e in known if e.kind == question]
    }
    for name in sorted(campaigns):
        with suppress(Refused):
            world, at = campaigns[name](), IN_CAMPAIGN + name
            if alive := [each.name for each in world.party if each.alive]:
                party["A campaign"].append((at, name, f"{', '.join(alive)}, as they stand now."))
            if fight:
                foes[f"From {name}"] = _foes_in(world, at)
    pasted = {"Your own": [(PASTED, "Name monsters, or paste stat lines…", "")]}
    return {"party": party | pasted, "foes": foes | pasted}


def _foes_in(world: World, at: str) -> list[tuple[str, str, str]]:
    to_fight = (each for each in world.all(Encounter) if each.waiting() or each.left_behind)
    saved = [(f"{at}/{e.name}", e.name, "A saved encounter.") for e in to_fight]
    present = [e.name for e in world.creatures if e.sheet.side == "foes" and not e.out]
    return ([(at, "The foes on the table", f"{', '.join(present)}.")] if present else []) + saved


def scenario_request(question: str, given: Given, campaigns: Worlds) -> LabRequest:
    asked, question = question, kind_of(question)
    party, foes = given.get("party", ""), given.get("foes", "")
    ours, (theirs, _, encounter) = _campaign(party), _campaign(foes).partition("/")
    if foes == PASTED and question == "fight":
        scenario = Scenario(foes=_pasted(given, "foes"))
    elif foes == PASTED:
        scenario = Scenario(encounters=tuple(Row((each,)) for each in _pasted(given, "foes")))
    elif not theirs:
        known = [each.name for each in list_scenarios() if each.kind == question]
        scenario = find_scenario(one_of(question, foes, known), paths=False)
    elif question == "fight":
        scenario = Scenario()
    else:
        raise Refused("An expedition's foes are a ready-made dungeon, or pasted stat lines.")
    if ours and theirs and ours != theirs:
        raise Refused(f"The party is from {ours} and the foes from {theirs}; use one campaign.")
    if party == PASTED:
        scenario = replace(scenario, party=_pasted(given, "party"), title="")
    elif party:
        scenario = with_key(scenario, "party", CAMPAIGN if ours else party, None)
        against = encounter or ("the foes on the table" if theirs else f"the {foes}")
        title = "" if foes == PASTED else f"{ours or f'The {party}'} against {against}"
        scenario = replace(scenario, title=title)
    elif scenario.party is None and not theirs:
        scenario = with_key(scenario, "party", USUAL_PARTY[asked], None)
    name = ours or theirs
    own = {name: given.get(name, "") for name in career_fields(asked)}
    return LabRequest(
        asked,
        {"encounter": encounter} | own,
        scenario_changes(asked, given),
        scenario=scenario,
        campaign=look_up("campaign", name, campaigns)() if name else None,
    )


def _campaign(value: str) -> str:
    return value.removeprefix(IN_CAMPAIGN) if value.startswith(IN_CAMPAIGN) else ""


def _pasted(given: Given, side: str) -> tuple[Entry, ...]:
    text = given.get(f"{side}_lines", "")
    if len(text) > LONGEST_PASTE:
        raise Refused(
            f"Paste at most {LONGEST_PASTE:,} characters for the {side}, not {len(text):,}."
        )
    try:
        ac = DIRECTIONS.get(given.get(f"{side}_ac", ""))
        monsters = read_source(text, ac=ac, rooms=False).monsters
    except AmbiguousAC:
        raise Refused(
            f"An armour class among the {side} could run either way; choose which, under the lines."
        ) from None
    # Read once, by the book, so that every case of a comparison meets the same creatures.
    return tuple(map(monster_entry, plans(monsters, by_the_book(DEFAULT_SYSTEM))))
