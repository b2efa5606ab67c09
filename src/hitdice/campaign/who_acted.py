"""Who really acted on whom, as orders that name them all.

`hit` means whoever is up, and `foes` whoever is next. Once an earlier entry is corrected those
may be other creatures, so a replay follows the entry's acts and not its line.
"""

from collections.abc import Sequence

from hitdice.campaign.orders import Order
from hitdice.engine import Event, Rolled, Said
from hitdice.rules.core import ACTIONS, World
from hitdice.rules.fight.circumstances import side_of
from hitdice.rules.fight.state import Fight


def acts_of(order: Order, story: Sequence[Event], before: World, after: World) -> tuple[Order, ...]:
    """Nothing, if the order already names everyone that it is about."""
    if order.more or order.action not in ACTIONS:
        return ()
    args, fight = (
        {key: text for key, text in order.args.items() if text.strip()},
        before.first(Fight),
    )
    order, targets = order.but(rolls="", real=False, yes=False), _targets(story)

    def act(action: str, **named: str) -> Order:
        kept = {key: text for key, text in args.items() if key in ACTIONS[action].form.fields}
        return order.but(action=action, args=kept | named)

    if order.action == "attack":
        attackers = [e.name for e in before.group(args["attackers"]) if e.name in targets]
        return tuple(act("attack", attackers=name, targets=targets[name]) for name in attackers)
    if fight and order.action in ("auto", "use") and "by" not in args:
        return (act(order.action, by=fight.up),)
    if fight and order.action == "hit":
        name = before.group(args.get("by", fight.up))[0].name
        return (act("hit", by=name, target=targets.get(name, "")),)
    if fight and order.action == "foes":
        return tuple(
            act("hit", by=name, target=targets[name]) if name in targets else act("auto", by=name)
            for name in _foes_who_acted(fight, before, after, story)
        )
    if fight and order.action in ("next", "flee") and "creatures" not in args:
        is_new_round = order.action == "next" and after.clock > before.clock
        return (
            act("next", round="yes") if is_new_round else act(order.action, creatures=fight.up),
        )
    helper = _helper(order, story, before) if "by" not in args else ""
    return (act(order.action, by=helper),) if helper else ()


def with_same_actors(order: Order, was: Order, acts: Sequence[Order]) -> Order:
    """A corrected order, by those who acted in the one that `was`, unless it names others."""
    if order.action != was.action or not acts:
        return order
    if order.action == "attack" and order.args.get("attackers") == was.args.get("attackers"):
        return order.but(
            args=order.args | {"attackers": ",".join(e.args["attackers"] for e in acts)}
        )
    names = ",".join(each.args.get("by") or each.args.get("creatures", "") for each in acts)
    key = "only" if order.action == "foes" else "by"
    return (
        order.but(args={key: names} | order.args)
        if key in ACTIONS[order.action].form.fields
        else order
    )


def _targets(story: Sequence[Event]) -> dict[str, str]:
    """By attacker, whom they went for, in order. A hit or a miss is said of exactly those two."""
    aimed: dict[str, dict[str, None]] = {}
    for each in story:
        if isinstance(each, Said) and each.public and len(each.about) == 2:
            aimed.setdefault(each.about[0], {})[each.about[1]] = None
    return {name: ",".join(targets) for name, targets in aimed.items()}


def _foes_who_acted(fight: Fight, before: World, after: World, story: Sequence[Event]) -> list[str]:
    later = after.first(Fight)
    told_of = {each.about[0] for each in story if isinstance(each, Said) and each.about}
    done = {each.name for each in later.order if each.done} if later else told_of
    waiting = (before[each.name] for each in fight.order if not each.done and not each.gone)
    able = (e for e in waiting if side_of(e) == "foes" and not fight.excuse(before, e))
    return [each.name for each in able if each.name in done and each.name in told_of]


def _helper(order: Order, story: Sequence[Event], before: World) -> str:
    """Whom an action picked for the `--by` that was left out: it is the first to do anything."""
    action = ACTIONS[order.action]
    field = action.form.fields.get("by")
    if not field or field.kind != "creature" or not (subject := order.args.get(action.about)):
        return ""
    firsts = (
        each.by if isinstance(each, Rolled) else each.about[0]
        for each in story
        if isinstance(each, Rolled) or (isinstance(each, Said) and each.about)
    )
    first = next(firsts, None) or ""
    return "" if first in (each.name for each in before.group(subject)) else first
