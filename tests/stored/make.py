"""Store a campaign from each transcript, as this version does. Once released, they never change.

python tests/stored/make.py
"""

from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from hitdice.campaign import Campaign, Question, store
from hitdice.errors import Refused

HERE = Path(__file__).parent


def make(transcript, path):
    first, *rest = transcript.read_text("utf-8").splitlines()
    campaign = Campaign.create(path, first.removeprefix("health: "), seed=1)
    for line in rest:
        if line.startswith("> "):
            with suppress(Refused):
                campaign.do(line[2:])
    # Every kind of entry, and an action that is waiting.
    campaign.correct(campaign.do("note 'the door is shut'").number, "note 'the door is barred'")
    campaign.do("add Zoë --class fighter")
    campaign.undo(), campaign.redo()
    with suppress(Question):
        campaign.do("damage Zoë 1d6 --real", ask=True)


if __name__ == "__main__":
    folder = HERE / f"format-{store.FORMAT}-from-{version('hitdice')}"
    folder.mkdir()
    for each in sorted(HERE.with_name("transcripts").glob("*.txt")):
        make(each, folder / f"{each.stem}.hitdice")
