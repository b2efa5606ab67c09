"""Help, drawn from the same forms that read the words."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from hitdice.campaign import read_line
from hitdice.campaign.orders import COMMON
from hitdice.campaign.perform_order import BoundAction
from hitdice.campaign.sample import sample_party
from hitdice.cli.current_campaign import CurrentCampaign
from hitdice.cli.registry import COMMANDS, EVERYWHERE, LAB_COMMANDS, VIEWS
from hitdice.cli.terminal import Cell, Styled, say, table
from hitdice.engine import Choice, play
from hitdice.engine.choices import advice_or_first
from hitdice.errors import Refused
from hitdice.formats.reference import by_book, described, spelt, usage
from hitdice.rules.core import (
    ACTIONS,
    CHOICES,
    Action,
    Field,
    Form,
    House,
    Rules,
    World,
    by_the_book,
    systems,
)

DO = "Do an action, such as add, attack or wait, or list them. `do` may be left out."
GROUPS = {
    "Start": ("demo", "new", "serve", "play"),
    "Play": ("do", "show", "log", "rules", "pending", "resume", "cancel"),
    "Mistakes": ("undo", "redo", "strike", "correct", "backups", "restore"),
    "Your material": (
        "read",
        "add --monster",
        "add --stats",
        "encounters",
        "bestiary",
        "bestiary --import",
        "bestiary --remove",
        "import",
        "export",
    ),
}
REHEARSALS = 12


def explain(
    head: str,
    form: Form | None,
    others: Mapping[str, Field] | None = None,
    examples: Iterable[str] = (),
    rules: Rules | None = None,
) -> None:
    """One command's usage, words, options and examples."""
    say(usage(head, form) if form else f"{head} [options]", "bold", hang=4)
    if form:
        say("\n" + "\n\n".join(filter(None, (form.summary, form.details))))
        _options("", form.fields.values(), rules)
    own = form.fields if form else {}
    _options("Also", (each for name, each in (others or {}).items() if name not in own), rules)
    if examples := list(examples):
        say("\nExample", "bold")
    for each in examples:
        say(each, indent=2, hang=4)


def _options(title: str, fields: Iterable[Field], rules: Rules | None = None) -> None:
    if rows := [(Styled(spelt(each), "cyan"), described(each, rules)) for each in fields]:
        say(f"\n{title}" if title else "", "bold")
        table(rows, indent=2)


def explain_action(current: CurrentCampaign, action: Action) -> None:
    world = current.world_if_any
    examples = [f"{current.prefix}do {e}" if current.prefix else e for e in action.example]
    head = f"{current.prefix}do {action.name}"
    explain(head, action.form, COMMON | VIEWS, examples, world.rules if world else None)
    under = [action.only] if action.only else world.systems if world else systems()
    names = _choices(action, under)
    asked = [Field(name, "one-of", e.description) for name, e in CHOICES.items() if name in names]
    _options("Choices it may ask (one answer, several with commas, or advised)", asked)
    if kin := [
        f"`{current.prefix}{e} --help`" for e in COMMANDS if e.startswith(f"{action.name} ")
    ]:
        say(f"\nSee also {' and '.join(kin)}.")


def _choices(action: Action, under: Iterable[str]) -> set[str]:
    """No action declares its choices, so its example is rehearsed to see which come up."""
    met: list[str] = []

    def noted(choice: Choice) -> Any:
        met.append(choice.name)
        return advice_or_first(choice)

    found: set[str] = set()
    for system in under if action.example else ():
        with suppress(Refused):
            empty = World(House(by_the_book(system).variant))
            world = play(BoundAction(sample_party(), empty), seed=0, policy=noted).result.world
            *before, last = map(read_line, action.example)
            for order in before:
                world = play(BoundAction(order, world), seed=0, policy=noted).result.world
            met.clear()
            for seed in range(REHEARSALS):
                play(BoundAction(last.but(wait=True), world), seed=seed, policy=noted)
            found.update(met)
    return found


def overall(current: CurrentCampaign) -> None:
    say("Old-school house rules, written once: played at the table and solved exactly.\n")
    say(f"{current.prefix}COMMAND [options]\n", "bold")
    summaries = {"do": DO} | {name: form.summary for name, form in COMMANDS.items()} | LAB_COMMANDS
    rows: list[tuple[Cell, Cell]] = []
    for title, names in (GROUPS | {"The lab": tuple(LAB_COMMANDS)}).items():
        rows += [(Styled(title, "bold"), "")]
        rows += [(Styled(f"  {name}", "cyan"), summaries[name]) for name in names]
    table(rows)
    _options("Anywhere on the line", EVERYWHERE.values())
    say(f"\n`{current.prefix}COMMAND --help` says more. New here? Try `{current.prefix}demo`.")


def list_actions(current: CurrentCampaign) -> None:
    """Those that suit the campaign, or all if none is open."""
    world = current.world_if_any
    suited = (each for each in ACTIONS.values() if not world or each.suits(world))
    for book, actions in by_book(suited).items():
        say(book, "bold")
        table([(Styled(each.name, "cyan"), each.form.summary) for each in actions], indent=2)
        say()
    say(f"`{current.prefix}do ACTION --help` explains one, and --preview shows its odds.")
