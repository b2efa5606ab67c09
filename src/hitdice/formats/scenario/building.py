"""From a scenario, some changes and perhaps a campaign, to the fight or expedition to be solved."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from hitdice.engine.answer import Answer
from hitdice.engine.solve_options import SolveOptions
from hitdice.errors import Refused, Unknown
from hitdice.formats import rule_changes
from hitdice.formats.scenario.carrying import KIT, with_count
from hitdice.formats.scenario.changes import applied, creature_change, why_no_effect
from hitdice.formats.scenario.creature_keys import name_of, spec_of
from hitdice.formats.scenario.creatures import Spec, bands, fight_between, fighters
from hitdice.formats.scenario.entries import Entry, text_of
from hitdice.formats.scenario.file import HEALTH, KEYS, Scenario, blaming, with_key
from hitdice.formats.scenario.from_campaign import (
    after_shopping,
    fighting_in,
    foes_in,
    from_this_moment,
    going_on,
    is_under_way,
    party_in,
    prepared_for_odds,
    starting_again,
    stock_of,
)
from hitdice.formats.scenario.sheet_notes import without_bookkeeping
from hitdice.formats.scenario.under_rules import expanded
from hitdice.formats.variants import find_variant, house_of
from hitdice.forms.changes import Change
from hitdice.names import fold, look_up, one_of
from hitdice.rules.adventure.characters import past_top_level
from hitdice.rules.core import (
    CHOICES,
    DEFAULT_SYSTEM,
    House,
    Rules,
    Side,
    TableRules,
    Variant,
    World,
    counted,
    systems,
    vary,
    weapon_named,
)
from hitdice.rules.core.sheet import Attack
from hitdice.rules.core.wording import SUPPLIED
from hitdice.rules.fight.at_table import tactics_at
from hitdice.rules.fight.encounters import Encounter as Saved
from hitdice.rules.fight.encounters import encounter_named
from hitdice.rules.fight.tactics import Tactics
from hitdice.solvers.fight.fighters import left_out, typical
from hitdice.solvers.scenario import Career, Encounter, Expedition, Fight, Fighter, Fresh, Plan

HOUSE_RULES = "Under the campaign's house rules."
BY_THE_BOOK = "Rules are named, so the campaign's house rules play no part."
_COMMONEST = ("level", "hp", "hd", "ac", "attack", "damage", "count", *CHOICES)
_OVERRIDES = {
    "table.initiative": ("initiative",),
    "fight.targets": ("foes_target", "target"),
    "fight.party_targets": ("target",),
    "fight.flee_below": ("flee_below",),
    "fight.maul": ("maul",),
    "fight.mercy": ("mercy",),
}
"""Settings, and the keys of a scenario that take their place."""


class NeedsCampaign(Refused):
    """A side is to come from a campaign, and none was given."""


class Staged(Struct, frozen=True):
    setting: Fight | Expedition
    title: tuple[str, str, str]
    """Who fights, for how long, and under what rules."""
    notes: tuple[str, ...]
    unused: dict[Change, str]
    """For each change to a creature or a rule, why it has no effect here; empty if it has one."""
    system: str
    career: Career | None = None
    """An expedition is made again and again."""
    left_out: tuple[str, ...] = ()
    """What is going on at the table, and is not followed."""

    def as_career(self, career: Career) -> Self:
        who, _, rules = self.title
        return replace(self, career=career, title=(who, f", to level {career.level}", rules))

    @property
    def is_under_way(self) -> bool:
        return isinstance(self.setting, Fight) and self.setting.under_way is not None

    def answer(self, solving: SolveOptions) -> Answer:
        from hitdice.solvers.career import career_odds
        from hitdice.solvers.expedition import expedition_odds
        from hitdice.solvers.fight import fight_odds

        if isinstance(self.setting, Fight):
            answer = fight_odds(self.setting, solving)
        elif self.career:
            answer = career_odds(self.setting, self.career, solving)
        else:
            answer = expedition_odds(self.setting, solving)
        seed = solving.seed if answer.estimated else None
        everyone = (*self.setting.party, *self.setting.foes)
        unplayed = left_out([*map(without_bookkeeping, everyone)])
        answer = answer.but(left_out=(*unplayed, *self.left_out))
        return answer.but(title="".join(self.title), seed=seed).noting(*self.notes, SUPPLIED)


def stage(
    scenario: Scenario,
    changes: Sequence[Change] = (),
    world: World | None = None,
    encounter: str = "",
    its_rules: bool = False,
    for_career: bool = False,
) -> Staged:
    """Whatever side the scenario lacks comes from the campaign. `encounter` names saved foes.

    So do the rules, if the scenario names none and a side is the campaign's, or with `its_rules`.
    """
    written = scenario
    scenario, rest = _with_own_keys(scenario, changes)
    if encounter:
        scenario = replace(scenario, foes=None)
    world = _campaign_in_use(scenario, world, its_rules)
    world = world and prepared_for_odds(world, scenario, encounter)
    world = after_shopping(world) if world and for_career else world
    with blaming(scenario.source):
        usual = world.house.own if world else find_variant(DEFAULT_SYSTEM)
        variant = vary(scenario.health or usual, scenario.rules)
        if scenario.house_rules is not None:
            variant = vary(variant, {"traits.house_rules": list(scenario.house_rules)})
        names = _names(scenario, variant, world, encounter)
    aimed = [(each, creature_change(each, names)) for each in rest]
    to_creatures = [change for _, change in aimed if change]
    recounted = any(each.key == "count" for each in to_creatures)
    variant, unused = _with_settings(variant, [typed for typed, e in aimed if not e], names)
    live = world if world and is_under_way(scenario, world, encounter) else None
    saved = encounter_named(world, encounter) if world and encounter else None
    scenario = replace(scenario, tactics=_tactics(scenario, variant.rules, live, saved))
    house = house_of(variant)
    if world:
        house = replace(house, others=(*world.house.others, *house.others))
    with blaming(scenario.source):
        party, *rows = (
            [applied(each, to_creatures, house) for each in group]
            for group in _groups(scenario, house, world, encounter, recounted)
        )
        if live and any(isinstance(each.fighter, Fresh) for each in (*party, *rows[0])):
            party, rows = starting_again(party, live), [starting_again(rows[0], live)]
            live = None
        setting = _setting(scenario, party, rows, world, for_career)
        if live:
            assert isinstance(setting, Fight)
            setting = from_this_moment(setting, live, scenario.given)
    foes = [each for row in rows for each in row]
    in_use = [each.rules for each in (*setting.party, *setting.foes)]
    asked = "fight" if isinstance(setting, Fight) else "career" if for_career else "expedition"
    why_unused = partial(rule_changes.why_unused, variant=variant, in_use=in_use, question=asked)
    for typed, change in aimed:
        if change:
            unused[typed] = why_no_effect(change, [*party, *foes], to_creatures)
        elif typed not in unused:
            unused[typed] = why_unused(typed[0])
        unused[typed] = unused[typed] or _overridden(typed[0], scenario)
    notes = [*_notes(scenario, setting, party, foes, world)]
    if world and its_rules and scenario.health:
        notes.append(BY_THE_BOOK)
    for section in scenario.health.changes if scenario.health else ():
        why = why_unused(section) if section in systems() else ""
        notes.append(why and f"{section} in {variant.name} has no effect. {why}")
    for section, _, name in (each.partition(".") for each in _OVERRIDES):
        if name in variant.changes.get(section, {}) and (own := _own_key(name, scenario)):
            value = text_of(getattr(scenario.tactics, own))
            notes.append(f"The scenario's own {own}, {value}, overrides the rules'.")
    for key in scenario.rules:
        why = why_unused(key)
        # A file that leaves its health system open may hold settings for each.
        if why and not (written.health and written.health == scenario.health):
            notes.append(f"{key} in [rules] has no effect. {why}")
        else:
            unused[f"{key} in [rules]", ""] = why
    title = _true_title(written, scenario, recounted) or f"{_listed(party)} against {_listed(foes)}"
    days = f" for {counted(setting.days, 'day')}" if isinstance(setting, Expedition) else ""
    told = tuple(dict.fromkeys(filter(None, notes)))
    is_followed_for_days = world and days and scenario.party is None
    return Staged(
        setting,
        (title, days, f", under {variant.name}"),
        told,
        unused,
        variant.name,
        left_out=(*going_on(world, for_career),) if world and is_followed_for_days else (),
    )


def _tactics(scenario: Scenario, rules: Rules, live: World | None, saved: Saved | None) -> Tactics:
    """Those of the rules, a `live` fight or a `saved` encounter, but for the scenario's own."""
    usual = replace(Tactics.of(rules), width=tactics_at(live).width if live else 0)
    if saved:
        usual = replace(usual, surprise=saved.surprised or "neither", distance=saved.distance)
    keys = scenario.given.intersection(Tactics.__struct_fields__)
    if "target" in keys:
        keys |= {"foes_target"}
    return replace(usual, **{key: getattr(scenario.tactics, key) for key in keys})


def _own_key(setting: str, scenario: Scenario) -> str:
    """The scenario's key that takes the place of the setting of that name, if it gives one."""
    for path, keys in _OVERRIDES.items():
        if fold(setting) == fold(path.partition(".")[2]):
            given = (each for each in keys if each in scenario.given)
            return next((each for each in given if getattr(scenario.tactics, each) is not None), "")
    return ""


def _overridden(key: str, scenario: Scenario) -> str:
    """Why the scenario's own keys leave a change with no effect, or nothing if they do not."""
    name, tactics = fold(key.rpartition(".")[2]), scenario.tactics
    if own := _own_key(name, scenario):
        return f"The scenario sets its own; change `{own}` instead."
    if name == "surprise" and tactics.surprise != "rolled":
        return "Surprise is not rolled here; add `surprise=rolled`."
    if name.startswith("morale") and not tactics.morale:
        return "Morale is not tested here; add `morale=true`."
    return ""


def _with_own_keys(scenario: Scenario, changes: Sequence[Change]) -> tuple[Scenario, list[Change]]:
    """The scenario with the changes that are to its own keys, and the other changes."""
    own, rest = {fold(key): key for key in KEYS}, []
    # A file that is named on the command line is looked for here, not beside the scenario.
    here = None if scenario.folder is None else Path()
    for typed, text in changes:
        whom, _, item = typed.partition(".")
        if fold(whom) == "kit" and item:
            scenario = replace(scenario, kit=(*scenario.kit, (item, text)))
        elif fold(typed) == HEALTH:
            scenario = replace(scenario, health=find_variant(text, paths=here is not None))
        elif fold(typed) in own:
            scenario = with_key(scenario, own[fold(typed)], text, here)
        else:
            rest.append((typed, text))
    return scenario, rest


def _campaign_in_use(scenario: Scenario, world: World | None, its_rules: bool) -> World | None:
    if scenario.party is not None and scenario.kind != "party":
        return world if its_rules else None
    if world is None:
        lacking = "party" if scenario.party is None else "foes"
        why = f"{scenario.source} has no {lacking}" if scenario.source else "No scenario is named"
        if lacking in scenario.given:
            why = "A side is the campaign's"
        raise NeedsCampaign(f"{why}, so a campaign is needed.")
    return world


def _names(scenario: Scenario, variant: Variant, world: World | None, encounter: str) -> list[str]:
    """Whom a change such as `Guard.hp=30` may name."""
    foes = [*(scenario.foes or ()), *(e for row in scenario.encounters or () for e in row.foes)]
    sides: dict[Side, Iterable[Entry]] = {"party": scenario.party or (), "foes": foes}
    names: list[str] = [*sides]
    for side, entries in sides.items():
        names += (name_of(e, side) for e in expanded(entries, variant.rules, scenario.stat_ac))
    if world:
        names += (name for e in world.creatures for name in (e.name, e.sheet.group) if name)
        for each in foes_in(world, world.house, encounter) if encounter else ():
            names += filter(None, (each.name, each.fighter.sheet.group))
    return names


def _with_settings(
    variant: Variant, changes: Sequence[Change], names: Sequence[str]
) -> tuple[Variant, dict[Change, str]]:
    """The variant as changed, and any changes that seem to be for someone who is not here."""
    absent = {}
    keys = [*KEYS, *(f"party.{each}" for each in _COMMONEST)]
    for key, text in changes:
        whom, dot, _ = key.partition(".")
        kind, others = ("creature or rulebook", names) if dot else ("key or setting", keys)
        try:
            variant = rule_changes.with_change(variant, key, text, kind, others)
        except Unknown as error:
            if not dot or error.kind not in (kind, "setting"):
                raise
            if fold(whom) in map(fold, names):
                ways = f"{whom}.KEY or {whom}.state.KEY"
                raise Refused(f"A change to a creature is {ways}, not {key}.") from None
            absent[key, text] = str(error)  # Another case of a comparison may have them.
    return variant, absent


def _groups(
    scenario: Scenario, house: House, world: World | None, encounter: str, recounted: bool
) -> Iterator[list[Spec]]:
    """The party, and then the foes of the fight or of each encounter."""

    def specs(entries: Iterable[Entry] | None, side: Side) -> list[Spec]:
        if entries is None:
            assert world
            if is_under_way(scenario, world, encounter):
                return fighting_in(world, house, side)
            if side == "party":
                return party_in(world, house)
            return foes_in(world, house, encounter, recounted)
        found = []
        for entry in expanded(entries, house.rules(), scenario.stat_ac):
            with blaming(name_of(entry, side)):
                found.append(spec_of(entry, side, house))
        return found

    yield specs(scenario.party, "party")
    if scenario.encounters is None:
        yield specs(scenario.foes, "foes")
    for row in scenario.encounters or ():
        yield specs(row.foes if row.weight else (), "foes")


def _setting(
    scenario: Scenario,
    party: list[Spec],
    rows: list[list[Spec]],
    world: World | None,
    for_career: bool,
) -> Fight | Expedition:
    setting: Fight | Expedition
    if scenario.encounters is None:
        if unused := scenario.given & {"days", "fights_a_day", *Plan.__struct_fields__}:
            raise Refused(f"{min(unused)} is for an expedition, which lists [[encounters]].")
        setting = fight_between(party, rows[0], scenario.tactics)
    else:
        encounters = tuple(
            Encounter(met, row.weight, row.name or " and ".join(e.foe.sheet.name for e in met))
            for row, specs in zip(scenario.encounters, rows, strict=True)
            if (met := tuple(band for each in specs for band in bands(each)))
        )
        setting = Expedition(
            fighters(party),
            encounters,
            scenario.days,
            scenario.fights_a_day,
            scenario.tactics,
            scenario.plan,
        )
    if scenario.party is not None:
        names = {each.sheet.name: each for each in setting.party}
        for each in (e for e in setting.party if e.sheet.employer):
            with blaming(each.sheet.name):
                look_up("employer in the party called", each.sheet.employer, names)
    kit = stock_of(world) if world and scenario.party is None else setting.kit
    for usual in setting.kit.items if for_career else ():
        # Whatever today's stores lack is bought in town.
        kit = kit.add(usual.name, max(0, usual.count - kit.count(usual.name)))
    for name, text in scenario.kit:
        item = one_of("item of kit called", name, KIT)
        kit = with_count(kit, item, f"kit.{item}", text)
    return replace(setting, kit=kit)


def _notes(
    scenario: Scenario,
    setting: Fight | Expedition,
    party: list[Spec],
    foes: list[Spec],
    world: World | None,
) -> Iterator[str]:
    if scenario.party is None:
        afresh = all(isinstance(each.fighter, Fresh) for each in party)
        yield f"The campaign's party, {'made afresh' if afresh else 'as they stand'}."
    for each in (*party, *foes):
        yield from each.notes
    for fighter in (*setting.party, *setting.foes):
        yield from _unlisted_weapons(fighter)
        if why := past_top_level(fighter.sheet, fighter.rules):
            yield f"{why} {fighter.sheet.name} is past that, as only a GM's ruling allows."
    if world and not scenario.health:
        yield HOUSE_RULES


def _unlisted_weapons(fighter: Fighter) -> Iterator[str]:
    rules, plain = fighter.rules, Attack()
    for attack in fighter.sheet.attacks:
        listed = weapon_named(rules, attack.name)[0] in rules[TableRules].weapons
        if not (listed or attack.damage or attack.name == plain.name):
            one = typical(fighter)
            if one.system.weapon_damage(one, attack) == one.system.weapon_damage(one, plain):
                yield f"{attack.name!r} is in no table, so it is an ordinary weapon."


def _true_title(written: Scenario, changed: Scenario, recounted: bool) -> str:
    """Nothing, if a title such as "A knight and an ogre" may no longer be true."""
    replaced = (written.party, written.foes) != (changed.party, changed.foes)
    is_stale = recounted or (replaced and written.kind == "fight")
    return "" if is_stale and changed.title == written.title else changed.title


def _listed(specs: Sequence[Spec]) -> str:
    """Such as `Goblin ×5 and Hobgoblin`."""
    present = (each for each in specs if each.count != "0")
    names = [e.name if e.count in ("", "1") else f"{e.name} ×{e.count}" for e in present]
    if len(names) > 3:
        return f"{', '.join(names[:2])} and others"
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))
