"""Ostravia's odds questions, against closed forms."""

from fractions import Fraction

import pytest

from hitdice.engine.solve_options import SolveOptions
from hitdice.errors import Refused
from hitdice.solvers.questions import questions


def asked(name, **args):
    answer = questions()[name].ask(
        SolveOptions(fractions=True), {k: str(v) for k, v in args.items()}
    )
    return {label: each.value for label, each in (answer.outcomes | answer.means).items()}


def fails(need):
    return Fraction(min(20, max(0, need - 1)), 20)


@pytest.mark.parametrize(("con", "toughness"), [(6, 0), (12, 4), (18, 10)])
def test_concussion(con, toughness):
    # Avoiding it and each waking test need the same number.
    misses = [fails(10 + damage - toughness) for damage in range(1, 7)]
    found = asked("concussion", damage="d6", con=con)
    assert found["unharmed"] == sum(1 - q for q in misses) / 6
    assert found["wakes"] == sum(q - q**4 for q in misses) / 6
    assert found["brain injury"] == sum(q**4 - q**7 for q in misses) / 6
    assert found["dead"] == sum(q**7 for q in misses) / 6
    assert found["Int lost"] == found["brain injury"] * Fraction(5, 2)
    assert found["minutes unconscious"] == sum(10 * q**n for q in misses for n in range(1, 7)) / 6


@pytest.mark.parametrize(
    ("args", "dead"),
    [
        ({}, fails(12) ** 6),
        ({"after": 1}, fails(12) ** 5),
        ({"after": 51}, 1),
        ({"trained": "yes", "int": 16}, fails(5) ** 6),
        ({"self": "yes"}, 1),
        ({"self": "yes", "bandages": 3, "styptic": 1}, fails(18) * fails(20) ** 2),
    ],
)
def test_bleeding(args, dead):
    assert asked("bleeding", **args)["dead"] == dead


def test_bandages_are_used_only_while_the_bleeding_lasts():
    assert asked("bleeding", bandages=2)["bandages used"] == 1 + fails(10)
    with pytest.raises(Refused, match="60 minutes"):
        asked("bleeding", after=60)


@pytest.mark.parametrize(
    ("wound", "con", "traits", "bonus"),
    [("none", 8, 0, 0), ("ordinary", 10, 0, -4), ("debris", 8, 0, -12), ("debris", 14, -7, -13)],
)
def test_infection(wound, con, traits, bonus):
    totals = [face + bonus for face in range(1, 21)]
    fever = Fraction(sum(-9 <= total <= 0 for total in totals), 20)
    q = fails(15 - (con - 8))
    third_failure_first = q**3 * (1 + 3 * (1 - q) + 6 * (1 - q) ** 2)
    found = asked("infection", wound=wound, con=con, traits=traits)
    assert found["quick death"] == Fraction(sum(total <= -10 for total in totals), 20)
    assert found["dies of fever"] == fever * third_failure_first
    assert found["recovers"] == fever * (1 - third_failure_first)
