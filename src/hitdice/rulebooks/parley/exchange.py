"""One round of a parley, as arithmetic on two scores and a resistance."""

from typing import ClassVar, Literal

from msgspec import Struct, field
from msgspec.structs import replace

from hitdice.dice import Dice, Why
from hitdice.errors import Refused
from hitdice.names import look_up
from hitdice.rules.core import EVEN, Ability, Bands, Edge, Positive, Roll, Rules, Settings, band
from hitdice.rules.core.wording import signed

Stance = Literal["neutral", "open", "proof"]


def _approaches() -> dict[str, tuple[Ability, Ability]]:
    return {
        "deception": ("cha", "int"),
        "seduction": ("cha", "wis"),
        "debate": ("int", "int"),
        "oratory": ("cha", "cha"),
    }


class Parley(Settings, frozen=True):
    name: ClassVar[str] = "parley"

    dice: Roll = "3d6"
    """The dice that speaker and listener each roll against their own score; lower is better."""
    refuses_at: Positive = 10
    """The listener refuses when resistance reaches this."""
    drift: Bands[int] = field(default_factory=lambda: {1: -1, 4: 0, 7: 1})
    """What is added to resistance each round, from each resistance up to the next."""
    as_printed: bool = False
    """Whether to use the drift table as printed, in which the last band starts at 5."""
    printed_drift: Bands[int] = field(default_factory=lambda: {1: -1, 4: 0, 5: 1})
    """What is added to resistance each round, from each resistance up, if played as printed."""
    tie: int = 1
    """What is added to resistance when both sides have the same number of successes."""
    blunder: int = -1
    """The successes counted for a roll of more than double the score."""
    approaches: dict[str, tuple[Ability, Ability]] = field(default_factory=_approaches)
    """Each approach, with the speaker's ability and then the listener's."""
    tactics: tuple[str, ...] = ("flatter", "threaten", "digress", "bribe")
    """The tactics that may open a round, each once in a parley."""
    tactic_dice: Roll = "3d6"
    """A tactic works if these dice show the speaker's Cha or less."""
    tactic_works: int = 2
    """Added to the speaker's score for the round when a tactic works."""
    tactic_welcome: int = 4
    """Added to the speaker's score instead when a tactic works on a listener open to it."""
    tactic_fails: int = -2
    """Added to the speaker's score for the round when a tactic fails; negative for a penalty."""

    @property
    def drifts(self) -> dict[int, int]:
        return self.printed_drift if self.as_printed else self.drift


class Voice(Struct, frozen=True):
    """Someone rolling against a score."""

    name: str
    score: int
    average: bool = False
    edge: Edge = EVEN


def successes(dice: Dice, rules: Rules, voice: Voice, notation: str = "") -> int:
    """Score ÷ roll at or under the score, none over it, and a blunder at more than double."""
    score = max(1, voice.score + voice.edge.modifier)
    why = Why("successes", f"score {score}")
    roll = voice.edge.roll(dice, notation or rules[Parley].dice, by=voice, why=why, good="low")
    return rules[Parley].blunder if roll > 2 * score else score // max(1, roll)


def _margin(dice: Dice, rules: Rules, speaker: Voice, listener: Voice) -> int:
    made, met = dice.call(successes, rules, speaker), dice.call(successes, rules, listener)
    if dice.telling:
        dice.say(f"Successes: {made} against {met}.", public=False)
    return made - met


def exchange(dice: Dice, rules: Rules, resistance: int, speaker: Voice, listener: Voice) -> int:
    """The resistance after a round."""
    parley = rules[Parley]
    drift = band(parley.drifts, resistance)
    after = resistance - (dice.call(_margin, rules, speaker, listener) or -parley.tie) + drift
    if dice.telling:
        dice.say(f"Drift {signed(drift)}: resistance {resistance} → {after}.", public=False)
    return min(parley.refuses_at, max(0, after))


def stances(rules: Rules, open_to: str, proof_against: str) -> dict[str, Stance]:
    """How a listener takes each tactic, from two typed lists."""
    known = {each: each for each in rules[Parley].tactics}
    liked, loathed = (
        {look_up("tactic", name, known) for name in names.split(",") if name.strip()}
        for names in (open_to, proof_against)
    )
    if both := liked & loathed:
        raise Refused(f"Nobody is both open to and proof against {min(both)}.")
    return {e: "open" if e in liked else "proof" if e in loathed else "neutral" for e in known}


def with_tactic(dice: Dice, rules: Rules, speaker: Voice, charm: int, stance: Stance) -> Voice:
    """The speaker after opening a round with a tactic, which is tried on their Cha."""
    parley = rules[Parley]
    # Rolled even against someone proof, or the players would know.
    why = Why("the tactic", f"{charm} or less")
    works = dice.check(parley.tactic_dice, at_most=charm, by=speaker, why=why) and stance != "proof"
    gain = parley.tactic_welcome if stance == "open" else parley.tactic_works
    gain = gain if works else parley.tactic_fails
    dice.say(f"The tactic {'works' if works else 'fails'}: {signed(gain)} this round.", speaker)
    return replace(speaker, score=speaker.score + gain)


def verdict(rules: Rules, resistance: int, rounds_left: int | None = None) -> str:
    """How it has ended, or nothing while it goes on."""
    if resistance <= 0:
        return "persuaded"
    if resistance >= rules[Parley].refuses_at:
        return "refused"
    return "undecided" if rounds_left == 0 else ""


class Course(Struct, frozen=True):
    """A parley with no tactics and one approach, as a process on (resistance, rounds left)."""

    rules: Rules
    speaker: Voice
    listener: Voice

    def step(self, dice: Dice, state: tuple[int, int | None]) -> tuple[int, int | None]:
        resistance, left = state
        after = exchange(dice, self.rules, resistance, self.speaker, self.listener)
        return after, left and left - 1

    def verdict(self, state: tuple[int, int | None]) -> str:
        return verdict(self.rules, *state)

    def done(self, state: tuple[int, int | None]) -> bool:
        return bool(self.verdict(state))
