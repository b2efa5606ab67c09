"""A victim's numbers stepping toward average, and the way back, under any health system."""

from functools import lru_cache

from msgspec import Struct, inspect
from msgspec.structs import asdict, replace

from hitdice.engine import advised, play
from hitdice.rulebooks.normal_human.monster import NormalHuman
from hitdice.rules.core import ABILITIES, Common, Creature, HitDice, Rules, Sheet, create
from hitdice.rules.core.sheet import MOST_HIT_DICE

LEVEL, HIT_DICE, PLUS = "level", "hit dice", "hit dice plus"
HIGHEST_SCORE = 30
Numbers = dict[str, int]


class Drift(Struct, frozen=True, omit_defaults=True):
    """All that a theft has added to each number; less than 0 where it took."""

    sheet: tuple[tuple[str, int], ...] = ()
    health: tuple[tuple[str, int], ...] = ()
    system: str = ""
    """Whose numbers `health` holds."""
    level_at_writing: int | None = None
    """If it wrote hit dice on a sheet that had none, the level that was rightly there."""
    first: tuple[tuple[str, int], ...] = ()
    """The numbers before its first step."""


@lru_cache(maxsize=64)
def model(rules: Rules) -> Creature:
    """The Normal Human that a victim under these rules is turning into."""
    sheet = rules[NormalHuman].normal(Sheet("Normal Human", "others"))
    return play(create, sheet, rules, seed=0, policy=advised).result


def _on_sheet(creature: Creature) -> Numbers:
    numbers: Numbers = {e: creature.score(e) for e in ABILITIES if creature.system.has_scores}
    numbers[LEVEL] = creature.sheet.level
    if hd := creature.sheet.hd:
        numbers |= {HIT_DICE: hd.count, PLUS: hd.plus}
    return numbers


def _written(creature: Creature, numbers: Numbers) -> Creature:
    scores = (min(HIGHEST_SCORE, max(1, numbers.get(e, creature.score(e)))) for e in ABILITIES)
    hd = creature.sheet.hd
    if hd and (hd.count, hd.plus) != (numbers[HIT_DICE], numbers[PLUS]):
        count = min(MOST_HIT_DICE, max(0, numbers[HIT_DICE]))
        hd = replace(hd, count=count, plus=numbers[PLUS], half=not count)
    level = min(MOST_HIT_DICE, max(0, numbers[LEVEL]))
    return creature.with_sheet(scores=tuple(scores), level=level, hd=hd)


def _in_health(creature: Creature) -> Numbers:
    return {key: value for key, value in asdict(creature.health).items() if type(value) is int}


def _gaps(creature: Creature) -> tuple[Numbers, Numbers]:
    """What each number lacks of its average: those on the sheet, and those in its health."""
    goal, now = model(creature.rules), _on_sheet(creature)
    low, high = creature.rules[NormalHuman].average_scores
    wanted = _on_sheet(goal) | {e: min(high, max(low, creature.score(e))) for e in ABILITIES}
    measures = creature.system.measures
    return (
        {key: wanted[key] - now[key] for key in now},
        {key: getattr(goal.health, key) - getattr(creature.health, key) for key in measures},
    )


def days_left(creature: Creature) -> int:
    """The daily steps until nothing is left to move, if nothing else moves it."""
    sheet, health = _gaps(creature)
    widest = max(map(abs, (*sheet.values(), *health.values())))
    if not creature.sheet.hd:
        widest = max(widest, creature.rules[NormalHuman].hd - 1)
    return -(-widest // creature.rules[NormalHuman].drift)


def drifted(creature: Creature, drift: Drift) -> tuple[Creature, Drift]:
    """A day's step."""
    pace, system = creature.rules[NormalHuman].drift, creature.system
    on_sheet, in_health = (
        {key: max(-pace, min(pace, gap)) for key, gap in gaps.items()} for gaps in _gaps(creature)
    )
    after = _written(creature, _sum(_on_sheet(creature), on_sheet))
    taken, writing = _sum(dict(drift.sheet), on_sheet), drift.level_at_writing
    if not after.sheet.level and not after.sheet.hd:
        # With no level left to give it hit dice, it has a monster's.
        after, writing = after.with_sheet(hd=HitDice(1)), -taken[LEVEL]
    # Whatever the new sheet does to its measures, they move by the one step.
    was = _in_health(creature)
    stepped = {key: was[key] + step for key, step in in_health.items()}
    after = system.mend(system.mend(after).with_health(**stepped))
    moved = {key: now - was[key] for key, now in _in_health(after).items() if key in was}
    first = drift.first or tuple((_on_sheet(creature) | was).items())
    so_far = dict(drift.health) if drift.system == system.name else {}
    return after, Drift(_kept(taken), _kept(_sum(so_far, moved)), system.name, writing, first)


def restored(creature: Creature, drift: Drift) -> Creature:
    """With the drift taken back out of its numbers as they now stand, within the rules' limits."""
    system, taken = creature.system, dict(drift.sheet)
    after = _written(
        creature,
        {k: _back(creature, drift, k, v, taken.get(k, 0)) for k, v in _on_sheet(creature).items()},
    )
    if drift.level_at_writing is not None and after.sheet.hd:
        # Each level since then added a die to those written; anything else was the GM's doing.
        expected = HitDice(1 + after.sheet.level - drift.level_at_writing)
        after = after.with_sheet(hd=None) if after.sheet.hd == expected else after
    was, least = _in_health(creature), _least(type(creature.health))
    after = system.mend(after).with_health(**{key: was[key] for key in system.measures})
    for key, moved in drift.health if drift.system == system.name else ():
        if key in was:
            value = _back(creature, drift, key, was[key], moved)
            after = _safely(after, key, max(value, least.get(key, value)))
    return system.mend(after)


def _back(creature: Creature, drift: Drift, key: str, now: int, moved: int) -> int:
    """A number less its drift. It passes a limit only as far as it did at first, or does now."""
    common, kind = creature.rules[Common], creature.rules[Common].classes.get(creature.sheet.class_)
    caps: Numbers = dict.fromkeys(ABILITIES, common.highest_score)
    caps |= creature.system.caps()
    if kind:
        caps[LEVEL] = kind.top_level
    value, first = now - moved, dict(drift.first).get(key, now)
    if key in ABILITIES:
        value = max(value, min(*common.modifiers, first, now))
    return min(value, max(caps.get(key, value), first, now))


def _safely(creature: Creature, key: str, value: int) -> Creature:
    """The creature with one number of its health set, short of felling or reviving it."""
    after = creature.with_health(**{key: value})
    if after.status > creature.status:
        return creature.with_health(**{key: min(1, getattr(creature.health, key))})
    return after if after.alive == creature.alive else creature


def _least(state: type) -> Numbers:
    kind = inspect.type_info(state)
    assert isinstance(kind, inspect.StructType)
    return {e.name: low for e in kind.fields if (low := getattr(e.type, "ge", None)) is not None}


def changes(before: Creature, after: Creature) -> str:
    """`Str 13 → 12, level 6 → 5`."""
    old, new = (
        _on_sheet(each) | {e: getattr(each.health, e) for e in each.system.measures}
        for each in (before, after)
    )
    moved = [key for key in new if old.get(key, new[key]) != new[key]]
    return ", ".join(f"{_label(key)} {old[key]} → {new[key]}" for key in moved) or "no change"


def _label(key: str) -> str:
    return key.title() if key in ABILITIES else key.replace("_", " ").replace("hp", "HP")


def _sum(one: Numbers, other: Numbers) -> Numbers:
    return {key: one.get(key, 0) + other.get(key, 0) for key in one | other}


def _kept(numbers: Numbers) -> tuple[tuple[str, int], ...]:
    return tuple((key, value) for key, value in numbers.items() if value)
