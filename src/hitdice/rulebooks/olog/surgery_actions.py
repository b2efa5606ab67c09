"""Surgery at the table: its circumstances, its costs and its hours."""

from typing import Annotated, ClassVar, Literal

from hitdice.dice import Dice, parse
from hitdice.errors import Refused
from hitdice.forms.scalars import read_name
from hitdice.names import fold, look_up
from hitdice.rulebooks.olog.body import Body, Injury, Orc
from hitdice.rulebooks.olog.healers import ally
from hitdice.rulebooks.olog.operation import LIMBS, Operation, is_trained, operate
from hitdice.rulebooks.olog.settings import ETHER, IN_SURGERY, TOOLS, book
from hitdice.rulebooks.olog.system import Olog
from hitdice.rules.core import (
    HOUR,
    SUPPLIES,
    Among,
    Common,
    Condition,
    Creature,
    Edge,
    Task,
    World,
    action,
    begin,
    living,
    money,
    ready,
    task_of,
)
from hitdice.rules.fight.failed_saves import at_stake

MAIMED = "injure Wick arm"
Part = Annotated[str, Among(lambda rules: dict.fromkeys(rules[Olog].dismemberment.parts.values()))]


class Operating(Task, frozen=True, kw_only=True):
    doing: ClassVar[str] = "operation"
    plan: Operation

    def __str__(self) -> str:
        return f"{self.actor or 'A hired surgeon'} is operating on {self.patient}"

    def hindrance(self, world: World) -> str:
        gone = self.plan.injury not in getattr(world[self.patient].health, "long_term", ())
        return super().hindrance(world) or (
            f"{self.patient} no longer has that injury." if gone else ""
        )

    def verdict(self, before: World, after: World) -> str:
        was, now = (len(each[self.patient].health.long_term) for each in (before, after))
        return "cured" if now < was else "not cured"

    def abandoned(self, dice: Dice, world: World) -> World:
        patient = world[self.patient]
        others = tuple(each for each in patient.conditions if each.name != IN_SURGERY)
        return world.put(patient.but(conditions=others))

    def ends(self, dice: Dice, world: World) -> World:
        patient, surgeon = world[self.patient], world[self.actor] if self.actor else None
        done = dice.call(operate, patient, surgeon, self.plan)
        world = world.put(done.patient, *filter(None, [done.surgeon]))
        if done.spared is None:
            return world
        return at_stake(world, done.spared, done.patient, "surgery", self.plan.save_edge(patient))


@action(example=MAIMED, card=lambda each: not each.out)
def injure(dice: Dice, patient: Creature[Body], part: Part) -> Creature:
    """Give someone a long-term injury by the GM's word, and not by the table.

    part: Such as arm, leg, torso or head.
    """
    living(patient)
    injury = Injury(read_name(part).lower())
    dice.say(f"{patient} has a long-term {injury.part} injury.", patient)
    return patient.with_health(long_term=(*patient.health.long_term, injury))


def _injury(patient: Orc, part: str) -> Injury:
    held = sorted(patient.health.long_term, key=lambda each: -each.failures)
    parts = {each.part: each for each in held}
    if fold(part) in ("mutation", *map(fold, patient.health.mutations)):
        raise Refused("Surgery cannot remove a demonic mutation; that takes magic (`unmutate`).")
    if not parts:
        raise Refused(f"{patient} has no long-term injury.")
    if not part and len(parts) > 1:
        raise Refused(f"Say which of {patient}'s injuries to treat: {' or '.join(parts)}.")
    return look_up(f"injury of {patient}'s called", part or held[0].part, parts)


def _surgeon(world: World, patient: Orc, named: Creature | None) -> Creature:
    surgeon = named or ally(world, patient)
    if surgeon.name == patient.name:
        raise Refused("Nobody operates on themselves; name a surgeon with --by, or --hire one.")
    if not named and not is_trained(patient, surgeon):
        raise Refused(
            "No trained surgeon is free; --hire one, or name someone untrained with --by."
        )
    ready(world, surgeon)
    handless = isinstance(surgeon.health, Body) and not surgeon.health.hands
    world.forbid(handless and f"{surgeon} has no working hand to operate with.")
    if not world.stock(TOOLS, surgeon, patient):
        world.forbid(f'Surgery calls for tools; add them with `give party "{TOOLS}"`.')
    return surgeon


@action(
    example=(MAIMED, "surgery Wick --hire --wait"),
    card=lambda each: 5 if each.alive and each.health.long_term else 0,
)
def surgery(
    dice: Dice,
    world: World,
    patient: Creature[Body],
    injury: Part = "",
    *,
    edge: Edge,
    by: Creature | None = None,
    hire: bool = False,
    amputate: bool = False,
    no_anaesthetic: bool = False,
    unclean: bool = False,
    save_modifier: int = 0,
    save_with: Literal["advantage", "disadvantage"] | None = None,
) -> tuple[World, str]:
    """Operate on one long-term injury. It takes hours and supplies, and strains the patient.

    A modifier, advantage or disadvantage applies to the surgeon's Check.

    injury: The part to treat, if there are several.
    by: The surgeon, who needs surgical tools and ether; without this, the best one who is free.
    hire: Pay a trained surgeon, who brings tools and anaesthetic but no supplies.
    amputate: Take the limb off: half the fee, and no Check.
    no-anaesthetic: The patient is strapped down awake. Alcohol makes no difference.
    unclean: There is nowhere clean and quiet, which the rules do not allow.
    save-modifier: A bonus on the patient's Save; negative for a penalty.
    save-with: Advantage or disadvantage on the patient's Save.
    """
    living(patient)
    target, rules = _injury(patient, injury), book(patient).surgery
    if by and hire:
        raise Refused("Name a surgeon with --by or --hire one, not both.")
    if amputate and target.part not in LIMBS:
        raise Refused(f"Only an arm or a leg can be amputated, not a {target.part}.")
    if amputate and sum(each.part == target.part for each in patient.health.stumps) >= 2:
        raise Refused(f"{patient} has no {target.part} left to amputate.")
    if busy := task_of(world, patient.name):
        world.forbid(f"{busy}; `wait` for that, or `stop` it.")
    noisy = unclean or bool(patient.health.battle)
    world.forbid(noisy and "Surgery calls for somewhere clean and quiet.")
    surgeon = None if hire else _surgeon(world, patient, by)
    save = Edge(save_modifier, save_with == "advantage", save_with == "disadvantage")
    trained = surgeon is None or is_trained(patient, surgeon)
    plan = Operation(target, amputate, trained, not no_anaesthetic, edge, save)
    paid = _paid_for(dice, world, patient, surgeon, plan)
    if paid is None:
        return world, "not started"
    time = HOUR * max(1, dice.roll(rules.hours, by=surgeon, why="hours of surgery", good="low"))
    actor, patient = surgeon.name if surgeon else "", paid[patient.name]
    task = Operating(actor=actor, patient=patient.name, plan=plan, left=time)
    held = (*patient.conditions, Condition(IN_SURGERY, time, helpless=True))
    return begin(dice, paid, task).put(patient.but(conditions=held)), ""


def _paid_for(
    dice: Dice, world: World, patient: Orc, surgeon: Creature | None, plan: Operation
) -> World | None:
    """The world with the ether, supplies and fee spent, or None if there is too little."""
    rules, coins = book(patient).surgery, patient.rules[Common].coins
    allies = (each for each in world.creatures if each.sheet.side == patient.sheet.side)
    holders = (surgeon, patient) if surgeon else (patient, *allies)
    if surgeon and plan.anaesthetic:
        if not world.stock(ETHER, *holders):
            world.forbid("There is no ether, and alcohol is not anaesthetic; try --no-anaesthetic.")
        world = world.use(ETHER, 1, *holders)
    if surgeon is None:
        share = rules.amputation_fee if plan.amputation else 1
        world.pay(round(max(0, parse(rules.fee_gp).low or 0) * coins["gp"] * share), patient)
    world.use(SUPPLIES, max(0, parse(rules.supplies).low or 0), *holders)
    units = max(0, dice.roll(rules.supplies, by=surgeon, why="units of supplies", good="low"))
    if (have := world.stock(SUPPLIES, *holders)) < units and not world.overruled:
        dice.say(f"With {have} of the {units} supplies needed, surgery does not start.", patient)
        return None
    if surgeon is None:
        fee = max(0, dice.roll(rules.fee_gp, why="the surgeon's fee in gp", good="low"))
        fee = round(fee * coins["gp"] * (rules.amputation_fee if plan.amputation else 1))
        purse = world.funds(patient)
        dice.say(f"The surgeon asks {money(fee, coins)}.", patient)
        if purse < fee and not world.overruled:
            dice.say(f"With {money(purse, coins)} to hand, surgery does not start.", patient)
            return None
        world = world.pay(fee, patient)
    return world.use(SUPPLIES, units, *holders)
