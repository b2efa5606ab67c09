"""What the GM asks for, and the words for it that the terminal and the page share."""

import re
import shlex
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from hitdice.errors import Refused, fold, look_up
from hitdice.rules.core import CHOICES, Action, Field, Variant, action_named
from hitdice.rules.core.wanted import YES_NO

COMMON = {
    "rolls": Field("rolls", "text", "Real dice in order: a total (7), faces (3+4) or ?."),
    "real": Field("real", "flag", "Ask for real dice at each roll."),
    "wait": Field("wait", "flag", "Let time pass until the task is done."),
    "overrule": Field("overrule", "flag", "Do it although the rules forbid it."),
    "yes": Field("yes", "flag", "Go on although someone may die."),
}
"""The options that every action takes."""


class Order(Struct, frozen=True, omit_defaults=True):
    action: str
    args: dict[str, str] = {}
    answers: dict[str, str] = {}
    """By the choice's name: one answer for every time it comes up, or several, in order."""
    rolls: str = ""
    real: bool = False
    wait: bool = False
    overrule: bool = False
    yes: bool = False
    variants: tuple[Variant, ...] = ()
    """Rules from outside the campaign that `args` name."""
    more: tuple["Order", ...] = ()
    """Further actions in the same entry, so that all happen or none does."""

    def but(self, **changes: object) -> "Order":
        return replace(self, **changes)

    @property
    def line(self) -> str:
        """As it would be typed, less the dice and answers, which the story holds."""
        fields = action_named(self.action).form.fields
        given = {look_up("option", k, fields).name: v for k, v in self.args.items() if v.strip()}
        words, in_place = [self.action], True
        for name, field in fields.items():
            in_place = in_place and (name in given or not field.positional)
            if name not in given:
                continue
            if field.kind == "flag":
                words += [f"--{name}"] * YES_NO.get(given[name].lower(), False)
            else:
                words += [f"--{name}"] * (not field.positional or not in_place)
                words.append(quoted(given[name]))
        words += ["--wait"] * self.wait + ["--overrule"] * self.overrule
        return "; ".join([" ".join(words), *(each.line for each in self.more)])


def quoted(text: str) -> str:
    """A word of a typed line."""
    return '"' + text.replace('"', '\\"') + '"' if re.search(r'[\s"]', text) else text


def split_line(line: str) -> list[str]:
    """Only double quotes group words, because notes are full of apostrophes."""
    straight = re.sub("[“”]", '"', line)
    lexer = shlex.shlex(re.sub(r'\\(?!")', r"\\\\", straight), posix=True)
    lexer.whitespace_split, lexer.commenters, lexer.quotes = True, "", '"'
    try:
        return list(lexer)
    except ValueError:
        raise Refused("A quotation mark is opened and never closed.") from None


def read_line(line: str) -> Order:
    return read_order(split_line(line))


def read_order(words: Sequence[str]) -> Order:
    """An action's name, its values in order, and `--options`."""
    if not words:
        raise Refused("Name an action, such as attack, damage, rest or note.")
    action = action_named(words[0])
    answerable = {name: Field(name, "text") for name in CHOICES}
    given = read_words(words[1:], action.form.fields, answerable | COMMON, action.name)
    return order_from(action, given)


def order_from(action: Action, given: dict[str, str]) -> Order:
    """An order from text by name: the action's own fields, the common options and answers."""
    args = {name: text for name, text in given.items() if name in action.form.fields}
    rest = {name: text for name, text in given.items() if name not in args and text.strip()}
    real, wait, overrule, yes = (
        look_up(f"answer for {name} called", rest.get(name, "no"), YES_NO)
        for name in ("real", "wait", "overrule", "yes")
    )
    answers = {name: text for name, text in rest.items() if name in CHOICES}
    return Order(action.name, args, answers, rest.get("rolls", ""), real, wait, overrule, yes)


def read_words(
    words: Sequence[str], fields: dict[str, Field], others: dict[str, Field], what: str
) -> dict[str, str]:
    """Words as text by field name. The last field that is given in place takes any left over."""
    options = fields | {name: each for name, each in others.items() if name not in fields}
    given: dict[str, str] = {}
    loose: list[str] = []
    left = list(words)
    while left:
        word = left.pop(0)
        if word == "--":
            loose, left = loose + left, []
        elif not re.match(r"--[^\W\d][\w-]*(=|$)", word):
            loose.append(word)
        else:
            name, equals, text = word[2:].partition("=")
            field = look_up(f"option of {what} called", f"--{name}", _dashed(options))
            if field.name in given:
                raise Refused(f"--{field.name} is given twice.")
            if not equals and field.kind != "flag" and (not left or left[0].startswith("--")):
                raise Refused(f"--{field.name} needs a value.")
            given[field.name] = text if equals else "yes" if field.kind == "flag" else left.pop(0)
    places = [each for each in fields.values() if each.positional and each.name not in given]
    if len(loose) > len(places):
        if not places or places[-1].kind not in ("text", "dice", "duration"):
            extra = " ".join(loose[len(places) :])
            hint = "; put quotes round a name with spaces" * bool(places)
            raise Refused(f"{what} has no place for {extra!r}{hint}.")
        loose[len(places) - 1 :] = [" ".join(loose[len(places) - 1 :])]
    return {each.name: text for each, text in zip(places, loose, strict=False)} | given


def _dashed(options: dict[str, Field]) -> dict[str, Field]:
    return {f"--{fold(name)}": each for name, each in options.items()}
