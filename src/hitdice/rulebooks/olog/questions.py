"""Questions about OLOG: first aid, a cocktail, surgery, death and dismemberment, and base HP."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from hitdice.dice import Dice
from hitdice.engine.answer import Answer, answer_from
from hitdice.engine.solve_options import SolveOptions
from hitdice.errors import Refused
from hitdice.names import look_up
from hitdice.rulebooks.olog import care
from hitdice.rulebooks.olog.body import Body, Injury, Orc
from hitdice.rulebooks.olog.care import Care
from hitdice.rulebooks.olog.dying import dismembered, staunched
from hitdice.rulebooks.olog.growth import rolled_to
from hitdice.rulebooks.olog.operation import Operated, Operation, operate
from hitdice.rulebooks.olog.system import Olog
from hitdice.rules.core import DAY, Among, Rules, counted
from hitdice.rules.core.health import sample_creature
from hitdice.rules.core.questions import question
from hitdice.rules.fight.circumstances import live_a_round

Few = Annotated[int, Meta(ge=0, le=100)]
Points = Annotated[int, Meta(ge=-100, le=1000)]
Base = Annotated[int, Meta(ge=1, le=1000)]


def _orc(rules: Rules, name: str, **body: Any) -> Orc:
    return sample_creature(rules).with_sheet(name=name).but(health=Body(1, 1)).with_health(**body)


def _patient(rules: Rules, hp: int, base: int, strain: int) -> Orc:
    if hp > base:
        raise Refused(f"HP stops at base, so --hp cannot be {hp} with --base {base}.")
    return _orc(rules, "The patient", hp=hp, base_hp=base, strain=strain)


def _supplied_pass(rules: Rules) -> str:
    return f"That a Check or Save passes on {rules[Olog].pass_on} or more is supplied."


def _healing(title: str, found: Any, hp: int, *notes: str, **more_means: Any) -> Answer:
    return answer_from(
        title,
        found,
        of="HP",
        label=lambda done: done.patient.health.hp,
        means={
            "hp": lambda done: done.patient.health.hp,
            "strain": lambda done: done.patient.health.strain,
        }
        | more_means,
        chances={"loses HP": lambda done: done.patient.health.hp < hp},
        notes=notes,
    )


@question(health="olog", example="--hp 3 --base 8 --strain 1 --medic B")
def first_aid(
    solving: SolveOptions,
    rules: Rules,
    *,
    hp: Points = 0,
    base: Base,
    strain: Few = 0,
    self_: bool = False,
    medic: Literal["A", "B", "C", "D"] | None = None,
) -> Answer:
    """The HP and strain that first aid leaves.

    hp: The patient's HP now.
    base: Their base HP.
    strain: Their strain now.
    self: They treat themselves.
    medic: The last Medic template of whoever treats them.
    """
    patient = _patient(rules, hp, base, strain)
    if self_ and hp < 0:
        raise Refused("Someone below 0 HP is down, and cannot treat themselves.")
    healer = (patient if self_ else _orc(rules, "The healer")).with_health(medic=medic or "")
    given = Care(healer) if self_ else Care(patient, healer)
    most = rules[Olog].first_aid.advised_strain
    return _healing(
        f"First aid{' on oneself' if self_ else ''}{f' by a Medic {medic}' if medic else ''}"
        f" at {hp} of {base} HP with {strain} strain",
        solving.odds(care.first_aid, given),
        hp,
        "There are supplies to spare, and no virtue is invoked.",
        f"Gentle Hands repeats while the patient is hurt and has {most} strain or less."
        if care.is_gentle(given)
        else "",
        supplies=lambda done: done.supplies_used,
    )


@question(health="olog", example="--hp 3 --base 8 --strain 1")
def cocktail(
    solving: SolveOptions, rules: Rules, *, hp: Points = 0, base: Base, strain: Few = 0
) -> Answer:
    """The HP and strain that a herbal cocktail leaves.

    hp: The drinker's HP now.
    base: Their base HP.
    strain: Their strain now.
    """
    return _healing(
        f"A herbal cocktail at {hp} of {base} HP with {strain} strain",
        solving.odds(care.drink, Care(_patient(rules, hp, base, strain))),
        hp,
        "No virtue is invoked, and nausea is left out.",
    )


@question(health="olog", example="--strain 2 --failures 1")
def surgery(
    solving: SolveOptions,
    rules: Rules,
    *,
    strain: Few = 0,
    failures: Few = 0,
    untrained: bool = False,
    no_anaesthetic: bool = False,
    amputate: bool = False,
) -> Answer:
    """Whether an operation cures a long-term injury, and the strain that it leaves.

    strain: The patient's strain before it.
    failures: Earlier operations on this injury that failed.
    untrained: The surgeon has no training.
    no-anaesthetic: The patient is strapped down awake.
    amputate: The limb comes off.
    """
    plan = Operation(Injury("arm", failures), amputate, not untrained, not no_anaesthetic)
    patient = _orc(rules, "The patient", strain=strain, long_term=(plan.injury,))

    def label(done: Operated) -> str:
        return "cured" if done.cured else "not cured"

    return answer_from(
        f"{'Amputation' if amputate else 'Surgery'}"
        f"{' by someone untrained' if untrained else ''}"
        f"{' without anaesthetic' if no_anaesthetic else ''} with {strain} strain"
        + (f", after {counted(failures, 'failure')}" if failures else ""),
        solving.odds(operate, patient, _orc(rules, "The surgeon"), plan),
        label=label,
        labels=("cured", "not cured"),
        means={
            "strain": lambda done: done.patient.health.strain,
            "permanent": lambda done: done.patient.health.permanent_strain,
        },
        notes=["No virtue is invoked.", _supplied_pass(rules)],
    )


@question(health="olog", example="--below 4 --ally")
def dismemberment(
    solving: SolveOptions,
    rules: Rules,
    *,
    below: Annotated[int, Meta(ge=1, le=100)] = 1,
    injuries: Few = 0,
    ally: bool = False,
) -> Answer:
    """What becomes of someone who is taken below 0 HP.

    below: How many points below 0 they are.
    injuries: The injuries that they already hold.
    ally: An ally makes a Check every round to clear a fatal wound.
    """
    fallen = _orc(rules, "The fallen", hp=-below, injuries=(1000 * DAY,) * injuries)
    return answer_from(
        f"Death and dismemberment at {-below} HP with {counted(injuries, 'injury', 'injuries')}"
        + (", helped by an ally" if ally else ""),
        solving.odds(_fate, fallen, _orc(rules, "The ally") if ally else None),
        labels=("injured", "maimed", "dead"),
        notes=[
            "Maimed is alive with a long-term injury.",
            "The death and dismemberment table is supplied.",
            _supplied_pass(rules) if ally else "",
        ],
    )


def _fate(dice: Dice, fallen: Orc, ally: Orc | None) -> str:
    after, _ = dice.repeat(_a_round, (dice.call(dismembered, fallen), ally), _is_decided)
    if not after.alive:
        return "dead"
    return "maimed" if after.health.long_term else "injured"


def _a_round(dice: Dice, state: tuple[Orc, Orc | None]) -> tuple[Orc, Orc | None]:
    orc, ally = state
    if ally:
        orc, ally = staunched(dice, orc, ally)
    return live_a_round(dice, orc), ally


def _is_decided(state: tuple[Orc, Orc | None]) -> bool:
    return not state[0].alive or not state[0].health.dying


@question(health="olog", example="--level 4")
def base_hp(
    solving: SolveOptions,
    rules: Rules,
    *,
    level: Annotated[int, Meta(ge=1, le=20)] = 1,
    virtue: Annotated[str, Among(lambda rules: rules[Olog].virtues)] = "",
) -> Answer:
    """An orc's base HP at a level.

    virtue: One that they have had from level 1, such as Tenacity.
    """
    names = {each: each for each in rules[Olog].virtues}
    held = (look_up("virtue", virtue, names),) if virtue else ()
    cap = rules[Olog].hp_cap
    return answer_from(
        f"Base HP at level {level}" + "".join(f" with {each}" for each in held),
        solving.odds(rolled_to, _orc(rules, "The orc", virtues=held), level).map(
            lambda orc: orc.health.base_hp
        ),
        of="HP",
        means={"hp": int},
        notes=[f"Base HP is capped at {cap}." if cap else ""],
    )
