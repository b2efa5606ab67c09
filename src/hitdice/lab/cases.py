"""The cases of a lab request, read and checked, with the solving left for later."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from hitdice.engine.answer import Answer
from hitdice.engine.solve_options import SolveOptions
from hitdice.errors import Refused
from hitdice.formats import rule_changes
from hitdice.formats.live_odds import fight_on_or_run
from hitdice.formats.scenario.building import BY_THE_BOOK, HOUSE_RULES, NeedsCampaign, stage
from hitdice.formats.scenario.file import HEALTH, Scenario, find_scenario
from hitdice.formats.variants import find_variant
from hitdice.forms.changes import Change, absolute, is_relative, read_change, spell_change
from hitdice.lab.request import SCENARIOS, LabRequest, form_of, kind_of
from hitdice.names import fold, look_up, one_of
from hitdice.rules.core import Field, Rules
from hitdice.rules.core.actions import book_of
from hitdice.rules.core.questions import Way
from hitdice.solvers.career.players import LEVELS_TO_GAIN, usual_goal
from hitdice.solvers.parallel_cases import Case
from hitdice.solvers.questions import questions
from hitdice.solvers.scenario import Career
from hitdice.solvers.studies import Axis

K = TypeVar("K")


class Prepared(NamedTuple):
    answer: Case
    title: tuple[str, ...]
    """In parts, so that a study can leave out those in which its cases differ."""
    unused: dict[Change, str]
    """For each change to a creature or a rule, why it has no effect here; empty if it has one."""
    system: str = ""
    """The health system or variant, if it bears on the answer."""
    way: Way = ""
    foes: tuple[tuple[str, int], ...] = ()
    """In a fight, each kind and its number, the commonest first. None, if they are on the table."""
    goal: int = 0
    """In a career, the level to reach, if none was given."""


def prepare(request: LabRequest, varied: Sequence[Change] = ()) -> Prepared:
    """`varied` are this case's own changes, which a comparison or a sweep shows as its label."""
    asked = questions().get(request.question)
    fields = asked.options if asked else form_of(request.question).fields
    options = {fold(name): field for name, field in fields.items()}
    args = {one_of("option", key, fields): text for key, text in request.args.items() if text}
    given, changes = [*args.items(), *request.changes], []
    for key, text in (*request.changes, *varied):
        if field := options.get(fold(key)):
            args[field.name] = _changed_option(field, args.get(field.name, ""), text)
        else:
            changes.append((key, text))
    hidden = {"scenario", *(fold(key) for key, text in varied if not is_relative(text))}
    if request.question in SCENARIOS:
        case = _scenario_case(request, args, changes)
        hidden.add(HEALTH)
    else:
        case = _question_case(request, args, changes)
        if request.mode == "odds":
            given = [*request.changes]  # The answer's own title has the options.
    told = ", ".join(spell_change(*each) for each in given if fold(each[0]) not in hidden)
    notes = [f"{key} has no effect. {why}" for (key, _), why in case.unused.items() if why]
    if request.mode == "odds" and asked:
        without = _without_each(replace(request, way=case.way), args, changes, case)
        case = case._replace(answer=partial(_noting_idle, without, case.answer))
    lead = told and f"Given: {told}."
    return case._replace(answer=partial(_leading, lead, partial(_noting, notes, case.answer)))


def _without_each(
    request: LabRequest, args: dict[str, str], changes: list[Change], case: Prepared
) -> dict[str, Case]:
    """The case without each setting, and each option that one system may use and another not."""
    asked, without = questions()[request.question], {}
    for each in (e for e in changes if case.unused.get(e) == ""):
        with suppress(Refused):  # Another change may need it.
            rest = [e for e in changes if e != each]
            without[each[0]] = _question_case(request, args, rest).answer
    for name, text in args.items() if asked.crosses_systems else ():
        field = asked.options[name]
        if not field.required and field.read(text) != field.default:
            others = {key: each for key, each in args.items() if key != name}
            without[name] = _question_case(request, others, changes).answer
    return without


def _changed_option(field: Field, typed: str, text: str) -> str:
    was = field.default
    if is_relative(text) and typed:
        was = field.read(typed)
    if field.kind not in ("number", "dice"):
        was = None
    elif was is None and not is_relative(text):
        was = 0  # So that `=+1` is refused here too.
    return str(absolute(field.name, text, was))


def _question_case(request: LabRequest, args: dict[str, str], changes: list[Change]) -> Prepared:
    question = replace(look_up("question", request.question, questions()), way=request.way)
    named = [text for key, text in changes if fold(key) == HEALTH]
    variant, notes = question.rules.variant, []
    if named:
        variant = find_variant(named[-1], paths=request.paths)
        notes = [BY_THE_BOOK] if request.its_rules and request.campaign else []
    elif request.its_rules and request.campaign:
        own, notes = request.campaign.house.own, [HOUSE_RULES]
        fits = question.fits(own.rules) and not any(question.unused(args, own.rules).values())
        variant = own if fits else replace(own, based_on=question.health)
    settings = [each for each in changes if fold(each[0]) != HEALTH]
    options = question.form.fields
    for key, text in settings:
        variant = rule_changes.with_change(variant, key, text, "option or setting", options)
    question.read(args, variant.rules)
    form, unused = question.form_for(args, variant.rules), question.unused(args, variant.rules)
    book = book_of(form.function)
    has_closer_form = question.own_options and question.is_own(variant.rules)
    if form is question.general and has_closer_form and request.mode == "odds":
        notes.append(
            f"This is the form that suits any system; with {question.own_options[0]}, "
            f"{question.health} has one of its own."
        )
    for each in settings:
        unused[each] = rule_changes.why_unused(each[0], variant, [variant.rules], book)
    system = variant.name if question.health or question.crosses_systems else ""
    return Prepared(
        partial(_noting, notes, partial(_asked, question.name, request.way, args, variant.rules)),
        (re.split(r"[,:.]", form.summary)[0] or question.name, system and f", under {system}"),
        unused,
        system,
        "own" if form is question.own else "general",
    )


def _scenario_case(request: LabRequest, args: dict[str, str], changes: list[Change]) -> Prepared:
    kind, encounter = kind_of(request.question), args.get("encounter", "")
    name = args.get("scenario", SCENARIOS[request.question].fields["scenario"].default)
    if request.scenario and "scenario" not in args:
        scenario = request.scenario
    elif name in request.built:
        scenario = request.built[name]
    elif name:
        scenario = find_scenario(name, paths=request.paths)
    else:
        folder = Path() if request.paths else None
        scenario = Scenario(folder=folder, title=encounter or "The foes at hand")
    if kind == "expedition" and scenario.kind != kind:
        raise Refused(
            f"{scenario.source or 'The scenario'} lists no encounters: "
            f"try fight in place of {request.question}."
        )
    if kind == "fight" and scenario.kind == "expedition":
        raise Refused(
            f"{scenario.source or 'The scenario'} lists encounters: "
            "try expedition in place of fight."
        )
    if "party" in args:
        changes = [("party", args["party"]), *changes]
    is_career = request.question == "career"
    staged = stage(scenario, changes, request.campaign, encounter, request.its_rules, is_career)
    if staged.is_under_way and request.mode == "odds":
        return Prepared(partial(fight_on_or_run, staged), staged.title, staged.unused)
    lead, goal = "", 0
    if is_career:
        told = SCENARIOS["career"].read(args)
        level = told["level"] or usual_goal(staged.setting.party)
        staged = staged.as_career(Career(level, told["delves"], told["treasure"]))
        goal = 0 if told["level"] else level
        if goal and request.mode in ("sweep", "solve"):
            lead = f"The level to reach is {LEVELS_TO_GAIN} above the party's best."
    kinds = Counter(each.sheet.kind for each in staged.setting.foes)
    are_on_table = scenario.foes is None and not encounter
    foes = () if are_on_table else tuple(kinds.most_common())
    case = partial(_leading, lead, staged.answer)
    return Prepared(case, staged.title, staged.unused, staged.system, foes=foes, goal=goal)


# These are functions, and not closures, so that a case can be sent to another process.
def _asked(
    question: str, way: Way, args: dict[str, str], rules: Rules, solving: SolveOptions
) -> Answer:
    return replace(questions()[question], way=way).ask(solving, args, rules)


def _noting(notes: Sequence[str], case: Case, solving: SolveOptions) -> Answer:
    return case(solving).noting(*notes)


def _noting_idle(without: Mapping[str, Case], case: Case, solving: SolveOptions) -> Answer:
    """With a note of each thing `without` which an exact answer is the same."""
    answer = case(solving)
    for key, other in without.items() if answer.method == "exact" else ():
        with suppress(Refused):  # Then it does make a difference.
            if other(solving).but(title=answer.title, notes=answer.notes) == answer:
                answer = answer.noting(f"{key} makes no difference to this answer.")
    return answer


def _leading(note: str, case: Case, solving: SolveOptions) -> Answer:
    """The note comes first, so that a chart's short caption has it."""
    answer = case(solving)
    return answer.but(notes=(note, *answer.notes)) if note else answer


def check_not_set(request: LabRequest, axis: Axis) -> None:
    """A value that the axis would overwrite must not be dropped in silence."""
    is_set = any(fold(key) == fold(axis.name) for key, _ in request.changes)
    if is_set and not all(map(is_relative, axis.values)):
        raise Refused(f"{axis.name} is both given a value and varied; leave one out.")


def in_one_way(request: LabRequest, varied: Iterable[Sequence[Change]]) -> LabRequest:
    """So that no case is asked in a question's own way, and another in its general one."""
    asked = questions().get(request.question)
    if request.way or not (asked and asked.crosses_systems):
        return request
    cases = [{fold(key): text for key, text in (*request.changes, *each)} for each in varied]
    given = {fold(key) for key, text in request.args.items() if text}.union(*cases)
    named = dict.fromkeys(each.get(HEALTH) for each in cases)
    every = [find_variant(each, paths=request.paths).rules for each in named if each]
    if None in named and request.its_rules and request.campaign:
        every.append(request.campaign.rules)
    options = [each for each in asked.form.fields if fold(each) in given]
    return replace(request, way=asked.way_for(options, every))


def cases_of(
    request: LabRequest, varied: Mapping[K, Sequence[Change]]
) -> tuple[str, dict[K, Case]]:
    """What they are all about, and each case. A change that matters in none is refused."""
    request, cases = in_one_way(request, varied.values()), {}
    for name, changes in varied.items():
        try:
            cases[name] = prepare(request, changes)
        except Refused as error:
            # A fault in the first case may well be in them all.
            if not cases or isinstance(error, NeedsCampaign):
                raise
            raise Refused(f"With {described(changes)}: {error}") from None
    goals = {each.goal for each in cases.values()} - {0}
    if len(goals) > 1 and request.mode == "compare":
        # Shares that reach different levels could not be set against one another.
        return cases_of(replace(request, args={**request.args, "level": str(max(goals))}), varied)
    if len({each.way for each in cases.values()}) > 1:
        asked = questions()[request.question]
        own = " and ".join(asked.own_options)
        raise Refused(
            f"Only {asked.health} takes {own}, which ask a closer question than the other cases "
            f"can answer. Leave them out, or have every case under {asked.health} take them."
        )
    if len({each.system for each in cases.values()}) > 1:
        for name, case in cases.items():
            if all(fold(key) != HEALTH for key, _ in varied[name]):
                told = partial(_leading, f"Under {case.system}.", case.answer)
                cases[name] = case._replace(answer=told)
    unused = [each for case in cases.values() for each in case.unused.items()]
    used = {change for change, why in unused if not why}
    for change, why in unused:
        if change not in used:
            raise Refused(f"{change[0]} would have no effect. {why}")
    who, *details = (
        parts[0] if len(set(parts)) == 1 else ""
        for parts in zip(*(each.title for each in cases.values()), strict=True)
    )
    who = who or request.args.get("encounter", "")
    who = who or Path(request.args.get("scenario") or request.question).stem.capitalize()
    return who + "".join(details), {name: each.answer for name, each in cases.items()}


def described(changes: Iterable[Change]) -> str:
    return ", ".join(
        text if fold(key) == HEALTH else spell_change(key, text) for key, text in changes
    )


def read_alternative(text: str) -> tuple[str, list[Change]]:
    labelled = re.match(r"([^=;]+):\s", text)
    parts = [each.strip() for each in text[labelled.end() if labelled else 0 :].split(";")]
    changes = [read_change(each) if "=" in each else (HEALTH, each) for each in parts if each]
    if not changes:
        raise Refused(f"{text!r} changes nothing; give a variant or KEY=VALUE.")
    return labelled[1].strip() if labelled else described(changes), changes
