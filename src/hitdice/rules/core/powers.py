"""Powers and house rules by name: `regeneration 3`, `poison on=bite bonus=2`, `cleave`."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, ClassVar

from msgspec import field
from msgspec.structs import FieldInfo, fields

from hitdice.errors import Refused, Unknown
from hitdice.forms.values import read_value
from hitdice.names import fold, look_up, one_of, unknown
from hitdice.rules.core.settings import Rules, Settings
from hitdice.rules.core.trait import HOUSE_RULES, POWERS, Trait


class TraitRules(Settings, frozen=True):
    name: ClassVar[str] = "traits"

    house_rules: tuple[str, ...] = ()
    """The house rules in play, such as cleave, crits or splinter, applied in this order."""
    powers: dict[str, str] = field(default_factory=dict)
    """Your own powers: a new name and the power it means, or a known one and new options."""

    def __post_init__(self) -> None:
        try:
            names = [one_of("house rule", each, HOUSE_RULES) for each in self.house_rules]
        except Unknown as error:
            raise Refused(f"{error} If it is your own, name its file with --rules.") from None
        if len(set(names)) < len(names):
            raise Refused("A house rule is named twice.")
        for name in self.powers:
            _read(self, name)


def presets_of(kind: type[Trait]) -> Mapping[str, str]:
    """Its own, and not those of a power that it is built on."""
    return kind.presets if "presets" in vars(kind) else {}


def power_names(settings: TraitRules) -> list[str]:
    presets = (name for kind in POWERS.values() for name in presets_of(kind))
    return list(dict.fromkeys((*POWERS, *presets, *settings.powers)))


def options_of(kind: type[Trait]) -> dict[str, FieldInfo]:
    """What can be said of a power, by name. The first may be given without its name."""
    return {e.encode_name: e for e in fields(kind) if e.name != "left" and e.name not in kind.state}


def read_power(rules: Rules, text: str) -> Trait:
    return _read(rules[TraitRules], text)


def _read(settings: TraitRules, text: str) -> Trait:
    name, words = _split(text, power_names(settings))
    layers = [words]
    own = {fold(key): each for key, each in settings.powers.items()}
    presets = {
        name: f"{e.power} {rest}" for e in POWERS.values() for name, rest in presets_of(e).items()
    }
    if name not in POWERS and name not in presets:
        name, words = _split(own[fold(name)], [*POWERS, *presets])
        layers.append(words)
    if name not in POWERS:
        layers.append(own.get(fold(name), "").split())
        name, words = _split(presets[name], list(POWERS))
        layers.append(words)
    layers.append(own.get(fold(name), "").split())
    values: dict[str, Any] = {}
    for each in reversed(layers):
        values |= _options(POWERS[name], each)
    return POWERS[name](**values)


def _split(text: str, names: list[str]) -> tuple[str, list[str]]:
    """The longest name that the text starts with, and the words after it."""
    words, known = text.split(), {fold(each): each for each in names}
    for length in range(len(words), 0, -1):
        if name := known.get(fold(" ".join(words[:length]))):
            return name, words[length:]
    raise unknown("power", words[0] if words else text, names)


def _options(kind: type[Trait], words: list[str]) -> dict[str, Any]:
    options, key = options_of(kind), ""
    typed: dict[str, str] = {}
    flags = {fold(name): name for name, each in options.items() if each.type is bool}
    for word in words:
        name, equals, value = word.partition("=")
        if equals:
            key = one_of(f"option of {kind.power} called", name, options)
        elif fold(word) in flags:
            typed[flags[fold(word)]], key = "yes", ""
            continue
        elif not options:
            raise Refused(f"{kind.power} takes no options, such as {word!r}.")
        else:
            key, value = key or next(iter(options)), word
        if equals and key in typed:
            raise Refused(f"{kind.power} is given {key} twice.")
        typed[key] = f"{typed.get(key, '')} {value}".strip()
    return {
        # Commas part one power from the next, so a list is written with slashes.
        options[key].name: read_value(
            f"{kind.power}'s {key}", text.replace("/", ","), options[key].type
        )
        for key, text in typed.items()
    }


@lru_cache(maxsize=4096)
def powers_of(rules: Rules, texts: tuple[str, ...]) -> tuple[Trait | str, ...]:
    """Each as a trait, or as its text if the rule file that defines it is not loaded."""
    found: list[Trait | str] = []
    for text in texts:
        try:
            found.append(read_power(rules, text))
        except Unknown:
            found.append(text)
    return tuple(found)


@lru_cache(maxsize=256)
def house_rules_of(rules: Rules) -> tuple[Trait, ...]:
    names = rules[TraitRules].house_rules
    return tuple(look_up("house rule", each, HOUSE_RULES)() for each in names)
