"""What may become of one creature, summed up from the odds of its health's summary."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct

from hitdice.rules.core import Creature, Gauge, Status
from hitdice.rules.core.wording import percent


def _label(gauge: Gauge) -> str:
    return f"{gauge.label} left" if gauge.shape == "dice" else gauge.label


class Snapshot(Struct, frozen=True):
    """A creature with everything left out that a preview does not show, so that more merge."""

    name: str
    headline: str
    status: Status
    vigour: int
    gauges: tuple[tuple[str, int], ...]
    marks: tuple[str, ...]

    @classmethod
    def of(cls, creature: Creature) -> "Snapshot":
        summary = creature.summary
        marks = [each.text for each in summary.marks]
        return cls(
            creature.name,
            summary.headline,
            creature.status,
            creature.system.vigour(creature)[0] if creature.alive else 0,
            tuple((_label(each), each.value) for each in summary.gauges if each.shape != "slots"),
            tuple(
                dict.fromkeys(
                    marks + (["lasting harm"] if creature.system.maimed(creature) else [])
                )
            ),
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
            chances |= {"dead": self.dead if self.was is Status.DOWN else 0}
        words = [f"{percent(p)} {word}" for word, p in chances.items() if p > 1e-12]
        for label, mean in self.gauges.items():
            amount = f"{round(mean, 1):g}"
            unit = label.replace("dice", "die") if amount == "1" else label
            words.append(f"{amount} {unit}" + (" on average" if label in self.uncertain else ""))
        if not self.harmed:
            words += [f"{percent(p)} {text}" for text, p in self.marks.items() if p >= 0.01]
        if not words and list(self.headlines) != [self.now]:
            words = [f"{percent(p)} {text}" for text, p in self.headlines.items()]
        return ", ".join(words) or "no change"


def _lack(snapshot: Snapshot) -> int:
    """Orders those who have no vigour left, as at 0 and −3 HP."""
    return -snapshot.gauges[0][1] if snapshot.gauges and not snapshot.vigour else 0


def fate(before: Creature | None, chances: Iterable[tuple[Snapshot, float]]) -> Fate | None:
    """What may become of a creature, or None if it is sure to stay as it is."""
    was = Snapshot.of(before) if before else None
    seen = sorted(chances, key=lambda each: (each[0].status, -each[0].vigour, _lack(each[0])))
    if all(snapshot == was for snapshot, _ in seen):
        return None
    headlines: dict[str, float] = defaultdict(float)
    gauges: dict[str, float] = defaultdict(float)
    marks: dict[str, float] = defaultdict(float, dict.fromkeys(was.marks if was else (), 0.0))
    moved = set()
    for snapshot, chance in seen:
        headlines[snapshot.headline] += chance
        for label, value in snapshot.gauges:
            gauges[label] += value * chance
            moved |= set() if was and (label, value) in was.gauges else {label}
        for text in snapshot.marks:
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
