"""A creature: its sheet, its health in its own system's terms, and the numbers that follow."""

from enum import IntEnum
from typing import TYPE_CHECKING, Any, Generic, Literal, Self

from msgspec import Struct
from msgspec.structs import replace
from typing_extensions import TypeVar

from hitdice.errors import Refused
from hitdice.rules.core.carried_items import Pack
from hitdice.rules.core.common_tables import (
    ABILITIES,
    Ability,
    CharacterClass,
    Common,
    TableRules,
    band,
)
from hitdice.rules.core.settings import Rules
from hitdice.rules.core.sheet import HitDice, Sheet
from hitdice.rules.core.summary import Mark, Summary

if TYPE_CHECKING:
    from hitdice.rules.core.health import Health

H = TypeVar("H", default=Any)
Attempt = Literal["attack", "check", "save", "parley"]


class Status(IntEnum):
    STANDING = 0
    DOWN = 1
    DEAD = 2


# The lab asks for these millions of times, and looking one up on its class is slow.
_STANDING, _DEAD = Status.STANDING, Status.DEAD


class Condition(Struct, frozen=True, omit_defaults=True):
    """Something named that is true of a creature, perhaps for a time, perhaps felt in its rolls."""

    name: str
    left: int | None = None
    modifier: int = 0
    helpless: bool = False
    secret: bool = False


class Creature(Struct, Generic[H], frozen=True, cache_hash=True):
    sheet: Sheet
    rules: Rules
    health: H
    death: str = ""
    """How it died, where that is not plain from its health."""
    scars: tuple[str, ...] = ()
    conditions: tuple[Condition, ...] = ()
    pack: Pack = Pack()

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)

    def with_health(self, **changes: Any) -> Self:
        health: Any = self.health
        return replace(self, health=replace(health, **changes))

    def with_sheet(self, **changes: Any) -> Self:
        return replace(self, sheet=replace(self.sheet, **changes))

    def with_score(self, ability: Ability, score: int) -> Self:
        scores = dict(zip(ABILITIES, self.sheet.scores, strict=True)) | {ability: score}
        return self.with_sheet(scores=tuple(scores.values()))

    def __str__(self) -> str:
        return self.sheet.name

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def average(self) -> bool:
        return self.sheet.average

    @property
    def system(self) -> "Health[H]":
        return self.rules.health

    @property
    def status(self) -> Status:
        return Status.DEAD if self.death else self.rules.health.status(self)

    @property
    def alive(self) -> bool:
        return not self.death and self.rules.health.status(self) is not _DEAD

    @property
    def standing(self) -> bool:
        return not self.death and self.rules.health.status(self) is _STANDING

    @property
    def in_party(self) -> bool:
        return self.sheet.side == "party"

    @property
    def out(self) -> bool:
        """Dead, or a foe that is down: there is nothing more to track."""
        return not (self.standing if self.sheet.side == "foes" else self.alive)

    @property
    def unable(self) -> str:
        """Why it cannot act, or nothing if it can."""
        if self.out:
            return f"{self} is {'out' if self.alive else 'dead'}."
        held = [f"{self} is {each.name}." for each in self.conditions if each.helpless]
        return held[0] if held else self.system.unable(self)

    @property
    def summary(self) -> Summary:
        """Its health as its system describes it, with its conditions."""
        own = self.system.describe(self)
        if not self.alive:
            return Summary("dead", own.gauges, (Mark(self.death),) if self.death else ())
        held = (Mark(e.name, e.left, e.helpless, e.secret) for e in self.conditions)
        return replace(own, marks=(*own.marks, *held))

    def score(self, ability: Ability) -> int:
        return self.sheet.score(ability)

    def modifier(self, ability: Ability) -> int:
        return band(self.rules[Common].modifiers, self.score(ability))

    def penalty(self, on: Attempt) -> int:
        """What its wounds and conditions add to a roll: usually 0 or less."""
        return self.system.penalty(self, on) + sum(each.modifier for each in self.conditions)

    @property
    def character_class(self) -> CharacterClass | None:
        """Its class, once it has a level in one."""
        return self.rules[Common].classes.get(self.sheet.class_) if self.sheet.level else None

    @property
    def is_monster(self) -> bool:
        return self.sheet.hd is not None and not self.sheet.class_

    @property
    def hit_dice(self) -> HitDice:
        """Those on its sheet, or else one a level, with flat HP past the last die."""
        if self.sheet.hd is not None:
            return self.sheet.hd
        common, kind = self.rules[Common], self.character_class
        count = min(self.sheet.level, common.last_hit_die_level)
        if kind is None:
            return HitDice(count)
        sides, flat = kind.hit_die, kind.hp_past_nine
        if common.hit_dice == "advanced":
            sides, flat = kind.advanced_hit_die or sides, kind.advanced_hp_past_nine or flat
        return HitDice(count, sides, flat * (self.sheet.level - count))

    @property
    def hit_die(self) -> int:
        return self.hit_dice.sides or self.rules[Common].monster_hit_die

    @property
    def ac(self) -> int:
        return self.system.armour_class(self) if self.sheet.ac is None else self.sheet.ac

    @property
    def attack_bonus(self) -> int:
        return self.system.attack_bonus(self) if self.sheet.attack is None else self.sheet.attack

    @property
    def save(self) -> int:
        """The number that its saves must reach."""
        return self.system.save_number(self) if self.sheet.save is None else self.sheet.save

    @property
    def encumbrance(self) -> int:
        table, coin_names = self.rules[TableRules], self.rules[Common].coins
        gear = [item for item in self.pack.items if item.name not in coin_names]
        coins = sum(item.count for item in self.pack.items if item.name in coin_names)
        items = coins // table.coins_per_item + sum(
            -(-item.count // table.units_per_item.get(item.name, 1))
            for item in gear
            if not item.oversized
        )
        oversized = sum(item.count for item in gear if item.oversized)
        armour = table.armour_points.get(self.sheet.armour, 0)
        return band(table.item_points, items) + oversized + armour


Group = tuple[Creature, ...]
"""Several creatures, typed as `Brakka,Mira`, `party`, `foes` or the name of a group."""


def living(creature: Creature[H]) -> Creature[H]:
    """The creature, or a refusal if it is dead."""
    if not creature.alive:
        raise Refused(f"{creature} is dead.")
    return creature
