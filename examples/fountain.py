from hitdice import Dice
from hitdice.rules.core import Blow, Creature, action, strike


@action(example="drink Wick")
def drink(dice: Dice, drinker: Creature, *, deeply: bool = False) -> tuple[Creature, str]:
    """Drink from the green fountain.

    deeply: Roll twice and keep the higher.
    """
    omen = dice.roll("2d6kh1" if deeply else "1d6", by=drinker, why="the fountain", good="high")
    if omen == 6:
        dice.say(f"{drinker} grows fairer.", drinker)
        return drinker.with_score("cha", min(18, drinker.score("cha") + 1)), "blessed"
    if omen <= 2:
        return dice.call(strike, drinker, Blow("2d4" if deeply else "1d4")), "scalded"
    return drinker, "refreshed"
