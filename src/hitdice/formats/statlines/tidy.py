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
        # A scanned page has the letter l for the figure 1.
        (r"(?<![\w'-])l(?=d[\dl]|-\d)|(?<=\b[\dl]d)l(?=[02]\b)|(?<=\bF)l(?=[,;)])", "1"),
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
    text = "\n".join(_tabbed(text.split("\n")))
    for pattern, plain in _MARKUP:
        text = pattern.sub(plain, text)
    rows = [_cells(line) for line in text.split("\n") if not re.fullmatch(r"[-=|: ]{3,}", line)]
    lines: list[str] = []
    for width, alike in groupby(rows, key=len):
        table = list(alike)
        lines += _untabled(table) if width > 1 else [row[0] for row in table]
    return "\n".join(" ".join(line.split()) for line in lines)


def _tabbed(lines: list[str]) -> list[str]:
    """Monsters side by side, in columns held apart by spaces or tabs, as a table with its names."""
    rows = [
        re.split(r"\s{2,}|\t", line.strip().replace(": ", ":  ", 1), maxsplit=40) for line in lines
    ]
    lines, at = list(lines), 0
    for width, alike in groupby(rows, key=_columns):
        keys = [KEYS.get(squeeze(row[0]).rstrip(":")) for row in alike]
        height = len(keys)
        if width > 1 and height >= 3 and {"ac", "hd"} <= set(keys):
            lines[at : at + height] = map("\t".join, rows[at : at + height])
            if at and len(rows[at - 1]) == width and ":" not in lines[at - 1]:
                lines[at - 1] = "\t".join(["Name", *rows[at - 1]])
        at += height
    return lines


def _columns(row: list[str]) -> int:
    """How many values follow the one label in a row."""
    label, *cells = row
    if any(cell[:1] in "([|" or _is_label(cell.partition(":")[0]) for cell in cells):
        return 0
    return len(cells) if _is_label(label) else 0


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
