"""The numbers and tables of every rulebook, and the variants that change them."""

from functools import lru_cache
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from hitdice.errors import Refused
from hitdice.forms.values import merged
from hitdice.names import fold, look_up

if TYPE_CHECKING:
    from hitdice.rules.core.health import Health

DEFAULT_SYSTEM = "classic"


class Data(Struct, frozen=True, forbid_unknown_fields=True):
    """A row of a rulebook's table."""


class Settings(Data, frozen=True):
    """One rulebook's numbers. A subclass that sets `name` becomes that section of a variant."""

    name: ClassVar[str]
    is_health: ClassVar[bool] = False
    in_fights: ClassVar[bool] = False
    """It bears on fights, though its rulebook is no health system."""
    only_in_careers: ClassVar[tuple[str, ...]] = ()
    """Its settings for things that nobody does in the lab's fights and expeditions."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "name" in vars(cls):
            SECTIONS[cls.name] = cls
            _rules.cache_clear()


SECTIONS: dict[str, type[Settings]] = {}
S = TypeVar("S", bound=Settings)


def systems() -> dict[str, "type[Health]"]:
    """Every health system, by name."""
    found: dict[str, Any] = {name: each for name, each in SECTIONS.items() if each.is_health}
    return found


class Variant(Struct, frozen=True):
    """A health system and what differs from the book: section, then key, as JSON text."""

    name: str
    based_on: str
    json: str = "{}"

    @property
    def changes(self) -> dict[str, Any]:
        return msgspec.json.decode(self.json, type=dict[str, Any])

    def changed(self, changes: dict[str, Any]) -> "Variant":
        return replace(self, json=msgspec.json.encode(merged(self.changes, changes)).decode())

    @property
    def rules(self) -> "Rules":
        return _rules(self)


class Rules:
    """Every setting under one variant. `rules[Parley]` is that rulebook's section.

    There is one of these for each variant, so a creature that holds it hashes quickly.
    """

    def __init__(self, variant: Variant) -> None:
        if variant.based_on not in systems():
            raise Refused(
                f"The health system {variant.based_on!r} is not loaded; "
                "name the Python file that defines it with --rules."
            )
        self.variant = variant
        self.name = variant.name
        self._sections: dict[type[Settings], Any] = {}
        self.health: Health = self[systems()[variant.based_on]]

    def __getitem__(self, section: type[S]) -> S:
        try:
            found: S = self._sections[section]
        except KeyError:
            found = section()
            if changes := self.variant.changes.get(section.name):
                plain = merged(msgspec.to_builtins(found, str_keys=True), changes)
                try:
                    found = msgspec.convert(plain, section, str_keys=True)
                except msgspec.ValidationError as error:
                    reason = str(error).replace("`$.", f"`{section.name}.").rstrip(".?")
                    raise Refused(
                        f"The {section.name} settings do not hold together: {reason}."
                    ) from None
            self._sections[section] = found
        return found

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and self.variant == other.variant

    def __hash__(self) -> int:
        return hash(self.name)

    def __reduce__(self) -> tuple[Any, ...]:
        return _rules, (self.variant,)

    def __repr__(self) -> str:
        return f"Rules({self.name!r})"


@lru_cache(maxsize=256)
def _rules(variant: Variant) -> Rules:
    return Rules(variant)


def by_the_book(system: str) -> Rules:
    """A health system with every setting as its rulebook has it."""
    name = look_up("health system", system, systems()).name
    return Variant(name, name).rules


class House(Struct, frozen=True):
    """A campaign's rules: its own variant, and any others that single creatures use."""

    own: Variant
    others: tuple[Variant, ...] = ()

    def variants(self) -> dict[str, Variant]:
        plain = {name: Variant(name, name) for name in systems()}
        return plain | {each.name: each for each in (*self.others, self.own)}

    def rules(self, name: str = "") -> Rules:
        """The rules for a creature under that health system, or under the campaign's own."""
        if not name or name == self.own.name:
            return self.own.rules
        variant = look_up("health system", name, self.variants())
        return (variant if variant is self.own else _beside(self.own, variant)).rules

    def with_variant(self, variant: Variant) -> "House":
        """Make a variant available. One that is in use keeps its meaning."""
        known = {fold(name): each for name, each in self.variants().items()}
        if known.get(fold(variant.name), variant) != variant:
            raise Refused(
                f"This campaign already has different rules called {variant.name!r}; "
                "give the variant another name."
            )
        if fold(variant.name) in known:
            return self
        return replace(self, others=(*self.others, variant))


@lru_cache(maxsize=256)
def _beside(own: Variant, other: Variant) -> Variant:
    # House rules hold for everyone, but `wounds` beside a five-slot variant has four slots.
    shared = {key: each for key, each in own.changes.items() if key != own.based_on}
    return replace(other, json="{}").changed(merged(shared, other.changes))
