"""What leaves a campaign, and comes back."""

import csv
import io
import json

import pytest

from hitdice.campaign import Campaign
from hitdice.campaign.json_export import archived, restored
from hitdice.errors import Refused
from hitdice.formats.party.export import party_csv
from hitdice.formats.party.orders import add_party
from hitdice.formats.party.unclear_words import Readings
from hitdice.formats.play_report import report


@pytest.fixture
def played(keep):
    wrong = keep.do("damage Brakka 1d6 --spend 1 --rolls 2,5").number
    keep.do('add Zoë --class elf --notes "=1+1"')
    keep.correct(wrong, "damage Brakka 1 --spend 0")
    keep.do("note <b>*loot*</b> [x](y)")
    keep.do("note a mistake")
    keep.undo()
    return keep


@pytest.mark.parametrize(
    "resaved", [str, lambda text: json.dumps(json.loads(text), sort_keys=True)]
)
def test_json_comes_back_identical(played, tmp_path, resaved):
    copy = restored(resaved(archived(played)), tmp_path / "copy.hitdice")
    assert (copy.world, copy.log(undone=True)) == (played.world, played.log(undone=True))
    assert copy.redo().line == 'note "a mistake"'


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: data.update(hitdice=99), "newer hitdice"),
        (lambda data: data["journal"].pop(1), "out of order"),
        (lambda data: data["state"].pop("creature:Orc"), "not a whole"),
        (lambda data: data["state"]["creature:Brakka"]["health"].update(dice=1), "does not follow"),
    ],
)
def test_a_spoilt_export_writes_nothing(played, tmp_path, spoil, message):
    data = json.loads(archived(played))
    spoil(data)
    with pytest.raises(Refused, match=message):
        restored(json.dumps(data), tmp_path / "copy.hitdice")
    assert not list(tmp_path.glob("*copy*"))


def test_the_party_csv_holds_no_formula_and_imports(played, tmp_path):
    data = party_csv(played.world)
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
    assert (rows[0]["Name"], rows[0]["AC (ascending)"], rows[3]["Notes"]) == (
        "Brakka",
        "15",
        "'=1+1",
    )
    fresh = Campaign.create(tmp_path / "fresh.hitdice", "wounds")
    fresh.do(add_party(data, "party.csv", fresh.world, Readings()))
    for old, new in zip(played.world.party, fresh.world.party, strict=True):
        assert (new.name, new.sheet.scores, new.ac) == (old.name, old.sheet.scores, old.ac)


def test_a_report_keeps_text_as_text_and_secrets_from_players(played):
    assert r"\<b\>\*loot\*\</b\> \[x\](y)" in report("Keep", played.log())
    public = report("Keep", played.log(), public=True)
    assert "Brakka's wound is light." in public
    assert not any(word in public for word in ("loot", "Orc", "serious", "rolls"))
