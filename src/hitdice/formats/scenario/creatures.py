"""Creatures of one kind, from a scenario or a campaign, and the fighters that they make."""

from collections.abc import Iterable, Sequence
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from hitdice.dice import parse
from hitdice.errors import Refused
from hitdice.formats.scenario.entries import STATE
from hitdice.forms.changes import Change
from hitdice.rules.adventure.sheet_values import edited
from hitdice.rules.core import Creature, House, Sheet, Side, World
from hitdice.rules.fight.encounters import Encounter, Troop, foes_of
from hitdice.rules.fight.tactics import MOST_A_SIDE
from hitdice.solvers.fight.fighters import typical
from hitdice.solvers.scenario import Band, Fighter, most


class Spec(Struct, frozen=True):
    """What to make some creatures from. Every change is made to this, wherever it came from."""

    fighter: Fighter
    side: Side
    count: str = "1"
    """A number or dice. Empty for someone on a campaign's table, who keeps their own name."""
    hp: str = ""
    """In place of the hit dice: a number, one each, or dice."""
    state: tuple[Change, ...] = ()
    """Values to set by hand once its health is made, each under a key such as `state.hp`."""
    notes: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.fighter.sheet.name

    def with_sheet(self, **values: object) -> Self:
        sheet = replace(self.fighter.sheet, **values)
        return replace(self, fighter=replace(self.fighter, sheet=sheet))

    def noting(self, note: str) -> Self:
        return replace(self, notes=(*self.notes, note))

    def sheets(self, earlier: Iterable[Sheet] = ()) -> list[Sheet]:
        """One for each head, numbered after any `earlier` of its kind. Dice give their average."""
        sheet, rules = self.fighter.sheet, self.fighter.rules
        if not (self.count or self.hp):
            return [sheet]
        if not most(self.count or "1", "creatures"):
            return []
        before = [Troop(replace(each, name=each.group), health=rules.name) for each in earlier]
        troops = (*before, Troop(sheet, self.count or "1", self.hp, rules.name))
        made = foes_of(Encounter(name="", troops=troops), World(House(rules.variant)))
        heads = [replace(each, side=self.side) for each, _ in made[len(before) :]]
        return heads if self.count else [replace(heads[0], name=sheet.name, group=sheet.group)]

    def example(self) -> Creature:
        """The first of them as it stands, or as made on average dice, before any `state`."""
        first = replace(self, count="1" if self.count else "").sheets()[0]
        return typical(replace(self.fighter, sheet=first))

    def in_state(self, sheet: Sheet) -> Fighter:
        """With a `state`, its health is made once, on average dice, and then set by hand."""
        fighter = replace(self.fighter, sheet=sheet)
        for key, text in self.state:
            fighter = edited(typical(fighter), key.removeprefix(STATE), text)
        return fighter


def fighters(specs: Sequence[Spec]) -> tuple[Fighter, ...]:
    found: list[Fighter] = []
    for spec in specs:
        found += map(spec.in_state, spec.sheets(each.sheet for each in found))
        if len(found) > MOST_A_SIDE:
            raise Refused(f"A side holds at most {MOST_A_SIDE} creatures.")
    return tuple(found)


def bands(spec: Spec) -> list[Band]:
    """Foes for an encounter table, where dice for a head count are rolled each time."""
    sheets = spec.sheets()
    if parse(spec.count).pools or len({each.hp for each in sheets}) == 1:
        return [Band(spec.in_state(replace(sheets[0], name=spec.name)), spec.count)]
    return [Band(spec.in_state(each)) for each in sheets]
