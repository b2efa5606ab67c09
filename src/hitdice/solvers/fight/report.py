"""A fight's figures as an Answer, with what they assume."""

from collections.abc import Hashable, Mapping, Sequence

from hitdice.engine.answer import Answer, Cell, Figure, Note, ResultTable
from hitdice.engine.bulk.tally import Tally
from hitdice.rules.core import counted
from hitdice.rules.fight.aftermath import MOST_DAYS
from hitdice.rules.fight.tactics import Tactics
from hitdice.solvers.fight.setup import Setup
from hitdice.solvers.scenario import Fight, Fighter, UnderWay

HOLDERS = ("party", "foes", "neither")
FATES = ("dies", "lasting harm", "days to recover")
ROUT, SLAUGHTER = "win by rout", "win by slaughter"
"""The party holds the field, and some of the foes left it in the last round, or none did."""
COSTS = ("deaths", "maimed", "days to recover")

Figures = Mapping[Hashable, Figure]
"""By name, or by name and place in the party. A mean over no survivors is missing."""

_TARGETS = {"first": "the first listed", "random": "at random", "weakest": "the weakest"}
_ORDERS = {
    "alternate": "Turns alternate, the party first",
    "individual": "Each rolls initiative",
    "side": "Each side rolls initiative",
}
_SURPRISES = {
    "party": "The party is surprised.",
    "foes": "The foes are surprised.",
    "rolled": "Each side rolls for surprise.",
}
_ROUTS = Note.on(
    (ROUT, SLAUGHTER),
    "A win is a rout if any foe fled, or was turned or charmed, in the last round.",
)
_DEATHS = ("anyone dies", "deaths", "all die", "die first", "graves")
_UNSKILLED = Note.on((*_DEATHS, *COSTS), "Nobody in the party has medical skill.")
_HABITS = "Choices and spells follow the habits on each sheet, or else the rule's advice."
_RECOVERY = Note.on(
    ["days to recover"], f"Days to recover are a survivor's, under a doctor, up to {MOST_DAYS}."
)
APPROXIMATE = (
    "Best play is an approximation, as the fight is simulated: the table is the most successful "
    "of a few, each made by looking ahead for one character alone. The figures are for that table."
)


def figures_of(tally: Tally) -> Figures:
    figures = {}
    for name in tally.names():
        if chance := tally.chance(name):
            figures[name] = Figure(*chance, chance=True)
        elif mean := tally.mean(name):
            figures[name] = Figure(*mean)
    return figures


def fight_answer(fight: Fight, figures: Figures) -> Answer:
    setup = Setup(fight.party, fight.foes, fight.tactics)
    may_rout = setup.outline.morale or figures[ROUT].value
    chances = ("anyone dies", ROUT, SLAUGHTER) if may_rout else ("anyone dies",)
    means = ("rounds", *COSTS, *setup.counted)
    return Answer(
        title=f"{listed(fight.party)} against {listed(fight.foes)}, under {systems(fight.party)}",
        of="who holds the field",
        outcomes={name: figures[name] for name in HOLDERS},
        means={name: figures[name] for name in means if name in figures},
        chances={name: figures[name] for name in chances},
        tables=(fates_table(fight.party, figures),),
        notes=assumptions(fight.tactics, fight.party, fight.under_way),
    ).noting(_ROUTS if may_rout else "")


def fates_table(party: Sequence[Fighter], figures: Figures) -> ResultTable:
    rows: list[tuple[Cell, ...]] = [
        (each.sheet.name, *(figures.get((name, place), "") for name in FATES))
        for place, each in enumerate(party)
    ]
    return ResultTable("What becomes of each", ("character", *FATES), tuple(rows))


def listed(side: Sequence[Fighter]) -> str:
    """`Brakka, Mira and 3 × Guard`."""
    kinds: dict[str, list[str]] = {}
    for each in side:
        kinds.setdefault(each.sheet.kind, []).append(each.sheet.name)
    names = [f"{len(e)} × {kind}" if len(e) > 1 else e[0] for kind, e in kinds.items()]
    if len(names) > 5:
        return f"{names[0]} and {len(side) - len(next(iter(kinds.values())))} others"
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def systems(party: Sequence[Fighter]) -> str:
    return " and ".join(dict.fromkeys(each.rules.name for each in party))


def assumptions(
    tactics: Tactics, party: Sequence[Fighter], under_way: UnderWay | None = None
) -> tuple[str, ...]:
    order = _ORDERS[tactics.initiative_under(party[0].rules)]
    if under_way:
        order = "The party runs now" if under_way.running else "The fight goes on from this moment"
    theirs, ours = (_TARGETS[each] for each in tactics.aims)
    aims = f"all strike {ours}" if ours == theirs else f"the party strikes {ours}, foes {theirs}"
    flight = f"Characters flee below {tactics.flee_below:.0%} of full vigour."
    fallen = "leave the fallen untended" if tactics.mercy else "finish off the fallen and helpless"
    apart = f"It opens with {counted(tactics.distance, 'round')} at a distance."
    is_aided = any(each.rules.health.defines("aid") for each in party)
    notes = (
        f"{order}; {aims}; morale is {'tested' if tactics.morale else 'ignored'}.",
        _SURPRISES.get(tactics.surprise, ""),
        f"The front rank is {tactics.width} wide." if tactics.width else "",
        apart if tactics.distance else "",
        flight if 0 < tactics.flee_below <= 1 else "",
        f"Foes strike again at {tactics.maul:.0%} of those they fell." if tactics.maul else "",
        _UNSKILLED if is_aided and not any(each.sheet.medical for each in party) else "",
        _HABITS if any(map(_has_choices, party)) else "",
        Note.on(_DEATHS, f"Foes who hold the field {fallen}."),
        _RECOVERY,
    )
    return tuple(filter(None, notes))


def _has_choices(member: Fighter) -> bool:
    return bool(member.sheet.spells) or member.rules.health.defines("brace")


def simulated_aftermath(trials: int, seed: int, by_card: bool) -> str:
    played = " that follow the table of best play" if by_card else ""
    return (
        "Who holds the field and the rounds are exact. What follows is too much to solve, so "
        f"figures with a 95% margin are simulated, from {trials:,} fights{played}, seed {seed}."
    )


def optimal(complete: bool, by_card: float) -> str:
    how = (
        "the true optimum"
        if complete
        else "an approximation, the best that gives one answer throughout a blow"
    )
    return (
        f"Best play is {how}: it makes the party likeliest to hold the field against the foes' "
        "habits, seeing everyone's state. The table gives its commonest answer, and by the table "
        f"alone the party holds the field {by_card:.2%} of the time."
    )


def unsought(name: str) -> str:
    return (
        f'"best" changes nothing for {name}: it weighs only choices made on being struck, and '
        "this never is one here."
    )
