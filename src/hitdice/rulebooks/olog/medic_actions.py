"""The Medic's templates, and the two abilities that are actions of their own."""

from typing import ClassVar

from hitdice.dice import Dice
from hitdice.errors import Refused
from hitdice.names import look_up
from hitdice.rulebooks.olog import growth, rests
from hitdice.rulebooks.olog.body import TEMPLATES, Body, Orc
from hitdice.rulebooks.olog.healers import ally, spend_round
from hitdice.rulebooks.olog.moves import opinion_barred, save_again
from hitdice.rulebooks.olog.settings import book, knows
from hitdice.rulebooks.olog.system import Olog
from hitdice.rules.adventure.checks import tally
from hitdice.rules.adventure.resting import Resting
from hitdice.rules.core import MINUTE, Creature, Edge, Task, World, action, begin, living, task_of
from hitdice.rules.fight import at_table
from hitdice.rules.fight.failed_saves import FailedSave, failures
from hitdice.rules.fight.state import Fight

GRISH = "add Grish --class medic --level 4 --health olog"


def _template_due(orc: Orc) -> bool:
    body = orc.health
    return orc.alive and body.medic != TEMPLATES[-1] and body.template_level < orc.sheet.level


@action(example="template Mira", card=lambda each: each.in_party and _template_due(each))
def template(dice: Dice, world: World, character: Creature[Body]) -> Creature:
    """Take the next Medic template, in place of this level's template of another class.

    Someone whose class is medic takes one with each `level-up`, and does not need this.
    """
    living(character)
    if character.health.medic == TEMPLATES[-1]:
        raise Refused(f"{character} has every Medic template.")
    if not _template_due(character):
        world.forbid(f"Templates are taken one a level; {character} must `level-up` first.")
    is_first = not character.sheet.class_ and not character.health.medic
    return (growth.first_template if is_first else growth.with_templates)(dice, character)


class Visiting(Task, frozen=True, kw_only=True):
    doing: ClassVar[str] = "sitting with"

    def hindrance(self, world: World) -> str:
        strangers = [name for name in self.names if not isinstance(world[name].health, Body)]
        return f"{strangers[0]} does not use olog." if strangers else super().hindrance(world)

    def ends(self, dice: Dice, world: World) -> World:
        patient = world[self.patient]
        if _asleep(world, patient):
            dice.say(f"{patient} turned in before {self.actor} had finished.", patient)
            return world
        dice.say(f"{patient} will rest the better for {self.actor}'s Bedside Manner.", patient)
        return world.put(*rests.visited(patient, world[self.actor]))


def _asleep(world: World, patient: Creature) -> bool:
    task = task_of(world, patient.name)
    return isinstance(task, Resting) and task.rest.kind == "night"


def _has_bedside_manner(creature: Creature) -> bool:
    return not creature.unable and knows(creature, creature.rules[Olog].medic.bedside_manner)


@action(
    example=(GRISH, "bedside-manner Wick --wait"),
    card=lambda each: each.alive and each.in_party and not rests.tended(each),
    giver=lambda each: 2 if _has_bedside_manner(each) else 0,
)
def bedside_manner(
    dice: Dice, world: World, patient: Creature[Body], *, by: Creature[Body] | None = None
) -> World:
    """Sit with a patient for ten minutes before their night's rest.

    The rest heals 1 more, and their next day's first point of strain is waived.

    by: The Medic; without this, one who is free.
    """
    living(patient)
    needed = book(patient).medic.bedside_manner
    medic = by or ally(
        world, patient, lambda e: knows(e, needed) + (not rests.bedside_barred(patient, e))
    )
    if not by and not knows(medic, needed):
        raise Refused(f"No other Medic with Bedside Manner is free to sit with {patient}.")
    world.forbid(rests.bedside_barred(patient, medic))
    if _asleep(world, patient):
        raise Refused(f"Bedside Manner comes before the night's rest, and {patient} is asleep.")
    world.forbid(rests.barred(patient, rests.NIGHT))
    time = book(patient).medic.bedside_minutes * MINUTE
    return begin(dice, world, Visiting(actor=medic.name, patient=patient.name, left=time))


def _failure(world: World, patient: Creature, danger: str) -> FailedSave:
    fresh = failures(at_table.placed(world, patient))
    if not fresh:
        raise Refused(
            f"Second Opinion needs a Save that {patient} failed within the last minute, "
            "with no other death since."
        )
    if not danger:
        return fresh[-1]
    return look_up(f"failed Save of {patient}'s against", danger, {e.danger: e for e in fresh})


@action(
    example=(GRISH, "save Wick poison --death --rolls 2", "second-opinion Wick"),
    subject="by",
    card=lambda each: 3 if not each.unable and not opinion_barred(each) else 0,
)
def second_opinion(
    dice: Dice,
    world: World,
    patient: Creature,
    edge: Edge,
    *,
    by: Creature[Body] | None = None,
    danger: str = "",
) -> tuple[World, str]:
    """Spend a round, within a minute of an ally's failed Save, to have them Save again.

    A pass undoes the failure, even a death, but nothing that has happened since. It strains them.

    by: The Medic; without this, one who is free.
    danger: Which failed Save, if not the latest.
    """
    failure = _failure(world, patient, danger)
    medic = by or ally(world, patient, _readiness)
    if not by and not _readiness(medic):
        raise Refused(
            f"No other Medic with Second Opinion (template {book(patient).medic.second_opinion}) "
            f"is free to help {patient}."
        )
    if medic.name == patient.name:
        raise Refused("A Second Opinion is for an ally, never for the Medic.")
    world.forbid(medic.sheet.side != patient.sheet.side and f"{patient} is not {medic}'s ally.")
    world.forbid(opinion_barred(medic))
    world = spend_round(world, medic, f"giving {patient} a Second Opinion")
    world = world.put(medic.with_health(opinion_spent=True))
    dice.say(f"{medic} gives {patient} a Second Opinion.", medic, patient)

    placed = at_table.placed(world, patient)
    after, passed = save_again(dice, placed, failure, edge)
    if after.alive and not patient.alive and not world.first(Fight):
        after = dice.call(after.system.after_fight, after)  # They missed its end.
    return at_table.put_back(world, after, placed), tally([passed])


def _readiness(creature: Creature) -> int:
    able = knows(creature, creature.rules[Olog].medic.second_opinion)
    return able + (not opinion_barred(creature))
