"""Campaigns as earlier releases stored them. What they hold is read with SQLite and json alone."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from hitdice.campaign import Campaign, read_line, store
from hitdice.campaign.creature_cards import overview
from hitdice.campaign.json_export import archived, restored
from hitdice.campaign.state_rows import rows_of
from hitdice.lab.answering import answer
from hitdice.lab.request import LabRequest
from hitdice.rules.core import systems
from hitdice.rules.fight.state import Fight

HERE = Path(__file__).parent
STORED = sorted(HERE.glob("format-*/*.hitdice"))


def holds(now, then):
    """Whether all that was stored is still there. A later release may add fields."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], each) for key, each in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def decoded(rows):
    return {key: json.loads(value) for key, value in rows}


def test_today_has_a_stored_campaign_for_each_system():
    shipped = {n for n, e in systems().items() if e.__module__.startswith("hitdice.")}
    assert {each.stem for each in HERE.glob(f"format-{store.FORMAT}*/*.hitdice")} >= shipped


@pytest.mark.parametrize("path", STORED, ids=lambda e: f"{e.parent.name}-{e.stem}")
def test_it_opens_whole_and_plays_on(path, tmp_path):
    campaign = Campaign(shutil.copy(path, tmp_path))
    with closing(sqlite3.connect(campaign.path)) as file:
        state = decoded(file.execute("SELECT key, value FROM state"))
        lines = [json.loads(e)["line"] for (e,) in file.execute("SELECT entry FROM journal")]

    assert holds(decoded(rows_of(campaign.world).items()), state)
    assert [each.line for each in campaign.log(undone=True)] == lines
    assert [each.order.action for each in campaign.questions()] == ["damage"]

    assert "was waiting for an answer" in campaign.undo().line

    # Undo reaches every state that the campaign was ever in.
    standing = campaign.log()
    for _ in standing:
        campaign.undo()
        assert len(overview(campaign.world).creatures) == len(campaign.world.creatures)
    assert not campaign.world.creatures
    for _ in standing:
        campaign.redo()
    assert holds(decoded(rows_of(campaign.world).items()), state)

    campaign.do("wait 2d --yes --overrule")
    assert campaign.world.clock == state["clock"] + 2 * 24 * 3600
    assert restored(archived(campaign), tmp_path / "copy.hitdice").world == campaign.world


@pytest.mark.parametrize("path", STORED, ids=lambda e: f"{e.parent.name}-{e.stem}")
def test_its_whole_history_replays_to_the_same_creatures(path, tmp_path):
    campaign = Campaign(shutil.copy(path, tmp_path))
    first = campaign.log()[0]
    # With the stores changed, every later entry has to be played again.
    again = campaign.correction(first.number, first.order.but(more=(read_line("give party yarn"),)))
    assert again.world.creatures == campaign.world.creatures


def test_a_fight_that_was_stored_under_way_has_odds_and_plays_to_its_end(tmp_path):
    campaign = Campaign(shutil.copy(HERE / "format-1" / "fight.hitdice", tmp_path))
    campaign.undo()
    while not (stored := campaign.world.first(Fight)):
        campaign.undo()
    odds = answer(LabRequest("fight", campaign=campaign.world))
    assert "from this moment" in " ".join(odds.notes)
    assert 0 < odds.outcomes["party"].value < 1
    while fight := campaign.world.first(Fight):
        assert fight.round >= stored.round
        is_free = fight.up and not fight.excuse(campaign.world, campaign.world[fight.up])
        campaign.do("auto --yes" if is_free else "next --yes")
    sides = {each.sheet.side for each in campaign.world.creatures if each.standing}
    assert len(sides & {"party", "foes"}) == 1
