"""One fight at a time, with no arrays: the twin that the fast drivers are held to."""

from collections.abc import Sequence

from msgspec import Struct

from hitdice.dice import Dice
from hitdice.lab.fight import aftermath, creature_steps
from hitdice.lab.fight.creature_steps import FOES, PARTY, SIDES
from hitdice.lab.fight.sides import Ranks, run, waver
from hitdice.lab.scenario import Fight, Fighter, Tactics
from hitdice.rules.core import Creature, Rules, strike, swing
from hitdice.rules.fight.decisions import initiative, may_act, precedence, side_initiative

Order = Sequence[tuple[int, int]]


class Fate(Struct, frozen=True):
    dead: bool
    maimed: bool
    days: int


class Fought(Struct, frozen=True):
    holder: str
    rounds: int
    fates: tuple[Fate, ...]


def ordered(rolls: Sequence[Sequence[int]]) -> Order:
    """Each side and place in the order of their turns, given everyone's initiative."""
    places = [(side, place) for side in (PARTY, FOES) for place in range(len(rolls[side]))]
    return sorted(places, key=lambda at: precedence(rolls[at[0]][at[1]], at[0] == PARTY, at[1]))


class Bout:
    """One fight, which the constructor plays to its end."""

    def __init__(
        self, dice: Dice, rules: Rules, tactics: Tactics, *sides: Sequence[Fighter | None]
    ) -> None:
        self._dice, self._tactics = dice, tactics
        joined = [tuple(creature_steps.join(dice, each) for each in side) for side in sides]
        self.sides = [Ranks.of(each) for each in joined]
        self._order = self._initiative(rules, joined)
        self._unaware = [
            creature_steps.caught_unawares(dice, rules, tactics, s) for s in (PARTY, FOES)
        ]
        self.rounds = 0
        while not self._over():
            self.rounds += 1
            if self.rounds > creature_steps.MOST_ROUNDS:
                raise creature_steps.endless()
            for side, place in self._order:
                if self.sides[side].members[place] and not self._unaware[side]:
                    self._turn(side, place)
                    if self._over():
                        return
            self._unaware = [False, False]
            self.sides = [each.refreshed() for each in self.sides]

    @property
    def holder(self) -> str:
        return next((SIDES[s] for s in (PARTY, FOES) if not self.sides[s].beaten), "neither")

    def party(self) -> list[Creature | None]:
        """Its members as they leave the fight, or nobody for the dead."""
        ranks, merciless = self.sides[PARTY], self.holder == "foes" and not self._tactics.mercy
        everyone = [e or dict(ranks.gone).get(place) for place, e in enumerate(ranks.members)]
        return [
            e and aftermath.survivor(aftermath.leave(self._dice, e, merciless)) for e in everyone
        ]

    def healer(self, healers: Sequence[tuple[int, Creature]], patient: int) -> Creature | None:
        return healer_in(self.sides[PARTY], healers, patient)

    def _over(self) -> bool:
        return self.sides[PARTY].beaten or self.sides[FOES].beaten

    def _initiative(self, rules: Rules, sides: Sequence[Sequence[Creature | None]]) -> Order:
        dice, way = self._dice, creature_steps.initiative_of(self._tactics, rules)
        if way == "alternate":
            return creature_steps.alternating((len(sides[PARTY]), len(sides[FOES])))
        if way == "individual":
            return ordered(
                [[initiative(dice, each) if each else 0 for each in side] for side in sides]
            )
        return ordered([[side_initiative(dice, rules, SIDES[s])] * len(sides[s]) for s in (0, 1)])

    def _turn(self, side: int, place: int) -> None:
        dice, sides, other = self._dice, self.sides, 1 - side
        if creature_steps.gives_up(sides[side][place], self._tactics):
            chaser = self._chaser(other)
            sides[side], after = run(dice, sides[side], place, self._at(other, chaser))
            self._put(other, chaser, after)
            return
        aim, arm = self._pick(other), 0
        while arm < creature_steps.arms(sides[side].members[place]) and not sides[other].beaten:
            if not sides[other].members[aim]:
                aim = self._pick(other)
            attacker, target = sides[side][place], sides[other][aim]
            weapon, unaware = attacker.sheet.attacks[arm], self._unaware[other]
            now, blow = swing(dice, attacker, target, weapon, unaware=unaware)
            if now is not attacker:
                sides[side] = sides[side].put(place, now)
            if blow:
                hurt = creature_steps.maul(
                    dice, self._tactics, dice.call(strike, target, blow), blow
                )
                sides[other] = sides[other].struck(aim, hurt)
            arm += 1
        if self._tactics.morale and sides[other].fallen > sides[other].noted and not self._over():
            chaser = self._chaser(side)
            sides[other], after = waver(dice, sides[other], self._at(side, chaser))
            self._put(side, chaser, after)

    def _pick(self, side: int) -> int:
        targets = self.sides[side].targets(creature_steps.aim_at(self._tactics, side))
        return targets[self._dice.roll(f"1d{len(targets)}") - 1 if len(targets) > 1 else 0]

    def _chaser(self, side: int) -> int | None:
        places = () if self._unaware[side] else [at for of, at in self._order if of == side]
        return chaser_in(self.sides[side], places)

    def _at(self, side: int, place: int | None) -> Creature | None:
        return None if place is None else self.sides[side][place]

    def _put(self, side: int, place: int | None, creature: Creature | None) -> None:
        if place is not None and creature:
            self.sides[side] = self.sides[side].put(place, creature)


def chaser_in(ranks: Ranks, places: Sequence[int]) -> int | None:
    """The first of these who could strike at a runner."""
    return next((place for place in places if creature_steps.arms(ranks.members[place])), None)


def healer_in(
    ranks: Ranks, healers: Sequence[tuple[int, Creature]], patient: int | None
) -> Creature | None:
    """The best healer left in the field, other than the patient."""
    there = ((place, each, ranks.members[place]) for place, each in healers)
    return next(
        (each for place, each, now in there if place != patient and now and may_act(now)), None
    )


def recover(dice: Dice, creature: Creature | None) -> Fate:
    if not creature:
        return Fate(True, False, 0)
    creature, days = aftermath.go_home(dice, creature), 0
    while days < aftermath.MOST_DAYS and aftermath.mending(creature):
        creature, days = aftermath.convalesce(dice, creature), days + 1
    return Fate(not creature.alive, aftermath.maimed(creature), days if creature.alive else 0)


class SingleFight:
    """A rule that plays a whole Fight once, and follows each party member to the end of it."""

    def __init__(self, fight: Fight) -> None:
        self._fight = aftermath.prepared(fight)
        self._healers = aftermath.healers(self._fight.party)

    def __call__(self, dice: Dice) -> Fought:
        fight = self._fight
        bout = Bout(dice, fight.party[0].rules, fight.tactics, fight.party, fight.foes)
        fates = []
        for place, each in enumerate(bout.party()):
            healer = bout.healer(self._healers, place)
            tended = each and aftermath.survivor(aftermath.tend(dice, each, healer, fight.kit)[0])
            fates.append(recover(dice, tended))
        return Fought(bout.holder, bout.rounds, tuple(fates))
