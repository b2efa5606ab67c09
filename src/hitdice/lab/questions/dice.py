"""The odds of a roll."""

from msgspec.structs import replace

from hitdice.dice import Dice, Notation, parse
from hitdice.errors import Refused
from hitdice.lab.answer import Answer, answer_from
from hitdice.lab.how import TRIALS, How
from hitdice.lab.register import question
from hitdice.rules.core import Roll

_DICE_THROWN = 3_000_000


def _within_reach(how: How, roll: Notation) -> How:
    """A roll with too many totals to work out is thrown instead, for a few seconds' worth."""
    if how.trials or how.fractions:
        return how
    try:
        roll.weights()
    except Refused:
        dice = sum(pool.count for pool in roll.pools)
        return replace(how, trials=min(TRIALS, _DICE_THROWN // dice))
    return how


def _rolled(dice: Dice, roll: str) -> int:
    return dice.roll(roll)


@question(any_health=True, example="4d6kh3")
def dice(how: How, roll: Roll) -> Answer:
    """The odds of each total of a roll.

    roll: Dice notation, such as 2d6+1, 4d6kh3, 1d6! or 3-in-6.
    """
    found = _within_reach(how, parse(roll)).odds(_rolled, roll)
    if parse(roll).chance:
        return answer_from(
            f"Rolling {roll}",
            found,
            label=("no", "yes").__getitem__,
            labels=("yes", "no"),
            means={"total": int},
        )
    return answer_from(f"Rolling {roll}", found, of="total", means={"total": int})
