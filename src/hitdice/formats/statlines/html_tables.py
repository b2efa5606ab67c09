"""HTML tables as lines of cells with bars between."""

import re

_TABLE = re.compile(r"<table\b[^<>]{0,400}>(.{0,100000}?)</table>", re.S | re.I)
_ROW = re.compile(r"</?tr\b[^<>]{0,400}>", re.I)
_CELL = re.compile(r"<t[dh]\b([^<>]{0,400})>", re.I)
_COMMENT = re.compile(r"<!--(.{0,400}?)-->", re.S)
_BREAK = re.compile(r"<br ?/?>", re.I)
_SPAN = re.compile(r"colspan=['\"]?([1-9]\d?)", re.I)
_LABELLED = re.compile(r"[A-Za-z ]{2,20} ?: ")
_TAG = re.compile(r"</?[a-z][^<>]{0,400}>", re.I)


def with_plain_tables(text: str) -> str:
    return _TABLE.sub(_plain, text) if "</table>" in text else text


def _plain(table: re.Match[str]) -> str:
    """Any comments follow it, so that they are no part of a value."""
    rows = map(_row, _ROW.split(_COMMENT.sub("", table[1])))
    comments = dict.fromkeys(each.strip() for each in _COMMENT.findall(table[1]))
    return "\n" + "\n".join(filter(None, rows)) + "\n\n" + ", ".join(comments) + "\n"


def _row(html: str) -> str:
    """A cell that spans several columns is repeated in each, unless it has its own label."""
    before, *parts = _CELL.split(html)
    cells = []
    for attributes, content in zip(parts[::2], parts[1::2], strict=True):
        words = _words(content)
        span = None if _LABELLED.match(words) else _SPAN.search(attributes)
        cells += [words] * (int(span[1]) if span else 1)
    row = f"|{'|'.join(cells)}|" if any(cells) else ""
    return f"{_words(before)} {row}".strip()


def _words(html: str) -> str:
    return " ".join(_TAG.sub("", _BREAK.sub("; ", html)).split())
