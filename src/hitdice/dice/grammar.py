"""The grammar of dice notation. Importing this module imports lark and builds the parser."""

import re

from lark import Lark, Token, Transformer, UnexpectedInput, v_args
from msgspec.structs import replace

from hitdice.dice import limits
from hitdice.dice.pool import Pool, Reroll
from hitdice.dice.terms import Chance, Product, Sum, Term, minus
from hitdice.errors import Refused

# The text arrives in lower case, with spaces left only between digits.
_GRAMMAR = r"""
?start: sum
    | NUMBER IN NUMBER -> chance
    | NUMBER "%" -> percent
?sum: product
    | sum "+" product -> add
    | sum "-" product -> subtract
?product: signed
    | product ("*" | "x") signed -> multiply
?signed: atom
    | atom _COIN
    | "+" signed
    | "-" signed -> negate
?atom: NUMBER -> number
    | [NUMBER] DIE (EXPLODE | KEEP | REROLL | UNCLEAR)* -> pool
    | "(" sum ")"

NUMBER: /[1-9][0-9]{0,2}([, ][0-9]{3})+(?![0-9])|[0-9]+/
IN.2: /-?in-?/
DIE: /d(%|10?,000|[0-9]+)/
EXPLODE: "!"
KEEP.2: /(k[hl]?|d[hl])[0-9]*/
REROLL.2: /r[or]([<>]?=?)[0-9]+/
UNCLEAR: /(r[<>]?=?|[<>]=?|d)[0-9]+/
_COIN: /[csegp]p/
"""


def _whole(digits: str) -> int:
    value = int(re.sub("[, ]", "", digits))
    if value > limits.MAX_TOTAL:
        raise Refused(f"A number in a roll can be at most {limits.MAX_TOTAL:,}.")
    return value


def _split(token: str) -> tuple[str, str]:
    word = token.rstrip("0123456789")
    return word, token[len(word) :]


def _keep(pool: Pool, token: str) -> Pool:
    word, digits = _split(token)
    dice = _whole(digits or "1")
    keep = dice if word.startswith("k") else pool.count - dice
    return replace(pool, keep=keep, keep_lowest=word in ("kl", "dh"))


def _reroll(pool: Pool, token: str) -> Pool:
    word, digits = _split(token)
    face, top = _whole(digits), limits.MAX_SIDES
    spans = {"<": (1, face - 1), "<=": (1, face), ">": (face + 1, top), ">=": (face, top)}
    low, high = spans.get(word[2:], (face, face))
    return replace(pool, reroll=Reroll(max(low, 1), min(high, top), once=word[1] == "o"))


def _unclear(pool: Pool, token: str) -> Refused:
    """The refusal for a spelling that other dice tools read in different ways."""
    word, digits = _split(token)
    number = _whole(digits)
    if word == "d":
        fix = f"write {pool}dl{number} to drop the lowest, or {pool}dh{number} the highest"
    elif word.startswith("r"):
        faces = f"{word[1:]}{number}"
        fix = f"write {pool}ro{faces} to reroll once, or {pool}rr{faces} to keep rerolling"
    else:
        hits = {">": pool.sides - number, ">=": pool.sides - number + 1, "<": number - 1}
        chance = f"{min(max(hits.get(word, number), 0), pool.sides)}-in-{pool.sides}"
        fix = (
            f"write {pool} for the total (its odds show at least and at most), {chance} for one "
            f"die's success, or {pool}ro{token} or {pool}rr{token} to reroll"
        )
    return Refused(f"Dice tools disagree on what {pool}{word}{number} means: {fix}.")


@v_args(inline=True)
class _Build(Transformer[Token, Term]):
    def number(self, digits: Token) -> Term:
        return _whole(digits)

    def add(self, left: Term, right: Term) -> Term:
        if isinstance(left, int) and isinstance(right, int):
            return left + right  # Spelt out again, 2 plus −8 would read as the range 2-8.
        return Sum(left, right)

    def subtract(self, left: Term, right: Term) -> Term:
        return self.add(left, minus(right))

    def multiply(self, left: Term, right: Term) -> Term:
        return Product(left, right)

    def negate(self, term: Term) -> Term:
        return minus(term)

    def chance(self, at_most: Token, _: Token, sides: Token) -> Term:
        return Chance(_whole(at_most), _whole(sides))

    def percent(self, at_most: Token) -> Term:
        return Chance(_whole(at_most), 100)

    def pool(self, count: Token | None, die: Token, *options: Token) -> Term:
        pool = Pool(_whole(count or "1"), 100 if die in ("d%", "d00") else _whole(die[1:]))
        seen: set[str] = set()
        for option in options:
            if option.type == "UNCLEAR":
                raise _unclear(pool, option)
            if option.type in seen:
                raise Refused(f"{pool} can {option.type.lower()} in only one way.")
            seen.add(option.type)
            if option.type == "EXPLODE":
                pool = replace(pool, explode=True)
            else:
                pool = (_keep if option.type == "KEEP" else _reroll)(pool, option)
        return pool


_PARSER = Lark(_GRAMMAR, parser="lalr", transformer=_Build(), maybe_placeholders=True)


def read(text: str, typed: str) -> tuple[Term, str]:
    """The term and the coin in tidied `text`. A refusal quotes what was `typed`."""
    shown = repr(typed if len(typed) <= 60 else typed[:57] + "...")
    _check_size(text)
    try:
        term: Term = _PARSER.parse(text)  # type: ignore[assignment]
    except UnexpectedInput as error:
        raise Refused(f"Cannot read {shown} as dice: {_fault(text, error)}.") from None
    coins = sorted(set(re.findall("[csegp]p", text)))
    if len(coins) > 1:
        raise Refused(f"{shown} mixes {' and '.join(coins)}; roll each coin separately.")
    return term, "".join(coins)


def _check_size(text: str) -> None:
    depth = 0
    for mark in text:
        depth += (mark == "(") - (mark == ")")
        if depth > limits.MAX_NESTING:
            raise Refused(f"A roll can nest brackets at most {limits.MAX_NESTING} deep.")
    if len(re.findall(r"[^-+*x(][-+*x]", text)) >= limits.MAX_TERMS:
        raise Refused(f"A roll can have at most {limits.MAX_TERMS} terms.")


def _fault(text: str, error: UnexpectedInput) -> str:
    if text.count("(") != text.count(")"):
        return "its brackets do not match"
    if getattr(getattr(error, "token", None), "type", "") == "$END":
        return "it stops too soon"
    rest = text[error.pos_in_stream :]
    if rest.startswith(("/", "÷")):
        return "division is not supported (for half a d6, write 1d3)"
    if rest[0] == " ":
        return "two numbers have no sign between them"
    return f"{rest[:20]!r} is not understood (try 2d6+1, 4d6kh3, 1d6x10 or 3-in-6)"
