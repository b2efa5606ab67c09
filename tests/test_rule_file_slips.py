"""A slip in a file of traits, moves, effects or spells is refused at its line."""

from pathlib import Path

import pytest
from gm import Table

from hitdice import Refused, plugins
from hitdice.formats.reference import books
from hitdice.rules.core import CHOICES
from hitdice.rules.core.move import OPEN_MOVES
from hitdice.rules.core.stored import STORED
from hitdice.rules.core.trait import INNATE

EXAMPLES = Path(__file__).parent.parent / "examples"
FLASK, FOLLOW, DREAD, SUNDER = (
    (EXAMPLES / f"{name}.py").read_text("utf-8")
    for name in ("fire_flask", "follow_through", "dread", "sunder")
)
POWER = 'power: ClassVar[str] = "fire flask"'
RULE = 'house_rule: ClassVar[str] = "follow through"'
TIMER = "rounds: int = 2"
THROW = "    flask: FireFlask\n"


def place(text, at):
    line = text[: text.index(at)].count("\n") + 1
    return f".py, line {line}:"


@pytest.mark.parametrize(
    ("text", "old", "new", "at", "says"),
    [
        (FOLLOW, "def felled", "def feled", "def feled", "did you mean felled?"),
        (FOLLOW, "def ruled_for", "def rule_for", "@classmethod", "did you mean ruled_for?"),
        (FOLLOW, "    @classmethod\n", "", "def ruled_for", "needs @classmethod"),
        (FOLLOW, "return creature.in", "creature.in", "@classmethod", "has no `return`"),
        (FOLLOW, "self, dice, ", "self, ", "def felled", "(self, dice, creature, attack)"),
        (FOLLOW, RULE, 'house_rule: ClassVar[str] = "Crits"', "class F", "the name 'Crits'"),
        (FOLLOW, RULE, 'house_rule: str = "mine"', "class F", "house_rule as a ClassVar"),
        (FOLLOW, "penalty: Count = 2", "penalty: Count", "class F", "a default for penalty"),
        (FOLLOW, "penalty: Count", "damage: Count", "class F", "damage, which is a hook"),
        (FOLLOW, "class FollowThrough", "class Cleave", "class C", "the name 'Cleave'"),
        (FLASK, POWER, 'power = "poison"', "class Fire", "the name 'poison'"),
        (FLASK, POWER, 'power = "troll regeneration"', "class Fire", "the name 'troll"),
        (FLASK, TIMER, f'{TIMER}\n    condition = "asleep"', "class Burn", "the name 'asleep'"),
        (FLASK, "def land", "def lands", "class Ignite", "needs land"),
        (FLASK, "def make", "def made", "class Throw", "needs make"),
        (FLASK, THROW, f"{THROW}    urgancy: int = 5\n", "class Throw", "did you mean urgency?"),
        (FLASK, THROW, f"{THROW}    most = 3\n", "class Throw", "give most its type"),
        (DREAD, '"dread"', '"sleep"', "@spell", "the name 'sleep'"),
        (DREAD, '"dread"', '"Fireball"', "@spell", "the name 'Fireball'"),
        (SUNDER, 'choice("sunder"', 'choice("splinter"', "SUNDER =", "the name 'splinter'"),
        (DREAD, "return ", "", "@spell", "has no `return`"),
    ],
)
def test_a_slip_is_refused_as_the_file_loads(own_rules, text, old, new, at, says):
    text = text.replace(old, new)
    with pytest.raises(Refused) as refusal:
        own_rules(text)
    assert place(text, at) in str(refusal.value)
    assert says in str(refusal.value)


@pytest.mark.parametrize(
    ("old", "new", "at", "says"),
    [
        ("return actor, Ignite", "return Ignite", "def make", "not (Creature, Effect or None)"),
        ("return target.with_trait", "return None and target.but", "def land", "returned None"),
        ("ranged=True),)", "ranged=True))", "def moves", "not Iterable"),
    ],
)
def test_a_wrong_result_is_refused_at_its_hook(own_rules, old, new, at, says):
    own_rules(text := FLASK.replace(old, new))
    with pytest.raises(Refused) as refusal:
        table = Table("classic", 'add Ada --hd 1 --powers "fire flask"', "add Rat --hd 1")
        table.do('use "throw flask" Rat --by Ada')
    assert place(text, at) in str(refusal.value)
    assert says in str(refusal.value)


EVERYTHING = f"""{FLASK}{FOLLOW}{DREAD}{SUNDER}
class Born(Trait):
    @classmethod
    def innate(cls, creature):
        return True

class Hop(Throw):
    @classmethod
    def open_to(cls, creature):
        return ()
"""


def registered():
    return books(), dict(STORED), dict(CHOICES), list(INNATE), list(OPEN_MOVES)


@pytest.mark.parametrize("slip", ["1 / 0", "class Poison(Trait):\n    power = 'poison'"])
def test_a_file_that_fails_leaves_nothing_and_loads_once_mended(own_rules, slip):
    before = registered()
    with pytest.raises(Refused):
        own_rules(EVERYTHING + slip)
    assert registered() == before
    own_rules(EVERYTHING)
    assert all(now != was for now, was in zip(registered(), before, strict=True))
    plugins.unload(*plugins.loaded())
    assert registered() == before


def test_a_power_that_was_unknown_is_played_once_its_file_is_loaded(own_rules):
    ada = Table("classic", "add Ada --hd 1")["Ada"].with_sheet(powers=("fire flask",))
    assert ada.unplayed == ["fire flask"]
    own_rules(FLASK)
    assert ada.unplayed == []
