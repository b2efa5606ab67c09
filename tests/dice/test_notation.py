"""Reading notation: spellings, refusals and limits."""

import re
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from hitdice.dice import Pool, grammar
from hitdice.dice.notation import Notation, parse
from hitdice.errors import Refused

READINGS = {
    "10D10 cs >= 7": "10d10cs>=7",
    "5d6cs6": "5d6cs=6",
    "4df": "4dF",
    "2d{1, 1, 2}": "2d{1,1,2}",
    "max(1-6, 2-8, 3)": "max(1d6,2d4,3)",
    "min(d8, 100)": "min(1d8,100)",
    "3d6 ÷ 2": "3d6/2",
    "2*(3d6/2)": "2*(3d6/2)",
    "4d6kh3min3": "4d6min3kh3",
    "2d6!!": "2d6!",
    "1d6!>=5": "1d6!>=5",
    "/roll 2d6 [Fire]": "2d6 [Fire]",
    "1d20+5 # initiative": "1d20+5 [initiative]",
    "1d8[fire]+1d4[cold] gp": "1d8+1d4 gp [fire cold]",
    "d6": "1d6",
    "2D6 + 1": "2d6+1",
    " 2 d 6\u00a0+\t1\n": "2d6+1",
    "２ｄ６＋１": "2d6+1",
    "1d6 + -1": "1d6-1",
    "1d6 - -1": "1d6+1",
    "1d20−2": "1d20-2",
    "1d6–1": "1d6-1",
    "1d6—1": "1d6-1",
    "(1d4+1)*2": "(1d4+1)*2",
    "((1d4))+(1*2)": "1d4+1*2",
    "10-(1d4-1)": "10-(1d4-1)",
    "-(d4*d4)": "-(1d4*1d4)",
    "1d6x10": "1d6*10",
    "1d6×5GP": "1d6*5 gp",
    "1d6 × 1,000 sp": "1d6*1000 sp",
    "1d6 × 1 000 sp": "1d6*1000 sp",
    "2d6 ep x 10": "2d6*10 ep",
    "d%": "1d100",
    "d00": "1d100",
    "d1,000": "1d1000",
    "d66": "1d66",
    "3 IN 6": "3-in-6",
    "3–in–6": "3-in-6",
    "25%": "25-in-100",
    "4d6k3": "4d6kh3",
    "4d6 k h 3": "4d6kh3",
    "4d6dl1": "4d6kh3",
    "4d6dh": "4d6kl3",
    "2d20kl1": "2d20kl1",
    "4d6kh3!ro1": "4d6ro1!kh3",
    "1d8rr<3": "1d8rr<=2",
    "1d8rr≤2": "1d8rr<=2",
    "1d8ro>6": "1d8ro>=7",
    "1d8ro=3": "1d8ro3",
    "3": "3",
    "-1": "-1",
}


@pytest.mark.parametrize(("typed", "reading"), READINGS.items())
def test_the_reading_is_echoed_and_reads_back(typed, reading):
    assert str(parse(typed)) == reading
    assert parse(reading) == parse(typed)


REFUSALS = {
    "2d6r1": "2d6ro1 to reroll once, or 2d6rr1",
    "2d6r<3": "2d6ro<3 to reroll once, or 2d6rr<3",
    "10d6>5": "10d6cs>5 to count successes, 1-in-6 for one die's success, or 10d6ro>5",
    "4d6d1": "4d6dl1",
    "": "No dice",
    "1d6 2": "no sign",
    "1d6,100": "',100'",
    "1d6²": "'²'",
    "1d6+1,5": "',5'",
    "1d6 fire": "'fire'",
    "1d6+": "too soon",
    "(1d6": "brackets",
    "1d6/0": "1 or more",
    "1d6/(1d4-1)": "1 or more",
    "1/2": "whole number",
    "1d6!>5": "!>=5",
    "1d6!>=7": "no face",
    "1d6!>=1": "for ever",
    "5d6cs>6": "no face",
    "5d6!!cs>=5": "face by face",
    "5d6!cs<=2": "only a face that is a success",
    "4d6kh3cs>=5": "cannot also keep",
    "4dF!": "faces of its own",
    "max(1d6)": "two or more",
    "max(1d6,1,000)": "write 1000",
    "3#1d20": "would not be rolled",
    "1d8 [+2]": "would not be rolled",
    "1d6gp+1d6sp": "mixes gp and sp",
    "1d0": "from 1 to 10,000 sides",
    "4d6kh5": "keep from 1 to 4",
    "4d6dl4": "keep from 1 to 4",
    "4d6kh3kl2": "only one way",
    "1d1!": "for ever",
    "1d6rr<=6": "for ever",
    "1d6rr<6!": "for ever",
    "1d6ro7": "no face",
    "d66!": "digits",
    "7-in-6": "certain",
    "0-in-0": "sides",
    "3-in-6+1": "'+1'",
    "600d6+600d6": "1,000 dice",
    "1d10001": "10,000 sides",
    "9" * 100: "at most",
    "1d6" + "*1000" * 6: "total at most",
    "(" * 21 + "1" + ")" * 21: "20 deep",
    "1" + "+1" * 50: "50 terms",
    "1" * 2001: "2,000 characters",
}


@pytest.mark.parametrize(("typed", "says"), REFUSALS.items(), ids=[t[:20] for t in REFUSALS])
def test_a_refusal_says_why(typed, says):
    with pytest.raises(Refused, match=re.escape(says)):
        parse(typed)


@pytest.mark.parametrize("text", ["d6", "12d20-3", "2d6+0", "2d6-0", "0d6", "3-in-6", "+4", "-0"])
def test_the_short_cut_reads_as_the_grammar_does(text):
    assert parse(text) == Notation(*grammar.read(text, text))


def test_everyday_rolls_import_no_heavy_library():
    script = (
        "import sys; from hitdice.dice.notation import parse;"
        "[parse(text).weights() for text in ('3D6 + 1', '3-in-6', '2', '1d100')];"
        "print({'lark', 'flint', 'icepool', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


def test_parts_of_a_roll():
    roll = parse("2d8! - 4d6dl1 × 10 gp")
    assert roll.pools == (Pool(2, 8, explode=True), Pool(4, 6, keep=3))
    assert (roll.unit, roll.chance, roll.low, roll.high) == ("gp", False, -178, None)
    assert (parse("3-in-6").chance, parse("1d6-1d6!").low) == (True, None)


def test_changing_the_dice():
    def step(by):
        return lambda pool: replace(pool, sides=pool.sides + by)

    assert str(parse("1d8ro>=5+2d6+1 sp").map_dice(step(-2))) == "1d6ro>=5+2d4+1 sp"
    assert parse("1d6rr>=5").map_dice(step(2)).high == 4
    with pytest.raises(Refused, match="sides"):
        parse("1d2").map_dice(step(-2))


PIECES = "d d6 2d4 1 2 0 66 1,000 % ! k kl dl ro rr r < <= > + - − * x ( ) gp sp in -in- , ²"
PIECES += " / max( min( min cs cs>= dF d{ } [ ] # a"


@settings(max_examples=1500)
@given(st.lists(st.sampled_from([*PIECES.split(), " "]), max_size=8).map("".join) | st.text())
def test_any_text_is_refused_or_reads_back(text):
    try:
        roll = parse(text)
    except Refused as refusal:
        assert str(refusal).endswith(".")
    else:
        assert parse(str(roll)) == roll
