"""First Aid for the bleeding, and treatment for wounds."""

from typing import NamedTuple

from hitdice.dice import Dice
from hitdice.rulebooks.ostravia.pools import STYPTIC, Mortal, Wound, numbers, turns
from hitdice.rules.core import BANDAGES, DAY, EVEN, Creature, Edge, Pack, die, span

BINDING = "binding up"
MOST_TREATMENTS = 24
"""Tries before a party gives up on a wound: some healers can never pass."""


def bled(dice: Dice, patient: Mortal, seconds: int, tended: bool = False) -> Mortal:
    """Bleed for a time. First Aid that ends as the time runs out is still in time."""
    if patient.health.bleeding is None:
        return patient
    left = patient.health.bleeding - seconds
    if left > 0 or (left == 0 and tended):
        return patient.with_health(bleeding=left)
    return die(dice, patient.with_health(bleeding=None), "bleeds out")


def to_hand(patient: Mortal, kit: Pack) -> dict[str, int]:
    """What in a kit helps with First Aid, and by how much."""
    book = numbers(patient)
    helps = {BANDAGES: book.bandages_bonus, STYPTIC: book.styptic_bonus}
    return {item: bonus for item, bonus in helps.items() if bonus and kit.count(item)}


def skill(patient: Mortal, healer: Creature) -> int:
    """What a healer adds to First Aid, before any bandages or styptic."""
    trained = numbers(patient).trained_bonus if healer.sheet.medical else 0
    return healer.modifier("int") + trained + healer.penalty("check")


def first_aid(dice: Dice, patient: Mortal, healer: Creature, edge: Edge = EVEN) -> Mortal:
    """The roll at the end of one try. What was used on it is in the edge."""
    book = numbers(patient)
    if book.passes(dice, healer, "First Aid", book.first_aid_target - skill(patient, healer), edge):
        dice.say(f"{patient}'s bleeding is stopped.", patient)
        return patient.with_health(bleeding=None)
    if left := patient.health.bleeding:
        dice.say(f"{patient} is still bleeding, with {span(left)} to live.", patient)
    return bled(dice, patient, 0)


def treatment(dice: Dice, patient: Mortal, healer: Creature, edge: Edge = EVEN) -> Mortal:
    """The roll at the end of one try at the oldest untreated wound."""
    book, wound = numbers(patient), patient.health.untreated[0]
    need = book.treating_target - healer.penalty("check")
    if not book.passes(dice, healer, "treating a wound", need, edge):
        dice.say(f"{patient}'s wound ({wound.name}) is still untreated.", patient)
        return patient
    days = dice.roll(book.lingering_days, by=patient, why="days to heal", good="low")
    time = max(1, days) * DAY
    dice.say(f"{patient}'s wound ({wound.name}) is treated, and lingers {span(time)}.", patient)
    return exchanged(patient, wound, Wound(wound.name, time))


def exchanged(patient: Mortal, old: Wound, new: Wound) -> Mortal:
    wounds = list(patient.health.wounds)
    wounds[wounds.index(old)] = new
    return patient.with_health(wounds=tuple(wounds))


def knitted(dice: Dice, patient: Mortal, seconds: int) -> Mortal:
    """Treated wounds after a stretch of time."""
    wounds = []
    for each in patient.health.wounds:
        if each.lingers is None or each.lingers > seconds:
            wounds.append(Wound(each.name, each.lingers and each.lingers - seconds))
        else:
            dice.say(f"{patient}'s wound ({each.name}) is healed.", patient)
    return patient.with_health(wounds=tuple(wounds))


class Bedside(NamedTuple):
    patient: Mortal
    healer: Creature
    kit: Pack


def another_try(dice: Dice, now: Bedside) -> Bedside:
    """One whole try at First Aid, with whatever in the kit would help."""
    patient, healer, kit = now
    used = to_hand(patient, kit)
    for item in used:
        kit = kit.add(item, -1)
    patient = bled(dice, patient, turns(patient, numbers(patient).first_aid_turns), tended=True)
    if patient.alive:
        patient = first_aid(dice, patient, healer, Edge(sum(used.values())))
    return Bedside(patient, healer, kit)


def tended(dice: Dice, patient: Mortal, healer: Creature, kit: Pack) -> tuple[Mortal, Pack]:
    """Try First Aid while there is time, and then treat each wound until that is done."""
    patient, _, kit = dice.repeat(another_try, Bedside(patient, healer, kit), bleeding_over)
    return dice.call(_treated, patient, healer, MOST_TREATMENTS), kit


def _treated(dice: Dice, patient: Mortal, healer: Creature, tries: int) -> Mortal:
    if not tries or not patient.alive or not patient.health.untreated:
        return patient
    return dice.call(_treated, treatment(dice, patient, healer), healer, tries - 1)


def bleeding_over(now: Bedside) -> bool:
    return now.patient.health.bleeding is None or not now.patient.alive
