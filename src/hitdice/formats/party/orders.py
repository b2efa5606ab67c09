"""A spreadsheet's characters as one order, so that none is half imported."""

import re
from collections.abc import Collection
from contextlib import suppress

from hitdice.campaign import Order, perform
from hitdice.engine.story import Said
from hitdice.errors import Refused, Unknown
from hitdice.formats.import_orders import as_one_order, given_args, typed_scores
from hitdice.formats.party.cells import SCORES
from hitdice.formats.party.equipment import read_armour, read_weapon
from hitdice.formats.party.export import Extras
from hitdice.formats.party.rows import PartyRow, read_party
from hitdice.formats.party.unclear_words import Readings
from hitdice.formats.variants import with_variants
from hitdice.forms.words import quoted
from hitdice.names import fold, unknown
from hitdice.rules.adventure.sheet_values import new_sheet, values
from hitdice.rules.core import ADVISED, CHOICES, Common, Creature, Pack, Rules, World
from hitdice.rules.core.carried_items import in_coins

# Only ever offered, as the nearest answer to a question.
_AKIN = {
    "fighter": ("paladin", "ranger", "barbarian", "knight", "warrior"),
    "cleric": ("druid", "monk"),
    "magic-user": ("illusionist", "sorcerer", "warlock"),
    "thief": ("assassin", "bard", "rogue", "specialist"),
    "leather": ("padded", "studded", "hide"),
    "chain": ("mail", "scale", "ring", "splint", "banded"),
}


def add_party(
    data: bytes, filename: str, world: World, readings: Readings, sheet: str = ""
) -> Order:
    """The order that adds a spreadsheet's characters, and notes for the GM how it was read."""
    rows, skipped = read_party(data, filename, readings, sheet)
    orders, remarks = [], []
    for row in rows:
        try:
            member = _Member(row, world, readings)
        except Refused as error:
            raise Refused(f"{row.place}: {error}") from None
        world = member.world
        orders += member.orders
        remarks += member.remarks
    readings.check()
    readings.refuse_unused()
    if unread := dict.fromkeys(heading for row in rows for heading in row.unread):
        remarks.append(f"Kept as notes only, with no effect on play: {', '.join(unread)}.")
    if skipped:
        remarks.append(f"Skipped as holding no character: {', '.join(skipped)}.")
    return as_one_order([*orders, *(Order("note", {"text": each}) for each in remarks)])


class _Member:
    """The orders that make one character. Each is tried, so that the next can see its result."""

    def __init__(self, row: PartyRow, world: World, readings: Readings) -> None:
        self.row, self.world, self.readings = row, world, readings
        self.orders: list[Order] = []
        self.remarks: list[str] = []
        self.notes = list(row.notes)
        self.armour_plus, self.rolled = 0, False
        self._add()
        self._restore(row.values.get("extras", Extras()))
        self._fill_pack()
        self._keep_ac()
        self._keep_attack()

    @property
    def creature(self) -> Creature:
        return self.world[self.row.name]

    def _do(self, action: str, args: dict[str, object], base: Order | None = None) -> None:
        order = (base or Order(action)).but(args=given_args(args))
        step = perform(self.world, order.but(answers=dict.fromkeys(CHOICES, ADVISED)), seed=0)
        self.world = step.world
        self.rolled |= not all(isinstance(each, Said) for each in step.story)
        self.orders.append(order)

    def _set(self, key: str, value: object) -> None:
        # The real dice will differ from the trial's, so what was rolled may match only by luck.
        if self.rolled or values(self.creature).get(key) != str(value):
            self._do("set", {"creatures": self.row.name, "key": key, "value": value})

    def _add(self) -> None:
        cells, house = self.row.values, self.world.house
        health = Order("add", given_args({"health": cells.get("health")}))
        base = with_variants(health, self.world, paths=False)
        house = house.with_variant(*base.variants) if base.variants else house
        rules = house.rules(base.args.get("health", ""))
        class_, (armour, shield), attacks = self._class(rules), self._armour(rules), self._weapon()
        spells = self._spells(rules)
        hp = cells.get("max_hp") or max(0, cells.get("hp", 0)) or None
        args = {
            "name": self.row.name,
            "class": class_,
            "level": cells.get("level"),
            "scores": typed_scores(*map(cells.get, SCORES)),
            "hp": hp,
            "armour": armour,
            "shield": "yes" if shield or cells.get("shield") else None,
            "attacks": attacks,
            "spells": spells,
            "medical": "yes" if cells.get("medic") else None,
            "notes": "; ".join(self.notes),
        }
        self._do("add", args | base.args, base)
        if cells.get("hp", hp) != hp and "hp" in values(self.creature):
            self._set("hp", cells["hp"])
        if cells.get("xp"):
            self._set("xp", cells["xp"])
        if cells.get("dead"):
            self._set("death", "died")

    def _class(self, rules: Rules) -> str:
        word = self.row.values.get("class", "")
        if not word or fold(word) == "none":
            return ""
        if word not in self.readings:
            with suppress(Unknown):
                return rules.health.class_named(rules, word)
        self.notes.append(f"Class: {word}")
        return self._ask("class", word, [*rules[Common].classes, "none"])

    def _armour(self, rules: Rules) -> tuple[str, bool]:
        cell, known = self.row.values.get("armour", ""), rules[Common].armour
        name, self.armour_plus, shield = read_armour(cell, known)
        is_clear = name in known and name not in self.readings
        if self.armour_plus or not is_clear:
            self.notes.append(f"Armour: {cell}")
        return name if is_clear else self._ask("armour", name, known), shield

    def _ask(self, kind: str, word: str, options: Collection[str]) -> str:
        akin = (each for each in options if set(_AKIN.get(each, ())) & set(fold(word).split("-")))
        within = (each for each in options if fold(each) in fold(word))
        nearest = next(within, "") or next(akin, "") or unknown(kind, word, options).nearest
        question = f"{self.row.place}: which {kind} is {word[:40]!r} to be played as?"
        return self.readings.ask(word, question, [*options], nearest)

    def _spells(self, rules: Rules) -> str:
        """A plain list is memorised. Anything else, such as a count of slots, stays a note."""
        cell: str = self.row.values.get("spells", "")
        if re.fullmatch(r"[^\W\d][^\d:;()]*|", cell):
            with suppress(Refused):
                return ", ".join(new_sheet("Someone", "party", rules, {"spells": cell}).spells)
        self.notes.append(f"Spells: {cell}")
        self.remarks.append(
            f"{self.row.name}'s spells are only a note; `memorise` gives them effect."
        )
        return ""

    def _weapon(self) -> str:
        cell: str = self.row.values.get("weapon", "")
        # An export lists a round's attacks. Any other list is of weapons to choose from.
        if self.row.exported:
            return cell
        if fold(cell) in ("", "none"):
            return ""
        weapon, says_more = read_weapon(cell)
        if says_more:
            self.notes.append(f"Weapons: {cell}")
        return weapon

    def _restore(self, extras: Extras) -> None:
        who = {"creatures": self.row.name}
        for key, value in extras.values.items():
            self._set(key, value)
        for choice, answer in extras.habits.items():
            self._do("habit", {**who, "choice": choice, "answer": answer})
        for each in extras.conditions:
            lasts = {"for": each.left and f"{each.left} seconds", "modifier": each.modifier}
            flags = {"helpless": each.helpless, "secret": each.secret}
            self._do("condition", {**who, "name": each.name, **lasts, **flags})

    def _fill_pack(self) -> None:
        """An export lists the whole pack, so a starting kit is made to match it."""
        held, coins = self.creature.pack, self.creature.rules[Common].coins
        wanted = Pack(tuple(self.row.values.get("gear", ()))) if self.row.exported else held
        for coin, amount in self.row.values.get("coin", ()):
            wanted = wanted.add(coin, int(amount))
            for change, count in in_coins(round(amount % 1 * coins[coin]), coins).items():
                wanted = wanted.add(change, count)
        for name, item in {each.name: each for each in (*held.items, *wanted.items)}.items():
            gain = wanted.count(name) - self.creature.pack.count(name)
            args = {"holder": self.row.name, "item": name, "count": abs(gain)}
            if gain > 0:
                self._do("give", args | {"oversized": item.oversized})
            elif gain < 0:
                self._do("take", args)

    def _keep_ac(self) -> None:
        derived = self.creature.ac
        if (ac := self.row.values.get("ac", derived + self.armour_plus)) != derived:
            self._keep("ac", ac, f"AC is fixed at {ac} (ascending), where the rules give {derived}")

    def _keep_attack(self) -> None:
        """A sheet's figure may or may not hold an ability's modifier and a weapon's plus."""
        creature, base = self.creature, self.creature.attack_bonus
        if (attack := self.row.values.get("attack", base)) == base:
            return
        modifiers = (0, creature.modifier("str"), creature.modifier("dex"))
        pluses = (0, *(each.plus + each.bonus for each in creature.sheet.attacks))
        totals = {base + modifier + plus for modifier in modifiers for plus in pluses}
        if attack in totals and not self.row.exported:
            to_hit = creature.system.to_hit(creature, creature.sheet.attacks[0])
            self.remarks.append(
                f"{creature}'s attack of {attack:+} is taken to include modifiers, "
                f"and is left to the rules, which give {to_hit:+} to hit."
            )
        else:
            told = f"attack bonus is fixed at {attack:+} before modifiers"
            self._keep("attack", attack, f"{told}, where the rules give {base:+}")

    def _keep(self, key: str, value: int, told: str) -> None:
        self._set(key, value)
        undo = f"`set {quoted(self.row.name)} {key} auto` frees it"
        self.remarks.append(f"{self.row.name}'s {told}; {undo}.")
