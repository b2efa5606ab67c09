"""A typed line as words, and words as text by field name."""

import re
import shlex
from collections.abc import Sequence

from hitdice.errors import Refused
from hitdice.forms.durations import is_unit
from hitdice.forms.fields import Field
from hitdice.names import fold, look_up


def quoted(text: str) -> str:
    """A word of a typed line."""
    return '"' + text.replace('"', '\\"') + '"' if re.search(r'[\s"]', text) else text


def split_line(line: str) -> list[str]:
    """Only double quotes group words, because notes are full of apostrophes."""
    straight = re.sub("[“”]", '"', line)
    lexer = shlex.shlex(re.sub(r'\\(?!")', r"\\\\", straight), posix=True)
    lexer.whitespace_split, lexer.commenters, lexer.quotes = True, "", '"'
    try:
        return list(lexer)
    except ValueError:
        raise Refused("A quotation mark is opened and never closed.") from None


def read_words(
    words: Sequence[str], fields: dict[str, Field], others: dict[str, Field], what: str
) -> dict[str, str]:
    """Words as text by field name. The last field that is given in place takes any left over."""
    options = fields | {name: each for name, each in others.items() if name not in fields}
    given: dict[str, str] = {}
    loose: list[str] = []
    left = list(words)
    breaks: list[int] = []  # Where options came among the loose words.
    while left:
        word = left.pop(0)
        if word == "--":
            loose, left = loose + left, []
        elif not re.match(r"--[^\W\d][\w-]*(=|$)", word):
            loose.append(word)
        else:
            name, equals, text = word[2:].partition("=")
            breaks.append(len(loose))
            field = look_up(f"option of {what} called", f"--{name}", _dashed(options))
            if field.name in given:
                raise Refused(f"--{field.name} is given twice.")
            if not equals and field.kind != "flag" and (not left or left[0].startswith("--")):
                raise Refused(f"--{field.name} needs a value.")
            given[field.name] = text if equals else "yes" if field.kind == "flag" else left.pop(0)
            if field.kind == "duration" and left and is_unit(left[0]):
                given[field.name] += f" {left.pop(0)}"
    places = [each for each in fields.values() if each.positional and each.name not in given]
    if len(loose) > len(places):
        if not places or places[-1].kind not in ("text", "dice", "duration"):
            extra = " ".join(loose[len(places) :])
            hint = "; put quotes round a name with spaces" if places else ""
            raise Refused(f"{what} has no place for {extra!r}{hint}.")
        if stray := [at for at in breaks if len(places) <= at < len(loose)]:
            extra = " ".join(loose[stray[0] :])
            raise Refused(
                f"{what} has no place for {extra!r}; put quotes round a value with spaces."
            )
        loose[len(places) - 1 :] = [" ".join(loose[len(places) - 1 :])]
    return {each.name: text for each, text in zip(places, loose, strict=False)} | given


def _dashed(options: dict[str, Field]) -> dict[str, Field]:
    return {f"--{fold(name)}": each for name, each in options.items()}


def take_option(option: str, words: Sequence[str]) -> tuple[list[str], list[str]]:
    """Each value of an option that may stand anywhere before `--`, and the other words."""
    found, others, left = [], [], list(words)
    while left and left[0] != "--":
        word = left.pop(0)
        name, equals, value = word.partition("=")
        if name != f"--{option}":
            others.append(word)
            continue
        if not equals and left and not left[0].startswith("--"):
            value = left.pop(0)
        if not value:
            raise Refused(f"--{option} needs a value.")
        found.append(value)
    return found, others + left
