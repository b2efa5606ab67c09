"""An action's form, drawn from the register, and its odds while it is filled in."""

from contextlib import suppress
from typing import Any

from starlette.responses import Response

from hitdice.campaign import Entry, Order, read_order
from hitdice.campaign.orders import order_from, split_line
from hitdice.errors import Refused
from hitdice.formats.reference import by_book
from hitdice.formats.variants import with_variants
from hitdice.rules.core import ACTIONS, Action, Field, World, action_named
from hitdice.rules.core.forms import EDGE
from hitdice.web.offers import offers, suited
from hitdice.web.pages import Visit, page
from hitdice.web.shelf import table_of

MEMORY = 60
"""Entries back in which a form looks for whom this creature last did this to."""
QUICK = {
    "dice": (*map(str, range(1, 13)), "1d4", "1d6", "1d8", "1d10", "2d6", "3d6"),
    "duration": ("1 round", "1 turn", "1 hour", "1 day", "1 week", "4 weeks"),
}


def words_of(line: str) -> list[str]:
    """A typed line, less the words that only a terminal needs."""
    words = split_line(line)
    for lead in ("hitdice", "do"):
        words = words[1:] if words[:1] == [lead] else words
    return words


def order_of(visit: Visit, world: World) -> Order:
    """What a form or a typed line asks for. The page's own fields begin with `_`."""
    if "_line" in visit.given:
        order = read_order(words_of(visit["_line"]))
    else:
        order = order_from(action_named(visit["_action"]), visit.given)
    pressed = {each: True for each in ("real", "wait", "overrule", "yes") if visit[f"_{each}"]}
    return with_variants(order.but(**pressed), world, paths=False)


def menu(visit: Visit) -> Response:
    """Everything that a creature can do, or else every action there is."""
    world = table_of(visit).campaign.world
    if not visit["who"]:
        return page("parts/menu.html", books=by_book(ACTIONS[each] for each in suited(world)))
    who = world[visit["who"]]
    offered = [(each, ACTIONS[each.action]) for each in offers(world, who, suited(world))]
    offered.sort(key=lambda each: bool(each[0].barred))
    return page("parts/offers.html", who=who, offers=offered)


def form(visit: Visit) -> Response:
    campaign = table_of(visit).campaign
    world, order = campaign.world, read_order(words_of(visit["line"]))
    action, given, who = action_named(order.action), dict(order.args), visit["who"]
    if who:
        given[action.about] = who
    fields = [each for each in action.form.fields.values() if each not in EDGE]
    first = [e for e in fields if e.required or e.positional or e.name in given]
    rest = [each for each in fields if each not in first]
    # A few options of a roll wait out of sight; a form that is mostly options shows them.
    edge = [each for each in EDGE if each.name in action.form.fields]
    folded = bool(first) and (len(first) > 1 or bool(edge)) and len(rest) <= 4
    guessed = _as_last_time(world, action, who, campaign.log(MEMORY)) if who else {}
    return page(
        "parts/slate.html",
        action=action,
        who=who,
        order=order,
        shown=[_control(world, e, given, guessed) for e in (first if folded else fields)],
        folded=[_control(world, each, given, {}) for each in rest if folded],
        edge=[_control(world, e, given, {}) for e in edge],
    )


def _as_last_time(world: World, action: Action, who: str, log: list[Entry]) -> dict[str, str]:
    orders = (each.order for each in reversed(log) if each.order)
    same = (e.args for e in orders if e.action == action.name and e.args.get(action.about) == who)
    standing = {each.name for each in world.creatures if not each.out}
    return {name: text for name, text in next(same, {}).items() if text in standing}


def _control(
    world: World, field: Field, given: dict[str, str], guessed: dict[str, str]
) -> dict[str, Any]:
    guess = field.required and field.name not in given and field.name in guessed
    value = guessed[field.name] if guess else given.get(field.name, "")
    picked: list[str] = []
    if field.kind in ("creature", "group") and value:
        with suppress(Refused):
            picked = [each.name for each in world.group(value)]
    present = [e for e in world.creatures if e.in_party or not e.out or e.name in picked]
    words = [*field.options, *(field.among.words(world.rules) if field.among else ())]
    if field.among and field.among.creatures:
        words += [each.name for each in present]
    sides: dict[str, list[str]] = {}
    for each in present:
        if isinstance(each.health, field.state or object):
            sides.setdefault(each.sheet.side, []).append(each.name)
    # An attacker's own side is the last place to look for a target.
    attacker = given.get("attackers") or given.get("attacker") or ""
    last = world[attacker].sheet.side if "target" in field.name and attacker in world else ""
    return {
        "field": field,
        "value": value,
        "picked": picked,
        "guess": guess,
        "words": words,
        "quick": QUICK.get(field.kind, ()) if field.required else (),
        "sides": sorted(sides.items(), key=lambda each: (each[0] == last, each[0] != "party")),
    }
