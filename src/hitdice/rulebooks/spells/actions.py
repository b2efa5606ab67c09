"""Memorising and casting at the table."""

from typing import Annotated

from msgspec.structs import replace

from hitdice.dice import Dice
from hitdice.errors import Refused
from hitdice.forms.values import read_value
from hitdice.names import fold
from hitdice.rulebooks.spells import memory
from hitdice.rulebooks.spells.casting import Cast, Spellcasting, ways_to_cast
from hitdice.rulebooks.spells.effects import duration
from hitdice.rulebooks.spells.memory import SCROLL, magic_of, spell_named
from hitdice.rulebooks.spells.rows import SpellRules
from hitdice.rules.adventure.timers import timer
from hitdice.rules.core import Among, Creature, Duration, Group, World, action, living
from hitdice.rules.core.wording import Bookkeeping
from hitdice.rules.fight.move_actions import fitting, make_move
from hitdice.rules.fight.state import Fight

SpellName = Annotated[str, Among(lambda rules: rules[SpellRules].known)]
ZED = "add Zed --class magic-user --scores 9,15,10,12,10,10"


def _has_slots(creature: Creature) -> int:
    return 2 if creature.alive and memory.slots_of(creature).total() else 0


@action(example=(ZED, "memorise Zed sleep"), card=_has_slots)
def memorise(dice: Dice, world: World, caster: Creature, spells: SpellName) -> Creature:
    """Put spells in a caster's empty slots.

    A night's rest brings the same spells back. The first `memorise` after one empties the slots.

    spells: One, or several with commas between. For one that is in no list, put its level after
        its name, as in "knock 2".
    """
    typed = [" ".join(e.split()) for e in read_value("spells", spells, tuple[str, ...])]
    new = tuple(memory.read_spell(caster.rules, each) for each in typed if each)
    if not new:
        raise Refused("Name a spell; `set NAME spells none` empties the slots.")
    was = living(caster).trait(Spellcasting) or Spellcasting()
    world.forbid(world.keeps_up(caster.name))
    kept = () if was.rested else caster.sheet.spells
    for at, each in enumerate(new):
        world.forbid(_no_room(caster, (*kept, *new[:at]), each))
    dice.say(Bookkeeping(f"{caster} memorises {', '.join(new)}."), caster)
    return caster.with_sheet(spells=(*kept, *new)).swap(was, was.but(rested=False))


def _no_room(caster: Creature, held: tuple[str, ...], text: str) -> str:
    """Why a caster who holds those spells cannot memorise this one, or nothing if they can."""
    magic, (name, row) = magic_of(caster), spell_named(caster.rules, text)
    if not magic:
        return f"{caster} has no spell slots; `set` their spells to give them some anyway."
    if not (level := getattr(row, magic)):
        return f"{name.capitalize()} is not a spell of {caster}'s class."
    if not (slots := memory.slots_of(caster)[level]):
        return f"{caster} has no slots of level {level}."
    if sum(memory.level_for(caster, each) == level for each in held) >= slots:
        return f"{caster} has filled every slot of level {level}, until after a night's rest."
    return ""


def _can_cast(creature: Creature) -> int:
    casting = creature.trait(Spellcasting)
    return 4 if casting and not creature.unable and any(casting.moves(creature)) else 0


@action(example=(ZED, "memorise Zed sleep", "cast Zed sleep Orc"), card=_can_cast)
def cast(
    dice: Dice,
    world: World,
    caster: Creature,
    spell: SpellName,
    targets: Group = (),
    *,
    scroll: bool = False,
    for_: Duration | None = None,
) -> World:
    """Cast a spell, which is then forgotten. In a fight it takes the caster's turn.

    targets: Left out, those that the caster would pick by habit.
    scroll: Read it from a scroll, though it is memorised too.
    for: How long a spell lasts that has no effect here: it sets a timer.
    """
    ways = _ways(world, caster, spell, scroll)
    row = ways[0].spell
    # Outside a fight, light with no target is just a light.
    is_idle = not row.does or (
        row.condition == "blinded" and not targets and not world.first(Fight)
    )
    if not is_idle:
        if for_:
            raise Refused(f"{ways[0].name.capitalize()} has its own effect, and takes no --for.")
        # A cure that is cast on purpose needs no pressing wound.
        forms = [replace(each, eager=True) for each in ways]
        return make_move(dice, world, caster, fitting(dice, world, caster, forms, targets), targets)
    idle = replace(ways[0], spell=replace(row, does=""), aim="self")
    world = make_move(dice, world, caster, idle, (caster,))
    if targets:
        dice.say(f"It is cast on {', '.join(map(str, targets))}; its effect is the GM's.", caster)
    if seconds := for_ or duration(dice, caster, row):
        name = f"{caster}'s {spell_named(caster.rules, idle.text)[0]}"
        world = timer(dice, world, name, Duration(seconds), secret=not caster.in_party)
    return world


def _ways(world: World, caster: Creature, spell: str, scroll: bool) -> list[Cast]:
    """The forms of the spell from memory, or else from a scroll."""
    text = memory.read_spell(caster.rules, _in_full(caster, spell))
    name = spell_named(caster.rules, text)[0]
    casting = caster.trait(Spellcasting) or Spellcasting()
    ways = [
        each
        for each in casting.moves(caster)
        if isinstance(each, Cast) and fold(spell_named(caster.rules, each.text)[0]) == fold(name)
    ]
    memorised, scrolls = [e for e in ways if not e.uses], [e for e in ways if e.uses]
    if scroll and not scrolls:
        raise Refused(f"{caster} carries no {SCROLL}{name}.")
    if found := scrolls if scroll else memorised or scrolls:
        return found
    if any(fold(spell_named(caster.rules, each)[0]) == fold(name) for each in casting.spent):
        world.forbid(f"{caster} has cast {name}, and gets it back only with a night's rest.")
    world.forbid(_no_room(caster, (), text))
    world.forbid(f"{caster} has not memorised {name}; they can `memorise` it.")
    return list(ways_to_cast(caster.rules, name))


def _in_full(caster: Creature, typed: str) -> str:
    """The one spell of the caster's that starts with those words, or else just the words."""
    own = {each for each in caster.sheet.spells if f"{fold(each)}-".startswith(f"{fold(typed)}-")}
    return own.pop() if len(own) == 1 else typed
