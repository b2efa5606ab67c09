"""Everything at the table at one moment: the clock, the creatures and whatever is under way."""

from collections.abc import Iterable
from typing import Any, Self, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from hitdice.dice import Dice
from hitdice.errors import Refused
from hitdice.forms.durations import HOUR
from hitdice.names import fold, look_up, singular, unknown
from hitdice.rules.core.carried_items import BANKED, Pack, money
from hitdice.rules.core.common_tables import Common
from hitdice.rules.core.creature import Creature, Group
from hitdice.rules.core.settings import House, Rules
from hitdice.rules.core.summary import Mark, Panel

ONGOING: dict[str, type["Ongoing"]] = {}


class Ongoing(Struct, frozen=True, kw_only=True, tag=True, tag_field="kind"):
    """Something under way: a task, a timer, a fight. A campaign stores it by its class's name."""

    left: int | None = None
    """Seconds until it `ends`."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        ONGOING[cls.__name__] = cls

    @property
    def names(self) -> tuple[str, ...]:
        """The creatures whose fates it ties together."""
        return ()

    @property
    def left_out(self) -> str:
        """How the odds of an expedition name it, if it would bear on them. They do not play it."""
        return ""

    def ends(self, dice: Dice, world: "World") -> "World":
        """Its time has run out, and it has been taken out of `world`."""
        return world

    def settle(self, dice: Dice, world: "World") -> "World":
        """React to the world as it now is. Called after every action and stretch of time."""
        gone = not {each.name for each in world.creatures}.issuperset(self.names)
        return world.without(self) if gone else world

    def before_removal(self, world: "World", creatures: Group) -> Self:
        """With whatever it needs to keep of creatures that are about to leave the table."""
        return self

    def interval(self, world: "World") -> int:
        """The seconds after which it starts again, if it does so without end."""
        return 0

    def interrupts(self, world: "World") -> bool:
        """Whether it has just come about, and the GM must see to it before more time passes."""
        return False

    def bars_change(self, name: str) -> str:
        """Why a creature cannot move to another health system now, or nothing if it can."""
        return ""

    def keeps_up(self, name: str) -> str:
        """Why a creature cannot rest while this goes on, or nothing if it can."""
        return ""

    def renamed(self, old: str, new: str) -> Self:
        """With a creature's new name wherever it holds the old one."""

        def within(value: Any) -> Any:
            if isinstance(value, Creature):
                return value.with_sheet(name=new) if value.name == old else value
            if isinstance(value, Struct):
                return replace(value, **{key: within(e) for key, e in asdict(value).items()})
            if isinstance(value, tuple | frozenset):
                return type(value)(map(within, value))
            return new if value == old else value

        renamed: Self = within(self)
        return renamed

    def describe(self, world: "World") -> Mark | None:
        """Its line among the things under way. Players see it unless it is `secret`."""
        return None

    def panel(self, world: "World") -> Panel | None:
        """More for the GM than fits on a line, such as a turn order."""
        return None


class Underground(Ongoing, frozen=True, kw_only=True):
    """The party is in a dungeon: no rest is safe, and what it left in town is out of reach."""

    def leave(self, dice: Dice, world: "World") -> "World":
        return world.without(self)


def come_out(dice: Dice, world: "World") -> "World":
    """The world with the party out of any dungeon."""
    below = world.first(Underground)
    return below.leave(dice, world) if below else world


T = TypeVar("T", bound=Ongoing)


class World(Struct, frozen=True, cache_hash=True):
    house: House
    clock: int = 8 * HOUR
    creatures: Group = ()
    stores: Pack = Pack()
    ongoing: tuple[Ongoing, ...] = ()
    overruled: bool = False
    """For one action, the GM lifts the rules' limits. Never stored."""
    focus: frozenset[str] | None = None
    """In a preview, the only creatures for whom time passes. Never stored."""

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)

    @property
    def rules(self) -> Rules:
        return self.house.rules()

    @property
    def systems(self) -> set[str]:
        """The health systems in use."""
        return {each.system.name for each in self.creatures} | {self.rules.health.name}

    @property
    def party(self) -> Group:
        return tuple(each for each in self.creatures if each.in_party)

    def __getitem__(self, name: str) -> Creature:
        for each in self.creatures:
            if each.sheet.name == name:
                return each
        return look_up("creature called", name, {each.name: each for each in self.creatures})

    def __contains__(self, name: str) -> bool:
        return fold(name) in (fold(each.name) for each in self.creatures)

    def follows(self, *names: str) -> bool:
        """Whether these creatures are in focus."""
        return self.focus is None or not names or not self.focus.isdisjoint(names)

    def group(self, names: str) -> Group:
        """`Brakka,Mira`, or the living of `party`, `foes`, `all` or a named group."""
        if one := tuple(each for each in self.creatures if each.sheet.name == names):
            return one
        living = [each for each in self.creatures if not each.out]
        groups = {"all": living} | {
            side: [each for each in living if each.sheet.side == side]
            for side in ("party", "foes", "others")
        }
        for name in {each.sheet.group for each in self.creatures} - {""}:
            members = [each for each in living if name in (each.sheet.group, each.name)]
            groups |= {fold(name): members, fold(name) + "s": members}
        groups |= {fold(each.name): [each] for each in self.creatures}
        found: dict[str, Creature] = {}
        for name in filter(str.strip, names.split(",")):
            if not (
                key := next((e for e in (fold(name), singular(fold(name))) if e in groups), "")
            ):
                known = [*(each.name for each in self.creatures), "party", "foes"]
                raise unknown("creature or group called", name.strip(), known)
            found |= {each.name: each for each in groups[key]}
        if not found:
            raise Refused(f"There is nobody in {names!r} to act on.")
        return tuple(found.values())

    def put(self, *changed: Creature) -> Self:
        """The world with these creatures as they now are; a new name joins at the end."""
        creatures = {each.sheet.name: each for each in (*self.creatures, *changed)}
        return replace(self, creatures=tuple(creatures.values()))

    def renamed(self, old: str, new: str) -> Self:
        named = (e.with_sheet(name=new) if e.name == old else e for e in self.creatures)
        creatures = (e.with_sheet(employer=new) if e.sheet.employer == old else e for e in named)
        ongoing = (each.renamed(old, new) for each in self.ongoing)
        return replace(self, creatures=tuple(creatures), ongoing=tuple(ongoing))

    def all(self, kind: type[T]) -> tuple[T, ...]:
        return tuple(each for each in self.ongoing if isinstance(each, kind))

    def first(self, kind: type[T]) -> T | None:
        return next(iter(self.all(kind)), None)

    def with_(self, ongoing: Ongoing) -> Self:
        return replace(self, ongoing=(*self.ongoing, ongoing))

    def without(self, ongoing: Ongoing) -> Self:
        return self.swap(ongoing)

    def swap(self, old: Ongoing, *new: Ongoing) -> Self:
        at = self.ongoing.index(old)
        return replace(self, ongoing=(*self.ongoing[:at], *new, *self.ongoing[at + 1 :]))

    def keeps_up(self, name: str) -> str:
        """Why a creature cannot rest or travel now, or nothing if it can."""
        return next(filter(None, (each.keeps_up(name) for each in self.ongoing)), "")

    def forbid(self, reason: str | bool | None) -> None:
        """Refuse for a reason that the rules give, unless the GM overrules them."""
        if reason and not self.overruled:
            raise Refused(reason)

    def stock(self, item: str, *holders: Creature) -> int:
        """How many these creatures carry, with those in the party's stores."""
        return sum(pack.count(item) for pack in self._packs(holders).values())

    def use(self, item: str, count: int, *holders: Creature) -> Self:
        """Use things up, from these creatures' packs in order and then from the stores."""
        if (have := self.stock(item, *holders)) < count:
            self.forbid(
                f"That needs {item} ({count}), and there are {have} to hand; "
                f"add some with `give party {item} {count - have}`."
            )
        packs = self._packs(holders)
        for holder, pack in packs.items():
            packs[holder], count = pack.add(item, -count), max(0, count - pack.count(item))
        return self._repacked(packs)

    def funds(self, *holders: Creature) -> int:
        """What these creatures and the party could pay, in the smallest coin."""
        return sum(pack.worth(self._spendable) for pack in self._packs(holders).values())

    @property
    def _spendable(self) -> dict[str, int]:
        coins = self.rules[Common].coins
        return coins if self.first(Underground) else coins | {BANKED: coins["gp"]}

    def pay(self, price: int, *holders: Creature) -> Self:
        """Pay a price, counted in the smallest coin, from these purses and then the party's."""
        coins, packs = self._spendable, self._packs(holders)
        if (have := self.funds(*holders)) < price:
            self.forbid(f"That costs {money(price, coins)}, with {money(have, coins)} to hand.")
        for holder, pack in packs.items():
            share = min(price, pack.worth(coins))
            packs[holder], price = pack.pay(share, coins), price - share
        return self._repacked(packs)

    def _packs(self, holders: Iterable[Creature]) -> dict[str, Pack]:
        return {each.name: self[each.name].pack for each in holders} | {"": self.stores}

    def _repacked(self, packs: dict[str, Pack]) -> Self:
        holders = (self[name].but(pack=pack) for name, pack in packs.items() if name)
        return self.put(*holders).but(stores=packs[""])


def settle(dice: Dice, world: World) -> World:
    """Let everything under way react to what has just happened."""
    for each in world.ongoing:
        if each in world.ongoing:
            world = each.settle(dice, world)
    return world
