"""The names of the monsters whose stats follow some text."""

import re
from itertools import takewhile
from typing import NamedTuple

from hitdice.formats.statlines.copied_tables import ROW_HEADING, cells_of
from hitdice.formats.statlines.inline import LONGEST_FIELD, SENTENCE_END
from hitdice.formats.statlines.printed_dice import NUMBERS
from hitdice.formats.statlines.rows import OWN_LABEL
from hitdice.formats.statlines.spaced_columns import names_among

HEADING = re.compile(r"(#{1,6}) (?!(?i:at|of|app)\b)(.+)")
_TABLE_HEAD = re.compile(
    r"(?:#+ )?(?:(?:game|combat|monster|basic|core) )?"
    r"(?:stat|statistic|attribute|propert(?:y|ie)|characteristic|field|value|stat ?block)s?"
    r"(?: \| \w+)?:?",
    re.I,
)
_OF_ANY_MONSTER = (
    r"(?:overview|description|summary|appearance|lore|ecology|habitat|tactics|background|society"
    r"|behaviou?r|stats?|statistics|(?:stat ?)(?:block|line)|combat|info(?:rmation)?|details"
    r"|mechanics|profile|attributes|defen[cs]es)"
)
_QUALIFIER = (
    r"(?:base|basic|core|main|key|vital|general|quick|game|battle|in|and|&|for|OSR|OSE|B/?X"
    r"|old.school|essentials)"
)
_SECTION = re.compile(
    rf"(?:#+ )?(?:(?:{_QUALIFIER}|{_OF_ANY_MONSTER}) ){{0,4}}{_OF_ANY_MONSTER}:?"
    rf"|#\w+(?: #[\w/-]+)*|(?:{_TABLE_HEAD.pattern})"
    r"(?: \| .+)?",
    re.I,
)
"""Lines that are no monster's name, though they stand where one might."""
_SIZE_AND_TYPE = re.compile(
    r"(?:Tiny|Small|Medium|Large|Huge|Gargantuan) [\w -]+?(?:-|, )(?:[\w -]+(?:-|, ))?"
    r"(?:lawful|neutral|chaotic|any|unaligned)"
    r"|(?:Tiny|Small|Medium|Large|Huge) (?:beast|humanoid|construct|monstrosity|fey|fiend|undead)$",
    re.I,
)
_PRONOUN = re.compile(r"(?:It|They|He|She) (?!is an? |are \d)[a-z]")
_NUMBERED = re.compile(r"\d{1,3}[a-z]?\. [^.!?]*")
_CODED = re.compile(r"(?:[A-Z]{2,3}:? [-+]?\d+[,;]? ?){2,}")
"""Stats under labels that are not known, such as `DF +1, AR 1`."""
_WRAPPED_LINE = re.compile(r"(?:.{35}[\w,]| \d| and| with| wearing| wielding)[ \t]*$")
_MOST_WRAPPED = 3
_LABELLED = re.compile(
    r"(?!(?:Note|Trap|Treasure|Room|Area|Description|Encounter|Monster|Name)s?\b|\d\S* [A-Z ]+:)"
    r"(?P<name>(?:\d{1,3}\. )?[A-Z][\w',-]*(?: [\w'-]+){0,4}): (?P<words>.{4,600})"
)
_KIND = re.compile(r"([A-Z][a-z]+)\. ")
"""The Red of `Dragon: Red.`"""
_COUNTS_SOME = re.compile(rf"(?:^|[.!?] )(?:\d[-+d\d]*|{'|'.join(NUMBERS)}) [a-z]", re.I)
_LINES_UP = 14


class Opening(NamedTuple):
    """The text before some stats, parted at the name of their monster."""

    before: str
    title: str
    between: str = ""
    level: int = 0
    """Of its heading, if the title is one."""
    goes_on: bool = False
    """Its stats are more of the table above."""
    is_after_stop: bool = False


def find_titles(
    count: int, gap: str, above: Opening | None, below: str
) -> tuple[Opening, list[str]]:
    """The opening, and a title for each of so many columns."""
    if count == 1:
        opening = _opening(gap, not above)
        is_row = gap.lstrip().startswith(ROW_HEADING) and above and above.level == opening.level
        return opening._replace(goes_on=bool(is_row)), [opening.title]
    rest, head, names = _column_names(gap, count, below)
    opening = _opening(rest, not above)
    # The heading may name kinds that no column does, so it is kept too.
    corner = cells_of(head)[0] if names and len(cells_of(head)) > count else ""
    between = f"{opening.title}\n\n{opening.between}\n\n{corner}"
    if above and not rest.strip():
        opening = Opening("", above.title, level=above.level, goes_on=True)
    family = re.sub(r" ?\(.*", "", opening.title)
    titles = [_kind_of(family, e, names) for e in names or map(str, range(1, count + 1))]
    return opening._replace(between=between), titles


def _column_names(gap: str, count: int, description: str) -> tuple[str, str, list[str]]:
    """The text above the head of a table, that head, and the names in it."""
    lines = gap.rstrip().split("\n")
    cells = cells_of(lines[-1])
    if HEADING.match(lines[-1]):
        return gap, "", []
    for names in (cells, cells[1:]):
        if len(names) == count:
            return "\n".join([*lines[:-1], ""]), lines[-1], names
    # A name may be wrapped over several lines. The title is above them all.
    capitals = len(list(takewhile(str.isupper, reversed(lines[-_LINES_UP:]))))
    for start in range(len(lines) - max(1, capitals - 1), len(lines)):
        if names := names_among("\n".join(lines[start:]), count, description):
            return "\n".join([*lines[:start], ""]), "", names
    return gap, "", []


def _kind_of(family: str, column: str, columns: list[str]) -> str:
    """`Huge` under `Ant, Giant` is a Huge Ant, if another column is `Giant`."""
    if column.isdecimal():
        return f"{family} {column}"
    own = column.lower().split()
    taken = {"and", "&", *(each.lower() for each in columns)}
    words = [e for part in reversed(family.split(", ")) for e in part.split()]
    if not words or words[-1].lower().removesuffix("s") in own:
        return column
    return " ".join([column, *(e for e in words[:-1] if e.lower() not in taken), words[-1]])


def _opening(gap: str, opens_page: bool) -> Opening:
    """The title is the words that lead up to the stats, or else a heading above them."""
    gap = _unwrapped(gap)
    above, newline, lead = gap.rpartition("\n")
    sentence = lead[-LONGEST_FIELD:].rstrip(" \t,;|.:([{-")
    if not newline and not opens_page:
        sentence = re.split(r"[.;\])] (?=[A-Z\d])", sentence, maxsplit=1)[-1]
    is_after_stop = bool(re.search(r"[a-z)][.!?]\"? [(\[]?$", lead))
    if (newline or opens_page) and (named := _name_then_description(lead, is_after_stop)):
        return Opening(above, *named)
    if not _NUMBERED.fullmatch(sentence):
        *earlier, sentence = SENTENCE_END.split(sentence)
        while earlier and _PRONOUN.match(sentence):
            sentence = earlier.pop()
    if any(map(str.isalpha, sentence)) and not _CODED.fullmatch(sentence):
        before, _, after = gap.rpartition(sentence)
        more = after.lstrip(".!? ") if any(map(str.isalnum, after)) else ""
        title = sentence.lstrip("# ").replace("\t", " ")
        return Opening(before, title, more, is_after_stop=is_after_stop)
    lines = above.split("\n")
    at = _heading_among(lines, opens_page)
    if at is None:
        return Opening(gap, "")
    heading = HEADING.fullmatch(lines[at])
    line = (heading[2] if heading else lines[at]).replace("\t", " ")
    title = line if heading else SENTENCE_END.split(line)[-1]
    before = "\n".join([*lines[:at], line.removesuffix(title)])
    between = [each for each in (*lines[at + 1 :], lead) if not _TABLE_HEAD.fullmatch(each)]
    level = len(heading[1]) if heading else 0
    return Opening(before, title.rstrip(" :|-"), "\n".join(between).strip(), level)


def _unwrapped(gap: str) -> str:
    """With its last sentence on one line, if that was wrapped."""
    for _line in range(_MOST_WRAPPED):
        above, _, lead = gap.rpartition("\n")
        last = above.rpartition("\n")[2]
        if (
            not re.match(r"\s?[a-z]", lead)
            or last[:1] == "#"
            or not _WRAPPED_LINE.search(last[-40:])
        ):
            break
        gap = f"{above.rstrip()} {lead.lstrip()}"
    return gap


def _name_then_description(lead: str, is_after_stop: bool) -> tuple[str, str] | None:
    """The two parts of `Moth: Pale and hungry.`, unless a sentence counts its own monsters."""
    found = _LABELLED.fullmatch(lead.replace("\t", " "))
    if not found or _COUNTS_SOME.search(found["words"]):
        return None
    if kind := _KIND.fullmatch(found["words"]):
        return f"{found['name']}, {kind[1]}", ""
    is_listed = found["words"].endswith(", ") and not re.search("[.:] ", found["words"])
    return (found["name"], found["words"].rstrip(" ,([")) if is_after_stop or is_listed else None


def _describes(lines: list[str], at: int) -> bool:
    """Whether a line is a phrase, with a name just above it."""
    words = lines[at].split()
    above = next((each for each in reversed(lines[max(0, at - 2) : at]) if each), "")
    is_name = len(above.split()) <= 5 and (above.istitle() or above.isupper() or above[:1] == "#")
    return is_name and len(words) >= 3 and 2 * sum(map(str.islower, words)) > len(words)


def _is_under_heading(lines: list[str], at: int) -> bool:
    """Whether only lines like `Source: Basic` stand between it and a heading."""
    above = (e for e in reversed(lines[max(0, at - 4) : at]) if e and not OWN_LABEL.fullmatch(e))
    return bool(HEADING.fullmatch(next(above, ""))) and not lines[at].lower().startswith("name")


def _heading_among(lines: list[str], opens_page: bool) -> int | None:
    filled = [at for at, line in enumerate(lines) if line and (at or opens_page)]
    for at in reversed(filled[-_LINES_UP:]):
        line, is_last = lines[at], at == filled[-1]
        if _SECTION.fullmatch(line):
            continue
        if HEADING.fullmatch(line) or (is_last and line.endswith(":")):
            return at
        is_short = len(line) <= 60 and len(line.split()) <= 8 and line[-1] not in ".!?,"
        is_wrapped = not is_last and (line[0].islower() or lines[at + 1][:1].islower())
        is_label = OWN_LABEL.fullmatch(line) and (not is_last or _is_under_heading(lines, at))
        is_words = any(map(str.isalpha, line)) and not _TABLE_HEAD.fullmatch(line)
        is_subtitle = _SIZE_AND_TYPE.match(line) or (at and HEADING.fullmatch(lines[at - 1]))
        is_words = is_words and not is_subtitle
        if is_short and is_words and not (is_wrapped or is_label or _describes(lines, at)):
            return at
    return None
