"""Every registered power in words, with its options as they stand."""

from hitdice.rules.core import EVERYONE, Rules
from hitdice.rules.core.powers import TraitRules, options_of, power_names, read_power
from hitdice.rules.core.wording import summary_of

TITLE = "Powers"
CREDIT = "Unless marked, **borrowed** from the Basic/Expert game, as Old-School Essentials has it."

_NOTES = {
    "breath": "**Supplied**: by habit it breathes whenever it can, on as many enemies as it "
    "`catches`, and on no friend. **Ruling**: breath does not carry across a distance.",
    "cleave": "**Supplied**: that it can be a power. It is also a house rule.",
    "drain": "**Ruling**: there is a save, which B/X does not allow. Hit points lose an equal "
    "share for each level, since no sheet records what a level gave. Under `wounds` and `rested` "
    "it costs a hit die, and under `ostravia` only a monster's lethal pool shrinks. XP is left "
    "to the GM.",
    "harmed only by": "**Ruling**: an attack is silver or magic if its name says so, and magic if "
    "it has a plus. `damage --of` says it of other harm. If its kinds are all elements, such as "
    "`fire/cold`, spells and breath of other kinds do no harm either.",
    "immunities": "`normal-fire` spares it only fire that is not magic, and so for cold, lightning "
    "and acid. **Ruling**: breath is not magic, and a flaming sword still cuts. "
    "`ghoul-paralysis` is any that spares elves.",
    "leader": "**Supplied**: the score. **Ruling**: a helpless leader gives none.",
    "magic dice": "**Supplied**: all of it; see `rules rested`.",
    "paralysis": "**Ruling**: that cure then heals nothing.",
    "petrification": "**Ruling**: a gaze comes on top of its attacks. Nothing harms a statue, and "
    "it stays one until the GM lifts the condition.",
    "regeneration": "It does not mend damage that is `unmended`. With `rises`, it gets up that "
    "long after any other death. **Ruling**: a `delay` of 3 first heals at the end of the third "
    "round after the one in which it was hurt. It rises with one round's healing. A fight "
    "ends with a side's last fall, and does not wait for anyone to rise.",
}


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return "/".join(value) or "none"
    if value == EVERYONE:
        return "all"
    return "none" if value in (None, "") else str(value)


def _power(rules: Rules, name: str) -> str:
    power = read_power(rules, name)
    kind = type(power)
    if name == kind.power:
        words = f"{summary_of(kind)} {_NOTES.get(name, '')}"
    else:
        words = f"It is `{kind.power}`, with other options."
    options = ", ".join(
        f"`{key}` {_shown(getattr(power, each.name))}" for key, each in options_of(kind).items()
    )
    return f"## {name}\n\n{words.strip()}\n" + (f"\nOptions: {options}.\n" if options else "")


def text(rules: Rules) -> str:
    powers = "\n".join(_power(rules, name) for name in sorted(power_names(rules[TraitRules])))
    return f"""\
Anyone can have a power, under any health system.

## Giving powers

`add --powers` and `set NAME powers` take them with commas between. Options follow a power's name, \
as in `poison on=bite bonus=2`; a list has slashes between its items. The first option needs no \
name: `regeneration 2`. `use` makes a move that a power gives, such as a breath.

The setting `traits.powers` changes a power's defaults, or names a new one after an old: \
`setting traits.powers.drain save=no`, `setting traits.powers.venom "poison damage=2d6"`.

## Powers that ride on an attack

Poison, paralysis, petrification and drain come with every attack that hits, or only with those \
named in `on`. A `bonus` goes on the victim's save. **Ruling**: they land after the damage, and \
only if some of it got through. An attack whose damage is `0` is a touch, and need only hit.

{powers}"""


def brief(rules: Rules) -> str:
    kinds = {name: type(read_power(rules, name)) for name in sorted(power_names(rules[TraitRules]))}
    return "".join(
        f"- **{name}**: {summary_of(kind) if name == kind.power else f'A kind of {kind.power}.'}\n"
        for name, kind in kinds.items()
    )
