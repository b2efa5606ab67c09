"""Bringing creatures into the game, and gaining levels."""

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import cycle
from typing import Annotated

from msgspec.structs import replace

from hitdice.dice import Dice, parse
from hitdice.errors import Refused
from hitdice.names import fold, misspelt
from hitdice.rules.adventure.experience import can_level, next_level_at
from hitdice.rules.adventure.sheet_values import (
    ARMOURS,
    CLASSES,
    POWER_NAMES,
    SYSTEMS,
    new_sheet,
    written,
)
from hitdice.rules.adventure.shopping import with_kit
from hitdice.rules.adventure.town_tables import Town
from hitdice.rules.core import (
    ABILITIES,
    Common,
    Creature,
    Group,
    HitDice,
    Roll,
    Rules,
    Sheet,
    Side,
    TableRules,
    World,
    action,
    create,
    living,
)
from hitdice.rules.core.choices import CASTING, Casting
from hitdice.rules.core.health import sample_creature
from hitdice.rules.core.wording import Bookkeeping

MOST_CREATURES = 500
MOST_HIT_POINTS = 100_000


@action(example="add Hob --class dwarf --level 2 --armour chain --attacks battleaxe")
def add(
    dice: Dice,
    world: World,
    name: str,
    *,
    class_: Annotated[str, CLASSES] = "",
    quick: bool = False,
    level: int | None = None,
    scores: str = "",
    hd: str = "",
    hp: str = "",
    armour: Annotated[str, ARMOURS] = "",
    shield: bool = False,
    ac: int | None = None,
    attacks: str = "",
    attack: int | None = None,
    save: int | None = None,
    morale: int | None = None,
    movement: int | None = None,
    primes: str = "",
    powers: Annotated[str, POWER_NAMES] = "",
    spells: str = "",
    casting: Casting | None = None,
    count: Roll = "1",
    side: Side | None = None,
    health: Annotated[str, SYSTEMS] = "",
    medical: bool = False,
    large: bool = False,
    hidden: bool = False,
    notes: str = "",
    worth: int | None = None,
    about: str = "",
    gold: Roll = "",
    retainer_of: Creature | None = None,
    wage: str = "",
    share: int | None = None,
) -> World:
    """Add a character, a hireling or a group of monsters.

    Someone with a class starts at level 1 and rolls any scores not given. With neither class nor
    hit dice they are a hireling of level 0. Hit dice without a class make a foe.

    quick: Roll gold, buy the class's ready kit and pick any spells, with no questions.
    scores: Str, Int, Wis, Dex, Con and Cha, such as 13,10,9,12,10,11.
    hd: A monster's hit dice, such as 2, 4+1 or 1/2.
    hp: Hit points, in place of the hit dice: a number, one each such as 5,4,3, or dice.
    ac: Ascending armour class, in place of what the armour gives.
    attacks: A round's attacks, such as sword, "+1 sword" or "2 claw 1d4, bite 1d8".
    attack: The attack bonus, in place of the table's.
    save: The number that saves must reach, in place of the table's.
    primes: Chosen prime abilities, such as str,con.
    powers: Such as "paralysis, regeneration 3"; `rules powers` lists them.
    spells: Those that it has memorised, such as "sleep, magic missile".
    casting: When it casts by habit: as advised, or each at once and in that order.
    count: How many, or dice for that, each with health of its own.
    health: Its health system, if not the campaign's.
    medical: It has medical skill.
    large: Weapons do their damage against large creatures.
    hidden: The players do not know that it is there.
    notes: What may matter in a fight and does not play by itself. The odds name it as left out.
    worth: The XP for defeating it.
    about: Any other text for its sheet.
    gold: In gp, such as the 3d6*10 of a new character who is going to `shop`.
    retainer-of: Their employer.
    wage: A retainer's for each day away from home, such as 5sp.
    share: Their part of the treasure, as a percentage of a full share.
    """
    monster = bool(hd) and not class_
    rules = world.house.rules(health or (world.rules[Common].monsters if monster else ""))
    words = {"class": class_, "scores": scores, "hd": hd, "armour": armour, "attacks": attacks}
    numbers = {"level": level, "ac": ac, "attack": attack, "save": save, "morale": morale}
    typed = words | numbers | {"movement": movement, "primes": primes}
    typed |= {"powers": powers, "spells": spells, "worth": worth, "wage": wage, "share": share}
    typed |= {"employer": retainer_of.name if retainer_of else ""}
    if quick and not class_:
        raise Refused("--quick needs a --class.")
    if wage and not retainer_of:
        raise Refused("A --wage is for a retainer; give --retainer-of.")
    sheet = new_sheet(
        name, side or ("foes" if monster and not retainer_of else "party"), rules, typed
    )
    sheet = replace(sheet, shield=shield, medical=medical, large=large, hidden=hidden, notes=notes)
    sheet = replace(sheet, about=about, habits=((CASTING, casting),) if casting else ())
    if why := past_top_level(sheet, rules):
        world.forbid(why)
    if any(" or " in each.name and not each.damage for each in sheet.attacks):
        world.forbid("Name the usual weapon alone; an attack takes --weapon for any other.")
    _query_weapons(dice, sheet, rules)
    first = len(world.creatures)
    world = add_creatures(dice, world, sheet, rules, count, bool(class_) and not scores, hp)
    if quick:
        gold = gold or rules[Town].starting_gp
    for each in world.creatures[first:]:
        world = _outfitted(dice, world, each, gold, quick)
    return world


QUICK_CHOICES: list[Callable[[Dice, Creature], Creature]] = []
"""What else `--quick` settles for a new character. The rulebook of spells adds its own."""
LEVEL_CHOICES: list[Callable[[Creature], Creature]] = []
"""What the lab settles, in a player's place, for a character who has gained a level."""


def _outfitted(dice: Dice, world: World, new: Creature, gold: str, quick: bool) -> World:
    if gp := max(0, dice.roll(gold or 0, by=new, why="gold", good="high")):
        dice.say(Bookkeeping(f"{new} has {gp:,} gp."), new)
        new = new.but(pack=new.pack.add("gp", gp))
    if not quick:
        return world.put(new)
    for settle in QUICK_CHOICES:
        new = settle(dice, new)
    return with_kit(dice, world, new)


def _query_weapons(dice: Dice, sheet: Sheet, rules: Rules) -> None:
    """Any weapon may be carried, but a slip of the pen should not pass for one."""
    known = [*rules[TableRules].weapons, *rules[TableRules].weapon_names]
    for name in dict.fromkeys(each.name for each in sheet.attacks if not each.damage):
        if meant := misspelt(name, known):
            note = f"{name} is in no table, so it is an ordinary weapon; did you mean {meant}?"
            dice.say(note, public=False)


def add_creatures(
    dice: Dice,
    world: World,
    sheet: Sheet,
    rules: Rules,
    count: int | str = 1,
    roll_scores: bool = False,
    hp: str = "",
) -> World:
    """Add creatures from one sheet. Several, or more of a kind of foe, are numbered."""
    check_head_count(count)
    number = dice.roll(count, why=f"how many of {sheet.name}", secret=True)
    if len(world.creatures) + number > MOST_CREATURES:
        raise Refused(f"A campaign holds {MOST_CREATURES} creatures at once; `clear` the fallen.")
    listed = hit_point_list(hp, count)
    if spare := listed[number:]:
        dice.say(f"Of the hit points, {','.join(spare)} was not needed.", public=False)
    if hp and not uses_hit_points(rules):
        dice.say(f"The {hp} hit points count for nothing under {rules.name}.", public=False)
    for each, points in zip(numbered(world, sheet, number), cycle(listed), strict=False):
        each = with_hit_points(dice, each, points) if hp else each
        if roll_scores and rules.health.has_scores:
            roll = rules[Common].score_dice
            rolled = [dice.roll(roll, by=each, why=a.title(), good="high") for a in ABILITIES]
            each = written(each, rules, "scores", ",".join(map(str, rolled)))
        creature = create(dice, with_hit_dice(each, rules), rules)
        headline = creature.summary.headline
        dice.say(f"{creature} joins the {each.side} ({rules.name}: {headline}).", creature)
        world = world.put(creature)
    return world


def check_head_count(count: int | str) -> None:
    reach = parse(str(count))
    if reach.chance or (reach.low or 0) < 1:
        raise Refused(f"The count must come to 1 or more, and {count} may not.")


def with_hit_points(dice: Dice, sheet: Sheet, points: str) -> Sheet:
    return replace(sheet, hp=max(1, dice.roll(points, by=sheet, why="hit points", good="high")))


def hit_point_list(hp: str, count: int | str) -> list[str]:
    """`5,4,3` is one number each, but `1,200` for one creature is a thousand and more."""
    is_thousands = str(count) == "1" and re.fullmatch(r"\s*\d{1,3},\d{3}\s*", hp)
    listed = [hp] if is_thousands else hp.split(",")
    for each in listed if hp else ():
        dice = parse(each)
        if dice.chance or not 1 <= (dice.high or dice.low or 0) <= MOST_HIT_POINTS:
            raise Refused(f"Hit points run from 1 to {MOST_HIT_POINTS:,}, not {each}.")
    return listed


def past_top_level(sheet: Sheet, rules: Rules) -> str:
    """Why the rules have no such level, or nothing if they have."""
    kind = rules[Common].classes.get(sheet.class_)
    is_past = kind and sheet.level > kind.top_level
    return f"The {sheet.class_} class stops at level {kind.top_level}." if kind and is_past else ""


@lru_cache(maxsize=64)
def uses_hit_points(rules: Rules) -> bool:
    """Whether the hit points on a sheet make any difference under a health system."""
    frail, tough = (sample_creature(rules, hd=HitDice(2), hp=hp).health for hp in (1, 19))
    return bool(frail != tough)


def with_hit_dice(sheet: Sheet, rules: Rules) -> Sheet:
    """Someone known only by hit points has as many hit dice as would roll them on average."""
    if sheet.hp is None or sheet.hd or sheet.level or sheet.side == "party":
        return sheet
    count = round(2 * sheet.hp / (rules[Common].monster_hit_die + 1))
    return replace(sheet, hd=HitDice.read(str(min(count, 100) or "1/2")))


def numbered(world: World, sheet: Sheet, count: int) -> list[Sheet]:
    """So many copies of a sheet, with names that nobody on the table has."""
    grouped = any(fold(each.sheet.group) == fold(sheet.name) for each in world.creatures)
    if sheet.name in world and not sheet.side == world[sheet.name].sheet.side == "foes":
        raise Refused(f"There is already someone called {world[sheet.name]}.")
    if count == 1 and not grouped and sheet.name not in world:
        return [sheet]
    taken = {fold(each.name) for each in world.creatures}
    names = (
        f"{sheet.name} {number}" for number in range(1 + (sheet.name in world), 2 * MOST_CREATURES)
    )
    free = [name for name in names if fold(name) not in taken]
    return [replace(sheet, name=name, group=sheet.name) for name in free[:count]]


@action(
    example="level-up Brakka",
    each=True,
    card=lambda each: 7 if can_level(each) else each.alive and each.in_party,
)
def level_up(
    dice: Dice, world: World, characters: Group, *, class_: Annotated[str, CLASSES] = ""
) -> list[Creature]:
    """Gain a level.

    class: The class that a hireling of level 0 takes up.
    """
    return [_level_up(dice, world, each, class_) for each in characters]


def _level_up(dice: Dice, world: World, before: Creature, class_: str) -> Creature:
    sheet, kind = before.sheet, before.character_class
    living(before)
    if before.is_monster:
        raise Refused(f"{before} has hit dice and no level; `set` its hd instead.")
    if class_ and sheet.level:
        raise Refused(f"Only someone of level 0 takes up a class; `set` {before}'s instead.")
    if class_:
        sheet = written(sheet, before.rules, "class", class_)
    if not sheet.class_ and not sheet.level and before.system.has_scores:
        raise Refused(f"{before} has no class yet; name one with --class.")
    if kind and sheet.level >= kind.top_level:
        world.forbid(f"The {sheet.class_} class stops at level {kind.top_level}.")
    if sheet.xp and sheet.xp < (needed := next_level_at(before) or 0):
        dice.say(f"{before} has only {sheet.xp:,} of the {needed:,} XP for that.", public=False)
    return gain_level(dice, before, sheet)


def gain_level(dice: Dice, before: Creature, sheet: Sheet) -> Creature:
    """`sheet` is its own, with any class that it takes up."""
    after = before.but(sheet=written(sheet, before.rules, "level", str(sheet.level + 1)))
    if sheet.hp:
        # For another health system, which takes them as those of its present level.
        gain = max(1, (before.hit_die + 1) // 2 + before.modifier("con"))
        after = after.with_sheet(hp=min(MOST_HIT_POINTS, sheet.hp + gain))
    if sheet.hd and after.sheet.level <= before.rules[Common].last_hit_die_level:
        after = after.with_sheet(hd=replace(sheet.hd, count=sheet.hd.count + 1, half=False))
    if sheet.shifted:
        was, now = (e.with_sheet(attack=None, save=None) for e in (before, after))
        gains = {"attack": now.attack_bonus - was.attack_bonus, "save": now.save - was.save}
        after = after.with_sheet(**{e: getattr(sheet, e) + gains[e] for e in sheet.shifted})
    dice.say(f"{before} reaches level {after.sheet.level}.", before)
    return after.system.level_up(dice, before, after)
