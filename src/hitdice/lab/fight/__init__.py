"""Who wins a fight and what it costs: exactly where that fits, and otherwise by simulation."""

from hitdice.lab.answer import Answer
from hitdice.lab.how import How
from hitdice.lab.scenario import Fight


def fight_odds(fight: Fight, how: How) -> Answer:
    # Importing this package must not cost the import of numpy.
    from hitdice.lab.fight.odds import answer

    return answer(fight, how)
