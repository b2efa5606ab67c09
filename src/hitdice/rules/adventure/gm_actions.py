"""The GM is always right: values set by hand, conditions, notes and settings."""

from typing import Annotated

from msgspec.structs import replace

from hitdice.dice import Dice
from hitdice.errors import Refused
from hitdice.forms.changes import Change, is_relative, read_change
from hitdice.forms.scalars import read_name
from hitdice.names import fold, one_of
from hitdice.rules.adventure.new_con import with_offer
from hitdice.rules.adventure.sheet_values import SYSTEMS, edited, values
from hitdice.rules.adventure.spoils import fallen_foes, fled_foes, note_defeated, treasure_in
from hitdice.rules.core import (
    CHOICES,
    Among,
    Common,
    Condition,
    Creature,
    Duration,
    Group,
    Mark,
    World,
    action,
    span,
    systems,
)
from hitdice.rules.core.choices import read_habit
from hitdice.rules.core.clock import may_rise
from hitdice.rules.core.variants import section_of, with_setting
from hitdice.rules.core.wording import Bookkeeping


def _anyone(creature: Creature) -> int:
    return 1


@action(example="note the door is barred")
def note(dice: Dice, text: str, *, public: bool = False) -> None:
    """Write a note in the log.

    public: Show it to the players too.
    """
    dice.say(text, public=public)


@action(example="set Brakka armour plate", each=True, card=_anyone)
def set_(dice: Dice, world: World, creatures: Group, key: str, value: str = "") -> World:
    """Set any value on a sheet by hand.

    key: What to set, such as hp, str, level, ac, attacks, hidden or notes; `show NAME --all`
        lists them.
    value: The new value. `auto` hands a number back to the tables, and `none` empties it.
        `+=1` and `-=1` change a number from what it was.
    """
    if fold(key) == "attack" and not is_relative(value):
        value = value.strip().removeprefix("+")  # A bonus is written with its sign.
    key, value = _change(key, value)
    if fold(key) == "employer" and fold(value) != "none":
        value = world[value].name
    changed = [edited(each, key, value) for each in creatures]
    for before, after in zip(creatures, changed, strict=True):
        old, new = values(before), values(after)
        moved = [f"{name} {old[name]} → {new[name]}" for name in new if new[name] != old[name]]
        dice.say(f"{before}: {', '.join(moved) or 'no change'}.", before, public=False)
        world = with_offer(world, before, after)
    return world.put(*changed)


def _change(key: str, value: str) -> Change:
    """`KEY VALUE`, or `KEY=VALUE` as one word."""
    if not value and "=" not in key:
        raise Refused(f"Give the new value of {key} after it.")
    return (key, value) if value else read_change(key)


@action(example="habit Brakka spend 1", each=True)
def habit(
    dice: Dice, creatures: Group, choice: Annotated[str, Among(lambda rules: CHOICES)], answer: str
) -> list[Creature]:
    """Give a standing answer to a choice, so that it is not asked each time.

    answer: One of its options, or `advised` to take the advice, or `ask` to be asked again.
    """
    name = one_of("choice", choice, CHOICES)
    answer = read_habit(name, answer)
    for each in creatures:
        dice.say(Bookkeeping(f"{each}'s standing answer to {name} is {answer}."), each)
    habits = [dict(each.sheet.habits) | {name: answer} for each in creatures]
    return [
        each.with_sheet(habits=tuple(sorted(own.items())))
        for each, own in zip(creatures, habits, strict=True)
    ]


@action(example="condition Brakka blessed --for 6turns --modifier 1", each=True)
def condition(
    dice: Dice,
    creatures: Group,
    name: str,
    *,
    for_: Duration | None = None,
    modifier: int = 0,
    helpless: bool = False,
    secret: bool = False,
) -> list[Creature]:
    """Put a named condition on someone, such as blessed or paralysed.

    for: How long it lasts; without this, until it is lifted.
    modifier: What it adds to attacks, checks and saves.
    helpless: They cannot act while it lasts.
    secret: The players are not shown it.
    """
    new = Condition(read_name(name), for_, modifier, helpless, secret)
    lasting = f" for {span(for_)}" if for_ else ""
    for each in creatures:
        dice.say(f"{each} is {new.name}{lasting}.", each, public=False if secret else None)
    return [each.with_condition(new) for each in creatures]


@action(
    example=("condition Wick asleep --helpless", "lift Wick asleep"),
    card=lambda each: 2 if _liftable(each) else 0,
)
def lift(dice: Dice, creature: Group, name: str) -> list[Creature]:
    """End a condition, or something else that is running such as a poison, for all who have it."""
    whom = creature[0] if len(creature) == 1 else "any of them"
    known = [mark.text for each in creature for mark in _liftable(each)]
    name = one_of(f"condition on {whom} called", name, known)
    for each in creature:
        for mark in (e for e in _liftable(each) if fold(e.text) == fold(name)):
            public = False if mark.secret else None
            dice.say(f"{each} is no longer {mark.text}.", each, public=public)
    return [
        each.lifted(name).without(*(e for e in each.held if _text(e.describe(each)) == name))
        for each in creature
    ]


def _liftable(creature: Creature) -> list[Mark]:
    conditions = (Mark(each.name, secret=each.secret) for each in creature.conditions)
    return [*conditions, *filter(None, (each.describe(creature) for each in creature.held))]


def _text(mark: Mark | None) -> str:
    return mark.text if mark else ""


@action(example="remove Orc", card=lambda each: 3 if each.out else 1)
def remove(dice: Dice, world: World, creatures: Group) -> World:
    """Take creatures off the table. The log keeps them, and undo brings them back.

    A room's living monsters wait there, wounds and all, and rest until it is entered again.
    """
    dice.say(f"Off the table: {', '.join(map(str, creatures))}.", public=False)
    world = note_defeated(world, fallen_foes(creatures))
    world = world.but(ongoing=tuple(e.before_removal(world, creatures) for e in world.ongoing))
    for each in (e for e in creatures if e.in_party):
        for item in treasure_in(world.rules, each.pack):
            dice.say(f"{each}'s {item.count:,} {item.name} goes in the stores.", public=False)
            world = world.but(stores=world.stores.add(item.name, item.count, item.oversized))
    return world.but(creatures=tuple(each for each in world.creatures if each not in creatures))


@action(example=("set Orc death slain", "clear"))
def clear(dice: Dice, world: World) -> World:
    """Take every fallen or fled foe off the table, but for any that may yet get up."""
    fallen = (*fallen_foes(world.creatures), *fled_foes(world))
    if not fallen:
        raise Refused("No foe has fallen.")
    rising = [each for each in fallen if may_rise(each)]
    for each in rising:
        dice.say(f"{each} is left, as it may get up; `remove` takes it anyway.", public=False)
    gone = tuple(each for each in fallen if each not in rising)
    return remove(dice, world, gone) if gone else world


@action(example="rename Wick Wicker", card=_anyone)
def rename(dice: Dice, world: World, creature: Creature, name: str) -> World:
    """Change someone's name."""
    name = read_name(name)
    if name in world and world[name] != creature:
        raise Refused(f"There is already someone called {world[name]}.")
    dice.say(f"{creature} is now called {name}.", name)
    return world.renamed(creature.name, name)


@action(example="convert Orc classic", each=True, rare=lambda world: len(world.systems) == 1)
def convert(
    dice: Dice, world: World, creatures: Group, health: Annotated[str, SYSTEMS]
) -> list[Creature]:
    """Move creatures to another health system, in full health."""
    rules = world.house.rules(health)
    for each in creatures:
        world.forbid(" ".join(filter(None, (e.bars_change(each.name) for e in world.ongoing))))
    moved = [each.but(rules=rules, health=None) for each in creatures]
    for each in moved:
        dice.say(f"{each} now uses {rules.name}.", each)
    return [each.but(health=rules.health.make(dice, each)) for each in moved]


@action(example="setting table.initiative side")
def setting(dice: Dice, world: World, key: str, value: str = "") -> World:
    """Change one of the campaign's rule settings.

    key: Such as wounds.score_loss or table.initiative; `hitdice rules settings` lists them.
    value: A word, a number, true or false, a TOML list or table, or a change such as `+=1`.
    """
    (key, value), own = _change(key, value), world.house.own
    house = replace(world.house, own=with_setting(own, key, value))
    monsters = house.rules(house.rules()[Common].monsters).health.name
    section = section_of(own, key)
    if section in systems() and section not in (*world.systems, monsters):
        world.forbid(f"Nobody here uses {section}, so {key} would change nothing.")
    creatures = []
    for each in world.creatures:
        rules = house.rules(each.rules.name)
        creatures.append(moved := rules.health.carry_over(each, rules))
        world.forbid(each.alive and not moved.alive and f"That change would kill {each}.")
        if moved.summary.headline != each.summary.headline:
            dice.say(f"{each}: {each.summary.headline} → {moved.summary.headline}.", public=False)
    dice.say(f"House rule: {key} {value if is_relative(value) else 'is ' + value}.", public=False)
    return world.but(house=house, creatures=tuple(creatures))
