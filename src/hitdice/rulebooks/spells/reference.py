"""Spells and turning undead in words, with the numbers in force."""

from inspect import getdoc

from hitdice.rulebooks.spells.rows import EFFECTS, OWN_SPELLS, Spell, SpellRules
from hitdice.rulebooks.spells.turning import Turning
from hitdice.rules.core import EVERYONE, Rules, counted
from hitdice.rules.core.trait import BY_CONDITION
from hitdice.rules.core.wording import markdown_table, signed

TITLE = "Spells and turning undead"
CREDIT = "Unless marked, **borrowed** from the Basic/Expert game, as Old-School Essentials has it."


def _slots(book: SpellRules) -> str:
    tables = (book.arcane_slots, book.divine_slots)
    rows = (
        (level, *(" / ".join(map(str, each.get(level, ()))) for each in tables))
        for level in sorted({*book.arcane_slots, *book.divine_slots})
    )
    return markdown_table(("Caster's level", "Arcane", "Divine"), rows)


def _levels(row: Spell) -> str:
    levels = {"arcane": row.arcane, "divine": row.divine}
    return ", ".join(f"{magic} {level}" for magic, level in levels.items() if level)


def _targets(row: Spell) -> str:
    if row.aim == "self":
        return "the caster"
    most = "all" if row.most >= EVERYONE else row.most
    return f"{row.aim}, {most} by habit" if row.most > 1 else row.aim


def _lasts(row: Spell) -> str:
    by_level = f"{counted(row.turns_a_level, 'turn')} a level" if row.turns_a_level else ""
    usual = " + ".join(filter(None, (row.lasts, by_level)))
    return f"{usual}; divine, {row.divine_lasts}" if row.divine_lasts else usual


def _facts(row: Spell) -> str:
    facts: dict[str, object] = {"Level": _levels(row)}
    if row.does:
        facts |= {
            "Targets": _targets(row) + (", persons only" if row.persons else ""),
            "Damage": row.damage,
            "Save": row.save,
            "Grade" if row.does == "cure" else "Leaves them": row.condition
            + (" and helpless" if row.helpless else ""),
            "On their rolls": row.modifier and signed(row.modifier),
            "For immunities": ", ".join(row.tags),
            "Urgency (supplied)": row.urgency,
        }
    facts["Lasts"] = _lasts(row)
    return "\n".join(f"- {label}: {value}" for label, value in facts.items() if value)


def _kinds(book: SpellRules) -> dict[str, str]:
    """By what a spell `does`."""
    return {
        "": "What it does is the GM's to say. `cast` spends it and sets a timer.",
        "condition": "",
        "dismiss": "**Ruling**: whoever it affects leaves the fight, and helps neither side.",
        "sleep": f"It takes {book.sleep_hit_dice} hit dice of creatures with "
        f"{book.sleep_strongest} or fewer, from the weakest up, or else a single one of "
        f"{book.sleep_strongest}+1. Less than a die counts as one, and a plus as nothing.",
        "hold": f"It reaches {book.held_persons} targets, or a lone one who saves at "
        f"{signed(book.held_alone)}.",
        "web": f"**Ruling**: a large creature tears free in {book.web_holds_large}.",
        "missiles": "A missile never misses, and every "
        f"{counted(book.levels_for_two_missiles, 'level')} past the first add two more. "
        "**Ruling**: all go to one target.",
        "blast": "The damage is for each of the caster's levels, rolled once for all. A save "
        "against the magic halves it.",
        "cure": "It heals as the target's health system says.",
    }


def _conditions(book: SpellRules) -> dict[str, str]:
    """By the condition that a spell leaves."""
    return {
        "asleep": "Any wound wakes a sleeper, and a blade slays one. **Ruling**: a blade is any "
        "weapon that cuts or pierces in melee, but not teeth or claws, and by habit nobody "
        "spends a turn on waking a friend.",
        "shielded": f"The caster's AC is at least {book.shield_ac}, and "
        f"{book.shield_missile_ac} against missiles. By habit, only if that is a gain.",
        "protected from evil": f"Saves are at {signed(book.protection)}, and attacks on the "
        f"caster at {signed(-book.protection)}. **Ruling**: that is against every foe.",
        "blessed": f"Attacks, damage and morale are at {signed(book.blessing)}.",
        "blinded": "Someone blinded cannot attack. With no target, outside a fight, `cast` only "
        "sets a timer.",
    }


def _spell(book: SpellRules, name: str, row: Spell) -> str:
    trait = BY_CONDITION.get(row.condition)
    words = (
        "**Your own rule.**" if name in OWN_SPELLS or name not in SpellRules().spell_list else "",
        _kinds(book)[row.does] if row.does in _kinds(book) else getdoc(EFFECTS[row.does]),
        _conditions(book).get(row.condition, trait.__doc__ if trait else ""),
    )
    return "\n\n".join(filter(None, (f"## {name}", " ".join(filter(None, words)), _facts(row))))


def _turning(book: Turning) -> str:
    return f"""\
A {" or ".join(book.turners)} can `turn-undead`. The undead fall into columns by their most hit \
dice: {", ".join(map(str, book.columns))}. At level 1, the first columns need \
{", ".join(map(str, book.needs))} on {book.turning_dice}, and the numbers shift along by a column \
a level. The {counted(book.turned_columns, "column")} just passed are turned whatever the roll, \
and earlier ones destroyed. It takes {book.hit_dice_turned} hit dice, from the weakest up, and \
always at least one creature."""


def _in_careers(book: SpellRules) -> str:
    return (
        "In the lab's careers, a new slot takes another of the caster's own spells, or else one of "
        f"{', '.join(book.usual_spells) or 'none'}."
    )


def text(rules: Rules) -> str:
    book = rules[SpellRules]
    casters = ", ".join(f"{name} ({magic})" for name, magic in book.casters.items())
    spells = "\n\n".join(_spell(book, *each) for each in book.known.items())
    return f"""\
These hold under every health system. The settings are under `spellcasting` and `turning`.

## Slots and memorising

The casters are: {casters}. Their slots, from the first spell level up:

{_slots(book)}

`memorise` fills slots, and `cast` spends one. **Ruling**: a night's `rest` or a day of `downtime` \
brings the same spells back, and the next `memorise` then chooses afresh. A drained caster cannot \
cast those for which there is no slot left. A spell that is not listed here takes a slot, and the \
odds name it as left out. **Supplied**: the level of cure moderate wounds.

## Casting

In a fight a spell takes the caster's turn, from any rank or distance. A caster who has taken \
damage this round must wait for the next. An item called `scroll of SPELL` is cast with no slot, \
and used up. **Ruling**: any caster can read any scroll. A person is anyone but a monster that is \
large or has over 4+1 HD. A save against `magic` is arcane or divine, as the spell is.

**Supplied**: by habit a caster casts the most urgent spell that has a target, and never reads a \
scroll. A cure waits until someone is helpless or at half their vigour, or the fight is won. Cures \
and missiles go to whoever has the least vigour. An area takes its number of targets from the \
front, and catches no friend. Any other spell goes for the most hit dice. With \
`habit NAME casting "at once"`, spells are cast in the order memorised, and a cure does not wait. \
The GM may name other targets, and any number for an area. {_in_careers(book)}

{spells}

## Turning undead

{_turning(rules[Turning])}

**Ruling**: the undead are those with the power `undead`. Of two columns alike, the second is for \
those with another power too. A plus on the hit dice is dropped, and none past the last column can \
be turned. The turned leave the fight with no free attack on them. It does not work at a distance. \
**Supplied**: by habit it is tried once a fight, if it could succeed.
"""


def brief(rules: Rules) -> str:
    spells = (f"{name} ({_levels(row)})" for name, row in rules[SpellRules].known.items())
    return f"""\
- **Casting** takes a turn and the slot. Nobody casts in a round in which they have been hurt.
- **A night's rest** brings spells back.
- **Spells**: {", ".join(spells)}.
- **Turning**: {_turning(rules[Turning])}
- {_in_careers(rules[SpellRules])}
"""
