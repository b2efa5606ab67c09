"""How the templates word and group what they are given."""

import re
from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import urlencode

from markdown_it import MarkdownIt
from markupsafe import Markup, escape

from hitdice.campaign import Fate, percent
from hitdice.formats.results.figures import roughly
from hitdice.formats.results.left_out import warning
from hitdice.rules.core import counted, date, span

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table").disable(["image", "link"])


def label(name: str) -> str:
    """`level-up` as a button or a field is labelled."""
    words = name.replace("-", " ").replace("_", " ")
    words = re.sub(r"\b(hp|hd|ac|xp|olog)\b", lambda found: found[0].upper(), words)
    return words[:1].upper() + words[1:]


def alike(fates: tuple[Fate, ...]) -> list[list[Fate]]:
    """Those who would fare the same together, the likeliest to be harmed first."""
    groups: dict[tuple[str, str], list[Fate]] = {}
    for each in sorted(fates, key=lambda each: -each.harmed):
        groups.setdefault((each.now, str(each)), []).append(each)
    return list(groups.values())


def ranked(note: str) -> tuple[str, str, str]:
    """A row's note, such as `initiative 7, unhurt`, parted so that its figure can lead the row."""
    found = re.fullmatch(r"(\w+) (-?\d+)(?:, (.*))?", note)
    return (found[1], found[2], found[3] or "") if found else ("", "", note)


def headed(settings: Mapping[str, str]) -> list[tuple[str, list[tuple[str, str, str]]]]:
    """`olog.surgery.hours` goes under `surgery`, with its value, as `hours`."""
    parts: dict[str, list[tuple[str, str, str]]] = {"": []}
    for key, text in settings.items():
        heading, _, words = key.partition(".")[2].rpartition(".")
        parts.setdefault(heading.replace(".", ": "), []).append((key, text, words))
    return [each for each in parts.items() if each[1]]


def plain(text: str) -> str:
    """Help and refusals are worded for a terminal too."""
    return re.sub(r"`|(?<= )--(?=\w)", "", text)


_LAB_WORDS: dict[str, str | Callable[[re.Match[str]], str]] = {
    r"--with KEY=VALUE, or --with a variant": "a change, or other rules",
    r"such as --over (\S+?)=(\S+?)( or --\S+ \S+?)?\.$": r"such as \1 over \2.",
    r"such as --until (.+?)=": r"such as \1 = ",
    r"name a scenario, or a saved --encounter": "choose other foes",
    r"; `add` someone": "",
    r'"hitdice rules" marks them': "the rulebooks mark them",
    r"drop --fractions": "untick fractions",
    r"(?<![\w-])--([a-z][\w-]*)": lambda found: f"“{label(found[1])}”",
}


def for_lab(text: str) -> str:
    """A refusal or a note of the lab's, with the form's words in place of the terminal's."""
    for pattern, words in _LAB_WORDS.items():
        text = re.sub(pattern, words, text)
    return plain(text)


def coded(text: str) -> Markup:
    """With what is in backticks set as code."""
    parts = text.split("`")
    return Markup().join(
        Markup("<code>%s</code>") % each if at % 2 else escape(plain(each))
        for at, each in enumerate(parts)
    )


def unbroken(odds: object) -> str:
    """So that a line ends between the short parts of a list, not inside one."""
    parts = str(odds).split(", ")
    return ", ".join(e.replace(" ", "\N{NO-BREAK SPACE}") if len(e) <= 20 else e for e in parts)


FILTERS: dict[str, Callable[..., Any]] = {
    "percent": percent,
    "for_lab": for_lab,
    "roughly": roughly,
    "warning": warning,
    "span": span,
    "date": date,
    "counted": counted,
    "label": label,
    "alike": alike,
    "ranked": ranked,
    "headed": headed,
    "plain": plain,
    "coded": coded,
    "unbroken": unbroken,
    "anchor": lambda name: "c" + name.encode().hex(),
    "query": urlencode,
    "markdown": lambda text: Markup(_MARKDOWN.render(text)),
}
