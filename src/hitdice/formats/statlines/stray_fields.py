"""Stats that a block lacks, where they stand just below it or under a label of unknown spelling."""

import re
from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from hitdice.formats.statlines.labels import KEYS, likely_key
from hitdice.formats.statlines.records import Block, Field
from hitdice.formats.statlines.rows import OWN_LABEL, fields_of_row

_WITHIN_LINES = 16
_LONGEST = 80
_ONE_VALUE = re.compile(rf"(?!(?:\W?\d+ ){{3}})(?:\W?\d|d\d)[^\t|]{{0,{_LONGEST}}}")
"""Not a row of a table of ages."""
_LONGEST_LABEL = 4
_BY_DEFAULT = {
    "attack bonus": (("bonus", "thac0"), r"[-+]\d\d?"),
    "morale": (("morale",), r"[2-9]|1[0-2]"),
}
"""The fields that give each, and what its value looks like."""
_OF_OTHER_THINGS = re.compile(
    r"\b(?:str|dex|con(?:st\w+)?\b|int|wis|cha|init|sav|fort|ref|will|skill|prof|page|level|cr\b"
    r"|stealth|percep|reaction|swim|fly|climb|age\b|regen)|HD|hit ?points|%",
    re.I,
)
_WANTED = ("attacks", "damage", "morale", "xp", "thac0", "bonus")


def with_stray_fields(block: Block) -> Block:
    """Each is a doubt. It is used too, unless it may be that of another kind in the same table."""
    candidates = [*_candidates(block)]
    for field in candidates:
        is_lacking = field.key in _WANTED and not block.get(field.key)
        if is_lacking and _ONE_VALUE.fullmatch(field.value):
            what = "is not used" if block.kin else "is taken for one of its stats"
            fields = block.fields if block.kin else (*block.fields, field)
            doubts = (*block.doubts, f'"{field.label}: {field.value}" {what}')
            block = replace(block, fields=fields, doubts=doubts)
    return replace(block, doubts=(*block.doubts, *_unused_numbers(block, candidates)))


def _unused_numbers(block: Block, candidates: list[Field]) -> Iterator[str]:
    """A number under a strange label may be a stat that would otherwise go by default."""
    strange = [e for e in candidates if not (e.key or _OF_OTHER_THINGS.search(e.label))]
    for stat, (keys, shape) in _BY_DEFAULT.items():
        is_beside_attacks = "bonus" in keys and re.search(r"(?<!\w)[-+]\d", block.get("attacks"))
        if not (any(map(block.get, keys)) or is_beside_attacks):
            alike = (e for e in strange if e.spelling not in KEYS and re.fullmatch(shape, e.value))
            for each in islice(alike, 1):
                yield f'"{each.label}: {each.value}" is not used, and may be its {stat}'


def _candidates(block: Block) -> Iterator[Field]:
    own = [each for each in block.fields if each.key == "aside"]
    lines = [line for each in block.fields for line in each.rest.split("; ")]
    for line in (*lines, *[*filter(None, block.text.split("\n"))][:_WITHIN_LINES]):
        if known := fields_of_row(line[: 2 * _LONGEST]):
            yield from known
        elif found := OWN_LABEL.fullmatch(line):
            own.append(Field("aside", found[1], found[2]))
    for each in own:
        if len(each.label.split()) <= _LONGEST_LABEL:
            yield each._replace(key=likely_key(each.label))
