"""Turn text pasted from a PDF, a blog or a Markdown file into plain labelled lines."""

import html
import re
from collections.abc import Iterator
from itertools import groupby
from unicodedata import normalize

from hitdice.formats.statlines.labels import KEYS, squeeze
from hitdice.formats.text import visible

_MARKS = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("‘’′´`", "'")
    | dict.fromkeys("“”″", '"')
    | dict.fromkeys("•·▶►", ";")
    | {"×": "x", "⁄": "/", "½": " 1/2", "¼": " 1/4"}
)
_MARKUP = [
    (re.compile(pattern, re.M), plain)
    for pattern, plain in [
        (r" +", " "),
        # Basic Fantasy lists each monster's hit points before a row of boxes to tick.
        (r"[☐□❏❑][☐□❏❑ ]*", "☐"),
        (r"☐\s{0,3}(?=\d{1,3} ?☐)", ", "),
        (r"☐", " "),
        (r"</t[dh]> ?<t[dh][^<>]{0,80}>", "|"),
        (r"<(?:br|/p|/tr|/li|/div|/h\d) ?/?>", "\n"),
        (r"</?[a-z][^<>\n]{0,200}>", ""),
        (r"\[([^\[\]\n]{1,80})\]\((?:http|[/#.])[^()\s]{0,300}\)", r"\1"),
        (r"(?<=\d)\*(?=\d)", "x"),
        (r"[*_\\†‡]|^'''\w{0,12}$", ""),
        (r"(?<=\d)\n(?=[-+] \d{1,2}\b(?! [A-Za-z]))", " "),  # a wrapped sum is not a bullet
        (r"^ ?(?:[>;] ?|[-+] ){1,4}", ""),
        (r"^ ?#{1,6} (?!(?i:at|of|app))", "\n"),
    ]
]


def tidy(text: str) -> str:
    """The same words with one kind of dash, quote and space, and no markup or tables."""
    text = "\n".join(html.unescape(re.sub(r"&#\d{8,}", "", text)).splitlines())
    text = normalize("NFKC", visible(text).translate(_MARKS))
    for pattern, plain in _MARKUP:
        text = pattern.sub(plain, text)
    rows = [_cells(line) for line in text.split("\n") if not re.fullmatch(r"[-=|: ]{3,}", line)]
    lines: list[str] = []
    for width, alike in groupby(rows, key=len):
        table = list(alike)
        lines += _untabled(table) if width > 1 else [row[0] for row in table]
    return "\n".join(" ".join(line.split()) for line in lines)


def _cells(line: str) -> list[str]:
    line = line.strip(" ").removeprefix("|").removesuffix("|")
    return [cell.strip() for cell in re.split(r"[|\t]", line)]


def _is_label(cell: str) -> bool:
    return squeeze(cell).rstrip(":") in KEYS


def _untabled(rows: list[list[str]]) -> Iterator[str]:
    """A table with a monster in each row or each column, as a stat line for each."""
    across = sum(map(_is_label, rows[0]))
    down = sum(_is_label(row[0]) for row in rows)
    in_pairs = all(map(_is_label, rows[0][::2])) and not _is_label(rows[0][1])
    if across >= 2 and len(rows) > 1 and not in_pairs:
        labels, *monsters = rows
    elif down >= 3 and across <= 1:
        labels, *monsters = map(list, zip(*rows, strict=True))
        if sum(KEYS.get(squeeze(label).rstrip(":")) == "ac" for label in labels) > 1:
            monsters = []  # several blocks, one under another
    else:
        monsters = []
    if not monsters or not 1 < len(labels) <= 40 or max(map(len, labels)) > 40:
        yield from (" | ".join(filter(None, row)) for row in rows)
        return
    for monster in monsters:
        yield ""
        if not _is_label(labels[0]):
            yield monster[0] or labels[0]
        for label, value in zip(labels, monster, strict=True):
            if _is_label(label) and value:
                yield f"{label.rstrip(':')}: {value}"
    yield ""
