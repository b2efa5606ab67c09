"""Questions of degree: how well it goes, and not just whether."""

from typing import Annotated, ClassVar

from msgspec import Meta, field

from hitdice.dice import Dice
from hitdice.errors import Refused
from hitdice.rulebooks.parley.actions import voice
from hitdice.rulebooks.parley.exchange import successes
from hitdice.rules.core import (
    EVEN,
    Ability,
    Bands,
    Creature,
    Edge,
    Positive,
    Roll,
    Rules,
    Settings,
    action,
    band,
    counted,
    living,
)

Difficulty = Annotated[int, Meta(ge=1, le=20)]


class Degrees(Settings, frozen=True):
    name: ClassVar[str] = "questions"

    degree_dice: Roll = "2d6"
    """The dice for a question of how well something goes."""
    degrees: Bands[str] = field(
        default_factory=lambda: {2: "very bad", 3: "bad", 6: "mixed", 9: "good", 12: "very good"}
    )
    """How well it goes for each total; a row holds from its total up to the next."""
    score_test_dice: Positive = 3
    """How many d6 are rolled in a test against a score; more dice make it harder."""


@action(example="degree --by Wick --ability dex", card=lambda each: not each.out)
def degree(
    dice: Dice,
    rules: Rules,
    edge: Edge,
    *,
    by: Creature | None = None,
    ability: Ability | None = None,
) -> str:
    """Ask how well something goes: 2d6 on five bands, from very bad to very good.

    by: Who rolls.
    ability: Add their modifier for this.
    """
    if ability and not by:
        raise Refused(f"Say whose {ability.title()} it is, with --by.")
    table = (living(by).rules if by else rules)[Degrees]
    total = edge.roll(dice, table.degree_dice, by=by, why="a question of degree") + edge.modifier
    total += by.modifier(ability) if by and ability else 0
    result = band(table.degrees, total)
    dice.say(f"The result is {result} ({total}).", *filter(None, [by]))
    return result


def _count(dice: Dice, creature: Creature, ability: Ability, count: int | None, edge: Edge) -> int:
    notation = f"{count or creature.rules[Degrees].score_test_dice}d6"
    made = dice.call(successes, creature.rules, voice(living(creature), ability, edge), notation)
    dice.say(f"{creature} has {counted(made, 'success', 'successes')}.", creature)
    return made


@action(name="successes", example="successes Mira wis", card=lambda each: not each.out)
def against_score(
    dice: Dice,
    creature: Creature,
    ability: Ability,
    edge: Edge,
    *,
    dice_: Difficulty | None = None,
) -> str:
    """Roll 3d6 against a score, and count successes as in a parley.

    dice: How many d6s, for something harder.
    """
    return counted(_count(dice, creature, ability, dice_, edge), "success", "successes")


@action(example="contest Brakka Orc str", card=lambda each: not each.out, rare=lambda world: True)
def contest(
    dice: Dice,
    one: Creature,
    other: Creature,
    ability: Ability,
    edge: Edge,
    *,
    against: Ability | None = None,
    dice_: Difficulty | None = None,
) -> str:
    """Both roll 3d6 against a score, and whoever counts more successes wins.

    A modifier or advantage goes to the first of them.

    against: The other's ability, if it is not the same.
    dice: How many d6s each rolls.
    """
    if one == other:
        raise Refused(f"{one} needs someone else to contest with.")
    lead = _count(dice, one, ability, dice_, edge)
    lead -= _count(dice, other, against or ability, dice_, EVEN)
    result = f"{one if lead > 0 else other} wins" if lead else "tie"
    dice.say(f"{result} by {abs(lead)}." if lead else "It is a tie.", one, other)
    return result
