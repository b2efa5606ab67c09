"""The one error that users meet, and the wording shared by every place that raises it."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeVar
from unicodedata import normalize

T = TypeVar("T")


class Refused(ValueError):
    """What was asked cannot be done. The message is one sentence that says why."""


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """A name as it is compared: without regard to case, or to spaces against hyphens."""
    plain = normalize("NFKC", name).casefold().replace("’", "'")
    # `goblin2` is quicker to type than `"Goblin 2"`.
    return "-".join(re.sub(r"[_-]|(?<=[^\W\d])(?=\d)", " ", plain).split())


def unknown(kind: str, name: str, known: Iterable[str]) -> Refused:
    """The refusal for a name that is not among those known, with the likeliest fix."""
    from difflib import get_close_matches

    names = {fold(each): each for each in known}
    near = get_close_matches(fold(name), names, n=1)
    near = near or [each for each in names if name.strip() and fold(name) in each]
    if near:
        return Refused(f"There is no {kind} {name!r}; did you mean {names[near[0]]}?")
    if 0 < len(names) <= 26:
        return Refused(f"There is no {kind} {name!r}; choose from {', '.join(names.values())}.")
    return Refused(f"There is no {kind} {name!r}.")


def misspelt(name: str, known: Iterable[str]) -> str:
    """The known name that this one is very like without being it, if there is one."""
    from difflib import get_close_matches

    names = {fold(each): each for each in known}
    near = get_close_matches(fold(name), names, n=1, cutoff=0.8)
    return names[near[0]] if near and near[0] != fold(name) else ""


def look_up(kind: str, name: str, known: Mapping[str, T]) -> T:
    """The value under a name as a person would type it."""
    if name in known:
        return known[name]
    wanted = fold(name)
    for key, value in known.items():
        if fold(key) == wanted:
            return value
    raise unknown(kind, name, known)
