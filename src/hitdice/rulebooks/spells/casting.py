"""Casting: the trait that holds what is spent, and the move that spends it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache

from msgspec.structs import replace

from hitdice.dice import Dice
from hitdice.engine import Sampler, advised, odds
from hitdice.errors import Refused
from hitdice.rulebooks.spells.memory import SCROLL, magic_of, scrolls_of, spell_named, within_slots
from hitdice.rulebooks.spells.rows import EFFECTS, Spell, SpellRules
from hitdice.rules.core import (
    EVERYONE,
    Blow,
    Common,
    Condition,
    Creature,
    Effect,
    Mark,
    Move,
    Rules,
    Trait,
    guard_of,
    habit,
)
from hitdice.rules.core.choices import CASTING
from hitdice.rules.core.health import PARALYSED, cured
from hitdice.rules.core.wording import Bookkeeping

_AT_ONCE = 200
"""An urgency above that of any other move."""


class Spellcasting(Trait, frozen=True, omit_defaults=True):
    spent: tuple[str, ...] = ()
    disrupted: bool = False
    """It has been hurt this round."""
    rested: bool = False
    """It has slept since it last cast or chose, and so may choose afresh."""

    @classmethod
    def innate(cls, creature: Creature) -> bool:
        return bool(creature.sheet.spells or (creature.pack.items and scrolls_of(creature)))

    def ready(self, creature: Creature) -> list[str]:
        """Those that it can still cast, in the order memorised."""
        spells = creature.sheet.spells
        if creature.conditions and creature.condition("drained") and magic_of(creature):
            spells = within_slots(creature, spells)
        found = list(spells)
        for each in self.spent:
            if each in found:
                found.remove(each)
        return found

    def describe(self, creature: Creature) -> Mark | None:
        if not creature.sheet.spells:
            return None
        counts = Counter(self.ready(creature)).items()
        listed = ", ".join(name if count == 1 else f"{name} ×{count}" for name, count in counts)
        return Mark(f"spells: {listed or 'all cast'}")

    def unplayed(self, creature: Creature) -> Iterable[str]:
        nothing = ("",) if creature.system.defines("cure") else ("", "cure")
        idle = (
            e for e in self.ready(creature) if spell_named(creature.rules, e)[1].does in nothing
        )
        return (f"the spell {each}" for each in dict.fromkeys(idle))

    def moves(self, creature: Creature) -> Iterator[Move]:
        is_eager = habit(creature, CASTING) == "at once"
        for at, text in enumerate(dict.fromkeys(self.ready(creature))):
            for way in ways_to_cast(creature.rules, text):
                yield replace(way, eager=True, urgency=_AT_ONCE - at) if is_eager else way
        for text in scrolls_of(creature):
            for way in ways_to_cast(creature.rules, text):
                yield replace(way, name=SCROLL + way.name, uses=SCROLL + text)

    def hurt(self, dice: Dice, creature: Creature, damage: int, blow: Blow) -> Creature:
        if self.disrupted:
            return creature
        has_any = creature.alive and (self.ready(creature) or scrolls_of(creature))
        return creature.swap(self, self.but(disrupted=True)) if has_any else creature

    def due(self, creature: Creature) -> int | None:
        return creature.rules[Common].round_seconds if self.disrupted and not creature.out else None

    def pass_time(self, dice: Dice, creature: Creature, seconds: int) -> Creature:
        return self.before_fight(creature)

    def before_fight(self, creature: Creature) -> Creature:
        return creature.swap(self, self.but(disrupted=False)) if self.disrupted else creature

    def slept(self, dice: Dice, creature: Creature) -> Creature:
        if self.spent:
            dice.say(Bookkeeping(f"{creature} memorises the same spells again."), creature)
        return creature.swap(self, Spellcasting(rested=True))


class Cast(Move, frozen=True):
    text: str
    """The spell as the sheet or the scroll has it."""
    spell: Spell
    alone: bool = False
    """It is the form of the spell that is for a single target."""
    eager: bool = False
    """It is cast on anyone whom it can do anything for."""

    def barred(self, actor: Creature) -> str:
        casting = actor.trait(Spellcasting)
        if casting and casting.disrupted:
            return f"{actor} has been hurt this round, and cannot cast in it."
        if self.uses and not (magic_of(actor) or actor.sheet.spells):
            return f"{actor} is no caster, and cannot read a scroll."
        return ""

    def reaches(self, target: Creature) -> bool:
        if not target.alive or (self.spell.persons and not _is_person(target)):
            return False
        if self.spell.does != "sleep":
            return True
        strongest = target.rules[SpellRules].sleep_strongest
        size = _size(target)
        return size == (strongest, 1) if self.alone else size <= (strongest, 0)

    def wants(self, target: Creature) -> bool:
        spell = self.spell
        if spell.does == "cure":
            now, full = target.system.vigour(target)
            is_pressing = self.eager or target.helpless or 2 * now <= full
            return is_pressing and not target.out and _is_cured_by(target, spell.condition)
        if not target.standing or target.ignores(*spell.tags):
            return False
        if (
            spell.condition == "shielded"
            and guard_of(target).target >= target.rules[SpellRules].shield_ac
        ):
            return False
        return not target.helpless and not target.condition(spell.condition)

    def rank(self, target: Creature) -> int:
        if self.spell.does == "sleep":
            count, plus = _size(target)
            return 3 * count + (plus > 0) - (plus < 0)
        if self.spell.does in ("cure", "missiles"):
            return target.system.vigour(target)[0]
        # An area takes those at the front, and anything else the strongest.
        return 0 if self.area else -target.hit_dice.count

    def advised(self, actor: Creature, targets: int) -> bool:
        # A scroll is too dear to be read by habit.
        return bool(self.spell.does) and not self.uses

    def afterwards(self) -> Move | None:
        return (
            replace(self, eager=True, urgency=self.spell.urgency)
            if self.spell.does == "cure"
            else None
        )

    def make(self, dice: Dice, actor: Creature) -> tuple[Creature, Effect | None]:
        name = spell_named(actor.rules, self.text)[0]
        dice.say(
            f"{actor} {'reads a scroll of' if self.uses else 'casts'} {name}.", actor, public=True
        )
        effect = EFFECTS[self.spell.does](dice, actor, self) if self.spell.does else None
        if self.uses:
            return actor.but(pack=actor.pack.add(self.uses, -1)), effect
        was = actor.trait(Spellcasting) or Spellcasting()
        now = was.but(spent=tuple(sorted((*was.spent, self.text))), rested=False)
        return actor.swap(was, now), effect


@lru_cache(maxsize=1024)
def ways_to_cast(rules: Rules, text: str) -> list[Cast]:
    """Sleep and hold person each have a form for several targets, and one for one."""
    name, row = spell_named(rules, text)
    usual = Cast(
        text,
        row,
        name=name,
        aim=row.aim if row.does else "self",
        most=row.most,
        area=row.most > 1,
        ranged=True,
        urgency=row.urgency,
        leaves=(row.condition,) if row.condition and row.aim == "enemies" else (),
    )
    alone = replace(usual, alone=True, most=1, area=False)
    if row.does == "hold":
        return [replace(usual, most=EVERYONE, fewest=2), alone]
    return [usual, alone] if row.does == "sleep" else [usual]


def _hit_dice(creature: Creature) -> tuple[int, int]:
    return creature.hit_dice.count, creature.hit_dice.plus


def _size(creature: Creature) -> tuple[int, int]:
    """Its hit dice and their plus. A character's level counts as hit dice."""
    return (creature.sheet.level, 0) if creature.sheet.level else _hit_dice(creature)


def _is_person(creature: Creature) -> bool:
    return not creature.is_monster or (not creature.sheet.large and _hit_dice(creature) <= (4, 1))


def _is_cured_by(creature: Creature, grade: str) -> bool:
    paralysis = creature.condition(PARALYSED)
    conditions = (Condition(PARALYSED),) if paralysis else ()
    return _changes(
        Creature(creature.sheet, creature.rules, creature.health, conditions=conditions), grade
    )


@lru_cache(maxsize=1 << 14)
def _changes(creature: Creature, grade: str) -> bool:
    with suppress(Refused):
        # One try nearly always settles it, and is much quicker than going through them all.
        if Sampler(0, advised).run(cured, creature, grade, None) != creature:
            return True
        return any(each != creature for each in odds(cured, creature, grade, None, policy=advised))
    return False
