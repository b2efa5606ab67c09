"""What is said of a monster in words, cut into statements that a power may account for."""

import re
from typing import NamedTuple

from hitdice.formats.statlines.kinds import Kinds
from hitdice.formats.statlines.labels import KEYS, POWER_WORDS
from hitdice.formats.statlines.power_fields import LABEL, as_special, without_unticked
from hitdice.formats.statlines.records import Block, Field

NO_IMMUNITY = r"resist(?:s|ant|ances?)?|weak(?:ness(?:es)?)?|vulnerab\w+|susceptib\w+"
"""Words that tell of less harm, or of more."""
_HEADED = re.compile(r"\W{0,2}([A-Z][\w /';,&()-]{0,200}?): (.*)")
_TITLE = r"[A-Z][a-z-]+(?: (?:\(?[A-Z\d][\w%+-]*\)?|to|as|and|of|by|from)){0,6}"
_RUN_IN = re.compile(rf"^({_TITLE})(?<!\bSt)\. (?=[A-Z])")
_NUMBERED_ROW = re.compile(r"\d+(?:-\d+)?[.):] ")
_SUBHEADING = re.compile(r"(?:Special|Immunities|Combat|Spellcasting)(?: (?:[A-Z]\w+|and)){0,3}")
_IN_CAPITALS = re.compile(r"[A-Z][A-Z ,()'-]{3,40}")
_SENTENCE = re.compile(
    r"(?<!\bvs\.)(?<!e\.g\.)(?<!i\.e\.)(?<!\bft\.)(?<!\b[vp]\.)(?<!\bp[pg]\.)"
    r"(?<=[.!?]) +(?=[A-Z(\"\d])"
    r"|(?<=[a-z]{3}\.)(?=[A-Z][a-z])"
)
_ITEM = re.compile(r"[,;] ?(?![^()]*\))")
_LIST_OPENS = re.compile(r"(?:immun\w+|resist\w+) to ", re.I)
_LISTED = re.compile(
    r"(?:and |or |& )?(?:fire|cold|acid|lightning|electric\w+|poison|sleep|charm|hold|fear|gas"
    r"|disease"
    r"|paraly\w+|petrif\w+)(?: (?:and|or|&) [\w ]+| spells| effects| attacks)?"
)
_SEE_MAIN = re.compile(r"see main entry", re.I)
_NOTHING = ("", "nil", "none", "standard", "n/a", "-", "see below", "see description")
_LONGEST = 700
_RULE = re.compile(
    r"\dd\d|\bd\d|(?<![\w-])[-+]\d|\bsav(?:e|ing)\b|damage|surpris|spells?\b|to hit|\bkill"
    rf"|{POWER_WORDS}|silver|magic(?:al)? weapon|breath|undead|un-dead"
    r"|\bDC \d"
    r"|no effect|unaffected|not affected|no harm|not harm|\b(?:two|three|twice) attacks"
    r"|attacks twice",
    re.I,
)
_IN_A_FIGHT = re.compile(r"\bsave (?:\S+ ){0,3}or |\bimmune to |\d damage\b|\bon a hit\b", re.I)
_LESS_DAMAGE = re.compile(r"\(([^()]*\bdamage\b[^()]*)\)")
"""Beside an AC."""
_EXAMPLE = re.compile(r" ?\(For example\b[^()]*\)")
"""It is often of another monster."""
_NOT_IN_A_FIGHT = re.compile(
    r"leader|chief|king\b|queen|captain|command|lair|treasure|hoard|languag|infravision|darkvision"
    r"|training|taming|young|females|pelt|ivory|eggs|mounts?\b|hate|burden|source"
    r"|one (?:out of|in) ",
    re.I,
)


class Statement(NamedTuple):
    text: str
    """A sentence, or an item of a `Special` field."""
    heading: str = ""
    is_item: bool = False
    paragraph: int = 0


def special_items(block: Block) -> list[str]:
    found = []
    for field in block.fields:
        if field.key == "special" and field.value.lower() not in _NOTHING:
            if field.spelling in ("mr", "magicresistance"):
                found.append(f"magic resistance ({field.value})")
            else:
                found += _items(field.value)
        if field.key == "aside" and (item := as_special(field)):
            found.append(item)
        if field.key == "ac" and (less := _LESS_DAMAGE.search(field.value)):
            found.append(less[1])
        if field.spelling in ("type", "monstertype") and "undead" in field.value.lower():
            found.append("undead")
    if re.match(r"(?i)#* ?(?:the )?un-?dead$", block.shared.partition("\n")[0]):
        found.append("undead")
    return found


def _items(text: str) -> list[str]:
    """`Immune to cold, poison` is one."""
    found: list[str] = []
    text = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", text)  # a database's `EnergyDrain`
    text = text.removesuffix(".")
    for each in filter(None, map(str.strip, _ITEM.split(text))):
        if (
            found
            and _LIST_OPENS.search(found[-1])
            and _LISTED.fullmatch(each)
            and f", {each}" in text
        ):
            found[-1] += f", {each}"
        else:
            found.append(each)
    return found


def clauses(text: str) -> list[str]:
    return [each.strip() for each in re.split(r";(?![^()]*\))", text) if each.strip()]


def paragraphs(text: str, as_printed: bool = False) -> list[str]:
    """With the lines of each joined again. A headed ability or a table's row is one of its own.

    Unless `as_printed`, the full stop after a heading becomes a colon.
    """
    found: list[str] = []
    is_open = False
    for line in (" ".join(each.split()) for each in text.split("\n")):
        is_heading = _SUBHEADING.fullmatch(line) or _IN_CAPITALS.fullmatch(line)
        line = f"# {line}" if is_heading else line
        may_start = not is_open or found[-1].endswith(".")
        headed = _RUN_IN.sub(r"\1: ", line) if may_start else line
        line = line if as_printed else headed
        is_marked = bool(re.match(r"#(?!\d)", line))  # `#3` is a room's number.
        is_row = " | " in line or (may_start and _NUMBERED_ROW.match(line))
        if not line or heading_of(headed) or is_marked or is_row or not is_open:
            found.append(line.lstrip("# ") if is_marked else line)
        elif found[-1].endswith("-") and line[0].islower():
            found[-1] = found[-1][:-1].rstrip() + line
        else:
            found[-1] += f" {line}"
        # A line of a PDF is short; a longer one that ends a sentence is a whole paragraph.
        is_open = bool(line) and not is_marked and not (len(line) > 100 and line[-1] == ".")
    return [each for each in found if any(map(str.isalnum, each))]


def sentences(paragraph: str) -> list[str]:
    return _SENTENCE.split(paragraph)


def heading_of(paragraph: str) -> str:
    headed = _HEADED.fullmatch(paragraph)
    is_list = headed and _SEE_MAIN.match(headed[2])
    return headed[1] if headed and (is_list or len(headed[1].split()) <= 5) else ""


def statements(block: Block) -> list[Statement]:
    unlabelled = (e for field in block.fields for e in clauses(field.rest))
    found = [Statement(each, is_item=True) for each in (*special_items(block), *unlabelled)]
    shared = {heading_of(each).lower(): each for each in paragraphs(block.shared)}
    own: list[str] = []
    for each in paragraphs(without_unticked(block.text)):
        if heading_of(each) and _SEE_MAIN.search(each):
            names = (name.strip().lower() for name in re.split("[;,]", heading_of(each)))
            own += (shared[name] for name in names if name in shared)
        else:
            own.append(each)
    if not _SEE_MAIN.search(block.text):
        own += (each for heading, each in shared.items() if heading)
    own += _rules_under_other_headings(block)
    for number, each in enumerate((e for e in own if not _SUBHEADING.fullmatch(e)), 1):
        heading = heading_of(each)
        body = each.removeprefix(f"{heading}: ") if heading else each
        if _is_of_a_variety(heading, block):
            continue
        for sentence in sentences(_EXAMPLE.sub("", body)):
            # Several headed abilities may share a paragraph.
            if (own_heading := heading_of(sentence)) and own_heading.istitle():
                heading, sentence = own_heading, sentence.removeprefix(f"{own_heading}: ")
            found.append(Statement(sentence[:_LONGEST].rstrip("."), heading, False, number))
    return _not_of_its_kin(found, block) if block.kin else found


def _rules_under_other_headings(block: Block) -> list[str]:
    """In a file of fields, whose headings may be anything; or between the rows of a block."""

    def is_a_rule(field: Field) -> bool:
        if block.is_named:
            return bool(_IN_A_FIGHT.search(field.value))
        is_known = field.spelling in KEYS or re.fullmatch(LABEL, field.label, re.I)
        is_in_words = re.search(r"[a-z]", field.value)
        return bool(not is_known and is_in_words and _RULE.search(f"{field.label} {field.value}"))

    return [
        f"{each.label[:1].upper()}{each.label[1:]}: {each.value}"
        for each in block.fields
        if each.key == "aside" and is_a_rule(each) and not as_special(each)
    ]


def _is_of_a_variety(heading: str, block: Block) -> bool:
    """`Regenerating Hydra`, under a hydra that has no columns beside it."""
    name, words = block.title.lower().split(), heading.lower().split()
    return not block.kin and len(name) == 1 and len(words) == 2 and words[1:] == name


def _not_of_its_kin(every: list[Statement], block: Block) -> list[Statement]:
    """A sentence is about the kinds that it names, or else those last named in its paragraph."""
    kinds, kept, is_ours, paragraph = Kinds((block.title, *block.kin)), [], True, 0
    for each in every:
        is_ours = is_ours or each.paragraph != paragraph
        if named := kinds.named_in(each.heading) or (
            not each.is_item and kinds.named_in(each.text)
        ):
            is_ours = 0 in named
        paragraph = each.paragraph
        if is_ours:
            kept.append(each)
    return kept


def left_out(unused: list[Statement]) -> list[str]:
    """Short names for those that may matter in a fight."""
    found = []
    for each in unused:
        if each.is_item:
            found.append(each.text)
        elif re.fullmatch(NO_IMMUNITY, each.heading, re.I):
            found.append(each.heading)
        elif _RULE.search(each.text) and not _NOT_IN_A_FIGHT.search(each.heading or each.text):
            found.append(each.heading or "rules in its description")
    once: dict[str, str] = {}
    for note in found:
        once.setdefault(note.lower(), note)
    return [note for key, note in once.items() if key not in _NOTHING]
