"""What a lab address asks for. Its own options begin with `_`, as no question's can."""

from itertools import starmap
from typing import Literal

from msgspec.structs import replace

from hitdice.errors import Refused
from hitdice.formats.results import View
from hitdice.forms.changes import Change, read_change, spell_change
from hitdice.lab.axes import is_list
from hitdice.lab.request import MODES, OPTIONS, LabRequest, listed
from hitdice.names import look_up
from hitdice.web.lab.address import Address
from hitdice.web.lab.fields import Given
from hitdice.web.lab.sides import Worlds, scenario_request
from hitdice.web.lab.worker_tasks import Look

ROWS = {"_set": 6, "_with": 4, "_over": 2, "_for": 1, "_until": 1, "_match": 1}
"""Lists of changes, as `_set1=KEY&_set1_to=VALUE`, and the rows that each has."""
_RUNNING: dict[str, Literal["at least", "at most"]] = {"at-least": "at least", "at-most": "at most"}


def read_request(at: Address, campaigns: Worlds) -> tuple[LabRequest, Look]:
    """The measures and the title go in the look, so that changing them needs no new answer."""
    given = at.given
    if at.question:
        request = LabRequest(at.name, {k: text for k, text in given.items() if k[:1] != "_"})
    else:
        request = scenario_request(at.name, given, campaigns)
    request = request.with_options({name: given.get(f"_{name}", "").strip() for name in OPTIONS})
    alternatives = _rows("_with", given) if at.mode == "compare" else ()
    axes = _rows("_over", given) if at.mode == "sweep" else ()
    if at.mode == "solve":
        axes = _rows("_for", given)
        until, match = (
            ";".join(starmap(spell_change, _rows(e, given))) for e in ("_until", "_match")
        )
        request = replace(request, until=until, match=match)
        if not (until or match or at.name in ("fight", "expedition")):
            raise Refused("Give a target, or a change to match.")
        if not (axes or at.name == "fight"):
            raise Refused("Say what to vary, and over which values.")
    if at.mode == "sweep" and not axes:
        raise Refused("Say what to sweep, and over which values.")
    several = any(map(is_list, request.args.values())) or len(listed(request.health)) > 1
    rolls = "put commas between several rolls, " if "roll" in request.args else ""
    if at.mode == "compare" and not (alternatives or several):
        raise Refused(f"Tick two or more sets of rules, {rolls}or give a change to try.")
    if request.fractions and request.trials:
        raise Refused("A simulation has no exact fractions; empty Trials, or untick fractions.")
    way = given.get("_running")
    view = View(look_up("way to add up", way, _RUNNING) if way else "", request.fractions)
    look = Look(view, listed(request.show), request.title)
    request = replace(
        request,
        mode=MODES[at.mode],
        changes=(*request.changes, *_rows("_set", given)),
        alternatives=tuple(spell_change(*each) for each in alternatives),
        axes=axes,
        show="",
        title="",
        paths=False,
    )
    return request, look


def _rows(name: str, given: Given) -> tuple[Change, ...]:
    changes = []
    for row in range(1, ROWS[name] + 1):
        key, text = (given.get(f"{name}{row}{end}", "").strip() for end in ("", "_to"))
        if bool(key) != bool(text):
            raise Refused(f"Give {key} a value." if key else f"Say what is to be {text}.")
        if key:
            changes.append(read_change(spell_change(key, text)))
    return tuple(changes)
