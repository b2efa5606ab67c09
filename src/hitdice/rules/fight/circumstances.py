"""Where a creature stands in a fight, as traits that last no longer than the fight does."""

from hitdice.dice import Dice
from hitdice.rules.core import Common, Creature, Side, Spent, Status, Trait, live

_IDLE = Spent()

PARTY, FOES = 0, 1
SIDES: tuple[Side, Side] = ("party", "foes")


class Circumstance(Trait, frozen=True):
    """The table keeps these in its record of the fight, and never on the creature."""


class Gone(Circumstance, frozen=True):
    def unable(self, creature: Creature) -> str:
        return f"{creature} has left the fight."


class JustGone(Circumstance, frozen=True):
    """A foe that has left the field in this round."""


class Surprised(Circumstance, frozen=True):
    def unable(self, creature: Creature) -> str:
        return f"{creature} is surprised."


class Distant(Circumstance, frozen=True):
    """The sides have not yet closed."""


class Occupied(Circumstance, frozen=True):
    """It is doing a task, or is its patient."""

    doing: str
    acting: bool

    def unable(self, creature: Creature) -> str:
        return f"{creature} is busy." if self.acting else ""


class Named(Circumstance, frozen=True):
    """The GM has named it as a target."""

    order: int
    status: Status


def side_of(creature: Creature) -> Side:
    """Others who join a fight stand with the party."""
    return "foes" if creature.sheet.side == "foes" else "party"


def has(creature: Creature, kind: type[Circumstance]) -> bool:
    return bool(creature.held) and any(isinstance(each, kind) for each in creature.held)


def plain(creature: Creature) -> Creature:
    """Without its circumstances."""
    held = [each for each in creature.held if isinstance(each, Circumstance)]
    return creature.without(*held) if held else creature


def leave_fight(creature: Creature) -> Creature:
    """It takes no further part, and nobody has a free attack on it."""
    if has(creature, Gone):
        return creature
    if side_of(creature) == "foes":
        creature = creature.with_trait(JustGone(left=creature.rules[Common].round_seconds))
    return creature.with_trait(Gone())


def drop_task(dice: Dice, creature: Creature) -> Creature:
    return creature.without(*(each for each in creature.held if isinstance(each, Occupied)))


def is_present(creature: Creature) -> bool:
    return not has(creature, Gone)


def may_act(creature: Creature) -> bool:
    """Whether it takes its turn unprompted. The fallen may sometimes try, but do not by habit."""
    return creature.standing and not creature.unable


def is_up(creature: Creature) -> bool:
    """Whether it holds a place in the ranks."""
    return creature.standing and not creature.helpless and is_present(creature)


def has_fallen(creature: Creature) -> bool:
    """As morale counts them: the helpless have, and the fled have not."""
    return is_present(creature) and not is_up(creature)


def is_fighting(creature: Creature) -> bool:
    """Whether it keeps its side from being beaten: not down, gone or helpless for a turn."""
    if not creature.helpless or not creature.standing or has(creature, Gone):
        return is_up(creature)
    turn = creature.rules[Common].turn_seconds
    return all((each.left or turn) < turn for each in creature.conditions if each.helpless)


def spent_by(creature: Creature) -> Spent:
    if not creature.held:
        return _IDLE
    return Spent(tasks=frozenset(e.doing for e in creature.held if isinstance(e, Occupied)))


def live_a_round(dice: Dice, creature: Creature) -> Creature:
    """Whatever falls due in a round happens."""
    aged = live(dice, creature, creature.rules[Common].round_seconds, spent_by(creature))
    return aged.system.gist(aged)
