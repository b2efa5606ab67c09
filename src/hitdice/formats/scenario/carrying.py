"""What a scenario's creatures carry."""

from msgspec.structs import replace

from hitdice.errors import Refused
from hitdice.formats.scenario.creatures import Spec
from hitdice.forms.values import read_value
from hitdice.rules.core import Count, Pack, TableRules, moves_of

KIT = ("supplies", "rations", "bandages", "styptic", "cocktails")


def with_count(pack: Pack, item: str, key: str, text: str) -> Pack:
    """With so many of an item, or with their number changed by text such as `+=1`."""
    had = pack.count(item)
    return pack.add(item, read_value(key, text, Count, had) - had)


def carrying(spec: Spec, item: str, text: str) -> Spec:
    pack = with_count(spec.fighter.pack, item, f"carries.{item}", text)
    spec = replace(spec, fighter=replace(spec.fighter, pack=pack))
    ammunition = spec.fighter.rules[TableRules].ammunition.values()
    one = Pack().add(item)  # A pack knows that `arrow` and `arrows` are one thing.
    if not pack.count(item):
        if any(map(one.count, ammunition)):
            raise Refused(
                f"With no {item} listed, shots are not counted; give 1 or more, or another weapon."
            )
        return spec
    uses = (*KIT, *ammunition, *(each.uses for each in moves_of(spec.example())))
    if any(map(one.count, uses)):
        return spec
    return spec.noting(f"{spec.name} carries {item}, which no attack, move or aid uses.")
