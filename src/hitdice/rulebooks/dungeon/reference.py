"""The dungeon and the town in words, with the numbers in force."""

from hitdice.rulebooks.dungeon.settings import Dungeon
from hitdice.rules.adventure.shopping import for_sale, price_label
from hitdice.rules.adventure.town_tables import OTHER_CLASS, Town
from hitdice.rules.core import Rules, counted
from hitdice.rules.core.wording import banded, markdown_table, signed

TITLE = "The dungeon and the town"
CREDIT = "**Borrowed** throughout: the Basic/Expert game as Old-School Essentials has it."


def _lights(own: Dungeon) -> str:
    return "; ".join(f"a {name}, {counted(e.turns, 'turn')}" for name, e in own.lights.items())


def _two_primes(town: Town) -> str:
    return "; ".join(
        f"{name} with {' and '.join(f'{key.title()} {n}' for key, n in each.scores.items())}: "
        f"{signed(each.percent)}"
        for name, rows in town.two_primes.items()
        for each in rows
    )


def _monster_xp(town: Town) -> str:
    rows = [
        (float(hd), f"{hd} or more" if hd else "under 1", e) for hd, e in town.monster_xp.items()
    ]
    rows += [(hd + 0.5, f"{hd} and a plus", e) for hd, e in town.monster_xp_with_plus.items()]
    rows.sort(key=lambda each: each[0])
    cells = ((label, f"{each.base:,}", f"{each.asterisk:,}") for _, label, each in rows)
    return markdown_table(("Hit dice", "XP", "Each asterisk"), cells)


def text(rules: Rules) -> str:
    own, town = rules[Dungeon], rules[Town]
    totals = ((name, " / ".join(f"{e:,}" for e in row)) for name, row in town.totals.items())
    kits = ((name, ", ".join(kit)) for name, kit in town.kits.items())
    return f"""\
## Exploring

`explore` passes turns. Every {counted(own.every, "turn")} a wandering monster comes on \
{own.wandering}, from the table of the `place`, at {own.distance} ft. Its number, surprise and \
reaction are rolled with it; the reaction has no Cha in it. **Supplied**: the sides close by \
{own.closing_feet} ft a round, so those farther off begin a fight at a distance.

A party that goes {counted(own.rest_after, "turn")} without resting for one is weary, at \
{signed(own.weary)} to hit and damage, until it rests or comes out.

**Ruling**: in a dungeon every turn counts, whether it goes on exploring, tending or sleep, and a \
wandering monster cuts a `wait` short. No rest there is safe.

## Light

`light` uses up a torch or a flask of oil: {_lights(own)}. A place can change any of these \
numbers. Being without light is shown, and alters no roll.

## Rations

A day of a `journey`, or one with any turn in a dungeon, takes \
{counted(town.rations_a_day, "ration")} a head: from the eater's pack, the stores or a friend. \
Going hungry is told, and alters no roll. **Ruling**: under `olog` the rests charge for food, and \
nothing more is taken.

## Experience

A gold piece that is brought `home` gives {town.xp_per_gp} XP, and a defeated monster gives its \
stat line's or the table's. Each hit die past the last row adds {town.xp_past_last_row} to both \
columns. **Ruling**: one that flees is defeated, as is one that lies helpless when the party \
holds the field.

{_monster_xp(town)}

The survivors share equally (**ruling**: those who were there when any of it was won, and are not \
hidden), and a retainer keeps {town.retainer_xp}% of a share. The prime \
requisite then adds a percentage ({banded(town.prime_bonus)}). Those with two primes have the best \
of these instead: {_two_primes(town)}.

## Levels

{markdown_table(("Class", "XP for level 2 and on"), totals)}

One award gives one level at most: XP stops a point short of the next. **Supplied**: `olog`, and a \
class with no row, use the {OTHER_CLASS}'s totals. **Ruling**: someone added above level 1 with no \
XP has that level's total, and a drain leaves XP halfway to the level that was lost.

## Prices

A new character has {town.starting_gp} gp. `shop` sells \
{"; ".join(price_label(rules, each) for each in for_sale(rules))}. **Supplied**: the prices of \
supplies and bandages, and that the pole, lance, polearm and two-handed sword are oversized.

## Ready kits

**Supplied**: `add --quick` buys these in order, and skips what the gold will not cover. A class \
with no row has the {OTHER_CLASS}'s, and someone with medical skill adds supplies.

{markdown_table(("Class", "Kit"), kits)}

## Retainers and treasure

A retainer has an employer, a wage and a share. **Supplied**: {town.wage} for each day on the road \
or in a dungeon, and {town.retainer_share}% of a full share of the treasure. At `home` the \
employer pays, and then the stores; what they cannot pay stays owing.

**Supplied**: valuables fetch their full worth. Shares are left in the `bank`, where they weigh \
nothing and can be spent anywhere but in a dungeon.
"""


def brief(rules: Rules) -> str:
    own, town = rules[Dungeon], rules[Town]
    return f"""\
- **Wandering monsters**: {own.wandering} every {counted(own.every, "turn")}, at {own.distance} ft.
- **Light**: {_lights(own)}.
- **Rest**: after {counted(own.rest_after, "turn")} without one, {signed(own.weary)} to hit and \
damage.
- **XP**: {town.xp_per_gp} a gp, and monsters. Prime requisite, in %: {banded(town.prime_bonus)}.
"""
