"""A question about the Normal Human: how long a stolen name lasts, and whether a hunt saves it."""

from typing import Annotated

from msgspec import Meta

from hitdice.dice import Dice
from hitdice.engine.answer import Answer, answer_from
from hitdice.engine.solve_options import SolveOptions
from hitdice.rulebooks.normal_human.drift import days_left, model
from hitdice.rulebooks.normal_human.hunt import finds_thief
from hitdice.rulebooks.normal_human.monster import NormalHuman
from hitdice.rules.adventure.characters import add
from hitdice.rules.adventure.sheet_values import CLASSES
from hitdice.rules.core import DAY, EVEN, HOUR, Count, Creature, House, Rules, World, counted
from hitdice.rules.core.questions import question
from hitdice.rules.fight.injury import idle_options


@question(example="--level 3 --scores 16,10,9,12,10,11", idle=idle_options)
def name_theft(
    solving: SolveOptions,
    rules: Rules,
    *,
    class_: Annotated[str, CLASSES] = "fighter",
    level: Annotated[int, Meta(ge=1, le=36)] = 1,
    scores: str = "10,10,10,10,10,10",
    hp: Annotated[int, Meta(ge=1, le=1_000)] | None = None,
    delay: Count = 0,
) -> Answer:
    """The days until a name's theft is permanent, and the chance that a hunt ends it in time.

    scores: The victim's Str, Int, Wis, Dex, Con and Cha.
    hp: The victim's hit points, in place of a roll.
    delay: The days that go by before the hunt begins.
    """
    book = rules[NormalHuman]

    def stolen(dice: Dice) -> tuple[int, bool]:
        world = World(House(rules.variant))
        points = str(hp or "")
        world = add(dice, world, "Someone", class_=class_, level=level, scores=scores, hp=points)
        days = max(1, days_left(world.creatures[0]))
        # A hunt that ends at the moment of the last step is too late.
        hunts = max(0, ((days - delay) * DAY - 1) // (book.hunt_hours * HOUR))
        return days, dice.call(_caught, model(rules).with_sheet(average=False), hunts)

    return answer_from(
        f"The theft of the name of a level {level} {class_}",
        solving.odds(stolen),
        of="days",
        label=lambda end: end[0],
        means={"days": lambda end: end[0]},
        chances={"a hunt ends it in time": lambda end: end[1]},
        notes=[
            "The days are those until it is permanent if the thief lives, for a victim whose "
            "numbers nothing else changes.",
            (f"After {counted(delay, 'day')}, one" if delay else "One")
            + " hunt follows another, and every suspect is killed at once.",
            f"A hunt's {book.hunt_hours} hours and its {book.right_suspect} are supplied numbers.",
        ],
    )


def _caught(dice: Dice, hunter: Creature, hunts: int) -> bool:
    def hunted(dice: Dice, now: tuple[int, bool]) -> tuple[int, bool]:
        return (0, True) if finds_thief(dice, hunter, EVEN) else (now[0] - 1, False)

    return dice.repeat(hunted, (hunts, False), lambda now: not now[0])[1]
