"""`hitdice findings`: the authors' open questions, answered by the lab's own commands."""

from pathlib import Path

from hitdice.cli.help_text import explain
from hitdice.cli.lab.findings import deadliest, luxury, medic, parley, spending
from hitdice.cli.lab.findings.page import HEAD, page
from hitdice.cli.lab.findings.runner import FindingRunner
from hitdice.cli.lab.output import save, watching
from hitdice.cli.registry import LAB_COMMANDS
from hitdice.cli.terminal import say
from hitdice.engine import limits
from hitdice.errors import Refused
from hitdice.formats.results import View, render
from hitdice.formats.text import read_text
from hitdice.forms.scalars import read_path
from hitdice.forms.words import read_words
from hitdice.rules.core import Field

TRIALS = 5_000
QUESTIONS = (medic, parley, spending, luxury, deadliest)
_OPTIONS = {
    each.name: each
    for each in (
        Field("folder", "text", "Where findings.md and its charts go.", default="docs"),
        Field(
            "trials", "number", "For each simulation.", default=TRIALS, least=2, most=limits.TRIALS
        ),
    )
}


def run(words: list[str], helping: bool) -> None:
    if helping:
        say(LAB_COMMANDS["findings"] + "\n")
        return explain("hitdice findings", None, _OPTIONS, ["hitdice findings --folder notes"])
    given = read_words(words, {}, _OPTIONS, "findings")
    told = {n: e.read(given[n]) if n in given else e.default for n, e in _OPTIONS.items()}
    path = read_path(told["folder"]) / "findings.md"
    if path.exists() and not read_text(path).startswith(HEAD):
        raise Refused(f"{path} was not written by this command; move it, or name another --folder.")
    charts = path.with_suffix("")
    charts.mkdir(parents=True, exist_ok=True)
    found = []
    files: dict[Path, bytes] = {}
    with watching() as progress:
        for done, question in enumerate(QUESTIONS):
            runner = FindingRunner(
                told["trials"], progress, f"Question {done + 1} of {len(QUESTIONS)}"
            )
            found.append((question.find(runner), runner.commands))
            files |= {charts / name: render(e, "svg", View()) for name, e in runner.charts.items()}
    # Only now, so that stopping early leaves the old page and its charts in step.
    for file, contents in (files | {path: page(found).encode()}).items():
        save(file, contents)
    for finding, _ in found:
        say(f"\n{finding.question}", "bold")
        say(finding.answer)
    return None
