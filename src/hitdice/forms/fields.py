"""A function's signature and docstring as a form: its fields, their help and their values."""

import inspect
import re
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from msgspec import Meta, Struct

from hitdice.errors import Refused
from hitdice.forms.scalars import LARGEST_NUMBER, read_dice, read_flag, read_number
from hitdice.names import one_of

Args = Mapping[str, str]
"""A form as it was filled in: text by field name, with `yes` or `no` for a flag."""
FieldKind = Literal["creature", "group", "number", "flag", "text", "dice", "duration", "one-of"]
LONGEST_TEXT = 10_000
_KINDS: dict[Any, FieldKind] = {Literal: "one-of", bool: "flag", int: "number", str: "text"}


class Among(Struct, frozen=True):
    """In `Annotated[str, Among(...)]`: the words to offer for a text field, given the rules."""

    words: Callable[[Any], Iterable[str]]
    creatures: bool = False
    """Offer everyone's name too."""
    several: bool = False
    """It takes a list, with commas between."""
    label: Callable[[Any, str], str] | None = None
    """Given the rules and a word, what its button says."""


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

    def read(self, text: str) -> Any:
        """Its value. A creature, a group or a time stays text, as only the game can read it."""
        if len(text) > LONGEST_TEXT:
            raise Refused(f"{self.name} is longer than {LONGEST_TEXT:,} characters.")
        if re.search("[\ud800-\udfff]", text):
            raise Refused(f"{self.name} holds bytes that are not text.")
        match self.kind:
            case "number":
                return read_number(self.name, text, self.least, self.most)
            case "flag":
                return read_flag(self.name, text)
            case "dice":
                return read_dice(text)
            case "one-of":
                return one_of(self.name, text, self.options)
        return text


class Form:
    """A docstring's first paragraph is the summary; a line `name: words` is a field's help.

    The first parameter is the caller's. `kinds` gives the kind of field for any further types, and
    `compounds` the types that are built from several fields, or from none.
    """

    def __init__(
        self,
        function: Callable[..., Any],
        kinds: Mapping[Any, FieldKind] = {},
        compounds: Mapping[Any, tuple[Field, ...]] = {},
    ) -> None:
        self.function, self._kinds, self._compounds = function, {**_KINDS, **kinds}, compounds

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
            if hint in self._compounds:
                fields += self._compounds[hint]
            else:
                fields.append(self._field(parameter, hint))
        return {field.name: field for field in fields}

    def read(
        self,
        args: Args,
        read: Callable[[Field, str], Any] = Field.read,
        builders: Mapping[Any, Callable[..., Any]] = {},
    ) -> dict[str, Any]:
        """The function's arguments, but for the first. A field left blank takes its default.

        `builders` make each compound type from the values of its fields.
        """
        given = {one_of("option", name, self.fields): text for name, text in args.items()}
        values = {}
        for name, field in self.fields.items():
            if given.get(name, "").strip():
                values[name] = read(field, given[name])
            elif field.required:
                shown = name.upper() if field.positional else f"--{name}"
                raise Refused(f"{shown} is missing" + (f": {field.help}" if field.help else "."))
            else:
                values[name] = field.default
        return {
            each.name: builders[hint](*(values[field.name] for field in self._compounds[hint]))
            if hint in self._compounds
            else values[_dashed(each.name)]
            for each, hint in self._parameters
        }

    def _field(self, parameter: inspect.Parameter, hint: Any) -> Field:
        name, required = _dashed(parameter.name), parameter.default is parameter.empty
        if get_origin(hint) in (Union, UnionType):
            hint = next(each for each in get_args(hint) if each is not NoneType)
        hint, *notes = get_args(hint) if get_origin(hint) is Annotated else (hint,)
        kind = self._kinds.get(get_origin(hint) or hint)
        if kind is None:
            raise Refused(
                f"A form cannot ask for {parameter.name}: {hint}; use Creature, Group, int, bool, "
                "str, Roll, Duration, Edge or a Literal of words."
            )
        extras: dict[str, Any] = {}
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
        return Field(
            name, kind, self._docs[1].get(name, ""), required, positional, default, **extras
        )


def _dashed(name: str) -> str:
    return name.rstrip("_").replace("_", "-")
