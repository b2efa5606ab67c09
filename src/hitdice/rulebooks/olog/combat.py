"""How an orc attacks, checks, saves and moves: with no ability scores."""

from functools import lru_cache

from msgspec.structs import replace

from hitdice.dice import Dice, Pool, Why, parse
from hitdice.errors import Refused
from hitdice.rulebooks.olog import virtues
from hitdice.rulebooks.olog.body import Orc
from hitdice.rulebooks.olog.settings import OlogSettings, Purpose, knows
from hitdice.rules.core import Ability, Attack, Attempt, Blow, Edge, Guard

NO_SCORES = (10,) * 6


def _scoreless(orc: Orc) -> Orc:
    """The creature with average scores, since any on its sheet count for nothing here."""
    return orc if orc.sheet.scores == NO_SCORES else orc.with_sheet(scores=NO_SCORES)


class Combat(OlogSettings, frozen=True):
    def armour_class(self, creature: Orc) -> int:
        return super().armour_class(_scoreless(creature))

    def attack_bonus(self, creature: Orc) -> int:
        return super().attack_bonus(creature) if creature.is_monster else self.attack

    def save_number(self, creature: Orc) -> int:
        return self.pass_on

    def initiative(self, creature: Orc) -> int:
        return sum(each.initiative for each in self.held(creature).values())

    def movement(self, creature: Orc) -> str:
        legs = [each.prosthetic for each in creature.health.stumps if each.part == "leg"]
        if "" in legs:
            return "crawl"
        if creature.is_monster and not legs:
            return super().movement(creature)
        speed = self.speed if creature.sheet.movement is None else creature.sheet.movement
        return str(max(0, speed - self.surgery.leg_penalty * legs.count("basic")))

    def penalty(self, creature: Orc, on: Attempt) -> int:
        body = creature.health
        sick = self.cocktail.nausea_penalty if body.nausea and on != "parley" else 0
        harnessed = on == "attack" and any(each.holds == "weapon" for each in body.stumps)
        return -sick - (self.surgery.arm_penalty if harnessed else 0)

    def weapon_damage(self, creature: Orc, attack: Attack, large: bool = False) -> str:
        damage = super().weapon_damage(creature, attack, large)
        if not knows(creature, self.medic.surgeon):
            return damage
        return _stepped_down(damage, tuple(self.medic.smaller_dice.items()))

    def to_hit(self, creature: Orc, attack: Attack) -> int:
        return super().to_hit(_scoreless(creature), attack)

    def blow(self, creature: Orc, attack: Attack, guard: Guard, over: int = 0) -> Blow:
        return super().blow(_scoreless(creature), attack, guard, over)

    def swing(
        self, dice: Dice, creature: Orc, attack: Attack, guard: Guard, edge: Edge
    ) -> tuple[Orc, Blow | None]:
        harnessed = any(each.holds == "weapon" for each in creature.health.stumps)
        if not (creature.health.hands or harnessed or creature.is_monster):
            raise Refused(f"{creature} has no hand or harness to hold a weapon.")
        need = guard.target - self.to_hit(creature, attack) - edge.modifier
        purposes: tuple[Purpose, ...] = (
            ("attack", "protect") if creature.health.protecting else ("attack",)
        )
        least = virtues.natural(need)
        why = Why("an attack", f"{least} or more")
        creature, face = virtues.d20(dice, creature, least, edge, why, *purposes)
        if face < least:
            return creature, None
        wider = self.medic.wider_critical if knows(creature, self.medic.surgeon) else 0
        critical = face >= self.critical - wider
        explodes = edge.lean > 0 and knows(creature, self.medic.anatomist)
        if critical:
            dice.say(f"{creature}'s hit is critical.", creature)
        blow = self.blow(creature, attack, guard, face - need)
        if explodes:
            blow = blow.but(damage=_exploding(blow.damage))
        return creature, blow.doubled() if critical else blow

    def check(self, dice: Dice, creature: Orc, ability: Ability, edge: Edge) -> tuple[Orc, bool]:
        return virtues.check(dice, creature, edge)

    def save(self, dice: Dice, creature: Orc, danger: str, edge: Edge) -> tuple[Orc, bool]:
        need = creature.save - creature.penalty("save")
        return virtues.test(dice, creature, need, edge, f"a Save: {danger}", "save")


@lru_cache(maxsize=256)
def _stepped_down(damage: str, smaller: tuple[tuple[int, int], ...]) -> str:
    sizes = dict(smaller)

    def changed(pool: Pool) -> Pool:
        return pool if pool.own_faces else replace(pool, sides=sizes.get(pool.sides, pool.sides))

    return str(parse(damage).map_dice(changed))


@lru_cache(maxsize=256)
def _exploding(damage: str) -> str:
    def changed(pool: Pool) -> Pool:
        return replace(pool, explode=pool.explode or pool.may_explode)

    return str(parse(damage).map_dice(changed))
