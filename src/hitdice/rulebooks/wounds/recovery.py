"""From the first aid to the last day in bed."""

from hitdice.dice import Dice
from hitdice.rulebooks.wounds.track import Body, Track, Wounded
from hitdice.rules.core import ABILITIES, DAY, EVEN, WEEK, Creature, Edge, Pace, counted, die, span

STABILISING = "stabilising"


def stabilised(
    dice: Dice, patient: Wounded, healer: Creature, edge: Edge = EVEN
) -> tuple[Wounded, Creature]:
    """The end of a turn's work: the healer's Int check decides between life and death."""
    healer, passed = dice.call(healer.system.check, healer, "int", edge)
    if not passed:
        return die(dice, patient.with_health(bleeding=None), "cannot be stabilised"), healer
    dice.say(f"{patient} is stabilised.", patient)
    return patient.with_health(bleeding=None), healer


def treated(dice: Dice, track: Track, patient: Wounded) -> Wounded:
    dice.say(f"{patient}'s wound is treated, and will mend with downtime.", patient)
    return scarred(dice, track, patient).with_health(treated=True)


def scarred(dice: Dice, track: Track, patient: Wounded) -> Wounded:
    """What a serious wound costs, once, when it is first treated or cured."""
    if not track.grade(patient).scars or patient.health.treated:
        return patient
    scar = patient.health.injury or f"a {track.grade(patient).name} wound"
    if track.score_loss:
        ability = ABILITIES[dice.roll("1d6", by=patient, why="which score suffers") - 1]
        loss = dice.roll(track.score_loss_dice, by=patient, why="the points lost", good="low")
        was = patient.score(ability)
        now = min(was, max(track.lowest_score, was - max(0, loss)))
        patient, scar = patient.with_score(ability, now), f"{scar} (−{was - now} {ability.title()})"
    dice.say(f"{patient} is left with a scar from {scar}.", patient)
    return patient.but(scars=(*patient.scars, scar))


def next_change(track: Track, patient: Wounded) -> int | None:
    """Seconds of rest that can pass before the wound might ease."""
    if not patient.health.filled or patient.health.bleeding or track.untreated(patient):
        return None
    return patient.health.mending or DAY


def rested(dice: Dice, track: Track, patient: Wounded, seconds: int, pace: Pace) -> Wounded:
    """The patient after a stretch without adventuring."""
    if next_change(track, patient) is None:
        return patient
    if patient.health.mending is None:
        patient = _timed(dice, track, patient, pace)
    elif pace != "bed rest":
        patient = out_of_bed(dice, track, patient)
    elif not patient.health.abed and not track.grade(patient).days:
        patient = _into_bed(dice, track, patient)
    body = patient.health
    if left := (body.mending or 0) - seconds:
        return patient.with_health(mending=left)
    if body.filled == 1:
        dice.say(f"{patient} is healed.", patient)
        return patient.but(health=Body(body.dice))
    patient = patient.with_health(filled=body.filled - 1, mending=None, abed=0)
    dice.say(f"{patient}'s wound is now {track.grade(patient).name}.", patient)
    return patient if track.untreated(patient) else _timed(dice, track, patient, pace)


def _into_bed(dice: Dice, track: Track, patient: Wounded) -> Wounded:
    """Bed rest that is begun late counts from then: roll its time, and keep the shorter."""
    time = min(patient.health.mending or 0, WEEK * _weeks(dice, patient, track.bed_rest_weeks))
    dice.say(f"{patient} takes to bed, with {span(time)} left to mend.", patient)
    return patient.with_health(mending=time, abed=-(-time // WEEK))


def out_of_bed(dice: Dice, track: Track, patient: Wounded) -> Wounded:
    """Bed rest that is cut short was not full: roll the ordinary time, and keep the longer."""
    body = patient.health
    if not body.abed:
        return patient
    more = max(0, _weeks(dice, patient, track.weeks) - body.abed)
    dice.say(f"{patient} is out of bed early: {counted(more, 'more week')} to mend.", patient)
    return patient.with_health(mending=(body.mending or 0) + more * WEEK, abed=0)


def _timed(dice: Dice, track: Track, patient: Wounded, pace: Pace) -> Wounded:
    grade, abed = track.grade(patient), 0
    if grade.days:
        time = DAY * max(1, grade.days - patient.modifier("con"))
    elif pace == "bed rest":
        abed = _weeks(dice, patient, track.bed_rest_weeks)
        time = abed * WEEK
    else:
        time = WEEK * _weeks(dice, patient, track.weeks)
    dice.say(f"{patient}'s {grade.name} wound needs {span(time)} of rest in all.", patient)
    return patient.with_health(mending=time, abed=abed)


def _weeks(dice: Dice, patient: Wounded, notation: str) -> int:
    rolled = dice.roll(notation, by=patient, why="weeks to mend", good="low")
    return max(1, rolled - patient.modifier("con"))
