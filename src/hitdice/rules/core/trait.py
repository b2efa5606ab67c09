"""A trait: something that a creature has, with its own small state and a few hooks."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self

from msgspec import Struct
from msgspec.structs import fields, replace

from hitdice.dice import Dice
from hitdice.rules.core.advantage import Edge
from hitdice.rules.core.blow import Blow, Guard
from hitdice.rules.core.sheet import Attack
from hitdice.rules.core.stored import TAG, Stored
from hitdice.rules.core.summary import Mark
from hitdice.rules.core.wording import with_note

if TYPE_CHECKING:
    from hitdice.rules.core.creature import Creature
    from hitdice.rules.core.move import Move

Swing = Callable[[Dice, "Creature", Attack, Guard, Edge], tuple["Creature", Blow | None]]
Modified = Literal["attack", "check", "save", "parley", "morale"]

POWERS: dict[str, type["Trait"]] = {}
HOUSE_RULES: dict[str, type["Trait"]] = {}
BY_CONDITION: dict[str, type["Trait"]] = {}
INNATE: list[type["Trait"]] = []


class Trait(Struct, Stored, frozen=True, kw_only=True, cache_hash=True, tag=True, tag_field=TAG):
    """A hook reads and changes the one creature that has the trait.

    A creature has one in any of five ways: its sheet names the `power`; the variant names the
    `house_rule`; it has the `condition`; the trait is `innate` to it; or a rule gave it, by
    `creature.with_trait`. The docstring's first line is its help.
    """

    power: ClassVar[str] = ""
    house_rule: ClassVar[str] = ""
    condition: ClassVar[str] = ""
    presets: ClassVar[Mapping[str, str]] = {}
    """Other names for the power, each with the options that it stands for."""
    state: ClassVar[tuple[str, ...]] = ()
    """The fields that play changes. The others are a power's options."""
    leaves: ClassVar[tuple[str, ...]] = ()
    """The conditions that it may put on others, for the lab to count."""

    left: int | None = None
    """Seconds until it `ends`, for one that a rule gave."""

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__()
        own = vars(cls)
        for key, known in (
            ("power", POWERS),
            ("house_rule", HOUSE_RULES),
            ("condition", BY_CONDITION),
        ):
            if own.get(key):
                known[own[key]] = cls
        if "innate" in own:
            INNATE.append(cls)

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)

    @classmethod
    def innate(cls, creature: "Creature") -> bool:
        """Whether a creature has it just for being what it is."""
        return False

    @classmethod
    def ruled_for(cls, creature: "Creature") -> bool:
        """Whether a creature has it while it is a house rule."""
        return True

    def describe(self, creature: "Creature") -> Mark | None:
        """Its line on the card."""
        if not (name := self.power or self.house_rule):
            return None
        options = (
            _in_words(each.encode_name, getattr(self, each.name))
            for each in fields(self)
            if getattr(self, each.name) != each.default and each.name not in ("left", *self.state)
        )
        return Mark(with_note(name, ", ".join(options)))

    def unplayed(self, creature: "Creature") -> Iterable[str]:
        """Whatever of it has no effect in a fight, so that the odds can say so."""
        return ()

    # Acting

    def unable(self, creature: "Creature") -> str:
        """Why the creature cannot act, or nothing if it can."""
        return ""

    def moves(self, creature: "Creature") -> Iterable["Move"]:
        """What else it lets the creature do with a turn."""
        return ()

    def modifier(self, creature: "Creature", on: Modified) -> int:
        return 0

    def rallies(self, creature: "Creature") -> int | None:
        """A morale score for its side, while the creature can act."""
        return None

    # Attacking

    def attacks(self, creature: "Creature", attacks: tuple[Attack, ...]) -> tuple[Attack, ...]:
        """A round's attacks."""
        return attacks

    def swing(
        self,
        dice: Dice,
        creature: "Creature",
        attack: Attack,
        guard: Guard,
        edge: Edge,
        usual: Swing,
    ) -> tuple["Creature", Blow | None]:
        """The attack roll. `usual` makes it as it would be made without this trait."""
        return usual(dice, creature, attack, guard, edge)

    def blow(self, creature: "Creature", attack: Attack, blow: Blow) -> Blow:
        """What a hit deals."""
        return blow

    def felled(
        self, dice: Dice, creature: "Creature", attack: Attack
    ) -> tuple["Creature", tuple[Attack, ...]]:
        """It has felled someone with that attack. Returns any attacks that it makes at once."""
        return creature, ()

    # Being struck

    def guard(self, creature: "Creature", guard: Guard) -> Guard:
        return guard

    def brace(self, dice: Dice, creature: "Creature", blow: Blow) -> tuple["Creature", int | None]:
        """Before damage is rolled: the points that it turns aside, or None to stop the blow."""
        return creature, 0

    def damage(
        self, dice: Dice, creature: "Creature", damage: int, blow: Blow
    ) -> tuple["Creature", int]:
        """Once the damage is known: how much of it is taken."""
        return creature, damage

    def hurt(self, dice: Dice, creature: "Creature", damage: int, blow: Blow) -> "Creature":
        """The damage has been taken, and may have killed."""
        return creature

    def ignores(self, creature: "Creature", tag: str) -> bool:
        """Whether it is immune to effects and blows with that tag."""
        return False

    # Time. These go on for the dead too.

    def due(self, creature: "Creature") -> int | None:
        """Seconds until something next happens by it, other than its end."""
        return None

    def pass_time(self, dice: Dice, creature: "Creature", seconds: int) -> "Creature":
        """`seconds` is never more than `due`, and in a fight is never more than a round."""
        return creature

    def ends(self, dice: Dice, creature: "Creature") -> "Creature":
        """Its time has run out, and the creature no longer has it."""
        return creature

    def before_fight(self, creature: "Creature") -> "Creature":
        return creature

    def new_day(self, dice: Dice, creature: "Creature") -> "Creature":
        return creature

    def slept(self, dice: Dice, creature: "Creature") -> "Creature":
        """After a night's rest, or a day of downtime."""
        return creature


def _in_words(name: str, option: object) -> str:
    """Such as `gaze`, `no save` or `after 1d4 turns`."""
    if isinstance(option, bool):
        return name if option else f"no {name}"
    text = "/".join(map(str, option)) if isinstance(option, tuple) else str(option)
    return f"{name} " + re.sub(r"(?<=\d)(?=[a-z]{3})", " ", text)


if TYPE_CHECKING:
    AnyTrait = Trait
else:
    AnyTrait = Stored
"""The type of a stored field that holds a trait."""
