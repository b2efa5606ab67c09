"""A short delve in a campaign that is thrown away. Only the typed lines are written here."""

from pathlib import Path

from hitdice.campaign import Campaign, Question, Unconfirmed, backups
from hitdice.campaign.sample import sample_party
from hitdice.cli.current_campaign import CurrentCampaign
from hitdice.cli.dispatch import dispatch
from hitdice.cli.previews import pose
from hitdice.cli.registry import command
from hitdice.cli.terminal import say
from hitdice.forms.words import split_line

SEED = 1
SCENES = {
    "Brakka, Mira and Wick meet an ogre from the bestiary. A pasted stat line would do too.": (
        "add --monster classic/ogre",
    ),
    "Any action shows its odds before you commit to it.": ("attack Ogre Wick --preview",),
    "The club lands on Brakka, who may spend hit dice to turn it. Each option shows its risk.": (
        "damage Brakka 1d10",
    ),
    "She gambles on one die, and the table rolls real dice.": (
        "damage Brakka 1d10 --spend 1 --rolls 2,5",
    ),
    "The clock warns before it lets anyone die.": ("wait 1turn",),
    "Mira stops the bleeding while Wick strikes back, on the computer's dice.": (
        "stabilise Brakka --by Mira",
        "attack Wick Ogre",
    ),
    "Could it be talked round in time? The lab solves the same rules that the table plays.": (
        "odds parley --resistance 5 --speaker 13 --listener 11 --rounds 5",
    ),
}


@command
def demo(current: CurrentCampaign) -> None:
    """Watch a short delve that shows play and odds together. It leaves nothing behind."""
    from tempfile import TemporaryDirectory

    with TemporaryDirectory() as place:
        backups.THROWAWAY.add(path := Path(place, "demo.hitdice"))
        campaign = Campaign.create(path, "wounds", SEED, sample_party())
        stage = CurrentCampaign(str(campaign.path), asks=False)
        for caption, lines in SCENES.items():
            say(caption, "green")
            for line in lines:
                say(f"$ hitdice {line}", "bold", hang=4)
                try:
                    dispatch(stage, split_line(line))
                except Question as question:
                    pose(question)
                except Unconfirmed as doubt:
                    say(str(doubt), "red")
            say()
    say(f"Your turn: `{current.prefix}new keep.hitdice --health wounds --sample`,", "green")
    say(f"then `{current.prefix}play`, or `{current.prefix}serve` for the browser.", "green")
