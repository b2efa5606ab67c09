"""What a link carries, so that a stranger gets the same answer: files, monsters and creatures."""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from msgspec import Struct

from hitdice import home
from hitdice.campaign.state_rows import Rows, rows_of, world_of
from hitdice.errors import Refused
from hitdice.formats.bestiary.library import books
from hitdice.formats.text import read_text
from hitdice.names import fold
from hitdice.rules.core import World

ATTACHED = "_attached"
"""In an address. With it, the reader's own files and campaigns play no part."""
LONGEST = 30_000
_NOTHING = "none"
_MOST_UNPACKED = 2_000_000
_MOST_FILES = 100
_PATH = re.compile(
    r"(variants|scenarios|bestiary)/(?!(con|prn|aux|nul|com\d|lpt\d) *\.)"
    r'[^.\\/:*?"<>|\x00-\x1f][^\\/:*?"<>|\x00-\x1f]{0,99}\.(toml|toml\.txt|json)',
    re.I,
)
_KINDS = {
    "variants": "the variant",
    "scenarios": "the scenario",
    "bestiary": "monsters from the book",
}
_DAMAGED = "This link is damaged, or was cut short; ask for the whole of it."


class Attachments(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    files: dict[str, str] = {}
    """By their paths in the user's folder."""
    campaigns: dict[str, Rows] = {}

    def packed(self) -> str:
        """As text for an address."""
        if not (self.files or self.campaigns):
            return _NOTHING
        data = zlib.compress(msgspec.json.encode(self, order="deterministic"), 9)
        return urlsafe_b64encode(data).decode().rstrip("=")

    def joined(self, other: "Attachments") -> "Attachments":
        files = self.files | other.files
        for book in (each for each in self.files if each in other.files and each.endswith(".json")):
            both = (msgspec.json.decode(each.files[book]) for each in (self, other))
            files[book] = msgspec.json.encode([e for each in both for e in each]).decode()
        return Attachments(files, self.campaigns | other.campaigns)

    @property
    def names(self) -> list[str]:
        """Such as `the variant grim`."""
        paths = map(Path, self.files)
        files = (f"{_KINDS[e.parent.name.lower()]} {e.name.partition('.')[0]}" for e in paths)
        return [*files, *(f"creatures from {each}" for each in self.campaigns)]


def unpacked(text: str) -> Attachments:
    if text == _NOTHING:
        return Attachments()
    if len(text) > LONGEST:
        raise Refused(f"A link carries at most {LONGEST:,} characters.")
    try:
        data = zlib.decompressobj().decompress(urlsafe_b64decode(text + "=="), _MOST_UNPACKED)
        found = msgspec.json.decode(data, type=Attachments)
    except (ValueError, zlib.error, msgspec.DecodeError):
        raise Refused(_DAMAGED) from None
    if len(found.files) > _MOST_FILES or not all(map(_PATH.fullmatch, found.files)):
        raise Refused("A link carries only a few variants, scenarios and monsters.")
    return found


def world_in(rows: Rows) -> World:
    try:
        return world_of(rows)
    except (msgspec.DecodeError, LookupError, TypeError):
        raise Refused(_DAMAGED) from None


def gathered(used: set[home.Use], campaigns: dict[str, World]) -> Attachments:
    """The user's own files among those used. Of a book, only the monsters that were named."""
    files = {}
    for path in {each.path for each in used}:
        kind = path.parent.name
        if path.parent != home.folder(kind):
            continue
        if entries := sorted(each.entry for each in used if each.path == path and each.entry):
            monsters = [books()[path.stem][fold(each)].monster for each in entries]
            files[f"{kind}/{path.name}"] = msgspec.json.encode(monsters).decode()
        else:
            files[f"{kind}/{path.name}"] = read_text(path)
    return Attachments(files, {name: rows_of(each) for name, each in campaigns.items()})


@contextmanager
def in_use(text: str) -> Iterator[None]:
    """If an address has attachments, they stand in for the user's own files meanwhile."""
    if not text:
        yield
        return
    with TemporaryDirectory() as folder, home.standing_in(Path(folder)):
        for name, content in unpacked(text).files.items():
            (path := Path(folder, name)).parent.mkdir(exist_ok=True)
            path.write_text(content, encoding="utf-8")
        yield
