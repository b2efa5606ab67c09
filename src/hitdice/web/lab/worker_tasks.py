"""What a worker is asked to do. A result stays pickled in the server, however large it is."""

import pickle
from importlib import import_module
from typing import NamedTuple

from msgspec.structs import replace

from hitdice.engine.answer import Answer, Figure, ResultTable
from hitdice.engine.solve_options import Progress
from hitdice.formats import results
from hitdice.formats.results.figures import is_number, words
from hitdice.lab.answering import answer
from hitdice.lab.request import LabRequest
from hitdice.solvers.studies import Solution, Sweep
from hitdice.web.lab.request import Look
from hitdice.web.pages import render

_SHORT = 9


class Solved(NamedTuple):
    pickled: bytes
    warning: str
    title: str
    tables: str
    """As HTML."""
    lists: str
    """Long tables, which say less at a glance than the chart, and so follow it."""
    notes: tuple[str, ...]
    measures: tuple[str, ...]
    """Those of a comparison or a sweep, shown or not."""


def solve(request: LabRequest, look: Look, pickled: bytes | None, progress: Progress) -> Solved:
    """With `pickled`, the answer is known already, and is only to be shown another way."""
    pickled = pickled or pickle.dumps(answer(request, progress))
    whole = pickle.loads(pickled)
    told = results.report(_narrowed(whole, look), look.view)
    is_sweep = isinstance(whole, Sweep)
    long = [
        each
        for at, each in enumerate(told.tables)
        if len(each.rows) > _SHORT and (each.bars or (at and not is_sweep))
    ]
    tables, lists = _html([each for each in told.tables if each not in long]), _html(long)
    measures = () if isinstance(whole, Answer) else whole.measures
    return Solved(pickled, told.warning, told.title, tables, lists, told.notes, measures)


def _html(tables: list[ResultTable]) -> str:
    aligned = [(each, _columns_of_numbers(each)) for each in tables]
    return str(render("lab/tables.html", tables=aligned, words=words))


def _narrowed(result: results.Result, look: Look) -> results.Result:
    result = replace(result, title=look.title or result.title)
    if isinstance(result, Answer | Solution):
        return result
    shown = tuple(each for each in result.measures if each in look.show)
    return replace(result, measures=shown or result.measures, chosen=bool(shown))


def _columns_of_numbers(table: ResultTable) -> list[bool]:
    columns = zip(*table.rows, strict=True)
    return [all(is_number(words(cell)) for cell in each) for each in columns]


def draw(pickled: bytes, look: Look, width: int, progress: Progress) -> list[str]:
    from hitdice.web.lab.chart_panels import panels

    return panels(_narrowed(pickle.loads(pickled), look), look.view, width)


def write(pickled: bytes, look: Look, kind: results.Kind, progress: Progress) -> bytes:
    return results.render(_narrowed(pickle.loads(pickled), look), kind, look.view)


def ready_to_solve(progress: Progress) -> None:
    import_module("hitdice.solvers.career.odds")
    _html([])


def ready_to_draw(progress: Progress) -> None:
    from hitdice.web.lab.chart_panels import panels

    panels(Answer(title="", outcomes={"yes": Figure(1, chance=True)}), results.View(), 400)
