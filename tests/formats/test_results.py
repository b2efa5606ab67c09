import csv
import io
import re
import struct
from fractions import Fraction
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from hitdice.engine.answer import Answer, Figure, ResultTable
from hitdice.engine.solve_options import SolveOptions
from hitdice.formats.results import View, as_json, charts, render, report
from hitdice.formats.results.figures import alike, change, words
from hitdice.formats.setting_help import setting_helps
from hitdice.lab import answering
from hitdice.lab.request import LabRequest
from hitdice.solvers.studies import Comparison, compare

HOSTILE = '=HYPERLINK("x") | <script>*a*'


def chance(value):
    return Figure(value, chance=True)


def dice(roll, **how):
    return answering.answer(LabRequest("dice", {"roll": roll}, **how))


def texts(svg):
    nodes = ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")
    return [" ".join(each.itertext()) for each in nodes]


@pytest.mark.parametrize(
    ("figure", "said"),
    [
        (chance(Fraction(1, 3)), "33.33%"),
        (chance(0), "never"),
        (chance(1), "100%"),
        (chance(3e-5), "0.0030%"),
        (chance(1e-9), "<0.0001%"),
        (chance(1 - Fraction(1, 10**30)), ">99.9999%"),
        (Figure.seen(0, 100_000), "<0.004%"),
        (Figure.seen(100, 100), ">96.3%"),
        (Figure.seen(5_000, 10_000), "50.0% ±1.0"),
        (Figure(-1234.5), "−1,234.50"),
        (Figure(0.0, (0.0, 0.0)), "none seen"),
        (Figure(1.3612, (1.345, 1.377)), "1.36 ±0.02"),
    ],
)
def test_a_figure_in_words(figure, said):
    assert words(figure) == said


@given(st.integers(1, 10**8).flatmap(lambda n: st.tuples(st.integers(0, min(n, 9)), st.just(n))))
def test_a_simulated_chance_is_never_shown_as_certain(seen):
    count, trials = seen
    for figure in Figure.seen(count, trials), Figure.seen(trials - count, trials):
        for shown in words(figure), alike([figure, Figure.seen(5, 10)])[0][0]:
            number = float(shown.partition("%")[0].lstrip("<>"))
            if shown[0] == "<":
                assert number >= 100 * figure.interval[1] - 1e-6
            elif shown[0] == ">":
                assert number <= 100 * figure.interval[0] + 1e-6
            else:
                assert 0 < number < 100


def test_a_difference_has_a_sign_and_a_unit():
    assert change(Figure(-0.125, (-0.14, -0.11), chance=True)) == "−12.5 ±1.5 pts"
    assert [change(Figure(0.5)), change(chance(0))] == ["+0.50", "same"]


def test_running_totals():
    told = as_json(dice("2d6"), View("at least")) | as_json(dice("2d6"), View("at most"))
    assert (told["at_least"]["10"], told["at_most"]["3"]) == pytest.approx((6 / 36, 3 / 36))


@pytest.mark.parametrize("roll", ["1d1000", "1d200*3"])
def test_a_long_table_is_banded_evenly(roll):
    rows = report(dice(roll), View()).tables[0].rows
    assert 15 < len(rows) < 45
    assert sum(each.value for _, each in rows) == 1
    assert len({each.value for _, each in rows[1:-1]}) == 1
    assert len(report(dice(roll), View(every_row=True)).tables[0].rows) >= 200


def test_what_exploding_dice_cut_off_is_stated_and_not_ruled_out():
    answer = answering.answer(LabRequest("blow", {"damage": "d2!", "spend": "90", "hit-die": "d2"}))
    told = report(answer, View())
    assert words(dict(told.tables[0].rows)["critical"]) == "<0.0001%"
    assert any("cut off" in each for each in told.notes)


def test_an_exact_answer_with_a_simulated_part_says_so():
    answer = Answer(title="", outcomes={"a": chance(1)}, means={"days": Figure(2, (1, 3))})
    assert as_json(answer, View())["mean_intervals"] == {"days": [1, 3]}
    assert report(answer, View()).notes[0] != "Exact."


def test_a_mean_that_only_one_case_has_waits_to_be_asked_for():
    def case(**means):
        figures = {name: Figure(each) for name, each in means.items()}
        return lambda how: Answer(title="", outcomes={"won": chance(1)}, means=figures)

    cases = {"a": case(deaths=1, strain=2, maimed=0), "b": case(deaths=2, maimed=0)}

    def rows(view, show=()):
        return [
            row[0] for row in report(compare("", cases, SolveOptions(), show), view).tables[0].rows
        ]

    assert rows(View()) == ["won", "mean deaths"]
    assert rows(View(every_row=True)) == ["won", "mean deaths", "mean strain"]
    assert rows(View(), ["mean strain"]) == ["mean strain"]


@pytest.fixture(params=["answer", "comparison"])
def hostile(request):
    answer = Answer(
        title=HOSTILE,
        outcomes={HOSTILE: chance(0.25), "other": chance(0.75)},
        notes=(HOSTILE,),
        tables=(ResultTable(HOSTILE, ("who", "dies"), ((HOSTILE, chance(0.5)),)),),
    )
    if request.param == "answer":
        return answer
    return Comparison(HOSTILE, {HOSTILE: answer, "@b": answer}, (HOSTILE, "other"))


def test_no_text_in_csv_is_a_formula(hostile):
    text = render(hostile, "csv", View()).decode("utf-8-sig")
    cells = [cell for row in csv.reader(io.StringIO(text)) for cell in row]
    assert f"'{HOSTILE}" in cells
    assert not [each for each in cells if each.startswith(("=", "@", "+"))]


def test_text_in_markdown_stays_text(hostile):
    html = MarkdownIt().enable("table").render(render(hostile, "markdown", View()).decode())
    assert "<td>=HYPERLINK(&quot;x&quot;) | &lt;script&gt;*a*</td>" in html
    assert "<script>" not in html and "<em>" not in html


def test_text_in_a_chart_stays_text(hostile):
    assert HOSTILE in texts(render(hostile, "svg", View()))


@pytest.mark.parametrize(
    ("mode", "args", "more", "labels"),
    [
        ("odds", {"damage": "d6"}, [], {"Wound", "Chance", "50.00%"}),
        ("compare", {"damage": "d6"}, ["five-slots"], {"Chance", "grazed"}),
        ("sweep", {"damage": "d6", "spend": "0..3"}, [], {"Spend", "Chance", "light"}),
        (
            "sweep",
            {"damage": "d6", "spend": "0..1", "con": "3..12"},
            [],
            {"Spend", "Con"},
        ),
    ],
)
def test_a_chart_has_a_title_labelled_axes_and_a_caption(mode, args, more, labels):
    result = answering.answer(LabRequest("blow", args, mode=mode, alternatives=tuple(more)))
    said = texts(render(result, "svg", View()))
    assert labels <= {*said}
    assert result.title in " ".join(said)
    assert any(each.startswith("Exact.") for each in said)


def test_a_png_is_wide_enough_for_a_blog():
    png = render(dice("2d6"), "png", View())
    assert png.startswith(b"\x89PNG") and struct.unpack(">I", png[16:20])[0] >= 1200


def test_shares_are_keyed_in_the_order_of_their_outcomes():
    request = LabRequest("blow", {"damage": "d8"}, mode="compare", health="classic,wounds")
    states = ["unhurt", "hurt", "down", "dead"]
    assert [
        e for e in texts(render(answering.answer(request), "svg", View())) if e in states
    ] == states


def test_totals_that_cannot_be_rolled_are_left_blank():
    """Of the 200 totals at the top of d100 × d100, only 9,801, 9,900 and 10,000 can come up."""
    (path,) = re.findall(r' d="([^"]+)', render(dice("d100*d100"), "svg", View()).decode())
    places = sorted(map(int, re.findall(r"M(\d+)", path)))
    assert sum(each > places[-1] - 0.0199 * (places[-1] - places[0]) for each in places) <= 3


def test_a_caption_is_two_lines_and_a_note_goes_with_its_measure():
    def told(show):
        request = LabRequest("fight", {"scenario": "ambush"}, mode="compare", trials=20, show=show)
        result = answering.answer(request)
        assert len(charts.caption(result)) <= 2
        return " ".join(report(result, View()).notes)

    assert "Days to recover" in told("days to recover")
    assert "Days to recover" not in told("party")


def test_every_setting_is_explained():
    assert [key for key, text in setting_helps().items() if not text] == []


def test_one_cases_thin_tail_does_not_set_the_scale_of_a_chart():
    # Under wounds, one in twenty takes weeks. Under classic, hardly anyone takes ten days.
    args = {"damage": "2d6", "level": "3"}
    request = LabRequest("recovery", args, mode="compare", health="classic,wounds")
    said = texts(render(answering.answer(request), "svg", View()))
    assert 8 <= max(int(each) for each in said if each.isdecimal()) <= 20
