"""A report as Markdown."""

from hitdice.engine.answer import ResultTable
from hitdice.formats.results.figures import is_number, words
from hitdice.formats.results.report import Report
from hitdice.formats.text import unmarked as plain


def as_markdown(report: Report) -> str:
    parts = [f"**{plain(report.warning)}**"] if report.warning else []
    parts.append(f"## {plain(report.title)}")
    for table in report.tables:
        parts += ([f"### {plain(table.title)}"] if table.title else []) + [result_table(table)]
    parts.append("\n".join(f"- {plain(note)}" for note in report.notes))
    return "\n\n".join(parts) + "\n"


def result_table(table: ResultTable) -> str:
    columns = list(zip(*table.rows, strict=True))
    rule = ["---:" if all(is_number(words(e)) for e in each) else "---" for each in columns]
    head = [*map(plain, table.columns)] or [""] * len(columns)
    lines = [head, rule, *([plain(words(cell)) for cell in row] for row in table.rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
