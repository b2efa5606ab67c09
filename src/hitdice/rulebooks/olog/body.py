"""What OLOG records of one orc."""

from typing import Literal

from msgspec import Struct

from hitdice.rules.core import Count, Creature, Positive

Template = Literal["", "A", "B", "C", "D"]
TEMPLATES: tuple[Template, ...] = ("", "A", "B", "C", "D")
Harness = Literal["weapon", "shield", "torch"]
Daily = Literal["", "begun", "taken"]


class Injury(Struct, frozen=True, omit_defaults=True):
    """A long-term injury, and the operations on it that have failed."""

    part: str
    failures: Count = 0


class Stump(Struct, frozen=True, omit_defaults=True):
    part: str
    prosthetic: Literal["", "basic", "advanced"] = ""
    holds: Harness | None = None


class Body(Struct, frozen=True, omit_defaults=True):
    hp: int
    base_hp: Positive
    strain: Count = 0
    """All of it, the permanent included."""
    permanent_strain: Count = 0

    fatal_wounds: Count = 0
    dying: Positive | None = None
    """Seconds until the fatal wounds kill."""
    injuries: tuple[Positive, ...] = ()
    """Seconds until each passing injury has healed."""
    long_term: tuple[Injury, ...] = ()
    stumps: tuple[Stump, ...] = ()
    mutations: tuple[str, ...] = ()
    nausea: Positive | None = None

    battle: Literal["", "unhurt", "hurt"] = ""
    first_aid: Count | None = None
    """Seconds left in which first aid can begin. At 0 it still can."""
    lunch: Daily = ""
    night: Daily = ""
    had_cocktail: bool = False

    virtues: tuple[str, ...] = ()
    spent_virtues: tuple[str, ...] = ()
    aspirations: tuple[str, ...] = ()
    protecting: bool = False
    """This round's attacks protect a fallen or exposed ally."""

    medic: Template = ""
    """The last Medic template taken."""
    template_level: Count = 0
    """The level at which it was taken."""
    patients: Count = 0
    """Those given Bedside Manner tonight."""
    opinion_spent: bool = False
    bedside: Literal["", "visited", "asleep"] = ""
    strain_waiver: Count = 0
    """Dawns until the waiver of one point of strain lapses."""

    @property
    def hands(self) -> int:
        lost = sum(each.part == "arm" and each.prosthetic != "advanced" for each in self.stumps)
        return max(0, 2 - lost)


Orc = Creature[Body]
