"""Questions about the fallen in Ostravia: concussion, bleeding and infection."""

from typing import Annotated, Literal

from msgspec import Meta

from hitdice.dice import Dice
from hitdice.engine.answer import Answer, answer_from
from hitdice.engine.solve_options import SolveOptions
from hitdice.errors import Refused
from hitdice.rulebooks.ostravia import care
from hitdice.rulebooks.ostravia.infection import exposed
from hitdice.rulebooks.ostravia.pools import STYPTIC, Mortal, Wound, numbers, turns
from hitdice.rulebooks.ostravia.system import Ostravia
from hitdice.rules.core import (
    BANDAGES,
    DAY,
    MINUTE,
    Blow,
    Pack,
    Roll,
    Rules,
    Score,
    Spent,
    due,
    live,
    strike,
)
from hitdice.rules.core.health import sample_creature
from hitdice.rules.core.questions import question

SUPPLIED = "Every target and time here is supplied: the author gives the shape and few numbers."
Stock = Annotated[int, Meta(ge=0, le=100)]
Course = tuple[Mortal, int]
"""Someone, and the seconds that have passed."""


def _onward(dice: Dice, now: Course) -> Course:
    """Go on to the next thing that happens."""
    creature, seconds = now
    step = due(creature, Spent()) or DAY
    return live(dice, creature, step, Spent()), seconds + step


@question(health="ostravia", example="--damage d6 --con 12")
def concussion(solving: SolveOptions, rules: Rules, *, damage: Roll, con: Score = 10) -> Answer:
    """What a nonlethal hit does to someone whose nonlethal pool is already empty.

    damage: The hit's damage, such as 3 or d6.
    con: Their Con score.
    """
    dazed = sample_creature(rules, con).with_health(nonlethal=0)

    def fate(end: Course) -> str:
        if not end[0].alive:
            return "dead"
        return "brain injury" if end[0].scars else "wakes" if end[1] else "unharmed"

    return answer_from(
        f"A nonlethal hit of {damage} on someone dazed",
        solving.odds(_knocked, dazed, Blow(damage, nonlethal=True)),
        label=fate,
        labels=("unharmed", "wakes", "brain injury", "dead"),
        means={
            "minutes unconscious": lambda end: end[1] // MINUTE,
            "Int lost": lambda end: dazed.score("int") - end[0].score("int"),
        },
        chances={"blacks out": lambda end: end[1]},
        notes=[f"They have Con {con}.", SUPPLIED],
    )


def _knocked(dice: Dice, creature: Mortal, blow: Blow) -> Course:
    return dice.repeat(_onward, (dice.call(strike, creature, blow), 0), _awake_or_dead)


def _awake_or_dead(now: Course) -> bool:
    return not now[0].alive or not now[0].health.concussion


@question(health="ostravia", example="--self --bandages 2")
def bleeding(
    solving: SolveOptions,
    rules: Rules,
    *,
    int_: Score = 10,
    trained: bool = False,
    self_: bool = False,
    bandages: Stock = 0,
    styptic: Stock = 0,
    after: Annotated[int, Meta(ge=0, le=10_000)] = 0,
) -> Answer:
    """Whether First Aid, tried again and again, saves someone who is incapacitated.

    int: The healer's Int score.
    trained: The healer has medical skill.
    self: The patient is the healer.
    bandages: How many there are; each try uses one.
    styptic: How many doses there are; each try uses one.
    after: The minutes that pass before the first try begins.
    """
    book, healer = rules[Ostravia], sample_creature(rules, medical=trained).with_score("int", int_)
    if after >= book.bleeding_minutes:
        raise Refused(f"Nobody lasts more than {book.bleeding_minutes} minutes of bleeding.")
    time = (book.bleeding_minutes - after) * MINUTE
    patient = healer.with_health(lethal=0, bleeding=time)
    kit = Pack().add(BANDAGES, bandages).add(STYPTIC, styptic)
    start = care.Bedside(patient, patient if self_ else healer, kit)
    each = turns(patient, book.first_aid_turns)
    return answer_from(
        "Stopping one's own bleeding" if self_ else "Stopping someone's bleeding",
        solving.odds(_bound, start),
        label=lambda end: "saved" if end[0].patient.alive else "dead",
        labels=("saved", "dead"),
        means={
            "tries": lambda end: end[1],
            "bandages used": lambda end: bandages - end[0].kit.count(BANDAGES),
            "styptic used": lambda end: styptic - end[0].kit.count(STYPTIC),
        },
        notes=[
            f"The healer has Int {int_}, is {'trained' if trained else 'untrained'}, "
            f"and has time to finish {time // each} of the tries.",
            SUPPLIED,
        ],
    )


def _bound(dice: Dice, start: care.Bedside) -> tuple[care.Bedside, int]:
    return dice.repeat(_one_more, (start, 0), _stopped)


def _one_more(dice: Dice, now: tuple[care.Bedside, int]) -> tuple[care.Bedside, int]:
    return care.another_try(dice, now[0]), now[1] + 1


def _stopped(now: tuple[care.Bedside, int]) -> bool:
    return care.bleeding_over(now[0])


@question(health="ostravia", example="--wound debris --con 9")
def infection(
    solving: SolveOptions,
    rules: Rules,
    *,
    wound: Literal["none", "ordinary", "debris"] = "none",
    con: Score = 10,
    traits: Annotated[int, Meta(ge=-100, le=100)] = 0,
) -> Answer:
    """What infection does to someone who was incapacitated in a fight.

    wound: The wound that they bear.
    con: Their Con score.
    traits: What their traits add to the roll.
    """
    wounds = () if wound == "none" else (Wound(wound),)
    victim = sample_creature(rules, con).with_health(traits=traits, wounds=wounds)
    borne = {"none": "no wound", "ordinary": "an ordinary wound", "debris": "debris in a wound"}

    def fate(end: Course) -> str:
        if end[0].alive:
            return "recovers" if end[1] else "not infected"
        return "dies of fever" if end[0].health.infection else "quick death"

    return answer_from(
        f"Infection after a fight, with {borne[wound]}",
        solving.odds(_infected, victim),
        label=fate,
        labels=("not infected", "recovers", "dies of fever", "quick death"),
        means={"days infected": lambda end: end[1] // DAY},
        chances={"dead": lambda end: not end[0].alive},
        notes=[
            f"They have Con {con}, for toughness {numbers(victim).toughness(victim)}.",
            SUPPLIED,
        ],
    )


def _infected(dice: Dice, victim: Mortal) -> Course:
    return dice.repeat(_onward, (dice.call(exposed, victim), 0), _clean_or_dead)


def _clean_or_dead(now: Course) -> bool:
    pools = now[0].health
    return not now[0].alive or not (pools.infection or pools.quick_death_in)
