"""Gaining virtues, aspiring to them, and the two deeds that only a virtue tells apart."""

from typing import Annotated

from hitdice.dice import Dice
from hitdice.errors import Refused
from hitdice.names import one_of
from hitdice.rulebooks.olog import virtues
from hitdice.rulebooks.olog.body import Body, Orc
from hitdice.rulebooks.olog.growth import with_virtue
from hitdice.rulebooks.olog.settings import book
from hitdice.rulebooks.olog.system import Olog
from hitdice.rules.adventure.checks import tally
from hitdice.rules.core import Among, Creature, Edge, World, action, living, ready

VirtueName = Annotated[str, Among(lambda rules: rules[Olog].virtues)]


def _lacked(orc: Orc, name: str) -> str:
    living(orc)
    name = one_of("virtue", name, book(orc).virtues)
    if name in orc.health.virtues:
        raise Refused(f"{orc} already has {name}.")
    return name


@action(example="virtue Brakka Tenacity", card=lambda each: each.alive and each.in_party)
def virtue(dice: Dice, character: Creature[Body], name: VirtueName) -> Creature:
    """Gain a virtue: its reroll and its passive.

    name: Acumen, Resourcefulness, Tenacity, or one added under the setting olog.virtues.
    """
    return with_virtue(dice, character, _lacked(character, name))


@action(
    example=("template Mira", "aspire Mira Acumen"),
    card=lambda each: each.alive and bool(each.health.medic),
)
def aspire(dice: Dice, world: World, character: Creature[Body], name: VirtueName) -> Creature:
    """Record an aspiration to a virtue. It gives nothing until the GM grants the `virtue`."""
    name, body = _lacked(character, name), character.health
    if name in body.aspirations:
        raise Refused(f"{character} already aspires to {name}.")
    if name in book(character).medic.virtues and not body.medic:
        world.forbid(f"Only a Medic may aspire to {name}.")
    dice.say(f"{character} aspires to {name}.", character)
    return character.with_health(aspirations=(*body.aspirations, name))


def _has(orc: Orc, purpose: str) -> bool:
    return not orc.unable and any(purpose in e.rerolls for e in book(orc).held(orc).values())


@action(example="protect Brakka Wick", card=lambda each: 3 if _has(each, "protect") else 0)
def protect(dice: Dice, world: World, protector: Creature[Body], ally: Creature) -> Creature:
    """Say that this round's attacks protect a fallen or exposed ally, as Tenacity requires.

    It takes no time: `attack` as usual afterwards.
    """
    ready(world, protector)
    if ally.name == protector.name or ally.sheet.side != protector.sheet.side:
        raise Refused(f"{ally} is not an ally of {protector}.")
    dice.say(f"{protector} stands over {ally}.", protector, ally)
    return protector.with_health(protecting=True)


@action(example="diagnose Mira", card=lambda each: 2 if _has(each, "diagnosis") else 0)
def diagnose(dice: Dice, world: World, healer: Creature[Body], edge: Edge) -> tuple[Creature, str]:
    """Make a Check for a diagnosis, which Acumen can reroll."""
    ready(world, healer)
    healer, passed = dice.call(virtues.check, healer, edge, "diagnosis")
    dice.say(f"{healer} {'makes' if passed else 'cannot make'} the diagnosis.", healer)
    return healer, tally([passed])
