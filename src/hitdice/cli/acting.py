"""Doing an action: previewing it, confirming it, and asking whatever it needs."""

from collections.abc import Callable, Sequence
from functools import partial

import msgspec

from hitdice.campaign import Campaign, Entry, Order, Question, Stale, Unconfirmed, preview
from hitdice.campaign.orders import COMMON, order_from, read_words
from hitdice.cli import drawing, screen
from hitdice.cli.forecast import PATIENCE, draw_preview, pose
from hitdice.cli.journal import plain_entry
from hitdice.cli.register import VIEWS, command
from hitdice.cli.screen import say
from hitdice.cli.seat import Seat
from hitdice.engine import Choice
from hitdice.errors import Refused, look_up
from hitdice.formats.variants import with_variants
from hitdice.rules.core import CHOICES, Field, action_named
from hitdice.rules.core.wanted import YES_NO


def read_action(words: Sequence[str]) -> tuple[Order, set[str]]:
    """An order, and which of the `VIEWS` are wanted."""
    action = action_named(words[0])
    others = {name: Field(name, "text") for name in CHOICES} | COMMON | VIEWS
    given = read_words(words[1:], action.form.fields, others, action.name)
    typed = (given.keys() & VIEWS.keys()) - action.form.fields.keys()
    views = {name for name in typed if look_up(f"answer for {name} called", given[name], YES_NO)}
    return order_from(action, given), views


def act(seat: Seat, words: Sequence[str]) -> None:
    order, views = read_action(words)
    world = seat.campaign.world
    order = with_variants(order, world)
    if "preview" not in views:
        return carry_out(seat, order, "json" in views)
    if order.rolls:
        raise Refused("A preview gives the odds before any dice are rolled; leave out --rolls.")
    odds = preview(world, order, PATIENCE)
    if "json" in views:
        return screen.show_json({"method": odds.method} | msgspec.to_builtins(odds))
    return draw_preview(order.line, odds)


def carry_out(seat: Seat, order: Order, json: bool = False) -> None:
    campaign, asking = seat.campaign, seat.asks and screen.interactive() and not json
    version, before = campaign.snapshot()
    if not asking:
        entry = campaign.do(order)
        if json:
            return screen.show_json(plain_entry(entry))
        drawing.story(entry.story)
        return drawing.changes(before, campaign.world)
    try:
        _converse(seat, campaign, partial(campaign.do, order, ask=True))
    except Unconfirmed as doubt:
        for each in doubt.warnings:
            say(each, "red")
        if not screen.confirm("Go on?"):
            raise Refused("Nothing was done.") from None
        sure = order.but(yes=True)
        _converse(seat, campaign, partial(campaign.do, sure, ask=True, version=version))
    return drawing.changes(before, campaign.world)


def _converse(
    seat: Seat, campaign: Campaign, step: Callable[[], Entry], asked: Question | None = None
) -> None:
    """Take steps, asking each question in between, and tell each line of the story once."""
    told = len(asked.story) if asked else 0
    while True:
        try:
            return drawing.story(step().story[told:])
        except Question as question:
            drawing.story(question.story[told:])
            asked = question
            pose(asked)
        except Refused as error:
            if asked is None or isinstance(error, Stale):
                raise
            screen.complain(str(error))
        step = partial(campaign.answer, asked.id, asked.turn, _reply(seat, campaign, asked))
        # A choice that was just typed need not be told back.
        told = len(asked.story) + isinstance(asked.need, Choice)


def _reply(seat: Seat, campaign: Campaign, question: Question) -> str:
    need = question.need
    try:
        if isinstance(need, Choice):
            reply = screen.ask(f"{need.name}:", str(need.advice) if need.advised else "")
        else:
            reply = screen.ask(f"Roll {need}{', each face' * need.faces}:", "?")
    except (KeyboardInterrupt, EOFError):
        say()
        hint = (
            f"`{seat.prefix}resume` goes on with the same dice, and `{seat.prefix}cancel` drops it"
        )
        raise Refused(f"That is left waiting: {hint}.") from None
    if reply.lower() == "cancel":
        campaign.cancel(question.id)
        raise Refused("Nothing was done.")
    return reply


@command
def pending(seat: Seat) -> None:
    """List the actions that are waiting for a choice or for real dice."""
    questions = seat.campaign.questions()
    for each in questions:
        say(f"{each.id}. {each.order.line}", "bold")
        drawing.story(each.story, indent=2)
        say(f"Waiting for: {each.need}", "yellow", indent=2, hang=2)
    if not questions:
        say("Nothing is waiting.")


@command
def resume(seat: Seat, number: int | None = None, *, answer: str = "") -> None:
    """Go on with an action that is waiting, with the dice that it has already shown.

    number: Which one, as `pending` lists them, if there are several.
    answer: The option or the roll that it is waiting for, in place of being asked.
    """
    campaign = seat.campaign
    question, before = _waiting(seat, number), campaign.world
    if not answer and not screen.interactive():
        raise Refused(f"Give --answer for this: {question.need}")
    say(question.order.line, "bold")
    drawing.story(question.story)
    if not answer:
        pose(question)
        answer = _reply(seat, campaign, question)
    step = partial(campaign.answer, question.id, question.turn, answer)
    if screen.interactive():
        _converse(seat, campaign, step, question)
    else:
        try:
            drawing.story(step().story[len(question.story) :])
        except Question as further:
            drawing.story(further.story[len(question.story) :])
            say(f"Waiting for: {further.need}", "yellow")
    drawing.changes(before, campaign.world)


@command
def cancel(seat: Seat, number: int | None = None) -> None:
    """Drop an action that is waiting. Nothing of it has been done.

    number: Which one, as `pending` lists them, if there are several.
    """
    question = _waiting(seat, number)
    seat.campaign.cancel(question.id)
    say(f"Dropped: {question.order.line}")


def _waiting(seat: Seat, number: int | None) -> Question:
    found = [each for each in seat.campaign.questions() if number in (None, each.id)]
    if not found:
        raise Refused("Nothing is waiting" + f" under the number {number}" * bool(number) + ".")
    if len(found) > 1:
        raise Refused(f"Several actions are waiting; give a number from `{seat.prefix}pending`.")
    return found[0]
