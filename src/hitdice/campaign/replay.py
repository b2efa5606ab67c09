"""Playing an entry again in a changed world, with its recorded dice and choices where they fit."""

import re
from collections.abc import Sequence
from contextlib import suppress
from random import Random

from msgspec.structs import replace

from hitdice.campaign.entries import Entry
from hitdice.campaign.orders import Order
from hitdice.campaign.perform_order import Question, Step, perform
from hitdice.campaign.who_acted import acts_of, with_same_actors
from hitdice.dice import parse
from hitdice.engine import Choice, Chosen, Diverged, Event, Rolled, RollNeeded, Said
from hitdice.engine.choices import advice_or_first
from hitdice.errors import Refused
from hitdice.rules.core import World

_PLAIN = re.compile(r"(?P<count>\d+)d(?P<sides>\d+)(?P<plus>[-+]\d+)?")


class Replay:
    """One playing of an entry."""

    def __init__(self, entry: Entry, seed: str) -> None:
        self.entry, self.seed = entry, seed
        self.unused = [each for each in (*entry.story, *entry.spare) if not isinstance(each, Said)]
        self.notes: list[str] = []
        """Each roll or choice that had to be made afresh, and each act that no longer applies."""

    def same_acts(self, world: World, order: Order) -> Step:
        """Play the entry's order, but only so that the same creatures act on the same targets."""
        acts, recorded = self.entry.acts, list(self.unused)
        if not acts:
            return self.play(world, order)
        # The order itself tells the same story, with its rolls for targets, where it still can.
        named = with_same_actors(order, order, acts)
        for each in [order] if named == order else [order, named]:
            with suppress(Refused):
                step = self.play(world, each)
                if _named(acts_of(each, step.story, world, step.world)) == _named(acts):
                    return step
            self.unused, self.notes = list(recorded), []
        steps, refusals = [], []
        for act in acts:
            try:
                steps.append(self.play(world, act))
                world = steps[-1].world
            except Refused as refusal:
                refusals.append(refusal)
                self.notes.append(f"{act.line} no longer applies. {refusal}")
        if not steps:
            raise refusals[0]
        return Step(world, steps[-1].verdict, tuple(e for each in steps for e in each.story))

    def play(self, world: World, order: Order) -> Step:
        """Play an order. Any rolls that it gives take the place of the first recorded ones."""
        order = order.but(real=True)
        if not order.rolls and _agrees(order, self.unused):
            with suppress(Diverged, Question):
                step = perform(world, order, self.seed, self.unused)
                self.unused = []
                return step
        story: tuple[Event, ...] = ()
        is_first = True
        while True:
            try:
                return perform(world, order, self.seed, story)
            except Question as question:
                order, need = question.order, question.need
                if is_first:
                    self._pass_over(question.story)
                story, is_first = question.story, False
            if event := self._recorded(need):
                story += (event,)
            elif isinstance(need, Choice):
                answer = advice_or_first(need)
                story += (Chosen(need.question, need.name, str(answer), need.by),)
                self.notes.append(f"New choice, as advised: {need.question} {answer}.")
            else:
                order = order.but(rolls="?")
                self.notes.append(f"New roll: {need}.")

    def _pass_over(self, story: Sequence[Event]) -> None:
        """Give up the recorded rolls whose places have been taken."""
        for each in story:
            if isinstance(each, Rolled) and each.source != "average":
                self._recorded(RollNeeded(each.notation, each.by, each.why))

    def _recorded(self, need: Choice | RollNeeded) -> Rolled | Chosen | None:
        fitting = [each for each in self.unused if _fits(each, need)]
        if isinstance(need, RollNeeded) and _purpose(need.why) == "morale":
            # A band's one roll is made by its first member, who may now be another.
            fitting += [each for each in self.unused if _fits(replace(each, by=need.by), need)]
        if not fitting:
            return _refitted(self.unused, need, self.seed) if isinstance(need, RollNeeded) else None
        self.unused.remove(old := fitting[0])
        return replace(old, by=None, why="") if isinstance(old, Rolled) else old


def _named(acts: Sequence[Order]) -> list[tuple[str, dict[str, str]]]:
    return [(each.action, each.args) for each in acts]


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
    return why.partition("(")[0].strip()
