"""What a new campaign holds when the GM asks for the sample."""

from hitdice.campaign import Order, read_line
from hitdice.campaign.sample import sample_party
from hitdice.formats.bestiary.library import named_in
from hitdice.formats.monster_orders import wandering_in
from hitdice.formats.monster_plans import plans
from hitdice.rules.core import Rules

_SPELLS = 'memorise Mira "cure light wounds, cure light wounds"'
_TORCHES = "give party torches 6"
_ROOM = 'room Ossuary --number 1 --text "Stacked bones." --treasure "A silver urn, 120 gp."'
_IN_THE_ROOM = "3 classic/skeletons, classic/ghoul"
_WANDERING = "2d4 classic/goblins, 1d6 classic/skeletons, 3d4 classic/giant rats"


def sample_campaign(rules: Rules) -> Order:
    """The sample party, with a room and a wandering table from the classic bestiary."""
    party = sample_party(rules.health.healer_class)
    spells = [_SPELLS] if rules.health.healer_class == "cleric" else []
    undead = plans(named_in(_IN_THE_ROOM), rules)
    saved = [Order("prepare", each.args | {"encounter": "Ossuary"}) for each in undead]
    saved += wandering_in("Barrow", plans(named_in(_WANDERING), rules))
    return party.but(more=(*party.more, *map(read_line, (*spells, _TORCHES, _ROOM)), *saved))
