"""Base HP, levels, the Medic's templates and kit, and gaining a virtue."""

from hitdice.dice import Dice
from hitdice.names import fold
from hitdice.rulebooks.olog.body import TEMPLATES, Orc
from hitdice.rulebooks.olog.settings import book
from hitdice.rules.core import Attack, Creature

MEDIC = "medic"


def is_medic(creature: Creature) -> bool:
    return fold(creature.sheet.class_) == MEDIC


def rolled_to(dice: Dice, orc: Orc, level: int) -> Orc:
    """Base HP as it stands at that level, rolled one level after another."""
    # Each level calls on those below it, so that the odds merge level by level.
    return dice.call(
        rolled_for, dice.call(rolled_to, orc, level - 1) if level > 1 else orc, max(1, level)
    )


def rolled_for(dice: Dice, orc: Orc, level: int) -> Orc:
    """An even level adds a die. An odd one rolls them all, and keeps the better total."""
    rules, base = book(orc), orc.health.base_hp
    if rules.hp_cap and base >= rules.hp_cap and level > 1:
        return orc
    count, why = 1 + level // 2 if level % 2 else 1, f"base HP at level {level}"
    roll = dice.roll(f"{count}d{rules.hp_die}", by=orc, why=why, good="high")
    if level % 2:
        roll += rules.hp_plus + sum(each.hp for each in rules.held(orc).values()) - base
    return _toughened(orc, roll)


def _toughened(orc: Orc, points: int) -> Orc:
    body, cap = orc.health, book(orc).hp_cap
    gain = max(0, min(points, cap - body.base_hp) if cap else points)
    return orc.with_health(hp=body.hp + gain, base_hp=body.base_hp + gain)


def with_virtue(dice: Dice, orc: Orc, name: str) -> Orc:
    """A virtue gained, with its passive. An aspiration to it is fulfilled."""
    body = orc.health
    if name in body.virtues:
        return orc
    dice.say(f"{orc} has the virtue of {name}.", orc)
    aspirations = tuple(each for each in body.aspirations if each != name)
    orc = orc.with_health(virtues=(*body.virtues, name), aspirations=aspirations)
    return _toughened(orc, book(orc).virtues[name].hp)


def with_rolled_virtue(dice: Dice, orc: Orc) -> Orc:
    names = book(orc).medic.virtues
    roll = dice.roll(f"1d{len(names)}", by=orc, why="a Medic's virtue")
    return with_virtue(dice, orc, names[roll - 1])


def with_templates(dice: Dice, orc: Orc, count: int = 1) -> Orc:
    """The next Medic templates, up to the last."""
    held = TEMPLATES.index(orc.health.medic)
    taken = TEMPLATES[held + 1 : held + 1 + count]
    if not taken:
        return orc
    dice.say(f"{orc} takes Medic template{'s' if taken[1:] else ''} {', '.join(taken)}.", orc)
    return orc.with_health(medic=taken[-1], template_level=orc.sheet.level).with_sheet(medical=True)


def with_kit(orc: Orc) -> Orc:
    medic, pack = book(orc).medic, orc.pack
    for name, count in medic.kit.items():
        pack = pack.add(name, count)
    if orc.sheet.attacks == (Attack(),):
        orc = orc.with_sheet(attacks=(Attack(medic.weapon),))
    return orc.but(pack=pack).with_sheet(medical=True)


def first_template(dice: Dice, orc: Orc) -> Orc:
    """Someone whose first template is Medic also gets a virtue and the kit."""
    return with_kit(with_rolled_virtue(dice, with_templates(dice, orc))).with_sheet(class_=MEDIC)
