"""Whose careers are followed."""

from collections.abc import Sequence

from hitdice.rules.adventure.experience import totals_of
from hitdice.solvers.fight.fighters import typical
from hitdice.solvers.scenario import Fighter

LEVELS_TO_GAIN = 2


def is_player(member: Fighter) -> bool:
    """Retainers, monsters, the hidden and those with no level only come along."""
    return bool(member.sheet.level) and not (
        member.sheet.employer or member.sheet.hidden or typical(member).is_monster
    )


def followed(party: Sequence[Fighter], level: int) -> list[int]:
    """The places of the players who have yet to reach that level."""
    return [at for at, each in enumerate(party) if is_player(each) and each.sheet.level < level]


def usual_goal(party: Sequence[Fighter]) -> int:
    """Above the best player's level, but no higher than all of their classes go."""
    players = [typical(each) for each in party if is_player(each)]
    above = LEVELS_TO_GAIN + max((each.sheet.level for each in players), default=0)
    return min([above, *(len(totals_of(each)) for each in players)])
