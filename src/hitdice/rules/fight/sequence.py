"""The order of a fight, stated once. The table, the simulation and the exact solver all run this.

Each function writes steps to `s`, whose methods are described in `engine/sequence/writer.py`. A
Python `if` is decided once for the whole fight, and `s.when` as it is played.
"""

from collections.abc import Callable
from functools import lru_cache, partial

from hitdice.engine.sequence.steps import Group, Program, Value
from hitdice.engine.sequence.writer import Writer
from hitdice.rules.core import EVEN, Common, Edge
from hitdice.rules.fight import attack_steps, initiative, morale, move_steps
from hitdice.rules.fight.circumstances import (
    FOES,
    PARTY,
    SIDES,
    drop_task,
    has_fallen,
    is_fighting,
    is_up,
    live_a_round,
    may_act,
)
from hitdice.rules.fight.outline import Outline

OURS, THEIRS = Group(PARTY), Group(FOES)


@lru_cache(maxsize=256)
def program(write: Callable[..., Value | None], fight: Outline, inputs: int = 0) -> Program:
    return Writer.program(write, fight, inputs=inputs)


def allies(of: Value | int) -> Group:
    return Group(of)


def enemies(of: Value | int) -> Group:
    return Group(of, "other side")


# The fight


def whole_fight(s: Writer, fight: Outline) -> None:
    opening(s, fight)
    play_out(s, fight)


def opening(s: Writer, fight: Outline) -> None:
    for side in (PARTY, FOES):
        s.apply_to_all(partial(initiative.enter, fight.tactics.distance), side)
        if fight.morale:
            note_the_fallen(s, Group(side))
        if chance := fight.surprise[side]:
            with s.when(s.roll(partial(initiative.is_caught, SIDES[side], chance))):
                s.apply_to_all(initiative.surprise, side)
    match fight.tactics.initiative_under(fight.rules):
        case "individual":
            s.order_by_member(partial(initiative.opening_initiative, fight.edge))
        case "side":
            s.order_by_side(s.roll(partial(initiative.side_initiative, fight.rules, fight.edge)))
        case "alternate":
            s.order_alternately()


def play_out(s: Writer, fight: Outline) -> None:
    """From any moment of a fight to its end, and then whatever aid cannot wait."""
    going = still_going(s, fight)
    with s.while_(going):
        with s.turns(going, may_act) as actor:
            take_turn(s, fight, actor)
            take_stock(s, fight, going, enemies(actor), allies(actor))
        with s.when(going):
            s.apply_to_all(live_a_round, PARTY)
            s.apply_to_all(live_a_round, FOES)
            take_stock(s, fight, going, THEIRS, OURS)
            with s.when(going):
                begin_round(s, fight)
    give_aid(s, fight)


def give_aid(s: Writer, fight: Outline) -> None:
    """With no foe left: round after round, for as long as anyone has aid to give."""
    helping = s.any(OURS.that(is_fighting)) if fight.aid else None
    if helping:
        with s.while_(helping):
            round_of_aid(s, fight, into=helping)
            with s.when(helping):
                s.apply_to_all(live_a_round, PARTY)


def run_now(s: Writer, fight: Outline) -> None:
    """All of the party who can, drop what they are doing and run at once."""
    s.apply_to_all(drop_task, PARTY)
    with s.each(OURS.that(may_act)) as runner:
        run_away(s, fight, runner)
    play_out(s, fight)


def begin_round(s: Writer, fight: Outline) -> None:
    if fight.tactics.initiative_under(fight.rules) == "side":
        s.order_by_side(s.roll(partial(initiative.side_initiative, fight.rules, EVEN)))


def still_going(s: Writer, fight: Outline) -> Value:
    going = s.constant(1)
    take_stock(s, fight, going, THEIRS, OURS)
    return going


def take_stock(s: Writer, fight: Outline, going: Value, *sides: Group) -> None:
    """Morale is tested where it is due. The fight goes on unless a side is beaten."""
    with s.on_change():
        for side in sides:
            with s.when(going):
                if fight.morale:
                    test_morale_if_due(s, fight, side)
                s.any(side.that(is_fighting), into=going)


def round_of_aid(s: Writer, fight: Outline, into: Value | None = None) -> Value:
    """Returns whether anyone gave any."""
    given = s.constant(0, into)
    with s.each(OURS.that(may_act)) as helper:
        move = choose_move(s, fight, helper, afterwards=True)
        with s.when(move):
            make_move(s, fight, helper, move)
            s.constant(1, into=given)
    return given


# A turn


def take_turn(s: Writer, fight: Outline, actor: Value) -> None:
    """By habit: run, or else make a move, or else attack."""
    below = fight.tactics.flee_below
    runs = s.read(partial(morale.gives_up, below), actor) if below else None
    with s.when(runs):
        run_away(s, fight, actor)
    with s.unless(runs):
        move = choose_move(s, fight, actor) if fight.moves else None
        if move:
            with s.when(move):
                make_move(s, fight, actor, move)
        with s.unless(move):
            attack(s, fight, actor, routine_for(s, fight, actor))


def rank_of(s: Writer, fight: Outline, who: Value) -> Value:
    ahead = s.count(allies(who).that(is_up), before=who)
    return s.compute(partial(attack_steps.rank_in, fight.tactics.width), ahead)


def routine_for(s: Writer, fight: Outline, actor: Value) -> Value:
    rank = [rank_of(s, fight, actor)] if fight.tactics.width else []
    return s.read(partial(attack_steps.routine_of, fight.edge), actor, *rank)


def attack(
    s: Writer, fight: Outline, actor: Value, routine: Value, hits: Value | None = None
) -> None:
    """Make a turn's attacks. With `hits` to count, they go to targets whom the GM has named."""
    if not fight.long_turns:
        with s.when(routine):
            target = pick_target(s, fight, actor, routine)
            with s.when(target):
                exchange(s, fight, actor, target, routine)
        return
    last = None if hits or set(fight.tactics.aims) == {"first"} else s.constant(None)
    with s.while_(routine):
        if hits:
            target = named_target(s, fight, actor, routine)
        else:
            target = pick_target(s, fight, actor, routine, last)
        felled = s.constant(False)
        with s.when(target):
            blow = exchange(s, fight, actor, target, routine)
            with s.when(blow):
                if hits:
                    s.compute(_one_more, hits, into=hits)
                if fight.follow_ups:
                    s.read(attack_steps.is_felled, target, into=felled)
        with s.when(felled if fight.follow_ups else None):
            s.do(attack_steps.follow_up, actor, routine, into=routine)
        with s.unless(felled if fight.follow_ups else None):
            s.read(attack_steps.remaining, actor, routine, into=routine)


def _one_more(count: int) -> int:
    return count + 1


def pick_target(
    s: Writer, fight: Outline, actor: Value, routine: Value, last: Value | None = None
) -> Value:
    """The `last` target while it is up, or else someone in reach who is, or else the helpless."""
    aims, width = fight.tactics.aims, fight.tactics.width
    pick = partial(
        s.pick,
        lowest=partial(attack_steps.appeal, aims) if "weakest" in aims else None,
        at_random=(aims[PARTY] == "random", aims[FOES] == "random"),
        why=attack_steps.whom,
    )
    if last:
        with s.when(last), s.unless(s.read(is_up, last)):
            s.constant(None, into=last)
    target = last or s.variable()
    with s.unless(last):
        in_melee = s.read(attack_steps.is_melee, actor, routine) if width else None
        with s.when(in_melee):
            pick(enemies(actor).that(is_up), into=target, first=width)
        with s.unless(in_melee):
            pick(enemies(actor).that(is_up), into=target)
        with s.unless(target) if fight.traits else s.when(None):
            pick(enemies(actor).that(attack_steps.is_helpless), into=target)
    return target


def named_target(s: Writer, fight: Outline, actor: Value, routine: Value) -> Value:
    named = Group(actor, "both sides").that(attack_steps.is_named)
    target = s.pick(named, lowest=attack_steps.named_order)
    with s.unless(target), s.when(s.compute(attack_steps.follows_up, routine)):
        pick_target(s, fight, actor, routine, last=target)
    return target


def exchange(
    s: Writer, fight: Outline, attacker: Value, target: Value, routine: Value, free: bool = False
) -> Value:
    """One attack. Returns its blow, if it hits."""
    # Only the GM's orders can declare a target unaware.
    guard = s.read(attack_steps.guard_in_fight, target, *([routine] if fight.at_table else []))
    blow = s.do(attack_steps.make_attack, attacker, routine, guard)
    s.say(attack_steps.tell, (attacker, target), routine, blow)
    with s.when(blow):
        riders = s.do(attack_steps.take_blow, target, blow, weighed=True)
        with s.when(riders if fight.traits else None):
            s.apply(attack_steps.take_riders, target, riders)
        if fight.tactics.maul and not free:
            with s.when(s.read(attack_steps.is_open_to_mauling, target)):
                s.apply(partial(attack_steps.maul, fight.tactics.maul), target, blow)
    return blow


def choose_move(s: Writer, fight: Outline, actor: Value, afterwards: bool = False) -> Value:
    """The most urgent of its moves that is advised, if any is."""
    chosen = s.constant(None)
    options = s.read(partial(move_steps.options, fight.idle, afterwards), actor)
    with s.while_(options):
        move = s.compute(move_steps.first, options)
        aimed_at = Group(actor, s.compute(move_steps.relation_of, move))
        targets = s.count(aimed_at.that(move_steps.is_wanted, move))
        s.read(move_steps.if_advised, actor, move, targets, into=chosen)
        s.compute(move_steps.still_open, options, chosen, into=options)
    return chosen


def make_move(s: Writer, fight: Outline, actor: Value, move: Value, named: bool = False) -> None:
    """Its effect goes from target to target until it is spent, and then any sequel does."""
    aimed_at = Group(actor, "both sides" if named else s.compute(move_steps.relation_of, move))
    targets = aimed_at.that(move_steps.is_named if named else move_steps.is_wanted, move)
    effect = s.do(move_steps.make, actor, move)
    with s.when(effect):
        passing = s.compute(move_steps.start_passing, move, effect)
        with s.each(targets, lowest=move_steps.rank) as target, s.when(passing):
            s.do(move_steps.receive, target, passing, into=passing, kind_of=move_steps.kind_of)
        sequel = s.roll(move_steps.sequel_of, effect)
        with s.when(sequel), s.each(aimed_at.that(move_steps.is_awaited, sequel)) as target:
            s.apply(move_steps.receive_sequel, target, sequel)


# Morale and flight


def note_the_fallen(s: Writer, side: Group) -> None:
    s.keep(side, s.compute(morale.with_fallen, s.recall(side), s.count(side.that(has_fallen))))


def test_morale_if_due(s: Writer, fight: Outline, side: Group) -> None:
    """Someone cut down in running may make another test due."""
    is_due = partial(morale.is_due, fight.rules[Common].morale_passes)
    other = Group(side.of, "own side" if side.relation == "other side" else "other side")
    due = s.any(side.that(morale.has_nerve))
    with s.while_(due):
        s.compute(is_due, s.recall(side), s.count(side.that(has_fallen)), s.count(side), into=due)
        note_the_fallen(s, side)
        with s.when(due):
            s.any(other.that(is_fighting), into=due)
        with s.when(due):
            test = test_morale(s, fight, side, side.that(morale.has_nerve))
            s.keep(side, s.compute(morale.after_test, s.recall(side), test))


def test_morale(
    s: Writer,
    fight: Outline,
    side: Group,
    tested: Group,
    edge: Edge = EVEN,
    may_run: Value | None = None,
) -> Value:
    """All roll, and then those who broke run."""
    led, test = s.constant(None), s.constant(morale.Test(edge))
    if fight.traits:
        leader = s.pick(side.that(morale.leads))
        with s.when(leader):
            s.read(morale.leadership, leader, into=led)
    with s.each(tested) as member:
        s.do(morale.take_test, member, test, led, into=test)
    with (
        s.when(may_run or s.compute(morale.anyone_broke, test)),
        s.each(tested) as member,
        s.when(s.read(morale.breaks, member, test, led)),
    ):
        run_away(s, fight, member)
    return test


def run_away(s: Writer, fight: Outline, runner: Value, edge: Edge = EVEN) -> None:
    """Unless it gets clear, the first enemy in marching order who can has a free attack."""
    chase = s.do(partial(morale.break_off, edge), runner)
    with s.when(chase if fight.chases else None):
        chaser = s.pick(enemies(runner).that(attack_steps.can_chase))
        with s.when(chaser):
            s.say(morale.tell_chase, (chaser, runner))
            exchange(s, fight, chaser, runner, s.read(attack_steps.free_attack, chaser), free=True)
        s.apply(morale.get_away, runner, chase)
