"""Swapping or raising a new character's scores."""

from hitdice.dice import Dice
from hitdice.errors import Refused
from hitdice.rules.adventure.sheet_values import written
from hitdice.rules.core import Ability, Common, Creature, Positive, World, action


def _newly_rolled(creature: Creature) -> int:
    fresh = creature.sheet.level == 1 and not creature.sheet.adjusted
    return fresh and creature.system.has_scores and creature.system.hale(creature)


@action(example="swap Wick str con", card=_newly_rolled)
def swap(dice: Dice, world: World, character: Creature, one: Ability, other: Ability) -> Creature:
    """Swap two of a new character's scores, once.

    If that changes the Con modifier, their health changes to match.
    """
    if character.sheet.adjusted:
        world.forbid(f"{character} has already {character.sheet.adjusted} scores.")
    if not character.system.hale(character):
        world.forbid(f"Scores are swapped before play, and {character} is hurt.")
    if one == other:
        raise Refused("Name two different scores to swap.")
    swapped = character.with_score(one, character.score(other))
    swapped = swapped.with_score(other, character.score(one)).with_sheet(adjusted="swapped")
    dice.say(f"{character} now has {_scores(swapped, one, other)}.", character)
    if swapped.modifier("con") == character.modifier("con"):
        return swapped
    return swapped.system.new_con(dice, character, swapped)


@action(example="raise Mira wis int", card=_newly_rolled)
def raise_(
    dice: Dice,
    world: World,
    character: Creature,
    prime: Ability,
    lower: Ability,
    *,
    points: Positive = 1,
) -> Creature:
    """Raise a new character's prime requisite, at two points of another score for one.

    lower: The score that pays for it.
    points: How far the prime rises.
    """
    common, kind = character.rules[Common], character.character_class
    if kind is None:
        raise Refused(f"{character} has no class, and so no prime requisite.")
    risen = character.score(prime) + points
    lowered = character.score(lower) - points * common.points_per_raise
    reasons = {
        f"{character} has swapped scores, and may not do both.": (
            character.sheet.adjusted == "swapped"
        ),
        f"{prime.title()} is not a prime requisite of {character}.": prime not in kind.primes,
        f"{character} cannot lower {lower.title()}.": (
            lower not in common.lowerable or lower in (*kind.primes, *kind.never_lowers)
        ),
        f"No score is lowered below {common.lowest_lowered}.": lowered < common.lowest_lowered,
        f"No score goes above {common.highest_score}.": risen > common.highest_score,
    }
    world.forbid(next((reason for reason, holds in reasons.items() if holds), ""))
    sheet = written(character.sheet, character.rules, prime, str(risen))
    raised = character.but(sheet=written(sheet, character.rules, lower, str(lowered)))
    dice.say(f"{character} now has {_scores(raised, prime, lower)}.", character)
    return raised.with_sheet(adjusted="raised")


def _scores(creature: Creature, *abilities: Ability) -> str:
    return " and ".join(f"{each.title()} {creature.score(each)}" for each in abilities)
