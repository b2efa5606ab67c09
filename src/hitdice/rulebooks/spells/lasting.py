"""What lasting spells do, as the traits that go with their conditions."""

from typing import ClassVar

from hitdice.dice import Dice
from hitdice.names import fold
from hitdice.rulebooks.spells.rows import SpellRules
from hitdice.rules.core import Attack, Blow, Creature, Guard, TableRules, Trait, die
from hitdice.rules.core.trait import Modified

_BLADES = ("weapon", "sword", "dagger", "knife", "axe", "blade", "scimitar", "sabre", "cleaver")


class Asleep(Trait, frozen=True):
    """A wound wakes it, and a blade kills it outright."""

    condition: ClassVar[str] = "asleep"

    def brace(self, dice: Dice, creature: Creature, blow: Blow) -> tuple[Creature, int | None]:
        if creature.helpless and creature.alive and _is_blade(creature, blow):
            return die(dice, creature, "is slain while asleep"), None
        return creature, 0

    def hurt(self, dice: Dice, creature: Creature, damage: int, blow: Blow) -> Creature:
        if creature.standing:
            dice.say(f"{creature} wakes.", creature, public=True)
        return creature.lifted(self.condition)


def _is_blade(creature: Creature, blow: Blow) -> bool:
    is_weapon = blow.weapon in creature.rules[TableRules].weapons or fold(blow.weapon).endswith(
        _BLADES
    )
    is_lethal = blow.attack and not blow.nonlethal and blow.damage != "0"
    return is_weapon and is_lethal and blow.kind != "crushing" and not blow.missile


class Shielded(Trait, frozen=True):
    """Its armour class is the spell's, where that is better."""

    condition: ClassVar[str] = "shielded"

    def guard(self, creature: Creature, guard: Guard) -> Guard:
        rules = creature.rules[SpellRules]
        target = max(guard.target, rules.shield_ac)
        missiles = max(guard.target + guard.against_missiles, rules.shield_missile_ac)
        return guard.but(target=target, against_missiles=missiles - target)


class Protected(Trait, frozen=True):
    """Its saves gain a bonus, and attacks on it lose as much."""

    condition: ClassVar[str] = "protected from evil"

    def guard(self, creature: Creature, guard: Guard) -> Guard:
        return guard.but(target=guard.target + creature.rules[SpellRules].protection)

    def modifier(self, creature: Creature, on: Modified) -> int:
        return creature.rules[SpellRules].protection if on == "save" else 0


class Blessed(Trait, frozen=True):
    """It has a bonus on attacks, damage and morale."""

    condition: ClassVar[str] = "blessed"

    def modifier(self, creature: Creature, on: Modified) -> int:
        return creature.rules[SpellRules].blessing if on in ("attack", "morale") else 0

    def blow(self, creature: Creature, attack: Attack, blow: Blow) -> Blow:
        more = 0 if blow.damage == "0" else creature.rules[SpellRules].blessing
        return blow.but(bonus=blow.bonus + more)


class Hasted(Trait, frozen=True):
    """It makes each of its attacks twice."""

    condition: ClassVar[str] = "hasted"

    def attacks(self, creature: Creature, attacks: tuple[Attack, ...]) -> tuple[Attack, ...]:
        return 2 * attacks


class Blinded(Trait, frozen=True):
    """It cannot attack."""

    condition: ClassVar[str] = "blinded"

    def attacks(self, creature: Creature, attacks: tuple[Attack, ...]) -> tuple[Attack, ...]:
        return ()
