from random import Random
from types import SimpleNamespace

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hitdice import ASK, Paused, Refused, advised, odds, play, simulate
from hitdice.engine import (
    Chosen,
    Diverged,
    Endless,
    Event,
    Rolled,
    RollNeeded,
    Said,
    limits,
    split_rolls,
)

NORMAL = SimpleNamespace(name="Bob", average=True)


def roll(dice, notation):
    return dice.roll(notation, by="Brakka", why="luck")


def faces(dice, notation):
    return dice.faces(notation)


def strike(dice, die):
    first = dice.roll(die)
    dice.say("It lands.", NORMAL, "Orc", public=True)
    return first + dice.choose("Add?", [0, 10], name="add", by="Brakka", advice=0)


def flurry(dice):
    before = dice.faces("2d6"), dice.roll("1d8", by=NORMAL), dice.check("3-in-6", secret=True)
    return before, dice.call(strike, "1d100"), dice.call(strike, "1d6!"), dice.roll("4d6kh3")


def test_a_seed_rests_only_on_the_sequence_that_python_promises():
    generator = Random(7)
    expected = sorted((int(generator.random() * 20) + 1 for _ in range(5)), reverse=True)
    assert play(faces, "5d20", seed=7).result == tuple(expected) == (14, 11, 7, 4, 2)


@pytest.mark.parametrize(
    ("notation", "typed", "total"),
    [
        ("2d6+1", 7, 7),
        ("2d6+1", " 7 ", 7),
        ("2d6+1", "3 + 4", 8),
        ("2d6+1", (3, 4), 8),
        ("1d6+2", "[4]", 6),
        ("1d6-3", "−2", -2),
        ("1d6!", "6+6+1", 13),
        ("4d6kh3", "1+2+3+4", 9),
        ("3-in-6", 3, 1),
        ("3-in-6", 4, 0),
        ("d66", "3+5", 35),
    ],
)
def test_real_dice(notation, typed, total):
    run = play(roll, notation, rolls=[typed])
    assert (run.result, run.rolls[0].source) == (total, "real")


@pytest.mark.parametrize(
    ("notation", "typed", "complaint"),
    [
        ("2d6", 13, "Brakka's 2d6 for luck cannot total 13; it runs from 2 to 12"),
        ("1d6x10", 15, "cannot total 15"),
        ("1d6!", 6, "cannot total 6"),
        ("2d6", "3+7", "cannot show 7"),
        ("3d6", "3+4", "more faces"),
        ("1d6+1", "3+1", "fewer faces"),
        ("3-in-6", 0, "cannot show 0"),
        ("1d6", "four", "not a roll"),
        ("1d6", "", "not a roll"),
        ("1d6", True, "not a roll"),
        ("1d6", 2.5, "not a roll"),
    ],
)
def test_impossible_dice_are_refused(notation, typed, complaint):
    with pytest.raises(Refused, match=complaint):
        play(roll, notation, rolls=[typed])


def test_faces_need_faces():
    assert play(faces, "3d6", rolls=["2+6+3"]).result == (6, 3, 2)
    assert play(faces, "1d6", rolls=[4]).result == (4,)
    with pytest.raises(Refused, match="each face"):
        play(faces, "3d6", rolls=[11])


@pytest.mark.parametrize("notation", ["3d6+1", "4d6kh3", "d66", "1d6!", "3-in-6", "4"])
def test_only_plain_dice_have_faces(notation):
    with pytest.raises(Refused, match="plain dice"):
        play(faces, notation)


def test_split_rolls():
    assert split_rolls("2, 3+4,?,[4],[1,2],") == [2, (3, 4), None, (4,), (1, 2)]
    assert split_rolls(" ") == []
    with pytest.raises(Refused, match="not a roll"):
        split_rolls("2,,3")


def test_the_computer_fills_gaps_and_leftovers_are_refused():
    def three(dice):
        return [dice.roll("1d6") for _ in range(3)]

    sources = [each.source for each in play(three, rolls="?,4").rolls]
    assert sources == ["computer", "real", "computer"]
    with pytest.raises(Refused, match=r"left over: 4,5\+6"):
        play(three, rolls="1,2,3,4,5+6")


def test_numbers_and_averages_take_no_real_roll_but_a_certain_check_does():
    def rule(dice):
        return dice.roll(3), dice.roll("1d6", by=NORMAL), dice.check("1d6", at_least=1)

    run = play(rule, rolls=[5])
    assert run.result == (3, 3, True)
    assert [(each.total, each.source) for each in run.rolls] == [(3, "average"), (5, "real")]


def test_averages_round_in_the_rollers_favour_in_every_mode():
    def rule(dice):
        return (
            dice.roll("1d20", by=NORMAL, good="high"),
            dice.roll("3d6", by=NORMAL, good="low"),
            dice.faces("2d6", by=NORMAL, good="high"),
            dice.check("1d20", at_least=11, by=NORMAL),
            dice.check("1d20", at_most=10, by=NORMAL),
            dice.check("1d20", at_least=10, at_most=10, by=NORMAL),
            dice.check("3-in-6", by=NORMAL),
            dice.check("3-in-6", by=NORMAL, good="low"),
            dice.check("1d20", at_least=12, by=NORMAL),
        )

    expected = (11, 9, (4, 4), True, True, True, True, False, False)
    assert play(rule, ask_rolls=True).result == expected
    assert odds(rule) == simulate(rule, trials=2) == {expected: 1}


def test_a_check_needs_a_bound():
    with pytest.raises(Refused, match="at_least"):
        play(lambda dice: dice.check("1d20"))


def test_policies():
    def pick(dice, options=(1, -1, True, "Go on")):
        return dice.choose("Which?", options, name="which", advice=-1)

    assert play(pick, policy=advised).result == -1
    assert play(pick, policy={"which": "-1"}).result == -1
    assert play(pick, policy={"which": True}).result is True
    assert play(pick, policy={"which": 1, "Which?": "go-on"}).result == "Go on"
    assert play(pick, ["only"]).story == []
    for silent in (None, {"other": 1}, lambda choice: ASK):
        with pytest.raises(Paused, match="Which"):
            play(pick, policy=silent)
    with pytest.raises(Refused, match="choose from 1, -1, True, Go on"):
        play(pick, policy={"which": 2})
    with pytest.raises(Refused, match="no options"):
        play(pick, [])
    with pytest.raises(Refused, match="A policy is"):
        play(pick, policy="Go on")


def test_a_pause_says_where_it_is():
    with pytest.raises(Paused) as caught:
        play(lambda dice: dice.call(flurry), rolls="1+2,3,40,5")
    paused = caught.value
    assert (paused.need.name, paused.need.by, paused.need.advised) == ("add", "Brakka", True)
    assert paused.rolls_left == [5]
    inner, outer = paused.frames
    assert (inner.rule, inner.args, outer.rule, len(outer.story)) == (strike, ("1d100",), flurry, 4)
    answer = Chosen("Add?", "add", "10")
    assert odds(inner.rule, *inner.args, given=[*inner.story, answer]) == {50: 1}


def test_asking_for_real_dice():
    with pytest.raises(Paused) as caught:
        play(flurry, ask_rolls=True)
    assert caught.value.need == RollNeeded("2d6", faces=True)


@given(st.integers(0, 1000))
def test_pausing_changes_no_dice(seed):
    story, rolls, policy = [], [], None
    while True:
        try:
            run = play(flurry, seed=seed, replay=story, rolls=rolls, ask_rolls=True, policy=policy)
            break
        except Paused as paused:
            rolls, policy = (["?"], None) if type(paused.need) is RollNeeded else ([], advised)
            story = msgspec.json.decode(msgspec.json.encode(paused.story), type=list[Event])
    assert run == play(flurry, seed=seed, policy=advised)
    assert play(flurry, seed=seed + 1, replay=run.story) == run


def test_a_changed_rule_diverges():
    story = play(strike, "1d6", policy=advised).story
    for rule in (
        lambda dice: strike(dice, "1d8"),
        lambda dice: dice.roll("1d6"),
        lambda dice: dice.roll("1d6") + dice.roll("1d6"),
        lambda dice: dice.roll("1d6") + dice.choose("Add?", [5, 10], name="add", by="Brakka"),
    ):
        with pytest.raises(Diverged):
            play(rule, replay=story)


def test_a_rule_cannot_swallow_a_pause():
    def careless(dice):
        try:
            return strike(dice, "1d6")
        except ValueError:
            return 0

    with pytest.raises(Paused):
        play(careless)


def test_how_a_story_reads():
    assert str(play(strike, "2d6", rolls=["3+4"], policy=advised)).splitlines() == [
        "Rolled 2d6: 7 (3, 4)",
        "It lands.",
        "Add? Brakka chooses 0",
        "Result: 7",
    ]
    assert play(strike, 1, policy=advised).story[0] == Said("It lands.", ("Bob", "Orc"), True)
    average = Rolled("3-in-6", 1, (3,), "Bob", "vanishing", source="average")
    assert str(average) == "Bob rolls 3-in-6 for vanishing: yes (3; average)"


@pytest.mark.parametrize("run", [play, lambda rule: simulate(rule, trials=3)])
def test_a_rule_that_never_ends_is_refused(run, monkeypatch):
    def rolling(dice):
        while dice.roll("1d6") < 7:
            pass

    def recursing(dice):
        return recursing(dice)

    monkeypatch.setattr(limits, "EVENTS", 500)
    for rule in (rolling, lambda dice: dice.repeat(lambda dice, n: n, 0, bool)):
        with pytest.raises(Endless):
            run(rule)
    with pytest.raises(Refused, match=r"dice\.repeat"):
        run(recursing)
