"""Changes to rule settings in the lab, and whether they can matter to those present."""

from collections.abc import Collection, Iterable

from hitdice.errors import Unknown
from hitdice.names import fold, unknown
from hitdice.rules.core import Rules, Variant, systems
from hitdice.rules.core.variants import with_setting


def with_change(
    variant: Variant, key: str, text: str, kind: str, others: Collection[str]
) -> Variant:
    """With a setting changed. A key that is no setting may be a slip for one of the `others`."""
    try:
        return with_setting(variant, key, text)
    except Unknown as error:
        other = unknown(kind, key.partition(".")[0], others)
        if error.kind == "setting" and (other.nearest or not error.nearest):
            raise other from None
        raise


def why_unused(key: str, variant: Variant, in_use: Iterable[Rules]) -> str:
    """Why a setting that the variant holds can have no effect, or nothing if it can."""
    changed = {fold(each): each for each in systems() if each in variant.changes}
    name = changed.get(fold(key.partition(".")[0]))
    if name and not any(isinstance(each.health, systems()[name]) for each in in_use):
        return f"It is a setting of {name}, which is not in use here."
    return ""
