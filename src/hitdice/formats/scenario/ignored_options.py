"""Notes for what was typed and does less than it seems to."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from hitdice.lab.fight.creature_steps import typical
from hitdice.lab.scenario import Fighter
from hitdice.rules.core import CHOICES, TableRules
from hitdice.rules.core.choices import BEST
from hitdice.rules.core.default_rolls import weapon_named
from hitdice.rules.core.sheet import Attack

# The numbers that follow from each key, unless they are written out.
_FOLLOWING = {
    "level": ("hd", "hp", "attack"),
    "class": ("hd", "hp", "attack"),
    "hd": ("hp", "attack"),
    "con": ("hp",),
    "armour": ("ac",),
    "shield": ("ac",),
    "dex": ("ac",),
}


def pinned(name: str, written: Mapping[str, Any], changed: Mapping[str, str]) -> Iterator[str]:
    for key in changed:
        if fixed := [e for e in _FOLLOWING.get(key, ()) if e in written and e not in changed]:
            kept = " and ".join(fixed)
            yield f"{name} keeps the {kept} that the scenario gives, whatever the {key}."


def hp_unread(name: str, frail: Fighter, tough: Fighter) -> Iterator[str]:
    """Given someone as made with few hit points and with many."""
    if len({each.system.vigour(each) for each in map(typical, (frail, tough))}) == 1:
        yield f"The hp of {name} counts for nothing under this health system."


def idle_habits(changes: Iterable[tuple[str, str, str]], everyone: Sequence[Fighter]) -> list[str]:
    """`best` is left out, as the answer has its own note for that."""
    return [
        f"The choice to {key} comes up only under {home}."
        for _, key, text in changes
        if key in CHOICES and (home := CHOICES[key].under) and text.lower() != BEST
        if not any(each.rules.health.name == home for each in everyone)
    ]


def unlisted_weapons(everyone: Iterable[Fighter]) -> Iterator[str]:
    for fighter in everyone:
        rules, plain = fighter.rules, Attack()
        for attack in fighter.sheet.attacks:
            listed = weapon_named(rules, attack.name)[0] in rules[TableRules].weapons
            if not (listed or attack.damage or attack.name == plain.name):
                one = typical(fighter)
                if one.system.weapon_damage(one, attack) == one.system.weapon_damage(one, plain):
                    yield f"{attack.name!r} is in no table, so it is an ordinary weapon."
