"""The aid that olog allows in a fight: staunching, a cocktail and a Second Opinion."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from hitdice.dice import Dice
from hitdice.rulebooks.olog import care, dying
from hitdice.rulebooks.olog.body import Body
from hitdice.rulebooks.olog.settings import COCKTAILS, book, knows
from hitdice.rulebooks.olog.strain import strained
from hitdice.rulebooks.olog.system import Olog
from hitdice.rules.core import EVEN, Creature, Edge, Effect, Move, Trait
from hitdice.rules.core.move import Aim
from hitdice.rules.fight.effects import saving_throw
from hitdice.rules.fight.failed_saves import (
    FailedSave,
    FailedSaves,
    failures,
    remembered,
    reversed_,
)

_ORC_ANN = "convert Ann olog", "set Ann base-hp 2"


class _Aid(Move, frozen=True, kw_only=True):
    aim: Aim = "other allies"

    def can_matter(self, everyone: Sequence[Creature]) -> bool:
        return any(isinstance(each.health, Body) for each in everyone)

    def wants(self, target: Creature) -> bool:
        return True

    def afterwards(self) -> Move | None:
        return self


class Staunch(_Aid, frozen=True, kw_only=True):
    """By habit, in a fight each fatal wound gets one try a round, and in the last round any."""

    example: ClassVar[tuple[str, ...]] = (
        *_ORC_ANN,
        "set Ann hp -1",
        "set Ann fatal-wounds 2",
        "set foes attack -5",
    )
    name: str = "staunch"
    urgency: int = 80
    in_fight: bool = True

    @classmethod
    def open_to(cls, creature: Creature) -> Iterable[Move]:
        # A foe who is down is out, and has no fatal wounds.
        return () if creature.sheet.side == "foes" else (_STAUNCH,)

    def can_matter(self, everyone: Sequence[Creature]) -> bool:
        party = [each for each in everyone if each.sheet.side != "foes"]
        return len(party) > 1 and super().can_matter(party)

    def reaches(self, target: Creature) -> bool:
        return target.alive and isinstance(target.health, Body) and target.health.fatal_wounds > 0

    def wants(self, target: Creature) -> bool:
        failed = sum(isinstance(each, StillOpen) for each in target.held)
        return not self.in_fight or failed < target.health.fatal_wounds

    def afterwards(self) -> Move:
        return Staunch(in_fight=False)

    def rank(self, target: Creature) -> int:
        """Whoever has the least time."""
        return int(target.health.dying or 0)

    def make(self, dice: Dice, actor: Creature) -> tuple[Creature, Effect | None]:
        dice.say(f"{actor} tries to staunch a fatal wound.", actor)
        actor, passed = dying.staunching_check(dice, actor)
        return actor, Staunching(passed) if passed or self.in_fight else None


_STAUNCH = Staunch()


class Staunching(Effect, frozen=True):
    passed: bool

    def land(self, dice: Dice, target: Creature) -> Creature:
        if self.passed:
            return dying.cleared(dice, target)
        left = dying.round_left(target)
        return target if left == target.health.dying else target.with_trait(StillOpen(left=left))


class StillOpen(Trait, frozen=True):
    """A try at one of its fatal wounds has failed this round."""


class GiveCocktail(_Aid, frozen=True, kw_only=True):
    """By habit, only the day's first, and only if it is likely to do more good than harm."""

    example: ClassVar[tuple[str, ...]] = (*_ORC_ANN, "set Ann hp 0", "give Bo cocktails 1")
    name: str = "cocktail"
    aim: Aim = "allies"
    urgency: int = 30
    uses: str = COCKTAILS

    @classmethod
    def open_to(cls, creature: Creature) -> Iterable[Move]:
        return (cls(),) if creature.pack.items and creature.pack.count(COCKTAILS) else ()

    def reaches(self, target: Creature) -> bool:
        return not target.out and isinstance(target.health, Body)

    def wants(self, target: Creature) -> bool:
        return care.wants_cocktail(target)

    def rank(self, target: Creature) -> int:
        return int(target.health.hp)

    def make(self, dice: Dice, actor: Creature) -> tuple[Creature, Effect]:
        dice.say(f"{actor} opens a herbal cocktail.", actor)
        return actor.but(pack=actor.pack.add(COCKTAILS, -1)), Cocktail()


class Cocktail(Effect, frozen=True):
    def land(self, dice: Dice, target: Creature) -> Creature:
        drinker = care.drink(dice, care.Care(target)).patient
        return risk_nausea(dice, target, drinker, EVEN)


def risk_nausea(dice: Dice, before: Creature, drinker: Creature, edge: Edge) -> Creature:
    """Any cocktail but the day's first calls for a Save."""
    if not before.health.had_cocktail:
        return drinker
    drinker, passed = saving_throw(dice, drinker, care.FORTITUDE, edge)
    if passed:
        return drinker
    return remembered(drinker, care.nauseated(dice, drinker), "nausea", edge)


def opinion_barred(medic: Creature) -> str:
    needed = medic.rules[Olog].medic.second_opinion
    if not knows(medic, needed):
        return f"{medic} lacks Second Opinion, which comes with Medic template {needed}."
    if medic.health.opinion_spent:
        return f"{medic}'s Second Opinion is spent until lunch or a night's rest."
    return ""


class GiveOpinion(_Aid, frozen=True, kw_only=True):
    """By habit, for a failure that felled someone, or left a mark other than damage."""

    gives: ClassVar[tuple[Trait, ...]] = (FailedSaves(),)
    example: ClassVar[tuple[str, ...]] = (
        "convert Bo olog",
        "set Bo medic D",
        "set Bo base-hp 2",
        "set Orc powers poison",
        "setting fight.targets first",
    )
    name: str = "second opinion"
    urgency: int = 90

    @classmethod
    def open_to(cls, creature: Creature) -> Iterable[Move]:
        is_able = isinstance(creature.health, Body) and not opinion_barred(creature)
        return (cls(),) if is_able else ()

    def can_matter(self, everyone: Sequence[Creature]) -> bool:
        """Saves are called for by powers, spells and cocktails."""
        return any(each.traits or each.pack.count(COCKTAILS) for each in everyone)

    def reaches(self, target: Creature) -> bool:
        return bool(failures(target))

    def wants(self, target: Creature) -> bool:
        return any(map(_is_grave, failures(target)))

    def rank(self, target: Creature) -> int:
        return -target.status

    def make(self, dice: Dice, actor: Creature) -> tuple[Creature, Effect]:
        dice.say(f"{actor} gives a Second Opinion.", actor)
        return actor.with_health(opinion_spent=True), Opinion()


def _is_grave(failure: FailedSave) -> bool:
    spared, failed = failure.spared, failure.failed
    return failed.status > spared.status or failed.but(health=None) != spared.but(health=None)


class Opinion(Effect, frozen=True):
    def land(self, dice: Dice, target: Creature) -> Creature:
        fresh = failures(target)
        failure = max(reversed(fresh), key=lambda each: (each.failed.status, _is_grave(each)))
        return save_again(dice, target, failure, EVEN)[0]


def save_again(
    dice: Dice, patient: Creature, failure: FailedSave, edge: Edge
) -> tuple[Creature, bool]:
    """A patient in their circumstances after a Second Opinion, and whether they passed."""
    # It is the same Save again, so what the failure did to them does not count against it.
    first, since = failure.edge, failure.spared.penalty("save") - patient.penalty("save")
    both = Edge(
        first.modifier + edge.modifier + since,
        first.advantage or edge.advantage,
        first.disadvantage or edge.disadvantage,
    )
    patient, passed = saving_throw(dice, patient, failure.danger, both)
    return dice.call(_saved, failure, patient) if passed else patient, passed


def _saved(dice: Dice, failure: FailedSave, patient: Creature) -> Creature:
    after = reversed_(dice, failure, patient)
    revived = after.alive and not patient.alive
    how = "lives again" if revived else "is spared the failure"
    dice.say(f"{patient} {how}: {after.summary.headline}.", patient, public=revived or None)
    if not after.alive or not isinstance(after.health, Body):
        return after
    rules = book(after).medic
    return strained(dice, after, rules.opinion_strain, rules.revival_strain if revived else 0)
