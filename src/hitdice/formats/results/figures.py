"""A figure in words. Nothing that can happen is shown as 0%, nor anything unsure as 100%."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from math import ceil, floor, isfinite, log10

from hitdice.engine.answer import Cell, Figure

_MOST_PLACES = 4
_ROUNDING = 1e-12
"""Exact answers in floats are good to about this."""


def words(cell: Cell) -> str:
    """`52.58%`, `7.16`, `52.6% ±0.4` or, for what a simulation never saw, `<0.004%`."""
    if not isinstance(cell, Figure):
        return str(cell)
    (shown,), margin = alike([cell])
    if shown == "none":
        return "none seen"
    return shown if shown[0] in "<>" else f"{shown} {margin}".strip()


def alike(figures: Sequence[Figure | None]) -> tuple[list[str], str]:
    """Figures of one kind, to the places that their widest margin allows, and that margin."""
    places, margin = _precision(filter(None, figures))
    return [_value(each, places) if each else "" for each in figures], margin


def roughly(figure: Figure) -> str:
    """To a whole percentage or one decimal place, for a sentence or a crowded chart."""
    if figure.chance and 0 < figure.value < 1:
        figure = Figure(figure.value, chance=True)
    return _to_places(figure, 0 if figure.chance else 1)


def change(figure: Figure) -> str:
    """A difference, with its sign. That between two chances is in percentage points."""
    (shown,), margin = changes([figure])
    return f"{shown} {margin}".strip()


def changes(figures: Sequence[Figure | None]) -> tuple[list[str], str]:
    """Differences of one kind, as `alike` gives figures. The unit goes with the margin."""
    places, margin = _precision(filter(None, figures))
    unit = "pts" if any(each and each.chance for each in figures) else ""
    shown = [_signed(each, places) if each else "" for each in figures]
    if not margin:
        return [f"{each} {unit}".strip() if each[-1:].isdigit() else each for each in shown], ""
    return shown, f"{margin} {unit}".strip()


def fraction(value: float | Fraction) -> str:
    # By way of Decimal, which has no limit on the digits that it will print.
    exact = Fraction(value)
    return f"{Decimal(exact.numerator):f}/{Decimal(exact.denominator):f}"


def is_number(text: str) -> bool:
    """Whether a cell is to be set right, as numbers are."""
    digits = text.removeprefix("over ").lstrip("+−-<>±")[:1].isdigit() and not re.search(
        ", |/", text
    )
    return digits or text in ("", "never", "none", "none seen", "same", "±?")


def capital(text: str) -> str:
    """A name as a heading. A measure's name in JSON is `hp`, and people write HP."""
    text = re.sub(r"\bhp\b", "HP", text)
    return text[:1].upper() + text[1:]


def _precision(figures: Iterable[Figure]) -> tuple[int, str]:
    widest = max(map(_margin, figures), default=0)
    if not 0 < widest < float("inf"):
        return 2, "±?" if widest else ""
    places = min(max(1, -floor(log10(widest))), _MOST_PLACES)
    return places, f"±{_up(widest, places)}"


def _margin(figure: Figure) -> float:
    return max(figure.margins) * _scale(figure)


def _value(figure: Figure, places: int) -> str:
    """An exact figure takes more places if it would be lost in so few."""
    nearest = float(1 - figure.value if figure.chance and figure.value > 0.5 else figure.value)
    small = not figure.interval and 0 < abs(nearest) * _scale(figure) < 10**-places
    return _to_places(figure, _MOST_PLACES if small else places)


def _to_places(figure: Figure, places: int) -> str:
    value, least = float(figure.value) * _scale(figure), 10.0**-places
    low, high = (each * _scale(figure) for each in figure.bounds)
    if not figure.chance:
        if not figure.value:
            return "none" if figure.interval else "0"
        if 0 < value < least / 2 and isfinite(high):
            return f"<{_up(high, places)}"
        return f"{value:z,.{places}f}".replace("-", "−")
    if not figure.interval and figure.value <= 0:
        return "never"
    if not figure.interval and 1 - figure.value <= (
        1e-14 if isinstance(figure.value, float) else 0
    ):
        return "100%"
    if value < least:
        return f"<{_up(high, places)}%"
    if 100 - value < least:
        return f">{100 - float(_up(100 - low, places)):.{places}f}%"
    return f"{value:.{places}f}%"


def _signed(figure: Figure, places: int) -> str:
    if abs(float(figure.value)) < _ROUNDING and not _margin(figure):
        return "same"
    value = float(figure.value) * _scale(figure)
    if not figure.interval and abs(value) < 10**-places:
        places = _MOST_PLACES
    return f"{value:+,.{places}f}".replace("-", "−") if round(value, places) else f"{0:.{places}f}"


def _up(value: float, places: int) -> str:
    """Rounded up, so that a bound stays true."""
    return f"{max(1, ceil(value * 10**places - 1e-9)) / 10**places:,.{places}f}"


def _scale(figure: Figure) -> int:
    return 100 if figure.chance else 1
