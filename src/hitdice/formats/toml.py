"""Scenario and settings files, with a fix offered for the usual slips in typing them."""

import re
import tomllib
from typing import Any

from hitdice.errors import Refused

LONGEST_TEXT = 500_000
LONGEST_LINE = 2_000  # tomllib's cost grows with the square of a dotted key's length
_PLACE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")
_STRAIGHT = str.maketrans("“”„‘’", '"""\'\'')
_SETTING = re.compile(r"\s*([\w.-]+)\s*([=:])\s*([^#]*)")


def parse_toml(text: str, source: str) -> dict[str, Any]:
    """The tables in TOML text. `source` names it in a refusal."""
    if len(text) > LONGEST_TEXT:
        raise Refused(f"{source} is over the limit of {LONGEST_TEXT:,} characters.")
    # Text copied from a web page is spaced with no-break spaces.
    lines = text.removeprefix("\ufeff").replace("\xa0", " ").replace("\r\n", "\n").split("\n")
    for number, line in enumerate(lines, 1):
        if len(line) > LONGEST_LINE:
            raise Refused(f"{source}, line {number}: it is over {LONGEST_LINE:,} characters long.")
    try:
        return tomllib.loads("\n".join(lines))
    except tomllib.TOMLDecodeError as error:
        place = _PLACE.search(str(error))
        number = int(place[1]) if place and place[1] else len("\n".join(lines).rstrip().split("\n"))
        advice = _advice(lines[number - 1].strip(), _PLACE.sub("", str(error)))
        raise Refused(f"{source}, line {number}: {advice}.") from None
    except RecursionError:
        raise Refused(f"{source} has brackets nested too deeply.") from None


def _advice(line: str, complaint: str) -> str:
    line = "".join(filter(str.isprintable, line.expandtabs(1)))
    straight = line.translate(_STRAIGHT)
    if straight != line and _is_valid(straight):
        return f"use straight quotes, not curly ones: {straight}"
    setting = _SETTING.match(line)
    if complaint.startswith(("Cannot overwrite", "Cannot declare")):
        if setting:
            return f"{setting[1]} is set twice"
        name = line.strip("[] ")
        return f"[{name}] is given twice; for a list of them, head each one [[{name}]]"
    if setting and (value := setting[3].strip()):
        for why, mended in _mended(value):
            if _is_valid(fixed := f"{setting[1]} = {mended}") and fixed != line:
                return f"{why}: {fixed}"
    return f"{complaint[0].lower()}{complaint[1:]}, in {line[:80]!r}"


def _mended(value: str) -> list[tuple[str, str]]:
    """What a value that does not parse may have been meant as, likeliest first."""
    guesses = [
        ("write = between a name and its value", value),
        ("write true and false in small letters", value.lower()),
        ("leave off the last mark", value.rstrip(",;")),
        ("use a plain minus sign", re.sub("[−–]", "-", value)),
        ("write a number without commas", re.sub(r"(?<=\d),(?=\d{3}\b)", "", value)),
        ("write a decimal point", value.replace(",", ".")),
    ]
    if value[0] == "[":
        items = (item.strip(" \"'") for item in value.strip("[]").split(","))
        guesses.append(("put each item in quotes", '["' + '", "'.join(items) + '"]'))
    elif value[0] != "{":
        bare = value.translate(_STRAIGHT).strip("\"'")
        guesses.append(("put dice and words in straight quotes", f'"{bare}"'))
        guesses.append(('put text that holds " or \\ in single quotes', f"'{bare}'"))
    return guesses


def _is_valid(line: str) -> bool:
    try:
        tomllib.loads(line)
    except (tomllib.TOMLDecodeError, RecursionError):
        return False
    return True
