"""What can be done for the wounded, and what the dying can do."""

from typing import ClassVar

from hitdice.dice import Dice
from hitdice.errors import Refused
from hitdice.rulebooks.wounds import recovery
from hitdice.rulebooks.wounds.system import Wounds
from hitdice.rulebooks.wounds.track import Body, Wounded
from hitdice.rules.adventure.checks import ability_check, tally
from hitdice.rules.core import (
    MINUTE,
    SUPPLIES,
    Ability,
    Common,
    Count,
    Creature,
    Edge,
    Task,
    World,
    action,
    attack_once,
    begin,
    die,
    free_hands,
    living,
)
from hitdice.rules.fight.attacks import WeaponName, weapons

FELLED = "damage Brakka 3 --spend 0"


class Stabilising(Task, frozen=True, kw_only=True):
    doing: ClassVar[str] = recovery.STABILISING
    edge: Edge

    def hindrance(self, world: World) -> str:
        needed = getattr(world[self.patient].health, "bleeding", None)
        return super().hindrance(world) or ("" if needed else f"{self.patient} is not bleeding.")

    def ends(self, dice: Dice, world: World) -> World:
        return world.put(
            *recovery.stabilised(dice, world[self.patient], world[self.actor], self.edge)
        )


class Treating(Task, frozen=True, kw_only=True):
    doing: ClassVar[str] = "treating"
    filled: int

    def hindrance(self, world: World) -> str:
        same = getattr(world[self.patient].health, "filled", None) == self.filled
        return super().hindrance(world) or ("" if same else f"{self.patient}'s wound has changed.")

    def ends(self, dice: Dice, world: World) -> World:
        patient = world[self.patient]
        return world.put(recovery.treated(dice, patient.rules[Wounds], patient))


def _healer(world: World, patient: Wounded, named: Creature | None) -> Creature:
    """Whoever is named, or else the free hand with medical skill who is likeliest to succeed."""
    if named:
        world.forbid(not named.sheet.medical and f"{named} has no medical skill.")
        return named
    skilled = [each for each in free_hands(world, patient) if each.sheet.medical]
    if not skilled:
        busy = [e for e in world.all(Task) if e.actor and world[e.actor].sheet.medical]
        why = f": {busy[0]}" if busy else "; `set NAME medical yes` gives the skill"
        raise Refused(f"Nobody with medical skill is free{why}.")
    return max(skilled, key=lambda each: each.score("int") + each.penalty("check"))


def _bleeding(creature: Wounded) -> bool:
    return creature.alive and bool(creature.health.bleeding)


@action(example=(FELLED, "stabilise Brakka --wait"), card=lambda each: 9 if _bleeding(each) else 0)
def stabilise(
    dice: Dice, world: World, patient: Creature[Body], edge: Edge, *, by: Creature | None = None
) -> World:
    """Spend a turn and supplies to stop someone bleeding out. A failed Int check kills them.

    by: The healer; without this, the best one who is free.
    """
    if not _bleeding(patient):
        raise Refused(f"{patient} is {'not bleeding' if patient.alive else 'dead'}.")
    healer, wounds = _healer(world, patient, by), patient.rules[Wounds]
    time = wounds.stabilise_turns * patient.rules[Common].turn_seconds
    task = Stabilising(actor=healer.name, patient=patient.name, edge=edge, left=time)
    return begin(dice, world, task).use(SUPPLIES, wounds.supplies_used, healer, patient)


def _needs_treatment(creature: Wounded) -> bool:
    return creature.rules[Wounds].treatable(creature)


@action(
    example=("damage Brakka 2 --spend 0", "treat Brakka --wait"),
    card=lambda each: 7 if _needs_treatment(each) else 0,
)
def treat(
    dice: Dice,
    world: World,
    patient: Creature[Body],
    *,
    by: Creature | None = None,
    doctor: bool = False,
    fee: Count = 0,
) -> World:
    """Spend an hour and supplies on a moderate or serious wound, so that it can start to heal.

    by: The healer; without this, the best one who is free.
    doctor: A doctor does it, with supplies of their own.
    fee: What the doctor asks, in gp.
    """
    wounds = patient.rules[Wounds]
    if _bleeding(patient):
        raise Refused(f"{patient} must be stabilised first.")
    if not _needs_treatment(patient):
        raise Refused(f"{patient} {'needs no treatment' if patient.alive else 'is dead'}.")
    if by and doctor:
        raise Refused("Name a healer with --by or call a --doctor, not both.")
    healer = None if doctor else _healer(world, patient, by)
    task = Treating(
        actor=healer.name if healer else "",
        patient=patient.name,
        filled=patient.health.filled,
        left=wounds.treatment_minutes * MINUTE,
    )
    world = begin(dice, world, task).pay(fee * patient.rules[Common].coins["gp"], patient)
    return world.use(SUPPLIES, wounds.supplies_used, healer, patient) if healer else world


def _dying(creature: Wounded) -> Wounded:
    if not _bleeding(creature):
        raise Refused(f"Only someone who is bleeding out makes a last effort; {creature} is not.")
    return creature


def _spent(dice: Dice, creature: Wounded) -> Wounded:
    return die(dice, creature.with_health(bleeding=None), "makes one last effort")


@action(example=(FELLED, "last-attack Brakka Orc"), card=lambda each: 4 if _bleeding(each) else 0)
def last_attack(
    dice: Dice, attacker: Creature[Body], target: Creature, edge: Edge, *, weapon: WeaponName = ""
) -> tuple[Creature, Creature]:
    """Make one last attack while bleeding out, and then die."""
    living(target)
    arm = weapons(attacker, weapon)[0]
    attacker, target = attack_once(dice, _dying(attacker), target, arm, edge)
    return _spent(dice, attacker), target


@action(example=(FELLED, "last-check Brakka str"), card=lambda each: 4 if _bleeding(each) else 0)
def last_check(
    dice: Dice, creature: Creature[Body], ability: Ability, edge: Edge
) -> tuple[Creature, str]:
    """Make one last check while bleeding out, and then die."""
    creature, passed = ability_check(dice, _dying(creature), ability, edge)
    return _spent(dice, creature), tally([passed])


@action(
    example=(FELLED, "injury Brakka a spear through the thigh"),
    card=lambda each: 2 if each.alive and bool(each.health.filled) else 0,
)
def injury(dice: Dice, creature: Creature[Body], description: str) -> Creature:
    """Describe someone's wound. The words stay with it, and with any scar that it leaves."""
    if not creature.health.filled:
        raise Refused(f"{creature} has no wound to describe.")
    dice.say(f"{creature}'s wound: {description}.", creature)
    return creature.with_health(injury=description)
