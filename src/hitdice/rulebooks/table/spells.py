"""Spells that a caster knows, and the two sets of names for them."""

from typing import Annotated, ClassVar, Literal, Self

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from hitdice.dice import Dice
from hitdice.forms.scalars import read_name
from hitdice.names import fold, unknown
from hitdice.rules.core import (
    Among,
    Count,
    Creature,
    Ongoing,
    Panel,
    Positive,
    Row,
    Rules,
    Settings,
    World,
    action,
)

LEARNED = ("add Ada --class magic-user", "learn Ada Knock Knock --components key")


def _spell_names() -> dict[str, str]:
    return {
        "Detect Magic": "Sense Magic",
        "Lock Tight": "Holdfast Portal",
        "Will-o-Wisp": "Glimmerlight",
        "Knock Knock": "Unbind Portal",
        "Oh There It Is": "Expose Hidden",
        "Take That, You Fiend": "Vexing Smite",
        "Vorpal Blade": "Keen Edge",
        "Oh-Go-Away": "Repulse Foe",
        "Teacher": "Instruct",
        "Hocus Pocus": "Ensorcel Staff",
    }


class Magic(Settings, frozen=True):
    name: ClassVar[str] = "magic"

    casters: tuple[str, ...] = ("magic-user",)
    """The classes that can read and detect magic at will, and write scrolls."""
    at_will_minutes: Positive = 10
    """The fewest minutes that it takes to read or detect magic without casting the spell."""
    scrolls_from_level: Count = 1
    """The lowest level at which a caster can write a scroll."""
    scroll_gp: Count = 100
    """Gold pieces that writing a scroll costs for each level of the spell."""
    scroll_weeks: Positive = 1
    """Weeks that writing a scroll takes for each level of the spell."""
    spell_names: dict[str, str] = field(default_factory=_spell_names)
    """Each spell's original name, with its graver one."""
    shown_names: Literal["graver", "original"] = "graver"
    """Whether spells are shown by their graver names or their original ones."""

    def pair(self, name: str) -> tuple[str, str] | None:
        """A spell's original and graver names, given either."""
        pairs = self.spell_names.items()
        return next((pair for pair in pairs if _key(name) in map(_key, pair)), None)

    def shown(self, name: str) -> str:
        pair = self.pair(name)
        return pair[self.shown_names == "graver"] if pair else name

    def is_caster(self, creature: Creature) -> bool:
        classes = map(fold, self.casters)
        return bool(creature.sheet.level) and fold(creature.sheet.class_) in classes


def _key(name: str) -> str:
    return "".join(filter(str.isalnum, fold(name)))


SpellName = Annotated[str, Among(lambda rules: map(rules[Magic].shown, rules[Magic].spell_names))]


class Spell(Struct, frozen=True, omit_defaults=True):
    name: str
    level: int = 1
    components: str = ""


class Spellbook(Ongoing, frozen=True, kw_only=True):
    owner: str
    spells: tuple[Spell, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return (self.owner,)

    def renamed(self, old: str, new: str) -> Self:
        return replace(self, owner=new) if self.owner == old else self

    def panel(self, world: World) -> Panel | None:
        if not world[self.owner].alive:
            return None
        rows = (
            Row(
                world.rules[Magic].shown(each.name),
                f"level {each.level}" + (f"; needs {each.components}" if each.components else ""),
            )
            for each in self.spells
        )
        return Panel(f"{self.owner}'s spells", rows=tuple(rows))


def _book(world: World, caster: Creature) -> Spellbook | None:
    return next((each for each in world.all(Spellbook) if each.owner == caster.name), None)


def spells_of(world: World, caster: Creature) -> tuple[Spell, ...]:
    return book.spells if (book := _book(world, caster)) else ()


def known(world: World, caster: Creature, name: str) -> Spell | None:
    """The spell that a caster knows by this name, or by its other one."""
    shown = world.rules[Magic].shown
    spells = spells_of(world, caster)
    return next((each for each in spells if _key(shown(each.name)) == _key(shown(name))), None)


def must_know(world: World, caster: Creature, name: str) -> Spell:
    if spell := known(world, caster, name):
        return spell
    names = [world.rules[Magic].shown(each.name) for each in spells_of(world, caster)]
    raise unknown(f"spell that {caster} has learned called", name, names)


def _rewritten(world: World, caster: Creature, spells: list[Spell]) -> World:
    new = Spellbook(owner=caster.name, spells=tuple(sorted(spells, key=lambda each: each.level)))
    if old := _book(world, caster):
        return world.swap(old, new) if spells else world.without(old)
    return world.with_(new)


def casts(creature: Creature) -> int:
    return creature.standing and creature.rules[Magic].is_caster(creature)


@action(example=LEARNED, card=casts)
def learn(
    dice: Dice,
    world: World,
    caster: Creature,
    spell: SpellName,
    *,
    level: Annotated[int, Meta(ge=1, le=20)] | None = None,
    components: str = "",
) -> World:
    """Write down a spell that someone knows, or change its level or components.

    level: The spell's level, if it is not 1.
    components: The materials that it needs, as a note; `none` clears it.
    """
    read_name(spell.replace(",", " "))
    pair = world.rules[Magic].pair(spell)
    old = known(world, caster, spell) or Spell(pair[0] if pair else " ".join(spell.split()))
    needs = "" if fold(components) == "none" else components or old.components
    new = Spell(old.name, level or old.level, needs)
    dice.say(f"{caster} knows {world.rules[Magic].shown(new.name)} (level {new.level}).", caster)
    return _rewritten(world, caster, [*(e for e in spells_of(world, caster) if e != old), new])


@action(example=(*LEARNED, "forget Ada Unbind Portal"), card=casts)
def forget(dice: Dice, world: World, caster: Creature, spell: SpellName) -> World:
    """Strike a spell from those that someone knows."""
    old = must_know(world, caster, spell)
    dice.say(f"{caster} no longer knows {world.rules[Magic].shown(old.name)}.", caster)
    return _rewritten(world, caster, [each for each in spells_of(world, caster) if each != old])


@action(example="spell Vexing Smite")
def spell(dice: Dice, rules: Rules, name: SpellName) -> str:
    """Look up a spell's other name, in either direction.

    Add a pair with `setting "spell_names.Sleep" Slumber`, and choose the set that the campaign
    shows with `setting shown_names original`.
    """
    magic = rules[Magic]
    pair = magic.pair(name)
    if pair is None:
        raise unknown("spell", name, [*magic.spell_names, *magic.spell_names.values()])
    dice.say(f"{pair[1]} is the graver name of {pair[0]}.", public=False)
    return pair[_key(name) == _key(pair[0])]
