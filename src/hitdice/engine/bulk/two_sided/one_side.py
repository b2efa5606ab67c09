"""Running a sequence on one side's state, every way that it can go, until it needs the other."""

from functools import cache
from typing import Any, NamedTuple, TypeAlias

from hitdice.engine.bulk.two_sided import flat, orders
from hitdice.engine.bulk.two_sided.flat import Flat
from hitdice.engine.bulk.two_sided.members import Members, Unlike
from hitdice.engine.cycle import P
from hitdice.engine.sequence import steps
from hitdice.engine.sequence.steps import Function, Group, Member, Step, Value


class Band(NamedTuple):
    """One side's state."""

    members: tuple[int, ...]
    record: Any = None

    def put(self, place: int, number: int) -> "Band":
        if self.members[place] == number:
            return self
        return Band((*self.members[:place], number, *self.members[place + 1 :]), self.record)


Values: TypeAlias = tuple[Any, ...]
Stop: TypeAlias = tuple[int, Values, Band, P]
"""The instruction that it stops before, the values and the state by then, and the chance."""
_Branches: TypeAlias = list[tuple[Any, Band, P]]

# Stopping before a rule for all as well cuts every loop that could go on for long.
_STOPS = (flat.Round, flat.NextTurn, flat.End, steps.ApplyToAll)


def side_needed(step: Step, values: Any) -> int | None:
    """The side that an instruction reads, if it reads one."""
    if isinstance(step, steps.Read | steps.Apply):
        side: int = values[step.who.number].side
        return side
    if isinstance(step, steps.ApplyToAll | flat.Scores):
        return step.side
    if group := getattr(step, "group", None):
        anchor, relation = _resolved(group, values)
        return steps.side_of(anchor.side, relation)
    return None


def _resolved(group: Group, values: Any) -> tuple[Member, str]:
    of, relation = group.of, group.relation
    return (
        values[of.number] if isinstance(of, Value) else Member(of, -1),
        values[relation.number] if isinstance(relation, Value) else relation,
    )


class OneSide:
    """`chooses`: side 0 weighs its options before each step that is to be weighed."""

    def __init__(self, code: Flat, who: Members, sizes: list[int], chooses: bool) -> None:
        self._code, self._who, self._sizes, self._chooses = code.code, who, sizes, chooses
        self._passing = cache(self._places_passing)

    def run(self, side: int, start: Stop, rule: Function | None = None) -> list[Stop]:
        """A `rule` takes the place of the first instruction's."""
        code, stops = self._code, []
        paths = [(*start, True)]
        while paths:
            at, frozen, band, chance, is_first = paths.pop()
            values = list(frozen)
            while True:
                step = code[at]
                if isinstance(step, flat.Jump):
                    is_taken = not step.args or bool(values[step.args[0].number]) == step.when
                    at += step.by if is_taken else 1
                    continue
                if not is_first and self._stops_at(step, side, values):
                    stops.append((at, tuple(values), band, chance))
                    break
                args = [values[each.number] for each in step.args]
                try:
                    branches = self._do(step, side, band, values, args, rule if is_first else None)
                except Unlike as unlike:
                    # Of two who are alike so far, rolling the wrong one first does no harm.
                    place, mix = band.members.index(unlike.number), self._who.mix(unlike.number)
                    self._who.odds.budget.spend(len(mix))
                    for rolled, share in mix:
                        now = band.put(place, rolled)
                        paths.append((at, tuple(values), now, chance * share, is_first))
                    break
                at, is_first = at + 1, False
                if len(branches) == 1 and branches[0][2] is None:
                    value, band, _ = branches[0]
                    if step.out:
                        values[step.out.number] = value
                    continue
                for value, after, share in branches:
                    if step.out:
                        values[step.out.number] = value
                    paths.append((at, tuple(values), after, chance * share, False))
                break
        return stops

    def _stops_at(self, step: Step, side: int, values: list[Any]) -> bool:
        if isinstance(step, _STOPS) or side_needed(step, values) == 1 - side:
            return True
        return self.is_choice(step, side)

    def is_choice(self, step: Step, side: int) -> bool:
        return self._chooses and side == 0 and isinstance(step, steps.Apply) and step.weighed

    def _do(
        self,
        step: Step,
        side: int,
        band: Band,
        values: list[Any],
        args: list[Any],
        rule: Function | None,
    ) -> _Branches:
        """Each value and state that an instruction may give. A lone chance of None is certainty."""
        who = self._who
        match step:
            case steps.Compute(rolls=False):
                return [(step.function(*args), band, None)]
            case steps.Read():
                number = band.members[values[step.who.number].place]
                return [(who.fact(step.fact, number, *args), band, None)]
            case steps.Apply():
                place = values[step.who.number].place
                found = who.outcomes(rule or step.rule, bool(step.out), band.members[place], *args)
                return [(value, band.put(place, after), chance) for after, value, chance in found]
            case steps.Count():
                places = self._places(step.group, band, values)
                if step.before:
                    places = tuple(e for e in places if e < values[step.before.number].place)
                return [(len(places[: step.most]), band, None)]
            case steps.Pick():
                return self._picks(step, side, band, values)
            case steps.Recall():
                return [(band.record, band, None)]
            case steps.Keep():
                return [
                    (None, band if args[0] == band.record else Band(band.members, args[0]), None)
                ]
            case steps.ApplyToAll():
                return self._to_all(step.rule, band)
            case steps.Compute():
                return [(value, band, chance) for value, chance in who.odds(step.function, *args)]
            case flat.Listing():
                return [(self._listed(step, side, band, values), band, None)]
            case flat.Scores():
                return [
                    (tuple(who.fact(self._scores, e, step.rule) for e in band.members), band, None)
                ]
            case flat.Sort() if len(args) == 2:
                return [(order, band, chance) for order, chance in orders.by_member(who.one, *args)]
            case flat.Sort():
                return [(orders.by_side(self._sizes, *args), band, None)]
        raise TypeError(step)

    def _scores(self, member: Any, rule: Function) -> tuple[tuple[int, P], ...]:
        return tuple(self._who.odds(rule, member))

    def _places(self, group: Group, band: Band, values: list[Any]) -> tuple[int, ...]:
        args = [values[each.number] for each in group.args]
        places = self._passing(group.test, band.members, *args)
        anchor, relation = _resolved(group, values)
        if relation in ("own side", "other side"):
            return places
        return tuple(each for each in places if steps.is_related(relation, each, anchor.place))

    def _places_passing(
        self, test: Function, members: tuple[int, ...], *args: Any
    ) -> tuple[int, ...]:
        return tuple(at for at, each in enumerate(members) if self._who.fact(test, each, *args))

    def _listed(self, step: flat.Listing, side: int, band: Band, values: list[Any]) -> Values:
        places = list(self._places(step.group, band, values))
        if lowest := step.lowest:
            args = [values[each.number] for each in step.group.args]
            places.sort(key=lambda place: self._who.fact(lowest, band.members[place], *args))
        return tuple(Member(side, place) for place in places)

    def _picks(self, step: steps.Pick, side: int, band: Band, values: list[Any]) -> _Branches:
        places = self._places(step.group, band, values)[: step.first]
        if len(places) > 1 and step.lowest:
            ranks = [self._who.fact(step.lowest, band.members[each]) for each in places]
            places = tuple(e for e, rank in zip(places, ranks, strict=True) if rank == min(ranks))
        if len(places) < 2 or not step.at_random[side]:
            return [(Member(side, places[0]) if places else None, band, None)]
        return [(Member(side, place), band, self._who.one / len(places)) for place in places]

    def _to_all(self, rule: Function, band: Band) -> _Branches:
        found = [(band, self._who.one)]
        for place, number in enumerate(band.members):
            outcomes = self._who.outcomes(rule, False, number)
            if len(outcomes) > 1 or outcomes[0][0] != number:
                self._who.odds.budget.spend(len(found) * len(outcomes) // 4)
                found = [(e.put(place, after), p * q) for e, p in found for after, _, q in outcomes]
        return [(None, each, chance) for each, chance in found]
