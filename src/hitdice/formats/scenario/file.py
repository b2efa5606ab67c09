"""Scenario files: a fight, or an expedition through a table of encounters. They hold only data."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self, TypeVar, get_type_hints

from msgspec import Struct
from msgspec.structs import replace

from hitdice import home
from hitdice.errors import Refused
from hitdice.formats.scenario import creatures
from hitdice.formats.scenario.creatures import CreatureReader, Entry, text_of
from hitdice.formats.statlines import AmbiguousAC, Direction
from hitdice.formats.text import read_text, visible
from hitdice.formats.toml import parse_toml
from hitdice.forms.scalars import read_path
from hitdice.forms.values import read_value
from hitdice.lab.scenario import Plan, Tactics
from hitdice.names import fold, look_up, unknown

SHIPPED = Path(__file__).parents[2] / "scenarios"
CAMPAIGN = "campaign"
Kind = Literal["fight", "expedition", "party"]
T = TypeVar("T")

_SIDES = ("party", "foes", "encounters")
_PLAIN: dict[str, Any] = {"title": str, "days": int, "fights_a_day": str}
_PLAIN |= {"stat_ac": Direction | None}
_TYPES = _PLAIN | get_type_hints(Tactics, include_extras=True)
_TYPES |= get_type_hints(Plan, include_extras=True)
KEYS = {each: each for each in (*_TYPES, *_SIDES, "health", "rules", "kit")}
# TOML gives a line below [[foes]] to the last foe. Morale and health are a creature's keys too.
_ONLY_AT_THE_TOP = {fold(each): each for each in _TYPES if each != "morale"}
_ROW = ("weight", "foes")
MOST_ENTRIES = 200


class Row(NamedTuple):
    """A row of an encounter table."""

    name: str
    weight: int
    foes: list[Entry]


class Scenario(Struct, frozen=True):
    """A file with its keys checked, before any creature is made."""

    source: str
    keys: dict[str, Any] = {}
    folder: Path | None = None
    """Where the files that it names are looked for. With none, it may use only known names."""

    @property
    def kind(self) -> Kind:
        if "encounters" in self.keys:
            return "expedition"
        return "fight" if "foes" in self.keys else "party"

    @property
    def title(self) -> str:
        return str(self.keys.get("title") or Path(self.source).stem)

    def with_key(self, key: str, value: Any) -> Self:
        return replace(self, keys=self.keys | {key: self._checked(key, value)})

    def _checked(self, key: str, value: Any) -> Any:
        if key in _TYPES:
            return read_value(key, text_of(value), _TYPES[key])
        if key in ("rules", "kit") and not isinstance(value, dict):
            raise Refused(f"{key} is a table: head it [{key}].")
        if key not in _SIDES:
            return value
        if isinstance(value, str) and not any(mark in value for mark in ",;\n"):
            return self._borrowed(key, value)
        entries = value if isinstance(value, list) else [value]
        if len(entries) > MOST_ENTRIES:
            raise Refused(f"{key} holds at most {MOST_ENTRIES} entries.")
        for name in (fold(e) for each in entries if isinstance(each, dict) for e in each):
            if name in _ONLY_AT_THE_TOP:
                raise Refused(f"{_ONLY_AT_THE_TOP[name]} goes at the top, above any [[{key}]].")
        return [*map(_row if key == "encounters" else creatures.tidy, entries)]

    def _borrowed(self, key: str, name: str) -> Any:
        """The party, foes or encounters of another file. They must be written out there."""
        if key == "party" and fold(name) == CAMPAIGN:
            return CAMPAIGN
        path = _located(name, self.folder)
        written = {fold(k): value for k, value in parse_toml(read_text(path), path.name).items()}
        if not isinstance(written.get(key), list | dict):
            raise Refused(f"{path.name} does not list any {key} of its own.")
        with _blaming(path.name):
            return self._checked(key, written[key])

    def names(self, reader: CreatureReader) -> list[str]:
        """Whom a change such as `Guard.hp=30` may name."""
        with self.blamed():
            return reader.names(self.party, "party") + reader.names(self.foes, "foes")

    @property
    def party(self) -> list[Entry]:
        written = self.keys.get("party", [])
        return [] if written == CAMPAIGN else list(written)

    @property
    def foes(self) -> list[Entry]:
        """Those of the fight, or of every encounter."""
        rows: list[Row] = self.keys.get("encounters", [])
        return [*self.keys.get("foes", []), *(each for row in rows for each in row.foes)]

    def part(self, kind: Callable[..., T], names: tuple[str, ...]) -> T:
        return kind(**{name: self.keys[name] for name in names if name in self.keys})

    def blamed(self) -> Any:
        return _blaming(self.source)


@contextmanager
def _blaming(source: str) -> Iterator[None]:
    try:
        yield
    except AmbiguousAC:
        raise Refused(
            f"{source}: a stat line's armour class could run either way; "
            'add stat_ac = "ascending" or stat_ac = "descending" at the top.'
        ) from None
    except Refused as error:
        raise Refused(f"{source}: {error}") from None


def _row(written: Any) -> Row:
    """A row lists its `foes`, or else is one kind of foe itself."""
    entry = creatures.tidy(written, _ROW)
    weight = read_value("weight", text_of(entry.pop("weight", 1)), int)
    if "foes" not in entry:
        return Row("", weight, [entry])
    name, foes = text_of(entry.pop("name", "")), entry.pop("foes")
    if entry:
        raise Refused(f"An encounter that lists foes has no {min(entry)}; put that on each foe.")
    return Row(name, weight, [*map(creatures.tidy, foes if isinstance(foes, list) else [foes])])


def parse_scenario(text: str, source: str = "The scenario", folder: Path | None = None) -> Scenario:
    scenario, written = Scenario(source, {}, folder), parse_toml(text, source)
    with scenario.blamed():
        for typed, value in written.items():
            if (key := look_up("key", typed, KEYS)) in scenario.keys:
                raise Refused(f"{key} is set twice.")
            scenario = scenario.with_key(key, value)
        if "foes" in scenario.keys and "encounters" in scenario.keys:
            raise Refused("A scenario has foes, for a fight, or encounters, but not both.")
    return scenario


def find_scenario(name: str, *, paths: bool = True) -> Scenario:
    """A ready-made scenario or one of the user's by name or, if `paths` allows, a file."""
    path = _located(name, Path() if paths else None)
    source = name if path.name == Path(name).name else path.stem
    return parse_scenario(read_text(path), source, path.parent if paths else None)


class Listed(NamedTuple):
    name: str
    kind: Kind
    about: str
    path: Path


def list_scenarios() -> list[Listed]:
    """Those known by name, less any that cannot be read."""
    listed = []
    for path in _files().values():
        try:
            kind = find_scenario(path.stem, paths=False).kind
        except Refused:
            continue
        first = visible(read_text(path)).lstrip().partition("\n")[0]
        listed.append(
            Listed(path.stem, kind, first.lstrip("# ") if first.startswith("#") else "", path)
        )
    return listed


def _located(name: str, folder: Path | None) -> Path:
    known = _files()
    if folder is not None:
        given = folder / read_path(name)
        for path in (given, Path(f"{given}.toml"), Path(f"{given}.txt")):
            if path.is_file():
                return path
        if Path(name).name != name or (given.suffix and fold(given.stem) not in known):
            return given
    if found := known.get(fold(name)):
        return found
    raise unknown("scenario", name, (each.stem for each in known.values()))


def _files() -> dict[str, Path]:
    """A user's own file takes the place of a shipped one of the same name."""
    folders = (SHIPPED, home.folder("scenarios"))
    return {fold(e.stem): e for folder in folders for e in sorted(folder.glob("[!.]*.toml"))}
