"""The steps of a turn. Each reads and changes one side, and signals what the other must know.

A move's note lists the party members who leave the fight by it: each place and number.
A step that a side could not meet in some state has no moves from it.
"""

from collections.abc import Iterator
from enum import Enum
from typing import ClassVar, Literal

from msgspec import Struct
from msgspec.structs import replace

from hitdice.engine.bulk.two_sided.state_space import Move
from hitdice.engine.cycle import P
from hitdice.lab.fight.creature_steps import PARTY
from hitdice.lab.fight.exact.members import AS_IT_WAS, Band, Members, Unlike
from hitdice.rules.core import Blow, Guard
from hitdice.rules.fight.decisions import morale_due

Note = tuple[tuple[int, int], ...]


class Said(Enum):
    DONE = "done"
    FELL = "someone fell, on a side that tests morale"
    BEATEN = "nobody is left on this side"


class Aimed(Struct, frozen=True):
    guard: Guard
    place: int | None


class Swung(Struct, frozen=True):
    blow: Blow | None
    more: bool = False
    """The attacker has another attack."""
    beaten: bool = False
    """The attacker has fallen in making it, and was the last of its side."""


class Caught(Struct, frozen=True):
    """A runner has not got clear."""

    guard: Guard


class Step(Struct, frozen=True, cache_hash=True):
    side: int
    chosen: ClassVar[bool] = False

    def moves(self, who: Members, band: Band) -> list[Move]:
        try:
            return list(self._moves(who, band)) if self._meets(band) else []
        except Unlike as unlike:
            # Of two who are alike so far, rolling the wrong one first does no harm.
            place = band.members.index(unlike.number)
            who.odds.budget.spend(len(who.mix(unlike.number)))
            return [
                (after, signal, note, chance * share)
                for rolled, share in who.mix(unlike.number)
                for after, signal, note, chance in self.moves(who, band.put(place, rolled))
            ]

    def _meets(self, band: Band) -> bool:
        return not band.running and any(band.members)

    def _moves(self, who: Members, band: Band) -> Iterator[Move]:
        raise NotImplementedError

    def _leave(self, band: Band, place: int, number: int) -> tuple[Band, Note]:
        number = band.members[place] if number == AS_IT_WAS else number
        return band.put(place, 0), ((place, number),) if self.side == PARTY else ()

    def _become(self, who: Members, band: Band, place: int, number: int) -> tuple[Band, Note]:
        if number == AS_IT_WAS or who.standing(number):
            return band.put(place, number), ()
        return self._leave(band, place, number)

    def _swing(
        self, who: Members, band: Band, place: int, arm: int, guard: Guard
    ) -> Iterator[Move]:
        for number, blow, chance in who.swing(band.members[place], arm, guard):
            after, note = self._become(who, band, place, number)
            more = who.arms(after.members[place]) > arm + 1
            yield after, Swung(blow, more, not any(after.members)), note, chance

    def _run(self, who: Members, band: Band, note: Note, chance: P) -> Iterator[Move]:
        """Those who are running get away, one by one, until someone is caught."""
        if not band.running:
            yield band, Said.DONE if any(band.members) else Said.BEATEN, note, chance
            return
        place = band.running[0]
        for number, clear, share in who.flee(band.members[place]):
            if clear:
                yield from self._away(who, band, number, note, chance * share)
            else:
                held = band.put(place, number)
                yield held, Caught(who.guard(held.members[place], False)), note, chance * share

    def _away(self, who: Members, band: Band, number: int, note: Note, chance: P) -> Iterator[Move]:
        after, left = self._leave(band, band.running[0], number)
        return self._run(who, after._replace(running=band.running[1:]), note + left, chance)


def targets(who: Members, side: int, band: Band) -> list[int]:
    """The places that an attacker picks among, each as likely as the next."""
    places = band.places
    if who.aims[side] == "random" or len(places) == 1:
        return places
    return [min(places, key=lambda place: who.appeal(band.members[place]))]


class Aim(Step, frozen=True):
    """The target's side shows a guard, and says whose it is only if that must be remembered."""

    unaware: bool
    named: bool
    held: int | None = None
    """The target of the turn's last attack."""

    def _moves(self, who: Members, band: Band) -> Iterator[Move]:
        places = targets(who, self.side, band)
        if self.held is not None and band.members[self.held]:
            places = [self.held]
        for place in places:
            guard = who.guard(band.members[place], self.unaware)
            yield band, Aimed(guard, place if self.named else None), (), who.one / len(places)


class Swing(Step, frozen=True):
    place: int
    arm: int
    guard: Guard

    def _moves(self, who: Members, band: Band) -> Iterator[Move]:
        number = band.members[self.place]
        if number and not self.arm and who.gives_up(number):
            yield from self._run(who, band._replace(running=(self.place,)), (), who.one)
        elif who.arms(number) > self.arm:
            yield from self._swing(who, band, self.place, self.arm, self.guard)
        else:
            yield band, Swung(None), (), who.one


class Land(Step, frozen=True):
    """A blow falls on the one who was aimed at: if unnamed, on any who showed that guard."""

    blow: Blow
    aimed: Aimed
    unaware: bool
    morale: bool
    plan: int = 0

    def places(self, who: Members, band: Band) -> list[int]:
        named = self.aimed.place
        return [
            place
            for place in (targets(who, self.side, band) if named is None else [named])
            if band.members[place]
            and who.guard(band.members[place], self.unaware) == self.aimed.guard
        ]

    def _moves(self, who: Members, band: Band) -> Iterator[Move]:
        places = self.places(who, band)
        for place in places:
            for number, chance in who.mauled(band.members[place], self.blow, self.plan):
                after, note = self._become(who, band, place, number)
                said = Said.DONE
                if not any(after.members):
                    after, said = Band(after.members), Said.BEATEN
                elif self.morale and not after.members[place]:
                    after, said = after._replace(fallen=after.fallen + 1), Said.FELL
                yield after, said, note, chance / len(places)


class Waver(Step, frozen=True):
    """Test morale if it is due, at the end of a turn that felled so many."""

    felled: int

    def _moves(self, who: Members, band: Band) -> Iterator[Move]:
        if band.fallen < self.felled:
            return
        places = [place for place in band.places if who.has_nerve(band.members[place])]
        tested = tuple(band.members[place] for place in places)
        counts = len(band.members), band.fallen - self.felled, band.fallen, band.passes
        if not tested or not morale_due(who.example(tested[0]).rules, *counts):
            yield band, Said.DONE, (), who.one
            return
        for broken, chance in who.breaking(tested):
            running = tuple(place for place in places if band.members[place] in broken)
            after = band._replace(
                passes=band.passes + (len(running) < len(places)), running=running
            )
            yield from self._run(who, after, (), chance)


class Chase(Step, frozen=True):
    """The first of these who can has a free attack on a runner."""

    places: tuple[int, ...]
    guard: Guard

    def _meets(self, band: Band) -> bool:
        return not band.running

    def _moves(self, who: Members, band: Band) -> Iterator[Move]:
        for place in self.places:
            if who.arms(band.members[place]):
                yield from self._swing(who, band, place, 0, self.guard)
                return
        yield band, Swung(None), (), who.one


class Escape(Step, frozen=True):
    """The runner who was caught takes the blow, if any, and is gone either way."""

    blow: Blow | None
    plan: int = 0

    def places(self, who: Members, band: Band) -> list[int]:
        return [band.running[0]]

    def _meets(self, band: Band) -> bool:
        return bool(band.running)

    def _moves(self, who: Members, band: Band) -> Iterator[Move]:
        runner = band.members[band.running[0]]
        after = who.struck(runner, self.blow, self.plan) if self.blow else [(runner, who.one)]
        for number, chance in after:
            yield from self._away(who, band, number, (), chance)


class Choose(Step, frozen=True):
    """Someone picks a plan for a blow that is about to fall. The signal is its number."""

    before: Land | Escape
    chosen: ClassVar[Literal[True]] = True

    def facing(self, who: Members, band: Band) -> int:
        """The number of whoever chooses, or 0."""
        places = self.before.places(who, band) if self._meets(band) else []
        return band.members[places[0]] if places else 0

    def _meets(self, band: Band) -> bool:
        return self.before._meets(band)

    def _moves(self, who: Members, band: Band) -> Iterator[Move]:
        if number := self.facing(who, band):
            for plan in range(len(who.plans.open_to(who.example(number), self.before.blow)) or 1):
                yield band, plan, (), who.one

    def taking(self, plan: int) -> Step:
        return replace(self.before, plan=plan)


class Refresh(Step, frozen=True):
    """A new round."""

    def _moves(self, who: Members, band: Band) -> Iterator[Move]:
        note: Note = ()
        for place in band.places:
            band, left = self._become(who, band, place, who.new_round(band.members[place]))
            note += left
        yield band, Said.DONE if any(band.members) else Said.BEATEN, note, who.one
