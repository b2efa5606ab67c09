"""The wound tables. The author describes them and prints none, so every row is supplied."""

from collections.abc import Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Annotated, Literal, get_args

from msgspec import Meta

from hitdice.rules.core import Data, Kind

Name = Annotated[str, Meta(min_length=1)]


class Entry(Data, frozen=True):
    """Some faces of a table's die. A result that is the name of a table leads to that table."""

    result: Name
    faces: Annotated[int, Meta(ge=1, le=100)] = 1
    shoddy: str = ""
    """The result instead, if the weapon is badly made."""
    heavy: str = ""
    """The result instead, if the weapon is heavy."""


class Effect(Data, frozen=True):
    """What sets a result apart from an ordinary wound."""

    does: Literal["wounds", "winds", "kills"] = "wounds"
    infection: int = 0


WoundTable = Annotated[tuple[Entry, ...], Meta(min_length=1, max_length=100)]


def wound_tables() -> dict[str, WoundTable]:
    """Each runs from the mildest result to the gravest."""
    return {
        "crushing": (
            Entry("winded", 4),
            Entry("torn muscle", 2),
            Entry("broken bone", 3),
            Entry("crushed joint", heavy="slain"),
        ),
        "cutting": (
            Entry("gash", 5),
            Entry("cut tendon", 2),
            Entry("broken bone"),
            Entry("deep cut", 2, heavy="slain"),
        ),
        "piercing": (
            Entry("puncture", 4),
            Entry("deep puncture", 3, shoddy="debris"),
            Entry("debris", 2),
            Entry("pierced lung", heavy="slain"),
        ),
        "broken bone": (
            Entry("broken ribs", 2),
            Entry("broken collarbone"),
            Entry("broken arm", 2),
            Entry("broken leg"),
        ),
    }


def wound_effects() -> dict[str, Effect]:
    return {"winded": Effect("winds"), "debris": Effect(infection=-6), "slain": Effect("kills")}


def results(table: WoundTable) -> Iterator[str]:
    for entry in table:
        yield from filter(None, (entry.result, entry.shoddy, entry.heavy))


def spans(table: WoundTable) -> Iterator[tuple[range, Entry]]:
    """Each entry with the faces that give it."""
    first = 1
    for entry in table:
        yield range(first, first + entry.faces), entry
        first += entry.faces


def die_of(table: WoundTable) -> str:
    return f"1d{sum(entry.faces for entry in table)}"


def check_tables(tables: Mapping[str, WoundTable]) -> None:
    if missing := [kind for kind in get_args(Kind) if kind not in tables]:
        raise ValueError(f"there is no wound table for {missing[0]}")
    try:
        TopologicalSorter({name: set(results(each)) for name, each in tables.items()}).prepare()
    except CycleError as error:
        raise ValueError(f"the wound table {error.args[1][0]} leads back to itself") from None
