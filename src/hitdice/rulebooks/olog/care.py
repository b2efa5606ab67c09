"""First aid and herbal cocktails, and what a sensible party does with them after a fight."""

from msgspec import Struct
from msgspec.structs import replace

from hitdice.dice import Dice
from hitdice.rulebooks.olog.body import Body, Orc
from hitdice.rulebooks.olog.settings import COCKTAILS, book, knows
from hitdice.rulebooks.olog.strain import healed, missing, worth
from hitdice.rulebooks.olog.virtues import healing_roll
from hitdice.rules.core import (
    EVEN,
    MINUTE,
    SUPPLIES,
    Creature,
    Edge,
    Pack,
    Spent,
    choice,
    decide,
    live,
)

AGAIN = choice(
    "again", "Whether Gentle Hands gives first aid again: yes or no.", under="olog", answers=bool
)
FORTITUDE = "Fortitude"


class Care(Struct, frozen=True):
    """A patient and whoever sees to them: nobody else, if they see to themselves."""

    patient: Orc
    other: Creature | None = None
    supplies_used: int = 0
    over: bool = False

    @classmethod
    def of(cls, patient: Orc, giver: Creature) -> "Care":
        return cls(patient, None if giver.name == patient.name else giver)

    @property
    def giver(self) -> Creature:
        return self.other or self.patient

    @property
    def both(self) -> tuple[Creature, ...]:
        return (self.patient, self.other) if self.other else (self.patient,)

    def with_giver(self, giver: Creature) -> "Care":
        return replace(self, other=giver) if self.other else replace(self, patient=giver)


def penalty(care: Care) -> int:
    rules = book(care.patient)
    return (
        0 if care.other or knows(care.giver, rules.medic.patch_up) else rules.first_aid.self_penalty
    )


def is_gentle(care: Care) -> bool:
    return knows(care.giver, book(care.patient).medic.gentle_hands)


def first_aid(dice: Dice, care: Care, edge: Edge = EVEN) -> Care:
    """One treatment, with as many repeats as Gentle Hands allows and the healer wants."""
    care = replace(care, patient=care.patient.with_health(first_aid=None))
    return dice.repeat(_bandage, (care, edge), _is_over)[0]


def _is_over(state: tuple[Care, Edge]) -> bool:
    return state[0].over


def _bandage(dice: Dice, state: tuple[Care, Edge]) -> tuple[Care, Edge]:
    care, edge = state
    rules, plus = book(care.patient), edge.modifier - penalty(care)
    aid, medic = rules.first_aid, rules.medic
    gentle = is_gentle(care)

    def value(roll: int) -> float:
        gently = gentle and roll <= medic.gentle_on
        return worth(care.patient, roll + plus, gently) + int(gently and missing(care.patient) > 1)

    giver, roll = healing_roll(dice, care.giver, aid.heals, "first aid", value, edge)
    care = care.with_giver(giver)
    gently = gentle and roll <= medic.gentle_on
    used = roll >= (medic if knows(giver, medic.patch_up) else aid).uses_supplies_from
    patient = healed(dice, care.patient, roll + plus, gently)
    if used:
        dice.say("That uses up a unit of supplies.", giver)
    if gently:
        dice.say(f"{giver}'s Gentle Hands cause no strain.", giver)
    care = Care(patient, care.other, care.supplies_used + used, over=True)
    if gently and not used and missing(patient) and care.giver.standing:
        advice = "yes" if patient.health.strain <= aid.advised_strain else "no"
        question = f"Does {giver} give {patient} first aid again?"
        again = decide(dice, giver, AGAIN, question, ("yes", "no"), advice)
        care = replace(care, over=again == "no")
    return care, edge


def dosed(dice: Dice, care: Care, notation: str, why: str, edge: Edge = EVEN) -> Care:
    """Healing that someone gives in person, such as a potion."""
    giver, roll = healing_roll(
        dice,
        care.giver,
        notation,
        why,
        lambda roll: worth(care.patient, roll + edge.modifier),
        edge,
    )
    care = care.with_giver(giver)
    return replace(care, patient=healed(dice, care.patient, roll + edge.modifier))


def drink(dice: Dice, care: Care) -> Care:
    """A cocktail's healing. Any but the day's first then calls for a Save."""
    care = dosed(dice, care, book(care.patient).cocktail.heals, "a herbal cocktail")
    return replace(care, patient=care.patient.with_health(had_cocktail=True))


def nauseated(dice: Dice, orc: Orc) -> Orc:
    cocktail = book(orc).cocktail
    dice.say(f"{orc} is nauseous: −{cocktail.nausea_penalty} on d20 rolls.", orc)
    return orc.with_health(nausea=cocktail.nausea_minutes * MINUTE)


def after_battle(dice: Dice, orc: Orc, healer: Creature | None, kit: Pack) -> tuple[Orc, Pack]:
    """Give first aid and a cocktail where they are worth the strain."""
    if healer and isinstance(healer.health, Body):
        # The healer is not handed back, so a virtue spent here would never be seen to be spent.
        healer = healer.with_health(virtues=(), spent_virtues=())
    # Whoever could staunch has had their rounds by now, so fatal wounds run their course.
    orc = live(dice, orc, orc.health.dying or 0, Spent())
    if not orc.alive:
        return orc, kit
    care = Care.of(orc, orc if _own_best(orc) else healer or orc)
    cost = orc.health.strain + penalty(care)
    if orc.health.first_aid is not None and kit.count(SUPPLIES) and _worth_it(care, cost):
        care = dice.call(first_aid, care)
        kit = kit.add(SUPPLIES, -care.supplies_used)
    if kit.count(COCKTAILS) and wants_cocktail(care.patient) and care.giver.standing:
        care, kit = dice.call(drink, care), kit.add(COCKTAILS, -1)
    return care.patient.with_health(first_aid=None), kit


def wants_cocktail(orc: Orc) -> bool:
    """The advice: the day's first, for someone under half their HP who has little strain."""
    body = orc.health
    is_fresh = not body.had_cocktail and body.strain <= book(orc).first_aid.advised_strain
    return is_fresh and 2 * body.hp < body.base_hp


def _own_best(orc: Orc) -> bool:
    return orc.standing and knows(orc, book(orc).medic.patch_up)


def _worth_it(care: Care, cost: int) -> bool:
    advised = cost <= book(care.patient).first_aid.advised_strain
    return (
        advised and care.giver.standing and (missing(care.patient) > 1 or not care.patient.standing)
    )
