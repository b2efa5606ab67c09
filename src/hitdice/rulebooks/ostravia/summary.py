"""How the two pools, and all that follows from them, are shown."""

from collections.abc import Iterator

from hitdice.rulebooks.ostravia.pools import Mortal, Pools, numbers
from hitdice.rules.core import Gauge, Mark, Summary
from hitdice.rules.core.wording import signed


def summary(creature: Mortal) -> Summary:
    book, pools = numbers(creature), creature.health
    limit = book.limit(pools) if creature.alive else 0
    note = f"{signed(limit)} on rolls" if limit else ""
    by_daze = not pools.nonlethal and limit == book.dazed_limit
    gauges = [
        Gauge("lethal", pools.lethal, pools.max_lethal, note=note if not by_daze else ""),
        Gauge("nonlethal", pools.nonlethal, pools.max_nonlethal, note=note if by_daze else ""),
    ]
    if pools.concussion:
        gauges.append(Gauge("wakings failed", pools.wakings_failed, book.waking_tests, "slots"))
    if pools.infection == "fever":
        gauges += [
            Gauge("fever passes", pools.fever_passes, book.passes_to_cure, "slots"),
            Gauge("fever failures", pools.fever_failures, book.failures_to_kill, "slots"),
        ]
    awake = f"{pools.lethal} lethal" if pools.lethal else "incapacitated"
    return Summary("unconscious" if pools.concussion else awake, tuple(gauges), (*_marks(pools),))


def _marks(pools: Pools) -> Iterator[Mark]:
    if pools.bleeding is not None:
        yield Mark("bleeding out", pools.bleeding, urgent=True)
    if pools.concussion:
        yield Mark("concussed: next waking test", pools.waking_in, urgent=True)
    if not pools.nonlethal:
        yield Mark("dazed", None if pools.fighting else pools.daze_ends_in)
    if pools.winded:
        yield Mark("winded")
    for wound in pools.wounds:
        state = "treated" if wound.lingers else "untreated"
        yield Mark(f"{wound.name} ({state})", wound.lingers, urgent=not wound.lingers)
    if pools.infection_roll_in:
        left = None if pools.fighting else pools.infection_roll_in
        yield Mark("infection roll to come", left, secret=True)
    if pools.infection == "incubating":
        yield Mark("infected: fever to come", pools.fever_in, secret=True)
    if pools.infection == "fever":
        yield Mark("fever: next test", pools.fever_in, urgent=True)
    if pools.quick_death_in:
        yield Mark("dying of infection", pools.quick_death_in, urgent=True, secret=True)
