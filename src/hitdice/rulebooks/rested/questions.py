"""Questions about rested hit dice: the HP after a long rest, and after a short one."""

from math import comb
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from hitdice.dice import Dice
from hitdice.engine.answer import Answer, answer_from
from hitdice.engine.solve_options import SolveOptions
from hitdice.errors import Refused
from hitdice.rulebooks.rested import healing
from hitdice.rulebooks.rested.advice import foresight
from hitdice.rulebooks.rested.pool import MOST_LUXURIES, Luxury, Sleeper
from hitdice.rulebooks.rested.system import Rested
from hitdice.rules.adventure.resting_alone import hours_of_rest
from hitdice.rules.core import Count, HitDice, Rest, Rules, counted
from hitdice.rules.core.clock import after_sleep, end_rest
from hitdice.rules.core.health import sample_creature
from hitdice.rules.core.questions import question
from hitdice.rules.core.sheet import MOST_HIT_DICE

HitDiceHeld = Annotated[int, Meta(ge=0, le=MOST_HIT_DICE)]
Luxuries = Annotated[int, Meta(ge=0, le=MOST_LUXURIES)]

# Each keeps an answer to a few seconds.
MOST_EXACT_WORK = 350_000
MOST_SAMPLED_THROWS = 10_000
LARGE_POOL_TRIALS = 10_000


def _sleeper(rules: Rules, hit_dice: int, luxuries: int, hp: int) -> Sleeper:
    comforts = tuple(Luxury(f"luxury {number}") for number in range(luxuries))
    made = sample_creature(rules, hd=HitDice(max(1, hit_dice)))
    return made.with_health(hp=hp, dice=hit_dice, luxuries=comforts)


def _title(rest: str, sleeper: Sleeper) -> str:
    luxuries = counted(len(sleeper.health.luxuries), "luxury", "luxuries")
    pool = sleeper.rules[Rested].pool(sleeper)
    return f"A {rest} rest from {sleeper.health.hp} HP, with hit dice {pool} and {luxuries}"


def _exact_work(count: int, sides: int, rerolls: int) -> int:
    """About how many paths the exact odds take: each first throw, then each useful reroll."""
    kept = min(count, rerolls)
    later = sides * rerolls * comb(kept + sides - 1, kept) * (1 + count - kept)
    return 2 * comb(count + sides - 1, count) + later if kept else 0


def _within_reach(solving: SolveOptions, count: int, sides: int, rerolls: int) -> SolveOptions:
    """Exactly if that is quick, or else by simulation; too many rerolls for either are refused."""
    exact = _exact_work(count, sides, rerolls) <= MOST_EXACT_WORK
    most = foresight(((1, sides),), rerolls)
    while not exact and comb(sides + most, most) > MOST_SAMPLED_THROWS:
        most -= 1
    if most < rerolls:
        raise Refused(
            f"The best play with {count}d{sides} is worked out for {most} rerolls at most."
        )
    if not exact and solving.fractions:
        raise Refused("That is too large to work out in fractions.")
    return solving if exact else replace(solving, trials=solving.trials or LARGE_POOL_TRIALS)


@question(health="rested", example="--hit-dice 4 --luxuries 2 --hp 10")
def long_rest(
    solving: SolveOptions,
    rules: Rules,
    *,
    hit_dice: HitDiceHeld = 0,
    luxuries: Luxuries = 0,
    hp: Count = 0,
) -> Answer:
    """The HP after a long rest, with the best rerolls.

    A large pool is simulated, and takes fewer rerolls: 10 with d6s.

    hit-dice: How many are rolled.
    luxuries: Each gives a reroll.
    hp: The HP before the rest.
    """
    book, sleeper = rules[Rested], _sleeper(rules, hit_dice, luxuries, hp)
    solving = _within_reach(solving, hit_dice, book.die, luxuries * book.rerolls_per_luxury)
    return answer_from(
        _title("long", sleeper),
        solving.odds(_slept, sleeper),
        of="HP",
        label=lambda morning: morning[0],
        means={"hp": lambda morning: morning[0]},
        chances={
            "HP rises": lambda morning: morning[0] > hp,
            "bad day": lambda morning: morning[1],
        },
        notes=[
            "Each reroll is the one that gives the highest mean HP; on a tie there is none.",
            "What counts as a bad day is a supplied number.",
        ],
    )


def _slept(dice: Dice, sleeper: Sleeper) -> tuple[int, bool]:
    sleeper = dice.call(hours_of_rest, sleeper, Rest("night"), "in camp")
    sleeper = healing.long_rest(dice, sleeper.rules[Rested], sleeper, asked=False)
    after = after_sleep(dice, sleeper).health
    return after.hp, bool(after.bad_day)


@question(health="rested", example="--hit-dice 4 --luxuries 2 --hp 5")
def short_rest(
    solving: SolveOptions,
    rules: Rules,
    *,
    hit_dice: HitDiceHeld = 0,
    luxuries: Luxuries = 0,
    hp: Count = 0,
) -> Answer:
    """The HP after a short rest.

    hit-dice: How many the creature has.
    luxuries: Each lets one of them be rolled.
    hp: The HP before the rest.
    """
    sleeper = _sleeper(rules, hit_dice, luxuries, hp)
    return answer_from(
        _title("short", sleeper),
        solving.odds(_napped, sleeper),
        of="HP",
        means={"hp": int},
        chances={"HP rises": lambda after: after > hp},
    )


def _napped(dice: Dice, sleeper: Sleeper) -> int:
    # Not `take_rest`, for which the question's 0 HP would be death.
    rest = Rest("short")
    rested: Sleeper = end_rest(dice, hours_of_rest(dice, sleeper, rest, "in camp"), rest)
    return rested.health.hp
