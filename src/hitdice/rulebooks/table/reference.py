"""The table rules in words, with the numbers in force."""

from hitdice.rulebooks.table.manoeuvres import Manoeuvres
from hitdice.rulebooks.table.spells import Magic
from hitdice.rules.core import Common, Rules, TableRules, counted
from hitdice.rules.core.wording import banded, markdown_table, signed
from hitdice.rules.fight.aftermath import HOURS_HOME
from hitdice.rules.fight.tactics import FightRules

TITLE = "Table rules"
CREDIT = (
    "From Adam, *Verbal Component* (verbalcomponent.blogspot.com, August 2013), with tables "
    "borrowed from OSRIC, Swords & Wizardry, Castles & Crusades, Holmes and Lamentations of the "
    "Flame Princess."
)


def _initiative(rules: Rules) -> str:
    at = rules[TableRules]
    if at.initiative == "alternate":
        return "not rolled: the sides take turns, one creature at a time, the party first"
    if at.initiative == "side":
        return f"{at.side_initiative_die} for each side, every round, highest first"
    return f"{at.initiative_die} + Dex modifier for each creature, once a fight, highest first"


def _bonuses(rules: Rules) -> str:
    if rules[TableRules].bonuses == "basic":
        return "Str adds to hit and damage in melee, and Dex to hit with missiles"
    return "Dex adds to hit and Str to damage, with any weapon"


def _dangers(rules: Rules) -> list[tuple[str, str]]:
    dangers = rules[TableRules].dangers
    return [
        (ability.title(), ", ".join(name for name, each in dangers.items() if each == ability))
        for ability in dict.fromkeys(dangers.values())
    ]


def _plain(bands: dict[int, int], unit: str = "") -> str:
    return banded({start: f"{value}{unit}" for start, value in bands.items()})


def _listed(values: dict[str, int]) -> str:
    return ", ".join(f"{name} {value}" for name, value in values.items())


def _ranks(at: TableRules) -> str:
    shots = " and ".join(f"a {weapon} uses {item}" for weapon, item in at.ammunition.items())
    return f"""\
## Ranks and range

**Borrowed** from B/X: in a `fight --width N`, N a side are in melee. They go by marching order, \
which `march` sets, and a gap is filled from behind. The others may shoot, cast or give aid. Some \
weapons strike from the second rank (**supplied**: {", ".join(at.reach)}). With `--distance N`, \
the first N rounds are for missiles and spells alone.

A round's attacks are all melee or all missiles; {shots}. **Supplied**: by habit they are \
melee if any reaches. **Ruling**: a missile can hit any rank. Shots are counted only for someone \
who carries them, who must then stop at the last.
"""


def _habits(fight: FightRules) -> str:
    mercy = {None: "not set", True: "yes", False: "no"}[fight.mercy]
    settings = [
        ("targets", fight.targets, "whom foes strike: `first`, `random` or `weakest`"),
        ("party_targets", fight.party_targets, "whom characters strike"),
        ("flee_below", fight.flee_below, "the share of full vigour under which a character runs"),
        ("maul", fight.maul, "the chance that a character who is felled takes that blow again"),
        (
            "mercy",
            mercy,
            "whether foes who win spare the fallen; if it is not set, the GM decides at the "
            "table and the odds assume not",
        ),
        ("live_odds", "yes" if fight.live_odds else "no", "whether the GM's screen shows odds"),
    ]
    rows = ((f"`fight.{key}`", now, meaning) for key, now, meaning in settings)
    return f"""\
## Habits

**Supplied**: `foes`, `auto` and the odds all play a turn in one way. A character who is hurt \
enough runs. Anyone else makes the most urgent move that is of use, or attacks if there is none. \
Saving a life and cures come first; then sleep, turning undead, blasts and breath; then other \
spells. A turn's attacks stay on one target until it falls.

{markdown_table(("Setting", "Now", "Means"), rows)}

## Aid after a fight

**Supplied**: `tend` does what the odds assume. First come rounds of the aid that fits in a fight, \
such as cures, for as long as there is any to give. Then each of the dying has a healer for a \
turn, and waits if none is free. The rest are seen by the best healer other than themselves. \
Medical skill counts first, and then Int. In the odds, {counted(HOURS_HOME, "hour")} on the road \
follow, and then days in bed under a doctor.
"""


def _fights(rules: Rules) -> str:
    manoeuvres = rules[Manoeuvres].manoeuvres.items()
    tricks = ((name, each.save, each.leaves or "nothing") for name, each in manoeuvres)
    return f"""\
## Fights

Initiative is {_initiative(rules)}. `table.initiative` is `individual`, `side` (**borrowed** from \
B/X) or `alternate` (**supplied**). **Ruling**: individual initiative lasts the fight. The party \
wins ties, and then whoever is listed first.

| Type | To |
| --- | --- |
| `fight [WHO]` | start, against every foe in sight, some of them, or a saved encounter |
| `hit [TARGET]` | make the attacks of whoever is up and end their turn; `hit 3` finds Goblin 3 |
| `cast`, `turn-undead`, `use` | spend the turn on a spell, on turning, or on any other move |
| `auto` | play the turn of whoever is up by habit |
| `foes` | play the foes up to the next character; `--all` plays all who have yet to act |
| `next` | end a turn; at the end of a round, move the clock and begin another |
| `hit --by WHO`, `next WHO` | take someone's turn early |
| `join`, `flee`, `morale`, `initiative` | come in late, run, test morale, change the order |
| `end-fight` | call it off |

Every other action works at any time, and ends nobody's turn. Anyone down, helpless or busy with \
a task is passed over. A fight ends when a side is beaten, or (**supplied**) after \
{counted(rules[FightRules].lapse_minutes, "minute")} in which no round is played.

**Ruling**: the surprised are unaware of attacks in the round that they lose. A latecomer whose \
initiative has gone by waits for the next round.

{_ranks(rules[TableRules])}
{_habits(rules[FightRules])}
## Breaking and fleeing

Morale is tested by itself when it falls due, for everyone on that side who has a score. \
**Ruling**: those with the same score share a roll, the test is a pass if anyone holds, and \
whoever breaks runs at once. Where a health system makes it hard to get away, the first enemy \
in marching order who is able has one free attack on a runner who fails. A foe that has fled \
stays on the table among the `others`, and can `join` again.

## Manoeuvres

In a `manoeuvre`, a save settles whether the target suffers the trick or the damage. \
**Ruling**: the attacker rolls to hit as usual, and the target of a hit saves. Failing lets the \
trick work; passing means taking the damage. **Supplied**: the saves, and the conditions, which \
change no roll.

{markdown_table(("Manoeuvre", "Save", "Leaves them"), tricks)}

## Saved encounters

`prepare` saves monsters under a name, off the table and out of the players' sight. \
`fight NAME` or `join NAME` brings them into a fight, `encounter NAME` only puts them on the \
table, and `discard NAME` deletes them. Head counts and health are rolled anew each time.
"""


def _magic(rules: Rules) -> str:
    magic = rules[Magic]
    return f"""\
## Magic

A {" or ".join(magic.casters)} can `read-magic` and `detect-magic` at will, which takes at least \
{counted(magic.at_will_minutes, "minute")}, or at once with `--cast`. **Ruling**: `--cast` spends \
the spell if it is memorised, and otherwise needs only that it be known.

`learn` and `forget` keep the list of known spells, with material components as a note on each.

**Borrowed** from Holmes: from level {magic.scrolls_from_level} they can `scribe` a scroll of a \
known spell. Each spell level costs {magic.scroll_gp} gp and \
{counted(magic.scroll_weeks, "week")}. **Ruling**: the coin is paid first, and the writer does \
nothing else meanwhile.

## Spell names

The first-level spells of Tunnels & Trolls (fifth edition) have graver names. Either name works \
everywhere, and `spell` gives the other. `magic.shown_names` picks the set that is shown (now \
`{magic.shown_names}`), and `magic.spell_names` takes more pairs.

{markdown_table(("Original", "Graver"), magic.spell_names.items())}
"""


def text(rules: Rules) -> str:
    at = rules[TableRules]
    weapons = (
        (name, each.damage, each.against_large or each.damage, each.kind)
        for name, each in at.weapons.items()
    )
    classes = (
        (name, each.save, each.best_save, ", ".join(each.resists))
        for name, each in rules[Common].classes.items()
    )
    return f"""\
These hold under every health system, unless it has dice or saves of its own.

{_fights(rules)}
## Weapons

{_bonuses(rules)} (`table.bonuses`: `dex-to-hit`, or `basic` for the B/X way). The damage is \
**borrowed** from OSRIC; wound slots have a shorter table of their own. **Supplied**: the kinds, \
and {at.other_weapon} for any other weapon.

{markdown_table(("Weapon", "Small or medium", "Large", "Kind"), weapons)}

## Saves

To `save`, reach one number with d20 + the ability's modifier. A class adds \
{signed(at.class_save_bonus)} against the dangers that it resists. A prime ability adds \
{signed(at.prime_save_bonus)} (**supplied**); the primes are those of the class, unless others \
are chosen. There are no skills: any other yes-or-no question is a save on an ability.

The number (**borrowed** from Swords & Wizardry) falls by 1 with each level, down to the best. \
For monsters it goes by hit dice: {_plain(at.monster_saves)}.

{markdown_table(("Class", "Level 1", "Best", "Resists"), classes)}

Each danger tests one ability (**borrowed** from Castles & Crusades).

{markdown_table(("Ability", "Dangers"), _dangers(rules))}

A save can carry its stakes (`--damage`, `--condition`, `--death`). A failure is remembered for \
a minute, for a Medic's Second Opinion.

{_magic(rules)}
## Encumbrance

**Borrowed** from Lamentations of the Flame Princess: points go by the number of items carried \
({_plain(at.item_points)}), where {at.coins_per_item} coins make an item, and each oversized \
thing is a point more. **Supplied**: points for armour ({_listed(at.armour_points)}), and how \
many small things make an item ({_listed(at.units_per_item)}). These count for nothing: \
{", ".join(at.weightless)}.

Movement goes by points: {_plain(at.movement, " ft")}.
"""


def brief(rules: Rules) -> str:
    at, magic = rules[TableRules], rules[Magic]
    dangers = "; ".join(f"{ability}: {names}" for ability, names in _dangers(rules))
    return f"""\
- **Initiative**: {_initiative(rules)}; ties go to the party.
- **Attacks**: {_bonuses(rules)}.
- **Manoeuvre**: hit, and the target saves. Fail: it works. Pass: they take the damage.
- **Save**: d20 + modifier, {signed(at.prime_save_bonus)} if prime (supplied), \
{signed(at.class_save_bonus)} if the class resists it. {dangers}.
- **Read or detect magic**: {counted(magic.at_will_minutes, "minute")}, or at once as a spell.
- **Scroll**: {magic.scroll_gp} gp and {counted(magic.scroll_weeks, "week")} a spell level.
- **Encumbrance** by items: {_plain(at.item_points)}; +1 for each oversized thing; \
{_listed(at.armour_points)} (supplied).
- **Movement** by points: {_plain(at.movement, " ft")}.
"""
