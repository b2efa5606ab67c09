"""The protocol that every health system meets. Nothing outside a rulebook asks which is in use."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Literal

from msgspec import Struct

from hitdice.dice import Dice
from hitdice.engine import advised, play
from hitdice.errors import Refused
from hitdice.names import fold, look_up, one_of
from hitdice.rules.core.advantage import EVEN, Edge
from hitdice.rules.core.blow import Blow
from hitdice.rules.core.carried_items import Pack
from hitdice.rules.core.common_tables import CLASS_OF, Common
from hitdice.rules.core.creature import Attempt, Creature, H, Status
from hitdice.rules.core.default_rolls import Rolls
from hitdice.rules.core.settings import Rules
from hitdice.rules.core.sheet import HitDice, Sheet
from hitdice.rules.core.summary import Summary

PARALYSED = "paralysed"

Pace = Literal["adventuring", "in camp", "resting", "bed rest"]


class Spent(Struct, frozen=True):
    """How a creature spends some time: its pace, and the tasks it is doing or undergoing."""

    pace: Pace = "adventuring"
    tasks: frozenset[str] = frozenset()

    @property
    def downtime(self) -> bool:
        """Whether it is somewhere safe, with rests taken for granted. A day in camp is not."""
        return self.pace in ("resting", "bed rest")


class Rest(Struct, frozen=True):
    kind: Literal["short", "night"] = "night"
    safe: bool = True


class Health(Rolls[H], frozen=True):
    """A health system. Its fields are its settings; `State` is what a creature's `health` holds.

    A system must define `make`, `hurt`, `status`, `vigour` and `describe`. The rest have defaults.
    A state is a frozen Struct with few values in everyday play, and its timers are time left.
    """

    is_health: ClassVar[bool] = True
    State: ClassVar[type[Any]]
    measures: ClassVar[tuple[str, ...]] = ()
    """The numbers in `State` that say how tough a creature is, such as its HP."""

    has_scores: ClassVar[bool] = True
    has_maximum: ClassVar[bool] = True
    """Whether the hurt still know their full vigour."""
    healing_adds: ClassVar[bool] = True
    """If not, healing sets a number, whatever was there before."""
    healer_class: ClassVar[str] = "cleric"

    def make(self, dice: Dice, creature: Creature[None]) -> H:
        """The health of a new creature."""
        raise NotImplementedError

    def hurt(self, dice: Dice, creature: Creature[H], damage: int, blow: Blow) -> Creature[H]:
        """Take 1 or more points of damage."""
        raise NotImplementedError

    def status(self, creature: Creature[H]) -> Status:
        raise NotImplementedError

    def vigour(self, creature: Creature[H]) -> tuple[int, int]:
        """The damage it would take to fell it: now, and when in full health."""
        raise NotImplementedError

    def describe(self, creature: Creature[H]) -> Summary:
        raise NotImplementedError

    def defines(self, method: str) -> bool:
        """Whether this system has its own way of something."""
        return getattr(type(self), method) is not getattr(Health, method)

    # In a fight

    def brace(
        self, dice: Dice, creature: Creature[H], blow: Blow
    ) -> tuple[Creature[H], int | None]:
        """Before damage is rolled: the points that it turns aside, or None if it gets clear."""
        return creature, 0

    def penalty(self, creature: Creature[H], on: Attempt) -> int:
        return 0

    def unable(self, creature: Creature[H]) -> str:
        """Why a living creature cannot act, or nothing if it can."""
        return "" if creature.standing else f"{creature} is down."

    def flee(
        self, dice: Dice, creature: Creature[H], edge: Edge = EVEN
    ) -> tuple[Creature[H], bool]:
        """Break off a fight: whether it gets away without giving a foe a free attack."""
        return creature, True

    def new_round(self, creature: Creature[H]) -> Creature[H]:
        """Forget what lasts only a round. Called whenever a round or more has passed."""
        return creature

    def before_fight(self, creature: Creature[H]) -> Creature[H]:
        return creature

    def after_fight(self, dice: Dice, creature: Creature[H]) -> Creature[H]:
        return creature

    # Time

    def due(self, creature: Creature[H], spent: Spent) -> int | None:
        """Seconds until something next happens to it, if anything will."""
        return None

    def pass_time(
        self, dice: Dice, creature: Creature[H], seconds: int, spent: Spent
    ) -> Creature[H]:
        """Count down by `seconds`, which is never more than `due`, and fire what reaches 0."""
        return creature

    def new_day(self, dice: Dice, creature: Creature[H], spent: Spent) -> Creature[H]:
        """The hour has come at which once-a-day limits are lifted."""
        return creature

    # Healing

    def rest_barred(self, creature: Creature[H], rest: Rest) -> str:
        """Why the rules forbid this rest, or nothing if they allow it."""
        return ""

    def rest_needs(self, creature: Creature[H], rest: Rest) -> Pack:
        """What a rest uses up."""
        return Pack()

    def begin_rest(self, creature: Creature[H], rest: Rest) -> Creature[H]:
        return creature

    def end_rest(self, dice: Dice, creature: Creature[H], rest: Rest) -> Creature[H]:
        return creature

    def heal(self, dice: Dice, creature: Creature[H], amount: int) -> Creature[H]:
        """Healing that names a number, such as a potion's."""
        raise Refused(f"Under {self.name}, healing is not counted in points.")

    def cure(
        self, dice: Dice, creature: Creature[H], spell: str, caster: Creature | None
    ) -> Creature[H]:
        """A Cure Wounds spell: `light`, `moderate` or `serious`."""
        raise Refused(f"Under {self.name}, there is no Cure Wounds spell.")

    def regenerate(self, dice: Dice, creature: Creature[H], points: int) -> Creature[H]:
        """Regain so much vigour, at no cost and never past full. The dead rise with that much."""
        now, full = self.vigour(creature)
        return self._remade(dice, creature, min(full, now + points), full)

    def _remade(self, dice: Dice, creature: Creature[H], now: int, full: int) -> Creature[H]:
        """With its health made afresh from `full` hit points, and then hurt down to `now`."""
        bare: Any = creature.with_sheet(hp=full).but(health=None)
        whole = creature.but(health=self.make(dice, bare))
        lost = self.vigour(whole)[0] - now
        return self.hurt(dice, whole, lost, Blow(str(lost))) if lost > 0 else whole

    def aid(
        self, dice: Dice, creature: Creature[H], healer: Creature | None, kit: Pack
    ) -> tuple[Creature[H], Pack]:
        """All that a sensible party does for it straight after a fight, and the kit left over."""
        return creature, kit

    def aid_time(self, before: Creature[H], after: Creature[H]) -> int:
        """The seconds that `aid` took, given that it did something or used something up."""
        return before.rules[Common].turn_seconds

    def tend(self, creature: Creature[H], healer: Creature) -> tuple[Creature[H], Creature]:
        """What a healer does for someone else before a night's rest."""
        return creature, healer

    def neglect(self, creature: Creature[H]) -> str:
        """A warning, if rest alone will not heal it."""
        return ""

    def operable(self, creature: Creature[H]) -> bool:
        """Whether it has harm for which a sensible party, back in town, would see a surgeon."""
        return False

    def operate(self, dice: Dice, creature: Creature[H], friend: Creature | None) -> Creature[H]:
        """One operation on someone `operable`, by the `friend` if able, or by someone hired."""
        return creature

    def on_bed_rest(self, creature: Creature[H]) -> bool:
        """Whether it is part of the way through a bed rest, which downtime then carries on."""
        return False

    def hale(self, creature: Creature[H]) -> bool:
        """Whether it has nothing left to recover from, but for lasting harm."""
        now, full = self.vigour(creature)
        return creature.standing and now >= full

    def needs_healing(self, creature: Creature[H]) -> bool:
        """Whether all that it has left to recover from is something that only `heal` can mend."""
        return False

    def maimed(self, creature: Creature[H]) -> bool:
        """Whether it bears lasting harm."""
        return bool(creature.scars)

    def gist(self, creature: Creature[H]) -> Creature[H]:
        """Less any detail that can alter neither a fight nor a recovery. It speeds the lab."""
        return creature

    # The sheet

    def classes(self, rules: Rules) -> Iterable[str]:
        """Those to offer for a new character."""
        return rules[Common].classes

    def levels_as(self, creature: Creature[H]) -> str:
        """The class by whose XP totals it gains levels."""
        return creature.sheet.class_

    def prices(self, rules: Rules) -> Mapping[str, int]:
        """What one of a thing costs in the smallest coin, where this system has its own price."""
        return {}

    def caps(self) -> Mapping[str, int]:
        """The most that the rules allow of any of the `measures`."""
        return {}

    def class_named(self, rules: Rules, name: str) -> str:
        """A class as the sheet spells it, given that or a short form such as `M-U`."""
        classes = rules[Common].classes
        if fold(name) not in map(fold, classes):
            name = CLASS_OF.get(name.lower().strip(". "), name)
        return one_of("class", name, classes)

    def equip(self, dice: Dice, creature: Creature[H]) -> Creature[H]:
        """Whatever else a new creature starts with."""
        return creature

    def new_con(self, dice: Dice, before: Creature[H], after: Creature[H]) -> Creature[H]:
        """A new character, whose Con modifier has just been changed."""
        unmade: Any = after.but(health=None)
        return after.but(health=self.make(dice, unmade))

    def level_up(self, dice: Dice, before: Creature[H], after: Creature[H]) -> Creature[H]:
        """Bring the health of `after`, whose sheet has gained a level, into line."""
        return after

    def level_down(self, dice: Dice, before: Creature[H], after: Creature[H]) -> Creature[H]:
        """The same when it has lost a level or a hit die, which takes its share of the vigour."""
        now, full = self.vigour(before)
        left = after_drain(before, full)
        return self._remade(dice, after, min(now, left), left)

    def mend(self, creature: Creature[H]) -> Creature[H]:
        """Make its health hold together again after a number was set by hand."""
        return creature

    def carry_over(self, creature: Creature[H], rules: Rules) -> Creature[H]:
        """The creature under `rules`, which are this system's with other settings."""
        return self.mend(creature.but(rules=rules))


def create(dice: Dice, sheet: Sheet, rules: Rules) -> Creature:
    """A new creature in full health."""
    bare: Creature = Creature(sheet, rules, None)
    return rules.health.equip(dice, bare.but(health=rules.health.make(dice, bare)))


def cure_roll(dice: Dice, spells: Mapping[str, str], spell: str, caster: Creature | None) -> int:
    """What a Cure Wounds spell rolls, where healing is counted in points."""
    notation = look_up("Cure Wounds spell under these rules called", spell, spells)
    return dice.roll(notation, by=caster, why=f"Cure {spell.title()} Wounds", good="high")


def roll_hit_points(dice: Dice, creature: Creature, hit_dice: HitDice) -> int:
    """Each die gains the Con modifier and gives at least 1; a flat plus gains nothing."""
    count, sides = hit_dice.count, hit_dice.sides or creature.hit_die
    if not count:
        count, sides = 1, creature.rules[Common].half_hit_die
    pool, con = f"{count}d{sides}", creature.modifier("con")
    if con >= 0:
        rolled = dice.roll(pool, by=creature, why="hit points", good="high") + count * con
    else:
        faces = dice.faces(pool, by=creature, why="hit points", good="high")
        rolled = sum(max(1, face + con) for face in faces)
    return max(1, rolled + hit_dice.plus)


def sample_creature(rules: Rules, con: int = 10, **sheet: Any) -> Creature:
    """Someone in full health to try a rule on. Other scores are 10; keywords go on the sheet."""
    written = Sheet("Someone", scores=(10, 10, 10, 10, con, 10), **sheet)
    return play(create, written, rules, seed=0, policy=advised).result


def after_drain(before: Creature, points: int) -> int:
    """Hit points less one level's share of them. No sheet records what each level gave."""
    levels = before.sheet.level or before.hit_dice.count
    return max(1, points - round(points / max(1, levels)))


def cured(dice: Dice, patient: Creature, spell: str, caster: Creature | None) -> Creature:
    """A Cure Wounds spell under any system. A light one ends paralysis, and then heals nothing."""
    if spell != "light" or not patient.condition(PARALYSED):
        return patient.system.cure(dice, patient, spell, caster)
    dice.say(f"{patient} is no longer {PARALYSED}.", patient)
    return patient.lifted(PARALYSED)
