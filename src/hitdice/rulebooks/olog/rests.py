"""Lunch, a night's rest, Bedside Manner, and the turn of the day."""

from hitdice.dice import Dice
from hitdice.rulebooks.olog.body import Daily, Orc
from hitdice.rulebooks.olog.settings import book, knows
from hitdice.rulebooks.olog.strain import missing, restored
from hitdice.rulebooks.olog.virtues import refreshed
from hitdice.rules.core import Creature, Rest, Spent

LUNCH, NIGHT = Rest("short"), Rest("night")


def _today(orc: Orc, rest: Rest) -> Daily:
    return orc.health.night if rest.kind == "night" else orc.health.lunch


def barred(orc: Orc, rest: Rest) -> str:
    if _today(orc, rest) != "taken":
        return ""
    what = "a night's rest" if rest.kind == "night" else "lunch"
    return f"{orc} has had {what} today, and may have it only once a day."


def begun(orc: Orc, rest: Rest) -> Orc:
    if rest.kind != "night":
        return orc.with_health(lunch="begun")
    return orc.with_health(night="begun", bedside="asleep" if tended(orc) else "")


def tended(orc: Orc) -> bool:
    """Whether Bedside Manner awaits a night's rest, or the same night's second attempt at one."""
    body = orc.health
    return body.bedside == "visited" or (body.bedside == "asleep" and body.night == "begun")


def ended(dice: Dice, orc: Orc, rest: Rest) -> Orc:
    """The orc after a rest, which counts against the day on which it began."""
    rules, body = book(orc), orc.health
    today: Daily = "taken" if _today(orc, rest) else ""
    if body.opinion_spent:
        dice.say(f"{orc} can give a Second Opinion again.", orc)
        orc = orc.with_health(opinion_spent=False)
    if rest.kind != "night":
        return refreshed(dice, _mended(dice, orc, rules.lunch_heals, "lunch")).with_health(
            lunch=today
        )
    if nursed := body.bedside == "asleep":
        dice.say(f"Bedside Manner adds {rules.medic.bedside_heals} to {orc}'s rest.", orc)
    orc = _mended(
        dice, orc, rules.night_heals, "a night's rest", rules.medic.bedside_heals if nursed else 0
    )
    strain = max(body.permanent_strain, body.strain - rules.night_clears_strain)
    if strain < body.strain:
        dice.say(f"{orc}'s strain eases to {strain}.", orc)
    if body.spent_virtues:
        dice.say(f"{orc}'s virtues are refreshed.", orc)
    waiver = (2 if today else 1) if nursed else body.strain_waiver
    return orc.with_health(
        strain=strain, spent_virtues=(), night=today, bedside="", strain_waiver=waiver
    )


def _mended(dice: Dice, orc: Orc, notation: str, why: str, plus: int = 0) -> Orc:
    if not missing(orc):
        return orc
    return restored(dice, orc, dice.roll(notation, by=orc, why=why, good="high") + plus)


def dawn(dice: Dice, orc: Orc, spent: Spent) -> Orc:
    """A day of downtime brings whichever rests were not taken; then the day's limits lift."""
    if spent.downtime:
        for rest in (LUNCH, NIGHT):
            under_way = _today(orc, rest) and "resting" in spent.tasks
            if not under_way and not barred(orc, rest):
                orc = dice.call(ended, begun(orc, rest), rest)
    body = orc.health
    return orc.with_health(
        lunch="",
        night="",
        had_cocktail=False,
        patients=0,
        bedside="asleep" if body.bedside == "asleep" and body.night == "begun" else "",
        strain_waiver=max(0, body.strain_waiver - 1),
    )


def bedside_barred(patient: Orc, medic: Creature) -> str:
    """Why Bedside Manner cannot be given, or nothing if it can."""
    rules = book(patient).medic
    if not knows(medic, rules.bedside_manner):
        return (
            f"{medic} lacks Bedside Manner, which comes with Medic template {rules.bedside_manner}."
        )
    if medic.name == patient.name:
        return "A Medic cannot give themselves Bedside Manner."
    if tended(patient):
        return f"{patient} has had Bedside Manner tonight."
    if medic.health.patients >= rules.bedside_patients:
        return f"{medic} has seen {rules.bedside_patients} patients, which is the most in a night."
    return ""


def visited(patient: Orc, medic: Orc) -> tuple[Orc, Orc]:
    return patient.with_health(bedside="visited"), medic.with_health(
        patients=medic.health.patients + 1
    )
