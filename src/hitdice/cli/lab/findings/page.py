"""The findings as one Markdown page, and the turns of phrase that they share."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from textwrap import fill
from typing import NamedTuple

from hitdice.engine.answer import Cell, Figure, ResultTable
from hitdice.formats.results.figures import roughly
from hitdice.formats.results.markdown import result_table
from hitdice.solvers.studies import difference

HEAD = "# Findings\n\n`hitdice findings` writes this page"
_INTRODUCTION = """ and its charts. Every figure comes from the same rule
functions that the table plays, by the commands under each answer.
A figure with ± is simulated, and that is its 95% margin; any other is exact. A
**supplied** number is one that the rule's author does not give: it is our default, and
[a variant](variants.md) can change it. A verdict in bold holds under each of the variations of
those numbers that it lists, or says where it does not."""


class Finding(NamedTuple):
    question: str
    answer: str
    """In a sentence or two."""
    body: Sequence[str]
    """Paragraphs, tables and charts, in Markdown."""
    rests_on: str


def page(found: Sequence[tuple[Finding, Sequence[str]]]) -> str:
    """Each finding comes with the commands that it ran."""
    parts = (HEAD + _INTRODUCTION).split("\n\n")
    for finding, commands in found:
        parts += [f"## {finding.question}", f"**{finding.answer}**", *filter(None, finding.body)]
        parts += [f"*What it rests on.* {finding.rests_on}", "\n".join(["```", *commands, "```"])]
    return "\n\n".join(map(_wrapped, parts)) + "\n"


def _wrapped(part: str) -> str:
    if part.startswith(("#", "|", "!", "`")):
        return part
    return fill(part, 100, break_on_hyphens=False, break_long_words=False)


def table(columns: Iterable[str], rows: Iterable[Iterable[Cell]]) -> str:
    return result_table(ResultTable("", tuple(columns), tuple(map(tuple, rows))))


def series(items: Iterable[object], last_word: str = "and") -> str:
    """`a, b and c`."""
    *firsts, last = map(str, items)
    return f" {last_word} ".join(filter(None, [", ".join(firsts), last]))


def levels(which: Sequence[str]) -> str:
    return f"{'levels' if len(which) > 1 else 'level'} {series(which)}"


def lean(one: Figure, other: Figure) -> int:
    """1 if `one` is clearly the greater, -1 if `other` is, and 0 if the margin covers the gap."""
    low, high = difference(one, other).bounds
    return (low > 1e-9) - (high < -1e-9)


def highest(figures: Mapping[str, Figure], sign: int = 1) -> list[str]:
    """The highest, or with -1 the lowest, and then any that cannot be told from it."""
    first, *rest = sorted(figures, key=lambda name: -sign * figures[name].value)
    return [first, *(each for each in rest if not lean(figures[first], figures[each]))]


def span(figures: Iterable[Figure], spell: Callable[[Figure], str] = roughly) -> str:
    """`lowest to highest`."""
    low, *_, high = sorted([*figures] * 2, key=lambda each: each.value)
    return " to ".join(dict.fromkeys(map(spell, (low, high))))


def listing(variations: Mapping[str, Sequence[str]]) -> str:
    rows = ((name, ", ".join(changes)) for name, changes in variations.items())
    return table(("variation", "its changes"), rows)
