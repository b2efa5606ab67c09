"""How both sides behave in a fight: the settings, and what one fight makes of them."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct

from hitdice.rules.core import Positive, Rules, Settings, TableRules
from hitdice.rules.core.common_tables import Initiative

MOST_A_SIDE = 100
MOST_ROUNDS_APART = 20

Targeting = Literal["first", "random", "weakest"]
Share = Annotated[float, Meta(ge=0, le=1)]
Width = Annotated[int, Meta(ge=0, le=MOST_A_SIDE)]
Distance = Annotated[int, Meta(ge=0, le=MOST_ROUNDS_APART)]


class FightRules(Settings, frozen=True):
    name: ClassVar[str] = "fight"

    targets: Targeting = "random"
    """Whom the foes strike: the first in order, anyone at random, or the weakest."""
    party_targets: Targeting = "random"
    """Whom a character strikes by habit: the first foe, one at random, or the weakest."""
    flee_below: Share = 0.0
    """By habit a character flees below this share of full health, from 0 (never) to 1."""
    maul: Share = 0.0
    """The chance, from 0 to 1, that a blow which leaves someone down is dealt once more."""
    mercy: bool | None = None
    """Whether winning foes spare the fallen; if unset, the GM decides and the odds assume not."""
    lapse_minutes: Positive = 60
    """A fight in which no turn is taken for this long is over."""
    live_odds: bool = True
    """The GM's screen shows the odds of a fight under way."""


class Tactics(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    initiative: Initiative | None = None
    """With none, as the first party member's rules have it."""
    target: Targeting = "random"
    foes_target: Targeting | None = None
    """Whom the foes strike, if they choose otherwise than the party."""
    morale: bool = True
    flee_below: Share = 0.0
    """A party member breaks off when down to less than this share of full vigour."""
    mercy: bool = False
    """Foes who hold the field leave the fallen to their luck, and do not finish them off."""
    maul: Share = 0.0
    """The chance that a blow which leaves a character down but alive is dealt them once more."""
    surprise: Literal["neither", "party", "foes", "rolled"] = "neither"
    """Who is caught unawares, and loses the first round."""
    width: Width = 0
    """How many of each side are in melee. With 0, everyone is."""
    distance: Distance = 0
    """The opening rounds in which only missiles and spells tell."""

    @classmethod
    def of(cls, rules: Rules) -> "Tactics":
        """As the settings have them."""
        settings = rules[FightRules]
        return cls(
            target=settings.party_targets,
            foes_target=None if settings.targets == settings.party_targets else settings.targets,
            flee_below=settings.flee_below,
            mercy=bool(settings.mercy),
            maul=settings.maul,
        )

    def initiative_under(self, rules: Rules) -> Initiative:
        return self.initiative or rules[TableRules].initiative

    @property
    def aims(self) -> tuple[Targeting, Targeting]:
        """How targets are picked from the party, and from the foes."""
        return self.foes_target or self.target, self.target
