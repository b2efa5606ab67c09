"""Striking or correcting an old entry: everything since is played again with the same dice."""

import re
from collections.abc import Sequence
from contextlib import suppress
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from hitdice.campaign.entries import Entry, completed_entry
from hitdice.campaign.orders import Order
from hitdice.campaign.play import Question, Step, perform
from hitdice.campaign.state_rows import Rows, changed, reverse, world_of
from hitdice.dice import parse
from hitdice.engine import Choice, Chosen, Diverged, Event, Rolled, RollNeeded, Said
from hitdice.errors import Refused
from hitdice.rules.adventure.sheet_values import values
from hitdice.rules.core import ACTIONS, Creature, World, date, span

FURTHEST = 2_000
"""Entries back that a correction may reach."""
_PLAIN = re.compile(r"(?P<count>\d+)d(?P<sides>\d+)(?P<plus>[-+]\d+)?")


class Correction(Struct, frozen=True):
    """What a correction would come to."""

    line: str
    world: World
    revised: tuple[Entry, ...]
    notes: tuple[str, ...]
    """Later entries that no longer apply, or that turn out differently."""
    differences: tuple[str, ...]
    """How the table as it now stands would change."""
    deaths: tuple[str, ...]
    """Those, foes apart, who live now and then would not."""

    @property
    def lines(self) -> tuple[str, ...]:
        return (*self.notes, *(self.differences or ["The table stands as it did."]))


def correction(
    rows: Rows, history: Sequence[Entry], number: int, order: Order | None, seed: str
) -> Correction:
    """Put `order`, or nothing, in the place of an entry of the `history` that led to `rows`."""
    since = [each for each in history if each.number >= number and each.order]
    if not since or since[0].number != number or (since[0].void and not order):
        raise Refused(f"Entry {number} is not an action that stands among the last {FURTHEST:,}.")
    now = world_of(rows)
    for entry in reversed(since):
        rows = changed(rows, reverse(entry.change))
    world, revised, notes = world_of(rows), [], []
    for entry in since:
        first = entry.number == number
        again = order if first else entry.order and entry.order.but(rolls="")
        if entry.void and not first:
            continue
        for each in (again, *again.more) if again else ():
            if each.action not in ACTIONS:
                raise Refused(
                    f"Entry {entry.number} used {each.action}, a rule that is not loaded; "
                    "name the Python file that defines it with --rules."
                )
        try:
            if again is None:
                raise Refused("Struck out.")
            step, fresh = _replayed(world, again, entry.story, f"{seed}:{entry.number}")
        except Refused as refusal:
            if first and order:
                raise
            revised.append(replace(entry, void=str(refusal), change={}, public=()))
            if not first:
                notes.append(f"{entry.number}. {entry.line}: no longer applies. {refusal}")
            continue
        typed = again.but(real=False)
        revised.append(
            completed_entry(entry, rows, world, typed, step.world, step.story, step.verdict)
        )
        rows = changed(rows, revised[-1].change)
        world = world_of(rows)
        new = [each for each in _said(step.story) if each not in _said(entry.story)]
        if fresh or new:
            notes.append(f"{entry.number}. {again.line}: {' '.join([*fresh, *new])}")
    line = f"correct {number} {order.line}" if order else f"strike {number}"
    living = {each.name for each in now.creatures if each.alive and each.sheet.side != "foes"}
    deaths = tuple(each.name for each in world.creatures if each.name in living and not each.alive)
    differences = tuple(_differences(now, world))
    return Correction(line, world, tuple(revised), tuple(notes), differences, deaths)


def _said(story: Sequence[Event]) -> list[str]:
    """Its lines, less those that only give the time."""
    return [e.text for e in story if isinstance(e, Said) and not e.text.startswith("[Day ")]


def _replayed(
    world: World, order: Order, recorded: Sequence[Event], seed: str
) -> tuple[Step, list[str]]:
    """Play an order with the recorded rolls and choices wherever they fit, and name any new."""
    order = order.but(real=True)
    if not order.rolls and _agrees(order, recorded):
        with suppress(Diverged, Question):
            return perform(world, order, seed, recorded), []
    unused = [each for each in recorded if not isinstance(each, Said)]
    story: tuple[Event, ...] = ()
    fresh: list[str] = []
    while True:
        try:
            return perform(world, order, seed, story), fresh
        except Question as question:
            order, story, need = question.order, question.story, question.need
        if old := next((each for each in unused if _fits(each, need)), None):
            unused.remove(old)
            same = (
                replace(old, why=need.why)
                if isinstance(old, Rolled) and isinstance(need, RollNeeded)
                else old
            )
            story += (same,)
        elif isinstance(need, RollNeeded) and (again := _refitted(unused, need, seed)):
            story += (again,)
        elif isinstance(need, Choice):
            answer = need.advice if need.advised else need.options[0]
            story += (Chosen(need.question, need.name, str(answer), need.by),)
            fresh.append(f"New choice, as advised: {need.question} {answer}.")
        else:
            order = order.but(rolls="?")
            fresh.append(f"New roll: {need}.")


def _agrees(order: Order, recorded: Sequence[Event]) -> bool:
    """Whether the order's own answers are the ones that were recorded."""
    chosen = [each for each in recorded if isinstance(each, Chosen)]
    return all(order.answers.get(each.name, each.answer) == each.answer for each in chosen)


def _fits(old: Rolled | Chosen, need: Choice | RollNeeded) -> bool:
    if isinstance(old, Chosen):
        asked = isinstance(need, Choice) and (need.question, need.by) == (old.question, old.by)
        return asked and old.answer in map(str, getattr(need, "options", ()))
    if isinstance(need, Choice) or old.source == "average" or (need.faces and not old.faces):
        return False
    return (old.notation, old.by, _purpose(old.why)) == (need.notation, need.by, _purpose(need.why))


def _refitted(unused: list[Rolled | Chosen], need: RollNeeded, seed: str) -> Rolled | None:
    """An old roll's dice, taken from `unused`, under a corrected modifier or number of dice."""
    for old in unused:
        if not isinstance(old, Rolled) or old.source == "average":
            continue
        if (old.by, _purpose(old.why)) != (need.by, _purpose(need.why)):
            continue
        was, now = _PLAIN.fullmatch(old.notation), _PLAIN.fullmatch(need.notation)
        if not was or not now or was["sides"] != now["sides"]:
            continue
        if old.faces:
            shown, rng = list(old.faces), Random(seed)
            total, faces = parse(need.notation).throw(
                lambda sides: shown.pop(0) if shown else rng.randint(1, sides)  # noqa: B023
            )
        elif was["count"] == now["count"] and not need.faces:
            total, faces = old.total - int(was["plus"] or 0) + int(now["plus"] or 0), ()
        else:
            continue
        unused.remove(old)
        return replace(old, notation=need.notation, total=total, faces=tuple(faces), why=need.why)
    return None


def _purpose(why: str) -> str:
    """What a roll is for, less the number that it needed, which a correction may have moved."""
    return why.partition("(")[0]


def _differences(before: World, after: World) -> list[str]:
    old, new = ({each.name: _facts(each) for each in e.creatures} for e in (before, after))
    old["The table"], new["The table"] = _table(before), _table(after)
    lines = [f"{name} is no longer on the table." for name in old if name not in new]
    lines += [f"{name} is on the table." for name in new if name not in old]
    for name in (each for each in old if each in new and old[each] != new[each]):
        was, now = old[name], new[name]
        moved = (
            f"{k} {was.get(k) or 'none'} → {v or 'none'}" for k, v in now.items() if was.get(k) != v
        )
        lines.append(f"{name}: {'; '.join(moved)}.")
    return lines


def _facts(creature: Creature) -> dict[str, str]:
    """Its health as its card shows it, and the rest as its sheet does."""
    summary = creature.summary
    inner = {each.replace("_", "-") for each in creature.health.__struct_fields__}
    gauges = {e.label: f"{e.value}" + (f"/{e.most}" if e.most else "") for e in summary.gauges}
    marks = ", ".join(e.text + (f" ({span(e.left)})" if e.left else "") for e in summary.marks)
    sheet = {key: each for key, each in values(creature).items() if key not in {*inner, "death"}}
    health = {"health": summary.headline, **gauges, "state": marks}
    return health | sheet | {"pack": str(creature.pack)}


def _table(world: World) -> dict[str, str]:
    marks = filter(None, (each.describe(world) for each in world.ongoing))
    under_way = ", ".join(each.text for each in marks) or "nothing"
    facts = {"clock": date(world.clock), "stores": str(world.stores), "under way": under_way}
    return facts | {"house rules": world.house.own.json}
