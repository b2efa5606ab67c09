"""Forms that ask for game things: creatures, groups, lengths of time and an edge."""

from collections.abc import Callable
from functools import partial
from typing import Any, get_origin

from hitdice.errors import Refused
from hitdice.forms.durations import Duration, read_time
from hitdice.forms.fields import Args, Field, FieldKind, Form
from hitdice.rules.core.advantage import Edge
from hitdice.rules.core.common_tables import Common
from hitdice.rules.core.creature import Creature, Group
from hitdice.rules.core.settings import Rules, systems
from hitdice.rules.core.world import World

EDGE = (
    Field("modifier", "number", "A bonus on the roll; negative for a penalty.", default=0),
    Field("advantage", "flag", "Roll twice and take the better.", default=False),
    Field("disadvantage", "flag", "Roll twice and take the worse.", default=False),
)
_KINDS: dict[Any, FieldKind] = {
    Creature: "creature",
    get_origin(Group): "group",
    Duration: "duration",
}


def game_form(function: Callable[..., Any]) -> Form:
    """A World or Rules parameter is filled in, and an Edge is three fields."""
    return Form(function, _KINDS, {World: (), Rules: (), Edge: EDGE})


def read_form(form: Form, args: Args, rules: Rules, world: World | None = None) -> dict[str, Any]:
    """The arguments of a `game_form`. A time with dice in it is still a `RolledTime`."""
    builders: dict[Any, Callable[..., Any]] = {
        World: lambda: world,
        Rules: lambda: rules,
        Edge: Edge,
    }
    return form.read(args, partial(_read, rules, world), builders)


def _read(rules: Rules, world: World | None, field: Field, text: str) -> Any:
    value = field.read(text)
    if field.kind == "duration":
        return read_time(value, rules[Common].round_seconds, rules[Common].turn_seconds)
    if not world or field.kind not in ("creature", "group"):
        return value
    named = world.group(value)
    for each in named:
        if field.state and not isinstance(each.health, field.state):
            name = next(name for name, system in systems().items() if system.State is field.state)
            raise Refused(f"That rule is for {name}, and {each} uses {each.rules.name}.")
    if field.kind == "group":
        return named
    if len(named) > 1:
        raise Refused(f"{field.name} takes one creature, and {value} is {len(named)}; name one.")
    return named[0]
