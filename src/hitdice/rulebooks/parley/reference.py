"""Parley in words, with the numbers in force."""

from hitdice.rulebooks.parley.degrees import Degrees
from hitdice.rulebooks.parley.exchange import Parley
from hitdice.rules.core import Rules
from hitdice.rules.core.wording import banded, signed

TITLE = "Parley"
CREDIT = "From Adam, *Verbal Component* (verbalcomponent.blogspot.com), August 2013."


def _approaches(parley: Parley) -> str:
    pairs = parley.approaches.items()
    return "; ".join(f"{name}, {one.title()} against {two.title()}" for name, (one, two) in pairs)


def text(rules: Rules) -> str:
    parley, degrees = rules[Parley], rules[Degrees]
    return f"""\
Social combat, to win over someone who is set against you.

## A round of parley

The GM opens a `parley` with a resistance from 1 to {parley.refuses_at - 1}. The approach says \
which scores meet: {_approaches(parley)}; or any two that the GM names. Each `argue` is a round:

1. Read the drift from the resistance now: {banded(parley.drifts)}.
2. Each side rolls {parley.dice}. A roll no higher than the score earns score ÷ roll successes, \
rounded down. A higher one earns none, and one over twice the score earns {signed(parley.blunder)}.
3. The speaker's lead in successes comes off the resistance. A tie adds {parley.tie}.
4. Add the drift.

At 0 the listener is persuaded, and at {parley.refuses_at} they refuse.

**Ruling**: only the resistance after step 4 counts, and going past an end counts as reaching it. \
Wounds lower the score, though never below 1. The post's last band of drift starts at 5, which \
overlaps the band before it; we start it at {max(parley.drift)}, and `parley.as_printed` starts \
it at {max(parley.printed_drift)}.

## Tactics

The author wished for more, and it is here: `argue --approach` changes tack, `withdraw` walks \
away, and `parley --rounds` leaves it undecided after so many.

**Supplied**: a round may open with a tactic ({", ".join(parley.tactics)}), each once a parley. It \
works on {parley.tactic_dice} no higher than the speaker's Cha, and gives \
{signed(parley.tactic_works)} to their score for the round; otherwise it costs \
{signed(parley.tactic_fails)}. It gives {signed(parley.tactic_welcome)} if the listener is open to \
it, and always fails if they are proof against it.

## Questions of degree

`degree` rolls {degrees.degree_dice} on the bands of the reaction table, under \
**supplied** names ({banded(degrees.degrees)}).

`successes` rolls {degrees.score_test_dice}d6 against a score, or more dice for something harder. \
**Ruling**: they are counted as in a parley, wound penalties included, and in a `contest` the \
higher count wins.
"""


def brief(rules: Rules) -> str:
    parley, degrees = rules[Parley], rules[Degrees]
    return f"""\
- **Approaches**: {_approaches(parley)}.
- Both roll {parley.dice}: score ÷ roll successes; {signed(parley.blunder)} if over twice the score.
- Resistance falls by the speaker's lead (a tie {signed(parley.tie)}), then drifts by where it \
began: {banded(parley.drifts)}.
- **0** persuades, **{parley.refuses_at}** refuses.
- **Tactics** (supplied), once each: {parley.tactic_dice} at or under Cha for \
{signed(parley.tactic_works)}, else {signed(parley.tactic_fails)}.
- **Degree**: {degrees.degree_dice} ({banded(degrees.degrees)}), or \
{degrees.score_test_dice}d6 against a score for score ÷ roll successes.
"""
