"""The common ground in words, with the numbers in force."""

from hitdice.rules.core import CharacterClass, Common, Rules, span
from hitdice.rules.core.wording import banded, markdown_table, signed

TITLE = "Common ground"
CREDIT = (
    "**Borrowed** throughout: the Basic/Expert game as Old-School Essentials has it, with saves "
    "from Swords & Wizardry and advanced hit dice from OSRIC. Adjusting scores follows "
    "*Draw the Rest of the Owlbear* (drawtherestoftheowlbear.blogspot.com), which takes the swap "
    "from Lamentations of the Flame Princess."
)


def _class_row(name: str, kind: CharacterClass) -> tuple[object, ...]:
    attack = ", ".join(
        f"{signed(bonus)} at {level}" for level, bonus in kind.attack.items() if bonus
    )
    advanced = kind.advanced_hp_past_nine or kind.hp_past_nine
    return (
        name,
        ", ".join(map(str.title, kind.primes)),
        f"d{kind.hit_die} / d{kind.advanced_hit_die or kind.hit_die}",
        f"{kind.hp_past_nine} / {advanced}",
        attack,
        f"{kind.save} to {kind.best_save}",
        ", ".join(kind.resists),
        kind.top_level,
    )


def _armour(common: Common) -> str:
    return ", ".join(f"{name} {ac}" for name, ac in common.armour.items())


def text(rules: Rules) -> str:
    common = rules[Common]
    headings = ("Class", "Primes", "Hit die", "Flat HP", "Attack", "Save", "Resists", "Top level")
    spared = "".join(
        f", nor a {name}'s {score.title()}"
        for name, kind in common.classes.items()
        for score in kind.never_lowers
    )
    return f"""\
These hold under every health system, except where one has dice of its own. A missing score is 10.

## Time

A round lasts {span(common.round_seconds)} and a turn {span(common.turn_seconds)}. `wait` passes \
time on an adventure, and `downtime` whole days without one. **Ruling**: once-a-day limits lift at \
{common.day_starts_hour:02}:00, and a rest counts for the day on which it begins. **Supplied**: \
a night's `rest` takes {common.night_hours} hours, and a short one {common.short_rest_hours}.

In a fight the clock moves when a round ends, and everything that is due by then happens, such as \
bleeding, regeneration and the end of a condition. One that lasts 2 rounds from the start is gone \
before round 3.

Work that takes time keeps its actor busy, and its dice are rolled when it is done. Several people \
can work at once. It stops short if the worker can no longer act, or with `stop`.

## Scores

`add` rolls {common.score_dice} for Str, Int, Wis, Dex, Con and Cha, in that order. \
The modifiers are {banded(common.modifiers)}.

A new character may `swap` two scores, or `raise` a prime requisite, paying \
{common.points_per_raise} points of another score for each. **Ruling**: one or the other. Only \
{", ".join(map(str.title, common.lowerable))} can pay; a prime cannot{spared}; no score \
falls below {common.lowest_lowered} or rises past {common.highest_score}. A swap that changes the \
Con modifier changes health to match; no hit die is rolled again.

## Classes

{markdown_table(headings, (_class_row(*each) for each in common.classes.items()))}

Hit dice stop at level {common.last_hit_die_level}. Later levels give the flat HP, with no Con \
modifier. Those two columns read basic / advanced, and `common.hit_dice` (now {common.hit_dice}) \
picks one. **Supplied**: the saves and advanced dice of dwarf, elf and halfling. A variant can add \
a class, and `set` changes any number on a sheet.

## Checks and attacks

A `check` passes on a d20 no higher than the score, less any penalty. A 1 always passes and a 20 \
always fails.

An `attack` hits when d20 + bonus reaches the ascending armour class. A 20 always hits, a 1 always \
misses, and a hit deals at least {common.least_damage}. AC is {_armour(common)}, \
{signed(common.shield)} for a shield, plus the Dex modifier. Take a descending AC from 19 to turn \
it.

## The helpless

Someone paralysed, asleep or held loses their turns. A melee attack hits them with no roll, and \
they cannot spend hit dice or dive. **Ruling**: morale counts them among the fallen, and they are \
attacked only when no other target is left. A side is beaten when all on it are down, gone, or \
helpless with a turn or more to go; its helpless then fare as its fallen do.

## Monsters

A hit die is a d{common.monster_hit_die}: `4+1` is four of them and a point, and `1/2` is a \
d{common.half_hit_die}. The attack bonus by hit dice, a plus counting as one die more, is \
{banded(common.monster_attack)}. Someone of level 0 has {signed(common.level_zero_attack)}. \
**Supplied**: a monster given only HP has as many hit dice as would roll them on average. A foe \
who is down is out: nothing more is tracked for it.

## Reaction, surprise and morale

A `reaction` is {common.reaction_dice} plus a modifier for the speaker's Cha \
({banded(common.reaction_modifiers)}), read as {banded(common.reactions)}. Anyone can be talked \
to, and someone hostile can be drawn into a parley.

A side is surprised on {common.surprise}, or when the GM says so, and loses the first round.

Morale breaks when {common.morale_dice} is over the score. A side tests at its first loss and at \
half strength, and after {common.morale_passes} passes it tests no more.
"""


def brief(rules: Rules) -> str:
    common = rules[Common]
    return f"""\
- **Time**: round {span(common.round_seconds)}, turn {span(common.turn_seconds)}.
- **Modifiers**: {banded(common.modifiers)}.
- **Check**: d20 at or under the score. 1 passes, 20 fails.
- **Attack**: d20 + bonus at or over AC. 20 hits, 1 misses.
- **The helpless**: no turn, and hit in melee with no roll.
- **AC**: {_armour(common)}; shield {signed(common.shield)}; plus Dex.
- **Reaction** ({common.reaction_dice} + Cha): {banded(common.reactions)}. Cha gives \
{banded(common.reaction_modifiers)}.
- **Surprise**: {common.surprise}. **Morale**: breaks on {common.morale_dice} over the score.
"""
