"""Inventory slots. Small things take up part of one, so half a slot is worth having."""

from fractions import Fraction

from hitdice.rulebooks.olog.body import Orc
from hitdice.rulebooks.olog.settings import SATCHEL, book
from hitdice.rules.core import SUPPLIES, Common, TableRules


def slots(orc: Orc) -> float:
    rules = book(orc)
    return rules.slots + sum(each.slots for each in rules.held(orc).values())


def slots_used(orc: Orc) -> Fraction:
    rules, table, pack = book(orc), orc.rules[TableRules], orc.pack
    pack = pack.add(SUPPLIES, -rules.satchel_holds * pack.count(SATCHEL))
    coins = dict.fromkeys(orc.rules[Common].coins, table.coins_per_item)
    used = Fraction()
    for name, per_slot in (table.units_per_item | coins | rules.per_slot).items():
        if count := pack.count(name):
            used, pack = used + Fraction(count, per_slot), pack.add(name, -count)
    return used + sum(item.count for item in pack.items)


def load(orc: Orc) -> str:
    return f"{round(float(slots_used(orc)), 1):g} of {slots(orc):g}"
