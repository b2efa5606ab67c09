from typing import ClassVar

from hitdice.rules.core import Trait, choice, decide

SUNDER = choice("sunder", "Whether to let a shield break in place of its bearer.", answers=bool)


class Sunder(Trait, frozen=True):
    """Its shield can take a whole attack, and is then gone."""

    house_rule: ClassVar[str] = "sunder"

    @classmethod
    def ruled_for(cls, creature):
        return creature.sheet.shield

    def damage(self, dice, creature, damage, blow):
        if not blow.attack or creature.unable:
            return creature, damage
        left, _ = creature.system.vigour(creature)
        advice = "yes" if damage >= left else "no"
        question = f"Does {creature}'s shield take the {damage} damage?"
        if decide(dice, creature, SUNDER, question, ("no", "yes"), advice) == "no":
            return creature, damage
        dice.say(f"{creature}'s shield breaks.", creature, public=True)
        return creature.with_sheet(shield=False), 0
