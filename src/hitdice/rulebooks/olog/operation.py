"""The end of an operation: the surgeon's Check, the patient's Save, and the strain."""

from msgspec import Struct
from msgspec.structs import replace

from hitdice.dice import Dice, Why
from hitdice.rulebooks.olog import virtues
from hitdice.rulebooks.olog.body import Body, Injury, Orc, Stump
from hitdice.rulebooks.olog.care import FORTITUDE
from hitdice.rulebooks.olog.settings import book, knows
from hitdice.rulebooks.olog.strain import strained
from hitdice.rules.core import EVEN, Creature, Edge
from hitdice.rules.fight.effects import saving_throw

LIMBS = ("arm", "leg")
_TRIES = 2
"""Each failure makes the next try harder and more dangerous, so the lab gives up after these."""


class Operation(Struct, frozen=True, omit_defaults=True):
    injury: Injury
    amputation: bool = False
    trained: bool = True
    anaesthetic: bool = True
    check: Edge = EVEN
    save: Edge = EVEN

    def check_edge(self, patient: Orc) -> Edge:
        edge = replace(self.check, disadvantage=self.check.disadvantage or not self.trained)
        return edge.plus(-book(patient).surgery.failure_penalty * self.injury.failures)

    def save_edge(self, patient: Orc) -> Edge:
        worse = self.save.disadvantage or not self.trained or not self.anaesthetic
        failures = book(patient).surgery.failure_penalty * self.injury.failures
        return replace(self.save, disadvantage=worse).plus(-failures - patient.health.strain)


class Operated(Struct, frozen=True):
    patient: Orc
    surgeon: Creature | None
    cured: bool
    spared: Orc | None
    """If the Save was failed, the patient as they would be had it passed."""


def is_trained(patient: Orc, surgeon: Creature) -> bool:
    """A Medic is trained by the Surgeon ability, and anyone else by having medical skill."""
    if isinstance(surgeon.health, Body) and surgeon.health.medic:
        return knows(surgeon, book(patient).medic.surgeon)
    return surgeon.sheet.medical


def worth_treating(patient: Orc) -> list[Injury]:
    return [each for each in patient.health.long_term if each.failures < _TRIES]


def operate(dice: Dice, patient: Orc, surgeon: Creature | None, plan: Operation) -> Operated:
    """Make the rolls that end an operation. With no `surgeon`, someone hired does it."""
    rules, cured = book(patient).surgery, True
    if not plan.amputation:
        surgeon, cured = dice.call(_check, patient, surgeon, plan.check_edge(patient))
    patient = _treated(dice, patient, plan, cured)
    patient, passed = saving_throw(dice, patient, FORTITUDE, plan.save_edge(patient))
    points = dice.roll(rules.strain, by=patient, why="the strain of surgery", good="low")
    if not plan.anaesthetic:
        points += dice.roll(rules.strain_awake, by=patient, why="being awake for it", good="low")
    after = strained(dice, patient, points, 0 if passed else rules.permanent_strain)
    spared = after.with_health(permanent_strain=patient.health.permanent_strain)
    return Operated(after, surgeon, cured, None if passed else spared)


def _check(
    dice: Dice, patient: Orc, surgeon: Creature | None, edge: Edge
) -> tuple[Creature | None, bool]:
    if surgeon is None:
        need = virtues.natural(book(patient).pass_on - edge.modifier)
        why = Why("the surgeon's Check", f"{need} or more")
        return None, dice.check(edge.d20(), at_least=need, why=why)
    if isinstance(surgeon.health, Body):
        return virtues.check(dice, surgeon, edge, "surgery")
    return surgeon.system.check(dice, surgeon, "int", edge)


def _treated(dice: Dice, patient: Orc, plan: Operation, cured: bool) -> Orc:
    body, part = patient.health, plan.injury.part
    injuries = list(body.long_term)
    at = injuries.index(plan.injury)
    if not cured:
        dice.say(
            f"The operation on {patient}'s {part} fails, and the next will be harder.", patient
        )
        injuries[at] = Injury(part, plan.injury.failures + 1)
        return patient.with_health(long_term=tuple(injuries))
    del injuries[at]
    dice.say(f"{patient}'s {part} is {'amputated' if plan.amputation else 'cured'}.", patient)
    stumps = (*body.stumps, Stump(part)) if plan.amputation else body.stumps
    return patient.with_health(long_term=tuple(injuries), stumps=stumps)
