"""Play, enumerate, solve and simulate rules. It knows no game."""

from hitdice.engine.choices import ASK, Choice, Policy, Unanswered, advised
from hitdice.engine.limits import Endless, TooBig
from hitdice.engine.player import Frame, Paused, Play, Player, play
from hitdice.engine.real_dice import RollNeeded, split_rolls
from hitdice.engine.story import Chosen, Diverged, Event, Rolled, Said

__all__ = [
    "ASK",
    "Choice",
    "Chosen",
    "Diverged",
    "Endless",
    "Event",
    "Frame",
    "Paused",
    "Play",
    "Player",
    "Policy",
    "RollNeeded",
    "Rolled",
    "Said",
    "TooBig",
    "Unanswered",
    "advised",
    "play",
    "split_rolls",
]
