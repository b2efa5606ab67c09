"""Creatures, things under way and stories, as lines in the terminal."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from hitdice.campaign.creature_cards import Card, Overview, overview
from hitdice.cli.terminal import Cell, Style, Styled, glued, say, table
from hitdice.engine import Event, Said
from hitdice.rules.core import Gauge, Mark, Pack, Panel, Row, World, span
from hitdice.rules.core.wording import with_note

BAR = 10
LONGEST_ROW = 12
_SHAPES = {"slots": ("■", "□"), "dice": ("●", "○")}


def gauge(gauge: Gauge) -> str:
    """`wounds ■■□□ (−2 on rolls)`."""
    value, most, note = gauge.value, gauge.most, f" ({gauge.note})" if gauge.note else ""
    if most is None or gauge.shape == "number":
        return f"{gauge.label} {value}" + (f"/{most}" if most is not None else "") + note
    if gauge.shape in _SHAPES and 0 <= value <= most <= LONGEST_ROW:
        full, empty = _SHAPES[gauge.shape]
        return f"{gauge.label} {full * value + empty * (most - value) or 'none'}{note}"
    filled = min(BAR, max(0, -(-value * BAR // max(1, most))))
    return f"{gauge.label} {'█' * filled}{'░' * (BAR - filled)} {value}/{most}{note}"


def mark(mark: Mark) -> str:
    notes = [span(mark.left)] if mark.left is not None else []
    if mark.secret:
        notes.append("secret")
    return mark.text + (f" ({', '.join(notes)})" if notes else "")


def health(cards: Iterable[Card], titles: bool = False) -> None:
    """A line or two for each creature."""
    rows: list[list[Cell]] = []
    for each in cards:
        name = f"{each.name} (hidden)" if each.hidden else each.name
        about = f"{each.title}, {each.defence}" if titles else ""
        gauges = "  ".join(glued(gauge(one)) for one in each.gauges) if not each.out else ""
        state = Styled(_headline(each), _tone(each))
        rows.append([Styled(name, "dim" if each.out else "bold"), about, state, gauges])
        if shown := [one for one in each.marks if not each.out or (one.left and not each.alive)]:
            urgent = any(one.urgent for one in shown)
            marks = "; ".join(map(mark, shown))
            rows.append(["", "", "", Styled(marks, "red" if urgent else "yellow")])
    table(rows, indent=2)


def _headline(each: Card) -> str:
    """Its headline, or nothing where that would only repeat a gauge."""
    if each.out:
        return "out" if each.alive else each.headline
    repeats = any(each.headline == f"{one.value} {one.label}" for one in each.gauges)
    return each.headline if not repeats else "" if each.status == "standing" else each.status


def _tone(each: Card) -> Style:
    return "dim" if each.out else "" if each.status == "standing" else "red"


def panel(panel: Panel) -> None:
    say(panel.title, "bold")
    for each in panel.gauges:
        say(gauge(each), indent=2)
    for row in panel.rows:
        line = f"{'▸' if row.current else ' '} {with_note(row.text, row.note)}"
        say(line, "bold" if row.current else "", hang=4)
    if lines := (*(each.line for each in panel.shortcuts), *panel.lines):
        lines = (*lines[:4], "…", *lines[-3:]) if len(lines) > 8 else lines
        say(f"Next: {' | '.join(map(glued, lines))}", "dim", indent=2, hang=6)


def under_way(marks: Sequence[Mark]) -> None:
    for each in marks:
        say(mark(each), "red" if each.urgent else "", indent=2, hang=2)


def whole_table(seen: Overview) -> None:
    say(f"{seen.date} · {seen.system}", "bold")
    for side in dict.fromkeys(("party", *(each.side for each in seen.creatures))):
        if cards := [each for each in seen.creatures if each.side == side]:
            say(f"\n{side.title()}", "bold")
            health(cards, titles=True)
    if seen.stores:
        say()
        say(f"Stores: {Pack(seen.stores)}", hang=2)
    if seen.under_way:
        say("\nUnder way", "bold")
        under_way(seen.under_way)
    for each in sorted(seen.panels, key=lambda each: -each.urgency):
        say()
        panel(each)


def sheet(seen: Card) -> None:
    about = [seen.title, seen.side, seen.system, *(["hidden"] if seen.hidden else [])]
    say(f"{seen.name}: {', '.join(about)}", "bold")
    scores = (
        f"{name.title()} {score}" + (f" ({seen.modifiers[name]:+})" if seen.modifiers[name] else "")
        for name, score in seen.scores.items()
    )
    is_ac = seen.defence.startswith("AC ")
    points = f"encumbrance {seen.encumbrance}" if seen.encumbrance and "ft" in seen.movement else ""
    load = ", ".join(filter(None, (seen.load, points)))
    towards = f" of {seen.next_level_at:,}" if seen.next_level_at else ""
    rows: list[tuple[str, Cell]] = [
        ("Health", Styled(_headline(seen) or seen.status, _tone(seen))),
        *(("", gauge(each)) for each in seen.gauges),
        *(("", Styled(mark(each), "red" if each.urgent else "yellow")) for each in seen.marks),
        ("", seen.unable if seen.alive else ""),
        ("Scars", "; ".join(seen.scars)),
        ("Scores", "  ".join(scores)),
        ("AC" if is_ac else "Defence", with_note(seen.defence.removeprefix("AC "), seen.armour)),
        ("Attacks", ", ".join(map(str, seen.attacks))),
        ("Save", str(seen.save)),
        ("Morale", str(seen.morale or "")),
        ("Move", with_note(seen.movement, load)),
        ("Spells", ", ".join(seen.spells)),
        ("Serves", seen.service),
        ("Carries", str(Pack(seen.pack)) if seen.pack else ""),
        ("Skills", "medical" if seen.medical else ""),
        ("Habits", ", ".join(f"{name} {answer}" for name, answer in seen.habits.items())),
        ("XP", f"{seen.xp:,}{towards}" if seen.xp else ""),
        ("Worth", "" if seen.worth is None else f"{seen.worth:,} XP"),
        ("Notes", seen.notes),
        *(("" if at else "About", line) for at, line in enumerate(seen.about.splitlines())),
    ]
    table([(Styled(label, "dim"), value) for label, value in rows if value], indent=2)


def story(events: Iterable[Event], indent: int = 0) -> None:
    for each in events:
        say(str(each), "" if isinstance(each, Said) else "dim", indent, hang=2)


def changes(before: World, after: World) -> None:
    """Whatever looks different now: creatures' health, and panels such as a turn order."""
    earlier, now = overview(before), overview(after)
    was = {each.name: _looks(each) for each in earlier.creatures}
    health(each for each in now.creatures if was.get(each.name) != _looks(each))
    panels = {each.title: each for each in earlier.panels}
    for each in now.panels:
        if each.title not in panels:
            panel(each)
        elif each != panels[each.title]:
            known = set(map(_news_in, panels[each.title].rows))
            panel(
                replace(
                    each, rows=tuple(e for e in each.rows if e.current or _news_in(e) not in known)
                )
            )


def _news_in(row: Row) -> object:
    """A creature's own line tells how it fares, so its row is news only when it first appears."""
    return row.text if row.creature else (row.text, row.note)


def _looks(seen: Card) -> object:
    # A countdown that is merely running is no news, unless it is urgent.
    marks = [(each.text, each.urgent and each.left) for each in seen.marks]
    return seen.headline, seen.gauges, marks
