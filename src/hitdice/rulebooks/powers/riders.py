"""Powers that ride on an attack: poison, paralysis, petrification and drain."""

from collections.abc import Iterable, Mapping
from typing import ClassVar

from msgspec import field
from msgspec.structs import replace

from hitdice.dice import Dice
from hitdice.names import fold
from hitdice.rules.adventure.experience import after_losing_level
from hitdice.rules.core import (
    Attack,
    Blow,
    Condition,
    Creature,
    Edge,
    Effect,
    Guard,
    Mark,
    Positive,
    Roll,
    Swing,
    Trait,
    die,
    land,
)
from hitdice.rules.core.default_rolls import OF_GHOULS
from hitdice.rules.core.effect import AnyEffect
from hitdice.rules.core.health import PARALYSED
from hitdice.rules.fight.aftermath import FINISHED_OFF
from hitdice.rules.fight.effects import Afflict, Harm, Save, Slay, check_time, roll_time

GAZE = Attack("gaze", "0")
PETRIFIED, DRAINED = "petrified", "drained"


class Rider(Trait, frozen=True, kw_only=True):
    on: tuple[str, ...] = ()
    """The attacks that it rides on, if not all."""

    def effect(self) -> Effect:
        raise NotImplementedError

    def rides_on(self, attack: Attack) -> bool:
        return fold(attack.name) in map(fold, self.on) if self.on else attack != GAZE

    def blow(self, creature: Creature, attack: Attack, blow: Blow) -> Blow:
        return blow.but(riders=(*blow.riders, self.effect())) if self.rides_on(attack) else blow

    def unplayed(self, creature: Creature) -> Iterable[str]:
        names = [fold(each.name) for each in creature.sheet.attacks]
        return (f"{self.power} on {each}" for each in self.on if fold(each) not in names)

    def describe(self, creature: Creature) -> Mark | None:
        usual, idle = super().describe(creature), [*self.unplayed(creature)]
        if not usual or not idle:
            return usual
        played = [usual.text] if len(idle) < len(self.on) else []
        return Mark("; ".join([*played, *(f"{each} (not played)" for each in idle)]))


class Poison(Rider, frozen=True):
    """Save or die, at once or `after` a time; or else take its `damage`."""

    power: ClassVar[str] = "poison"

    bonus: int = 0
    after: str = ""
    damage_dice: Roll | None = field(default=None, name="damage")

    def __post_init__(self) -> None:
        check_time(self.after)

    def effect(self) -> Effect:
        failure: Effect = Slay("succumbs to poison")
        if self.damage_dice:
            failure = Harm(Blow(self.damage_dice, tags=("poison",)))
        failure = Delayed(failure, self.after) if self.after else failure
        return Save("poison", failure, self.bonus, tags=("poison",))


class Delayed(Effect, frozen=True):
    effect: AnyEffect
    time: str

    def land(self, dice: Dice, target: Creature) -> Creature:
        dice.say(f"{target} is poisoned.", target)
        return target.with_trait(
            Poisoned(self.effect, left=roll_time(dice, target.rules, self.time))
        )


class Poisoned(Trait, frozen=True):
    effect: AnyEffect

    def describe(self, creature: Creature) -> Mark:
        return Mark("poisoned", self.left, urgent=True)

    def ends(self, dice: Dice, creature: Creature) -> Creature:
        return land(dice, creature, self.effect) if creature.alive else creature


class Paralysis(Rider, frozen=True):
    """Save or be helpless for as long as it `lasts`. Cure Light Wounds ends it."""

    power: ClassVar[str] = "paralysis"
    presets: ClassVar[Mapping[str, str]] = {"ghoul paralysis": "spares=elf"}
    leaves: ClassVar[tuple[str, ...]] = (PARALYSED,)

    lasts: str = "2d4turns"
    bonus: int = 0
    spares: tuple[str, ...] = ()
    """The classes that it does not affect."""

    def __post_init__(self) -> None:
        check_time(self.lasts)

    def effect(self) -> Effect:
        failure = Afflict(PARALYSED, self.lasts, helpless=True)
        tags = ("paralysis", OF_GHOULS) if "elf" in map(fold, self.spares) else ("paralysis",)
        save = Save("paralysis", failure, self.bonus, tags=tags)
        return Sparing(self.spares, save) if self.spares else save


class Sparing(Effect, frozen=True):
    classes: tuple[str, ...]
    effect: AnyEffect

    def land(self, dice: Dice, target: Creature) -> Creature:
        is_spared = fold(target.sheet.class_) in map(fold, self.classes)
        return target if is_spared else land(dice, target, self.effect)


class Petrification(Rider, frozen=True):
    """Save or be turned to stone: by touch, or by a `gaze` at one enemy a round, with no roll."""

    power: ClassVar[str] = "petrification"
    leaves: ClassVar[tuple[str, ...]] = (PETRIFIED,)

    bonus: int = 0
    gaze: bool = False

    def effect(self) -> Effect:
        failure = Afflict(PETRIFIED, helpless=True)
        return Save("petrification", failure, self.bonus, tags=("petrification",))

    def rides_on(self, attack: Attack) -> bool:
        return attack == GAZE if self.gaze else super().rides_on(attack)

    def attacks(self, creature: Creature, attacks: tuple[Attack, ...]) -> tuple[Attack, ...]:
        if not self.gaze:
            return attacks
        return (*(each for each in attacks if fold(each.name) != GAZE.name), GAZE)

    def swing(
        self, dice: Dice, creature: Creature, attack: Attack, guard: Guard, edge: Edge, usual: Swing
    ) -> tuple[Creature, Blow | None]:
        if self.gaze and attack == GAZE:
            return creature, Blow("0", weapon=GAZE.name)
        return usual(dice, creature, attack, guard, edge)


class Stone(Trait, frozen=True):
    """No blow harms a statue, and nobody finishes one off."""

    condition: ClassVar[str] = PETRIFIED

    def brace(self, dice: Dice, creature: Creature, blow: Blow) -> tuple[Creature, int | None]:
        return creature, None if creature.helpless else 0

    def ignores(self, creature: Creature, tag: str) -> bool:
        return tag == FINISHED_OFF


class Drain(Rider, frozen=True):
    """Save, unless `save=no`, or lose so many `levels`: a monster, hit dice. None left is death."""

    power: ClassVar[str] = "drain"
    leaves: ClassVar[tuple[str, ...]] = (DRAINED,)

    levels: Positive = 1
    save: bool = True
    bonus: int = 0

    def effect(self) -> Effect:
        drained = Drained(self.levels, tags=("drain",))
        return Save("energy drain", drained, self.bonus, tags=("drain",)) if self.save else drained


class Drained(Effect, frozen=True):
    levels: int

    def land(self, dice: Dice, target: Creature) -> Creature:
        target = target.with_condition(Condition(DRAINED))
        if self.levels >= (target.sheet.level or target.hit_dice.count):
            return die(dice, target, "is drained of all life")
        for _ in range(self.levels):
            level, hd = target.sheet.level, target.sheet.hd
            hd = hd and replace(hd, count=max(1, hd.count - 1))
            less = target.with_sheet(level=max(0, level - 1), hd=hd)
            target = after_losing_level(target.system.level_down(dice, target, less))
        now = f"level {target.sheet.level}" if target.sheet.level else f"{target.hit_dice} HD"
        dice.say(f"{target} is drained to {now}.", target)
        return target.but(scars=(*target.scars, f"drained to {now}"))
