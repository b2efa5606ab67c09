"""Experience: what monsters are worth, how it is shared, and the levels that it earns."""

from bisect import bisect_right
from typing import NamedTuple, Self

from hitdice.dice import Dice
from hitdice.errors import Refused
from hitdice.rules.adventure.town_tables import OTHER_CLASS, Town
from hitdice.rules.core import Count, Creature, Group, World, action, band, living
from hitdice.rules.core.wording import Bookkeeping, signed, with_note


def totals_of(creature: Creature) -> tuple[int, ...]:
    """The XP for each level that it can reach, from level 1."""
    rows, name = creature.rules[Town].totals, creature.system.levels_as(creature)
    totals, kind = (0, *rows.get(name, rows[OTHER_CLASS])), creature.character_class
    return totals[: kind.top_level] if kind and name == creature.sheet.class_ else totals


def next_level_at(creature: Creature) -> int | None:
    """None at the top level, and for a veteran whose XP has never been counted."""
    totals, level = totals_of(creature), creature.sheet.level
    is_counted = creature.sheet.xp or level == 1
    return totals[level] if is_counted and 0 < level < len(totals) else None


def can_level(creature: Creature) -> bool:
    xp = creature.sheet.xp
    return bool(xp) and creature.alive and Earner.of(creature).can_level(xp)


def after_losing_level(creature: Creature) -> Creature:
    """With its XP no more than halfway to the level that it has lost."""
    if not creature.sheet.xp or not (lost := next_level_at(creature)):
        return creature
    halfway = (totals_of(creature)[creature.sheet.level - 1] + lost) // 2
    return creature.with_sheet(xp=min(creature.sheet.xp, halfway))


def prime_bonus(creature: Creature) -> int:
    """The percentage that its prime requisites add to its XP."""
    town, kind = creature.rules[Town], creature.character_class
    if not (kind and kind.primes and creature.system.has_scores):
        return 0
    if (rows := town.two_primes.get(creature.sheet.class_)) is None:
        return band(town.prime_bonus, creature.score(kind.primes[0]))
    met = (e for e in rows if all(creature.score(name) >= n for name, n in e.scores.items()))
    return max((each.percent for each in met), default=0)


def monster_xp(monster: Creature) -> int:
    """Its stat line's, or else the table's."""
    if monster.sheet.worth is not None:
        return monster.sheet.worth
    town, hd = monster.rules[Town], monster.hit_dice
    count = 0 if hd.count == 1 and hd.plus < 0 else hd.count
    row = (hd.plus > 0 and town.monster_xp_with_plus.get(count)) or band(town.monster_xp, count)
    more = town.xp_past_last_row * max(0, count - max(town.monster_xp))
    return row.base + more + monster.sheet.asterisks * (row.asterisk + more)


class Earner(NamedTuple):
    """All that turns a share of an award into XP."""

    level: int
    totals: tuple[int, ...]
    part: int
    """The percentage of a share that it keeps."""
    bonus: int

    @classmethod
    def of(cls, creature: Creature) -> Self:
        part = creature.rules[Town].retainer_xp if creature.sheet.employer else 100
        return cls(creature.sheet.level, totals_of(creature), part, prime_bonus(creature))

    def counted(self, xp: int) -> int:
        """A veteran whose XP has never been counted has the least for their level."""
        return xp or self.totals[min(max(1, self.level), len(self.totals)) - 1]

    def gain(self, share: int) -> int:
        return share * self.part // 100 * (100 + self.bonus) // 100

    def after(self, xp: int, share: int) -> int:
        """Its XP after an award, which gives one level at most."""
        had = self.counted(xp)
        level = max(self.level, bisect_right(self.totals, had))
        if level + 1 < len(self.totals):
            return min(had + self.gain(share), self.totals[level + 1] - 1)
        return had + self.gain(share)

    def can_level(self, xp: int) -> bool:
        return 0 < self.level < len(self.totals) and xp >= self.totals[self.level]


def earned(dice: Dice, creature: Creature, share: int) -> Creature:
    """The creature after its share of one award."""
    sheet, earner, notes = creature.sheet, Earner.of(creature), []
    had, xp = earner.counted(sheet.xp), earner.after(sheet.xp, share)
    if had != sheet.xp:
        notes.append(f"from the {had:,} of level {sheet.level}")
    if sheet.employer:
        notes.append("a retainer's part")
    if earner.bonus:
        notes.append(f"{signed(earner.bonus)}% for the prime requisite")
    if xp < had + earner.gain(share):
        notes.append("one level at most")
    told = with_note(f"{creature} gains {xp - had:,} XP", ", ".join(notes))
    dice.say(Bookkeeping(f"{told}, and has {xp:,}."), creature)
    return creature.with_sheet(xp=xp)


def survivors(world: World) -> Group:
    if found := tuple(each for each in world.party if each.alive):
        return found
    raise Refused("Nobody in the party is alive.")


def in_sight(dice: Dice, earners: Group) -> Group:
    """Without anyone hidden, whom the size of the shares would give away."""
    for each in (e for e in earners if e.sheet.hidden):
        dice.say(f"{each} is hidden, and has no share unless named with --among.", public=False)
    return tuple(each for each in earners if not each.sheet.hidden) or earners


def share_xp(dice: Dice, world: World, xp: int, earners: Group) -> World:
    after = [earned(dice, living(each), xp // len(earners)) for each in earners]
    for each in filter(can_level, after):
        dice.say(Bookkeeping(f"{each} can reach level {each.sheet.level + 1}."), each)
    return world.put(*after)


@action(example="award 1000")
def award(dice: Dice, world: World, xp: Count, *, among: Group = ()) -> World:
    """Share out some XP by the rules, and say who can `level-up`.

    This is for XP of your own reckoning. `home` awards that of monsters and treasure.

    among: Who shares it, if not all of the party who live.
    """
    return share_xp(dice, world, xp, among or in_sight(dice, survivors(world)))
