"""What leaves a campaign for people to read: the party as CSV, and the log as Markdown."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from hitdice.campaign import Entry
from hitdice.campaign.entries import for_players
from hitdice.engine import Said
from hitdice.formats.spreadsheet import Cell, write_csv
from hitdice.formats.text import unmarked
from hitdice.rules.core import ABILITIES, Common, Creature, World, date

_HEADINGS = ("Name", "Class", "Level", *map(str.title, ABILITIES), "HP", "Max HP", "AC (ascending)")
_HEADINGS += ("Attack bonus", "Armour", "Shield", "Weapon", "Health", "Medic", "Gold")
_HEADINGS += ("State", "Gear", "Notes")


def party_csv(world: World) -> bytes:
    """The party, as a spreadsheet opens it and as `import` reads it."""
    return write_csv(_HEADINGS, map(_row, world.party)).encode("utf-8-sig")


def _row(creature: Creature) -> list[Cell]:
    sheet, summary, coins = creature.sheet, creature.summary, creature.rules[Common].coins
    hp = next((each for each in summary.gauges if each.label == "HP"), None)
    state = [summary.headline, *(each.text for each in summary.marks if not each.secret)]
    gear = [f"{each.count} {each.name}" for each in creature.pack.items if each.name not in coins]
    return [
        *(sheet.name, sheet.class_, sheet.level),
        *(score if creature.system.has_scores else None for score in sheet.scores),
        *((hp.value, hp.most) if hp else (None, None)),
        *(creature.ac, creature.attack_bonus, sheet.armour, sheet.shield),
        *(", ".join(map(str, sheet.attacks)), creature.rules.name, sheet.medical),
        creature.pack.worth(coins) / coins["gp"],
        *("; ".join(state), ", ".join(gear), sheet.notes),
    ]


def games(entries: Iterable[Entry]) -> list[list[Entry]]:
    """The log cut into games, wherever eight real hours went by with nothing written."""
    found: list[list[Entry]] = []
    for entry in entries:
        if not found or _written(entry) - _written(found[-1][-1]) > timedelta(hours=8):
            found.append([])
        found[-1].append(entry)
    return found


def _written(entry: Entry) -> datetime:
    return datetime.fromisoformat(entry.written)


def report(title: str, entries: Iterable[Entry], public: bool = False, dice: bool = False) -> str:
    """A play report. With `public`, only what the players saw; with `dice`, every roll too."""
    lines, day = [f"# {unmarked(title)}"], ""
    for entry in entries:
        story = [str(each) for each in entry.story if dice or isinstance(each, Said)]
        if public:
            rolls = {for_players(e) for e in entry.story if not dice and not isinstance(e, Said)}
            story = [each for each in entry.public if each not in rolls]
        if entry.void or entry.kind != "do" or not story:
            continue
        today, time = date(entry.clock).split(", ")
        if today != day:
            lines += ["", f"## {(day := today)}", ""]
        lines.append(f"- **{time}** " + " ".join(_sentence(each) for each in story))
    return "\n".join(lines) + "\n"


def _sentence(line: str) -> str:
    return unmarked(line) + "." * (line.rstrip()[-1:].isalnum() or line.endswith(")"))
