"""The odds questions of every rulebook."""

from functools import cache

from hitdice import rulebooks
from hitdice.rules.core.questions import QUESTIONS, Question


def questions() -> dict[str, Question]:
    """Every question, by name."""
    _load()
    return dict(sorted(QUESTIONS.items()))


@cache
def _load() -> None:
    rulebooks.modules_named("questions")
