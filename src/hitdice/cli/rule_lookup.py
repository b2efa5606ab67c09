"""The rules as they are implemented, to be looked up at the table."""

import sys

from hitdice.cli import terminal
from hitdice.cli.current_campaign import CurrentCampaign
from hitdice.cli.help_text import explain_action
from hitdice.cli.registry import command
from hitdice.cli.terminal import Styled, say, table
from hitdice.formats.reference import Book, books, settings_rows
from hitdice.formats.text import visible
from hitdice.formats.variants import find_variant, list_variants, variant_text
from hitdice.names import fold, unknown
from hitdice.rules.core import ACTIONS, DEFAULT_SYSTEM, Rules, systems


@command
def rules(
    current: CurrentCampaign, topic: str = "", *, health: str = "", brief: bool = False
) -> None:
    """Show a rule as it is implemented, under the campaign's settings if one is open.

    topic: A rulebook, a topic in one, an action, a variant, `variants`, `settings` or
        `settings WORD`. Without it, a list of them.
    health: Show it under this health system or variant, in place of the campaign's.
    brief: Only a rulebook's summary.
    """
    world = None if health else current.world_if_any
    under = find_variant(health).rules if health else world.rules if world else None
    first, _, rest = topic.strip().partition(" ")
    if fold(first) == "settings":
        return _settings(under or find_variant(DEFAULT_SYSTEM).rules, rest)
    if fold(topic) == "variants":
        listed = list_variants()
        return table([(Styled(e.name, "cyan"), Styled(e.source, "dim"), e.about) for e in listed])
    rulebooks = books(under)
    if not fold(topic):
        return _contents(current, rulebooks)
    if book := rulebooks.get(fold(topic)):
        return _markdown(f"# {book.title}\n\n{book.credit}\n\n{book.brief}" if brief else book.page)
    used = world.systems if world else {under.health.name} if under else systems().keys()
    return _look_up(current, topic, rulebooks, systems().keys() - used)


def _contents(current: CurrentCampaign, rulebooks: dict[str, Book]) -> None:
    for book in rulebooks.values():
        say(f"{book.name}: {book.title}", "bold")
        say("; ".join(book.topics), indent=2)
    say(f"\n`{current.prefix}rules TOPIC` shows any of these, an action, settings or variants.")


def _look_up(
    current: CurrentCampaign, topic: str, rulebooks: dict[str, Book], unused: set[str]
) -> None:
    """Topics of that name, or else with that word in their name, or else in their text.

    Those of `unused` health systems are shown only if there are no others.
    """
    wanted = fold(topic)
    if listed := [e for e in list_variants() if e.path and fold(e.name) == wanted]:
        say(f"# {listed[0].about}", "dim")
        return print(visible(variant_text(find_variant(topic))), end="")
    topics = [
        (book, head, body) for book in rulebooks.values() for head, body in book.topics.items()
    ]
    action = ACTIONS.get(wanted)
    found = [
        each for each in topics if wanted in (fold(each[1]), fold(f"{each[0].name} {each[1]}"))
    ]
    if action:
        found = found or [each for each in topics if f"`{action.name}`" in each[2]]
    else:
        found = found or [each for each in topics if f"-{wanted}" in f"-{fold(each[1])}"]
        found = found or [each for each in topics if f"-{wanted}" in fold(each[2])]
    found = [each for each in found if each[0].name not in unused] or found
    if not found and not action:
        known = [*rulebooks, *(head for _, head, _ in topics), *ACTIONS, "settings", "variants"]
        raise unknown("rule about", topic, known)
    if found:
        pages = (
            f"## {book.title}: {head}\n\n{body}\n\n{book.credit}" for book, head, body in found
        )
        _markdown("\n\n".join(pages) + "\n")
    return explain_action(current, action) if action else None


def _settings(under: Rules, word: str) -> None:
    plain = settings_rows(find_variant(under.variant.based_on).rules)
    rows = [
        (key, value, plain[name].get(key) != value)
        for name, section in settings_rows(under).items()
        for key, value in section.items()
    ]
    if not (found := [each for each in rows if fold(word) in fold(each[0])]):
        raise unknown("setting", word, [key for key, _, _ in rows])
    for key, value, changed in found:
        say(
            f"{key} = {value}" + ("  # a house rule" if changed else ""),
            "yellow" if changed else "",
            hang=4,
        )


def _markdown(text: str) -> None:
    """Drawn at a terminal, and left as it is for a file or a pipe."""
    if not sys.stdout.isatty():
        return say(text.rstrip("\n") + "\n")
    from rich.console import Console
    from rich.markdown import Markdown

    Console(width=terminal.width()).print(Markdown(visible(text), hyperlinks=False), "")
    return None
