"""The controls of the lab's forms, from the questions' signatures and the scenario's keys."""

import shlex
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from msgspec import inspect
from msgspec.structs import replace

from hitdice.errors import Refused
from hitdice.formats.reference import settings_rows
from hitdice.formats.variants import Listed, find_variant, list_variants
from hitdice.forms.changes import Change
from hitdice.forms.words import read_words
from hitdice.lab.request import OPTIONS, SCENARIOS
from hitdice.rules.core import CHOICES, DEFAULT_SYSTEM, Among, Field, by_the_book, systems
from hitdice.rules.core.questions import Question
from hitdice.rules.core.trait import HOUSE_RULES
from hitdice.rules.fight.tactics import Tactics
from hitdice.solvers.scenario import MOST_DAYS, Plan

Given = Mapping[str, str]
LABELS = {
    "party.level": "Level",
    "level": "Level to reach",
    "party.spend": "Hit dice a blow",
    "party.dive": "Dive clear",
    "foes.count": "How many",
    "target": "The party strikes",
    "foes_target": "The foes strike",
    "surprise": "Surprised",
    "kit.supplies": "Supplies",
    "kit.rations": "Rations",
    "turn_back_dead": "Turn back at",
}
METHOD = (
    replace(OPTIONS["trials"], name="_trials", help="Blank is exact, where that can be done."),
    replace(OPTIONS["seed"], name="_seed", default=1),
)
_HELP = {
    "morale": "Foes check it, and may run.",
    "flee_below": "A share of full health, such as 25%.",
    "mercy": "Foes who win spare the fallen.",
    "width": "How many of each side are in melee; 0 is all.",
    "distance": "Opening rounds of missiles and spells only.",
    "heal_below": "Tend anyone under this share of full health.",
    "lunch": "The hurt take a short rest at midday.",
    "safe_nights": "The party sleeps in safety.",
    "rest_below": "Stay in camp while anyone is under this share.",
    "camp_days": "Turn back after more days of rest in a row.",
    "turn_back_dead": "So many dead.",
}
_HABITS = (
    Field(
        "party.spend",
        "text",
        "Under wounds: a number, or best.",
        among=Among(lambda rules: ("advised", "best", "0", "1", "2", "3")),
    ),
    Field("party.dive", "one-of", "Under ostravia.", options=("advised", "best", "yes", "no")),
)
_HOUSE_RULES = Field(
    "house_rules", "text", "With commas between, or none.", among=Among(lambda rules: HOUSE_RULES)
)
_SIDES = (Field("party.level", "number", least=0), Field("foes.count", "text"))
_DAYS = (
    Field("days", "number", least=1, most=MOST_DAYS),
    Field("fights_a_day", "dice", "A number or dice."),
)
_KIT = (Field("kit.supplies", "number", least=0), Field("kit.rations", "number", least=0))
_OF_CREATURES = (
    *("level", "count", "hd", "hp", "ac", "attack", "damage", "armour", "class"),
    *("powers", "spells"),
)


def _of_struct(kind: type) -> Iterator[Field]:
    """A blank leaves the scenario's own value, so a yes or no is a choice of three."""
    info = inspect.type_info(kind)
    assert isinstance(info, inspect.StructType)
    for each in info.fields:
        type_ = each.type.types[0] if isinstance(each.type, inspect.UnionType) else each.type
        name, help_ = each.name, _HELP.get(each.name, "")
        match type_:
            case inspect.LiteralType():
                yield Field(name, "one-of", help_, options=tuple(map(str, type_.values)))
            case inspect.BoolType():
                yield Field(name, "one-of", help_, options=("yes", "no"))
            case inspect.IntType():
                yield Field(name, "number", help_, least=type_.ge or 0)
            case _:
                yield Field(name, "text", help_)


def scenario_fields(question: str) -> dict[str, tuple[Field, ...]]:
    """In groups, as the form has them."""
    tactics = (*_of_struct(Tactics), _HOUSE_RULES, *_HABITS)
    groups = {"party": _SIDES[:1], "foes": _SIDES[1:], "Tactics": tactics}
    if question != "fight":
        days = (*career_fields(question).values(), *_DAYS)
        groups |= {"foes": days, "Rest and healing": (*_of_struct(Plan), *_KIT)}
    return groups


def career_fields(question: str) -> dict[str, Field]:
    """The question's own options, but for those that choose its sides."""
    fields = SCENARIOS[question].fields
    return {name: each for name, each in fields.items() if name not in SCENARIOS["fight"].fields}


def scenario_changes(question: str, given: Given) -> tuple[Change, ...]:
    names = (each.name for group in scenario_fields(question).values() for each in group)
    changed = (name for name in names if name not in career_fields(question))
    return tuple((name, given[name].strip()) for name in changed if given.get(name, "").strip())


def variants_for(question: Question | None) -> list[Listed]:
    """The rules that a question can be asked under; with none, those for a fight."""
    usable = sorted(
        (e for e in list_variants() if e.usable), key=lambda e: e.name != DEFAULT_SYSTEM
    )
    return [
        each
        for each in usable
        if not question or question.fits(find_variant(each.name, paths=False).rules)
    ]


class Key(NamedTuple):
    """Something that can be changed, compared or swept."""

    name: str
    about: str


def keys_for(name: str, question: Question | None) -> list[Key]:
    if question:
        keys = [Key(e.name, e.help) for e in question.form.fields.values()]
    else:
        keys = [Key(e.name, e.help) for group in scenario_fields(name).values() for e in group]
        keys += [Key(f"{side}.{e}", "") for side in ("party", "foes") for e in _OF_CREATURES]
        keys += [Key(f"party.{each}", CHOICES[each].description) for each in CHOICES]
    keys.append(Key("health", "A health system or variant."))
    for section, rows in settings_rows(by_the_book(DEFAULT_SYSTEM)).items():
        if not question or section not in systems() or question.fits(by_the_book(section)):
            short = ((key.strip('"'), text) for key, text in rows.items() if len(text) < 24)
            keys += [Key(key, f"By the book: {text}") for key, text in short]
    return [*{each.name: each for each in keys}.values()]


def example(question: Question) -> dict[str, str]:
    """The options of a question's example, or none if a GM's own has a slip in it."""
    with suppress(Refused, ValueError):
        return read_words(shlex.split(question.example), question.form.fields, {}, question.name)
    return {}


def first_axis(question: Question | None, given: Given) -> dict[str, str]:
    """A sweep to start from: a few values of the first number, around the one that is given."""
    if not question:
        return {"_over1": "party.level", "_over1_to": "1..6"}
    numbers = [each for each in question.form.fields.values() if each.kind == "number"]
    for field in sorted(numbers, key=lambda each: each.name not in given):
        now = given.get(field.name, "").strip() or str(field.default or 0)
        low = max(field.least, 0, int(now) - 3 if now.isdecimal() and len(now) < 10 else 0)
        return {"_over1": field.name, "_over1_to": f"{low}..{min(low + 6, field.most)}"}
    return {}
