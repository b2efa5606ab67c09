"""The steps of a fight that touch one creature, as every one of the lab's drivers takes them.

`None` is nobody: an empty place, or someone who has fallen or fled.
"""

from collections.abc import Callable

from msgspec.structs import replace

from hitdice.dice import Dice
from hitdice.engine import Endless, advised, play
from hitdice.lab.scenario import Fighter, Fresh, Initiative, Tactics
from hitdice.rules.core import EVEN, Blow, Creature, Guard, Rules, Side, TableRules, create, strike
from hitdice.rules.fight.decisions import Targeting, may_act, surprised, wants_to_flee

PARTY, FOES = 0, 1
SIDES: tuple[Side, Side] = ("party", "foes")
MOST_ROUNDS = 10_000

Strike = Callable[[Dice, Creature, Blow], Creature]


def nameless(fighter: Fighter, side: int) -> Fighter:
    """The creature without its name, so that all of a kind share the lab's tables."""
    sheet = replace(fighter.sheet, name="someone", side=SIDES[side], group="", notes="", xp=0)
    if isinstance(fighter, Fresh):
        return Fresh(sheet, fighter.rules)
    return fighter.but(sheet=sheet, scars=())


def make_fighter(dice: Dice, fighter: Fighter) -> Creature:
    return create(dice, fighter.sheet, fighter.rules) if isinstance(fighter, Fresh) else fighter


def typical(fighter: Fighter) -> Creature:
    """The creature as it stands or, if it is fresh, as made with average dice."""
    if isinstance(fighter, Creature):
        return fighter
    made = play(create, replace(fighter.sheet, average=True), fighter.rules, policy=advised).result
    return made.with_sheet(average=fighter.sheet.average)


def join(dice: Dice, fighter: Fighter | None) -> Creature | None:
    if fighter is None:
        return None
    creature = make_fighter(dice, fighter)
    return creature if creature.out else creature.system.before_fight(creature)


def arms(creature: Creature | None) -> int:
    """How many attacks it makes on its turn."""
    return len(creature.sheet.attacks) if creature and may_act(creature) else 0


def attempt(
    arm: int, dice: Dice, attacker: Creature, guard: Guard | None
) -> tuple[Creature, Blow | None]:
    """One of a turn's attacks, if it can make it and there is anyone to make it on."""
    if guard is None or arms(attacker) <= arm:
        return attacker, None
    return attacker.system.swing(dice, attacker, attacker.sheet.attacks[arm], guard, EVEN)


def maul(dice: Dice, tactics: Tactics, struck: Creature, blow: Blow) -> Creature:
    """Someone who has just taken a blow, after any more that their falling brings on them."""
    if not tactics.maul or struck.standing or struck.out:
        return struck
    again = dice.check("1d1000", at_most=round(1000 * tactics.maul), why="a blow to the fallen")
    return dice.call(strike, struck, blow) if again else struck


def gives_up(creature: Creature, tactics: Tactics) -> bool:
    """Whether it spends its turn running away."""
    return creature.in_party and wants_to_flee(creature, tactics.flee_below) and may_act(creature)


def caught_unawares(dice: Dice, rules: Rules, tactics: Tactics, side: int) -> bool:
    if tactics.surprise == "rolled":
        return surprised(dice, rules, SIDES[side])
    return tactics.surprise == SIDES[side]


def initiative_of(tactics: Tactics, rules: Rules) -> Initiative:
    return tactics.initiative or rules[TableRules].initiative


def aim_at(tactics: Tactics, side: int) -> Targeting:
    """How targets are picked from that side."""
    return (side == PARTY and tactics.foes_target) or tactics.target


def alternating(sizes: tuple[int, int]) -> list[tuple[int, int]]:
    """Each side and place in turn: the first of the party, the first foe, and so on."""
    return [(side, n) for n in range(max(sizes)) for side in (PARTY, FOES) if n < sizes[side]]


def endless() -> Endless:
    return Endless(
        "The fight may never end: it can come to a point where nobody can fell anyone. "
        "Give someone an attack that can land and hurt."
    )
