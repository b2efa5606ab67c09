"""The rulebooks, actions and settings as Markdown, for the terminal, the page and the docs."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import msgspec

from hitdice.forms.scalars import LARGEST_NUMBER
from hitdice.forms.words import quoted
from hitdice.names import fold
from hitdice.rulebooks import BOOKS, modules_named
from hitdice.rules.core import (
    ACTIONS,
    DEFAULT_SYSTEM,
    Action,
    Field,
    Form,
    Rules,
    by_the_book,
    settings_of,
    systems,
)
from hitdice.rules.core.wording import markdown_table

LONGEST_SETTING = 70
SHARED = ("adventure", "fight")
_PLACEHOLDERS = {
    "creature": "WHO",
    "group": "WHO",
    "number": "N",
    "dice": "DICE",
    "duration": "TIME",
    "one-of": "WORD",
    "text": "TEXT",
}


class Book(NamedTuple):
    name: str
    title: str
    credit: str
    text: str
    brief: str

    @property
    def topics(self) -> dict[str, str]:
        """Each `##` section by its heading."""
        _, *parts = re.split(r"^## +(.+)\n", self.text, flags=re.M)
        return {head: body.strip() for head, body in zip(parts[::2], parts[1::2], strict=True)}

    @property
    def page(self) -> str:
        return f"# {self.title}\n\n{self.credit}\n\n{self.text.strip()}\n"


def books(rules: Rules | None = None) -> dict[str, Book]:
    """Every rulebook by name, with the numbers of `rules`, or else by the book."""
    found = {}
    for package, module in modules_named("reference").items():
        name = fold(package)
        under = rules or by_the_book(name if name in systems() else DEFAULT_SYSTEM)
        credit = module.CREDIT + _house_rules(under, package)
        found[name] = Book(name, module.TITLE, credit, module.text(under), module.brief(under))
    return found


def _house_rules(rules: Rules, package: str) -> str:
    """Numbers that a GM has changed must not pass for the author's."""
    changes = rules.variant.changes
    sections = [each for each in changes if each == package or each not in BOOKS]
    keys = ", ".join(f"`{section}.{key}`" for section in sections for key in changes[section])
    return f" **House rules** stand in place of the book's for {keys}." if keys else ""


def by_book(actions: Iterable[Action]) -> dict[str, list[Action]]:
    """Actions by rulebook, the common ones first."""
    found: dict[str, list[Action]] = {}
    for each in sorted(actions, key=lambda each: (each.book not in SHARED, each.book, each.name)):
        found.setdefault(fold(each.book), []).append(each)
    return found


def spelt(field: Field) -> str:
    """A field as it is typed: `NAME`, `--count N` or `--shield`."""
    if field.positional:
        return field.name.upper()
    return f"--{field.name} {_PLACEHOLDERS.get(field.kind, '')}".strip()


def usage(head: str, form: Form) -> str:
    fields = form.fields.values()
    shown = [e for e in fields if e.positional or e.required]
    words = [spelt(each) if each.required else f"[{spelt(each)}]" for each in shown]
    return " ".join([head, *words, *(["[options]"] if len(shown) < len(fields) else [])])


def described(field: Field, rules: Rules | None = None) -> str:
    """A field's help, with what it takes and its default."""
    notes = [field.help]
    if words := field.options or (tuple(field.among.words(rules)) if field.among and rules else ()):
        lead = "One of" if field.options else "Such as"
        notes.append(
            f"{lead}: {', '.join(map(str, words[:16]))}{', …' if len(words) > 16 else ''}."
        )
    if not any(notes):
        notes.append(_plainly(field))
    if field.default not in (None, "", (), 0):
        notes.append(f"Default: {field.default}.")
    return " ".join(filter(None, notes))


def _plainly(field: Field) -> str:
    match field.kind:
        case "creature":
            return "A creature's name."
        case "group":
            return "Names with commas between, a group, party or foes."
        case "dice":
            return "Dice, such as 2d6+1, or a number."
        case "duration":
            return "Such as 3rounds, 1turn, 8h or 2w."
        case "number" if 0 <= field.least < field.most < LARGEST_NUMBER:
            return f"From {field.least} to {field.most:,}."
    return ""


def options_table(fields: Iterable[Field], rules: Rules | None = None) -> str:
    rows = [(f"`{spelt(each)}`", described(each, rules)) for each in fields]
    return markdown_table(("Option", "Meaning"), rows) if rows else ""


def form_entry(name: str, head: str, form: Form, rules: Rules, example: Sequence[str] = ()) -> str:
    """The reference entry of a command or an action."""
    parts = [
        f"### {name}",
        f"`{usage(head, form)}`",
        form.summary,
        form.details,
        options_table(form.fields.values(), rules),
        "\n".join(["```", *(f"hitdice do {each}" for each in example), "```"]) if example else "",
    ]
    return "\n\n".join(filter(None, parts))


def actions_page(rules: Rules) -> str:
    parts = []
    for book, actions in by_book(ACTIONS.values()).items():
        parts.append(f"## Actions: {book}")
        parts += [
            form_entry(e.name, f"hitdice do {e.name}", e.form, rules, e.example) for e in actions
        ]
    return "\n\n".join(parts)


def settings_rows(rules: Rules) -> dict[str, dict[str, str]]:
    """By section, each setting's key and its value as TOML. A long table has a key for each row."""
    return {name: _rows(name, section) for name, section in sorted(settings_of(rules).items())}


def _rows(path: str, settings: dict[str, Any]) -> dict[str, str]:
    rows: dict[str, str] = {}
    for key, value in settings.items():
        if isinstance(value, dict) and len(_toml(value)) > LONGEST_SETTING and "." not in path:
            rows |= _rows(f"{path}.{key}", value)
        else:
            rows[quoted(f"{path}.{key}")] = _toml(value)
    return rows


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        keys = {key: key if re.fullmatch(r"[\w-]+", key) else _toml(key) for key in value}
        pairs = (f"{keys[key]} = {_toml(e)}" for key, e in value.items() if e is not None)
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_toml, value)) + "]"
    return "(not set)" if value is None else msgspec.json.encode(value).decode()


def settings_page(rules: Rules) -> str:
    return "\n\n".join(
        f"## Settings: {section}\n\n"
        + markdown_table(("Key", "By the book"), ((f"`{k}`", f"`{v}`") for k, v in rows.items()))
        for section, rows in settings_rows(rules).items()
        if rows
    )
