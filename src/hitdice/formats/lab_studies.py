"""The lab's three calls on text as it was typed: `odds`, `compare` and `sweep`."""

import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import product
from math import prod

from msgspec.structs import replace

from hitdice.engine.answer import Answer
from hitdice.engine.solve_options import SolveOptions
from hitdice.errors import Refused
from hitdice.formats.lab_request import LabRequest, Prepared, described, form_of
from hitdice.formats.scenario.building import HEALTH
from hitdice.forms.changes import Change, read_change
from hitdice.lab import studies
from hitdice.lab.studies import Axis, Comparison, Sweep
from hitdice.names import fold
from hitdice.rules.core import DEFAULT_SYSTEM, systems

MOST_CASES = 12
MOST_POINTS = 2_500
_NUMBER = r"\d{1,9}(?:\.\d{1,6})?"
_RANGE = re.compile(rf"((?:^-)?{_NUMBER}) ?\.\. ?([-+]?{_NUMBER})(?::({_NUMBER}))?")


def odds(ask: LabRequest, solving: SolveOptions) -> Answer:
    return ask.prepared().answer(solving)


def compare(
    ask: LabRequest,
    solving: SolveOptions,
    healths: Sequence[str] = (),
    alternatives: Sequence[str] = (),
    show: Sequence[str] = (),
) -> Comparison:
    """The question under each of `healths`, as it is and with each alternative.

    An alternative is variants' names and changes with semicolons between, perhaps after a label:
    `no Medic: Mira.class=cleric`. With none and no `healths`, it is asked under every system.
    """
    if not (healths or alternatives):
        if not ask.is_scenario:
            raise Refused("Say what to compare it with: --with KEY=VALUE, or --with a variant.")
        healths = sorted(systems(), key=lambda name: name != DEFAULT_SYSTEM)
    if len(healths) == 1 and alternatives:
        ask, healths = replace(ask, changes=((HEALTH, healths[0]), *ask.changes)), ()
    others = dict(map(_alternative, alternatives))
    named = {
        ", ".join(filter(None, (health, label))) or "unchanged": [
            *([(HEALTH, health)] if health else []),
            *changes,
        ]
        for health in healths or [""]
        for label, changes in [("", []), *others.items()]
    }
    if not 2 <= len(named) <= MOST_CASES:
        raise Refused(f"A comparison has from 2 to {MOST_CASES} cases, not {len(named)}.")
    cases = {name: _case(ask, each) for name, each in named.items()}
    subject = next(iter(cases.values())).subject
    title = f"{subject}, under {len(named)} sets of rules"
    if others:
        title = f"{subject}: as it is, and with {' or '.join(others)}"
    return studies.compare(
        title, {name: each.answer for name, each in cases.items()}, solving, show
    )


def _alternative(text: str) -> tuple[str, list[Change]]:
    labelled = re.match(r"([^=;]+):\s", text)
    parts = [each.strip() for each in text[labelled.end() if labelled else 0 :].split(";")]
    changes = [read_change(each) if "=" in each else (HEALTH, each) for each in parts if each]
    if not changes:
        raise Refused(f"{text!r} changes nothing; give a variant or KEY=VALUE.")
    return labelled[1].strip() if labelled else described(changes), changes


def sweep(
    ask: LabRequest, solving: SolveOptions, over: Sequence[str] = (), show: Sequence[str] = ()
) -> Sweep:
    """The question at each value of one or two keys.

    An axis is `KEY=1..9`, `KEY=0..1:0.25` or `KEY=d4,d6`, or is written so in an option.
    """
    typed = [*map(read_change, over)]
    typed += [each for each in (*ask.args.items(), *ask.changes) if _is_axis(ask, *each)]
    axes = [Axis(key, _values(text)) for key, text in typed]
    if not 1 <= len(axes) <= 2 or not all(each.values for each in axes):
        raise Refused("A sweep has one or two axes, such as --over spend=0..6 or --spend 0..6.")
    if len({fold(each.name) for each in axes}) < len(axes):
        raise Refused(f"{axes[0].name} is swept twice.")
    if (size := prod(len(each.values) for each in axes)) > MOST_POINTS:
        raise Refused(f"A sweep has at most {MOST_POINTS:,} points, not {size:,}.")
    ask = replace(ask, changes=tuple(each for each in ask.changes if each not in typed))
    cases = {
        point: _case(ask, [(axis.name, at) for axis, at in zip(axes, point, strict=True)])
        for point in product(*(each.values for each in axes))
    }
    title = f"{next(iter(cases.values())).subject}, by {' and '.join(e.label for e in axes)}"
    return studies.sweep(
        title, axes, {at: each.answer for at, each in cases.items()}, solving, show
    )


def _is_axis(ask: LabRequest, key: str, text: str) -> bool:
    """Commas make a list of values, unless they could be part of one, as in `1,000`."""
    field = form_of(ask.question).fields.get(key)
    single = fold(key) == HEALTH or (field is not None and field.kind != "text")
    listed = single and re.search(r",(?!\d{3}\b)", text)
    return bool(listed or _RANGE.search(text))


def _case(ask: LabRequest, changes: Sequence[Change]) -> Prepared:
    try:
        return ask.prepared(changes)
    except Refused as error:
        if not changes or str(error).startswith("There is no") or _fails_anyway(ask, error):
            raise
        raise Refused(f"With {described(changes)}: {error}") from None


def _fails_anyway(ask: LabRequest, error: Refused) -> bool:
    try:
        ask.prepared(())
    except Refused as unchanged:
        return str(unchanged) == str(error)
    return False


def _values(text: str) -> tuple[str, ...]:
    """`1..3`, `2..8:2`, `1d6+0..2` or a list with commas between."""
    found = _RANGE.search(text)
    if not found:
        return tuple(dict.fromkeys(filter(None, map(str.strip, text.split(",")))))
    low, high, step = (Decimal(each or 1) for each in found.groups())
    if not step or high < low:
        raise Refused(f"{found[0]} is empty; write LOW..HIGH or LOW..HIGH:STEP.")
    if (count := int((high - low) / step) + 1) > MOST_POINTS:
        raise Refused(f"A sweep has at most {MOST_POINTS:,} points, not {count:,}.")
    before, after = text[: found.start()], text[found.end() :]
    return tuple(f"{before}{(low + step * n).normalize():f}{after}" for n in range(count))
