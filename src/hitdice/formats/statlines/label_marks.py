"""Whatever sets a label apart from its value, made into a colon."""

import re

from msgspec.structs import replace

from hitdice.formats.statlines.labels import ANY_LABEL
from hitdice.formats.statlines.records import Block

_A_STYLE = 3
"""A mark that may also mean something else counts only if so many labels have it."""
_LABEL = rf"(?=[^\W\d]\w\w|[#%]|No\b|XP\b)(?i:{ANY_LABEL})"
_OPENS_LINE = rf"^((?:[-*+>] ){{0,2}}\**{_LABEL}\**)"
_STYLES = [
    re.compile(each, re.M)
    for each in (
        rf"{_OPENS_LINE} ?(?:- |::[ \t]|(?: ?\.){{3,80}} ?)",
        rf"{_OPENS_LINE}\n\n?:[ \t]+",  # a list of definitions
        rf"^#{{2,6}} ({_LABEL}):?\n\n?(?=[^#\n]{{0,59}}[^#.\n]$)",
        rf"(\*\*{_LABEL}\*\*) (?![-:|=] |[:|])",
    )
]
_DASH_AFTER = re.compile(rf"(?<![\w'])((?=[A-Z#%])(?i:{ANY_LABEL})) - ")
_MARK_BEFORE = re.compile(rf"( [-/] )(?=[A-Z#%])(?=(?i:{ANY_LABEL})[ :])")
_NUMBER_THEN_LABEL = re.compile(r"(?<=[/(])(\d[-+\d]{0,4})(HD|HP|AC|THAC[0O]|ML)([-+]\d)?(?=[/(])")
_SLASH_THEN_STAT = re.compile(rf"(?<=[\w')])/(?!d\d+(?![-\dd]))({ANY_LABEL}):? ?(?=[-+]?\d)", re.I)
_SLASH_BETWEEN_FIELDS = re.compile(
    rf"/(?=(?=[A-Z#])(?i:{ANY_LABEL})[ :])"
    r"|(?<=[\d')])/(?=(?!d\d|(?i:round|rd|turn|day|level|HD|each|fly|swim)\b)[A-Za-z])"
    r"|(?<=[\d'])(?<!HD 1)/(?=\d ?x? ?[A-Za-z]{3})"
    r"|(?<=THAC[0O] \d\d)/|(?<=HD [2-9])/(?=\d\d|\d,)"
)
_BULLETS = re.compile(
    r"^(\**(?:Special(?: \w+)?|Abilities|Powers)\**:\**) *((?:\n[-*+] [^\n:.]{1,60}$)+)", re.M
)
_LOWEST = 10
"""No AC or THAC0 is further below zero."""


def with_colons(text: str) -> str:
    for style in _STYLES:
        changed, count = style.subn(r"\1: ", text)
        if count >= _A_STYLE:
            text = changed
    paragraphs = _BULLETS.sub(_on_one_line, text).split("\n\n")
    return "\n\n".join(map(_without_dashes, paragraphs))


def _on_one_line(listed: re.Match[str]) -> str:
    items = (each[2:].strip() for each in listed[2].strip("\n").split("\n"))
    return f"{listed[1]} {'; '.join(items)}"


def _without_dashes(paragraph: str) -> str:
    """A dash before the hit dice is no minus, so neither is one after any other label."""
    if re.search(r"\b(?:HD|Hit Dice) - \d", paragraph):
        paragraph = _DASH_AFTER.sub(r"\1: ", paragraph)
    return "\n".join(_with_semicolons(_without_bare_slashes(e)) for e in paragraph.split("\n"))


def _without_bare_slashes(line: str) -> str:
    """`AC7/HD 1/hp 4` and `AC8/2HD/18THAC0/60'/1xClaw 1d8`, but not `D 1-3/1-3`."""
    if "/" not in line or not re.search(r"(?i)\bAC:? ?\d|\dAC", line):
        return line
    turned = _NUMBER_THEN_LABEL.sub(r"\2 \1\3", line)
    if not re.search(r"(?i)\bAC[^,;]{1,60}/HD|\bHD[^,;]{1,60}/AC", turned):
        return line
    parted = _SLASH_THEN_STAT.sub(r"; \1 ", turned)
    return re.sub(r"(?<=; \d)x(?=[A-Z])", " x ", _SLASH_BETWEEN_FIELDS.sub("; ", parted))


def _with_semicolons(line: str) -> str:
    if " - " not in line and " / " not in line:
        return line
    marks = _MARK_BEFORE.findall(line)
    for mark in set(marks):
        if marks.count(mark) >= _A_STYLE - 1 and re.search(r"\b(?:AC|HD)\b", line):
            line = re.sub(rf"{mark}(?![^()]{{0,80}}\))", "; ", line)
    return line


def with_signs_joined(block: Block) -> Block:
    """`AC - 4` is below zero, though `THAC0 - 15` is not."""
    fields, doubts = [], block.doubts
    for each in block.fields:
        spaced = re.match(r"([-+]) (\d+)", each.value)
        if spaced and each.key in ("ac", "thac0", "bonus"):
            sign = spaced[1] if spaced[1] == "+" or int(spaced[2]) <= _LOWEST else ""
            if sign == "-":
                doubts += (f"{each.label} {spaced[0]} is taken as below zero",)
            each = each._replace(value=sign + each.value[2:])
        fields.append(each)
    return replace(block, fields=tuple(fields), doubts=doubts)
