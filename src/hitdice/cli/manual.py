"""The docs' generated pages. `python -m hitdice.cli.manual docs` writes them afresh."""

import sys
from pathlib import Path

import hitdice.cli.main  # noqa: F401  Registers the commands.
from hitdice.campaign.orders import COMMON
from hitdice.cli.registry import COMMANDS, EVERYWHERE, LAB_COMMANDS, VIEWS
from hitdice.formats import reference
from hitdice.rules.core import CHOICES, DEFAULT_SYSTEM, Field, by_the_book
from hitdice.rules.core.wording import markdown_table

NOTICE = "<!-- Generated from the source by `python -m hitdice.cli.manual docs`. -->\n\n"
ENVIRONMENT = {
    "HITDICE_CAMPAIGN": "The campaign. With neither this nor `--campaign`, it is the only "
    "`.hitdice` file in the current folder.",
    "HITDICE_RULES": "Rule files to load, separated as in PATH.",
    "HITDICE_HOME": "One folder for your campaigns, rules, variants and backups.",
    "NO_COLOR": "Turns colour off.",
}
STATUS = {
    "0": "Done.",
    "1": "Refused, with the reason on standard error. Nothing has changed.",
    "130": "Stopped by Ctrl-C.",
    "141": "The reader of the output closed its pipe.",
}


def pages() -> dict[str, str]:
    """Each page's text by its path under docs/."""
    rulebooks = reference.books().values()
    found = {f"rulebooks/{book.name}.md": book.page for book in rulebooks}
    listed = "\n".join(f"- [{book.title}]({book.name}.md)" for book in rulebooks)
    found["rulebooks/README.md"] = (
        "# Rulebooks\n\nThe rules as implemented, with the numbers of the book. `hitdice rules` "
        f"shows the same text with your campaign's numbers.\n\n{listed}\n"
    )
    return {name: NOTICE + text for name, text in (found | {"reference.md": _reference()}).items()}


def _reference() -> str:
    rules = by_the_book(DEFAULT_SYSTEM)
    answers = [Field(name, "one-of", CHOICES[name].description) for name in sorted(CHOICES)]
    parts = [
        "# Reference",
        "Every command, action and setting. [The GM's guide](gm.md) shows them in use.",
        "## Everywhere",
        reference.options_table(EVERYWHERE.values()),
        markdown_table(
            ("Variable", "Meaning"), ((f"`{k}`", text) for k, text in ENVIRONMENT.items())
        ),
        markdown_table(("Exit status", "Meaning"), STATUS.items()),
        "## Commands",
        *(
            reference.form_entry(name, f"hitdice {name.split()[0]}", form, rules)
            for name, form in sorted(COMMANDS.items())
        ),
        "## The lab's commands",
        "[The designer's guide](designer.md) explains them, and `--help` lists their options.",
        markdown_table(
            ("Command", "Does"), ((f"`{name}`", text) for name, text in LAB_COMMANDS.items())
        ),
        "## Options of every action",
        reference.options_table((COMMON | VIEWS).values()),
        "## Choices",
        "Answer a choice with one option for every time that it comes up, with several in order "
        "and commas between, or with `advised`.",
        reference.options_table(answers),
        reference.actions_page(rules),
        reference.settings_page(rules),
    ]
    return "\n\n".join(each.strip() for each in parts) + "\n"


if __name__ == "__main__":
    for name, text in pages().items():
        page = Path(sys.argv[1], name)
        page.parent.mkdir(parents=True, exist_ok=True)
        page.write_text(text, encoding="utf-8", newline="\n")
