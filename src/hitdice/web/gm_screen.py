"""The GM's screen, as the parts that change with the campaign."""

from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import Any

from markupsafe import Markup
from msgspec.structs import replace
from starlette.responses import Response

from hitdice.campaign import Entry, Question, read_line, risks
from hitdice.campaign.creature_cards import card, under_way
from hitdice.engine import Choice, Event
from hitdice.rules.core import Creature, World, action_named
from hitdice.rules.fight.lineup import Lineup
from hitdice.rules.fight.tactics import FightRules
from hitdice.web.card_actions import Offer, Shortcut, entrances, on_the_card, suited
from hitdice.web.live_updates import stream
from hitdice.web.open_campaigns import OpenCampaign, campaign_of, keys_of
from hitdice.web.pages import PageRequest, page, render
from hitdice.web.template_filters import label

LOG_ENTRIES = 30
RECAP_AFTER = timedelta(hours=12)
RECAP_REACH = 1_000
RECAP_NOTES = 5
SIDES = {"party": "The party", "foes": "Foes", "others": "Others"}
SHORTCUTS = ("fight", "parley", "rest party", "roll", "timer", "note")


def board(opened: OpenCampaign) -> str:
    version, world = opened.campaign.snapshot()
    questions, actions = opened.campaign.questions(), suited(world)
    panels = [(panel, each) for each in world.ongoing if (panel := each.panel(world))]
    acting = {row.creature for panel, _ in panels for row in panel.rows if row.current}
    cards: dict[str, list[Markup]] = {side: [] for side in SIDES}
    for each in sorted(world.creatures, key=lambda each: each.out):
        offered = on_the_card(world, each, actions)
        cards[each.sheet.side].append(
            _card(each, offered, entrances(world, each), each.name in acting)
        )
    undo, redo = opened.campaign.undoable()
    entries = opened.campaign.log(LOG_ENTRIES)[::-1]
    return render(
        "parts/board.html",
        version=version,
        world=world,
        sides=SIDES,
        cards=cards,
        panels=[
            (panel, [_button(world, line) for line in panel.lines], isinstance(of, Lineup))
            for panel, of in panels
        ],
        live_odds=world.rules[FightRules].live_odds,
        marks=under_way(world),
        shortcuts=SHORTCUTS,
        entries=entries,
        log=[_logged(e.number, e.line, e.clock, e.void, e.story, e.public) for e in entries],
        undo=undo,
        redo=redo,
        asked=_asked(questions[0]) if questions else None,
        waiting=len(questions) - 1,
    )


@lru_cache(maxsize=2048)
def _card(
    creature: Creature, offers: tuple[Offer, ...], shortcuts: tuple[Shortcut, ...], acting: bool
) -> Markup:
    return render(
        "parts/card.html", card=card(creature), offers=offers, shortcuts=shortcuts, acting=acting
    )


@lru_cache(maxsize=8 * LOG_ENTRIES)
def _logged(
    number: int, line: str, clock: int, void: str, story: tuple[Event, ...], public: tuple[str, ...]
) -> Markup:
    entry = Entry(number=number, line=line, clock=clock, void=void, story=story, public=public)
    return render("parts/logged.html", entry=entry)


def _button(world: World, line: str) -> tuple[str, str, bool]:
    """A panel's line, its label, and whether it is done at a tap without showing its form."""
    order = read_line(line)
    action = action_named(order.action)
    given = [world[each].name if each in world else each for each in order.args.values()]
    at_once = not given and (action.passes_time or not action.form.fields)
    return line, " ".join([label(action.name), *given]), at_once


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
    return stream(campaign_of(visit), board, lambda: keys.gm == key)


def hurt(world: World) -> list[Creature]:
    return [
        each
        for each in world.party
        if not (each.alive and each.system.hale(each))
        or any(held.helpless or held.modifier < 0 for held in each.conditions)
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
