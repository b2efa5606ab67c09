"""No action gives away someone hidden or a secret modifier. Registering one enrols it here."""

import re
from contextlib import suppress
from pathlib import Path

import pytest
from test_actions import SHIPPED, led_up_to, unasked

from hitdice import Refused
from hitdice.campaign import Campaign, Entry, perform
from hitdice.campaign.entries import completed_entry, screened
from hitdice.campaign.public_view import public_view
from hitdice.campaign.sample import sample_party
from hitdice.engine import Rolled
from hitdice.formats.play_report import report
from hitdice.rules.core import ACTIONS, Condition, systems
from hitdice.web.alerts import public_alerts
from hitdice.web.pages import render

CARELESS = '''
from hitdice import Dice
from hitdice.rules.core import Creature, action, die

@action(example="curse Mira Wick")
def curse(dice: Dice, witch: Creature, victim: Creature) -> Creature:
    """Name people without saying whom a line is about."""
    dice.say(f"{witch} points at {victim}.", public=True)
    dice.say(f"{victim} shivers before {witch}.", victim)
    dice.say(f"{victim} finds the tracks of a {witch.name.lower()}.", victim)
    dice.roll("1d6", by=victim, why=f"the curse of {witch}")
    return die(dice, victim, f"is cursed by {witch}")

@action(example="leap Wick")
def leap(dice: Dice, jumper: Creature) -> str:
    """Put a modified number in a roll's purpose."""
    need = 10 - jumper.penalty("check")
    dice.roll("1d20", by=jumper, why=f"a leap (needs {need})")
    return "done"
'''
FOUNTAIN = Path(__file__).parents[1] / "examples" / "fountain.py"
CASES = [
    (name, system)
    for name, action in SHIPPED.items()
    for system in ([action.only] if action.only else systems())
] + [(name, system) for name in ("curse", "leap", "drink") for system in ("wounds", "classic")]
CURSE = Condition("cursed", modifier=-3, secret=True)


@pytest.fixture
def action(name, own_rules):
    if name not in SHIPPED:
        own_rules(FOUNTAIN.read_text("utf-8") if name == "drink" else CARELESS)
    return ACTIONS[name]


def seen(world, order, seed=0):
    """The players' page, the public report and the printed sheets, after an order."""
    step = perform(world, order, seed)
    entry = completed_entry(Entry(number=1, line="", clock=0), {}, world, order, step)
    view = public_view(step.world)
    page = render(
        "parts/players.html",
        seen=view,
        own="Mira",
        alerts=public_alerts(step.world, [entry], view),
        told=[(0, entry.public)],
    )
    around = {"editable": False, "clock": 0, "opened": {"name": "keep"}}
    sheets = (render("parts/sheet.html", card=each, **around) for each in view.cards)
    return "\n".join([page, report("Keep", [entry], public=True, dice=True), *sheets])


def every_role(action):
    """Its example as it stands, at its end, and with each creature in each role it leaves open."""
    order = unasked(action.example[-1])
    yield order
    yield order.but(wait=True)
    for field in action.form.fields.values():
        if field.kind in ("creature", "group") and field.name not in order.args:
            for name in ("Mira", "Orc"):
                yield order.but(args=order.args | {field.name: name})


@pytest.mark.parametrize(("name", "system"), CASES)
def test_nobody_hidden_is_named(action, system):
    world, played = led_up_to(action, system).world, 0
    for hidden in world.creatures:
        hiding = world.put(hidden.with_sheet(hidden=True))
        for order in every_role(action):
            with suppress(Refused):
                text = seen(hiding, order)
                played += 1
                assert not re.search(rf"\b{hidden}\b(?! \d)", text, re.I), order.line
    assert played


@pytest.mark.parametrize(("name", "system"), CASES)
def test_a_secret_modifier_leaves_no_trace(action, system):
    """It may turn a roll, but a leak would show whatever the dice."""
    world, order = led_up_to(action, system).world, unasked(action.example[-1]).but(rolls="")
    cursed = world.put(
        *(each.but(conditions=(*each.conditions, CURSE)) for each in world.creatures)
    )
    assert any(seen(cursed, order, seed) == seen(world, order, seed) for seed in range(40))


@pytest.fixture
def keep(tmp_path):
    def start(system, *lines):
        campaign = Campaign.create(tmp_path / "keep.hitdice", system, 1, sample_party())
        for line in lines:
            campaign.do(line)
        return campaign

    return start


def test_a_death_at_hidden_hands_is_told_without_them(keep):
    campaign = keep("ostravia", "add Lurker --hd 2 --hidden", "damage Wick 30 --dive no")
    assert campaign.do("finish-off Wick --by Lurker").public == (
        "Wick is finished off and is dead.",
    )
    assert "Lurker" not in str(public_view(campaign.world))


def test_an_old_name_stays_secret_when_someone_is_renamed_and_revealed_at_once(keep):
    campaign = keep("classic", "add Assassin --class thief --hidden")
    entry = campaign.do(
        unasked("set Assassin hidden no").but(more=(unasked("rename Assassin Pip"),))
    )
    assert "Assassin" not in " ".join(entry.public)
    assert [each.name for each in public_view(campaign.world).cards][-1] == "Pip"


@pytest.mark.parametrize("line", ["successes Mira wis", "contest Mira Wick wis"])
def test_players_see_the_roll_and_not_the_score_that_it_is_against(keep, line):
    entry = keep("classic", "condition Mira cursed --modifier -3 --secret").do(f"{line} --rolls 7")
    assert "(score 12)" in str(entry.story[0])
    assert entry.public[0] == "Mira rolls 3d6 for successes: 7"


def test_someone_in_sight_is_not_mistaken_for_a_hidden_namesake(keep):
    campaign = keep("classic", "set Orc hidden yes", "add Orc --hd 1 --hp 9 --ac 10")
    assert "Brakka hits Orc 2 (sword)." in campaign.do("attack Brakka orc2 --rolls 15,1").public


def test_the_gm_may_name_anyone_in_a_public_note(keep):
    campaign = keep("classic", "add Lurker --hd 2 --hidden")
    assert campaign.do("note Beware the Lurker --public").public == ("Beware the Lurker",)


def test_an_own_rule_cannot_show_a_number_that_a_secret_modifier_has_moved(keep, own_rules):
    own_rules(
        CARELESS.replace(
            '    return "done"', '    dice.say(f"It takes {need}.", jumper)\n    return ""'
        )
    )
    campaign = keep("classic", "condition Wick cursed --modifier -3 --secret")
    assert campaign.do("leap Mira --rolls 4").public == ("Mira rolls 1d20: 4", "It takes 10.")
    assert campaign.do("leap Wick --rolls 4").public == ("Wick rolls 1d20: 4",)


def test_lines_that_were_stored_unscreened_are_screened_when_read(keep):
    world = keep("classic", "add Lurker --hd 2 --hidden", 'give Wick "Lurker tooth"').world
    roll = Rolled("3d6", 11, by="Brakka", why="successes (score 10)")
    lines = (str(roll), "Wick is finished off by Lurker and is dead.", "Round 2.")
    old = Entry(number=1, line="", clock=0, story=(roll,), public=lines)
    assert screened([old], world)[0].public == ("Round 2.",)
    assert "Lurker" not in str(public_view(world))


def test_a_hidden_group_is_not_named(keep):
    campaign = keep("classic", "add Wolf --hd 2 --count 2 --hidden")
    assert campaign.do('condition Wick "hunted by a wolf"').public == ()
    campaign.do("set Wolf1 hidden no")
    assert campaign.do('condition Mira "hunted by a wolf"').public == ("Mira is hunted by a wolf.",)
