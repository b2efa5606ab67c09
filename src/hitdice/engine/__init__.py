"""Play, enumerate, solve and simulate rules. It knows no game."""

from hitdice.engine.best_choices import BestPlay, BestPolicy, Decision, best_play
from hitdice.engine.choices import ASK, Choice, Policy, Unanswered, advised
from hitdice.engine.distribution import Distribution, Frequencies, wilson
from hitdice.engine.exact import Ending, odds, odds_from_each, odds_until, tabulate
from hitdice.engine.limits import Endless, TooBig
from hitdice.engine.memo import Memo
from hitdice.engine.player import Frame, Paused, Play, Player, play
from hitdice.engine.real_dice import RollNeeded, split_rolls
from hitdice.engine.sampler import Sampler, simulate
from hitdice.engine.story import Chosen, Diverged, Event, Rolled, Said

__all__ = [
    "ASK",
    "BestPlay",
    "BestPolicy",
    "Choice",
    "Chosen",
    "Decision",
    "Distribution",
    "Diverged",
    "Ending",
    "Endless",
    "Event",
    "Frame",
    "Frequencies",
    "Memo",
    "Paused",
    "Play",
    "Player",
    "Policy",
    "RollNeeded",
    "Rolled",
    "Said",
    "Sampler",
    "TooBig",
    "Unanswered",
    "advised",
    "best_play",
    "odds",
    "odds_from_each",
    "odds_until",
    "play",
    "simulate",
    "split_rolls",
    "tabulate",
    "wilson",
]
