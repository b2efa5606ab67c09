"""A figure in words. Nothing that can happen is shown as 0%, nor anything unsure as 100%."""

from decimal import Decimal
from fractions import Fraction
from math import isfinite

from hitdice.lab.answer import Cell, Figure

_LEAST_SHOWN = 1e-6


def words(cell: Cell) -> str:
    """`52.58%`, `7.16`, `52.58% ±0.31` or, for what a simulation never saw, `<0.0038%`."""
    if not isinstance(cell, Figure):
        return str(cell)
    if cell.chance and cell.interval and cell.value in (0, 1):
        low, high = cell.interval
        return f">{percent(low).lstrip('>')}" if cell.value else f"<{percent(high).lstrip('<')}"
    return (percent(cell.value) if cell.chance else _number(cell.value)) + _margin(cell)


def roughly(figure: Figure) -> str:
    """To a whole percentage or one decimal place, for a sentence or a crowded chart."""
    if not figure.chance:
        return f"{float(figure.value):,.1f}".replace("-", "−")
    shown = f"{float(figure.value):.0%}"
    return shown if shown == words(figure) else {"0%": "<1%", "100%": ">99%"}.get(shown, shown)


def change(figure: Figure) -> str:
    """A difference, with its sign. That between two chances is in percentage points."""
    size = _number(abs(float(figure.value)) * (100 if figure.chance else 1))
    sign = "" if not float(size.replace(",", "")) else "−" if figure.value < 0 else "+"
    return sign + size + _margin(figure) + " pts" * figure.chance


def percent(chance: float | Fraction) -> str:
    if chance <= 0 or chance >= 1 - (0 if isinstance(chance, Fraction) else 1e-14):
        return "100%" if chance > 0.5 else "0%"
    nearest_end = float(min(chance, 1 - chance))
    if nearest_end < _LEAST_SHOWN:
        return "<0.0001%" if chance < 0.5 else ">99.9999%"
    return f"{float(chance):.{2 if nearest_end >= 1e-4 else 4}%}"


def fraction(value: float | Fraction) -> str:
    # By way of Decimal, which has no limit on the digits that it will print.
    exact = Fraction(value)
    return f"{Decimal(exact.numerator):f}/{Decimal(exact.denominator):f}"


def _number(value: float | Fraction) -> str:
    small = 0.00005 <= abs(float(value)) < 0.01
    return f"{float(value):,.{4 if small else 2}f}".replace("-", "−")


def _margin(figure: Figure) -> str:
    if not figure.interval:
        return ""
    low, high = figure.interval
    margin = max(figure.value - low, high - figure.value) * (100 if figure.chance else 1)
    return f" ±{_number(margin)}" if isfinite(margin) else " ±?"
