"""What each kind of spell does: a rule from the caster to the effect that lands on the targets."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from hitdice.dice import Dice, parse
from hitdice.rulebooks.spells.casting import Cast
from hitdice.rulebooks.spells.memory import magic_of
from hitdice.rulebooks.spells.rows import EFFECTS, OWN_SPELLS, Spell, SpellRules
from hitdice.rules.core import Blow, Common, Creature, Effect, RolledBy, land, strike
from hitdice.rules.core.health import cured
from hitdice.rules.fight.effects import (
    Afflict,
    Blast,
    ByHitDice,
    Dismiss,
    Save,
    roll_time,
    whole_hit_dice,
)

Making = Callable[[Dice, Creature, Cast], Effect]


def does(name: str) -> Callable[[Making], Making]:
    def register(rule: Making) -> Making:
        EFFECTS[name] = rule
        return rule

    return register


def spell(name: str, **row: Any) -> Callable[[Making], Making]:
    """Register `rule(dice, caster, cast) -> Effect` as a spell. Keywords are those of a row."""

    def register(rule: Making) -> Making:
        EFFECTS[name] = rule
        OWN_SPELLS[name] = Spell(does=name, **row)
        return rule

    return register


def is_divine(caster: Creature, row: Spell) -> bool:
    return bool(row.divine) and (magic_of(caster) == "divine" or not row.arcane)


def duration(dice: Dice, caster: Creature, row: Spell) -> int:
    """In seconds; 0 for a spell that has none."""
    if is_divine(caster, row) and row.divine_lasts:
        return roll_time(dice, caster.rules, row.divine_lasts)
    by_level = row.turns_a_level * whole_hit_dice(caster) * caster.rules[Common].turn_seconds
    return by_level + (roll_time(dice, caster.rules, row.lasts) if row.lasts else 0)


def _lasting(dice: Dice, caster: Creature, row: Spell) -> Afflict:
    seconds = duration(dice, caster, row)
    lasts = f"{seconds}s" if seconds else ""
    return Afflict(row.condition, lasts, row.helpless, row.modifier, tags=row.tags)


def _danger(caster: Creature, row: Spell) -> str:
    if row.save not in ("", "magic"):
        return row.save
    return "divine magic" if is_divine(caster, row) else "arcane magic"


def _unless_saved(caster: Creature, row: Spell, effect: Effect, bonus: int = 0) -> Effect:
    return Save(_danger(caster, row), effect, bonus, tags=row.tags) if row.save else effect


def _blow(caster: Creature, row: Spell, damage: str) -> Blow:
    by = RolledBy(caster.name, caster.average)
    return Blow(damage, by=by, kind="crushing", tags=("magic", *row.tags))


@does("condition")
def condition(dice: Dice, caster: Creature, cast: Cast) -> Effect:
    return _unless_saved(caster, cast.spell, _lasting(dice, caster, cast.spell))


@does("dismiss")
def dismiss(dice: Dice, caster: Creature, cast: Cast) -> Effect:
    row = cast.spell
    return _unless_saved(caster, row, Dismiss(row.condition, row.lasts, tags=row.tags))


@does("sleep")
def sleep(dice: Dice, caster: Creature, cast: Cast) -> Effect:
    if cast.alone:
        return _lasting(dice, caster, cast.spell)
    notation = caster.rules[SpellRules].sleep_hit_dice
    hit_dice = dice.roll(notation, by=caster, why="hit dice put to sleep", good="high")
    return ByHitDice(_lasting(dice, caster, cast.spell), hit_dice)


@does("hold")
def hold(dice: Dice, caster: Creature, cast: Cast) -> Effect:
    rules, held = caster.rules[SpellRules], _lasting(dice, caster, cast.spell)
    if cast.alone:
        return _unless_saved(caster, cast.spell, held, rules.held_alone)
    count = dice.roll(rules.held_persons, by=caster, why="persons held", good="high")
    return AtMost(_unless_saved(caster, cast.spell, held), count)


class AtMost(Effect, frozen=True):
    effect: Effect
    targets: int

    def land(self, dice: Dice, target: Creature) -> Creature:
        return land(dice, target, self.effect)

    def after(self, target: Creature) -> Effect | None:
        return replace(self, targets=self.targets - 1) if self.targets > 1 else None


@does("web")
def web(dice: Dice, caster: Creature, cast: Cast) -> Effect:
    held = _lasting(dice, caster, cast.spell)
    return BySize(held, replace(held, lasts=caster.rules[SpellRules].web_holds_large))


class BySize(Effect, frozen=True):
    usual: Effect
    large: Effect

    def land(self, dice: Dice, target: Creature) -> Creature:
        if not target.sheet.large:
            return land(dice, target, self.usual)
        dice.say(f"{target} is large, and will tear free sooner.", target)
        return land(dice, target, self.large)


@does("missiles")
def missiles(dice: Dice, caster: Creature, cast: Cast) -> Effect:
    pairs = (whole_hit_dice(caster) - 1) // caster.rules[SpellRules].levels_for_two_missiles
    blow = _blow(caster, cast.spell, cast.spell.damage or "1")
    return Volley(blow.but(kind="piercing"), 1 + 2 * pairs)


class Volley(Effect, frozen=True):
    blow: Blow
    count: int

    def land(self, dice: Dice, target: Creature) -> Creature:
        for _ in range(self.count):
            if not target.out:
                target = dice.call(strike, target, self.blow)
        return target


@does("blast")
def blast(dice: Dice, caster: Creature, cast: Cast) -> Effect:
    """Its damage is for each of the caster's levels."""
    row, level = cast.spell, whole_hit_dice(caster)
    damage = parse(row.damage or "1").map_dice(lambda pool: replace(pool, count=level * pool.count))
    return Blast(_blow(caster, row, str(damage)), _danger(caster, row), tags=row.tags)


@does("cure")
def cure(dice: Dice, caster: Creature, cast: Cast) -> Effect:
    # Without its health, the caster is the same value however hurt it is.
    return Cure(cast.spell.condition, Creature(caster.sheet, caster.rules, None))


class Cure(Effect, frozen=True):
    grade: str
    caster: Creature

    def land(self, dice: Dice, target: Creature) -> Creature:
        return cured(dice, target, self.grade, self.caster)
