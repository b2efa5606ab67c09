"""The world as rows of JSON, one for each creature, so that an entry stores only what changed."""

from collections.abc import Iterator, Mapping
from functools import lru_cache, partial
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, fields, replace

from hitdice.errors import Refused
from hitdice.rules.core import Creature, House, Ongoing, Pack, Rules, World
from hitdice.rules.core.shipped import is_shipped
from hitdice.rules.core.stored import STORED, TAG, Stored
from hitdice.rules.core.world import ONGOING

T = TypeVar("T")
Rows = dict[str, str]
Change = dict[str, tuple[str | None, str | None]]
"""Each row that changed: before and after, None where there was no such row."""

CREATURE = "creature:"


class StateChanged(Refused):
    """What is stored does not fit a class in a GM's own rule file, as that now stands."""


def _name_of_rules(rules: object) -> str:
    if not isinstance(rules, Rules):
        raise Refused(f"A campaign cannot store {rules!r}; keep state in Structs and tuples.")
    return rules.name


_ENCODER = msgspec.json.Encoder(enc_hook=_name_of_rules, order="deterministic")


def as_json(value: object) -> str:
    """The same text for the same value."""
    return _ENCODER.encode(value).decode()


def rows_of(world: World) -> Rows:
    names = [each.name for each in world.creatures]
    parts = {"house": world.house, "clock": world.clock, "stores": world.stores, "names": names}
    rows = {key: as_json(value) for key, value in (parts | {"ongoing": world.ongoing}).items()}
    return rows | {CREATURE + each.name: as_json(each) for each in world.creatures}


def world_of(rows: Rows) -> World:
    decode = msgspec.json.decode
    names = decode(rows.get("names", ""), type=list[str])
    if (
        lost := {"house", "clock", "stores", "ongoing", *(CREATURE + e for e in names)}
        - rows.keys()
    ):
        raise msgspec.DecodeError(f"{min(lost)} is missing")
    house = decode(rows["house"], type=House)
    return World(
        house,
        decode(rows["clock"], type=int),
        tuple(_read(rows[CREATURE + name], Creature, house) for name in names),
        decode(rows["stores"], type=Pack),
        tuple(_ongoing(bytes(e), house) for e in decode(rows["ongoing"], type=list[msgspec.Raw])),
    )


def change_between(before: Rows, after: Rows) -> Change:
    pairs = {key: (before.get(key), after.get(key)) for key in before | after}
    return {key: pair for key, pair in pairs.items() if pair[0] != pair[1]}


def reverse(change: Change) -> Change:
    return {key: (after, before) for key, (before, after) in change.items()}


def changed(rows: Rows, change: Change) -> Rows:
    merged = rows | {key: after for key, (_, after) in change.items()}
    return {key: value for key, value in merged.items() if value is not None}


class _Tagged(Struct):
    kind: str


def _ongoing(text: bytes, house: House) -> Ongoing:
    kind = _loaded(msgspec.json.decode(text, type=_Tagged).kind, ONGOING)
    found: Ongoing = _read(text, kind, house)
    return found


def _loaded(name: str, kinds: Mapping[str, type]) -> type:
    if name not in kinds:
        raise Refused(
            f"This campaign holds a {name} from a rule that is not loaded; "
            "name the Python file that defines it with --rules."
        )
    return kinds[name]


def _decoded(house: House, kind: type, stored: Any) -> Any:
    """What msgspec cannot read by itself: a creature's rules, a trait or an effect."""
    if kind is Stored:
        return _fitted(stored, _loaded(stored[TAG], STORED), house)
    return house.rules(stored)


@lru_cache(maxsize=2048)
def _read(text: str | bytes, kind: type, house: House) -> Any:
    return _with_health(_fitted(msgspec.json.decode(text), kind, house), house)


def _fitted(stored: Any, kind: type, house: House) -> Any:
    """Stored data as a Struct. Of a GM's own class, no stored field may go unread."""
    is_own = not is_shipped(kind)
    try:
        value: Any = msgspec.convert(stored, kind, dec_hook=partial(_decoded, house), str_keys=True)
        if is_own and (lost := next(_unread_fields(stored, value), None)):
            raise msgspec.ValidationError(f"it has no field `{lost}` any more")
    except msgspec.ValidationError as error:
        if not is_own:
            raise
        raise StateChanged(
            f"{kind.__name__}, in your own rules, no longer fits this campaign ({error}). Nothing "
            "is lost: give a new field a default, and keep an old one's name and type, or rename "
            'it with `new: int = msgspec.field(name="old")`.'
        ) from error
    return value


def _unread_fields(stored: Any, value: Any) -> Iterator[str]:
    if isinstance(value, Struct) and isinstance(stored, dict):
        read = {each.encode_name: getattr(value, each.name) for each in fields(value)}
        for key, each in stored.items():
            if key in read:
                yield from _unread_fields(each, read[key])
            elif key != value.__struct_config__.tag_field:
                yield key
    elif isinstance(value, tuple) and isinstance(stored, list):
        for pair in zip(stored, value, strict=False):
            yield from _unread_fields(*pair)


def _with_health(value: Any, house: House) -> Any:
    """Only a creature's rules can say what kind of thing its health is."""
    if isinstance(value, Creature):
        return value.but(health=_fitted(value.health, value.system.State, house))
    if isinstance(value, Struct):
        return replace(value, **{key: _with_health(e, house) for key, e in asdict(value).items()})
    return tuple(_with_health(each, house) for each in value) if isinstance(value, tuple) else value
