"""The warning that leads any result whose creatures have something that is kept only as text."""

from hitdice.engine.answer import Answer
from hitdice.solvers.studies import Comparison, Sweep

_LONGEST = 480
_LONGEST_ITEM = 160
_SHORTEST_ITEM = 40


def left_out(result: Answer | Comparison | Sweep) -> tuple[str, ...]:
    """What any of its cases leaves out, in full."""
    answers = [result] if isinstance(result, Answer) else result.answers.values()
    return tuple(dict.fromkeys(item for each in answers for item in each.left_out))


def warning(result: Answer | Comparison | Sweep) -> str:
    """One line, or nothing. The more creatures it names, the less it says of each."""
    if not (items := left_out(result)):
        return ""
    room = min(max(_LONGEST // len(items), _SHORTEST_ITEM), _LONGEST_ITEM)
    return "Left out of these odds: " + " ".join(_shortened(each, room) for each in items)


def _shortened(item: str, room: int) -> str:
    text = " ".join(item.split()).rstrip(".")
    return f"{text}." if len(text) <= room else f"{text[:room].rstrip()}…"
