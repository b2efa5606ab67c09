"""The table's driver and the lab's put the same rules in order, and must give the same odds."""

from functools import partial

import pytest
from trials import misfits, played, staged

from hitdice.engine.solve_options import SolveOptions
from hitdice.lab.fight import fight_odds
from hitdice.rules.core import EVEN, House, World
from hitdice.rules.fight import starting, turns
from hitdice.rules.fight.state import Fight

# At the table a character goes for the first foe, unless told otherwise.
SKIRMISH = """
target = "first"
party = [
    { name = "Ada", class = "fighter", level = 1, scores = [13, 9, 9, 16, 9, 9], weapon = "spear" },
    { name = "Bede", hd = 1, attacks = "axe 1d6, boot 1d2" },
]
foes = [
    { name = "Kobold", count = 2, hd = "1/2", ac = 10, damage = "1d4", morale = 6 },
    { name = "Ghoul", hd = 1, ac = 10, attacks = "claw 1d4, bite 1d6", morale = 8 },
]
"""


def at_the_table(fight, surprise, dice):
    """Whether the party holds the field, and in which round."""
    creatures = tuple(
        creature_steps.make_fighter(dice, each) for each in (*fight.party, *fight.foes)
    )
    world = World(House(creatures[0].rules.variant), creatures=creatures)
    world, rounds = starting.fight(dice, world, EVEN, surprise=surprise), 0
    while going := world.first(Fight):
        rounds = going.round
        if not going.up:
            world = turns.next_turn(dice, world)
        elif world[going.up].in_party:
            world, _ = turns.hit(dice, world, EVEN)
        else:
            world = turns.foes(dice, world, EVEN, targets=fight.tactics.foes_target)
    return any(each.standing for each in world.party), rounds


@pytest.mark.parametrize(
    ("health", "foes_target", "surprise", "settings"),
    [
        ("classic", "random", ("neither", "nobody"), {"table.initiative": "side"}),
        ("wounds", "weakest", ("party", "party"), {}),
        ("rested", "first", ("foes", "foes"), {}),
        ("ostravia", "random", ("rolled", "roll"), {}),
        ("olog", "weakest", ("neither", "nobody"), {}),
    ],
)
def test_the_table_and_the_lab_agree(health, foes_target, surprise, settings):
    fight = staged(
        SKIRMISH, health=health, foes_target=foes_target, surprise=surprise[0], **settings
    )
    answer = fight_odds(fight, SolveOptions(trials=4000))
    won, rounds = zip(*played(partial(at_the_table, fight, surprise[1])), strict=True)
    assert 0.15 < answer.outcomes["party"].value < 0.95
    assert not misfits(
        {"party": (answer.outcomes["party"], won), "rounds": (answer.means["rounds"], rounds)}
    )
