from typing import ClassVar

from hitdice.rules.core import Blow, Common, Effect, Mark, Move, Roll, Trait, strike


class FireFlask(Trait, frozen=True):
    """Once a day it sets a foe alight, for `burns` at the end of this round and the next."""

    power: ClassVar[str] = "fire flask"
    state: ClassVar[tuple[str, ...]] = ("thrown",)

    burns: Roll = "1d6"
    thrown: bool = False

    def describe(self, creature):
        return Mark("fire flask: thrown" if self.thrown else "fire flask")

    def moves(self, creature):
        return () if self.thrown else (Throw(self, name="throw flask", ranged=True),)

    def new_day(self, dice, creature):
        return creature.swap(self, self.but(thrown=False))


class Throw(Move, frozen=True):
    flask: FireFlask

    def make(self, dice, actor):
        dice.say(f"{actor} throws a flask.", actor, public=True)
        actor = actor.swap(self.flask, self.flask.but(thrown=True))
        return actor, Ignite(self.flask.burns, tags=("fire",))


class Ignite(Effect, frozen=True):
    burns: str

    def land(self, dice, target):
        dice.say(f"{target} catches fire.", target, public=True)
        return target.with_trait(Burning(self.burns, left=target.rules[Common].round_seconds))


class Burning(Trait, frozen=True):
    burns: str
    rounds: int = 2

    def describe(self, creature):
        return Mark("burning", self.left, urgent=True)

    def ends(self, dice, creature):
        if creature.out:
            return creature
        if self.rounds > 1:
            later = self.but(rounds=self.rounds - 1, left=creature.rules[Common].round_seconds)
            creature = creature.with_trait(later)
        return strike(dice, creature, Blow(self.burns, tags=("fire",)))
