"""Answering a lab request: one case, several side by side, or a sweep."""

import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from itertools import product
from math import prod
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from hitdice.engine.answer import Answer
from hitdice.engine.solve_options import Progress, SolveOptions, no_progress
from hitdice.errors import Refused
from hitdice.formats.lab_cases import prepare
from hitdice.formats.lab_request import SCENARIOS, LabRequest, form_of, listed
from hitdice.formats.scenario.building import NeedsCampaign
from hitdice.formats.scenario.file import HEALTH
from hitdice.forms.changes import Change, is_relative, read_change, spell_change
from hitdice.lab import studies
from hitdice.lab.parallel_cases import Case
from hitdice.lab.studies import Axis, Comparison, Sweep
from hitdice.names import fold
from hitdice.rules.core import DEFAULT_SYSTEM, systems

K = TypeVar("K")
MOST_CASES = 12
MOST_POINTS = 2_500
_NUMBER = r"\d{1,9}(?:\.\d{1,6})?"
_RANGE = re.compile(rf"((?:^-)?{_NUMBER}) ?\.\. ?([-+]?{_NUMBER})(?::({_NUMBER}))?")


def answer(request: LabRequest, progress: Progress = no_progress) -> Answer | Comparison | Sweep:
    """Every case is read and checked before any is solved."""
    solving = SolveOptions(
        fractions=request.fractions, trials=request.trials, seed=request.seed, progress=progress
    )
    is_fixed = request.mode != "compare" or (request.alternatives and "," not in request.health)
    if request.health and is_fixed:
        request = replace(request, health="", changes=((HEALTH, request.health), *request.changes))
    result: Answer | Comparison | Sweep
    if request.mode == "compare":
        result = _compare(request, solving)
    elif request.mode == "sweep":
        result = _sweep(request, solving)
    else:
        _, cases = _cases(request, {"": []})
        result = cases[""](solving)
    return replace(result, title=request.title or result.title)


def _cases(request: LabRequest, varied: Mapping[K, Sequence[Change]]) -> tuple[str, dict[K, Case]]:
    """What they are all about, and each case. A change that matters in none is refused."""
    cases = {}
    for name, changes in varied.items():
        try:
            cases[name] = prepare(request, changes)
        except Refused as error:
            # A fault in the first case may well be in them all.
            if not cases or isinstance(error, NeedsCampaign):
                raise
            raise Refused(f"With {_described(changes)}: {error}") from None
    unused = [each for case in cases.values() for each in case.unused.items()]
    used = {change for change, why in unused if not why}
    for change, why in unused:
        if change not in used:
            raise Refused(f"{change[0]} would have no effect. {why}")
    who, *details = (
        parts[0] if len(set(parts)) == 1 else ""
        for parts in zip(*(each.title for each in cases.values()), strict=True)
    )
    who = who or Path(request.args.get("scenario") or request.question).stem.capitalize()
    return who + "".join(details), {name: each.answer for name, each in cases.items()}


def _described(changes: Iterable[Change]) -> str:
    return ", ".join(
        text if fold(key) == HEALTH else spell_change(key, text) for key, text in changes
    )


def _compare(request: LabRequest, solving: SolveOptions) -> Comparison:
    """Under each health system named, as it is and with each alternative; or else under all."""
    healths, others = listed(request.health), dict(map(_alternative, request.alternatives))
    if not (healths or others):
        if request.question not in SCENARIOS:
            raise Refused("Say what to compare it with: --with KEY=VALUE, or --with a variant.")
        healths = tuple(sorted(systems(), key=lambda name: name != DEFAULT_SYSTEM))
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
    subject, cases = _cases(request, named)
    title = f"{subject}, under {len(named)} sets of rules"
    if others:
        title = f"{subject}: as it is, and with {' or '.join(others)}"
    return studies.compare(title, cases, solving, listed(request.show))


def _alternative(text: str) -> tuple[str, list[Change]]:
    labelled = re.match(r"([^=;]+):\s", text)
    parts = [each.strip() for each in text[labelled.end() if labelled else 0 :].split(";")]
    changes = [read_change(each) if "=" in each else (HEALTH, each) for each in parts if each]
    if not changes:
        raise Refused(f"{text!r} changes nothing; give a variant or KEY=VALUE.")
    return labelled[1].strip() if labelled else _described(changes), changes


def _sweep(request: LabRequest, solving: SolveOptions) -> Sweep:
    """At each value of one or two keys. An axis may also be written in an option or a change."""
    axes = [Axis(key, _values(text)) for key, text in request.axes]
    for key, text in request.args.items():
        if _is_axis(request, key, text):
            # In an option, as in `--modifier -1,+1`, a plus sign can mean only one thing.
            axes.append(Axis(key, tuple(each.removeprefix("+") for each in _values(text))))
    swept = [each for each in request.changes if _is_axis(request, *each)]
    axes += [Axis(key, _values(text)) for key, text in swept]
    if not 1 <= len(axes) <= 2 or not all(each.values for each in axes):
        raise Refused("A sweep has one or two axes, such as --over spend=0..6 or --spend 0..6.")
    if len({fold(each.name) for each in axes}) < len(axes):
        raise Refused(f"{axes[0].name} is swept twice.")
    if (size := prod(len(each.values) for each in axes)) > MOST_POINTS:
        raise Refused(f"A sweep has at most {MOST_POINTS:,} points, not {size:,}.")
    request = replace(request, changes=tuple(e for e in request.changes if e not in swept))
    points = {
        point: [(axis.name, at) for axis, at in zip(axes, point, strict=True)]
        for point in product(*(each.values for each in axes))
    }
    subject, cases = _cases(request, points)
    title = f"{subject}, by {' and '.join(each.label for each in axes)}"
    return studies.sweep(title, axes, cases, solving, listed(request.show))


def _is_axis(request: LabRequest, key: str, text: str) -> bool:
    """Commas make a list of values, unless they could be part of one, as in `1,000`."""
    field = form_of(request.question).fields.get(key)
    single = fold(key) == HEALTH or (field is not None and field.kind != "text")
    is_list = single and len(listed(text)) > 1 and re.search(r",(?!\d{3}\b)", text)
    return bool(is_list or _RANGE.search(text))


def _values(text: str) -> tuple[str, ...]:
    """`1..3`, `2..8:2`, `1d6+0..2` or a list with commas between. After `+=`, each is a change."""
    if is_relative(text):
        return tuple(text[:2] + each for each in _values(text[2:].strip()))
    found = _RANGE.search(text)
    if not found:
        return tuple(dict.fromkeys(listed(text)))
    low, high, step = (Decimal(each or 1) for each in found.groups())
    if not step or high < low:
        raise Refused(f"{found[0]} is empty; write LOW..HIGH or LOW..HIGH:STEP.")
    if (count := int((high - low) / step) + 1) > MOST_POINTS:
        raise Refused(f"A sweep has at most {MOST_POINTS:,} points, not {count:,}.")
    before, after = text[: found.start()], text[found.end() :]
    return tuple(f"{before}{(low + step * n).normalize():f}{after}" for n in range(count))
