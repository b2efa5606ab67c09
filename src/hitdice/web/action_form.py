"""An action's form, drawn from the register, and its odds while it is filled in."""

import re
from contextlib import suppress
from typing import Any

from msgspec.structs import replace
from starlette.responses import Response

from hitdice.campaign import Entry, Order, read_order
from hitdice.campaign.orders import order_from
from hitdice.dice import parse
from hitdice.errors import Refused
from hitdice.formats.reference import by_book
from hitdice.formats.variants import with_variants
from hitdice.forms.words import split_line
from hitdice.rules.core import ACTIONS, Action, Creature, Field, World, action_named, moves_of
from hitdice.rules.core.game_forms import EDGE
from hitdice.rules.fight.encounters import Encounter
from hitdice.web.card_actions import is_rare, offers, shortcuts_for, suited
from hitdice.web.open_campaigns import campaign_of
from hitdice.web.pages import PageRequest, page

MEMORY = 60
"""Entries back in which a form looks for whom this creature last did this to."""
QUICK = {
    "dice": (*map(str, range(1, 13)), "1d4", "1d6", "1d8", "1d10", "2d6", "3d6"),
    "duration": ("1 round", "1 turn", "1 hour", "1 day", "1 week", "4 weeks"),
}
OWN_QUICK = {
    ("downtime", "time"): ("1 day", "3 days", "1 week", "2 weeks", "4 weeks"),
    ("journey", "days"): tuple("1234567"),
    ("explore", "turns"): ("1", "2", "3", "6", "12"),
    ("award", "xp"): ("100", "250", "500", "1000", "2500"),
    ("parley", "resistance"): tuple("123456789"),
}
UP_FRONT = {
    "add": (
        "class",
        "quick",
        "level",
        "scores",
        "armour",
        "shield",
        "attacks",
        "spells",
        "medical",
    ),
    "loot": ("worth",),
    "parley": ("approach", "score"),
    "argue": ("tactic", "approach"),
}
"""The options of a long form that are usually wanted. Its others wait out of sight."""
QUICK_ADD = ("class", "medical", "retainer-of")
MOST_WORDS, MOST_OPTIONAL_WORDS = 24, 8
"""Up to so many, a field's words are buttons."""
MOST_LISTED = 80


def words_of(line: str) -> list[str]:
    """A typed line, less the words that only a terminal needs."""
    words = split_line(line)
    for lead in ("hitdice", "do"):
        words = words[1:] if words[:1] == [lead] else words
    return words


def _typed_order(line: str) -> Order:
    """The order that a line gives. Dice by themselves mean `roll`."""
    with suppress(Refused):
        if re.match(r"\s*(\d*d([\d%{]|f\b)|/r(oll)? |(max|min)\()", line, re.I) and parse(line):
            return Order("roll", {"notation": line.strip()})
    words = words_of(line)
    if words[:1] == ["add"] and {"--monster", "--stats"} & {e.partition("=")[0] for e in words}:
        raise Refused("In the browser, monsters are named or pasted on the Monsters page.")
    return read_order(words)


def order_of(visit: PageRequest, world: World) -> Order:
    """What a form or a typed line asks for. The page's own fields begin with `_`."""
    if "_line" in visit.given:
        order = _typed_order(visit["_line"])
    else:
        order = order_from(action_named(visit["_action"]), visit.given)
    pressed = {each: True for each in ("real", "wait", "overrule", "yes") if visit[f"_{each}"]}
    return with_variants(order.but(**pressed), world, paths=False)


def menu(visit: PageRequest) -> Response:
    """Everything that a creature can do, or else every action there is."""
    world = campaign_of(visit).campaign.world
    rare = [each for each in suited(world) if is_rare(world, each)]
    if not visit["who"]:
        usual = by_book(ACTIONS[each] for each in suited(world) if each not in rare)
        return page("parts/menu.html", books=usual, rare=[ACTIONS[each] for each in rare])
    who = world[visit["who"]]
    usual_names = tuple(each for each in suited(world) if each not in rare)
    offered = [(each, ACTIONS[each.action]) for each in offers(world, who, usual_names)]
    offered.sort(key=lambda each: bool(each[0].barred))
    return page("parts/offers.html", who=who, offers=offered, shortcuts=shortcuts_for(world, who))


def form(visit: PageRequest) -> Response:
    campaign = campaign_of(visit).campaign
    world, order = campaign.world, read_order(words_of(visit["line"]))
    action, given, who = action_named(order.action), dict(order.args), visit["who"]
    if who:
        given[action.role(world[who])] = who
    fields = [each for each in action.form.fields.values() if each not in EDGE]
    usual = QUICK_ADD if "quick" in given else UP_FRONT.get(action.name, ())
    first = [e for e in fields if e.required or e.positional or e.name in (*given, *usual)]
    rest = [each for each in fields if each not in first]
    # A few options of a roll wait out of sight; a form that is mostly options shows them.
    edge = [each for each in EDGE if each.name in action.form.fields]
    folded = bool(usual or (first and (first[1:] or edge) and len(rest) <= 4))
    guessed = _as_last_time(world, action, who, campaign.log(MEMORY)) if who else {}
    shown = [_control(world, e, given, guessed) for e in (first if folded else fields)]
    return page(
        "parts/action-form.html",
        action=action,
        who=who,
        order=order,
        shown=[e | {"quick": _quick(action, e)} for e in shown],
        folded=[_control(world, each, given, {}) for each in rest if folded],
        edge=[_control(world, e, given, {}) for e in edge],
    )


def _quick(action: Action, control: dict[str, Any]) -> tuple[str, ...]:
    """What a tap can fill a field with, to spare the keyboard."""
    field, words = control["field"], control["words"]
    if own := OWN_QUICK.get((action.name, field.name)):
        return own
    if field.required and field.kind in QUICK:
        return QUICK[field.kind]
    if field.name == "class" or (field.among and field.among.several):
        return tuple(words[:MOST_LISTED])
    most = MOST_WORDS if field.required or field.positional else MOST_OPTIONAL_WORDS
    return tuple(words) if len(words) <= most and not control["value"] else ()


def _own_words(owner: Creature, field: str, known: list[str]) -> list[str]:
    """The moves that a creature has now, or the spells among them, in its mind or on a scroll."""
    moves = list(dict.fromkeys(each.name for each in moves_of(owner)))
    if field == "move":
        return moves
    spells = dict.fromkeys((*owner.sheet.spells, *known))
    return [each for each in spells if each in moves or f"scroll of {each}" in moves]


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
    if field.kind == "text" and field.name == "target" and value:
        # A panel's button has picked someone, so the help on typing a name is of no use.
        field = replace(field, kind="creature", required=True, help="")
    picked: list[str] = []
    if field.kind in ("creature", "group") and value:
        with suppress(Refused):
            picked = [each.name for each in world.group(value)]
    present = [e for e in world.creatures if e.in_party or not e.out or e.name in picked]
    words = [*field.options, *(field.among.words(world.rules) if field.among else ())]
    owner = given.get("by") or given.get("caster") or ""
    if field.name in ("move", "spell") and owner in world:
        words = _own_words(world[owner], field.name, words)
    if field.among and field.among.creatures:
        words += [e.name for e in present if not (field.name == "against" and e.in_party)]
    if field.name == "in":
        words = [each.name for each in world.all(Encounter) if each.barred]
    label = field.among and field.among.label
    sides: dict[str, list[str]] = {}
    for each in present:
        mute = field.name in ("speaker", "listener", "attackers") and not each.alive
        if isinstance(each.health, field.state or object) and (each.name in picked or not mute):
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
        "labels": {each: label(world.rules, each) for each in words} if label else {},
        "quick": (),
        "sides": sorted(sides.items(), key=lambda each: (each[0] == last, each[0] != "party")),
    }
