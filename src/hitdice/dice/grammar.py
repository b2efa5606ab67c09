"""The grammar of dice notation. Importing this module imports lark and builds the parser."""

import re
from functools import reduce
from math import isinf

from lark import Lark, Token, Transformer, UnexpectedInput, v_args
from msgspec.structs import replace

from hitdice.dice import limits
from hitdice.dice.pool import FUDGE, Pool, Reroll, Span
from hitdice.dice.terms import Chance, Higher, Lower, Product, Quotient, Sum, Term, bounds, minus
from hitdice.errors import Refused

# The text arrives in lower case, with spaces left only between digits, and ; between items.
_GRAMMAR = r"""
?start: sum
    | NUMBER IN NUMBER -> chance
    | NUMBER "%" -> percent
?sum: product
    | sum "+" product -> add
    | sum "-" product -> subtract
?product: signed
    | product ("*" | "x") signed -> multiply
    | product "/" signed -> divide
?signed: atom
    | atom _COIN
    | "+" signed
    | "-" signed -> negate
?atom: NUMBER -> number
    | [NUMBER] DIE (EXPLODE | KEEP | REROLL | LEAST | COUNT | UNCLEAR)* -> pool
    | EXTREME sum (";" sum)+ ")" -> extreme
    | "(" sum ")"

NUMBER: /[1-9][0-9]{0,2}([, ][0-9]{3})+(?![0-9])|[0-9]+/
IN.2: /-?in-?/
DIE: /d(%|f|10?,000|[0-9]+|\{-?[0-9]+(;-?[0-9]+)*\})/
EXTREME: /(max|min)\(/
EXPLODE: /!!?(>=[0-9]+)?/
LEAST: /min[0-9]+/
COUNT.2: /cs([<>]?=?)[0-9]+/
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


def _span(token: str, lowest: int) -> Span:
    """The faces that the end of an option names, such as `>=5`."""
    word, digits = _split(token)
    face, top = _whole(digits), limits.MAX_SIDES
    spans = {"<": (lowest, face - 1), "<=": (lowest, face), ">": (face + 1, top), ">=": (face, top)}
    low, high = spans.get(word[2:], (face, face))
    return Span(max(low, lowest), min(high, top))


def _reroll(pool: Pool, token: str) -> Pool:
    span = _span(token, 1)
    return replace(pool, reroll=Reroll(span.low, span.high, once=token[1] == "o"))


def _count(pool: Pool, token: str) -> Pool:
    faces = pool.face_weights()
    span = _span(token, min(1, *faces))
    if not any(map(span.covers, faces)):
        raise Refused(f"{token} names no face of a {pool.die}.")
    return replace(pool, successes=span)


def _explode(pool: Pool, token: str) -> Pool:
    digits = _split(token)[1]
    if digits and not 1 <= _whole(digits) <= pool.sides:
        raise Refused(f"{token} names no face of a {pool.die}.")
    return replace(pool, explode=True, explode_from=_whole(digits) if digits else None)


def _least(pool: Pool, token: str) -> Pool:
    return replace(pool, least=_whole(_split(token)[1]))


_OPTIONS = {
    "EXPLODE": (_explode, "explode"),
    "KEEP": (_keep, "keep"),
    "REROLL": (_reroll, "reroll"),
    "LEAST": (_least, "raise low faces"),
    "COUNT": (_count, "count successes"),
}


def _dice(count: int, die: str) -> Pool:
    if die != "df" and not die.startswith("d{"):
        return Pool(count, 100 if die in ("d%", "d00") else _whole(die[1:]))
    faces = FUDGE if die == "df" else tuple(map(int, die[2:-1].split(";")))
    if max(map(abs, faces)) > limits.MAX_SIDES:
        raise Refused(f"A number on a die can be at most {limits.MAX_SIDES:,}.")
    return Pool(count, len(faces), own_faces=faces)


def _unclear(pool: Pool, token: str) -> Refused:
    """The refusal for a spelling that other dice tools read in different ways."""
    word, digits = _split(token)
    number = _whole(digits)
    if word == "d":
        fix = f"write {pool}dl{number} to drop the lowest, or {pool}dh{number} the highest"
    elif word.startswith("r"):
        faces = f"{word[1:]}{number}"
        fix = f"write {pool}ro{faces} to reroll once, or {pool}rr{faces} to keep rerolling"
    elif pool.explode:
        fix = f"write !>={number} to explode on {number} or more, or !cs{token} to count successes"
    else:
        hits = {">": pool.sides - number, ">=": pool.sides - number + 1, "<": number - 1}
        chance = f"{min(max(hits.get(word, number), 0), pool.sides)}-in-{pool.sides}"
        fix = (
            f"write {pool} for the total (its odds show at least and at most), {pool}cs{token} to "
            f"count successes, {chance} for one die's success, or {pool}ro{token} to reroll"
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

    def divide(self, left: Term, right: Term) -> Term:
        low, high = bounds(right)
        if low < 1 or isinf(high):
            raise Refused("A roll can be divided only by something that is 1 or more, with a top.")
        if isinstance(left, int) and isinstance(right, int) and left % right:
            raise Refused(f"{left}/{right} is not a whole number, and totals are.")
        return Quotient(left, right)

    def extreme(self, word: Token, *terms: Term) -> Term:
        return reduce(Higher if word == "max(" else Lower, terms)

    def pool(self, count: Token | None, die: Token, *options: Token) -> Term:
        pool = _dice(_whole(count or "1"), die)
        pool.check()
        seen: set[str] = set()
        for option in options:
            if option.type == "UNCLEAR":
                raise _unclear(pool, option)
            apply, does = _OPTIONS[option.type]
            if option.type in seen:
                raise Refused(f"{pool} can {does} in only one way.")
            seen.add(option.type)
            pool = apply(pool, option)
        if pool.successes and any(each.startswith("!!") for each in options):
            raise Refused(f"Successes are counted face by face, and !! adds faces; write {pool}.")
        pool.check()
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
    if len(re.findall(r"[^-+*x(][-+*x/;]", re.sub(r"\{.*?\}", "", text))) >= limits.MAX_TERMS:
        raise Refused(f"A roll can have at most {limits.MAX_TERMS} terms.")


def _fault(text: str, error: UnexpectedInput) -> str:
    if text.count("(") != text.count(")"):
        return "its brackets do not match"
    if getattr(getattr(error, "token", None), "type", "") == "$END":
        return "it stops too soon"
    rest = text[error.pos_in_stream :]
    if rest.startswith(")") and re.search(r"(max|min)\(", text):
        return "max and min take two or more rolls, with commas between"
    if rest[0] == " ":
        return "two numbers have no sign between them"
    return (
        f"{rest[:20].replace(';', ',')!r} is not understood (try 2d6+1, 4d6kh3, 1d6x10 or 3-in-6)"
    )
