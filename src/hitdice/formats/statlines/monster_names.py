"""The name and head count in the words that stand before some stats."""

import re
import string
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from hitdice.formats.statlines.printed_dice import NUMBERS, ROLL, notation
from hitdice.forms.scalars import LONGEST_NAME
from hitdice.names import singular
from hitdice.rules.core.common_tables import CLASS_SPELLINGS

_COUNTS = NUMBERS | {"a pair of": "2", "a couple of": "2", "a trio of": "3", "a dozen": "12"}
_AMOUNT = r"\dd\d{1,2} [-+] \d\b|\d{0,3}d\d{1,3}(?:[-+]\d{1,2})?|\d{1,3}(?: ?- ?\d{1,4})?"
_WORD_START = r"(?:^|(?<= )(?-i:(?!O(?:NE|ne) [A-Z])))"
"""Not at the second word of Deep One Priest."""
_COUNT_BEFORE = re.compile(
    rf"{_WORD_START}({_AMOUNT}|{'|'.join(_COUNTS)})(?: ?x)? (?!headed)"
    r"(?!.*\b(?:is|are|will be) )([^\W\d]\S*(?: [^\W\d]\S*){0,4}) ?$",
    re.I,
)
# Where a name ends in a sentence about its monsters.
_AFTER_NAME = re.compile(
    r"(?<=[a-z]) (?:(?:is|are|stands?|sits?|lies?|lurks?|waits?|sleeps?"
    r"|guards?(?= (?:the|a|this|it|them)\b)"
    r"|lives?|in|on|at|to|with|from|under|behind|near|by|who|that|which|here|there|inside|within"
    r"|[a-z]+(?:ed|ing)(?= (?:to|in|on|at|with|by|the|a|an|from|under|over|around|behind)\b))\b.*)"
)
_VERB_AFTER_PLURAL = re.compile(r"(?<=[a-z][^\Wsuo]s) (?!of |and )[a-z]+\b.*")
_COUNT_FIRST = re.compile(
    rf"{_WORD_START}({_AMOUNT}|{'|'.join(_COUNTS)})(?: ?x)? (?!headed|feet|foot|ft|or "
    r"|to )([^\W\d].*)",
    re.I,
)
_COUNT_IN_PROSE = re.compile(
    rf"(?<![\w#-])({_AMOUNT}|{'|'.join(_COUNTS)})"
    r"(?=((?: (?!of |f[eo]+t |and |or |the )[a-z-]+){1,3}))",
    re.I,
)
_COUNTED_AND_DESCRIBED = re.compile(
    rf"({_AMOUNT}) x ([A-Z]\w*(?: [\w-]+){{1,4}})(?<!ed|ng), [a-z].*"
)
_INTRODUCED_LAST = re.compile(
    r"\b(?:(?:where|contains|holds?|houses|is|lives|lurks|stands|sits|(?:is|are) .* and) an?"
    r"|and (?:his|her|their)) "
    r"((?:(?!(?:of|in|on|at|to|with|that|who) )[\w-]+ ){0,3}[\w-]+)$"
)
_PROPER_NAME_LAST = re.compile(
    r" [a-z]{3,} (?:to|with|by|is) (?:the )?([A-Z][a-z]+(?: [A-Z][a-z]+){0,2})$"
)
_PAGE = re.compile(r" ?[(\[](?:see )?(?:pp?|pg|page)\b[^()\[\]]*[)\]]?", re.I)
_COUNT_AFTER = re.compile(rf" ?(?:[(\[]x? ?({_AMOUNT})[)\]]|\bx ?({_AMOUNT})(?= ?(?:$|\()))", re.I)
ANY_CLASS = "|".join(f"(?i:{name})|{spellings}" for name, spellings in CLASS_SPELLINGS.items())
RACE_AND_CLASS = re.compile(rf"\b((?:Human|Dwarf|Elf|Halfling) (?:{ANY_CLASS})) \d{{1,2}}(?=,|$)")


def read_title(title: str) -> tuple[str | None, str | None]:
    """The name and head count in `3 Orcs`, `Orcs (2-8)` or `Here sleep two old orcs`."""
    count, title = None, _PAGE.sub("", title)
    if after := _COUNT_AFTER.search(title):
        count = after[1] or after[2]
        title = title[: after.start()] + title[after.end() :]
    title = re.sub(r"(?i)^(?:name|monster) ?[:|] ?| (?:stats|statistics|stat ?block)$", "", title)
    title = re.sub(r"^([A-Z].+[a-z])\1$", r"\1", title)  # a page's shadowed heading, as copied
    title = re.sub(r" ?\([^()]*\)?", "", title).rpartition(": ")[2]
    title = re.sub(r",? (?:wearing|wielding) .*| level \d+(?: with .*)?$", "", title)
    title = re.sub(rf", (?:[A-Z][a-z]+ )?(?:{ANY_CLASS})s? ?\d+$", "", title)
    title = RACE_AND_CLASS.sub(r"\1", title)
    title = re.sub(r"^\d{1,3}[a-z]?[.)] ", "", title)
    if described := _COUNTED_AND_DESCRIBED.fullmatch(title):
        return described[2], _head_count(described[1])
    if counted := _COUNT_FIRST.search(title):
        is_last = not _COUNT_FIRST.search(counted[2]) and not re.search(
            r"\b(?:is|are) an? ", counted[2]
        )
        if is_last and not re.search(r"(?i)every $", title[: counted.start()]):
            name = _AFTER_NAME.sub("", counted[2])
            name = _VERB_AFTER_PLURAL.sub("", name) if not name.endswith("s") else name
            title = title[: counted.start(2)] + name
    elif last := _INTRODUCED_LAST.search(title):
        title = last[1]
    elif lone := re.match(r"(?:An?|The) (.*)", title):
        title = title if re.search(r" an? ", lone[1][:12]) else _AFTER_NAME.sub("", lone[1])
    elif last := _PROPER_NAME_LAST.search(title):
        title = last[1]
    title = re.sub(r" (?:here|there|inside|within)$", "", title)
    before = _COUNT_BEFORE.search(title)
    if before and not count and not title[: before.start()].lower().endswith(("level ", "lvl ")):
        count, title = before[1], before[2]
    elif len(title.split()) > 6 or re.search(r" an? [a-z]", title):
        title = re.split(r"\b(?:an?|the|some|is|are) ", title)[-1]
    title = re.sub(r"^[)\],; ]*(?:(?:and|with|plus|led by) (?:an? |the )?)?", "", title)
    title = re.sub(r"^(?:[Tt]heir|[Hh]is|[Hh]er|[Ii]ts) (?=[a-z])", "", title)
    return title.strip(" ,;:|-'\"")[:80] or None, count and _head_count(count)


@lru_cache(maxsize=4096)
def words_of(name: str) -> frozenset[str]:
    """As they are matched: `Flies, Giant` has those of `giant fly`."""
    return frozenset(map(singular, re.findall(r"[^\W\d_]+", name.lower())))


class Counted(NamedTuple):
    """A number in a text and the next few words, as in `five old stirges roost`."""

    heads: str
    printed: str
    words: str
    end: int

    def up_to(self, name: str) -> str:
        words = self.words.split()
        last = max((at for at, e in enumerate(words) if words_of(e) & words_of(name)), default=0)
        return " ".join((self.printed, *words[: last + 1])).strip()


def counted_phrases(text: str) -> Iterator[Counted]:
    for found in _COUNT_IN_PROSE.finditer(text):
        if count := _head_count(found[1]):
            yield Counted(count, found[1], found[2].strip(), found.end(2))


def _head_count(text: str) -> str | None:
    roll = ROLL.fullmatch(text)
    if roll:
        return notation(roll)
    return str(int(text)) if text.isdecimal() else _COUNTS.get(text.lower())


def name_of_one(name: str, several: bool = False) -> str:
    """`Ant, Giant` is a Giant Ant; and `several` Goblins or Wolves are each a Goblin or a Wolf."""
    parts = [each.strip() for each in name.split(",")]
    is_reversed = all(each[:1].isupper() and len(each.split()) <= 3 for each in parts)
    name = " ".join(" ".join(reversed(parts) if is_reversed else parts).split())[:LONGEST_NAME]
    name = string.capwords(name) if name.isupper() else name[:1].upper() + name[1:]
    return singular(name) if several else name
