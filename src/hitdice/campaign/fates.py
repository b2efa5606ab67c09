"""What may become of one creature, summed up from the odds of its health's summary."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct

from hitdice.rules.core import Creature, Gauge, Status
from hitdice.rules.core.prose import percent


def _label(gauge: Gauge) -> str:
    return f"{gauge.label} left" if gauge.shape == "dice" else gauge.label


class Glimpse(Struct, frozen=True):
    """A creature with everything left out that a preview does not show, so that more merge."""

    name: str
    headline: str
    status: Status
    vigour: int
    gauges: tuple[tuple[str, int], ...]
    marks: tuple[str, ...]

    @classmethod
    def of(cls, creature: Creature) -> "Glimpse":
        summary = creature.summary
        marks = [each.text for each in summary.marks]
        return cls(
            creature.name,
            summary.headline,
            creature.status,
            creature.system.vigour(creature)[0] * creature.alive,
            tuple((_label(each), each.value) for each in summary.gauges if each.shape != "slots"),
            tuple(dict.fromkeys(marks + ["lasting harm"] * creature.system.maimed(creature))),
        )


class Fate(Struct, frozen=True):
    name: str
    now: str
    """Its headline as it stands; nothing, if it is new."""
    headlines: dict[str, float]
    """The odds of each headline afterwards, best first."""
    harmed: float
    down: float
    dead: float
    gauges: dict[str, float]
    """The mean of each gauge that may change."""
    marks: dict[str, float]
    """The odds of each mark that is new or may go."""
    was: Status = Status.STANDING
    uncertain: frozenset[str] = frozenset()
    """The gauges whose mean is not a certainty."""

    def __str__(self) -> str:
        """In a few words: `6% harmed, 1% dead, 4 hit dice left`."""
        chances = {"harmed": self.harmed, "down": self.down, "dead": self.dead}
        if self.was is not Status.STANDING:
            chances = {"back on their feet": 1 - self.down - self.dead}
            chances |= {"dead": self.dead * (self.was is Status.DOWN)}
        words = [f"{percent(p)} {word}" for word, p in chances.items() if p > 1e-12]
        for label, mean in self.gauges.items():
            amount = f"{round(mean, 1):g}"
            unit = label.replace("dice", "die") if amount == "1" else label
            words.append(f"{amount} {unit}" + " on average" * (label in self.uncertain))
        if not self.harmed:
            words += [f"{percent(p)} {text}" for text, p in self.marks.items() if p >= 0.01]
        if not words and list(self.headlines) != [self.now]:
            words = [f"{percent(p)} {text}" for text, p in self.headlines.items()]
        return ", ".join(words) or "no change"


def _lack(glimpse: Glimpse) -> int:
    """Orders those who have no vigour left, as at 0 and −3 HP."""
    return -glimpse.gauges[0][1] if glimpse.gauges and not glimpse.vigour else 0


def fate(before: Creature | None, chances: Iterable[tuple[Glimpse, float]]) -> Fate | None:
    """Nothing, if the creature is sure to stay as it is."""
    was = Glimpse.of(before) if before else None
    seen = sorted(chances, key=lambda each: (each[0].status, -each[0].vigour, _lack(each[0])))
    if all(glimpse == was for glimpse, _ in seen):
        return None
    headlines: dict[str, float] = defaultdict(float)
    gauges: dict[str, float] = defaultdict(float)
    marks: dict[str, float] = defaultdict(float, dict.fromkeys(was.marks if was else (), 0.0))
    moved = set()
    for glimpse, chance in seen:
        headlines[glimpse.headline] += chance
        for label, value in glimpse.gauges:
            gauges[label] += value * chance
            moved |= set() if was and (label, value) in was.gauges else {label}
        for text in glimpse.marks:
            marks[text] += chance
    return Fate(
        seen[0][0].name,
        was.headline if was else "",
        dict(headlines),
        sum(p for e, p in seen if was and (e.vigour < was.vigour or e.status > was.status)),
        sum(p for each, p in seen if each.status is Status.DOWN),
        sum(p for each, p in seen if each.status is Status.DEAD),
        {label: mean for label, mean in gauges.items() if label in moved},
        {e: p for e, p in marks.items() if not was or e not in was.marks or p < 1 - 1e-9},
        was.status if was else Status.STANDING,
        frozenset(label for e, _ in seen for label, n in e.gauges if abs(n - gauges[label]) > 1e-9),
    )
