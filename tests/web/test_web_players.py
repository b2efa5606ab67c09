"""The players' view gives nothing away."""

import re

import pytest

from hitdice.web.app import build

SYSTEMS = ("classic", "wounds", "olog", "ostravia", "rested")
OPEN = (
    "note the door creaks --public",
    "timer torch 6turns",
    "roll 1d20 --by Mira --rolls 11",
    "wait 1turn",
)
SECRET = (
    "add Lurker --hd 3 --hidden",
    "add Mole --class thief --hidden",
    "condition Lurker invisible --for 1h",
    "rest Mole",
    "roll 1d20 --by Mole",
    "roll 1d6 --by Wick --secret",
    "check Lurker dex",
    "note the idol is cursed",
    "set Brakka notes a doppelganger",
    "condition Brakka cursed --secret --modifier -3 --helpless",
    "timer ambush 2h --secret",
    "prepare Crypt Skeleton --hd 1",
    "set Orc ac 17",
    "reaction Orc",
)


def views(stream):
    """The data of each event."""
    lines = []
    for line in stream.iter_lines():
        if line.startswith("data:"):
            lines.append(line)
        elif lines and not line:
            yield "\n".join(lines)
            lines = []


def seen(served, health, *lines):
    campaign = served.start(health, *lines)
    link = served.players_link()
    with served.stream("GET", link + "events") as stream:
        both = served.get(link).content, next(views(stream))
    campaign.path.unlink()
    return both


@pytest.mark.parametrize("health", SYSTEMS)
def test_its_bytes_are_the_same_with_or_without_secrets(serving, health):
    plain = seen(serving(build()), health, *OPEN)
    assert b"the door creaks" in plain[0]
    assert seen(serving(build()), health, OPEN[0], *SECRET, *OPEN[1:]) == plain


def test_a_hidden_fighter_has_no_place_in_the_order(served):
    fight = "fight --rolls 5,4,3,2"
    plain = seen(served, "classic", fight)
    assert b"Fight, round 1" in plain[0]
    hidden = (SECRET[0], fight, "join Lurker --rolls 1")
    assert seen(served, "classic", *hidden) == plain


def test_a_hidden_fighters_turn_looks_like_the_next_ones(served):
    def order(*lines):
        page, _ = seen(served, "classic", *lines)
        return re.search(rb'<ul class="rows">.*?</ul>', page)[0]

    plain = order("fight --rolls 9,4,3,2")
    assert b'<li aria-current="step">Brakka' in plain
    assert order(SECRET[0], "fight Orc,Lurker --rolls 9,4,3,2,10") == plain


def test_secret_entries_do_not_push_old_news_out(served):
    plain = seen(served, "classic", *OPEN)
    assert seen(served, "classic", *OPEN, *["note hush"] * 70) == plain


def test_no_event_is_sent_for_a_secret(served):
    campaign = served.start()
    with (
        served.stream("GET", served.players_link() + "events") as stream,
        served.stream("GET", "/c/game/events") as gms,
    ):
        players, gm = views(stream), views(gms)
        next(players), next(gm)
        # The GM's stream sets the pace, so that the players' has had its chances to speak.
        for line in SECRET[:3]:
            campaign.do(line)
            assert "Lurker" in next(gm)
        campaign.do("note a bell rings --public")
        assert "a bell rings" in next(players)


def test_it_holds_no_monsters_numbers_resistance_or_name_thief(served):
    page, _ = seen(
        served,
        "classic",
        "add Troll --hd 6 --hp 4321 --ac 77",
        "attack Brakka Troll --rolls 20,4",
        "parley Mira Orc --resistance 7 --open-to bribe",
        "argue",
        "normal-human Clerk",
        "tell-name Wick Clerk",
    )
    text = page.decode()
    assert "Troll" in text
    assert "parley" in text
    for secret in ("4321", "4316", "77", "esistance", "bribe", "Clerk"):
        assert secret not in text.replace("c" + b"Wick".hex(), "").replace(b"Brakka".hex(), "")


def test_a_damaged_file_does_not_show_players_its_path(served):
    campaign = served.start()
    link = served.players_link()
    campaign.path.write_bytes(b"not a campaign" * 100)
    answer = served.get(link)
    assert answer.status_code == 503
    assert campaign.path.name not in answer.text
    assert "is not a hitdice campaign" in served.get("/").text


def test_printed_sheets_hold_no_hidden_companion_and_no_notes(served):
    served.start("wounds", "add Mole --class thief --hidden", "set Brakka notes a doppelganger")
    sheets = served.get("/c/game/party").text
    assert "Brakka" in sheets
    assert not re.search("Mole|doppelganger", sheets)
