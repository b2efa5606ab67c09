"""OLOG in words, with the numbers in force."""

from hitdice.rulebooks.olog.settings import COCKTAILS, ETHER, TOOLS, Virtue
from hitdice.rulebooks.olog.system import Olog
from hitdice.rules.core import Common, Rules, counted
from hitdice.rules.core.wording import banded, markdown_table, signed

TITLE = "OLOG and the Medic"
CREDIT = (
    "From *Orc Rehab* (orc-rehab.blogspot.com, 2021): the Medic post and, for virtues and the "
    'natural 1, "By Sheer Virtue".'
)
_REROLLS = {
    "attack": "an Attack",
    "protect": "an Attack that protects a fallen or exposed ally",
    "check": "a Check",
    "surgery": "a Check for surgery",
    "diagnosis": "a Check for diagnosis",
    "save": "a Save",
    "healing": "a die of healing given in person",
}


def _healing(olog: Olog) -> str:
    aid, rations = olog.first_aid, counted(olog.rations, "ration")
    return markdown_table(
        ("Action", "Heals", "Needs", "Also"),
        [
            ("`lunch`", olog.lunch_heals, f"{rations}; once a day", "refreshes one virtue"),
            (
                "`rest`",
                olog.night_heals,
                f"{rations}; once a day",
                f"refreshes all virtues, clears {olog.night_clears_strain} strain",
            ),
            (
                "`first-aid`",
                f"{aid.heals}, less {aid.self_penalty} on yourself",
                f"{aid.minutes} minutes and supplies; once, within {aid.within_minutes} minutes",
                f"a natural {aid.uses_supplies_from} or more uses up a unit",
            ),
            (
                "`cocktail`",
                olog.cocktail.heals,
                "an action and a herbal cocktail",
                f"after the day's first, Save or −{olog.cocktail.nausea_penalty} on d20 rolls "
                f"for {olog.cocktail.nausea_minutes} minutes",
            ),
        ],
    )


def _virtues(olog: Olog) -> str:
    def row(name: str, virtue: Virtue) -> tuple[str, ...]:
        passives = {"initiative": virtue.initiative, "slot": virtue.slots, "HP": virtue.hp}
        passive = ", ".join(f"{amount:+g} {what}" for what, amount in passives.items() if amount)
        return name, ", or ".join(_REROLLS[each] for each in virtue.rerolls), passive

    return markdown_table(
        ("Virtue", "Rerolls", "Passive"), (row(*each) for each in olog.virtues.items())
    )


def _abilities(olog: Olog) -> str:
    medic = olog.medic
    steps = ", ".join(f"d{big} to d{small}" for big, small in medic.smaller_dice.items())
    rows = [
        (
            medic.patch_up,
            "Patch Up",
            f"Only a natural {medic.uses_supplies_from} or more on first aid uses up supplies, "
            "and treating yourself carries no penalty.",
        ),
        (
            medic.surgeon,
            "Surgeon",
            f"Trained in surgery. Weapon dice shrink ({steps}; the last is **supplied**), and "
            f"the critical range is {medic.wider_critical} wider.",
        ),
        (
            medic.gentle_hands,
            "Gentle Hands",
            f"A natural {medic.gentle_on} or less on first aid adds no strain, and the Medic may "
            "treat that patient `--again` at once. **Ruling**: as often as it comes up, with the "
            "patient's strain taken off every time.",
        ),
        (medic.anatomist, "Anatomist", "An Attack with advantage has exploding damage dice."),
        (
            medic.bedside_manner,
            "Bedside Manner",
            f"`bedside-manner`: {medic.bedside_minutes} minutes with someone else before their "
            f"night's rest, for up to {medic.bedside_patients} patients a night. The rest heals "
            f"{medic.bedside_heals} more, and the next day's first point of strain is waived.",
        ),
        (
            medic.second_opinion,
            "Second Opinion",
            "`second-opinion`: a round's work lets an ally retake a Save failed in the last "
            f"minute. A pass undoes the failure and adds {medic.opinion_strain} strain, "
            f"{medic.revival_strain} of it permanent if they were dead. It returns with lunch or "
            "a night's rest.",
        ),
    ]
    return markdown_table(("Template", "Ability", "Rule"), rows)


def _cap(olog: Olog) -> str:
    return f"It stops at {olog.hp_cap}" if olog.hp_cap else "It has no cap"


def text(rules: Rules) -> str:
    olog = rules[Olog]
    death, surgery = olog.dismemberment, olog.surgery
    kit = ", ".join(f"{n} {name}" if n > 1 else name for name, n in olog.medic.kit.items())
    per_slot = ", ".join(f"{count} {name}" for name, count in olog.per_slot.items())
    prices = olog.prices_sp
    return f"""\
Orcs have no ability scores and no healing magic. A class can be any word, and only `medic` brings \
rules with it. Every number here is a setting under `olog`.

## Checks, Saves and Attacks

A natural 1 fails. **Supplied**: a `check` or `save` passes when d20 and modifiers reach \
{olog.pass_on}, or on a natural 20. Advantage keeps the better of two dice and disadvantage the \
worse; they cancel, and neither stacks. A hit on a natural {olog.critical} rolls its damage dice \
twice. An orc starts with {olog.attack:+} Attack, the AC of its armour, Movement {olog.speed} and \
{olog.slots} slots. **Ruling**: a monster keeps its own hit dice and attack bonus.

## Base HP

Level 1 rolls 1d{olog.hp_die}+{olog.hp_plus}, and virtues add to it. An even level adds \
1d{olog.hp_die}. An odd level rolls every die afresh with the same modifiers, and the better total \
stays. {_cap(olog)} (`hp_cap`, where 0 lifts it). **Ruling**: level 0 rolls as level 1 does. \
A drained level takes an equal share of base HP, and any Medic template that came with it.

## Death and dismemberment

Falling below 0 HP calls for a roll. The table is **supplied**, after the GLOG's: {death.die} + \
the points below 0 + the injuries already held.

- Any result: an injury that lasts that many days.
- {death.long_term_from} or more: also a fatal wound and a long-term injury ({death.part_die}; \
{banded(death.parts)}).
- Over {death.more_fatal_over}: a further fatal wound for each point.

**Supplied** too: fatal wounds kill in {counted(death.rounds, "round")} unless all are gone. Each \
round one clears on a {death.clears_on} on {death.clears}, and one for each ally who spends \
the round on a Check (`staunch`) and passes.

**Ruling**: several allies may try in one round. \
HP stays negative until healed, and the orc is down until it reaches 0. Every further \
loss rolls again, a drain from strain included, but does not restart the rounds. Passing and \
long-term injuries both count as held. What a long-term injury prevents is the GM's to say, and \
`injure` gives one without the table. A foe below 0 is out, with no roll.

## Healing

{_healing(olog)}

First aid's time runs from the end of the fight in which the patient was hurt, or from an injury \
outside one. **Ruling**: it need only begin in time. A day starts at \
{rules[Common].day_starts_hour:02}:00, and a rest counts against the day on which it began; one \
that is broken off costs its ration and can be tried again. Each day of `downtime` gives a lunch \
and a night's rest, with food found where the party is staying.

`shop` buys supplies at {prices.get("supplies", 0)} sp and cocktails at \
{prices.get(COCKTAILS, 0)} sp, for someone with room. **Supplied**: ether is \
{prices.get(ETHER, 0)} sp a flask, and surgical tools {prices.get(TOOLS, 0)} sp. \
A slot holds {per_slot}, or one of most \
other things; a satchel holds {olog.satchel_holds} supplies in its one slot. The first two prices \
and the room for supplies are the author's; the rest are **supplied**. \
**Ruling**: slots take the place of encumbrance \
points, which do not slow an orc. Someone given more than their slots hold is marked overloaded, \
and what that costs is the GM's to say.

## Strain

All healing but lunch and rest goes through three steps (`heal` and `administer` take any dice):

1. The patient's strain comes off the amount.
2. What is left is applied. Below zero, it drains HP.
3. They take {olog.healing_strain} strain, and {olog.excess_strain} more if it would have taken \
them past base HP.

**Ruling**: the excess is judged after step 1, and HP stops at base. Permanent strain counts as \
strain, and no rest clears it. Regeneration neither loses by strain nor adds any.

## Surgery

`surgery` treats one long-term injury in {surgery.hours} hours, with {surgery.supplies} units of \
supplies, tools, anaesthetic, training and somewhere clean and quiet. A surgeon can be had with \
`--hire` for {surgery.fee_gp} gp.

- The surgeon's Check cures it. Each failure puts −{surgery.failure_penalty} on both rolls of \
later attempts on that injury.
- The patient makes a Fortitude Save less their strain, then takes {surgery.strain} strain. If the \
Save failed, {surgery.permanent_strain} of it is permanent.
- An untrained surgeon gives disadvantage on both rolls.
- With `--no-anaesthetic` the patient is strapped down, saves with disadvantage and takes \
{surgery.strain_awake} more strain. Alcohol does not count.
- `--amputate` needs no Check, and costs {surgery.amputation_fee:.0%} of the fee.

**Ruling**: surgery adds no other strain. If the supplies or the fee come to more than there is, \
it does not start and nothing is spent. An operation uses a flask of ether; a hired surgeon brings \
that and the tools, and uses the party's supplies. Medical skill on the sheet is training. \
Nobody operates on themselves, and nobody rests while under the knife.

A basic `prosthetic` costs {surgery.basic_prosthetic_gp} gp. A leg gives \
{signed(-surgery.leg_penalty)} Movement. An arm has a `harness` for a shield, a torch or a weapon, \
which attacks at {signed(-surgery.arm_penalty)}. An advanced one is rare, costs \
{surgery.advanced_prosthetic_gp} gp or more and has no penalty. **Ruling**: with a leg missing and \
no prosthetic, an orc crawls. A demonic mutation (`mutate`) normally takes magic to remove \
(`unmutate`).

## Virtues

Invoking a virtue (`--virtue`) rerolls one die, and the new roll stands. A roll takes one virtue \
at most. The virtue is then spent until it is refreshed, but its passive stays. A natural 1 on a \
d20 that is left standing refreshes one.

{_virtues(olog)}

`virtue` grants one, and a Medic may `aspire` to one. `protect` says that this round's attacks \
defend an ally, and `diagnose` makes a Check for diagnosis. **Ruling**: the question is put after \
a failed d20, or a healing die that could be bettered, and lunch and rest are not given in person. \
Of two dice, the lower is rerolled.

To add a virtue, name what it rerolls ({", ".join(f"`{each}`" for each in _REROLLS)}) and any \
`initiative`, `slots` or `hp`: `setting olog.virtues.Grit.rerolls save`.

## The Medic

`add NAME --class medic` and `level-up` give templates A to D, one a level; anyone else takes the \
next with `template`. Someone whose first template is Medic rolls for a virtue \
({", ".join(olog.medic.virtues)}) and starts with: {kit}.

{_abilities(olog)}

Second Opinion halves or negates damage after the fact, ends conditions and mutations, and revives \
the dead, under any health system. Whatever else has happened since stays. **Ruling**: a second \
failure spends the ability and adds no strain. Healing since is judged against the HP that a pass \
would have left. Someone killed since by another blow stays dead. \
Only a patient who uses `olog` takes the strain.

## Aid by habit

**Supplied**: the odds, `auto` and `tend` play by these habits. In a fight and after it, a Medic \
first gives a Second Opinion on a failure that felled someone or did more than damage. Next, \
allies staunch fatal wounds, starting with whoever has least time: while the fight lasts, one try \
a round at each wound, and any number in the patient's last round or once it is over. \
First aid follows the fight if the patient is down \
or lacks 2 HP or more, and their strain, with any penalty for treating themselves, is \
{olog.first_aid.advised_strain} or less. A Medic treats themselves, repeats with Gentle Hands on \
the same terms, and gives Bedside Manner each night. Someone under half their base HP, with no \
more strain than that, has the day's first cocktail, in a fight too if anyone carries one. \
Nobody has surgery, and no virtue is invoked for \
someone else's sake.
"""


def brief(rules: Rules) -> str:
    olog = rules[Olog]
    death, surgery = olog.dismemberment, olog.surgery
    return f"""\
{_healing(olog)}

- **Check or Save**: d20, {olog.pass_on} or more (supplied). A natural 1 fails, and refreshes a \
virtue.
- **Strain** comes off all healing but lunch and rest, even below zero. Then add \
{olog.healing_strain}, and {olog.excess_strain} more for going past base HP.
- **Below 0 HP** (supplied): {death.die} + points below + injuries, in days. From \
{death.long_term_from}, a long-term injury and a fatal wound, and one more a point over \
{death.more_fatal_over}.
- **Fatal wounds** kill in {counted(death.rounds, "round")}. One clears on {death.clears_on} on \
{death.clears} each round, or on an ally's Check.
- **Surgery**: {surgery.hours} hours, {surgery.supplies} supplies. A Check cures; a failure is \
−{surgery.failure_penalty} next time. {surgery.strain} strain, \
{surgery.permanent_strain} permanent unless a Save less strain passes.
- **Second Opinion**: within a minute, a failed Save is rolled again. A pass undoes it for \
{olog.medic.opinion_strain} strain.
"""
