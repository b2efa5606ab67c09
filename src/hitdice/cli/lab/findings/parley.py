"""How long can a parley drag on, and what does the band that the post misprints change?"""

from itertools import accumulate

from msgspec.structs import replace

from hitdice.cli.lab.findings.page import Finding, table
from hitdice.cli.lab.findings.runner import FindingRunner
from hitdice.engine.answer import Answer, Figure
from hitdice.formats.results.figures import roughly, words
from hitdice.solvers.studies import Axis, Sweep

RESISTANCE, SPEAKER, LISTENER = "5", "13", "11"
READINGS = {"no": "from 7 (our ruling)", "yes": "from 5 (as printed)"}
_LONG = "more than 10 rounds"


def find(runner: FindingRunner) -> Finding:
    scores = f"--resistance {RESISTANCE} --speaker 3..18 --listener 3..18"
    ruled = runner.run(Sweep, f"sweep parley {scores} --show rounds")
    printed = runner.run(Sweep, f"sweep parley {scores} --set as_printed=yes")
    bands = runner.run(
        Sweep,
        f"sweep parley --speaker {SPEAKER} --listener {LISTENER} --over resistance=1..9 "
        "--over as_printed=no,yes --show persuaded,rounds",
    )
    usual, misprinted = (each.answers[SPEAKER, LISTENER] for each in (ruled, printed))
    pair, longest = max(ruled.answers.items(), key=lambda each: each[1].means["rounds"].value)
    drops = {at: _won(e).value - _won(printed.answers[at]).value for at, e in ruled.answers.items()}
    worst = max(drops, key=drops.__getitem__)
    gaps = {
        at: _won(bands.answers[at, "no"]).value - _won(bands.answers[at, "yes"]).value
        for at in bands.axes[0].values
    }
    answer = (
        f"At resistance {RESISTANCE}, a speaker of {SPEAKER} against {LISTENER} takes "
        f"{roughly(usual.means['rounds'])} rounds on average, and {roughly(usual.chances[_LONG])} "
        f"of such parleys take {_LONG}. The misprint takes that speaker's chance from "
        f"{roughly(_won(usual))} to {roughly(_won(misprinted))}."
    )
    body = [
        f"Half of those parleys are over in {_within(usual, 0.5)} rounds, and one in a hundred "
        f"outlasts {_within(usual, 0.99)}. Of all {len(ruled.answers)} pairs of scores at that "
        f"resistance, the slowest is {pair[0]} against {pair[1]}: "
        f"{roughly(longest.means['rounds'])} rounds on average, and one in a hundred outlasts "
        f"{_within(longest, 0.99)}.",
        runner.chart("parley-rounds", replace(ruled, title="How many rounds a parley takes")),
        "The post prints the band in which resistance drifts upward as 5–9, which overlaps the "
        f"band before it. We read it as 7–9. For {SPEAKER} against {LISTENER}:",
        table(
            ("resistance", "persuaded", "as printed", "mean rounds", "as printed"),
            (
                (at, *(bands.answers[at, e].headlines[m] for m in bands.measures for e in READINGS))
                for at in gaps
            ),
        ),
        f"The readings differ most at resistance {max(gaps, key=gaps.__getitem__)}. At "
        f"{RESISTANCE}, the printed band lowers the speaker's chance by a point or more for "
        f"{sum(each >= 0.01 for each in drops.values())} of the {len(drops)} pairs, and raises it "
        f"for {sum(each < -1e-12 for each in drops.values()) or 'none'}. It costs most with "
        f"{worst[0]} against {worst[1]}: {words(_won(ruled.answers[worst]))} becomes "
        f"{words(_won(printed.answers[worst]))}.",
        runner.chart("parley-band", _named(bands)),
    ]
    rests_on = "No supplied number: these are the author's rules, without tactics."
    question = "How long does a parley drag on, and what does the misprinted band change?"
    return Finding(question, answer, body, rests_on)


def _won(answer: Answer) -> Figure:
    return answer.outcomes["persuaded"]


def _within(answer: Answer, share: float) -> int:
    """The rounds by which so many parleys are over."""
    lengths = answer.series[0].points
    over = accumulate(each.value for each in lengths.values())
    return next(rounds for rounds, each in zip(lengths, over, strict=True) if each >= share)


def _named(bands: Sweep) -> Sweep:
    return replace(
        bands,
        title=f"The misprinted band, for a speaker of {SPEAKER} against {LISTENER}",
        axes=(bands.axes[0], Axis("upward drift", tuple(READINGS.values()))),
        answers={(at, READINGS[key]): each for (at, key), each in bands.answers.items()},
    )
