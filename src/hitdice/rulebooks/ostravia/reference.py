"""Ostravia in words, with the numbers in force."""

from hitdice.rulebooks.ostravia.pools import Refill
from hitdice.rulebooks.ostravia.system import Ostravia
from hitdice.rulebooks.ostravia.wound_tables import Entry, WoundTable, die_of, spans
from hitdice.rules.core import Common, Rules, counted
from hitdice.rules.core.wording import markdown_table, signed

TITLE = "Ostravia"
CREDIT = 'From "Wounds, Infection and Dying in Ostravia" (blog.homoeoteleuton.com).'


def _turns(count: int) -> str:
    return counted(count, "turn")


def _refill(refill: Refill) -> str:
    return f"{refill.least}–{refill.most}"


def _soak(book: Ostravia) -> str:
    return ", ".join(f"{armour} {points}" for armour, points in book.soak.items())


def _entry(book: Ostravia, entry: Entry) -> str:
    def result(name: str) -> str:
        return f"roll on *{name}*" if name in book.wound_tables else name

    instead = {"shoddy": entry.shoddy, "heavy": entry.heavy}
    return result(entry.result) + "".join(f" ({e}: {result(n)})" for e, n in instead.items() if n)


def _faces(book: Ostravia, entries: WoundTable) -> str:
    return "; ".join(
        f"{faces[0]}{f'–{faces[-1]}' if faces[1:] else ''} {_entry(book, entry)}"
        for faces, entry in spans(entries)
    )


def _tables(book: Ostravia) -> str:
    rows = ((name, die_of(each), _faces(book, each)) for name, each in book.wound_tables.items())
    return markdown_table(("Table", "Die", "Results"), rows)


def _fouling(book: Ostravia) -> str:
    fouls = (
        f"{signed(e.infection)} more for {n}" for n, e in book.wound_effects.items() if e.infection
    )
    return ", ".join((f"{signed(book.wounded_infection)} if wounded", *fouls))


def text(rules: Rules) -> str:
    book = rules[Ostravia]
    return "\n".join(
        (_pools(book, rules), _fighting(book, rules), _falling(book), _aftermath(book))
    )


def _pools(book: Ostravia, rules: Rules) -> str:
    spells = ", ".join(f"{name} {roll}" for name, roll in book.spells.items())
    return f"""\
Few hits are needed to fell someone, and the danger goes on for days afterwards. The author \
describes the system and gives few numbers. **Supplied**: a test is {book.test_die} + modifiers, \
and must reach its target; toughness is Con − {book.toughness_from}, from 0 to the author's \
{book.most_toughness}.

## The two pools

Everyone has a lethal and a nonlethal pool. Damage that a pool cannot hold is lost, and the hit \
that empties one does no more than that. Weapons are lethal. Falls, knocks and some magic are not: \
give `damage` or `attack` the option `--nonlethal`.

**Supplied**: the lethal pool is {book.lethal} + the Con modifier, {signed(book.fighting_bonus)} \
for a fighting class, or {book.monster_lethal} + HD for a monster. The nonlethal pool is \
{book.nonlethal} + the Con modifier. Levels and hit points add nothing; `set` `max-lethal` or \
`max-nonlethal` to change them.

Each day the lethal pool refills by {_refill(book.lethal_refill)} and the nonlethal by \
{_refill(book.nonlethal_refill)}. **Supplied**: within those ranges, by {book.lethal_refill.base} \
and {book.nonlethal_refill.base} + the Con modifier, unless you `set` `lethal-refill` or \
`nonlethal-refill`. **Ruling**: this comes at {rules[Common].day_starts_hour:02}:00, rested or \
not, and someone who is still bleeding regains no lethal points.

**Supplied**: `heal` and `cure` ({spells}) fill the lethal pool, and then the nonlethal. They do \
nothing for wounds, concussion or infection.

## Limit modifiers

{_limits(book)}

**Ruling**: the first follows the lethal pool alone, and only the worst counts. It is added to \
whatever the character attempts, but not to rolls for concussion, waking, infection or fever. \
Incapacitation, and its bleeding, end at 1 lethal point.
"""


def _limits(book: Ostravia) -> str:
    rows = (
        (f"lethal pool below {book.hurt_below:.0%}", signed(book.hurt_limit)),
        ("lethal pool empty: incapacitated, but conscious", signed(book.incapacitated_limit)),
        ("nonlethal pool empty: dazed", f"{signed(book.dazed_limit)} (**supplied**)"),
    )
    return markdown_table(("When", "Modifier"), rows)


def _fighting(book: Ostravia, rules: Rules) -> str:
    return f"""\
## Hitting and armour

A defender who sees the blow coming is hard to hit, a good hit does more harm, and armour takes \
off damage. **Supplied**: an attack, with its usual bonuses, must reach {book.aware_target} + the \
defender's Dex modifier, or {book.unaware_target} if they are `--unaware`, unconscious or \
incapacitated. Each full {book.degree} over that adds {book.degree_damage} damage. Armour takes \
off: {_soak(book)}; a monster's, 1 for each full {book.ac_per_soak} of AC over \
{rules[Common].armour["none"]}. AC is never the number to hit. \
**Ruling**: armour counts only against attacks and `damage --weapon`; it can stop a \
hit entirely; a shield adds nothing; and someone with an AC but no named armour counts as a \
monster does, less their Dex modifier.

## Diving clear and disengaging

Where the GM allows it, a defender who is hit may `--dive` and take nonlethal damage in its place. \
Allow it for all with the setting `ostravia.diving` (now {"on" if book.diving else "off"}), or \
with `set NAME may-dive yes`. **Supplied**: it costs {book.dive_damage}, once a round; the advice, \
which monsters follow, is to dive when that cannot daze, when the hit could fell or wound and the \
dive cannot concuss, or when another wound would kill. **Ruling**: the unaware and the \
helpless cannot dive.

Anyone may `flee`. **Supplied**: that is a test against {book.disengage_target} with the Dex \
modifier, and failure gives the foe a free attack.

## Mercy

A victor may `spare` the fallen, or kill them with `finish-off`. **Ruling**: finishing off needs \
no roll. The clock does not run for a fallen foe until they are spared.
"""


def _falling(book: Ostravia) -> str:
    heavy = "".join(f", as is any {name}" for name in book.heavy_weapons)
    return f"""\
## Daze and concussion

A daze soon passes outside a fight. **Supplied**: {counted(book.daze_points, "point")} back after \
{_turns(book.daze_turns)}.

Every nonlethal hit on an empty pool risks a concussion, which is a blackout that may end in brain \
injury or death. **Supplied**: a test with toughness against {book.concussion_target} + the damage \
avoids it. Otherwise the victim tests to wake at intervals of {_turns(book.waking_turns)}, with \
toughness against {book.waking_target} + the damage. Waking on test {book.injury_from_test} or \
later costs {book.int_loss} Int for good, and failing all {book.waking_tests} is death. \
**Ruling**: a second concussion keeps the count of tests and the greater damage, and Int stops at \
{book.lowest_int}.

## Bleeding and First Aid

The incapacitated bleed to death, unless a First Aid roll (`bind`) stops it. \
Bandages and styptic help, and doing it for oneself has no penalty but the limit modifier.

**Supplied**: death comes after {book.bleeding_minutes} minutes (the author says about an hour). \
A try takes \
{_turns(book.first_aid_turns)}, and is a test against {book.first_aid_target} with the Int \
modifier, {signed(book.trained_bonus)} for medical skill, {signed(book.bandages_bonus)} for \
`bandages` and {signed(book.styptic_bonus)} for `styptic`. It may be repeated. **Ruling**: each \
try uses up one of each that it draws on. The bleeding goes on meanwhile, but a try that ends on \
the last second counts.

## Wound tables

A lethal hit on an empty pool is rolled on the table for its kind of weapon. To pick the result \
instead, add `--wound NAME` to the hit, use the action `wound`, or be asked each time with `habit \
NAME wound ask`.

**Supplied**: the tables. Being winded is no wound, and counts as being unaware until the round \
ends. Weapons whose dice can show {book.heavy_die} or more are heavy{heavy}. Write a badly made \
one as `shoddy spear`.

{_tables(book)}

A wound on top of an untreated one is death. So are too many unhealed wounds; **supplied**: \
{book.fatal_wounds}. **Ruling**: the table is rolled first, so being winded never kills, and a new \
wound restarts bleeding that had been stopped.
"""


def _aftermath(book: Ostravia) -> str:
    return f"""\
## Treating wounds

To `dress` a wound is easy, but it lingers, and the GM may `reopen` it. **Supplied**: it takes \
{_turns(book.treating_turns)} and a test against {book.treating_target}, and the wound is gone \
{book.lingering_days} days later. **Ruling**: anyone may try, with no supplies, as often as they \
like. An untreated wound never heals.

## Infection and fever

After a fight, everyone who was incapacitated rolls once for infection. Wounds lower the roll; \
toughness and traits (`set NAME traits 2`) raise it. At {book.infected_at} or less the victim may \
seem to mend and then die, and at {signed(book.quick_death_at)} or less they die quickly.

**Supplied**: the roll is {book.test_die} + toughness + traits, {_fouling(book)}. A quick death \
takes {book.quick_death_days} days. Otherwise a fever starts after {book.incubation_days} days, \
and stops the lethal refill. Each day after that is a test with toughness against \
{book.fever_target}: {counted(book.passes_to_cure, "pass", "passes")} cure it, and \
{counted(book.failures_to_kill, "failure")} kill.

**Ruling**: outside a fight the roll comes {_turns(book.infection_turns)} after the last blow; \
`infection` makes it sooner, with any modifier. Every unhealed wound counts, but only the worst. A \
fresh wound calls for a fresh roll, which cannot cure an infection. The players are told nothing \
until the fever starts.
"""


def brief(rules: Rules) -> str:
    book = rules[Ostravia]
    return f"""\
The tables and most numbers here are supplied.

{_tables(book)}

- **Limits** (the worst): lethal below {book.hurt_below:.0%} {signed(book.hurt_limit)}, empty \
{signed(book.incapacitated_limit)}; nonlethal empty {signed(book.dazed_limit)}. **Toughness**: Con \
− {book.toughness_from}, from 0 to {book.most_toughness}. A test is {book.test_die} + modifiers.
- **Hit** on {book.aware_target} + Dex ({book.unaware_target} if unaware or down); \
{signed(book.degree_damage)} damage for each {book.degree} over. Armour takes off: {_soak(book)}.
- **Nonlethal hit on an empty pool**: toughness against {book.concussion_target} + damage, or \
black out. {book.waking_tests} tests to wake; from test {book.injury_from_test}, lose \
{book.int_loss} Int.
- **Lethal pool empty**: dead in {book.bleeding_minutes} minutes. **First Aid**: \
{book.first_aid_target} on Int; skill {signed(book.trained_bonus)}, bandages \
{signed(book.bandages_bonus)}, styptic {signed(book.styptic_bonus)}.
- **Lethal hit on an empty pool**: roll above. Death if a wound is untreated, or at \
{book.fatal_wounds} wounds. **Treat**: {book.treating_target}.
- **Infection**: toughness + traits, {_fouling(book)}. Fever at {book.infected_at}, death at \
{signed(book.quick_death_at)}.
"""
