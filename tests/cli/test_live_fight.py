"""The lab's commands while a fight is being played, and the keys of a fight in full."""

from pathlib import Path

import pytest

DUEL = """initiative = "alternate"
morale = false
[[party]]
name = "Ann"
hp = 1
attack = 30
attacks = "bow 1"
carries = { arrows = 1 }
[[foes]]
name = "Ghoul"
hp = 2
attack = 30
attacks = "claw 1"
"""
RATS = """party = [{ name = "Ann", class = "fighter", hp = 5, attack = 30, damage = "9" }]
foes = [{ name = "Rat", count = 2, hp = 1, attacks = "none" }]
morale = false
"""


@pytest.fixture
def fighting(run):
    """Ann is surprised. She and the orc each fell the other with one hit, on 11 or more."""
    run("new keep.hitdice --health classic --seed 1")
    run("setting table.initiative alternate")
    run('add Ann --hp 1 --ac 11 --attack 0 --attacks "club 20"')
    run('add Orc --hd 1 --hp 1 --ac 11 --attack 0 --attacks "club 20"')
    run("fight --surprise party")
    return run


def on_or_run(told):
    (table,) = (each for each in told["tables"] if each["title"] == "Fight on, or run now")
    return {name: [each["value"] for each in cells] for name, *cells in table["rows"]}


def test_odds_are_for_fighting_on_and_for_running_now(fighting):
    told = fighting("odds fight --json").json
    # Striking first at evens wins 1/2 + 1/8 + ... = 2/3. She can run after the orc's first blow.
    assert told["outcomes"]["party"] == pytest.approx(1 / 3)
    assert on_or_run(told)["the party wins"] == pytest.approx([1 / 3, 0])
    assert on_or_run(told)["Ann dies"] == pytest.approx([2 / 3, 1 / 2])
    assert "Fight on, or run now" in fighting("odds fight").out


def test_a_change_applies_to_both(fighting):
    told = fighting("odds fight --set Ann.ac=16 --json").json
    # The orc now hits one time in four, and so wins (1/4) / (1 - 3/4 × 1/2) = 2/5.
    assert on_or_run(told)["Ann dies"] == pytest.approx([2 / 5, 1 / 4])


@pytest.mark.parametrize("change", ["--health olog", "--set Ann.level=2"])
def test_anyone_made_afresh_starts_a_new_fight_without_the_dead_and_the_fled(keep, change):
    keep("add Ann --hp 9")
    keep("add Rat --hd 1 --notes swims")
    keep("add Bat --hd 1 --notes flies")
    keep("fight")
    keep("set Mira death slain")
    keep("set Rat side others")
    told = keep(f"odds fight {change} --trials 20 --json").json
    assert told["left_out"] == ["Bat: flies"]
    (fates,) = told["tables"]
    assert [row[0] for row in fates["rows"]] == ["Brakka", "Wick", "Ann"]
    assert any("not the fight under way" in each for each in told["notes"])
    assert not any("from this moment" in each for each in told["notes"])


def test_the_terminal_names_what_is_left_out_first(keep):
    keep('prepare Tomb Wight --hd 3 --notes "hit only by silver"')
    said = "Left out of these odds: Wight: hit only by silver."
    assert keep("odds fight --encounter Tomb --trials 20").out.splitlines()[0] == said
    assert keep("encounters Tomb").out.splitlines()[1].strip() == said


@pytest.mark.parametrize(
    ("own", "setting"),
    [("target=first", "targets=weakest"), ("mercy=yes", "fight.mercy=no")],
)
def test_a_setting_that_the_scenario_overrides_is_refused_or_noted(run, own, setting):
    key = own.partition("=")[0]
    refusal = run(f"odds ambush --set {own} --set {setting}", status=1).err
    assert f"change `{key}` instead" in " ".join(refusal.split())
    Path("v.toml").write_text('based_on = "classic"\n[fight]\ntargets = "weakest"\nmercy = false')
    notes = run(f"odds ambush --health v.toml --set {own} --trials 20 --json").json["notes"]
    assert any(each.startswith(f"The scenario's own {key},") for each in notes)


def test_a_carried_arrow_is_used_up(run):
    Path("duel.toml").write_text(DUEL)
    swept = run("sweep duel.toml --set distance=2 --over Ann.carries.arrows=+=0..1 --json").json
    one, two = (each["outcomes"]["party"] for each in swept["points"])
    # It takes two hits, and only a natural 1 misses.
    assert (one, two) == pytest.approx((0, 0.95**2))
    assert "not counted" in run("odds duel.toml --set Ann.carries.arrows=0", status=1).err
    notes = run("odds duel.toml --set Ann.carries.arows=3 --json").json["notes"]
    assert "Ann carries arows, which no attack, move or aid uses." in notes


def test_house_rules_come_from_a_change_or_from_a_variants_top_line(run):
    Path("rats.toml").write_text(RATS)
    Path("cleaving.toml").write_text('house_rules = ["cleave"]\nbased_on = "classic"')
    others = "--with house_rules=cleave --with cleaving.toml --with Ann.powers=cleave"
    cases = run(f"compare rats.toml {others} --json").json["cases"].values()
    # A hit comes 19 times in 20. It takes two; with cleave, the second is tried in the same round.
    rounds = [2 / 0.95, *[2 / 0.95 - 1] * 3]
    assert [each["means"]["rounds"] for each in cases] == pytest.approx(rounds)


def test_those_who_are_already_dead_are_not_counted_again(fighting):
    fighting("add Bo --hp 1")
    fighting("join Bo")
    fighting("damage Bo 9")
    told = fighting("odds fight --json").json
    assert told["means"]["deaths"] == pytest.approx(2 / 3)
    assert "Bo dies" not in on_or_run(told)


def test_someone_who_is_giving_aid_drops_it_to_run(keep):
    for line in ("add Orc --hd 3", "fight", "damage Wick 3 --spend 0", "stabilise Wick --by Mira"):
        keep(line)
    assert on_or_run(keep("odds fight --trials 200 --json").json)["Mira dies"][1] == 0
    assert "Mira stays behind" in keep("flee party").out
