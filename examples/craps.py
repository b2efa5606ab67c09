"""The pass line at craps, written as a rule."""

from hitdice import Dice, odds_until, play

COME_OUT = 0


def throw(dice: Dice, point: int | str) -> int | str:
    total = dice.roll("2d6")
    if point == COME_OUT:
        return "win" if total in (7, 11) else "lose" if total in (2, 3, 12) else total
    return "win" if total == point else "lose" if total == 7 else point


def settled(state: int | str) -> bool:
    return isinstance(state, str)


def craps(dice: Dice) -> int | str:
    return dice.repeat(throw, COME_OUT, settled)


if __name__ == "__main__":
    print(play(craps, seed=2))
    end = odds_until(throw, COME_OUT, settled, fractions=True)
    print(f"The shooter wins {end.outcomes['win']} of bets, in {end.mean_steps} rolls on average.")
