"""Inventory slots. Small things take up part of one, so half a slot is worth having."""

from fractions import Fraction

from hitdice.rulebooks.olog.body import Orc
from hitdice.rulebooks.olog.settings import SATCHEL, book
from hitdice.rules.core import SUPPLIES, Common, TableRules
from hitdice.rules.core.carried_items import is_kind


def slots(orc: Orc) -> float:
    rules = book(orc)
    return rules.slots + sum(each.slots for each in rules.held(orc).values())


def slots_used(orc: Orc) -> Fraction:
    rules, table = book(orc), orc.rules[TableRules]

    def per_slot(name: str) -> int:
        if orc.rules[Common].is_coin(name):
            return table.coins_per_item
        own = (count for kind, count in rules.per_slot.items() if is_kind(name, kind))
        return next(own, table.bundle(name))

    pack = orc.pack.add(SUPPLIES, -rules.satchel_holds * orc.pack.count(SATCHEL))
    carried = (each for each in pack.items if table.weighs(each.name))
    return sum((Fraction(each.count, per_slot(each.name)) for each in carried), Fraction())


def load(orc: Orc) -> str:
    return f"{round(float(slots_used(orc)), 1):g} of {slots(orc):g}"
