"""Prices as they are typed."""

from hitdice.dice import Dice, Notation, parse
from hitdice.errors import Refused
from hitdice.names import one_of
from hitdice.rules.core import Common, Rules, money

DEAREST = 10**9


def read_price(rules: Rules, text: str) -> tuple[Notation, str]:
    """The dice and the coin of `5 sp` or `1d6x100 gp`. A bare number is in gp."""
    read = parse(text or "0")
    if read.chance or read.low is None or read.low < 0:
        raise Refused(f"{text} is not a price; try 5 gp or 2 sp.")
    return read, one_of("coin", read.unit or "gp", rules[Common].coins)


def roll_price(dice: Dice, rules: Rules, text: str, why: str) -> int:
    """In the smallest coin."""
    (read, coin), coins = read_price(rules, text), rules[Common].coins
    amount = dice.roll(read, why=why) * coins[coin]
    if amount > DEAREST:
        raise Refused(f"A price is at most {money(DEAREST, coins)}.")
    return amount
