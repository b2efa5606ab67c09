"""`hitdice findings`: the authors' open questions, answered by the lab's own commands."""

from pathlib import Path

from hitdice.campaign.orders import read_words
from hitdice.cli.helping import explain
from hitdice.cli.lab import COMMANDS
from hitdice.cli.lab.findings import deadliest, luxury, medic, parley, spending
from hitdice.cli.lab.findings.bench import Bench
from hitdice.cli.lab.findings.page import HEAD, page
from hitdice.cli.lab.output import save, watching
from hitdice.cli.screen import say
from hitdice.engine import limits
from hitdice.errors import Refused
from hitdice.formats.results import View, render
from hitdice.formats.text import read_text
from hitdice.rules.core import Field, by_the_book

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
        say(COMMANDS["findings"] + "\n")
        return explain("hitdice findings", None, _OPTIONS, ["hitdice findings --folder notes"])
    given, rules = read_words(words, {}, _OPTIONS, "findings"), by_the_book("classic")
    told = {
        n: e.read(given[n], rules, None) if n in given else e.default for n, e in _OPTIONS.items()
    }
    path = Path(told["folder"]).expanduser() / "findings.md"
    if path.exists() and not read_text(path).startswith(HEAD):
        raise Refused(f"{path} was not written by this command; move it, or name another --folder.")
    charts = path.with_suffix("")
    charts.mkdir(parents=True, exist_ok=True)
    found = []
    files: dict[Path, bytes] = {}
    with watching() as progress:
        for done, question in enumerate(QUESTIONS):
            bench = Bench(told["trials"], progress, f"Question {done + 1} of {len(QUESTIONS)}")
            found.append((question.find(bench), bench.commands))
            files |= {charts / name: render(e, "svg", View()) for name, e in bench.charts.items()}
    # Only now, so that stopping early leaves the old page and its charts in step.
    for file, contents in (files | {path: page(found).encode()}).items():
        save(file, contents)
    for finding, _ in found:
        say(f"\n{finding.question}", "bold")
        say(finding.answer)
    return None
