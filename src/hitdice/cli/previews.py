"""The odds of an action before it is done, and of each option of a choice."""

from collections.abc import Mapping

from hitdice.campaign import Preview, Question, percent, risks
from hitdice.cli.terminal import Styled, bar, say, table
from hitdice.engine import Choice

MOST_ROWS = 16
PATIENCE = 5
"""A typed command can wait a little longer for exact odds than a form that keeps up with typing."""


def draw_preview(line: str, odds: Preview) -> None:
    method = f"sampled from {odds.trials:,} trials" if odds.trials else "exact"
    say(f"Odds of {line} ({method})", "bold", hang=2)
    for each in odds.lines:
        say(each, indent=2, hang=2)
    if not odds.lines:
        _bars(odds.verdicts)
    for fate in odds.fates:
        who = f"{fate.name}, now {fate.now}" if fate.now else fate.name
        say(f"{who}: {fate}", hang=2)
        in_doubt = {text: p for text, p in fate.marks.items() if 0.005 < p < 0.995}
        _bars(in_doubt if list(fate.headlines) == [fate.now] else fate.headlines)
    if not (odds.lines or odds.verdicts or odds.fates):
        say("Nobody's health would change.")
    for each in odds.assumes:
        say(f"Assumed: {each}", "dim", hang=2)


def _bars(chances: Mapping[str, float]) -> None:
    """A long run of results is shown in bands."""
    labels, size = list(chances), -(-len(chances) // MOST_ROWS) or 1
    bands = [labels[at : at + size] for at in range(0, len(labels), size)]
    summed = {
        " to ".join(dict.fromkeys((band[0], band[-1]))): sum(chances[each] for each in band)
        for band in bands
    }
    table([(label, percent(p), bar(p)) for label, p in summed.items()], right={1}, indent=2)


def pose(question: Question) -> None:
    """A choice, with what each option risks. A roll needs no more than its prompt."""
    if isinstance(question.need, Choice):
        say(question.need.question, "bold")
    rows = [
        (Styled(each.option, "bold"), Styled("advised" if each.advised else "", "green"), str(each))
        for each in risks(question, PATIENCE)
    ]
    table(rows, indent=2)
