"""The GM's screen, as the parts that change with the campaign."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from functools import lru_cache, partial
from typing import Any, NamedTuple

from markupsafe import Markup
from msgspec.structs import replace
from starlette.responses import Response

from hitdice.campaign import Entry, Order, Question, read_line, risks
from hitdice.campaign.creature_cards import card, under_way
from hitdice.engine import Choice, Event
from hitdice.rules.adventure.spoils import HOME, defeated, fled_foes
from hitdice.rules.adventure.town_tables import Town
from hitdice.rules.core import (
    RATIONS,
    SUPPLIES,
    Creature,
    Item,
    Ongoing,
    Pack,
    Panel,
    Shortcut,
    World,
    action_named,
)
from hitdice.rules.core.task import tasks_of
from hitdice.rules.core.world import Underground
from hitdice.rules.fight.lineup import Lineup
from hitdice.rules.fight.tactics import FightRules
from hitdice.web import host
from hitdice.web.alerts import alerts
from hitdice.web.card_actions import Offer, entrances, on_the_card, suited
from hitdice.web.open_campaigns import OpenCampaign, campaign_of, keys_of
from hitdice.web.pages import PageRequest, page, render
from hitdice.web.template_filters import label

LOG_ENTRIES = 30
RECAP_AFTER = timedelta(hours=12)
RECAP_REACH = 1_000
RECAP_NOTES = 5
SIDES = {"party": "The party", "foes": "Foes", "others": "Others"}
WATCHED = (SUPPLIES, RATIONS, "torches", "oil")
TEND = Shortcut("Tend", "tend", at_once=True)
BETWEEN_FIGHTS = (
    Shortcut("Fight", "fight"),
    Shortcut("Parley", "parley"),
    Shortcut("Night’s rest", "rest party --wait", at_once=True),
    Shortcut("Rest", "rest party"),
    Shortcut("Loot", "loot"),
)
ABOVE_GROUND = (Shortcut("Explore", "explore", at_once=True), Shortcut("Journey", "journey"))
ALWAYS = tuple(Shortcut(each.title(), each) for each in ("light", "roll", "timer", "note"))


class _Shown(NamedTuple):
    panel: Panel
    kind: str
    buttons: list[Shortcut]


def board(opened: OpenCampaign) -> str:
    version, world = opened.campaign.snapshot()
    questions, actions = opened.campaign.questions(), suited(world)
    panels = [(panel, each) for each in world.ongoing if (panel := each.panel(world))]
    panels.sort(key=lambda each: -each[0].urgency)
    acting = {row.creature for panel, _ in panels for row in panel.rows if row.current}
    cards: dict[str, list[Markup]] = {side: [] for side in SIDES}
    fled = _fled(world)
    for each in sorted((e for e in world.creatures if e.name not in fled), key=lambda e: e.out):
        offered, tasks = on_the_card(world, each, actions), tasks_of(world, each)
        drawn = _card(each, tasks, offered, entrances(world, each), each.name in acting)
        cards[each.sheet.side].append(drawn)
    undo, redo = opened.campaign.undoable()
    entries = opened.campaign.log(LOG_ENTRIES)[::-1]
    return render(
        "parts/board.html",
        version=version,
        world=world,
        sides=SIDES,
        cards=cards,
        fled=fled,
        roll_up=Order("add", {"quick": "yes", "gold": world.rules[Town].starting_gp}).line,
        panels=[
            _Shown(panel, type(of).__name__, [*panel.shortcuts, *_buttons(world, panel)])
            for panel, of in panels
        ],
        alerts=alerts(world, entries),
        carried=_stock(world.stores, *(each.pack for each in world.party if each.alive)),
        live_odds=world.rules[FightRules].live_odds,
        marks=[each for each in under_way(world) if not each.is_vital],
        shortcuts=_shortcuts(world, panels),
        entries=entries,
        log=[_logged(e.number, e.line, e.clock, e.void, e.story, e.public) for e in entries],
        undo=undo,
        redo=redo,
        asked=_asked(questions[0]) if questions else None,
        waiting=len(questions) - 1,
    )


@lru_cache(maxsize=2048)
def _card(
    creature: Creature,
    tasks: frozenset[str],
    offers: tuple[Offer, ...],
    shortcuts: tuple[Shortcut, ...],
    acting: bool,
) -> Markup:
    seen = {"card": card(creature, tasks), "stock": _stock(creature.pack)}
    return render("parts/card.html", offers=offers, shortcuts=shortcuts, acting=acting, **seen)


def _fled(world: World) -> list[str]:
    fight = world.first(Lineup)
    gone = (world[e.name] for e in (fight.order if fight else ()) if e.gone and e.side == "foes")
    running = (each for each in gone if not each.condition("charmed"))
    return list(dict.fromkeys(each.name for each in (*fled_foes(world), *running)))


def _stock(*packs: Pack) -> list[Item]:
    """What a party lives on, and a GM must watch run down."""
    counts = ((name, sum(pack.count(name) for pack in packs)) for name in WATCHED)
    return [Item(name, count) for name, count in counts if count]


def _shortcuts(world: World, panels: list[tuple[Panel, Ongoing]]) -> list[Shortcut]:
    """Those that fit the moment, and that no panel has."""
    if world.first(Lineup):
        return list(ALWAYS)
    tending = [TEND] if any(each.standing for each in world.party) and hurt(world) else []
    fitting = (
        *tending,
        *([HOME] if defeated(world) else []),
        *BETWEEN_FIGHTS,
        *(() if world.first(Underground) else ABOVE_GROUND),
    )
    drawn = {each.line for panel, _ in panels for each in panel.shortcuts}
    return [each for each in (*fitting, *ALWAYS) if each.line not in drawn]


@lru_cache(maxsize=8 * LOG_ENTRIES)
def _logged(
    number: int, line: str, clock: int, void: str, story: tuple[Event, ...], public: tuple[str, ...]
) -> Markup:
    entry = Entry(number=number, line=line, clock=clock, void=void, story=story, public=public)
    return render("parts/logged.html", entry=entry)


def _buttons(world: World, panel: Panel) -> Iterator[Shortcut]:
    for line in panel.lines:
        order = read_line(line)
        action = action_named(order.action)
        given = [world[each].name if each in world else each for each in order.args.values()]
        at_once = not given and (action.passes_time or not action.form.fields)
        yield Shortcut(" ".join([label(action.name), *given]), line, at_once)


def _asked(question: Question) -> dict[str, Any]:
    choosing = isinstance(question.need, Choice)
    options = risks(question)
    perilous = any(fate.harmed for each in options for fate in each.preview.fates)
    return {"question": question, "choosing": choosing, "risks": options, "perilous": perilous}


def screen(visit: PageRequest) -> Response:
    opened = campaign_of(visit)
    world, latest = opened.campaign.world, opened.campaign.log(1, undone=True)
    away = datetime.now(UTC) - datetime.fromisoformat(latest[0].written) if latest else timedelta()
    recap = None
    if away > RECAP_AFTER or "recap" in visit.given:
        recap = _recap(world, opened.campaign.log(RECAP_REACH), away)
    return page("screen.html", opened=opened, board=opened.drawn(board), recap=recap)


def events(visit: PageRequest) -> Response:
    keys = keys_of(visit)
    key = keys.gm
    return host.stream(partial(campaign_of(visit).drawn, board), lambda: keys.gm == key)


def hurt(world: World) -> list[Creature]:
    return [
        each
        for each in world.party
        if each.alive
        and (
            not each.system.hale(each) or any(e.helpless or e.modifier < 0 for e in each.conditions)
        )
    ]


def _recap(world: World, entries: list[Entry], away: timedelta) -> dict[str, Any]:
    notes = [e for e in entries if e.order and e.order.action == "note" and not e.void]
    countdowns = [
        replace(mark, text=f"{each.name}: {mark.text}")
        for each in world.party
        for mark in card(each).marks
        if mark.left and each.alive
    ]
    return {
        "away": int(away.total_seconds()) // 3600 * 3600,
        "clock": world.clock,
        "hurt": [card(each) for each in hurt(world)],
        "due": sorted([*under_way(world), *countdowns], key=lambda e: (e.left is None, e.left)),
        "notes": notes[-RECAP_NOTES:],
    }
