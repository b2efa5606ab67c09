"""Old-school house rules, written once: played at the table and solved exactly."""

from hitdice.dice import Dice, Why
from hitdice.engine import (
    ASK,
    Choice,
    Distribution,
    Paused,
    TooBig,
    advised,
    best_play,
    odds,
    odds_from_each,
    odds_until,
    play,
    simulate,
)
from hitdice.errors import Refused

__all__ = [
    "ASK",
    "Choice",
    "Dice",
    "Distribution",
    "Paused",
    "Refused",
    "TooBig",
    "Why",
    "advised",
    "best_play",
    "odds",
    "odds_from_each",
    "odds_until",
    "play",
    "simulate",
]
