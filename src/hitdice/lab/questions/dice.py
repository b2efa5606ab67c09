"""The odds of a roll."""

from hitdice.dice import Dice, parse
from hitdice.lab.answer import Answer, answer_from
from hitdice.lab.how import How
from hitdice.lab.register import question
from hitdice.rules.core import Roll


def _rolled(dice: Dice, roll: str) -> int:
    return dice.roll(roll)


@question(any_health=True, example="4d6kh3")
def dice(how: How, roll: Roll) -> Answer:
    """The odds of each total of a roll.

    roll: Dice notation, such as 2d6+1, 4d6kh3, 1d6! or 3-in-6.
    """
    found = how.within_reach(parse(roll)).odds(_rolled, roll)
    if parse(roll).chance:
        return answer_from(
            f"Rolling {roll}",
            found,
            label=("no", "yes").__getitem__,
            labels=("yes", "no"),
            means={"total": int},
        )
    return answer_from(f"Rolling {roll}", found, of="total", means={"total": int})
