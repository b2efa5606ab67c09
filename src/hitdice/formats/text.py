"""Files as text, however they were saved."""

import re
from pathlib import Path

from hitdice.errors import Refused

LARGEST_FILE = 5_000_000
# With every encoding on offer, short files are misread.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_UNSEEN = re.compile(
    r"\x1b\[[0-9;]{0,20}m|[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\ufeff]"
    r"|[\ud800-\udfff]"
)


def visible(text: str) -> str:
    """Text without the colour codes, controls and invisible marks that copying brings along."""
    return _UNSEEN.sub("", text)


def check_size(data: bytes, source: str, most: int = LARGEST_FILE) -> None:
    """Refuse a file that is past the limit."""
    if len(data) > most:
        raise Refused(f"{source} is over the limit of {most // 1_000_000} MB.")


def read_bytes(path: str | Path, most: int = LARGEST_FILE) -> bytes:
    """A file's contents. No more than the limit is ever read."""
    if Path(path).is_dir():
        raise Refused(f"{path} is a folder, not a file.")
    try:
        with Path(path).open("rb") as file:
            data = file.read(most + 1)
    except FileNotFoundError:
        raise Refused(f"There is no file {path}.") from None
    except OSError as error:
        raise Refused(f"{path} cannot be read: {error.strerror}.") from None
    check_size(data, str(path), most)
    return data


def decode(data: bytes, source: str = "The file", most: int = LARGEST_FILE) -> str:
    """UTF-8, UTF-16 or Windows-1252 as text, with no byte-order mark and plain line ends."""
    from charset_normalizer import from_bytes

    check_size(data, source, most)
    # Dice and table rules look like noise to the library, so no amount of that disqualifies.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=100)
    # The library can rank Windows-1252 above sound UTF-8, and so turn Zoë into ZoÃ«.
    match = next((e for e in matches if e.encoding == "utf_8" and 0 not in data), matches.best())
    if match is None or "\0" in str(match):
        raise Refused(f"{source} is not plain text; save it as UTF-8.")
    return str(match).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: str | Path, most: int = LARGEST_FILE) -> str:
    """A file's text."""
    return decode(read_bytes(path, most), str(path), most)


def unmarked(text: str) -> str:
    """Users' words in Markdown: no markup, links or HTML."""
    return re.sub(r"([\\`*_\[\]<>&#|~$])", r"\\\1", " ".join(visible(text).split()))
