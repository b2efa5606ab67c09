"""The Normal Human in words, with the numbers in force."""

from hitdice.dice import parse
from hitdice.rulebooks.normal_human.monster import NormalHuman
from hitdice.rules.core import Common, Rules, counted

TITLE = "The Normal Human"
CREDIT = "From *Draw the Rest of the Owlbear* (drawtherestoftheowlbear.blogspot.com)."


def _stats(book: NormalHuman) -> str:
    return (
        f"{book.hd} HD ({book.hp} HP), AC {book.ac} or as armour, speed {book.speed} ft, "
        f"one weapon attack, morale {book.morale}"
    )


def _averages(rules: Rules) -> str:
    morale = parse(rules[Common].morale_dice).average("low")[0]
    return f"11 to hit, 4 on a d6 of damage, 10 on a check and {morale} for morale"


def _vanishing(book: NormalHuman) -> str:
    sure = "always" if parse(book.vanishes).average("high")[0] else "never"
    return f"Among {book.crowd} or more people it vanishes on {book.vanishes}, so {sure}"


def text(rules: Rules) -> str:
    book = rules[NormalHuman]
    low, high = book.average_scores
    return f"""\
A monster that passes for anybody: {_stats(book)}. `normal-human` adds one or several, under any \
health system.

## Averages

Each die that it rolls shows its average, with a half rounded in its favour: {_averages(rules)}. \
That holds in play, in the odds and in your own rules, wherever a roll names it with `by=`. \
**Ruling**: where neither way is better, the half rounds down. Its {book.hp} HP are not rolled, \
and no healing raises them. A health system without hit points treats it as any monster of its hit \
dice.

## Crowds and meetings

{_vanishing(book)} (`vanish`). The players then no longer see it.

Met alone, it unsettles anyone with Wis {book.unsettles_wis} or more (`meet`). **Supplied**: that \
is a condition for {counted(book.unsettled_turns, "turn")}, and changes no roll.

## Name theft

Tell one your true name of your own accord (`tell-name`) and it starts to steal it. Each day your \
numbers move {book.drift} toward average. When none is left to move you are a Normal Human for \
good, and the thief has your life. If the thief dies first, all is undone.

**Ruling**:

- The first step comes a full day after the telling. The dead do not change.
- A score is average from {low} to {high}. HP or pools, current and full, head for the Normal \
Human's own, as do hit dice and level (it has none). Attack, saves, AC and speed follow from \
those; one that was set by hand stays until the end.
- The author says every number. Coin, experience and gear are left alone, since a full purse would \
otherwise hold off the theft for years.
- Undoing it gives back just what the drift took and takes back what it gave. Wounds, levels and \
other changes since then remain. It never fells or kills: a number that would stops at 1.
- A thief among the foes that is put out of a fight counts as dead. One that leaves the table goes \
on stealing; `thief-dies` records its death anywhere.
- In the end the victim leaves the party. The thief takes their place, with "New" before their \
name and the sheet and health that they would have had.

## The hunt

The thief is oddly hard to tell from the others. **Supplied**: `hunt` takes \
{counted(book.hunt_hours, "hour")} and puts a suspect on the table, who is the thief on \
{book.right_suspect}. Only the GM is told which; the players see the same either way.

**Ruling**: one hunt runs at a time for each victim. A suspect who is left standing has slipped \
away when the next hunt ends. A hunt that ends at the moment of the last step is too late.
"""


def brief(rules: Rules) -> str:
    book = rules[NormalHuman]
    return f"""\
{_stats(book)}.

- Every die shows its average, rounded its way: {_averages(rules)}.
- {_vanishing(book)}.
- Met alone, it unsettles Wis {book.unsettles_wis} or more.
- Tell it your name, and each day your scores, HP, hit dice and level move {book.drift} toward \
its own. When none can move, you are one of them and it is you.
- The thief's death before then undoes it all.
- A hunt (supplied) takes {counted(book.hunt_hours, "hour")}; its suspect is right on \
{book.right_suspect}, and only the GM knows.
"""
