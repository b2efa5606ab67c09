"""Changes to rule settings in the lab, and whether they can matter to those present."""

from collections.abc import Collection, Iterable

from hitdice.errors import Unknown
from hitdice.names import fold, unknown
from hitdice.rulebooks import BOOKS
from hitdice.rules.core import Rules, Variant
from hitdice.rules.core.actions import book_of
from hitdice.rules.core.settings import SECTIONS
from hitdice.rules.core.variants import section_of, with_setting
from hitdice.rules.fight.tactics import FightRules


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


def why_unused(key: str, variant: Variant, in_use: Iterable[Rules], book: str = "") -> str:
    """Why a setting can have no effect, or nothing if it can. `book` is the question's rulebook."""
    name = section_of(variant, key)
    section = SECTIONS[name]
    if section.is_health:
        is_used = any(isinstance(each.health, section) for each in in_use)
        return "" if is_used else f"It is a setting of {name}, which is not in use here."
    if section is FightRules and fold(key.rpartition(".")[2]) in ("lapse-minutes", "live-odds"):
        return "It is for the table."
    if section.in_fights and not book:
        return ""
    if book_of(section) in BOOKS and book_of(section) != book:
        return f"It is a setting of {name}, which plays no part here."
    return ""
