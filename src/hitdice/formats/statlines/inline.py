"""Stat lines that run on from field to field, in a paragraph or in the middle of a sentence."""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from hitdice.formats.statlines.labels import POWER_WORDS, Label, find_labels
from hitdice.formats.statlines.records import Field, squeeze
from hitdice.formats.statlines.rows import OWN_LABEL, runs_on

LONGEST_FIELD = 400  # whatever lies beyond is prose, and no field's pattern ever sees it
SENTENCE_END = re.compile(
    r"(?<!\bp)(?<!\b(?:St|Mr|Dr|Lt|vs|ft|pp|pg))(?<!\b(?:Mrs|Sgt))"
    r"[.!?] (?=[A-Z\d]|\([A-Z][a-z]+ [a-z]+ )"
)

_NEW_ITEM = re.compile(r", (?!or |and )(?:\d ?x ?)?[A-Za-z]")
_ONE_NUMBER = ("ac", "hd", "level", "thac0", "morale")
_MINOR = {"aside", "special", "appearing", "xp", "treasure", "size", "spells", "powers"}
# A word or two and then dice, after the value proper: `AC leather Claws 1d6/1d6`.
_BARE_ATTACK = re.compile(
    r"(?:^|(?<=[ ,]))(?:[1-9] ?x? )?(?:(?!(?i:as|or|and|with|hp|hd|leather|chain|plate|shield|none"
    r"|unarmou?red|normal|fast|slow)\b)[A-Za-z/-]{3,20} ){1,2}(?:x ?\d )?"
    r"(?:[-+]\d{1,2} )?\(?(?=\d{0,2}d\d)"
)
_BARE_NUMBERS = re.compile(r"^(?:[\d,']+; )+")
"""Before an attack, such as a move with no label."""
_RUN_ON = re.compile(r"([\d,]+(?: \([^()]*\))?) ([A-Z][a-z]+ [a-z].*)")
"""A sentence after a number, with no mark between them."""
_POWERS_AFTER = re.compile(rf"([^()]+) \(([^()]*(?:{POWER_WORDS}|damage)[^()]*)\)", re.I)
_OTHER_LABEL = re.compile(r"(Melee|Weapons?|Actions?): (.*\dd\d.*)")
"""These stand for attacks only where no others are given."""
_DICE_AFTER_VALUE = re.compile(r"(?<=[\d\])'] )(?<! [-+]\d )(?<! [-+]\d\d )\d{1,2}d\d")
_DAMAGE_AND_SAVE = re.compile(
    r"((?:(?:[A-Z][a-z]+ )?-?\d+(?![\dd]| point)'?(?: [(\[]\d+'?[)\]])?,? )+)"
    r"(.+) (N[MH]|(?:MU|[FCMTDEH])\d{1,2})"
)


class Line(NamedTuple):
    """The text from `start` up to `end`, and the fields in it."""

    start: int
    end: int
    fields: list[Field]

    @property
    def is_whole(self) -> bool:
        keys = {field.key for field in self.fields} - _MINOR
        if keys == {"ac", "damage"} and not all(field.label for field in self.fields):
            return False  # AC 16 for 2d4 rounds
        return len(keys) >= 2 and bool(keys & {"ac", "hd", "attacks"})

    def has(self, *keys: str) -> bool:
        return any(field.key in keys and field.value for field in self.fields)


class Gap(IntEnum):
    """How strongly the text before a label suggests that a new monster starts there."""

    NONE = 0
    NEW_LINE = 1
    WORDS = 2
    OWN_LINE = 3
    CERTAIN = 4


def find_lines(text: str) -> list[Line]:
    """Every run of labels that has an AC, hit dice or hit points, though it may be mere prose."""
    text = text.replace("\t", " ")
    marks = find_labels(text)
    ends = [0, *(mark.end for mark in marks)]
    starts = [*(mark.start for mark in marks), len(text)]
    between = [text[end:start] for end, start in zip(ends, starts, strict=True)]
    lines = []
    for group in _groups(marks, between):
        fields = [_inner_field(marks[at], between[at + 1]) for at in group[:-1]]
        last, length = _last_field(marks[group[-1]], between[group[-1] + 1])
        span = marks[group[0]].start, marks[group[-1]].end + length
        lines.append(Line(*span, _with_bare_attack(_with_bare_save([*fields, last]))))
    return [each for each in lines if each.has("ac", "hd", "hp")]


def _with_bare_save(fields: list[Field]) -> list[Field]:
    """In `AC 6 1d8 F1`, the value is followed by the damage and the class that it saves as."""
    if any(field.key in ("save", "attacks", "damage") for field in fields):
        return fields
    for at, field in enumerate(fields):
        if field.key in ("ac", "move") and (found := _DAMAGE_AND_SAVE.fullmatch(field.value)):
            value, damage, save = found.groups()
            parted = field._replace(value=_trim(value)), Field("damage", "", damage)
            return [*fields[:at], *parted, Field("save", "", save), *fields[at + 1 :]]
    return fields


def _with_bare_attack(fields: list[Field]) -> list[Field]:
    """The GLOG and many home-made lines give an attack no label."""
    if any(field.key in ("attacks", "damage") for field in fields):
        return fields
    for at, field in enumerate(fields):
        if field.key not in (*_ONE_NUMBER, "hp", "move"):
            continue
        if own := _OTHER_LABEL.fullmatch(field.rest):
            found = [field._replace(rest=""), Field("attacks", own[1], own[2])]
            return [*fields[:at], *found, *fields[at + 1 :]]
        inside = _BARE_ATTACK.search(field.value, 1)
        if field.key in ("ac", "move"):
            inside = _DICE_AFTER_VALUE.search(field.value) or inside
        if inside and "(" not in field.value[: inside.start()].rpartition(")")[2]:
            attack = ", ".join(filter(None, (field.value[inside.start() :], field.rest)))
            field = field._replace(value=_trim(field.value[: inside.start()]), rest="")
        elif _BARE_ATTACK.match(attack := _BARE_NUMBERS.sub("", field.rest)):
            field = field._replace(rest=_trim(field.rest.removesuffix(attack)))
        else:
            continue
        found = [field, Field("damage", "", attack)]
        return [*fields[:at], *found, *fields[at + 1 :]]
    return fields


def _groups(marks: list[Label], between: list[str]) -> Iterator[range]:
    gaps = [_gap(*each) for each in zip([None, *marks], marks, between, strict=False)]
    first = 0
    seen: dict[str, int] = {}
    for at, mark in enumerate(marks):
        is_vital = mark.key in ("ac", "hd")
        vital = "aac" if squeeze(mark.printed) in ("aac", "ascendingac") else mark.key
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
    return mark.key == "ac" and squeeze(mark.printed) != squeeze(earlier.printed)


def _gap(last: Label | None, mark: Label, before: str) -> Gap:
    _, *lines = before.split("\n")
    lead = before.rpartition("\n")[2].strip()
    if mark.key in ("ac", "hd", "hp") and re.search(r"[a-zA-Z)] ?:$", lead[-4:]):
        return Gap.CERTAIN
    if len(before) > LONGEST_FIELD or (last and _resumes_prose(last, before)):
        return Gap.CERTAIN
    if not lines:
        return Gap.WORDS if SENTENCE_END.search(lead) else Gap.NONE
    if last and last.key == "attacks" and lead.endswith(";") and "" not in lines:
        return Gap.NONE  # A long list of attacks has been wrapped.
    prose = [line for line in lines[:-1] if line and not OWN_LABEL.match(line)]
    if "" in lines[:-1] and (prose or lead):
        return Gap.CERTAIN
    if prose:
        return Gap.OWN_LINE
    return Gap.WORDS if lead[:1].isalnum() and lead[-1] not in ",;|" else Gap.NEW_LINE


def _resumes_prose(last: Label, after: str) -> bool:
    """Whether the bracket round a stat line closes, or a headed ability or sentence follows it."""
    flat = after.replace("\n", " ")
    closed = re.match(r"(?:[^()]|\([^()]*\))*\) ?\.? ?[A-Za-z]+ [a-z]", flat)
    headed = re.search(r"\n[A-Z][\w /'-]{0,40}: .{12,}", after)
    return bool(closed or (headed and last.key != "special"))


def _inner_field(mark: Label, after: str) -> Field:
    first, *lines = after.split("\n")
    own = next((at for at, line in enumerate(lines) if OWN_LABEL.match(line)), len(lines))
    text = " ".join(filter(None, (first, *lines[:own])))
    value, rest = _first_clause(text, at_comma=mark.key in _ONE_NUMBER)
    if mark.key in ("special", "spells"):
        value, rest = text, ""
    return _field(mark, value, "; ".join(filter(None, (_trim(rest), *lines[own:]))))


def _last_field(mark: Label, after: str) -> tuple[Field, int]:
    """The field, and how much of the text is its own and not the prose that follows."""
    text, *lines = after[:LONGEST_FIELD].split("\n")
    for line in lines:
        if not line or OWN_LABEL.match(line) or not runs_on(text, line):
            break
        text += " " + line
    value, rest = _first_clause(text, at_comma=mark.key in _ONE_NUMBER)
    if text[len(value) :][:1] not in ",;|":
        return _field(mark, value, ""), len(value)
    rest = rest[: len(_first_clause(rest.replace(";", ",").replace("|", ","), at_comma=False)[0])]
    if mark.key in ("special", "spells"):
        return _field(mark, text[: len(value) + len(rest) + 1], ""), len(value) + len(rest) + 1
    return _field(mark, value, _trim(rest)), min(len(text), len(value) + len(rest) + 1)


def _field(mark: Label, value: str, rest: str) -> Field:
    if mark.key in ("morale", "xp") and (run_on := _RUN_ON.fullmatch(_trim(value))):
        value, rest = run_on[1], ", ".join(filter(None, (run_on[2], rest)))
    elif mark.key in ("move", "morale", "xp") and (told := _POWERS_AFTER.fullmatch(_trim(value))):
        value, rest = told[1], "; ".join(filter(None, (told[2], rest)))
    return Field(mark.key, mark.printed or mark.key.upper(), _trim(value), rest)


def _first_clause(text: str, *, at_comma: bool) -> tuple[str, str]:
    depth = 0
    for at, letter in enumerate(text):
        depth += (letter in "([{") - (letter in ")]}")
        ends = letter in ";|" or (at_comma and _NEW_ITEM.match(text, at))
        if depth < 0 or (depth == 0 and (ends or SENTENCE_END.match(text, at))):
            return text[:at], text[at + 1 :]
    return text, ""


def _trim(text: str) -> str:
    return text.lstrip(" ,;|.:)]").rstrip(" ,;|.:([")
