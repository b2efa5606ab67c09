"""Days of fights and rests, with wounds and supplies carried along."""

from hitdice.lab.answer import Answer
from hitdice.lab.how import How
from hitdice.lab.scenario import Expedition


def expedition_odds(expedition: Expedition, how: How) -> Answer:
    # Importing this package must not cost the import of numpy.
    from hitdice.lab.expedition.odds import answer

    return answer(expedition, how)
