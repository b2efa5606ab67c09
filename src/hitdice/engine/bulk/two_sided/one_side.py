"""Running a sequence on one side's state, every way that it can go, until it needs the other."""

from functools import cache
from typing import Any, NamedTuple, TypeAlias

from msgspec.structs import replace

from hitdice.engine.bulk.two_sided import instructions, orders
from hitdice.engine.bulk.two_sided.instructions import Flat
from hitdice.engine.bulk.two_sided.members import Members, Unlike
from hitdice.engine.bulk.two_sided.state_space import too_big
from hitdice.engine.cycle import P
from hitdice.engine.sequence import steps
from hitdice.engine.sequence.steps import Function, Group, Member, Step, Value


class Band(NamedTuple):
    """One side's state."""

    members: tuple[int, ...]
    record: Any = None

    def put(self, place: int, number: int) -> "Band":
        members = self.members
        if members[place] == number:
            return self
        return Band((*members[:place], number, *members[place + 1 :]), self.record)


Values: TypeAlias = tuple[Any, ...]
Stop: TypeAlias = tuple[int, Values, Band, P]
"""The instruction that it stops before, the values and the state by then, and the chance."""


class _Branches(list[tuple[Any, Band, P]]):
    """Each value and state that an instruction may give, and its chance."""


_MOST_BRANCHES = 50_000
# Stopping before a rule for all as well cuts every loop that could go on for long.
_STOPS = (instructions.Round, instructions.NextTurn, instructions.End, steps.ApplyToAll)


def side_needed(step: Step, values: Any) -> int | None:
    """The side that an instruction reads, if it reads one."""
    if isinstance(step, steps.ApplyToAll | instructions.Scores):
        return step.side
    group = _group_of(step)
    return _side_of(group, values) if group else None


def _group_of(step: Step) -> Group | None:
    return (
        Group(step.who)
        if isinstance(step, steps.Read | steps.Apply)
        else getattr(step, "group", None)
    )


def _side_of(group: Group, values: Any) -> int:
    of, relation = group.of, group.relation
    side = values[of.number].side if isinstance(of, Value) else of
    return steps.side_of(side, values[relation.number] if isinstance(relation, Value) else relation)


class OneSide:
    """`chooses`: side 0 weighs its options before each step that is to be weighed."""

    def __init__(self, code: Flat, who: Members, sizes: list[int], chooses: bool) -> None:
        self._who, self._sizes, self._chooses = who, sizes, chooses
        self._passing = cache(self._places_passing)
        self._plans = [[self._plan(each, side) for each in code.code] for side in steps.SIDES]

    def _plan(self, step: Step, side: int) -> tuple[Any, ...]:
        """All that `run` needs of an instruction, worked out once."""
        stops = isinstance(step, _STOPS) or self.is_choice(step, side)
        stops = stops or (isinstance(step, instructions.Scores) and step.side != side)
        args = [each.number for each in step.args]
        return step, _METHODS.get(type(step)), args, step.out, stops, _group_of(step)

    def is_choice(self, step: Step, side: int) -> bool:
        return self._chooses and side == 0 and isinstance(step, steps.Apply) and step.weighed

    def run(self, side: int, start: Stop, rule: Function | None = None) -> list[Stop]:
        """A `rule` takes the place of the first instruction's."""
        plans, found, branched = self._plans[side], [], 0
        at, frozen, band, chance = start
        paths = [(at, list(frozen), band, chance, True)]
        while paths:
            at, values, band, chance, is_first = paths.pop()
            while True:
                step, method, args, out, stops, group = plans[at]
                if type(step) is instructions.Jump:
                    at += step.by if not args or bool(values[args[0]]) == step.when else 1
                    continue
                if is_first:
                    step = replace(step, rule=rule) if rule else step
                elif stops or (group and _side_of(group, values) != side):
                    found.append((at, tuple(values), band, chance))
                    break
                try:
                    result = method(self, step, band, values, *[values[each] for each in args])
                except Unlike as unlike:
                    for rolled, share in self._rolled(band, unlike.number):
                        paths.append((at, values.copy(), rolled, chance * share, is_first))
                    break
                at, is_first = at + 1, False
                if type(result) is not _Branches:
                    values[out.number] = result
                    continue
                if (branched := branched + len(result)) > _MOST_BRANCHES:
                    raise too_big()
                for value, after, share in result:
                    if out:
                        values[out.number] = value
                    paths.append((at, values.copy(), after, chance * share, False))
                break
        return found

    def _rolled(self, band: Band, number: int) -> list[tuple[Band, P]]:
        # Of two who are alike so far, rolling the wrong one first does no harm.
        place, mix = band.members.index(number), self._who.mix(number)
        self._who.odds.budget.spend(len(mix))
        return [(band.put(place, rolled), share) for rolled, share in mix]

    def _places(self, group: Group, band: Band, values: list[Any]) -> tuple[int, ...]:
        places = self._passing(group.test, band.members, *[values[e.number] for e in group.args])
        if not isinstance(group.relation, Value) or not isinstance(group.of, Value):
            return places
        relation, own_place = values[group.relation.number], values[group.of.number].place
        return tuple(each for each in places if steps.is_related(relation, each, own_place))

    def _places_passing(
        self, test: Function, members: tuple[int, ...], *args: Any
    ) -> tuple[int, ...]:
        return tuple([at for at, each in enumerate(members) if self._who.fact(test, each, *args)])

    # Each of these returns the instruction's value, or else its branches.

    def _compute(self, step: steps.Compute, band: Band, values: list[Any], *args: Any) -> Any:
        if not step.rolls:
            return step.function(*args)
        return _Branches((e, band, chance) for e, chance in self._who.odds(step.function, *args))

    def _read(self, step: steps.Read, band: Band, values: list[Any], *args: Any) -> Any:
        return self._who.fact(step.fact, band.members[values[step.who.number].place], *args)

    def _apply(self, step: steps.Apply, band: Band, values: list[Any], *args: Any) -> _Branches:
        place = values[step.who.number].place
        found = self._who.outcomes(step.rule, bool(step.out), band.members[place], *args)
        return _Branches(
            [(value, band.put(place, after), chance) for after, value, chance in found]
        )

    def _apply_to_all(self, step: steps.ApplyToAll, band: Band, values: list[Any]) -> _Branches:
        found = [(band, self._who.one)]
        for place, number in enumerate(band.members):
            outcomes = self._who.outcomes(step.rule, False, number)
            if len(outcomes) > 1 or outcomes[0][0] != number:
                self._who.odds.budget.spend(len(found) * len(outcomes) // 4)
                found = [(e.put(place, after), p * q) for e, p in found for after, _, q in outcomes]
        return _Branches((None, each, chance) for each, chance in found)

    def _count(self, step: steps.Count, band: Band, values: list[Any]) -> int:
        places = self._places(step.group, band, values)
        if step.before:
            places = tuple(each for each in places if each < values[step.before.number].place)
        return len(places[: step.most])

    def _pick(self, step: steps.Pick, band: Band, values: list[Any]) -> Any:
        side, places = (
            _side_of(step.group, values),
            self._places(step.group, band, values)[: step.first],
        )
        if len(places) > 1 and step.lowest:
            ranks = [self._who.fact(step.lowest, band.members[each]) for each in places]
            places = tuple(e for e, rank in zip(places, ranks, strict=True) if rank == min(ranks))
        if len(places) < 2 or not step.at_random[side]:
            return Member(side, places[0]) if places else None
        return _Branches((Member(side, each), band, self._who.one / len(places)) for each in places)

    def _recall(self, step: steps.Recall, band: Band, values: list[Any]) -> Any:
        return band.record

    def _keep(self, step: steps.Keep, band: Band, values: list[Any], record: Any) -> _Branches:
        after = band if record == band.record else Band(band.members, record)
        return _Branches([(None, after, self._who.one)])

    def _listing(self, step: instructions.Listing, band: Band, values: list[Any]) -> Values:
        places = list(self._places(step.group, band, values))
        if lowest := step.lowest:
            args = [values[each.number] for each in step.group.args]
            places.sort(key=lambda place: self._who.fact(lowest, band.members[place], *args))
        return tuple(Member(_side_of(step.group, values), place) for place in places)

    def _scores(self, step: instructions.Scores, band: Band, values: list[Any]) -> Values:
        return tuple(self._who.fact(self._odds_of, each, step.rule) for each in band.members)

    def _odds_of(self, member: Any, rule: Function) -> tuple[tuple[int, P], ...]:
        return tuple(self._who.odds(rule, member))

    def _sort(self, step: instructions.Sort, band: Band, values: list[Any], *args: Any) -> Any:
        if len(args) < 2:
            return steps.order_by_side(self._sizes, *args)
        return _Branches((e, band, chance) for e, chance in orders.by_member(self._who.one, *args))


_METHODS: dict[type[Step], Function] = {
    steps.Compute: OneSide._compute,
    steps.Read: OneSide._read,
    steps.Apply: OneSide._apply,
    steps.ApplyToAll: OneSide._apply_to_all,
    steps.Count: OneSide._count,
    steps.Pick: OneSide._pick,
    steps.Recall: OneSide._recall,
    steps.Keep: OneSide._keep,
    instructions.Listing: OneSide._listing,
    instructions.Scores: OneSide._scores,
    instructions.Sort: OneSide._sort,
}
