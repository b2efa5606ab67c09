"""Starting a campaign and looking at it."""

import sys
from typing import Annotated

import msgspec
from msgspec import Meta

from hitdice.campaign import Campaign, Order
from hitdice.campaign.creature_cards import card, overview
from hitdice.campaign.state_rows import as_json, rows_of
from hitdice.cli import terminal, text_views
from hitdice.cli.current_campaign import CurrentCampaign, with_suffix
from hitdice.cli.registry import command
from hitdice.cli.terminal import Styled, say
from hitdice.errors import Refused
from hitdice.formats.variants import find_variant, house_of
from hitdice.rules.adventure.sheet_values import values
from hitdice.rules.core import DEFAULT_SYSTEM, Rules
from hitdice.rules.core.task import tasks_of


@command
def new(
    current: CurrentCampaign,
    file: str = "",
    *,
    health: str = DEFAULT_SYSTEM,
    seed: int | None = None,
    sample: bool = False,
) -> None:
    """Start a campaign, in one file.

    file: Its name, such as keep.hitdice.
    health: A health system, a variant's name, or a variant's TOML file.
    seed: Make the computer's dice repeatable.
    sample: Add a small party and an orc, to try things on.
    """
    if not (name := file or current.named):
        raise Refused("Name the new campaign's file, as in `hitdice new keep.hitdice`.")
    house = house_of(find_variant(health))
    announce(
        current,
        Campaign.create(with_suffix(name), house, seed, _sample(house.rules()) if sample else None),
    )


def announce(current: CurrentCampaign, campaign: Campaign) -> None:
    """Show a new campaign, and say so if the next command would not find it."""
    world = campaign.world
    say(f"{campaign.path} is a new campaign under {world.rules.name}.")
    text_views.health(map(card, world.creatures), titles=True)
    if not (current.path and current.path.is_file() and current.path.samefile(campaign.path)):
        say("Name it with --campaign or HITDICE_CAMPAIGN to play it.", "yellow")


@command
def show(
    current: CurrentCampaign, name: str = "", *, all_: bool = False, json: bool = False
) -> None:
    """Show the table as it stands, or one creature's sheet.

    name: A creature, or a group such as party or foes.
    all: List every value that `set` can change.
    json: Print the whole state, or the sheet, as JSON.
    """
    campaign = current.campaign
    world = campaign.world
    if not name and json:
        stored = {key: msgspec.json.decode(row) for key, row in sorted(rows_of(world).items())}
        return terminal.show_json(msgspec.to_builtins(overview(world)) | {"stored": stored})
    if not name and not all_:
        text_views.whole_table(overview(world))
        if not world.creatures:
            say(f"Nobody is here yet; `{current.prefix}add --help` says how to add someone.", "dim")
        for each in campaign.questions():
            say(f"\nWaiting: {each.order.line} (`{current.prefix}resume {each.id}`)", "yellow")
        return None
    named = [world[name]] if name in world else world.group(name) if name else world.creatures
    if json:
        sheets = [
            msgspec.to_builtins(card(each, tasks_of(world, each)))
            | {"health": msgspec.json.decode(as_json(each.health)), "values": values(each)}
            for each in named
        ]
        return terminal.show_json(sheets[0] if name in world else sheets)
    for at, creature in enumerate(named):
        if at:
            say()
        text_views.sheet(card(creature, tasks_of(world, creature)))
        if all_:
            say(f"\nWhat `{current.prefix}set` can change", "bold")
            terminal.table([(Styled(k, "dim"), v) for k, v in values(creature).items()], indent=2)
    return None


@command
def serve(
    current: CurrentCampaign,
    *,
    port: Annotated[int, Meta(ge=0, le=65535)] = 8000,
    lan: bool = False,
    no_browser: bool = False,
) -> None:
    """Open the table in a browser: the GM's screen, the players' view and the lab.

    With no campaign, the page lists yours and offers to start one.

    port: The port to listen on; 0 takes any that is free.
    lan: Let phones and tablets on your network in, by links that cannot be guessed.
    no-browser: Only print the address. At a terminal it is otherwise opened for you.
    """
    from hitdice.web import server

    server.serve(current.path, port, lan, opens=sys.stdout.isatty() and not no_browser)


def _sample(rules: Rules) -> Order:
    from hitdice.formats.sample_campaign import sample_campaign

    return sample_campaign(rules)
