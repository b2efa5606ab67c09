"""Whatever is kept only as text is named at the head of every answer."""

import csv
import io

import pytest

from hitdice.engine.answer import Answer, Figure
from hitdice.formats.results import View, as_json, charts, render
from hitdice.formats.results.left_out import warning
from hitdice.formats.scenario.file import parse_scenario
from hitdice.lab.answering import answer
from hitdice.lab.request import LabRequest

REST = "MV 90' (30'), SV D12 W13 P14 B15 S16 (3), ML 12, AL Chaotic, XP 50, TT B"
WIGHT = f"Wight: AC 5 [14], HD 3*, Att 1 × touch (withering), {REST}"
SAID = "Left out of these odds: Wight: withering (touch)."
MODES = {
    "odds": {},
    "compare": {"alternatives": ("Wight.ac=12",)},
    "sweep": {"axes": (("Wight.ac", "12,13"),)},
}


def asked(line, mode="odds"):
    scenario = parse_scenario(f'foes = """{line}"""\n[[party]]\nclass = "fighter"')
    return answer(LabRequest("fight", scenario=scenario, mode=mode, trials=20, **MODES[mode]))


@pytest.mark.parametrize(
    ("line", "named"),
    [
        (f"Goblin: AC 6 [13], HD 1-1, Att 1 × weapon (1d6 or by weapon), {REST}", ()),
        (
            f"Crawler: AC 7 [12], HD 3+1, Att 8 × tentacle (paralysis), {REST}",
            (),
        ),
        (
            f"{WIGHT}\n▶ Undead: Makes no noise.\n▶ Dread: Foes are at -1 to hit.",
            ("Wight: withering (touch); Dread",),
        ),
        (
            "Rat: AC 7 [12], HD 1, Att 1 × bite (1d3), ML 8, carries plague",
            ("Rat: carries plague",),
        ),
        (
            "Hag: AC 7 [12], HD 2, Att 1 × claw (1d4), Spells: sleep, knock",
            ("Hag: the spell knock",),
        ),
    ],
)
def test_a_stat_lines_specials_are_named_and_its_bookkeeping_is_not(line, named):
    assert asked(line).left_out == named


@pytest.mark.parametrize("mode", MODES)
def test_every_format_leads_with_it(mode):
    result, view = asked(WIGHT, mode), View()
    assert next(iter(as_json(result, view).items())) == ("left_out", ("Wight: withering (touch)",))
    assert render(result, "markdown", view).decode().startswith(f"**{SAID}**\n")
    head, first, *_ = csv.reader(io.StringIO(render(result, "csv", view).decode("utf-8-sig")))
    assert [each for each in first if each] == [SAID]
    assert len(first) == len(head)
    assert first[head.index("value") - 1] == SAID
    assert f">{SAID}</text>" in charts.whole(result, view)


def test_long_notes_are_cut_short_but_everyone_is_named():
    names = [f"Kind {number}" for number in range(10)]
    notes = tuple(f"{name}: {'a long story ' * 100}" for name in names)
    line = warning(Answer(title="", outcomes={"yes": Figure(1)}, left_out=notes))
    assert len(line) < 600
    assert all(f"{name}: a long story" in line for name in names)


def test_a_note_is_not_named_once_the_creature_has_that_power():
    line = "Ghoul: AC 6 [13], HD 2, Att 2 × claw (1d3 + paralysis)"
    text = f'[[foes]]\nline = "{line}"\npowers = ["ghoul paralysis"]\n[[party]]\nclass = "fighter"'
    assert not answer(LabRequest("fight", scenario=parse_scenario(text), trials=20)).left_out


def test_a_cure_is_named_where_the_health_system_has_none():
    al = '{ name = "Al", spells = ["cure light wounds"] }'
    text = f'health = "olog"\nfoes = [{{ hd = 1 }}]\nparty = [{al}]'
    told = answer(LabRequest("fight", scenario=parse_scenario(text), trials=20))
    assert told.left_out == ("Al: the spell cure light wounds",)
