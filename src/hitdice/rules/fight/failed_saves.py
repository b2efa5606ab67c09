"""What a failed save cost, kept for a minute, and how to take it out of all that has followed."""

from itertools import chain, pairwise
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, fields, replace

from hitdice.dice import Dice
from hitdice.rules.core import (
    MINUTE,
    Blow,
    Creature,
    Edge,
    Mark,
    Ongoing,
    Spent,
    World,
    live,
    strike,
    suffer,
)
from hitdice.rules.fight.circumstances import Circumstance, plain

KEPT = MINUTE


class Owed(Struct, frozen=True, omit_defaults=True):
    """The damage that even a pass brings. With no `points`, the blow is yet to be rolled."""

    blow: Blow
    points: int | None = None
    turned: int = 0

    def paid(self, dice: Dice, creature: Creature) -> Creature:
        if self.points is None:
            return strike(dice, creature, self.blow)
        return suffer(dice, creature, self.points, self.blow, self.turned)


class FailedSave(Ongoing, frozen=True, kw_only=True):
    danger: str
    edge: Edge
    spared: Creature
    """As they would have been after a pass, but for what is `owed`."""
    failed: Creature
    owed: Owed | None = None
    latest: Creature
    """As they were last seen alive, if the failure did not kill them."""
    healings: tuple[tuple[Creature, Creature], ...] = ()
    """As they were before and after each healing since, which a pass might have wasted."""
    seen: int = 0
    """Seconds from the failure to `latest`."""
    slain: bool = False
    """Something else has killed them since."""

    @property
    def names(self) -> tuple[str, ...]:
        return (self.failed.name,)

    @property
    def age(self) -> int:
        return KEPT + 1 - (self.left or 0)

    def settle(self, dice: Dice, world: World) -> World:
        now = next((each for each in world.creatures if each.name == self.failed.name), None)
        if now is None or type(now.health) is not type(self.failed.health):
            return world.without(self)
        return world.swap(self, self.seeing(now))

    def seeing(self, now: Creature) -> "FailedSave":
        """The record, brought up to date with its creature."""
        kept = self
        if now.rules != self.failed.rules:
            held = {key: getattr(self, key) for key in ("spared", "failed", "latest")}
            kept = replace(self, **{key: e.but(rules=now.rules) for key, e in held.items()})
            kept = replace(kept, healings=tuple(_under(now, *pair) for pair in self.healings))
        if now.alive and kept.latest.alive and _life(now) > _life(kept.latest):
            kept = replace(kept, healings=(*kept.healings, (kept.latest, now)))
        if now.alive:
            kept = replace(kept, latest=now, seen=self.age, slain=False)
        elif self.latest.alive and self.seen == self.age:
            kept = replace(kept, slain=True)
        return kept

    def describe(self, world: World) -> Mark | None:
        if self.slain or not self.failed.in_party:
            return None
        return Mark(f"{self.failed}'s failed save ({self.danger}) is fresh", KEPT - self.age)


def _under(now: Creature, before: Creature, after: Creature) -> tuple[Creature, Creature]:
    return before.but(rules=now.rules), after.but(rules=now.rules)


class FailedSaves(Circumstance, frozen=True):
    """A creature's records while the sequence runs. Without this trait, none is kept."""

    records: tuple[FailedSave, ...] = ()

    def due(self, creature: Creature) -> int | None:
        return min((each.left or 0 for each in self.records), default=None)

    def pass_time(self, dice: Dice, creature: Creature, seconds: int) -> Creature:
        later = (replace(each, left=(each.left or 0) - seconds) for each in self.records)
        return watched(creature.swap(self, FailedSaves(tuple(e for e in later if e.left))))


def watched(creature: Creature) -> Creature:
    """With its records brought up to date. Call it after anything that may have changed it."""
    kept = creature.trait(FailedSaves) if creature.held else None
    if not kept or not kept.records:
        return creature
    now = plain(creature)
    return creature.swap(kept, FailedSaves(tuple(each.seeing(now) for each in kept.records)))


def remembered(
    spared: Creature, failed: Creature, danger: str, edge: Edge, owed: Owed | None = None
) -> Creature:
    """A failure's victim, with a record of what a pass would have meant if it keeps any."""
    kept = failed.trait(FailedSaves)
    if not kept:
        return failed
    record = _record(plain(spared), plain(failed), danger, edge, owed)
    return failed.swap(kept, FailedSaves((*kept.records, record)))


def at_stake(
    world: World,
    spared: Creature,
    failed: Creature,
    danger: str,
    edge: Edge,
    owed: Owed | None = None,
) -> World:
    """Put a failure's victim in the world, and remember what a pass would have meant."""
    return world.put(failed).with_(_record(spared, failed, danger, edge, owed))


def _record(
    spared: Creature, failed: Creature, danger: str, edge: Edge, owed: Owed | None
) -> FailedSave:
    # It lasts through the minute's last second.
    return FailedSave(
        danger=danger,
        edge=edge,
        spared=spared,
        failed=failed,
        owed=owed,
        latest=failed,
        left=KEPT + 1,
    )


def failures(creature: Creature) -> list[FailedSave]:
    """The failed saves of a creature in its circumstances that can be reversed, the latest last."""
    kept = creature.trait(FailedSaves)
    return [each for each in kept.records if not each.slain] if kept else []


def reversed_(dice: Dice, failure: FailedSave, creature: Creature) -> Creature:
    """A creature as if it had passed, with everything else that has happened to it since."""
    after = _as_if_passed(dice, failure, plain(creature))
    after = after.but(
        held=(*after.held, *(e for e in creature.held if isinstance(e, Circumstance)))
    )
    kept = after.trait(FailedSaves) or FailedSaves()
    return after.swap(kept, FailedSaves(tuple(each for each in kept.records if each != failure)))


def _as_if_passed(dice: Dice, failure: FailedSave, now: Creature) -> Creature:
    failed, latest = failure.failed, failure.latest
    spared = failure.owed.paid(dice, failure.spared) if failure.owed else failure.spared
    last = now if now.alive else latest.but(sheet=now.sheet, pack=now.pack)
    merged, harmed = spared, _life(spared) > _life(failed)
    # Stage by stage, so that healing which was not needed does not cancel a later wound.
    for before, after in pairwise((failed, *chain(*failure.healings), last)):
        hurt_twice = harmed and _life(before) > _life(after)
        if _life(after) > _life(before) and not after.system.healing_adds:
            after = after.but(health=max(merged, after, key=_life).health)
            before = before.but(health=merged.health)
        merged = merged.system.mend(_merged(merged, before, after, hurt_twice))
    # Time stopped for the dead, and whatever else ailed them now runs its course.
    return merged if now.alive else live(dice, merged, failure.age - failure.seen, Spent())


def _life(creature: Creature) -> tuple[int, ...]:
    """Its vigour and then its bars, which may go on falling when it is already down."""
    bars = (each.value for each in creature.summary.gauges if each.shape == "bar")
    return creature.system.vigour(creature)[0], *bars


def _merged(spared: Any, failed: Any, now: Any, hurt_twice: bool, timer: bool = False) -> Any:
    """`now`, less the difference between `failed` and `spared`."""
    if spared == failed:
        return now
    if isinstance(now, Struct) and type(spared) is type(failed) is type(now):
        merged = {
            each.name: _merged(
                getattr(spared, each.name),
                getattr(failed, each.name),
                getattr(now, each.name),
                hurt_twice=hurt_twice,
                timer=each.default is None,
            )
            for each in fields(now)
        }
        return replace(now, **merged)
    if isinstance(now, tuple) and not timer:
        return _merged_items(spared, failed, now)
    if not timer and all(type(each) is int for each in (spared, failed, now)):
        total = now + spared - failed
        # A count of harm that has partly healed by itself stops at none.
        return max(0, total) if 0 <= spared < failed and now >= 0 else total
    # A flag or a countdown that a later wound would have set by itself has to stay.
    ticked = timer and type(now) is type(failed) is int
    return spared if (now == failed or ticked) and not hurt_twice else now


def _merged_items(spared: tuple[Any, ...], failed: tuple[Any, ...], now: tuple[Any, ...]) -> Any:
    if now == failed:
        return spared
    items, lost = list(now), list(spared)
    for each in failed:
        if each in lost:
            lost.remove(each)
        elif alike := [item for item in items if _words(item) == _words(each)]:
            items.remove(min(alike, key=lambda item: abs(_numbers(item) - _numbers(each))))
    return (*items, *lost)


def _values(item: Any) -> list[Any]:
    return list(asdict(item).values()) if isinstance(item, Struct) else [item]


def _words(item: Any) -> list[Any]:
    """What tells one wound or condition from another while its countdown runs."""
    return [each for each in _values(item) if isinstance(each, str)]


def _numbers(item: Any) -> int:
    return sum(each for each in _values(item) if isinstance(each, int))
