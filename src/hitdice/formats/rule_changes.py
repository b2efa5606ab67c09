"""Changes to rule settings in the lab, and whether they can matter to those present."""

from collections.abc import Collection, Iterable

from hitdice.errors import Unknown
from hitdice.names import fold, unknown
from hitdice.rulebooks import BOOKS
from hitdice.rules.core import Rules, Variant
from hitdice.rules.core.actions import book_of
from hitdice.rules.core.settings import SECTIONS
from hitdice.rules.core.variants import section_of, with_setting

_XP = (
    *("xp_per_gp", "totals", "prime_bonus", "two_primes", "retainer_xp"),
    *("monster_xp", "monster_xp_with_plus", "xp_past_last_row"),
)
_ONLY_IN: dict[str, dict[str, tuple[str, ...]]] = {
    "common": {
        **dict.fromkeys(("reaction_dice", "reaction_modifiers", "reactions", "coins"), ()),
        "morale_passes": ("fight", "expedition", "career"),
    },
    "fight": dict.fromkeys(("lapse_minutes", "live_odds"), ()),
    "town": {
        **dict.fromkeys(("starting_gp", "prices", "kits", "wage", "retainer_share"), ()),
        **dict.fromkeys(_XP, ("career",)),
        "rations_a_day": ("expedition", "career"),
    },
}
"""By section, the settings that bear on only some of the lab's questions, or on none."""


def with_change(
    variant: Variant, key: str, text: str, kind: str, others: Collection[str]
) -> Variant:
    """With a setting changed. A key that is no setting may be a slip for one of the `others`."""
    try:
        return with_setting(variant, key, text)
    except Unknown as error:
        other = unknown(kind, key.partition(".")[0], others)
        # `Knight.ac` is more likely of someone who is absent than of the rulebook `fight`.
        is_name = key[:1].isupper() and "." in key
        if error.kind == "setting" and (other.nearest or is_name or not error.nearest):
            raise other from None
        raise


def why_unused(
    key: str, variant: Variant, in_use: Iterable[Rules], book: str = "", question: str = ""
) -> str:
    """Why a setting can have no effect, or nothing if it can. `book` is the question's rulebook."""
    name = section_of(variant, key)
    section = SECTIONS[name]
    is_for_careers = fold(key.rpartition(".")[2]) in map(fold, section.only_in_careers)
    if is_for_careers and question not in ("", "career"):
        return f"It is for something that nobody does in a simulated {question}."
    if section.is_health:
        is_used = any(isinstance(each.health, section) for each in in_use)
        return "" if is_used else f"It is a setting of {name}, which is not in use here."
    for part in map(fold, key.split(".")[:2]):
        asked = _ONLY_IN.get(name, {}).get(part.replace("-", "_"))
        if asked is not None and question not in asked:
            return f"It is for {' or '.join(f'{each}s' for each in asked) or 'the table'}."
    if section.in_fights and not book:
        return ""
    if book_of(section) in BOOKS and book_of(section) != book:
        return f"It is a setting of {name}, which plays no part here."
    return ""
