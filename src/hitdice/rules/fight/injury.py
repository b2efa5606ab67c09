"""Questions that any health system can answer: one blow, blows to fell, and recovery."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Annotated, Any, NamedTuple

from msgspec import Meta
from msgspec.structs import replace

from hitdice.dice import Dice, parse
from hitdice.engine import Endless
from hitdice.engine.answer import Answer, Figure, answer_from
from hitdice.engine.solve_options import SolveOptions
from hitdice.errors import Refused
from hitdice.forms.scalars import read_amount
from hitdice.rules.adventure.characters import past_top_level, uses_hit_points
from hitdice.rules.adventure.sheet_values import CLASSES, new_sheet
from hitdice.rules.core import (
    BANDAGES,
    SUPPLIES,
    Blow,
    Common,
    Creature,
    Item,
    Pace,
    Pack,
    Roll,
    Rules,
    Sheet,
    Trait,
    World,
    create,
    strike,
)
from hitdice.rules.core.health import sample_creature
from hitdice.rules.core.powers import house_rules_of
from hitdice.rules.core.settings import House
from hitdice.rules.core.sheet import MOST_HIT_DICE, Score
from hitdice.rules.core.wording import SUPPLIED
from hitdice.rules.fight import aftermath, move_steps
from hitdice.rules.fight.tending import give_urgent_aid

Level = Annotated[int, Meta(ge=1, le=MOST_HIT_DICE)]
HitPoints = Annotated[int, Meta(ge=1, le=10_000)]
Class = Annotated[str, CLASSES]
STATES = ("unhurt", "hurt", "down", "dead")
_KIT = Pack((Item(SUPPLIES, aftermath.AT_HAND), Item(BANDAGES, aftermath.AT_HAND)))
_AFTER_A_HIT = ("brace", "damage", "hurt", "ignores", "modifier", "pass_time", "new_day", "slept")
# Each trial is many steps of Python.
_TRIALS = 10_000


class Target(NamedTuple):
    """Someone in full health, and the blow that is coming."""

    sheet: Sheet
    rules: Rules
    blow: Blow

    def __str__(self) -> str:
        return f"a level {self.sheet.level} {self.sheet.class_}, under {self.rules.name}"

    def notes(self, *more: str) -> list[str]:
        sheet, rules = self.sheet, self.rules
        health = f"{sheet.hp} hit points" if sheet.hp else "health rolled anew"
        armour = "no armour" if sheet.armour == "none" else sheet.armour
        con = f"Con {sheet.scores[4]}" if rules.health.has_scores else "no scores"
        idle, past = " and ".join(_idle_house_rules(sheet, rules)), past_top_level(sheet, rules)
        return [
            f"The {sheet.class_} has {con}, {armour} and {health}, and meets each blow "
            "as hitdice advises. Every blow has already hit.",
            past and f"{past} This one is past that, as only a GM's ruling allows.",
            idle and f"This question cannot show the effect of {idle}; a fight can.",
            *more,
            SUPPLIED,
        ]


def _idle_house_rules(sheet: Sheet, rules: Rules) -> Iterator[str]:
    """Those that the fighter does not have, or that bear on nothing that follows a hit."""
    for kind in (type(each) for each in house_rules_of(rules)):
        bears = any(getattr(kind, each) is not getattr(Trait, each) for each in _AFTER_A_HIT)
        if not (bears and kind.ruled_for(sample_creature(rules).but(sheet=sheet))):
            yield kind.house_rule


def idle_options(rules: Rules) -> dict[str, str]:
    """Those that count for nothing under some rules, each with why."""
    idle = {}
    if not uses_hit_points(rules):
        idle["hp"] = f"Under {rules.name}, health does not go by hit points."
    if not rules.health.has_scores:
        idle["con"] = idle["scores"] = f"Under {rules.name}, nobody has scores."
    return idle


def _target(
    rules: Rules, damage: str, class_: str, level: int, con: int, hp: int | None, armour: str
) -> Target:
    typed = {"class": class_, "level": str(level), "con": str(con), "armour": armour}
    hp = hp if uses_hit_points(rules) else None
    sheet = replace(new_sheet("Someone", "party", rules, typed), hp=hp)
    return Target(sheet, rules, hit(rules, damage))


def hit(rules: Rules, damage: str) -> Blow:
    """An attack that has landed. Only one of no damage at all does less than the least."""
    damage = read_amount("damage", damage)
    return Blow(damage, attack=True, least=0 if damage == "0" else rules[Common].least_damage)


def _made(dice: Dice, target: Target) -> Creature:
    return target.rules.health.gist(create(dice, target.sheet, target.rules))


def _struck(dice: Dice, creature: Creature, blow: Blow) -> Creature:
    return creature.system.gist(strike(dice, creature, blow))


def _state_after(dice: Dice, target: Target) -> str:
    before = dice.call(_made, target)
    after = dice.call(_struck, before, target.blow)
    if not after.standing:
        return "down" if after.alive else "dead"
    system = after.system
    is_whole = system.hale(after) if system.has_maximum else after.health == before.health
    return "unhurt" if is_whole and not system.maimed(after) else "hurt"


def blow(
    solving: SolveOptions,
    rules: Rules,
    *,
    damage: Roll,
    class_: Class = "fighter",
    level: Level = 1,
    con: Score = 10,
    hp: HitPoints | None = None,
    armour: str = "none",
) -> Answer:
    """What one hit does to someone unhurt.

    damage: The blow's damage, such as d6 or 1d8+1.
    class: The target's class.
    level: Their level, or else 1. Under wounds, give it to have hit dice spent as advised.
    con: Their Con score.
    hp: Hit points, in place of a roll.
    armour: Such as leather, chain or plate, where that lessens a blow.
    """
    target = _target(rules, damage, class_, level, con, hp, armour)
    return answer_from(
        f"A blow of {damage} on {target}",
        _sized(solving, damage).odds(_state_after, target),
        of="state",
        labels=STATES,
        chances={"down or dead": lambda state: state in STATES[2:]},
        notes=target.notes(),
    )


def _sized(solving: SolveOptions, damage: str) -> SolveOptions:
    usual = min(solving.usual_trials, _TRIALS)
    return replace(solving, usual_trials=usual).within_reach(parse(damage))


def _another_blow(target: Target, dice: Dice, creature: Creature | None) -> Creature | str:
    """None stands for someone not yet made, and a word for how they ended."""
    after = dice.call(_struck, creature or dice.call(_made, target), target.blow)
    if after.standing:
        return after.system.new_round(after)
    return "down" if after.alive else "dead"


def blows(
    solving: SolveOptions,
    rules: Rules,
    *,
    damage: Roll,
    class_: Class = "fighter",
    level: Level = 1,
    con: Score = 10,
    hp: HitPoints | None = None,
    armour: str = "none",
) -> Answer:
    """How many hits it takes to fell someone.

    damage: Each blow's damage, such as d6 or 1d8+1.
    class: The target's class.
    level: Their level.
    con: Their Con score.
    hp: Hit points, in place of a roll.
    armour: Such as leather, chain or plate, where that lessens a blow.
    """
    target = _target(rules, damage, class_, level, con, hp, armour)
    step: Callable[[Dice, Any], Any] = partial(_another_blow, target)
    try:
        ended = _sized(solving, damage).until(step, None, lambda each: isinstance(each, str))
    except Endless:
        raise Refused(f"Blows of {damage} may never fell {target}.") from None
    lengths = ended.lengths()
    return answer_from(
        f"Blows of {damage} to fell {target}",
        lengths,
        of="blows",
        notes=target.notes("Each comes in a round of its own, and no timer runs between them."),
    ).but(
        means={"blows": ended.steps},
        chances={"the last blow kills": Figure.chance_of(ended.outcomes, "dead")},
    )


def _with_urgent_aid(dice: Dice, patient: Creature, healer: Creature) -> Creature:
    """Such as staunching, round by round, as `tend` gives it at the table."""
    if not move_steps.has_aid_for(healer, patient):
        return patient
    world = World(House(patient.rules.variant), creatures=(patient, healer))
    return patient.system.gist(give_urgent_aid(dice, world)[patient.name])


def _tended(dice: Dice, target: Target, healer: Creature) -> Creature | None:
    """After the blow, the stages that follow any fight."""
    creature = dice.call(_struck, dice.call(_made, target), target.blow)
    creature = dice.call(_with_urgent_aid, creature, healer)
    care = aftermath.Care(merciless=False, waits=0, healer=healer, kit=_KIT)
    return aftermath.through(dice, aftermath.STAGES, creature, care)


def _recovered(dice: Dice, target: Target, healer: Creature, pace: Pace) -> aftermath.Fate:
    return dice.call(aftermath.recover, dice.call(_tended, target, healer), pace)


def recovery(
    solving: SolveOptions,
    rules: Rules,
    *,
    damage: Roll,
    class_: Class = "fighter",
    level: Level = 1,
    con: Score = 10,
    hp: HitPoints | None = None,
    armour: str = "none",
    bed_rest: bool = False,
) -> Answer:
    """The days that it takes to recover from a blow or a wound.

    damage: The blow's damage, such as 5 or 2d6.
    class: The target's class.
    level: Their level, or else 1.
    con: Their Con score.
    hp: Hit points, in place of a roll.
    armour: Such as leather, chain or plate, where that lessens a blow.
    bed-rest: The patient stays in bed throughout.
    """
    target = _target(rules, damage, class_, level, con, hp, armour)
    healer = sample_creature(rules, medical=True).with_sheet(name="the healer")
    pace: Pace = "bed rest" if bed_rest else "resting"
    fates = _sized(solving, damage).odds(_recovered, target, healer, pace)
    how = "on" if bed_rest else "but not on"
    title = f"Recovering from a blow of {damage}, for {target}"
    notes = [
        "A friend with medical skill gives first aid at once. The days are a survivor's, with a "
        f"doctor and a rest each night, {how} full bed rest, until rest can do no more or up to "
        f"{aftermath.MOST_DAYS}.",
    ]
    if not rules.health.has_maximum:
        notes.append(
            "With no maximum to return to, recovery ends at ordinary health, which may be less "
            f'than before the blow; "hitdice rules {rules.health.name}" says what that is.'
        )
    answer = answer_from(
        title,
        fates,
        label=lambda fate: "dies" if fate.dead else "lives",
        chances={"dies": lambda fate: fate.dead, "lasting harm": lambda fate: fate.maimed},
        notes=target.notes(*notes),
    )
    if "lives" not in answer.outcomes:
        return answer.but(outcomes={"dead": answer.outcomes["dies"]})
    lived = fates.given(lambda fate: not fate.dead).map(lambda fate: fate.days)
    days = answer_from(title, lived, of="days", means={"days": int})
    return answer.but(of="days", outcomes=days.outcomes, means=days.means)
