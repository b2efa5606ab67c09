"""Where a finding is worked out. It runs commands as typed, so that a reader can run them too."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from hitdice.cli.lab.commands import read_request
from hitdice.engine.answer import Answer
from hitdice.engine.solve_options import Progress
from hitdice.formats.results import Result
from hitdice.forms.words import split_line
from hitdice.lab.answering import answer
from hitdice.solvers.studies import Axis, Comparison, Sweep

R = TypeVar("R", bound=Result)
DUNGEONS = {"1": "warren", "3": "crypt", "6": "deeps"}
"""The ready-made dungeon for each level of the ready-made party."""
Variations = Mapping[str, Sequence[str]]
"""By name, some changes to numbers that are ours and not an author's."""
AS_SUPPLIED = "as supplied"
_FEWER = 2
_OWN_DUNGEON = "Each level has a dungeon of its own."


class FindingRunner:
    def __init__(self, trials: int, progress: Progress, label: str) -> None:
        self.trials = trials
        self.commands: list[str] = []
        self.charts: dict[str, Result] = {}
        self._progress, self._label = progress, label

    def run(self, kind: type[R], line: str) -> R:
        self.commands.append(f"hitdice {line}")
        return self._answer(kind, line)

    def varied(self, kind: type[R], line: str, variations: Variations) -> dict[str, R]:
        """The same command with each variation's changes, and fewer trials."""
        line += f" --trials {max(2, self.trials // _FEWER)}"
        self.commands.append(f"hitdice {line}  # and --set for each change of a variation")
        found = {}
        for name, changes in variations.items():
            found[name] = self._answer(kind, " --set ".join([line, *changes]))
        return found

    def _answer(self, kind: type[R], line: str) -> R:
        command, *words = split_line(line)
        request, _ = read_request(command, words)
        result = answer(request, self._report)
        assert isinstance(result, kind)
        return result

    def _report(self, doing: str, share: float | None) -> None:
        self._progress(f"{self._label}, step {len(self.commands)}: {doing}", share)

    def chart(self, name: str, result: Result) -> str:
        """Markdown that shows it."""
        self.charts[f"{name}.svg"] = result
        return f"![{result.title}](findings/{name}.svg)"


def by_level(title: str, cases: str, found: Mapping[str, Comparison], show: Sequence[str]) -> Sweep:
    """Like comparisons, one for each level, as one chart."""
    names = tuple(next(iter(found.values())).answers)
    answers: dict[tuple[str, ...], Answer] = {
        (level, name): each.answers[name].noting(_OWN_DUNGEON)
        for level, each in found.items()
        for name in names
    }
    axes = Axis("party level", tuple(found)), Axis(cases, names)
    return Sweep(title, axes, answers, tuple(show), chosen=True)
