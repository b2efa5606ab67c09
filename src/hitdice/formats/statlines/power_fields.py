"""A template's field for one power, such as `Poison: yes` or `Immune to: fire`."""

import re

from hitdice.formats.statlines.records import Field
from hitdice.forms.scalars import as_flag

LABEL = (
    r"poison(?:ous)?|venom|paralysis|petrification|(?:energy |level )?drain"
    r"|regen(?:erat(?:ion|es))?|breath(?: weapon)?|un-?dead|immun(?:e(?: to)?|ity|ities)"
)
_COUNTED = re.compile(r"drain|regen", re.I)
"""Powers whose `1` is a number, and no tick."""
_BLANK = re.compile(r"n/?a|-*", re.I)
_LINE = re.compile(rf"^({LABEL}):[ \t]*(.{{0,8}})$(?=(\n*.*))", re.I | re.M)


def _is_no(value: str) -> bool:
    value = value.removesuffix(".")
    return as_flag(value) is False or bool(_BLANK.fullmatch(value))


def as_special(field: Field) -> str:
    """As an item of a `Special` field. It is empty for any other field, and for a no."""
    if not re.fullmatch(LABEL, field.label, re.I) or _is_no(field.value):
        return ""
    if as_flag(field.value) and not (field.value == "1" and _COUNTED.search(field.label)):
        return field.label.lower()
    if field.label.lower().startswith("immun"):
        return f"immune to {field.value}"
    return f"{field.label.lower()} ({field.value})"


def without_unticked(text: str) -> str:
    """Without the lines that say no, or that are blank and head no paragraph."""

    def kept(line: re.Match[str]) -> str:
        is_heading = line[0].endswith(":") and re.fullmatch(r"\n+(?!\w[\w ]{0,20}:).+", line[3])
        return line[0] if is_heading or not _is_no(line[2]) else ""

    return _LINE.sub(kept, text)
