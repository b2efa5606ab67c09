"""OLOG's odds, against sums worked out from the rules alone."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb

import pytest

from hitdice.engine.solve_options import SolveOptions
from hitdice.errors import Refused
from hitdice.solvers.questions import questions


def asked(name, **args):
    typed = {key: str(value) for key, value in args.items() if value not in ("", None)}
    answer = questions()[name].ask(SolveOptions(fractions=True), typed)
    outcomes = {label: each.value for label, each in answer.outcomes.items() if each.value}
    return outcomes, {label: each.value for label, each in answer.means.items()}


def healed(hp, base, strain, amount):
    return min(base, hp + amount - strain), strain + 1 + (hp + amount - strain > base)


def first_aid(hp, base, strain, penalty, gentle):
    """The odds of each (HP, strain)."""
    again = gentle and strain <= 1
    if again and strain == 1 and hp < base:
        # A 1 changes nothing and is rolled again, so the other three faces share the odds.
        return tallied(healed(hp, base, 1, face) for face in (2, 3, 4))
    ends = Counter()
    for face in range(1, 5):
        after = healed(hp, base, strain, face - penalty)
        rest = {(after[0], strain) if gentle and face == 1 else after: 1}
        if again and face == 1 and after[0] < base:
            rest = first_aid(after[0], base, strain, penalty, gentle)
        ends.update({end: chance * Fraction(1, 4) for end, chance in rest.items()})
    return ends


def tallied(results):
    counts = Counter(results)
    return {result: Fraction(count, counts.total()) for result, count in counts.items()}


def assert_heals_as(found, ends):
    outcomes, means = found
    by_hp = Counter()
    for (hp, _), chance in ends.items():
        by_hp[str(hp)] += chance
    assert outcomes == by_hp
    assert means["hp"] == sum(hp * chance for (hp, _), chance in ends.items())
    assert means["strain"] == sum(strain * chance for (_, strain), chance in ends.items())


@pytest.mark.parametrize("medic", ["", "A", "B", "D"])
@pytest.mark.parametrize("own", ["no", "yes"])
def test_first_aid(medic, own):
    for hp, strain in product((0, 3, 6, 7, 8), (0, 1, 2, 4)):
        found = asked("first-aid", hp=hp, base=8, strain=strain, medic=medic, self=own)
        assert_heals_as(found, first_aid(hp, 8, strain, own == "yes" and not medic, medic > "A"))


def test_first_aid_on_someone_down():
    assert_heals_as(asked("first-aid", hp=-3, base=5, medic="B"), first_aid(-3, 5, 0, 0, True))
    with pytest.raises(Refused, match="cannot treat themselves"):
        asked("first-aid", hp=-3, base=5, self="yes")
    with pytest.raises(Refused, match="stops at base"):
        asked("first-aid", hp=6, base=5)


@pytest.mark.parametrize(("medic", "used"), [("", "1/2"), ("A", "1/4"), ("B", "1/3")])
def test_the_supplies_that_first_aid_uses(medic, used):
    assert asked("first-aid", hp=1, base=8, strain=1, medic=medic)[1]["supplies"] == Fraction(used)


@pytest.mark.parametrize(("hp", "strain"), [(3, 0), (6, 2), (0, 5)])
def test_cocktail(hp, strain):
    ends = tallied(healed(hp, 8, strain, face - 1) for face in range(1, 9))
    assert_heals_as(asked("cocktail", hp=hp, base=8, strain=strain), ends)


def passes(penalty, twice):
    faces = sum(face == 20 or (face > 1 and face - penalty >= 10) for face in range(1, 21))
    return Fraction(faces, 20) ** (1 + twice)


@pytest.mark.parametrize(("untrained", "awake"), list(product((False, True), repeat=2)))
@pytest.mark.parametrize(("strain", "failures"), [(0, 0), (2, 1), (15, 0), (0, 3)])
def test_surgery(strain, failures, untrained, awake):
    outcomes, means = asked(
        "surgery", strain=strain, failures=failures, untrained=untrained, no_anaesthetic=awake
    )
    cured = passes(4 * failures, untrained)
    assert outcomes == {"cured": cured, "not cured": 1 - cured}
    assert means["strain"] == strain + 5 + Fraction(5, 2) * awake
    assert means["permanent"] == 1 - passes(4 * failures + strain, untrained or awake)


def test_amputation_always_cures():
    outcomes, means = asked("surgery", amputate="yes", failures=1)
    assert (outcomes, means["permanent"]) == ({"cured": 1}, Fraction(13, 20))


def thrice(chance, times):
    return comb(3, times) * chance**times * (1 - chance) ** (3 - times)


@pytest.mark.parametrize("ally", [False, True])
@pytest.mark.parametrize(("below", "injuries"), [(1, 0), (4, 0), (6, 2), (12, 0)])
def test_dismemberment(below, injuries, ally):
    results = [face + below + injuries for face in range(1, 13)]
    dead = sum(
        thrice(Fraction(1, 6), own) * thrice(Fraction(11, 20) * ally, helped) / 12
        for result, own, helped in product(results, range(4), range(4))
        if result >= 11 and own + helped < 1 + max(0, result - 15)
    )
    outcomes, _ = asked("dismemberment", below=below, injuries=injuries, ally=ally)
    assert outcomes["dead"] == dead
    assert outcomes.get("injured", 0) == Fraction(sum(each < 11 for each in results), 12)


@pytest.mark.parametrize(("virtue", "plus"), [("", 4), ("Tenacity", 6)])
def test_base_hp_at_level_four(virtue, plus):
    totals = (max(a + b, c + d) + e + plus for a, b, c, d, e in product(range(1, 7), repeat=5))
    expected = tallied(str(min(20, total)) for total in totals)
    assert asked("base-hp", level=4, virtue=virtue)[0] == expected
