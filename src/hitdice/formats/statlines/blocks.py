"""Cut a page into one block of labelled fields for each monster, leaving the prose behind."""

import re
from collections.abc import Iterator
from enum import IntEnum
from itertools import takewhile
from typing import NamedTuple

from hitdice.formats.statlines.labels import Label, find_labels

LONGEST_FIELD = 400  # whatever lies beyond is prose, and no pattern ever sees it
_OWN_LABEL = re.compile(r"[A-Z][\w /%.'-]{0,30}:")
_HEADED_SENTENCE = re.compile(r"\W{0,2}([A-Z][\w /'-]{0,40}): .*\.")
_TABLE_HEAD = re.compile(r"(?:stat|attribute|field|value|stat block)s?(?: \| \w+)?:?", re.I)
_SENTENCE_END = re.compile(r"(?<!\b(?:St|Mr|Dr|Lt|vs|ft))(?<!\b(?:Mrs|Sgt))[.!?] (?=[A-Z\d])")

_NEW_ITEM = re.compile(r", (?!or |and )(?:\d ?x ?)?[A-Za-z]")
_ONE_NUMBER = ("ac", "hd", "level", "thac0", "morale")
# A word or two and then dice, after the value proper: `AC leather Claws 1d6/1d6`.
_BARE_ATTACK = re.compile(
    r"(?:^|(?<=[ ,]))(?:[1-9] ?x? )?(?:(?!(?i:as|or|and|with|hp|hd|leather|chain|plate|shield|none"
    r"|unarmou?red|normal|fast|slow)\b)[A-Za-z-]{3,20} ){1,2}(?:[-+]\d )?\(?(?=\d{0,2}d\d)"
)


class Field(NamedTuple):
    key: str
    label: str
    value: str
    rest: str  # unlabelled text between the value and the next label


class Block(NamedTuple):
    title: str
    fields: list[Field]

    def get(self, key: str) -> str:
        """The first value under a key, or nothing."""
        return next((field.value for field in self.fields if field.key == key), "")

    def has(self, *labels: str) -> bool:
        """Whether any of these spellings is used."""
        return any(field.label in labels for field in self.fields)


class Gap(IntEnum):
    """How strongly the text before a label suggests that a new monster starts there."""

    NONE = 0
    NEW_LINE = 1
    WORDS = 2
    OWN_LINE = 3
    CERTAIN = 4


def find_blocks(text: str) -> list[Block]:
    """The stat blocks in a tidied text. Prose that mentions an AC or a HD is not one."""
    marks = find_labels(text)
    ends = [0, *(mark.end for mark in marks)]
    starts = [*(mark.start for mark in marks), len(text)]
    between = [text[end:start] for end, start in zip(ends, starts, strict=True)]
    blocks = []
    for group in _groups(marks, between):
        fields = [_field(marks[at], between[at + 1], last=at == group[-1]) for at in group]
        fields = _with_bare_attack(fields) + _headed_specials(between[group[-1] + 1])
        blocks.append(Block(_title(between[group[0]], opens_page=group[0] == 0), fields))
    named = [block for block in blocks if any(map(block.get, ("ac", "hd", "hp")))]
    whole = [block for block in named if _is_whole(block)]
    return whole or (named if len(named) == 1 else [])


def _with_bare_attack(fields: list[Field]) -> list[Field]:
    """The GLOG and many home-made lines give an attack no label."""
    if any(field.key in ("attacks", "damage") for field in fields):
        return fields
    for at, field in enumerate(fields):
        if field.key not in (*_ONE_NUMBER, "hp", "move"):
            continue
        inside = _BARE_ATTACK.search(field.value, 1)
        if inside and "(" not in field.value[: inside.start()].rpartition(")")[2]:
            attack = ", ".join(filter(None, (field.value[inside.start() :], field.rest)))
            field = field._replace(value=_trim(field.value[: inside.start()]))
        elif _BARE_ATTACK.match(field.rest):
            attack = field.rest
        else:
            continue
        found = [field._replace(rest=""), Field("damage", "", attack, "")]
        return [*fields[:at], *found, *fields[at + 1 :]]
    return fields


def _headed_specials(after: str) -> list[Field]:
    """The headings of lines such as `Undead: Makes no noise.` straight under a block."""
    lines = takewhile(bool, after.split("\n")[1:])
    headed = filter(None, map(_HEADED_SENTENCE.fullmatch, lines))
    return [Field("special", "", each[1], "") for each in headed]


def _is_whole(block: Block) -> bool:
    keys = {field.key for field in block.fields} - {"aside", "special", "appearing"}
    return len(keys) >= 2 and bool(keys & {"ac", "hd", "attacks"})


def _groups(marks: list[Label], between: list[str]) -> Iterator[range]:
    gaps = [_gap(mark, before) for mark, before in zip(marks, between, strict=False)]
    first = 0
    seen: dict[str, int] = {}
    for at, mark in enumerate(marks):
        is_vital = mark.key in ("ac", "hd")
        vital = "aac" if mark.label in ("aac", "ascendingac") else mark.key
        after_prose = is_vital and not seen and at - first < 3 and gaps[at] >= Gap.WORDS
        cut = first
        if gaps[at] == Gap.CERTAIN or (after_prose and not between[first].endswith("\n")):
            cut = at
        elif vital in seen and (gaps[at] or not _is_second_defence(mark, marks[seen[vital]])):
            # The new monster may have opened with a field that the last one lacked.
            cut = max(range(at, seen[vital], -1), key=gaps.__getitem__)
        if cut > first:
            yield range(first, cut)
            first = cut
            seen = {key: where for key, where in seen.items() if where >= cut}
        if is_vital:
            seen.setdefault(vital, at)
    if marks:
        yield range(first, len(marks))


def _is_second_defence(mark: Label, earlier: Label) -> bool:
    """`AC 14, Armor: chain` is still one monster."""
    return mark.key == "ac" and mark.label != earlier.label


def _gap(mark: Label, before: str) -> Gap:
    _, *lines = before.split("\n")
    lead = before.rpartition("\n")[2].strip()
    if mark.key in ("ac", "hd", "hp") and re.search(r"[a-zA-Z)] ?:$", lead[-4:]):
        return Gap.CERTAIN
    if not lines:
        return Gap.WORDS if _SENTENCE_END.search(lead) else Gap.NONE
    prose = [line for line in lines[:-1] if line and not _OWN_LABEL.match(line)]
    if "" in lines[:-1] and (prose or lead):
        return Gap.CERTAIN
    if prose:
        return Gap.OWN_LINE
    return Gap.WORDS if lead[:1].isalnum() and lead[-1] not in ",;|" else Gap.NEW_LINE


def _field(mark: Label, after: str, *, last: bool) -> Field:
    text, *lines = after[:LONGEST_FIELD].split("\n")
    for line in lines:
        if not line or _OWN_LABEL.match(line) or (last and not _runs_on(text, line)):
            break
        text += " " + line
    value, rest = _first_clause(text, at_comma=mark.key in _ONE_NUMBER)
    if mark.key == "special" and not last:
        value, rest = text, ""
    if last and text[len(value) :][:1] not in ",;|":
        rest = ""  # the prose has resumed
    return Field(
        mark.key, mark.label, _trim(value), _trim(_SENTENCE_END.split(rest)[0] if last else rest)
    )


def _runs_on(text: str, line: str) -> bool:
    """Whether a line is the wrapped end of the text above it."""
    unfinished = text.count("(") > text.count(")") or text.endswith((",", " or", " x", "+", "/"))
    return unfinished or not text or line[0] == "(" or line.startswith("or ")


def _first_clause(text: str, *, at_comma: bool) -> tuple[str, str]:
    depth = 0
    for at, letter in enumerate(text):
        depth += (letter in "([{") - (letter in ")]}")
        ends = letter in ";|" or (at_comma and _NEW_ITEM.match(text, at))
        if depth < 0 or (depth == 0 and (ends or _SENTENCE_END.match(text, at))):
            return text[:at], text[at + 1 :]
    return text, ""


def _trim(text: str) -> str:
    return text.lstrip(" ,;|.:)]").rstrip(" ,;|.:([")


def _title(before: str, *, opens_page: bool) -> str:
    """The words that introduce a block: on its own line, or else a heading above it."""
    *above, lead = before[-4 * LONGEST_FIELD :].split("\n")
    if not above and not opens_page:
        lead = re.split(r"[.;\])] (?=[A-Z\d])", lead, maxsplit=1)[-1]
    lead = _SENTENCE_END.split(lead[-LONGEST_FIELD:].rstrip(" ,;|.:([{-"))[-1]
    if any(map(str.isalpha, lead)):
        return lead
    lines = [line for line in (above if opens_page else above[1:]) if line]
    for line in reversed(lines[-12:]):
        is_heading = len(line) <= 60 and len(line.split()) <= 8 and line[-1] not in ".!?,"
        if is_heading and any(map(str.isalpha, line)) and not _TABLE_HEAD.fullmatch(line):
            return _SENTENCE_END.split(line)[-1].rstrip(" :|-")
    if lines and lines[-1].endswith(":"):
        return _SENTENCE_END.split(lines[-1][-LONGEST_FIELD:])[-1].rstrip(":")
    return ""
