"""What the GM asks for, and the words for it that the terminal and the page share."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from hitdice.errors import Refused
from hitdice.forms.scalars import read_flag
from hitdice.forms.words import quoted, read_words, split_line
from hitdice.names import look_up
from hitdice.rules.core import CHOICES, Action, Field, Variant, action_named

COMMON = {
    "rolls": Field("rolls", "text", "Real dice in order: a total (7), faces (3+4) or ?."),
    "real": Field("real", "flag", "Ask for real dice at each roll."),
    "wait": Field("wait", "flag", "Let time pass until the task is done."),
    "overrule": Field("overrule", "flag", "Do it although the rules forbid it."),
    "yes": Field("yes", "flag", "Go on although someone may die, or a fight lose rounds."),
}
"""The options that every action takes."""


def shared_options() -> dict[str, Field]:
    """The common options, and one to answer each choice."""
    return {name: Field(name, "text") for name in CHOICES} | COMMON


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
    computer: bool = False
    """The computer rolls even for those who have real dice of their own."""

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
                if read_flag(name, given[name]):
                    words.append(f"--{name}")
            else:
                if not field.positional or not in_place:
                    words.append(f"--{name}")
                words.append(quoted(given[name]))
        words += [f"--{flag}" for flag in ("wait", "overrule") if getattr(self, flag)]
        return "; ".join([" ".join(words), *(each.line for each in self.more)])


def read_line(line: str) -> Order:
    return read_order(split_line(line))


def read_order(words: Sequence[str]) -> Order:
    """An action's name, its values in order, and `--options`."""
    if not words:
        raise Refused("Name an action, such as attack, damage, rest or note.")
    action = action_named(words[0])
    given = read_words(words[1:], action.form.fields, shared_options(), action.name)
    return order_from(action, given)


def order_from(action: Action, given: dict[str, str]) -> Order:
    """An order from text by name: the action's own fields, the common options and answers."""
    args = {name: text for name, text in given.items() if name in action.form.fields}
    rest = {name: text for name, text in given.items() if name not in args and text.strip()}
    real, wait, overrule, yes = (
        read_flag(name, rest.get(name, "no")) for name in ("real", "wait", "overrule", "yes")
    )
    answers = {name: text for name, text in rest.items() if name in CHOICES}
    return Order(action.name, args, answers, rest.get("rolls", ""), real, wait, overrule, yes)
