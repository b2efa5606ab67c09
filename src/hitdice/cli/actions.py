"""Doing an action: previewing it, confirming it, and asking whatever it needs."""

from collections.abc import Callable, Sequence
from functools import partial

import msgspec

from hitdice.campaign import Campaign, Entry, Order, Question, Stale, Unconfirmed, preview
from hitdice.campaign.orders import order_from, shared_options
from hitdice.cli import terminal, text_views
from hitdice.cli.current_campaign import CurrentCampaign
from hitdice.cli.encounters import show_odds
from hitdice.cli.log_and_undo import plain_entry
from hitdice.cli.previews import PATIENCE, draw_preview, pose
from hitdice.cli.registry import VIEWS, command
from hitdice.cli.terminal import say
from hitdice.engine import Choice
from hitdice.errors import Refused
from hitdice.formats.variants import with_variants
from hitdice.forms.scalars import read_flag
from hitdice.forms.words import read_words
from hitdice.rules.core import World, action_named


def read_action(words: Sequence[str]) -> tuple[Order, set[str]]:
    """An order, and which of the `VIEWS` are wanted."""
    action = action_named(words[0])
    given = read_words(words[1:], action.form.fields, shared_options() | VIEWS, action.name)
    typed = (given.keys() & VIEWS.keys()) - action.form.fields.keys()
    views = {name for name in typed if read_flag(name, given[name])}
    return order_from(action, given), views


def act(current: CurrentCampaign, words: Sequence[str]) -> None:
    order, views = read_action(words)
    world = current.campaign.world
    order = with_variants(order, world)
    if "preview" not in views:
        return carry_out(current, order, "json" in views)
    if order.rolls:
        raise Refused("A preview gives the odds before any dice are rolled; leave out --rolls.")
    odds = preview(world, order, PATIENCE)
    if "json" in views:
        return terminal.show_json({"method": odds.method} | msgspec.to_builtins(odds))
    return draw_preview(order.line, odds)


def carry_out(current: CurrentCampaign, order: Order, json: bool = False) -> None:
    campaign, asking = current.campaign, current.asks and terminal.interactive() and not json
    version, before = campaign.snapshot()
    if not asking:
        entry = campaign.do(order)
        if json:
            return terminal.show_json(plain_entry(entry))
        text_views.story(entry.story)
        return _show_changes(current, before)
    try:
        _converse(current, campaign, partial(campaign.do, order, ask=True))
    except Unconfirmed as doubt:
        for each in doubt.warnings:
            say(each, "red")
        if not terminal.confirm("Go on?"):
            raise Refused("Nothing was done.") from None
        sure = order.but(yes=True)
        _converse(current, campaign, partial(campaign.do, sure, ask=True, version=version))
    return _show_changes(current, before)


def _show_changes(current: CurrentCampaign, before: World) -> None:
    """With the odds against any monsters that have just come upon the party."""
    world = current.campaign.world
    text_views.changes(before, world)
    for each in world.ongoing:
        if each.interrupts(world) and each not in before.ongoing:
            panel = each.panel(world)
            if panel and panel.odds:
                show_odds(world, panel.odds)


def _converse(
    current: CurrentCampaign,
    campaign: Campaign,
    step: Callable[[], Entry],
    asked: Question | None = None,
) -> None:
    """Take steps, asking each question in between, and tell each line of the story once."""
    told = len(asked.story) if asked else 0
    while True:
        try:
            return text_views.story(step().story[told:])
        except Question as question:
            text_views.story(question.story[told:])
            asked = question
            pose(asked)
        except Refused as error:
            if asked is None or isinstance(error, Stale):
                raise
            terminal.complain(str(error))
        step = partial(campaign.answer, asked.id, asked.turn, _reply(current, campaign, asked))
        # A choice that was just typed need not be told back.
        told = len(asked.story) + isinstance(asked.need, Choice)


def _reply(current: CurrentCampaign, campaign: Campaign, question: Question) -> str:
    need = question.need
    try:
        if isinstance(need, Choice):
            reply = terminal.ask(f"{need.name}:", str(need.advice) if need.advised else "")
        else:
            reply = terminal.ask(f"Roll {need}, each face:" if need.faces else f"Roll {need}:", "?")
    except (KeyboardInterrupt, EOFError):
        say()
        prefix = current.prefix
        hint = f"`{prefix}resume` goes on with the same dice, and `{prefix}cancel` drops it"
        raise Refused(f"That is left waiting: {hint}.") from None
    if reply.lower() in ("cancel", "undo"):
        campaign.cancel(question.id)
        raise Refused("Nothing was done.")
    return reply


@command
def pending(current: CurrentCampaign) -> None:
    """List the actions that are waiting for a choice or for real dice."""
    questions = current.campaign.questions()
    for each in questions:
        say(f"{each.id}. {each.order.line}", "bold")
        text_views.story(each.story, indent=2)
        say(f"Waiting for: {each.need}", "yellow", indent=2, hang=2)
    if not questions:
        say("Nothing is waiting.")


@command
def resume(current: CurrentCampaign, number: int | None = None, *, answer: str = "") -> None:
    """Go on with an action that is waiting, with the dice that it has already shown.

    number: Which one, as `pending` lists them, if there are several.
    answer: The option or the roll that it is waiting for, in place of being asked.
    """
    campaign = current.campaign
    question, before = _waiting(current, number), campaign.world
    if not answer and not terminal.interactive():
        raise Refused(f"Give --answer for this: {question.need}")
    say(question.order.line, "bold")
    text_views.story(question.story)
    if not answer:
        pose(question)
        answer = _reply(current, campaign, question)
    step = partial(campaign.answer, question.id, question.turn, answer)
    if terminal.interactive():
        _converse(current, campaign, step, question)
    else:
        try:
            text_views.story(step().story[len(question.story) :])
        except Question as further:
            text_views.story(further.story[len(question.story) :])
            say(f"Waiting for: {further.need}", "yellow")
    text_views.changes(before, campaign.world)


@command
def cancel(current: CurrentCampaign, number: int | None = None) -> None:
    """Drop an action that is waiting. Nothing of it has been done.

    number: Which one, as `pending` lists them, if there are several.
    """
    question = _waiting(current, number)
    current.campaign.cancel(question.id)
    say(f"Dropped: {question.order.line}")


def _waiting(current: CurrentCampaign, number: int | None) -> Question:
    found = [each for each in current.campaign.questions() if number in (None, each.id)]
    if not found:
        raise Refused(
            f"Nothing is waiting as number {number}." if number else "Nothing is waiting."
        )
    if len(found) > 1:
        raise Refused(f"Several actions are waiting; give a number from `{current.prefix}pending`.")
    return found[0]
