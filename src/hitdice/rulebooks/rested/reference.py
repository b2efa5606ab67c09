"""Rested hit dice in words, with the numbers in force."""

from hitdice.rulebooks.rested.pool import MOST_LUXURIES
from hitdice.rulebooks.rested.system import Rested
from hitdice.rules.core import Common, Rules, counted
from hitdice.rules.core.wording import markdown_table

TITLE = "Rested hit dice"
CREDIT = "From an OSR blog post whose author we could not identify."


def _healing(rules: Rules) -> str:
    book = rules[Rested]
    rerolls, dice = book.rerolls_per_luxury, book.dice_per_luxury
    rows = [
        ("long rest", "`rest`", f"all hit dice, with {counted(rerolls, 'reroll')} a luxury"),
        ("short rest", "`rest --short`", f"{counted(dice, 'hit die', 'hit dice')} a luxury"),
        (f"{counted(book.downtime_days, 'day')} off", "`downtime`", "the most the dice can show"),
        *((f"{name} potion", "`potion`", roll) for name, roll in book.potions.items()),
        *((f"Cure {name.title()} Wounds", "`cure`", roll) for name, roll in book.spells.items()),
        ("anything else, such as a bandage", "`heal`", "the dice that it names"),
    ]
    return markdown_table(("Healing", "Action", "The number"), rows)


def _gone(book: Rested) -> str:
    return f"{book.magic_gone_from} or more"


def text(rules: Rules) -> str:
    book, common = rules[Rested], rules[Common]
    again = "may" if book.reroll_again else "may not"
    return f"""\
Characters and monsters keep their hit dice and roll them again whenever they rest. A sheet shows \
current HP and no maximum, which was a reader's idea that the author took up.

## Hit dice and HP

A hit die is a d{book.die} (`rested.die`) unless it is given another size. **Ruling**: a class's \
own die and the Con modifier do not count. A new creature rolls all its dice, unless its HP is \
given. At 0 HP it is dead. **Ruling**: half a hit die, or level 0, is one d{common.half_hit_die}. \
A monster's plus, and the flat HP past level {common.last_hit_die_level}, go with \
any total of all the dice.

## Healing

Healing gives a number. If that is above current HP it takes their place; it is never added.

{_healing(rules)}

**Supplied**: the spells' dice, a short rest of {counted(common.short_rest_hours, "hour")} and a \
long one of {counted(common.night_hours, "hour")}.

**Ruling**: a short rest rolls no more dice than you have, largest first. A potion or spell may go \
above what the hit dice could show. Downtime never lowers HP. Its days may be taken in parts, but \
damage, or a new day begun on the adventure, starts the count again. It rolls nothing on the way, \
so use `rest` for a night in town.

**Supplied**: for the odds, someone who has been hurt is back to ordinary health at the mean of \
their hit dice, rounded down.

## Rerolls

**Ruling**: you see the dice, pick one to reroll or `stop`, and keep the new face. The same die \
{again} be picked again (`rested.reroll_again`). The advice gives the highest mean HP, allowing \
for the HP that you already have; it stops on a tie, and otherwise names the lowest die. With many \
rerolls of large or mixed dice it may look fewer rerolls ahead, and then says so. Nobody is asked \
when no reroll could raise HP or end a bad day.

`--reroll 1,2,stop` answers in advance, `--reroll best` takes the advice, and \
`habit NAME reroll advised` always does. Monsters take the advice.

## Bad days

A poor roll is something to play: the character woke up badly. **Supplied**: a long rest is \
flagged for {counted(book.bad_day_hours, "hour")}, or until the next, when its final total is so \
low that a plain roll of the same dice does no better at most {book.bad_day_share:.0%} of the time.

## Luxuries

A luxury is a comfort that nobody needs: brandy, tea, a masseuse, a bad habit. It counts only if \
it costs something to bring. `luxury` takes one up and `drop-luxury` ends it; \
hitdice's own limit is \
{MOST_LUXURIES}. **Ruling**: the sheet records the cost, and only a luxury with `--uses` runs out.

| Cost | What happens |
| --- | --- |
| `--slots` | that many items go in the pack, and it counts while they are there |
| `--price` | paid at once, from the owner's purse and then the party's |
| `--upkeep` | paid at once and at each interval; while a payment is owed, it does not count |

**Ruling**: a long rest takes one use from each luxury, rerolled or not. A short rest takes one \
only where a die needs it. **Supplied**: upkeep falls due every {
        counted(book.upkeep_days, "day")
    }, unless `--every` says otherwise.

## Gaining and losing dice

A level brings a die (`level-up`), and so may a fountain of youth or a dragon's heart \
(`gain-die`). Dice are lost to level drain (`drain`), sold to a devil (`sell-die`), spent on a \
class power (`spend-die`) or turned into magic dice (`magic-die`). **Ruling**: each loss is for \
good and leaves current HP alone. The smallest die goes unless another is named; a drained level \
takes its own.

**Supplied**: a magic die is a d{book.magic_die}. A caster rolls as many as they like \
(`roll-magic`), and each that shows {_gone(book)} is gone until a long rest or a full downtime. \
Under any health system, the power `magic dice` gives some. The odds leave out what they cast.

**Ruling**: regeneration is the one thing that adds to HP. It stops at the mean of \
the hit dice.
"""


def brief(rules: Rules) -> str:
    book = rules[Rested]
    return f"""\
Hit dice are d{book.die}s, with no Con modifier. There is no maximum HP; 0 is dead. Healing gives \
a number, and HP becomes that number if it is higher.

{_healing(rules)}

- A luxury must cost slots, coin or upkeep. Rerolls are picked one at a time; the new face stands.
- A long rest in the lowest {book.bad_day_share:.0%} of its odds is a bad day (supplied).
- Magic dice (supplied): d{book.magic_die}s; each that shows {_gone(book)} is gone until a long \
rest.
"""
