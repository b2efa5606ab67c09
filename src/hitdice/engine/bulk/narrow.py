"""A table keyed on only those fields of its first argument that the rule reads.

A creature has too many states to run a rule for each, but a swing reads few of its fields. So
all that agree in the fields read so far share one row, whose results are changes to make. When
the rule reads one more, the rows are begun afresh. No answer depends on any of this.
"""

from collections.abc import Callable, Sequence
from functools import partial
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from hitdice.engine.bulk.ids import Array, Column, Ids, Ints, distinct, where
from hitdice.engine.bulk.table import HALF, LOW, Pulse, Table
from hitdice.engine.bulk.watched import Unread, Watched, watching, written

FEW = 400
"""Up to this many values, a row for each is quicker."""
_SLOT_BITS = 18
_SCATTER = 0x61C8864680B583EB


class NarrowTable(Table):
    """The first argument is one `of` some Structs, or None; its field `part` is what varies."""

    def __init__(
        self,
        part: str,
        rule: Callable[..., Any],
        of: Ids[Any],
        others: Sequence[Sequence[Any]],
        *outputs: Callable[[Any], int],
    ) -> None:
        super().__init__(rule, (of.values, *others), *outputs)
        self._part, self._of, self._watchable = part, of, True
        self._read: set[tuple[type, str]] = set()
        self._changes: Ids[_Change] = Ids()
        self._changed = _Remembered(self._change)
        self._begin()

    def _begin(self) -> None:
        self._widened = False
        self._plans: dict[type, tuple[frozenset[str], Callable[[Any], object]]] = {}
        self._rows: dict[object, int] = {}
        self._copies: list[Any] = [None]
        self._row = Column(self._of, self._row_of)
        outputs = self._noted, *self._outputs[1:]
        self._shared = Table(self._rule, (self._copies, *self._inputs[1:]), *outputs)

    def sample(self, words: Array, pulse: Pulse, firsts: Ints, *others: Ints) -> Ints:
        while self._watchable and len(self._of.values) > FEW:
            try:
                leaves = self._shared.sample(words, pulse, self._row(firsts), *others)
                return self._applied(firsts, leaves)
            except _Widened:
                self._begin()
            except (TypeError, AttributeError):
                # It met an `Unread`. If the fault is the rule's own, it will come again below.
                self._watchable = False
        return super().sample(words, pulse, firsts, *others)

    def _applied(self, firsts: Ints, leaves: Ints) -> Ints:
        shift = HALF * (len(self._outputs) - 1)
        noted = leaves >> shift
        results = noted >> 1
        if len(at := where(noted & 1 == 1)):
            results[at] = self._changed(firsts.take(at) << HALF | results.take(at))
        return results << HALF | leaves & LOW if shift else results

    def _row_of(self, whole: Any) -> int:
        part = getattr(whole, self._part)
        unread, read = self._plans.get(type(part)) or self._plan(type(part))
        rest = replace(whole, **{self._part: None})
        row = self._rows.setdefault((rest, type(part), read(part)), len(self._copies))
        if row == len(self._copies):
            self._copies.append(self._with(rest, self._watch(part, unread)) if unread else whole)
        return row

    def _plan(self, kind: type) -> tuple[frozenset[str], Callable[[Any], object]]:
        """The fields not yet read, and a way to get the others."""
        fields = getattr(kind, "__struct_fields__", ())
        read = [name for name in fields if (kind, name) in self._read]
        get = attrgetter("__class__", *read) if fields else lambda part: part
        self._plans[kind] = frozenset(fields).difference(read), get
        return self._plans[kind]

    def _watch(self, part: Struct, unread: frozenset[str]) -> Struct:
        fields = {name: getattr(part, name) for name in part.__struct_fields__}
        for name in unread:
            fields[name] = Unread(fields[name], partial(self._tell, type(part), name))
        return watching(type(part), unread)(**fields)

    def _tell(self, kind: type, name: str) -> None:
        self._widened = self._widened or (kind, name) not in self._read
        self._read.add((kind, name))

    def _noted(self, result: Any) -> int:
        """An odd number for a change, and an even one for a result that is the same for all."""
        part = getattr(result, self._part, None)
        if isinstance(part, Struct) and isinstance(part, Watched):
            noted = 2 * self._changes.add(_Change(self._with(result, None), written(part))) + 1
        else:
            noted = 2 * self._outputs[0](result)
        if self._widened:
            raise _Widened
        return noted

    def _change(self, pair: int) -> int:
        part = getattr(self._of.values[pair >> HALF], self._part)
        rest, fields = self._changes.values[pair & LOW]
        return self._outputs[0](self._with(rest, replace(part, **dict(fields))))

    def _with(self, whole: Any, part: Any) -> Any:
        return replace(whole, **{self._part: part})


class _Change(NamedTuple):
    rest: Any
    fields: tuple[tuple[str, Any], ...]


class _Widened(Exception):
    """The rule has read a field that its rows do not tell apart."""


class _Remembered:
    """A function of numbers above 0, too sparse for a column. Each slot keeps its latest."""

    def __init__(self, work: Callable[[int], int]) -> None:
        self._work = work
        self._keys, self._results = np.zeros((2, 1 << _SLOT_BITS), np.int64)

    def __call__(self, keys: Ints) -> Ints:
        slots = _slots(keys)
        results: Ints = self._results.take(slots)
        if len(missing := where(self._keys.take(slots) != keys)):
            new = distinct(keys.take(missing))
            found = np.array([*map(self._work, new.tolist())])
            results[missing] = found.take(new.searchsorted(keys.take(missing)))
            slots = _slots(new)
            self._keys[slots] = new
            kept = self._keys.take(slots) == new
            self._results[slots[kept]] = found[kept]
        return results


def _slots(keys: Ints) -> Ints:
    return (keys * _SCATTER >> 64 - _SLOT_BITS) & (1 << _SLOT_BITS) - 1
