"""The dice that a rule is handed. The engine decides whether they are thrown or counted."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, Literal, Protocol, Self, TypeAlias, TypeVar, TypeVarTuple, cast

from msgspec import Struct
from msgspec.structs import replace

from hitdice.dice.limits import MAX_DICE
from hitdice.dice.notation import Notation, parse
from hitdice.dice.pool import Pool
from hitdice.errors import Refused

T = TypeVar("T")
S = TypeVar("S")
Args = TypeVarTuple("Args")

Good: TypeAlias = Literal["high", "low"] | None

# Advice may be None, 0 or False, so its absence needs a value of its own.
NO_ADVICE: Any = object()


class Roller(Protocol):
    """Whoever makes a roll or a choice."""

    @property
    def name(self) -> str: ...

    @property
    def average(self) -> bool:
        """Whether every die it rolls shows its average."""


By: TypeAlias = Roller | str | None


class Why(str):
    """A roll's purpose, with an aside that only the GM sees: `an attack (12 or more)`."""

    purpose: str

    def __new__(cls, purpose: str, aside: str = "") -> Self:
        why = super().__new__(cls, f"{purpose} ({aside})" if aside else purpose)
        why.purpose = purpose
        return why

    @classmethod
    def within(cls, sentence: str, why: str) -> Self:
        """A sentence that holds `why`. Its own `purpose` is the sentence without the aside."""
        whole = cls(sentence)
        whole.purpose = sentence.replace(why, getattr(why, "purpose", why))
        return whole


def name_of(by: By) -> str | None:
    return by if by is None or isinstance(by, str) else by.name


def passes(total: int, at_least: int | None, at_most: int | None) -> bool:
    return (at_least is None or total >= at_least) and (at_most is None or total <= at_most)


@lru_cache(maxsize=4096, typed=True)
def _read(text: str | int | Notation) -> tuple[Notation, int | None]:
    """The notation, and its number if it has no dice."""
    notation = text if isinstance(text, Notation) else parse(str(text))
    return notation, None if notation.chance or any(
        pool.count for pool in notation.pools
    ) else notation.low


@lru_cache(maxsize=256)
def plain(notation: Notation) -> tuple[int, int]:
    """The count and sides of dice whose faces may be read one by one."""
    pool = notation.term
    if isinstance(pool, Pool) and pool == Pool(pool.count, pool.sides) and not pool.digits:
        return pool.count, pool.sides
    raise Refused(f"Only plain dice such as 3d6 have faces to read, not {notation}.")


class Dice(ABC):
    """Everything uncertain that a rule can do.

    A roll may say who makes it (`by`), what for (`why`), whether "high" or "low" is `good` for
    them, and whether it is `secret` from the players.
    """

    telling: bool = False
    """Whether anyone hears `say`. When not, a rule need not build its lines."""

    def roll(
        self,
        notation: str | int | Notation,
        *,
        by: By = None,
        why: str = "",
        good: Good = None,
        secret: bool = False,
    ) -> int:
        """The total of a roll. A chance such as `3-in-6` totals 1 for yes and 0 for no."""
        dice, number = _read(notation)
        if number is not None:
            return number
        if by is not None and getattr(by, "average", False):
            return self._average(dice, dice.average(good), by, why, secret)[0]
        return self._roll(dice, by, why, secret)

    def faces(
        self,
        notation: str | Notation,
        *,
        by: By = None,
        why: str = "",
        good: Good = None,
        secret: bool = False,
    ) -> tuple[int, ...]:
        """The faces of a plain `NdS`, highest first."""
        dice, _ = _read(notation)
        if not plain(dice)[0]:
            return ()
        if by is not None and getattr(by, "average", False):
            _, faces = self._average(dice, dice.average(good), by, why, secret)
            return tuple(sorted(faces, reverse=True))
        return self._faces(dice, by, why, secret)

    def check(
        self,
        notation: str | int | Notation,
        *,
        at_least: int | None = None,
        at_most: int | None = None,
        by: By = None,
        why: str = "",
        good: Good = None,
        secret: bool = False,
    ) -> bool:
        """Whether a roll passes: two branches in the odds, however many totals it has.

        A chance needs no bound. Passing is good for the roller unless `good` says otherwise.
        """
        dice, number = _read(notation)
        if at_least is None and at_most is None:
            if not dice.chance:
                raise Refused(f"A check on {dice} needs at_least= or at_most=.")
            at_least = 1
        if number is not None:
            return passes(number, at_least, at_most)
        if by is not None and getattr(by, "average", False):
            shown = dice.average(good or ("low" if at_least is None else "high"))
            if good is None and at_most is not None and shown[0] > at_most:
                shown = dice.average("low")
            return passes(self._average(dice, shown, by, why, secret)[0], at_least, at_most)
        return self._check(dice, at_least, at_most, by, why, secret)

    def fold(
        self,
        step: Callable[..., S],
        start: S,
        *pools: "str | tuple[int, str]",
        by: By = None,
        why: str = "",
        good: Good = None,
        secret: bool = False,
    ) -> S:
        """Throw the pools, then `state = step(state, face, *counts)` from the highest face down.

        A pool is `"NdS"`, or `(6, "4d6kh3")` for several of any roll. `counts` has, for each pool,
        how many of its dice show the face. A face that none shows comes with counts of 0.
        """
        if not pools:
            raise Refused('A fold needs a pool after its start, such as "5d6".')
        folding = Fold(step, start, tuple(map(_read_pool, pools)), by, why, good, secret)
        return cast(S, self._fold(folding))

    def _fold(self, folding: "Fold") -> Any:
        return self.call(_thrown, folding)

    def choose(
        self,
        question: str,
        options: Iterable[T],
        *,
        name: str = "choose",
        by: By = None,
        advice: T = NO_ADVICE,
    ) -> T:
        """One of the options. `advice` is the one the rule suggests. A lone option is taken."""
        offered = tuple(options)
        if len(offered) == 1:
            return offered[0]
        if not offered:
            raise Refused(f"The choice {question!r} has no options.")
        return cast(T, self._choose(question, offered, name, by, advice))

    @abstractmethod
    def call(self, rule: Callable[["Dice", *Args], T], *args: *Args) -> T:
        """`rule(dice, *args)`. In the odds it is worked out once and its equal results merged."""

    @abstractmethod
    def repeat(self, step: Callable[["Dice", S], S], state: S, done: Callable[[S], object]) -> S:
        """`state = step(dice, state)` until `done(state)`. In the odds it is solved as a chain."""

    def say(self, text: str, *about: Roller | str, public: bool | None = None) -> None:  # noqa: B027
        """Add a line to the story, if one is being told."""

    def _average(
        self, dice: Notation, shown: tuple[int, tuple[int, ...]], by: By, why: str, secret: bool
    ) -> tuple[int, tuple[int, ...]]:
        """The total and faces of an average roll pass through here, for a story to record."""
        return shown

    @abstractmethod
    def _roll(self, dice: Notation, by: By, why: str, secret: bool) -> int: ...

    @abstractmethod
    def _faces(self, dice: Notation, by: By, why: str, secret: bool) -> tuple[int, ...]: ...

    @abstractmethod
    def _check(
        self,
        dice: Notation,
        at_least: int | None,
        at_most: int | None,
        by: By,
        why: str,
        secret: bool,
    ) -> bool: ...

    @abstractmethod
    def _choose(
        self, question: str, options: tuple[Any, ...], name: str, by: By, advice: Any
    ) -> Any: ...


class Several(Struct, frozen=True):
    """A pool of a fold: so many of one roll."""

    count: int
    roll: Notation
    together: Notation | None = None
    """Plain dice are thrown in one handful."""


class Fold(Struct, frozen=True):
    """The arguments of `Dice.fold`."""

    step: Callable[..., Any]
    start: Any
    pools: tuple[Several, ...]
    by: By
    why: str
    good: Good
    secret: bool


def _read_pool(pool: object) -> Several:
    match pool:
        case (int(count), str() | int() as roll) if 0 <= count <= MAX_DICE:
            return Several(count, _read(roll)[0])
        case str():
            return _like_dice(pool)
    raise Refused(
        f'A pool is dice such as "5d6", or a count up to {MAX_DICE:,} and a roll such as '
        f'(6, "4d6kh3"), not {pool!r}.'
    )


@lru_cache(maxsize=256)
def _like_dice(text: str) -> Several:
    dice = parse(text)
    pool = dice.term
    if not isinstance(pool, Pool) or pool.keep is not None:
        raise Refused(
            f'{dice} is no pool of like dice; for several such rolls, give (6, "{dice}").'
        )
    is_plain = pool == Pool(pool.count, pool.sides) and not pool.digits
    return Several(pool.count, Notation(replace(pool, count=1)), dice if is_plain else None)


def _thrown(dice: Dice, folding: Fold) -> Any:
    how: dict[str, Any] = {e: getattr(folding, e) for e in ("by", "why", "good", "secret")}
    shown = [
        Counter(dice.faces(each.together, **how))
        if each.together
        else Counter(dice.roll(each.roll, **how) for _ in range(each.count))
        for each in folding.pools
    ]
    # An exploding die may show a total that its odds leave out.
    faces = set().union(*shown, *(each.roll.weights()[0] for each in folding.pools))
    state = folding.start
    for face in sorted(faces, reverse=True):
        state = folding.step(state, face, *(each[face] for each in shown))
    return state
