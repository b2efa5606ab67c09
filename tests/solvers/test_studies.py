from contextlib import closing
from fractions import Fraction

import pytest
from msgspec.structs import replace
from worker_tasks import EagerPool

from hitdice.engine import parallel
from hitdice.engine.answer import Figure
from hitdice.engine.solve_options import no_progress
from hitdice.errors import Refused
from hitdice.forms.changes import read_change
from hitdice.lab import answering
from hitdice.lab.request import LabRequest
from hitdice.solvers import parallel_cases
from hitdice.solvers.studies import difference

BLOW = LabRequest("blow", {"damage": "d8"})


def compare(request, *alternatives):
    return answering.answer(replace(request, mode="compare", alternatives=alternatives))


def sweep(request, *axes, progress=no_progress):
    request = replace(request, mode="sweep", axes=tuple(map(read_change, axes)))
    return answering.answer(request, progress)


def test_a_difference_has_the_bounds_in_newcombes_paper():
    # Statistics in Medicine 17 (1998), example (a), method 10.
    gap = difference(Figure.seen(56, 70), Figure.seen(48, 80))
    assert gap.interval == pytest.approx((0.0524, 0.3339), abs=5e-5)


def test_an_outcome_that_one_variant_lacks_never_comes_up_there():
    found = compare(BLOW, "five-slots")
    assert found.difference("five-slots", "grazed").value == Fraction(1, 8)
    assert found.difference("five-slots", "critical").value == Fraction(-1, 8)


def test_an_alternative_takes_a_label_and_several_changes():
    found = compare(BLOW, "a dagger: five-slots; damage=d4")
    assert [*found.answers] == ["unchanged", "a dagger"]
    assert found.figure("a dagger", "serious").value == Fraction(1, 4)


def test_compared_simulations_are_independent():
    found = compare(LabRequest("dice", {"roll": "d100"}, trials=50), "roll=1d100")
    assert found.difference("roll=1d100", "total").value != 0


@pytest.mark.parametrize(
    ("axis", "means"),
    [
        ("roll=1..3d6", [3.5, 7, 10.5]),
        ("roll=d6+0..4:2", [3.5, 5.5, 7.5]),
        ("roll=d4, d8", [2.5, 4.5]),
        ("roll=-1..1", [-1, 0, 1]),
    ],
)
def test_an_axis_is_a_range_or_a_list(axis, means):
    found = sweep(LabRequest("dice"), axis)
    assert [each.means["total"].value for each in found.answers.values()] == means


def test_options_hold_ranges_and_lists():
    found = sweep(LabRequest("blow", {"damage": "d4,d6", "spend": "0..1"}))
    assert [*found.answers] == [("d4", "0"), ("d4", "1"), ("d6", "0"), ("d6", "1")]
    assert found.figure(("d6", "0"), "critical").value == Fraction(1, 2)


@pytest.mark.parametrize(
    ("over", "said"),
    [
        ([], "one or two axes"),
        (["spend=1..2", "con=3..4", "hit-die=d4,d6"], "one or two axes"),
        (["spend=3..1"], "is empty"),
        (["spend=0..999999999"], "at most 2,500"),
        (["spend=0..99", "con=1..99"], "at most 2,500"),
        (["spend=0..1", "Spend=2,3"], "swept twice"),
        (["spend=99..101"], "With spend=101"),
        (["spnd=0..1"], "did you mean spend"),
    ],
)
def test_a_bad_sweep_is_refused_before_any_work(over, said):
    with pytest.raises(Refused, match=said):
        sweep(BLOW, *over, progress=lambda *_: pytest.fail("work began"))


def test_a_misspelt_measure_is_refused_after_one_case():
    doing = []
    with pytest.raises(Refused, match="did you mean critical"):
        request = replace(BLOW, show="critcal")
        sweep(request, "spend=0..6", progress=lambda words, share: doing.append(words))
    assert {each.partition(":")[0] for each in doing} == {"spend 0"}


def test_cases_done_by_a_worker_have_the_same_answers(monkeypatch):
    ask, over, here = replace(BLOW, trials=50), "spend=0..3", set()
    alone = sweep(ask, over)
    monkeypatch.setattr(parallel_cases, "_SHARE_AFTER", -1)
    with closing(EagerPool(1)) as pool:
        monkeypatch.setattr(parallel, "_pool", pool)
        assert sweep(ask, over, progress=lambda doing, _: here.add(doing.split(":")[0])) == alone
    assert here == {"spend 0"}
