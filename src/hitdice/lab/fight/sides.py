"""One side of one fight, and how its members leave the field."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from hitdice.dice import Dice
from hitdice.rules.core import Creature, attack_once
from hitdice.rules.fight.decisions import Targeting, appeal, has_nerve, morale_due
from hitdice.rules.fight.morale import breaking

Gone = tuple[tuple[int, Creature], ...]
"""Those who have left the fight, by their places: the fled are still standing."""


class Ranks(Struct, frozen=True, cache_hash=True):
    members: tuple[Creature | None, ...]
    size: int
    gone: Gone = ()
    fallen: int = 0
    noted: int = 0
    """How many had fallen when morale was last considered."""
    passes: int = 0

    @classmethod
    def of(cls, creatures: tuple[Creature | None, ...]) -> Self:
        ranks = cls(creatures, len(creatures) - creatures.count(None))
        for place, each in enumerate(creatures):
            ranks = ranks.struck(place, each) if each else ranks
        return replace(ranks, noted=ranks.fallen)

    @property
    def beaten(self) -> bool:
        return not any(self.members)

    def put(self, place: int, creature: Creature, fled: bool = False) -> Self:
        stays = not fled and creature.standing
        members = (*self.members[:place], creature if stays else None, *self.members[place + 1 :])
        gone = self.gone if stays else (*self.gone, (place, creature))
        return type(self)(members, self.size, gone, self.fallen, self.noted, self.passes)

    def struck(self, place: int, creature: Creature) -> Self:
        after = self.put(place, creature)
        return after if after.members[place] else replace(after, fallen=self.fallen + 1)

    def targets(self, targeting: Targeting) -> list[int]:
        """The places that an attacker picks among, each as likely as the next."""
        places = [place for place, each in enumerate(self.members) if each]
        if targeting == "random":
            return places
        return sorted(places, key=lambda place: appeal(self[place], targeting))[:1]

    def __getitem__(self, place: int) -> Creature:
        member = self.members[place]
        assert member
        return member

    def refreshed(self) -> Self:
        """At the start of a new round."""
        ranks = self
        for place, each in enumerate(self.members):
            ranks = ranks.put(place, each.system.new_round(each)) if each else ranks
        return ranks


def run(
    dice: Dice, ranks: Ranks, place: int, chaser: Creature | None
) -> tuple[Ranks, Creature | None]:
    """Someone breaks off. Unless they get clear, the chaser has a free attack."""
    runner, clear = dice.call(ranks[place].system.flee, ranks[place])
    if chaser and chaser.standing and not clear:
        chaser, runner = dice.call(attack_once, chaser, runner, chaser.sheet.attacks[0])
    return ranks.put(place, runner, fled=True), chaser


def waver(dice: Dice, ranks: Ranks, chaser: Creature | None) -> tuple[Ranks, Creature | None]:
    """Test morale if it is due. Those who break run at once."""
    if ranks.fallen == ranks.noted:
        return ranks, chaser
    before, ranks = ranks.noted, replace(ranks, noted=ranks.fallen)
    tested = tuple(each for each in ranks.members if each and has_nerve(each))
    if not tested or not morale_due(
        tested[0].rules, ranks.size, before, ranks.fallen, ranks.passes
    ):
        return ranks, chaser
    broken = breaking(dice, tested)
    for place, each in enumerate(ranks.members):
        if each in broken:
            ranks, chaser = run(dice, ranks, place, chaser)
    return replace(ranks, passes=ranks.passes + (len(broken) < len(tested))), chaser
