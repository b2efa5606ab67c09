"""After Con is set by hand, the offer of the hit points that follow."""

from msgspec.structs import asdict

from hitdice.dice import Dice
from hitdice.engine import advised, play
from hitdice.errors import Refused
from hitdice.forms.words import quoted
from hitdice.rules.core import Common, Creature, Ongoing, Panel, Row, Shortcut, World, action
from hitdice.rules.core.wording import signed


class NewCon(Ongoing, frozen=True, kw_only=True):
    """The offer lapses when its time is up."""

    name: str
    was: int

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name,)

    def changes(self, creature: Creature) -> dict[str, int]:
        """What each number of its health would gain."""
        now = creature.with_sheet(hp=None)
        before = now.with_score("con", self.was)
        old, new = (
            asdict(play(now.system.new_con, before, each, seed=0, policy=advised).result.health)
            for each in (before, now)
        )
        gains = {key: new[key] - old[key] for key in now.system.measures}
        return {key: gain for key, gain in gains.items() if gain}

    def panel(self, world: World) -> Panel:
        changes = self.changes(world[self.name]).items()
        return Panel(
            f"{self.name}'s Con has changed",
            rows=tuple(Row(_label(key), signed(gain)) for key, gain in changes),
            shortcuts=(Shortcut("Change to match", f"follow-con {quoted(self.name)}", True),),
            urgency=7,
        )


def _label(key: str) -> str:
    return key.replace("_", " ").replace("hp", "HP")


def with_offer(world: World, before: Creature, after: Creature) -> World:
    """The world, with an offer if its health would follow from the change."""
    if before.score("con") == after.score("con") or not after.alive:
        return world
    was = before.score("con")
    for each in world.all(NewCon):
        if each.name == before.name:
            world, was = world.without(each), each.was
    offer = NewCon(name=after.name, was=was, left=world.rules[Common].turn_seconds)
    return world.with_(offer) if offer.changes(after) else world


@action(example=("convert Wick classic", "set Wick con 16", "follow-con Wick"), card=lambda each: 0)
def follow_con(dice: Dice, world: World, creature: Creature) -> World:
    """Change someone's hit points to match the Con that has just been set. It fells nobody."""
    offer = next((each for each in world.all(NewCon) if each.name == creature.name), None)
    if not offer:
        raise Refused(f"No change to {creature}'s Con is waiting to alter their health.")
    now = asdict(creature.health)
    changed = {
        key: max(1, now[key] + e) for key, e in offer.changes(creature).items() if now[key] > 0
    }
    after = creature.system.mend(creature.with_health(**changed))
    moved = (f"{_label(key)} {now[key]} → {getattr(after.health, key)}" for key in changed)
    dice.say(f"{creature}: {', '.join(moved)}.", creature)
    return world.without(offer).put(after)
