"""Creatures, things under way and stories, as lines in the terminal."""

from collections.abc import Iterable, Sequence

from hitdice.campaign.sheets import Card, Overview, card, overview
from hitdice.cli.screen import Cell, Style, Styled, say, table
from hitdice.engine import Event, Said
from hitdice.rules.core import Gauge, Mark, Pack, Panel, World, span

BAR = 10
LONGEST_ROW = 12
_SHAPES = {"slots": "■□", "dice": "●○", "bar": "█░"}


def gauge(gauge: Gauge) -> str:
    """`wounds ■■□□ (−2 on rolls)`. Its words are glued, so that it wraps as one."""
    value, most, note = gauge.value, gauge.most, f" ({gauge.note})" * bool(gauge.note)
    if most is None or gauge.shape == "number":
        return f"{gauge.label} {value}" + (f"/{most}" if most is not None else "") + note
    full, empty = _SHAPES[gauge.shape]
    if gauge.shape != "bar" and 0 <= value <= most <= LONGEST_ROW:
        return f"{gauge.label} {full * value + empty * (most - value) or 'none'}{note}"
    filled = min(BAR, max(0, -(-value * BAR // max(1, most))))
    return f"{gauge.label} {'█' * filled}{'░' * (BAR - filled)} {value}/{most}{note}"


def mark(mark: Mark) -> str:
    notes = [span(mark.left)] if mark.left is not None else []
    notes += ["secret"] * mark.secret
    return mark.text + f" ({', '.join(notes)})" * bool(notes)


def health(cards: Iterable[Card], titles: bool = False) -> None:
    """A line or two for each creature."""
    rows: list[list[Cell]] = []
    for each in cards:
        name = each.name + " (hidden)" * each.hidden
        about = f"{each.title}, AC {each.ac}" * titles
        gauges = "  ".join(map(gauge, each.gauges)) * (not each.out)
        headline = "out" if each.out and each.alive else each.headline
        state = Styled(headline, _tone(each))
        rows.append([Styled(name, "dim" if each.out else "bold"), about, state, gauges])
        if each.marks and not each.out:
            urgent = any(one.urgent for one in each.marks)
            marks = "; ".join(map(mark, each.marks))
            rows.append(["", "", "", Styled(marks, "red" if urgent else "yellow")])
    table(rows, indent=2)


def _tone(each: Card) -> Style:
    return "dim" if each.out else "" if each.status == "standing" else "red"


def panel(panel: Panel) -> None:
    say(panel.title, "bold")
    for each in panel.gauges:
        say(gauge(each), indent=2)
    for row in panel.rows:
        line = f"{'▸' if row.current else ' '} {row.text}" + f" ({row.note})" * bool(row.note)
        say(line, "bold" if row.current else "", hang=4)
    if panel.lines:
        say(f"Next: {' | '.join(panel.lines)}", "dim", indent=2, hang=6)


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
    for each in seen.panels:
        say()
        panel(each)


def sheet(seen: Card) -> None:
    about = [seen.title, seen.side, seen.system, *["hidden"] * seen.hidden]
    say(f"{seen.name}: {', '.join(about)}", "bold")
    scores = (
        f"{name.title()} {score}" + f" ({seen.modifiers[name]:+})" * bool(seen.modifiers[name])
        for name, score in seen.scores.items()
    )
    rows: list[tuple[str, Cell]] = [
        ("Health", Styled(seen.headline, _tone(seen))),
        *(("", gauge(each)) for each in seen.gauges),
        *(("", Styled(mark(each), "red" if each.urgent else "yellow")) for each in seen.marks),
        ("", seen.unable * seen.alive),
        ("Scars", "; ".join(seen.scars)),
        ("Scores", "  ".join(scores)),
        ("AC", f"{seen.ac}" + f" ({seen.armour})" * bool(seen.armour)),
        ("Attacks", ", ".join(map(str, seen.attacks))),
        ("Save", str(seen.save)),
        ("Morale", str(seen.morale or "")),
        ("Move", seen.movement + f" (encumbrance {seen.encumbrance})" * bool(seen.encumbrance)),
        ("Carries", str(Pack(seen.pack)) * bool(seen.pack)),
        ("Skills", "medical" * seen.medical),
        ("Habits", ", ".join(f"{name} {answer}" for name, answer in seen.habits.items())),
        ("XP", f"{seen.xp:,}" * bool(seen.xp)),
        ("Notes", seen.notes),
    ]
    table([(Styled(label, "dim"), value) for label, value in rows if value], indent=2)


def story(events: Iterable[Event], indent: int = 0) -> None:
    for each in events:
        say(str(each), "" if isinstance(each, Said) else "dim", indent, hang=2)


def changes(before: World, after: World) -> None:
    """Whatever looks different now: creatures' health, and panels such as a turn order."""
    was = {each.name: _looks(each) for each in map(card, before.creatures)}
    now = overview(after)
    health(each for each in now.creatures if was.get(each.name) != _looks(each))
    panels = [each.panel(before) for each in before.ongoing]
    for each in now.panels:
        if each not in panels:
            panel(each)


def _looks(seen: Card) -> object:
    # A countdown that is merely running is no news, unless it is urgent.
    marks = [(each.text, each.urgent and each.left) for each in seen.marks]
    return seen.headline, seen.gauges, marks
