"""Losing HP: death and dismemberment, and fatal wounds round by round."""

from hitdice.dice import Dice
from hitdice.rulebooks.olog.body import Injury, Orc
from hitdice.rulebooks.olog.settings import book
from hitdice.rules.core import DAY, EVEN, Common, Creature, Edge, band, counted, die, span


def lose(dice: Dice, orc: Orc, points: int) -> Orc:
    """Lose HP to damage or to healing gone wrong."""
    orc = orc.with_health(hp=orc.health.hp - points)
    return dice.call(dismembered, orc) if orc.health.hp < 0 and not orc.out else orc


def dismembered(dice: Dice, orc: Orc) -> Orc:
    """The death and dismemberment roll of someone below 0 HP."""
    table, body = book(orc).dismemberment, orc.health
    roll = dice.roll(table.die, by=orc, why="death and dismemberment", good="low")
    result = max(1, roll - body.hp + len(body.injuries) + len(body.long_term))
    if dice.telling:
        dice.say(f"{orc} is at {body.hp} HP, and injured for {counted(result, 'day')}.", orc)
    orc = orc.with_health(injuries=tuple(sorted((*body.injuries, result * DAY))))
    if result < table.long_term_from:
        return orc
    part = band(table.parts, dice.roll(table.part_die, by=orc, why="where the injury is"))
    fatal = body.fatal_wounds + 1 + max(0, result - table.more_fatal_over)
    time = body.dying or dying_time(orc)
    if dice.telling:
        dice.say(
            f"{orc} has a long-term {part} injury and {counted(fatal, 'fatal wound')}: "
            f"death in {span(time)} unless all are cleared.",
            orc,
        )
    return orc.with_health(
        long_term=(*body.long_term, Injury(part)), fatal_wounds=fatal, dying=time
    )


def dying_time(orc: Orc) -> int:
    return book(orc).dismemberment.rounds * orc.rules[Common].round_seconds


def round_left(orc: Orc) -> int | None:
    """Seconds until a dying orc's round is over."""
    left = orc.health.dying
    return left and (left - 1) % orc.rules[Common].round_seconds + 1


def linger(dice: Dice, orc: Orc, seconds: int) -> Orc:
    """Spend a round, or less, with fatal wounds."""
    table, left = book(orc).dismemberment, (orc.health.dying or 0) - seconds
    round_over = seconds == round_left(orc)
    orc = orc.with_health(dying=left or None)
    if round_over and dice.check(
        table.clears, at_most=table.clears_on, by=orc, why="a fatal wound"
    ):
        orc = cleared(dice, orc)
    return (
        orc if left or not orc.health.fatal_wounds else die(dice, orc, "succumbs to fatal wounds")
    )


def staunching_check(dice: Dice, ally: Creature, edge: Edge = EVEN) -> tuple[Creature, bool]:
    return dice.call(ally.system.check, ally, "int", edge)


def staunched(dice: Dice, orc: Orc, ally: Creature, edge: Edge = EVEN) -> tuple[Orc, Creature]:
    """An ally's Check to clear one fatal wound."""
    ally, passed = staunching_check(dice, ally, edge)
    if not passed:
        dice.say(f"{ally} fails to close {orc}'s wound.", ally, orc)
    return cleared(dice, orc) if passed else orc, ally


def cleared(dice: Dice, orc: Orc) -> Orc:
    left = orc.health.fatal_wounds - 1
    dice.say(
        f"One of {orc}'s fatal wounds clears; {f'{left} to go' if left else 'none is left'}.", orc
    )
    return orc.with_health(fatal_wounds=left, dying=orc.health.dying if left else None)
