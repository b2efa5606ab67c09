"""The wound track, the numbers around it, and what it records of one body."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from hitdice.rules.core import Count, Creature, Data, Health, Positive, Roll


class Grade(Data, frozen=True):
    """One slot. A wound with no `days` must be treated, and then takes weeks to ease a grade."""

    name: str
    penalty: int = 0
    state: Literal["standing", "down", "dead"] = "standing"
    days: Positive | None = None
    scars: bool = False


UNHURT = Grade("unhurt")
GRADES = (
    Grade("light", -2, days=7),
    Grade("moderate", -4),
    Grade("serious", -4, "down", scars=True),
    Grade("critical", -4, "dead"),
)


class Body(Struct, frozen=True, omit_defaults=True):
    dice: Count
    """Hit dice not yet spent."""
    filled: Count = 0
    bleeding: Positive | None = None
    """Seconds until death."""
    treated: bool = False
    mending: Positive | None = None
    """Seconds of rest until the wound eases a grade; None until rest begins."""
    abed: Count = 0
    """The weeks that were rolled, if they were rolled for bed rest."""
    injury: str = ""


Wounded = Creature[Body]


def _weapons() -> dict[str, str]:
    sized = {
        "1d4": ("dagger",),
        "1d6": ("hand axe", "spear", "staff", "bow"),
        "1d8": ("sword", "short sword", "broad sword", "bastard sword"),
        "1d10": ("halberd", "battleaxe", "two-handed sword", "longsword", "long sword"),
    }
    return {name: die for die, names in sized.items() for name in names}


class Track(Health[Body], frozen=True):
    """The settings of `wounds`."""

    grades: Annotated[tuple[Grade, ...], Meta(min_length=1, max_length=30)] = GRADES
    """The wound slots from first to last, each with its name, penalty, state and healing."""
    weapons: dict[str, Roll] = field(default_factory=_weapons)
    """The damage dice of each weapon against wound slots, in place of those of `table.weapons`."""
    other_weapon: Roll = "1d6"
    """The damage of a weapon that is not listed here, has no dice and is not one of your own."""
    bleeding_minutes: Positive = 1
    """Minutes in which someone who is down bleeds to death, before adding the Con modifier."""
    stabilise_turns: Positive = 1
    """Turns that it takes to stabilise someone who is bleeding out."""
    treatment_minutes: Positive = 60
    """Minutes that it takes to treat a wound so that it can start to heal."""
    supplies_used: Count = 1
    """Units of medical supplies used up each time someone is stabilised or treated."""
    regenerated_slots: Positive = 1
    """Wound slots that a regenerating creature clears each round."""
    heavy_load: Positive = 2
    """A stabilised character cannot walk with this many encumbrance points or more."""
    weeks: Roll = "1d6"
    """Weeks for a treated wound to ease by one grade, before taking off the Con modifier."""
    bed_rest_weeks: Roll = "1d4"
    """Weeks for a treated wound to ease on full bed rest, before taking off the Con modifier."""
    score_loss: bool = True
    """Whether a serious wound lowers a random ability score when it is treated or cured."""
    score_loss_dice: Roll = "1d4"
    """Points that a serious wound takes off that ability score."""
    lowest_score: Positive = 3
    """A serious wound cannot take an ability score below this."""
    advised_risk: Annotated[float, Meta(ge=0, le=1)] = 0.1
    """The advice spends the fewest hit dice that cut the chance of falling to this (0 to 1)."""

    def __post_init__(self) -> None:
        states = [each.state for each in self.grades]
        if states[-1] != "dead" or states != sorted(states, key=("standing", "down", "dead").index):
            raise ValueError('grades must run from standing, through down, to state = "dead"')

    def grade(self, creature: Wounded) -> Grade:
        filled = min(creature.health.filled, len(self.grades))
        return self.grades[filled - 1] if filled else UNHURT

    def bleeding_time(self, creature: Wounded) -> int:
        return 60 * max(1, self.bleeding_minutes + creature.modifier("con"))

    def untreated(self, creature: Wounded) -> bool:
        """Whether its wound will not start to heal as it is."""
        body = creature.health
        return bool(body.filled) and self.grade(creature).days is None and not body.treated

    def treatable(self, creature: Wounded) -> bool:
        return self.untreated(creature) and creature.alive and not creature.health.bleeding
