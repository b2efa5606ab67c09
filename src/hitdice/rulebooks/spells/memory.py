"""Which spells a caster has in mind, and the slots that hold them."""

import re
from collections import Counter
from functools import lru_cache

from hitdice.dice import Dice
from hitdice.errors import Refused
from hitdice.names import fold, misspelt, unknown
from hitdice.rulebooks.spells.rows import Magic, Spell, SpellRules
from hitdice.rules.adventure.characters import LEVEL_CHOICES, QUICK_CHOICES
from hitdice.rules.adventure.sheet_values import ITEM_READERS
from hitdice.rules.core import Creature, Rules, band
from hitdice.rules.core.wording import Bookkeeping

SCROLL = "scroll of "
_LEVELLED = re.compile(r"(.*\S) \(?([1-9])\)?")


@lru_cache(maxsize=1024)
def spell_named(rules: Rules, text: str) -> tuple[str, Spell]:
    """A spell's name and its row. One that is in no list is of level 1, unless a level follows."""
    known = {fold(name): (name, row) for name, row in rules[SpellRules].known.items()}
    joined = {key.replace("-", ""): each for key, each in known.items()}
    if found := known.get(fold(text)) or known.get(f"{fold(text)}-wounds"):
        return found
    if found := joined.get(fold(text).replace("-", "")):
        return found
    name, level = match.groups() if (match := _LEVELLED.fullmatch(text)) else (text, "1")
    return name, Spell(arcane=int(level), divine=int(level))


def read_spell(rules: Rules, text: str) -> str:
    """A spell as a sheet holds it. A near miss of one in the list is refused."""
    name, _ = spell_named(rules, text)
    known = rules[SpellRules].known
    if name in known and name != text and _LEVELLED.fullmatch(text):
        raise Refused(f"{name.capitalize()} has its own level; name it without one.")
    if name not in known and misspelt(name, known):
        raise unknown("spell", name, known)
    return name if name in known else text


ITEM_READERS["spells"] = read_spell


def magic_of(caster: Creature) -> Magic | None:
    return caster.rules[SpellRules].casters.get(caster.sheet.class_) if caster.sheet.level else None


def slots_of(caster: Creature) -> Counter[int]:
    """By spell level."""
    rules, magic = caster.rules[SpellRules], magic_of(caster)
    table = rules.divine_slots if magic == "divine" else rules.arcane_slots
    return Counter(dict(enumerate(band(table, caster.sheet.level), 1)) if magic else {})


def level_for(caster: Creature, text: str) -> int:
    _, row = spell_named(caster.rules, text)
    own = row.divine if magic_of(caster) == "divine" else row.arcane
    return own or row.arcane or row.divine or 1


def within_slots(caster: Creature, spells: tuple[str, ...]) -> tuple[str, ...]:
    """Those that there are slots for, the first listed first."""
    slots, kept = slots_of(caster), []
    for each in spells:
        slots[level := level_for(caster, each)] -= 1
        if slots[level] >= 0:
            kept.append(each)
    return tuple(kept)


def scrolls_of(creature: Creature) -> list[str]:
    """The spell on each kind of scroll that it carries."""
    items = (each.name for each in creature.pack.items)
    return [each[len(SCROLL) :] for each in items if each.lower().startswith(SCROLL)]


def with_first_spells(dice: Dice, caster: Creature) -> Creature:
    """A new caster with each slot filled at random, from the spells that have an effect here."""
    magic = magic_of(caster)
    if not magic or caster.sheet.spells:
        return caster
    known, spells = caster.rules[SpellRules].known, []
    for level in slots_of(caster).elements():
        if names := [name for name, e in known.items() if e.does and getattr(e, magic) == level]:
            spells.append(names[dice.roll(f"1d{len(names)}", by=caster, why="a spell") - 1])
    if spells:
        dice.say(Bookkeeping(f"{caster} memorises {', '.join(spells)}."), caster)
    return caster.with_sheet(spells=tuple(spells))


def with_slots_filled(caster: Creature) -> Creature:
    """Each empty slot takes another of the caster's own spells, or else the usual one."""
    magic, rules, spells = magic_of(caster), caster.rules[SpellRules], caster.sheet.spells
    empty = slots_of(caster) - Counter(level_for(caster, each) for each in spells)
    usual = [
        e for e in rules.usual_spells if magic and getattr(spell_named(caster.rules, e)[1], magic)
    ]
    for level in empty.elements():
        if fitting := [each for each in (*spells, *usual) if level_for(caster, each) == level]:
            spells += (fitting[0],)
    return caster.with_sheet(spells=spells)


QUICK_CHOICES.append(with_first_spells)
LEVEL_CHOICES.append(with_slots_filled)
