"""What the players may see: in their view, in the public report and on printed sheets.

`Secrets.allows` decides. A thing is shown whole or withheld; no sentence is ever edited.
"""

import re
from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from hitdice.campaign.creature_cards import Card, card
from hitdice.campaign.orders import Order
from hitdice.campaign.perform_order import BoundAction, Question
from hitdice.engine import Choice, Event, Player, Rolled, RollNeeded, Said
from hitdice.errors import Refused
from hitdice.rules.core import ACTIONS, CHOICES, Creature, Mark, Panel, Row, World
from hitdice.rules.core.task import tasks_of


class Secrets:
    """Who is hidden from the players. Given a world from `before`, that includes old names."""

    def __init__(self, world: World, before: World | None = None) -> None:
        named = {each.name: each for each in (*(before or world).creatures, *world.creatures)}
        self.hidden = {name for name, each in named.items() if each.sheet.hidden}
        self.party = {each.name for each in (*(before or world).party, *world.party)} - self.hidden
        # A group's name, such as Wolf, is secret while every one of them is hidden.
        self._is_secret = {e.sheet.group.lower(): True for e in named.values() if e.sheet.hidden}
        self._is_secret |= {
            e.sheet.group.lower(): False for e in named.values() if not e.sheet.hidden
        }
        self._is_secret |= {name.lower(): name in self.hidden for name in named}
        self._is_secret.pop("", None)

    def allows(self, thing: Event | Mark | Row | Creature) -> bool:
        """Whether the players may see it."""
        match thing:
            case Creature():
                return thing.name not in self.hidden
            case Said(public=None):
                is_open = bool(thing.about) and self.party.issuperset(thing.about)
            case Said():
                is_open = bool(thing.public) and self.hidden.isdisjoint(thing.about)
            case Rolled():
                is_open = not thing.secret and thing.by in self.party
            case Mark():
                is_open = not thing.secret
            case Row():
                is_open = thing.creature not in self.hidden
            case _:
                return False
        # A rule may name someone without saying that the line is about them.
        return is_open and not self._names_hidden(getattr(thing, "text", None) or str(thing))

    def _names_hidden(self, text: str) -> bool:
        if not self.hidden:
            return False
        text = text.lower()
        # Longest first, so that Orc 2 is not taken for a hidden Orc.
        names = sorted((e for e in self._is_secret if e in text), key=len, reverse=True)
        pattern = rf"(?<!\w)({'|'.join(map(re.escape, names))})s?(?!\w)"
        return any(self._is_secret.get(each) for each in re.findall(pattern, text))


def public_lines(
    order: Order, story: Sequence[Event], before: World, after: World
) -> tuple[str, ...]:
    """The party's own rolls, and what is said openly or of the party alone."""
    secrets, typed = Secrets(after, before), set(order.args.values())
    events = [_without_aside(each, typed) for each in story]
    if (innocent := _story_without_secrets(order, story, before)) is not None:
        same = [_without_aside(each, typed) for each in innocent]
        events = [each for each in events if each in same or not re.search(r"\d", str(each))]
    return tuple(str(each) for each in events if secrets.allows(each) or _is_note(each, typed))


def rescreened(lines: Sequence[str], story: Sequence[Event], secrets: Secrets) -> tuple[str, ...]:
    """An old entry's public lines, less any that name someone hidden or hold a roll's aside."""
    asides = {str(each) for each in story if _without_aside(each, set()) != each}
    return tuple(each for each in lines if each not in asides and secrets.allows(Mark(each)))


def _is_note(event: Event, typed: set[str]) -> bool:
    """What the GM typed for the players is theirs to read, whomever it names."""
    return isinstance(event, Said) and event.public is True and event.text in typed


def _without_aside(event: Event, typed: set[str]) -> Event:
    """A number in a roll's purpose would give away an armour class or a secret modifier."""
    if not isinstance(event, Rolled) or event.why in typed:
        return event
    purpose = event.purpose or event.why
    return replace(event, why="" if re.search(r"\d", purpose) else purpose, purpose="")


def _story_without_secrets(
    order: Order, story: Sequence[Event], world: World
) -> list[Event] | None:
    """A GM's own rule, replayed without secret modifiers to find the numbers that betray one.

    None if there is no call for that: the tests hold shipped rules to keeping such secrets.
    """
    if not any(ACTIONS[each.action].is_own for each in (order, *order.more)):
        return None
    plain = world.put(*map(_without_secrets, world.creatures))
    if plain == world:
        return None
    player = Player(0, replay=[replace(e, why="") if isinstance(e, Rolled) else e for e in story])
    with suppress(Refused):
        player.run(BoundAction(order, plain))
    return player.story


def _without_secrets(creature: Creature) -> Creature:
    return creature.but(conditions=tuple(each for each in creature.conditions if not each.secret))


def public_card(creature: Creature, secrets: Secrets, tasks: frozenset[str] = frozenset()) -> Card:
    """A sheet as its player knows it. A secret curse must not show in the attack bonus."""
    seen = card(_without_secrets(creature), tasks)
    marks = tuple(filter(secrets.allows, seen.marks))
    scars = tuple(each for each in seen.scars if secrets.allows(Mark(each)))
    pack = tuple(each for each in seen.pack if secrets.allows(Mark(each.name)))
    seen = replace(seen, notes="", about="", worth=None, morale=None, unable="")
    seen = seen if secrets.allows(Mark(seen.service)) else replace(seen, service="")
    return replace(seen, marks=marks, scars=scars, pack=pack)


class PublicView(Struct, frozen=True):
    """The party's stores are left out, as someone hidden eats from them too."""

    clock: int
    cards: list[Card]
    marks: list[Mark]
    panels: list[Panel]


def public_view(world: World) -> PublicView:
    secrets = Secrets(world)
    marks = (each.describe(world) for each in world.ongoing)
    panels = (each.panel(world) for each in world.ongoing)
    return PublicView(
        world.clock,
        [public_card(e, secrets, tasks_of(world, e)) for e in world.party if secrets.allows(e)],
        [each for each in marks if each and secrets.allows(each)],
        [
            _public_panel(each, secrets)
            for each in panels
            if each and secrets.allows(Mark(each.title, secret=not each.public))
        ],
    )


def _public_panel(panel: Panel, secrets: Secrets) -> Panel:
    """Its title and rows. On a hidden creature's turn, the next in sight seems to be up."""
    rows, is_up = [], False
    for row in panel.rows:
        is_up = is_up or row.current
        if secrets.allows(row):
            rows.append(Row(row.text, current=is_up))
            is_up = False
    return Panel(panel.title, rows=tuple(rows))


class PublicQuestion(Struct, frozen=True):
    """A question as its player is asked it: with no odds or advice, which a foe's numbers sway."""

    text: str
    story: tuple[str, ...]
    options: tuple[str, ...] = ()
    """None, if it asks for a roll."""
    faces: bool = False


def public_question(question: Question, name: str) -> PublicQuestion | None:
    """It, if it is that character's to answer."""
    need, world, order = question.need, question.world, question.order
    secrets, is_own = Secrets(world), any(ACTIONS[e.action].is_own for e in (order, *order.more))
    if need.by != name or name not in secrets.party:
        return None
    story = public_lines(order, question.story, world, world)
    if isinstance(need, RollNeeded):
        purpose = getattr(need.why, "purpose", need.why)
        is_plain = purpose and secrets.allows(Mark(purpose)) and not re.search(r"\d", purpose)
        text = f"Roll {need.notation}" + (f" for {purpose}" if is_plain else "")
        # A GM's own rule may have put a secret modifier in the dice themselves.
        is_kept = need.secret or (is_own and _without_secrets(world[name]) != world[name])
        return None if is_kept else PublicQuestion(text, story, faces=need.faces)
    return _public_choice(need, secrets, story, is_own)


def _public_choice(
    choice: Choice, secrets: Secrets, story: tuple[str, ...], is_own: bool
) -> PublicQuestion | None:
    text, options = getattr(choice.question, "purpose", choice.question), map(str, choice.options)
    asked = PublicQuestion(text, story, tuple(options))
    is_gms = choice.name in CHOICES and CHOICES[choice.name].for_gm
    is_open = all(secrets.allows(Mark(each)) for each in (text, *asked.options))
    return asked if is_open and not is_gms and not (is_own and re.search(r"\d", text)) else None
