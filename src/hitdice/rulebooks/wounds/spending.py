"""Turning a blow aside with hit dice, before its damage is rolled."""

from bisect import bisect_left
from functools import lru_cache
from itertools import accumulate

from hitdice.dice import Dice
from hitdice.engine import odds
from hitdice.forms.values import Count
from hitdice.rulebooks.wounds.track import Wounded
from hitdice.rules.core import Blow, RolledBy, choice, decide

SPEND = choice("spend", "How many hit dice to spend on a blow.", under="wounds", answers=Count)


def spend(dice: Dice, creature: Wounded, blow: Blow, risk: float) -> tuple[Wounded, int]:
    """The defender after choosing and rolling, and the points that come off the damage."""
    left = creature.health.dice
    if not creature.standing or creature.helpless or not left or blow.damage == "0":
        return creature, 0
    hand, sides, con = (
        RolledBy(creature.name, creature.average),
        creature.hit_die,
        creature.modifier("con"),
    )
    room = creature.system.vigour(creature)[0]
    advice = _enough(RolledBy("", hand.average), sides, con, left, room, blow, risk)
    question = f"How many hit dice does {creature} spend?"
    spent = decide(dice, creature, SPEND, question, range(left + 1), advice)
    return creature.with_health(dice=left - spent), _turned(dice, hand, spent, sides, con)


def _turned(dice: Dice, hand: RolledBy, spent: int, sides: int, con: int) -> int:
    if not spent:
        return 0
    rolled = dice.roll(f"{spent}d{sides}", by=hand, why="turning the blow", good="high")
    return max(0, rolled + spent * con)


@lru_cache(maxsize=4096)
def _enough(
    hand: RolledBy, sides: int, con: int, left: int, room: int, blow: Blow, risk: float
) -> int:
    """The fewest dice that make a fall no likelier than `risk`, or else all of them."""
    damage = odds(blow.roll)
    amounts = sorted(damage)
    tails = [*accumulate((float(damage[each]) for each in reversed(amounts)), initial=0.0)][::-1]

    def safe(spent: int) -> bool:
        turned = odds(_turned, hand, spent, sides, con).items()
        falls = sum(float(p) * tails[bisect_left(amounts, room + points)] for points, p in turned)
        return falls <= risk * (1 + 1e-9)  # Rounding must not decide a tie.

    if con >= -1:  # Then one more die never makes it worse.
        return bisect_left(range(left), True, key=safe)
    return next(filter(safe, range(left)), left)
