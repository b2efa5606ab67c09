"""Every setting reaches the rulebooks' texts and briefs, unless it is listed as not mentioned."""

from fnmatch import fnmatch

import msgspec
import pytest

from hitdice.errors import Refused
from hitdice.rulebooks import modules_named
from hitdice.rules.core import Variant, by_the_book, settings_of
from hitdice.rules.core.settings import SECTIONS

NOT_IN_TEXT = """
common: monsters coins classes.*.fighting
table: weapons.*.missile weapon_names other_missiles
olog: medic.weapon
dungeon: lights.*.uses
town: prices.*.weapon prices.*.oversized
ostravia: wound_effects.*.does
spellcasting: spell_list.sleep.most spell_list.bless.most
wounds: grades.3.penalty grades.3.days grades.3.scars
"""
NOT_IN_BRIEF = f"""{NOT_IN_TEXT}
common: day_starts_hour night_hours short_rest_hours score_dice highest_score lowerable
common: lowest_lowered points_per_raise classes hit_dice last_hit_die_level least_damage
common: monster_hit_die half_hit_die monster_attack level_zero_attack morale_passes
table: weapons other_weapon monster_saves coins_per_item units_per_item reach ammunition
fight: *
table: weightless
dungeon: closing_feet
town: totals two_primes monster_xp* xp_past_last_row starting_gp prices kits rations_a_day wage
town: retainer_*
spellcasting: casters *_slots sleep_* held_* web_* levels_* shield_* blessing protection
spellcasting: spell_list.*.does spell_list.*.aim spell_list.*.most spell_list.*.urgency
spellcasting: spell_list.*.damage spell_list.*.save spell_list.*.condition spell_list.*.helpless
spellcasting: spell_list.*.*lasts spell_list.*.turns_a_level spell_list.*.persons spell_list.*.tags
magic: casters scrolls_from_level spell_names shown_names
manoeuvre: manoeuvres
normal_human: unsettled_turns average_scores
olog: critical attack speed slots per_slot satchel_holds prices_sp hp_die hp_plus hp_cap virtues
olog: dismemberment.part_die dismemberment.parts first_aid.advised_strain surgery.*fee*
olog: surgery.strain_awake surgery.*_prosthetic_gp surgery.leg_penalty surgery.arm_penalty
olog: medic.patch_up medic.surgeon medic.gentle_* medic.anatomist medic.bedside_* medic.virtues
olog: medic.second_opinion medic.kit medic.uses_supplies_from medic.smaller_dice
olog: medic.wider_critical medic.revival_strain
ostravia: lethal nonlethal fighting_bonus monster_lethal *_refill *_turns *_days daze_points
ostravia: ac_per_soak diving dive_damage disengage_target waking_target lowest_int heavy_*
ostravia: fever_target passes_to_cure failures_to_kill spells
parley: tactics tactic_welcome
rested: reroll_again upkeep_days bad_day_hours
wounds: other_weapon supplies_used heavy_load score_loss score_loss_dice lowest_score advised_risk
wounds: regenerated_slots
"""
# Settings that are shown only in place of another, once this is changed.
SHOWN_WITH = {
    "table.side_initiative_die": {"initiative": "side"},
    "parley.printed_drift": {"as_printed": True},
}
NEVER_ALONE = ("wounds.grades.0.state", "wounds.grades.3.state")
WORDS = ("3d7", "5-in-7", "str", "dex", "B", "D", "basic", "advanced", "side", "first", "original")
WORDS += ("piercing", "cutting", "down", "standing", "kills", "wounds", "save", "bow", "other")
WORDS += ("club", "Acumen", "Tenacity", "crits", "arcane", "divine", "dismiss", "self", "allies")
WORDS += ("5turns", "blast")


def changes(value, path=()):
    """For each single value within a setting: its path, and the whole with only that changed."""
    if isinstance(value, dict | list) and value:
        for key in value if isinstance(value, dict) else range(len(value)):
            for inner, others in changes(value[key], (*path, str(key))):
                yield inner, [replaced(value, key, each) for each in others]
    elif isinstance(value, bool):
        yield path, [not value]
    elif isinstance(value, float):
        yield path, [value + 0.125]
    elif isinstance(value, int):
        yield path, [value + 1, value - 1]
    elif value == {}:
        yield path, [{"venom": "poison"}]
    else:
        others = [[each] for each in (*WORDS, 5)] if value == [] else [*WORDS, 5, True]
        yield path, [each for each in others if each != value]


def replaced(whole, key, value):
    copy = whole.copy()
    copy[key] = value
    return copy


def written(part, changed):
    rules = Variant("mine", "classic", msgspec.json.encode(changed).decode()).rules
    return [getattr(each, part)(rules) for each in modules_named("reference").values()]


def holds(section, settings):
    try:
        return msgspec.convert(settings, SECTIONS[section], str_keys=True)
    except (Refused, msgspec.ValidationError):
        return None


def mentions(part):
    """For each single value in the settings, whether changing it changes a rulebook's words."""
    book = msgspec.json.decode(msgspec.json.encode(settings_of(by_the_book("classic"))))
    for section, settings in book.items():
        if not SECTIONS[section].__module__.startswith("hitdice."):
            continue
        for key, value in settings.items():
            base = SHOWN_WITH.get(f"{section}.{key}", {})
            before = written(part, {section: base})
            for path, others in changes(value, (section, key)):
                other = next((e for e in others if holds(section, settings | {key: e})), None)
                if other is None:
                    assert ".".join(path) in NEVER_ALONE
                else:
                    yield ".".join(path), written(part, {section: base | {key: other}}) != before


@pytest.mark.parametrize("part", ["text", "brief"])
def test_a_changed_setting_changes_the_words(part):
    lines = [line.split() for line in (NOT_IN_TEXT if part == "text" else NOT_IN_BRIEF).split("\n")]
    listed = [f"{line[0].rstrip(':')}.{key}.*" for line in lines for key in line[1:]]
    wrong = [
        f"{path} is {'listed, but shown' if shown else 'not shown'}"
        for path, shown in mentions(part)
        if shown == any(fnmatch(f"{path}.", each) for each in listed)
    ]
    assert wrong == []


@pytest.mark.parametrize(
    ("part", "changed", "words"),
    [
        ("brief", {"wounds": {"stabilise_turns": 3}}, "supplies, 3 turns and an Int check"),
        ("text", {"common": {"armour": {"none": 9}}}, "of AC over 9."),
        ("text", {"parley": {"drift": {"1": -1, "8": 1}}}, "we start it at 8"),
        ("text", {"traits": {"powers": {"drain": "save=no"}}}, "`levels` 1, `save` no"),
        ("text", {"spellcasting": {"protection": 3}}, "attacks on the caster at −3"),
        ("brief", {"table": {"initiative": "side"}}, "1d6 for each side, every round"),
    ],
)
def test_a_number_that_is_stated_in_passing_follows_its_setting(part, changed, words):
    assert words in "".join(written(part, changed))
