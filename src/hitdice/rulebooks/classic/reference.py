"""Hit points in words, with the numbers in force."""

from hitdice.rulebooks.classic.system import Classic
from hitdice.rules.core import Common, Rules

TITLE = "Classic hit points"
CREDIT = "**Borrowed** from the Basic/Expert game, as Old-School Essentials has it."


def _spells(classic: Classic) -> str:
    return ", ".join(f"Cure {name.title()} Wounds {roll}" for name, roll in classic.spells.items())


def text(rules: Rules) -> str:
    classic = rules[Classic]
    return f"""\
The baseline that the other health systems are measured against.

## Hit points

Each hit die is rolled once, with the Con modifier added, and gives 1 point at the least. At 0 HP \
a creature is dead. **Supplied**: someone of level 0 rolls a d{rules[Common].half_hit_die}, and on \
reaching level 1 keeps the better of that and their first hit die.

## Healing

Each full day of `downtime` heals {classic.day_of_rest}; a night's `rest` alone heals nothing. \
`cure` casts {_spells(classic)}, and `heal` takes any other amount. Nothing heals past the maximum.
"""


def brief(rules: Rules) -> str:
    classic = rules[Classic]
    return f"""\
- **Hit points**: each hit die + Con modifier, at least 1 a die. Dead at 0.
- **A full day's rest** heals {classic.day_of_rest}.
- **Spells**: {_spells(classic)}.
"""
