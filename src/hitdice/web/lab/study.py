"""What a lab address asks for. Its own options begin with `_`, as no question's can."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from msgspec import Struct

from hitdice import home
from hitdice.engine import limits
from hitdice.engine.solve_options import Progress, SolveOptions
from hitdice.errors import Refused
from hitdice.formats import lab_studies
from hitdice.formats.lab_request import LabRequest
from hitdice.formats.results import Result, View
from hitdice.formats.scenario.building import HEALTH
from hitdice.forms.changes import Change
from hitdice.names import look_up
from hitdice.rules.core import Field, World

Given = Mapping[str, str]
MODES = {"odds": "Odds", "compare": "Compare", "sweep": "Sweep"}
ROWS = {"_set": 6, "_with": 4, "_over": 2}
"""Lists of changes, as `_set1=KEY&_set1_to=VALUE`, and the rows that each has."""
TRIALS = Field(
    "_trials", "number", "Blank is exact, where that can be done.", least=1, most=limits.TRIALS
)
SEED = Field("_seed", "number", "The same seed gives the same trials.", default=1, least=0)
_RUNNING: dict[str, Literal["at least", "at most"]] = {"at-least": "at least", "at-most": "at most"}


class Study(Struct, frozen=True):
    """Everything that decides an answer, so that equal studies need only one."""

    mode: str
    question: str
    args: tuple[Change, ...] = ()
    changes: tuple[Change, ...] = ()
    text: str = ""
    world: World | None = None
    healths: tuple[str, ...] = ()
    varied: tuple[str, ...] = ()
    """The alternatives of a comparison, or the axes of a sweep."""
    trials: int | None = None
    seed: int = 1
    fractions: bool = False
    files: tuple[tuple[str, int, int], ...] = ()
    """The user's variants and scenarios, as they were when it was asked."""

    def result(self, progress: Progress) -> Result:
        world = self.world
        ask = LabRequest(
            self.question,
            dict(self.args),
            self.changes,
            text=self.text,
            campaign=None if world is None else lambda: world,
            paths=False,
        )
        solving = SolveOptions(
            fractions=self.fractions, trials=self.trials, seed=self.seed, progress=progress
        )
        if self.mode == "compare":
            return lab_studies.compare(ask, solving, self.healths, self.varied)
        if self.mode == "sweep":
            return lab_studies.sweep(ask, solving, self.varied)
        return lab_studies.odds(ask, solving)


class Look(Struct, frozen=True):
    """How an answer is shown."""

    view: View
    show: tuple[str, ...]
    title: str


class Subject(NamedTuple):
    """What a question's own part of the form says."""

    args: tuple[Change, ...]
    changes: tuple[Change, ...] = ()
    text: str = ""
    world: World | None = None
    readings: tuple[str, ...] = ()
    """How pasted stat lines were read."""


def read_study(mode: str, question: str, subject: Subject, given: Given) -> Study:
    healths = listed(given.get("_health", ""))
    rows = {"compare": "_with", "sweep": "_over"}.get(mode)
    varied = tuple(f"{key}={text}" for key, text in _rows(rows, given)) if rows else ()
    if mode == "sweep" and not varied:
        raise Refused("Say what to sweep, and over which values.")
    if mode == "compare" and not varied and len(healths) < 2:
        raise Refused("Tick two or more sets of rules, or give a change to try.")
    across = mode == "compare"
    fixed = () if across else tuple((HEALTH, each) for each in healths[:1])
    trials, seed = (_number(each, given) for each in (TRIALS, SEED))
    fractions = mode == "odds" and bool(given.get("_fractions"))
    if fractions and trials:
        raise Refused("A simulation has no exact fractions; empty Trials, or untick fractions.")
    return Study(
        mode,
        question,
        subject.args,
        (*fixed, *subject.changes, *_rows("_set", given)),
        subject.text,
        subject.world,
        healths if across else (),
        varied,
        trials,
        1 if seed is None else seed,
        fractions,
        _own_files(),
    )


def read_look(study: Study, given: Given) -> Look:
    way = given.get("_running")
    view = View(look_up("way to add up", way, _RUNNING) if way else "", study.fractions)
    return Look(view, listed(given.get("_show", "")), given.get("_title", "").strip()[:200])


def listed(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.split(","))))


def _number(field: Field, given: Given) -> int | None:
    if not (text := given.get(field.name, "").strip()):
        return None
    try:
        return int(field.read(text))
    except Refused as refusal:
        raise Refused(str(refusal).removeprefix("_").capitalize()) from None


def _rows(name: str, given: Given) -> list[Change]:
    changes = []
    for row in range(1, ROWS[name] + 1):
        key, text = (given.get(f"{name}{row}{end}", "").strip() for end in ("", "_to"))
        if bool(key) != bool(text):
            raise Refused(f"Give {key} a value." if key else f"Say what is to be {text}.")
        if key:
            changes.append((key, text))
    return changes


def _own_files() -> tuple[tuple[str, int, int], ...]:
    found = (e for name in ("variants", "scenarios") for e in sorted(home.folder(name).glob("*")))
    return tuple((e.name, e.stat().st_mtime_ns, e.stat().st_size) for e in found if e.is_file())
