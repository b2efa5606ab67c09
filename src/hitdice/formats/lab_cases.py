"""One case of a lab request, read and checked, with the solving left for later."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from hitdice.engine.answer import Answer
from hitdice.engine.solve_options import SolveOptions
from hitdice.errors import Refused
from hitdice.formats import rule_changes
from hitdice.formats.lab_request import SCENARIOS, LabRequest, form_of
from hitdice.formats.live_odds import fight_on_or_run
from hitdice.formats.scenario.building import HOUSE_RULES, stage
from hitdice.formats.scenario.file import HEALTH, Scenario, find_scenario
from hitdice.formats.variants import find_variant
from hitdice.forms.changes import Change, absolute, is_relative, spell_change
from hitdice.lab.parallel_cases import Case
from hitdice.lab.questions import questions
from hitdice.names import fold, look_up, one_of
from hitdice.rules.core import Field, Rules
from hitdice.rules.core.actions import book_of


class Prepared(NamedTuple):
    answer: Case
    title: tuple[str, ...]
    """In parts, so that a study can leave out those in which its cases differ."""
    unused: dict[Change, str]
    """For each change to a creature or a rule, why it has no effect here; empty if it has one."""


def prepare(request: LabRequest, varied: Sequence[Change] = ()) -> Prepared:
    """`varied` are this case's own changes, which a comparison or a sweep shows as its label."""
    fields = form_of(request.question).fields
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
    notes.append(told and f"Given: {told}.")
    return case._replace(answer=partial(_noting, notes, case.answer))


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
    question = look_up("question", request.question, questions())
    named = [text for key, text in changes if fold(key) == HEALTH]
    variant, notes = question.rules.variant, []
    if named:
        variant = find_variant(named[-1], paths=request.paths)
    elif request.its_rules and request.campaign:
        own, notes = request.campaign.house.own, [HOUSE_RULES]
        variant = own if question.fits(own.rules) else replace(own, based_on=question.health)
    settings = [each for each in changes if fold(each[0]) != HEALTH]
    options = question.form.fields
    for key, text in settings:
        variant = rule_changes.with_change(variant, key, text, "option or setting", options)
    question.read(args, variant.rules)
    book = book_of(question.form.function)
    return Prepared(
        partial(_noting, notes, partial(_asked, question.name, args, variant.rules)),
        (re.split(r"[,:.]", question.form.summary)[0] or question.name,),
        {e: rule_changes.why_unused(e[0], variant, [variant.rules], book) for e in settings},
    )


def _scenario_case(request: LabRequest, args: dict[str, str], changes: list[Change]) -> Prepared:
    kind, encounter = request.question, args.get("encounter", "")
    name = args.get("scenario", SCENARIOS[kind].fields["scenario"].default)
    if request.scenario:
        scenario = request.scenario
    elif name:
        scenario = find_scenario(name, paths=request.paths)
    else:
        folder = Path() if request.paths else None
        scenario = Scenario(folder=folder, title=encounter or "The foes at hand")
    if kind == "expedition" and scenario.kind != kind:
        raise Refused(f"{scenario.source} lists no encounters: try fight in place of expedition.")
    if kind == "fight" and scenario.kind == "expedition":
        raise Refused(f"{scenario.source} lists encounters: try expedition in place of fight.")
    if "party" in args:
        changes = [("party", args["party"]), *changes]
    staged = stage(scenario, changes, request.campaign, encounter, request.its_rules)
    if staged.is_under_way and request.mode == "odds":
        return Prepared(partial(fight_on_or_run, staged), staged.title, staged.unused)
    return Prepared(staged.answer, staged.title, staged.unused)


# These two are functions, and not closures, so that a case can be sent to another process.
def _asked(question: str, args: dict[str, str], rules: Rules, solving: SolveOptions) -> Answer:
    return questions()[question].ask(solving, args, rules)


def _noting(notes: Sequence[str], case: Case, solving: SolveOptions) -> Answer:
    return case(solving).noting(*notes)
