"""The journal, questions, warnings, and what players may read."""

import pytest

from hitdice.campaign import Campaign, Question, Stale, Unconfirmed, preview, read_line, risks
from hitdice.campaign.state_rows import rows_of
from hitdice.errors import Refused

FELLED = "damage Brakka 1d6 --spend 1 --rolls 2,5"


def lines(campaign):
    return [each.line for each in campaign.log()[1:]]


def asked(campaign, line):
    with pytest.raises(Question) as raised:
        campaign.do(line, ask=True)
    return raised.value


def test_undo_and_redo_walk_the_log(keep):
    for text in "abc":
        keep.do(f"note {text}")
    assert [keep.undo().line, keep.undo().line, keep.redo().line] == ["note c", "note b", "note b"]
    assert keep.undoable() == ("note b", "note c")
    keep.undo(), keep.redo(), keep.redo()
    assert lines(keep) == ["note a", "note b", "note c"]
    keep.undo(), keep.do("note d")
    with pytest.raises(Refused, match="nothing to redo"):
        keep.redo()
    assert lines(keep) == ["note a", "note b", "note d"]
    assert [each.kind for each in keep.log(3, undone=True)] == ["redo", "undo", "do"]


def test_a_missing_choice_names_its_option_and_stores_nothing(keep):
    before = keep.path.read_bytes()
    with pytest.raises(Question, match="--spend"):
        keep.do("damage Brakka 1d6")
    assert keep.path.read_bytes() == before


def test_each_option_shows_what_it_risks(keep):
    none, one, *_ = (each.preview.fates[0] for each in risks(asked(keep, "damage party 1d6")))
    assert (none.dead, none.down) == pytest.approx((1 / 2, 1 / 6))
    assert (one.dead, one.gauges["hit dice left"]) == pytest.approx((3 / 48, 5))


def test_a_question_outlives_the_program_and_its_dice_stay(keep):
    first = asked(keep, "attack Orc Brakka --modifier 30 --advantage")
    [again] = Campaign(keep.path).questions()
    assert again.story == first.story
    entry = keep.answer(again.id, again.turn, "6")
    assert entry.story[: len(first.story)] == first.story
    with pytest.raises(Stale):
        keep.answer(again.id, again.turn, "6")
    assert (keep.world["Brakka"].health.dice, keep.questions()) == (0, [])


def test_real_dice_are_asked_for_one_at_a_time(keep):
    question = asked(keep, "damage Brakka 1d6 --spend 1 --real")
    with pytest.raises(Refused, match="cannot total 9"):
        keep.answer(question.id, question.turn, "9")
    with pytest.raises(Question) as raised:
        keep.answer(question.id, question.turn, "2")
    with pytest.raises(Stale):
        keep.answer(question.id, question.turn, "2")
    keep.answer(question.id, raised.value.turn, "5")
    assert keep.world["Brakka"].summary.headline == "serious"


def test_a_stale_click_does_nothing(keep):
    version = keep.snapshot()[0]
    keep.do("note once", version=version)
    with pytest.raises(Stale):
        keep.do("note once", version=version)
    assert lines(keep) == ["note once"]


def test_a_deadly_wait_needs_a_yes(keep):
    keep.do(FELLED)
    keep.do("wait 30s")
    with pytest.raises(Unconfirmed, match="Brakka will die"):
        keep.do("wait 30s")
    keep.do("stabilise Brakka")
    with pytest.raises(Unconfirmed, match=r"Brakka may die \(30%\)"):
        keep.do("wait")
    keep.do("wait --rolls 14")
    assert keep.world["Brakka"].alive


def test_downtime_warns_of_what_will_not_heal(keep):
    keep.do("damage Brakka 2 --spend 0")
    with pytest.raises(Unconfirmed, match="until it is treated"):
        keep.do("downtime 3w", ask=True)
    story = [str(each) for each in keep.do("downtime 3w").story]
    assert "until it is treated" in story[0]
    assert "Brakka: moderate; needs treatment." in story


def test_a_preview_leaves_the_campaigns_dice_alone(keep, tmp_path):
    twin = tmp_path / "twin.hitdice"
    twin.write_bytes(keep.path.read_bytes())
    preview(keep.world, read_line("roll 100d100"))
    assert keep.do("roll 100d100").story == Campaign(twin).do("roll 100d100").story


def test_several_actions_happen_together_or_not_at_all(keep):
    before = rows_of(keep.world)
    with pytest.raises(Refused):
        keep.do(read_line("add Ada").but(more=(read_line("add Brakka"),)))
    assert rows_of(keep.world) == before


def test_players_read_nothing_of_a_monsters_numbers_or_of_the_hidden(keep):
    assert keep.do("attack Orc Brakka --rolls 1").public == ("Orc misses Brakka (axe).",)
    assert keep.do("note a secret door").public == ()
    assert keep.do("add Lurker --hd 2 --hidden").public == ()
    told = keep.do("attack Lurker Wick --spend 0 --rolls 20,1").public
    assert "Wick's wound is light." in told
    assert "Lurker" not in " ".join(told)


@pytest.mark.parametrize(
    "text", ['a "b" c', "it's", "C:\\dir\\", "x\\", "--- so ---", "é 𝔘", 'a\\"b']
)
def test_a_logged_line_reads_back(text):
    order = read_line("note x").but(args={"text": text})
    assert read_line(order.line).args == order.args


def test_only_the_gm_sees_the_number_that_an_attack_needs(keep):
    entry = keep.do("attack Mira Orc --rolls 2")
    assert str(entry.story[0]) == "Mira rolls 1d20 for an attack (13 or more): 2"
    assert entry.public[0] == "Mira rolls 1d20 for an attack: 2"


def test_the_risks_of_a_choice_in_a_fight_are_those_of_the_one_blow(tmp_path):
    campaign = Campaign.create(tmp_path / "keep.hitdice", "wounds", 1)
    campaign.do("add Ann --class fighter --level 3 --scores 10,10,10,10,10,10")
    campaign.do('add Asp --count 3 --hd 1 --attacks "bite 1d2" --powers poison')
    campaign.do("fight --rolls 1,10,9,8")
    with pytest.raises(Question) as asked:
        campaign.do("foes --rolls 15")
    (ann,) = risks(asked.value)[0].preview.fates
    # She saves on 12, at -2 with one slot filled and at -4 with two.
    assert ann.dead == pytest.approx((13 / 20 + 15 / 20) / 2)
