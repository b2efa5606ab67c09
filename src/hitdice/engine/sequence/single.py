"""Running a sequence in one world. It is a rule like any other, so it can pause and narrate."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from hitdice.dice import Dice
from hitdice.engine.sequence import steps
from hitdice.engine.sequence.steps import SIDES, Group, Member, Position, Program, Step, Value


class Played(Struct, frozen=True):
    position: Position
    result: Any
    scores: tuple[tuple[Member, int], ...]
    """What each scored, if the turns were put in order."""
    rounds: int


def run(
    dice: Dice, program: Program, position: Position, *inputs: Any, counted: bool = True
) -> Played:
    """Unless rounds are `counted`, states recur, and the odds of a whole contest can be had."""
    values = (*inputs, *[None] * (program.values - len(inputs)))
    runner = _Runner(dice, _State(position, values, (), 0 if counted else None))
    runner.run(program.body)
    position, values, scores, rounds = runner.state()
    return Played(position, program.result and values[program.result.number], scores, rounds or 0)


class _State(NamedTuple):
    position: Position
    values: tuple[Any, ...]
    scores: tuple[tuple[Member, int], ...]
    rounds: int | None


class _Runner:
    def __init__(self, dice: Dice, state: _State) -> None:
        self._dice = dice
        self._load(state)

    def _load(self, state: _State) -> None:
        self._position, values, self._scores, self._rounds = state
        self._values = list(values)

    def state(self, scope: int | None = None) -> _State:
        """Without the values from `scope` on, so that like states merge in the odds."""
        kept = self._values[:scope]
        values = (*kept, *[None] * (len(self._values) - len(kept)))
        return _State(self._position, values, self._scores, self._rounds)

    def run(self, body: Sequence[Step]) -> None:
        for step in body:
            result = _METHODS[type(step)](self, step, *self._all(step.args))
            if step.out and not isinstance(step, steps.Block):
                self._values[step.out.number] = result

    def _get(self, value: Any) -> Any:
        return self._values[value.number] if type(value) is Value else value

    def _all(self, values: Sequence[Value]) -> list[Any]:
        return [self._values[each.number] for each in values]

    def _at(self, member: Member) -> Any:
        return self._position.sides[member.side][member.place]

    def _put(self, member: Member, new: Any) -> None:
        if new is not self._at(member):
            sides, (side, place) = list(self._position.sides), member
            sides[side] = (*sides[side][:place], new, *sides[side][place + 1 :])
            self._position = replace(self._position, sides=tuple(sides))

    def _anchor(self, group: Group) -> Member:
        of = self._get(group.of)
        return of if isinstance(of, Member) else Member(of, -1)

    def _side(self, group: Group) -> int:
        return steps.side_of(self._anchor(group).side, self._get(group.relation))

    def _members(self, group: Group) -> list[Member]:
        relation, args = self._get(group.relation), self._all(group.args)
        own_place = self._anchor(group).place
        return [
            Member(side, place)
            for side in (SIDES if relation == "both sides" else [self._side(group)])
            for place, each in enumerate(self._position.sides[side])
            if each and steps.is_related(relation, place, own_place) and group.test(each, *args)
        ]

    def _compute(self, step: steps.Compute, *args: Any) -> Any:
        return self._dice.call(step.function, *args) if step.rolls else step.function(*args)

    def _read(self, step: steps.Read, *args: Any) -> Any:
        return step.fact(self._at(self._get(step.who)), *args)

    def _apply(self, step: steps.Apply, *args: Any) -> Any:
        member = self._get(step.who)
        result = self._dice.call(step.rule, self._at(member), *args)
        after, value = result if step.out else (result, None)
        self._put(member, after)
        return value

    def _apply_to_all(self, step: steps.ApplyToAll) -> None:
        for member in self._members(Group(step.side)):
            self._put(member, self._dice.call(step.rule, self._at(member)))

    def _say(self, step: steps.Say, *args: Any) -> None:
        if self._dice.telling:
            step.words(self._dice, *map(self._at, self._all(step.who)), *args)

    def _count(self, step: steps.Count) -> int:
        members = self._members(step.group)
        if step.before:
            members = [each for each in members if each < self._get(step.before)]
        return len(members[: step.most])

    def _pick(self, step: steps.Pick) -> Member | None:
        members = self._members(step.group)[: step.first]
        if members and step.lowest:
            ranks = [step.lowest(self._at(each)) for each in members]
            members = [e for e, rank in zip(members, ranks, strict=True) if rank == min(ranks)]
        if len(members) < 2 or not step.at_random[members[0].side]:
            return members[0] if members else None
        why = step.why(self._at(self._anchor(step.group))) if step.why else ""
        return members[self._dice.roll(f"1d{len(members)}", why=why, secret=True) - 1]

    def _recall(self, step: steps.Recall) -> Any:
        return self._position.records[self._side(step.group)]

    def _keep(self, step: steps.Keep, record: Any) -> None:
        records = list(self._position.records)
        records[self._side(step.group)] = record
        self._position = replace(self._position, records=tuple(records))

    def _order(self, step: steps.Order, by_side: Sequence[int] = ()) -> None:
        # Dice are thrown in the order that there was, which is how a GM is asked for them.
        members = self._position.order or self._members(Group(0, "both sides"))
        if step.rule:
            scores = {each: self._dice.call(step.rule, self._at(each)) for each in members}
        else:
            scores = {each: by_side[each.side] if by_side else -each.place for each in members}
        order = sorted(scores, key=lambda each: steps.precedence(scores[each], each))
        self._position = replace(self._position, order=tuple(order))
        if self._rounds is not None:
            self._scores = tuple(scores.items())

    def _when(self, step: steps.When) -> None:
        if bool(self._get(step.value)) == step.wanted:
            self.run(step.body)

    def _on_change(self, step: steps.OnChange) -> None:
        self.run(step.body)

    def _while(self, step: steps.While) -> None:
        number = step.value.number
        start = self.state(step.scope)
        self._load(self._dice.repeat(partial(_once, step), start, lambda e: not e.values[number]))

    def _each(self, step: steps.Each) -> None:
        members, args = self._members(step.group), self._all(step.group.args)
        if lowest := step.lowest:
            members.sort(key=lambda each: lowest(self._at(each), *args))
        self._for(step, tuple(members))

    def _turns(self, step: steps.Turns) -> None:
        position = self._position
        self._position = replace(position, waiting=None)
        if self._rounds is not None:
            self._rounds += 1
        self._for(step, position.order if position.waiting is None else position.waiting)

    def _for(self, step: steps.Each | steps.Turns, members: tuple[Member, ...]) -> None:
        start = self.state(step.scope), members
        self._load(self._dice.repeat(partial(_for_next, step), start, lambda e: not e[1])[0])


def _once(step: steps.Block, dice: Dice, state: _State, member: Member | None = None) -> _State:
    runner = _Runner(dice, state)
    if step.out:
        runner._values[step.out.number] = member
    runner.run(step.body)
    return runner.state(step.scope)


_Left = tuple[_State, tuple[Member, ...]]


def _for_next(step: steps.Each | steps.Turns, dice: Dice, left: _Left) -> _Left:
    state, (member, *rest) = left
    if isinstance(step, steps.Turns):
        if not state.values[step.going.number]:
            return state, ()
        if not step.test(state.position.sides[member.side][member.place]):
            return state, tuple(rest)
    return _once(step, dice, state, member), tuple(rest)


_METHODS: dict[type[Step], steps.Function] = {
    steps.Compute: _Runner._compute,
    steps.Read: _Runner._read,
    steps.Apply: _Runner._apply,
    steps.ApplyToAll: _Runner._apply_to_all,
    steps.Say: _Runner._say,
    steps.Count: _Runner._count,
    steps.Pick: _Runner._pick,
    steps.Recall: _Runner._recall,
    steps.Keep: _Runner._keep,
    steps.Order: _Runner._order,
    steps.When: _Runner._when,
    steps.OnChange: _Runner._on_change,
    steps.While: _Runner._while,
    steps.Each: _Runner._each,
    steps.Turns: _Runner._turns,
}
