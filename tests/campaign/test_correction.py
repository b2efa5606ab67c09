"""Striking and correcting old entries."""

import pytest

from hitdice.campaign.state_rows import rows_of
from hitdice.errors import Refused


def test_later_entries_replay_with_their_dice_and_choices(keep):
    wrong = keep.do("damage Mira 1 --spend 0").number
    keep.do("damage Brakka 1d6 --spend 1 --rolls 3,4")
    keep.do("check Mira int --rolls 13")
    before = rows_of(keep.world)
    foreseen = keep.correction(wrong, "damage Brakka 1 --spend 0")
    assert rows_of(keep.world) == before
    assert "Mira passes" in " ".join(foreseen.notes)
    assert "health light → moderate" in " ".join(foreseen.differences)

    keep.correct(wrong, "damage Brakka 1 --spend 0")
    assert [keep.world[e].summary.headline for e in ("Brakka", "Mira")] == ["moderate", "unhurt"]
    assert (keep.log()[1].line, keep.log()[3].verdict) == ("damage Brakka 1", "pass")
    keep.undo()
    assert (rows_of(keep.world), keep.log()[1].line) == (before, "damage Mira 1")


def test_an_entry_that_no_longer_applies_is_named(keep):
    wrong = keep.do("damage Brakka 3 --spend 0").number
    keep.do("stabilise Brakka --wait --rolls 1")
    entry = keep.correct(wrong)
    assert "no longer applies. Brakka is not bleeding." in str(entry.story[0])
    assert (keep.world.stores.count("supplies"), keep.world.clock) == (6, 8 * 3600)
    assert [each.public for each in keep.log()[1:]] == [(), (), ()]


def test_a_roll_that_was_never_made_is_made_as_it_was_shown(keep):
    wrong = keep.do("set Orc ac 30").number
    keep.do("attack Wick Orc --rolls 19")
    foreseen = keep.correction(wrong)
    assert "New roll" in foreseen.notes[0]
    keep.correct(wrong)
    assert (keep.world, keep.log()[2].verdict) == (foreseen.world, "hit")


def test_corrections_stack(keep):
    first, second = (keep.do(f"give party gp {n}").number for n in (1, 10))
    keep.correct(second, "give party gp 20")
    keep.do("give party gp 100")
    keep.correct(first)
    assert keep.world.stores.count("gp") == 250 + 20 + 100
    keep.correct(first, "give party gp 2")
    assert keep.world.stores.count("gp") == 250 + 2 + 20 + 100


def test_a_corrected_entry_keeps_its_dice_unless_given_others(keep):
    wrong = keep.do("damage Brakka 1d6 --spend 0 --rolls 2").number
    keep.correct(wrong, "damage Mira 1d6 --spend 0")
    assert keep.world["Mira"].summary.headline == "moderate"
    keep.correct(wrong, "damage Mira 1d6 --spend 1 --rolls 3,4")
    assert (keep.world["Mira"].summary.headline, keep.world["Mira"].health.dice) == ("light", 2)


def test_only_what_stands_can_be_corrected(keep):
    undone = keep.do("note a").number
    keep.undo()
    for number in (undone, 0, 99):
        with pytest.raises(Refused, match="not an action that stands"):
            keep.correct(number)


@pytest.mark.parametrize("rolls", ["1", "[1]"])
def test_a_corrected_modifier_keeps_the_die(keep, rolls):
    wrong = keep.do(f"damage Brakka 1d100 --spend 0 --rolls {rolls}").number
    keep.correct(wrong, "damage Brakka 1d100+1 --spend 0")
    assert keep.world["Brakka"].summary.headline == "moderate"


def test_a_correction_knows_whom_it_kills(keep):
    wrong = keep.do("damage Brakka 1 --spend 0").number
    keep.do("wait 1h")
    assert keep.correction(wrong, "damage Brakka 3 --spend 0").deaths == ("Brakka",)
    assert keep.correction(wrong, "damage Brakka 2 --spend 0").deaths == ()
