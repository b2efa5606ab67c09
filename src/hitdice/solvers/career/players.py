"""Whose careers are followed."""

from collections.abc import Sequence

from hitdice.solvers.fight.fighters import typical
from hitdice.solvers.scenario import Fighter


def is_player(member: Fighter) -> bool:
    """Retainers, monsters and those with no level only come along."""
    return bool(member.sheet.level) and not (member.sheet.employer or typical(member).is_monster)


def followed(party: Sequence[Fighter], level: int) -> list[int]:
    """The places of the players who have yet to reach that level."""
    return [at for at, each in enumerate(party) if is_player(each) and each.sheet.level < level]
