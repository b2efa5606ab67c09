"""A band of orcs for the OLOG tests."""

import pytest
from gm import Table

from hitdice.errors import Refused

NO_VIRTUE = "set Doc virtues none"


def band(*lines, medic=0):
    """Ug and Bo have 8 HP. With `medic`, so has Doc, who has that many templates and no virtue."""
    doc = (f"add Doc --class medic --level {medic} --hp 8", NO_VIRTUE) if medic else ()
    return Table(
        "olog",
        'add Ug --class warrior --hp 8 --attacks "axe 1d8"',
        "add Bo --class scout --hp 8",
        *doc,
        'add Wolf --hd 2 --hp 100 --ac 12 --attacks "bite 1d6"',
        "give party rations 20",
        "give party supplies 10",
        "give party gp 200",
        *lines,
    )


def state(table, name="Ug"):
    """HP and strain."""
    return table[name].health.hp, table[name].health.strain


def stock(table, item):
    return table.world.stock(item, *table.world.party)


def refused(table, line, reason):
    with pytest.raises(Refused, match=reason):
        table.do(line)
