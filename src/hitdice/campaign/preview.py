"""The odds of an order before it is given, and of each option of a choice."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from hitdice.campaign.creature_odds import Fate, Snapshot, fate
from hitdice.campaign.orders import Order
from hitdice.campaign.perform_order import Answers, BoundAction, Question, tidied
from hitdice.campaign.timed_odds import Chances, timed_odds
from hitdice.dice import Dice
from hitdice.engine import ASK, Choice, Chosen, Diverged, Event, Said, play
from hitdice.engine.choices import Policy, advice_or_first
from hitdice.engine.determinism import checking_determinism, nondeterministic
from hitdice.rules.core import Creature, Outcome, Task, World, span, strike
from hitdice.rules.core.wording import percent
from hitdice.rules.fight.attack_steps import take_blow

Cluster = frozenset[str] | None
"""The names of those whose fates are tied together, or None for everyone."""
Seen = tuple[str, tuple[Snapshot, ...]]
"""A verdict, and the creatures as they end up."""
RERUNS = 20
_snapshot = lru_cache(maxsize=4096)(Snapshot.of)


class Preview(Struct, frozen=True):
    fates: tuple[Fate, ...] = ()
    verdicts: dict[str, float] = {}
    trials: int = 0
    """The size of the smallest sample; 0 if all is exact."""
    assumes: tuple[str, ...] = ()
    """Choices that nobody has answered, and so follow the advice."""
    lines: tuple[str, ...] = ()
    """What would be said, if nothing is left to chance."""

    @property
    def method(self) -> str:
        return "simulated" if self.trials else "exact"


class Risk(Struct, frozen=True):
    option: str
    advised: bool
    preview: Preview

    def __str__(self) -> str:
        verdicts, fates = self.preview.verdicts, self.preview.fates
        words = [", ".join(f"{percent(p)} {verdict}" for verdict, p in verdicts.items())]
        words += [f"{each.name}: {each}" if len(fates) > 1 else str(each) for each in fates]
        said = "; ".join(filter(None, words)) or "no change"
        return f"{said} (sampled)" if self.preview.trials else said


class _Assuming:
    """The order's answers, and the advice where it has none."""

    blind = True

    def __init__(self, order: Order, world: World) -> None:
        firsts = {name: text.split(",")[0] for name, text in order.answers.items()}
        self.order, self.world = order.but(answers=firsts), world
        self.assumed: dict[str, set[str]] = defaultdict(set)

    def __call__(self, choice: Choice) -> Any:
        answers = Answers(self.order, self.world)
        answers.used[choice.name] = 1  # So that an answer which does not fit is no error.
        if (picked := answers(choice)) is ASK:
            picked = advice_or_first(choice)
            self.assumed[choice.question].add(str(picked))
        return picked


@checking_determinism(own_process=True)
def preview(world: World, order: Order, patience: float = 1, of: Cluster = None) -> Preview:
    """What an order may do to these creatures as they stand. It refuses what the order would.

    `patience` multiplies the work that is allowed. With `of`, others' fates may be left out.
    """
    policy = _Assuming(order, world)
    bound = BoundAction(order, world)
    trial = play(bound, seed=0, policy=policy)
    if bound.first.action.is_own:
        # With no dice to branch on, nothing else would run it a second time.
        for _ in range(RERUNS):
            if play(bound, seed=0, policy=policy) != trial:
                raise nondeterministic(bound.first.action.form.function)
    begun = tasks_begun(bound, policy)
    unfinished = bool(begun) and not bound.more and not bound.first.action.passes_time
    if not unfinished and all(each.source == "average" for each in trial.rolls):
        certain = {_seen(world, trial.result, None): 1.0}
        lines = tuple(map(str, tidied(trial.story)))
        return _summed(world, [Chances(certain)], policy.assumed, lines)
    clusters = [each for each in _clusters(bound, begun) if not (of and each) or each & of] or [of]
    if unfinished:
        # The odds of a task are those of its end.
        order, longest = order.but(wait=True), max(each.left or 0 for each in begun)
        length = "the time that is rolled" if trial.rolls else span(longest)
        policy.assumed["It is carried through, which takes"].add(length)
    stand_ins = _stand_ins(BoundAction(order, world), clusters)
    worked = list(dict.fromkeys(stand_ins.values()))
    # Any focus at all leaves out what bystanders make of it, such as a rout.
    everyone = frozenset(each.name for each in world.creatures)
    jobs = [(_within(world, order, each or everyone), ()) for each in worked]
    chances = dict(zip(worked, timed_odds(jobs, policy, patience), strict=True))
    found = [_renamed(chances[other], each, other) for each, other in stand_ins.items()]
    return _summed(world, found, policy.assumed, apart=bound.first.action.each)


def tasks_begun(bound: BoundAction, policy: Policy = advice_or_first) -> list[Task]:
    """What an order sets going. Dice may keep it from starting, so then it is tried again."""
    world = bound.first.world.but(overruled=False)
    for seed in range(RERUNS):
        trial = play(bound, seed=seed, policy=policy)
        if trial.result.world != world or not trial.rolls:
            break
    return [each for each in trial.result.world.all(Task) if each not in world.ongoing]


def risks(question: Question, patience: float = 1) -> list[Risk]:
    """What each option of the choice risks, given the dice already shown."""
    choice, world = question.need, question.world
    if not isinstance(choice, Choice):
        return []
    rule, story, before = _at_stake(question, choice)
    jobs = [
        (rule, [*story, Chosen(str(choice.question), choice.name, str(option), choice.by)])
        for option in choice.options
    ]
    return [
        Risk(
            str(option),
            choice.advised and option == choice.advice,
            _summed(world.put(*before), [chances], {}),
        )
        for option, chances in zip(
            choice.options, timed_odds(jobs, advice_or_first, patience), strict=True
        )
    ]


def _at_stake(
    question: Question, choice: Choice
) -> tuple[Callable[[Dice], Seen], Sequence[Event], list[Creature]]:
    """The smallest rule that settles what becomes of the chooser, and its story so far."""
    order, world = question.order, question.world
    for frame in question.frames:
        # A fight lands a blow in two steps, its damage and then its riders; both are at stake.
        called = strike if frame.rule is take_blow else frame.rule
        result = play(
            called, *frame.args, seed=0, replay=frame.story, policy=advice_or_first
        ).result
        if isinstance(result, Creature) and result.name == choice.by:
            before = [e for e in frame.args if isinstance(e, Creature) and e.name == choice.by]
            return _alone(called, frame.args), frame.story, before
    first = BoundAction(order, world).first
    if first.action.each and choice.by in first.named:
        others = set(first.named) - {choice.by}
        own = [e for e in question.story if not isinstance(e, Said) and e.by not in others]
        rule = _within(world, order, frozenset([choice.by]))
        with suppress(Diverged):
            play(rule, seed=0, replay=own, policy=advice_or_first)
            return rule, own, []
    return _within(world, order, None), question.story, []


def _alone(rule: Callable[..., Creature], args: tuple[Any, ...]) -> Callable[[Dice], Seen]:
    return lambda dice: ("", (_snapshot(rule(dice, *args)),))


def _within(world: World, order: Order, cluster: Cluster) -> Callable[[Dice], Seen]:
    bound = BoundAction(order, world.but(focus=cluster))
    return lambda dice: _seen(world, bound(dice), cluster if bound.first.action.each else None)


def _seen(before: World, outcome: Outcome, only: Cluster) -> Seen:
    same = {id(each) for each in before.creatures}
    moved = (each for each in outcome.world.creatures if id(each) not in same)
    return outcome.verdict, tuple(_snapshot(e) for e in moved if only is None or e.name in only)


def _clusters(bound: BoundAction, begun: list[Task]) -> list[Cluster]:
    """Those whose fates are tied together. Each cluster is worked out alone, never jointly."""
    call = bound.first
    world, for_all = call.world, call.action.passes_time or call.finish
    if bound.more or not (call.action.each or for_all or begun):
        return [None]
    named = {*call.named, *(name for task in begun for name in task.names)}
    ties = [set(each.names) for each in (*world.ongoing, *begun)]
    ties += [{each.name} for each in world.creatures if for_all and not each.out]
    if not call.action.passes_time:
        ties += [{name} for name in named] if call.action.each else [named]
    clusters: list[set[str]] = []
    for tie in filter(None, ties):
        linked = [each for each in clusters if each & tie]
        clusters = [each for each in clusters if not each & tie] + [tie.union(*linked)]
    if not for_all:
        clusters = [each for each in clusters if each.intersection(named)]
    return [frozenset(each) for each in clusters] or [None]


def _stand_ins(bound: BoundAction, clusters: list[Cluster]) -> dict[Cluster, Cluster]:
    """For each cluster, the one to work out: a goblin alone fares as the first that is like it."""
    world, firsts = bound.first.world, dict[object, Cluster]()
    tied = {name for each in world.ongoing for name in each.names}
    alone = bound.first.action.each and not bound.first.finish

    def likeness(cluster: Cluster) -> object:
        name, *others = cluster or ("", "")
        if not alone or others or name in tied or not world[name].sheet.group:
            return cluster
        return world[name].with_sheet(name="")

    return {each: firsts.setdefault(likeness(each), each) for each in clusters}


def _renamed(chances: Chances[Seen], cluster: Cluster, stand_in: Cluster) -> Chances[Seen]:
    if not cluster or cluster == stand_in:
        return chances
    (name,) = cluster
    ends = chances.of.items()
    return Chances(
        {(said, tuple(replace(e, name=name) for e in seen)): p for (said, seen), p in ends},
        chances.trials,
    )


def _summed(
    world: World,
    clusters: Iterable[Chances[Seen]],
    assumed: Mapping[str, set[str]],
    lines: tuple[str, ...] = (),
    apart: bool = False,
) -> Preview:
    before = {each.name: each for each in world.creatures}
    fates: dict[str, Fate | None] = dict.fromkeys(before)
    heard: list[dict[str, float]] = []
    samples = []
    for chances, trials in clusters:
        if trials:
            samples.append(trials)
        ends: dict[str, dict[Snapshot, float]] = defaultdict(lambda: defaultdict(float))
        spoken: dict[str, float] = defaultdict(float)
        for (verdict, snapshots), chance in chances.items():
            spoken[verdict] += chance
            for snapshot in snapshots:
                ends[snapshot.name][snapshot] += chance
        for name, seen in ends.items():
            if name in before and (untouched := 1 - sum(seen.values())) > 1e-9:
                seen[_snapshot(before[name])] += untouched
            fates[name] = fates.get(name) or fate(before.get(name), seen.items())
        heard.append({each: spoken[each] for each in sorted(spoken, key=_natural) if each})
    assumes = [
        f"{question} {' or '.join(sorted(picks)) if len(picks) < 4 else 'As advised.'}"
        for question, picks in assumed.items()
    ]
    if len(assumes) > 3:
        assumes[1:] = ["Every other choice follows the advice."]
    found = tuple(filter(None, fates.values()))
    # One cluster's verdict says nothing of the whole group's, unless each sees the whole action.
    fullest = max(heard, key=lambda each: round(sum(each.values()), 9))
    verdicts = fullest if len(heard) == 1 or not apart else {}
    return Preview(found, verdicts, min(samples, default=0), tuple(assumes), lines)


def _natural(verdict: str) -> tuple[int, str]:
    number = re.search(r"-?\d+", verdict)
    return int(number[0]) if number else 0, verdict
