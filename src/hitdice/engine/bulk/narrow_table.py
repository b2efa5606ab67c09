"""A table keyed on only those fields of its first argument that the rule reads.

A creature has too many states to run a rule for each, but a swing reads few of its fields. So
all that agree in the fields read so far share one row, whose results are changes to make. When
the rule reads one more, the rows are begun afresh. No answer depends on any of this.
"""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from msgspec.structs import asdict, replace

from hitdice.engine.bulk.field_tracking import Unread, Watched, watching, written
from hitdice.engine.bulk.hash_cache import HashCache
from hitdice.engine.bulk.ids import Array, Column, Ids, Ints, where
from hitdice.engine.bulk.lookup_table import HALF, LOW, LookupTable, Pulse

FEW = 400
"""Up to this many values, a row for each is quicker."""
_UNCHANGED = 1


class NarrowTable(LookupTable):
    """The first argument is one `of` some Structs, or None. Its fields `parts` are watched."""

    def __init__(
        self,
        parts: tuple[str, ...],
        rule: Callable[..., Any],
        of: Ids[Any],
        others: Sequence[Sequence[Any]],
        *outputs: Callable[[Any], int],
    ) -> None:
        super().__init__(rule, (of.values, *others), *outputs)
        self._parts, self._of, self._watchable = parts, of, True
        self._kinds = attrgetter("__class__", *(f"{name}.__class__" for name in parts))
        self._read: set[tuple[type, str]] = set()
        self._changes: Ids[_Change] = Ids(_Change(None, ()))
        self._changed = HashCache(self._change)
        self._begin()

    def _begin(self) -> None:
        self._widened = False
        self._plans: dict[type, tuple[frozenset[str], Callable[[Any], object]]] = {}
        self._keys_by: dict[object, Callable[[Any], object]] = {}
        self._rows: dict[object, int] = {}
        self._copies: list[Any] = [None]
        self._watched: dict[object, Any] = {}
        self._untouched: set[int] = set()
        self._row = Column(self._of, self._row_of)
        outputs = self._noted, *self._outputs[1:]
        self._shared = LookupTable(self._rule, (self._copies, *self._inputs[1:]), *outputs)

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
        same = noted == _UNCHANGED
        results: Ints = (noted >> 1) + firsts * same
        if len(at := where((noted & 1 == 1) ^ same)):
            results[at] = self._changed(firsts.take(at) << HALF | results.take(at))
        return results << HALF | leaves & LOW if shift else results

    def _row_of(self, whole: Any) -> int:
        kinds = self._kinds(whole)
        key = kinds, (self._keys_by.get(kinds) or self._key_getter(whole))(whole)
        row = self._rows.setdefault(key, len(self._copies))
        if row == len(self._copies):
            parts = {name: self._watch(getattr(whole, name)) for name in self._parts}
            self._copies.append(replace(whole, **parts))
            self._untouched.add(id(self._copies[-1]))
        return row

    def _key_getter(self, whole: Any) -> Callable[[Any], object]:
        """Gets all but the unread fields, from this and any whose parts are of the same kinds."""
        paths = [name for name in whole.__struct_fields__ if name not in self._parts]
        for name in self._parts:
            kind = type(getattr(whole, name))
            if hasattr(kind, "__struct_fields__"):
                paths += [f"{name}.{field}" for of, field in self._read if of is kind]
            else:
                paths.append(name)
        getter = self._keys_by[self._kinds(whole)] = attrgetter("__class__", *paths)
        return getter

    def _watch(self, part: Any) -> Any:
        """One copy for all the parts that agree with this in the fields read so far."""
        kind: type = type(part)
        unread, read = self._plans.get(kind) or self._plan(kind)
        if (key := read(part)) not in self._watched:
            if unread:
                fields = asdict(part)
                for name in unread:
                    fields[name] = Unread(fields[name], self._record_read, (kind, name))
                part = watching(kind, unread)(**fields)
            self._watched[key] = part
            self._untouched.add(id(part))
        return self._watched[key]

    def _plan(self, kind: type) -> tuple[frozenset[str], Callable[[Any], object]]:
        """The fields not yet read, and a way to get the others."""
        fields = getattr(kind, "__struct_fields__", ())
        read = [name for name in fields if (kind, name) in self._read]
        get = attrgetter("__class__", *read) if fields else lambda part: (kind, part)
        self._plans[kind] = frozenset(fields).difference(read), get
        return self._plans[kind]

    def _record_read(self, field: tuple[type, str]) -> None:
        self._widened = self._widened or field not in self._read
        self._read.add(field)

    def _noted(self, result: Any) -> int:
        """An odd number for a change, and an even one for a result that is the same for all."""
        changed = {
            name: () if id(part) in self._untouched else written(part)
            for name in self._parts
            if isinstance(part := getattr(result, name, None), Watched)
        }
        if id(result) in self._untouched and self._outputs[0] == self._of.add:
            noted = _UNCHANGED
        elif changed:
            change = _Change(replace(result, **dict.fromkeys(changed)), tuple(changed.items()))
            noted = 2 * self._changes.add(change) + 1
        else:
            noted = 2 * self._outputs[0](result)
        if self._widened:
            raise _Widened
        return noted

    def _change(self, pair: int) -> int:
        whole = self._of.values[pair >> HALF]
        rest, changed = self._changes.values[pair & LOW]
        parts = {}
        for name, fields in changed:
            part = getattr(whole, name)
            parts[name] = replace(part, **dict(fields)) if fields else part
        return self._outputs[0](replace(rest, **parts))


class _Change(NamedTuple):
    rest: Any
    parts: tuple[tuple[str, tuple[tuple[str, Any], ...]], ...]
    """For each watched part, the fields to set."""


class _Widened(Exception):
    """The rule has read a field that its rows do not tell apart."""
