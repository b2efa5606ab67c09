"""A creature: its sheet, its health in its own system's terms, and the numbers that follow."""

from enum import IntEnum
from typing import TYPE_CHECKING, Any, Generic, Literal, Self

from msgspec import Struct
from msgspec.structs import replace
from typing_extensions import TypeVar

from hitdice.errors import Refused
from hitdice.names import fold
from hitdice.rules.core.carried_items import Pack
from hitdice.rules.core.common_tables import (
    ABILITIES,
    Ability,
    CharacterClass,
    Common,
    TableRules,
    band,
)
from hitdice.rules.core.powers import TraitRules, house_rules_of, powers_of
from hitdice.rules.core.settings import Rules
from hitdice.rules.core.sheet import HitDice, Sheet
from hitdice.rules.core.summary import Mark, Summary
from hitdice.rules.core.trait import BY_CONDITION, INNATE, AnyTrait, Trait

if TYPE_CHECKING:
    from hitdice.rules.core.health import Health

H = TypeVar("H", default=Any)
RECORDS = ("drained", "turned", "charmed")
"""Conditions that only record what has been played already."""

T = TypeVar("T", bound=Trait)
Attempt = Literal["attack", "check", "save", "parley"]


class Status(IntEnum):
    STANDING = 0
    DOWN = 1
    DEAD = 2


# The lab asks for these millions of times, and looking one up on its class is slow.
_STANDING, _DEAD = Status.STANDING, Status.DEAD


class Condition(Struct, frozen=True, cache_hash=True, omit_defaults=True):
    """Something named that is true of a creature, perhaps for a time, perhaps felt in its rolls."""

    name: str
    left: int | None = None
    modifier: int = 0
    helpless: bool = False
    secret: bool = False


class Creature(Struct, Generic[H], frozen=True, cache_hash=True, dict=True):
    sheet: Sheet
    rules: Rules
    health: H
    death: str = ""
    """How it died, where that is not plain from its health."""
    scars: tuple[str, ...] = ()
    conditions: tuple[Condition, ...] = ()
    pack: Pack = Pack()
    held: tuple[AnyTrait, ...] = ()
    """The traits that rules have given it."""
    altered: tuple[tuple[AnyTrait, AnyTrait], ...] = ()
    """Any other trait of its whose state has changed: as it was given, and as it is."""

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

    def with_condition(self, new: Condition) -> Self:
        """With it in place of any of the same name."""
        return replace(self, conditions=(*self.lifted(new.name).conditions, new))

    def lifted(self, name: str) -> Self:
        others = (each for each in self.conditions if fold(each.name) != fold(name))
        return replace(self, conditions=tuple(others))

    def condition(self, name: str) -> Condition | None:
        return next((each for each in self.conditions if fold(each.name) == fold(name)), None)

    @property
    def traits(self) -> tuple[Trait, ...]:
        """In the order in which their hooks run. House rules are first."""
        # The lab asks this millions of times, and `cached_property` takes a lock.
        found: tuple[Trait, ...] | None = self.__dict__.get("_traits")
        if found is None:
            given = self._given()
            if self.altered:
                now = dict(self.altered)
                given = [now.get(each, each) for each in given]
            found = self.__dict__["_traits"] = (*given, *self.held)
        return found

    @property
    def powers(self) -> list[Trait]:
        """Those that its sheet names, as they were given."""
        return [e for e in powers_of(self.rules, self.sheet.powers) if isinstance(e, Trait)]

    def _given(self) -> list[Trait]:
        found = self.powers if self.sheet.powers else []
        if self.rules[TraitRules].house_rules:
            ruled = house_rules_of(self.rules)
            found = [*(e for e in ruled if e.ruled_for(self) and e not in found), *found]
        for kind in INNATE:
            if kind.innate(self):
                found.append(kind())
        for each in self.conditions:
            # One with a modifier of the GM's own means only that.
            if not each.modifier and (named := BY_CONDITION.get(each.name.lower())):
                found.append(named())
        return found

    def trait(self, kind: type[T]) -> T | None:
        return next((each for each in self.traits if isinstance(each, kind)), None)

    def with_trait(self, new: Trait) -> Self:
        return replace(self, held=(*self.held, new))

    def without(self, *traits: Trait) -> Self:
        """Without these traits that rules gave it."""
        return replace(self, held=tuple(each for each in self.held if each not in traits))

    def swap(self, old: Trait, new: Trait) -> Self:
        """With one of its traits in a new state."""
        if old in self.held:
            at = self.held.index(old)
            return replace(self, held=(*self.held[:at], new, *self.held[at + 1 :]))
        now, altered = dict(self.altered), {}
        for given in self._given():
            state = now.get(given, given)
            state = new if state == old else state
            if state != given:
                altered[given] = state
        return replace(self, altered=tuple(altered.items()))

    def ignores(self, *tags: str) -> bool:
        return any(each.ignores(self, tag) for tag in tags for each in self.traits)

    @property
    def helpless(self) -> bool:
        return bool(self.conditions) and any(each.helpless for each in self.conditions)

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
        for each in self.conditions:
            if each.helpless:
                return f"{self} is {each.name}."
        reason = self.system.unable(self)
        for trait in self.traits:
            reason = reason or trait.unable(self)
        return reason

    @property
    def summary(self) -> Summary:
        """Its health as its system describes it, with its conditions and traits."""
        own = self.system.describe(self)
        traits = [mark for each in self.traits if (mark := each.describe(self))]
        if not self.alive:
            how = (Mark(self.death),) if self.death else ()
            return Summary(
                "dead", own.gauges, (*how, *(e for e in traits if e.left and not e.urgent))
            )
        if self.out:
            # Time has stopped for its health, so a countdown would never move.
            own = replace(own, marks=tuple(each for each in own.marks if not each.left))
        held = (Mark(e.name, e.left, e.helpless, e.secret) for e in self.conditions)
        unplayed = (Mark(f"{each} (not played)", secret=True) for each in self._unknown_powers())
        return replace(own, marks=(*own.marks, *held, *traits, *unplayed))

    def _unknown_powers(self) -> list[str]:
        return [each for each in powers_of(self.rules, self.sheet.powers) if isinstance(each, str)]

    @property
    def unplayed(self) -> list[str]:
        """All that it has which is kept only as text, and so plays no part in any odds."""
        found = self._unknown_powers()
        found += (text for each in self.traits for text in each.unplayed(self))
        for each in self.conditions:
            is_played = (
                each.modifier or each.helpless or each.name.lower() in (*BY_CONDITION, *RECORDS)
            )
            if not is_played:
                found.append(f"being {each.name}")
        return [*found, self.sheet.notes] if self.sheet.notes else found

    def score(self, ability: Ability) -> int:
        return self.sheet.score(ability)

    def modifier(self, ability: Ability) -> int:
        return band(self.rules[Common].modifiers, self.score(ability))

    def penalty(self, on: Attempt) -> int:
        """What its wounds, conditions and traits add to a roll: usually 0 or less."""
        total = self.system.penalty(self, on)
        for each in self.conditions:
            total += each.modifier
        for trait in self.traits:
            total += trait.modifier(self, on)
        return total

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
        table, common = self.rules[TableRules], self.rules[Common]
        carried = [item for item in self.pack.items if table.weighs(item.name)]
        gear = [item for item in carried if not common.is_coin(item.name)]
        coins = sum(item.count for item in carried if item not in gear)
        bundles = (-(-e.count // table.bundle(e.name)) for e in gear if not e.oversized)
        items = coins // table.coins_per_item + sum(bundles)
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
