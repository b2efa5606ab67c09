"""The register of actions. A command, a web form, a preview and help all come from one entry."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeVar, overload

from msgspec import Struct
from msgspec.structs import asdict

from hitdice.dice import Dice
from hitdice.errors import Refused
from hitdice.forms.durations import RolledTime
from hitdice.forms.fields import Args, Form
from hitdice.names import look_up
from hitdice.rules.core.clock import pass_time
from hitdice.rules.core.creature import Creature
from hitdice.rules.core.game_forms import game_form, read_form
from hitdice.rules.core.settings import systems
from hitdice.rules.core.shipped import is_shipped
from hitdice.rules.core.task import Task
from hitdice.rules.core.world import World, settle

F = TypeVar("F", bound=Callable[..., Any])


def book_of(defined: Any) -> str:
    """The folder of rules that a function or a class is in, or the module of a GM's own rule."""
    parts = str(defined.__module__).split(".")
    return parts[2] if parts[0] == "hitdice" else parts[0]


class Action(Struct, frozen=True):
    name: str
    form: Form
    example: tuple[str, ...] = ()
    card: Callable[[Creature], int] | None = None
    subject: str = ""
    each: bool = False
    passes_time: bool = False
    warn: Callable[[World], list[str]] | None = None
    any_system: bool = False
    giver: Callable[[Creature], int] | None = None
    rare: Callable[[World], bool] | None = None

    @property
    def book(self) -> str:
        return book_of(self.form.function)

    @property
    def is_own(self) -> bool:
        """Whether a GM wrote it."""
        return not is_shipped(self.form.function)

    @property
    def about(self) -> str:
        """The field that a creature's card fills in, if there is one."""
        fields = self.form.fields.values()
        named = (each.name for each in fields if each.kind in ("creature", "group"))
        return self.subject or next(named, "")

    def role(self, creature: Creature) -> str:
        """The field that this creature's card fills in."""
        return "by" if self.giver and self.giver(creature) else self.about

    def urgency(self, creature: Creature) -> int:
        """How high it stands on a creature's card; at 0 it makes no sense there."""
        if self.giver and (urgency := int(self.giver(creature))):
            return urgency
        if not self.about:
            return 0
        state = self.form.fields[self.about].state
        if state and not isinstance(creature.health, state):
            return 0
        return int(self.card(creature) if self.card else creature.alive)

    def suits(self, world: World) -> bool:
        """Whether anyone here uses the health system that it is for."""
        return not self.only or self.only in world.systems

    @property
    def only(self) -> str:
        """The health system that it belongs to, if any."""
        return self.book if self.book in systems() and not self.any_system else ""


ACTIONS: dict[str, Action] = {}


@overload
def action(function: F, /) -> F: ...
@overload
def action(
    *,
    name: str = "",
    example: str | tuple[str, ...] = (),
    card: Callable[[Creature], int] | None = None,
    subject: str = "",
    each: bool = False,
    passes_time: bool = False,
    warn: Callable[[World], list[str]] | None = None,
    any_system: bool = False,
    giver: Callable[[Creature], int] | None = None,
    rare: Callable[[World], bool] | None = None,
) -> Callable[[F], F]: ...
def action(function: Any = None, /, **options: Any) -> Any:
    """Register a rule as something that can be done at the table.

    It returns what it changed: a creature, the world, a verdict in words, or a tuple of those.

    example: lines that lead up to it and then use it on the sample party, for help and tests.
    card: how pressing it is for a creature: 0 not at all, 1 ordinary, up to 9 life or death.
    subject: the field that is the card's creature, if not the first that takes one.
    each: what befalls one of its group does not depend on the others, so previews part them.
    passes_time: it moves the clock for everyone, so it asks first if someone may die.
    warn: what the GM should hear before it is done.
    any_system: it is for every health system, though it is in the rulebook of one.
    giver: as `card`, for a creature who would do it `by` their own skill for someone else.
    rare: whether it has no likely use at present, so that menus keep it out of the way.
    """

    def register(function: F) -> F:
        name = options.pop("name", "") or function.__name__.rstrip("_").replace("_", "-")
        if name in ACTIONS and ACTIONS[name].form.function.__module__ != function.__module__:
            raise Refused(f"There is already an action called {name!r}.")
        example = options.pop("example", ())
        lines = (example,) if isinstance(example, str) else example
        ACTIONS[name] = Action(name, game_form(function), lines, **options)
        return function

    return register(function) if function else register


def action_named(name: str) -> Action:
    return look_up("action", name, ACTIONS)


class Outcome(NamedTuple):
    world: World
    verdict: str = ""


class ActionCall:
    """An action with its form filled in, in one world: a rule that needs only dice."""

    def __init__(self, action: Action, args: Args, world: World, finish: bool = False) -> None:
        self.action, self.args, self.world, self.finish = action, args, world, finish
        self.values = read_form(action.form, args, world.rules, world)
        if action.each and world.focus:
            for name, value in self.values.items():
                if isinstance(value, tuple):
                    self.values[name] = tuple(e for e in value if world.follows(e.name)) or value

    @property
    def named(self) -> tuple[str, ...]:
        """The creatures that its form names."""
        found = parts(list(self.values.values()))
        return tuple(dict.fromkeys(each.name for each in found if isinstance(each, Creature)))

    def __call__(self, dice: Dice) -> Outcome:
        values = {k: e.roll(dice) if type(e) is RolledTime else e for k, e in self.values.items()}
        world, verdict = self._gathered(self.action.form.function(dice, **values))
        world = settle(dice, world)
        if self.finish:
            begun = [task for task in world.all(Task) if task not in self.world.ongoing]
            if seconds := max((task.left or 0 for task in begun), default=0):
                before, world = world, pass_time(dice, world, seconds, interruptible=True)
                if world.clock == before.clock + seconds and world.follows(*begun[0].names):
                    verdict = verdict or begun[0].verdict(before, world)
        return Outcome(world.but(overruled=False), verdict)

    def _gathered(self, result: object) -> Outcome:
        world, verdict = self.world, ""
        changed: dict[str, Creature] = {}
        for part in parts(result):
            if isinstance(part, World):
                world = part
            elif isinstance(part, str):
                verdict = part
            elif not isinstance(part, Creature):
                raise Refused(
                    f"The action {self.action.name} returned {part!r}; "
                    "an action returns creatures, the world or a verdict in words."
                )
            elif part not in self.world.creatures and changed.setdefault(part.name, part) != part:
                raise Refused(f"{part} cannot take both parts in {self.action.name}.")
        return Outcome(world.put(*(self._merged(e, world) for e in changed.values())), verdict)

    def _merged(self, creature: Creature, world: World) -> Creature:
        """A rule may pay from a purse in the world, and also return its owner changed otherwise."""
        if world is self.world or creature.name not in self.world or creature.name not in world:
            return creature
        was = asdict(self.world[creature.name])
        changes = {key: each for key, each in asdict(creature).items() if each != was[key]}
        return world[creature.name].but(**changes)


def parts(result: object) -> Iterator[object]:
    """Everything in what a rule returned."""
    if isinstance(result, tuple | list):
        for each in result:
            yield from parts(each)
    elif result is not None:
        yield result
