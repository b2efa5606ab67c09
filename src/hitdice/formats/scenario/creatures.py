"""The creatures of a scenario file. Each is made by the `add` action, on an empty table."""

from collections.abc import Iterator, Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from hitdice.campaign import Order, perform
from hitdice.dice import parse
from hitdice.engine import advised, play
from hitdice.errors import Refused
from hitdice.formats.monster_orders import monster_args
from hitdice.formats.scenario import attacks, ignored_options
from hitdice.formats.statlines import AmbiguousAC, Direction, Monster, read_monsters
from hitdice.formats.variants import with_variants
from hitdice.lab.scenario import MOST_A_SIDE, Band, Fighter, Fresh, most
from hitdice.names import fold, look_up
from hitdice.rules.adventure.sheet_values import edited
from hitdice.rules.core import ACTIONS, CHOICES, House, Sheet, Side, World, create, systems
from hitdice.rules.core.choices import read_habit
from hitdice.rules.fight.encounters import Encounter, Troop, foes_of

Entry = dict[str, Any]
AVERAGE_SCORES = "10,10,10,10,10,10"
STATE = "state."
"""Begins the key of a change to one value of a creature's `state`."""
_OWN = ("line", "damage", "weapon", "state", "average", "str", "int", "wis", "dex", "con", "cha")
_OTHER_SPELLINGS = {"armor": "armour", "hit-points": "hp", "hit-dice": "hd"}


def key_named(key: str, extra: tuple[str, ...] = ()) -> str:
    """A creature's key as it is spelt here: an option of `add`, a choice or a health system."""
    options = (each for each in ACTIONS["add"].form.fields if each not in ("side", "hidden"))
    known = {each: each for each in (*options, *_OWN, *CHOICES, *systems(), *extra)}
    return look_up("key for a creature called", key, known | _OTHER_SPELLINGS)


def tidy(written: Any, extra: tuple[str, ...] = ()) -> Entry:
    """A creature's table with its keys checked. Text alone is a stat line."""
    if isinstance(written, str):
        return {"line": written}
    if not isinstance(written, dict):
        raise Refused(f"A creature is a table of keys or a stat line, not {written!r}.")
    entry: Entry = {}
    for typed, value in written.items():
        if (key := key_named(typed, extra)) in entry:
            raise Refused(f"A creature has {key} set twice.")
        if key in systems() and not isinstance(value, dict):
            raise Refused(f"{key} holds keys that apply only under it, such as {{ level = 2 }}.")
        entry[key] = tidy(value) if key in systems() else value
    return entry


def text_of(value: Any) -> str:
    """A TOML value as it would be typed."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list) and not any(isinstance(each, dict) for each in value):
        return ",".join(map(text_of, value))
    if isinstance(value, list | dict):
        return msgspec.json.encode(value).decode()
    return str(int(value) if isinstance(value, float) and value.is_integer() else value).strip()


class CreatureReader(msgspec.Struct, frozen=True):
    """What entries are read against. `changes` are (whom, key, text), and have the last word."""

    house: House
    changes: tuple[tuple[str, str, str], ...] = ()
    stat_ac: Direction | None = None

    def read(self, entries: list[Entry]) -> list[Entry]:
        """The entries with each stat line turned into keys. A page of them gives an entry each."""
        found = []
        for entry in entries:
            if "line" not in entry:
                found.append(entry)
                continue
            for monster in self._monsters(text_of(entry["line"])):
                printed = monster_args(monster, self.house.rules())
                if own_arms := "damage" in entry or "weapon" in entry:
                    printed.pop("attacks", None)
                told = f"{printed['name']} is read so: {'; '.join(monster.reading)}."
                found.append(
                    (printed | entry if own_arms else _with(printed, entry)) | {"line": told}
                )
        return found

    def _monsters(self, text: str) -> list[Monster]:
        """`stat_ac` is for the whole file, so it yields to a line that tells its own way."""
        try:
            return read_monsters(text)
        except AmbiguousAC:
            return read_monsters(text, ac=self.stat_ac)

    def notes(self, entries: list[Entry], side: Side, averaged: bool) -> list[str]:
        """How stat lines were read, what changes fall short, and if head counts were not rolled."""
        read = self.read(entries)
        rolled = averaged and any(parse(text_of(each.get("count", 1))).pools for each in read)
        told = [each["line"] for each in read if "line" in each]
        told += [note for each in read for note in self._unheeded(each, side)]
        return [*told, *(["Dice for a head count give their average."] if rolled else [])]

    def _unheeded(self, entry: Entry, side: Side) -> Iterator[str]:
        written = self._written(entry, side)
        changed = self.changed(name := _name_of(entry, side), side)
        yield from ignored_options.pinned(name, written, changed)
        if "hp" in changed:
            given: Entry = _with(written, changed) | {"state": {}}
            frail, tough = (self._made(given | {"hp": e}, side, "1", [])[0] for e in (1, 19))
            yield from ignored_options.hp_unread(name, frail, tough)

    def _written(self, entry: Entry, side: Side) -> Entry:
        under_these_rules: Entry = entry.get(self.house.own.based_on, {})
        return entry | {"name": _name_of(entry, side)} | under_these_rules

    def names(self, entries: list[Entry], side: Side) -> list[str]:
        return [_name_of(each, side) for each in self.read(entries)]

    def fighters(self, entries: list[Entry], side: Side) -> tuple[Fighter, ...]:
        """One for each head. Dice for a head count give their average."""
        named: list[Fighter] = []
        for entry in self.read(entries):
            named += self._heads(entry, side, [each.sheet for each in named])[0]
            if len(named) > MOST_A_SIDE:
                raise Refused(f"A side holds at most {MOST_A_SIDE} creatures.")
        return tuple(named)

    def bands(self, entries: list[Entry]) -> tuple[Band, ...]:
        """Foes for an encounter table, where a head count may be dice."""
        return tuple(band for each in self.read(entries) for band in self._bands(each))

    def _bands(self, entry: Entry) -> list[Band]:
        heads, count = self._heads(entry, "foes", [])
        if parse(count).pools or len({each.sheet.hp for each in heads}) == 1:
            first, name = heads[0], heads[0].sheet.group
            return [Band(replace(first, sheet=replace(first.sheet, name=name)), count)]
        return [*map(Band, heads)]

    def changed(self, name: str, side: Side) -> Entry:
        return {key: text for whom, key, text in self.changes if whom in (side, fold(name))}

    def _heads(self, entry: Entry, side: Side, before: list[Sheet]) -> tuple[list[Fighter], str]:
        name = _name_of(entry, side)
        try:
            given = _with(self._written(entry, side), self.changed(name, side))
            count = text_of(given.pop("count", 1))
            if (top := most(count, "creatures")) > MOST_A_SIDE:
                raise Refused(f"A side holds at most {MOST_A_SIDE} creatures, not {top:,}.")
            return self._made(given, side, count, before) if top else [], count
        except Refused as error:
            raise Refused(f"{name}: {error}") from None

    def _made(self, given: Entry, side: Side, count: str, before: list[Sheet]) -> list[Fighter]:
        args = {k: text_of(v) for k, v in given.items() if k in ACTIONS["add"].form.fields}
        args |= _attacks(given)
        if "class" in args:
            args.setdefault("scores", AVERAGE_SCORES)
        elif side == "foes" and not {"hd", "hp", "level"} & {*args}:
            raise Refused("Say how tough it is, with hd, hp, class or a stat line.")
        if side == "party":
            args.setdefault("health", self.house.own.name)
        # As a foe, anyone known only by hit points is given hit dice to match.
        args["side"] = side if {"class", "level"} & {*args} else "foes"
        order = with_variants(Order("add", args), World(self.house), paths=False)
        world = perform(World(self.house), order.but(overrule=True), seed=0).world
        (one,) = world.creatures
        for key in (each for each in given if each in _OWN[4:]):
            one = one.but(sheet=edited(one, key, text_of(given[key])).sheet)
        hd = one.sheet.hd if "hd" in args else None
        sheet = replace(one.sheet, hd=hd, habits=habits(given))
        earlier = (Troop(replace(each, name=each.group)) for each in before)
        troop = Troop(sheet, count, args.get("hp", ""), one.rules.name)
        heads = foes_of(Encounter(name="", troops=(*earlier, troop)), world)[len(before) :]
        return [_in_state(Fresh(replace(e, side=side), one.rules), given) for e, _ in heads]


def _name_of(entry: Entry, side: Side) -> str:
    return text_of(entry.get("name", "")) or ("Hero" if side == "party" else "Foe")


def _attacks(given: Entry) -> dict[str, str]:
    if given.keys().isdisjoint(attacks.KEYS):
        return {}
    weapon = text_of(given["weapon"]) if "weapon" in given else None
    damage = given.get("damage")
    rolls = (
        None if damage is None else [*map(text_of, damage if type(damage) is list else [damage])]
    )
    return {"attacks": attacks.routine(text_of(given.get("attacks", 1)), weapon, rolls)}


def _with(written: Entry, changes: Entry) -> Entry:
    """A change to one part of its attacks or its state keeps the other parts."""
    given = written | changes
    if armed := {key: text_of(changes[key]) for key in attacks.KEYS if key in changes}:
        given = {key: value for key, value in given.items() if key not in attacks.KEYS}
        given["attacks"] = attacks.rearmed(_attacks(written).get("attacks", "weapon"), armed)
    state = {key.removeprefix(STATE): changes[key] for key in changes if key.startswith(STATE)}
    if state and isinstance(before := given.get("state", {}), dict):
        given["state"] = before | state
    return given


def habits(given: Mapping[str, Any]) -> tuple[tuple[str, str], ...]:
    return tuple(
        (key, read_habit(key, text_of(given[key]))) for key in sorted(given) if key in CHOICES
    )


def _in_state(fresh: Fresh, given: Entry) -> Fighter:
    """With a `state`, its health is made once, on average dice, and then set by hand."""
    if not (state := given.get("state")):
        return fresh
    if not isinstance(state, dict):
        raise Refused("state is a table of what `set` changes, such as { filled = 1 }.")
    average = replace(fresh.sheet, average=True)
    creature = play(create, average, fresh.rules, seed=0, policy=advised).result
    creature = creature.with_sheet(average=fresh.sheet.average)
    for key, value in state.items():
        creature = edited(creature, key, text_of(value))
    return creature
