"""What a panel's marks stand in: its axes, its headings and its key."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import ceil, floor, log10
from typing import NamedTuple
from xml.etree.ElementTree import Element

from hitdice.formats.results.charts.svg import (
    INK,
    Drawing,
    element,
    moved,
    shortened,
    text,
    width_of,
)
from hitdice.formats.results.figures import capital

LINE = 18
_SAMPLE = 30
"""The room in a key for a sample of a line or a colour."""


class Axis(NamedTuple):
    title: str
    low: float
    high: float
    ticks: dict[float, str]
    ruled: bool = False

    def share(self, value: float) -> float:
        return (value - self.low) / (self.high - self.low) if self.high > self.low else 0.5


def amounts(title: str, low: float, high: float, chance: bool, rounded: bool = False) -> Axis:
    """With round ticks. `rounded` takes its ends out to the next of them."""
    high = high if high - low > 1e-9 * abs(high) else low + 1
    step = _step(min(high, 1) - low if chance and low < 1 else high - low, 5)
    if rounded:
        low, high = floor(low / step + 1e-9) * step, ceil(high / step - 1e-9) * step
    scale, unit = (100, "%") if chance else (1, "")
    ticks = {e: _label(e * scale) + unit for e in _multiples(step, low, high)}
    kept = {at: label for at, label in ticks.items() if not chance or at < 1 + 1e-9}
    return Axis(title, low, high, kept, ruled=True)


def numbers(title: str, values: Iterable[float], margin: float = 0) -> Axis:
    """With a tick at each, if they are few. `margin` is a share of the least gap between them."""
    marks = sorted(values)
    low, high, gap = marks[0], marks[-1], least_gap(marks)
    if len(marks) > 16 or high - low > 40 * gap:
        marks = _multiples(_step(high - low, 10), low, high)
    return Axis(title, low - margin * gap, high + margin * gap, {e: _label(e) for e in marks})


def names(title: str, labels: Iterable[str]) -> Axis:
    """The first is at 0, the next at 1, and so on."""
    ticks: dict[float, str] = dict(enumerate(labels))
    return Axis(title, -0.5, len(ticks) - 0.5, ticks)


def least_gap(ordered: Sequence[float]) -> float:
    return min((after - before for before, after in pairwise(ordered)), default=1) or 1


def _step(span: float, count: int) -> float:
    power: float = 10.0 ** floor(log10(span / count))
    return next(e * power for e in (1, 2, 5, 10) if span / (e * power) <= count * 1.5)


def _multiples(step: float, low: float, high: float) -> list[float]:
    return [each * step for each in range(ceil(low / step - 1e-9), floor(high / step + 1e-9) + 1)]


def _label(number: float) -> str:
    return f"{number:z,.12g}".replace("-", "−")


class Frame:
    """A panel `width` wide in all, around a plot that is `height` high."""

    def __init__(self, title: str, across: Axis, up: Axis, width: float, height: float) -> None:
        self._across, self._up, self._width, self.height = across, up, width, height
        self._labels = {at: shortened(each, width * 0.4) for at, each in up.ticks.items()}
        self.left = max(map(width_of, self._labels.values()), default=0) + 8
        self.left += LINE if up.title else 0
        self.right = width - 14
        self.top = LINE + 8 if title else 8
        self.bottom = self.top + height
        self._end = self.bottom + LINE + 4
        self._parts = [_heading(title, width, 0, LINE / 2, 13)] if title else []
        self._draw_up()
        self._draw_across()

    def x(self, value: float) -> float:
        return self.left + self._across.share(value) * (self.right - self.left)

    def y(self, value: float) -> float:
        return self.bottom - self._up.share(value) * self.height

    def add(self, *marks: Element) -> None:
        self._parts += marks

    def add_key(self, title: str, samples: Iterable[tuple[str, Element]]) -> None:
        """Under the plot, in as many rows as it takes. A sample is drawn from 0, 0 to 24, 0."""
        x, self._end = self.left, self._end + LINE + 4
        if title:
            self.add(_heading(title, self._width / 2, x, self._end - LINE / 2))
            x += min(width_of(title, 13), self._width / 2) + 12
        for name, sample in samples:
            name = shortened(name, self._width - self.left - _SAMPLE)
            if x > self.left and x + _SAMPLE + width_of(name) > self._width:
                x, self._end = self.left, self._end + LINE
            entry = Drawing(0, 0, [sample, text(name, _SAMPLE, 0)])
            self.add(moved(entry, x, self._end - LINE / 2))
            x += _SAMPLE + width_of(name) + 14

    def drawing(self) -> Drawing:
        return Drawing(self._width, self._end, self._parts)

    def _draw_up(self) -> None:
        if title := self._up.title:
            turned = f"translate(6,{self.top + self.height / 2:.1f}) rotate(-90)"
            room = self.height + 3 * LINE
            self.add(_heading(title, room, 0, 0, text_anchor="middle", transform=turned))
        for at in _spaced({self.y(each): (each, 13) for each in self._labels}):
            y = self.y(at)
            self.add(text(self._labels[at], self.left - 6, y, text_anchor="end"))
            if self._up.ruled:
                self.add(_rule(self.left, y, self.right, y, 0.12))
        self.add(_rule(self.left, self.top, self.left, self.bottom, 0.5))

    def _draw_across(self) -> None:
        ticks, span = self._across.ticks, self.right - self.left
        room = max(span / max(1, len(ticks)) - 8, 70)
        labels = {at: shortened(each, room) for at, each in ticks.items()}
        for at in _spaced({self.x(at): (at, width_of(each) + 6) for at, each in labels.items()}):
            x = self.x(at)
            middle = min(x, self._width - width_of(labels[at]) / 2)
            self.add(text(labels[at], middle, self.bottom + 13, text_anchor="middle"))
            self.add(_rule(x, self.bottom, x, self.bottom + 4, 0.5))
            if self._across.ruled:
                self.add(_rule(x, self.top, x, self.bottom, 0.12))
        self.add(_rule(self.left, self.bottom, self.right, self.bottom, 0.5))
        if title := self._across.title:
            middle, self._end = self.left + span / 2, self._end + LINE
            self.add(_heading(title, span, middle, self._end - LINE / 2, text_anchor="middle"))


def _spaced(labels: dict[float, tuple[float, float]]) -> list[float]:
    """Every nth tick, so that none overprints. Each place has its tick and its label's size."""
    placed = [*labels.items()]
    for every in range(1, len(placed) + 1):
        kept = placed[::every]
        if all(
            abs(a - b) >= (ours + theirs) / 2 for (a, (_, ours)), (b, (_, theirs)) in pairwise(kept)
        ):
            return [tick for _, (tick, _) in kept]
    return []


def _heading(words: str, room: float, x: float, y: float, size: int = 12, **more: str) -> Element:
    fitted = shortened(capital(words), room, size * 1.05)
    return text(fitted, x, y, size, font_weight="bold", **more)


def _rule(x1: float, y1: float, x2: float, y2: float, opacity: float) -> Element:
    return element("line", x1=x1, y1=y1, x2=x2, y2=y2, stroke=INK, opacity=opacity)
