"""Questions about the words in a party sheet that are not clear, and the user's answers."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hitdice.errors import Refused
from hitdice.forms.changes import Change
from hitdice.names import fold, one_of, unknown


class Doubt(NamedTuple):
    word: str
    question: str
    options: Sequence[str]
    nearest: str
    answer: str


class Unclear(Refused):
    """The sheet cannot be read until some questions are answered."""


class Readings:
    """How to read each unclear word, such as Paladin as fighter. It serves one reading."""

    def __init__(self, given: Iterable[Change] = ()) -> None:
        self.given = {fold(word): answer for word, answer in given if answer}
        self.doubts: dict[str, Doubt] = {}

    def __contains__(self, word: str) -> bool:
        return fold(word) in self.given

    def ask(self, word: str, question: str, options: Sequence[str], nearest: str = "") -> str:
        """The option chosen for a word, or "" if there is none yet, which `check` will refuse."""
        word = " ".join(re.sub("[,=]", " ", word[:60]).split()).rstrip("+-− ") or "blank"
        answer = self.given.get(fold(word), "")
        answer = answer and one_of(f"way to read {word} called", answer, options)
        self.doubts.setdefault(fold(word), Doubt(word, question, options, nearest, answer))
        return answer

    def check(self) -> None:
        """Refuse if a question is open, with the option that would answer them all."""
        doubts = self.doubts.values()
        if open_ := [f"{e.question} ({', '.join(e.options)})" for e in doubts if not e.answer]:
            pairs = ",".join(f"{e.word}={e.answer or e.nearest or e.options[0]}" for e in doubts)
            option = pairs if re.fullmatch(r"[\w=,-]*", pairs) else f'"{pairs}"'
            raise Unclear("\n".join([*open_, f"Answer with an option such as --read-as {option}"]))

    def refuse_unused(self) -> None:
        # --ac is only for where the sheet does not tell, so a script may always give it.
        for word in sorted(self.given.keys() - self.doubts.keys() - {"ac"}):
            raise unknown("question about", word, (each.word for each in self.doubts.values()))
