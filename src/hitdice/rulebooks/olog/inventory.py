"""Inventory slots. Small things take up part of one, so half a slot is worth having."""

from fractions import Fraction
from functools import lru_cache
from typing import cast

from hitdice.rulebooks.olog.body import Orc
from hitdice.rulebooks.olog.settings import SATCHEL, OlogSettings, book
from hitdice.rules.core import SUPPLIES, Common, Pack, Rules, TableRules
from hitdice.rules.core.carried_items import is_kind


def slots(orc: Orc) -> float:
    rules = book(orc)
    return rules.slots + sum(each.slots for each in rules.held(orc).values())


def slots_used(orc: Orc) -> Fraction:
    return _filled(orc.rules, orc.pack)


@lru_cache(maxsize=1024)
def _filled(rules: Rules, pack: Pack) -> Fraction:
    own, table = cast(OlogSettings, rules.health), rules[TableRules]

    def per_slot(name: str) -> int:
        if rules[Common].is_coin(name):
            return table.coins_per_item
        listed = (count for kind, count in own.per_slot.items() if is_kind(name, kind))
        return next(listed, table.bundle(name))

    pack = pack.add(SUPPLIES, -own.satchel_holds * pack.count(SATCHEL))
    carried = (each for each in pack.items if table.weighs(each.name))
    return sum((Fraction(each.count, per_slot(each.name)) for each in carried), Fraction())


def load(orc: Orc) -> str:
    return f"{round(float(slots_used(orc)), 1):g} of {slots(orc):g}"
