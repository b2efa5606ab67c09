"""How health is shown, in terms that every health system can fill in and every screen can draw."""

from typing import Literal

from msgspec import Struct


class Gauge(Struct, frozen=True):
    """A bar of points left, a row of slots filled, a row of dice unspent, or a bare number."""

    label: str
    value: int
    most: int | None = None
    shape: Literal["bar", "slots", "dice", "number"] = "bar"
    note: str = ""


class Mark(Struct, frozen=True):
    """A condition or countdown. Keep changing numbers out of `text`: previews count by it."""

    text: str
    left: int | None = None
    urgent: bool = False
    secret: bool = False
    is_vital: bool = False
    """Something under way that a screen always keeps in view, such as the light."""


class Summary(Struct, frozen=True):
    """`headline` is a few words, such as `moderate` or `5 HP`, by which previews give odds."""

    headline: str
    gauges: tuple[Gauge, ...] = ()
    marks: tuple[Mark, ...] = ()


class Row(Struct, frozen=True):
    text: str
    note: str = ""
    current: bool = False
    creature: str = ""
    """Whom it is about, so that players are shown no row of someone hidden."""


class Shortcut(Struct, frozen=True):
    """A typed line as a button. Unless it is done `at_once`, the button opens its form."""

    words: str
    line: str
    at_once: bool = False


class Panel(Struct, frozen=True):
    """Something under way, drawn for the GM, with typed lines that would carry it on."""

    title: str
    gauges: tuple[Gauge, ...] = ()
    rows: tuple[Row, ...] = ()
    lines: tuple[str, ...] = ()
    public: bool = False
    """Players see its title, and the text of its rows."""
    shortcuts: tuple[Shortcut, ...] = ()
    """Lines with words of their own, before the others."""
    urgency: int = 3
    """From 0 to 9, as for a fight. The most urgent is drawn first."""
    odds: str = ""
    """A saved encounter whose odds go with it."""
