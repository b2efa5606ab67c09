"""Matching a name as it was typed against those that are known."""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from typing import TypeVar
from unicodedata import normalize

from hitdice.errors import Unknown

T = TypeVar("T")
_PLURALS = (
    (r"(wol|el|dwar|thie)ves$", r"\1f"),
    (r"\b(m)en$|(?<=[a-z]{3})(m)en$", r"\1\2an"),
    (r"(mumm|harp|jell|fl|pon|sentr|fair|mercenar)ies$", r"\1y"),
    (r"(ch|sh|ss|x)es$", r"\1"),
    (r"([^\Weious]|[^\Whosvx]e)(?<!cyclop)s$", r"\1"),
)


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """A name as it is compared: without regard to case, or to spaces against hyphens."""
    plain = normalize("NFKC", name).casefold().replace("’", "'")
    # `goblin2` is quicker to type than `"Goblin 2"`.
    return "-".join(re.sub(r"[_-]|(?<=[^\W\d])(?=\d)", " ", plain).split())


def singular(name: str) -> str:
    """A Wolf of Wolves. What is no plural is left as it is."""
    for plural, one in _PLURALS:
        if found := re.search(plural, name, re.I):
            return name[: found.start()] + found.expand(one)
    return name


def look_up(kind: str, name: str, known: Mapping[str, T]) -> T:
    """The value under a name as a person would type it."""
    return known[name if name in known else one_of(kind, name, known)]


def one_of(kind: str, name: str, known: Collection[str]) -> str:
    """The known spelling of a name."""
    for each in known:
        if fold(each) == fold(name):
            return each
    raise unknown(kind, name, known)


def unknown(kind: str, name: str, known: Iterable[str]) -> Unknown:
    """The refusal for a name that is not among those known, with the likeliest fix."""
    names = list(dict.fromkeys(known))
    containing = (each for each in names if name.strip() and fold(name) in fold(each))
    near = nearest(name, names) or next(containing, "")
    hint = "."
    if near:
        hint = f"; did you mean {near}?"
    elif 0 < len(names) <= 26:
        hint = f"; choose from {', '.join(names)}."
    error = Unknown(f"There is no {kind} {name!r}{hint}")
    error.kind, error.nearest = kind, near
    return error


def nearest(name: str, known: Iterable[str], cutoff: float = 0.6) -> str:
    """The known name most like this one, or nothing if none is close."""
    from difflib import get_close_matches

    names = {fold(each): each for each in known}
    near = get_close_matches(fold(name), names, n=1, cutoff=cutoff)
    return names[near[0]] if near else ""


def misspelt(name: str, known: Iterable[str], cutoff: float = 0.8) -> str:
    """The known name that this one is very like without being it, or nothing."""
    near = nearest(name, known, cutoff)
    return "" if fold(near) == fold(name) else near
