"""Numbers and tables in words, for the story and the rulebooks' references."""

from collections.abc import Iterable, Mapping

from hitdice.rules.core.shipped import is_shipped

SUPPLIED = 'Numbers that the authors do not give are supplied; "hitdice rules" marks them.'


class Bookkeeping(str):
    """A line of the story that keeps count, and that a play report can do without."""


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def with_note(text: object, note: object) -> str:
    """`text (note)`, or the text alone if there is no note."""
    return f"{text} ({note})" if note else str(text)


def summary_of(rule: type) -> str:
    """The first line of its docstring. A GM's own is marked, so as not to pass for a book's."""
    line = (rule.__doc__ or "").strip().partition("\n")[0]
    return line if is_shipped(rule) else f"**Your own rule.** {line}"


def percent(chance: float) -> str:
    """Never 0% or 100% for what may go either way."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-12 else f"{chance:.0%}"


def markdown_table(headings: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    titles = list(headings)
    lines = [titles, ["---"] * len(titles), *([str(cell) for cell in row] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def banded(bands: Mapping[int, object]) -> str:
    """`3: −3; 4–5: −2; 6+: 0`."""
    starts, parts = sorted(bands), []
    for at, start in enumerate(starts):
        value, end = bands[start], starts[at + 1] - 1 if start != starts[-1] else None
        reach = f"{start}+" if end is None else f"{start}–{end}" if end > start else str(start)
        parts.append(f"{reach}: {signed(value) if isinstance(value, int) else value}")
    return "; ".join(parts)
