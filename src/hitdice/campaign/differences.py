"""How one world differs from another, in words."""

from hitdice.campaign.creature_cards import under_way
from hitdice.rules.adventure.sheet_values import values
from hitdice.rules.core import Creature, World, date, span


def differences(before: World, after: World) -> list[str]:
    old, new = ({each.name: _facts(each) for each in e.creatures} for e in (before, after))
    old["The table"], new["The table"] = _shared_facts(before), _shared_facts(after)
    lines = [f"{name} is no longer on the table." for name in old if name not in new]
    lines += [f"{name} is on the table." for name in new if name not in old]
    for name in (each for each in old if each in new and old[each] != new[each]):
        was, now = old[name], new[name]
        moved = (
            f"{k} {was.get(k) or 'none'} → {v or 'none'}" for k, v in now.items() if was.get(k) != v
        )
        lines.append(f"{name}: {'; '.join(moved)}.")
    return lines


def _facts(creature: Creature) -> dict[str, str]:
    """Its health as its card shows it, and the rest as its sheet does."""
    summary = creature.summary
    inner = {each.replace("_", "-") for each in creature.health.__struct_fields__}
    gauges = {e.label: f"{e.value}" + (f"/{e.most}" if e.most else "") for e in summary.gauges}
    marks = ", ".join(e.text + (f" ({span(e.left)})" if e.left else "") for e in summary.marks)
    sheet = {key: each for key, each in values(creature).items() if key not in {*inner, "death"}}
    health = {"health": summary.headline, **gauges, "state": marks}
    return health | sheet | {"pack": str(creature.pack)}


def _shared_facts(world: World) -> dict[str, str]:
    marks = ", ".join(each.text for each in under_way(world)) or "nothing"
    facts = {"clock": date(world.clock), "stores": str(world.stores), "under way": marks}
    return facts | {"house rules": world.house.own.json}
