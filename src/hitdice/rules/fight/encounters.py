"""Saved encounters: named sets of monsters, off the table and secret until they are met."""

from itertools import cycle
from typing import Annotated, Self

from msgspec import Struct
from msgspec.structs import replace

from hitdice.dice import Dice, parse
from hitdice.engine import play
from hitdice.errors import Refused
from hitdice.forms.scalars import read_name
from hitdice.names import fold, look_up
from hitdice.rules.adventure.characters import add_creatures, hit_point_list, with_hit_dice
from hitdice.rules.adventure.sheet_values import CLASSES, POWER_NAMES, SYSTEMS, new_sheet
from hitdice.rules.core import Common, Group, Ongoing, Panel, Roll, Row, Rules, Sheet, World, action
from hitdice.rules.core.choices import CASTING, Casting
from hitdice.rules.fight.state import Fight, typed

MOST_ENCOUNTERS = 200
PREPARED = 'prepare Den Wolf --count 3 --hd 2+2 --ac 12 --attacks "bite 1d6" --morale 6'


class Troop(Struct, frozen=True, omit_defaults=True):
    """Monsters of one kind. Their number and their health are rolled when they are met."""

    sheet: Sheet
    count: str = "1"
    hp: str = ""
    health: str = ""

    def rules(self, world: World) -> Rules:
        return world.house.rules(self.health or world.rules[Common].monsters)

    def __str__(self) -> str:
        return self.sheet.name if self.count == "1" else f"{self.count} × {self.sheet.name}"


class Encounter(Ongoing, frozen=True, kw_only=True):
    name: str
    troops: tuple[Troop, ...] = ()
    met: bool = False
    members: tuple[str, ...] | None = None
    """Those that it last put on the table."""

    def __str__(self) -> str:
        return ", ".join(map(str, self.troops))

    def on_table(self, world: World) -> Group:
        """Its monsters that are there already, and have not fallen."""
        present = [each for each in world.creatures if self.met and not each.out]
        if self.members is not None:
            return tuple(each for each in present if each.name in self.members)
        # Format 1 did not record them at first, so they are known by their kind.
        kinds = {each.sheet.name for each in self.troops}
        return tuple(each for each in present if (each.sheet.group or each.name) in kinds)

    def settle(self, dice: Dice, world: World) -> World:
        """Forget members who are taken off the table, as their names may be used again."""
        if not self.members:
            return world
        left = tuple(each.name for each in world.creatures if each.name in self.members)
        return world.swap(self, replace(self, members=left))

    def renamed(self, old: str, new: str) -> Self:
        members = self.members and tuple(new if each == old else each for each in self.members)
        return replace(self, members=members)

    def panel(self, world: World) -> Panel | None:
        """One panel for all saved encounters, drawn by the first, and only between fights."""
        saved = world.all(Encounter)
        if self.name != saved[0].name or world.first(Fight):
            return None
        rows = (Row(each.name, str(each) + ("; met" if each.met else "")) for each in saved)
        lines = (f"fight {typed(each.name)}" for each in saved if not each.met)
        return Panel("Saved encounters", rows=tuple(rows), lines=tuple(lines))


def encounter_named(world: World, name: str) -> Encounter:
    return look_up("saved encounter called", name, {e.name: e for e in world.all(Encounter)})


def saved_as(world: World, name: str) -> Encounter | None:
    return next((each for each in world.all(Encounter) if fold(each.name) == fold(name)), None)


def foes_of(encounter: Encounter, world: World) -> list[tuple[Sheet, Rules]]:
    """A sheet and its rules for each monster. Dice for a head count or HP give their average."""
    foes: list[tuple[Sheet, Rules]] = []
    for troop in encounter.troops:
        rules, count = troop.rules(world), _average(troop.count)
        for _, hp in zip(range(count), cycle(hit_point_list(troop.hp, troop.count)), strict=False):
            alike = sum(each.group == troop.sheet.name for each, _ in foes)
            name = troop.sheet.name + (f" {alike + 1}" if count > 1 or alike > 0 else "")
            sheet = replace(troop.sheet, name=name, group=troop.sheet.name)
            sheet = replace(sheet, hp=_average(hp) if hp else None)
            foes.append((with_hit_dice(sheet, rules), rules))
    return foes


def _average(notation: str) -> int:
    weights, whole = parse(notation).weights()
    return max(1, (2 * sum(total * n for total, n in weights.items()) + whole) // (2 * whole))


def _bring(dice: Dice, world: World, troop: Troop) -> World:
    return add_creatures(dice, world, troop.sheet, troop.rules(world), troop.count, hp=troop.hp)


@action(example=PREPARED)
def prepare(
    dice: Dice,
    world: World,
    encounter: str,
    name: str,
    *,
    count: Roll = "1",
    hd: str = "",
    hp: str = "",
    class_: Annotated[str, CLASSES] = "",
    level: int | None = None,
    scores: str = "",
    ac: int | None = None,
    attacks: str = "",
    attack: int | None = None,
    save: int | None = None,
    morale: int | None = None,
    movement: int | None = None,
    powers: Annotated[str, POWER_NAMES] = "",
    spells: str = "",
    casting: Casting | None = None,
    health: Annotated[str, SYSTEMS] = "",
    large: bool = False,
    hidden: bool = False,
    notes: str = "",
) -> World:
    """Save monsters in a named encounter, off the table until you `fight` or `encounter` it.

    The options are those of `add`. Use it again to put more in the same encounter.

    encounter: What you call it, such as "Guard room".
    name: The kind of monster.
    count: How many, or dice to roll when they are met.
    hd: Hit dice, such as 2, 4+1 or 1/2.
    hp: Hit points: a number, one each such as 5,4,3, or dice.
    ac: Ascending armour class.
    attacks: A round's attacks, such as "2 claw 1d4, bite 1d8".
    """
    if not (hd or hp or class_):
        raise Refused(f"Say how tough {name} is, with --hd, --hp or --class.")
    rules = world.house.rules(health or world.rules[Common].monsters)
    words = {"class": class_, "level": level, "scores": scores, "hd": hd, "attacks": attacks}
    numbers = {"ac": ac, "attack": attack, "save": save, "morale": morale, "movement": movement}
    words |= {"powers": powers, "spells": spells}
    sheet = replace(
        new_sheet(name, "foes", rules, words | numbers), large=large, hidden=hidden, notes=notes
    )
    sheet = replace(sheet, habits=((CASTING, casting),) if casting else ())
    troop = Troop(sheet, count, hp, rules.name if health else "")
    # A trial on an empty table finds a fault now, and not when the door is opened.
    for heads in (count, str(len(hit_point_list(hp, count)))):
        play(_bring, World(world.house), replace(troop, count=heads), seed=0)
    old = saved_as(world, encounter)
    if old is None:
        if len(world.all(Encounter)) >= MOST_ENCOUNTERS:
            raise Refused(f"A campaign holds {MOST_ENCOUNTERS} encounters; `discard` some.")
        old = Encounter(name=read_name(encounter))
        world = world.with_(old)
    new = replace(old, troops=(*old.troops, troop))
    added = replace(new, troops=(troop,))
    dice.say(f"{'Added to' if old.troops else 'Saved as'} {new.name}: {added}.", public=False)
    return world.swap(old, new)


@action(name="encounter", example=(PREPARED, "encounter Den"))
def meet(dice: Dice, world: World, name: str) -> World:
    """Put a saved encounter on the table, without starting a fight. It stays saved."""
    saved = encounter_named(world, name)
    if saved.on_table(world):
        world.forbid(f"{saved.name} is on the table already; --overrule brings on more.")
    first = len(world.creatures)
    for troop in saved.troops:
        world = _bring(dice, world, troop)
    members = (*(saved.members or ()), *(each.name for each in world.creatures[first:]))
    return world.swap(saved, replace(saved, met=True, members=members))


@action(example=(PREPARED, "discard Den"))
def discard(dice: Dice, world: World, encounter: str) -> World:
    """Delete a saved encounter."""
    saved = encounter_named(world, encounter)
    dice.say(f"{saved.name} is discarded ({saved}).", public=False)
    return world.without(saved)
