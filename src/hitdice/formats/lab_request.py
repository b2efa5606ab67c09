"""A lab question as it was typed, and reading it into something that can be answered."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from hitdice.engine.answer import Answer
from hitdice.engine.solve_options import SolveOptions
from hitdice.errors import Refused
from hitdice.formats.scenario.building import AT_THE_TABLE, HEALTH, HOUSE_RULES
from hitdice.formats.variants import find_variant
from hitdice.forms.changes import Change
from hitdice.lab.parallel_cases import Case
from hitdice.lab.questions import questions
from hitdice.names import fold, look_up, unknown
from hitdice.rules.core import Form, Rules, Variant, World
from hitdice.rules.core.questions import Question
from hitdice.rules.core.variants import with_setting


class Prepared(NamedTuple):
    subject: str
    """What it is about, to head a comparison or a sweep."""
    answer: Case
    particulars: Mapping[str, str] = {}
    """Words to follow the subject, by the key that would change them."""


class LabRequest(Struct, frozen=True):
    question: str
    args: Mapping[str, str] = {}
    changes: tuple[Change, ...] = ()
    """Each to `health`, an option, a scenario's key, a creature (`Guard.hp`) or a rule setting."""
    text: str = ""
    """A scenario's TOML, in place of its name."""
    campaign: Callable[[], World] | None = None
    paths: bool = True
    """Whether a name may be a path. A server says no."""
    its_rules: bool = False
    """Where no health system is named, the campaign's house rules take the book's place."""

    @property
    def is_scenario(self) -> bool:
        return fold(self.question) in SCENARIOS

    def prepared(self, varied: Sequence[Change] | None = None) -> Prepared:
        """Read and check everything, and leave the solving for later.

        For one case among several, `varied` are its own changes, which the caller shows.
        """
        form, alone, varied = form_of(self.question), varied is None, varied or ()
        options = {fold(name): name for name in form.fields}
        every = (*self.changes, *varied)
        args = {look_up("option", k, form.fields).name: text for k, text in self.args.items()}
        args |= {options[fold(key)]: text for key, text in every if fold(key) in options}
        ask = replace(self, changes=tuple(e for e in every if fold(e[0]) not in options))
        moving = {fold(key) for key, _ in varied}
        fixed = [each for each in self.changes if fold(each[0]) not in (*moving, *options)]
        if self.is_scenario:
            subject, answer, particulars = form.function(
                ask, **{key: text for key, text in args.items() if text.strip()}
            )
            subject += "".join(text for key, text in particulars.items() if key not in moving)
            fixed = [each for each in fixed if fold(each[0]) != HEALTH]
        else:
            question = look_up("question", self.question, questions())
            subject, answer, _ = ask._registered(question, args)
        given = [(k, v) for k, v in args.items() if fold(k) not in (*moving, "scenario") and v]
        shown = [*(given if self.is_scenario or not alone else ()), *fixed]
        told = ", ".join(f"{key}={text}" for key, text in shown)
        return Prepared(subject, partial(_noting, told and f"Given: {told}.", answer))

    def _registered(self, question: Question, args: dict[str, str]) -> Prepared:
        rules = self._rules(question)
        question.read(args, rules)
        subject = re.split(r"[,:.]", question.form.summary)[0] or question.name
        note = (
            HOUSE_RULES
            if self.its_rules and HEALTH not in (fold(k) for k, _ in self.changes)
            else ""
        )
        return Prepared(
            subject, partial(_noting, note, partial(_asked, question.name, args, rules))
        )

    def _rules(self, question: Question) -> Rules:
        named = [text for key, text in self.changes if fold(key) == HEALTH]
        variant = find_variant(named[-1], paths=self.paths) if named else self._usual(question)
        for key, text in (each for each in self.changes if fold(each[0]) != HEALTH):
            try:
                variant = with_setting(variant, key, text)
            except Refused as error:
                # A key that is no setting may be a slip for one of the question's options.
                other = unknown("option or setting", key, question.form.fields)
                likelier = "did you mean" in str(other) or "did you mean" not in str(error)
                is_unknown = str(error).startswith("There is no setting '")
                raise (other if is_unknown and likelier else error) from None
        return variant.rules

    def _usual(self, question: Question) -> Variant:
        if not (self.its_rules and self.campaign):
            return question.rules.variant
        own = self.campaign().house.own
        return own if question.fits(own.rules) else replace(own, based_on=question.health)

    def _staged(self, kind: str, name: str, party: str, encounter: str = "") -> Prepared:
        from hitdice.formats.scenario.building import stage
        from hitdice.formats.scenario.file import Scenario, find_scenario, parse_scenario

        folder = Path() if self.paths else None
        if self.text.strip():
            scenario = parse_scenario(self.text, folder=folder)
        elif name:
            scenario = find_scenario(name, paths=self.paths)
        else:
            scenario = Scenario(AT_THE_TABLE, {"title": encounter or "The foes at hand"}, folder)
        if (scenario.kind == "expedition") != (kind == "expedition"):
            other = (
                "no encounters: try fight" if kind == "expedition" else "encounters: try expedition"
            )
            raise Refused(f"{scenario.source} lists {other} in place of {kind}.")
        changes = [*([("party", party)] if party else []), *self.changes]
        staged = stage(scenario, changes, self.campaign, encounter, self.its_rules)
        return Prepared(staged.title, staged.answer, staged.particulars)


# These two are functions, and not closures, so that a case can be sent to another process.
def _asked(question: str, args: dict[str, str], rules: Rules, solving: SolveOptions) -> Answer:
    return questions()[question].ask(solving, args, rules)


def _noting(note: str, case: Case, solving: SolveOptions) -> Answer:
    return case(solving).noting(note)


def fight(ask: LabRequest, scenario: str = "", *, party: str = "", encounter: str = "") -> Prepared:
    """Who holds the field, and at what cost.

    With no scenario, it is the campaign's party against the foes on the table.

    scenario: A file, or the name of a ready-made one.
    party: Another party: a file, the name of a ready-made one, or campaign.
    encounter: One of the campaign's saved encounters, as the foes.
    """
    return ask._staged("fight", scenario, party, encounter)


def expedition(ask: LabRequest, scenario: str = "warren", *, party: str = "") -> Prepared:
    """How a party fares over days of fights, rests and healing.

    scenario: A file, or the name of a ready-made dungeon.
    party: Another party: a file, the name of a ready-made one, or campaign.
    """
    return ask._staged("expedition", scenario, party)


SCENARIOS = {"fight": Form(fight), "expedition": Form(expedition)}


def forms() -> dict[str, Form]:
    """The options of every question, by its name."""
    return {name: each.form for name, each in questions().items()} | SCENARIOS


def form_of(question: str) -> Form:
    return SCENARIOS.get(fold(question)) or look_up("question", question, forms())


def question_for(scenario: str, *, paths: bool = True) -> str:
    """`fight` or `expedition`, whichever a scenario is."""
    from hitdice.formats.scenario.file import find_scenario

    return "expedition" if find_scenario(scenario, paths=paths).kind == "expedition" else "fight"


def described(changes: Iterable[Change]) -> str:
    return ", ".join(text if fold(key) == HEALTH else f"{key}={text}" for key, text in changes)
