"""Each transcript is a stretch of play: `> a typed line`, then its story or `! a refusal`.

Its first line is `health: NAME`, and a line that starts with `#` is a remark. After a change of
wording, `REWRITE=1 pytest tests/test_transcripts.py` rewrites them, to be read in the diff.
"""

import os
from pathlib import Path

import pytest
from gm import Table

from hitdice.errors import Refused


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).with_name("transcripts").glob("*.txt")), ids=lambda e: e.stem
)
def test_transcript_replays(path):
    written = path.read_text("utf-8")
    first, *rest = written.splitlines()
    table, told = Table(first.removeprefix("health: "), "note begin"), [first]
    for line in rest:
        if line.startswith("> "):
            try:
                story = table.do(line[2:])
            except Refused as refusal:
                story = f"! {refusal}"
            told += [line, *(f"  {each}" for each in story.splitlines())]
        elif not line.startswith("  "):
            told.append(line)
    played = "\n".join(told) + "\n"
    if os.environ.get("REWRITE"):
        path.write_text(played, "utf-8")
    assert played == written
