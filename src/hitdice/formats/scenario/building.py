"""From a scenario, some changes and perhaps a campaign, to the fight or expedition to be solved."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from hitdice.engine.answer import Answer
from hitdice.engine.solve_options import SolveOptions
from hitdice.errors import Refused
from hitdice.formats.scenario import creatures, ignored_options
from hitdice.formats.scenario.creatures import CreatureReader, text_of
from hitdice.formats.scenario.file import CAMPAIGN, KEYS, Scenario
from hitdice.formats.scenario.from_campaign import from_table, stock_of
from hitdice.formats.variants import find_variant, house_of
from hitdice.forms.changes import Change
from hitdice.forms.values import read_value
from hitdice.lab.scenario import Encounter, Expedition, Fight, Fighter, Fresh, Plan, Tactics
from hitdice.names import fold, one_of, unknown
from hitdice.rules.core import (
    CHOICES,
    DEFAULT_SYSTEM,
    Count,
    Creature,
    Pack,
    Variant,
    World,
    counted,
    read_variant,
    systems,
    vary,
)
from hitdice.rules.core.variants import with_setting
from hitdice.rules.fight.encounters import encounter_named, foes_of

_COMMONEST = ("level", "hp", "hd", "ac", "attack", "damage", "count", *CHOICES)
_SUPPLIED = 'Numbers that the authors do not give are supplied; "hitdice rules" marks them.'
_KIT = ("supplies", "rations", "bandages", "styptic", "cocktails")

HEALTH = "health"

HOUSE_RULES = "Under the campaign's house rules."

AT_THE_TABLE = "The campaign"
"""The source of a fight for which no scenario is named."""


class Staged(Struct, frozen=True):
    setting: Fight | Expedition
    title: str
    health: str
    notes: tuple[str, ...]

    @property
    def particulars(self) -> dict[str, str]:
        days = self.setting.days if isinstance(self.setting, Expedition) else 0
        return {
            "days": f" for {counted(days, 'day')}" if days else "",
            HEALTH: f", under {self.health}",
        }

    def answer(self, solving: SolveOptions) -> Answer:
        from hitdice.lab.expedition import expedition_odds
        from hitdice.lab.fight import fight_odds

        if isinstance(self.setting, Fight):
            answer = fight_odds(self.setting, solving)
        else:
            answer = expedition_odds(self.setting, solving)
        title = self.title + "".join(self.particulars.values())
        seed = solving.seed if answer.estimated else None
        return answer.but(title=title, seed=seed).noting(*self.notes, _SUPPLIED)


def stage(
    scenario: Scenario,
    changes: Sequence[Change] = (),
    campaign: Callable[[], World] | None = None,
    encounter: str = "",
    its_rules: bool = False,
) -> Staged:
    """Whatever side the scenario lacks comes from the campaign. `encounter` names saved foes.

    So do the rules, if the scenario names none and a side is the campaign's, or with `its_rules`.
    """
    scenario, rest = _rewritten(scenario, changes)
    keys = scenario.keys
    own_party = keys.get("party", CAMPAIGN) != CAMPAIGN
    own_foes = scenario.kind != "party" and not encounter
    lacking = "foes" if own_party else "party"
    world = None if own_party and own_foes else _opened(campaign, scenario, lacking)
    if its_rules and campaign:
        world = campaign()
    with scenario.blamed():
        variant = _variant(scenario, world)
    if named := dict(rest).get(HEALTH):
        variant = find_variant(named, paths=scenario.folder is not None)
    with scenario.blamed():
        variant = vary(variant, keys.get("rules", {}))
    names = scenario.names(CreatureReader(house_of(variant), (), keys.get("stat_ac")))
    names += [name for e in (world.creatures if world else ()) for name in (e.name, e.sheet.group)]
    variant, theirs = _sorted_out(variant, [each for each in rest if each[0] != HEALTH], names)
    house = house_of(variant)
    if world:
        house = replace(house, others=(*world.house.others, *house.others))
    reader = CreatureReader(house, theirs, keys.get("stat_ac"))
    with scenario.blamed():
        staged = _built(scenario, reader, world, encounter)
    housed = world is not None and HEALTH not in keys and not named
    return replace(staged, notes=(*staged.notes, HOUSE_RULES if housed else ""))


def _opened(campaign: Callable[[], World] | None, scenario: Scenario, lacking: str) -> World:
    if campaign is None:
        raise Refused(f"{scenario.source} has no {lacking}.")
    try:
        return campaign()
    except Refused as error:
        if scenario.keys.get("party") == CAMPAIGN:
            raise
        why = f"{scenario.source} has no {lacking}"
        why = "No scenario is named" if scenario.source == AT_THE_TABLE else why
        raise Refused(f"{why}, so a campaign is needed. {error}") from None


def _rewritten(scenario: Scenario, changes: Sequence[Change]) -> tuple[Scenario, list[Change]]:
    """The scenario with the changes that are to its own keys, and the other changes."""
    own, rest = {fold(key): key for key in KEYS}, []
    for typed, text in changes:
        whom, _, item = typed.partition(".")
        if fold(whom) == "kit" and item:
            scenario = scenario.with_key("kit", scenario.keys.get("kit", {}) | {item: text})
        elif own.get(fold(typed), HEALTH) != HEALTH:
            # A file named on the command line is looked for here, not beside the scenario.
            here = replace(scenario, folder=scenario.folder and Path())
            scenario = replace(here.with_key(own[fold(typed)], text), folder=scenario.folder)
        else:
            rest.append((own.get(fold(typed), typed), text))
    return scenario, rest


def _variant(scenario: Scenario, world: World | None) -> Variant:
    written = scenario.keys.get(HEALTH)
    if isinstance(written, dict):
        return read_variant("house rules", written)
    if written is None:
        return world.house.own if world else find_variant(DEFAULT_SYSTEM)
    name, folder = text_of(written), scenario.folder
    beside = folder is not None and (folder / name).is_file()
    return find_variant(str((folder or Path()).absolute() / name) if beside else name, paths=beside)


def _sorted_out(
    variant: Variant, changes: Sequence[Change], names: Sequence[str]
) -> tuple[Variant, tuple[tuple[str, str, str], ...]]:
    """Each change is to a creature, or else to the rules."""
    theirs, known = [], {"party", "foes", *map(fold, filter(None, names))}
    for typed, text in changes:
        whom, _, key = typed.rpartition(".")
        owner, _, part = whom.rpartition(".")
        if fold(owner) in known and fold(part) == "state":
            theirs.append((fold(owner), creatures.STATE + key, text))
            continue
        if fold(whom) in known:
            if (key := creatures.key_named(key)) in ("state", "line", *systems()):
                raise Refused(
                    f"{typed} cannot be changed whole; name one value, "
                    f"such as {whom}.level or {whom}.state.hp."
                )
            theirs.append((fold(whom), key, text))
            continue
        try:
            variant = with_setting(variant, typed, text)
        except Refused as error:
            raise _likelier(error, typed, names) from None
    return variant, tuple(theirs)


def _likelier(error: Refused, typed: str, names: Sequence[str]) -> Refused:
    """A key that is no setting may be a slip for a creature or for a key of the scenario."""
    whom, dot, _ = typed.partition(".")
    if not str(error).startswith("There is no setting '"):
        return error
    if dot and fold(whom) in ("party", "foes", *map(fold, names)):
        return Refused(f"A change to a creature is {whom}.KEY or {whom}.state.KEY, not {typed}.")
    if dot:
        other = unknown("creature or rulebook", whom, ["party", "foes", *filter(None, names)])
    else:
        other = unknown("key or setting", typed, [*KEYS, *(f"party.{e}" for e in _COMMONEST)])
    return error if "did you mean" in str(error) and "did you mean" not in str(other) else other


def _built(
    scenario: Scenario, reader: CreatureReader, world: World | None, encounter: str
) -> Staged:
    keys, notes = scenario.keys, []
    tactics = scenario.part(Tactics, Tactics.__struct_fields__)
    if world and keys.get("party", CAMPAIGN) == CAMPAIGN:
        party = from_table(world, reader, [each for each in world.party if each.alive], "party")
        if not party:
            raise Refused("The campaign has nobody alive in its party; `add` someone.")
        same = all(isinstance(each, Creature) for each in party)
        notes.append(f"The campaign's party, {'as they stand' if same else 'made afresh'}.")
        stock = stock_of(world, party)
    else:
        party, stock = reader.fighters(keys["party"], "party"), None
    if scenario.kind == "expedition" and not encounter:
        rows = tuple(
            Encounter(bands, row.weight, row.name or " and ".join(e.foe.sheet.name for e in bands))
            for row in keys["encounters"]
            if row.weight and (bands := reader.bands(row.foes))
        )
        plan = scenario.part(Plan, Plan.__struct_fields__)
        whole = partial(Expedition, party, rows, tactics=tactics, plan=plan)
        setting: Fight | Expedition = scenario.part(whole, ("days", "fights_a_day"))
    else:
        if unused := keys.keys() & {"days", "fights_a_day", *Plan.__struct_fields__}:
            raise Refused(f"{min(unused)} is for an expedition, which lists [[encounters]].")
        setting = Fight(party, _foes(scenario, reader, world, encounter), tactics)
    setting = replace(setting, kit=_kit(setting.kit if stock is None else stock, keys))
    notes += reader.notes(scenario.party, "party", averaged=True)
    notes += reader.notes([] if encounter else scenario.foes, "foes", isinstance(setting, Fight))
    everyone = (*setting.party, *setting.foes)
    notes += [
        *ignored_options.idle_habits(reader.changes, everyone),
        *ignored_options.unlisted_weapons(everyone),
    ]
    return Staged(setting, scenario.title, reader.house.own.name, tuple(dict.fromkeys(notes)))


def _foes(
    scenario: Scenario, reader: CreatureReader, world: World | None, encounter: str
) -> tuple[Fighter, ...]:
    if world and encounter:
        saved = foes_of(encounter_named(world, encounter), world)
        return from_table(world, reader, [Fresh(*each) for each in saved], "foes")
    if world and scenario.kind == "party":
        present = [each for each in world.creatures if each.sheet.side == "foes" and not each.out]
        if not present:
            raise Refused("No foes are on the table; name a scenario, or a saved --encounter.")
        return from_table(world, reader, present, "foes")
    return reader.fighters(scenario.keys["foes"], "foes")


def _kit(kit: Pack, keys: dict[str, Any]) -> Pack:
    for name, count in keys.get("kit", {}).items():
        item = one_of("item of kit called", name, _KIT)
        kit = kit.add(item, read_value(name, text_of(count), Count) - kit.count(item))
    return kit
