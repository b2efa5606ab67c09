"""An entry keeps its attackers, targets and dice, and a waiting action never strays."""

import pytest

from hitdice import Refused
from hitdice.campaign import Campaign, Question

PLAIN = "--class fighter --scores 10,10,10,10,10,10 --hp 30 --attacks sword"
TABLE = (
    f"add Ann {PLAIN}",
    f"add Bea {PLAIN}",
    f"add Cal {PLAIN}",
    'add Orc --hd 1 --hp 5 --ac 10 --attacks "axe 1d6"',
    'add Ogre --hd 4 --hp 40 --ac 10 --attacks "club 1d10"',
    "setting targets first",
    "fight --rolls 10,8,6,9,7",  # Ann, Orc, Bea, Ogre, Cal
)


def start(tmp_path, *lines, health="classic"):
    campaign = Campaign.create(tmp_path / "keep.hitdice", health, 1)
    for line in lines:
        campaign.do(line)
    return campaign


def hit_points(campaign):
    return {each.name: each.health.hp for each in campaign.world.creatures}


def asked(campaign, line):
    with pytest.raises(Question) as raised:
        campaign.do(line, ask=True)
    return raised.value


@pytest.fixture
def fought(tmp_path):
    """Ann kills the orc in entry 8, and a round and a half follow."""
    lines = ("hit Orc --rolls 15,6", "hit --rolls 15,3", "foes --rolls 15,7", "hit --rolls 15,2")
    campaign = start(tmp_path, *TABLE, *lines, "next", "hit --rolls 15,4", "next")
    assert hit_points(campaign) == {"Ann": 23, "Bea": 30, "Cal": 30, "Orc": 0, "Ogre": 31}
    return campaign


def test_an_entry_names_whoever_was_up(fought):
    assert [(e.action, e.args) for e in fought.entry(9).acts] == [
        ("hit", {"by": "Bea", "target": "Ogre"})
    ]
    assert fought.entry(10).acts[0].args == {"by": "Ogre", "target": "Ann"}
    assert fought.entry(14).acts[0].args == {"creatures": "Bea"}


def test_later_blows_keep_their_attackers_targets_and_dice_when_an_orc_survives(fought):
    before = [[str(e) for e in fought.entry(n).story if "rolls" in str(e)] for n in range(9, 15)]
    fought.correct(8, "hit Orc --rolls 15,1")
    assert hit_points(fought) == {"Ann": 23, "Bea": 30, "Cal": 30, "Orc": 4, "Ogre": 31}
    assert [
        [str(e) for e in fought.entry(n).story if "rolls" in str(e)] for n in range(9, 15)
    ] == before
    assert not any(each.void for each in fought.log())
    # Bea is passed over, since she has had her turn of round 2.
    assert "Ogre's turn." in map(str, fought.do("next").story)


def test_a_second_correction_is_still_by_the_same_attacker(fought):
    fought.correct(8, "hit Orc --rolls 15,1")
    fought.correct(9, "hit Ogre --rolls 15,8")
    assert hit_points(fought) == {"Ann": 23, "Bea": 30, "Cal": 30, "Orc": 4, "Ogre": 26}
    assert str(fought.entry(9).story[0]).startswith("Bea rolls")


def test_a_blow_at_someone_now_dead_is_void_and_goes_to_nobody_else(tmp_path):
    campaign = start(tmp_path, *TABLE, "hit Orc --rolls 15,1", "next", "hit --rolls 15,2")
    campaign.correct(8, "hit Orc --rolls 15,8")
    assert campaign.entry(10).void == "Orc is dead."
    assert hit_points(campaign)["Ogre"] == 40


def test_restoring_a_struck_entry_restores_those_that_it_voided(fought):
    world, order = fought.world, fought.entry(7).order
    fought.correct(11)
    fought.correct(7)
    assert [each.number for each in fought.log() if each.void] == list(range(7, 15))
    fought.correct(7, order.but(rolls=""))
    assert [each.number for each in fought.log() if each.void] == [11]
    fought.correct(11, fought.entry(11).order.but(rolls=""))
    assert fought.world.creatures == world.creatures


def test_a_correction_keeps_the_healer_who_was_picked(tmp_path):
    campaign = start(
        tmp_path,
        f"add Ann {PLAIN}",
        f"add Bea {PLAIN} --medical",
        f"add Cal {PLAIN} --medical",
        "give party supplies 2",
        "set Bea int 11",
        "damage Ann 3 --spend 0",
        "stabilise Ann --wait --rolls 2 --yes",
        health="wounds",
    )
    campaign.correct(5, "set Cal int 17")
    assert "Bea rolls 1d20 for Int (10 or less): 2" in map(str, campaign.entry(7).story)


def test_corrected_dice_replace_the_first_and_leave_the_rest(tmp_path):
    bear = 'add Bear --hd 1 --attacks "2 claw 1d6"'
    campaign = start(tmp_path, f"add Ann {PLAIN}", bear, "attack Bear Ann --rolls 15,6,16,2")
    campaign.correct(3, "attack Bear Ann --rolls 15,1")
    assert hit_points(campaign)["Ann"] == 30 - 1 - 2


@pytest.fixture
def waiting(tmp_path):
    """The orc has hit Ann, who has yet to say how many hit dice she spends."""
    campaign = start(tmp_path, *TABLE, "next", health="wounds")
    asked(campaign, "hit Ann --rolls 19")
    return campaign


@pytest.mark.parametrize("line", ["next", "end-fight", "wait 1round", "remove Ann"])
def test_a_waiting_attack_is_dropped_aloud_when_play_moves_on(waiting, line):
    dropped = "Dropped: hit Ann, which was waiting for an answer. None of it was done."
    assert str(waiting.do(line).story[-1]) == dropped
    waiting.undo()
    assert waiting.questions() == []


def test_a_waiting_attack_outlasts_what_does_not_touch_it(waiting):
    waiting.do("note the torch gutters")
    assert [each.order.line for each in waiting.questions()] == ["hit Ann"]
    assert waiting.undo().line == 'note "the torch gutters"'
    assert len(waiting.questions()) == 1


def test_undo_backs_out_of_a_question_and_nothing_else(waiting):
    world = waiting.world
    assert waiting.undoable() == ("hit Ann", "")
    assert waiting.undo().line == "hit Ann, which was waiting for an answer"
    assert (waiting.questions(), waiting.world) == ([], world)


def test_redo_waits_for_a_question(waiting):
    waiting.undo(), waiting.undo()
    asked(waiting, "damage Bea 1d6")
    with pytest.raises(Refused, match="Answer or cancel damage Bea 1d6 first"):
        waiting.redo()


def test_two_numbers_in_answer_to_one_roll_are_its_faces(tmp_path):
    campaign = start(tmp_path, f"add Ann {PLAIN}")
    question = asked(campaign, "damage Ann 2d6 --real")
    campaign.answer(question.id, question.turn, "3 4")
    assert hit_points(campaign) == {"Ann": 23}


def test_a_corrected_turn_of_the_foes_gives_no_dice_to_a_foe_who_was_dead(tmp_path):
    orcs = 'add Orc --hd 1 --hp 5 --count 3 --ac 12 --attacks "axe 1d6"'
    fight = ("fight --rolls 10,8,9,3,2", "hit orc1 --rolls 18,6", "hit orc2 --rolls 17,2")
    campaign = start(
        tmp_path, f"add Al {PLAIN}", f"add Bo {PLAIN}", orcs, *fight, "foes --rolls 1,15,3,2,16,4"
    )
    campaign.correct(5, "hit orc1 --rolls 18,2")
    campaign.correct(7, "foes --rolls 1,15,6")
    assert [hit_points(campaign)[each] for each in ("Al", "Bo")] == [30 - 6, 30 - 4]


def test_a_band_keeps_its_morale_roll_when_another_of_them_falls(tmp_path):
    band = "add Gob --hd 1 --hp 4 --count 4 --morale 7"
    campaign = start(
        tmp_path, f"add Al {PLAIN}", band, "fight --rolls 10,2,2,2,2", "hit gob1 --rolls 18,6,4"
    )
    campaign.correct(4, "hit gob3")
    assert "Gob 1 rolls 2d6 for morale (7 or less): 4" in map(str, campaign.entry(4).story)


@pytest.mark.parametrize("mistake", ["note typo", "give party rope"])
def test_an_entry_keeps_its_result_though_its_words_are_now_read_otherwise(
    tmp_path, monkeypatch, mistake
):
    campaign = start(tmp_path, f"add Al {PLAIN}", mistake, "wait 1w")
    clock = campaign.world.clock
    monkeypatch.setattr("hitdice.forms.durations.WEEK", 60)
    campaign.correct(2)
    assert campaign.world.clock == clock
