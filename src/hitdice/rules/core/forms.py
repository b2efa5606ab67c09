"""Read a function's signature and docstring as a form: its options, their help, their values."""

import inspect
import re
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from msgspec import Meta, Struct

from hitdice.dice import parse
from hitdice.errors import Refused, look_up
from hitdice.rules.core.creature import Creature, Group
from hitdice.rules.core.edge import Edge
from hitdice.rules.core.settings import Rules, systems
from hitdice.rules.core.tables import Common
from hitdice.rules.core.time import Duration, read_duration
from hitdice.rules.core.wanted import LARGEST_NUMBER as LARGEST_NUMBER
from hitdice.rules.core.wanted import YES_NO as YES_NO
from hitdice.rules.core.world import World

Args = Mapping[str, str]
"""A form as it was filled in: text by field name, with `yes` or `no` for a flag."""
FieldKind = Literal["creature", "group", "number", "flag", "text", "dice", "duration", "one-of"]
LONGEST_TEXT = 10_000


class Among(Struct, frozen=True):
    """In `Annotated[str, Among(...)]`: the words to offer for a text field."""

    words: Callable[[Rules], Iterable[str]]
    creatures: bool = False
    """Offer everyone's name too."""


class Field(Struct, frozen=True):
    name: str
    kind: FieldKind
    help: str = ""
    required: bool = False
    positional: bool = False
    default: Any = None
    options: tuple[str, ...] = ()
    among: Among | None = None
    least: int = -LARGEST_NUMBER
    most: int = LARGEST_NUMBER
    state: type | None = None
    """For a creature: the kind of health it must have."""

    def read(self, text: str, rules: Rules, world: World | None) -> Any:
        if len(text) > LONGEST_TEXT:
            raise Refused(f"{self.name} is longer than {LONGEST_TEXT:,} characters.")
        if re.search("[\ud800-\udfff]", text):
            raise Refused(f"{self.name} holds bytes that are not text.")
        match self.kind:
            case "creature" if world:
                return self._fitting(world[text.strip()])
            case "group" if world:
                return tuple(self._fitting(each) for each in world.group(text))
            case "number":
                return self._number(text)
            case "flag":
                return look_up(f"answer for {self.name} called", text, YES_NO)
            case "dice":
                if re.fullmatch(r"\s*\d+\s*[-–−]\s*\d+\s*", text):
                    raise Refused(f"{text} may be a range or a sum; give dice, as in 2d4 for 2-8.")
                return str(parse(text))
            case "duration":
                return read_duration(text, rules[Common].round_seconds, rules[Common].turn_seconds)
            case "one-of":
                return look_up(self.name, text, {option: option for option in self.options})
        return text

    def _number(self, text: str) -> int:
        typed = re.sub("[−–]", "-", text.strip())
        if not re.fullmatch(r"[+-]?(\d{1,18}|\d{1,3}([,_]\d{3}){1,5})", typed):
            raise Refused(f"{self.name} must be a whole number, not {text!r}.")
        number = int(typed.replace(",", ""))
        if not self.least <= number <= self.most:
            raise Refused(f"{self.name} runs from {self.least:,} to {self.most:,}, not {number}.")
        return number

    def _fitting(self, creature: Creature) -> Creature:
        if self.state and not isinstance(creature.health, self.state):
            name = next(name for name, each in systems().items() if each.State is self.state)
            raise Refused(f"That rule is for {name}, and {creature} uses {creature.rules.name}.")
        return creature


EDGE = (
    Field("modifier", "number", "A bonus on the roll; negative for a penalty.", default=0),
    Field("advantage", "flag", "Roll twice and take the better.", default=False),
    Field("disadvantage", "flag", "Roll twice and take the worse.", default=False),
)


class Form:
    """A docstring's first paragraph is the summary; a line `name: words` is a field's help.

    The first parameter is the caller's. A World or Rules is filled in. An Edge is three fields.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function

    @cached_property
    def _parameters(self) -> list[tuple[inspect.Parameter, Any]]:
        hints = get_type_hints(self.function, include_extras=True)
        _, *parameters = inspect.signature(self.function).parameters.values()
        return [(each, hints.get(each.name, str)) for each in parameters]

    @cached_property
    def _docs(self) -> tuple[list[str], dict[str, str]]:
        names = "|".join(_dashed(each.name) for each, _ in self._parameters) or "(?!)"
        prose, *rest = re.split(rf"^({names}): ", inspect.getdoc(self.function) or "", flags=re.M)
        paragraphs = [" ".join(each.split()) for each in prose.split("\n\n")]
        helps = [" ".join(each.split()) for each in rest[1::2]]
        return paragraphs, dict(zip(rest[::2], helps, strict=True))

    @property
    def summary(self) -> str:
        return self._docs[0][0]

    @property
    def details(self) -> str:
        return "\n\n".join(filter(None, self._docs[0][1:]))

    @cached_property
    def fields(self) -> dict[str, Field]:
        fields: list[Field] = []
        for parameter, hint in self._parameters:
            if hint is Edge:
                fields += EDGE
            elif hint not in (World, Rules):
                fields.append(_field(parameter, hint, self._docs[1]))
        return {field.name: field for field in fields}

    def read(self, args: Args, rules: Rules, world: World | None = None) -> dict[str, Any]:
        """The function's arguments, but for the first. A field left blank takes its default."""
        given = {look_up("option", name, self.fields).name: text for name, text in args.items()}
        values = {}
        for name, field in self.fields.items():
            if given.get(name, "").strip():
                values[name] = field.read(given[name], rules, world)
            elif field.required:
                shown = name.upper() if field.positional else f"--{name}"
                raise Refused(f"{shown} is missing" + (f": {field.help}" if field.help else "."))
            else:
                values[name] = field.default
        filled: dict[Any, Any] = {World: world, Rules: rules}
        if any(hint is Edge for _, hint in self._parameters):
            filled[Edge] = Edge(*(values[field.name] for field in EDGE))
        return {
            each.name: filled[hint] if hint in (World, Rules, Edge) else values[_dashed(each.name)]
            for each, hint in self._parameters
        }


def _dashed(name: str) -> str:
    return name.rstrip("_").replace("_", "-")


def _field(parameter: inspect.Parameter, hint: Any, helps: dict[str, str]) -> Field:
    name, required = _dashed(parameter.name), parameter.default is parameter.empty
    extras: dict[str, Any] = {}
    if get_origin(hint) in (Union, UnionType):
        hint = next(each for each in get_args(hint) if each is not NoneType)
    notes = get_args(hint)[1:] if get_origin(hint) is Annotated else ()
    hint = get_args(hint)[0] if notes else hint
    kind = _kind(parameter.name, hint)
    for note in notes:
        if isinstance(note, Among):
            extras["among"] = note
        elif isinstance(note, Meta) and note.extra:
            kind = "dice"
        elif isinstance(note, Meta):
            bounds = {"least": note.ge, "most": note.le}
            extras |= {end: bound for end, bound in bounds.items() if bound is not None}
    if kind == "one-of":
        extras["options"] = get_args(hint)
    if kind in ("creature", "group"):
        states = get_args(get_args(hint)[0] if kind == "group" else hint)
        extras["state"] = states[0] if states and states[0] is not Any else None
    positional = parameter.kind is not parameter.KEYWORD_ONLY and kind != "flag"
    default = None if required else parameter.default
    return Field(name, kind, helps.get(name, ""), required, positional, default, **extras)


def _kind(name: str, hint: Any) -> FieldKind:
    kinds: dict[Any, FieldKind] = {
        Creature: "creature",
        get_origin(Group): "group",
        Literal: "one-of",
        Duration: "duration",
        bool: "flag",
        int: "number",
        str: "text",
    }
    kind = kinds.get(get_origin(hint) or hint)
    if kind is None:
        raise Refused(
            f"A form cannot ask for {name}: {hint}; use Creature, Group, int, bool, str, "
            "Roll, Duration, Edge or a Literal of words."
        )
    return kind
