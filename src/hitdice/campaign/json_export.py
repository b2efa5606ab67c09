"""A whole campaign as JSON, which opens again as the identical state and history."""

from pathlib import Path

import msgspec
from msgspec import Raw, Struct

from hitdice.campaign import store
from hitdice.campaign.campaign import Campaign
from hitdice.campaign.entries import Entry
from hitdice.campaign.state_rows import as_json, changed, reverse, world_of
from hitdice.errors import Refused


class _Format(Struct):
    hitdice: int


class _Archive(_Format):
    seed: str
    state: dict[str, Raw]
    journal: list[Entry]


def archived(campaign: Campaign) -> str:
    with store.opened(campaign.path) as file:
        state = {key: Raw(value) for key, value in file.rows().items()}
        archive = _Archive(store.FORMAT, file.seed, state, file.journal())
    return msgspec.json.format(as_json(archive), indent=1) + "\n"


def restored(text: str, path: str | Path) -> Campaign:
    """A new campaign file from an export. Nothing is written unless all of it holds together."""
    try:
        if (version := msgspec.json.decode(text, type=_Format).hitdice) > store.FORMAT:
            raise Refused(f"That export is in format {version}, from a newer hitdice.")
        archive = msgspec.json.decode(text, type=_Archive)
        rows = {
            k: msgspec.json.format(bytes(e), indent=-1).decode() for k, e in archive.state.items()
        }
        world_of(rows)
    except (msgspec.DecodeError, RecursionError) as error:
        if isinstance(error.__cause__, Refused):  # A health system that is not loaded.
            raise error.__cause__ from None
        raise Refused(f"That is not a whole hitdice export: {error}.") from None
    _check(archive.journal, rows)
    with store.created(Path(path), archive.seed) as file:
        for key, value in rows.items():
            file.put(key, value)
        for entry in archive.journal:
            file.append(entry)
    return Campaign(path)


def _check(journal: list[Entry], rows: dict[str, str]) -> None:
    """Undo must be able to walk from the state back through every entry that stands."""
    for number, entry in enumerate(journal, 1):
        links = (entry.parent + 1, entry.head, entry.undone)
        if entry.number != number or not all(0 <= each <= number for each in links):
            raise Refused(f"That export's journal is out of order at entry {number}.")
    at = journal[-1].head if journal else 0
    while at:
        entry = journal[at - 1]
        if any(_value(rows.get(key)) != _value(after) for key, (_, after) in entry.change.items()):
            raise Refused(f"That export's state does not follow from entry {at} of its journal.")
        rows, at = changed(rows, reverse(entry.change)), entry.parent


def _value(text: str | None) -> object:
    """Another program may have saved the same value with other spacing or escapes."""
    try:
        return text and msgspec.json.decode(text)
    except msgspec.DecodeError:
        return text
