"""What a new campaign holds when the GM asks for the sample."""

from hitdice.campaign import Order, read_line
from hitdice.campaign.sample import sample_party
from hitdice.formats.bestiary.library import named_in
from hitdice.formats.monster_plans import plans
from hitdice.rules.core import DEFAULT_SYSTEM, by_the_book

_SPELLS = 'memorise Mira "cure light wounds, cure light wounds"'
_ROOM = 'room Ossuary --number 1 --text "Stacked bones." --treasure "A silver urn, 120 gp."'
_IN_THE_ROOM = "3 classic/skeletons, classic/ghoul"


def sample_campaign() -> Order:
    """The sample party, with Mira's spells and a room of undead from the classic bestiary."""
    party, undead = sample_party(), plans(named_in(_IN_THE_ROOM), by_the_book(DEFAULT_SYSTEM))
    saved = (Order("prepare", each.args | {"encounter": "Ossuary"}) for each in undead)
    return party.but(more=(*party.more, read_line(_SPELLS), read_line(_ROOM), *saved))
