"""The dice that a virtue can reroll: a d20, and a healing die."""

from collections.abc import Callable

from hitdice.dice import Dice, Pool, Why, parse
from hitdice.rulebooks.olog.body import Body, Orc
from hitdice.rulebooks.olog.settings import Purpose, book
from hitdice.rules.core import Creature, Edge, choice, decide

VIRTUE = choice("virtue", "The virtue to invoke for a reroll, or `keep`.", under="olog")
REFRESH = choice("refresh", "Which spent virtue to refresh.", under="olog")
KEEP = "keep"


def natural(need: int) -> int:
    """The lowest face that passes: a 1 never does, and a 20 always."""
    return min(20, max(2, need))


def d20(
    dice: Dice, orc: Orc, need: int, edge: Edge, why: str, *purposes: Purpose
) -> tuple[Orc, int]:
    """The face left standing, after any reroll of one that is under `need`."""
    fresh = _fresh(orc, purposes)
    if fresh and edge.lean:
        faces = dice.faces("2d20", by=orc, why=why, good="high")
    else:
        faces = (dice.roll(edge.d20(), by=orc, why=why, good="high"),)
    pick, others = (min if edge.lean < 0 else max), faces[:-1]
    face = pick(faces)
    # Only the lower die is rolled again, which cannot help if the other would still fail.
    if fresh and face < need <= pick((*others, 20)):
        orc, invoked = _offer(dice, orc, fresh, face, why, advised=True)
        if invoked:
            face = pick((*others, dice.roll("1d20", by=orc, why=why, good="high")))
    return (refreshed(dice, orc) if face == 1 else orc), face


def test(
    dice: Dice, orc: Orc, need: int, edge: Edge, what: str, *purposes: Purpose
) -> tuple[Orc, bool]:
    """A Check or a Save: `need` is what the die must show before the edge's modifier."""
    need = natural(need - edge.modifier)
    orc, face = d20(dice, orc, need, edge, Why(what, f"{need} or more"), *purposes)
    return orc, face >= need


def check(dice: Dice, orc: Orc, edge: Edge, *purposes: Purpose) -> tuple[Orc, bool]:
    what = f"a {purposes[0]} Check" if purposes else "a Check"
    need = book(orc).pass_on - orc.penalty("check")
    return test(dice, orc, need, edge, what, "check", *purposes)


def healing_roll(
    dice: Dice, giver: Creature, notation: str, why: str, worth: Callable[[int], float], edge: Edge
) -> tuple[Creature, int]:
    """Roll healing that is given in person. A reroll is offered if it might be `worth` more."""
    fresh = _fresh(giver, ("healing",))
    if not fresh:
        return giver, edge.roll(dice, notation, by=giver, why=why)
    rolls = [_with_one_die_apart(dice, giver, notation, why) for _ in range(1 + abs(edge.lean))]
    total, kept, again = (min if edge.lean < 0 else max)(rolls)
    weights, whole = parse(again).weights()
    gains = {new: worth(kept + new) - worth(total) for new in weights}
    if max(gains.values()) <= 0:
        return giver, total
    advised = sum(gain * weights[new] / whole for new, gain in gains.items()) > 1e-9
    giver, invoked = _offer(dice, giver, fresh, total, why, advised)
    return giver, kept + dice.roll(again, by=giver, why=why, good="high") if invoked else total


def _with_one_die_apart(dice: Dice, giver: Orc, notation: str, why: str) -> tuple[int, int, str]:
    """The total, the part of it that a reroll keeps, and the dice that it rolls again."""
    read = parse(notation)
    count, sides = (read.pools[0].count, read.pools[0].sides) if read.pools else (0, 0)
    plus = (read.low or 0) - count
    if count < 2 or read.pools != (Pool(count, sides),) or read.high != count * sides + plus:
        return dice.roll(notation, by=giver, why=why, good="high"), 0, notation
    faces = dice.faces(f"{count}d{sides}", by=giver, why=why, good="high")
    return sum(faces) + plus, sum(faces[:-1]) + plus, f"1d{sides}"


def refreshed(dice: Dice, orc: Orc) -> Orc:
    """With one spent virtue ready again."""
    spent = orc.health.spent_virtues
    if not spent:
        return orc
    name = decide(dice, orc, REFRESH, f"Which virtue does {orc} refresh?", spent, spent[0])
    dice.say(f"{orc}'s {name} is refreshed.", orc)
    return orc.with_health(spent_virtues=tuple(each for each in spent if each != name))


def _fresh(creature: Creature, purposes: tuple[Purpose, ...]) -> list[str]:
    if not isinstance(creature.health, Body):
        return []
    return [
        name
        for name, virtue in book(creature).held(creature).items()
        if name not in creature.health.spent_virtues and set(purposes) & set(virtue.rerolls)
    ]


def _offer(
    dice: Dice, orc: Orc, fresh: list[str], shown: int, why: str, advised: bool
) -> tuple[Orc, bool]:
    question = Why.within(f"Does {orc} invoke a virtue to reroll the {shown} for {why}?", why)
    name = decide(dice, orc, VIRTUE, question, (KEEP, *fresh), fresh[0] if advised else KEEP)
    if name == KEEP:
        return orc, False
    dice.say(f"{orc} invokes {name}.", orc)
    return orc.with_health(spent_virtues=tuple(sorted((*orc.health.spent_virtues, name)))), True
