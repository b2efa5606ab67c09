"""How rested hit dice meet the health protocol."""

from typing import ClassVar

from hitdice.dice import Dice
from hitdice.rulebooks.rested import healing
from hitdice.rulebooks.rested.pool import (
    MOST_DICE,
    Luxury,
    Reserves,
    RestedSettings,
    Sleeper,
    sheet_dice,
    wanting,
)
from hitdice.rules.core import (
    DAY,
    Blow,
    Common,
    Creature,
    Gauge,
    Mark,
    Rest,
    Spent,
    Status,
    Summary,
    counted,
    money,
)
from hitdice.rules.core.health import cure_roll


def in_words(creature: Sleeper, luxury: Luxury) -> str:
    """`tea (1 slot, 2 gp, 3 uses)`."""
    coins = creature.rules[Common].coins
    notes = (
        luxury.slots and counted(luxury.slots, "slot"),
        luxury.price and money(luxury.price, coins),
        luxury.upkeep and f"upkeep {money(luxury.upkeep, coins)}",
        luxury.uses and counted(luxury.uses, "use"),
        wanting(creature, luxury),
    )
    return f"{luxury.name} ({', '.join(each for each in notes if each) or 'free'})"


class Rested(RestedSettings, frozen=True):
    name: ClassVar[str] = "rested"
    State: ClassVar[type[Reserves]] = Reserves
    has_maximum: ClassVar[bool] = False
    healing_adds: ClassVar[bool] = False
    measures: ClassVar[tuple[str, ...]] = ("hp", "dice")

    def make(self, dice: Dice, creature: Creature[None]) -> Reserves:
        count, hp = sheet_dice(creature), creature.sheet.hp
        if not hp:
            bare: Creature = creature
            pool = self.pool(bare.but(health=Reserves(0, count, count)))
            hp = pool.total(dice.roll(pool.notation, by=creature, why="hit points", good="high"))
        return Reserves(hp, count, count)

    def hurt(self, dice: Dice, creature: Sleeper, damage: int, blow: Blow) -> Sleeper:
        hp = max(0, creature.health.hp - damage)
        return healing.with_hp(self, creature, hp, worn=True).with_health(downtime=None)

    def status(self, creature: Sleeper) -> Status:
        return Status.STANDING if creature.health.hp > 0 else Status.DEAD

    def vigour(self, creature: Sleeper) -> tuple[int, int]:
        # There is no maximum, so the hurt are measured against an ordinary night's roll.
        hp = creature.health.hp
        return hp, max(hp, self.pool(creature).mean) if creature.health.worn or not hp else hp

    def describe(self, creature: Sleeper) -> Summary:
        own = creature.health
        gauges = [
            Gauge("HP", own.hp, shape="number"),
            Gauge("hit dice", own.dice, shape="number", note=str(self.pool(creature))),
        ]
        if own.magic_dice:
            left = own.magic_dice - own.magic_gone
            gauges.append(Gauge("magic dice", left, own.magic_dice, "dice", f"d{self.magic_die}"))
        marks = [Mark("bad day", own.bad_day)] if own.bad_day else []
        marks += [Mark(f"luxury: {in_words(creature, each)}") for each in own.luxuries]
        if own.downtime:
            marks.append(Mark("best HP after more downtime", own.downtime))
        return Summary(f"{own.hp} HP", tuple(gauges), tuple(marks))

    def _week_left(self, creature: Sleeper, spent: Spent) -> int | None:
        """Seconds of downtime still needed, if this is downtime and it has anything to give."""
        own = creature.health
        if spent.pace == "adventuring":
            return None
        if own.downtime or own.magic_gone or own.hp < healing.highest(self, creature):
            return own.downtime or self.downtime_days * DAY
        return None

    def due(self, creature: Sleeper, spent: Spent) -> int | None:
        times = (creature.health.bad_day, self._week_left(creature, spent))
        return min(filter(None, times), default=None)

    def pass_time(self, dice: Dice, creature: Sleeper, seconds: int, spent: Spent) -> Sleeper:
        if bad_day := creature.health.bad_day:
            creature = creature.with_health(bad_day=bad_day - seconds or None)
        if left := self._week_left(creature, spent):
            creature = creature.with_health(downtime=left - seconds or None)
            return creature if left > seconds else healing.week_off(dice, self, creature)
        return creature

    def new_day(self, dice: Dice, creature: Sleeper, spent: Spent) -> Sleeper:
        if (
            creature.health.downtime
            and spent.pace == "adventuring"
            and "resting" not in spent.tasks
        ):
            dice.say(f"{creature} is adventuring, so the downtime must start afresh.", creature)
            return creature.with_health(downtime=None)
        return creature

    def end_rest(self, dice: Dice, creature: Sleeper, rest: Rest) -> Sleeper:
        roll = healing.long_rest if rest.kind == "night" else healing.short_rest
        return roll(dice, self, creature)

    def heal(self, dice: Dice, creature: Sleeper, amount: int) -> Sleeper:
        return healing.become(dice, self, creature, amount)

    def cure(self, dice: Dice, creature: Sleeper, spell: str, caster: Creature | None) -> Sleeper:
        return self.heal(dice, creature, cure_roll(dice, self.spells, spell, caster))

    def regenerate(self, dice: Dice, creature: Sleeper, points: int) -> Sleeper:
        # With no maximum here, whatever regenerates knows for itself when to stop.
        return healing.become(
            dice, self, creature.with_health(worn=False), creature.health.hp + points
        )

    def level_down(self, dice: Dice, before: Sleeper, after: Sleeper) -> Sleeper:
        return self.mend(after)

    def gist(self, creature: Sleeper) -> Sleeper:
        return creature.with_health(bad_day=None) if creature.health.bad_day else creature

    def new_con(
        self, dice: Dice, before: Creature[Reserves], after: Creature[Reserves]
    ) -> Creature[Reserves]:
        return after

    def level_up(self, dice: Dice, before: Sleeper, after: Sleeper) -> Sleeper:
        after = self.mend(after)
        if not after.health.dice:
            after = after.with_health(dice=1)
        dice.say(f"{after}'s hit dice are now {self.pool(after)}.", after)
        return after

    def mend(self, creature: Sleeper) -> Sleeper:
        own, given = creature.health, sheet_dice(creature)
        creature = creature.with_health(
            dice=min(MOST_DICE, max(0, own.dice + given - own.from_sheet)),
            from_sheet=given,
            magic_gone=min(own.magic_gone, own.magic_dice),
        )
        return healing.with_hp(self, creature, max(0, own.hp), own.worn)
