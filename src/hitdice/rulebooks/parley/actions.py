"""A parley at the table: opening it, arguing round by round, and withdrawing."""

import re
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from hitdice.dice import Dice
from hitdice.engine import odds_until
from hitdice.errors import Refused
from hitdice.names import look_up, one_of
from hitdice.rulebooks.parley.exchange import (
    Course,
    Parley,
    Stance,
    Voice,
    stances,
    verdict,
    with_tactic,
)
from hitdice.rules.core import (
    ABILITIES,
    EVEN,
    Ability,
    Among,
    Creature,
    Edge,
    Gauge,
    Mark,
    Ongoing,
    Panel,
    Row,
    Rules,
    Score,
    World,
    action,
    counted,
    ready,
)
from hitdice.rules.core.wording import percent

Approach = Annotated[str, Among(lambda rules: rules[Parley].approaches)]
Tactic = Annotated[str, Among(lambda rules: rules[Parley].tactics)]
Rounds = Annotated[int, Meta(ge=1, le=100)]
OPENED = "parley Mira Orc --resistance 5"


def voice(creature: Creature, ability: Ability, edge: Edge = EVEN) -> Voice:
    """A creature as a roller. Wound penalties lower its score, to 1 at the least."""
    score = max(1, creature.score(ability) + creature.penalty("parley"))
    return Voice(creature.name, score, creature.average, edge)


class Talks(Ongoing, frozen=True, kw_only=True):
    speaker: str
    listener: str
    """Nobody, when they have only a `score`."""
    score: int | None
    abilities: tuple[Ability, Ability]
    resistance: int
    rounds_left: int | None
    rounds: int = 0
    used: tuple[str, ...] = ()
    stances: tuple[tuple[str, Stance], ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.speaker, self.listener)))

    @property
    def whom(self) -> str:
        return self.listener or "the listener"

    def keeps_up(self, name: str) -> str:
        return f"{name} is in a parley." if name == self.speaker else ""

    def course(self, world: World, edge: Edge = EVEN) -> Course:
        heard = Voice(self.whom, self.score or 10)
        if self.listener:
            heard = voice(world[self.listener], self.abilities[1])
        return Course(world.rules, voice(world[self.speaker], self.abilities[0], edge), heard)

    def outlook(self, world: World) -> str:
        if unable := world[self.speaker].unable:
            return f"{unable} Another --speaker must take over."
        course = self.course(world)
        try:
            end = odds_until(course.step, (self.resistance, self.rounds_left), course.done)
        except Refused:
            return "As it stands, it may never end."
        odds = ", ".join(
            f"{percent(p)} {how}" for how, p in end.outcomes.map(course.verdict).items()
        )
        return f"As it stands: {odds}, in about {end.mean_steps:.1f} more rounds."

    def settle(self, dice: Dice, world: World) -> World:
        if all(name in world and world[name].alive for name in self.names):
            return world
        dice.say("The parley is over.", *self.names, public=True)
        return world.without(self)

    def describe(self, world: World) -> Mark:
        return Mark(f"{self.speaker} is in a parley with {self.whom}")

    def panel(self, world: World) -> Panel:
        parley = world.rules[Parley]
        left = "" if self.rounds_left is None else f", {self.rounds_left} left"
        rows = [
            Row(
                " against ".join(map(str.title, self.abilities)),
                counted(self.rounds, "round") + left,
            ),
            *(Row(tactic.title(), how) for tactic, how in self.stances if how != "neutral"),
            Row(self.outlook(world)),
        ]
        tactics = [f"argue --tactic {each}" for each in parley.tactics if each not in self.used]
        return Panel(
            f"Parley: {self.speaker} and {self.whom}",
            (Gauge("resistance", self.resistance, parley.refuses_at, "slots"),),
            tuple(rows),
            ("argue", *tactics, "withdraw"),
            urgency=9,
        )


@action(example=OPENED, card=lambda each: each.in_party and not each.unable)
def parley(
    dice: Dice,
    world: World,
    speaker: Creature,
    listener: Creature | None = None,
    *,
    resistance: int,
    approach: Approach = "deception",
    score: Score | None = None,
    rounds: Rounds | None = None,
    open_to: Tactic = "",
    proof_against: Tactic = "",
    to_the_end: bool = False,
) -> tuple[World, str]:
    """Open a parley, to change the mind of someone set against you.

    resistance: From 1 to 9: 5 or 6 to bribe the watch, 9 in the king's bedroom.
    approach: deception, seduction, debate, oratory, or any two abilities, such as str/wis.
    score: The listener's score, for someone with no sheet.
    rounds: After so many rounds it is undecided.
    open-to: Tactics that work better on this listener, with commas between.
    proof-against: Tactics that always fail on this listener.
    to-the-end: Play every round now.
    """
    rules = world.rules
    if other := world.first(Talks):
        raise Refused(f"{other.speaker} is still in a parley; `argue` on, or `withdraw`.")
    if verdict(rules, resistance):
        raise Refused(f"Resistance runs from 1 to {rules[Parley].refuses_at - 1}.")
    if (listener is None) == (score is None) or listener == speaker:
        raise Refused("Name someone else as the listener, or give their --score, but not both.")
    if listener and not listener.alive:
        raise Refused(f"{listener} is dead.")
    ready(world, speaker)
    talks = Talks(
        speaker=speaker.name,
        listener=listener.name if listener else "",
        score=score,
        abilities=_abilities(rules, approach),
        resistance=resistance,
        rounds_left=rounds,
        stances=tuple(stances(rules, open_to, proof_against).items()),
    )
    dice.say(f"{speaker} opens a parley with {talks.whom}.", *talks.names, public=True)
    return _carried_on(dice, world, talks, to_the_end)


@action(example=(OPENED, "argue --tactic flatter"), card=lambda each: 0)
def argue(
    dice: Dice,
    world: World,
    edge: Edge,
    *,
    tactic: Tactic = "",
    approach: Approach = "",
    speaker: Creature | None = None,
    to_the_end: bool = False,
) -> tuple[World, str]:
    """Play a round of the parley.

    tactic: flatter, threaten, digress or bribe, each once a parley.
    approach: Change approach, from this round on.
    speaker: Someone else takes over.
    to-the-end: Play every other round too, without tactics.
    """
    talks, rules = _talks(world), world.rules
    world = world.without(talks)
    talker = speaker or world[talks.speaker]
    if talker.name == talks.listener:
        raise Refused(f"{talker} is the listener.")
    ready(world, talker)
    abilities = _abilities(rules, approach) if approach else talks.abilities
    talks = replace(talks, speaker=talker.name, abilities=abilities)
    course = talks.course(world, edge)
    if tactic:
        tactic = one_of("tactic", tactic, rules[Parley].tactics)
        world.forbid(tactic in talks.used and f"Each tactic is used once, and {tactic} has been.")
        stance = dict(talks.stances).get(tactic, "neutral")
        charm = voice(talker, "cha").score
        course = replace(course, speaker=with_tactic(dice, rules, course.speaker, charm, stance))
        talks = replace(talks, used=(*talks.used, tactic))
    resistance, left = course.step(dice, (talks.resistance, talks.rounds_left))
    talks = replace(talks, resistance=resistance, rounds_left=left, rounds=talks.rounds + 1)
    return _carried_on(dice, world, talks, to_the_end)


@action(example=(OPENED, "withdraw"))
def withdraw(dice: Dice, world: World) -> World:
    """Leave the parley undecided."""
    talks = _talks(world)
    dice.say(f"{talks.speaker} withdraws from the parley.", *talks.names, public=True)
    return world.without(talks)


def _carried_on(dice: Dice, world: World, talks: Talks, to_the_end: bool) -> tuple[World, str]:
    course, state = talks.course(world), (talks.resistance, talks.rounds_left)
    if to_the_end:
        if talks.rounds_left is None:
            # Refuses a parley that could go on for ever, as between two who always roll alike.
            odds_until(course.step, state, course.done)
        state = dice.repeat(course.step, state, course.done)
    if how := course.verdict(state):
        told = "refuses" if how == "refused" else f"is {how}"
        dice.say(f"{talks.whom[0].upper()}{talks.whom[1:]} {told}.", *talks.names, public=True)
        return world, how
    if dice.telling:
        dice.say(talks.outlook(world), public=False)
    return world.with_(talks), f"resistance {talks.resistance}"


def _talks(world: World) -> Talks:
    if talks := world.first(Talks):
        return talks
    raise Refused("No parley is under way; open one with `parley`.")


def _abilities(rules: Rules, approach: str) -> tuple[Ability, Ability]:
    pair = re.split(r"\s*(?:[/,]|\bv(?:s|\b)\.?|\bagainst\b)\s*", approach.strip().lower())
    if len(pair) != 2:
        try:
            return look_up("approach", approach, rules[Parley].approaches)
        except Refused as error:
            raise Refused(f"{error} Any other is two abilities, such as str/wis.") from None
    one, other = (look_up("ability", e, dict(zip(ABILITIES, ABILITIES, strict=True))) for e in pair)
    return one, other
