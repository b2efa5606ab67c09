"""An orc's health as every screen shows it."""

from collections.abc import Iterator
from math import floor

from hitdice.rulebooks.olog.body import Orc, Stump
from hitdice.rulebooks.olog.inventory import load, slots, slots_used
from hitdice.rulebooks.olog.rests import tended
from hitdice.rulebooks.olog.settings import book, knows
from hitdice.rulebooks.olog.strain import missing
from hitdice.rules.core import Gauge, Mark, Summary


def summary(orc: Orc) -> Summary:
    body = orc.health
    gauges = [Gauge("HP", body.hp, body.base_hp)]
    if body.strain or not orc.is_monster:
        lasting = f"{body.permanent_strain} permanent" if body.permanent_strain else ""
        gauges.append(Gauge("strain", body.strain, shape="number", note=lasting))
    if body.fatal_wounds:
        gauges.append(Gauge("fatal wounds", body.fatal_wounds, shape="number"))
    if orc.pack.items:
        free = floor(slots(orc) - slots_used(orc))
        gauges.append(Gauge("free slots", free, shape="number", note=f"{load(orc)} used"))
    marks = () if orc.out else (*_harm(orc), *_day(orc), *_gifts(orc))
    return Summary(f"{body.hp} HP", tuple(gauges), marks)


def _harm(orc: Orc) -> Iterator[Mark]:
    body = orc.health
    if body.dying:
        yield Mark("dying", body.dying, urgent=True)
    if body.hp < 0:
        yield Mark("down")
    yield from (Mark("injured", left) for left in body.injuries)
    for injury in body.long_term:
        failed = f" (failed operations: {injury.failures})" if injury.failures else ""
        yield Mark(f"long-term {injury.part} injury{failed}")
    yield from (Mark(_limb(each)) for each in body.stumps)
    yield from (Mark(f"mutation: {each}") for each in body.mutations)
    if body.nausea:
        yield Mark("nauseous", body.nausea)


def _limb(stump: Stump) -> str:
    if not stump.prosthetic:
        return f"missing {stump.part}"
    holding = f" holding a {stump.holds}" if stump.holds else ""
    return f"{stump.prosthetic} prosthetic {stump.part}{holding}"


def _day(orc: Orc) -> Iterator[Mark]:
    body = orc.health
    if body.first_aid is not None and missing(orc) and not orc.is_monster:
        yield Mark("can have first aid", body.first_aid or None)
    marks = {
        "has had lunch": body.lunch == "taken",
        "has had a night's rest": body.night == "taken",
        "has had a cocktail": body.had_cocktail,
        "tended for the night": tended(orc),
        "next strain waived": body.strain_waiver,
        "protecting an ally": body.protecting,
    }
    yield from (Mark(text) for text, holds in marks.items() if holds)


def _gifts(orc: Orc) -> Iterator[Mark]:
    body = orc.health
    if body.medic:
        yield Mark(f"Medic {body.medic}")
    if body.opinion_spent and knows(orc, book(orc).medic.second_opinion):
        yield Mark("Second Opinion spent")
    yield from (
        Mark(name + (" spent" if name in body.spent_virtues else "")) for name in body.virtues
    )
    yield from (Mark(f"aspires to {name}") for name in body.aspirations)
