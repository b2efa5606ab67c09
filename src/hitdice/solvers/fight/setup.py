"""What every runner needs to play some fighters' fights: the program, and who goes into it."""

from collections.abc import Sequence
from typing import Self

from hitdice.dice import Dice
from hitdice.engine import Endless
from hitdice.engine.sequence.steps import Position
from hitdice.rules.core import Creature, Pack
from hitdice.rules.fight import aftermath, sequence
from hitdice.rules.fight.aftermath import Care, Sketch
from hitdice.rules.fight.circumstances import FOES, PARTY, Gone, JustGone, has, is_fighting
from hitdice.rules.fight.failed_saves import FailedSaves
from hitdice.rules.fight.morale import MoraleRecord
from hitdice.rules.fight.move_steps import considered
from hitdice.rules.fight.outline import Outline
from hitdice.rules.fight.tactics import Tactics
from hitdice.solvers.fight.fighters import as_healer, make_fighter, rested, typical
from hitdice.solvers.scenario import Fight, Fighter, UnderWay


class Setup:
    """`foes` holds at least one of each kind that may appear.

    `grown` has, for each place in the party, its member at each later level. `later` has any
    members as they may be on another day.
    """

    def __init__(
        self,
        party: Sequence[Fighter],
        foes: Sequence[Fighter],
        tactics: Tactics,
        under_way: UnderWay | None = None,
        grown: Sequence[Sequence[Creature]] = (),
        later: Sequence[Creature] = (),
    ) -> None:
        made = {each: typical(each) for each in {*party, *foes}}
        self.party, kinds = [made[e] for e in party], [made[e] for e in dict.fromkeys(foes)]
        self._members = party
        self._grown = {(at, e.sheet.level): e for at, levels in enumerate(grown) for e in levels}
        ours = [*self.party, *self._grown.values(), *later]
        self.tactics, self.outline = tactics, Outline.of((*ours, *kinds), tactics)
        self.moves = [
            list(dict.fromkeys(e for one in side for e in considered(self.outline.idle, one)))
            for side in (ours, kinds)
        ]
        """Those that each side sets out with."""
        self.given = tuple(
            tuple({type(trait): trait for move in moves for trait in move.gives}.values())
            for moves in self.moves
        )
        """For each side, the traits that its moves need."""
        left = [name for one in kinds for each in one.traits for name in each.leaves]
        left += (name for move in self.moves[FOES] for name in move.leaves)
        self.counted = tuple(dict.fromkeys(left))
        """The conditions that the foes may leave on the party."""
        self.start, write = Position((), (MoraleRecord(),) * 2), sequence.whole_fight
        if under_way:
            self.start = Position((), under_way.records, under_way.order, under_way.waiting)
            write = sequence.run_now if under_way.running else sequence.play_out
        self.program = sequence.program(write, self.outline)

    @classmethod
    def of(cls, fight: Fight) -> Self:
        return cls(fight.party, fight.foes, fight.tactics, fight.under_way)

    def join(self, dice: Dice, fighter: Fighter | None) -> Creature | None:
        """A fighter as it goes into the program."""
        if fighter is None:
            return None
        creature = make_fighter(dice, fighter)
        given = {type(each): each for each in self.given[PARTY if creature.in_party else FOES]}
        if FailedSaves not in given and (kept := creature.trait(FailedSaves)):
            creature = creature.without(kept)
        for kind, trait in given.items():
            creature = creature if creature.trait(kind) else creature.with_trait(trait)
        return creature

    def member(self, place: int, level: int) -> Creature:
        """At their best, and at a level that they may since have reached."""
        return self._grown.get((place, level)) or rested(self._members[place])

    def cares(self, party: Sequence[Sketch], merciless: bool, kit: Pack) -> list[Care]:
        """What awaits each of a party, once the fight is over."""

        def healer(at: int | None) -> Creature | None:
            return None if at is None else as_healer(self.member(at, party[at].level), party[at])

        return [Care(merciless, waits, healer(at), kit) for at, waits in aftermath.share_out(party)]


def holder(party: Sequence[Creature | None], foes: Sequence[Creature | None]) -> str:
    if any(each and is_fighting(each) for each in party):
        return "party"
    return "foes" if any(each and is_fighting(each) for each in foes) else "neither"


def has_left(creature: Creature) -> bool:
    return has(creature, Gone)


def has_just_left(foe: Creature) -> bool:
    """If any has when the party wins, that is a rout."""
    return has(foe, JustGone)


def endless() -> Endless:
    return Endless(
        "The fight may never end: it can come to a point where nobody can fell anyone. "
        "Give someone an attack that can land and hurt."
    )
