"""A creature's sheet and the whole table as plain data, for any screen to draw.

This is the GM's view: it holds hidden creatures, secret marks and the monsters' numbers.
"""

from msgspec import Struct
from msgspec.structs import replace

from hitdice.engine import play
from hitdice.engine.choices import advice_or_first
from hitdice.rules.adventure.experience import can_level, next_level_at
from hitdice.rules.adventure.homecoming import share_of, wage_of
from hitdice.rules.core import (
    ABILITIES,
    Creature,
    Gauge,
    Guard,
    Item,
    Mark,
    Panel,
    Side,
    Spent,
    World,
    age,
    counted,
    date,
    guard_of,
)
from hitdice.rules.core.task import tasks_of


class Weapon(Struct, frozen=True):
    """Like attacks in a round, with every bonus and penalty as it stands."""

    name: str
    times: int
    to_hit: int
    damage: str

    def __str__(self) -> str:
        times = f"{self.times} × " if self.times > 1 else ""
        return f"{times}{self.name} {self.to_hit:+} ({self.damage})"


class Card(Struct, frozen=True, kw_only=True, rename={"class_": "class"}):
    name: str
    side: Side
    group: str
    title: str
    """`fighter 6`, `HD 4+1` or `level 0`."""
    class_: str
    level: int
    xp: int
    hit_dice: str
    system: str
    """The name of its health system, or of the variant."""
    alive: bool
    status: str
    """`standing`, `down` or `dead`."""
    out: bool
    hidden: bool
    unable: str
    """Why it cannot act, if it cannot."""
    headline: str
    gauges: tuple[Gauge, ...]
    marks: tuple[Mark, ...]
    scars: tuple[str, ...]
    scores: dict[str, int]
    """Empty for a monster, and under a system without them."""
    modifiers: dict[str, int]
    ac: int
    armour: str
    """With the shield: `chain and shield`."""
    attacks: tuple[Weapon, ...]
    save: int
    morale: int | None
    movement: str
    encumbrance: int
    pack: tuple[Item, ...]
    medical: bool
    habits: dict[str, str]
    notes: str
    worth: int | None
    about: str
    defence: str
    """What an attacker is up against now: `AC 15`, or what its health system has instead."""
    load: str
    """`laden` or `overloaded`, if its gear slows it."""
    spells: tuple[str, ...]
    next_level_at: int | None
    service: str
    """A retainer's terms."""


class Overview(Struct, frozen=True, kw_only=True):
    system: str
    based_on: str
    clock: int
    date: str
    creatures: tuple[Card, ...]
    stores: tuple[Item, ...]
    under_way: tuple[Mark, ...]
    """Tasks and timers, the soonest to end first."""
    panels: tuple[Panel, ...]


def card(creature: Creature, tasks: frozenset[str] = frozenset()) -> Card:
    """`tasks` are what it is doing or undergoing."""
    sheet, summary = creature.sheet, creature.summary
    scored = ABILITIES if creature.system.has_scores and not creature.is_monster else ()
    worn = [] if sheet.armour == "none" else [sheet.armour]
    if sheet.shield:
        worn.append("shield")
    return Card(
        name=sheet.name,
        side=sheet.side,
        group=sheet.group,
        title=_title(creature),
        class_=sheet.class_,
        level=sheet.level,
        xp=sheet.xp,
        hit_dice=str(creature.hit_dice),
        system=creature.rules.name,
        alive=creature.alive,
        status=creature.status.name.lower(),
        out=creature.out,
        hidden=sheet.hidden,
        unable=creature.unable,
        headline=summary.headline,
        gauges=summary.gauges,
        marks=_marks(creature, tasks),
        scars=creature.scars,
        scores={each: creature.score(each) for each in scored},
        modifiers={each: creature.modifier(each) for each in scored},
        ac=creature.ac,
        armour=" and ".join(worn),
        attacks=_weapons(creature),
        save=creature.save,
        morale=sheet.morale,
        movement=creature.system.movement(creature),
        encumbrance=creature.encumbrance,
        pack=creature.pack.items,
        medical=sheet.medical,
        habits=dict(sheet.habits),
        notes=sheet.notes,
        worth=sheet.worth,
        about=sheet.about,
        defence=creature.system.defence(creature, guard_of(creature)),
        load=creature.system.load(creature),
        spells=sheet.spells,
        next_level_at=next_level_at(creature) if creature.in_party else None,
        service=_service(creature),
    )


def overview(world: World) -> Overview:
    return Overview(
        system=world.house.own.name,
        based_on=world.house.own.based_on,
        clock=world.clock,
        date=date(world.clock),
        creatures=tuple(card(each, tasks_of(world, each)) for each in world.creatures),
        stores=world.stores.items,
        under_way=tuple(under_way(world)),
        panels=tuple(filter(None, (each.panel(world) for each in world.ongoing))),
    )


def under_way(world: World) -> list[Mark]:
    marks = filter(None, (each.describe(world) for each in world.ongoing))
    return sorted(marks, key=lambda each: (each.left is None, each.left))


def _marks(creature: Creature, tasks: frozenset[str]) -> tuple[Mark, ...]:
    marks = creature.summary.marks
    if tasks and any(each.urgent and each.left for each in marks):
        later = play(age, creature, 1, Spent(tasks=tasks), seed=0, policy=advice_or_first).result
        stopped = [e for e in marks if e.urgent and e.left and e in later.summary.marks]
        marks = tuple(replace(e, text=f"{e.text} (paused)") if e in stopped else e for e in marks)
    if creature.alive and creature.system.load(creature) == "overloaded":
        marks += (Mark("overloaded"),)
    return (*marks, Mark("can level up")) if can_level(creature) else marks


def _service(creature: Creature) -> str:
    sheet = creature.sheet
    if not sheet.employer:
        return ""
    owed = f"; {counted(sheet.unpaid_days, 'day')} unpaid" if sheet.unpaid_days else ""
    terms = f"{wage_of(creature)} a day and {share_of(creature)}% of a share"
    return f"{sheet.employer}, for {terms}{owed}"


def _title(creature: Creature) -> str:
    sheet = creature.sheet
    return f"HD {sheet.hd}" if creature.is_monster else f"{sheet.class_ or 'level'} {sheet.level}"


def _weapons(creature: Creature) -> tuple[Weapon, ...]:
    system, attacks, found = creature.system, creature.sheet.attacks, []
    for attack in dict.fromkeys(attacks):
        blow = system.blow(creature, attack, Guard(creature.ac))
        for trait in creature.traits:
            blow = trait.blow(creature, attack, blow)
        damage = blow.damage + (f"{blow.bonus:+}" if blow.bonus else "")
        to_hit = system.to_hit(creature, attack)
        found.append(Weapon(attack.name, attacks.count(attack), to_hit, damage))
    return tuple(found)
