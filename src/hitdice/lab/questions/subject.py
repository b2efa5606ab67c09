"""Someone to ask a question about."""

from typing import Any

from hitdice.engine import advised, play
from hitdice.rules.core import Creature, Rules, Sheet, create


def subject(rules: Rules, con: int = 10, **sheet: Any) -> Creature:
    """A character in full health, with every other score 10. Keywords go on the sheet."""
    written = Sheet("Someone", scores=(10, 10, 10, 10, con, 10), **sheet)
    return play(create, written, rules, seed=0, policy=advised).result
