"""Finding variants by name or in a file, and writing them out again."""

import re
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from hitdice import home
from hitdice.campaign import Order
from hitdice.errors import Refused
from hitdice.formats.text import read_text, visible
from hitdice.formats.toml import parse_toml
from hitdice.forms.scalars import read_name, read_path
from hitdice.names import fold, unknown
from hitdice.rules.core import Common, House, Variant, World, read_variant, systems, vary

SHIPPED = Path(__file__).parent.parent / "variants"
COPIED = "# Copied from "


class Listed(NamedTuple):
    name: str
    source: Literal["rulebook", "shipped", "yours"]
    about: str
    """A file's opening comment, or why it cannot be used."""
    path: Path | None = None
    usable: bool = True
    parent: str = ""
    """What it was copied from, or else is based on."""


def find_variant(text: str, *, paths: bool = True) -> Variant:
    """A health system or a variant by its name or, if `paths` allows, a TOML file."""
    books = {fold(name): name for name in systems()}
    if name := books.get(fold(text)):
        return Variant(name, name)
    files = _files()
    if path := files.get(fold(text)):
        home.record(path)
        return load_variant(path)
    if paths and (text.lower().endswith((".toml", ".txt")) or Path(text).name != text):
        return load_variant(read_path(text))
    raise unknown("health system or variant", text, [*systems(), *map(_name, files.values())])


def load_variant(path: Path) -> Variant:
    return parse_variant(read_text(path), _name(path), str(path))


def parse_variant(text: str, name: str, source: str = "The variant") -> Variant:
    """A variant from TOML text. It is called `name` unless it names itself."""
    written = parse_toml(text, source)
    try:
        name = read_name(str(written.pop("name", name)))
        shipped = {fold(each.stem): each for each in SHIPPED.glob("*.toml")}
        if base := shipped.get(fold(str(written.get("based_on")))):
            del written["based_on"]
            variant = vary(_under(name, load_variant(base)), written)
        else:
            variant = read_variant(name, written)
    except Refused as error:
        raise Refused(f"{source}: {error}") from None
    if fold(name) in map(fold, systems()) and variant != Variant(name, name):
        raise Refused(f'{source}: {name} is the rulebook itself; add a line name = "my-{name}".')
    return variant


def list_variants() -> list[Listed]:
    """Everything that `find_variant` knows by name. A file with a mistake says what it is."""
    listed = [Listed(name, "rulebook", "By the book.") for name in systems()]
    for path in _files().values():
        source: Literal["shipped", "yours"] = "shipped" if path.parent == SHIPPED else "yours"
        try:
            based_on = load_variant(path).based_on
        except Refused as error:
            listed.append(Listed(_name(path), source, str(error), path, usable=False))
            continue
        text = read_text(path)
        first = visible(text).lstrip().partition("\n")[0]
        copied = re.findall(rf"(?m)^{COPIED}(.*\S)", text)
        named = [*copied, str(parse_toml(text, path.name).get("based_on"))]
        parent = next((e for e in named if fold(e) in _files() and e != _name(path)), based_on)
        about = first.lstrip("# ") if first.startswith("#") else f"Based on {based_on}."
        listed.append(Listed(_name(path), source, about, path, parent=parent))
    return listed


def variant_text(variant: Variant) -> str:
    """TOML that reads back as the same rules, under the name of whatever file it is saved in."""
    return msgspec.toml.encode({"based_on": variant.based_on} | variant.changes).decode()


def house_of(variant: Variant) -> House:
    """A new campaign's rules: a variant, and the one that it gives its monsters."""
    house = House(variant)
    monsters = variant.rules[Common].monsters
    if not monsters or _knows(house, monsters):
        return house
    return house.with_variant(_under(monsters, find_variant(monsters, paths=False)))


def with_variants(order: Order, world: World, *, paths: bool = True) -> Order:
    """An order that carries any variant it names, so that it replays without the file."""
    more = tuple(with_variants(each, world, paths=paths) for each in order.more)
    is_setting = fold(order.args.get("key", "")) in ("monsters", "common.monsters")
    field = "value" if order.action == "setting" and is_setting else "health"
    text = order.args.get(field, "").strip()
    carried = House(world.house.own, (*world.house.others, *order.variants))
    if not text.strip("\"'") or _knows(carried, text):
        return order.but(more=more)
    variant = find_variant(text, paths=paths)
    args = order.args | {field: variant.name}
    return order.but(args=args, variants=(*order.variants, variant), more=more)


def _under(name: str, variant: Variant) -> Variant:
    return Variant(name, variant.based_on, variant.json)


def _knows(house: House, name: str) -> bool:
    return fold(name) in map(fold, house.variants())


def _name(path: Path) -> str:
    # Notepad saves `grim.toml` as `grim.toml.txt`.
    return path.stem.removesuffix(".toml")


def _files() -> dict[str, Path]:
    """A GM's own file takes the place of a shipped one of the same name."""
    folders = (SHIPPED, home.folder("variants"))
    found = (path for folder in folders for path in sorted(folder.glob("[!.]*")))
    return {fold(_name(e)): e for e in found if e.name.lower().endswith((".toml", ".toml.txt"))}
