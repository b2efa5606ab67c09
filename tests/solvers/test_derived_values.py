"""Fights with powers, spells and countdowns, against values that are derived here."""

import json
from fractions import Fraction
from functools import cache
from itertools import product

import pytest
from gm import Table
from trials import own_system, staged

from hitdice.engine.solve_options import SolveOptions
from hitdice.formats.scenario.building import stage
from hitdice.formats.scenario.file import parse_scenario
from hitdice.solvers.fight import fight_odds

HALF = Fraction(1, 2)
# Hits, is hit and saves on 11 or more, and any hit kills it.
COIN = {"hp": 1, "ac": 11, "attack": 0, "save": 11, "damage": "1"}
# The party strikes first, and everyone strikes the first enemy who is up.
IN_TURN = {"health": "classic", "initiative": "alternate", "target": "first"}


def fight(party, foes, **keys):
    lines = [f"{key} = {json.dumps(value)}" for key, value in (IN_TURN | keys).items()]
    for side, sheets in (("party", party), ("foes", foes)):
        for sheet in sheets if isinstance(sheets, list) else [sheets]:
            lines += [f"[[{side}]]", *(f"{k} = {json.dumps(v)}" for k, v in sheet.items())]
    return staged("\n".join(lines))


def check(asked, expected):
    """The exact answer has these figures, and a simulation comes within 4 standard errors."""
    exact = fight_odds(asked, SolveOptions())
    simulated = fight_odds(asked, SolveOptions(trials=20_000, seed=1))
    assert (exact.method, simulated.method) == ("exact", "simulated")
    assert exact.cut_off < 1e-9
    for name, value in expected.items():
        figure, estimate = exact.headlines[name], simulated.headlines[name]
        assert (figure.value, figure.interval) == (pytest.approx(float(value), abs=1e-9), None), (
            name
        )
        assert abs(estimate.value - value) <= 2 * max(estimate.margins), name


def first_of(mine, theirs):
    """The chance that I succeed first, if we try in turn and I begin."""
    return mine / (1 - (1 - mine) * (1 - theirs))


def ghoul_duel(hp, ghoul_hp):
    """The chances of a win and of paralysis. A ghoul has three attacks, and each deals 1."""

    @cache
    def chances(hp, ghoul_hp):
        # Once she is paralysed she has lost, whatever the ghoul's other attacks do.
        win = paralysed = idle = 0
        for hits, *claws in product((0, 1), repeat=4):
            chance, taken = HALF**4, sum(claws)
            if hits == ghoul_hp:
                win += chance
            elif not hits and not taken:
                idle += chance
            else:
                # A blow that kills leaves nobody to save.
                free = HALF ** min(taken, hp - 1)
                paralysed += chance * (1 - free)
                if taken < hp:
                    later = chances(hp - taken, ghoul_hp - hits)
                    win += chance * free * later[0]
                    paralysed += chance * free * later[1]
        return win / (1 - idle), paralysed / (1 - idle)

    return chances(hp, ghoul_hp)


def test_a_duel_with_a_ghoul():
    ghoul = {"hp": 3, "ac": 11, "attack": 0, "attacks": "2 claw 1, bite 1"}
    wins, paralysed = ghoul_duel(6, 3)
    asked = fight(COIN | {"hp": 6}, ghoul | {"powers": ["ghoul paralysis"]}, mercy=True)
    check(asked, {"party": wins, "paralysed": paralysed})


def test_a_fighter_who_is_paralysed_for_two_rounds_is_hit_twice_and_then_fights():
    coin = '--ac 11 --attack 0 --attacks "fist 1"'
    table = Table(
        "classic",
        f"add Ann --class fighter --scores 10,10,10,10,10,10 --hp 4 {coin}",
        f"add Orc --hd 1 --hp 1 {coin}",
        "condition Ann paralysed --for 2rounds --helpless",
    )
    asked = stage(parse_scenario('initiative = "alternate"'), world=table.world).setting
    # She has 2 HP left, so the orc must hit twice before she hits once.
    check(asked, {"party": 1 - (1 - first_of(HALF, HALF)) ** 2})


@pytest.mark.parametrize(
    ("power", "fails"), [("poison", HALF), ("poison bonus=2", Fraction(8, 20))]
)
def test_poison(power, fails):
    # The hero has 2 HP: the first bite kills by its poison, and the second by itself.
    bitten = 1 - first_of(HALF, HALF)
    dies = bitten * (fails + (1 - fails) * bitten)
    check(fight(COIN | {"hp": 2}, COIN | {"powers": [power]}), {"party": 1 - dies, "deaths": dies})


def test_a_slow_poison_kills_a_winner():
    bitten = 1 - first_of(HALF, HALF)
    asked = fight(COIN | {"hp": 2}, COIN | {"powers": ["poison after=1day"]})
    check(asked, {"party": 1 - bitten**2, "deaths": bitten**2 + bitten * (1 - bitten) * HALF})


def test_regeneration():
    # The foe has 3 HP, loses 2 to a hit and regains 1 a round. So it starts a round on 3 or 2:
    # on_three = (on_two + on_three) / 4, and on_two = 1/2 + on_three / 4.
    on_three = Fraction(2, 11)
    asked = fight(COIN | {"damage": "2"}, COIN | {"hp": 3, "powers": ["regeneration 1"]})
    check(asked, {"party": on_three})


@pytest.mark.parametrize(
    ("hero", "keys"),
    [
        ({"powers": ["cleave"]}, {}),
        ({"class": "fighter", "scores": [10] * 6}, {"house_rules": ["cleave"]}),
    ],
)
def test_cleave(hero, keys):
    @cache
    def wins(foes):
        """A hit leaves the hero to strike again; after a miss, every foe must miss too."""
        return HALF * wins(foes - 1) / (1 - HALF * HALF**foes) if foes else 1

    check(fight(COIN | hero, COIN | {"count": 3}, **keys), {"party": wins(3)})


@pytest.mark.parametrize(("count", "hd"), [(3, 1), (2, 4)])
def test_sleep(count, hd):
    @cache
    def wins(awake):
        """With the foes to strike. The sleepers are out of it for 240 rounds or more."""
        if not awake:
            return 1
        unhurt = HALF**awake
        return unhurt * HALF * wins(awake - 1) / (1 - unhurt * HALF)

    rolls = [a + b for a, b in product(range(1, 9), repeat=2)]
    expected = sum(wins(max(0, count - roll // hd)) for roll in rolls) / Fraction(len(rolls))
    caster = COIN | {"spells": ["sleep"], "casting": "at once"}
    check(fight(caster, COIN | {"count": count, "hd": hd}), {"party": expected})


def test_rout_against_slaughter():
    # The first foe falls first with chance x = 1/2 + x/8. The second breaks on 15 rolls in 36,
    # and otherwise strikes first.
    first = Fraction(4, 7)
    rout, slaughter = first * Fraction(15, 36), first * Fraction(21, 36) / 3
    check(
        fight(COIN, COIN | {"count": 2, "morale": 7}),
        {"win by rout": rout, "win by slaughter": slaughter, "party": rout + slaughter},
    )


def test_a_foe_who_left_in_an_earlier_round_makes_no_rout():
    # The charm takes the first foe at once or never, and the second cannot die in that round.
    caster = COIN | {"spells": ["charm person"], "casting": "at once", "hp": 2}
    foes = {"count": 2, "hd": 2, "hp": 1, "attacks": "none"}
    answer = fight_odds(fight(caster, foes), SolveOptions())
    assert answer.outcomes["party"].value == pytest.approx(1)
    assert "win by rout" not in answer.chances


@pytest.mark.parametrize(
    ("power", "counted"), [("paralysis", "paralysed"), ("petrification", "petrified")]
)
def test_the_paralysed_and_the_petrified_are_counted(power, counted):
    # Only the first of two hits leaves her alive to save.
    hit = 1 - first_of(HALF, HALF)
    asked = fight(COIN | {"hp": 2}, COIN | {"powers": [power]}, mercy=True)
    check(asked, {counted: hit * HALF, "deaths": hit * HALF * hit})


@pytest.mark.parametrize(("power", "fails"), [("drain", HALF), ("drain save=no", 1)])
def test_the_drained_are_counted(power, fails):
    hit = 1 - first_of(HALF, HALF)
    asked = fight(COIN | {"hp": 2, "hd": 3}, COIN | {"powers": [power]})
    check(asked, {"drained": hit * fails})


@pytest.mark.parametrize("score_loss", ["false", "true"])
def test_someone_bleeds_out_while_the_medic_fights_on(score_loss):
    # Bo has a minute, so Doc has six blows, each of which ends the fight on 17 or more.
    table = Table(
        "wounds",
        'add Doc --scores 10,12,10,10,10,10 --medical --attack 0 --attacks "axe 4"',
        "add Bo --scores 10,10,10,10,10,10",
        "add Post --hd 1/2 --ac 17 --attacks none",
        "give party supplies 6",
        f"setting wounds.score_loss {score_loss}",
        "damage Bo 3",
    )
    in_time, stabilised = 1 - Fraction(16, 20) ** 6, Fraction(12, 20)
    asked = stage(parse_scenario('initiative = "alternate"'), world=table.world).setting
    check(asked, {"party": 1, "deaths": 1 - in_time * stabilised})


DEATH_SAVES = '''
from msgspec import Struct
from hitdice.rules.core import Health, Status, Summary

class Body(Struct, frozen=True):
    down: bool = False
    passed: int = 0
    failed: int = 0

class DeathSaves(Health[Body], frozen=True):
    """Any hit fells. Then there is a save a round, until two are passed or two are failed."""

    name = "death-saves"
    State = Body
    needs: int = 11

    def make(self, dice, creature):
        return Body()

    def hurt(self, dice, creature, damage, blow):
        return creature.with_health(down=True)

    def status(self, creature):
        return Status(creature.health.down + (creature.health.failed == 2))

    def vigour(self, creature):
        return int(not creature.health.down), 1

    def describe(self, creature):
        return Summary(self.status(creature).name)

    def due(self, creature, spent):
        return 10 if creature.health.down and creature.health.passed < 2 else None

    def pass_time(self, dice, creature, seconds, spent):
        body = creature.health
        if not self.due(creature, spent):
            return creature
        if dice.roll("1d20") >= self.needs:
            return creature.with_health(passed=body.passed + 1)
        return creature.with_health(failed=body.failed + 1)

    def new_day(self, dice, creature, spent):
        return creature.but(health=Body())
'''


@pytest.mark.parametrize("needs", [1, 7, 21])
def test_death_saves_in_a_gms_own_system(tmp_path, needs):
    path = tmp_path / "death_saves.py"
    path.write_text(DEATH_SAVES, "utf-8")
    fails = Fraction(needs - 1, 20)
    two_of_three = fails**2 * (3 - 2 * fails)
    with own_system(path, "death-saves") as name:
        asked = fight(COIN, COIN, health=name, mercy=True, **{f"rules.{name}.needs": needs})
        check(asked, {"party": Fraction(2, 3), "deaths": two_of_three / 3})
