"""The effects that most spells and powers are made of."""

from msgspec.structs import replace

from hitdice.dice import Dice
from hitdice.forms.durations import RolledTime, read_time
from hitdice.rules.core import (
    EVEN,
    Blow,
    Common,
    Condition,
    Creature,
    Edge,
    Effect,
    Rules,
    die,
    land,
    span,
    strike,
    suffer,
)
from hitdice.rules.core.damage import braced
from hitdice.rules.core.effect import AnyEffect
from hitdice.rules.fight.circumstances import Circumstance, leave_fight
from hitdice.rules.fight.failed_saves import Owed, remembered


def saving_throw(dice: Dice, creature: Creature, danger: str, edge: Edge) -> tuple[Creature, bool]:
    creature, passed = dice.call(creature.system.save, creature, danger, edge)
    dice.say(f"{creature} {'passes' if passed else 'fails'} the save ({danger}).", creature)
    return creature, passed


def roll_time(dice: Dice, rules: Rules, text: str, until: str = "") -> int:
    """The seconds in a time such as `2d4turns`."""
    time = read_time(text, rules[Common].round_seconds, rules[Common].turn_seconds)
    return time.roll(dice, until) if isinstance(time, RolledTime) else time


def check_time(text: str) -> None:
    """Refuse anything but a length of time, or nothing."""
    if text:
        read_time(text, round_=1, turn=1)


class Save(Effect, frozen=True):
    """The target saves against a danger, or else the `failure` lands."""

    danger: str
    failure: AnyEffect
    bonus: int = 0

    def land(self, dice: Dice, target: Creature) -> Creature:
        edge = Edge(self.bonus)
        target, passed = saving_throw(dice, target, self.danger, edge)
        if passed:
            return target
        return remembered(target, land(dice, target, self.failure), self.danger, edge)


class Afflict(Effect, frozen=True):
    """A condition. It never cuts short one of the same name."""

    name: str
    lasts: str = ""
    """Such as `2d4turns`. With none, until it is lifted."""
    helpless: bool = False
    modifier: int = 0

    def land(self, dice: Dice, target: Creature) -> Creature:
        left = roll_time(dice, target.rules, self.lasts) if self.lasts else None
        if old := target.condition(self.name):
            left = left and old.left and max(left, old.left)
        if dice.telling:
            # Anyone can see what befalls a foe, but not for how long.
            time = f" for {span(left)}" if left and target.in_party else ""
            dice.say(f"{target} is {self.name}{time}.", target, public=True)
        return target.with_condition(Condition(self.name, left, self.modifier, self.helpless))


class Harm(Effect, frozen=True):
    blow: Blow

    def land(self, dice: Dice, target: Creature) -> Creature:
        return dice.call(strike, target, self.blow)


class Slay(Effect, frozen=True):
    how: str
    """It reads after the name: `succumbs to poison`."""

    def land(self, dice: Dice, target: Creature) -> Creature:
        return die(dice, target, self.how)


class Heal(Effect, frozen=True):
    """So much vigour, under any health system."""

    amount: str

    def land(self, dice: Dice, target: Creature) -> Creature:
        points = dice.roll(self.amount, why="healing", good="high")
        if target.system.defines("heal"):
            return target.system.heal(dice, target, points)
        return target.system.regenerate(dice, target, points)


class Dismiss(Effect, frozen=True):
    """The target leaves the fight, with a condition that says why."""

    name: str
    lasts: str = ""

    def land(self, dice: Dice, target: Creature) -> Creature:
        return leave_fight(Afflict(self.name, self.lasts).land(dice, target))


class _Braced(Circumstance, frozen=True):
    """It has saved and braced against a blast whose damage is yet to be rolled."""

    turned: int
    passed: bool


class Blast(Effect, frozen=True):
    """Each target saves for half and braces, and then the damage is rolled once for all."""

    blow: Blow
    danger: str

    def land(self, dice: Dice, target: Creature) -> Creature:
        target, passed = saving_throw(dice, target, self.danger, EVEN)
        target, turned = braced(dice, target, self.blow)
        return target if turned is None else target.with_trait(_Braced(turned, passed))

    def sequel(self, dice: Dice) -> Effect:
        return _Burst(self, self.blow.roll(dice))


class _Burst(Effect, frozen=True):
    blast: Blast
    points: int

    def awaits(self, target: Creature) -> bool:
        return target.trait(_Braced) is not None

    def land(self, dice: Dice, target: Creature) -> Creature:
        ready = target.trait(_Braced)
        assert ready
        target, blow = target.without(ready), self.blast.blow
        half = Owed(blow, self.points // 2, ready.turned)
        if ready.passed:
            return half.paid(dice, target)
        failed = suffer(dice, target, self.points, blow, ready.turned)
        return remembered(target, failed, self.blast.danger, EVEN, half)


class ByHitDice(Effect, frozen=True):
    """An effect on so many hit dice of creatures. Under 1 counts as 1, and a plus is dropped."""

    effect: AnyEffect
    hit_dice: int
    at_least_one: bool = False

    def land(self, dice: Dice, target: Creature) -> Creature:
        is_within = self.at_least_one or whole_hit_dice(target) <= self.hit_dice
        return land(dice, target, self.effect) if is_within else target

    def after(self, target: Creature) -> Effect | None:
        if target.ignores(*self.effect.tags):
            return self
        left = self.hit_dice - whole_hit_dice(target)
        return replace(self, hit_dice=left, at_least_one=False) if left > 0 else None


def whole_hit_dice(creature: Creature) -> int:
    return max(1, creature.sheet.level or creature.hit_dice.count)
