"""Healing, and the strain that it costs."""

from hitdice.dice import Dice
from hitdice.rulebooks.olog.body import Orc
from hitdice.rulebooks.olog.dying import lose
from hitdice.rulebooks.olog.settings import book


def missing(orc: Orc) -> int:
    return orc.health.base_hp - orc.health.hp


def restored(dice: Dice, orc: Orc, amount: int) -> Orc:
    """Gain HP, up to base."""
    gain = min(max(0, amount), missing(orc))
    body = orc.health
    dice.say(f"{orc} heals {gain}, to {body.hp + gain} of {body.base_hp} HP.", orc)
    return orc.with_health(hp=body.hp + gain)


def _strain_from(orc: Orc, amount: int) -> int:
    excess = amount - orc.health.strain > missing(orc)
    return book(orc).healing_strain + (book(orc).excess_strain if excess else 0)


def healed(dice: Dice, orc: Orc, amount: int, gently: bool = False) -> Orc:
    """Any healing but lunch and rest: strain comes off it, and then it adds strain."""
    net, strain = amount - orc.health.strain, 0 if gently else _strain_from(orc, amount)
    if orc.health.strain:
        dice.say(f"{amount} healing, less {orc.health.strain} strain, is {net}.", orc)
    if net >= 0:
        return strained(dice, restored(dice, orc, net), strain)
    dice.say(f"{orc} is drained of {-net} HP, to {orc.health.hp + net}.", orc)
    return strained(dice, lose(dice, orc, -net), strain)


def worth(orc: Orc, amount: int, gently: bool = False) -> int:
    """For advice: the HP that healing would give, less the strain that it would cost."""
    gain = min(amount - orc.health.strain, missing(orc))
    return gain if gently else gain - _strain_from(orc, amount)


def strained(dice: Dice, orc: Orc, points: int, permanent: int = 0) -> Orc:
    """Take strain, of which some may be permanent."""
    if points > 0 and orc.health.strain_waiver:
        dice.say(f"Last night's Bedside Manner spares {orc} 1 strain.", orc)
        orc, points = orc.with_health(strain_waiver=0), points - 1
    if points <= 0:
        return orc
    body, permanent = orc.health, min(points, permanent)
    if dice.telling:
        lasting = f", {permanent} of it permanent," if permanent else ""
        dice.say(f"{orc} takes {points} strain{lasting} and has {body.strain + points}.", orc)
    return orc.with_health(
        strain=body.strain + points, permanent_strain=body.permanent_strain + permanent
    )
