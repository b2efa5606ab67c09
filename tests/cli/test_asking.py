"""What is asked of a person at a terminal."""

from gm import Table

from hitdice.cli.prompt import completions


def wick(keep):
    return keep("show Wick --json").json


def test_a_choice_shows_each_risk_and_takes_the_advice_by_default(keep):
    out = keep("damage Wick 1d4", typed=[""]).out
    # With no die spent, each face of a d4 is one grade of wound.
    assert "100% harmed, 25% down, 25% dead" in out
    assert "spend: [1]" in out
    assert wick(keep)["health"]["dice"] == 0


def test_real_dice_are_asked_for_and_an_impossible_one_again(keep):
    ran = keep("damage Wick 1d6 --real", typed=["7", "1", "5", "2", "3"])
    assert "choose from 0, 1" in ran.err
    assert "from 1 to 4" in ran.err
    assert ran.out.count("turning the blow: 2") == 1
    assert "3 less 1 turned aside" in ran.out


def test_a_deadly_wait_asks_first(keep):
    keep("damage Wick 3 --spend 0")
    assert "Wick will die" in keep("wait 1turn", typed=[""], status=1).out
    assert wick(keep)["alive"]
    keep("wait 1turn", typed=["y"])
    assert not wick(keep)["alive"]


def test_ctrl_c_leaves_the_question_waiting_with_its_dice(keep):
    ran = keep("damage Wick 1d6 --spend 1 --real", typed=["2", KeyboardInterrupt], status=1)
    assert "hitdice resume" in ran.err
    assert "turning the blow: 2" in keep("pending").out
    assert "Waiting: damage Wick 1d6" in keep("show").out
    assert "--answer" in keep("resume", status=1).err
    keep("resume", typed=["3"])
    assert wick(keep)["headline"] == "moderate"
    assert keep("pending").out == "Nothing is waiting.\n"


def test_a_script_answers_and_cancels_by_number(keep):
    keep("damage Wick 1d6 --real", typed=[EOFError], status=1)
    keep("damage Mira 1d6", typed=[EOFError], status=1)
    keep("damage Brakka 1d6", typed=["cancel"], status=1)
    assert "Several" in keep("cancel", status=1).err
    keep("cancel 2")
    assert "Waiting for: 1d6" in keep("resume --answer 0").out
    keep("resume 1 --answer 1")
    assert wick(keep)["headline"] == "light"
    assert len(keep("log --json").json) == 2


def test_the_prompt_outlives_refusals_and_ctrl_c(keep):
    typed = ["damage Wik 1", KeyboardInterrupt, "", "damage wick 1", "0", "note it's dark", "quit"]
    assert "did you mean Wick" in keep("play", typed=typed).err
    assert [each["action"] for each in keep("log --json").json] == ["add", "damage", "note"]


def test_a_piped_script_stops_at_its_first_refusal(keep):
    script = "# the gate\r\nnote one\r\nhitdice do damage Nobody 1\r\nnote two\r\n".encode("utf-16")
    assert keep("play", piped=script, status=1).err.startswith("Line 3: ")
    assert keep("log --json").json[-1]["line"] == "note one"


def test_completion_follows_the_form():
    world = Table("wounds", "add Wick", "add Wolf --hd 2 --count 2").world
    assert completions(world, "", "stab") == ["stabilise"]
    assert completions(world, "attack ", "w") == ["Wick", "Wolf", "Wolf-1", "Wolf-2"]
    assert completions(world, "do attack Wick Wolf-1 ", "--adv") == ["--advantage"]
    assert completions(world, "cure Wick ", "") == ["light", "moderate", "serious"]
    assert completions(world, "add Ada --class ", "fi") == ["fighter"]
    assert world["Wolf-1"].name == "Wolf 1"
