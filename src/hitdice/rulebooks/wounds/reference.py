"""Wound slots in words, with the numbers in force."""

from hitdice.rulebooks.wounds.system import Wounds
from hitdice.rulebooks.wounds.track import Grade
from hitdice.rules.core import Rules, counted
from hitdice.rules.core.wording import markdown_table, signed

TITLE = "Wound slots"
CREDIT = "From *Draw the Rest of the Owlbear* (drawtherestoftheowlbear.blogspot.com)."


def _track(wounds: Wounds) -> str:
    def row(filled: int, grade: Grade) -> tuple[object, ...]:
        if grade.state == "dead":
            return filled, grade.name, "dead", ""
        effect = (
            "down and bleeding; " if grade.state == "down" else ""
        ) + f"{signed(grade.penalty)} on rolls"
        time = (
            f"{grade.days} − Con days" if grade.days else f"treatment, {wounds.weeks} − Con weeks"
        )
        return filled, grade.name, effect, time + ("; scars" if grade.scars else "")

    rows = (row(*each) for each in enumerate(wounds.grades, 1))
    return markdown_table(("Slots", "Wound", "Effect", "Eases after"), rows)


def _weapons(wounds: Wounds) -> str:
    sizes = dict.fromkeys(wounds.weapons.values())
    named = (
        f"{', '.join(n for n, e in wounds.weapons.items() if e == size)} {size}" for size in sizes
    )
    return "; ".join(named)


def text(rules: Rules) -> str:
    wounds = rules[Wounds]
    return f"""\
There are no hit points. Hit dice turn blows aside, and whatever gets through is a wound.

## Wounds

Each point of damage fills a slot, and wounds add up. The penalty falls on checks, attacks and \
saves. "Con" below is the modifier. **Ruling**: every creature has the same slots, and the \
penalty of someone who is down applies to any roll that they still make. `injury` records what the \
wound looks like.

{_track(wounds)}

Weapons deal: {_weapons(wounds)}. A `longsword` here is the two-handed kind. **Supplied**: any \
other deals {wounds.other_weapon}.

## Spending hit dice

Hit dice are held as a pool. Once hit, and before damage is rolled, the defender says how many to \
`--spend`. Each is rolled with Con added, the sum comes off the damage, and the dice are gone \
until a night's `rest` somewhere safe and comfortable. **Ruling**: only the sum stops at 0; nobody \
who is down or helpless can spend; a monster's plus or minus is ignored; and anyone of level 0 or \
under 1 HD has no dice.

**Supplied**: the advice, which monsters follow, is the fewest dice that bring the chance of \
falling to {wounds.advised_risk:.0%} or less.

## Bleeding out

Someone who is down can only crawl, and dies in {wounds.bleeding_minutes} + Con minutes (1 at \
least). They may make a `last-attack` or `last-check`, and then die at once.

To `stabilise` them takes medical skill, supplies and {counted(wounds.stabilise_turns, "turn")}, \
during which they do not bleed. The healer then makes an Int check, and if it fails they die. \
**Ruling**: it uses {counted(wounds.supplies_used, "unit")} of supplies, as treatment does. The \
wound stays as it is, and they can do no more than walk; **supplied**: not even that with \
{wounds.heavy_load} or more points of encumbrance.

## Recovery

Only `downtime` counts. To `treat` a wound takes {wounds.treatment_minutes} minutes from someone \
with medical skill and supplies, or a doctor. It then eases by one grade in the weeks shown (1 at \
least), or with {wounds.bed_rest_weeks} as the roll on full bed rest under a skilled healer.

Treating a wound that scars takes {wounds.score_loss_dice} off a random score. The author would \
drop that where scores never rise, so `wounds.score_loss` (now \
{"on" if wounds.score_loss else "off"}) turns it off.

**Ruling**: Con counts on bed rest too. The loss comes first, so lost Con slows this recovery, and \
a score stops at {wounds.lowest_score}. One treatment serves every later grade, and each grade \
rolls its own time, when its rest begins. Leaving bed early rolls the ordinary time and keeps the \
longer; taking to it late rolls the time in bed and keeps the shorter. Fresh damage \
undoes treatment and progress.

## Cure spells

Cure Light, Moderate and Serious Wounds (`cure`) each heal a wound of their own grade outright, \
and do nothing for a worse one. The scar and the score loss remain. **Ruling**: they heal lesser \
wounds too, they give back no hit dice, and a wound scars only once.

## Regeneration and drain

**Supplied**: regeneration of any strength clears {counted(wounds.regenerated_slots, "slot")} a \
round. **Ruling**: a creature that rises from the dead has the worst wound with which it can \
stand. A drained level takes a die from the pool, and no slot.
"""


def brief(rules: Rules) -> str:
    wounds = rules[Wounds]
    return f"""\
{_track(wounds)}

- **When hit**, before damage: spend any hit dice, each + Con, to take off it. A safe night \
restores them.
- **Down**: dead in {wounds.bleeding_minutes} + Con minutes, or after one last attack or check.
- **Stabilise**: skill, supplies, {counted(wounds.stabilise_turns, "turn")} and an Int check; \
failure kills.
- **Treat**: skill, supplies and {wounds.treatment_minutes} minutes. Bed rest rolls \
{wounds.bed_rest_weeks} weeks.
- **Weapons**: {_weapons(wounds)}.
"""
