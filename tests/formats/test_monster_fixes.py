"""The GM's changes to monsters as they were read. Every monster here is invented."""

import pytest

from hitdice import Refused
from hitdice.formats.monster_fixes import read_fixes
from hitdice.formats.monster_plans import plans
from hitdice.formats.statlines import read_monsters
from hitdice.rules.core import by_the_book

GRUE = "Grue: AC 5 [14], HD 3 (9hp), Att 1 × claw (1d6), ML 8"


def fixed(fixes, text=GRUE):
    monsters = read_monsters(text)
    [plan] = plans(monsters, by_the_book("classic"), read_fixes(fixes, monsters))
    return plan


def test_hit_points_that_are_given_outlast_new_hit_dice():
    assert fixed("hd=6; hp=9").args["hp"] == "9"
    assert "hp" not in fixed("hd=6").args


@pytest.mark.parametrize("fix", ["hp=0", "ac=14, hd=3", "morale=brave", "powers="])
def test_a_fix_that_could_not_be_added_is_refused_in_the_reading(fix):
    with pytest.raises(Refused):
        fixed(fix)


def test_a_fix_settles_the_doubts_about_its_own_field_alone():
    text = "Grue: AC 5 [14], HD 1½, Att 1 × claw (1d6)"
    assert not fixed("hd=1+4", text).monster.doubts
    assert fixed("ac=15", text).monster.doubts


def test_a_head_count_that_may_come_to_nobody_is_to_be_checked():
    assert "give another" in fixed("", f"1d4-1 {GRUE}").monster.doubts[0]
    plan = fixed("count=2", f"1d4-1 {GRUE}")
    assert (plan.needs, plan.args["count"], plan.monster.doubts) == ([], "2", ())
